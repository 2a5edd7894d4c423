"""Faults in the literals of a well-typed expression, which the server finds before running it."""

from collections.abc import Iterator, Mapping

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.compiler import compile_tree
from policycheck.engine.cel.environment import Environment, call_of
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.library.formatting import CLAUSE_KINDS, clauses
from policycheck.engine.cel.library.regex import pattern_of
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cel.types import DYN, Type, same_type
from policycheck.engine.cel.values import described, map_key
from policycheck.engine.model.route import ABSENT

_CONVERSIONS = {"int", "uint", "double", "bool", "string", "bytes", "timestamp", "duration", "dyn"}
_READERS = {"quantity", "semver", "url", "ip", "cidr"}  # the server leaves these until it runs

_Faults = Iterator[tuple[Expr, CelError]]


def literal_faults(tree: Expr, source: str, env: Environment, types: Mapping[int, Type]) -> _Faults:
    is_policy = env.dialect == "policy"
    evaluated = (_CONVERSIONS | _READERS if is_policy else _CONVERSIONS) - set(env.functions)
    pending = [(tree, is_policy)]
    while pending:
        node, may_mix = pending.pop()
        try:
            if node.kind == "call" and _is_constant(node, evaluated):
                compile_tree(node, source, env)({})
            if node.kind in ("index", "index?") and _is_constant(node.children[1], evaluated):
                key = compile_tree(node.children[1], source, env)({})
                if map_key(key) is ABSENT:
                    raise CelError(f"{described(key)} cannot be an index or a key")
            if node.kind in ("call", "method"):
                yield from _call_faults(node, env, types)
                may_mix |= node.value == "format"
        except CelLimitError:
            raise
        except CelError as error:
            yield node, error
            continue
        if node.kind in ("list", "map") and not may_mix:
            yield from _mixed_members(node, types)
        pending += [(child, may_mix) for child in node.children]


def _is_constant(node: Expr, functions: set[str]) -> bool:
    spend(2)
    if node.kind in ("list", "map", "entry") or (node.kind == "call" and node.value in functions):
        return all(_is_constant(child, functions) for child in node.children)
    return node.kind in ("literal", "uint", "bytes")


def _call_faults(node: Expr, env: Environment, types: Mapping[int, Type]) -> _Faults:
    name, is_method, arguments = call_of(node, env.dialect)
    if len(arguments) < 2 or (not is_method and name in env.functions):
        return
    if name in ("matches", "find", "findAll") and _is_text(arguments[1]):
        try:
            pattern_of(arguments[1].value).program()
        except CelLimitError:
            raise
        except CelError as error:
            yield arguments[1], error
    if name == "format" and _is_text(arguments[0]) and arguments[1].kind == "list":
        letters = [letter for _, letter, _ in clauses(arguments[0].value) if letter]
        values = arguments[1].children
        if len(letters) != len(values):
            message = f"the string formats {len(letters)} values, but is given {len(values)}"
            yield arguments[1], CelError(message)
        for letter, value in zip(letters, values, strict=False):
            yield from _clause_faults(letter, value, types)


def _is_text(node: Expr) -> bool:
    return node.kind == "literal" and type(node.value) is str


def _clause_faults(letter: str, value: Expr, types: Mapping[int, Type]) -> _Faults:
    type = types.get(id(value), DYN)
    if type.kind != "dyn" and type.kind not in CLAUSE_KINDS[letter]:
        yield value, CelError(f"%{letter} cannot format {type}")
    elif value.kind in ("list", "map", "entry"):
        for child in value.children:
            yield from _clause_faults(letter, child, types)


def _mixed_members(node: Expr, types: Mapping[int, Type]) -> _Faults:
    firsts: dict[int, Type] = {}
    for child in node.children:
        parts = child.children if child.kind in ("entry", "entry?", "item?") else (child,)
        for place, part in enumerate(parts):
            type = types[id(part)]
            if child.kind in ("entry?", "item?") and part is parts[-1] and type.parameters:
                type = type.parameters[0]
            first = firsts.setdefault(place, type)
            if not same_type(first, type):
                message = f"a {node.kind} cannot mix {first} and {type}"
                yield part, CelError(message, "wrap each in dyn(), or convert them to one type")
                return
