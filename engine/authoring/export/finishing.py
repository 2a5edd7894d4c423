"""Make a tree into an expression that the server compiles, with the variables that it reads."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import cache
from itertools import count

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.layout import laid_out
from policycheck.engine.authoring.export.trees import POLICY_DIALECT, Inexpressible
from policycheck.engine.cel.checker import Checked, check
from policycheck.engine.cel.environment import Environment, call_of, macro_of, tested_field
from policycheck.engine.cel.library.table import function_names, overloads
from policycheck.engine.cel.tree import Expr, map_children, unparse, walk
from policycheck.engine.cel.types import BOOL, DYN, Type, parse_type
from policycheck.engine.cel.values import TYPE_NAMES

_SERVER = Environment("kubernetes")
_RESERVED_WORDS = (
    *("as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in"),
    *("let", "loop", "namespace", "null", "package", "return", "true", "var", "void", "while"),
)
_GLOBALS = ("object", "oldObject", "variables", "request", "namespaceObject", "authorizer")
_KEPT_TYPES = ("bool", "int", "uint", "double", "string", "bytes", "duration", "timestamp")
_MOST_REPAIRS = 50

_remembered: dict[Hashable, tuple[str, Type]] = {}
"""All rules on a part have the same variables."""


class Variables:
    """Those that a policy may come to have. Each is built on need, once all its uses are known."""

    def __init__(self) -> None:
        self._builders: dict[str, Callable[[], Expr]] = {}

    def add(self, name: str, build: Callable[[], Expr]) -> Expr:
        name = _unused(name, {*self._builders, *_RESERVED_WORDS})
        self._builders[name] = build
        return trees.member(trees.VARIABLES, name)

    def read_by(self, readers: Collection[Expr]) -> dict[str, Expr]:
        """Return the variables behind some trees, each after those that it reads."""
        wanted = {name for tree in readers for name in _variables_in(tree)}
        built: dict[str, Expr] = {}
        for name in reversed(list(self._builders)):
            if name in wanted:
                built[name] = self._builders[name]()
                wanted.update(_variables_in(built[name]))
        return dict(reversed(built.items()))


class Finisher:
    def __init__(self, definitions: Mapping[str, Expr]) -> None:
        self._definitions = definitions
        self._types: dict[str, str] = {}
        self._uses: dict[str, Expr] = {}
        self._finished: dict[str, str] = {}

    @property
    def variables(self) -> dict[str, str]:
        """Those that the finished expressions read, each after those that it reads."""
        return self._finished

    def expression(self, tree: Expr, expected: Type) -> str:
        """Raises Inexpressible."""
        return self._finish(self._resolved(tree), expected)[0]

    def on_one_line(self, source: str) -> str:
        """Move a finished test into a variable, if it has several lines."""
        if "\n" not in source:
            return source
        name = _unused("holds", {*self._definitions, *self._finished})
        self._finished[name] = source
        return f"variables.{name}"

    def _resolved(self, node: Expr) -> Expr:
        if not _is_variable(node):
            return map_children(node, self._resolved)
        if node.value not in self._uses:
            tree = self._resolved(self._definitions[node.value])
            source, type = self._finish(tree, None)
            # The server forgets that a variable is an optional, and then cannot select from it.
            self._uses[node.value] = tree if type.kind == "optional" else node
            if type.kind != "optional":
                self._finished[node.value] = source
                self._types[node.value] = _as_declared(type)
        return self._uses[node.value]

    def _finish(self, tree: Expr, expected: Type | None) -> tuple[str, Type]:
        trees.free_names(tree)  # refuses what is too long to go through
        refuse_own_functions(tree)
        types = frozenset((name, self._types[name]) for name in _variables_in(tree))
        return _accepted(_with_plain_names(_with_settled_types(tree), {}), types, expected)


def _accepted(
    tree: Expr, variables: frozenset[tuple[str, str]], expected: Type | None
) -> tuple[str, Type]:
    """Add `dyn()` where the server wants one type, until it takes the text as it is printed."""
    key = (unparse(tree), variables, expected)
    if key in _remembered:
        return _remembered[key]
    types = {f"variables.{name}": parse_type(text) for name, text in variables}
    types |= dict.fromkeys(("object", "oldObject", "namespaceObject", "request"), DYN)
    source = laid_out(tree)
    for _ in range(_MOST_REPAIRS):
        checked = check(source, _SERVER, types, expected)
        if not checked.faults:
            return _remembered.setdefault(key, (source, checked.type))
        if checked.tree is None:
            break
        tree = _loosened(checked.tree, checked)
        if expected is BOOL and checked.type.kind == "dyn":
            tree = trees.binary(tree, "==", trees.TRUE)
        if source == (source := laid_out(tree)):
            break
    raise Inexpressible(f"a server would refuse its CEL: {checked.faults[0].message}")


def _is_variable(node: Expr) -> bool:
    return node.kind == "select" and node.children[0] == trees.VARIABLES


def _variables_in(tree: Expr) -> Iterator[str]:
    return (node.value for node in walk(tree) if _is_variable(node))


def _unused(name: str, taken: Collection[str]) -> str:
    base = re.sub(r"[^A-Za-z0-9_]|^(?=[0-9])", "_", name)
    candidates = (f"{base}{number}" if number > 1 else base for number in count(1))
    return next(each for each in candidates if each not in taken)


def _as_declared(type: Type) -> str:
    """The server keeps only so much of a variable's type."""
    if type.kind in ("list", "map"):
        return f"{type.kind}<{', '.join(map(_as_declared, type.parameters))}>"
    return type.kind if type.kind in _KEPT_TYPES else "dyn"


def refuse_own_functions(tree: Expr) -> None:
    lacking = {
        name
        for node in walk(tree)
        if node.kind in ("call", "method") and not (tested_field(node) or macro_of(node, _SERVER))
        if (name := call_of(node, "policy").name) not in function_names("kubernetes")
    }
    for name in sorted(lacking):
        if any(each.entry.activation for each in overloads(name, "policy")):
            raise Inexpressible(f"it reads other objects, with {name}()")
    if lacking:
        raise Inexpressible(f"Kubernetes has no {', '.join(f'{n}()' for n in sorted(lacking))}")


def _with_settled_types(node: Expr) -> Expr:
    """After `x[?k].orValue({})` the server types keys by their first use: size() means bytes."""
    node = map_children(node, _with_settled_types)
    if node[:2] == ("method", "orValue") and node.children[0].kind != "select?":
        maybe, fallback = node.children[0], node.children[-1]
        if fallback.kind in ("list", "map") and not fallback.children:
            return trees.method(maybe, "orValue", trees.call("dyn", fallback))
    return node


@cache
def _reserved_names() -> set[str]:
    qualifiers = {name.partition(".")[0] for name in function_names("policy") if "." in name}
    return {*_RESERVED_WORDS, *_GLOBALS, *TYPE_NAMES, *qualifiers}


def _with_plain_names(node: Expr, names: Mapping[str, str]) -> Expr:
    """Name each bound variable so that it hides nothing."""
    if node.kind == "name":
        return Expr("name", names.get(node.value, node.value))
    if not (macro := macro_of(node, POLICY_DIALECT)):
        return map_children(node, lambda child: _with_plain_names(child, names))
    read = {each.value for body in macro.bodies for each in walk(body) if each.kind == "name"}
    inside = dict(names)
    for name in macro.variables:
        taken = {
            *_reserved_names(),
            *(plain for key, plain in inside.items() if key in read or key in macro.variables),
        }
        inside[name] = _unused(name.partition("#")[0] if name in read else "_", taken)
    subject, *rest = node.children
    children = (_with_plain_names(subject, names), *(_with_plain_names(n, inside) for n in rest))
    return node._replace(children=children)


def _loosened(node: Expr, checked: Checked) -> Expr:
    """Wrap in `dyn()` the operands and members that the checker found to differ in type."""
    offsets = {fault.offset for fault in checked.faults}

    def loose(child: Expr) -> Expr:
        inner = _loosened(child, checked)
        return inner if checked.type_of(child).kind == "dyn" else trees.call("dyn", inner)

    def kept(child: Expr) -> Expr:
        return _loosened(child, checked)

    if node.kind == "list" and any(_member(child).start in offsets for child in node.children):
        return map_children(
            node, lambda child: kept(child) if child.kind == "item?" else loose(child)
        )
    if node.kind == "map":
        columns = zip(*(entry.children for entry in node.children), strict=True)
        if any(mixed := [any(part.start in offsets for part in column) for column in columns]):
            entries = []
            for entry in node.children:
                key, value = entry.children
                key = loose(key) if mixed[0] else kept(key)
                value = loose(value) if mixed[1] and entry.kind == "entry" else kept(value)
                entries.append(entry._replace(children=(key, value)))
            return node._replace(children=tuple(entries))
    if node.at in offsets and node.children:
        first, *rest = node.children
        is_list = checked.type_of(first).kind == "list"
        if node.kind == "conditional" or node[:2] in (("method", "orValue"), ("method", "or")):
            return node._replace(children=(kept(first), *map(loose, rest)))
        if node.kind == "binary" and (
            node.value in ("==", "!=", "in") or (is_list and node.value == "+")
        ):
            return map_children(node, loose)
    return map_children(node, kept)


def _member(item: Expr) -> Expr:
    return item.children[0] if item.kind == "item?" else item
