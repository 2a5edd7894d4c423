"""A place in a structural schema, with its references resolved as they are reached."""

import json
import os
import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, cached_property
from typing import Any, NamedTuple

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.documents.locating import span_in
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.route import ABSENT, MapKey, Route, Value, all_values, value_at
from policycheck.engine.model.suggest import did_you_mean

SCHEMAS = os.path.join(PACKAGE, "schemas")

_NUMBER = (int, float)
_KEYWORD_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("$ref", "type", "format", "pattern"), (str,)),
    **dict.fromkeys(("x-kubernetes-list-type", "x-kubernetes-patch-merge-key"), (str,)),
    **dict.fromkeys(("properties", "items", "not"), (dict,)),
    **dict.fromkeys(("required", "enum", "allOf", "anyOf", "oneOf"), (list,)),
    **dict.fromkeys(("x-kubernetes-list-map-keys", "x-kubernetes-validations"), (list,)),
    **dict.fromkeys(("minimum", "maximum", "multipleOf"), _NUMBER),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), (int,)),
    **dict.fromkeys(("minProperties", "maxProperties"), (int,)),
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum", "nullable"), (bool,)),
    "additionalProperties": (dict, bool),
}
_TYPES = ("object", "array", "string", "integer", "number", "boolean")
_JSON_PATH_STEP = r"\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\]"
_STRING = {"type": "string"}
_ANYTHING = {"x-kubernetes-preserve-unknown-fields": True}
_FIELDLESS: dict[str, Value] = {}
"""Any value, but a mapping in it may have no field."""
_FIELDLESS["items"] = _FIELDLESS


class Mode(Enum):
    BUILT_IN = "a type that the API server decodes into Go"
    EMBEDDED = "such a type inside an operator's schema"
    DECLARED = "an operator's schema, which need not be exhaustive"
    CRD = "the user's own CRD"
    CONSTRAINT = "a branch of allOf, anyOf, oneOf or not, which tests and changes nothing"


class SchemaOrigin(NamedTuple):
    """Where a schema is written, which is what its references are relative to."""

    mode: Mode
    document: Value = None
    file: str = SCHEMAS
    """The schema's file, or the policy's folder if it is written inline."""
    fence: str = SCHEMAS
    """The folder that references may not leave."""
    read: Callable[[str], Value] | None = None
    policy: str | None = None
    """The file that holds it, if it is written inline."""
    pool: "Pool | None" = None
    """Holds the schemas of a user's file, so that they go when their owner does."""


class Schema:
    """One schema. Those inside it are `properties`, `items` and `values`.

    `keywords` holds the rest, each of the right type. Nodes form a cycle where a type recurs.
    """

    def __init__(self, schema: Value, origin: SchemaOrigin, is_root: bool = False) -> None:
        layers = _follow_references(schema, origin)
        self._written = schema, origin
        self.keywords: dict[str, Any] = {}
        self._origins: dict[str, SchemaOrigin] = {}
        self._properties: dict[str, tuple[Value, SchemaOrigin]] = {}
        for layer, home in reversed(layers):
            self.keywords.update(layer)
            self._origins.update(dict.fromkeys(layer, home))
            for name, field in layer.get("properties", {}).items():
                self._properties[name] = field, home
        self.mode = layers[-1][1].mode
        self.type: str | None = self.keywords.get("type")
        self.format: str | None = self.keywords.get("format")
        self.is_root = is_root
        self.walk: Callable[..., Value] | None = None
        """What `walk_for` has compiled it to."""
        self.is_int_or_string = self.keywords.get("x-kubernetes-int-or-string") is True
        self.is_imported = self.mode in (Mode.CRD, Mode.CONSTRAINT) and origin.read is None
        """It is part of a CRD, which the server reads with quirks of its own."""
        self.is_quantity = self.format == "quantity" and not self.is_imported
        self.keeps_unknown = self.keywords.get("x-kubernetes-preserve-unknown-fields") is True
        self.is_resource = is_root or self.keywords.get("x-kubernetes-embedded-resource") is True
        """It has `apiVersion`, `kind` and `metadata` without saying so."""

    @cached_property
    def declared_properties(self) -> dict[str, "Schema"]:
        return {name: node_for(*written) for name, written in self._properties.items()}

    @cached_property
    def properties(self) -> dict[str, "Schema"]:
        """The fields of an object, implicit ones included."""
        if not self.is_resource:
            return self.declared_properties
        text = node_for(_STRING, SchemaOrigin(Mode.CRD))
        implicit = {"apiVersion": text, "kind": text, "metadata": built_in("meta.v1.ObjectMeta")}
        return self.declared_properties | implicit

    @cached_property
    def items(self) -> "Schema | None":
        """The schema of a list's items."""
        if self.keeps_unknown and "items" in self.keywords:  # which a list hands on to its items
            return node_for(self.keywords["items"] | _ANYTHING, self._origins["items"])
        return self._inner("items")

    @cached_property
    def values(self) -> "Schema | None":
        """The schema of a map's values."""
        if self.keywords.get("additionalProperties") is True:
            return node_for(
                _FIELDLESS if self.mode is Mode.CRD else _ANYTHING, SchemaOrigin(Mode.CRD)
            )
        return self._inner("additionalProperties")

    @cached_property
    def list_keys(self) -> tuple[str, ...]:
        """The fields by which an item of this list is known from one version to the next."""
        if merge_key := self.keywords.get("x-kubernetes-patch-merge-key"):
            return (merge_key,)
        return self.map_keys

    @cached_property
    def map_keys(self) -> tuple[str, ...]:
        """The fields by which server-side apply tells the items of this list apart."""
        return tuple(self.keywords.get("x-kubernetes-list-map-keys", ()))

    @property
    def varies(self) -> bool:
        """Whether only some minors have this field, or keep it."""
        return not self.keywords.keys().isdisjoint(("x-since", "x-until", "x-gate"))

    @cached_property
    def required(self) -> tuple[str, ...]:
        also = self.keywords.get("x-server-required", ()) if self.mode is Mode.BUILT_IN else ()
        return (*self.keywords.get("required", ()), *also)

    @cached_property
    def as_constraint(self) -> "Schema":
        schema, origin = self._written
        return node_for(schema, origin._replace(mode=Mode.CONSTRAINT))

    def branches(self, keyword: str) -> list["Schema"]:
        """Return the schemas of `allOf`, `anyOf`, `oneOf` or `not`."""
        if keyword not in self.keywords:
            return []
        origin = self._origins[keyword]._replace(mode=Mode.CONSTRAINT)
        written = self.keywords[keyword]
        return [node_for(each, origin) for each in ([written] if keyword == "not" else written)]

    def child(self, step: str | int) -> "Schema | None":
        """Return the schema of a field, a map entry or a list item."""
        if isinstance(step, int):
            return self.items
        return self.properties.get(step) or self.values

    def at(self, route: Route) -> "Schema | None":
        node: Schema | None = self
        for step in route:
            node = node and node.child(step)
        return node

    def follow(self, json_path: str) -> "tuple[Route, Schema] | None":
        """Read a CRD's path such as `.a['b.c']`. None if it is malformed or leads to no field."""
        route: list[str] = []
        node, end = self, 0
        while step := re.compile(_JSON_PATH_STEP).match(json_path, end):
            name, end = step[1] or re.sub(r"\\(.)", r"\1", step[2]), step.end()
            fields = node.declared_properties
            if (inner := fields.get(name) if fields else node.values) is None:
                return None
            route.append(name if fields else MapKey(name))
            node = inner
        return (tuple(route), node) if end == len(json_path) else None

    def broken(self, keyword: str, message: str) -> PolicyError:
        """Make the error for a keyword whose value cannot be used."""
        return _broken(self._origins[keyword], keyword, self.keywords[keyword], message)

    def _inner(self, keyword: str) -> "Schema | None":
        schema = self.keywords.get(keyword)
        return node_for(schema, self._origins[keyword]) if isinstance(schema, dict) else None


Pool = dict[tuple[int, Mode, str], tuple[Value, Schema]]
"""Each written schema is held beside its `Schema`, so that its id is never reused."""

_OURS: Pool = {}


def node_for(schema: Value, origin: SchemaOrigin) -> Schema:
    """Return the one `Schema` of what is written, so that it compiles once and recursion ends."""
    if type(schema) is dict and len(schema) == 1 and type(schema.get("$ref")) is str:
        schema, origin = _resolve(schema["$ref"], origin)
    pool = _OURS if origin.pool is None else origin.pool
    key = id(schema), origin.mode, origin.fence
    if key not in pool:
        pool[key] = schema, Schema(schema, origin)
    return pool[key][1]


def built_in(name: str) -> Schema:
    """Return a generated type, such as `core.v1.Container`."""
    return node_for({"$ref": f"kubernetes:{name}"}, SchemaOrigin(Mode.BUILT_IN))


@cache
def generated(name: str) -> dict[str, Any]:
    """Return a file of schemas/kubernetes/, or nothing if there is none of that name."""
    try:
        with open(os.path.join(SCHEMAS, "kubernetes", f"{name}.json"), "rb") as file:
            loaded: dict[str, Any] = json.load(file)
    except FileNotFoundError:
        return {}
    return loaded


def _follow_references(
    schema: Value, origin: SchemaOrigin
) -> list[tuple[dict[str, Any], SchemaOrigin]]:
    """Return a schema, the one that it refers to, and so on."""
    layers = [(_usable_keywords(schema, origin), origin)]
    seen = set()
    while reference := layers[-1][0].get("$ref"):
        if (reference, origin.file) in seen:
            raise _broken(origin, "$ref", reference, f'"{reference}" leads back to itself')
        seen.add((reference, origin.file))
        schema, origin = _resolve(reference, origin)
        layers.append((_usable_keywords(schema, origin), origin))
    return layers


def _usable_keywords(schema: Value, origin: SchemaOrigin) -> dict[str, Any]:
    """Refuse a malformed schema of a policy. A CRD's faults are found when it is itself checked."""
    if origin.mode in (Mode.BUILT_IN, Mode.EMBEDDED):
        return dict(schema)
    if not isinstance(schema, Mapping):
        if origin.read:
            raise _broken(origin, None, schema, f"a schema must be a mapping, not {schema!r}")
        return dict(_ANYTHING)
    usable = {word: value for word, value in schema.items() if _is_usable(word, value)}
    if origin.read and (wrong := next((word for word in schema if word not in usable), None)):
        raise _broken(
            origin, wrong, schema[wrong], f"{wrong} cannot be {json.dumps(schema[wrong])}"
        )
    if not origin.read:
        usable.pop("$ref", None)
    return usable


def _is_usable(keyword: str, value: Value) -> bool:
    if keyword not in _KEYWORD_TYPES:
        return True
    if type(value) not in _KEYWORD_TYPES[keyword]:
        return False
    if keyword in ("required", "x-kubernetes-list-map-keys"):
        return all(isinstance(name, str) for name in value)
    return keyword != "type" or value in _TYPES


def _resolve(reference: str, origin: SchemaOrigin) -> tuple[Value, SchemaOrigin]:
    is_ours = origin.mode in (Mode.BUILT_IN, Mode.EMBEDDED)
    if not is_ours and origin.read is None:
        return _ANYTHING, origin  # a CRD may not hold references
    if reference.startswith("kubernetes:"):
        package, _, name = reference.removeprefix("kubernetes:").rpartition(".")
        types = generated(package) if package.count(".") == 1 and "/" not in package else {}
        if name not in types:
            message = f'"{reference}" is not a type of Kubernetes'
            raise _broken(origin, "$ref", reference, message, did_you_mean(name, types))
        return types[name], SchemaOrigin(origin.mode if is_ours else Mode.EMBEDDED)
    name, _, pointer = reference.partition("#")
    target = _open(name, origin) if name else origin
    schema = target.document
    for token in pointer.removeprefix("/").split("/") if pointer else ():
        step = token.replace("~1", "/").replace("~0", "~")
        is_index = type(schema) is list and step.isdecimal()
        schema = value_at(schema, (int(step) if is_index else step,))
    if schema is ABSENT:
        raise _broken(origin, "$ref", reference, f'"{reference}" points at nothing')
    return schema, target


def _open(name: str, origin: SchemaOrigin) -> SchemaOrigin:
    assert origin.read is not None
    if name.startswith("builtin:"):
        fence, file = SCHEMAS, os.path.join(SCHEMAS, name.removeprefix("builtin:"))
    else:
        folder = origin.fence if origin.file == origin.fence else os.path.dirname(origin.file)
        fence, file = origin.fence, os.path.join(folder, name)
    if "://" in name or "\0" in name or not _is_within(file, fence):
        raise _broken(origin, "$ref", name, f'"{name}" is outside {fence}', "copy the schema there")
    if not os.path.isfile(file):
        raise _broken(origin, "$ref", name, f'there is no schema file "{name}"')
    file = os.path.realpath(file)
    return origin._replace(document=origin.read(file), file=file, fence=fence, policy=None)


def _is_within(file: str, folder: str) -> bool:
    return os.path.realpath(file).startswith(os.path.join(os.path.realpath(folder), ""))


def _broken(
    origin: SchemaOrigin, keyword: str | None, value: Value, message: str, advice: str | None = None
) -> PolicyError:
    """Make an error that stands where the schema's file gives the keyword this value."""
    file = origin.policy or origin.file
    source = Source(file, decode(read_bytes(file)) if os.path.isfile(file) else "")
    places = (
        (manifest, route)
        for manifest in manifests_of(source)
        for route, found in all_values(manifest.value)
        if _is_like(found, value) and keyword in (None, *route[-1:])
    )
    place = next(places, None)
    position = source.position(span_in(*place).start if place else 0)
    return PolicyError([Fault(file, *position, message, advice)])


def _is_like(found: Value, value: Value) -> bool:
    """A reference is known by its start, which names a file."""
    if type(found) is type(value) is str:
        return bool(found == value or found.startswith(f"{value}#"))
    return type(found) is type(value) and found == value
