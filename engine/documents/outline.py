"""Where each value of a document is written. Built only when there is something to show."""

import re
from itertools import islice
from typing import NamedTuple

from ruamel.yaml.events import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    StreamEndEvent,
)

from policycheck.engine.documents import scalars
from policycheck.engine.documents.builder import is_merge_key, scalar_of
from policycheck.engine.documents.events import Event, NextEvent, read_events
from policycheck.engine.documents.source import MAX_DEPTH, ReadError, Span
from policycheck.engine.model.route import IntoYaml, Route

_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_VISIBLE = {
    '"': re.compile(r"\\(?:x..|u.{4}|U.{8}|[^ntr\s])|(?P<blank>\\.)|[^\s\\]", re.DOTALL),
    "'": re.compile(r"''|\S"),
    "": re.compile(r"\S"),
}


class Written:
    """One written value. An alias has its own span, and the content of its anchor."""

    __slots__ = ("anchored", "children", "end", "key", "start", "style", "text")

    def __init__(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.key: Span | None = None
        self.anchored: Written | None = None
        """What an alias stands for."""
        self.children: dict[str | int, Written] = {}
        self.text: str | None = None
        """A scalar's content, before it is typed."""
        self.style = ""
        """The first character of its notation: a quote, `|`, `>`, `*`, `[`, `{`, or nothing."""


class RepeatedKey(NamedTuple):
    route: Route
    span: Span
    earlier: Span


class Outline:
    """The written form of one document. Spans count from the start of `text`."""

    def __init__(self, text: str, words: scalars.Words = scalars.KUBECTL_WORDS) -> None:
        self.text = text
        self.repeated_keys: list[RepeatedKey] = []
        self._words = words
        self._anchors: dict[str, Written] = {}
        self._embedded: dict[int, Outline] = {}
        try:
            self.root = read_events(text, self._document)
        except (ReadError, ValueError, KeyError):
            self.root = Written(0, 0)  # JSON that YAML cannot read is placed at its start

    def node(self, route: Route) -> Written | None:
        node, rest = self._nearest(route)
        return None if rest else node

    def span(self, route: Route, *, at_key: bool = False, offset: int | None = None) -> Span:
        """Return what to underline: a scalar, or else the key of the nearest written value."""
        node, rest = self._nearest(route)
        if rest and isinstance(rest[0], IntoYaml) and node.text:
            if node.start not in self._embedded:
                self._embedded[node.start] = Outline(node.text)
            inner = self._embedded[node.start].span(rest[1:], at_key=at_key, offset=offset)
            return self._within(node, inner)
        if node.text is not None and node.end > node.start and not (rest or at_key):
            if offset is None:
                return Span(node.start, node.end)
            return self._within(node, Span(offset, offset + 1))
        if node.key:
            return node.key
        first = next(iter(node.children.values()), None)
        if first and first.key and first.key.start >= node.start and not node.style:
            return first.key
        return Span(node.start, node.end)

    def _nearest(self, route: Route) -> tuple[Written, Route]:
        node = self.root
        for index, step in enumerate(route):
            if step not in node.children:
                return node, route[index:]
            node = node.children[step]
        return node, ()

    def _within(self, node: Written, inner: Span) -> Span:
        """Map a stretch of a scalar's content to the text that spells it.

        Folding and indentation change only white space, so visible characters are counted.
        """
        if node.style == "*" or node.text is None:
            return Span(node.start, node.end)
        properties = _PROPERTIES.match(self.text, node.start)
        start, end = properties.end() if properties else node.start, node.end
        if node.style in ("|", ">"):
            start = self.text.find("\n", start, end) + 1
        elif node.style:
            start, end = start + 1, end - 1
        first, last = (len("".join(node.text[: max(at, 0)].split())) for at in inner)
        pattern = _VISIBLE.get(node.style, _VISIBLE[""])
        visible = (m.span() for m in pattern.finditer(self.text, start, end) if not m.lastgroup)
        spans = list(islice(visible, max(last, first + 1)))
        if not spans:
            return Span(node.start, node.end)
        return Span(spans[min(first, len(spans) - 1)][0], spans[-1][1])

    def _document(self, next_event: NextEvent) -> Written:
        self.repeated_keys.clear()
        next_event()
        if type(next_event()) is StreamEndEvent:
            return Written(0, 0)
        return self._node(next_event(), next_event, ())

    def _node(self, event: Event, next_event: NextEvent, route: Route) -> Written:
        if len(route) > MAX_DEPTH:
            raise ValueError("nested too deep")
        node = Written(event.start_mark.index, event.end_mark.index)
        if type(event) is AliasEvent:
            node.anchored = anchored = self._anchors[event.anchor]
            node.children, node.text, node.style = anchored.children, anchored.text, "*"
            return node
        if type(event) is ScalarEvent:
            node.text, node.style = event.value, event.style or ""
        elif type(event) is MappingStartEvent:
            node.style = "{" if event.flow_style else ""
            self._entries(node, next_event, route)
        else:
            node.style = "[" if event.flow_style else ""
            while type(item := next_event()) is not SequenceEndEvent:
                index = len(node.children)
                node.children[index] = self._node(item, next_event, (*route, index))
                node.end = node.children[index].end
            if node.style:
                node.end = item.end_mark.index
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _key(self, event: Event, next_event: NextEvent, route: Route) -> tuple[str, Span]:
        span = Span(event.start_mark.index, event.end_mark.index)
        if type(event) is not ScalarEvent or event.anchor:
            node = self._node(event, next_event, (*route, ""))
            if type(event) is not ScalarEvent:
                return node.text or "", Span(node.start, node.end)
        return scalars.key_text(scalar_of(event, self._words)), span

    def _entries(self, node: Written, next_event: NextEvent, route: Route) -> None:
        written: dict[str, Span] = {}
        while type(event := next_event()) is not MappingEndEvent:
            key, key_span = self._key(event, next_event, route)
            child = self._node(next_event(), next_event, (*route, key))
            node.end = child.end
            if is_merge_key(event):
                for mapping in (
                    reversed(child.children.values()) if 0 in child.children else [child]
                ):
                    node.children.update(mapping.children)
                continue
            child.key = key_span
            if key in written:
                self.repeated_keys.append(RepeatedKey((*route, key), child.key, written[key]))
            written[key] = child.key
            node.children[key] = child
        if node.style:
            node.end = event.end_mark.index
