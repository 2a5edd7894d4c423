"""Join reports, and keep of one what another also has or lacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from policycheck.engine.check.accepting.acceptance import each_once
from policycheck.engine.model.report import Report, Violation, in_order


def joined(reports: Sequence[Report]) -> Report:
    if len(reports) == 1:
        return reports[0]
    unchecked = Counter[object]()
    for each in (gap for report in reports for gap in report.unchecked):
        unchecked[replace(each, count=0)] += each.count
    gaps = {
        replace(gap, count=unchecked[replace(gap, count=0)]) for e in reports for gap in e.unchecked
    }
    upgrades = {str(entry): entry for each in reports for entry in each.upgrades}
    return Report(
        violations=in_order(each_once([v for each in reports for v in each.violations])),
        upgrades=tuple(upgrades.values()),
        files=sum(each.files for each in reports),
        resources=sum(each.resources for each in reports),
        suppressed=sum(each.suppressed for each in reports),
        unchecked=tuple(
            sorted(gaps, key=lambda e: (e.api_version, e.kind, e.rule or "", e.reason))
        ),
        unchecked_targets=tuple(sorted({e for each in reports for e in each.unchecked_targets})),
        versions=tuple(sorted({e for each in reports for e in each.versions})),
        unsynced_targets=sum(each.unsynced_targets for each in reports),
        unsynced_objects=sum(each.unsynced_objects for each in reports),
        skipped=tuple(sorted({e for each in reports for e in each.skipped})),
    )


def in_both(report: Report, other: Report) -> Report:
    """Keep what is wrong against two old states, of which the cluster holds one."""
    places = {(each.file, each.line, each.column, each.rule) for each in other.violations}
    versions = [(each["component"], each["to"]) for each in other.upgrades]
    return replace(
        report,
        violations=tuple(
            e for e in report.violations if (e.file, e.line, e.column, e.rule) in places
        ),
        upgrades=tuple(e for e in report.upgrades if (e["component"], e["to"]) in versions),
    )


def without_old_faults(
    report: Report, before: Report, is_elsewhere: Callable[[Violation], bool]
) -> Report:
    """Outside the files that it touches, a change answers only for what it causes."""

    def faults(each: Violation) -> set[tuple[object, ...]]:
        place = (each.file, each.line, each.column, each.rule, each.severity)
        return {(*place, target) for target in each.targets or [""]}

    known = {fault for each in before.violations for fault in faults(each)}
    kept = (each for each in report.violations if not is_elsewhere(each) or faults(each) - known)
    return replace(report, violations=tuple(kept))
