"""Arithmetic, order and membership for operands of any type."""

import math
import operator
from collections.abc import Callable

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.quantity import Quantity
from policycheck.engine.cel.values import (
    INT_MAX,
    INT_MIN,
    LONG_TEXT,
    NUMBERS,
    SECOND,
    UINT_MAX,
    Duration,
    Opaque,
    SetList,
    Timestamp,
    Uint,
    described,
    equals,
    kind_of,
    map_key,
)
from policycheck.engine.model.route import Value

_ORDERED = frozenset({"bool", "string", "bytes", "duration", "timestamp"})
_FIRST_SECOND, _LAST_SECOND = -62135596800, 253402300799  # the years 1 to 9999


def checked_int(number: int) -> int:
    if INT_MIN <= number <= INT_MAX:
        return number
    raise CelError("integer overflow")


def checked_uint(number: int) -> Uint:
    if 0 <= number <= UINT_MAX:
        return Uint(number)
    raise CelError("unsigned integer overflow")


def checked_duration(nanoseconds: int) -> Duration:
    if INT_MIN <= nanoseconds <= INT_MAX:
        return Duration(nanoseconds)
    raise CelError("a duration cannot exceed 292 years")


def checked_timestamp(nanoseconds: int, offset: int = 0) -> Timestamp:
    if not _FIRST_SECOND <= nanoseconds // SECOND <= _LAST_SECOND:
        raise CelError("a timestamp must lie in the years 1 to 9999")
    moment = Timestamp(nanoseconds)
    if offset:
        moment.offset = offset
    return moment


def _mismatch(sign: str, *operands: Value) -> CelError:
    kinds = set(map(kind_of, operands))
    message = f'"{sign}" does not apply to {" and ".join(map(described, operands))}'
    return CelError(message, operand_hint(sign, kinds))


def operand_hint(sign: str, kinds: set[str]) -> str | None:
    """Say how to mend an operator whose operands have these kinds, if that is plain."""
    if "optional" in kinds:
        return "unwrap the optional with .orValue(...)"
    if kinds & {"Quantity", "Semver"} and sign[0] in "<>":
        return "use .isLessThan(), .isGreaterThan() or .compareTo()"
    if len(kinds) == 2 and kinds <= NUMBERS | {"string"} and sign != "in":
        return "convert one side with int(), double() or string()"
    return None


def truncated_quotient(a: int, b: int) -> int:
    if b == 0:
        raise CelError("division by zero")
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _remainder(a: int, b: int) -> int:
    return a - b * checked_int(truncated_quotient(a, b))


def _divide_doubles(a: float, b: float) -> float:
    if b:
        return a / b
    return a * math.copysign(math.inf, b)


def _join_text(a: Value, b: Value) -> Value:
    spend((len(a) + len(b)) >> 3)
    return a + b


def _join_lists(a: list[Value], b: list[Value]) -> list[Value]:
    spend((len(a) + len(b)) * (4 if isinstance(a, SetList) else 1))
    return a.union(b) if isinstance(a, SetList) else a + b


_Binary = Callable[[Value, Value], Value]

ARITHMETIC: dict[tuple[str, str, str], tuple[str, _Binary]] = {
    ("int", "+", "int"): ("int", lambda a, b: checked_int(a + b)),
    ("int", "-", "int"): ("int", lambda a, b: checked_int(a - b)),
    ("int", "*", "int"): ("int", lambda a, b: checked_int(a * b)),
    ("int", "/", "int"): ("int", lambda a, b: checked_int(truncated_quotient(a, b))),
    ("int", "%", "int"): ("int", _remainder),
    ("uint", "+", "uint"): ("uint", lambda a, b: checked_uint(a + b)),
    ("uint", "-", "uint"): ("uint", lambda a, b: checked_uint(a - b)),
    ("uint", "*", "uint"): ("uint", lambda a, b: checked_uint(a * b)),
    ("uint", "/", "uint"): ("uint", lambda a, b: Uint(truncated_quotient(a, b))),
    ("uint", "%", "uint"): ("uint", lambda a, b: Uint(a - b * truncated_quotient(a, b))),
    ("double", "+", "double"): ("double", operator.add),
    ("double", "-", "double"): ("double", operator.sub),
    ("double", "*", "double"): ("double", operator.mul),
    ("double", "/", "double"): ("double", _divide_doubles),
    ("string", "+", "string"): ("string", _join_text),
    ("bytes", "+", "bytes"): ("bytes", _join_text),
    ("list", "+", "list"): ("list", _join_lists),
    ("duration", "+", "duration"): ("duration", lambda a, b: checked_duration(a + b)),
    ("duration", "-", "duration"): ("duration", lambda a, b: checked_duration(a - b)),
    ("timestamp", "-", "timestamp"): ("duration", lambda a, b: checked_duration(a - b)),
    ("timestamp", "+", "duration"): ("timestamp", lambda a, b: checked_timestamp(a + b, a.offset)),
    ("duration", "+", "timestamp"): ("timestamp", lambda a, b: checked_timestamp(a + b, b.offset)),
    ("timestamp", "-", "duration"): ("timestamp", lambda a, b: checked_timestamp(a - b, a.offset)),
}
"""Operand kinds and operator, to the result's kind and the implementation."""

ORDER: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def arithmetic(sign: str, a: Value, b: Value) -> _Binary:
    """Return the implementation for operands of these types."""
    found = ARITHMETIC.get((kind_of(a), sign, kind_of(b)))
    if found is None:
        raise _mismatch(sign, a, b)
    return found[1]


def can_order(kind: str, other: str) -> bool:
    return other in NUMBERS if kind in NUMBERS else kind == other and kind in _ORDERED


def compare(a: Value, b: Value, sign: str = "<") -> int:
    """Return -1, 0 or 1."""
    kind, other = kind_of(a), kind_of(b)
    if not can_order(kind, other):
        raise _mismatch(sign, a, b)
    spend(3)
    if "double" in (kind, other):
        a, b = float(a), float(b)
        if math.isnan(a) or math.isnan(b):
            raise CelError("NaN cannot be ordered")
    elif kind in ("string", "bytes"):
        spend(min(len(a), len(b)) >> 4)
    return -1 if a < b else 1 if a > b else 0


def negate(value: Value) -> Value:
    if type(value) is int:
        return checked_int(-value)
    if type(value) is float:
        return -value
    if type(value) is Duration:
        return checked_duration(-value)
    raise _mismatch("-", value)


def strictly_equals(a: Value, b: Value) -> bool:
    """The `==` operator. Kubernetes' own types refuse to be compared with another type."""
    if equals(a, b):
        return True
    is_strict = isinstance(a, Opaque | Quantity) and kind_of(a) != "type"
    if is_strict and b is not None and type(a) is not type(b):
        raise _mismatch("==", a, b)
    return False


def is_in(item: Value, collection: Value) -> bool:
    if isinstance(collection, dict):
        return map_key(item) in collection
    if not isinstance(collection, list):
        error = _mismatch("in", item, collection)
        if isinstance(collection, str):
            error.hint = "use .contains() to search a string"
        raise error
    if type(item) is str and len(item) <= LONG_TEXT:
        spend(len(collection) >> 2)
        return item in collection
    spend(3 * len(collection))
    return any(equals(item, member) for member in collection)


def sort_order(keys: list[Value]) -> list[int]:
    """Return the indices of `keys` from the least key to the greatest."""
    kinds = set(map(kind_of, keys))
    if len(kinds) > 1 or not all(can_order(kind, kind) for kind in kinds):
        raise CelError(f"a list of {' and '.join(sorted(kinds))} cannot be sorted")
    length = sum(map(len, keys)) if kinds <= {"string", "bytes"} else 0
    spend((len(keys) + (length >> 5)) * (2 + len(keys).bit_length() // 2))
    return sorted(range(len(keys)), key=keys.__getitem__)
