"""Build plain values from the events of any YAML document."""

import re

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    StreamEndEvent,
)

from policycheck.engine.documents import scalars
from policycheck.engine.documents.events import Event, NextEvent, read_events
from policycheck.engine.documents.scalars import KUBECTL_WORDS, NUMBER_STARTS, Words
from policycheck.engine.documents.source import (
    MAX_DEPTH,
    MAX_REPEATS,
    TOO_DEEP,
    TOO_REPEATED,
    Parsed,
    ReadError,
    measure,
)
from policycheck.engine.model.route import ABSENT, Value

MAX_ALIASED_VALUES = 1_000_000
_ALIASED_VALUES_PER_CHARACTER = 50
_CONTENT = re.compile(r"^[ \t]*(?=[^\s#])", re.MULTILINE)


def build_yaml(text: str, words: Words = KUBECTL_WORDS) -> Parsed:
    """Read the first document of `text`; an empty one is null. Raises ReadError."""
    return read_events(text, lambda next_event: _Builder(text, next_event, words).document())


def scalar_of(event: Event, words: Words) -> Value:
    """Resolve a scalar event, leaving numbers as YAML typed them."""
    if event.ctag is not None:
        return scalars.tagged(event.value, event.tag, words)
    return event.value if event.style else scalars.plain(event.value, words)


def is_merge_key(event: Event) -> bool:
    return type(event) is ScalarEvent and event.value == "<<" and not event.style


class _Builder:
    def __init__(self, text: str, next_event: NextEvent, words: Words) -> None:
        self.text = text
        self.next_event = next_event
        self.words = words
        self.anchors: dict[str, Value] = {}
        self.measures: dict[int, tuple[int, int]] = {}
        self.measured: list[Value] = []  # alive, so that the ids in `measures` stay theirs
        self.alias_allowance = min(MAX_ALIASED_VALUES, _ALIASED_VALUES_PER_CHARACTER * len(text))
        self.repeats = 0

    def document(self) -> Parsed:
        self.next_event()
        if type(self.next_event()) is StreamEndEvent:
            return Parsed(None)
        value = self.value(self.next_event(), 0)
        end = self.next_event().end_mark.index
        try:
            finished = type(self.next_event()) is StreamEndEvent
        except MarkedYAMLError:
            finished = False
        rest = None if finished else _CONTENT.search(self.text[end:])
        return Parsed(value, self.repeats > 0, end + rest.end() if rest else None)

    def value(self, event: Event, depth: int) -> Value:
        kind = type(event)
        if kind is AliasEvent:
            return self.aliased(event, depth)
        anchor = event.anchor
        if kind is ScalarEvent:
            value = self.scalar(event)
        else:
            if depth >= MAX_DEPTH:
                raise ReadError(TOO_DEEP, event.start_mark.index)
            if anchor:
                self.anchors[anchor] = ABSENT
            value = (self.mapping if kind is MappingStartEvent else self.sequence)(depth + 1)
        if anchor:
            self.anchors[anchor] = value
        return value

    def scalar(self, event: Event) -> Value:
        try:
            value = scalar_of(event, self.words)
            return scalars.as_sent(value) if type(value) in (int, float) else value
        except ValueError as error:
            raise ReadError(str(error), event.start_mark.index, "Quote it if it is text.") from None

    def sequence(self, depth: int) -> list[Value]:
        items = []
        while type(event := self.next_event()) is not SequenceEndEvent:
            items.append(self.value(event, depth))
        return items

    def mapping(self, depth: int) -> dict[str, Value]:
        built: dict[str, Value] = {}
        next_event, words = self.next_event, self.words
        while (kind := type(event := next_event())) is not MappingEndEvent:
            key = event.value if kind is ScalarEvent else ""
            if key in words or key[0] in NUMBER_STARTS or event.anchor or event.ctag:
                key = self.key(event, depth)
            elif key == "<<" and is_merge_key(event):
                self.merge(built, next_event(), depth)
                continue
            if key in built:
                self.repeats += 1
                if self.repeats > MAX_REPEATS:
                    raise ReadError(TOO_REPEATED, event.start_mark.index)
            built[key] = self.value(next_event(), depth)
        return built

    def key(self, event: Event, depth: int) -> str:
        key = self.value(event, depth) if type(event) is not ScalarEvent or event.anchor else None
        offset = event.start_mark.index
        try:
            if type(event) is ScalarEvent:
                key = scalar_of(event, self.words)
            return scalars.key_text(key)
        except ValueError as error:
            templated = self.text.startswith("{{", offset - 1)
            advice = "Render the template first, or quote the value." if templated else None
            raise ReadError(str(error), offset - templated, advice) from None

    def merge(self, built: dict[str, Value], event: Event, depth: int) -> None:
        """Apply `<<` where it stands: it overwrites earlier keys, and its first mapping wins."""
        merged = self.value(event, depth)
        listed = type(merged) is list and type(event) is not AliasEvent
        for mapping in reversed(merged) if listed else [merged]:
            if type(mapping) is not dict:
                raise ReadError("<< takes a mapping or a list of mappings", event.start_mark.index)
            built.update(mapping)

    def aliased(self, event: Event, depth: int) -> Value:
        offset = event.start_mark.index
        if event.anchor not in self.anchors:
            advice = "An anchor must come before its alias, in the same document."
            raise ReadError(f"there is no anchor &{event.anchor}", offset, advice)
        value = self.anchors[event.anchor]
        if value is ABSENT:
            raise ReadError(f"the anchor &{event.anchor} contains itself", offset)
        self.measured.append(value)
        size, height = measure(value, self.measures)
        self.alias_allowance -= size
        if self.alias_allowance < 0:
            raise ReadError("aliases expand this document to too many values", offset)
        if depth + height > MAX_DEPTH:
            raise ReadError(TOO_DEEP, offset)
        return value
