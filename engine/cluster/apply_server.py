"""Server-side apply: what the old file wrote is owned, and all else that is stored stays."""

import json
from collections.abc import Collection, Hashable, Iterator

from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.profile import Way
from policycheck.engine.cluster.scalars import ZEROS
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import (
    ABSENT,
    MapKey,
    Route,
    Value,
    entries_at,
    items_at,
    text_at,
)

SERVER_SIDE = (Way.SERVER, Way.TYPED_SERVER)


def only_under(ways: Collection[Way], problem: Problem) -> Problem:
    problem.ways = ways
    return problem


def with_null_entries_kept(value: Value, node: Schema | None) -> Value:
    """Only `kubectl apply` drops the null of a map's entry. In Go it is the type's zero."""
    if node and type(value) is list:
        return [with_null_entries_kept(item, node.items) for item in value]
    if not node or type(value) is not dict:
        return value
    entries = node.values if node.mode is Mode.BUILT_IN else None
    zero = entries and ("0" if entries.is_quantity else ZEROS.get(entries.type))
    return {
        key: zero if item is None else with_null_entries_kept(item, node.child(key))
        for key, item in value.items()
    }


def repeats_in(items: list[Value], node: Schema) -> Iterator[Problem]:
    seen: dict[Hashable, int] = {}
    for index, item in enumerate(items):
        if item is None:
            text = "is null, which server-side apply refuses"
            yield only_under(
                [Way.SERVER], Problem("null-field", text, route=(index,), help="remove it")
            )
        elif "x-needs-key" in node.keywords and type(item) is dict and node.map_keys[0] not in item:
            text = f"has no {node.map_keys[0]}, by which server-side apply tells the items apart"
            problem = Problem("field-value", text, route=(index,), help="give it one, or remove it")
            yield only_under(SERVER_SIDE, problem)
        elif (first := seen.setdefault(key_of(item, node), index)) != index:
            named = [key for key in node.map_keys if type(item) is dict and key in item][:1]
            shown = item[named[0]] if named else item
            text = f"repeats that of item {first}" + (
                f", {shown}" if type(shown) in (str, int) else ""
            )
            text += ", which server-side apply refuses"
            problem = Problem(
                "repeated-key", text, ABSENT, (index, *named), "Remove one of the two."
            )
            yield only_under(SERVER_SIDE, problem)


def key_of(item: Value, node: Schema) -> Hashable:
    """A key that is left out counts as its default."""
    if not (node.map_keys and node.items and type(item) is dict):
        return repr(item)
    fields = ((key, node.items.child(key)) for key in node.map_keys)
    return tuple(
        repr(item.get(key, field and field.keywords.get("default"))) for key, field in fields
    )


def merged(new: Value, last: Value, stored: Value, node: Schema | None, way: Way) -> Value:
    """`last` is what the old file wrote here. The result shares values with the others."""
    if way.is_server_side and _is_atomic(node):
        return new
    if way.is_server_side and new is None and type(stored) is dict:
        new = {}  # a null cannot remove what the old file did not write
    if type(new) is type(stored) is list and node and node.map_keys:
        return _merged_items(new, last if type(last) is list else [], stored, node, way)
    if type(new) is not dict or type(stored) is not dict:
        return new
    last = last if type(last) is dict else {}
    kept = {key: value for key, value in stored.items() if key not in last}
    if not way.is_server_side and node and _retains_only_written_keys(node):
        kept = {}
    own = {
        key: merged(value, last.get(key), stored.get(key), node and node.child(key), way)
        for key, value in new.items()
        if not way.is_server_side or _is_merged(key, value, last, stored, node)
    }
    is_emptied = last and stored and not (own or kept) and way.is_server_side
    return None if is_emptied else kept | own


def _is_merged(key: str, value: Value, last: Value, stored: Value, node: Schema | None) -> bool:
    """A field goes whole once the file owns nothing in it, and a null leaves another's list."""
    field = node.properties.get(key) if node else None
    if key in last:
        return _owns(value, field) or not _owns(last[key], field)
    return not (value is None and key in stored and field and field.map_keys)


def _owns(value: Value, node: Schema | None) -> bool:
    """An empty list with keys owns nothing, and nor does a struct that holds only such lists."""
    if node is None or _is_atomic(node):
        return True
    if type(value) is dict and value:
        return any(_owns(item, node.properties.get(key)) for key, item in value.items())
    return value != [] or not (node.map_keys or _is_set(node))


def _is_atomic(node: Schema | None) -> bool:
    return node is not None and node.keywords.get("x-kubernetes-map-type") == "atomic"


def _is_set(node: Schema) -> bool:
    return "x-set" in node.keywords or node.keywords.get("x-kubernetes-list-type") == "set"


def _merged_items(
    new: list[Value], last: list[Value], stored: list[Value], node: Schema, way: Way
) -> list[Value]:
    written, held = ({key_of(item, node): item for item in items} for items in (last, stored))
    keys = [key_of(item, node) for item in new]
    is_replaced = not way.is_server_side and _retains_only_written_keys(node)
    items = [
        item if is_replaced else merged(item, written.get(key), held.get(key), node.items, way)
        for key, item in zip(keys, new, strict=True)
    ]
    applied = {*keys, *written}
    return items + [item for key, item in held.items() if key not in applied]


def _retains_only_written_keys(node: Schema) -> bool:
    return "retainKeys" in node.keywords.get("x-kubernetes-patch-strategy", "")


def last_applied(stored: Value) -> Value:
    """Return what the last file wrote, if `managedFields` shows one manager that applies."""
    appliers = _managers(stored, "Apply")
    return _owned(stored, appliers[0]["fieldsV1"]) if len(appliers) == 1 else None


def conflicts(new: Value, stored: Value, node: Schema) -> Iterator[Problem]:
    """Yield the changes to what another manager has written since the object was applied."""
    for manager in _managers(stored, "Update") if _managers(stored, "Apply") else ():
        for route in _changed(new, _owned(stored, manager["fieldsV1"]), node, ()):
            text = f"belongs to the field manager {text_at(manager, 'manager')}, so server-side "
            text += "apply refuses this change unless it forces conflicts, as Argo CD does"
            advice = "Leave the field out, or apply with --force-conflicts."
            yield Problem("field-value", text, ABSENT, route, advice, "warning")


def _managers(stored: Value, operation: str) -> list[Value]:
    return [
        each
        for each in items_at(stored, "metadata", "managedFields")
        if text_at(each, "operation") == operation
        and text_at(each, "subresource") != "status"
        and entries_at(each, "fieldsV1")
    ]


def _owned(value: Value, fields: Value) -> Value:
    """Return the part of a value that a manager's `fieldsV1` names."""
    if not fields or type(fields) is not dict:
        return value
    if type(value) is dict:
        named = (key for key in value if f"f:{key}" in fields)
        return {key: _owned(value[key], fields[f"f:{key}"]) for key in named}
    if type(value) is not list:
        return value
    keyed = [(_item_keys(name), inner) for name, inner in fields.items()]
    return [
        _owned(item, inner) | keys
        for item in value
        for keys, inner in keyed
        if keys and type(item) is dict and keys.items() <= item.items()
    ]


def _item_keys(name: str) -> Value:
    """Read the `k:{"name":"web"}` by which `fieldsV1` names a list's item."""
    try:
        return entries_at(json.loads(name[2:])) if name.startswith("k:") else {}
    except (ValueError, RecursionError):
        return {}


def _changed(new: Value, owned: Value, node: Schema | None, at: Route) -> Iterator[Route]:
    if node is None or new is None:
        return
    if type(new) is type(owned) is dict:
        for key in (key for key in new if key in owned):
            step = key if key in node.properties else MapKey(key)
            yield from _changed(new[key], owned[key], node.child(key), (*at, step))
    elif type(new) is type(owned) is list and node.map_keys:
        held = {key_of(item, node): item for item in owned}
        for index, item in enumerate(new):
            yield from _changed(item, held.get(key_of(item, node), item), node.items, (*at, index))
    elif type(new) not in (dict, list) and new != owned and not node.is_quantity:
        yield at
