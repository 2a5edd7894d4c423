"""What is known of one cluster, and where each fact comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

STATED = "stated"
ASSUMED = "assumed"


class Fact(NamedTuple):
    version: str
    """As `X.Y.Z[-pre]`."""
    source: str
    """STATED, or else words for the summary."""
    is_known: bool = True


@dataclass(frozen=True, eq=False)
class Profile:
    components: Mapping[str, Fact] = field(default_factory=dict)

    @cached_property
    def versions(self) -> dict[str, str]:
        return {name: fact.version for name, fact in self.components.items() if fact.version}

    @cached_property
    def key(self) -> tuple[tuple[str, str], ...]:
        """Profiles with one key have the same rules."""
        return tuple(sorted(self.versions.items()))

    def knows(self, component: str) -> bool:
        """Whether its version is stated or pinned, and not merely assumed."""
        return component in self.components and self.components[component].is_known
