"""What commands do with their common options once these are parsed. It needs no click."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from policycheck.engine.commands.output import forms, text
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.config import Config, find_config


def config_from(paths: Sequence[str], config: str | None, no_config: bool) -> Config:
    return Config() if no_config else Config(config) if config else find_config(paths)


def options_from(
    select: Iterable[str] = (),
    enable: Iterable[str] = (),
    ignore: Iterable[str] = (),
    no_builtin: bool = False,
    params: Iterable[str] = (),
    components: Iterable[str] = (),
) -> Options:
    return Options(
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


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def print_json(value: Any) -> None:
    sys.stdout.write(forms.as_json(value))


def print_report(
    report: Report,
    form: str,
    verbose: bool = False,
    *,
    output: str | None = None,
    library: Library | None = None,
    fail_on: str | None = None,
) -> None:
    """`library` describes the rules. Raises UsageError."""
    colour = wants_colour()
    rendered = forms.render(
        report,
        form,
        colour=colour and not output,
        verbose=verbose,
        library=library,
        fail_on=fail_on or "error",
    )
    if output:
        show = text.summary if form == "text" else text.render
        sys.stdout.write(show(report, colour, verbose))
        _save(output, rendered.encode())
        return
    sys.stdout.write(rendered)
    if form == "line":
        sys.stdout.flush()
        sys.stderr.write(text.summary(report, verbose=verbose))


def exit_code(report: Report, fail_on: Any) -> int:
    return int(fail_on != "never" and report.fails(fail_on or "error"))


def _listed(texts: Iterable[str]) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def _save(name: str, content: bytes) -> None:
    from policycheck.engine.documents.writing import write_atomically

    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
        sys.stdout.flush()
        with open(name, "wb") as stream:
            stream.write(content)
        return
    os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
    write_atomically(name, content)
