"""Quantities and versions"""

import re
from functools import lru_cache

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.quantity import Quantity, parse_quantity
from policycheck.engine.cel.values import INT_MAX, UINT_MAX, Opaque
from policycheck.engine.model.route import Value

_MAX_VERSION_LENGTH = 4000  # Python refuses to read a longer run of digits


class Semver(Opaque):
    __slots__ = ()
    kind = "Semver"


@function("quantity(string) -> Quantity", doc="Reads `500m` or `1.5Gi`", steps=25, folds=True)
def _quantity(text: str) -> Quantity:
    if len(text) > 30:
        spend(5 * len(text))
    try:
        return parse_quantity(text)
    except ValueError:
        raise CelError("the string is not a quantity", "write it like 2, 500m or 1.5Gi") from None


@function("isQuantity(string) -> bool", doc="Whether `quantity` can read it", steps=30)
def _is_quantity(text: str) -> bool:
    if len(text) > 30:
        spend(5 * len(text))
    try:
        parse_quantity(text)
    except ValueError:
        return False
    return True


@function("sign(Quantity) -> int", doc="-1, 0 or 1")
def _sign(quantity: Quantity) -> int:
    return quantity.sign()


@function(
    "Quantity.isInteger() -> bool",
    doc="Whether `asInteger` works. It goes by spelling: true for `1k`, false for `1000m`",
)
def _is_integer(quantity: Quantity) -> bool:
    return quantity.as_integer() is not None


@function("Quantity.asInteger() -> int", doc="The value; an error unless `isInteger`")
def _as_integer(quantity: Quantity) -> int:
    value = quantity.as_integer()
    if value is None:
        raise CelError("the quantity is not written as an integer", "use .asApproximateFloat()")
    return value


@function("Quantity.asApproximateFloat() -> double", doc="The value, perhaps rounded", steps=10)
def _as_float(quantity: Quantity) -> float:
    spend(quantity.digits.bit_length() >> 4)
    return quantity.as_float()


@function("Quantity.add(T) -> Quantity", each="Quantity int", doc="The exact sum", steps=30)
def _add(quantity: Quantity, other: Quantity | int) -> Quantity:
    term = other if isinstance(other, Quantity) else Quantity(other)
    _spend_on_digits(quantity, term)
    try:
        return quantity.add(term)
    except OverflowError as error:
        raise CelError(str(error)) from None


@function("Quantity.sub(T) -> Quantity", each="Quantity int", doc="The exact difference", steps=35)
def _sub(quantity: Quantity, other: Quantity | int) -> Quantity:
    return _add(quantity, other.negated() if isinstance(other, Quantity) else -other)


def _spend_on_digits(a: Quantity, b: Quantity) -> None:
    size = min(abs(a.scale - b.scale), 3000) + a.digits.bit_length() + b.digits.bit_length()
    if size > 100:
        spend(size)


@function(
    "T.compareTo(T) -> int",
    each="Quantity Semver",
    doc="-1, 0 or 1. These types have `==`, but not `<`",
    steps=6,
)
def _compare(a: Value, b: Value) -> int:
    if isinstance(a, Quantity):
        _spend_on_digits(a, b)
        return a.compare(b)
    spend(40 + 3 * (len(a.text) + len(b.text)))
    return int(a.data.compare(b.data))


@function("T.isLessThan(T) -> bool", each="Quantity Semver", doc="Compares by value", steps=6)
def _is_less(a: Value, b: Value) -> bool:
    return _compare(a, b) < 0


@function("T.isGreaterThan(T) -> bool", each="Quantity Semver", doc="Compares by value", steps=6)
def _is_greater(a: Value, b: Value) -> bool:
    return _compare(a, b) > 0


def _zero_if_none(zeros: re.Match[str]) -> str:
    return "" if zeros[0] else "0"


@lru_cache(maxsize=1024)
def _read_version(text: str, normalise: bool) -> Semver | None:
    from semver import Version

    if normalise:
        parts = text.removeprefix("v").split(".", 2)
        if len(parts) < 3 and re.search("[-+]", parts[-1]):
            return None
        parts = [re.sub("^0+(?=[0-9])|^(?=[^0-9].)", _zero_if_none, part) for part in parts]
        text = ".".join(parts + ["0"] * (3 - len(parts)))
    if not text.isascii() or text != text.strip() or not Version.is_valid(text):
        return None
    version = Version.parse(text)
    numbers = [int(part) for part in (version.prerelease or "").split(".") if part.isdigit()]
    if max(version.major, version.minor, version.patch, *numbers) > UINT_MAX:
        return None
    return Semver(version, text)


def _version(text: str, normalise: bool) -> Semver | None:
    spend(2 * len(text))
    return _read_version(text, normalise) if len(text) <= _MAX_VERSION_LENGTH else None


@function(
    "semver(string) -> Semver",
    "semver(string, bool) -> Semver",
    doc="Reads SemVer 2.0. With `true` it also takes `v1.2` and `1.02.3`",
    steps=60,
    folds=True,
)
def _semver(text: str, normalise: bool = False) -> Semver:
    version = _version(text, normalise)
    if version is None:
        hint = None if normalise else "semver(text, true) also takes v1.2"
        raise CelError("the string is not a semantic version", hint)
    return version


@function(
    "isSemver(string) -> bool",
    "isSemver(string, bool) -> bool",
    doc="Whether `semver` can read it",
    steps=60,
)
def _is_semver(text: str, normalise: bool = False) -> bool:
    return _version(text, normalise) is not None


def _version_part(name: str, doc: str) -> None:
    @function(f"Semver.{name}() -> int", doc=doc)
    def part(version: Semver) -> int:
        number: int = version.data.to_dict()[name]
        return number if number <= INT_MAX else number - 2**64


_version_part("major", "The 1 of `1.2.3`")
_version_part("minor", "The 2 of `1.2.3`")
_version_part("patch", "The 3 of `1.2.3`")
