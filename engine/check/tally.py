"""What has been found in some documents, and the sharing of many among processes."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Skipped, VersionUsed, Violation
from policycheck.engine.model.route import Route
from policycheck.engine.workspace.deployment import Progress

Item = TypeVar("Item")

MAX_VIOLATIONS = 200_000

_ITEMS_PER_WORKER = 200
"""Below this, warming up another process costs more than it saves."""
_MOST_WORKERS = 8
_MOST_JOBS = 64
_BATCH = 100


class Located(NamedTuple):
    """A violation, with what tells it from others of the same object."""

    violation: Violation
    subject: tuple[str, int, Route] = ("", 0, ())
    """The object's source, document and place in that."""
    route: Route = ()
    written_at: tuple[str, int] | None = None
    """For a built object, the file and line of what it was made from."""
    is_removal: bool = False
    """It is about an object that is gone, so the file that it stands in may be any."""


class Gap(NamedTuple):
    api_version: str
    kind: str
    rule: str
    reason: str


@dataclass
class Tally:
    found: list[Located] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    gaps: Counter[Gap] = field(default_factory=Counter)
    versions: set[VersionUsed] = field(default_factory=set)
    resources: int = 0
    suppressed: int = 0
    set_aside: int = 0
    """How many of the manifests that parse were skipped whole."""
    files_with_content: set[str] = field(default_factory=set)
    has_subject: bool = False
    """Whether a document had a `kind`, or a rule for its file."""

    def add(self, other: "Tally") -> None:
        self.found += other.found
        self.skipped += other.skipped
        self.gaps += other.gaps
        self.versions |= other.versions
        self.resources += other.resources
        self.suppressed += other.suppressed
        self.set_aside += other.set_aside
        self.files_with_content |= other.files_with_content
        self.has_subject |= other.has_subject
        self.require_few_violations()

    def require_few_violations(self) -> None:
        if len(self.found) > MAX_VIOLATIONS:
            rule, count = Counter(each.violation.rule for each in self.found).most_common(1)[0]
            raise UsageError(
                f"there are more than {MAX_VIOLATIONS:,} violations, "
                f"of which {count:,} are {rule}; "
                "check fewer files at once, or leave rules out with --ignore"
            )


class Pace(NamedTuple):
    jobs: int | None = 1
    """None is by the number of cores and the amount of work."""
    progress: Progress | None = None

    def share(
        self, items: Sequence[Item], check: Callable[[Item, Tally], None], tally: Tally
    ) -> None:
        workers = self._workers_for(len(items))
        # The first batch runs here, so that each worker starts with the rules compiled.
        size = len(items) if workers == 1 else max(min(_BATCH, len(items) // (4 * workers)), 1)
        for done, item in enumerate(items[:size], 1):
            check(item, tally)
            tally.require_few_violations()
            if self.progress:
                self.progress(done, len(items))
        if size == len(items):
            return
        from policycheck.engine.check.workers import in_workers

        def check_batch(batch: range) -> Tally:
            own = Tally()
            for index in batch:
                check(items[index], own)
                own.require_few_violations()
            return own

        batches = [range(at, min(at + size, len(items))) for at in range(size, len(items), size)]
        for batch, result in zip(batches, in_workers(batches, check_batch, workers), strict=True):
            tally.add(result)
            if self.progress:
                self.progress(batch.stop, len(items))

    def _workers_for(self, items: int) -> int:
        if self.jobs == 1 or not hasattr(os, "fork"):
            return 1
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        jobs = self.jobs or min(cores or 1, _MOST_WORKERS, items // _ITEMS_PER_WORKER)
        return max(1, min(jobs, items, _MOST_JOBS))
