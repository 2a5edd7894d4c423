"""The options that several commands share, and what they mean."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import click

from policycheck.engine.commands import completion
from policycheck.engine.commands.output import forms
from policycheck.engine.commands.output.printing import require_no_input
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.config import Config, find_config
from policycheck.engine.workspace.site import Rendering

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
gate_option = click.option(
    "--feature-gate",
    "gates",
    multiple=True,
    metavar="NAME=BOOL",
    help="A feature gate of Kubernetes.",
)
apply_option = click.option(
    "--apply",
    type=click.Choice(["client", "server", "replace"]),
    help="The way of applying. [default: each deployer's own]",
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
set_option = click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="NAME",
    help="Only this set. `render --list` names them.",
)
namespace_option = click.option(
    "--namespace", "-n", default="", metavar="NAME", help="The namespace of objects without one."
)
values_option = click.option(
    "--values",
    multiple=True,
    type=click.Path(),
    metavar="PATH",
    help="A values file for the charts that nothing installs.",
)
render_option = click.option(
    "--render/--no-render",
    default=None,
    help="Also build what needs the network, or run no helm and no kustomize at all.",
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


def config_from(paths: Sequence[str], config: str | None, no_config: bool) -> Config:
    return Config() if no_config else Config(config) if config else find_config(paths)


def config_choice(config: str | None, no_config: bool) -> str | bool:
    """Return the `config` of a `Request`."""
    return False if no_config else config or True


def rendering_from(render: bool | None) -> Rendering:
    return {None: Rendering.OFFLINE, True: Rendering.ALWAYS, False: Rendering.NEVER}[render]


def options_from(
    select: Iterable[str] = (),
    enable: Iterable[str] = (),
    ignore: Iterable[str] = (),
    no_builtin: bool = False,
    params: Iterable[str] = (),
    components: Iterable[str] = (),
    gates: Iterable[str] = (),
    apply: str | None = None,
) -> Options:
    stated = assignments(_listed(gates), "--feature-gate")
    if wrong := [text for text in stated.values() if text.lower() not in ("true", "false")]:
        raise UsageError(f'--feature-gate takes true or false, not "{wrong[0]}"')
    return Options(
        gates={name: text.lower() == "true" for name, text in stated.items()},
        apply=apply,
        select=_listed(select),
        enable=_listed(enable),
        ignore=_listed(ignore),
        params=assignments(params, "--param"),
        components=assignments(components, "--component"),
        builtin=not no_builtin,
    )


def assignments(texts: Iterable[str], option: str) -> dict[str, str]:
    pairs = [text.partition("=") for text in texts]
    for name, equals, _ in pairs:
        if not (name and equals):
            raise UsageError(f'{option} takes NAME=VALUE, not "{name}{equals}"')
    return {name: value for name, _, value in pairs}


def exit_for(report: Report, fail_on: Any) -> None:
    raise click.exceptions.Exit(int(fail_on != "never" and report.fails(fail_on or "error")))


def _listed(texts: Iterable[str]) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def _report_file(name: str | None) -> str | None:
    if not name or name == "-":
        return None
    require_no_input(name)
    return name
