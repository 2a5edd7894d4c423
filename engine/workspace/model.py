"""What a check is given: sets of sources, each with its part in what is deployed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

from policycheck.engine.cluster.catalog import Definition
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.report import Skipped, UncheckedTarget, Violation
from policycheck.engine.model.route import Route
from policycheck.engine.workspace.config import SetConfig

REPOSITORY = "repository"
"""The set of all that nothing puts into another."""


class Role(Enum):
    APPLIED = "its objects are sent to the cluster as they are"
    UNBUILT = "a build that was not run may still change its objects"
    UNDEPLOYED = "it lies among kustomize's files, and nothing lists it"
    PATCH = "its objects lack fields by design"
    SETTINGS = "it steers a build, and holds no objects for the cluster"
    INPUT = "a build has read it, and its objects are judged in what that gave"
    SKIPPED = "it is not meant for the cluster"


class History(Enum):
    PAIRED = "its objects update those of the old state that they pair with"
    UNCHANGED = "the cluster holds its objects just as they are"
    NONE = "its objects are judged as new"


@dataclass(frozen=True, slots=True)
class Entry:
    source: Source
    role: Role = Role.APPLIED
    path: str = ""
    """The file of the tree that it is, or is made from."""
    history: History = History.PAIRED
    placeholders: Collection[str] | None = None
    """The syntaxes that a tool may still fill in. None is all."""
    may_change: Callable[[Manifest], Collection[str] | None] | None = None
    """If it is not built: the fields of an object that the build may change. None is any."""
    reason: str = ""
    """For SKIPPED."""
    may_feed_secret: bool = False
    """Any of its lines may hold a value that a build puts into a Secret."""
    is_foreign: bool = False
    """It is made from a third party's chart or base."""
    awaits_value: Callable[[Manifest, Route], bool] | None = None
    """For a chart that nothing installs: whether a field is one that its users must set."""
    takes: Callable[[Document], bool] | None = None
    """Which of its documents are judged, if not all."""

    @property
    def holds_objects(self) -> bool:
        return self.role in (Role.APPLIED, Role.UNBUILT, Role.UNDEPLOYED)


class TargetFault(NamedTuple):
    """What is wrong with a target as a whole."""

    violation: Violation
    explained_by: frozenset[str] = frozenset()
    """An error in one of these files is the same fault, and says it better."""


class Members(Protocol):
    """The sources of one set. They are read, and built, when they are first asked for."""

    def holding(self, *kinds: str) -> Sequence[Source]:
        """Return those that may hold an object of the first kind, and name the others."""

    def deploying(self, kind: str, *, is_plain: bool = False) -> Sequence[Source]:
        """As `holding`, without those that nothing deploys. `apps/` stands for a whole group.

        `is_plain` spares those in which the kind is computed.
        """

    def of_target(self, name: str) -> Sequence[Source]:
        """Return those of one target, without building any other."""

    def pinning(self) -> Sequence[Source]:
        """Return those that may pin a known component."""

    def served_kinds(self) -> Sequence[tuple[str, str]]:
        """Return the apiVersions and kinds that its CRDs serve."""

    def named(self, pattern: str) -> Sequence[Source]:
        """Return the files whose paths fit a pattern, as they are written."""

    def mentions(self, pattern: str) -> bool:
        """Whether any file around it matches, manifest or not. This reads them all."""

    def replaced_words(self) -> Collection[str]:
        """Return the words that the scripts around it replace."""


class Schemas(Protocol):
    """The catalogues, for kinds that have no CRD."""

    def definition_of(self, api_version: str, kind: str) -> Definition | None: ...

    def awaits_sync(self, api_version: str, kind: str) -> bool: ...


@dataclass(frozen=True)
class ClusterSet:
    """The targets that share a cluster."""

    name: str
    entries: Sequence[Entry]
    """What is to be judged."""
    members: Members
    old: Sequence[Source] = ()
    """The former state of what has changed in it."""
    is_declared: bool = False
    """The config or a deployer says that all of it is deployed together."""
    shares_pins_of: Sequence[Members] = ()
    shares_crds_of: Sequence[Members] = ()
    """Where to look, in turn, for what the set itself lacks."""
    stated: SetConfig = field(default_factory=SetConfig)
    """What the config says of this set alone."""
    catalogs: Schemas | None = None
    targets: Mapping[str, str | None] = field(default_factory=dict)
    """The names of those that are judged, each with the reason if it was not built."""


class Files(Protocol):
    """The files that violations may stand in, by their names."""

    def source_named(self, name: str) -> Source | None: ...

    def why_read_only(self, name: str) -> str | None: ...


@dataclass(frozen=True, kw_only=True)
class Change:
    """The old state, for rules on updates and for version bumps."""

    old: Sequence[Source] = ()
    new: Sequence[Source] = ()
    """What stands in its place, whether that is judged or not."""
    old_pinning: Sequence[Source] = ()
    new_pinning: Sequence[Source] = ()
    """The part of both whose bumps are judged."""
    are_apart: Callable[[Source, Source], bool] = lambda old, new: False
    """Whether an old and a new source are for different clusters."""
    redefined_kinds: Collection[str] = ()
    """Their CRDs change, so their unchanged objects must fit as if they were new."""


@dataclass(frozen=True, kw_only=True)
class Workspace:
    sets: Sequence[ClusterSet]
    chosen: Sequence[Source]
    """The files that were named, found or changed."""
    change: Change = field(default_factory=Change)
    standing: Sequence[Manifest] = ()
    """Objects that stand in the cluster, besides the library's."""
    files: Files | None = None
    faults: Sequence[TargetFault] = ()
    unchecked: Sequence[UncheckedTarget] = ()
    unbuilt: Collection[str] = ()
    """The names of the files that go into a target which was not built."""
    skipped: Sequence[Skipped] = ()
    may_be_empty: bool = False
    """It is no fault if it holds nothing to check, as when a commit touches no manifest."""
