"""The syntax tree. Macros stay as they are written: `xs.all(x, p)` is a method call.

| kind                | value             | children                             |
|---------------------|-------------------|--------------------------------------|
| literal             | the value         |                                      |
| uint, bytes         | the int, hex text |                                      |
| name                | the name          |                                      |
| select, select?     | the field         | operand                              |
| index, index?       |                   | operand, key                         |
| call                | the function      | arguments                            |
| method              | the function      | receiver, arguments                  |
| list                |                   | items, some inside an `item?`        |
| map                 |                   | `entry` and `entry?`: key, value     |
| unary, binary       | the operator      | operands                             |
| logic               | `&&` or `||`      | two or more operands                 |
| conditional         |                   | condition, then, otherwise           |
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from policycheck.engine.model.route import Value


class Expr(NamedTuple):
    """`source[start:end]` is the node with any parentheses; `at` is its operator or name."""

    kind: str
    value: Value = None
    children: tuple["Expr", ...] = ()
    start: int = 0
    end: int = 0
    at: int = 0


def walk(tree: Expr) -> Iterator[Expr]:
    """Yield every node, parents first and from left to right."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.children))


def map_children(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Return `node` with each child replaced by `change(child)`."""
    return node._replace(children=tuple(map(change, node.children)))


def dotted_name(node: Expr) -> str | None:
    """Return `a.b.c` if the node is nothing but such a name."""
    fields = []
    while node.kind == "select":
        fields.append(node.value)
        node = node.children[0]
    return ".".join([node.value, *reversed(fields)]) if node.kind == "name" else None


def excerpt(source: str, node: Expr) -> str:
    """Return the node's text on one short line."""
    if node.end - node.start > 400:
        text = f"{source[node.start : node.start + 200]} {source[node.end - 200 : node.end]}"
    else:
        text = source[node.start : node.end]
    text = " ".join(text.split())
    return text if len(text) <= 80 else f"{text[:38]} … {text[-38:]}"


_MEMBER, _UNARY = 7, 6
_PRECEDENCE = {"||": 1, "&&": 2, "+": 4, "-": 4, "*": 5, "/": 5, "%": 5}
_RELATION = 3
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def unparse(node: Expr) -> str:
    """Write a tree as CEL, with only the parentheses that it needs."""
    kind, value, children = node[:3]
    if kind == "literal":
        return _literal(value)
    if kind == "uint":
        return f"{value}u"
    if kind == "bytes":
        return "b'" + re.sub("(..)", r"\\x\1", value) + "'"
    if kind == "name":
        return str(value)
    if kind == "unary":
        operand = _operand(children[0], _MEMBER)
        joins_number = value == "-" and operand[0].isdigit()  # `-1.f()` calls f on -1
        return f"-({operand})" if joins_number else value + operand
    if kind in ("binary", "logic"):
        level = _precedence(node)
        parts = [_operand(child, level + (n > 0)) for n, child in enumerate(children)]
        return f" {value} ".join(parts)
    if kind == "conditional":
        return f"{_operand(children[0], 1)} ? {_operand(children[1], 1)} : {unparse(children[2])}"
    mark = "?" if kind.endswith("?") else ""
    if kind in ("select", "select?"):
        is_plain = value.isidentifier() and value not in ("in", "true", "false", "null")
        return f"{_operand(children[0], _MEMBER)}.{mark}{value if is_plain else f'`{value}`'}"
    if kind in ("index", "index?"):
        return f"{_operand(children[0], _MEMBER)}[{mark}{unparse(children[1])}]"
    if kind == "method":
        return f"{_operand(children[0], _MEMBER)}.{value}({', '.join(map(unparse, children[1:]))})"
    if kind in ("entry", "entry?", "item?"):
        return mark + ": ".join(map(unparse, children))
    items = ", ".join(map(unparse, children))
    return {"call": f"{value}({items})", "list": f"[{items}]", "map": f"{{{items}}}"}[kind]


def _precedence(node: Expr) -> int:
    if node.kind in ("binary", "logic"):
        return _PRECEDENCE.get(node.value, _RELATION)
    if node.kind == "literal" and type(node.value) in (int, float) and str(node.value)[0] == "-":
        return _UNARY
    return {"conditional": 0, "unary": _UNARY}.get(node.kind, _MEMBER)


def _operand(node: Expr, least: int) -> str:
    return unparse(node) if _precedence(node) >= least else f"({unparse(node)})"


def _literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + "".join(_ESCAPES.get(char) or _visible(char) for char in value) + "'"
    if value is None:
        return "null"
    return repr(value).lower()


def _visible(char: str) -> str:
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"
