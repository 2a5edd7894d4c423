"""GitLab's Code Quality report."""

from typing import Any

from policycheck.engine.check.identity import fingerprints, path_from, root_folder
from policycheck.engine.model.report import Report
from policycheck.engine.model.wording import printable

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def code_quality(report: Report) -> list[dict[str, Any]]:
    root, violations = root_folder(), report.violations
    return [
        {
            "description": printable(violation.message),
            "check_name": printable(violation.rule),
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[violation.severity],
            "location": {
                # A strict JSON parser refuses the bytes of a name that are not text.
                "path": path_from(root, violation.file).encode(errors="replace").decode(),
                "lines": {"begin": violation.line, "end": violation.end_line},
            },
        }
        for violation, fingerprint in zip(violations, fingerprints(violations, root), strict=True)
    ]
