"""Optionals"""

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.values import OPTIONAL_NONE, SECOND, Optional, Timestamp
from policycheck.engine.model.route import Value

_ZERO_TIME = -62135596800 * SECOND


@function("optional.of(A) -> optional<A>", doc="An optional that holds the value", scans=False)
def _of(value: Value) -> Optional:
    return Optional(value)


@function(
    "optional.ofNonZeroValue(A) -> optional<A>",
    doc="None for null, false, 0 and what is empty",
    scans=False,
)
def _of_non_zero(value: Value) -> Optional:
    is_zero = value == _ZERO_TIME if type(value) is Timestamp else not value
    return OPTIONAL_NONE if is_zero else Optional(value)


@function("optional.none() -> optional<A>", doc="The empty optional", folds=True)
def _none() -> Optional:
    return OPTIONAL_NONE


@function("optional<A>.hasValue() -> bool", doc="Whether it holds a value")
def _has_value(optional: Optional) -> bool:
    return optional is not OPTIONAL_NONE


@function("optional<A>.value() -> A", doc="The value; an error if there is none")
def _value(optional: Optional) -> Value:
    if optional is OPTIONAL_NONE:
        raise CelError("the optional is empty", "test .hasValue() first, or use .orValue(...)")
    return optional.value


@function("optional<A>.orValue(A) -> A", doc="The value, or else the argument, evaluated only then")
def _or_value(optional: Optional, default: Value) -> Value:
    return default if optional is OPTIONAL_NONE else optional.value


@function("optional<A>.or(optional<A>) -> optional<A>", doc="The first that holds a value")
def _or(optional: Optional, other: Optional) -> Optional:
    return other if optional is OPTIONAL_NONE else optional


@function("list<A>.first() -> optional<A>", doc="The first item, if any", scans=False)
def _first(items: list[Value]) -> Optional:
    return Optional(items[0]) if items else OPTIONAL_NONE


@function("list<A>.last() -> optional<A>", doc="The last item, if any", scans=False)
def _last(items: list[Value]) -> Optional:
    return Optional(items[-1]) if items else OPTIONAL_NONE


@function(
    "optional.unwrap(list<optional<A>>) -> list<A>",
    "list<optional<A>>.unwrapOpt() -> list<A>",
    doc="The values of those that hold one",
)
def _unwrap(items: list[Value]) -> list[Value]:
    if any(type(item) is not Optional for item in items):
        raise CelError("every item must be an optional")
    return [item.value for item in items if item is not OPTIONAL_NONE]
