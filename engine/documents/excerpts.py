"""Make violations of the faults in policy and config files, each with its line."""

import contextlib
import os
from collections.abc import Iterable

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.errors import Fault, UsageError
from policycheck.engine.model.findings import Severity
from policycheck.engine.model.report import Violation


def as_violations(faults: Iterable[Fault], severity: Severity = "error") -> list[Violation]:
    lines: dict[str, list[str]] = {}
    violations = []
    for fault in faults:
        if fault.file not in lines:
            lines[fault.file] = _public_lines(fault.file)
        excerpt = "".join(lines[fault.file][fault.line - 1 : fault.line]).rstrip("\r")
        violations.append(
            Violation(
                rule=fault.rule,
                severity=severity,
                message=fault.message,
                help=fault.help,
                file=fault.file,
                line=fault.line,
                column=fault.column,
                end_line=fault.line,
                end_column=fault.column + 1,
                path=fault.path,
                resource=None,
                excerpt=excerpt,
            )
        )
    return violations


def _public_lines(name: str) -> list[str]:
    if not os.path.isfile(name):
        return []  # a pipe cannot be read twice
    with contextlib.suppress(UsageError):
        source = Source(name, decode(read_bytes(name)))
        hidden, lines = secret_lines(source), enumerate(source.text.split("\n"), 1)
        return ["" if number in hidden else line for number, line in lines]
    return []
