"""Find a stored value in its manifest. A merge may fold, drop or add the items of a list."""

from policycheck.engine.cluster.pairing import item_key
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import ABSENT, Route, Value, value_at


def as_written(finding: Finding, stored: Value, written: Value, schema: Schema) -> Finding:
    """Point a finding at the manifest. Its repair stays only if each edit has one place there."""
    place, _ = _written_route(finding.route, stored, written, schema)
    moved = [_written_route(edit.route, stored, written, schema) for edit in finding.edits]
    edits = tuple(
        edit._replace(route=route) for edit, (route, _) in zip(finding.edits, moved, strict=True)
    )
    return finding._replace(
        written_at=None if place == finding.route else place,
        edits=edits if all(is_certain for _, is_certain in moved) else (),
    )


def _written_route(
    route: Route, stored: Value, written: Value, schema: Schema
) -> tuple[Route, bool]:
    steps: list[str | int] = []
    node: Schema | None = schema
    is_certain = True
    for depth, step in enumerate(route):
        inner = value_at(stored, (step,))
        is_item = type(step) is int and type(written) is list and inner is not ABSENT
        if is_item and node and _may_have_moved(int(step), stored, written, node):
            twins = _indexes_like(inner, written, node.list_keys)
            if not twins:
                return tuple(steps), False  # only the cluster holds it
            held = _indexes_like(inner, stored, node.list_keys)
            if len(held) == len(twins):
                step = twins[held.index(int(step))]
            else:
                rest = route[depth + 1 :]
                writers = [at for at in twins if value_at(written[at], rest) is not ABSENT]
                step, is_certain = (writers or twins)[-1], False
        steps.append(step)
        stored, written = inner, value_at(written, (step,))
        node = node and node.child(step)
    return tuple(steps), is_certain


def _may_have_moved(index: int, stored: list[Value], written: list[Value], node: Schema) -> bool:
    if "x-kubernetes-patch-strategy" not in node.keywords:
        return False
    if len(stored) != len(written):
        return True
    ours, theirs = (item_key(items[index], node.list_keys) for items in (stored, written))
    return None not in (ours, theirs) and ours != theirs


def _indexes_like(item: Value, items: list[Value], keys: tuple[str, ...]) -> list[int]:
    if not keys:
        return [index for index, each in enumerate(items) if each == item]
    key = item_key(item, keys)
    return [index for index, each in enumerate(items) if item_key(each, keys) == key]
