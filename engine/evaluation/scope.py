"""The variables that CEL sees at one place, each computed when it is first read."""

import marshal
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, Protocol

from policycheck.engine.cel.budget import spend_on_object, with_fresh_budget
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import OPTIONAL_NONE, optional_of
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.pairing import old_value_at
from policycheck.engine.cluster.profile import Profile, Way
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import ABSENT, IntoYaml, Route, Value, field_path, value_at
from policycheck.engine.policy.model import Computed, Policy, Rule

_FAILED_LET_STEPS = 100


class Cluster(Protocol):
    """What an object's rules may know beyond the object."""

    @property
    def known_kinds(self) -> dict[str, list[str]]: ...

    @property
    def shared_lets(self) -> dict[tuple[Policy, str, Profile], Value]: ...

    @property
    def overruns(self) -> dict[Rule, int]:
        """How often each rule has reached a limit in this run."""

    def params_of(self, policy: Policy) -> dict[str, Value]: ...

    def secret_values(self) -> set[str]: ...

    def others_with(self, rule: Rule, key: Hashable, subject: "Subject") -> list[str]: ...


class Subject:
    """One object under check, as stored, and what has been found in it."""

    def __init__(
        self,
        stored: Value,
        old: Value,
        kind: Kind | None,
        source: Source,
        cluster: Cluster,
        profile: Profile,
    ) -> None:
        self.object, self.old, self.kind = stored, old, kind
        self.source, self.cluster, self.profile = source, cluster, profile
        self.way, self.depends_on_way, self.has_read_way = Way.CLIENT, False, False
        """How it was applied, and whether its schema or a rule may say else under another way."""
        self.has_read_namesake = False
        """Whether any `lookup` so far gave it what another object may not get."""
        self.written: Value = None
        """The object as its manifest has it."""
        self.findings: list[Finding] = []
        self.failures: list[Failure] = []
        self.removed: dict[Route, list[str]] = {}
        """The fields that defaults took away, by the route of what held them."""
        self._scopes: dict[Policy, Scope] = {}
        self._size = 0

    def size(self) -> int:
        self._size = self._size or len(marshal.dumps(self.object, 2))
        return self._size

    def old_at(self, route: Route) -> Value:
        """Return the stored counterpart of a value, or ABSENT."""
        if self.old is None:
            return ABSENT
        return _old_at(route, self.object, self.old, self.kind)

    def policy_scope(self, policy: Policy) -> "Scope":
        if policy not in self._scopes:
            frame = Frame(self.object, (), None, None, False)
            self._scopes[policy] = Scope(policy, self, frame, (), None, None)
        return self._scopes[policy]

    def unanswered(self) -> set[tuple[str, str]]:
        """Return the rules that had no answer, each with the reason."""
        return {(e.finding.rule, e.finding.message) for e in self.failures if e.unanswerable}

    def release(self) -> None:
        """Break the cycle with its scopes, so that memory is freed at once."""
        self._scopes.clear()
        self._size = 0


class Failure(NamedTuple):
    """A rule that could not be evaluated."""

    finding: Finding
    words: set[str]
    """What the rule mentions, to tell whether a misshapen field is the cause."""
    unanswerable: bool = False
    is_own: bool = False
    """The rule is the user's, who would take its silence for a pass."""


class Frame:
    """One occurrence of a part, or the object itself."""

    __slots__ = ("candidates", "incomplete", "outer", "place_scope", "root", "route")

    def __init__(
        self,
        root: Value,
        route: Route,
        outer: "Frame | None",
        place_scope: "Scope | None",
        incomplete: bool,
    ) -> None:
        self.root, self.route, self.outer = root, route, outer
        self.place_scope, self.incomplete = place_scope, incomplete
        self.candidates: Any = None
        """What `unique` rules have met here."""


class Scope(dict[str, Any]):
    __slots__ = ("frame", "key", "lets", "parent", "policy", "route", "subject")

    def __init__(
        self,
        policy: Policy,
        subject: Subject,
        frame: Frame,
        route: Route,
        parent: Value,
        key: Value,
    ) -> None:
        self.policy, self.subject, self.frame = policy, subject, frame
        self.route, self.parent, self.key = route, parent, key
        self.lets: Mapping[str, Computed] | None = None

    def __missing__(self, name: str) -> Value:
        if self.lets and name in self.lets:
            value = _computed(self.lets[name], self)
        else:
            built_in = _BUILT_IN.get(name)
            value = built_in(self) if built_in else self._inherited(name)
        self[name] = value
        return value

    def with_values(self, **values: Value) -> "Scope":
        scope = Scope(self.policy, self.subject, self.frame, self.route, self.parent, self.key)
        scope.update(self, **values)
        scope.lets = self.lets
        return scope

    def _inherited(self, name: str) -> Value:
        subject, policy = self.subject, self.policy
        frame: Frame | None = self.frame
        while frame:
            place = frame.place_scope
            if place is not None and place.lets and name in place.lets:
                return place[name]
            frame = frame.outer
        let, outermost = policy.lets[name], subject.policy_scope(policy)
        if self is not outermost:
            return outermost[name]
        if policy.is_about_object(name):
            return _computed(let, self)
        shared, key = subject.cluster.shared_lets, (policy, name, subject.profile)
        if key in shared:
            return shared[key]
        value = with_fresh_budget(_computed, let, self)  # not the reader's
        if not (subject.has_read_namesake and policy.looks_up(name)):
            shared[key] = value
        return value


def _computed(let: Computed, scope: Scope) -> Value:
    try:
        return let.run(scope)
    except CelError:
        spend_on_object(_FAILED_LET_STEPS)  # it is not remembered, so a chain of them can double
        raise


def as_optional(value: Value) -> Value:
    return OPTIONAL_NONE if value is ABSENT else optional_of(value)


def _old_at(route: Route, new: Value, old: Value, kind: Kind | None) -> Value:
    at = next((i for i, step in enumerate(route) if isinstance(step, IntoYaml)), None)
    old = old_value_at(route[:at], new, old, kind)
    if at is None or old is ABSENT:
        return old
    new, old = embedded_yaml(value_at(new, route[:at])), embedded_yaml(old)
    return ABSENT if old is ABSENT else _old_at(route[at + 1 :], new, old, None)


def _old_or_null(subject: Subject, route: Route) -> Value:
    return None if (old := subject.old_at(route)) is ABSENT else old


_BUILT_IN: dict[str, Callable[[Scope], Value]] = {
    "object": lambda scope: scope.subject.object,
    "oldObject": lambda scope: scope.subject.old,
    "objectSize": lambda scope: scope.subject.size(),
    "file": lambda scope: scope.subject.source.name,
    "params": lambda scope: scope.subject.cluster.params_of(scope.policy),
    "versions": lambda scope: scope.subject.profile.versions,
    "knownKinds": lambda scope: scope.subject.cluster.known_kinds,
    "root": lambda scope: scope.frame.root,
    "incomplete": lambda scope: scope.frame.incomplete,
    "oldRoot": lambda scope: _old_or_null(scope.subject, scope.frame.route),
    "oldSelf": lambda scope: _old_or_null(scope.subject, scope.route),
    "path": lambda scope: field_path(scope.route),
    "removed": lambda scope: scope.subject.removed.get(scope.route, []),
    "parent": lambda scope: scope.parent,
    "key": lambda scope: str(key) if isinstance(key := scope.key, str) else key,
    "$policy": lambda scope: scope.subject.policy_scope(scope.policy),
    "$subject": lambda scope: scope.subject,
    "$set": lambda scope: scope.subject.cluster,
}
