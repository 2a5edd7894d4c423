"""Which files of a tree may hold which kinds. What git has an id for is looked at only once."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import TypeVar

from policycheck.engine.cluster.catalog import served_in
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.peek import kinds_in, tags_of
from policycheck.engine.documents.source import decode
from policycheck.engine.model.cache import cached, code_stamp, digest_of, recall, remember
from policycheck.engine.model.errors import UsageError
from policycheck.engine.workspace.remote.archives import (
    BadArchive,
    is_subchart_archive,
    with_archives_unpacked,
)
from policycheck.engine.workspace.tree import Tree

Found = TypeVar("Found")


class Survey:
    def __init__(self, tree: Tree, like: "Survey | None" = None) -> None:
        """`like` is the survey of another state, which serves for the files that are the same."""
        self._tree, self._like = tree, like

    def tags(self, path: str) -> Collection[str]:
        """Return a file's kinds, API groups with their slash, and top keys with their colon."""
        if path not in self._tags:  # a build may read what is not listed
            self._tags[path] = self._look_at(path) if path.lower().endswith(SUFFIXES) else []
        return self._tags[path]

    def files_with(self, *tags: str) -> list[str]:
        """Return the listed files that have all these tags."""
        first, *others = tags
        return [p for p in self._files.get(first, ()) if all(t in self._tags[p] for t in others)]

    def files_with_any(self, tags: Iterable[str]) -> list[str]:
        return sorted({path for tag in tags for path in self._files.get(tag, ())})

    def helpers_with(self, kind: str) -> list[str]:
        """Return the named templates and the packed subcharts by which a chart may make a kind."""
        return [path for path, kinds in self._kinds_of_helpers.items() if kind in kinds]

    def kinds(self) -> list[str]:
        return [tag for tag in self._files if tag[:1].isupper() and not tag.endswith(":")]

    def served_by(self, path: str) -> list[tuple[str, str]]:
        """Return the apiVersions and kinds of the CRDs in a file."""
        tree = self._tree
        key = (tree.listed.get(path) or "").encode() or tree.read(path)
        return [(a, b) for a, b in cached("served", key, lambda: served_in(tree.text(path)))]

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in self._tree.paths:
            for tag in self._tags.get(path, ()):
                files[tag].append(path)
        return files

    @cached_property
    def _tags(self) -> dict[str, list[str]]:
        tree = self._tree
        paths = [path for path in tree.paths if path.lower().endswith(SUFFIXES)]
        if self._like:
            known, other = self._like._tags, self._like._tree
            differing = tree.replaced.keys() | other.replaced.keys()
            is_same = {p for p in paths if p in tree.listed and p not in differing} - {*tree.links}
            return {p: known[p] if p in is_same and p in known else self._look_at(p) for p in paths}
        return self.of_each(paths, self._look_at, "index")

    @cached_property
    def _kinds_of_helpers(self) -> dict[str, list[str]]:
        def look_at(path: str) -> list[str]:
            try:
                files = with_archives_unpacked({path: self._tree.read(path)})
            except (UsageError, BadArchive):  # the target that reads it says so
                return []
            return sorted({kind for each in files.values() for kind in kinds_in(decode(each))})

        paths = (p for p in self._tree.paths if p.endswith(".tpl") or is_subchart_archive(p))
        return self.of_each(filter(self._tree.is_file, paths), look_at, "helpers")

    def of_each(
        self, paths: Iterable[str], look_at: Callable[[str], Found], purpose: str
    ) -> dict[str, Found]:
        """Return JSON data that depends on a file's name and content, and on `purpose`, alone."""
        tree = self._tree
        entry = f"index-{digest_of(code_stamp(), os.fsencode(tree.root), purpose.encode()).hex()}"
        stored: dict[str, Found] = json.loads(recall(entry) or "{}") if tree.git else {}
        found, by_blob = {}, {}
        for path in paths:
            key = (blob := tree.listed.get(path)) and f"{blob} {path.rpartition('/')[2]}"
            found[path] = stored[key] if key in stored else look_at(path)
            if key:
                by_blob[key] = found[path]
        if not by_blob.keys() <= stored.keys():
            remember(entry, json.dumps(by_blob, separators=(",", ":")).encode())
        return found

    def _look_at(self, path: str) -> list[str]:
        """A file that cannot be read is reported where it is judged, and is no other's concern."""
        try:
            return tags_of(self._tree.text(path)) if self._tree.is_file(path) else []
        except UsageError:
            return []
