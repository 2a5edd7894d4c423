"""Strings"""

import math
import re
from collections.abc import Iterator

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.values import described, keys_of, kind_of, string_of
from policycheck.engine.model.route import Value

_SCALARS = ("string", "bool", "bytes", "int", "uint", "double", "timestamp", "duration", "type")
CLAUSE_KINDS = {
    "s": (*_SCALARS, "null_type", "list", "map"),
    "d": ("int", "uint"),
    "f": ("double", "string"),
    "e": ("double", "string"),
    "b": ("int", "uint", "bool"),
    "o": ("int", "uint"),
    "x": ("int", "uint", "string", "bytes"),
    "X": ("int", "uint", "string", "bytes"),
}
"""The kinds of value that each clause takes."""

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")
_ESCAPES = dict(zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True))


def clauses(template: str) -> Iterator[tuple[str, str, int]]:
    """Yield the text before each clause, its letter and its precision. The last has no letter."""
    position = 0
    for match in re.finditer(r"(?s)%(?:(%)|(?:\.([0-9]{1,9}))?(.?))", template):
        spend(15)
        before, position = template[position : match.start()], match.end()
        if match[1]:
            yield before + "%", "", 0
        elif match[3] in CLAUSE_KINDS:
            yield before, match[3], int(match[2] or 6)
        else:
            raise CelError(f"{match[0]!r} is not a formatting clause", "write %% for a plain %")
    yield template[position:], "", 0


@function(
    "string.format(list<dyn>) -> string",
    doc="Fills in `%s`, `%d`, `%f`, `%.2f`, `%e`, `%b`, `%o`, `%x` and `%X`. "
    "As in Kubernetes, `%f` groups thousands and `%s` quotes strings inside a list or map",
    steps=10,
)
def _format(template: str, arguments: list[Value]) -> str:
    pieces = []
    rest = iter(arguments)
    for before, letter, precision in clauses(template):
        pieces.append(before)
        if letter:
            value = next(rest, rest)
            if value is rest:
                raise CelError("there are more clauses than values")
            pieces.append(_clause(letter, precision, value))
    return "".join(pieces)


def _clause(letter: str, precision: int, value: Value) -> str:
    kind = kind_of(value)
    is_other_text = letter in "fe" and kind == "string"
    if kind not in CLAUSE_KINDS[letter] or (
        is_other_text and value not in ("NaN", "Infinity", "-Infinity")
    ):
        raise CelError(f"%{letter} cannot format {described(value)}")
    if kind in ("string", "bytes"):
        spend(len(value) >> 2)
    if letter == "s":
        return _literal(value) if kind in ("list", "map", "null_type") else string_of(value)
    if letter in "fe":
        spend(20 + precision)
        return _localised(float(value), letter, precision)
    if kind in ("string", "bytes"):
        digits: str = (value.encode(errors="replace") if kind == "string" else value).hex()
        return digits.upper() if letter == "X" else digits
    return format(int(value), letter)


def _localised(number: float, letter: str, precision: int) -> str:
    """Print as golang.org/x/text does for American English. For `%e`, precision is a width."""
    if not math.isfinite(number):
        text = "NaN" if math.isnan(number) else "∞" if number > 0 else "-∞"
    elif letter == "f":
        text = f"{number or 0.0:,.{precision}f}"
    else:
        mantissa, _, exponent = f"{number or 0.0:e}".partition("e")
        text = f"{mantissa}×10{exponent.translate(_SUPERSCRIPTS)}"
    return text.rjust(precision) if letter == "e" else text


def _literal(value: Value) -> str:
    """Print a value as it stands inside a list or a map."""
    kind = kind_of(value)
    spend(10)
    if kind == "list":
        return f"[{', '.join(map(_literal, value))}]"
    if kind == "map":
        keys, values = map(_literal, keys_of(value)), map(_literal, value.values())
        return "{" + ", ".join(map(":".join, sorted(zip(keys, values, strict=True)))) + "}"
    if kind == "null_type":
        return "null"
    if kind not in _SCALARS:
        raise CelError(f"%s cannot format {described(value)}")
    text = string_of(value)
    if kind == "double":
        return f"{value:f}" if math.isfinite(value) else f'"{text}"'
    if kind in ("timestamp", "duration"):
        return f'{kind}("{text}")'
    if kind in ("string", "bytes"):
        spend(2 * len(text))
        return f'{"b" if kind == "bytes" else ""}"{"".join(map(_escaped, text))}"'
    return text


def _escaped(char: str) -> str:
    """Follow Go's `%q`."""
    if char in _ESCAPES:
        return "\\" + _ESCAPES[char]
    if char.isprintable():
        return char
    code = ord(char)
    return (
        f"\\x{code:02x}" if code < 128 else f"\\u{code:04x}" if code < 65536 else f"\\U{code:08x}"
    )
