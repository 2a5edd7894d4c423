"""Apply one operator or library function to shapes: its type, and its value where that is known."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from policycheck.engine.authoring.lint.fields import Blank
from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.shapes import Choices, Shape, World, is_small
from policycheck.engine.cel.checker import TypeFault, check
from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Environment, Evaluator, call_of
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.regex import pattern_of
from policycheck.engine.cel.tree import Expr, unparse
from policycheck.engine.cel.types import parse_type
from policycheck.engine.cel.values import type_named
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import ABSENT, Value
from policycheck.engine.model.suggest import nearest

_LIBRARY = Environment("policy")
_MOST_COMBINATIONS = 256
_TAKE_A_REGEX = ("matches", "find", "findAll")
_ORDERINGS = ("<", "<=", ">", ">=")
_KEEP_ITEMS = ("sort", "reverse", "distinct", "slice")


class Operation(NamedTuple):
    name: str
    source: str
    """With `a0`, `a1`... for its operands."""
    spot: Spot


def operation_of(node: Expr, spot: Spot) -> tuple[Operation, tuple[Expr, ...]]:
    """Split a node into what is done, and the operands to which it is done."""
    name, operands = node.value or node.kind, node.children
    if node.kind in ("call", "method"):
        name, _, operands = call_of(node, "policy")
    kept = tuple(each[:2] for each in node.children[: len(node.children) - len(operands)])
    return Operation(name, _source_of(node.kind, node.value, kept, len(operands)), spot), operands


@cache
def _source_of(kind: str, value: str, kept: tuple[tuple[str, str], ...], count: int) -> str:
    names = (*kept, *(("name", f"a{n}") for n in range(count)))
    return unparse(Expr(kind, value, tuple(Expr(*each) for each in names)))


def apply(
    world: World,
    operation: Operation,
    operands: Sequence[Choices],
    failures: list[tuple[Condition, TypeFault]] | None = None,
) -> Choices:
    """`failures` is told when a stand-in, such as the value of an `orValue`, has the wrong type."""
    logic = world.logic
    if prod(map(len, operands)) > _MOST_COMBINATIONS:
        return world.opaque("dyn", operation.source, *map(world.term_of, operands))
    results: Choices = []
    is_sole = all(len(each) == 1 for each in operands)
    for combination in product(*operands):
        condition = logic.both(*(each for each, _ in combination))
        if condition != NEVER:
            shapes = [shape for _, shape in combination]
            fault = _typed(operation.source, tuple(shape.type for shape in shapes))[1]
            if fault and failures is not None and operation.name not in ("==", "!=", "in"):
                varying = (s for s, each in zip(shapes, operands, strict=True) if len(each) > 1)
                if any(shape.constant is not ABSENT and not shape.home for shape in varying):
                    failures.append((condition, fault))
            results += world.under(condition, _applied(world, operation, shapes, is_sole))
    return world.merged(results)


def _applied(world: World, operation: Operation, shapes: list[Shape], is_sole: bool) -> Choices:
    name, source, spot = operation
    result_type, fault = _typed(source, tuple(shape.type for shape in shapes))
    is_void = any((shape.held or shape).is_void for shape in shapes)
    if fault:
        world.ledger.wrong(spot, "wrong-type", fault.message, fault.hint)
        return world.void()
    # An empty optional fits every type, and so proves nothing about the one that it stands for.
    # Nor does a field without a type, about the same field of another kind.
    is_empty = any(each.kind == "optional" and not each.held for each in shapes)
    is_untyped = is_sole and any(each.kind == "dyn" and each.home for each in shapes)
    if not (is_void or is_empty or is_untyped):
        world.ledger.right(spot, "wrong-type")
    if name in _TAKE_A_REGEX and type(shapes[1].constant) is str:
        try:
            pattern_of(shapes[1].constant).program()
        except CelError as error:
            world.ledger.wrong(spot, "bad-literal", error.message, error.hint)
    if (
        name in _ORDERINGS
        and any(map(_is_quantity, shapes))
        and "string" in (e.type for e in shapes)
    ):
        message = 'this compares quantities as text, where "512Mi" is more than "1Gi"'
        advice = "Write quantity(string(a)).compareTo(quantity(b)), and compare that with 0."
        world.ledger.wrong(spot, "wrong-type", message, advice, about="quantity")
    if name in ("==", "!="):
        equal = _equality(world, spot, *shapes)
        return [(ALWAYS, world.boolean(equal if name == "==" else world.logic.negated(equal)))]
    if name == "in" and (is_in := _membership(world, spot, *shapes)) is not None:
        return [(ALWAYS, world.boolean(is_in))]
    if (value := _folded(source, shapes)) is not ABSENT and is_small(value):
        return [(ALWAYS, world.constant(value))]
    if is_void and result_type != "bool":
        return world.void()
    known = _known_result(world, name, shapes)
    result = known or world.opaque(result_type, source, *(shape.term for shape in shapes))
    if name in _ORDERINGS and shapes[0].term == shapes[1].term:
        truth = world.truth(result)
        world.trust(truth if "=" in name else world.logic.negated(truth))
    if result_type.startswith("list<") and (name == "+" or name in _KEEP_ITEMS):
        lists = [world.items_of(each) for each in shapes if each.kind in ("list", "dyn")]
        shape = result[0][1]
        return [(ALWAYS, shape._replace(items=world.one_of(filter(None, lists), shape.term)))]
    return result


def _is_quantity(shape: Shape) -> bool:
    return isinstance(shape.schema, Schema) and shape.schema.is_quantity


def _known_result(world: World, name: str, shapes: list[Shape]) -> Choices | None:
    first = shapes[0] if shapes else None
    if first is None:
        return None
    if name == "optional.of":
        return [(ALWAYS, world.optional(first))]
    if name == "dyn":
        if first.kind in ("int", "bool", "list", "map"):
            world.rule_out(first, world.constant(""))
        return [(ALWAYS, first._replace(type="dyn", schema=Blank.UNCHECKED, home=None))]
    if name == "type" and first.kind != "dyn":
        world.is_exact = False
        return [(ALWAYS, world.constant(type_named(first.kind)))]
    if name in ("first", "last") and first.kind == "list":
        is_there = world.logic.fact(name, first.term)
        held = ((c, s) for c, item in world.one_item(first) for s in [world.maybe(is_there, item)])
        return [each for condition, choices in held for each in world.under(condition, choices)]
    if name in ("objects", "lookup") and all(type(each.constant) is str for each in shapes[:2]):
        term = world.logic.term(name, *(shape.term for shape in shapes))
        subjects = world.atlas.versions_of(first.constant, shapes[1].constant)
        found = world.one_of(([(ALWAYS, world.whole(s, (term, s)))] for s in subjects), term)
        if found and name == "objects":
            items = world.under(world.logic.fact("has items", term), found)
            return [(ALWAYS, Shape("list<dyn>", term, items=items))]
        is_there = world.logic.fact("held", term)
        return [e for c, s in found for e in world.under(c, world.maybe(is_there, s))] or None
    return None


def _equality(world: World, spot: Spot, left: Shape, right: Shape) -> Condition:
    if left.kind == right.kind == "optional":
        if left.held and right.held:
            return _equality(world, spot, left.held, right.held)
        return ALWAYS if left.held is right.held else NEVER
    if left.constant is not ABSENT and not left.home:
        left, right = right, left
    if type(right.constant) is str:
        _note_choice(world, spot, left, right.constant)
    if (value := _folded("a0 == a1", [left, right])) is not ABSENT:
        return ALWAYS if value else NEVER
    if left.type == right.type == "bool":
        a, b = (world.truth([(ALWAYS, each)]) for each in (left, right))
        return world.logic.choose(a, b, world.logic.negated(b))
    if right.constant is not ABSENT:
        return world.equals(left, world.constant(right.constant))
    equal = world.logic.fact("equal", *sorted((left.term, right.term)))
    if left.term == right.term:  # only trusted, as two items of a list look like one
        world.trust(equal)
    return equal


def _membership(world: World, spot: Spot, member: Shape, among: Shape) -> Condition | None:
    if among.kind == "list" and among.constant is not ABSENT and len(among.constant) <= 64:
        options = (_equality(world, spot, member, world.constant(e)) for e in among.constant)
        return world.logic.either(*options)
    if among.listed is not None:
        choices = (each for item in among.listed for each in item)
        both = world.logic.both
        return world.logic.either(*(both(c, _equality(world, spot, member, s)) for c, s in choices))
    if among.kind not in ("map", "dyn") or among.constant is not ABSENT:
        return NEVER if among.constant == {} else None
    if type(member.constant) is not str:
        return world.logic.fact("has", among.term, member.term)
    if among.entries is not None:
        return ALWAYS if member.constant in among.entries else NEVER
    if not member.home:
        world.child(among, member.constant, spot)
    return world.presence(among, member.constant)


def _note_choice(world: World, spot: Spot, shape: Shape, text: str) -> None:
    """Note a comparison with a text, which may be a slip for a value that the field can have."""
    if shape.home and shape.home.steps == ("kind",):
        if text not in world.atlas.known_kinds and (
            meant := nearest(text, [shape.home.subject.kind])
        ):
            message = f'there is no kind "{text}"'
            world.ledger.wrong(spot, "unknown-kind", message, f'did you mean "{meant}"?')
    elif isinstance(shape.schema, Schema) and "enum" in shape.schema.keywords:
        choices = [each for each in shape.schema.keywords["enum"] if type(each) is str]
        if text not in choices and (meant := nearest(text, choices)):
            message, advice = f'{shape} is never "{text}"', f'did you mean "{meant}"?'
            world.ledger.wrong(spot, "unknown-value", message, advice, "warning", about=text)
        elif text in choices:
            world.ledger.right(spot, "unknown-value", about=text)
    elif shape.schema is not Blank.VOID and shape.constant is ABSENT:
        world.ledger.right(spot, "unknown-value", about=text)


@cache
def _typed(source: str, types: tuple[str, ...]) -> tuple[str, TypeFault | None]:
    try:
        variables = {f"a{n}": parse_type(text) for n, text in enumerate(types)}
    except CelError:  # a type that has no text, such as one nested very deeply
        return "dyn", None
    checked = check(source, _LIBRARY, variables)
    text = repr(checked.type).replace("null", "null_type")
    is_plain = "..." not in text and "object" not in text
    return text if is_plain else "dyn", next(iter(checked.faults), None)


@cache
def _compiled(source: str) -> Evaluator:
    return compile_expression(source, _LIBRARY)


def _folded(source: str, shapes: Sequence[Shape]) -> Value:
    if any(shape.constant is ABSENT for shape in shapes):
        return ABSENT
    try:
        return _compiled(source)({f"a{n}": shape.constant for n, shape in enumerate(shapes)})
    except CelError:
        return ABSENT
