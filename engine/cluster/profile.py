"""What is known of one cluster, and where each fact comes from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.model.traits import trait

STATED = "stated"
ASSUMED = "assumed"


class Way(StrEnum):
    """How an object reaches the API server."""

    CLIENT = "client"
    SERVER = "server"
    REPLACE = "replace"
    TYPED_SERVER = "typed-server"
    """Server-side, after a built-in kind is decoded and any `status` dropped, as Flux does."""
    PATCH = "patch"
    """A three-way patch that sends nulls and keeps no annotation, as Helm 3 makes."""

    @property
    def is_server_side(self) -> bool:
        return self in (Way.SERVER, Way.TYPED_SERVER)


class Fact(NamedTuple):
    version: str
    """As `X.Y.Z[-pre]`."""
    source: str
    """STATED, or else words for the summary."""
    is_known: bool = True


@dataclass(frozen=True, eq=False)
class Profile:
    components: Mapping[str, Fact] = field(default_factory=dict)
    gates: Mapping[str, bool] = field(default_factory=dict)
    """The feature gates that are stated."""
    way: Way | None = None
    """The way of applying, if that is stated."""
    turns_on: Callable[[str], bool] = lambda gate: False
    """Whether some file seems to turn a gate on, as the settings of an API server would."""

    @cached_property
    def versions(self) -> dict[str, str]:
        return {name: fact.version for name, fact in self.components.items() if fact.version}

    @cached_property
    def key(self) -> tuple[tuple[str, str], ...]:
        """Profiles with one key have the same rules."""
        gates = ((name, str(is_on)) for name, is_on in self.gates.items())
        return tuple(sorted((*self.versions.items(), *gates)))

    @cached_property
    def minor(self) -> int:
        """That of Kubernetes, or the nearest whose fields and validation are known."""
        supported = trait("minors")
        minor = int(self.versions.get("kubernetes", "1.34").split(".")[1])
        return int(min(max(minor, supported["oldest"]), supported["newest"]))

    def is_gate_on(self, gate: str) -> bool:
        since = trait("gatesOnSince").get(gate)
        return self.gates.get(gate, since is not None and self.minor >= since)

    def may_gate_be_on(self, gate: str) -> bool:
        """Whether it is off only by assumption."""
        return gate not in self.gates and (not self.knows("kubernetes") or self.turns_on(gate))

    def knows(self, component: str) -> bool:
        """Whether its version is stated or pinned, and not merely assumed."""
        return component in self.components and self.components[component].is_known


def about_gate(gate: str) -> str:
    since = trait("gatesOnSince").get(gate)
    return f"the feature gate {gate}" + (
        f", which is on from Kubernetes 1.{since}" if since else ""
    )


STATE_VERSION = (
    "State your cluster's version with --component kubernetes=VERSION, or in the config."
)
