"""What a new version of a CRD refuses or drops that the old one took."""

import json
from collections.abc import Iterator

from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value, entries_at, items_at, text_at, value_at

_KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields"
_RULES = "x-kubernetes-validations"
_LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
_SCHEMA = ("schema", "openAPIV3Schema")


def breaking_changes(old: Value, new: Value) -> Iterator[Finding]:
    """Both are the specs of CRDs. Routes lead into the new one."""
    now = {text_at(each, "name"): (n, each) for n, each in enumerate(items_at(new, "versions"))}
    for before in (e for e in items_at(old, "versions") if value_at(e, ("served",)) is True):
        name = text_at(before, "name")
        index, after = now.get(name, (0, None))
        if value_at(after, ("served",)) is not True:
            route: Route = ("versions", index, "served") if after else ("versions",)
            yield _change(f"{name} is no longer served", route)
            continue
        schemas = [entries_at(each, *_SCHEMA) for each in (before, after)]
        has_status = "status" in entries_at(after, "subresources")
        for text, route in _changes(schemas[0], schemas[1], "", ()):
            if not (has_status and route[:2] == ("properties", "status")):  # the operator writes it
                yield _change(f"{name}: {text}", ("versions", index, *_SCHEMA, *route))


def _change(message: str, route: Route) -> Finding:
    return Finding("", "warning", message, route)


def _changes(old: Value, new: Value, path: str, route: Route) -> Iterator[tuple[str, Route]]:
    if old == new or type(old) is not dict or type(new) is not dict:
        return
    field = path or "the object"
    was, has = text_at(old, "type"), text_at(new, "type")
    if was and has and was != has and (was, has) != ("integer", "number"):
        yield f"{field} changes from {was} to {has}", (*route, "type")
        return
    yield from ((f"{field} {text}", (*route, key)) for text, key in _narrowed(old, new))
    before, after = entries_at(old, "properties"), entries_at(new, "properties")
    for name in items_at(new, "required"):
        if name not in items_at(old, "required") and "default" not in entries_at(after, str(name)):
            yield f"{_inside(path, name)} is now required", (*route, "required")
    is_open = _is_open(new)
    for name, schema in before.items():
        if name in after:
            yield from _changes(
                schema, after[name], _inside(path, name), (*route, "properties", name)
            )
        elif not is_open and not (name in ("apiVersion", "kind", "metadata") and not path):
            yield f"{_inside(path, name)} is removed", (*route, "properties", name)
    for key in ("items", "additionalProperties"):
        yield from _changes(old.get(key), new.get(key), f"{path}[*]", (*route, key))


def _narrowed(old: Value, new: Value) -> Iterator[tuple[str, str]]:
    if "enum" in new and "enum" not in old:
        yield f"now takes only {_listed(items_at(new, 'enum'))}", "enum"
    elif "enum" in new and (
        gone := [e for e in items_at(old, "enum") if e not in items_at(new, "enum")]
    ):
        yield f"no longer takes {_listed(gone)}", "enum"
    for key in (*_LOWER_BOUNDS, *_UPPER_BOUNDS):
        was, has = old.get(key), new.get(key)
        if type(has) not in (int, float) or (
            key.startswith("min") and key != "minimum" and not has
        ):
            continue
        if type(was) not in (int, float) or (has > was if key in _LOWER_BOUNDS else has < was):
            yield f"now has the {key} {has}", key
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield f"must now match {new['pattern']}", "pattern"
    if old.get(_KEEPS_UNKNOWN) is True and not _is_open(new):
        yield "no longer keeps unknown fields", "type"
    known = {" ".join(text_at(each, "rule").split()) for each in items_at(old, _RULES)}
    for each in items_at(new, _RULES):
        if (rule := " ".join(text_at(each, "rule").split())) not in known:
            yield f"has a new rule: {text_at(each, 'message') or rule}", _RULES


def _is_open(schema: Value) -> bool:
    return schema.get(_KEEPS_UNKNOWN) is True or "additionalProperties" in schema


def _inside(path: str, name: object) -> str:
    return f"{path}.{name}" if path else str(name)


def _listed(values: list[Value]) -> str:
    return ", ".join(map(json.dumps, values))
