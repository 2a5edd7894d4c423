"""Build CEL trees, leaving out what constants decide.

A variable that a macro binds is called `name#number` until the expression is finished. As no two
are alike, any tree can be put inside any other without being captured.
"""

import math
from collections.abc import Iterable, Mapping
from itertools import count

from policycheck.engine.cel.environment import Environment, macro_of
from policycheck.engine.cel.tree import Expr, map_children, walk
from policycheck.engine.model.route import Value

POLICY_DIALECT = Environment("policy")
TRUE, FALSE, NULL = Expr("literal", True), Expr("literal", False), Expr("literal", None)
OBJECT, OLD_OBJECT = Expr("name", "object"), Expr("name", "oldObject")
VARIABLES, NAMESPACE = Expr("name", "variables"), Expr("name", "namespaceObject")
EMPTY_LIST, EMPTY_MAP = Expr("list"), Expr("map")

_MOST_NODES = 30_000
_numbers = count()


class Inexpressible(Exception):
    """An admission policy cannot say this. The text is the reason."""


def fresh(name: str) -> Expr:
    return Expr("name", f"{name}#{next(_numbers)}")


def constant(value: Value) -> Expr:
    """Raises Inexpressible for a value that has no literal."""
    if type(value) is list:
        return Expr("list", None, tuple(map(constant, value)))
    if type(value) is dict:
        return mapping((constant(key), constant(inner)) for key, inner in value.items())
    if isinstance(value, str):
        return Expr("literal", str(value))
    is_int = type(value) is int and -(2**63) <= value < 2**63
    if (
        value is None
        or is_int
        or type(value) is bool
        or (type(value) is float and math.isfinite(value))
    ):
        return Expr("literal", value)
    raise Inexpressible(f"CEL has no literal for {value!r}")


def is_literal(node: Expr, value: Value) -> bool:
    return node.kind == "literal" and type(node.value) is type(value) and node.value == value


def listing(items: Iterable[Expr]) -> Expr:
    return Expr("list", None, tuple(items))


def mapping(entries: Iterable[tuple[Expr, Expr]]) -> Expr:
    return Expr("map", None, tuple(Expr("entry", None, entry) for entry in entries))


def call(name: str, *arguments: Expr) -> Expr:
    return Expr("call", name, arguments)


def method(receiver: Expr, name: str, *arguments: Expr) -> Expr:
    return Expr("method", name, (receiver, *arguments))


def binary(left: Expr, sign: str, right: Expr) -> Expr:
    return Expr("binary", sign, (left, right))


def has_type(value: Expr, name: str) -> Expr:
    return binary(call("type", value), "==", Expr("name", name))


def is_among(value: Expr, choices: Iterable[Value]) -> Expr:
    listed = list(choices)
    if len(listed) == 1:
        return binary(value, "==", constant(listed[0]))
    return binary(value, "in", constant(listed))


def member(owner: Expr, key: str | int | Expr, mark: str = "") -> Expr:
    """`owner.key` or `owner[key]`. With the mark `?`, an optional."""
    if mark and (held := _held_by(owner)):
        owner = held
    if isinstance(key, str) and is_field_name(key):
        return Expr(f"select{mark}", str(key), (owner,))
    return Expr(f"index{mark}", None, (owner, key if isinstance(key, Expr) else constant(key)))


def is_field_name(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in ("in", "true", "false", "null")


def optional(value: Expr) -> Expr:
    return method(Expr("name", "optional"), "of", value)


def is_present(maybe: Expr) -> Expr:
    if _held_by(maybe):
        return TRUE
    if maybe.kind == "select?" and maybe.children[0].kind in ("name", "select"):
        return call("has", maybe._replace(kind="select"))
    return method(maybe, "hasValue")


def unwrapped(maybe: Expr) -> Expr:
    """The value of an optional that is known to have one."""
    if maybe.kind not in ("select?", "index?"):
        return _held_by(maybe) or method(maybe, "value")
    owner, *key = maybe.children
    if owner.kind not in ("name", "select", "index"):
        owner = unwrapped(owner)
    return Expr(maybe.kind[:-1], maybe.value, (owner, *key))


def or_else(maybe: Expr, fallback: Expr) -> Expr:
    return _held_by(maybe) or method(maybe, "orValue", fallback)


def _held_by(maybe: Expr) -> Expr | None:
    is_of = maybe[:2] == ("method", "of") and maybe.children[0][:2] == ("name", "optional")
    return maybe.children[1] if is_of else None


def negated(test: Expr) -> Expr:
    if test.kind == "literal" and type(test.value) is bool:
        return constant(not test.value)
    if test[:2] == ("unary", "!"):
        return test.children[0]
    if test.kind == "binary" and test.value in ("==", "!="):
        return test._replace(value="!=" if test.value == "==" else "==")
    return Expr("unary", "!", (test,))


def all_of(tests: Iterable[Expr]) -> Expr:
    return _logic("&&", tests, True)


def any_of(tests: Iterable[Expr]) -> Expr:
    return _logic("||", tests, False)


def _logic(sign: str, tests: Iterable[Expr], neutral: bool) -> Expr:
    operands: list[Expr] = []
    for test in tests:
        if is_literal(test, not neutral):
            return test
        if not is_literal(test, neutral):
            operands += test.children if test[:2] == ("logic", sign) else [test]
    if len(operands) > 1:
        return Expr("logic", sign, tuple(operands))
    return operands[0] if operands else constant(neutral)


def choice(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if test.kind == "literal" and type(test.value) is bool:
        return then if test.value else otherwise
    return Expr("conditional", None, (test, then, otherwise))


def joined(lists: Iterable[Expr]) -> Expr:
    first, *rest = [each for each in lists if each != EMPTY_LIST] or [EMPTY_LIST]
    for each in rest:
        first = binary(first, "+", each)
    return first


def text(pieces: Iterable[str | Expr]) -> Expr:
    """A string of plain text and of values of any type."""
    template, values = "", list[Expr]()
    for piece in pieces:
        if isinstance(piece, Expr) and piece.kind == "literal" and type(piece.value) is str:
            piece = piece.value
        if isinstance(piece, str):
            template += piece.replace("%", "%%")
        elif _is_formatted(piece):
            template += piece.children[0].value
            values += piece.children[1].children
        else:
            template += "%s"
            values.append(piece)
    if not values:
        return constant(template.replace("%%", "%"))
    return method(constant(template), "format", listing(values))


def _is_formatted(node: Expr) -> bool:
    kinds = [child.kind for child in node.children]
    return node[:2] == ("method", "format") and kinds == ["literal", "list"]


def free_names(tree: Expr) -> set[str]:
    """Return the server's variables that a tree reads, and those of macros around it."""
    read, bound = set[str](), set[str]()
    for number, node in enumerate(walk(tree)):
        if number > _MOST_NODES:
            raise Inexpressible("with its functions and `let` values written out, it is too long")
        if node.kind == "name":
            read.add(node.value)
        elif macro := macro_of(node, POLICY_DIALECT):
            bound.update(macro.variables)
    outer = (OBJECT.value, OLD_OBJECT.value, VARIABLES.value, NAMESPACE.value)
    return {name for name in read - bound if "#" in name or name in outer}


def substituted(tree: Expr, names: Mapping[str, Expr]) -> Expr:
    if tree.kind == "name":
        return names.get(tree.value, tree)
    return map_children(tree, lambda child: substituted(child, names))
