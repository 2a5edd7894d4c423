"""Find the pins in files, by what the pin formats say."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.scalars import without_nulls
from policycheck.engine.documents.hcl import HCL_SUFFIX, read_hcl
from policycheck.engine.documents.index import KindIndex, metadata_text
from policycheck.engine.documents.locating import Location, location_of
from policycheck.engine.documents.origins import map_of
from policycheck.engine.documents.source import ReadError, Source, Span
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.documents.templates import parse_templated, unmasked
from policycheck.engine.model.globs import shared_folders
from policycheck.engine.model.route import Route, Value, text_at, value_at
from policycheck.engine.model.versions import comparable, same_text
from policycheck.engine.policy.paths import Reached, follow_path, parse_path
from policycheck.engine.policy.selectors import as_tuple
from policycheck.engine.upgrades.formats import Formats, PinFormat

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline
from policycheck.engine.upgrades.pin import Pin, PinSite


class Unreadable(NamedTuple):
    """A document or an entry that should hold a pin, and cannot be read."""

    site: PinSite
    message: str
    parses: bool = True


class _Read:
    """A parsed manifest, with the means to place its values."""

    def __init__(self, manifest: Manifest, parsed: Document) -> None:
        self.manifest, self._parsed = manifest, parsed
        self.value = without_nulls(manifest.value)

    @cached_property
    def _outline(self) -> "Outline":
        return self._parsed.outline()

    def site(self, route: Route) -> PinSite:
        return PinSite(route, partial(self._location, route), self.value)

    def _location(self, route: Route) -> Location:
        if map_of(self.manifest):
            return location_of(self.manifest, route)
        document = self.manifest.document
        span = self._outline.span((*self.manifest.route, *route))
        return Location(document, span.moved(document.start))

    def text(self, route: Route) -> str:
        """Return a value as it is written: YAML would read 1.10 as the number 1.1."""
        value = value_at(self.value, route)
        node = None if type(value) is str else self._outline.node((*self.manifest.route, *route))
        if node is None:
            return unmasked(str(value))
        return node.text or self._outline.text[node.start : node.end]


class _ReadHcl(_Read):
    """A Terraform file, whose variables and locals may be set in the others of its folder."""

    def __init__(self, source: Source, module: list["_ReadHcl"]) -> None:
        document, (self.value, self._spans) = (
            Document(source, 0, len(source.text)),
            read_hcl(source.text),
        )
        self.manifest, self._module = Manifest(self.value, document), module

    def site(self, route: Route) -> PinSite:
        holder, at = self._origin(route)
        return PinSite(
            at, partial(Location, holder.manifest.document, holder._spans.get(at, Span(0, 0)))
        )

    def text(self, route: Route) -> str:
        holder, at = self._origin(route)
        return str(value_at(holder.value, at))

    def _origin(self, route: Route) -> tuple["_ReadHcl", Route]:
        if named := re.fullmatch(r"\$\{(var|local)\.([\w-]+)\}", text_at(self.value, *route)):
            at = ("locals", named[2]) if named[1] == "local" else ("variable", named[2], "default")
            return next(
                ((each, at) for each in self._module if text_at(each.value, *at)), (self, route)
            )
        return self, route


class Found:
    """The pins of some files: one set, or one side of a comparison."""

    def __init__(
        self, sources: Sequence[Source], formats: Formats, *, trust_names: bool = False
    ) -> None:
        """With `trust_names`, a file that the user named must parse, whatever it looks like."""
        self._index, self._components = KindIndex.of(sources), formats.library.components
        self.unreadable: list[Unreadable] = []
        self.recognised = False
        """Whether any document is in a pin format, if only with no pin."""
        found: list[tuple[PinFormat, Pin]] = []
        found += self._in_modules([e for e in sources if e.name.endswith(HCL_SUFFIX)], formats)
        for source in (each for each in sources if not each.name.endswith(HCL_SUFFIX)):
            named = trust_names and not source.is_found
            for document in split(source) if named or formats.that_may_take(source) else ():
                fitting = (
                    formats.all if named else formats.for_text(source.file_name, document.text)
                )
                found += self._in_document(document, fitting) if fitting else ()
        recorded = {self._components.get(f.spec.component) for f in formats.library.record_files}
        self.pins = _inheriting(self._chosen(found, recorded))

    def _in_modules(
        self, sources: Sequence[Source], formats: Formats
    ) -> Iterator[tuple[PinFormat, Pin]]:
        modules: dict[str, list[_ReadHcl]] = {}
        for source in sources:
            module = modules.setdefault(source.place.rpartition("/")[0], [])
            module.append(_ReadHcl(source, module))
        for read in (each for module in modules.values() for each in module):
            for format in formats.that_may_take(read.manifest.document.source):
                self.recognised = True
                yield from ((format, pin) for pin in self._in_manifest(read, format))

    def _in_document(
        self, document: Document, formats: list[PinFormat]
    ) -> Iterator[tuple[PinFormat, Pin]]:
        name = document.source.file_name
        try:
            value, parsed = parse_templated(document)
        except ReadError as error:
            at = document.start + error.offset
            site = PinSite((), partial(Location, document, Span(at, at + 1)))
            self.unreadable.append(Unreadable(site, error.message, parses=False))
            return
        for manifest in manifests_in(value, document):
            read = _Read(manifest, parsed)
            for format in formats:
                if format.takes(name, manifest.value):
                    self.recognised = True
                    yield from ((format, pin) for pin in self._in_manifest(read, format))

    def _in_manifest(self, read: _Read, format: PinFormat) -> Iterator[Pin]:
        for path in as_tuple(format.written.get("at", "")):
            for entry in follow_path(Reached(read.value, ()), parse_path(path)):
                try:
                    if _evaluate(format, ("when",), read, entry, True) is True:
                        yield self._pin(format, read, entry)
                except CelError as error:
                    message = f"this is no {format.id} pin: {error.message}"
                    self.unreadable.append(Unreadable(read.site(entry.route), message))

    def _pin(self, format: PinFormat, read: _Read, entry: Reached) -> Pin:
        written = format.written
        release, namespace = (_text(format, (k,), read, entry) for k in ("release", "namespace"))
        named = (metadata_text(read.value, key) for key in ("namespace", "name"))
        holder = (text_at(read.value, "kind"), *named)
        records = _first_present(entry, written.get("records"))
        records_file = read.text(records) if records else None
        sites = []
        if "refers" not in written:
            name = _text(format, ("name",), read, entry)
        elif target := self._referred(format, read, entry):
            sites.append(read.site(entry.route))
            read, entry = target, Reached(target.value, ())
            name = _text(format, ("name",), read, entry)
        else:
            # Kept without a version, since dropping it would read as a removal.
            name = _text(format, ("refers", "name"), read, entry)
        route = _first_present(entry, written.get("version"))
        name, implied = _split_name(name, must_split="version" not in written)
        if not name:
            raise CelError("its name is empty")
        version = read.text(route) if route else implied
        return Pin(
            self._components.get(name, name),
            name,
            version,
            release,
            namespace,
            written.get("deployer"),
            not version and written.get("inherits", False),
            records_file,
            (read.site(route or _holder_of(implied, entry)), *sites),
            read.manifest.document.source,
            holder,
        )

    def _referred(self, format: PinFormat, read: _Read, entry: Reached) -> _Read | None:
        """Return the object that an entry names: of several, the nearest in the tree."""
        refers, here = format.written["refers"], read.manifest.document.source.place
        name, namespace = (_text(format, ("refers", k), read, entry) for k in ("name", "namespace"))

        def closeness(manifest: Manifest) -> tuple[bool, int]:
            exact = metadata_text(manifest.value, "namespace") == namespace
            return exact, shared_folders(here, manifest.document.source.place)

        namesakes = [
            each
            for each in self._index.named(refers.get("group", ""), refers["kind"], name)
            if not namespace or metadata_text(each.value, "namespace") in ("", namespace)
        ]
        nearest = max(namesakes, key=closeness, default=None)
        return _Read(nearest, nearest.document) if nearest else None

    def _chosen(self, found: list[tuple[PinFormat, Pin]], recorded: set[str | None]) -> list[Pin]:
        """Apply `fallback` and `yieldsTo`."""
        pinned = {pin.component for format, pin in found if not format.written.get("fallback")}
        chosen = dict(enumerate(pin for _, pin in found))
        rivals: dict[tuple[str, str, str], list[int]] = {}
        for index, (format, pin) in enumerate(found):
            rivals.setdefault((format.id, _folder(pin), pin.component), []).append(index)
        for index, (format, pin) in enumerate(found):
            if format.written.get("fallback") and pin.component not in recorded - pinned:
                del chosen[index]
            waiting = rivals.get((format.written.get("yieldsTo"), _folder(pin), pin.component))
            if waiting and index in chosen and (rival := chosen.pop(waiting.pop(0), None)):
                # A full version that its lock lacks is a bump whose lock is still to be updated.
                stale = comparable(pin.version) and not same_text(pin.version, rival.version)
                first, second = (pin, rival) if stale else (rival, pin)
                chosen[index] = first._replace(
                    release=pin.release, sites=first.sites + second.sites
                )
        return list(chosen.values())


def _first_present(entry: Reached, paths: Value) -> Route | None:
    found = (each for path in as_tuple(paths) for each in follow_path(entry, parse_path(path)))
    return next((each.route for each in found if each.value != ""), None)


def _evaluate(format: PinFormat, key: Route, read: _Read, entry: Reached, absent: Value) -> Value:
    if key not in format.expressions:
        return absent
    variables = {"self": entry.value, "parent": entry.parent, "key": entry.key}
    value = format.expressions[key].run({**variables, "object": read.value})
    if type(value) not in ((bool,) if type(absent) is bool else (str, int, float)):
        raise CelError(f"its {' '.join(map(str, key))} has the wrong type")
    return value


def _text(format: PinFormat, key: Route, read: _Read, entry: Reached) -> str:
    return unmasked(str(_evaluate(format, key, read, entry, "")))


def _split_name(reference: str, *, must_split: bool) -> tuple[str, str]:
    """Return the last segment of a reference, and any version that it ends in."""
    last = reference.rstrip("/").rpartition("/")[2]
    if tagged := re.fullmatch(r"([^:@{]+)[:@](.*)", last):
        return tagged[1], tagged[2]
    if not must_split and not last.endswith(".tgz"):
        return last, ""
    last = last.removesuffix(".tgz")
    # Names and prereleases both hold hyphens.
    starts = [hyphen.end() for hyphen in re.finditer("-(?=v?[0-9])", last)]
    start = next((at for at in starts if comparable(last[at:])), starts[-1] if starts else None)
    return (last[: start - 1], last[start:]) if start else (last, "")


def _holder_of(version: str, entry: Reached) -> Route:
    """Return the field whose text holds a version that came with the name, or else the entry."""
    fields = entry.value.items() if version and type(entry.value) is dict else ()
    holders = [key for key, text in fields if type(text) is str and version in text[1:]]
    return (*entry.route, *holders[:1])


def _folder(pin: Pin) -> str:
    return pin.place.rpartition("/")[0]


def _inheriting(pins: list[Pin]) -> list[Pin]:
    """Give an entry that inherits its version the one that all other pins agree on."""
    stated: dict[str, set[str]] = {}
    for pin in pins:
        if pin.version:
            stated.setdefault(pin.component, set()).add(pin.version)
    agreed = {component: min(texts) for component, texts in stated.items() if len(texts) == 1}
    return [
        pin._replace(version=agreed.get(pin.component, "")) if pin.inherited else pin
        for pin in pins
    ]
