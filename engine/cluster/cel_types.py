"""The CEL type of what a structural schema describes."""

import re
from functools import cache

from policycheck.engine.cel.syntax import RESERVED
from policycheck.engine.cel.types import (
    BOOL,
    DOUBLE,
    DYN,
    INT,
    STRING,
    ObjectType,
    Type,
    list_of,
    map_of,
)
from policycheck.engine.cluster.schema import Mode, Schema

MAX_REQUEST_BYTES = 3 * 1024 * 1024

_MAX_TEXT = MAX_REQUEST_BYTES - 2
_ESCAPES = {"__": "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__"}
_SCALARS = {"boolean": BOOL, "integer": INT, "number": DOUBLE}
# The kind of a formatted string, and the least and the greatest size of its JSON.
_FORMATS = {
    "duration": ("duration", 3, 32),
    "date": ("timestamp", 12, 12),
    "date-time": ("timestamp", 21, 32),
}
_MAX_NESTING = 30


def type_from_schema(schema: Schema, depth: int = 0) -> Type:
    """Return the type of the value as a policy's rule sees it, which is as plain JSON."""
    if schema.is_int_or_string or schema.is_quantity or depth > _MAX_NESTING:
        return STRING if schema.is_quantity and schema.mode is Mode.BUILT_IN else DYN
    if schema.type == "array":
        return list_of(type_from_schema(schema.items, depth + 1) if schema.items else DYN)
    if schema.properties:
        return _plain_object(schema)
    if schema.type == "object":
        return map_of(STRING, type_from_schema(schema.values, depth + 1) if schema.values else DYN)
    # A `number` is an int or a double, by its spelling.
    return {"string": STRING, "boolean": BOOL, "integer": INT}.get(schema.type or "", DYN)


@cache
def _plain_object(schema: Schema) -> ObjectType:
    return ObjectType(
        lambda: {name: type_from_schema(field) for name, field in schema.properties.items()},
        schema.required,
        is_open=schema.keeps_unknown or schema.mode is Mode.DECLARED or schema.values is not None,
    )


def escaped_name(name: str) -> str | None:
    """Return what a CRD's rule calls a property, or None if it cannot name it."""
    if name in RESERVED or name in ("true", "false", "null", "in"):
        return f"__{name}__"
    if not re.fullmatch("[a-zA-Z_./-][a-zA-Z0-9_./-]*", name):
        return None
    return re.sub(r"__|[./-]", lambda match: _ESCAPES[match[0]], name)


@cache
def rule_type(schema: Schema) -> Type | None:
    """Return the type of `self` in a CRD's rule, or None if the server hides such a value."""
    if schema.is_int_or_string:
        return Type("dyn", max_size=_greatest_length(schema))
    if schema.type == "array":
        return _collection(schema, schema.items, "maxItems", 1)
    if schema.type == "object" and isinstance(schema.keywords.get("additionalProperties"), dict):
        return _collection(schema, schema.values, "maxProperties", 6)
    if schema.type == "object":
        return ObjectType(lambda: _rule_fields(schema), schema.required)
    if schema.type != "string":
        return _SCALARS.get(schema.type or "")
    if schema.format in _FORMATS:
        kind, _, size = _FORMATS[schema.format]
        return Type(kind, max_size=size)
    if schema.format == "byte":
        return Type("bytes", max_size=max(schema.keywords.get("maxLength", _MAX_TEXT), 0))
    return Type("string", max_size=_greatest_length(schema))


def _greatest_length(schema: Schema) -> int:
    if "maxLength" in schema.keywords:
        return 4 * max(int(schema.keywords["maxLength"]), 0)  # in bytes
    choices = [] if schema.is_int_or_string else schema.keywords.get("enum", [])
    lengths = (len(choice.encode(errors="replace")) for choice in choices if type(choice) is str)
    return max(lengths, default=0) if choices else _MAX_TEXT


def _collection(schema: Schema, member: Schema | None, limit: str, punctuation: int) -> Type | None:
    inner = rule_type(member) if member else None
    if member is None or inner is None:
        return None
    size = max(schema.keywords.get(limit, _MAX_TEXT // (least_json_size(member) + punctuation)), 0)
    if schema.type == "array":
        return Type("list", inner, max_size=size)
    return Type("map", STRING, inner, max_size=size)


def _rule_fields(schema: Schema) -> dict[str, Type]:
    fields = {
        escaped: type
        for name, field in schema.declared_properties.items()
        if (type := rule_type(field)) and (escaped := escaped_name(name))
    }
    metadata = fields.get("metadata")
    in_metadata = metadata.fields if isinstance(metadata, ObjectType) else {}
    declares_all = {"kind", "apiVersion"} <= set(fields) and {"name", "generateName"} <= set(
        in_metadata
    )
    if schema.is_resource and not declares_all:
        text = Type("string", max_size=_MAX_TEXT)
        metadata = ObjectType({"name": text, "generateName": text})
        fields |= {"apiVersion": text, "kind": text, "metadata": metadata}
    return fields | {name: fields[f"__{name}__"] for name in RESERVED if f"__{name}__" in fields}


@cache
def least_json_size(schema: Schema) -> int:
    """Return the fewest bytes in which a value can be sent, as the server reckons them."""
    if schema.is_int_or_string or schema.type in ("integer", "number"):
        return 1
    if schema.type == "string" and schema.format in _FORMATS:
        return _FORMATS[schema.format][1]
    return (4 if schema.type == "boolean" else 2) + sum(
        len(name) + least_json_size(field) + 4
        for name, field in schema.declared_properties.items()
        if name in schema.required and field.keywords.get("default") is None and rule_type(field)
    )
