"""The forms of a report. Each is imported only when it is chosen."""

import json
from typing import TYPE_CHECKING, Any

from policycheck.engine.commands.output import text
from policycheck.engine.model.report import Report

if TYPE_CHECKING:
    from policycheck.engine.policy.library import Library

FORMS = ("text", "line", "json", "sarif", "github", "gitlab", "junit")


def render(
    report: Report,
    form: str,
    *,
    colour: bool = False,
    verbose: bool = False,
    height: int = 0,
    library: "Library | None" = None,
    fail_on: str = "error",
) -> str:
    """`library` describes the rules, and `fail_on` says which of JUnit's cases fail."""
    match form:
        case "line":
            # A patch makes one slip in many objects, and this form does not name them.
            lines = dict.fromkeys(text.headline(each, colour) for each in report.violations)
            return "".join(f"{line}\n" for line in lines)
        case "json":
            return as_json(report.to_dict())
        case "sarif":
            from policycheck.engine.commands.output.sarif import sarif_log

            return as_json(sarif_log(report, library))
        case "github":
            from policycheck.engine.commands.output.github import annotations

            return annotations(report) + text.summary(report, colour, verbose)
        case "gitlab":
            from policycheck.engine.commands.output.gitlab import code_quality

            return as_json(code_quality(report))
        case "junit":
            from policycheck.engine.commands.output.junit import junit_xml

            return junit_xml(report, fail_on)
    return text.render(report, colour, verbose, height)


def as_json(value: Any) -> str:
    """ASCII only, and with nothing that a CI runner would take for a command in its log."""
    printed = json.dumps(value, indent=2)
    return printed.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[") + "\n"
