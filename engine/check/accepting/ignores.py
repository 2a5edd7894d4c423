"""`# policycheck: ignore RULE until DATE -- reason`, and the annotation that says the same."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from typing import NamedTuple

from policycheck.engine.documents import locating
from policycheck.engine.documents.source import ReadError, Source, Span
from policycheck.engine.documents.splitting import Document, manifests_in, split
from policycheck.engine.model.findings import HIDING, Finding
from policycheck.engine.model.report import Resource, Violation
from policycheck.engine.model.route import MapKey, value_at
from policycheck.engine.policy.settings import names_rule

ANNOTATION = "policycheck/ignore"

_COMMENT = re.compile(r"(?:^|(?<=\s))#[ \t]*policycheck:[ \t]*ignore\b(.*?)\r?$", re.MULTILINE)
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


def apply_ignores(
    source: Source, violations: Sequence[Violation], why_unused: Callable[[str], str | None]
) -> tuple[list[Violation], list[Violation]]:
    """Return the violations that stay, and warnings about the ignores themselves.

    `why_unused` words the advice for a rule that did not fire, unless it had no chance to.
    """
    by_line: dict[int, list[Violation]] = {}
    for violation in violations:
        by_line.setdefault(violation.line, []).append(violation)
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
        if last_day and last_day < datetime.now(UTC).date():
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
        if faults and not _is_inside_text(ignore):
            warnings += (locating.locate_in_text(f, ignore.document, ignore.span) for f in faults)
    return [each for each in violations if id(each) not in dropped], warnings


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


def _ignores_of(source: Source) -> Iterator[Ignore]:
    """Comments above a file's first `---` are at the top of the document under it."""
    documents = split(source)
    for document in documents:
        for ignore in _ignores_in(document):
            is_heading = document is documents[0] and len(documents) > 1 and _is_bare(document)
            if is_heading:
                ends = (
                    source.position(at).line for at in (documents[1].start, documents[1].end - 1)
                )
                yield ignore._replace(lines=range(next(ends), next(ends) + 1))
            else:
                yield ignore


@lru_cache(maxsize=1)
def _is_bare(document: Document) -> bool:
    return not any(map(_is_content, document.text.split("\n")))


def _ignores_in(document: Document) -> Iterator[Ignore]:
    text = document.text
    if "policycheck" not in text:
        return
    try:
        value = document.parse().value
    except ReadError:
        return
    source, lines = document.source, text.split("\n")
    first = source.position(document.start).line
    content = [index for index, line in enumerate(lines) if _is_content(line)]
    reach = cache(lambda start: _reach(lines, start))
    for comment in _COMMENT.finditer(text):
        at = source.position(document.start + comment.start()).line - first
        following = bisect_left(content, at)
        if content and at < content[0]:
            start, end = 0, len(lines)
        else:
            start, end = reach(content[following]) if following < len(content) else (at, at + 1)
        yield Ignore(comment[1], document, Span(*comment.span()), range(first + start, first + end))
    route = ("metadata", "annotations", MapKey(ANNOTATION))
    for manifest in manifests_in(value, document) if ANNOTATION in text else ():
        if type(written := value_at(manifest.value, route)) is str:
            span = locating.span_in(manifest, route).moved(-document.start)
            whole, resource = range(first, first + len(lines)), locating.resource_of(manifest.value)
            for line in filter(str.strip, written.splitlines()):
                yield Ignore(line, document, span, whole, resource)


def _reach(lines: Sequence[str], start: int) -> tuple[int, int]:
    """Return the lines that a comment on or above this line speaks for: it and those under it."""
    head = lines[start]
    depth = _indent(head)
    is_item = head.lstrip().startswith("- ")
    end = start + 1
    for index in range(end, len(lines)):
        line = lines[index]
        if _is_content(line):
            # A list may stand level with its key.
            is_level_item = _indent(line) == depth and line.lstrip().startswith("-") and not is_item
            if _indent(line) <= depth and not is_level_item:
                break
            end = index + 1
    return start, end


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_inside_text(ignore: Ignore) -> bool:
    """Whether what looks like a comment is part of a string, such as a script or a manual."""
    spans, at = _scalar_spans(ignore.document), ignore.span.start
    before = bisect_left(spans, (at,))
    return ignore.resource is None and before > 0 and at < spans[before - 1].end


@lru_cache(maxsize=1)
def _scalar_spans(document: Document) -> list[Span]:
    nodes = [locating.outline_of(document).root]
    for node in nodes:
        nodes += node.children.values() if node.style != "*" else ()
    return sorted(Span(node.start, node.end) for node in nodes if node.text is not None)
