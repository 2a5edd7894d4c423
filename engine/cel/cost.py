"""The API server's estimate of an expression's greatest cost, by which it refuses some.

This follows cel-go's checker/cost.go and k8s.io/apiserver/pkg/cel/library/cost.go, with their
quirks. It has no bearing on the budget of a run here.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from policycheck.engine.cel.checker import Checked
from policycheck.engine.cel.environment import Environment, Macro, call_of, macro_of, tested_field
from policycheck.engine.cel.tree import Expr, dotted_name
from policycheck.engine.cel.types import ERROR, ObjectType, Type
from policycheck.engine.cel.values import TYPE_NAMES

UNBOUNDED = 2**64 - 1

_SCALARS = ("bool", "int", "uint", "double", "duration", "timestamp")
_NEW_LIST, _NEW_MAP = 10, 30


class _Estimate(NamedTuple):
    """The cost of a value, and what is known of its size.

    `place` is the declared type that its path leads to: ERROR if nowhere, None if it has no path.
    `entries` are the sizes of the keys and values of a list or map that the expression builds.
    """

    cost: int
    size: int | None = None
    place: Type | None = None
    entries: tuple[int, int] | None = None
    least_size: int = 0

    @property
    def most(self) -> int:
        return UNBOUNDED if self.size is None else self.size


def estimate_cost(checked: Checked, env: Environment, variables: Mapping[str, Type]) -> int:
    """Estimate an expression that has no faults. Sizes come from each type's `max_size`."""
    assert checked.tree is not None
    return _Estimator(checked, env, variables).visit(checked.tree).cost


def _times(size: int, factor: float = 0.1) -> int:
    return min(math.ceil(min(size, UNBOUNDED) * factor), UNBOUNDED)


def _widest(*entries: tuple[int, int] | None) -> tuple[int, int] | None:
    known = [each for each in entries if each]
    if len(known) < len(entries):
        return None
    return max(key for key, _ in known), max(value for _, value in known)


class _Estimator:
    def __init__(self, checked: Checked, env: Environment, variables: Mapping[str, Type]) -> None:
        self.type_of, self.env, self.variables = checked.type_of, env, variables
        self.locals: dict[str, _Estimate] = {}
        # For a CRD's rule, the server takes the first step of any path to be `self`.
        self.root = variables.get("self", ERROR) if env.dialect == "kubernetes" else ERROR

    def step(self, place: Type | None, step: str) -> Type:
        if place is None:
            return self.root
        if isinstance(place, ObjectType):
            return place.fields.get(step, ERROR)
        if place.kind == "map" and step == "@keys":
            return place.parameters[0]
        if place.kind in ("list", "map"):
            member = place.parameters[-1]
            return member if step == "@members" or member.kind == "any" else ERROR
        return ERROR

    def visit(self, node: Expr) -> _Estimate:
        estimate = self.unsized(node)
        size, place, type = estimate.size, estimate.place, self.type_of(node)
        if (size is None or node.kind == "name") and place and place is not ERROR:
            size = place.max_size
        elif size is None or node.kind == "name":
            held = type.parameters[0] if type.kind == "optional" else type
            size = 1 if held.kind in _SCALARS else size
        return estimate._replace(cost=min(estimate.cost, UNBOUNDED), size=size)

    def unsized(self, node: Expr) -> _Estimate:
        kind = node.kind
        if kind in ("literal", "uint", "bytes"):
            size = len(node.value) // (1 + (kind == "bytes")) if type(node.value) is str else 1
            return _Estimate(0, size, least_size=size)
        if kind == "name" and node.value in self.locals:
            return self.locals[node.value]._replace(cost=1)
        if kind == "name" or (kind == "select" and dotted_name(node) in TYPE_NAMES):
            is_rule = self.root is not ERROR
            return _Estimate(
                1, place=self.root if is_rule else self.variables.get(node.value, ERROR)
            )
        if field := tested_field(node):
            return _Estimate(self.visit(field.children[0]).cost)
        if macro := macro_of(node, self.env):
            return self.macro(macro)
        if kind in ("list", "map"):
            return self.collection(node)
        name, nodes = node.value, node.children
        if kind in ("call", "method"):
            name, _, nodes = call_of(node, self.env.dialect)
        parts = list(map(self.visit, nodes))
        kinds = [self.type_of(child).kind for child in nodes]
        total = sum(part.cost for part in parts)
        if kind == "select":
            own = kinds[0] in ("map", "object")
            return _Estimate(total + own, place=self.step(parts[0].place, node.value))
        if kind == "index" and kinds[0] != "optional":
            held = parts[0].entries[1] if parts[0].entries else None
            return _Estimate(total + 1, held, self.step(parts[0].place, "@members"))
        if kind == "logic":
            return _Estimate(total)
        if kind == "conditional":
            test, a, b = parts
            size, entries = max(a.most, b.most), _widest(a.entries, b.entries)
            return _Estimate(test.cost + max(a.cost, b.cost), size, None, entries)
        if kind == "binary":
            own_estimate = _operator(name, parts[0], parts[1], kinds)
        elif kind in ("call", "method") and parts:
            own_estimate = self.function(name, nodes, parts)
        else:
            own_estimate = _Estimate(1)
        return own_estimate._replace(cost=total + own_estimate.cost)

    def collection(self, node: Expr) -> _Estimate:
        cost, key_size, value_size = (_NEW_LIST, 1, 0) if node.kind == "list" else (_NEW_MAP, 0, 0)
        for child in node.children:
            nodes = child.children if child.kind in ("entry", "entry?", "item?") else (child,)
            parts = list(map(self.visit, nodes))
            cost += sum(part.cost for part in parts)
            key_size = max(key_size, parts[0].most if node.kind == "map" else 1)
            value_size = max(value_size, parts[-1].most)
        return _Estimate(cost, len(node.children), None, (key_size, value_size))

    def macro(self, macro: Macro) -> _Estimate:
        name, subject = macro.name, self.visit(macro.subject)
        is_list = self.type_of(macro.subject).kind == "list"
        key_size, value_size = subject.entries or (None, None)
        key = _Estimate(0, key_size, self.step(subject.place, "@indices" if is_list else "@keys"))
        value = _Estimate(0, value_size, self.step(subject.place, "@members"))
        if name in ("bind", "optMap", "optFlatMap"):
            bound = [subject if name == "bind" else _Estimate(0)]
        else:
            bound = [key, value] if len(macro.variables) == 2 else [value if is_list else key]
        outer = self.locals
        self.locals = outer | dict(zip(macro.variables, bound, strict=True))
        bodies = list(map(self.visit, macro.bodies))
        self.locals = outer
        work = sum(body.cost for body in bodies)
        if name == "bind":
            return bodies[0]._replace(cost=_NEW_LIST + subject.cost + work, place=None)
        if name in ("optMap", "optFlatMap"):
            return _Estimate(
                2 * subject.cost + _NEW_LIST + work + 2 + (name == "optMap"), UNBOUNDED
            )
        fixed, each = _LOOP_COSTS[name]
        cost = subject.cost + fixed + subject.most * (work + each)
        if fixed < _NEW_LIST:
            return _Estimate(cost, 1)
        if name == "filter":
            item = bound[0]
            size = item.place.max_size if item.place and item.place is not ERROR else item.most
            return _Estimate(cost, subject.most, None, (1, size))
        return _Estimate(cost, subject.most, None, (1, bodies[-1].most) if fixed < 30 else None)

    def item_size(self, items: _Estimate) -> int:
        place = self.step(items.place, "@members") if items.place else ERROR
        return UNBOUNDED if place is ERROR else place.max_size

    def function(self, name: str, nodes: tuple[Expr, ...], parts: list[_Estimate]) -> _Estimate:
        first, last = parts[0].most, parts[-1].most
        second = parts[1].most if len(parts) > 1 else 0
        type = self.type_of(nodes[0])
        is_text = self.type_of(nodes[-1]).kind in ("string", "dyn", "any")
        match name:
            case "dyn":
                return _Estimate(1, parts[0].size, None, parts[0].entries)
            case "startsWith" | "endsWith":
                return _Estimate(_times(second))
            case "contains":
                return _Estimate(_times(first) * _times(second))
            case "matches" | "find" | "findAll":
                cost = _times(first + 1) * _times(second, 0.25)
                return _Estimate(cost, None if name == "matches" else first)
            case "lowerAscii" | "upperAscii" | "substring" | "trim" | "url":
                return _Estimate(_times(first), first)
            case "format" | "isIP" | "isCIDR" | "cidr" | "isQuantity" | "quantity":
                return _Estimate(_times(first))
            case "ip" | "isSemver" | "semver" if type.kind != "CIDR":
                return _Estimate(_times(first))
            case "ip.isCanonical":
                return _Estimate(_times(first, 0.2))
            case "strings.quote":
                return _Estimate(_times(first), 2 * first + 2)
            case "bytes" if is_text:
                return _Estimate(_times(first), 4 * first)
            case "string" if type.kind == "bytes" or type.is_unknown:
                return _Estimate(max(_times(first), type.is_unknown), first)
            case "split":
                limit = (
                    nodes[-1].value if len(nodes) == 3 and nodes[-1].kind == "literal" else first
                )
                return _Estimate(_times(first, 0.2), limit % 2**64)
            case "replace":
                return _Estimate(_times(first, 0.2), _replaced_size(first, parts[1], parts[2].most))
            case "join":
                size = first * self.item_size(parts[0]) if type.parameters else 0
                size += second * max(first - 1, 0)
                return _Estimate(_times(size), size)
            case "isSorted" | "sum" | "min" | "max" | "indexOf" | "lastIndexOf":
                if not type.parameters:
                    return _Estimate(_times(first))
                has_text = type.parameters[0].kind in ("string", "bytes")
                return _Estimate(first * (1 + has_text * _times(self.item_size(parts[0]))))
            case "sets.contains" | "sets.intersects" | "sets.equivalent":
                return _Estimate(1 + first * second * (2 if name == "sets.equivalent" else 1))
            case "validate":
                return _Estimate(_times(_times(second), 32))
            case "containsIP" | "containsCIDR":
                return _Estimate((4 if name == "containsIP" else 7) + is_text * _times(last))
            case "check":
                return _Estimate(350_000)
        return _Estimate(1)


# What a loop costs once and for each item, besides its bodies.
_LOOP_COSTS = {
    "all": (1, 3),
    "exists": (1, 4),
    "exists_one": (2, 2),
    "existsOne": (2, 2),
    "map": (11, 12),
    "transformList": (11, 12),
    "filter": (11, 13),
    "sortBy": (11, 13),
    "transformMap": (31, 3),
    "transformMapEntry": (31, 2),
}


def _replaced_size(size: int, old: _Estimate, new_size: int) -> int:
    if old.least_size == 0:
        return (size + 1) * new_size + size
    return size if new_size <= old.least_size else -(-size // old.least_size) * new_size


def _operator(sign: str, left: _Estimate, right: _Estimate, kinds: list[str]) -> _Estimate:
    known = {kind for kind in kinds if kind not in ("dyn", "any")}
    may_be_text = known <= {"string", "bytes"}
    if sign == "==" and kinds[0] == kinds[1] and kinds[0] in _EQUALITY_COSTS:
        return _Estimate(_EQUALITY_COSTS[kinds[0]])
    if sign == "==" and known == {"URL"}:
        return _Estimate(_times(right.size or 1))
    if sign in ("==", "!=") or (sign[0] in "<>" and may_be_text):
        cost = _times(min(left.most, right.most))
        return _Estimate(max(cost, sign[0] in "<>" and not known))
    if sign == "in" and kinds[1] != "map":
        return _Estimate(max(right.most, kinds[1] != "list"))
    if sign == "+" and (may_be_text or "list" in known):
        size = min(left.most + right.most, UNBOUNDED)
        cost = max(_times(size), not known) if may_be_text else 1
        return _Estimate(cost, size, None, _widest(left.entries, right.entries))
    return _Estimate(1)


_EQUALITY_COSTS = {"IP": 1, "CIDR": 1, "Quantity": 1, "Semver": 1, "Format": 7}
