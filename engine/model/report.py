"""The result of a run. These classes are public: fields may be added, but never taken away."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from policycheck.engine.model.findings import RANK, Edit, Severity
from policycheck.engine.model.record import Record
from policycheck.engine.model.route import Route

REPORT_VERSION = 1


class Resource(Record):
    """The object that a violation is in."""

    api_version: str
    kind: str
    namespace: str | None
    name: str | None


class Evidence(NamedTuple):
    """What the printed forms and `--fix` need beyond the public fields."""

    excerpt: str | None = None
    """The source line, unless it may hold a secret."""
    was: str | None = None
    """The old value and its place, in words."""
    document_start: int = 0
    route: Route = ()
    """From the document's root, as are the routes of `edits`."""
    edits: tuple[Edit, ...] = ()
    obstacle: str | None = None
    """Why the edits cannot be made."""


class Violation(Record):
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
    _evidence: Evidence = Evidence()


class Unchecked(Record):
    """Objects of a kind that nothing covers or, with `rule`, on which that rule had no answer."""

    api_version: str
    kind: str
    rule: str | None
    count: int
    reason: str


class Skipped(Record):
    """A document that was not meant for the cluster as it stands."""

    file: str
    line: int
    reason: str


class Report(Record):
    violations: tuple[Violation, ...] = ()
    upgrades: tuple[Mapping[str, Any], ...] = ()
    """The judged jumps, as in the JSON form."""
    files: int = 0
    resources: int = 0
    suppressed: int = 0
    unchecked: tuple[Unchecked, ...] = ()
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
                "skipped": [_as_dict(each) for each in self.skipped],
                "notFixed": [_as_dict(each) for each in self.not_fixed],
            },
        }


def in_order(violations: Iterable[Violation]) -> tuple[Violation, ...]:
    def place(each: Violation) -> tuple[Any, ...]:
        # Objects that share an anchor share its position too.
        ties = (each.message, each.path, repr(each.resource))
        return (each.file, each.line, each.column, each.rule, *ties)

    return tuple(sorted(violations, key=place))


def _as_dict(record: Record) -> dict[str, Any]:
    return {
        _camel_case(name): _as_dict(value) if isinstance(value, Resource) else value
        for name, value in record._public().items()
    }


def _camel_case(name: str) -> str:
    first, _, second = name.partition("_")
    return first + second.title()
