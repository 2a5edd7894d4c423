"""CEL's values: plain dicts, lists and scalars, and the classes here for what JSON lacks.

Python holds `True == 1`, so code here goes by `type(x)`, and a bool as a map key is a BoolKey.
Values are shared, also between evaluations, and must never be changed.
"""

import json
import math
from collections.abc import Callable, Hashable, Iterable
from typing import ClassVar, Final

from policycheck.engine.cel.budget import BUDGET, bounded, spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.quantity import Quantity
from policycheck.engine.model.route import ABSENT, Value

INT_MIN, INT_MAX, UINT_MAX = -(2**63), 2**63 - 1, 2**64 - 1
SECOND = 10**9
LONG_TEXT = 256
"""Comparing or hashing more characters than this is worth charging for."""


class Uint(int):
    __slots__ = ()


class Duration(int):
    """Nanoseconds."""

    __slots__ = ()


class Timestamp(int):
    """Nanoseconds since 1970. The zone's `offset`, in seconds, shows only in its text."""

    offset = 0


class Optional:
    """`value` is ABSENT in OPTIONAL_NONE, which is the only empty one."""

    __slots__ = ("value",)

    def __init__(self, value: Value) -> None:
        self.value = value

    def __repr__(self) -> str:
        return "optional.none()" if self.value is ABSENT else f"optional.of({self.value!r})"


OPTIONAL_NONE: Final = Optional(ABSENT)


def optional_of(value: Value) -> Optional:
    """Wrap a value; ABSENT gives the empty optional."""
    return OPTIONAL_NONE if value is ABSENT else Optional(value)


class Opaque:
    """A value of a library's own type, which is equal to another if their `data` are."""

    __slots__ = ("data", "text")
    kind: ClassVar[str]

    def __init__(self, data: Value, text: str) -> None:
        self.data = data
        self.text = text

    def __repr__(self) -> str:
        return f"{self.kind}({self.text!r})"


class TypeValue(Opaque):
    """What `type(x)` gives."""

    __slots__ = ()
    kind = "type"


class BoolKey:
    __slots__ = ("value",)

    def __init__(self, value: bool) -> None:
        self.value = value


class SetList(list[Value]):
    """A CRD's `x-kubernetes-list-type: set`. On the left, `==` ignores order and `+` is a union."""

    __slots__ = ()

    def identity(self, item: Value) -> Hashable:
        return _hash_key(item)

    def union(self, other: list[Value]) -> "SetList":
        seen = set(map(self.identity, self))
        added = {key: item for item in other if (key := self.identity(item)) not in seen}
        return SetList([*self, *added.values()])


class MapList(SetList):
    """A CRD's `x-kubernetes-list-type: map`. In `+`, an item replaces the one with its keys."""

    __slots__ = ("map_keys",)

    def __init__(self, items: Iterable[Value] = (), map_keys: Iterable[str] = ()) -> None:
        super().__init__(items)
        self.map_keys = tuple(map_keys)

    def identity(self, item: Value) -> Hashable:
        if not isinstance(item, dict):
            return _hash_key(item)
        return _hash_key([item.get(key) for key in self.map_keys])

    def union(self, other: list[Value]) -> "MapList":
        merged = {self.identity(item): item for item in (*self, *other)}
        return MapList(merged.values(), self.map_keys)


class DefaultMap(dict[Value, Value]):
    """A map in which every missing key has one value."""

    __slots__ = ("default",)

    def __init__(self, entries: dict[Value, Value], default: Value) -> None:
        super().__init__(entries)
        self.default = default

    def __missing__(self, key: Value) -> Value:
        return self.default


_TRUE_KEY, _FALSE_KEY = BoolKey(True), BoolKey(False)
_KINDS: dict[type, str] = {
    type(None): "null_type",
    bool: "bool",
    int: "int",
    Uint: "uint",
    float: "double",
    str: "string",
    bytes: "bytes",
    list: "list",
    dict: "map",
    Duration: "duration",
    Timestamp: "timestamp",
    Optional: "optional",
    Quantity: "Quantity",
}
NUMBERS = frozenset({"int", "uint", "double"})
_COMPARED_AS_IS = frozenset({type(None), bool, int, Uint, float, Duration, Timestamp, Quantity})
_FULL_NAMES = {
    "duration": "google.protobuf.Duration",
    "timestamp": "google.protobuf.Timestamp",
    "optional": "optional_type",
    "IP": "net.IP",
    "CIDR": "net.CIDR",
    "Quantity": "kubernetes.Quantity",
    "Semver": "kubernetes.Semver",
    "URL": "kubernetes.URL",
    "Format": "kubernetes.NamedFormat",
}


def kind_of(value: Value) -> str:
    """Name the value's type as signatures do: `int`, `list`, `Quantity`."""
    cls = type(value)
    if cls not in _KINDS:
        inherited = (_KINDS[base] for base in cls.__mro__ if base in _KINDS)
        _KINDS[cls] = value.kind if isinstance(value, Opaque) else next(inherited, "unknown")
    return _KINDS[cls]


def described(value: Value) -> str:
    """Name the value's type for a sentence: `an int`, `null`."""
    kind = kind_of(value)
    return "null" if value is None else f"an {kind}" if kind[0] in "ioI" else f"a {kind}"


def type_named(kind: str) -> TypeValue:
    name = _FULL_NAMES.get(kind, kind)
    return TypeValue(name, name)


TYPE_NAMES = {
    _FULL_NAMES.get(kind, kind): kind
    for kind in (*_KINDS.values(), "type", "IP", "CIDR")
    if kind != "Quantity"
}
"""The names by which an expression can refer to a type, with their kinds."""


def map_key(value: Value) -> Value:
    """Return what a dict holds `value` under, or ABSENT if it cannot be a key."""
    if isinstance(value, str):
        if len(value) > LONG_TEXT:
            spend(len(value) >> 6)
        return value
    if type(value) is bool:
        return _TRUE_KEY if value else _FALSE_KEY
    return value if type(value) in (int, Uint, float) else ABSENT


def keys_of(entries: dict[Value, Value]) -> Iterable[Value]:
    if _TRUE_KEY in entries or _FALSE_KEY in entries:
        spend(len(entries))
        return [key.value if type(key) is BoolKey else key for key in entries]
    return entries


def equals(a: Value, b: Value) -> bool:
    """CEL's `==`: numbers of any type compare by value, and other types differ."""
    cls = type(a)
    if cls is type(b) and (len(a) <= LONG_TEXT if cls is str else cls in _COMPARED_AS_IS):
        return a == b  # type: ignore[no-any-return]
    if not BUDGET.running:
        return _bounded_equals((a, b))
    kind, other = kind_of(a), kind_of(b)
    if kind != other:
        if kind not in NUMBERS or other not in NUMBERS:
            return False
        return bool(float(a) == float(b) if "double" in (kind, other) else a == b)
    if kind == "map" or kind == "list":
        if len(a) != len(b):
            return False
        spend(6 + 3 * len(a))
        if kind == "map":
            return a.keys() == b.keys() and all(map(equals, a.values(), map(b.get, a)))
        if isinstance(a, SetList):
            by_identity = {a.identity(item): item for item in a}
            return all(equals(by_identity.get(a.identity(item), ABSENT), item) for item in b)
        return all(map(equals, a, b))
    if kind == "optional":
        spend(4)
        return a is b if a is OPTIONAL_NONE or b is OPTIONAL_NONE else equals(a.value, b.value)
    if isinstance(a, Opaque):
        spend(30 + len(a.text))
        return bool(a.data == b.data)
    if kind in ("string", "bytes"):
        spend(len(a) >> 6)
    return bool(a == b)


_bounded_equals: Callable[[tuple[Value, Value]], bool] = bounded(lambda pair: equals(*pair))


def _hash_key(value: Value) -> Hashable:
    if type(value) is int or (type(value) is str and len(value) <= LONG_TEXT):
        return value
    kind = kind_of(value)
    spend(20)
    if kind == "list":
        spend(2 * len(value))
        keys = map(_hash_key, value)
        return kind, frozenset(keys) if isinstance(value, SetList) else tuple(keys)
    if kind == "map":
        spend(4 * len(value))
        return kind, frozenset(zip(value, map(_hash_key, value.values()), strict=True))
    if kind == "optional":
        return kind, ABSENT if value is OPTIONAL_NONE else _hash_key(value.value)
    if isinstance(value, Opaque):
        spend(30 + len(value.text))
        return kind, value.data
    if kind in ("string", "bytes"):
        spend(len(value) >> 5)
    if kind == "double" and math.isnan(value):
        return object()
    plain: Hashable = value
    return plain if kind in NUMBERS or kind == "string" else (kind, plain)


hash_key = bounded(_hash_key)
"""Return something hashable that is equal for equal values."""


def _to_json(value: Value) -> Value:
    if type(value) in (int, bool) or (type(value) is str and len(value) < 64):
        return value
    kind = "map" if type(value) is dict else kind_of(value)
    if kind == "string":
        spend(len(value) >> 3)
        return value
    if kind == "list":
        spend(8 + 6 * len(value))
        return list(map(_to_json, value))
    if kind == "map":
        spend(8 + 12 * len(value))
        keys = [k if type(k) is str and len(k) < 64 else _to_text(k) for k in keys_of(value)]
        return dict(zip(keys, map(_to_json, value.values()), strict=True))
    if kind == "optional":
        spend(4)
        return None if value is OPTIONAL_NONE else _to_json(value.value)
    if kind == "bytes":
        import base64

        spend(len(value) >> 2)
        return base64.b64encode(value).decode()
    if kind == "double" and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if kind == "uint":
        return int(value)
    if kind in ("null_type", "bool", "int", "double"):
        return value
    spend(50)
    return _to_json(string_of(value))


to_json = bounded(_to_json)
"""Return a copy as JSON data. An optional is its value or null; bytes are base64."""


def _to_text(value: Value) -> str:
    data = _to_json(value)
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)


to_text = bounded(_to_text)
"""Return a value as it stands in a message: a string as it is, anything else as JSON."""


def string_of(value: Value) -> str:
    """CEL's `string(value)`, for any value but a list, a map or an optional."""
    kind = kind_of(value)
    if kind == "double":
        return _double_text(value)
    if kind == "bool":
        return "true" if value else "false"
    if kind == "bytes":
        try:
            return str(value, "utf-8")
        except UnicodeDecodeError:
            raise CelError("the bytes are not UTF-8") from None
    if kind == "duration":
        seconds, fraction = divmod(abs(value), SECOND)
        return f"{'-' if value < 0 else ''}{_without_exponent(seconds + fraction / 1e9)}s"
    if kind == "timestamp":
        return _timestamp_text(value)
    return value.text if isinstance(value, Opaque) else str(value)


def _double_text(value: float) -> str:
    """Follow Go's `%g`: the fewest digits, with an exponent from a million on."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "+Inf" if value > 0 else "-Inf"
    if not 1e6 <= abs(value) < 1e16:
        return repr(value).removesuffix(".0")
    digits = repr(abs(value)).replace(".", "").rstrip("0")
    return f"{value:.{len(digits) - 1}e}"


def _without_exponent(value: float) -> str:
    return (repr(value) if value >= 1e-4 else f"{value:.9f}").rstrip("0").rstrip(".")


def _timestamp_text(value: Timestamp) -> str:
    from datetime import datetime, timedelta

    seconds, fraction = divmod(value, SECOND)
    offset = value.offset
    try:
        moment = datetime(1970, 1, 1) + timedelta(seconds=seconds + offset)
    except OverflowError:  # Python has no year 0 or 10000
        moment, offset = datetime(1970, 1, 1) + timedelta(seconds=seconds), 0
    hours, minutes = divmod(abs(offset) // 60, 60)
    zone = f"{'-' if offset < 0 else '+'}{hours:02}:{minutes:02}" if offset else "Z"
    return moment.isoformat() + f".{fraction:09}".rstrip("0").rstrip(".") + zone
