"""Versions of components, and ranges of them.

Versions and the ends of ranges are all points on one line, so that an inclusive and an exclusive
end need no separate cases: `>=1.0.0` starts just below 1.0.0, and `>1.0.0` just above it.
"""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from semver import Version

LAST_BELOW: Final = -2
"""Stands for the last release below a version, whichever that is."""
JUST_BELOW: Final = -1
AT: Final = 0
JUST_ABOVE: Final = 1

_MAX_LENGTH = 256
_VERSION = re.compile(r"v?([0-9]+)(?:\.([0-9]+)(?:\.([0-9]+))?)?([-+][0-9A-Za-z.+-]+)?")
_COMPARATOR = re.compile(r"([<>=!~^]*)(.*)", re.DOTALL)
_LOWER_ENDS = {">=": JUST_BELOW, ">": JUST_ABOVE, "=": JUST_BELOW, "": JUST_BELOW}
_UPPER_ENDS = {"<=": JUST_ABOVE, "<": JUST_BELOW, "=": JUST_ABOVE, "": JUST_ABOVE}
_EXAMPLE = 'Write one interval, as in ">=1.2.0 <2.0.0".'


class Point(NamedTuple):
    version: Version
    side: int = AT

    def last_inside(self) -> "Point":
        """Return the highest release that lies below this end of a range."""
        return Point(self.version, AT if self.side == JUST_ABOVE else LAST_BELOW)

    def __str__(self) -> str:
        return f"<{self.version}" if self.side < AT else str(self.version)


class Range(NamedTuple):
    """An interval. An end is None where it is open."""

    low: Point | None
    high: Point | None

    def holds(self, point: Point) -> bool:
        return _below(self.low, point) and _below(point, self.high)

    def is_empty(self) -> bool:
        return not _below(self.low, self.high)

    def overlaps(self, other: "Range") -> bool:
        return _below(self.low, other.high) and _below(other.low, self.high)


class RangeError(ValueError):
    def __init__(self, message: str, help: str = _EXAMPLE) -> None:
        super().__init__(message)
        self.help = help


def comparable(text: str, *, strict: bool = True) -> Version | None:
    """Return the version that `text` spells, without its build metadata, or None.

    A pin or a record must be `strict`, and spell all of X.Y.Z. Otherwise `v1.30` is 1.30.0.
    """
    parts = _VERSION.fullmatch(text) if len(text) <= _MAX_LENGTH else None
    if not parts or (strict and parts[3] is None):
        return None
    numbers = ".".join(str(int(number or 0)) for number in parts.groups()[:3])
    try:
        return Version.parse(numbers + (parts[4] or "")).replace(build=None)
    except ValueError:
        return None


def normal_version(text: str) -> str | None:
    """Spell a version as `X.Y.Z[-pre]`. None if it is no version."""
    version = comparable(text, strict=False)
    return None if version is None else str(version)


def comparators(text: str) -> list[Range]:
    """Read a range such as `>=1.2 <2` as intervals that must all hold. Raises ValueError."""
    intervals = []
    for word in text.replace(",", " ").split() or [""]:
        try:
            operator, version = _comparator(word, "", strict=False)
        except RangeError:
            raise ValueError(f'"{text}" is not a range such as ">=1.2.0 <2.0.0"') from None
        ends = (_LOWER_ENDS.get(operator), _UPPER_ENDS.get(operator))
        intervals.append(Range(*(None if side is None else Point(version, side) for side in ends)))
    return intervals


@lru_cache(maxsize=4096)
def in_range(text: str, wanted: str) -> bool:
    """Whether `text` is a version, and lies in the range. Raises ValueError for a bad range."""
    intervals, version = comparators(wanted), comparable(text, strict=False)
    return version is not None and all(each.holds(Point(version)) for each in intervals)


def same_text(a: str, b: str) -> bool:
    """Whether two versions are written alike, a leading `v` before a digit aside."""
    return re.sub("^v(?=[0-9])", "", a) == re.sub("^v(?=[0-9])", "", b)


def parse_range(text: str) -> Range:
    """Raises RangeError."""
    words = [word for word in re.split("[ \t,]+", text.strip()) if word]
    if not words:
        raise RangeError("it has no version")
    if "||" in text:
        raise RangeError("it has alternatives", "Write a transition for each of them.")
    if "-" in words:
        raise RangeError("it is a hyphen range")
    low = high = None
    for word, following in zip(words, [*words[1:], "1.2.0"], strict=True):
        operator, version = _comparator(word, following)
        if operator in ("=", "") and len(words) > 1:
            raise RangeError("an exact version must stand alone")
        if (low and operator in _LOWER_ENDS) or (high and operator in _UPPER_ENDS):
            raise RangeError(f"it has two {'lower' if operator in _LOWER_ENDS else 'upper'} ends")
        if operator in _LOWER_ENDS:
            low = Point(version, _LOWER_ENDS[operator])
        if operator in _UPPER_ENDS:
            high = Point(version, _UPPER_ENDS[operator])
    return Range(low, high)


def _comparator(word: str, following: str, *, strict: bool = True) -> tuple[str, Version]:
    parts = _COMPARATOR.fullmatch(word)
    operator, written = parts.groups() if parts else ("", word)
    if operator not in _LOWER_ENDS | _UPPER_ENDS:
        raise RangeError(f"{operator} is not one of <, <=, >, >= and =")
    if not written:
        raise RangeError(f"no version is joined to {operator}", f"Write {operator}{following}.")
    version = comparable(written, strict=strict)
    if version is None:
        raise RangeError(f"{written} is not a full version", "Write X.Y.Z, without wildcards.")
    if strict and "+" in written:
        raise RangeError("build metadata has no order", f"Write {operator}{version}.")
    return operator, version


def _below(a: Point | None, b: Point | None) -> bool:
    return a is None or b is None or a < b
