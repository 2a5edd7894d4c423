"""A file of known violations, which no longer fail a run."""

import json
import operator
import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import decode
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import HIDING
from policycheck.engine.model.report import Report, Violation

BASELINE_VERSION = 1


class Fingerprint(NamedTuple):
    """What stays the same when lines move: no position, no list index, no wording."""

    file: str
    rule: str
    resource: str
    path: str


def fingerprint(violation: Violation, folder: str) -> Fingerprint:
    """The file's name counts from `folder`."""
    resource = violation.resource
    names = (resource.kind, resource.namespace, resource.name) if resource else ()
    path = re.sub(r"\[[0-9]+\]", "[*]", violation.path)
    return Fingerprint(
        _relative(violation.file, folder), violation.rule, "/".join(filter(None, names)), path
    )


def without_known(report: Report, name: str) -> Report:
    """Suppress the violations that the baseline holds. Raises UsageError."""
    known, folder = _read(name), os.path.dirname(os.path.abspath(name))
    fresh = []
    for violation in report.violations:
        key = fingerprint(violation, folder)
        if known[key] > 0:
            known[key] -= 1
        else:
            fresh.append(violation)
    suppressed = report.suppressed + len(report.violations) - len(fresh)
    return report._replace(violations=tuple(fresh), suppressed=suppressed)


def write_baseline(name: str, violations: Sequence[Violation], checked: Collection[str]) -> None:
    """Record the violations of the files `checked`. What is known of other files stays."""
    folder = os.path.dirname(os.path.abspath(name))
    renewed = {_relative(file, folder) for file in (*checked, *(each.file for each in violations))}
    before = _read(name) if os.path.exists(name) else Counter()
    known = Counter({key: count for key, count in before.items() if key.file not in renewed})
    known.update(fingerprint(each, folder) for each in violations if each.rule not in HIDING)
    entries = (json.dumps({**key._asdict(), "count": known[key]}) for key in sorted(known))
    listed = ",\n".join(f"    {entry}" for entry in entries)
    text = f'{{\n  "version": {BASELINE_VERSION},\n  "violations": [\n{listed}\n  ]\n}}\n'
    write_atomically(name, text.encode())


def _read(name: str) -> Counter[Fingerprint]:
    known: Counter[Fingerprint] = Counter()
    try:
        stored = json.loads(decode(read_bytes(name)))
        if stored["version"] != BASELINE_VERSION:
            raise UsageError(f"{name}: this baseline needs a newer policycheck")
        for entry in stored["violations"]:
            count = operator.index(entry["count"])
            known[Fingerprint(*(str(entry[key]) for key in Fingerprint._fields))] += count
    except json.JSONDecodeError as error:
        where = f"{name}:{error.lineno}:{error.colno}"
        raise UsageError(f"{where}: this baseline is not JSON: {error.msg.lower()}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise UsageError(f"{name}: this is not a baseline that --write-baseline wrote") from None
    return known


def _relative(file: str, folder: str) -> str:
    return file if file.startswith("<") else os.path.relpath(file, folder).replace(os.sep, "/")
