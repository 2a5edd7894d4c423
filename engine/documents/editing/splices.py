"""Turn a narrowed edit into replacements of text. Whether they do what was meant is not known."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.documents.editing.intent import Obstacle
from policycheck.engine.documents.editing.spelling import JSON, block, inline
from policycheck.engine.documents.outline import Outline, Written
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import Route, Value

_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*\s*)*")
_ANCHOR = re.compile(r"(?<!\S)&\S+")
_COLON = re.compile(r"\s*:(?:[ \t]+[&!]\S*)*")
_COMMA = re.compile(r"(?:\s|#[^\n]*)*+(,)[ \t]*")
_DASH = re.compile(r"#[^\n]*|(-)(?=\s)")
_BLANKS = re.compile(r"\s*")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*)?(?=\r?\n|\Z)")
_HEADER_COMMENT = re.compile(r"[^#\n]*?([ \t]+#[^\r\n]*)")
_FLOW = ("{", "[")

UNWRITABLE = "it cannot be written here without changing other values"


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Raises Obstacle if they overlap. Insertions at one place keep their order."""
    pieces, at = list[str](), 0
    for splice in sorted(dict.fromkeys(splices), key=lambda each: each[:2]):
        if splice.start < at:
            raise Obstacle(UNWRITABLE)
        pieces += (text[at : splice.start], splice.text)
        at = splice.end
    return "".join([*pieces, text[at:]])


class Splicer:
    """An edit through an alias is made at its anchor."""

    def __init__(self, document: Document, outline: Outline) -> None:
        self._text, self._outline, self._is_json = document.text, outline, document.is_json
        is_crlf = "\r\n" in (self._text if "\n" in self._text else document.source.text)
        self._newline = "\r\n" if is_crlf else "\n"

    def splices(self, edit: Edit) -> list[Splice]:
        """Raises Obstacle."""
        node, parent = self._outline.node(edit.route), self._written(edit.route[:-1])
        if node is None:
            step = edit.route[-1]
            return self._add(parent, [edit.value] if type(step) is int else {str(step): edit.value})
        if edit.action == "remove":
            return self._remove(node, parent)
        if edit.action == "rename" and node.key:
            quote = self._text[node.key.start].strip().replace("?", "")
            return [Splice(*node.key, self._spelt(edit.value, quote, parent))]
        return [self._replace(node.anchored or node, parent, edit)]

    def _written(self, route: Route) -> Written:
        node = self._outline.node(route)
        if node is None or not self._outline.root.end:
            raise Obstacle(UNWRITABLE)
        return node.anchored or node

    def _replace(self, node: Written, parent: Written, edit: Edit) -> Splice:
        text, end = self._text, self._end(node)
        start = min(_end_of(_PROPERTIES, text, node.start), end)
        anchor = "".join(f"{each} " for each in _ANCHOR.findall(text[node.start : start]))
        value = edit.value
        spelt = self._spelt(value, self._quote if edit.action == "quote" else node.style, parent)
        is_string = type(value) is str
        if is_string and spelt.startswith('"') and node.style != '"':
            spelt = self._spelt(value, self._quote, parent)
        if node.style in ("|", ">") and (comment := _HEADER_COMMENT.match(text, start)):
            spelt += comment[1]
        if node.text is None and not node.style and node.key:  # a block goes up to its key's line
            colon = text.index(":", node.key.end) + 1
            comment = _HEADER_COMMENT.match(text, colon)
            return Splice(colon, end, f" {anchor}{spelt}{comment[1] if comment else ''}")
        space = " " if node.start == end and not text[end - 1].isspace() else ""
        return Splice(node.start, end, space + anchor + spelt)

    def _add(self, parent: Written, entry: Value) -> list[Splice]:
        """`entry` is a mapping or a list of one."""
        text = self._text
        own = [each for each in parent.children.values() if each.start >= parent.start]
        last = max(own, key=lambda each: each.start, default=None)
        if parent.style not in _FLOW:
            first = self._dashes(parent)[0] if type(entry) is list else self._first_key(parent)
            indent = self._newline + " " * (first - self._line_start(first))
            at = self._line_end(self._end(parent))
            return [Splice(at, at, "".join(indent + line for line in block(entry)))]
        spelt = self._spelt(entry, "", parent)[1:-1]
        if last is None:
            at = _end_of(_PROPERTIES, text, parent.start) + 1
            return [Splice(at, at, spelt + (", " if parent.children else ""))]
        start, end = (last.key or last).start, self._end(last)
        indent = text[self._line_start(start) : start]
        comma = _COMMA.match(text, end)
        rest = _REST_OF_LINE.match(text, comma.end(1) if comma else end)
        if indent.strip() or not rest:
            return [Splice(end, end, f", {spelt}")]
        line = Splice(rest.end(), rest.end(), f"{self._newline}{indent}{spelt}{',' * bool(comma)}")
        return [line] if comma else [Splice(end, end, ","), line]

    def _remove(self, node: Written, parent: Written) -> list[Splice]:
        text, end = self._text, self._end(node)
        siblings = sorted(parent.children.values(), key=lambda each: each.start)
        index = siblings.index(node)
        if parent.style in _FLOW:
            start = (node.key or node).start
            if comma := _COMMA.match(text, end):
                if not text[end : comma.start(1)].strip():
                    return [self._cut(start, comma.end())]
                return [self._cut(start, end), Splice(*comma.span(1))]
            if index and (comma := _COMMA.match(text, self._end(siblings[index - 1]))):
                if comma.end() == start:
                    return [Splice(comma.start(1), end)]
                return [Splice(*comma.span(1)), self._cut(start, end)]
            return [self._cut(start, end)]
        start = node.key.start if node.key else self._dashes(parent)[index]
        if len(siblings) == 1:  # nothing at all would be null
            empty = "{}" if node.key else "[]"
            if not parent.key:
                return [Splice(start, end, empty)]
            at = _end_of(_COLON, text, parent.key.end)
            return [Splice(at, at, f" {empty}"), self._cut(start, end)]
        if text[self._line_start(start) : start].strip():  # the next entry moves up to the dash
            return [Splice(start, _end_of(_BLANKS, text, self._line_end(end)))]
        return [self._cut(start, end)]

    def _cut(self, start: int, end: int) -> Splice:
        """Take the lines too, with the comment at their end, if nothing else is on them."""
        text, first = self._text, self._line_start(start)
        rest = _REST_OF_LINE.match(text, end)
        if text[first:start].strip() or not rest:
            return Splice(start, end)
        if (after := text.find("\n", rest.end())) >= 0:
            return Splice(first, after + 1)
        return Splice(max(first - len(self._newline), 0), rest.end())

    def _dashes(self, sequence: Written) -> list[int]:
        dashes, at = [], _end_of(_PROPERTIES, self._text, sequence.start)
        for item in sequence.children.values():
            found = next((e for e in _DASH.finditer(self._text, at, item.end + 1) if e[1]), None)
            if found is None:
                raise Obstacle(UNWRITABLE)
            dashes.append(found.start())
            at = item.end
        return dashes

    def _first_key(self, mapping: Written) -> int:
        keys = (each.key.start for each in mapping.children.values() if each.key)
        own = (each for each in keys if each >= mapping.start)
        return min(own, default=_end_of(_PROPERTIES, self._text, mapping.start))

    def _spelt(self, value: Value, quote: str, parent: Written) -> str:
        return inline(value, JSON if self._is_json else quote, parent.style in _FLOW)

    @cached_property
    def _quote(self) -> str:
        """The quote that the document prefers."""
        return "'" if self._text.count(": '") > self._text.count(': "') else '"'

    def _end(self, node: Written) -> int:
        """A block scalar's span takes in the blank lines after it."""
        return node.start + len(self._text[node.start : node.end].rstrip(" \t\r\n"))

    def _line_start(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        end = self._text.find("\n", at)
        return len(self._text) if end < 0 else end - self._text.endswith("\r", at, end)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
