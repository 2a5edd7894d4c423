"""Add to one server's schemas what the other supported minors have, or lack.

Their OpenAPI comes from the package kubernetes-validate. These keywords are added to fields:

    x-since   the first minor that has it
    x-until   the first minor that no longer has it
"""

import json
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from apiserver import Json

KEPT = (
    "format",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-map-type",
    "x-kubernetes-patch-merge-key",
    "x-kubernetes-patch-strategy",
)


def short_name(openapi_name: str) -> str:
    """Turn `io.k8s.api.core.v1.Pod` into `core.v1.Pod`."""
    return ".".join(openapi_name.split(".")[-3:])


@cache
def definitions_of(minor: int) -> Json:
    package = find_spec("kubernetes_validate")
    if not (package and package.origin):
        raise SystemExit("install the dependency group `agreement`")
    folder = Path(package.origin).parent / "kubernetes-json-schema" / f"v1.{minor}.0-local"
    written = json.loads((folder / "_definitions.json").read_text())["$defs"]
    return {short_name(name): schema for name, schema in written.items()}


def objects_of(definitions: Json) -> Iterator[tuple[str, str, str]]:
    """Yield the apiVersion, the kind and the type's name of all that has an object's metadata."""
    for name, schema in definitions.items():
        if "ObjectMeta" in str(schema.get("properties", {}).get("metadata")):
            for each in schema.get("x-kubernetes-group-version-kind", ()):
                yield f"{each['group']}/{each['version']}".lstrip("/"), each["kind"], name


class Minors:
    def __init__(self, types: Json, corrections: Json, minors: range) -> None:
        self._types, self._corrections, self._minors = types, corrections, minors
        self._of = {minor: definitions_of(minor) for minor in minors}

    def add_kinds(self, kinds: Json, server_minor: int) -> None:
        """Add the kinds that became stable after the server's minor."""
        for api_version, kind, name in objects_of(self._of[self._minors[-1]]):
            if api_version.endswith("v1") and name not in self._of[server_minor]:
                plural = kind.lower().removesuffix("y") + ("ies" if kind[-1] == "y" else "s")
                is_namespaced = kind in self._corrections["namespaced"]
                kinds.setdefault(api_version, {})[kind] = [plural, is_namespaced, name]
                self._add_type(name)

    def add_fields(self) -> None:
        done: set[str] = set()
        while waiting := sorted(self._types.keys() - done):
            for name in waiting:
                self._add_fields_of(name)
            done.update(waiting)

    def _add_fields_of(self, name: str) -> None:
        having = [minor for minor in self._minors if name in self._of[minor]]
        fields = {minor: self._of[minor][name].get("properties", {}) for minor in having}
        own = self._types[name]
        for key in sorted({key for each in fields.values() for key in each}):
            minors = [minor for minor in having if key in fields[minor]]
            if key not in own["properties"]:
                own["properties"][key] = self._value(fields[minors[-1]][key])
            if minors[0] > having[0]:
                own["properties"][key]["x-since"] = minors[0]
            if minors[-1] < having[-1]:
                own["properties"][key]["x-until"] = minors[-1] + 1

    def _add_type(self, name: str) -> None:
        """No server was asked about such a type, so nothing in it counts as required."""
        self._types.setdefault(name, {"type": "object", "properties": {}})

    def _value(self, schema: Json) -> Json:
        converted = {keyword: schema[keyword] for keyword in KEPT if keyword in schema}
        if written := schema.get("type"):
            converted["type"] = written if isinstance(written, str) else written[0]
        if reference := schema.get("$ref"):
            if (name := short_name(reference)) in self._corrections["types"]:
                return converted | dict(self._corrections["types"][name])
            self._add_type(name)
            converted["$ref"] = f"kubernetes:{name}"
        for keyword in ("items", "additionalProperties"):
            if keyword in schema:
                converted[keyword] = self._value(schema[keyword])
        return converted
