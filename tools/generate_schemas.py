"""Write schemas/kubernetes/ and policies/kubernetes/releases.yaml, with the kube-apiserver on PATH.

    python tools/generate_schemas.py [--check]

The schemas are the server's OpenAPI without descriptions, amended by corrections.yaml. These
keywords, read from the Go types in the server's binary, say how an object is decoded:

    x-go-pointers   fields in which "", 0 and false are values; elsewhere they mean "absent"
    x-go-structs    fields that are there, as {}, even when the manifest leaves them out
    x-go-shown      optional fields that admission sees as null, "", 0 or false when left out

`x-rounded` marks the quantities of a ResourceList, which the server rounds up to thousandths, and
`x-drops-repeats` a list from which it takes items that equal an earlier one. `x-set` marks a list
without repeats, `x-needs-key` one whose optional key server-side apply needs, and `x-gate` a field
that is dropped while that feature gate is off.

add_minor.py adds a minor.
"""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import apiserver
import served_apis
from apiserver import Json, Server
from go_types import Field, GoTypes
from other_minors import Minors, short_name
from ruamel.yaml import YAML

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "schemas" / "kubernetes"
RELEASES = ROOT / "policies" / "kubernetes" / "releases.yaml"
KEPT = (
    "type",
    "format",
    "enum",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-map-type",
    "x-kubernetes-patch-merge-key",
    "x-kubernetes-patch-strategy",
)


def go_name(openapi_name: str) -> str:
    """Turn `io.k8s.api.core.v1.Pod` into `k8s.io/api/core/v1.Pod`."""
    _, _, *package, name = openapi_name.split(".")
    return f"k8s.io/{'/'.join(package)}.{name}"


def read_server(server: Server) -> tuple[Json, Json]:
    """Return every OpenAPI schema, and `[plural, namespaced, type]` by apiVersion and kind."""
    groups = server.must("GET", "/apis")["groups"]
    served = ["v1", *(version["groupVersion"] for group in groups for version in group["versions"])]
    roots = {apiserver.api_root(api_version)[1:] for api_version in served}
    apiserver.wait_for("OpenAPI", lambda: roots <= set(server.must("GET", "/openapi/v3")["paths"]))
    schemas: Json = {}
    for root in sorted(roots):
        schemas |= server.must("GET", f"/openapi/v3/{root}")["components"]["schemas"]
    type_of = {
        (f"{kind['group']}/{kind['version']}".lstrip("/"), kind["kind"]): short_name(name)
        for name, schema in schemas.items()
        for kind in schema.get("x-kubernetes-group-version-kind", ())
    }
    kinds = {
        api_version: {
            each["kind"]: [each["name"], each["namespaced"], type_of[api_version, each["kind"]]]
            for each in server.resources(api_version)
        }
        for api_version in served
    }
    return schemas, kinds


class Converter:
    """Converts the types that are asked for, and those that they refer to."""

    def __init__(self, schemas: Json, structs: dict[str, dict[str, Field]], corrections: Json):
        self.types: Json = {}
        self._schemas = {short_name(name): schema for name, schema in schemas.items()}
        self._structs = {short_name(name): structs.get(go_name(name)) for name in schemas}
        self._corrections = corrections

    def add(self, name: str) -> None:
        if name not in self.types:
            self.types[name] = {}  # a type may refer to itself
            self.types[name] = self._struct(name)

    def unused_corrections(self) -> list[str]:
        return [
            f"{section}: {name}.{field}"
            for section in ("optional", "required", "empty", "fields", "gates")
            for name, fields in self._corrections[section].items()
            for field in fields
            if field not in self.types.get(name, {}).get("properties", ())
        ]

    def _corrected(self, section: str, name: str) -> Any:
        """A type of a beta version has the corrections of the stable one, unless it has its own."""
        of_type = self._corrections[section]
        return of_type.get(name, of_type.get(re.sub(r"beta\d+\.", ".", name), {}))

    def _struct(self, name: str) -> Json:
        schema, fields = self._schemas[name], self._structs[name]
        if fields is None:
            raise SystemExit(f"the server's binary has no Go type for {name}")
        properties = {key: self._value(each) for key, each in schema.get("properties", {}).items()}
        structs = [key for key in properties if fields[key].is_struct and "$ref" in properties[key]]
        optional = [
            *structs,
            *self._corrected("optional", name),
            *(
                key
                for key in properties
                if fields[key].is_struct and _is_zero_valid(properties[key])
            ),
        ]
        required = [key for key in schema.get("required", ()) if key not in optional]
        for key, field in properties.items():
            is_always_written = not (fields[key].omits_empty or fields[key].is_pointer)
            default = schema["properties"][key].get("default")
            if default or (default == 0 and is_always_written and key not in required):
                field["default"] = default
            entries = field.get("additionalProperties", {})
            if name.startswith("core.") and entries.get("format") == "quantity":
                entries["x-rounded"] = True
            if gate := self._corrected("gates", name).get(key):
                field["x-gate"] = gate
            field |= self._corrected("fields", name).get(key, {})
            properties[key] = {word: value for word, value in field.items() if value is not None}
        lists = {
            "required": required,
            "x-server-required": self._corrected("required", name),
            "x-go-pointers": [
                *(key for key in properties if fields[key].is_pointer),
                *self._corrected("empty", name),
            ],
            "x-go-structs": [key for key in structs if not fields[key].omits_zero],
            "x-go-shown": [
                key
                for key in properties
                if key not in (*required, *structs) and not fields[key].omits_empty
            ],
        }
        merging = {"x-kubernetes-map-type": schema.get("x-kubernetes-map-type")}
        optional_keywords = {word: value for word, value in (lists | merging).items() if value}
        return {"type": "object", "properties": properties} | optional_keywords

    def _value(self, schema: Json) -> Json:
        converted = {keyword: schema[keyword] for keyword in KEPT if keyword in schema}
        if schema.get("x-kubernetes-list-type") == "set":
            converted["x-set"] = True
        if reference := schema.get("allOf", [schema])[0].get("$ref"):
            name = short_name(reference)
            if name in self._corrections["types"]:
                return converted | dict(self._corrections["types"][name])
            self.add(name)
            converted["$ref"] = f"kubernetes:{name}"
        for keyword in ("items", "additionalProperties"):
            if keyword in schema:
                converted[keyword] = self._value(schema[keyword])
        return converted


def _is_zero_valid(schema: Json) -> bool:
    return schema.get("format") == "quantity"


def by_lines(entries: Json) -> str:
    """Write one entry on each line, which is small and still gives a useful diff."""
    lines = (
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'), sort_keys=True)}"
        for key, value in sorted(entries.items())
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def generate() -> dict[Path, str]:
    """Return the text of each file."""
    corrections = YAML(typ="safe").load(FOLDER / "corrections.yaml")
    turned_on = ",".join(f"{each}=true" for each in corrections["betas"])
    with apiserver.start({"runtime-config": turned_on}) as server:
        schemas, kinds = read_server(server)
        version = server.must("GET", "/version")
    structs = GoTypes(Path(str(shutil.which("kube-apiserver")))).structs()
    converter = Converter(schemas, structs, corrections)
    for served in kinds.values():
        for _, _, name in served.values():
            converter.add(name)
    if unused := converter.unused_corrections():
        raise SystemExit(f"corrections.yaml names fields that do not exist: {', '.join(unused)}")
    supported = json.loads((FOLDER / "traits.json").read_text())["minors"]
    minors = range(supported["oldest"], supported["newest"] + 1)
    others = Minors(converter.types, corrections, minors)
    others.add_kinds(kinds, int(version["minor"]))
    others.add_fields()
    files: Json = {"kinds": kinds, "server": {"version": version["gitVersion"]}}
    files["server"]["servedSince"] = {
        f"{api_version}/{kind}": life.since
        for (api_version, kind), life in served_apis.lives(minors[-1]).items()
        if served_apis.is_stable(api_version) and kind in kinds.get(api_version, ())
    }
    for name, schema in converter.types.items():
        package, _, type_name = name.rpartition(".")
        files.setdefault(package, {})[type_name] = schema
    texts = {FOLDER / f"{name}.json": by_lines(entries) for name, entries in files.items()}
    return texts | {RELEASES: served_apis.as_policy(minors[-1])}


def main() -> int:
    parser = argparse.ArgumentParser(description="Write schemas/kubernetes/ from kube-apiserver.")
    parser.add_argument("--check", action="store_true", help="fail if the files are not current")
    check = parser.parse_args().check
    wanted = generate()
    present = {
        file: file.read_text() for file in (*FOLDER.glob("*.json"), *wanted) if file.exists()
    }
    del present[FOLDER / "traits.json"]  # it is written by hand
    stale = sorted(file for file in wanted | present if wanted.get(file) != present.get(file))
    if check and stale:
        print(f"out of date: {', '.join(file.name for file in stale)}", file=sys.stderr)
        return 1
    for file in stale:
        if file in wanted:
            file.write_text(wanted[file])
        else:
            file.unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
