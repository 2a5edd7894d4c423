"""Find a value's counterpart in the stored object. List items pair by key, never by position."""

from collections.abc import Hashable, Iterator

from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import ABSENT, Route, Value, value_at

_SHORT_LIST = 8
_REMEMBERED_LISTS = 16
_indexes: dict[tuple[int, tuple[str, ...]], tuple[list[Value], dict[Hashable, Value]]] = {}


def old_value_at(route: Route, new: Value, old: Value, kind: Kind | None) -> Value:
    """Return the old counterpart of what stands at `route` in `new`, or ABSENT.

    Items of a list whose schema gives no keys pair by `name`, if they have one.
    """
    node = kind.schema if kind else None
    for step in route:
        new = value_at(new, (step,))
        if isinstance(step, int):
            old = old_item(new, old, (node.list_keys if node else ()) or ("name",))
        else:
            old = value_at(old, (step,))
        if old is ABSENT:
            break
        node = node and node.child(step)
    return old


def is_unchanged(route: Route, new: Value, old: Value, root: Schema) -> bool:
    """Tell whether ratcheting forgives a fault of the value at `route`.

    Inside a list without keys, that takes the whole list to be unchanged.
    """
    node: Schema | None = root
    for step in route:
        if isinstance(step, int) and not (node and node.list_keys):
            break
        new = value_at(new, (step,))
        is_item = node is not None and isinstance(step, int)
        old = old_item(new, old, node.list_keys) if node and is_item else value_at(old, (step,))
        node = node and node.child(step)
    return old is not ABSENT and _is_same(new, old, node)


def old_item(item: Value, old_list: Value, keys: tuple[str, ...]) -> Value:
    """Return the first item of `old_list` that has the keys of `item`, or ABSENT."""
    key = item_key(item, keys)
    if key is None or type(old_list) is not list:
        return ABSENT
    if len(old_list) <= _SHORT_LIST:
        return next((each for each in old_list if item_key(each, keys) == key), ABSENT)
    return _index(old_list, keys).get(key, ABSENT)


def item_key(item: Value, keys: tuple[str, ...]) -> Hashable | None:
    if type(item) is not dict or not any(key in item for key in keys):
        return None
    return tuple(repr(item.get(key)) for key in keys)


def pairs(new: Value, old: Value, node: Schema) -> Iterator[tuple[Value, Value, Schema | None]]:
    """Yield each entry or keyed item of `new` with its old counterpart and its schema."""
    if type(new) is dict:
        for key, value in new.items():
            yield value, value_at(old, (key,)), node.child(key)
    elif type(new) is list:
        for item in new:
            yield item, old_item(item, old, node.list_keys), node.items


def _index(items: list[Value], keys: tuple[str, ...]) -> dict[Hashable, Value]:
    """Index a long list once, so that pairing all its items takes linear time."""
    handle = id(items), keys
    if handle not in _indexes:
        if len(_indexes) >= _REMEMBERED_LISTS:
            _indexes.clear()
        # The list is held too, so that its id is not reused.
        _indexes[handle] = items, {item_key(item, keys): item for item in reversed(items)}
    return _indexes[handle][1]


def _is_same(new: Value, old: Value, node: Schema | None) -> bool:
    """Compare as ratcheting does: the order of a list with keys does not count."""
    if type(new) is not type(old):
        return False
    if new == old:
        return True
    if node is None or not (type(new) is dict or (type(new) is list and node.list_keys)):
        return False
    return len(new) == len(old) and all(_is_same(*pair) for pair in pairs(new, old, node))
