"""A rule's `field`, `message` and `help` as the text of a refusal."""

import re
from collections.abc import Callable

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.sites import Site
from policycheck.engine.cel.tree import Expr, map_children
from policycheck.engine.cel.values import to_text
from policycheck.engine.policy.expressions import Template
from policycheck.engine.policy.model import Rule

Translate = Callable[[str], Expr]

# The server drops a message of several lines, or of more than 5 KiB. A character has up to 4 bytes.
_MOST_CHARACTERS = 1000


def fixed_message(rule: Rule) -> str:
    """What the server says if it cannot compute the message."""
    is_plain = isinstance(rule.message, Template) and len(rule.message.pieces) == 1
    text = rule.message.render({}) if rule.message and is_plain else rule.description
    text = text.strip() or f"failed rule: {rule.assertion.source if rule.assertion else rule.id}"
    return " ".join(text.split())[:_MOST_CHARACTERS]


def violation_path(rule: Rule, site: Site, translate: Translate) -> Expr:
    if not isinstance(rule.field, Template) or not (pieces := _pieces(rule.field, translate)):
        return site.values["path"]()
    first, *rest = pieces
    if isinstance(first, str) and re.match(r"\$($|[.\[])", first):
        return trees.text([first[1:].removeprefix("."), *rest])
    return site.path_to(*pieces)


def wording(rule: Rule, path: Expr, translate: Translate | None, with_help: bool) -> Expr:
    """Without `translate`, the fixed message stands in for one with `${...}`."""
    pieces: list[str | Expr] = [fixed_message(rule)]
    names_path = False
    if translate and isinstance(rule.message, Template):
        pieces, names_path = _pieces(rule.message, translate), "${path}" in rule.message.source
    elif translate and rule.unique and not rule.description:
        pieces, names_path = [path, " repeats ", translate("first")], True
    if not (names_path or trees.is_literal(path, "")):
        pieces = [path, ": ", *pieces]
    if translate and with_help and isinstance(rule.help, Template):
        pieces += ["; help: ", *_pieces(rule.help, translate)]
    return trees.text(pieces)


def within_limits(message: Expr) -> Expr:
    if message.kind == "literal":
        return trees.constant(" ".join(message.value.split())[:_MOST_CHARACTERS])
    line = trees.method(message, "replace", trees.constant("\n"), trees.constant(" "))
    return trees.method(line, "find", trees.constant(f"^.{{0,{_MOST_CHARACTERS}}}"))


def _pieces(template: Template, translate: Translate) -> list[str | Expr]:
    pieces: list[str | Expr] = []
    for piece in template.pieces:
        tree = trees.constant(piece) if isinstance(piece, str) else translate(piece.source)
        pieces.append(to_text(tree.value) if tree.kind == "literal" else _printable(tree))
    if pieces and isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip()
    return [piece for piece in pieces if piece != ""]


def _printable(node: Expr) -> Expr:
    """In a message, the server's way to print a value is near enough to `toJson`."""
    node = map_children(node, _printable)
    if node[:2] != ("call", "toJson"):
        return node
    value = trees.call("dyn", node.children[0])
    quoted = trees.method(Expr("name", "strings"), "quote", value)
    return trees.choice(trees.has_type(value, "string"), quoted, trees.text([value]))
