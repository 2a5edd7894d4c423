"""Where a rule can stand: each kind that it matches, and the path to each of its places."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from policycheck.engine.authoring.lint.fields import Blank, SchemaOrBlank, Step, follow
from policycheck.engine.authoring.lint.ledger import Ledger, Spot
from policycheck.engine.cel.budget import Overrun
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.cluster.schema import Mode, Schema, SchemaOrigin
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.route import IntoYaml, MapKey, Route
from policycheck.engine.policy.entries import Entry, default_entries
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.paths import EVERY, AnyOf, Every, steps_with_offsets
from policycheck.engine.policy.places import Place, Resolver
from policycheck.engine.policy.selectors import ObjectType, Selector, as_tuple, selector_from

MAX_SITES = 20_000

_NARROWING = {"operation", "requires", "unlessGate", "each", "name", "namespace", "labels", "files"}
_ANY_OBJECT = Schema({"type": "object"}, SchemaOrigin(Mode.DECLARED), is_root=True)
_UNKNOWN_OBJECT = Schema(
    {"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    SchemaOrigin(Mode.DECLARED),
    is_root=True,
)


class Chosen(str):
    """One of the fields of a step `a|b`, which makes it the `key`."""

    __slots__ = ()


class WrittenEntry(NamedTuple):
    """An entry, with the file that holds it."""

    file: PolicyFile
    entry: Entry

    def spot(self, *steps: str | int) -> Spot:
        return Spot(self.file, self.entry.route_of(self.file.value, *steps))


class ObjectKind(NamedTuple):
    """A type of object. A name is empty where it may be any."""

    api_version: str
    kind: str
    schema: SchemaOrBlank


class Site(NamedTuple):
    subject: ObjectKind
    steps: tuple[Step, ...]
    schemas: tuple[SchemaOrBlank, ...]
    """That of the object, and that after each step."""
    frames: tuple[tuple[WrittenEntry, int], ...] = ()
    """The places of the parts around it, outermost first, each with its number of steps."""

    @property
    def is_incomplete(self) -> bool:
        return any(place.entry.keys.get("incomplete") for place, _ in self.frames)

    def __str__(self) -> str:
        return spelt(self.subject, self.steps)


class Filler(NamedTuple):
    """A default that sets one field."""

    default: WrittenEntry
    is_certain: bool
    """It holds for every object of the type, as far as its `match` goes."""


def is_glob(pattern: str) -> bool:
    return any(mark in pattern for mark in "*?[")


def generalised(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Let each index stand for every item."""
    return tuple(EVERY if type(step) is int else step for step in steps)


def spelt(subject: ObjectKind, steps: Sequence[Step]) -> str:
    path = "".join(
        ".*" if isinstance(s, Every) else f"[{s}]" if isinstance(s, int | MapKey) else f".{s}"
        for s in steps
    )
    return f"{subject.kind or 'object'}{path}"


class Atlas(Resolver[Site]):
    """The kinds, parts and defaults of a library."""

    def __init__(self, library: Library, catalog: Catalog, ledger: Ledger) -> None:
        super().__init__(library.places)
        self.library, self.catalog, self.ledger = library, catalog, ledger
        self.known_kinds = catalog.known_kinds()
        self.subjects = [
            ObjectKind(version, kind, self._schema_of(version, kind))
            for kind, versions in self.known_kinds.items()
            for version in versions
        ]
        self.parts: dict[str, list[WrittenEntry]] = {}
        for place in library.places:
            self.parts.setdefault(place.part, []).append(WrittenEntry(place.file, place.entry))
        self._filled_under: dict[ObjectKind, dict[tuple[Step, ...], frozenset[Hashable]]] = {}

    def selected_by(self, written: WrittenEntry) -> list[Site]:
        """Return the objects and parts that an entry selects, before its `at`."""
        keys = written.entry.keys
        selects_itself = written.entry.role in ("place", "condition")
        selectors = map(
            selector_from, [keys] if selects_itself else as_tuple(keys.get("match", {}))
        )
        return _plainest_first(site for each in selectors for site in self.matched([each]))

    def reached(
        self, written: WrittenEntry, starts: Sequence[Site], notes: bool = False
    ) -> list[Site]:
        """Follow an entry's `at`. With `notes`, its fields go into the ledger."""
        at = written.entry.keys.get("at", "")
        sites = []
        for index, text in enumerate(as_tuple(at)):
            route: Route = ("at", index) if type(at) is list else ("at",)
            here, start = list(starts), written.spot(*route) if notes else None
            for choices in _choices_in(text):
                here = [
                    self.step(site, step, start and start.moved(offset))
                    for site in here
                    for step, offset in choices
                ]
                here = [site for site in here if site.schemas[-1] is not Blank.VOID]
            sites += here
        return sites

    def step(self, site: Site, step: Step, spot: Spot | None) -> Site:
        schema = follow(site.schemas[-1], step, self.ledger, spot, site.__str__)
        return Site(site.subject, (*site.steps, step), (*site.schemas, schema), site.frames)

    def versions_of(self, group: str, kind: str) -> list[ObjectKind]:
        found = (each for each in self.subjects if each.kind == kind)
        return [each for each in found if each.api_version.rpartition("/")[0] == group]

    @cached_property
    def fillers(self) -> dict[ObjectKind, dict[tuple[Step, ...], list[Filler]]]:
        """The defaults of each type, by the path of the field that they set."""
        fillers: dict[ObjectKind, dict[tuple[Step, ...], list[Filler]]] = {}
        for file in (each for each in self.library.files if "defaults" in each.spec.body_keys):
            for entry in default_entries(file.value):
                default = WrittenEntry(file, entry)
                is_plain = _applies_to_all(default) and "oldSelf" not in str(entry.keys)
                for site in self.reached(default, self.selected_by(default)):
                    filler = Filler(default, is_plain and _is_always_reached(site))
                    for path in () if site.is_incomplete else _filled(default, site):
                        known = fillers.setdefault(site.subject, {})
                        known.setdefault(generalised(path), []).append(filler)
        return fillers

    def filled_under(self, subject: ObjectKind, above: tuple[Step, ...]) -> frozenset[Hashable]:
        """Return something that is equal for values to which the same defaults apply."""
        if subject not in self._filled_under:
            found: dict[tuple[Step, ...], set[Hashable]] = {}
            for path, fillers in self.fillers.get(subject, {}).items():
                defaults = tuple(id(each.default.entry) for each in fillers)
                for depth in range(len(path)):
                    found.setdefault(path[:depth], set()).add((path[depth:], defaults))
            self._filled_under[subject] = {path: frozenset(each) for path, each in found.items()}
        return self._filled_under[subject].get(above, frozenset())

    def _schema_of(self, api_version: str, kind: str) -> SchemaOrBlank:
        try:
            found = self.catalog.find(api_version, kind)
        except PolicyError:  # the check of schemas reports it
            return _UNKNOWN_OBJECT
        return found.schema if found and _is_sound(found.schema) else _UNKNOWN_OBJECT

    def objects(self, selectors: Sequence[Selector]) -> Iterable[Site]:
        kinds = (kind for each in selectors for kind in self._subjects_of(each))
        return [Site(kind, (), (kind.schema,)) for kind in kinds]

    def narrowed(self, sites: Sequence[Site], selectors: Sequence[Selector]) -> Iterable[Site]:
        taken = [site for site in sites if any(_may_take(e, site.subject) for e in selectors)]
        # A part is one structure, so a place without a schema is like those with one.
        return [site for site in taken if site.schemas[-1] is not Blank.UNCHECKED] or taken

    def entered(self, place: Place, outer: Sequence[Site]) -> Iterable[Site]:
        written = WrittenEntry(place.file, place.entry)
        return [
            site._replace(frames=(*site.frames, (written, len(site.steps))))
            for site in self.reached(written, _plainest_first(outer))
        ]

    def recurring(self, part: str, depth: int) -> list[Site] | None:
        """A part that holds itself is followed one level down, which shows all its places."""
        return [] if depth > 1 else None

    def gathered(self, part: str, sites: list[Site]) -> list[Site]:
        if len(sites) > MAX_SITES:
            raise Overrun(f"the part {part} has more than {MAX_SITES:,} places")
        return sites

    def _subjects_of(self, selector: Selector) -> list[ObjectKind]:
        if selector.per_set or selector.takes_type(ObjectType("", "")):
            return [ObjectKind("", "", Blank.UNCHECKED)]
        known = [s for s in self.subjects if selector.takes_type(ObjectType(*s[:2], True))]
        known = [each for each in known if not _excludes(selector, each)]
        if selector.kinds and not selector.api_versions:  # `kind: Job` means Kubernetes' own
            own = [e for e in known if self.is_built_in_group(e.api_version.rpartition("/")[0])]
            known = [e for e in known if e in own or all(e.kind != other.kind for other in own)]
        if selector.known:
            return known
        others = []
        for version in selector.api_versions or ("*",):
            for kind in selector.kinds or ("*",):
                alone = Selector((version,), (kind,))
                has_schema = any(alone.takes_type(ObjectType(*each[:2])) for each in known)
                names = ("" if is_glob(name) else name for name in (version, kind))
                if not has_schema:
                    others.append(ObjectKind(next(names), next(names), _UNKNOWN_OBJECT))
                elif is_glob(kind) and not self.is_built_in_group(version.rpartition("/")[0]):
                    others.append(ObjectKind(next(names), "", _ANY_OBJECT))
                elif is_glob(kind) and is_glob(version.partition("/")[0]):
                    others.append(ObjectKind("", "", _ANY_OBJECT))
        return known + others

    def is_built_in_group(self, group: str) -> bool:
        return group in self._built_in_groups

    @cached_property
    def _built_in_groups(self) -> set[str]:
        built_in = (
            each
            for each in self.subjects
            if isinstance(each.schema, Schema) and each.schema.mode is Mode.BUILT_IN
        )
        return {each.api_version.rpartition("/")[0] for each in built_in}


def _plainest_first(sites: Iterable[Site]) -> list[Site]:
    """Messages name the first site at which there is a fault."""
    return sorted(sites, key=lambda site: (site.is_incomplete, len(site.steps)))


@cache
def _choices_in(path: str) -> list[list[tuple[Step, int]]]:
    """Return the steps of a path, each as its alternatives with their offsets."""
    steps: list[list[tuple[Step, int]]] = []
    for step, offset in steps_with_offsets(path):
        if isinstance(step, AnyOf):
            starts = (offset + sum(map(len, step[:n])) + n for n in range(len(step)))
            steps.append(list(zip(map(Chosen, step), starts, strict=True)))
        else:
            steps.append([(step, offset)])
    return steps


def _excludes(selector: Selector, subject: ObjectKind) -> bool:
    of = ObjectType(subject.api_version, subject.kind)
    return any(each.takes_type(of) and not each.looks_at_object for each in selector.excluded)


def _may_take(selector: Selector, subject: ObjectKind) -> bool:
    if _excludes(selector, subject):
        return False
    asked = selector._replace(
        api_versions=selector.api_versions if subject.api_version else (),
        kinds=selector.kinds if subject.kind else (),
    )
    has_schema = subject.schema not in (_ANY_OBJECT, _UNKNOWN_OBJECT)
    return asked.takes_type(ObjectType(subject.api_version, subject.kind or "any", has_schema))


def _applies_to_all(default: WrittenEntry) -> bool:
    keys = default.entry.keys
    selectors = as_tuple(keys.get("match"))
    return not (keys.keys() & _NARROWING or any(each.keys() & _NARROWING for each in selectors))


def _is_always_reached(site: Site) -> bool:
    places = (place.entry.keys.keys() for place, _ in site.frames)
    return not (
        any("when" in keys or keys & _NARROWING for keys in places)
        or any(isinstance(step, int | IntoYaml) for step in site.steps)
    )


def _filled(default: WrittenEntry, site: Site) -> Iterator[tuple[Step, ...]]:
    keys = default.entry.keys
    yield from ((*site.steps, name) for name in keys.get("values", ()))
    field = keys.get("field", "")
    if "${" not in field:
        path = () if field.startswith("$") else site.steps
        for choices in _choices_in(field.lstrip("$.")):
            yield (path := (*path, choices[0][0]))


def _is_sound(schema: Schema) -> bool:
    """Whether all of a policy's own schema can be read. Those of the server always can."""
    pending, seen = [schema], set()
    try:
        for node in pending:
            if node.mode is Mode.DECLARED and node not in seen:
                seen.add(node)
                pending += filter(None, (*node.properties.values(), node.items, node.values))
    except PolicyError:
        return False
    return True
