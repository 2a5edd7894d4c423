"""The one rule model. Policies, CRDs, admission policies and upgrade records all become this."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from policycheck.engine.cel.analysis import called_functions, free_variables
from policycheck.engine.cel.environment import Definition, Environment
from policycheck.engine.cel.values import TYPE_NAMES
from policycheck.engine.model.findings import Finding, Severity
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.expressions import Expression, Variables
from policycheck.engine.policy.paths import Path
from policycheck.engine.policy.selectors import Selector
from policycheck.engine.policy.variables import DIFFERS_BY_OBJECT

Operation = Literal["create", "update", "delete"]
_EVERYTHING = (Selector(),)
_WORD = re.compile(r"[\w-]+")


class Computed(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def run(self) -> Callable[[Variables], Value]: ...


class Worded(Protocol):
    def render(self, variables: Variables) -> str: ...


class Pointer(Protocol):
    def route(self, variables: Variables, start: Route) -> Route: ...


class Unanswerable(Exception):
    """Only a cluster can evaluate the rule. It is reported as unchecked, for this reason."""


class Policy:
    """What the files of one name share."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.params: dict[str, Value] = {}
        self.let_sources: dict[str, str] = {}
        self.functions: dict[str, Definition] = {}
        self.uses: list[Policy] = []
        self.components: set[str] = set()
        """What its files are about."""
        self._names: dict[str, set[str]] = {}

    @cached_property
    def environment(self) -> Environment:
        return Environment("policy", self.functions)

    @cached_property
    def lets(self) -> dict[str, Computed]:
        return {name: Expression(text, self.environment) for name, text in self.let_sources.items()}

    def is_about_object(self, let: str) -> bool:
        """Whether a `let` value may differ among the objects of a set."""
        return not DIFFERS_BY_OBJECT.isdisjoint(self._names_behind(let))

    def looks_up(self, let: str) -> bool:
        return "lookup" in self._names_behind(let)

    def _names_behind(self, let: str) -> set[str]:
        """Return the variables and functions that a `let` reads, also through others."""
        if let in self._names:
            return self._names[let]
        read: set[str] = set()
        called: set[str] = set()
        unread = [Definition((), self.let_sources[let])]
        while unread:
            parameters, source = unread.pop()
            variables = free_variables(source, self.environment).keys() - {*parameters, *read}
            variables |= (TYPE_NAMES.keys() & self.let_sources.keys()) - read  # these hide a type
            functions = called_functions(source, self.environment).keys() - called
            lets = variables & self.let_sources.keys()
            unread += (Definition((), self.let_sources[name]) for name in lets)
            unread += (self.functions[name] for name in functions & self.functions.keys())
            read |= variables
            called |= functions
        return self._names.setdefault(let, read | called)

    def words_behind(self, sources: Iterable[str]) -> set[str]:
        """Return the words of some CEL, and of the `let` values and functions that it may use."""
        words: set[str] = set()
        unread = list(sources)
        while unread:
            text = unread.pop()
            for word in {*_WORD.findall(text), *_WORD.findall(text.replace("-", " "))} - words:
                words.add(word)
                if word in self.let_sources:
                    unread.append(self.let_sources[word])
                if word in self.functions:
                    unread.append(self.functions[word].body)
        return words

    def sources_behind(self, sources: Iterable[str]) -> list[str]:
        """Return some CEL, with that of the `let` values and functions that it may use."""
        own = list(sources)
        words = self.words_behind(own)
        own += (self.let_sources[word] for word in words if word in self.let_sources)
        return own + [self.functions[word].body for word in words if word in self.functions]


class AdmissionKind(NamedTuple):
    """An entry of a policy's `admission`."""

    policy: Policy
    selector: Selector
    when: Computed
    policies: Computed
    applies: Computed | None


class Repair(NamedTuple):
    action: Literal["set", "remove", "rename"]
    field: Pointer | None
    value: Callable[[Variables], Value] | None


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A rule, or a default. Exactly one of the fields under "the check" is set."""

    id: str
    policy: Policy
    description: str = ""
    source: str = ""
    severity: Severity = "error"
    failure_severity: Severity = "error"
    """How grave it is if the rule cannot be evaluated."""
    enabled: bool = True
    is_built_in: bool = False

    selectors: tuple[Selector, ...] = _EVERYTHING
    at: tuple[Path, ...] = ((),)
    operation: Operation | None = None
    """None is both "create" and "update"."""
    requires: tuple[tuple[str, str], ...] = ()
    unless_gate: str | None = None
    where_incomplete: Literal["keep", "warn", "skip"] = "keep"
    needs_old_self: bool = False
    optional_old_self: bool = False
    lets: Mapping[str, Computed] | None = None
    item_lets: tuple[str, ...] = ()
    """The `let` values that depend on `item`."""
    when: Computed | None = None
    each: Computed | None = None

    # The check.
    assertion: Computed | None = None
    unique: Computed | None = None
    across: Literal["set", "namespace"] | None = None
    schema: Callable[[Value], list[Finding]] | None = None
    default_values: Mapping[str, Value] | None = None
    default_value: Computed | None = None
    removes: Sequence[str] = ()
    mutates: bool = False
    """Its assertion changes the object, and so runs before all others."""

    field: Pointer | None = None
    points_at_failures: bool = False
    """`field` also says where the rule cannot be evaluated."""
    at_key: bool = False
    offset: Computed | None = None
    message: Worded | None = None
    help: Worded | None = None
    repairs: tuple[Repair, ...] = ()
    sources: Callable[[], Iterable[str]] = tuple
    """All its CEL, to tell which fields it reads."""
    file: str = ""
    """For an admission policy, where that is written."""

    @property
    def is_for_updates(self) -> bool:
        return self.operation == "update" or self.needs_old_self
