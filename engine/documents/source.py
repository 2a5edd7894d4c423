"""The text of one input, and positions in it."""

import codecs
import re
from typing import NamedTuple

from policycheck.engine.model.route import Value

MAX_BYTES = 512 * 2**20
MAX_DEPTH = 200
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep"
MAX_VALUES = 500_000
"""In one object. A cluster stores at most 1.5 MB, which is fewer."""
MAX_REPEATS = 100_000
TOO_REPEATED = f"keys are repeated more than {MAX_REPEATS:,} times"
MAX_ALIASED_IN_POLICY = 10_000
TOO_ALIASED = f"aliases add more than {MAX_ALIASED_IN_POLICY:,} values to this document"
NAMED_SET = "set "
"""Starts the name of a set that a config or a render makes, as opposed to a folder."""

_FEW_PIECES = 10_000
_SHORTEST_OBJECT = 32
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
SURROGATES = "[\ud800-\udfff]"


class Span(NamedTuple):
    """A stretch of text, as offsets in code points."""

    start: int
    end: int

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


class Position(NamedTuple):
    """A place in a file, counted from 1 as editors do."""

    line: int
    column: int


class Parsed(NamedTuple):
    value: Value
    may_repeat_keys: bool = False
    ignored_from: int | None = None
    """Where text starts that stands after the document's end, and that kubectl drops."""


class ReadError(Exception):
    """Text that kubectl would not read. `offset` counts from the start of what was parsed."""

    def __init__(self, message: str, offset: int, help: str | None = None) -> None:
        super().__init__(message)
        self.message, self.offset, self.help = message, offset, help


def measure(value: Value, known: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """Return how many values `value` expands to, and how deep they are nested.

    Long text counts once more for every 64 characters.
    """
    if type(value) not in (dict, list):
        return 1 + (len(value) >> 6 if type(value) is str else 0), 0
    if id(value) not in known:
        size, height = 1 + (sum(map(len, value)) >> 6 if type(value) is dict else 0), 0
        for inner in value.values() if type(value) is dict else value:
            inner_size, inner_height = measure(inner, known)
            size, height = size + inner_size, max(height, inner_height)
        known[id(value)] = (size, height + 1)
    return known[id(value)]


def added_by_aliases(value: Value) -> int:
    """Return how many of the values that `value` expands to are not written out."""
    added, unseen, seen = 0, [value], set()
    known: dict[int, tuple[int, int]] = {}
    while unseen:
        if type(inner := unseen.pop()) in (dict, list) and id(inner) in seen:
            added += measure(inner, known)[0]
        elif type(inner) in (dict, list):
            seen.add(id(inner))
            unseen += inner.values() if type(inner) is dict else inner
    return added


def require_few_pieces(count: int, length: int) -> None:
    """Refuse a flood of documents or items that are too short to be objects. Raises ReadError."""
    if count > _FEW_PIECES and count * _SHORTEST_OBJECT > length:
        raise ReadError(
            f"there are more than {_FEW_PIECES:,} documents or items here, "
            f"with fewer than {_SHORTEST_OBJECT} characters for each",
            0,
        )


def encoding_of(data: bytes) -> tuple[bytes, str]:
    """Return the byte order mark, which may be empty, and the encoding of what follows it."""
    return next(((m, name) for m, name in _MARKS.items() if data.startswith(m)), (b"", "utf-8"))


def decode(data: bytes) -> str:
    """Decode as kubectl does: each byte that is not text becomes U+FFFD."""
    mark, encoding = encoding_of(data)
    data = data[len(mark) :]
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        return re.sub(SURROGATES, "\ufffd", data.decode(encoding, errors))


def _with_line_feeds(text: str) -> str:
    """A carriage return ends a line by itself too."""
    return re.sub(r"\r(?!\n)", "\n", text) if "\r" in text else text


class Source:
    """One file, or standard input."""

    __slots__ = (
        "_cursor",
        "_line",
        "_lines",
        "found",
        "is_on_disk",
        "is_regular",
        "is_rendered",
        "is_unchanged",
        "name",
        "place",
        "set_name",
        "text",
    )

    def __init__(
        self,
        name: str,
        text: str,
        *,
        set_name: str = "",
        place: str = "",
        found: bool = False,
        is_on_disk: bool = False,
        is_rendered: bool = False,
        is_regular: bool = True,
        is_unchanged: bool = False,
    ) -> None:
        self.name = name
        self.text, self._lines = text, _with_line_feeds(text)
        self.set_name = set_name
        """Sources with the same set name will share a cluster."""
        self.place = place or name
        """The name within the tree that was given, by which old and new files are paired."""
        self.found = found
        """Whether it was found in a folder, as opposed to named by the user."""
        self.is_on_disk, self.is_rendered = is_on_disk, is_rendered
        self.is_regular = is_regular
        """A pipe or a broken link in a folder is never opened, so its text is empty."""
        self._cursor, self._line = (0, 1), (0, -1)
        self.is_unchanged = is_unchanged
        """Git has it as it was, so nothing has moved into it."""

    def with_text(self, text: str) -> "Source":
        """Return the same input as it would be after an edit."""
        import copy

        edited = copy.copy(self)
        edited.text, edited._cursor, edited._line = text, (0, 1), (0, -1)
        edited._lines = _with_line_feeds(text)
        return edited

    def position(self, offset: int) -> Position:
        # Counting from the previous answer keeps a file with many violations linear.
        known, line = self._cursor
        if offset >= known:
            line += self._lines.count("\n", known, offset)
        else:
            line -= self._lines.count("\n", offset, known)
        self._cursor = (offset, line)
        return Position(line, offset - self.line_at(offset).start + 1)

    def line_at(self, offset: int) -> Span:
        """Return the line that holds `offset`, without its line end."""
        start, end = self._line
        if not start <= offset <= end:  # one line may hold a whole dump
            start, end = self._lines.rfind("\n", 0, offset) + 1, self._lines.find("\n", offset)
            end = len(self.text) if end < 0 else end
            self._line = start, end
        return Span(start, end - 1 if self.text.endswith("\r", start, end) else end)
