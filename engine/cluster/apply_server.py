"""Server-side apply: what the old file wrote is owned, and all else that is stored stays."""

from collections.abc import Collection, Hashable, Iterator

from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.profile import Way
from policycheck.engine.cluster.scalars import ZEROS
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import ABSENT, Value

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
        if item is None and node.map_keys:
            text = "is null, which server-side apply refuses"
            yield only_under(
                [Way.SERVER], Problem("null-field", text, route=(index,), help="remove it")
            )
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
        # A null cannot remove what the old file did not write.
        if value is not None or key not in kept or not way.is_server_side
    }
    is_emptied = last and not (own or kept) and way.is_server_side
    return None if is_emptied and node and node.mode is Mode.CRD else kept | own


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
