"""Which variables and functions an expression names, without running it."""

from functools import lru_cache

from policycheck.engine.cel.environment import (
    Definition,
    Environment,
    call_of,
    macro_names,
    macro_of,
    tested_field,
)
from policycheck.engine.cel.library.table import function_names, overloads
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, dotted_name
from policycheck.engine.cel.values import TYPE_NAMES

_EVERYTHING = Environment("policy")


def free_variables(source: str, env: Environment) -> dict[str, int]:
    """Return the variables that the activation must give, each with its first offset.

    Names of types are not among them, nor is what the bodies of called functions read.
    """
    return _names(source, env)[0]


def called_functions(source: str, env: Environment = _EVERYTHING) -> dict[str, int]:
    """Return the functions and methods called, macros aside, each with its first offset."""
    return _names(source, env)[1]


def is_known_function(name: str, env: Environment) -> bool:
    return name in env.functions or name in function_names(env.dialect)


def known_functions(env: Environment) -> set[str]:
    """Return every name that can be called, macros included, as candidates for a suggestion."""
    return {*env.functions, *function_names(env.dialect), *macro_names(env)}


def is_pure(function: str, env: Environment) -> bool:
    """Tell whether a policy's function reads nothing but its arguments, even through others."""
    pending, seen = [function], {function}
    while pending:
        if (called := _called_if_pure(env.functions[pending.pop()], env)) is None:
            return False
        pending += called - seen
        seen |= called
    return True


@lru_cache(maxsize=8192)
def _called_if_pure(function: Definition, env: Environment) -> set[str] | None:
    variables, called = _names(function.body, env, function.parameters)
    reached = (overload for name in called for overload in overloads(name, env.dialect))
    if variables or any(overload.entry.activation for overload in reached):
        return None
    return {name for name in called if name in env.functions}


def _names(
    source: str, env: Environment, parameters: tuple[str, ...] = ()
) -> tuple[dict[str, int], dict[str, int]]:
    variables: dict[str, int] = {}
    functions: dict[str, int] = {}
    pending: list[tuple[Expr, tuple[str, ...]]] = [(parse(source), parameters)]
    while pending:
        node, bound = pending.pop()
        children = node.children
        if node.kind == "name":
            if node.value not in bound and node.value not in TYPE_NAMES:
                variables.setdefault(node.value.lstrip("."), node.at)
        elif node.kind == "select" and node.value[0].isupper() and dotted_name(node) in TYPE_NAMES:
            continue
        elif macro := macro_of(node, env):
            pending += [(body, bound + macro.variables) for body in reversed(macro.bodies)]
            children = (macro.subject,)
        elif node.kind in ("call", "method") and not tested_field(node):
            name, _, children = call_of(node, env.dialect)
            functions[name] = min(node.at, functions.get(name, node.at))
        pending += [(child, bound) for child in reversed(children)]
    return variables, functions
