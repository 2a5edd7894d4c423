"""One statement that a component is installed at some version."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.documents.locating import Location
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.route import Route, Value


class PinSite:
    """Where a version is written, or would be. Few are ever shown, so each is traced on need."""

    def __init__(self, route: Route, trace: Callable[[], Location], owner: Value = None) -> None:
        """`owner` is the object or document that holds it."""
        self.route, self._trace, self.owner = route, trace, owner

    @cached_property
    def _location(self) -> Location:
        return self._trace()

    @property
    def document(self) -> Document:
        return self._location.document

    @property
    def span(self) -> Span:
        """From the start of the source."""
        return self._location.span

    def __str__(self) -> str:
        return str(self._location)


class Pin(NamedTuple):
    component: str
    """The name that records go by, where `name` may be an alias."""
    name: str
    version: str
    """As written. It may be empty, a range or a template."""
    release: str = ""
    namespace: str = ""
    deployer: str | None = None
    inherited: bool = False
    """The entry states no version, and takes that of another file."""
    records_file: str | None = None
    sites: tuple[PinSite, ...] = ()
    """The place of the version, then that of any pin which yielded to this one."""
    source: Source | None = None
    """What it was read from, which a build may have made."""
    holder: tuple[str, ...] = ()
    """The kind, namespace and name of the object that has it."""

    @property
    def place(self) -> str:
        return self.source.place if self.source else ""
