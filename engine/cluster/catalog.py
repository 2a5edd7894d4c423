"""The kinds that have a schema: the server's own, those that policies declare, and CRDs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from policycheck.engine.cluster.schema import Mode, Origin, Schema, generated
from policycheck.engine.documents.index import group_of
from policycheck.engine.model.route import Value, value_at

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

    @property
    def is_built_in(self) -> bool:
        return self.schema.mode is Mode.BUILT_IN


class Catalog:
    def __init__(self, declared: Iterable[KindDeclaration], read: Callable[[str], Value]) -> None:
        self._declared = {(each.api_version, each.kind): each for each in declared}
        self._read = read
        self._crds: dict[tuple[str, str], dict[str, Any]] = {}
        self._found: dict[tuple[str, str], Kind | None] = {}

    def find(self, api_version: str, kind: str) -> Kind | None:
        """Return a kind. One whose CRD lacks that version is found too, and `admit` refuses it."""
        key = api_version, kind
        if key not in self._found:
            self._found[key] = self._build(api_version, kind)
        return self._found[key]

    def known_kinds(self) -> dict[str, list[str]]:
        """Return the apiVersions in which each kind is served."""
        pairs = [(version, kind) for version, kinds in generated("kinds").items() for kind in kinds]
        pairs += [key for key in self._declared if (group_of(key[0]), key[1]) not in self._crds]
        for (group, kind), spec in self._crds.items():
            served = (version for version in _versions(spec) if version.get("served") is True)
            pairs += [(f"{group}/{version['name']}", kind) for version in served]
        known: dict[str, list[str]] = {}
        for api_version, kind in dict.fromkeys(pairs):
            known.setdefault(kind, []).append(api_version)
        return known

    def add_crd(self, crd: dict[str, Any]) -> None:
        """Let a CRD define its kind, in place of any declaration. An unusable one is ignored."""
        group, kind = value_at(crd, ("spec", "group")), value_at(crd, ("spec", "names", "kind"))
        if not (isinstance(group, str) and isinstance(kind, str)):
            return
        if any(type(value_at(each, _SCHEMA)) is dict for each in _versions(crd["spec"])):
            self._crds[group, kind] = crd["spec"]
            self._found = {key: found for key, found in self._found.items() if key[1] != kind}

    def _build(self, api_version: str, kind: str) -> Kind | None:
        if served := generated("kinds").get(api_version, {}).get(kind):
            plural, namespaced, name = served
            schema = Schema({"$ref": f"kubernetes:{name}"}, Origin(Mode.BUILT_IN), is_root=True)
            return Kind(api_version, kind, plural, namespaced, "kubernetes", schema, self.find)
        if spec := self._crds.get((group_of(api_version), kind)):
            return self._crd_kind(spec, api_version)
        if declared := self._declared.get((api_version, kind)):
            inline = declared.schema
            written = {"$ref": inline} if isinstance(inline, str) else inline
            origin = Origin(
                Mode.DECLARED, written, declared.folder, declared.folder, self._read, declared.file
            )
            schema = Schema(written, origin, is_root=True)
            plural = declared.plural or guess_plural(kind)
            namespaced, owner = declared.namespaced, declared.owner
            return Kind(api_version, kind, plural, namespaced, owner, schema, self.find)
        return None

    def _crd_kind(self, spec: dict[str, Any], api_version: str) -> Kind:
        kind, plural = spec["names"]["kind"], spec["names"].get("plural")
        name = api_version.rpartition("/")[2]
        version = next((each for each in _versions(spec) if each["name"] == name), {})
        written = value_at(version, _SCHEMA)
        deprecation = version.get("deprecationWarning") or f"{api_version} {kind} is deprecated"
        return Kind(
            api_version,
            kind,
            plural if isinstance(plural, str) else guess_plural(kind),
            namespaced=spec.get("scope") != "Cluster",
            owner="crd",
            schema=Schema(written, Origin(Mode.CRD), is_root=True),
            find=self.find,
            drops_status=isinstance(value_at(version, ("subresources", "status")), dict),
            is_served=version.get("served") is True,
            deprecation=str(deprecation) if version.get("deprecated") is True else None,
            has_one_shape=value_at(spec, ("conversion", "strategy")) != "Webhook",
        )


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
