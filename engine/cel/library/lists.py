"""Lists, sets and maps"""

from collections.abc import Iterable
from itertools import pairwise

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.operators import arithmetic, can_order, compare, sort_order
from policycheck.engine.cel.values import DefaultMap, described, equals, hash_key, kind_of
from policycheck.engine.model.route import Value

_ORDERED = "int uint double bool duration timestamp string bytes"


@function("list<T>.isSorted() -> bool", each=_ORDERED, doc="Whether no item exceeds the next")
def _is_sorted(items: list[Value]) -> bool:
    _require_ordered(items)
    return all(_order(a, b) <= 0 for a, b in pairwise(items))


def _require_ordered(items: list[Value]) -> None:
    spend(4 * len(items))
    for kind in set(map(kind_of, items)):
        if not can_order(kind, kind):
            raise CelError(f"items of type {kind} have no order")


def _order(a: Value, b: Value) -> int:
    """Compare as Kubernetes' list functions do, to which a string and a number are level."""
    return compare(a, b) if can_order(kind_of(a), kind_of(b)) else 0


def extreme(items: list[Value], direction: int) -> Value:
    """Return the first greatest item, or with a `direction` of -1 the first least."""
    if not items:
        raise CelError("the list is empty")
    _require_ordered(items)
    best = items[0]
    for item in items:
        if _order(item, best) == direction:
            best = item
    return best


@function("list<T>.min() -> T", each=_ORDERED, doc="The least item; an error if there is none")
def _min(items: list[Value]) -> Value:
    return extreme(items, -1)


@function("list<T>.max() -> T", each=_ORDERED, doc="The greatest item; an error if there is none")
def _max(items: list[Value]) -> Value:
    return extreme(items, 1)


@function("list<T>.sum() -> T", each="int uint double duration", doc="The sum; 0 if it is empty")
def _sum(items: list[Value]) -> Value:
    spend(4 * len(items))
    total = items[0] if items else 0
    if kind_of(total) not in ("int", "uint", "double", "duration"):
        raise CelError(f"{described(total)} cannot be summed")
    for item in items[1:]:
        total = arithmetic("+", total, item)(total, item)
    return total


def _first_equal(items: list[Value], wanted: Value, order: Iterable[int]) -> int:
    spend(2 * len(items))
    return next((index for index in order if equals(items[index], wanted)), -1)


@function("list<A>.indexOf(A) -> int", doc="Where the item first occurs, or -1")
def _index_of(items: list[Value], wanted: Value) -> int:
    return _first_equal(items, wanted, range(len(items)))


@function("list<A>.lastIndexOf(A) -> int", doc="Where the item last occurs, or -1")
def _last_index_of(items: list[Value], wanted: Value) -> int:
    return _first_equal(items, wanted, reversed(range(len(items))))


def _set_of(items: list[Value]) -> set[Value]:
    spend(4 + 2 * len(items))
    return set(map(hash_key, items))


@function(
    "sets.contains(list<A>, list<A>) -> bool", doc="Whether the first has every item of the second"
)
def _contains(whole: list[Value], part: list[Value]) -> bool:
    return _set_of(whole) >= _set_of(part)


@function("sets.equivalent(list<A>, list<A>) -> bool", doc="Equal but for order and repeats")
def _equivalent(a: list[Value], b: list[Value]) -> bool:
    return _set_of(a) == _set_of(b)


@function("sets.intersects(list<A>, list<A>) -> bool", doc="Whether they share an item")
def _intersects(a: list[Value], b: list[Value]) -> bool:
    return not _set_of(a).isdisjoint(_set_of(b))


@function("list<T>.sort() -> list<T>", each=_ORDERED, doc="Least first", dialects=POLICY, steps=10)
def _sort(items: list[Value]) -> list[Value]:
    return [items[index] for index in sort_order(items)]


@function("list<A>.distinct() -> list<A>", doc="Without later repeats", dialects=POLICY)
def _distinct(items: list[Value]) -> list[Value]:
    spend(2 * len(items))
    firsts: dict[Value, Value] = {}
    for item in items:
        firsts.setdefault(hash_key(item), item)
    return list(firsts.values())


@function(
    "list<dyn>.flatten() -> list<dyn>",
    "list<dyn>.flatten(int) -> list<dyn>",
    doc="Replaces each inner list by its items, to a depth of 1 or as given",
    dialects=POLICY,
)
def _flatten(items: list[Value], depth: int = 1) -> list[Value]:
    if depth < 0:
        raise CelError("the depth cannot be negative")
    flat: list[Value] = []
    for item in items:
        if depth and isinstance(item, list):
            spend(4 + len(item))
            inner = _flatten(item, depth - 1)
            spend(len(inner) >> 2)
            flat += inner
        else:
            flat.append(item)
    return flat


@function("list<A>.reverse() -> list<A>", doc="Last first", dialects=POLICY)
def _reverse(items: list[Value]) -> list[Value]:
    return items[::-1]


@function(
    "list<A>.slice(int, int) -> list<A>",
    doc="From an index, up to but not including another",
    dialects=POLICY,
    scans=False,
)
def _slice(items: list[Value], start: int, end: int) -> list[Value]:
    if not 0 <= start <= end <= len(items):
        raise CelError(f"{start} to {end} is not a range in a list of {len(items)}")
    spend(end - start)
    return items[start:end]


@function("lists.range(int) -> list<int>", doc="From 0, up to the number", dialects=POLICY)
def _range(count: int) -> list[int]:
    spend(max(count, 0))
    return list(range(count))


@function(
    "withDefault(map<K, V>, V) -> map<K, V>",
    doc="The map, in which reading a missing key gives the value",
    dialects=POLICY,
    steps=4,
)
def _with_default(entries: dict[Value, Value], default: Value) -> DefaultMap:
    return DefaultMap(entries, default)
