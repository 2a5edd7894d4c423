"""Which objects a rule or a place is for."""

import json
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.cel.library.helpers import matches_selector
from policycheck.engine.documents.index import DEFAULT_NAMESPACE, metadata_text
from policycheck.engine.model.globs import matches_file
from policycheck.engine.model.route import Value, entries_at, text_at, value_at

NAME_LABEL = "kubernetes.io/metadata.name"
NamespaceNamed = Callable[[str], Value]


class ObjectType(NamedTuple):
    """What many objects share. The names are empty for a document that is not an object."""

    api_version: str
    kind: str
    has_schema: bool = False


class Selector(NamedTuple):
    api_versions: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    known: bool | None = None
    names: tuple[str, ...] = ()
    namespaces: tuple[str, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()
    files: tuple[str, ...] = ()
    per_set: bool = False
    namespace_selector: str = ""
    """As JSON, so that a selector can be a key."""
    excluded: tuple["Selector", ...] = ()

    @property
    def looks_at_object(self) -> bool:
        """Whether it may take one object of a type and not another."""
        return any(
            (
                self.names,
                self.namespaces,
                self.labels,
                self.files,
                self.namespace_selector,
                self.excluded,
            )
        )

    def takes_type(self, of: ObjectType) -> bool:
        if not of.kind:
            names_a_type = self.api_versions or self.kinds or self.known is not None
            return bool(self.files or self.parts) and not names_a_type
        return (
            not self.per_set
            and _any_matches(self.kinds, of.kind)
            and _any_matches(self.api_versions, of.api_version)
            and self.known in (None, of.has_schema)
        )

    def takes_kind(self, kind: str) -> bool:
        """Whether it may take an object of this kind, in any group."""
        return _any_matches(self.kinds, kind)

    def takes_object(
        self, value: Value, file: str, namespace_named: NamespaceNamed = lambda name: None
    ) -> bool:
        if self.namespace_selector and not self._takes_namespace(value, namespace_named):
            return False
        for each in self.excluded:
            of = ObjectType(text_at(value, "apiVersion"), text_at(value, "kind"))
            if each.takes_type(of) and each.takes_object(value, file, namespace_named):
                return False
        if self.files and not matches_file(self.files, file):
            return False
        if self.names and not _any_matches(self.names, metadata_text(value, "name")):
            return False
        namespace = self.namespaces and (metadata_text(value, "namespace") or DEFAULT_NAMESPACE)
        return (not namespace or _any_matches(self.namespaces, namespace)) and all(
            value_at(value, ("metadata", "labels", key)) == text for key, text in self.labels
        )

    def _takes_namespace(self, value: Value, namespace_named: NamespaceNamed) -> bool:
        is_itself = text_at(value, "kind") == "Namespace"
        name = metadata_text(value, "name" if is_itself else "namespace") or DEFAULT_NAMESPACE
        labels = entries_at(value if is_itself else namespace_named(name), "metadata", "labels")
        return matches_selector(json.loads(self.namespace_selector), labels | {NAME_LABEL: name})


def selector_from(written: Mapping[str, Value]) -> Selector:
    excluded = list(as_tuple(written.get("exclude")))
    patterns = {}
    for key in ("apiVersion", "kind", "name", "namespace", "files"):
        own = as_tuple(written.get(key))
        patterns[key] = tuple(each for each in own if not each.startswith("!"))
        excluded += ({key: each[1:]} for each in own if each.startswith("!"))
    return Selector(
        patterns["apiVersion"],
        patterns["kind"],
        as_tuple(written.get("part")),
        written.get("known"),
        patterns["name"],
        patterns["namespace"],
        tuple(written.get("labels", {}).items()),
        patterns["files"],
        written.get("set", False),
        json.dumps(written["namespaceSelector"]) if "namespaceSelector" in written else "",
        tuple(map(selector_from, excluded)),
    )


def as_tuple(one_or_many: Value) -> tuple[Value, ...]:
    if type(one_or_many) is list:
        return tuple(one_or_many)
    return () if one_or_many is None else (one_or_many,)


def _any_matches(patterns: tuple[str, ...], text: str) -> bool:
    if not patterns or text in patterns:
        return True
    # Most are plain names of kinds, each of which would cost a regex to compile.
    return not "".join(patterns).isalnum() and any(fnmatchcase(text, each) for each in patterns)
