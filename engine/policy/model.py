"""The one rule model. Policies, CRDs, admission policies and upgrade records all become this."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from policycheck.engine.cel.environment import Definition, Environment
from policycheck.engine.model.findings import Finding, Severity
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.expressions import Expression, Variables
from policycheck.engine.policy.paths import Path
from policycheck.engine.policy.selectors import Selector

POLICY_VARIABLES = ("object", "oldObject", "params", "versions", "knownKinds", "file", "objectSize")
PLACE_VARIABLES = (
    "self",
    "oldSelf",
    "root",
    "oldRoot",
    "parent",
    "key",
    "path",
    "incomplete",
    "removed",
)
RULE_VARIABLES = ("item", "first")

_EVERYTHING = (Selector(),)
_OF_OBJECT = frozenset({"object", "oldObject", "file", "objectSize"})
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
        self._about_object: dict[str, bool] = {}

    @cached_property
    def environment(self) -> Environment:
        return Environment("policy", self.functions)

    @cached_property
    def lets(self) -> dict[str, Computed]:
        return {name: Expression(text, self.environment) for name, text in self.let_sources.items()}

    def is_about_object(self, let: str) -> bool:
        """Whether a `let` value may differ among the objects of a set."""
        if let not in self._about_object:
            self._about_object[let] = not _OF_OBJECT.isdisjoint(self._words_from([let]))
        return self._about_object[let]

    def words_behind(self, sources: Iterable[str]) -> set[str]:
        """Return the words of some CEL, and of the `let` values and functions that it may use."""
        return set(self._words_from(sources))

    def _words_from(self, sources: Iterable[str]) -> Iterator[str]:
        words: set[str] = set()
        unread = list(sources)
        while unread:
            text = unread.pop()
            for word in {*_WORD.findall(text), *_WORD.findall(text.replace("-", " "))} - words:
                words.add(word)
                yield word
                if word in self.let_sources:
                    unread.append(self.let_sources[word])
                if word in self.functions:
                    unread.append(self.functions[word].body)


class Place(NamedTuple):
    """Where a part is embedded."""

    part: str
    policy: Policy
    selector: Selector
    at: tuple[Path, ...]
    when: Computed | None
    lets: Mapping[str, Computed]
    incomplete: bool


class Repair(NamedTuple):
    action: Literal["set", "remove", "rename"]
    field: Pointer | None
    value: Callable[[Variables], Value] | None


class Rule:
    """A rule, or a default. Exactly one of the attributes under "the check" is set."""

    __slots__ = (
        "assertion",
        "at",
        "at_key",
        "default_value",
        "default_values",
        "description",
        "each",
        "enabled",
        "failure_severity",
        "field",
        "help",
        "id",
        "is_built_in",
        "item_lets",
        "lets",
        "message",
        "needs_old_self",
        "offset",
        "operation",
        "optional_old_self",
        "origin",
        "overruns",
        "points_at_failures",
        "policy",
        "removes",
        "repairs",
        "requires",
        "schema",
        "selectors",
        "severity",
        "source",
        "sources",
        "unique",
        "when",
        "where_incomplete",
    )

    def __init__(self, id: str, policy: Policy) -> None:
        self.id, self.policy = id, policy
        self.description = ""
        self.source = ""
        self.severity: Severity = "error"
        self.failure_severity: Severity = "error"
        """How grave it is if the rule cannot be evaluated."""
        self.enabled = True
        self.is_built_in = False
        self.overruns = 0
        """How often it has reached a limit in this run."""
        self.origin: tuple[str, Route] | None = None
        """The file that holds it, and its route in the document."""

        self.selectors: tuple[Selector, ...] = _EVERYTHING
        self.at: tuple[Path, ...] = ((),)
        self.operation: Literal["create", "update"] | None = None
        self.requires: tuple[tuple[str, str], ...] = ()
        self.where_incomplete: Literal["keep", "warn", "skip"] = "keep"
        self.needs_old_self = False
        self.optional_old_self = False

        self.lets: Mapping[str, Computed] | None = None
        self.item_lets: tuple[str, ...] = ()
        """The `let` values that depend on `item`."""
        self.when: Computed | None = None
        self.each: Computed | None = None

        # The check.
        self.assertion: Computed | None = None
        self.unique: Computed | None = None
        self.schema: Callable[[Value], list[Finding]] | None = None
        self.default_values: Mapping[str, Value] | None = None
        self.default_value: Computed | None = None
        self.removes: Sequence[str] = ()

        self.field: Pointer | None = None
        self.points_at_failures = False
        """`field` also says where the rule cannot be evaluated."""
        self.at_key = False
        self.offset: Computed | None = None
        self.message: Worded | None = None
        self.help: Worded | None = None
        self.repairs: tuple[Repair, ...] = ()
        self.sources: Callable[[], Iterable[str]] = tuple
        """All its CEL, to tell which fields it reads."""
