"""Give the tree of a CEL source. That of a policy is stored with it, and need not be parsed."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.tree import Expr
from policycheck.engine.model.route import Value

_SWAPPED_QUOTES = str.maketrans("\"'", "'\"")
"""A stored tree is a string inside JSON, where a double quote costs an escape."""
_MAX_REMEMBERED = 20_000
_trees: dict[str, Expr] = {}
_preloaded: dict[str, str] = {}


def parse(source: str) -> Expr:
    """Return the tree, or raise CelSyntaxError or CelLimitError."""
    tree = _trees.get(source)
    if tree is None:
        stored = _preloaded.get(source, "").translate(_SWAPPED_QUOTES)
        try:
            tree = _decode(json.loads(stored)) if stored else _parse(source)
        except CelError as error:
            error.source = source
            raise
        if len(_trees) >= _MAX_REMEMBERED:
            _trees.clear()
        _trees[source] = tree
    return tree


def export_trees(sources: Iterable[str]) -> dict[str, str]:
    """Serialise the trees for `preload_trees`. A source that does not parse is left out."""
    exported = {}
    for source in sources:
        with suppress(CelError):
            text = json.dumps(parse(source), separators=(",", ":"))
            exported[source] = text.translate(_SWAPPED_QUOTES)
    return exported


def preload_trees(exported: Mapping[str, str]) -> None:
    _preloaded.update(exported)


def _decode(fields: list[Value]) -> Expr:
    fields[2] = tuple(map(_decode, fields[2]))
    return tuple.__new__(Expr, fields)


def _parse(source: str) -> Expr:
    from policycheck.engine.cel.syntax import tree_of

    return tree_of(source)
