"""Compile calls of library functions and of a policy's own."""

from collections.abc import Callable, Sequence
from functools import cache

from policycheck.engine.cel.access import compile_unwrapped
from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.context import Context
from policycheck.engine.cel.environment import Activation, Body, Call, Evaluator
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import Entry, Overload, accepts, candidates, overloads
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cel.values import LONG_TEXT, OPTIONAL_NONE, kind_of
from policycheck.engine.model.route import ABSENT, Value

_CALL_STEPS = 4
_MAX_RESULTS = 4096
_Run = Callable[..., Value]


class Dispatcher:
    """The overloads that one form of call can reach, chosen by the classes of the arguments."""

    def __init__(self, name: str, dialect: str, is_method: bool, count: int) -> None:
        self.name, self.is_method = name, is_method
        self.named = overloads(name, dialect)
        self.fitting = candidates(name, dialect, is_method, count)
        self.steps = _CALL_STEPS + max((o.entry.steps for o in self.fitting), default=0)
        self.folds = any(o.entry.folds for o in self.fitting)
        self.wants_activation = any(o.entry.activation for o in self.fitting)
        self.chosen: dict[Value, _Run] = {}

    def choose(self, *arguments: Value) -> _Run:
        classes = tuple(map(type, arguments))
        key = classes[0] if len(classes) == 1 else classes
        if key not in self.chosen:
            kinds = list(map(kind_of, arguments))
            overload = next((o for o in self.fitting if accepts(o, kinds)), None)
            if overload is None:
                spend(20 * len(self.named))
                raise no_overload(self.name, self.is_method, kinds, self.named)
            self.chosen[key] = _charging(overload.entry, kinds)
        return self.chosen[key]


@cache
def _dispatcher(name: str, dialect: str, is_method: bool, count: int) -> Dispatcher:
    return Dispatcher(name, dialect, is_method, count)


def dispatcher_of(call: Call, dialect: str) -> Dispatcher:
    return _dispatcher(call.name, dialect, call.is_method, len(call.arguments))


def no_overload(
    name: str, is_method: bool, types: Sequence[str], known: Sequence[Overload]
) -> CelError:
    if not known:
        return CelError(f"no such function: {name}")
    receiver = f"{types[0]}." if is_method else ""
    forms = list(dict.fromkeys(overload.text.partition(" -> ")[0] for overload in known))
    hint = f"there is {', '.join(forms[:6])}{' and more' if len(forms) > 6 else ''}"
    if any(text.startswith("optional") for text in types) and "optional" not in hint:
        hint = "unwrap the optional with .orValue(...)"
    return CelError(f"there is no {receiver}{name}({', '.join(types[is_method:])})", hint)


def _charging(entry: Entry, kinds: list[str]) -> _Run:
    """Wrap an implementation so that it is charged for the size of its arguments."""
    run = entry.run
    shifts = {"string": 3, "bytes": 3, "list": 0, "map": 0}
    sized = [(n + entry.activation, shifts[kind]) for n, kind in enumerate(kinds) if kind in shifts]
    if not entry.scans or not sized:
        return run

    def charged(*arguments: Value) -> Value:
        steps = 0
        for position, shift in sized:
            steps += len(arguments[position]) >> shift
        if steps > 2:
            spend(steps)
        return run(*arguments)

    return charged


def compile_call(context: Context, node: Expr, call: Call) -> Evaluator:
    if call.is_method and (call.name, len(call.arguments)) in _OPTIONAL_METHODS:
        return _optional_method(context, call)
    dispatcher = dispatcher_of(call, context.env.dialect)
    arguments = list(map(context.compile, call.arguments))
    choose, chosen, located = dispatcher.choose, dispatcher.chosen, context.located
    context.steps += dispatcher.steps

    def apply(*values: Value) -> Value:
        try:
            return choose(*values)(*values)
        except CelError as error:
            raise located(error, node) from None

    if dispatcher.fitting and (fused := _fused(context, call, arguments[:1], apply)):
        return fused
    context.spends = True

    def general(a: Activation) -> Value:
        values = [argument(a) for argument in arguments]
        try:
            run = choose(*values)
            return run(a, *values) if dispatcher.wants_activation else run(*values)
        except CelError as error:
            raise located(error, node) from None

    if dispatcher.wants_activation or len(arguments) not in (1, 2):
        return general
    first, second = arguments[0], arguments[-1]

    def unary(a: Activation) -> Value:
        x = first(a)
        try:
            return (chosen.get(type(x)) or choose(x))(x)
        except CelError as error:
            raise located(error, node) from None

    def binary(a: Activation) -> Value:
        x, y = first(a), second(a)
        try:
            return (chosen.get((type(x), type(y))) or choose(x, y))(x, y)
        except CelError as error:
            raise located(error, node) from None

    return unary if len(arguments) == 1 else binary


_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "contains": str.__contains__,
}


def _fused(
    context: Context, call: Call, compiled: list[Evaluator], apply: _Run
) -> Evaluator | None:
    """Give the commonest calls a closure of their own, which falls back on `apply`."""
    if not compiled:
        return None
    operand = compiled[0]

    def size(a: Activation) -> Value:
        value = operand(a)
        cls = type(value)
        return len(value) if cls is list or cls is str or cls is dict else apply(value)

    def as_text(a: Activation) -> Value:
        value = operand(a)
        return value if type(value) is str else apply(value)

    if call.name == "string":
        context.spends = True
        return as_text
    if call.name in ("size", "dyn"):
        return size if call.name == "size" else operand
    text = call.arguments[-1].value if call.arguments[-1].kind == "literal" else None
    if type(text) is not str or len(call.arguments) != 2:
        return None
    if call.name in _TEXT_TESTS:
        test = _TEXT_TESTS[call.name]
        context.spends |= call.name == "contains"

        def text_test(a: Activation) -> Value:
            value = operand(a)
            if type(value) is str and len(value) <= LONG_TEXT:
                return test(value, text)
            return apply(value, text)

        return text_test
    return None


_OPTIONAL_METHODS = {("orValue", 2), ("or", 2), ("hasValue", 1)}


def _optional_method(context: Context, call: Call) -> Evaluator:
    """Compile the methods of an optional that need not make one, or skip their argument."""
    subject, other = call.arguments[0], call.arguments[-1]
    if call.name == "orValue" and (default := context.constant(other)) is not ABSENT:
        return compile_unwrapped(context, subject, default, strict=False)
    if call.name == "or":
        optional, alternative = context.compile(subject), context.compile(other)

        def either(a: Activation) -> Value:
            value = optional(a)
            return alternative(a) if value is OPTIONAL_NONE else value

        return either
    held = compile_unwrapped(context, subject, strict=call.name == "hasValue")
    if call.name == "hasValue":
        return lambda a: held(a) is not ABSENT
    fallback = context.compile(other)

    def or_value(a: Activation) -> Value:
        value = held(a)
        return fallback(a) if value is ABSENT else value

    return or_value


def compile_user_call(context: Context, node: Expr, body_of: Callable[[str], Body]) -> Evaluator:
    """Compile a call of a policy's function, whose body `body_of` compiles when first needed."""
    name, bodies = node.value, context.env.bodies
    count = len(context.env.functions[name].parameters)
    arguments = list(map(context.compile, node.children))
    keyed = [(f"@{n}", argument) for n, argument in enumerate(arguments)]
    results = context.env.results.setdefault(name, {})
    context.spends = True
    context.steps += 2 * _CALL_STEPS + 3 * count

    def miscounted(_: Activation) -> Value:
        raise context.error(node, f"{name}() takes {count} argument{'s' * (count != 1)}")

    def call(a: Activation, given: Activation) -> Value:
        body, steps, is_pure = bodies.get(name) or body_of(name)
        spend(steps)
        try:
            return body(given) if is_pure else _with_variables(body, a, given)
        except CelError as error:
            raise _from_body(context, node, error) from None

    def unary(a: Activation) -> Value:
        value = arguments[0](a)
        if type(value) is not str:
            return call(a, {"@0": value})
        if value in results:
            return results[value]
        result = call(a, {"@0": value})
        # Manifests repeat their names, and most functions are of a name.
        is_small = type(result) in (bool, float) or (
            type(result) is str and len(result) <= LONG_TEXT
        )
        if is_small and len(value) <= LONG_TEXT and bodies[name].is_pure:
            if len(results) >= _MAX_RESULTS:
                results.clear()
            results[value] = result
        return result

    def general(a: Activation) -> Value:
        given = {}
        for key, argument in keyed:
            given[key] = argument(a)
        return call(a, given)

    return miscounted if len(arguments) != count else unary if count == 1 else general


def _with_variables(body: Evaluator, a: Activation, given: Activation) -> Value:
    """Run a body that may read what its policy sees, besides the arguments."""
    try:
        scope = a["$policy"]
    except KeyError:
        scope = a
    saved = {}
    for key in given:
        saved[key] = scope.get(key)
    scope.update(given)
    try:
        return body(scope)
    finally:
        scope.update(saved)


def _from_body(context: Context, node: Expr, error: CelError) -> CelError:
    """Restate an error at the call. It is copied, as a `let` may hold on to the original."""
    outer = type(error)(error.message, error.hint)
    outer.missing_key, outer.container = error.missing_key, error.container
    spend(20 + (len(error.message) >> 3))
    return context.located(outer, node)
