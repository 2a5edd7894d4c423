"""Options and output that several commands share."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from policycheck.engine.commands import completion
from policycheck.engine.commands.output import forms
from policycheck.engine.commands.running import exit_code
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report

Command = TypeVar("Command", bound=Callable[..., Any])

policy_option = click.option(
    "--policy",
    "-p",
    "policies",
    multiple=True,
    type=click.Path(),
    metavar="PATH",
    help="Policies, upgrade records, and objects that already stand in the cluster, such as CRDs.",
)
component_option = click.option(
    "--component",
    "components",
    multiple=True,
    metavar="NAME=VERSION",
    shell_complete=completion.components,
    help="The version of Kubernetes or of an operator.",
)
param_option = click.option(
    "--param",
    "params",
    multiple=True,
    metavar="NAME=VALUE",
    shell_complete=completion.params,
    help="Set a policy's param.",
)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(forms.FORMS),
    default="text",
    metavar="FORM",
    help=f"One of {', '.join(forms.FORMS)}. [default: text]",
)
output_option = click.option(
    "--output",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE",
    callback=lambda _context, _option, name: _report_file(name),
    help="Write that form to a file, and print the text report.",
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note", "never"]),
    metavar="SEVERITY",
    help="Exit with 1 from this severity up: note, warning, error, or never. [default: error]",
)


def rule_options(command: Command) -> Command:
    """Add the options that `options_from` takes, and `policies`."""
    choosing = [
        click.option(
            f"--{name}",
            multiple=True,
            metavar="RULES",
            shell_complete=completion.rule_ids,
            help=help,
        )
        for name, help in (
            ("select", "Run only these rules or policies. Takes commas and *."),
            ("enable", "Also run these, which are off by default."),
            ("ignore", "Do not run these."),
        )
    ]
    no_builtin = click.option("--no-builtin", is_flag=True, help="Drop the built-in checks.")
    for option in reversed((policy_option, *choosing, no_builtin, param_option, component_option)):
        command = option(command)
    return command


def config_options(command: Command) -> Command:
    """Add the options that `config_from` takes."""
    command = click.option("--no-config", is_flag=True, help="Read no config.")(command)
    help = "The config. [default: the nearest .policycheck.yaml]"
    return click.option("--config", type=click.Path(), metavar="PATH", help=help)(command)


def exit_for(report: Report, fail_on: Any) -> None:
    raise click.exceptions.Exit(exit_code(report, fail_on))


def _report_file(name: str | None) -> str | None:
    if name and name.lower().endswith((".yaml", ".yml")) and os.path.exists(name):
        raise UsageError(f"--output would overwrite {name}, and no report is YAML")
    return None if name == "-" else name
