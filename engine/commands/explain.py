"""`policycheck explain`."""

import sys

import click

from policycheck.engine.authoring.explain.catalogue import find_rule
from policycheck.engine.authoring.explain.examples import examples_of
from policycheck.engine.authoring.explain.tracing import Tracer
from policycheck.engine.commands import completion, options
from policycheck.engine.commands.output import pages
from policycheck.engine.commands.output.printing import wants_colour
from policycheck.engine.commands.output.text import headline
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.wording import printable
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.settings import Settings
from policycheck.engine.workspace.configs import policies_around
from policycheck.engine.workspace.request import Request

_NOT_OF_A_DOCUMENT = (
    "policy",
    "record",
    "config",
    "render",
    "target",
    "ignore",
    "upgrade",
    "limit",
)


@click.command("explain")
@click.argument("name", metavar="RULE", shell_complete=completion.rule_ids)
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@click.option("--old", multiple=True, type=click.Path(), metavar="PATH", help="The stored objects.")
@options.policy_option
@options.param_option
@options.component_option
@options.config_options
def command(
    name: str,
    paths: tuple[str, ...],
    old: tuple[str, ...],
    policies: tuple[str, ...],
    params: tuple[str, ...],
    components: tuple[str, ...],
    config: str | None,
    no_config: bool,
) -> None:
    """Tell what a rule is for or, given manifests, why it does or does not fire on them."""
    if old and not paths:
        raise UsageError("--old needs the new objects too")
    settings = options.config_from(paths, config, no_config)
    beside = [*policies_around(paths, settings), *policies]
    library = load_library(beside)
    rule, colour = find_rule(name, library), wants_colour()
    if not paths:
        lines = list(pages.page(rule, *examples_of(rule, library, beside), colour))
    elif rule.file is None and rule.id.partition("/")[0] in _NOT_OF_A_DOCUMENT:
        raise UsageError(f"{rule.id} is not evaluated on a manifest, so leave out the paths")
    else:
        chosen = settings.beneath(
            options.options_from(params=params, components=components), library
        )
        lines = list(pages.heading(rule, colour))
        if rule.enabled and not Settings(library, chosen).wants(rule.id, rule.is_built_in):
            lines.append("The config turns this rule off. It is run here all the same.")
        request = Request(paths=paths, old=old, config=settings.name or False)
        for line in Tracer(rule, library, headline).lines(request, chosen):
            lines += [printable(line)] if line.startswith(" ") else ["", printable(line)]
    sys.stdout.write("\n".join(lines) + "\n")
