"""Compile the macros that bind variables: loops, `optMap` and `cel.bind`."""

from collections.abc import Callable, Iterable, Iterator
from operator import length_hint

from policycheck.engine.cel.access import ACCESS_KINDS, Deferred, compile_unwrapped
from policycheck.engine.cel.budget import BUDGET, spend
from policycheck.engine.cel.context import Context, absorbed
from policycheck.engine.cel.environment import Activation, Evaluator, Macro
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.operators import sort_order
from policycheck.engine.cel.tree import Expr, excerpt
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional, keys_of, map_key, to_text
from policycheck.engine.model.route import ABSENT, Value

_ENTRY_STEPS = 8


def compile_macro(context: Context, node: Expr, macro: Macro) -> Evaluator:
    context.steps += _ENTRY_STEPS
    if macro.name == "bind":
        return _bind(context, macro)
    if macro.name in ("optMap", "optFlatMap"):
        return _optional_map(context, macro)
    loop = _Loop(context, node, macro)
    if macro.name in ("all", "exists"):
        return _quantifier(loop, decisive=macro.name == "exists")
    return _collector(loop)


def _bind(context: Context, macro: Macro) -> Evaluator:
    value = context.compile(macro.subject)
    (key,) = context.declare(macro.variables, lazy=True)
    body = context.compile(macro.bodies[0])
    context.locals.pop()

    def bind(a: Activation) -> Value:
        saved = a.get(key)
        a[key] = Deferred(value)
        try:
            return body(a)
        finally:
            a[key] = saved

    return bind


def _optional_map(context: Context, macro: Macro) -> Evaluator:
    subject = compile_unwrapped(context, macro.subject)
    (key,) = context.declare(macro.variables)
    body = context.compile(macro.bodies[0])
    context.locals.pop()
    wraps = macro.name == "optMap"

    def optional_map(a: Activation) -> Value:
        value = subject(a)
        if value is ABSENT:
            return OPTIONAL_NONE
        saved = a.get(key)
        a[key] = value
        try:
            return Optional(body(a)) if wraps else body(a)
        finally:
            a[key] = saved

    return optional_map


class _Loop:
    """What all loops share. Each sets `key` to one item after another, and runs the bodies.

    With two variables the first is an index or a map key, and `second_key` holds its value.
    """

    def __init__(self, context: Context, node: Expr, macro: Macro) -> None:
        self.context, self.node, self.macro = context, node, macro
        self.subject = context.compile(macro.subject)
        self.pairs = len(macro.variables) == 2
        keys = context.declare(macro.variables)
        self.key, self.second_key = keys[0], keys[-1]
        outer_steps, context.steps = context.steps, 1 + 2 * self.pairs
        self.bodies = list(map(context.compile, macro.bodies))
        self.steps, context.steps = context.steps, outer_steps
        context.spends = True
        del context.locals[-len(keys) :]

    def items(self, collection: Value) -> Iterable[Value]:
        """Return what the first variable ranges over."""
        if isinstance(collection, dict):
            return keys_of(collection)
        if isinstance(collection, list):
            return range(len(collection)) if self.pairs else collection
        raise self.context.wrong_type(self.macro.subject, collection, "a list or a map")

    def not_bool(self, value: Value) -> CelError:
        return self.context.wrong_type(self.macro.bodies[0], value, "a bool")

    def traced(self, error: CelError, collection: Value, rest: Iterator[Value]) -> CelError:
        """Restate the error's path from the collection, if it starts at the loop's item."""
        variable, path = self.macro.variables[-1], error.path or ""
        tail = path.removeprefix(variable)
        if error.source is not self.context.source or tail == path or tail[:1] not in ".[":
            return error
        subject = self.macro.subject
        if subject.kind == "method" and subject.value == "orValue":
            subject = subject.children[0]
        if subject.kind not in ("name", *ACCESS_KINDS):
            return error
        position = len(collection) - length_hint(rest) - 1
        if isinstance(collection, dict):
            if not self.pairs:
                return error
            spend(len(collection) >> 2)
            position = list(keys_of(collection))[position]
        owner = excerpt(self.context.source, subject).replace("?", "")
        error.path = f"{owner}[{to_text(position)}]{tail}"
        error.message = f"{error.message.removesuffix(f' (at {path})')} (at {error.path})"
        return error


def _quantifier(loop: _Loop, decisive: bool) -> Evaluator:
    """Compile `all` or `exists`, which raise an item's error only if no other item decides."""
    subject, (test,), steps = loop.subject, loop.bodies, loop.steps
    key, second_key, pairs = loop.key, loop.second_key, loop.pairs
    neutral = not decisive

    def quantify(a: Activation) -> Value:
        collection = subject(a)
        if type(collection) is list and not pairs:
            if not collection:
                return neutral
            rest = iter(collection)
        else:
            rest = iter(loop.items(collection))
        spend(len(collection) * steps)
        failure = None
        saved, second_saved = a.get(key), a.get(second_key)
        try:
            for item in rest:
                a[key] = item
                if pairs:
                    a[second_key] = collection[item if type(item) is not bool else map_key(item)]
                try:
                    value = test(a)
                    if value is neutral:
                        continue
                    if value is decisive:
                        BUDGET.left += length_hint(rest) * steps
                        return decisive
                    raise loop.not_bool(value)
                except CelError as error:
                    traced = error if failure else loop.traced(error, collection, rest)
                    failure = absorbed(failure, traced)
        finally:
            a[key], a[second_key] = saved, second_saved
        if failure:
            raise failure
        return neutral

    return quantify


def _collector(loop: _Loop) -> Evaluator:
    """Compile a loop that visits every item: it filters, transforms, and sums up the results."""
    name, subject, steps = loop.macro.name, loop.subject, loop.steps + 1
    key, second_key, pairs = loop.key, loop.second_key, loop.pairs
    only_tests = name in ("filter", "exists_one", "existsOne")
    test = loop.bodies[0] if only_tests or len(loop.bodies) == 2 else None
    transform = None if only_tests else loop.bodies[-1]
    keeps_items = name in ("transformMap", "sortBy")
    finish = _FINISHERS.get(name)

    def collect(a: Activation) -> Value:
        collection = subject(a)
        is_plain = type(collection) is list and not pairs
        rest = iter(collection if is_plain else loop.items(collection))
        spend(len(collection) * steps)
        results = []
        saved, second_saved = a.get(key), a.get(second_key)
        try:
            for item in rest:
                a[key] = item
                if pairs:
                    a[second_key] = collection[item if type(item) is not bool else map_key(item)]
                if test is not None and (keep := test(a)) is not True:
                    if keep is False:
                        continue
                    raise loop.not_bool(keep)
                result = item if transform is None else transform(a)
                results.append((item, result) if keeps_items else result)
        except CelError as error:
            raise loop.traced(error, collection, rest) from None
        finally:
            a[key], a[second_key] = saved, second_saved
        try:
            return results if finish is None else finish(results)
        except CelError as error:
            raise loop.context.located(error, loop.node) from None

    return collect


def _merged(maps: list[Value]) -> dict[Value, Value]:
    merged: dict[Value, Value] = {}
    for entries in maps:
        if not isinstance(entries, dict):
            raise CelError("each result must be a map")
        spend(3 + 3 * len(entries))
        for key, value in entries.items():
            if key in merged:
                raise CelError("two results have the same key")
            merged[key] = value
    return merged


def _keyed(pairs: list[Value]) -> dict[Value, Value]:
    spend(4 * len(pairs))
    return {map_key(key): value for key, value in pairs}


_FINISHERS: dict[str, Callable[[list[Value]], Value]] = {
    "exists_one": lambda kept: len(kept) == 1,
    "existsOne": lambda kept: len(kept) == 1,
    "transformMap": _keyed,
    "transformMapEntry": _merged,
    "sortBy": lambda pairs: [pairs[n][0] for n in sort_order([key for _, key in pairs])],
}
