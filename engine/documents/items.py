"""Find the text of each item of a long `List`, so that it can be read and outlined alone."""

import contextlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from policycheck.engine.documents.source import ReadError, Source, require_few_pieces
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in
from policycheck.engine.model.route import Route, Value

_LONG = 100_000


class Entangled(Exception):
    """An item cannot be read alone, so the document must be read as a whole."""


def separate_items(document: Document) -> list[Document]:
    """Return the items of a long `kind: List` without parsing them, and of anything else none."""
    if document.end - document.start > _LONG and not document.fault:
        with contextlib.suppress(ReadError, ValueError, RecursionError):
            if items := _items_in(document):
                require_few_pieces(len(items), document.end - document.start)
                text = document.source.text
                rest = text[document.start : items[0].start] + text[items[-1].end : document.end]
                frame = Document(Source("", rest), 0, len(rest), document.is_json).parse()
                is_list = type(frame.value) is dict and frame.value.get("kind") == "List"
                if is_list and frame.value.get("items", 0) in (None, []) and not any(frame[1:]):
                    return items
    return []


def manifests_of_item(document: Document, index: int, item: Document) -> Iterator[Manifest]:
    """Raises Entangled."""
    try:
        value, *doubts = item.parse()
    except ReadError:
        raise Entangled from None
    if any(doubts) or not (item.is_json or len(value) == 1):
        raise Entangled
    return manifests_in(value if item.is_json else value[0], document, ("items", index))


def narrowed(manifest: Manifest) -> tuple[Document, Route]:
    """Return the smallest stretch that spells a manifest, and the manifest's route in it."""
    document, route = manifest.document, manifest.route
    if len(route) == 2 and document.end - document.start > _LONG:
        with contextlib.suppress(ReadError, LookupError, ValueError, AttributeError):
            item = _items_in(document)[int(route[1])]
            inner: Route = () if item.is_json else (0,)
            value = _value_of(item)
            # The items were told apart by their look alone, so make sure of this one.
            if (value if item.is_json else value[0]).items() <= manifest.value.items():
                return item, inner
    return document, route


@lru_cache(maxsize=2)
def _value_of(item: Document) -> Value:
    return item.parse().value


@lru_cache(maxsize=2)
def _items_in(document: Document) -> list[Document]:
    spans = _json_items(document) if document.is_json else _block_items(document)
    return [document._replace(start=start, end=end) for start, end in spans]


def _block_items(document: Document) -> list[tuple[int, int]]:
    text, end = document.source.text, document.end
    # A search for plain text is many times as fast as one for the start of a line.
    start = (
        document.start
        if text.startswith("items:", document.start)
        else text.find("\nitems:", document.start, end) + 1
    )
    head = (
        re.compile(r"items: *\r?\n( *)- ").match(text, start, end)
        if start >= document.start
        else None
    )
    if not head:
        return []
    indent = len(head[1])
    starts = []
    for line in re.compile(rf"\n {{0,{indent}}}+[^\s#]").finditer(text, head.start(1) - 1, end):
        starts.append(line.start() + 1)
        if line[0] != f"\n{head[1]}-":
            break
    else:
        starts.append(end)
    return list(pairwise(starts))


def _json_items(document: Document) -> list[tuple[int, int]]:
    text, decoder = document.source.text, json.JSONDecoder(parse_int=len)
    before = re.compile(r'"items"\s*:\s*\[\s*').search(text, document.start, document.end)
    spans = []
    while before and text.startswith("{", before.end()):
        spans.append((before.end(), decoder.raw_decode(text, before.end())[1]))
        before = re.compile(r"\s*,\s*").match(text, spans[-1][1])
    return spans
