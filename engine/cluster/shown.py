"""Admission sees an object as Go writes it, which is with some of its empty fields."""

from functools import cache

from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import Value, value_at

_ZEROS = {"string": "", "integer": 0, "boolean": False}


def zero_of(holder: Schema, name: str) -> Value:
    """Return what is shown for a field that is left out."""
    is_pointer = name in holder.keywords.get("x-go-pointers", ())
    return None if is_pointer else _ZEROS.get(holder.properties[name].type or "")


def as_shown(stored: Value, written: Value, schema: Schema) -> Value:
    """Return a copy with those fields. `written` tells a list that is empty from none."""
    if type(stored) is list and schema.items:
        return [as_shown(e, value_at(written, (n,)), schema.items) for n, e in enumerate(stored)]
    if type(stored) is not dict:
        return stored
    shown = stored.copy()
    for name in _leading_to_shown(schema).intersection(stored):
        inner = written.get(name) if type(written) is dict else None
        shown[name] = as_shown(stored[name], inner, schema.properties[name])
    for name in schema.keywords.get("x-go-shown", ()):
        if name not in stored:
            own = value_at(written, (name,))
            shown[name] = own if own in ([], {}) else zero_of(schema, name)
    return shown


@cache
def shown_names(schema: Schema) -> frozenset[str]:
    """Return the names of such fields anywhere in a built-in type."""
    pending, seen = [schema], {schema}
    for node in pending:
        inner = {*(e for name, e in node.properties.items() if name != "status"), node.items} - seen
        pending += filter(None, inner)
        seen.update(filter(None, inner))
    return frozenset(name for node in seen for name in node.keywords.get("x-go-shown", ()))


@cache
def _leading_to_shown(schema: Schema) -> set[str]:
    return {name for name, field in schema.properties.items() if shown_names(field)}
