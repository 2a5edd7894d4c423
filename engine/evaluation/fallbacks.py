"""Find parts in custom resources that no pack describes: by a usual path, or by their shape."""

from collections.abc import Iterator, Sequence

from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.model.route import Value, entries_at
from policycheck.engine.policy.paths import EVERY, Path, Reached, follow_path
from policycheck.engine.policy.places import Place


def resolved(places: Sequence[Place], kind: Kind | None) -> list[Place]:
    """Return a place for each path at which one of these may be, in objects of the kind."""
    schema = kind.schema.keywords if kind and kind.schema.is_imported else {}
    nodes = list(_nodes_of(entries_at(schema, "properties").get("spec"), ("spec",)))
    return [
        place._replace(at=(path,))
        for place in places
        for path in (_with_shape(nodes, place.shape) if place.shape else place.at)
    ]


def present_among(places: Sequence[Place], value: Value) -> tuple[int, ...]:
    """Return the indexes of those at which an object has a mapping."""
    return tuple(
        index
        for index, place in enumerate(places)
        if any(type(each.value) is dict for each in follow_path(Reached(value), place.at[0]))
    )


def _with_shape(nodes: Sequence[tuple[Path, Value]], shape: Sequence[Path]) -> Iterator[Path]:
    return (path for path, node in nodes if all(_has(node, each) for each in shape))


def _nodes_of(schema: Value, path: Path) -> Iterator[tuple[Path, Value]]:
    """A whole CRD is read here, so its schemas are left as they are written."""
    if type(schema) is dict:
        fields = entries_at(schema, "properties")
        yield from [(path, schema)] if fields else []
        for name, field in fields.items():
            yield from _nodes_of(field, (*path, name))
        yield from _nodes_of(
            schema.get("items") or schema.get("additionalProperties"), (*path, EVERY)
        )


def _has(schema: Value, path: Path) -> bool:
    for step in path:
        holder = schema if step is EVERY else schema.get("properties")
        schema = holder.get("items" if step is EVERY else step) if type(holder) is dict else None
        if type(schema) is not dict:
            return False
    return True
