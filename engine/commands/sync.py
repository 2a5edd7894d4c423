"""`policycheck sync`."""

import sys

import click

from policycheck.engine.check.syncing import Sync
from policycheck.engine.commands import options
from policycheck.engine.model.errors import PolicycheckError
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.workspace.request import Request


@click.command("sync")
@click.option("--base", metavar="REF", help="Also get what this git ref names. [default: HEAD]")
@click.option("--update", is_flag=True, help="Resolve ranges and branches afresh.")
@options.config_options
def command(base: str | None, update: bool, config: str | None, no_config: bool) -> None:
    """Download the charts, bases, shared rules and schemas that the repository names.

    Records them in policycheck.lock. Checks then use them, offline.
    """
    chosen = options.config_choice(config, no_config)
    request = Request(paths=(), base=base, config=chosen, baseline=False)
    outcome = Sync(request, _say, updates=update).run()
    stored = sum(bool(each.digest) for each in outcome.lock.values())
    if outcome.lock:
        downloads = counted(outcome.downloaded, "download")
        print(printable(f"{downloads}; {outcome.lock_name} records {stored:,}."))
    elif not outcome.failures:
        print("There is nothing to download.")
    if failures := outcome.failures:
        listed = (f"  {want}: {why}" for want, why in sorted(failures.items()))
        raise PolicycheckError(
            "\n".join([f"{counted(len(failures), 'download')} failed:", *listed])
        )


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
