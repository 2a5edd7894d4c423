"""Conversions and size"""

import re

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.operators import checked_int, checked_uint
from policycheck.engine.cel.values import SECOND, TypeValue, Uint, kind_of, string_of, type_named
from policycheck.engine.model.route import Value

_DECIMAL = r"(?i)[+-]?([-+.0-9_e]+|inf|infinity)|nan"  # float() is as strict as Go about the rest
_HEXADECIMAL = r"(?i)[+-]?0x([0-9a-f]++\.?[0-9a-f]*+|\.[0-9a-f]++)p[+-]?[0-9]++"


@function(
    "size(T) -> int",
    "T.size() -> int",
    each="string bytes list<A> map<K,V>",
    doc="The number of code points, bytes, items or entries",
    scans=False,
)
def _size(value: Value) -> int:
    return len(value)


@function(
    "type(A) -> type<A>", doc="The value's type, to compare with `int`, `list`...", scans=False
)
def _type(value: Value) -> TypeValue:
    return type_named(kind_of(value))


@function("dyn(A) -> dyn", doc="The value, with its type left to be found when run", scans=False)
def _dyn(value: Value) -> Value:
    return value


@function(
    "int(T) -> int",
    each="int uint double string timestamp duration",
    doc="Rounds towards zero. A timestamp gives seconds since 1970, a duration nanoseconds",
    steps=6,
    folds=True,
)
def _int(value: Value) -> int:
    kind = kind_of(value)
    if kind == "string":
        return checked_int(_integer(value, value[1:] if value[:1] in "+-" else value))
    if kind == "double" and not -(2.0**63) < value < 2.0**63:
        raise CelError("integer overflow")
    return checked_int(int(value // SECOND if kind == "timestamp" else value))


@function(
    "uint(T) -> uint", each="int uint double string", doc="Rounds towards zero", steps=6, folds=True
)
def _uint(value: Value) -> Uint:
    if isinstance(value, str):
        return checked_uint(_integer(value, value))
    if not 0 <= value < 2**64:
        raise CelError("unsigned integer overflow")
    return Uint(value)


def _integer(text: str, digits: str) -> int:
    if not (digits.isascii() and digits.isdigit()):
        raise CelError("the string is not an integer")
    size = int(digits.lstrip("0")[:21] or "0")
    return -size if text[0] == "-" else size


@function(
    "double(T) -> double",
    each="int uint double string",
    doc="The nearest double",
    steps=6,
    folds=True,
)
def _double(value: Value) -> float:
    if not isinstance(value, str):
        return float(value)
    try:
        if re.fullmatch(_DECIMAL, value, re.ASCII):
            if abs(float(value)) != float("inf") or "inf" in value.lower():
                return float(value)
        elif re.fullmatch(_HEXADECIMAL, value, re.ASCII):
            return float.fromhex(value)
    except (OverflowError, ValueError):
        pass
    raise CelError("the string is not a number that a double can hold")


@function(
    "string(T) -> string",
    each="string int uint double bool bytes timestamp duration IP CIDR",
    doc="The value as text: `1.0` gives `1`, and a duration `90s`",
    steps=10,
)
def _string(value: Value) -> str:
    return value if type(value) is str else string_of(value)


@function("bytes(T) -> bytes", each="bytes string", doc="Encodes as UTF-8", folds=True)
def _bytes(value: str | bytes) -> bytes:
    return value.encode(errors="replace") if isinstance(value, str) else value


@function(
    "bool(T) -> bool",
    each="bool string",
    doc="Reads `true`, `True`, `TRUE`, `t`, `T`, `1` and their opposites",
    folds=True,
)
def _bool(value: str | bool) -> bool:
    if value in (True, "1", "t", "T", "true", "True", "TRUE"):
        return True
    if value in (False, "0", "f", "F", "false", "False", "FALSE"):
        return False
    raise CelError("the string is neither true nor false")
