"""A set: the objects that will share a cluster, as that cluster would store them."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Protocol

from policycheck.engine.cel.budget import with_fresh_budget
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import hash_key
from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.profile import Profile, Way
from policycheck.engine.documents.index import (
    DEFAULT_NAMESPACE,
    KindIndex,
    group_of,
    is_object,
    manifests_of,
    metadata_text,
    namespace_of,
)
from policycheck.engine.documents.secrets import hidden_texts, is_secret_kind
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.plans import Plan, Planner
from policycheck.engine.evaluation.scope import Subject
from policycheck.engine.evaluation.walk import evaluate
from policycheck.engine.evaluation.watching import Watched
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.globs import shared_folders
from policycheck.engine.model.route import ABSENT, Route, Value, value_at
from policycheck.engine.model.suggest import NameTree
from policycheck.engine.policy.model import Policy, Rule
from policycheck.engine.policy.selectors import ObjectType
from policycheck.engine.policy.settings import Settings

Name = tuple[str, str]
"""A namespace and a name."""

Holders = dict[Hashable, dict[Hashable, str]]
"""The objects that have each key, in order: what tells each from the others, and its label."""
_MOST_TARGETS_APART = 8
"""For more targets than this, reading a kind in the whole set at once is the cheaper way."""


class Surroundings(Protocol):
    """What is known of a set's cluster. Where its files disagree, the nearer to a source wins."""

    def kind_of(self, api_version: str, kind: str, near: Source | None) -> Kind | None: ...

    def known_kinds(self) -> dict[str, list[str]]: ...

    def profile_of(self, source: Source) -> Profile: ...

    def planner_for(self, source: Source, kind: Kind | None) -> Planner: ...

    def of_target(self, name: str) -> Sequence[Source]: ...

    def files_named(self, pattern: str) -> Sequence[Source]: ...

    def replaced_words(self) -> Collection[str]: ...

    def unit_of(self, source: Source) -> str:
        """Sources of one unit are known to be deployed together."""


class Stored(NamedTuple):
    """An object as the server would hold it, ready for its rules."""

    subject: Subject
    plan: Plan
    of_schema: list[Finding]


class _Member(NamedTuple):
    object: Value
    source: Source | None
    """None for what stands in the cluster."""


class _OfKind:
    def __init__(self, members: Sequence[_Member], misshapen: list[Route]) -> None:
        self.members, self.misshapen = members, misshapen
        self.objects = [each.object for each in members]
        self.by_name: dict[Name, list[_Member]] = defaultdict(list)
        for each in members:
            self.by_name[_name_of(each.object)].append(each)
        self.by_unit: dict[str, list[Value]] = {}

    @cached_property
    def name_trees(self) -> dict[str, NameTree]:
        names = defaultdict(list)
        for namespace, name in self.by_name:
            names[namespace].append(name)
        return {namespace: NameTree(each) for namespace, each in names.items()}


class ObjectSet:
    """Its objects are read and stored kind by kind, when a rule first asks for them."""

    def __init__(
        self,
        index: KindIndex,
        old: KindIndex,
        given: Sequence[Manifest],
        around: Surroundings,
        settings: Settings,
        overruns: dict[Rule, int],
    ) -> None:
        """`old` holds the former state of what has changed."""
        self._index, self._old, self._given, self.around = index, old, given, around
        self._settings, self.params_of, self.overruns = settings, settings.params_of, overruns
        self.shared_lets: dict[tuple[Policy, str, Profile], Value] = {}
        self._sources: dict[int, Source | None] = {}
        """Where each of the objects that rules were handed is from, by its id."""
        self._kinds: dict[tuple[str, str, str], _OfKind | None] = {}
        """By group, kind and target. With no target, they are of the whole set."""
        self._targets_apart: set[str] = set()
        self._old_names: dict[tuple[str, str], set[Name]] = {}
        self._holders_of: dict[tuple[Rule, str, str], Holders] = {}
        self._secret_values: set[str] = set()

    def with_index(self, index: KindIndex) -> "ObjectSet":
        """Return the same cluster with other members."""
        return ObjectSet(index, self._old, self._given, self.around, self._settings, self.overruns)

    @cached_property
    def known_kinds(self) -> dict[str, list[str]]:
        return self.around.known_kinds()

    def kind_of(self, api_version: str, kind: str) -> Kind | None:
        return self.around.kind_of(api_version, kind, None)

    def secret_values(self) -> set[str]:
        """Return the values of the Secrets that rules have asked this set for."""
        return self._secret_values

    def as_document(self, manifest: Manifest) -> Stored:
        """Take it for no object, whatever keys it has: only rules that match its file apply."""
        source = manifest.document.source
        profile = self.around.profile_of(source)
        plan = self.around.planner_for(source, None).for_document(
            manifest.value, source.name, profile
        )
        return Stored(Subject(manifest.value, None, None, source, self, profile), plan, [])

    def store(
        self, manifest: Manifest, old: Manifest | None = None, way: Way = Way.CLIENT
    ) -> Stored:
        value, source = manifest.value, manifest.document.source
        if not is_object(value):
            return self.as_document(manifest)

        def default_old(stored: Value) -> None:
            self._with_defaults(stored, None, source)[0].release()

        kind = self.around.kind_of(value["apiVersion"], value["kind"], source)
        profile = self.around.profile_of(source)
        admitted = admit(_as_sent(manifest), old and _as_sent(old), kind, default_old, profile, way)
        subject, plan = self._with_defaults(admitted.object, admitted.old_object, source)
        subject.release()  # a `let` may have read a field before its default was there
        if plan.mutations:
            evaluate(plan.mutations, subject)
            subject.release()
            evaluate(plan.defaults, subject)
            subject.release()
        subject.written = value
        subject.way, subject.depends_on_way = way, admitted.depends_on_way
        findings = admitted.findings
        if subject.removed:
            findings = [each for each in findings if not _is_dropped_with(each, subject.removed)]
        if findings and kind and (plan.mutations or not kind.is_built_in):
            findings = [each for each in findings if not _is_filled_in(each, subject.object)]
        return Stored(subject, plan, findings)

    def removed(self, manifest: Manifest) -> Stored | None:
        """Return an object that the change removes, if there are rules on that."""
        value, source = manifest.value, manifest.document.source
        kind = self.around.kind_of(value["apiVersion"], value["kind"], source)
        planner, profile = self.around.planner_for(source, kind), self.around.profile_of(source)
        plan = planner.plan(kind, value, source.name, "delete", profile, self._namespace_named)
        if plan.rules is None:
            return None
        stored = self.store(manifest).subject.object
        namesakes = self._of_kind(group_of(value["apiVersion"]), value["kind"]).by_name
        if any(each.source for each in namesakes.get(_name_of(stored), ())):
            return None
        return Stored(Subject(stored, stored, kind, source, self, profile), plan, [])

    def objects(self, group: str, kind: str) -> list[Value]:
        return self._of_kind(group, kind).objects

    def deployed_with(self, source: Source, group: str, kind: str) -> list[Value]:
        known, unit = self._of_kind(group, kind), self.around.unit_of(source)
        if unit not in known.by_unit:
            known.by_unit[unit] = [e for e in known.objects if self.is_deployed_with(source, e)]
        return known.by_unit[unit]

    def is_deployed_with(self, source: Source, stored: Value) -> bool:
        other, unit_of = self._sources.get(id(stored)), self.around.unit_of
        return other is None or unit_of(other) == unit_of(source)

    def lookup(
        self, group: str, kind: str, namespace: str, name: str, near: Source | None = None
    ) -> Value:
        """Return an object, or None. Of namesakes, the nearest."""
        wanted = (namespace or DEFAULT_NAMESPACE, name)
        found = self._in_own_target(group, kind, wanted, near)
        found = found or self._of_kind(group, kind).by_name.get(wanted, [])
        if not found:
            return None
        if len(found) == 1 or near is None:
            return found[-1].object
        return max(reversed(found), key=lambda each: _nearness(each.source, near)).object

    def may_have_namesakes(self, group: str, kind: str, stored: Value) -> bool:
        known = self._kinds.get((group, kind, ""))
        return not known or len(known.by_name.get(_name_of(stored), ())) != 1

    def nearest_name(self, group: str, kind: str, namespace: str, name: str) -> str | None:
        tree = self._of_kind(group, kind).name_trees.get(namespace or DEFAULT_NAMESPACE)
        return tree.nearest(name) if tree else None

    def was_removed(
        self, group: str, kind: str, namespace: str, name: str, near: Source | None = None
    ) -> bool:
        """Whether the change takes such an object out of the set."""
        if (group, kind) not in self._old_names:
            self._old_names[group, kind] = {
                _name_of(self.store(each).subject.object)
                for each in self._old.manifests(group, kind)
            }
        was_there = (namespace or DEFAULT_NAMESPACE, name) in self._old_names[group, kind]
        return was_there and self.lookup(group, kind, namespace, name, near) is None

    def documents(self, pattern: str) -> list[Value]:
        values = (
            e.value for source in self.around.files_named(pattern) for e in manifests_of(source)
        )
        return [each for each in values if type(each) is dict and not is_object(each)]

    def removed_objects(self, group: str, kind: str) -> list[Value]:
        old = (self.store(each).subject.object for each in self._old.manifests(group, kind))
        return [each for each in old if self.lookup(group, kind, *_name_of(each)) is None]

    def is_given(self, stored: Value) -> bool:
        return id(stored) in self._sources and self._sources[id(stored)] is None

    def misshapen_in(self, words: set[str]) -> Iterator[Route]:
        """Yield the faulty fields of the inputs whose kinds are among `words`."""
        for (_, kind, _), known in self._kinds.items():
            if known and kind in words:
                yield from (route for route in known.misshapen if words.intersection(route[-2:]))

    def others_with(self, rule: Rule, key: Hashable, subject: Subject) -> list[str]:
        """Name the other objects in which a rule that is `across` the set meets this key."""
        api_version, kind = subject.object["apiVersion"], subject.object["kind"]
        kinds = {name for each in rule.selectors for name in each.kinds if name in self.known_kinds}
        types = {
            (group_of(version), name)
            for name in kinds - {kind}
            for version in self.known_kinds[name]
        }
        scoped = _scoped(key, rule, subject.object)
        labels = [
            label
            for of in sorted({(group_of(api_version), kind), *types})
            for label in islice(self._holders(rule, *of).get(scoped, {}).values(), 2)
        ]
        if (own := _label_of(subject.object)) in labels:
            labels.remove(own)
        return labels

    def _holders(self, rule: Rule, group: str, kind: str) -> Holders:
        if (rule, group, kind) not in self._holders_of:
            holders = self._holders_of[rule, group, kind] = defaultdict(dict)
            with_fresh_budget(self._collect, rule, self._of_kind(group, kind).members, holders)
        return self._holders_of[rule, group, kind]

    def _collect(self, rule: Rule, members: Sequence[_Member], holders: Holders) -> None:
        def note(scope: Value) -> bool:
            stored = scope.subject.object
            if rule.unique and (key := rule.unique.run(scope)) is not None:
                # Namesakes are one object, but each `generateName` makes a new one.
                label, is_named = _label_of(stored), metadata_text(stored, "name")
                identity = label if is_named else id(stored)
                holders[_scoped(hash_key(key), rule, stored)][identity] = label
            return True

        noting, plans = (
            replace(rule, unique=None, assertion=Watched("", note)),
            dict[ObjectType, Value](),
        )
        for stored, source in ((e.object, e.source or Source("", "")) for e in members):
            kind = self.around.kind_of(stored["apiVersion"], stored["kind"], source)
            of = ObjectType(stored["apiVersion"], stored["kind"], kind is not None)
            if of not in plans:
                plans[of] = self.around.planner_for(source, kind).only(noting, of)
            fitting = (each for each in rule.selectors if each.takes_type(of))
            if any(e.takes_object(stored, source.name, self._namespace_named) for e in fitting):
                subject = Subject(stored, None, kind, source, self, self.around.profile_of(source))
                evaluate(plans[of], subject)
                subject.release()

    def _namespace_named(self, name: str) -> Value:
        return self.lookup("", "Namespace", "", name)

    def _with_defaults(self, stored: Value, old: Value, source: Source) -> tuple[Subject, Plan]:
        kind = self.around.kind_of(stored["apiVersion"], stored["kind"], source)
        profile, planner = self.around.profile_of(source), self.around.planner_for(source, kind)
        plan = planner.plan(
            kind,
            stored,
            source.name,
            "create" if old is None else "update",
            profile,
            self._namespace_named,
        )
        subject = Subject(stored, old, kind, source, self, profile)
        evaluate(plan.defaults, subject)
        return subject, plan

    def _in_own_target(
        self, group: str, kind: str, name: Name, near: Source | None
    ) -> list[_Member]:
        """None can be nearer, so finding one here spares building the rest of the set."""
        target = near.destination.target if near else ""
        if not target or (group, kind, "") in self._kinds:
            return []
        if len(self._targets_apart) < _MOST_TARGETS_APART:
            self._targets_apart.add(target)
        if target not in self._targets_apart:
            return []
        return self._of_kind(group, kind, target).by_name.get(name, [])

    def _of_kind(self, group: str, kind: str, target: str = "") -> _OfKind:
        if (key := (group, kind, target)) not in self._kinds:
            self._kinds[key] = None
            self._kinds[key] = with_fresh_budget(self._gather, group, kind, target)
        if (known := self._kinds[key]) is None:
            raise CelError(f"a default of {kind} cannot ask for the objects of that kind")
        return known

    def _gather(self, group: str, kind: str, target: str) -> _OfKind:
        index = KindIndex.of(self.around.of_target(target)) if target else self._index
        inputs = list(map(self.store, _without_copies(index.manifests(group, kind))))
        names = {_name_of(each.subject.object) for each in inputs}
        given = (
            self.store(each).subject.object
            for each in (() if target else self._given)
            if each.value["kind"] == kind and group_of(each.value["apiVersion"]) == group
        )
        standing = {_name_of(each): each for each in given if _name_of(each) not in names}
        members = [_Member(each, None) for each in standing.values()]
        members += (_Member(each.subject.object, each.subject.source) for each in inputs)
        self._sources.update((id(each.object), each.source) for each in members)
        if is_secret_kind(kind):
            self._secret_values |= hidden_texts(*(each.object for each in members))
        misshapen = [found.route for each in inputs for found in each.of_schema if found.misshapen]
        return _OfKind(members, misshapen)


def _as_sent(manifest: Manifest) -> Value:
    """Give an object its deployer's namespace. The server drops that of a cluster-scoped one."""
    value, namespace = manifest.value, manifest.document.source.destination.namespace
    if (
        not namespace
        or type(value.get("metadata")) is not dict
        or value["metadata"].get("namespace")
    ):
        return value
    return value | {"metadata": value["metadata"] | {"namespace": namespace}}


def _without_copies(manifests: Sequence[Manifest]) -> Iterator[Manifest]:
    """Overlays and sets of values that make the very same object of one file make one object."""
    seen: dict[tuple[str, str, str], list[Manifest]] = defaultdict(list)
    for each in manifests:
        source = each.document.source
        earlier = seen[source.name, namespace_of(each), metadata_text(each.value, "name")]
        if not any(
            e.document.source is not source and e.value == each.value for e in earlier[-20:]
        ):
            earlier.append(each)
            yield each


def _nearness(source: Source | None, to: Source) -> tuple[bool, int]:
    if source is None:
        return False, -1
    return source.destination.target == to.destination.target, shared_folders(
        source.place, to.place
    )


def _is_filled_in(finding: Finding, stored: Value) -> bool:
    """A webhook's defaults and a policy's mutations come before validation."""
    is_missing = finding.rule.endswith("/required-field")
    return is_missing and value_at(stored, finding.route) is not ABSENT


def _is_dropped_with(finding: Finding, removed: Mapping[Route, list[str]]) -> bool:
    """A field is decoded before it is dropped, so only what fails in decoding still counts."""
    is_undecodable = finding.misshapen and not finding.rule.endswith("/required-field")
    if is_undecodable or finding.rule.endswith("/unknown-field"):
        return False
    route = finding.route
    return any(step in removed.get(route[:index], ()) for index, step in enumerate(route))


def _scoped(key: Hashable, rule: Rule, stored: Value) -> Hashable:
    return key if rule.across == "set" else (_name_of(stored)[0], key)


def _name_of(stored: Value) -> Name:
    return metadata_text(stored, "namespace") or DEFAULT_NAMESPACE, metadata_text(stored, "name")


def _label_of(stored: Value) -> str:
    namespace, name = _name_of(stored)
    return f"{stored['kind']} {namespace}/{name or metadata_text(stored, 'generateName')}"
