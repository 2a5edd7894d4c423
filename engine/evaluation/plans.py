"""Merge all rules for a type of object into one tree, so that each object is walked once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.model.route import IntoYaml, Value
from policycheck.engine.model.versions import in_range
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Place, Policy, Rule
from policycheck.engine.policy.paths import AnyOf, Path
from policycheck.engine.policy.selectors import ObjectType, Selector
from policycheck.engine.policy.settings import Settings

Versions = tuple[tuple[str, str], ...]
_WHOLE = ("",)


class PlanNode:
    """What happens at one place: rules run, parts begin, and the walk goes on."""

    __slots__ = ("_by_step", "embedded", "every", "fields", "indexes", "places", "rules")

    def __init__(self) -> None:
        self.rules: list[tuple[Policy, list[Rule]]] = []
        self.places: list[tuple[Place, PlanNode]] = []
        self.fields: list[tuple[str, str, bool, PlanNode]] = []
        """The name, the same as its path spells it, and whether it is one of several: the `key`."""
        self._by_step: dict[tuple[str, type, bool], PlanNode] = {}
        self.indexes: dict[int, PlanNode] = {}
        self.every: PlanNode | None = None
        self.embedded: PlanNode | None = None

    def add(self, rule: Rule) -> None:
        if not self.rules or self.rules[-1][0] is not rule.policy:
            self.rules.append((rule.policy, []))
        if self.rules[-1][1][-1:] != [rule]:
            self.rules[-1][1].append(rule)

    def reach(self, path: Path) -> list["PlanNode"]:
        nodes = [self]
        for step in path:
            if isinstance(step, AnyOf):
                nodes = [node._field(name, True) for node in nodes for name in step]
            else:
                nodes = [node._next(step) for node in nodes]
        return nodes

    def _next(self, step: object) -> "PlanNode":
        if isinstance(step, IntoYaml):
            self.embedded = self.embedded or PlanNode()
            return self.embedded
        if isinstance(step, str):
            return self._field(step, False)
        if isinstance(step, int):
            return self.indexes.setdefault(step, PlanNode())
        self.every = self.every or PlanNode()
        return self.every

    def _field(self, name: str, is_choice: bool) -> "PlanNode":
        if (way := (name, type(name), is_choice)) not in self._by_step:
            self._by_step[way] = PlanNode()
            self.fields.append((str(name), name, is_choice, self._by_step[way]))
        return self._by_step[way]


class Plan(NamedTuple):
    defaults: PlanNode | None
    rules: PlanNode | None
    covers: bool
    """Whether a rule is meant for this type, and does not just look at everything."""


class _Fitting(NamedTuple):
    """The selectors that take a type."""

    plain: frozenset[Selector]
    picky: list[Selector]
    """These must be tried on each object."""


class Planner:
    def __init__(
        self,
        library: Library,
        settings: Settings,
        imported: Callable[[ObjectType], Sequence[Rule]],
        extra: Sequence[Rule] = (),
    ) -> None:
        """`imported` gives the rules that CRDs and admission policies have for a type."""
        self._library, self._settings = library, settings
        self._imported, self._extra = imported, extra
        self._set_plans: dict[Versions, PlanNode | None] = {}
        self._fitting: dict[ObjectType, _Fitting] = {}
        self._plans: dict[tuple[ObjectType, tuple[Selector, ...], bool, Versions], Plan] = {}

    def plan(
        self, of: ObjectType, value: Value, file: str, is_update: bool, versions: Versions
    ) -> Plan:
        fitting = self._fitting.get(of) or self._fitting.setdefault(of, self._fit(of))
        holding = tuple([each for each in fitting.picky if each.takes_object(value, file)])
        key = (of, holding, is_update, versions)
        if key not in self._plans:
            self._plans[key] = self._plan(*key)
        return self._plans[key]

    def for_set(self, versions: Versions) -> PlanNode | None:
        if versions not in self._set_plans:
            holds = Selector(per_set=True).__eq__
            rules = self._wanted([*self._written("rules", holds), *self._extra])
            self._set_plans[versions] = _tree(_applying(rules, False, dict(versions)), [], holds)
        return self._set_plans[versions]

    def _fit(self, of: ObjectType) -> _Fitting:
        library = self._library
        rules = (*self._extra, *self._imported(of))
        selectors = [*library.selectors, *(each for rule in rules for each in rule.selectors)]
        fitting = [each for each in dict.fromkeys(selectors) if each.takes_type(of)]
        picky = [each for each in fitting if each.looks_at_object]
        return _Fitting(frozenset(fitting).difference(picky), picky)

    def _plan(
        self, of: ObjectType, holding: tuple[Selector, ...], is_update: bool, versions: Versions
    ) -> Plan:
        fitting = self._fitting[of].plain.union(holding)
        candidates = [place for place in self._library.places if place.selector in fitting]
        reached = [""]
        for outer in reached:
            inner = (p.part for p in candidates if outer in (p.selector.parts or _WHOLE))
            reached += [part for part in dict.fromkeys(inner) if part not in reached]
        within = set(reached)
        holds = {s for s in fitting if not within.isdisjoint(s.parts or _WHOLE)}.__contains__
        places = [place for place in candidates if holds(place.selector)]
        rules = self._wanted([*self._written("rules", holds), *self._extra, *self._imported(of)])
        rules = _applying(rules, is_update, dict(versions))
        defaults = _applying(self._written("defaults", holds), is_update, dict(versions))
        covers = any(
            holds(each) and (each.kinds or each.known or each.files or not rule.is_built_in)
            for rule in rules
            for each in rule.selectors
        )
        named = {place.part for place in places if place.selector.kinds}
        covers |= bool(named) and any(s.parts and holds(s) for r in rules for s in r.selectors)
        return Plan(_tree(defaults, places, holds), _tree(rules, places, holds), covers)

    def _written(self, key: str, holds: Callable[[Selector], bool]) -> list[Rule]:
        """Return the `rules` or `defaults` of the files that may apply, leaving the rest unread."""
        wants = self._settings.wants
        return [
            rule
            for file in self._library.files
            if any(map(holds, file.selectors[key]))
            and (
                key == "defaults"
                or any(
                    wants(f"{file.head['name']}/{name}", file.is_built_in)
                    for name in file.head["enabled"]
                )
            )
            for rule in self._library.rules_in(file, (key,))
        ]

    def _wanted(self, rules: Iterable[Rule]) -> list[Rule]:
        return [rule for rule in rules if self._settings.wants(rule.id, rule.is_built_in)]


def _applying(rules: Iterable[Rule], is_update: bool, versions: Mapping[str, str]) -> list[Rule]:
    return [
        rule
        for rule in rules
        if rule.operation != ("create" if is_update else "update")
        and (is_update or not rule.needs_old_self)
        and all(name not in versions or in_range(versions[name], r) for name, r in rule.requires)
    ]


def _tree(
    rules: Iterable[Rule],
    places: Sequence[Place],
    holds: Callable[[Selector], bool],
) -> PlanNode | None:
    """Return the object's node, without the parts that lead to no rule."""
    nodes: dict[str, PlanNode] = {}
    for rule in rules:
        parts = (part for s in rule.selectors if holds(s) for part in s.parts or _WHOLE)
        for part in dict.fromkeys(parts):
            for path in rule.at:
                for node in (nodes.get(part) or nodes.setdefault(part, PlanNode())).reach(path):
                    node.add(rule)
    needed = list(nodes)
    outer: dict[str, list[str]] = {}
    for place in places:
        outer.setdefault(place.part, []).extend(place.selector.parts or _WHOLE)
    for part in needed:
        needed += [name for name in dict.fromkeys(outer.get(part, ())) if name not in needed]
    nodes = {part: nodes.get(part) or PlanNode() for part in needed}
    for place in places:
        for part in (place.selector.parts or _WHOLE) if place.part in nodes else ():
            for path in place.at:
                for node in nodes[part].reach(path):
                    node.places.append((place, nodes[place.part]))
    return nodes.get("")
