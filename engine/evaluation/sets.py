"""A set: the objects that will share a cluster, and what is known of that cluster."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.cel.budget import with_fresh_budget
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents.index import KindIndex, group_of, is_object, metadata_text
from policycheck.engine.documents.secrets import hidden_texts
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.plans import Plan, Planner
from policycheck.engine.evaluation.scope import Subject
from policycheck.engine.evaluation.walk import evaluate
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.suggest import NameTree
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.selectors import ObjectType
from policycheck.engine.policy.settings import Settings

_SECRETS = ("", "Secret")


class Stored(NamedTuple):
    """An object as `kubectl apply` would leave it, ready for its rules."""

    subject: Subject
    plan: Plan
    of_schema: list[Finding]


class _Members(NamedTuple):
    objects: list[Value]
    by_name: dict[tuple[str, str], Value]
    misshapen: list[Route]


class ObjectSet:
    """Its objects are read and stored kind by kind, when a rule first asks for them."""

    def __init__(
        self,
        index: KindIndex,
        given: Sequence[Manifest],
        versions: Mapping[str, str],
        catalog: Catalog,
        planner: Planner,
        settings: Settings,
    ) -> None:
        self.index, self.catalog, self.planner = index, catalog, planner
        self.versions = dict(versions)
        self.versions_key = tuple(sorted(versions.items()))
        self.params_of = settings.params_of
        self.shared_lets: dict[tuple[Policy, str], Value] = {}
        self._given = given
        self._names: dict[tuple[str, str], dict[str, NameTree]] = {}
        self._given_ids: set[int] = set()
        self._members: dict[tuple[str, str], _Members | None] = {}

    @cached_property
    def known_kinds(self) -> dict[str, list[str]]:
        return self.catalog.known_kinds()

    def secret_values(self) -> set[str]:
        """Return the values of the Secrets that rules have asked this set for."""
        return self._secret_values if self._members.get(_SECRETS) else set()

    @cached_property
    def _secret_values(self) -> set[str]:
        return hidden_texts(*self.objects(*_SECRETS))

    def store(self, value: Value, old: Value, file: str) -> Stored:
        if not is_object(value):
            plan = self.planner.plan(ObjectType("", ""), value, file, False, self.versions_key)
            return Stored(Subject(value, None, None, file, self), plan, [])

        def default_old(stored: Value) -> None:
            self._with_defaults(stored, None, file)[0].release()

        kind = self.catalog.find(value["apiVersion"], value["kind"])
        admitted = admit(value, old, kind, default_old)
        subject, plan = self._with_defaults(admitted.object, admitted.old_object, file)
        subject.release()  # a `let` may have read a field before its default was there
        findings = admitted.findings
        if subject.removed:
            findings = [each for each in findings if not _is_dropped_with(each, subject.removed)]
        return Stored(subject, plan, findings)

    def objects(self, group: str, kind: str) -> list[Value]:
        return self._of_kind(group, kind).objects

    def lookup(self, group: str, kind: str, namespace: str, name: str) -> Value:
        """Return an object, or None."""
        return self._of_kind(group, kind).by_name.get((namespace or "default", name))

    def nearest_name(self, group: str, kind: str, namespace: str, name: str) -> str | None:
        if (group, kind) not in self._names:
            names = defaultdict(list)
            for space, each in self._of_kind(group, kind).by_name:
                names[space].append(each)
            self._names[group, kind] = {space: NameTree(names[space]) for space in names}
        tree = self._names[group, kind].get(namespace or "default")
        return tree.nearest(name) if tree else None

    def is_given(self, stored: Value) -> bool:
        return id(stored) in self._given_ids

    def misshapen_in(self, words: set[str]) -> Iterator[Route]:
        """Yield the faulty fields of the inputs whose kinds are among `words`."""
        for (_, kind), members in self._members.items():
            if members and kind in words:
                yield from (route for route in members.misshapen if words.intersection(route[-2:]))

    def _with_defaults(self, stored: Value, old: Value, file: str) -> tuple[Subject, Plan]:
        kind = self.catalog.find(stored["apiVersion"], stored["kind"])
        of = ObjectType(stored["apiVersion"], stored["kind"], kind is not None)
        plan = self.planner.plan(of, stored, file, old is not None, self.versions_key)
        subject = Subject(stored, old, kind, file, self)
        evaluate(plan.defaults, subject)
        return subject, plan

    def _of_kind(self, group: str, kind: str) -> _Members:
        if (group, kind) not in self._members:
            self._members[group, kind] = None
            self._members[group, kind] = with_fresh_budget(self._gather, group, kind)
        if (members := self._members[group, kind]) is None:
            raise CelError(f"a default of {kind} cannot ask for the objects of that kind")
        return members

    def _gather(self, group: str, kind: str) -> _Members:
        inputs = list(self._stored(self.index.manifests(group, kind)))
        given = self._stored(
            each
            for each in self._given
            if each.value["kind"] == kind and group_of(each.value["apiVersion"]) == group
        )
        by_name = {_name_of(each.subject.object): each.subject.object for each in inputs}
        standing = {_name_of(each.subject.object): each.subject.object for each in given}
        standing = {name: stored for name, stored in standing.items() if name not in by_name}
        self._given_ids.update(map(id, standing.values()))
        objects = [*standing.values(), *(each.subject.object for each in inputs)]
        misshapen = [found.route for each in inputs for found in each.of_schema if found.misshapen]
        return _Members(objects, standing | by_name, misshapen)

    def _stored(self, manifests: Iterable[Manifest]) -> Iterator[Stored]:
        return (self.store(each.value, None, each.document.source.name) for each in manifests)


def _is_dropped_with(finding: Finding, removed: Mapping[Route, list[str]]) -> bool:
    """A field is decoded before it is dropped, so only what fails in decoding still counts."""
    is_undecodable = finding.misshapen and not finding.rule.endswith("/required-field")
    if is_undecodable or finding.rule.endswith("/unknown-field"):
        return False
    route = finding.route
    return any(step in removed.get(route[:index], ()) for index, step in enumerate(route))


def _name_of(stored: Value) -> tuple[str, str]:
    return metadata_text(stored, "namespace") or "default", metadata_text(stored, "name")
