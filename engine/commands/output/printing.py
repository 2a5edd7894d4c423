"""Put a report on standard output, or into a file that is none of the user's inputs."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from typing import Any

from policycheck.engine.commands.output import forms, text
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report
from policycheck.engine.policy.library import Library


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


def _is_watched() -> bool:
    """Some CI runners give a job a terminal, but their log is all that anyone will see."""
    return sys.stdout.isatty() and not os.environ.get("CI")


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
        height=shutil.get_terminal_size().lines if _is_watched() and not output else 0,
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


def require_no_input(output: str, inputs: Iterable[str] = ()) -> None:
    """A report may replace an earlier report, and nothing that a check reads. Raises UsageError."""
    real = os.path.realpath(output)
    if not os.path.isfile(real):
        return
    if real.lower().endswith((".yaml", ".yml")) or output.lower().endswith((".yaml", ".yml")):
        raise UsageError(f"--output would overwrite {output}, and no report is YAML")
    if any(os.path.exists(each) and os.path.samefile(each, real) for each in inputs):
        raise UsageError(f"--output would overwrite {output}, which is to be checked")
    if real.lower().endswith(".json") and not _is_report(read_bytes(real)):
        raise UsageError(f"--output would overwrite {output}, which is no report")


def _is_report(content: bytes) -> bool:
    try:
        value = json.loads(content.strip() or b"[]")
    except (ValueError, RecursionError):
        return b'"kind"' not in content  # a report in another form, or one that was cut short
    if isinstance(value, list):
        return all(isinstance(each, dict) and "check_name" in each for each in value)
    return (
        isinstance(value, dict) and ("summary" in value or "runs" in value) and "kind" not in value
    )


def _save(name: str, content: bytes) -> None:
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
        sys.stdout.flush()
        with open(name, "wb") as stream:
            stream.write(content)
        return
    os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
    write_atomically(name, content)
