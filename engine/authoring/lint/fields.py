"""Follow fields through a schema, noting in a ledger which of them exist."""

from collections.abc import Callable
from enum import Enum
from functools import cache

from policycheck.engine.authoring.lint.ledger import Ledger, Miss, Spot
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import IntoYaml
from policycheck.engine.policy.paths import Every


class Blank(Enum):
    """Why a value has no schema."""

    UNCHECKED = "it may be anything"
    UNLISTED = "it lies under a field that a schema which is not exhaustive lacks"
    VOID = "it lies under a field that cannot be there"


SchemaOrBlank = Schema | Blank
Step = str | int | Every

_SCALARS = {"string": "string", "integer": "int", "boolean": "bool"}


@cache
def type_of(schema: SchemaOrBlank, depth: int = 0) -> str:
    """Return the CEL type of a value as rules see it, which is as plain JSON."""
    if isinstance(schema, Blank) or schema.is_int_or_string or "x-go-or" in schema.keywords:
        return "dyn"
    if schema.is_quantity:
        return "string" if schema.mode is Mode.BUILT_IN else "dyn"
    if schema.type == "array":
        return f"list<{type_of(schema.items, depth + 1) if schema.items and not depth else 'dyn'}>"
    if schema.type == "object" or schema.is_resource:
        return "map<string, dyn>"
    return _SCALARS.get(schema.type or "", "dyn")  # a `number` is an int or a double


def follow(
    schema: SchemaOrBlank, step: Step, ledger: Ledger, spot: Spot | None, owner: Callable[[], str]
) -> SchemaOrBlank:
    """Return the schema one step further. Without a `spot`, nothing is noted."""
    found, is_missed = _followed(schema, step)
    if spot is not None:
        name = "*" if isinstance(step, Every) else str(step)
        field = ledger.fields[spot, name]
        field.is_found |= isinstance(found, Schema)
        field.is_unlisted |= found is Blank.UNLISTED
        field.is_unchecked |= found is Blank.UNCHECKED
        if is_missed and isinstance(schema, Schema) and not field.is_found:
            if any(each.names is schema.properties for each in field.misses):
                return found
            field.misses.append(Miss(name, owner(), schema.properties, _advice(schema, step, spot)))
    return found


def _followed(schema: SchemaOrBlank, step: Step) -> tuple[SchemaOrBlank, bool]:
    """Also tell whether the schema could have had the step, and does not."""
    if isinstance(schema, Blank):
        return schema, False
    kind = type_of(schema).partition("<")[0]
    if isinstance(step, IntoYaml):
        return (Blank.UNCHECKED, False) if kind in ("string", "dyn") else (Blank.VOID, True)
    if isinstance(step, Every) and kind in ("map", "dyn"):
        inner = schema.items or (None if schema.properties else schema.values)
        return inner or Blank.UNCHECKED, False
    if not isinstance(step, str):
        is_list = kind in ("list", "dyn")
        return (schema.items or Blank.UNCHECKED, False) if is_list else (Blank.VOID, True)
    if kind not in ("map", "dyn"):
        return Blank.VOID, True
    if child := schema.child(step):
        return child, False
    if schema.keeps_unknown or not schema.properties:
        return Blank.UNCHECKED, bool(schema.properties)
    return Blank.UNLISTED if schema.mode is Mode.DECLARED else Blank.VOID, True


def _advice(schema: Schema, step: Step, spot: Spot) -> str | None:
    kind = type_of(schema).partition("<")[0]
    if kind == "list" and "at" in spot.route[-2:]:
        return f"It is a list: write .*.{step} for every item."
    if kind == "list":
        return "It is a list: take one item with [0], or test each with .all(x, ...)."
    if kind not in ("map", "dyn"):
        return f"It is {'an' if kind == 'int' else 'a'} {kind}."
    if not isinstance(step, str):
        return "It is a mapping, not a list."
    below = _route_to(step, schema)
    return f"There is one at {below}." if below and not schema.child(step) else None


def _route_to(name: str, schema: Schema) -> str | None:
    """Find a field that was looked for a few levels too high."""
    level = [("", schema)]
    for _ in range(3):
        level = [
            (f"{path}{key}.", field)
            for path, node in level
            for key, field in node.properties.items()
            if key != "status"
        ]
        if found := next((path for path, node in level if name in node.properties), None):
            return found + name
    return None
