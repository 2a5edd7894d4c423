"""The three-way merge of `kubectl apply`: the last applied file, the new one, the stored object."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.pairing import item_key
from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.scalars import ZEROS
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.documents.index import metadata_text
from policycheck.engine.model.route import ABSENT, Route, Value, value_at

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_SERVER_SIDE = "use kubectl apply --server-side"


def apply(
    new: dict[str, Any],
    old: dict[str, Any],
    stored: dict[str, Any],
    kind: Kind | None,
    problems: list[Problem],
) -> dict[str, Any]:
    """Add to `new` what only the cluster has set. The result shares values with both.

    `old` is the old object as written, and `stored` the same with its defaults.
    """
    if type(new.get("metadata")) is not dict:
        return new
    last = last_file(new, old)
    annotations = new["metadata"].get("annotations")
    if last is not old and type(annotations) in (dict, type(None)):
        # kubectl writes its annotation into each file, so the map is never removed as a whole.
        metadata = new["metadata"] | {"annotations": {LAST_APPLIED: None} | _mapping(annotations)}
        new = new | {"metadata": metadata}
    # Only built-in kinds get a strategic patch. In any other, a list is replaced whole.
    schema = kind.schema if kind and kind.is_built_in else None
    merged: dict[str, Any] = _Merger(problems).merge(new, last, stored, schema, (), False)
    if annotations is None and merged["metadata"].get("annotations") == {LAST_APPLIED: None}:
        del merged["metadata"]["annotations"]
    return merged


def last_file(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """An export of what kubectl never applied has no last file. Anything else is that file."""
    if (last := _last_applied(old)) is not None:
        return last
    return {} if _is_exported(old) and not _is_exported(new) else old


def _is_exported(obj: dict[str, Any]) -> bool:
    return bool(metadata_text(obj, "resourceVersion"))


def _last_applied(stored: dict[str, Any]) -> dict[str, Any] | None:
    text = value_at(stored, ("metadata", "annotations", LAST_APPLIED))
    try:
        last = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        return None
    return last if isinstance(last, dict) else None


def _mapping(value: Value) -> dict[str, Any]:
    return value if type(value) is dict else {}


def _strategy(node: Schema | None) -> str:
    is_built_in = node is not None and node.mode is Mode.BUILT_IN
    return str(node.keywords.get("x-kubernetes-patch-strategy", "")) if node and is_built_in else ""


def _could_be_created(item: Value, node: Schema) -> bool:
    """Whether the schema would let this item of a list go without its merge key."""
    required = node.items.required if node.items else ()
    return (item is None or type(item) is dict) and node.list_keys[0] not in required


def _with_zeros(value: Value, node: Schema | None) -> Value:
    """A replaced list is sent with its nulls: a map's is zero, a stray one a field."""
    if node and type(value) is list:
        return [_with_zeros(item, node.items) for item in value]
    if not node or type(value) is not dict:
        return value
    entries = node.values
    zero = entries and ("0" if entries.is_quantity else ZEROS.get(entries.type))
    zeros = {key: "" if node.properties and key not in node.properties else zero for key in value}
    return {
        key: zeros[key] if item is None else _with_zeros(item, node.child(key))
        for key, item in value.items()
    }


def _by_key(items: list[Value], keys: tuple[str, ...]) -> dict[Hashable, list[Value]]:
    groups = defaultdict(list)
    for item in items:
        groups[item_key(item, keys)].append(item)
    return groups


def _from_end(items: list[Value], back: int) -> Value:
    return items[-back] if back <= len(items) else None


def _changes(new: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    changes = {}
    for key, value in new.items():
        if type(value) is type(stored.get(key)) is dict:
            if inner := _changes(value, stored[key]):
                changes[key] = inner
        elif value != stored.get(key):
            changes[key] = value
    return changes


class _Merger:
    def __init__(self, problems: list[Problem]) -> None:
        self._problems = problems

    def merge(
        self, new: Value, last: Value, stored: Value, node: Schema | None, at: Route, retains: bool
    ) -> Value:
        """`retains` is the `retainKeys` strategy that a list hands on to its items."""
        if type(new) not in (dict, list) or type(stored) is not type(new):
            return new
        strategy = _strategy(node)
        if type(new) is list:
            if node and "merge" in strategy:
                return self._list(new, last if type(last) is list else [], stored, node, at)
            return _with_zeros(new, node)
        if strategy == "replace":
            return new
        last = _mapping(last)
        merged = {
            key: self.merge(
                value, last.get(key), stored.get(key), node and node.child(key), (*at, key), False
            )
            for key, value in new.items()
        }
        if (retains or "retainKeys" in strategy) and any(v is not None for v in new.values()):
            return merged
        return merged | {key: stored[key] for key in stored if key not in new and key not in last}

    def _list(
        self, new: list[Value], last: list[Value], stored: list[Value], node: Schema, at: Route
    ) -> list[Value]:
        keys = node.list_keys
        if not keys:
            written = set(map(repr, new + last))
            joined = new + [item for item in stored if repr(item) not in written]
            return list({repr(item): item for item in joined}.values())
        retains = "retainKeys" in _strategy(node)
        in_new, in_last, in_stored = (_by_key(items, keys) for items in (new, last, stored))
        if None in in_stored and None not in in_new and _could_be_created({}, node):
            text = f"has a stored item without a {keys[0]}, which kubectl apply cannot pair"
            advice = f"{_SERVER_SIDE}, the first time with --force-conflicts"
            self._problems.append(Problem("field-value", text, route=at, help=advice))
        seen = Counter[Hashable]()
        merged: list[Value] = []
        firsts: dict[Hashable, int] = {}
        for index, item in enumerate(new):
            key, here = item_key(item, keys), (*at, index)
            nth = seen[key]
            seen[key] += 1
            # kubectl pairs the items that share a key from the last one back.
            back = len(in_new[key]) - nth
            written, held = (_from_end(each[key], back) for each in (in_last, in_stored))
            first = firsts.setdefault(key, index)
            if key is None:
                if stored and _could_be_created(item, node):
                    text = f"needs a {keys[0]}, by which kubectl apply pairs it with a stored item"
                    self._problems.append(Problem("required-field", text, route=here))
                merged.append(item)
            elif len(in_last[key]) > len(in_new[key]):
                self._warn(f"has the {keys[0]} of an item that is removed, and goes with it", here)
                if written.keys() - item.keys():  # which gives it a patch that outlasts the removal
                    merged.append(_changes(item, held or {}) | {name: item[name] for name in keys})
            elif len(in_new[key]) == 1:
                merged.append(self.merge(item, written, held, node.items, here, retains))
            elif nth == 0:
                merged.append(self._folded(in_new[key], in_last[key], in_stored[key], node, here))
            elif nth >= len(in_stored[key]):
                self._warn(f"has the same {keys[0]} as item {first}, so the two are merged", here)
            else:  # such as one port over TCP and UDP
                if item != written:
                    self._warn(f"has the {keys[0]} of item {first}, which gets its changes", here)
                is_as_before = item == written and len(in_new[key]) == len(in_stored[key])
                merged.append(item if is_as_before else in_stored[key][nth])
        applied = {item_key(item, keys) for item in new + last}
        return merged + [item for item in stored if item_key(item, keys) not in applied]

    def _folded(
        self, new: list[Value], last: list[Value], stored: list[Value], node: Schema, at: Route
    ) -> Value:
        """The patches of all items with one key land on the first. The earliest value wins."""
        first = stored[0] if stored else {}
        values: dict[str, Any] = {}
        for nth, item in enumerate(new):
            written, held = (_from_end(each, len(new) - nth) or {} for each in (last, stored))
            same = {name for name in item if item[name] in (written.get(name), held.get(name))}
            patch = {name: value for name, value in item.items() if name not in same}
            before = {name: value for name, value in written.items() if name not in same}
            first = self.merge(patch, before, first, node.items, at, False)
            values = {name: each for name, each in patch.items() if type(each) is not list} | values
        return self.merge(values, {}, first, node.items, at, False)

    def _warn(self, text: str, at: Route) -> None:
        text += " when kubectl apply makes this update"
        self._problems.append(Problem("field-value", text, ABSENT, at, _SERVER_SIDE, "warning"))
