"""`policycheck lint`."""

import click

from policycheck.engine.authoring.lint.run import lint
from policycheck.engine.commands import options
from policycheck.engine.commands.output.printing import print_report


@click.command("lint")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@options.policy_option
@click.option(
    "--component",
    "components",
    multiple=True,
    metavar="NAME=VERSION",
    help="The version that you ship, to which the component's records are held.",
)
@options.config_options
@options.fail_on_option
@options.format_option
@options.output_option
def command(
    paths: tuple[str, ...],
    policies: tuple[str, ...],
    components: tuple[str, ...],
    config: str | None,
    no_config: bool,
    fail_on: str | None,
    form: str,
    output: str | None,
) -> None:
    """Find faults in policies and upgrade records.

    Without PATH, in the config's policies, or else in the working folder.
    """
    configured = options.config_from(paths, config, no_config).policies
    pins = options.assignments(components, "--component")
    report = lint(paths or configured or ["."], [*configured, *policies], pins).report
    print_report(report, form, output=output, fail_on=fail_on)
    options.exit_for(report, fail_on)
