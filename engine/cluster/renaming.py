"""Tell when a misspelt field may be renamed without a person's say. Any other guess is advice."""

import os
from collections.abc import Iterator
from functools import cache

from policycheck.engine.cluster.schema import SCHEMAS, Mode, Schema, generated
from policycheck.engine.model.route import Value
from policycheck.engine.model.suggest import edit_distance
from policycheck.engine.model.traits import trait


def is_certain_rename(written: str, meant: str, value: Value, holder: Schema, root: Schema) -> bool:
    """One field is one edit away, the word is no field elsewhere, and no privilege is gained."""
    folded = written.lower()
    close = [name for name in holder.properties if edit_distance(folded, name.lower(), 1) <= 1]
    if folded == meant.lower():
        close = [name for name in close if name.lower() == folded]
    elif folded in _built_in_fields() or folded in _own_fields(root):
        return False
    privileges = trait("privileges")
    return close == [meant] and not any(name in privileges for name in (meant, *_keys_in(value)))


def _keys_in(value: Value) -> Iterator[str]:
    if type(value) is dict:
        yield from value
    if type(value) in (dict, list):
        for inner in value.values() if type(value) is dict else value:
            yield from _keys_in(inner)


@cache
def _built_in_fields() -> frozenset[str]:
    names = os.listdir(os.path.join(SCHEMAS, "kubernetes"))
    packages = (name.removesuffix(".json") for name in names if name.count(".") == 2)
    types = (each for package in packages for each in generated(package).values())
    return frozenset(field.lower() for each in types for field in each.get("properties", ()))


def _own_fields(root: Schema) -> set[str]:
    nodes, seen = [root], {root}
    for node in nodes:
        for inner in filter(None, (*node.properties.values(), node.items, node.values)):
            if inner not in seen and inner.mode not in (Mode.BUILT_IN, Mode.EMBEDDED):
                seen.add(inner)
                nodes.append(inner)
    return {name.lower() for node in nodes for name in node.properties}
