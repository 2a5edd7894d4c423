"""Merge all rules for a type of object into one tree, so that each object is walked once."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.evaluation.fallbacks import present_among, resolved
from policycheck.engine.evaluation.watching import Observer
from policycheck.engine.model.route import IntoYaml, Value
from policycheck.engine.model.versions import in_range
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Operation, Policy, Rule
from policycheck.engine.policy.paths import AnyOf, Path
from policycheck.engine.policy.places import WHOLE, Place, parts_of, parts_within
from policycheck.engine.policy.selectors import NamespaceNamed, ObjectType, Selector
from policycheck.engine.policy.settings import Settings

Versions = tuple[tuple[str, str], ...]
_NO_TYPE = ObjectType("", "")


class PlanNode:
    """What happens at one place: rules run, parts begin, and the walk goes on."""

    __slots__ = ("_by_step", "embedded", "every", "fields", "indexes", "places", "rules", "zeros")

    def __init__(self) -> None:
        self.rules: list[tuple[Policy, list[Rule]]] = []
        self.places: list[tuple[Place, PlanNode]] = []
        self.fields: list[tuple[str, str, bool, PlanNode]] = []
        """The name, the same as its path spells it, and whether it is one of several: the `key`."""
        self._by_step: dict[tuple[str, type, bool], PlanNode] = {}
        self.zeros: list[tuple[str, PlanNode]] = []
        """The fields with a user's rule, which also runs on a zero that the server drops."""
        self.indexes: dict[int, PlanNode] = {}
        self.every: PlanNode | None = None
        self.embedded: PlanNode | None = None

    def add(self, rule: Rule) -> None:
        if not self.rules or self.rules[-1][0] is not rule.policy:
            self.rules.append((rule.policy, []))
        if self.rules[-1][1][-1:] != [rule]:
            self.rules[-1][1].append(rule)

    def add_zeros(self, rule: Rule, step: Value) -> None:
        for name in step if isinstance(step, AnyOf) else [step]:
            self.zeros.append((name, node := PlanNode()))
            node.add(rule)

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
    components: frozenset[str]
    """Those whose version decides which of the type's own rules apply."""
    mutations: PlanNode | None = None
    own_update_rules: frozenset[str] = frozenset()
    """The ids of the user's rules for this type that run only on an update."""
    has_guessed_parts: bool = False


class _ForType(NamedTuple):
    imported: list[Rule]
    selectors: frozenset[Selector]
    """Those that take each object of the type."""
    picky: list[Selector]
    """These must be tried on each object."""
    fallbacks: list[Place]
    """Each with one path. Those that an object has something at go into its plan."""
    plans: dict[tuple[tuple[Selector, ...], tuple[int, ...], Operation, Versions], Plan]


class Planner:
    def __init__(
        self,
        library: Library,
        settings: Settings,
        imported: Callable[[ObjectType, Kind | None], Iterable[Rule]],
        extra: Sequence[Rule] = (),
        observer: Observer | None = None,
        left_out: Collection[str] = (),
    ) -> None:
        """`extra` rules run besides the library's, and those in the files `left_out` do not."""
        self._files = [file for file in library.files if file.name not in left_out]
        self._library, self._settings = library, settings
        self._imported, self._extra, self._observer = imported, extra, observer
        self._set_plans: dict[Versions, PlanNode | None] = {}
        self._types: dict[tuple[ObjectType, Schema | None], _ForType] = {}

    def plan(
        self,
        kind: Kind | None,
        value: Value,
        file: str,
        operation: Operation,
        profile: Profile,
        namespace_named: NamespaceNamed,
    ) -> Plan:
        of = ObjectType(value["apiVersion"], value["kind"], has_schema=kind is not None)
        return self._plan_of(of, kind, value, file, operation, profile, namespace_named)

    def for_document(self, value: Value, file: str, profile: Profile) -> Plan:
        return self._plan_of(_NO_TYPE, None, value, file, "create", profile, lambda _: None)

    def _plan_of(
        self,
        of: ObjectType,
        kind: Kind | None,
        value: Value,
        file: str,
        operation: Operation,
        profile: Profile,
        namespace_named: NamespaceNamed,
    ) -> Plan:
        type_key = of, kind.schema if kind else None
        if (known := self._types.get(type_key)) is None:
            known = self._types[type_key] = self._for_type(of, kind)
        holding = tuple(
            [each for each in known.picky if each.takes_object(value, file, namespace_named)]
        )
        present = present_among(known.fallbacks, value) if known.fallbacks else ()
        if (key := (holding, present, operation, profile.key)) not in known.plans:
            fallbacks = [known.fallbacks[index] for index in present]
            known.plans[key] = self._plan(known, holding, fallbacks, operation, profile)
        return known.plans[key]

    def only(self, rule: Rule, of: ObjectType) -> PlanNode | None:
        """Return the plan of one rule, for objects that it is known to take."""
        selectors = (*rule.selectors, *(each.selector for each in self._library.places))
        holds = {each for each in selectors if each.takes_type(of)}.__contains__
        return _tree([rule], [each for each in self._library.places if holds(each.selector)], holds)

    def for_set(self, profile: Profile) -> PlanNode | None:
        if profile.key not in self._set_plans:
            holds = Selector(per_set=True).__eq__
            rules = self._wanted([*self._written("rules", holds), *self._extra])
            self._set_plans[profile.key] = _tree(_applying(rules, "create", profile), [], holds)
        return self._set_plans[profile.key]

    def _for_type(self, of: ObjectType, kind: Kind | None) -> _ForType:
        imported = list(self._imported(of, kind))
        of_rules = (each for rule in (*self._extra, *imported) for each in rule.selectors)
        selectors = dict.fromkeys([*self._library.selectors, *of_rules])
        fitting = [each for each in selectors if each.takes_type(of)]
        picky = [each for each in fitting if each.looks_at_object]
        within = parts_within(self._library.places, set(fitting).__contains__)
        places = (
            self._library.fallback_places if of.kind and not (kind and kind.is_built_in) else []
        )
        lacking = [each for each in places if each.selector in fitting and each.part not in within]
        fallbacks = resolved(lacking, kind)
        return _ForType(imported, frozenset(fitting).difference(picky), picky, fallbacks, {})

    def _plan(
        self,
        known: _ForType,
        holding: tuple[Selector, ...],
        fallbacks: Sequence[Place],
        operation: Operation,
        profile: Profile,
    ) -> Plan:
        fitting, candidates = known.selectors.union(holding), [*self._library.places, *fallbacks]
        within = parts_within(candidates, fitting.__contains__)
        holds = {each for each in fitting if not within.isdisjoint(parts_of(each))}.__contains__
        places = [place for place in candidates if holds(place.selector)]
        written = self._wanted([*self._written("rules", holds), *self._extra])
        wanted = [*written, *self._wanted(known.imported)]
        applying = _applying(wanted, operation, profile)
        rules = [rule for rule in applying if not rule.mutates]
        mutations = _tree([rule for rule in applying if rule.mutates], (), holds)
        defaults = _applying(self._written("defaults", holds), operation, profile)
        covers = any(
            holds(each) and (each.kinds or each.known or each.files or not rule.is_built_in)
            for rule in rules
            for each in rule.selectors
            if not (fallbacks and each.parts)  # a part that was guessed says nothing of the rest
        )
        named = [place for place in places if place.selector.kinds]
        covers |= bool(named) and any(s.parts and holds(s) for r in rules for s in r.selectors)
        owners = {place.policy for place in named}
        components = frozenset(
            name
            for rule in wanted
            for each in rule.selectors
            if holds(each) and (each.kinds or each.known is not None or rule.policy in owners)
            for name in (*dict(rule.requires), *rule.policy.components)
        )
        own_update_rules = frozenset(
            rule.id
            for rule in written
            if not rule.is_built_in and rule.is_for_updates and any(map(holds, rule.selectors))
        )
        return Plan(
            _tree(defaults, places, holds),
            _tree(rules, places, holds),
            covers,
            components,
            mutations,
            own_update_rules,
            has_guessed_parts=bool(fallbacks),
        )

    def _written(self, key: str, holds: Callable[[Selector], bool]) -> list[Rule]:
        """Return the `rules` or `defaults` of the files that may apply, leaving the rest unread."""
        wants = self._settings.wants
        return [
            rule
            for file in self._files
            if any(map(holds, file.selectors[key]))
            and (
                key == "defaults"
                or any(
                    wants(f"{file.spec.name}/{name}", file.is_built_in)
                    for name in file.spec.enabled
                )
            )
            for rule in self._library.rules_in(file, (key,))
        ]

    def _wanted(self, rules: Iterable[Rule]) -> list[Rule]:
        wanted = [rule for rule in rules if self._settings.wants(rule.id, rule.is_built_in)]
        return self._observer.watched(wanted) if self._observer else wanted


def _applying(rules: Iterable[Rule], operation: Operation, profile: Profile) -> list[Rule]:
    versions = profile.versions
    return [
        rule
        for rule in rules
        if (rule.operation == operation if rule.operation else operation != "delete")
        and (operation != "create" or not rule.needs_old_self)
        and not (rule.unless_gate and profile.is_gate_on(rule.unless_gate))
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
        parts = (part for s in rule.selectors if holds(s) for part in parts_of(s))
        for part in dict.fromkeys(parts):
            for path in rule.at:
                for node in (nodes.get(part) or nodes.setdefault(part, PlanNode())).reach(path):
                    node.add(rule)
                if (
                    not rule.is_built_in
                    and rule.policy.name != "crd"
                    and path
                    and type(path[-1]) in (str, AnyOf)
                ):
                    for holder in nodes[part].reach(path[:-1]):
                        holder.add_zeros(rule, path[-1])
    needed = list(nodes)
    outer: dict[str, list[str]] = {}
    for place in places:
        outer.setdefault(place.part, []).extend(parts_of(place.selector))
    for part in needed:
        needed += [name for name in dict.fromkeys(outer.get(part, ())) if name not in needed]
    nodes = {part: nodes.get(part) or PlanNode() for part in needed}
    for place in places:
        for part in parts_of(place.selector) if place.part in nodes else ():
            for path in place.at:
                for node in nodes[part].reach(path):
                    node.places.append((place, nodes[place.part]))
    return nodes.get(WHOLE)
