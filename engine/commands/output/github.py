"""Workflow commands, which GitHub Actions shows as annotations."""

from policycheck.engine.check.identity import path_from, root_folder
from policycheck.engine.commands.output.text import details
from policycheck.engine.model.report import Report, Violation
from policycheck.engine.model.wording import printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(report: Report) -> str:
    root = root_folder()
    return "".join(_annotation(each, path_from(root, each.file)) for each in report.violations)


def _annotation(violation: Violation, path: str) -> str:
    place = {"file": path, "line": violation.line, "endLine": violation.end_line}
    if violation.end_line == violation.line:  # GitHub takes columns only within one line
        place |= {"col": violation.column, "endColumn": violation.end_column}
    properties = ",".join(
        f"{name}={printable(str(value)).translate(_IN_PROPERTY)}"
        for name, value in {"title": violation.rule, **place}.items()
    )
    # The job's log shows the message without the properties.
    first = printable(f"{path}:{violation.line}:{violation.column}: {violation.message}")
    message = "\n".join([first, *details(violation)]).translate(_IN_MESSAGE)
    return f"::{_COMMANDS[violation.severity]} {properties}::{message}\n"
