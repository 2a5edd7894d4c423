"""The text of one input, and positions in it."""

import codecs
import re
from dataclasses import dataclass, field
from enum import Enum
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


class Origin(Enum):
    NAMED = "a file that the user named, or a program's text"
    FOUND = "a file in a folder or a commit, which may be anything"
    PIPED = "standard input"
    RENDERED = "the output of a build"


@dataclass(frozen=True)
class Destination:
    """Where, and by what, the objects of a source are applied."""

    target: str = ""
    """Empty for a plain file."""
    namespace: str = ""
    """That of the objects which have none."""
    deployer: str = ""
    declared_by: Value = field(default=None, compare=False)
    """The deployer's object, if there is one."""


NOWHERE = Destination()


class Source:
    """The text of one file, of standard input, or of what a build made from one file."""

    def __init__(
        self,
        name: str,
        text: str,
        origin: Origin = Origin.NAMED,
        place: str = "",
        destination: Destination = NOWHERE,
    ) -> None:
        self.name = name
        """As the user would type it."""
        self.text, self.origin, self.destination = text, origin, destination
        self.place = place or name
        """Its path within the tree, with `/`. Old and new sources are paired by it."""
        self.parsed: dict[tuple[int, int], Parsed] = {}
        """The documents that are known to be read again, by their start and end."""
        self._lines = _with_line_feeds(text)
        self._cursor, self._line = (0, 1), (0, -1)

    @property
    def file_name(self) -> str:
        """Without its folder, and without the ref that an old state's name starts with."""
        return self.name[max(map(self.name.rfind, "/\\:")) + 1 :]

    @property
    def is_found(self) -> bool:
        """Whether nobody vouches that it is a manifest, or that it is the old state of one."""
        return self.origin in (Origin.FOUND, Origin.RENDERED)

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
