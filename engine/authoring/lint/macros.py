"""Read the macros that bind variables. A loop's body is read once, for any one of its items."""

from collections.abc import Mapping, Sequence
from typing import Protocol, Self

from policycheck.engine.authoring.lint.access import Hazard, Reading
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.shapes import Choices, Shape, World
from policycheck.engine.cel.environment import Macro
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cel.values import OPTIONAL_NONE

_TESTS = ("all", "exists", "exists_one", "existsOne", "filter")


class _Reader(Protocol):
    world: World

    def binding(self, values: Mapping[str, Reading]) -> Self: ...
    def read(self, node: Expr) -> Reading: ...
    def test(self, node: Expr) -> tuple[Condition, Sequence[Hazard]]: ...
    def only_if(self, condition: Condition, hazards: Sequence[Hazard]) -> list[Hazard]: ...
    def unwrapped(self, node: Expr, choices: Choices) -> tuple[Condition, Choices]: ...
    def require(self, node: Expr, choices: Choices, kinds: Sequence[str], wanted: str) -> None: ...


def read_macro(reader: _Reader, macro: Macro) -> Reading:
    world, subject = reader.world, reader.read(macro.subject)
    if macro.name == "bind":  # computed only where it is used
        return reader.binding({macro.variables[0]: subject}).read(macro.bodies[0])
    if macro.name in ("optMap", "optFlatMap"):
        return _optional_map(reader, macro, subject)
    reader.require(macro.subject, subject.choices, ("list", "map"), "a list or a map")
    choices: Choices = []
    hazards = list(subject.hazards)
    for condition, collection in subject.choices:
        result = _loop(reader, macro, collection)
        choices += world.under(condition, result.choices)
        hazards += reader.only_if(condition, result.hazards)
    return Reading(world.merged(choices), hazards)


def members_of(world: World, collection: Shape) -> Choices:
    """Return what a loop with one variable ranges over: a list's items, or a map's keys."""
    if collection.kind != "map":
        return world.items_of(collection)
    if collection.constant == {}:
        return []
    return world.under(world.has_items(collection), world.opaque("dyn", "key", collection.term))


def _optional_map(reader: _Reader, macro: Macro, subject: Reading) -> Reading:
    world = reader.world
    is_empty, held = reader.unwrapped(macro.subject, subject.choices)
    choices = world.under(is_empty, [(ALWAYS, world.constant(OPTIONAL_NONE))])
    if not held:
        return Reading(world.merged(choices), subject.hazards)
    body = reader.binding({macro.variables[0]: Reading(held)}).read(macro.bodies[0])
    is_there = world.logic.negated(is_empty)
    for condition, shape in world.under(is_there, body.choices):
        choices.append((condition, world.optional(shape) if macro.name == "optMap" else shape))
    hazards = [*subject.hazards, *reader.only_if(is_there, body.hazards)]
    return Reading(world.merged(choices), hazards)


def _loop(reader: _Reader, macro: Macro, collection: Shape) -> Reading:
    world, logic, name = reader.world, reader.world.logic, macro.name
    if collection.kind not in ("list", "map", "dyn"):
        return Reading(world.void())
    if collection.constant in ([], {}):
        empty: object = {} if name.startswith("transformMap") else []
        result = name == "all" if name in _TESTS[:-1] else empty
        return Reading([(ALWAYS, world.constant(result))])
    if len(macro.variables) == 1:
        members = members_of(world, collection) or world.void()
        bound = [members]
    else:
        members = world.items_of(collection) or world.void()
        index = world.opaque("int" if collection.kind == "list" else "dyn", "key", collection.term)
        bound = [index, members]
    inner = reader.binding(dict(zip(macro.variables, map(Reading, bound), strict=True)))
    exists = logic.either(*(condition for condition, _ in members))
    passes, hazards = ALWAYS, list[Hazard]()
    if name in _TESTS or len(macro.bodies) == 2:
        passes, of_test = inner.test(macro.bodies[0])
        hazards += reader.only_if(exists, of_test)
    kept = logic.both(exists, passes)
    term = logic.term(name, collection.term, passes)
    if name in _TESTS[:-1]:
        truth = logic.fact("true", term)
        if name == "all":
            truth = logic.both(truth, logic.implies(exists, passes))
            truth = ALWAYS if logic.implies(exists, passes) == ALWAYS else truth
        elif name == "exists":
            truth = logic.either(truth, kept)
        return Reading([(ALWAYS, world.boolean(truth))], hazards)
    items = members
    if name != "filter" and kept != NEVER:
        body = inner.read(macro.bodies[-1])
        hazards += reader.only_if(kept, body.hazards)
        term = logic.term(term, world.term_of(body.choices))
        items = members if name == "sortBy" else body.choices
    if name.startswith("transformMap"):
        return Reading([(ALWAYS, Shape("map<dyn, dyn>", term))], hazards)
    return Reading([(ALWAYS, Shape("list<dyn>", term, items=world.under(kept, items)))], hazards)
