"""The three-way patches that `kubectl apply` sends for an update.

After kubernetes/apimachinery, pkg/util/strategicpatch and pkg/util/jsonmergepatch: what the new
file changes in the stored object, joined with what it removes from the last applied file.
"""

from typing import Any

from apiserver import Json

from agreement.shapes import Shape

_MERGE_KEY = "x-kubernetes-patch-merge-key"


class PatchError(Exception):
    """kubectl cannot compute the patch, and refuses the file."""


def merge_patch(last: Json, new: Json, stored: Json) -> Json:
    """Return the JSON merge patch for a custom resource."""
    removals = _only(_json_diff(last, new), nulls=True)
    return _overlaid(removals, _only(_json_diff(stored, new), nulls=False))


def _json_diff(old: Json, new: Json) -> Json:
    patch: Json = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if inner := _json_diff(old[key], value):
                patch[key] = inner
        elif key not in old or not _same(old[key], value):
            patch[key] = value
    return patch


def _only(patch: Json, nulls: bool) -> Json:
    kept: Json = {}
    for key, value in patch.items():
        if isinstance(value, dict) and value:
            if inner := _only(value, nulls):
                kept[key] = inner
        elif (value is None) == nulls:
            kept[key] = value
    return kept


def _overlaid(under: Json, over: Json) -> Json:
    return under | {
        key: _overlaid(under[key], value) if type(value) is type(under.get(key)) is dict else value
        for key, value in over.items()
    }


def strategic_patch(last: Json, new: Json, stored: Json, shape: Shape) -> Json:
    """Return the strategic merge patch for a built-in kind. Raises PatchError."""
    removals = _diff(last, new, shape, removing=True, retain=False)
    return _joined(removals, _diff(stored, new, shape, removing=False, retain=False), shape)


def has_namesakes(value: Any, shape: Shape) -> bool:
    """Whether two items of a list share its merge key. How those pair is kubectl's own affair."""
    if isinstance(value, dict):
        return any(has_namesakes(inner, shape.child(name)) for name, inner in value.items())
    if not isinstance(value, list):
        return False
    key = shape.keywords.get(_MERGE_KEY)
    keys = [str(item[key]) for item in value if isinstance(item, dict) and key in item]
    return len(set(keys)) < len(keys) or any(has_namesakes(item, shape.child(0)) for item in value)


def _diff(old: Json, new: Json, shape: Shape, removing: bool, retain: bool) -> Json:
    """Return only the removals, or else only the changes and additions."""
    patch: Json = dict.fromkeys(key for key in old if removing and key not in new)
    for key, value in new.items():
        before, field = old.get(key), shape.child(key)
        if type(value) is type(before) is dict and "replace" not in field.strategies:
            if inner := _diff(before, value, field, removing, "retainKeys" in field.strategies):
                patch[key] = inner
        elif type(value) is type(before) is list and "merge" in field.strategies:
            patch |= _diff_lists(key, before, value, field, removing)
        elif not removing and (key not in old or not _same(before, value)):
            patch[key] = value
    kept = sorted(key for key, value in new.items() if value is not None)
    if retain and kept and (patch or any(old[key] is not None for key in old if key not in new)):
        patch["$retainKeys"] = kept
    return patch


def _diff_lists(name: str, old: list[Any], new: list[Any], shape: Shape, removing: bool) -> Json:
    if not old:
        return {name: new} if new and not removing else {}
    if len({type(item) for item in old + new}) > 1:
        raise PatchError(f"the items of {name} are not of one type")
    if not (key := shape.keywords.get(_MERGE_KEY)):
        if removing:
            gone = [item for item in old if item not in new]
            patch = {f"$deleteFromPrimitiveList/{name}": gone} if gone else {}
            return patch and patch | {f"$setElementOrder/{name}": new}
        patch = {name: [item for item in new if item not in old], f"$setElementOrder/{name}": new}
        return {field: items for field, items in patch.items() if items and old != new}
    if any(key not in item for item in old + new):
        raise PatchError(f"an item of {name} lacks the merge key {key}")
    unpaired, items = list(old), []
    for item in new:
        before = next((each for each in unpaired if str(each[key]) == str(item[key])), None)
        if before is not None:
            unpaired.remove(before)
            if inner := _diff(
                before, item, shape.child(0), removing, "retainKeys" in shape.strategies
            ):
                items.append(inner | {key: item[key]})
        elif not removing:
            items.append(item)
    order = [{key: item[key]} for item in new]
    items.sort(key=lambda item: order.index({key: item[key]}))
    items += [{key: item[key], "$patch": "delete"} for item in unpaired if removing]
    is_reordered = not removing and order != [{key: item[key]} for item in old]
    patch = {name: items, f"$setElementOrder/{name}": order if items or is_reordered else []}
    return {field: value for field, value in patch.items() if value}


def _joined(removals: Json, changes: Json, shape: Shape) -> Json:
    patch = dict(removals)
    for name, value in changes.items():
        removed, field = patch.get(name), shape.child(name)
        if type(value) is type(removed) is dict:
            value = _joined(removed, value, field)
        elif type(value) is type(removed) is list and (key := field.keywords.get(_MERGE_KEY)):
            order = changes.get(f"$setElementOrder/{name}", [])
            value = _joined_lists(removed, value, key, order, field.child(0))
        patch[name] = value
    return patch


def _joined_lists(
    removals: list[Json], changes: list[Json], key: str, order: list[Json], shape: Shape
) -> list[Json]:
    if any(type(item) is not dict or key not in item for item in changes):
        raise PatchError(f"an item lacks the merge key {key}")
    items = list(removals)
    for item in changes:
        at = next((at for at, each in enumerate(items) if each[key] == item[key]), None)
        if at is None:
            items.append(item)
        else:
            items[at] = _joined(items[at], item, shape)
    keys = [each[key] for each in order]
    return sorted(items, key=lambda item: keys.index(item[key]) if item[key] in keys else len(keys))


def _same(one: Any, other: Any) -> bool:
    """Unlike `==`, this tells true from 1."""
    if type(one) is type(other) is dict:
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if type(one) is type(other) is list:
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
