"""Show what the parts of an expression come to at one place."""

from collections.abc import Iterator

from policycheck.engine.cel.compiler import compile_tree
from policycheck.engine.cel.environment import Macro, call_of, macro_of, tested_field
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, dotted_name, excerpt
from policycheck.engine.cel.values import TYPE_NAMES, Optional, keys_of, to_text
from policycheck.engine.documents.secrets import MASK
from policycheck.engine.evaluation.scope import Scope
from policycheck.engine.model.route import ABSENT, Value

_LONGEST_VALUE = 100
_MOST_ITEMS_TRIED = 1000
_DEEPEST = 8
_ACCESS = ("select", "select?", "index", "index?")
_NEVER_SECRET = ("key", "path", "params", "versions", "file", "object.kind", "object.metadata.name")


class Workings:
    """With `is_secret`, only truth is shown, as any other value may be derived from a Secret's."""

    def __init__(self, scope: Scope, is_secret: bool) -> None:
        self._scope, self._is_secret = scope, is_secret
        self._environment = scope.policy.environment
        self._told: set[str] = set()

    def shown(self, value: Value, text: str = "") -> str:
        is_hidden = self._is_secret and text not in _NEVER_SECRET and not text.startswith("params.")
        if isinstance(value, CelError):
            return "an error" if is_hidden else f"an error: {value.message}"
        if type(value) is Optional:
            inner = "" if value.value is ABSENT else self.shown(value.value, text)
            return f"optional.of({inner})" if inner else "optional.none()"
        if is_hidden and value is not None and type(value) is not bool:
            return MASK
        try:
            whole = to_text([value])[1:-1]
        except CelError:
            return "(too large to show)"
        return whole if len(whole) <= _LONGEST_VALUE else f"{whole[: _LONGEST_VALUE - 3]}..."

    def of(self, source: str) -> list[str]:
        """Return a line for each part that was needed, indented under the part that holds it."""
        tree = parse(source)
        return list(self._below(tree, source, self._scope, 0))

    def _value(self, node: Expr, source: str, scope: Scope) -> Value:
        try:
            return compile_tree(node, source, self._environment)(scope)
        except CelError as error:
            return error

    def _lines(self, node: Expr, source: str, scope: Scope, depth: int) -> Iterator[str]:
        text = excerpt(source, node)
        if _is_literal(node) or depth > _DEEPEST or (scope is self._scope and text in self._told):
            return
        if scope is self._scope:
            self._told.add(text)
        yield f"{'  ' * depth}{text} = {self.shown(self._value(node, source, scope), text)}"
        yield from self._below(node, source, scope, depth + 1)

    def _below(self, node: Expr, source: str, scope: Scope, depth: int) -> Iterator[str]:
        if node.kind == "name":
            if let := (scope.lets or {}).get(node.value):
                yield from self._below(parse(let.source), let.source, self._scope, depth)
        elif macro := macro_of(node, self._environment):
            yield from self._lines(macro.subject, source, scope, depth)
            yield from self._inside(macro, source, scope, depth)
        else:
            for operand in self._operands(node, source, scope):
                yield from self._lines(operand, source, scope, depth)

    def _operands(self, node: Expr, source: str, scope: Scope) -> Iterator[Expr]:
        """Yield those that are evaluated, but not each step of a path such as `self.a.b`."""
        if node.kind == "logic":
            for operand in node.children:
                yield operand
                if self._value(operand, source, scope) is (node.value == "||"):
                    return
        elif node.kind == "conditional":
            test = self._value(node.children[0], source, scope)
            yield node.children[0]
            yield from [node.children[1 if test else 2]] if type(test) is bool else ()
        elif node.kind in (*_ACCESS, "entry", "entry?", "item?") or tested_field(node):
            for child in node.children:
                is_path = child.kind in _ACCESS or (
                    child.kind == "name" and child is node.children[0]
                )
                yield from self._operands(child, source, scope) if is_path else [child]
        elif node[:2] == ("method", "orValue") and node.children[0].kind in _ACCESS:
            yield from self._operands(node.children[0], source, scope)
        elif node.kind in ("call", "method"):
            yield from call_of(node, "policy").arguments
        else:
            for child in node.children:
                is_wrapper = child.kind in ("entry", "entry?", "item?")
                yield from child.children if is_wrapper else [child]

    def _inside(self, macro: Macro, source: str, scope: Scope, depth: int) -> Iterator[str]:
        """Show the body for the item that decides, or else for the first."""
        subject, body = self._value(macro.subject, source, scope), macro.bodies[0]
        if macro.name == "bind":
            bindings: list[tuple[Value, ...]] = (
                [] if isinstance(subject, CelError) else [(subject,)]
            )
        elif type(subject) is Optional:
            bindings = [] if subject.value is ABSENT else [(subject.value,)]
        elif isinstance(subject, dict):
            bindings = list(zip(keys_of(subject), subject.values(), strict=True))
        elif isinstance(subject, list):
            bindings = [each[-len(macro.variables) :] for each in enumerate(subject)]
        else:
            return
        scopes = [
            scope.with_values(**dict(zip(macro.variables, each, strict=False)))
            for each in bindings[:_MOST_ITEMS_TRIED]
        ]
        neutral = macro.name == "all"
        deciding = (each for each in scopes if self._value(body, source, each) is not neutral)
        for inner in [next(deciding, scopes[0])] if scopes else ():
            if macro.name != "bind":
                bound = ", ".join(f"{name} = {self.shown(inner[name])}" for name in macro.variables)
                yield f"{'  ' * depth}for {bound}:"
            yield from self._lines(body, source, inner, depth + (macro.name != "bind"))


def _is_literal(node: Expr) -> bool:
    if node.kind in ("list", "map", "entry"):
        return all(map(_is_literal, node.children))
    return node.kind in ("literal", "uint", "bytes") or dotted_name(node) in TYPE_NAMES
