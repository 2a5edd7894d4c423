"""What the names in an expression mean: the dialect's functions and macros, and the policy's."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from policycheck.engine.cel.errors import CelSyntaxError
from policycheck.engine.cel.library.table import function_names
from policycheck.engine.cel.tree import Expr
from policycheck.engine.model.route import Value

Dialect = Literal["policy", "kubernetes", "selector"]
Activation = dict[str, Value]
Evaluator = Callable[[Activation], Value]


class Definition(NamedTuple):
    """A function written in CEL. It hides a library function of its name, but not a method."""

    parameters: tuple[str, ...]
    body: str


class Body(NamedTuple):
    """A compiled definition. It is pure if its value depends on its arguments alone."""

    evaluate: Evaluator
    steps: int
    is_pure: bool


class Environment:
    """A dialect, and the functions that a policy adds to it.

    `kubernetes` is what the API server gives CRD rules and admission policies, `selector` adds
    `cel.bind` as for device selectors, and `policy` has everything.
    """

    __slots__ = ("bodies", "dialect", "functions", "results")

    def __init__(
        self, dialect: Dialect = "policy", functions: Mapping[str, Definition] | None = None
    ) -> None:
        self.dialect = dialect
        self.functions = {} if functions is None else functions
        self.bodies: dict[str, Body] = {}
        self.results: dict[str, dict[str, Value]] = {}  # of pure functions, by their one string


class Macro(NamedTuple):
    """A call that binds `variables` to the items or value of `subject`, within `bodies`."""

    name: str
    subject: Expr
    variables: tuple[str, ...]
    bodies: tuple[Expr, ...]


# By name and number of arguments, how many of those are variables.
_MACROS = {
    **{(name, 2): 1 for name in ("all", "exists", "exists_one", "map", "filter")},
    **{(name, 3): 2 for name in ("all", "exists", "exists_one", "existsOne")},
    **{(f"transform{what}", n): 2 for what in ("List", "Map", "MapEntry") for n in (3, 4)},
    ("map", 3): 1,
    ("optMap", 2): 1,
    ("optFlatMap", 2): 1,
}
_POLICY_MACROS = {**_MACROS, ("existsOne", 2): 1, ("sortBy", 2): 1}


def macro_names(env: Environment) -> set[str]:
    names = {name for name, _ in (_POLICY_MACROS if env.dialect == "policy" else _MACROS)}
    return names | ({"has"} if env.dialect == "kubernetes" else {"has", "cel.bind"})


def macro_of(node: Expr, env: Environment) -> Macro | None:
    """Recognise a macro that binds variables. Raises CelSyntaxError if it is malformed."""
    if node.kind != "method":
        return None
    subject, *arguments = node.children
    name = node.value
    if name == "bind" and subject[:2] == ("name", "cel") and len(arguments) == 3:
        if env.dialect == "kubernetes":
            return None
        subject, count = arguments.pop(1), 1
    else:
        macros = _POLICY_MACROS if env.dialect == "policy" else _MACROS
        count = macros.get((name, len(arguments)), 0)
        if not count:
            return None
    variables: list[str] = []
    for variable in arguments[:count]:
        if variable.kind != "name" or variable.value in (*variables, "__result__"):
            message = f"{name}() needs a name for its variable here"
            raise CelSyntaxError(message, "as in list.all(x, x > 0)", variable.start)
        variables.append(variable.value)
    return Macro(name, subject, tuple(variables), tuple(arguments[count:]))


def tested_field(node: Expr) -> Expr | None:
    """Return the `a.b` of `has(a.b)`. Raises CelSyntaxError if `has` is given anything else."""
    if node.kind != "call" or node.value != "has" or len(node.children) != 1:
        return None
    field = node.children[0]
    if field.kind != "select":
        hint = "write 'key' in map" if field.kind == "index" else "as in has(self.name)"
        raise CelSyntaxError("has() needs a field selection", hint, field.start)
    return field


class Call(NamedTuple):
    """A method's receiver is its first argument."""

    name: str
    is_method: bool
    arguments: tuple[Expr, ...]


def call_of(node: Expr, dialect: str) -> Call:
    """Read a `call` or `method` node, telling `sets.contains(a, b)` from `text.contains(a)`."""
    if node.kind == "method" and node.children[0].kind == "name":
        qualified = f"{node.children[0].value.lstrip('.')}.{node.value}"
        if qualified in function_names(dialect):
            return Call(qualified, False, node.children[1:])
    return Call(node.value, node.kind == "method", node.children)
