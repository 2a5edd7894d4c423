"""`policycheck rules`."""

import sys

import click

from policycheck.engine.authoring.explain.catalogue import Described, describe_rules
from policycheck.engine.commands import completion, options
from policycheck.engine.commands.output import pages
from policycheck.engine.commands.output.printing import print_json
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import Options, Settings, names_rule
from policycheck.engine.workspace.configs import policies_around


@click.command("rules")
@click.argument("patterns", nargs=-1, metavar="[RULES...]", shell_complete=completion.rule_ids)
@options.policy_option
@options.config_options
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The form of the output.",
)
def command(
    patterns: tuple[str, ...],
    policies: tuple[str, ...],
    config: str | None,
    no_config: bool,
    form: str,
) -> None:
    """List the rules: all, or those of some policies or ids, which may hold *."""
    configured = options.config_from((), config, no_config)
    library = load_library([*policies_around((), configured), *policies])
    settings = Settings(library, configured.beneath(Options(), library))
    known = describe_rules(library)
    for pattern in patterns:
        if not any(names_rule(pattern, each) for each in known):
            guess = did_you_mean(pattern, {*known, *(each.partition("/")[0] for each in known)})
            raise UsageError(f'there is no rule or policy "{pattern}"' + f"; {guess}" * bool(guess))
    rules = [r for r in known.values() if any(names_rule(p, r.id) for p in patterns or ["*"])]
    is_on = [_is_on(rule, settings, library) for rule in rules]
    if form == "json":
        print_json({"version": 1, "rules": list(map(pages.as_dict, rules, is_on))})
    else:
        sys.stdout.write("\n".join(pages.table(rules, is_on)) + "\n")


def _is_on(rule: Described, settings: Settings, library: Library) -> bool:
    """policycheck's own ids are on unless they are ignored."""
    owner = rule.id.partition("/")[0]
    if owner in library.policies or owner in ("crd", "admission"):
        return settings.wants(rule.id, rule.is_built_in and owner in library.policies)
    return not settings.ignores(rule.id)
