"""`# policycheck: ignore RULE until DATE -- reason`, and the annotation that says the same."""

import contextlib
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from policycheck.engine.documents import locating
from policycheck.engine.documents.directives import directives, lines_of
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.findings import HIDING, Finding
from policycheck.engine.model.report import Resource, Violation
from policycheck.engine.model.route import MapKey, Value, text_at
from policycheck.engine.policy.settings import names_rule

ANNOTATION = "policycheck/ignore"

_ANNOTATED = ("metadata", "annotations", MapKey(ANNOTATION))
_REQUEST = re.compile(r"(.*?)(?: until (\S+))?(?:(?:^| )--.*)?")
_RULE = re.compile(r"[\w*][\w*./-]*")
_MOST_UNUSED_NAMES = 100  # each is compared with all rules
_FORM = "Write: ignore RULE, OTHER-RULE until 2030-12-31 -- the reason. The date is optional."


class Ignore(NamedTuple):
    text: str
    document: Document
    span: Span
    """Where it is written, from the document's start."""
    lines: range
    resource: Resource | None = None


def is_ignored_by_annotation(rule: str, value: Value) -> bool:
    """For a built object, whose annotation a build may have added."""
    for line in text_at(value, *_ANNOTATED).splitlines():
        with contextlib.suppress(ValueError):
            rules, last_day = _read(line)
            if not _has_passed(last_day) and any(names_rule(each, rule) for each in rules):
                return rule not in HIDING
    return False


def apply_ignores(
    source: Source,
    violations: Sequence[tuple[int, Violation]],
    why_unused: Callable[[str], str | None],
) -> tuple[set[int], list[Violation]]:
    """Return the ids of the violations that are ignored, and warnings about the ignores.

    Each violation comes with its line in the source. `why_unused` words the advice for a rule
    that did not fire, unless it had no chance to.
    """
    by_line: dict[int, list[Violation]] = {}
    for line, violation in violations:
        by_line.setdefault(line, []).append(violation)
    dropped: set[int] = set()
    warnings: list[Violation] = []
    violated_lines, advice_on = sorted(by_line), dict[str, str | None]()
    for ignore in _ignores_of(source):
        faults = []
        try:
            rules, last_day = _read(ignore.text)
        except ValueError as error:
            rules, last_day = [], None
            faults.append(Finding("ignore/invalid", "warning", str(error), (), _FORM))
        if _has_passed(last_day):
            rules, message = [], f"this ignore ran out on {last_day}"
            faults.append(Finding("ignore/expired", "warning", message, (), "Remove or renew it."))
        first, last = (bisect_left(violated_lines, n) for n in (ignore.lines[0], ignore.lines.stop))
        near = [v for line in violated_lines[first:last] for v in by_line[line]]
        near = [v for v in near if ignore.resource in (None, v.resource) and v.rule not in HIDING]
        for rule in rules:
            if hits := {id(each) for each in near if names_rule(rule, each.rule)}:
                dropped |= hits
                continue
            if rule not in advice_on and len(advice_on) < _MOST_UNUSED_NAMES:
                advice_on[rule] = why_unused(rule)
            if advice := advice_on.get(rule):
                message = f"there is no violation of {rule} here to ignore"
                faults.append(Finding("ignore/unused", "warning", message, (), advice))
        warnings += (locating.locate_in_text(f, ignore.document, ignore.span) for f in faults)
    return dropped, warnings


def _read(text: str) -> tuple[list[str], date | None]:
    request = _REQUEST.fullmatch(" ".join(text.split()))
    rules = [each.strip() for each in request[1].split(",")] if request else []
    if not request or not all(map(_RULE.fullmatch, rules)):
        if rules and re.match(r"[\w*.-]+/[\w*./-]+ ", rules[-1]):
            raise ValueError("this ignore does nothing: rules need commas, and a reason needs --")
        raise ValueError("this ignore does not name its rules, so it does nothing")
    try:
        return rules, date.fromisoformat(request[2]) if request[2] else None
    except ValueError:
        raise ValueError(f'"{request[2]}" is not a date, so this ignore does nothing') from None


def _has_passed(last_day: date | None) -> bool:
    return last_day is not None and last_day < datetime.now(UTC).date()


def _ignores_of(source: Source) -> Iterator[Ignore]:
    for each in directives(source, "ignore"):
        yield Ignore(each.text, each.document, each.span, each.lines)
    for manifest in manifests_of(source) if ANNOTATION in source.text else ():
        document, resource = manifest.document, locating.resource_of(manifest.value)
        for line in filter(str.strip, text_at(manifest.value, *_ANNOTATED).splitlines()):
            span = locating.span_in(manifest, _ANNOTATED).moved(-document.start)
            yield Ignore(line, document, span, lines_of(document), resource)
