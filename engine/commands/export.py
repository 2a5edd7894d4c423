"""`policycheck export`."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from policycheck.engine.authoring.export.exemptions import Exemptions
from policycheck.engine.authoring.export.policies import ACTIONS, Exported, Exporter
from policycheck.engine.commands import options
from policycheck.engine.commands.output.export import as_yaml, is_earlier_export, notices
from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.versions import in_range
from policycheck.engine.model.wording import counted
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import Options, Settings, names_rule
from policycheck.engine.workspace.config import Config

# The first release that takes two-variable macros in a new expression.
_SERVERS = ">=1.33.0-0"
_LONGEST_NAME = 253


@click.command("export")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@options.rule_options
@options.config_options
@click.option("--output", "-o", type=click.Path(), metavar="FILE", help="Write to this file.")
def command(
    paths: tuple[str, ...],
    policies: tuple[str, ...],
    config: str | None,
    no_config: bool,
    output: str | None,
    **chosen: Any,
) -> None:
    """Print rules as ValidatingAdmissionPolicies with bindings.

    Exports the rules of the policies in PATH, or those that --select names. Exits with 1 if a
    server cannot enforce all of them; the others are still printed.
    """
    found = options.config_from(paths, config, no_config)
    library = load_library([*found.policies, *policies, *paths])
    if output and os.path.isfile(output) and not is_earlier_export(read_bytes(output)):
        is_policy = any(os.path.samefile(output, each.name) for each in library.files)
        what = "a policy" if is_policy else "no earlier export"
        raise UsageError(f"{output}: is {what}, and would be overwritten")
    results = _exported(paths, library, found, options.options_from(**chosen))
    _refuse_bad_names(results)
    text = as_yaml(results)
    if output and output != "-":
        write_atomically(output, text.encode())
    else:
        sys.stdout.write(text)
    for line in (*notices(results), _summary(results)):
        click.echo(line, err=True)
    raise click.exceptions.Exit(int(any(result.omissions for result in results)))


def _exported(
    paths: Sequence[str], library: Library, config: Config, flags: Options
) -> list[Exported]:
    chosen = config.beneath(flags, library)
    if paths and not flags.select:
        named = {os.path.realpath(name) for path in paths for name in files_under(path)}
        own = [i for i, file in library.rule_files.items() if os.path.realpath(file.name) in named]
        packs = list(dict.fromkeys(each.partition("/")[0] for each in own))
        chosen, patterns = chosen._replace(select=packs), [*own, *flags.enable]
    else:
        own = [rule_id for rule_id, file in library.rule_files.items() if not file.is_built_in]
        patterns = [*own, *chosen.select, *chosen.enable]
    settings = Settings(library, chosen)
    if not in_range(version := settings.stated_versions.get("kubernetes", "1.33.0"), _SERVERS):
        raise UsageError(f"exported policies need Kubernetes 1.33 or later, not {version}")

    def severity_of(rule_id: str) -> str | None:
        return config.severity(rule_id, None)

    wanted = [
        rule_id
        for rule_id, file in library.rule_files.items()
        if settings.wants(rule_id, file.is_built_in)
        and any(names_rule(pattern, rule_id) for pattern in patterns)
        and severity_of(rule_id) != "off"
    ]
    if not wanted:
        raise UsageError(
            "there is no rule to export; name a policy file, or a pack: --select house"
        )
    results = list(map(Exporter(library, settings, severity_of).export, wanted))
    exemptions = Exemptions(config)
    for result in results:
        actions = {policy.action for policy in result.policies}
        if gravest := next((each for each in ACTIONS if ACTIONS[each] in actions), None):
            result.cautions.extend(exemptions.dropped(result.rule_id, gravest))
    return results


def _refuse_bad_names(results: Sequence[Exported]) -> None:
    owners: dict[str, str] = {}
    for rule_id, name in ((r.rule_id, policy.name) for r in results for policy in r.policies):
        if len(name) > _LONGEST_NAME:
            raise UsageError(f"{rule_id}: is too long for the name of an admission policy")
        if owners.setdefault(name, rule_id) != rule_id:
            raise UsageError(f"{owners[name]} and {rule_id} would both be named {name}; rename one")


def _summary(results: Sequence[Exported]) -> str:
    whole = sum(not result.omissions for result in results)
    partly = sum(bool(result.omissions and result.policies) for result in results)
    more = f", and {partly} in part" if partly else ""
    return f"Exported {whole} of {counted(len(results), 'rule')}{more}"
