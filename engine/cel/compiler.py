"""Compile a tree to closures. No code is generated, and a field is only ever a dict's key."""

from collections.abc import Callable
from typing import ClassVar

from policycheck.engine.cel import operators
from policycheck.engine.cel.access import (
    compile_access,
    compile_has,
    compile_name,
    compile_unwrapped,
)
from policycheck.engine.cel.analysis import is_pure
from policycheck.engine.cel.budget import bounded
from policycheck.engine.cel.calls import compile_call, compile_user_call, dispatcher_of
from policycheck.engine.cel.context import Context, absorbed, always
from policycheck.engine.cel.environment import (
    Activation,
    Body,
    Environment,
    Evaluator,
    call_of,
    macro_of,
    tested_field,
)
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.macros import compile_macro
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cel.values import (
    LONG_TEXT,
    TYPE_NAMES,
    Uint,
    described,
    equals,
    kind_of,
    map_key,
)
from policycheck.engine.model.route import ABSENT, Value

_SHORT_SOURCE = 500


def compile_expression(source: str, env: Environment) -> Evaluator:
    """Return a function from an activation to the expression's value, or raise CelSyntaxError.

    The function raises CelError, also for an unknown name. It reads the activation with `[]`,
    and adds keys that start with `@` to it.
    """
    return compile_tree(parse(source), source, env)


def compile_tree(tree: Expr, source: str, env: Environment) -> Evaluator:
    """Compile any part of the tree of `source`."""
    compiler = _Compiler(source, env)
    evaluate = compiler.compile_whole(tree)
    # Most rules only read and compare a few fields, and are quicker without a budget.
    return bounded(evaluate) if compiler.spends or len(source) > _SHORT_SOURCE else evaluate


class _Compiler(Context):
    def __init__(self, source: str, env: Environment) -> None:
        super().__init__(source, env)
        self._known: dict[int, Value] = {}  # what `constant` found, by the id of the node

    def compile_whole(self, tree: Expr) -> Evaluator:
        try:
            return self.compile(tree)
        except RecursionError:
            raise CelLimitError("the expression is nested too deeply", None, 0) from None
        except CelError as error:
            error.source = self.source
            raise

    def compile(self, node: Expr) -> Evaluator:
        self.steps += 1
        if node.kind in _MAY_BE_CONSTANT and (value := self.constant(node)) is not ABSENT:
            self.steps += (node.end - node.start) >> 6
            return always(value)
        return self.BY_KIND[node.kind](self, node)

    def constant(self, node: Expr) -> Value:
        kind = node.kind
        if kind == "literal":
            return node.value
        if kind == "uint":
            return Uint(node.value)
        if kind == "bytes":
            return bytes.fromhex(node.value)
        if id(node) not in self._known:
            try:
                self._known[id(node)] = self._folded(node)
            except CelError:
                self._known[id(node)] = ABSENT  # it fails again when run, and can be absorbed
        return self._known[id(node)]

    def _constants(self, nodes: tuple[Expr, ...]) -> Value:
        values = []
        for node in nodes:
            values.append(self.constant(node))
            if values[-1] is ABSENT:
                return ABSENT
        return values

    def _folded(self, node: Expr) -> Value:
        if node.kind in ("list", "entry", "map"):
            values = self._constants(node.children)
            return values if node.kind != "map" or values is ABSENT else _map_of(values, self.env)
        if node.kind not in ("call", "method"):
            return ABSENT
        call = call_of(node, self.env.dialect)
        if call.is_method or call.name in self.env.functions:
            return ABSENT
        dispatcher = dispatcher_of(call, self.env.dialect)
        values = self._constants(call.arguments) if dispatcher.folds else ABSENT
        return ABSENT if values is ABSENT else dispatcher.choose(*values)(*values)

    def _call(self, node: Expr) -> Evaluator:
        if field := tested_field(node):
            return compile_has(self, field)
        if macro := macro_of(node, self.env):
            return compile_macro(self, node, macro)
        if node.kind == "call" and node.value in self.env.functions:
            return compile_user_call(self, node, self._body_of)
        return compile_call(self, node, call_of(node, self.env.dialect))

    def _body_of(self, name: str) -> Body:
        parameters, body = self.env.functions[name]
        compiler = _Compiler(body, self.env)
        compiler.declare(parameters)
        evaluate = compiler.compile_whole(parse(body))
        self.env.bodies[name] = Body(evaluate, compiler.steps, is_pure(name, self.env))
        return self.env.bodies[name]

    def _list(self, node: Expr) -> Evaluator:
        items = []
        for item in node.children:
            is_optional = item.kind == "item?"
            items.append(
                compile_unwrapped(self, item.children[0]) if is_optional else self.compile(item)
            )
        self.steps += 4
        return lambda a: [value for item in items if (value := item(a)) is not ABSENT]

    def _map(self, node: Expr) -> Evaluator:
        entries = []
        for entry in node.children:
            key, value = entry.children
            held = compile_unwrapped(self, value) if entry.kind == "entry?" else self.compile(value)
            entries.append((self.compile(key), held))
        self.steps += 8 + 4 * len(entries)
        self.spends = True

        def build(a: Activation) -> Value:
            pairs = [(key(a), value(a)) for key, value in entries]
            try:
                return _map_of(pairs, self.env)
            except CelError as error:
                raise self.located(error, node) from None

        return build

    def _unary(self, node: Expr) -> Evaluator:
        operand = self.compile(node.children[0])

        def invert(a: Activation) -> Value:
            value = operand(a)
            if value is True:
                return False
            if value is False:
                return True
            raise self.wrong_type(node.children[0], value, "a bool")

        def negate(a: Activation) -> Value:
            value = operand(a)
            try:
                return operators.negate(value)
            except CelError as error:
                raise self.located(error, node) from None

        return invert if node.value == "!" else negate

    def _conditional(self, node: Expr) -> Evaluator:
        test, then, otherwise = map(self.compile, node.children)

        def choose(a: Activation) -> Value:
            value = test(a)
            if value is True:
                return then(a)
            if value is False:
                return otherwise(a)
            raise self.wrong_type(node.children[0], value, "a bool")

        return choose

    def _logic(self, node: Expr) -> Evaluator:
        operands = list(map(self.compile, node.children))
        nodes = dict(zip(operands, node.children, strict=True))
        decisive = node.value == "||"
        neutral = not decisive

        def decide(a: Activation) -> Value:
            failure = None
            for operand in operands:
                try:
                    value = operand(a)
                    if value is decisive:
                        return value
                    if value is not neutral:
                        raise self.wrong_type(nodes[operand], value, "a bool")
                except CelError as error:
                    failure = absorbed(failure, error)
            if failure is None:
                return neutral
            raise failure

        return decide

    def _binary(self, node: Expr) -> Evaluator:
        if node.value in ("==", "!="):
            return self._type_test(node) or self._equality(node)
        if node.value == "in":
            return self._membership(node)
        return self._order(node) if node.value in operators.ORDER else self._arithmetic(node)

    def _type_test(self, node: Expr) -> Evaluator | None:
        """Compile `type(x) == string`, in which `string` need not be looked up as a variable."""
        left, right = node.children
        if left[:2] != ("call", "type") or len(left.children) != 1 or right.kind != "name":
            return None
        kind = TYPE_NAMES.get(self.key_of(right.value)[0])
        if kind is None or "type" in self.env.functions:
            return None
        operand, wanted = self.compile(left.children[0]), node.value == "=="
        return lambda a: (kind_of(operand(a)) == kind) is wanted

    def _equality(self, node: Expr) -> Evaluator:
        left, right = map(self.compile, node.children)
        wanted = node.value == "=="
        fixed = self.constant(node.children[1])
        if type(fixed) is str or (type(fixed) in (list, dict) and not fixed):
            return (lambda a: left(a) == fixed) if wanted else (lambda a: left(a) != fixed)
        if fixed is None or type(fixed) is bool:
            return (lambda a: left(a) is fixed) if wanted else (lambda a: left(a) is not fixed)
        same = operators.strictly_equals if wanted else equals
        self.spends = True
        self.steps += 3

        def equal(a: Activation) -> Value:
            x, y = left(a), right(a)
            if type(x) is str and len(x) <= LONG_TEXT:
                return (x == y) is wanted
            try:
                return same(x, y) is wanted
            except CelError as error:
                raise self.located(error, node) from None

        return equal

    def _order(self, node: Expr) -> Evaluator:
        left, right = map(self.compile, node.children)
        holds, fixed = operators.ORDER[node.value], self.constant(node.children[1])

        def general(x: Value, y: Value) -> bool:
            try:
                return holds(operators.compare(x, y, node.value), 0)
            except CelError as error:
                raise self.located(error, node) from None

        def ordered(a: Activation) -> Value:
            x, y = left(a), right(a)
            return holds(x, y) if type(x) is int and type(y) is int else general(x, y)

        self.spends |= type(fixed) is not int
        return ordered

    def _membership(self, node: Expr) -> Evaluator:
        item, collection = map(self.compile, node.children)
        fixed = self.constant(node.children[1])
        if type(fixed) in (list, dict) and all(type(member) is str for member in fixed):
            members = frozenset(fixed)
            return lambda a: isinstance(x := item(a), str) and x in members
        self.spends = True
        self.steps += 2

        def is_in(a: Activation) -> Value:
            x, among = item(a), collection(a)
            if type(among) is dict and type(x) is str and len(x) <= LONG_TEXT:
                return x in among
            try:
                return operators.is_in(x, among)
            except CelError as error:
                raise self.located(error, node) from None

        return is_in

    def _arithmetic(self, node: Expr) -> Evaluator:
        left, right = map(self.compile, node.children)
        chosen: dict[tuple[type, type], Callable[[Value, Value], Value]] = {}
        self.spends |= node.value == "+"
        self.steps += 3

        def calculate(a: Activation) -> Value:
            x, y = left(a), right(a)
            try:
                run = chosen.get((type(x), type(y)))
                if run is None:
                    run = chosen[type(x), type(y)] = operators.arithmetic(node.value, x, y)
                return run(x, y)
            except CelError as error:
                raise self.located(error, node) from None

        return calculate

    BY_KIND: ClassVar[dict[str, Callable[["_Compiler", Expr], Evaluator]]] = {
        "name": compile_name,
        "select": compile_access,
        "select?": compile_access,
        "index": compile_access,
        "index?": compile_access,
        "call": _call,
        "method": _call,
        "list": _list,
        "map": _map,
        "unary": _unary,
        "binary": _binary,
        "logic": _logic,
        "conditional": _conditional,
    }


_MAY_BE_CONSTANT = frozenset({"literal", "uint", "bytes", "list", "map", "call", "method"})


def _map_of(pairs: list[tuple[Value, Value]], env: Environment) -> dict[Value, Value]:
    """Build a map literal, in which the last of a repeated key wins, as in Kubernetes."""
    entries = {}
    integers: dict[int, type] = {}
    for key, value in pairs:
        held = map_key(key)
        if held is ABSENT or (type(key) is float and env.dialect == "policy"):
            raise CelError(f"{described(key)} cannot be a map's key")
        if isinstance(held, int) and integers.setdefault(held, type(key)) is not type(key):
            raise CelError(f"the key {held} is there as an int and as a uint")
        if value is not ABSENT:
            entries[held] = value
    return entries
