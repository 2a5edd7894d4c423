"""Work out in memory which violations can be mended, and fix until nothing more can be."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.documents.writing import encoded, why_not_writable, write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.report import Report, Skipped, Violation, in_order
from policycheck.engine.workspace.model import Workspace

MOST_ROUNDS = 10
_ENDLESS = "the fixes of this file undo or repeat each other"

Texts = Mapping[str, str]
"""By the names of their files."""


class _Mended(NamedTuple):
    text: str
    made: list[int]
    obstacles: dict[int, str]


class Fixes(NamedTuple):
    report: Report
    """Of the mended files, with what was fixed and what was left."""
    texts: dict[str, str]


def with_repairs_tried(violations: Sequence[Violation], workspace: Workspace) -> list[Violation]:
    """Mark each violation that has a repair as fixable, or else give it the obstacle."""
    obstacles: dict[int, str] = {}
    for name, indexes in _repairable(violations).items():
        files = workspace.files
        obstacle = files.why_read_only(name) if files else "the input is not a file"
        if obstacle is None and files and (source := files.source_named(name)):
            obstacles |= _mended(source.text, violations, indexes).obstacles
        else:
            obstacles |= dict.fromkeys(indexes, str(obstacle))
    return [
        _with_obstacle(each, each.repair.obstacle or obstacles.get(index)) if each.repair else each
        for index, each in enumerate(violations)
    ]


def settle(
    first: Report,
    sources: Mapping[str, Source],
    again: Callable[[Texts], Report],
    left_alone: Texts = MappingProxyType({}),
) -> Fixes:
    """Write nothing. `again` checks other texts. `left_alone` says why a file must not change."""
    report, drafts, fixed = first, dict[str, str](), list[Violation]()
    for remaining_rounds in reversed(range(MOST_ROUNDS + 1)):
        violations = report.violations
        mended = {
            name: _mended(drafts.get(name, sources[name].text), violations, indexes)
            for name, indexes in _repairable(violations).items()
            if name not in left_alone
        }
        if not (mended := {name: each for name, each in mended.items() if each.made}):
            break
        if not remaining_rounds:
            return settle(first, sources, again, {**left_alone, **dict.fromkeys(mended, _ENDLESS)})
        fixed += (violations[index] for each in mended.values() for index in each.made)
        drafts |= {name: each.text for name, each in mended.items()}
        report = again(drafts)
    left = [
        _with_obstacle(each, left_alone.get(each.file, "it conflicts with another fix"))
        if each.fixable
        else each
        for each in report.violations
    ]
    remaining = set(map(_identity, left))
    not_fixed = (
        Skipped(file=each.file, line=each.line, reason=each.repair.obstacle)
        for each in left
        if each.repair and each.repair.obstacle
    )
    done = in_order(each for each in fixed if _identity(each) not in remaining)
    return Fixes(
        replace(report, violations=tuple(left), fixed=done, not_fixed=tuple(not_fixed)), drafts
    )


def fix_files(
    first: Report, sources: Mapping[str, Source], again: Callable[[Texts], Report]
) -> Report:
    """Write the mended files, and return the report on what is now on disk."""
    fixes = settle(first, sources, again)
    failures: dict[str, str] = {}
    written: dict[str, str] = {}
    for name, text in fixes.texts.items():
        if written.get(os.path.realpath(name)) == text:
            continue  # through another link
        try:
            if obstacle := why_not_writable(sources[name]):
                raise UsageError(obstacle)
            write_atomically(name, encoded(text, read_bytes(name)))
            written[os.path.realpath(name)] = text
        except UsageError as error:
            failures[name] = str(error).replace(f"{name}:", "the file", 1)
    if not failures:
        return fixes.report
    now = again(
        {
            name: sources[name].text if name in failures else text
            for name, text in fixes.texts.items()
        }
    )
    violations = (
        _with_obstacle(e, failures[e.file]) if e.file in failures and e.repair else e
        for e in now.violations
    )
    left = [each for each in fixes.report.not_fixed if each.file not in failures]
    left += (Skipped(file=name, line=1, reason=reason) for name, reason in failures.items())
    fixed = tuple(each for each in fixes.report.fixed if each.file not in failures)
    return replace(now, violations=tuple(violations), fixed=fixed, not_fixed=tuple(left))


def mended_text(text: str, violations: Sequence[Violation]) -> str:
    """Make the repairs of violations that were found in this text."""
    return _mended(text, violations, range(len(violations))).text


def _repairable(violations: Sequence[Violation]) -> dict[str, list[int]]:
    by_file = defaultdict(list)
    for index, each in enumerate(violations):
        if each.repair and not each.repair.obstacle:
            by_file[each.file].append(index)
    return by_file


def _mended(text: str, violations: Sequence[Violation], indexes: Sequence[int]) -> _Mended:
    from policycheck.engine.documents.editing.mending import Mending  # and with it the parser
    from policycheck.engine.documents.editing.splices import Splice, spliced

    repairs: dict[int, dict[int, tuple[Edit, ...]]] = defaultdict(dict)
    for index in indexes:
        if repair := violations[index].repair:
            repairs[repair.document_start][index] = repair.edits
    made, obstacles, splices = list[int](), dict[int, str](), list[Splice]()
    for document in split(Source("", text)):
        if document.start in repairs:
            mending = Mending(document, repairs[document.start])
            made += mending.made
            obstacles |= mending.obstacles
            splices.append(Splice(document.start, document.end, mending.text))
    return _Mended(spliced(text, splices), made, obstacles)


def _with_obstacle(violation: Violation, obstacle: str | None) -> Violation:
    assert violation.repair
    return replace(
        violation, fixable=obstacle is None, repair=violation.repair._replace(obstacle=obstacle)
    )


def _identity(violation: Violation) -> object:
    return violation.file, violation.rule, violation.resource, violation.path, violation.message
