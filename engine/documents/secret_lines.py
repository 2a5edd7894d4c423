"""Tell which lines of a file may show a Secret's value. In doubt, they all do."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.items import separate_items
from policycheck.engine.documents.peek import has_policy_header
from policycheck.engine.documents.source import ReadError, Source, Span
from policycheck.engine.documents.splitting import Document, split
from policycheck.engine.model.route import Route, Value

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline, Written

_OWN_KIND = re.compile(r"""(?m)^kind: *["']?[A-Z]\w+["']?[ \t\r]*$""")
_HEADING = re.compile(r"[ -]*(?:data|stringData|metadata|labels|annotations):\s*")
_BORROWED_KIND = re.compile(r"""kind["']?\s*:\s*\*|<<""")
_ALIAS = re.compile(r"[\s\[{,:]\*\S")


@lru_cache(maxsize=32)
def secret_lines(source: Source) -> frozenset[int]:
    """Return the numbers of the lines, counted from 1."""
    if not secrets.may_hold_secret(source.text):
        return frozenset()
    numbers: set[int] = set()
    # A line such as -----BEGIN, badly indented, cuts a Secret into several documents.
    loose_pieces: list[range] = []
    is_after_secret = False
    for document in split(source):
        whole = _lines(document, Span(0, document.end - document.start))
        text = document.text
        if has_policy_header(text) and not _OWN_KIND.search(text.replace("kind: Policy", "")):
            is_after_secret, loose_pieces = False, []
        elif secrets.may_hold_secret(text):
            items = separate_items(document)
            numbers.update(
                _of_items(document, items, whole) if items else _of_suspect(document, whole)
            )
            if _OWN_KIND.search(text) and not _is_named_object(text):
                numbers.update(*loose_pieces)
            is_after_secret, loose_pieces = not numbers.isdisjoint(whole), []
        elif _OWN_KIND.search(text) and not re.search(r"(?m)^(?:data|stringData):", text):
            is_after_secret, loose_pieces = False, []
        elif _is_named_object(text):
            loose_pieces = []
        elif is_after_secret:
            numbers.update(whole)
        else:
            loose_pieces.append(whole)
    return frozenset(numbers)


def _is_named_object(text: str) -> bool:
    return all(re.search(rf"\b{key}[\"']?:", text) for key in ("apiVersion", "kind", "metadata"))


def _of_items(document: Document, items: list[Document], whole: range) -> Collection[int]:
    """Go through a long `List` item by item, as the outline of all takes 30 times its size."""
    text = document.source.text
    frame = text[document.start : items[0].start] + text[items[-1].end : document.end]
    if secrets.may_hold_secret(frame):
        return whole
    numbers: set[int] = set()
    for item in items:
        if secrets.may_hold_secret(item.text) or _BORROWED_KIND.search(item.text):
            try:
                item.parse()
            except ReadError:
                return whole  # its values may be written in another item
            numbers.update(_of_suspect(item, _lines(item, Span(0, item.end - item.start))))
    return numbers


def _of_suspect(document: Document, whole: range) -> Iterator[int]:
    try:
        parsed = document.parse()
    except ReadError:
        yield from whole
        return
    found = list(secrets.secrets_in(parsed.value))
    is_unsure = (
        parsed.may_repeat_keys
        or parsed.ignored_from is not None
        or type(parsed.value) not in (dict, list)
        or (type(parsed.value) is dict and "data" in parsed.value and not is_object(parsed.value))
        or (found and _ALIAS.search(document.text))
    )
    outline = document.outline() if found and not is_unsure else None
    nodes = [outline.node(route) if outline else None for route, _ in found]
    if is_unsure or not all(node and node.end for node in nodes):
        yield from whole
        return
    for (route, secret), node in zip(found, nodes, strict=True):
        if outline and node:
            stretch = _with_comments(document, node) if route else whole
            yield from set(stretch) - _public_lines(document, outline, route, secret)


def _public_lines(document: Document, outline: "Outline", at: Route, secret: Value) -> set[int]:
    """Return the lines of a Secret that hold nothing but a heading or one harmless field."""
    lines: set[int] = set()
    hidden, text = secrets.hidden_texts(secret), document.text
    fields = [(*at, *route) for route in secrets.public_routes(secret)]
    headings = [(*at, key) for key in ("metadata", *secrets.VALUE_FIELDS)]
    headings += ((*at, "metadata", key) for key in ("labels", "annotations"))
    for route in (*fields, *headings):
        if not ((node := outline.node(route)) and node.key):
            continue
        start, end = document.source.line_at(document.start + node.key.start).moved(-document.start)
        around = text[max(start, 0) : node.key.start] + text[node.end : end]
        is_alone = node.end <= end and not around.strip(" \t,-")
        line = text[max(start, 0) : end]
        is_harmless = route in fields and is_alone and secrets.masked(line, hidden) == line
        if is_harmless or _HEADING.fullmatch(line):
            lines.update(_lines(document, node.key))
    return lines


def _with_comments(document: Document, node: "Written") -> range:
    """A comment after the last value may be a former value."""
    comments = re.compile(r"(?:\s*#[^\n]*)*").match(document.text, node.end)
    return _lines(document, Span(node.start, comments.end() if comments else node.end))


def _lines(document: Document, span: Span) -> range:
    text = document.source.text[document.start + span.start : document.start + span.end]
    first = document.start + span.start + len(text) - len(text.lstrip())
    if not text.strip():
        return range(0)
    position = document.source.position
    return range(position(first).line, position(first + len(text.strip()) - 1).line + 1)
