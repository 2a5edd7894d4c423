"""Kubernetes quantities (`500m`, `1.5Gi`), as k8s.io/apimachinery/pkg/api/resource treats them."""

import re
from functools import lru_cache

_SYNTAX = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?([KMGTPE]i|[numkMGTPE]?|[eE][+-]?[0-9]{1,18})")
_DECIMAL = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_DECIMAL_SUFFIX = {scale: suffix for suffix, scale in _DECIMAL.items()}
_BINARY = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_NANO = -9
_INT64 = 2**63
_MAX_DIGITS = 1000  # keeps arithmetic on `1e999999999` from filling the memory


class Quantity:
    """The number `digits * 10**scale`. Equality, order and hash go by value."""

    __slots__ = ("_compact", "_key", "_notation", "_spelling", "digits", "scale")

    def __init__(
        self,
        digits: int,
        scale: int = 0,
        notation: str = "decimal",
        compact: bool = True,
        spelling: str | None = None,
    ) -> None:
        self.digits = digits
        self.scale = scale
        self._notation = notation  # decimal, binary or exponent
        self._compact = compact  # whether Go holds it in an int64, which `as_integer` reveals
        self._spelling = spelling
        while digits and digits % 10 == 0:
            digits //= 10
            scale += 1
        self._key = (digits, scale if digits else 0)

    def __eq__(self, other: object) -> bool:
        return type(other) is Quantity and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __lt__(self, other: "Quantity") -> bool:
        return self.compare(other) < 0

    def __le__(self, other: "Quantity") -> bool:
        return self.compare(other) <= 0

    def __repr__(self) -> str:
        return f"quantity({self.canonical()!r})"

    def __str__(self) -> str:
        return self.canonical()

    def sign(self) -> int:
        return (self.digits > 0) - (self.digits < 0)

    def compare(self, other: "Quantity") -> int:
        """Return -1, 0 or 1."""
        gap = max(-3 * _MAX_DIGITS, min(self.scale - other.scale, 3 * _MAX_DIGITS))
        mine: int = self.digits * 10 ** max(gap, 0)
        theirs: int = other.digits * 10 ** max(-gap, 0)
        return (mine > theirs) - (mine < theirs)

    def add(self, other: "Quantity") -> "Quantity":
        """Return the exact sum. Raises OverflowError if it would need over 1,000 digits."""
        compact = self._compact and other._compact
        if not other.digits or not self.digits:
            kept = other if other.digits else self
            return Quantity(kept.digits, kept.scale, kept._notation, compact)
        scale = min(self.scale, other.scale)
        if any(len(str(q.digits)) + q.scale - scale > _MAX_DIGITS for q in (self, other)):
            raise OverflowError("the sum has too many digits")
        terms = [q.digits * 10 ** (q.scale - scale) for q in (self, other)]
        compact = compact and all(-_INT64 <= n < _INT64 for n in (*terms, sum(terms)))
        return Quantity(sum(terms), scale, self._notation, compact)

    def negated(self) -> "Quantity":
        return Quantity(-self.digits, self.scale, self._notation, self._compact)

    def rounded_up(self, scale: int) -> "Quantity":
        """Round away from zero to a multiple of `10**scale`: -3 for container resources."""
        if self._key[1] >= scale:
            return self
        digits = _round_up(self.digits, scale - self.scale)
        return Quantity(digits, scale, self._notation, self._compact)

    def as_integer(self) -> int | None:
        """Follow Go's `AsInt64`, which goes by spelling: `1k` is an integer, `1000m` is not."""
        if not self._compact or self.scale < 0:
            return None
        value: int = self.digits * 10 ** min(self.scale, 19)
        return value if -_INT64 <= value < _INT64 else None

    def as_float(self) -> float:
        if not self._compact or not self.digits:
            return float(f"{self.digits}e{self.scale}")
        return self.digits * float(f"1e{self.scale}")

    def canonical(self) -> str:
        """Return the text that the API server stores: `0.5` is `500m`, `1024Mi` is `1Gi`."""
        if self._spelling is None:
            self._spelling = self._spell()
        return self._spelling

    def _spell(self) -> str:
        digits, scale = self._key
        if not digits:
            return "0"
        if self._notation == "binary" and scale >= 0 and abs(whole := digits * 10**scale) >= 1024:
            power = 0
            while whole % 1024 == 0 and power < len(_BINARY) - 1:
                whole //= 1024
                power += 1
            return f"{whole}{_BINARY[power]}"
        digits *= 10 ** (scale % 3)
        scale -= scale % 3
        if scale and (self._notation == "exponent" or scale not in _DECIMAL_SUFFIX):
            return f"{digits}e{scale}"
        return f"{digits}{_DECIMAL_SUFFIX[scale]}"


@lru_cache(maxsize=4096)
def parse_quantity(text: str) -> Quantity:
    """Read a quantity, or raise ValueError. Blanks around it are the caller's to strip."""
    match = _SYNTAX.fullmatch(text) if 0 < len(text) <= _MAX_DIGITS else None
    if match is None:
        raise _not_a_quantity(text)
    sign, written, fraction, suffix = match.groups("")
    whole = written.lstrip("0") or "0"
    shifted = whole + fraction
    digits, scale = int(sign + shifted), -len(fraction)
    if suffix.endswith("i"):
        notation, bits = "binary", 10 * _BINARY.index(suffix)
        compact = not fraction and len(whole) + bits * 3 // 10 <= 14
        keeps_spelling = digits % 8 != 0
        digits <<= bits
    else:
        notation = "decimal" if suffix in _DECIMAL else "exponent"
        scale += _DECIMAL[suffix] if suffix in _DECIMAL else int(suffix[1:])
        compact = len(shifted) <= 18 and scale >= _NANO
        keeps_spelling = scale % 3 == 0 and not shifted.endswith("000") and whole != "0"
    if compact:
        # The server keeps text that looks canonical to it, even `+1` and `1.500`.
        return Quantity(digits, scale, notation, True, text if keeps_spelling else None)
    if not written and not fraction:
        raise _not_a_quantity(text)
    if scale < _NANO:
        digits, scale = _round_up(digits, _NANO - scale), _NANO
    if notation == "binary" and abs(digits) > (_INT64 - 1) * 10**-scale:
        digits, scale = int(f"{sign}{_INT64 - 1}"), 0
    return Quantity(digits, scale, notation, False)


def _round_up(digits: int, places: int) -> int:
    """Drop the last `places` digits, rounding away from zero."""
    size: int = -(-abs(digits) // 10 ** min(places, 2 * _MAX_DIGITS))
    return size if digits > 0 else -size


def _not_a_quantity(text: str) -> ValueError:
    return ValueError(f"{text[:60]!r} is not a quantity, such as 2, 500m or 1.5Gi")
