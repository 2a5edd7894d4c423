"""Where parts are embedded, and the one resolver of what a `match` reaches through them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from policycheck.engine.policy.entries import Entry
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.model import Computed, Policy
from policycheck.engine.policy.paths import Path
from policycheck.engine.policy.selectors import Selector

WHOLE = ""
"""Stands for the object itself among the names of parts."""

Site = TypeVar("Site")


class Place(NamedTuple):
    """Where a part is embedded."""

    part: str
    policy: Policy
    selector: Selector
    at: tuple[Path, ...]
    when: Computed | None
    lets: Mapping[str, Computed]
    incomplete: bool
    file: PolicyFile
    entry: Entry
    is_fallback: bool = False
    shape: tuple[Path, ...] = ()


def parts_of(selector: Selector) -> tuple[str, ...]:
    return selector.parts or (WHOLE,)


def parts_within(places: Iterable[Place], takes: Callable[[Selector], bool]) -> set[str]:
    """Return the parts that an object holds, given which selectors take it."""
    candidates = [place for place in places if takes(place.selector)]
    reached = [WHOLE]
    for outer in reached:
        inner = (place.part for place in candidates if outer in parts_of(place.selector))
        reached += [part for part in dict.fromkeys(inner) if part not in reached]
    return set(reached)


class Resolver(ABC, Generic[Site]):
    """Follows selectors through the places of parts, without an object at hand.

    Lint's sites are schemas, and export's are expressions.
    """

    def __init__(self, places: Sequence[Place]) -> None:
        self._places = places
        self._entered: list[str] = []
        self._sites: dict[tuple[str, int], list[Site]] = {}

    def matched(self, selectors: Sequence[Selector]) -> list[Site]:
        """Return the objects and parts that the selectors take, before any `at`."""
        sites: list[Site] = []
        for part in dict.fromkeys(name for each in selectors for name in parts_of(each)):
            own = [each for each in selectors if part in parts_of(each)]
            sites += self.narrowed(self._of_part(part), own) if part else self.objects(own)
        return sites

    @abstractmethod
    def objects(self, selectors: Sequence[Selector]) -> Iterable[Site]:
        """Return the whole objects that one of the selectors takes."""

    @abstractmethod
    def narrowed(self, sites: Sequence[Site], selectors: Sequence[Selector]) -> Iterable[Site]:
        """Return those sites of a part that lie in objects which one of the selectors takes."""

    @abstractmethod
    def entered(self, place: Place, outer: Sequence[Site]) -> Iterable[Site]:
        """Follow a place's `at` from the sites that it selects."""

    @abstractmethod
    def recurring(self, part: str, depth: int) -> list[Site] | None:
        """Return the sites of a part that lies this deep in itself, or None to go on."""

    @abstractmethod
    def gathered(self, part: str, sites: list[Site]) -> list[Site]:
        """Return all sites of a part, as they are to be kept."""

    def _of_part(self, part: str) -> list[Site]:
        depth = self._entered.count(part)
        if depth and (sites := self.recurring(part, depth)) is not None:
            return sites
        if (part, depth) not in self._sites:
            self._entered.append(part)
            try:
                own = (place for place in self._places if place.part == part)
                found = [s for e in own for s in self.entered(e, self.matched([e.selector]))]
            finally:
                self._entered.pop()
            self._sites[part, depth] = self.gathered(part, found)
        return self._sites[part, depth]
