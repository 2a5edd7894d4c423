"""What is known of each set's cluster: its CRDs, its components' versions, and its rules."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from posixpath import dirname
from typing import NamedTuple, TypeVar

from policycheck.engine.check.rulebooks import Rulebook
from policycheck.engine.cluster.catalog import CRD, CRD_GROUP, Definition, Kind
from policycheck.engine.cluster.profile import ASSUMED, STATED, Fact, Profile, Way
from policycheck.engine.documents.index import KindIndex, group_of
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.plans import Planner
from policycheck.engine.model.globs import shared_folders
from policycheck.engine.model.route import Value, text_at
from policycheck.engine.model.versions import comparable
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.bumps import Bumps
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.upgrades.shelf import Shelf
from policycheck.engine.workspace.model import ClusterSet, Members
from policycheck.engine.workspace.standing import Snapshot

Near = TypeVar("Near")


@dataclass(frozen=True)
class Shared:
    """What all sets of one check have in common."""

    settings: Settings
    formats: Formats
    shelf: Shelf
    bumps: Bumps
    planners: dict[tuple[Rulebook, tuple[Rule, ...]], Planner] = field(default_factory=dict)
    """Those for the rules of records, or for a set's own kinds. They end with the check."""
    definitions: dict[tuple[str, str, str | None], Definition | None] = field(default_factory=dict)
    differing: dict[tuple[int, int], bool] = field(default_factory=dict)
    """Whether two of those, by their ids, differ in more than their descriptions."""
    _pins: dict[int, dict[str, list[Pin]]] = field(default_factory=dict)

    def pins_of(self, members: Members) -> dict[str, list[Pin]]:
        if id(members) not in self._pins:
            formats, found = self.formats, defaultdict(list)
            sources = [each for each in members.pinning() if formats.that_may_take(each)]
            for pin in Found(sources, formats).pins if sources else ():
                if pin.version and pin.component in formats.library.components:
                    found[pin.component].append(pin)
            self._pins[id(members)] = dict(found)
        return self._pins[id(members)]


class _Crd(NamedTuple):
    manifest: Manifest
    definition: Definition


class Cluster:
    """Where a set's files disagree, the one nearer to an object wins. A tie is said to be one."""

    def __init__(
        self, members: ClusterSet, shared: Shared, rulebook: Rulebook, snapshot: Snapshot | None
    ) -> None:
        self._set, self._shared = members, shared
        self._rulebook, self._snapshot = rulebook, snapshot
        self._crds: dict[tuple[str, str], list[_Crd]] = {}
        self._contested: dict[tuple[str, str, str], Definition] = {}
        self._settings: dict[object, tuple[Profile, tuple[Rule, ...]]] = {}
        self._at_folder: dict[str, tuple[Profile, tuple[Rule, ...]]] = {}
        self._own_kinds: set[int] = set()
        self._rewritten: dict[int, Kind] = {}
        self._gates: dict[str, bool] = {}

    def kind_of(self, api_version: str, kind: str, near: Source | None) -> Kind | None:
        known = self._rulebook.catalog.find(api_version, kind)
        if (known and known.is_built_in) or "." not in api_version:
            return known
        if (key := (group_of(api_version), kind)) not in self._crds:
            self._crds[key] = self._find_crds(*key)
        definition: Definition | None = None
        if crds := self._crds[key]:
            definition = (
                crds[0].definition if len(crds) == 1 else self._nearest_crd(crds, key, near)
            )
        elif known is None and self._set.catalogs:
            definition = self._set.catalogs.definition_of(api_version, kind)
        if definition is None:
            return known
        found = definition.find(api_version, kind)
        if found and known and known.is_rewritten:
            found = self._rewritten.setdefault(id(found), found._replace(is_rewritten=True))
        self._own_kinds.add(id(found))
        return found

    def known_kinds(self) -> dict[str, list[str]]:
        everywhere = (self._set.members, *self._set.shares_crds_of)
        return self._rulebook.catalog.known_kinds(
            [e for each in everywhere for e in each.served_kinds()]
        )

    def profile_of(self, source: Source) -> Profile:
        return self._near(source)[0]

    def planner_for(self, source: Source, kind: Kind | None) -> Planner:
        of_records, planners = self._near(source)[1], self._shared.planners
        if not of_records and id(kind) not in self._own_kinds:
            return self._rulebook.planner
        if (key := (self._rulebook, of_records)) not in planners:
            planners[key] = self._rulebook.new_planner(of_records)
        return planners[key]

    def of_target(self, name: str) -> Sequence[Source]:
        return self._set.members.of_target(name)

    def files_named(self, pattern: str) -> Sequence[Source]:
        return self._set.members.named(pattern)

    def replaced_words(self) -> Collection[str]:
        return self._set.members.replaced_words()

    def unit_of(self, source: Source) -> str:
        destination = source.destination
        if self._set.is_declared:
            return ""
        if destination.deployer in ("flux", "argocd"):
            return destination.deployer
        return destination.target or dirname(source.place)

    def _find_crds(self, group: str, kind: str) -> list[_Crd]:
        for members in (self._set.members, *self._set.shares_crds_of):
            manifests = KindIndex.of(members.holding(CRD, kind)).manifests(CRD_GROUP, CRD)
            own = (
                e
                for e in manifests
                if (text_at(e.value, "spec", "group"), text_at(e.value, "spec", "names", "kind"))
                == (group, kind)
            )
            if crds := [_Crd(each, found) for each in own if (found := self._definition(each))]:
                return sorted(crds, key=lambda each: each.manifest.document.source.place)
        return []

    def _definition(self, crd: Manifest, doubt: str | None = None) -> Definition | None:
        """All sets that share a CRD compile it once."""
        key = crd.document.text, str(crd.route), doubt
        if key not in self._shared.definitions:
            self._shared.definitions[key] = Definition.of(crd.value, doubt)
        return self._shared.definitions[key]

    def _nearest_crd(
        self, crds: list[_Crd], key: tuple[str, str], near: Source | None
    ) -> Definition:
        place = near.place if near else ""
        if (memo := (*key, dirname(place))) not in self._contested:
            first, *tied = _nearest(crds, lambda each: each.manifest.document.source.place, place)
            self._contested[memo] = first.definition
            if other := next(
                (e for e in tied if self._differ(first.definition, e.definition)), None
            ):
                one, two = (each.manifest.document.source.name for each in (first, other))
                doubt = (
                    f"This goes by the CRD in {one}, and {two} has another. "
                    "`sets` in the config can tell which is the cluster's."
                )
                self._contested[memo] = self._definition(first.manifest, doubt) or first.definition
        return self._contested[memo]

    def _differ(self, one: Definition, other: Definition) -> bool:
        known, key = self._shared.differing, (id(one), id(other))
        if key not in known:
            first, second = (_without_prose(each.spec["versions"]) for each in (one, other))
            known[key] = first != second
        return known[key]

    def _near(self, source: Source) -> tuple[Profile, tuple[Rule, ...]]:
        """Return the profile for a source, and the rules of the records that its pins cross."""
        folder = source.place.rpartition("/")[0] if self._pins else ""
        if folder not in self._at_folder:
            governing = [
                pin
                for pins in self._pins.values()
                for pin in _nearest(pins, lambda e: e.place, source.place)
            ]
            if (key := tuple(map(id, governing))) not in self._settings:
                rules = self._shared.bumps.rules_for(governing, self._shared.shelf)
                self._settings[key] = self._profile(governing), tuple(rules)
            self._at_folder[folder] = self._settings[key]
        return self._at_folder[folder]

    def _profile(self, governing: Sequence[Pin]) -> Profile:
        settings = self._shared.settings
        facts = {
            name: Fact(each, ASSUMED, is_known=False)
            for name, each in settings.assumed_versions.items()
        }
        for component in self._pins:
            pins = [pin for pin in governing if pin.component == component]
            first, version = pins[0], comparable(pins[0].version)
            if other := next((pin for pin in pins if comparable(pin.version) != version), None):
                assumed = settings.assumed_versions.get(component, "")
                doubt = f"{_line_of(first)} and {_line_of(other)} disagree"
                facts[component] = Fact(
                    assumed, f"{ASSUMED}, as {doubt}" if assumed else doubt, is_known=False
                )
            elif version is not None:
                facts[component] = Fact(str(version), f"pinned at {_line_of(first)}")
        own, options, snapshot = self._set.stated, settings.options, self._snapshot
        gates = settings.gates_with(own.gates)
        # A bump that is under check is newer than any snapshot.
        is_bumped = any(each.component == "kubernetes" for each in self._shared.bumps.jumps)
        if snapshot and not is_bumped:
            facts["kubernetes"] = Fact(snapshot.version, f"from {snapshot.file}")
            gates = {**snapshot.gates, **gates}
        for name, text in settings.versions_with(own.components).items():
            facts[name] = Fact(text, STATED)
        way = options.apply or own.apply or options.default_apply
        profile = Profile(facts, gates, Way(way) if way else None, self._turns_on)
        if (fact := facts.get("kubernetes")) and not fact.version.startswith(f"1.{profile.minor}."):
            source = f"{fact.source}; with the fields and validation of 1.{profile.minor}"
            facts["kubernetes"] = fact._replace(source=source)
        return profile

    def _turns_on(self, gate: str) -> bool:
        if gate not in self._gates:
            self._gates[gate] = self._set.members.mentions(
                rf"""{re.escape(gate)}["']? ?[=:] ?["']?true"""
            )
        return self._gates[gate]

    @cached_property
    def _pins(self) -> dict[str, list[Pin]]:
        """Those of known components: the set's own, or else those that it shares."""
        pins: dict[str, list[Pin]] = {}
        for members in (self._set.members, *self._set.shares_pins_of):
            pins = self._shared.pins_of(members) | pins
        return pins


def _nearest(things: Sequence[Near], place_of: Callable[[Near], str], place: str) -> list[Near]:
    nearness = [shared_folders(place_of(each), place) for each in things]
    most = max(nearness, default=0)
    return [each for each, near in zip(things, nearness, strict=True) if near == most]


def _line_of(pin: Pin) -> str:
    return str(pin.sites[0]).rpartition(":")[0]


def _without_prose(value: Value) -> Value:
    if type(value) is dict:
        return {
            k: _without_prose(v) for k, v in value.items() if k != "description" or type(v) is dict
        }
    return list(map(_without_prose, value)) if type(value) is list else value
