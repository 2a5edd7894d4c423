"""Break a long CEL expression into indented lines."""

from policycheck.engine.authoring.export.trees import POLICY_DIALECT
from policycheck.engine.cel.environment import macro_of
from policycheck.engine.cel.tree import Expr, unparse

_WIDTH = 100
_LEAST_WIDTH = 50
_SHORT_ARGUMENTS = 30
_INDENT = "  "
_OPERATORS = ("conditional", "logic", "binary", "unary")


def laid_out(node: Expr, width: int = _WIDTH) -> str:
    flat = unparse(node)
    if len(flat) <= max(width, _LEAST_WIDTH) or not node.children:
        return flat
    first, *rest = node.children
    if node.kind in ("logic", "binary"):
        head = _operand(first, node, width, is_first=True)
        return f"\n{node.value} ".join([head, *(_operand(each, node, width) for each in rest)])
    if node.kind == "conditional":
        test, then, otherwise = (_operand(each, node, width) for each in node.children)
        return f"{test}\n? {then}\n: {otherwise}"
    if node.kind in ("entry", "entry?") and first.kind not in _OPERATORS:
        mark = node.kind.removeprefix("entry")
        return f"{mark}{unparse(first)}: {_operand(rest[0], node, width - len(unparse(first)))}"
    if node.kind == "list":
        return _enclosed("[", node.children, "]", width)
    if node.kind == "map":
        return _enclosed("{", node.children, "}", width)
    if node.kind == "call":
        return _enclosed(f"{node.value}(", node.children, ")", width)
    if node[:2] == ("unary", "!"):
        return f"!{_operand(first, node, width)}"
    if node.kind in ("select", "select?"):
        return f"{_operand(first, node, width)}.{node.kind.removeprefix('select')}{node.value}"
    if node.kind != "method":
        return flat
    macro = macro_of(node, POLICY_DIALECT)
    bound = "".join(f"{name}, " for name in macro.variables).rstrip() if macro else ""
    receiver = _operand(first, node, width)
    head = f"{receiver}.{node.value}("
    tail = f"{', '.join(map(unparse, rest))})"
    if not rest or len(head.rpartition("\n")[2] + tail) <= width:
        return head + tail
    if len(tail) <= _SHORT_ARGUMENTS:
        return f"{receiver}\n{_INDENT}.{node.value}({tail}"
    return _enclosed(head + bound, macro.bodies if macro else tuple(rest), ")", width)


def _enclosed(opening: str, items: tuple[Expr, ...], closing: str, width: int) -> str:
    lines = ",\n".join(laid_out(item, width - len(_INDENT)) for item in items)
    return f"{opening}\n{_indented(lines)}\n{closing}"


def _indented(lines: str) -> str:
    return _INDENT + lines.replace("\n", f"\n{_INDENT}")


def _operand(child: Expr, parent: Expr, width: int, is_first: bool = False) -> str:
    if child.kind not in _OPERATORS or (is_first and child[:2] == parent[:2] == ("binary", "+")):
        return laid_out(child, width)
    lines = laid_out(child, width - len(_INDENT))
    is_tight = parent.kind in ("method", "unary", "select", "select?")
    if child.kind == "unary" and not is_tight:
        return lines
    is_plain = child.kind == "logic" and parent.kind == "conditional"
    if is_plain and "\n" not in lines:
        return lines
    if "\n" in lines:
        return f"(\n{_indented(lines)}\n)"
    return (
        lines
        if child.kind == "binary" and not is_tight and parent.kind != "binary"
        else f"({lines})"
    )
