"""One statement that a component is installed at some version."""

from typing import NamedTuple

from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.route import Route, Value


class PinSite(NamedTuple):
    """Where a version is written, or would be. The spans count from the start of the source."""

    document: Document
    route: Route
    span: Span
    owner: Value = None
    """The object or document that holds it."""

    def __str__(self) -> str:
        source = self.document.source
        return "{}:{}:{}".format(source.name, *source.position(self.span.start))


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
