"""The way back from what a build printed to the text that a person edits."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from policycheck.engine.documents.source import Destination, Origin, Source, Span
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.route import Route


class Place(NamedTuple):
    """A value of a manifest or, with `span`, a stretch of a source that need not parse."""

    manifest: Manifest
    route: Route = ()
    span: Span | None = None
    is_copy: bool = False
    """The build only copied this value, so an edit here is that edit there."""
    is_traced: bool = True
    """If not, this is only where the target is declared."""


class SourceMap(Protocol):
    @property
    def secrets(self) -> Collection[str]:
        """The texts that go into the Secrets of this build, or come from any."""

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        """Return what put a value there. That may be built too, as a deployer's object is."""

    def written_as(self, manifest: Manifest) -> Manifest | None:
        """Return the manifest that the object was made from, if there is one."""

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        """Whether a value is one that only the cluster knows."""


class Rendered(Source):
    """What a build made from one file, whose name it has."""

    __slots__ = ("map",)

    def __init__(
        self, name: str, text: str, place: str, destination: Destination, map: SourceMap
    ) -> None:
        super().__init__(name, text, Origin.RENDERED, place, destination)
        self.map = map


def map_of(manifest: Manifest) -> SourceMap | None:
    source = manifest.document.source
    return source.map if isinstance(source, Rendered) else None


def edited_at(manifest: Manifest, route: Route) -> Place:
    place = Place(manifest, route, is_copy=True)
    while place.span is None and (source_map := map_of(place.manifest)):
        inner = source_map.edited_at(place.manifest, place.route)
        place = inner._replace(
            is_copy=place.is_copy and inner.is_copy, is_traced=place.is_traced and inner.is_traced
        )
    return place
