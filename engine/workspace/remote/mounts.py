"""Stored files that stand in a tree as folders of their own, so that builds can read them."""

from collections.abc import Mapping
from posixpath import dirname
from typing import NamedTuple

from policycheck.engine.documents.origins import Place, Rendered
from policycheck.engine.documents.source import NOWHERE, Source, decode
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.model.route import Route


class Mount(NamedTuple):
    """It is also the source map of its files: all in them is traced to the line that names them."""

    folder: str
    files: Mapping[str, bytes]
    named_in: str
    """The file of the tree that names them."""
    named_at: Place

    @property
    def secrets(self) -> tuple[()]:
        return ()

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        return self.named_at._replace(is_traced=False)

    def written_as(self, manifest: Manifest) -> None:
        return None

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        return False

    def inner(self, path: str) -> str:
        return path[len(self.folder) :].lstrip("/")

    def under(self, folder: str) -> list[str]:
        inner = self.inner(folder)
        return sorted(joined(self.folder, e) for e in self.files if is_under(dirname(e), inner))

    def source(self, path: str, name: str) -> Source:
        return Rendered(name, decode(self.files[self.inner(path)]), path, NOWHERE, self)


class Mounts:
    def __init__(self) -> None:
        self._by_folder: dict[str, Mount] = {}
        self.sources: dict[str, Source] = {}

    def add(self, mount: Mount) -> None:
        self._by_folder.setdefault(mount.folder, mount)

    def over(self, path: str) -> Mount | None:
        while self._by_folder and path.strip("/"):
            if path in self._by_folder:
                return self._by_folder[path]
            path = dirname(path)
        return None

    def home_of(self, path: str) -> str:
        """Return the repository's own file that a path is, or is named in."""
        while mount := self.over(path):
            path = mount.named_in
        return path
