"""A file of known violations, which no longer fail a run."""

import json
import operator
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import decode
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import HIDING
from policycheck.engine.model.report import Violation

BASELINE_VERSION = 1


class Fingerprint(NamedTuple):
    """What stays the same when lines move: no position, no list index, no wording."""

    file: str
    rule: str
    resource: str
    path: str


class _Entry(NamedTuple):
    place: Fingerprint
    change: str | None
    """Which update it was, for a violation that comes from one."""


WasChecked = Callable[[str, str, bool], bool]
"""Whether a run held a file to a rule, and with the flag whether it did so as an update."""


def fingerprint(violation: Violation, folder: str) -> Fingerprint:
    """The file's name counts from `folder`."""
    resource = violation.resource
    names = (resource.kind, resource.namespace, resource.name) if resource else ()
    path = re.sub(r"\[[0-9]+\]", "[*]", violation.path)
    return Fingerprint(
        _relative(violation.file, folder), violation.rule, "/".join(filter(None, names)), path
    )


def without_known(violations: Sequence[Violation], name: str) -> list[Violation]:
    """Leave out the violations that the baseline holds. Raises UsageError."""
    known, folder = _read(name), os.path.dirname(os.path.abspath(name))
    fresh = []
    for violation in violations:
        place = fingerprint(violation, folder)
        # An entry that names no change is for any.
        entries = (_Entry(place, violation.change), _Entry(place, None))
        if entry := next((each for each in entries if known[each] > 0), None):
            known[entry] -= 1
        else:
            fresh.append(violation)
    return fresh


def write_baseline(name: str, violations: Sequence[Violation], was_checked: WasChecked) -> None:
    """Record the violations. The entries that this run could not have found again stay."""
    folder = os.path.dirname(os.path.abspath(name))
    recordable = (each for each in violations if each.rule not in HIDING and each.change != "")
    found = Counter(_Entry(fingerprint(each, folder), each.change) for each in recordable)
    before = _read(name) if os.path.exists(name) else Counter()
    places = {entry.place for entry in found}

    def stays(entry: _Entry) -> bool:
        file = (
            entry.place.file
            if entry.place.file.startswith("<")
            else os.path.join(folder, entry.place.file)
        )
        return entry.place not in places and not was_checked(
            file, entry.place.rule, entry.change is not None
        )

    known = found + Counter({entry: count for entry, count in before.items() if stays(entry)})
    lines = sorted(
        json.dumps({**place._asdict(), **({"change": change} if change else {}), "count": count})
        for (place, change), count in known.items()
    )
    listed = ",\n".join(f"    {line}" for line in lines)
    text = f'{{\n  "version": {BASELINE_VERSION},\n  "violations": [\n{listed}\n  ]\n}}\n'
    write_atomically(name, text.encode())


def _read(name: str) -> Counter[_Entry]:
    known: Counter[_Entry] = Counter()
    try:
        stored = json.loads(decode(read_bytes(name)))
        if stored["version"] != BASELINE_VERSION:
            raise UsageError(f"{name}: this baseline needs a newer policycheck")
        for entry in stored["violations"]:
            count = operator.index(entry["count"])
            place = Fingerprint(*(str(entry[key]) for key in Fingerprint._fields))
            known[_Entry(place, str(entry["change"]) if "change" in entry else None)] += count
    except json.JSONDecodeError as error:
        where = f"{name}:{error.lineno}:{error.colno}"
        raise UsageError(f"{where}: this baseline is not JSON: {error.msg.lower()}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise UsageError(f"{name}: this is not a baseline that --write-baseline wrote") from None
    return known


def _relative(file: str, folder: str) -> str:
    return file if file.startswith("<") else os.path.relpath(file, folder).replace(os.sep, "/")
