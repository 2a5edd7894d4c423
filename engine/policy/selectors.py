"""Which objects a rule or a place is for."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.documents.index import DEFAULT_NAMESPACE, metadata_text
from policycheck.engine.model.globs import matches_file
from policycheck.engine.model.route import Value, value_at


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

    @property
    def looks_at_object(self) -> bool:
        """Whether it may take one object of a type and not another."""
        return bool(self.names or self.namespaces or self.labels or self.files)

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

    def takes_object(self, value: Value, file: str) -> bool:
        if self.files and not any(matches_file(pattern, file) for pattern in self.files):
            return False
        if self.names and not _any_matches(self.names, metadata_text(value, "name")):
            return False
        namespace = self.namespaces and (metadata_text(value, "namespace") or DEFAULT_NAMESPACE)
        return (not namespace or _any_matches(self.namespaces, namespace)) and all(
            value_at(value, ("metadata", "labels", key)) == text for key, text in self.labels
        )


def selector_from(written: Mapping[str, Value]) -> Selector:
    return Selector(
        as_tuple(written.get("apiVersion")),
        as_tuple(written.get("kind")),
        as_tuple(written.get("part")),
        written.get("known"),
        as_tuple(written.get("name")),
        as_tuple(written.get("namespace")),
        tuple(written.get("labels", {}).items()),
        as_tuple(written.get("files")),
        written.get("set", False),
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
