"""The kinds that have a schema: the server's own, those that policies declare, and CRDs."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from policycheck.engine.cluster.schema import Mode, Pool, Schema, SchemaOrigin, generated
from policycheck.engine.documents.index import group_of, manifests_of
from policycheck.engine.documents.source import Source
from policycheck.engine.model.route import Value, entries_at, text_at, value_at

CRD_GROUP, CRD = "apiextensions.k8s.io", "CustomResourceDefinition"

_DEEP_LINES = re.compile(r"(?m)(?:^ {10}.*\n)++")
_SCHEMA = ("schema", "openAPIV3Schema")


class KindDeclaration(NamedTuple):
    """An entry of a policy's `kinds`. `owner` is the policy's name, `folder` where its file is."""

    api_version: str
    kind: str
    plural: str | None
    namespaced: bool
    owner: str
    schema: str | Mapping[str, Any]
    folder: str
    file: str | None = None
    exhaustive_for: tuple[tuple[str, str], ...] = ()
    is_rewritten: bool = False


class Kind(NamedTuple):
    api_version: str
    kind: str
    plural: str
    namespaced: bool
    owner: str
    """The first part of its findings' rule ids: `kubernetes`, `crd` or a policy's name."""
    schema: Schema
    find: Callable[[str, str], "Kind | None"]
    """The catalog's `find`, for the kind's other versions."""
    drops_status: bool = True
    """The server ignores the `status` of a manifest."""
    is_served: bool = True
    deprecation: str | None = None
    has_one_shape: bool = False
    """Its versions differ in name only, as no conversion is done between them."""

    doubt: str | None = None
    """Why this may not be the cluster's schema. Its errors are then warnings."""
    is_from_catalog: bool = False
    """It may be of another release, but no release changes the type of a field."""
    exhaustive_for: tuple[tuple[str, str], ...] = ()
    """Components, each with the range of releases that have no field outside the schema."""
    is_rewritten: bool = False
    """A webhook writes its quantities as text before its CRD sees them."""

    @property
    def is_built_in(self) -> bool:
        return self.schema.mode is Mode.BUILT_IN


class Definition:
    """A usable CRD, and the kinds that it defines."""

    def __init__(
        self, spec: dict[str, Any], doubt: str | None = None, *, is_from_catalog: bool = False
    ) -> None:
        self.spec, self._doubt, self._is_from_catalog = spec, doubt, is_from_catalog
        self.group: str = spec["group"]
        self.kind: str = spec["names"]["kind"]
        self._kinds: dict[str, Kind] = {}

    @classmethod
    def of(cls, crd: Value, doubt: str | None = None) -> "Definition | None":
        """A patch of a CRD, or one without a schema, defines nothing."""
        spec = entries_at(crd, "spec")
        has_schema = any(type(value_at(each, _SCHEMA)) is dict for each in _versions(spec))
        is_named = text_at(spec, "group") and text_at(spec, "names", "kind")
        return cls(spec, doubt) if is_named and has_schema else None

    def find(self, api_version: str, kind: str) -> Kind | None:
        """A version that the CRD lacks is found too, and `admit` refuses it."""
        if (group_of(api_version), kind) != (self.group, self.kind):
            return None
        if api_version not in self._kinds:
            self._kinds[api_version] = self._build(api_version)
        return self._kinds[api_version]

    def _build(self, api_version: str) -> Kind:
        spec, name = self.spec, api_version.rpartition("/")[2]
        version = next((each for each in _versions(spec) if each["name"] == name), {})
        origin = SchemaOrigin(Mode.CRD, pool={})
        warning = version.get("deprecationWarning") or f"{api_version} {self.kind} is deprecated"
        return Kind(
            api_version,
            self.kind,
            text_at(spec, "names", "plural") or guess_plural(self.kind),
            namespaced=spec.get("scope") != "Cluster",
            owner="crd",
            schema=Schema(value_at(version, _SCHEMA), origin, is_root=True),
            find=self.find,
            drops_status=isinstance(value_at(version, ("subresources", "status")), dict),
            is_served=version.get("served") is True,
            deprecation=str(warning) if version.get("deprecated") is True else None,
            has_one_shape=value_at(spec, ("conversion", "strategy")) != "Webhook",
            doubt=self._doubt,
            is_from_catalog=self._is_from_catalog,
        )


def served_by(spec: dict[str, Any]) -> list[tuple[str, str]]:
    """Return each apiVersion that a CRD serves, with its kind."""
    group, kind = text_at(spec, "group"), text_at(spec, "names", "kind")
    served = (each["name"] for each in _versions(spec) if each.get("served") is True)
    return [(f"{group}/{name}", kind) for name in served if group and kind]


def served_in(text: str) -> list[tuple[str, str]]:
    """Return what the CRDs in a text serve. Their schemas, which are most of it, are not parsed."""
    shallow = Source("", _DEEP_LINES.sub("", text))
    crds = (each.value for each in manifests_of(shallow) if text_at(each.value, "kind") == CRD)
    return [pair for crd in crds for pair in served_by(entries_at(crd, "spec"))]


class Catalog:
    """The kinds that a library knows. A set's own CRDs come before all but the server's."""

    def __init__(self, declared: Iterable[KindDeclaration], read: Callable[[str], Value]) -> None:
        self._declared = {(each.api_version, each.kind): each for each in declared}
        self._read = cache(read)
        self._pool: Pool = {}
        self._crds: dict[tuple[str, str], Definition] = {}
        self._found: dict[tuple[str, str], Kind | None] = {}

    def find(self, api_version: str, kind: str) -> Kind | None:
        key = api_version, kind
        if key not in self._found:
            self._found[key] = self._build(api_version, kind)
        return self._found[key]

    def known_kinds(self, of_set: Sequence[tuple[str, str]] = ()) -> dict[str, list[str]]:
        """Return the apiVersions in which each kind is served, with those of a set's CRDs."""
        of_crds = [
            *(pair for each in self._crds.values() for pair in served_by(each.spec)),
            *of_set,
        ]
        replaced = {(group_of(version), kind) for version, kind in of_crds}
        pairs = [(version, kind) for version, kinds in generated("kinds").items() for kind in kinds]
        pairs += [key for key in self._declared if (group_of(key[0]), key[1]) not in replaced]
        known: dict[str, list[str]] = {}
        for api_version, kind in dict.fromkeys([*pairs, *of_crds]):
            known.setdefault(kind, []).append(api_version)
        return known

    def add_crd(self, crd: dict[str, Any]) -> None:
        """Let a CRD define its kind, in place of any declaration. An unusable one is ignored."""
        if definition := Definition.of(crd):
            self._crds[definition.group, definition.kind] = definition
            self._found = {k: kind for k, kind in self._found.items() if k[1] != definition.kind}

    def _build(self, api_version: str, kind: str) -> Kind | None:
        if served := generated("kinds").get(api_version, {}).get(kind):
            plural, namespaced, name = served
            origin = SchemaOrigin(Mode.BUILT_IN)
            schema = Schema({"$ref": f"kubernetes:{name}"}, origin, is_root=True)
            return Kind(api_version, kind, plural, namespaced, "kubernetes", schema, self.find)
        if definition := self._crds.get((group_of(api_version), kind)):
            return definition.find(api_version, kind)
        if declared := self._declared.get((api_version, kind)):
            inline, folder = declared.schema, declared.folder
            written = {"$ref": inline} if isinstance(inline, str) else inline
            origin = SchemaOrigin(
                Mode.DECLARED, written, folder, folder, self._read, declared.file, self._pool
            )
            schema = Schema(written, origin, is_root=True)
            plural = declared.plural or guess_plural(kind)
            namespaced, owner = declared.namespaced, declared.owner
            found = Kind(api_version, kind, plural, namespaced, owner, schema, self.find)
            return found._replace(
                exhaustive_for=declared.exhaustive_for, is_rewritten=declared.is_rewritten
            )
        return None


def guess_plural(kind: str) -> str:
    """Derive a resource's name from its kind, as the tools that generate CRDs do."""
    name = kind.lower()
    if name.endswith(("s", "x", "z", "ch", "sh")):
        return f"{name}es"
    if name.endswith("y") and not name.endswith(("ay", "ey", "oy", "uy")):
        return f"{name[:-1]}ies"
    return f"{name}s"


def _versions(spec: dict[str, Any]) -> list[dict[str, Any]]:
    versions = spec.get("versions")
    if not isinstance(versions, list):
        return []
    return [each for each in versions if isinstance(value_at(each, ("name",)), str)]
