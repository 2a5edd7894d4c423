"""Fix and check again until nothing more can be fixed. Only then are files written."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from policycheck.engine.check.job import Done
from policycheck.engine.check.planning import encoded, why_not_writable, with_obstacle
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report, Skipped, Violation, in_order

MOST_ROUNDS = 10
_ENDLESS = "the fixes of this file undo or repeat each other"


class Fixes(NamedTuple):
    report: Report
    """Of the mended files, with what was fixed and what was left."""
    texts: dict[str, str]


def settle(first: Done, left_alone: Mapping[str, str] = {}) -> Fixes:
    """Write nothing. `left_alone` holds files that must not change, each with the reason."""
    done, drafts, fixed = first, dict[str, str](), list[Violation]()
    for _ in range(MOST_ROUNDS):
        if not (more := {k: v for k, v in done.mended.items() if k not in left_alone}):
            break
        fixed += (each for each in done.made if each.file in more)
        drafts |= more
        done = first.again(drafts)
    if endless := done.mended.keys() - left_alone.keys():
        return settle(first, {**left_alone, **dict.fromkeys(endless, _ENDLESS)})
    violations = tuple(
        with_obstacle(each, left_alone.get(each.file, "it conflicts with another fix"))
        if each.fixable
        else each
        for each in done.report.violations
    )
    remaining = set(map(_identity, violations))
    report = done.report._replace(
        violations=violations,
        fixed=in_order(each for each in fixed if _identity(each) not in remaining),
        not_fixed=tuple(
            Skipped(file=each.file, line=each.line, reason=each._evidence.obstacle)
            for each in violations
            if each._evidence.obstacle
        ),
    )
    return Fixes(report, drafts)


def fix_files(first: Done) -> Report:
    """Write the mended files, and return the report on what is now on disk."""
    fixes = settle(first)
    failures: dict[str, str] = {}
    written: dict[str, str] = {}
    for source in (each for each in first.inputs.sources if each.name in fixes.texts):
        name, text = source.name, fixes.texts[source.name]
        if written.get(os.path.realpath(name)) == text:
            continue  # through another link
        try:
            if obstacle := why_not_writable(source):
                raise UsageError(obstacle)
            write_atomically(name, encoded(text, read_bytes(name)))
            written[os.path.realpath(name)] = text
        except UsageError as error:
            failures[name] = str(error).replace(f"{name}:", "the file", 1)
    if not failures:
        return fixes.report
    now = first.again({k: v for k, v in fixes.texts.items() if k not in failures}).report
    violations = tuple(
        with_obstacle(each, failures[each.file])
        if each.file in failures and each._evidence.edits
        else each
        for each in now.violations
    )
    left = [each for each in fixes.report.not_fixed if each.file not in failures]
    left += (Skipped(file=name, line=1, reason=reason) for name, reason in failures.items())
    fixed = tuple(each for each in fixes.report.fixed if each.file not in failures)
    return now._replace(violations=violations, fixed=fixed, not_fixed=tuple(left))


def _identity(violation: Violation) -> object:
    return violation.file, violation.rule, violation.resource, violation.path, violation.message
