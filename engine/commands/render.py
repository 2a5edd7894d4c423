"""`policycheck render`."""

import sys
from collections.abc import Iterator, Sequence

import click

from policycheck.engine.check.run import Run
from policycheck.engine.commands import options
from policycheck.engine.commands.output.rendered import as_stream, listing
from policycheck.engine.commands.output.text import gaps_in_words, render_violation
from policycheck.engine.model.report import Report
from policycheck.engine.workspace.model import Workspace
from policycheck.engine.workspace.request import Request


@click.command("render")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@click.option("--list", "lists", is_flag=True, help="Print the sets and their targets instead.")
@options.set_option
@options.render_option
@options.values_option
@options.namespace_option
@options.component_option
@options.config_options
def command(
    paths: tuple[str, ...],
    lists: bool,
    sets: tuple[str, ...],
    render: bool | None,
    values: tuple[str, ...],
    namespace: str,
    components: tuple[str, ...],
    config: str | None,
    no_config: bool,
) -> None:
    """Print what would be deployed, with the values of Secrets masked.

    Exits with 1 if a build fails. What cannot be built is named on standard error.
    """
    request = Request(
        paths=paths,
        config=options.config_choice(config, no_config),
        options=options.options_from(components=components),
        rendering=options.rendering_from(render),
        values=values,
        namespace=namespace,
        sets=sets,
        baseline=False,
    )
    run = Run(request)
    workspaces = [workspace for _, workspace in run.workspaces()]
    run.require_sets_known()
    sys.stdout.writelines(listing(workspaces) if lists else as_stream(workspaces))
    sys.stdout.flush()
    sys.stderr.writelines(f"{line}\n" for line in _complaints(workspaces, lists))
    faults = (fault.violation for each in workspaces for fault in each.faults)
    raise click.exceptions.Exit(int(any(each.severity == "error" for each in faults)))


def _complaints(workspaces: Sequence[Workspace], are_gaps_listed: bool) -> Iterator[str]:
    faults = dict.fromkeys(fault.violation for each in workspaces for fault in each.faults)
    yield from (render_violation(each) for each in faults if each.severity == "error")
    if not are_gaps_listed:
        gaps = tuple(sorted({gap for each in workspaces for gap in each.unchecked}))
        yield from gaps_in_words(
            Report(unchecked_targets=gaps), verbose=False, label="Not rendered"
        )
