"""The result of a run. These classes are public: fields may be added, but never taken away."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from policycheck.engine.model.findings import RANK, Edit, Severity

REPORT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Resource:
    """The object that a violation is in."""

    api_version: str
    kind: str
    namespace: str | None
    name: str | None


class Repair(NamedTuple):
    """The edits that mend a violation. Their routes count from the root of the document."""

    document_start: int
    edits: tuple[Edit, ...]
    obstacle: str | None = None
    """Why they cannot be made."""


@dataclass(frozen=True, kw_only=True)
class Violation:
    """One fault. Lines and columns count from 1, and the end is just past the last character."""

    rule: str
    severity: Severity
    message: str
    help: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    path: str
    resource: Resource | None
    fixable: bool = False
    """Whether `--fix` can mend it."""
    targets: tuple[str, ...] = ()
    """The overlays, charts and deployers' objects that it was found in."""

    # The rest is not in the JSON form, and no promise.
    excerpt: str | None = field(default=None, compare=False, repr=False)
    """The source line, unless it may hold a secret."""
    was: str | None = field(default=None, compare=False, repr=False)
    """The old value and its place, in words."""
    change: str | None = field(default=None, compare=False, repr=False)
    """For a fault of an update, a digest of both values. It is empty where they are secret."""
    repair: Repair | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Unchecked:
    """Objects of a kind that nothing covers or, with `rule`, on which that rule had no answer."""

    api_version: str
    kind: str
    rule: str | None
    count: int
    reason: str


@dataclass(frozen=True, kw_only=True, order=True)
class UncheckedTarget:
    """Something that is deployed, and that could not be followed or built."""

    file: str
    line: int
    target: str
    reason: str


@dataclass(frozen=True, kw_only=True, order=True)
class Skipped:
    """A document that was not meant for the cluster as it stands."""

    file: str
    line: int
    reason: str


@dataclass(frozen=True, kw_only=True, order=True)
class VersionUsed:
    """A version that the verdict rests on, and that the user did not state."""

    component: str
    version: str
    source: str


@dataclass(frozen=True, kw_only=True)
class Report:
    violations: tuple[Violation, ...] = ()
    upgrades: tuple[Mapping[str, Any], ...] = ()
    """The judged jumps, as in the JSON form."""
    files: int = 0
    resources: int = 0
    suppressed: int = 0
    unchecked: tuple[Unchecked, ...] = ()
    unchecked_targets: tuple[UncheckedTarget, ...] = ()
    versions: tuple[VersionUsed, ...] = ()
    unsynced_targets: int = 0
    unsynced_objects: int = 0
    """How much of what was not checked `policycheck sync` may cover."""
    skipped: tuple[Skipped, ...] = ()
    fixed: tuple[Violation, ...] = ()
    """What `--fix` mended, each at the place that it had."""
    not_fixed: tuple[Skipped, ...] = ()
    """The violations whose repair `--fix` had to leave out."""

    def count(self, severity: Severity) -> int:
        return sum(each.severity == severity for each in self.violations)

    def fails(self, on: Severity = "error") -> bool:
        """Whether there is a violation at or above this severity."""
        if on not in RANK:
            raise ValueError(f"{on!r} is no severity; there are: {', '.join(RANK)}")
        return any(RANK[each.severity] >= RANK[on] for each in self.violations)

    def to_dict(self) -> dict[str, Any]:
        """Return what `--format json` prints, as `schemas/report.json` describes it."""
        return {
            "version": REPORT_VERSION,
            "violations": [_as_dict(each) for each in self.violations],
            "fixed": [_as_dict(each) for each in self.fixed],
            "upgrades": list(self.upgrades),
            "summary": {
                "files": self.files,
                "resources": self.resources,
                "errors": self.count("error"),
                "warnings": self.count("warning"),
                "notes": self.count("note"),
                "suppressed": self.suppressed,
                "unchecked": [_as_dict(each) for each in self.unchecked],
                "uncheckedTargets": [_as_dict(each) for each in self.unchecked_targets],
                "versions": [_as_dict(each) for each in self.versions],
                "skipped": [_as_dict(each) for each in self.skipped],
                "notFixed": [_as_dict(each) for each in self.not_fixed],
            },
        }


def digest_of_change(old: object, new: object) -> str:
    both = json.dumps([old, new], sort_keys=True, default=lambda absent: None)
    return hashlib.sha256(both.encode()).hexdigest()[:16]


def in_order(violations: Iterable[Violation]) -> tuple[Violation, ...]:
    def place(each: Violation) -> tuple[Any, ...]:
        # Objects that share an anchor share its position too.
        ties = (each.message, each.path, repr(each.resource))
        return (each.file, each.line, each.column, each.rule, *ties)

    return tuple(sorted(violations, key=place))


def _as_dict(record: Any) -> dict[str, Any]:
    public = (each.name for each in fields(record) if each.repr)
    return {_camel_case(name): _as_json(getattr(record, name)) for name in public}


def _as_json(value: object) -> object:
    if isinstance(value, Resource):
        return _as_dict(value)
    return list(value) if isinstance(value, tuple) else value


def _camel_case(name: str) -> str:
    first, _, second = name.partition("_")
    return first + second.title()
