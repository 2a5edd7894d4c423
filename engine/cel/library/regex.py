"""Regular expressions"""

import re
from functools import lru_cache

import re2

from policycheck.engine.cel.budget import bounded, spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.model.route import Value

_UNICODE_CLASS = re.compile(r"(\\[^pP])|\\[pP](?:\{[^}]*\}|.)")
_SEARCH_STEPS = 40
_FAILURE_STEPS = 500_000  # RE2 may work for 0.1 s before it finds a pattern too large


class Pattern:
    """An RE2 pattern, compiled on first use."""

    __slots__ = ("_fault", "_program", "_size", "_source")

    def __init__(self, source: str) -> None:
        self._source = source
        self._program: Value = None
        self._fault: str | None = None
        self._size = 0

    def program(self) -> Value:
        """Return the compiled pattern, which searches UTF-8 bytes, or raise CelError."""
        if self._program is None and self._fault is None:
            self._compile()
        if self._fault is not None:
            hint = "patterns are RE2, which has no look-around or back-references"
            raise CelError(f"the pattern is not valid: {self._fault}", hint)
        return self._program

    def _compile(self) -> None:
        spend(300 + 20 * len(self._source) + 2000 * self._source.lower().count("\\p"))
        if "\\C" in re.findall(r"(?s)\\Q.*?(?:\\E|\Z)|\\.", self._source):
            self._fault = "invalid escape sequence: \\C"  # RE2 has it, but Go does not
            return
        options = _options()
        options.max_mem = 8 << 20
        try:
            self._program = re2.compile(self._source.encode(errors="replace"), options)
        except re2.error as error:
            reason = error.args[0]
            self._fault = (reason.decode(errors="replace") if type(reason) is bytes else reason)[
                :99
            ]
            spend(_FAILURE_STEPS if "too large" in self._fault else 0)
        else:
            self._size = cost_per_character(self._source, self._program)
            spend(4 * self._program.programsize)

    def prepared(self, text: str) -> tuple[Value, bytes]:
        """Charge for one pass over the text, and return the program and the text's bytes."""
        program = self.program()
        spend(_SEARCH_STEPS + (len(text) * self._size >> 4))
        return program, text.encode(errors="replace")


def cost_per_character(source: str, program: Value) -> int:
    r"""Return how many of a program's states may be alive at once.

    A Unicode class such as `\p{L}` takes a thousand states, of which a character visits a few.
    """
    size: int = program.programsize
    plain = _UNICODE_CLASS.sub(lambda found: found[1] or r"\w", source)
    if plain == source:
        return size
    return min(size, re2.compile(plain.encode(errors="replace"), _options()).programsize)


def _options() -> Value:
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    return options


pattern_of = lru_cache(maxsize=512)(Pattern)


@function(
    "string.matches(string) -> bool",
    "matches(string, string) -> bool",
    doc="Whether the RE2 pattern matches anywhere; anchor it with `^` and `$`",
)
def _matches(text: str, source: str) -> bool:
    program, data = pattern_of(source).prepared(text)
    return program.search(data) is not None


@bounded
def search(pattern_and_text: tuple[str, str]) -> bool:
    """Match outside an expression, but within the same limits."""
    return _matches(*reversed(pattern_and_text))


@function("string.find(string) -> string", doc="The first match, or `''`")
def _find(text: str, source: str) -> str:
    program, data = pattern_of(source).prepared(text)
    match = program.search(data)
    return str(match.group(), "utf-8", "replace") if match else ""


@function(
    "string.findAll(string) -> list<string>",
    "string.findAll(string, int) -> list<string>",
    doc="Every match, or the first few",
)
def _find_all(text: str, source: str, limit: int = -1) -> list[str]:
    program, data = pattern_of(source).prepared(text)
    found: list[str] = []
    position, previous_end = 0, -1
    while position <= len(data) and len(found) != limit:
        spend(_SEARCH_STEPS + ((len(data) - position) >> 7))
        match = program.search(data, position)
        if match is None:
            break
        start, end = match.span()
        inside_character = start < len(data) and data[start] & 0xC0 == 0x80
        if end != previous_end and not inside_character:  # Go skips '' right after a match
            found.append(data[start:end].decode(errors="replace"))
        position, previous_end = end + (start == end), end
    return found
