"""Find the schema of a kind that has no CRD: in catalogues, or where an editor's comment points."""

import json
import os
import re
from collections.abc import Iterator
from posixpath import dirname

from policycheck.engine.cluster.catalog import Definition
from policycheck.engine.cluster.json_schemas import definition_from
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import decode
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.globs import joined
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.site import Site

_COMMENT = re.compile(r"(?m)^# *yaml-language-server: *\$schema=(\S+)")
_TYPE = re.compile(r"[\w.-]+/\w+ \w+")
_VERSION_IN_NAME = re.compile(r"[-_.](v\d+(?:(?:alpha|beta)\d+)?)\.json$")


class Catalogs:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._found: dict[tuple[str, str], Definition | None] = {}
        self._unsynced: set[tuple[str, str]] = set()

    def definition_of(self, api_version: str, kind: str) -> Definition | None:
        """Raises PolicyError."""
        if (api_version, kind) not in self._found:
            self._found[api_version, kind] = self._find(api_version, kind)
        return self._found[api_version, kind]

    def awaits_sync(self, api_version: str, kind: str) -> bool:
        is_lacking = self.definition_of(api_version, kind) is None
        return is_lacking and (api_version, kind) in self._unsynced

    def _find(self, api_version: str, kind: str) -> Definition | None:
        if not _TYPE.fullmatch(f"{api_version} {kind}") or api_version.startswith("."):
            return None
        for place in self._places(api_version, kind):
            want = Want("schema", place)
            if "://" not in place:
                content = read_bytes(place) if os.path.isfile(place) else None
            elif file := self._site.store.find(want):
                content = file.read_bytes()
            else:
                content, locked = None, self._site.store.locked(want)
                if locked is None or locked.digest:
                    self._unsynced.add((api_version, kind))
            try:
                schema = content and json.loads(decode(content))
            except (ValueError, RecursionError):  # such as a page that says "not found"
                continue
            if type(schema) is dict:
                return definition_from(schema, api_version, kind, want.public.address)
        return None

    def _places(self, api_version: str, kind: str) -> Iterator[str]:
        """Yield files and addresses: the folders' first, as they need no download."""
        config = self._site.config
        group, _, version = api_version.partition("/")
        name = f"{group}/{kind.lower()}_{version}.json"
        catalogs = config.catalogs
        catalogs = self._site.knowledge("catalogs") if catalogs is None else catalogs
        yield from (os.path.join(each, name) for each in catalogs if "://" not in each)
        yield from dict.fromkeys(self._in_comments(api_version, kind))
        yield from (f"{each.rstrip('/')}/{name}" for each in catalogs if "://" in each)

    def _in_comments(self, api_version: str, kind: str) -> Iterator[str]:
        tree, version = self._site.tree, api_version.partition("/")[2]
        header = re.compile(rf"""(?m)^kind: *["']?{kind}\b""")
        for path in self._site.survey.files_with(kind):
            if self._site.is_excluded(path) or "$schema=" not in tree.text(path):
                continue
            written = ""
            for document in split(tree.source(path)):
                # One above the first `---` is a document of its own.
                written = next(iter(_COMMENT.findall(document.text)), written)
                if header.search(document.text) and api_version in document.text:
                    if _is_for(written, kind, version):
                        yield from self._place_of(written, path)
                    written = ""

    def _place_of(self, written: str, path: str) -> Iterator[str]:
        tree = self._site.tree
        if written.startswith(("http://", "https://")):
            yield written
        elif (real := tree.real(joined(dirname(path), written))) is not None:
            yield tree.name(real)


def _is_for(address: str, kind: str, version: str) -> bool:
    """A comment is often copied along with a manifest, or left behind by a new apiVersion."""
    named = _VERSION_IN_NAME.search(address)
    words = re.split(r"[^a-z0-9]+", address.lower())
    return kind.lower() in words and (named is None or named[1] == version)
