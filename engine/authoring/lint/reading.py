"""Read CEL for what it can give and where it can fail, for every manifest at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from policycheck.engine.authoring.lint.access import Access, Hazard, Reading
from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.macros import read_macro
from policycheck.engine.authoring.lint.operations import apply, operation_of
from policycheck.engine.authoring.lint.shapes import Choices, Shape, World, is_small
from policycheck.engine.cel.checker import TypeFault
from policycheck.engine.cel.environment import Environment, Macro, macro_of, tested_field
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, dotted_name, excerpt
from policycheck.engine.cel.values import OPTIONAL_NONE, TYPE_NAMES, Uint, type_named
from policycheck.engine.model.route import ABSENT, Value

_OF_OPTIONALS = {"hasValue": 1, "value": 1, "orValue": 2, "or": 2}


class Text(NamedTuple):
    """One CEL expression, and where it starts."""

    source: str
    spot: Spot


class Names(Protocol):
    """What the names in an expression stand for. A name that nothing defines gives None."""

    @property
    def environment(self) -> Environment: ...
    def variable(self, name: str, spot: Spot) -> Reading | None: ...
    def call(self, name: str, arguments: Sequence[Choices], spot: Spot) -> Reading: ...


def read(world: World, text: Text, names: Names, local: Mapping[str, Reading] = {}) -> Reading:
    try:
        return Reader(world, text, names, local).read(parse(text.source))
    except CelError:  # reported when the policy is loaded
        return Reading(world.void())


class Reader(Access):
    def __init__(self, world: World, text: Text, names: Names, local: Mapping[str, Reading]):
        super().__init__(world, *text)
        self.names, self.local = names, local

    def binding(self, values: Mapping[str, Reading]) -> "Reader":
        text = Text(self.source, self.start)
        return Reader(self.world, text, self.names, {**self.local, **values})

    def read(self, node: Expr) -> Reading:
        kind = node.kind
        if kind in ("literal", "uint", "bytes"):
            value = bytes.fromhex(node.value) if kind == "bytes" else node.value
            return self._constant(Uint(value) if kind == "uint" else value)
        if (name := dotted_name(node)) in TYPE_NAMES and name not in self.local:
            return self._constant(type_named(TYPE_NAMES[name]))
        if kind == "name":
            found = self.local.get(node.value)
            found = found or self.names.variable(node.value.lstrip("."), self.spot(node))
            return found or Reading(self.world.void())
        if kind in ("select", "select?"):
            return self.field(node, self.read(node.children[0]))
        if kind in ("index", "index?"):
            return self.index(node, self.read(node.children[0]), self.read(node.children[1]))
        if kind in ("call", "method"):
            return self._call(node)
        if kind in ("list", "map"):
            return self._list(node) if kind == "list" else self._map(node)
        if kind in ("logic", "conditional"):
            return self._logic(node) if kind == "logic" else self._conditional(node)
        if kind == "unary" and node.value == "!":
            truth, hazards = self.test(node.children[0])
            return self.boolean(self.logic.negated(truth), hazards)
        return self._operation(node)

    def test(self, node: Expr) -> tuple[Condition, Sequence[Hazard]]:
        """Read what must be a bool, and return when it is true."""
        choices, hazards = self.read(node)
        self.require(node, choices, ("bool",), "a bool")
        message = f"{excerpt(self.source, node)} must be a bool"
        for condition, shape in choices if len(choices) > 1 else ():
            if shape.constant is not ABSENT and shape.kind != "bool":
                spot = self.start.moved(node.start)
                hazards = [*hazards, self.wrong_stand_in(condition, spot, message)]
        return self.world.truth(choices), hazards

    def _constant(self, value: object) -> Reading:
        return Reading([(ALWAYS, self.world.constant(value))])

    def _logic(self, node: Expr) -> Reading:
        """An error in one operand does not count where another decides, be it a later one."""
        logic, is_and = self.logic, node.value == "&&"
        undecided, hazards = [], []
        for operand in node.children:
            truth, own = self.test(operand)
            undecided.append(truth if is_and else logic.negated(truth))
            hazards.append(own)
            if undecided[-1] == NEVER:
                break
        fails = [logic.either(*(each.condition for each in own)) for own in hazards]
        lets_fail = list(map(logic.either, undecided, fails))
        counted = [
            hazard
            for n, own in enumerate(hazards)
            if own
            for hazard in self.only_if(logic.both(*lets_fail[:n], *lets_fail[n + 1 :]), own)
        ]
        whole = logic.both(*undecided)
        return self.boolean(whole if is_and else logic.negated(whole), counted)

    def _conditional(self, node: Expr) -> Reading:
        truth, of_test = self.test(node.children[0])
        choices: Choices = []
        hazards = list(of_test)
        for condition, branch in zip(
            (truth, self.logic.negated(truth)), node.children[1:], strict=True
        ):
            if condition != NEVER:
                reading = self.read(branch)
                choices += self.world.under(condition, reading.choices)
                hazards += self.only_if(condition, reading.hazards)
        return Reading(self.world.merged(choices), hazards)

    def _call(self, node: Expr) -> Reading:
        if field := tested_field(node):
            return self.has(field, self.read(field.children[0]))
        macro: Macro | None = macro_of(node, self.names.environment)
        if macro:
            return read_macro(self, macro)
        if node.kind == "method" and _OF_OPTIONALS.get(node.value) == len(node.children):
            return self._of_optional(node)
        if node.kind == "call" and node.value in self.names.environment.functions:
            arguments = list(map(self.read, node.children))
            result = self.names.call(node.value, [e.choices for e in arguments], self.spot(node))
            return Reading(result.choices, _hazards_of([*arguments, result]))
        return self._operation(node)

    def _operation(self, node: Expr) -> Reading:
        operation, operands = operation_of(node, self.spot(node))
        readings = list(map(self.read, operands))
        failures: list[tuple[Condition, TypeFault]] = []
        choices = apply(self.world, operation, [each.choices for each in readings], failures)
        hazards = _hazards_of(readings)
        for condition, fault in failures:
            hazards.append(self.wrong_stand_in(condition, operation.spot, fault.message))
        if node.kind == "binary" and (truth := self._evident(node)) is not None:
            return self.boolean(truth, hazards)
        return Reading(choices, hazards)

    def _evident(self, node: Expr) -> Condition | None:
        """Decide `a == a` and `size(a) >= 0`, and their like."""
        left, right = node.children
        if self.source[left.start : left.end] == self.source[right.start : right.end]:
            outcomes = {"==": ALWAYS, "<=": ALWAYS, ">=": ALWAYS, "!=": NEVER, "<": NEVER}
            return (outcomes | {">": NEVER}).get(node.value)
        if left[:2] in (("call", "size"), ("method", "size")) and right[:2] == ("literal", 0):
            return {">=": ALWAYS, "<": NEVER}.get(node.value)
        return None

    def _of_optional(self, node: Expr) -> Reading:
        world, operand = self.world, node.children[0]
        reading = self.read(operand)
        is_empty, held = self.unwrapped(operand, reading.choices)
        hazards = list(reading.hazards)
        if node.value == "hasValue":
            return self.boolean(self.logic.negated(is_empty), hazards)
        if node.value == "or":
            held = [(condition, world.optional(shape)) for condition, shape in held]
        if node.value == "value":
            steps = (step for _, shape in held if shape.home for step in shape.home.steps[-1:])
            if not any(isinstance(step, str) for step in steps):  # only a field's is known well
                return Reading(world.merged(held), hazards)
            message = f"{excerpt(self.source, operand)} can be empty here"
            advice = "Guard it with .hasValue(), or write .orValue(...)."
            hazards.append(Hazard(is_empty, self.spot(node), message, advice, operand.start))
        elif is_empty != NEVER:
            other = self.read(node.children[1])
            held += world.under(is_empty, other.choices)
            hazards += self.only_if(is_empty, other.hazards)
        return Reading(world.merged(held), hazards)

    def _list(self, node: Expr) -> Reading:
        world = self.world
        readings = [self.read(e.children[0] if e.kind == "item?" else e) for e in node.children]
        items = [
            self.unwrapped(child, reading.choices)[1] if child.kind == "item?" else reading.choices
            for child, reading in zip(node.children, readings, strict=True)
        ]
        values = list(map(_constant_of, items))
        if not any(each is ABSENT for each in values) and is_small(values):
            return Reading([(ALWAYS, world.constant(values))], _hazards_of(readings))
        term = self.logic.term("list", *map(world.term_of, items))
        shape = Shape("list<dyn>", term, items=world.one_of(items, term), listed=items)
        return Reading([(ALWAYS, shape)], _hazards_of(readings))

    def _map(self, node: Expr) -> Reading:
        world = self.world
        keys = [self.read(entry.children[0]) for entry in node.children]
        values = [self.read(entry.children[1]) for entry in node.children]
        names = [_constant_of(key.choices) for key in keys]
        shape = Shape(
            "map<dyn, dyn>", self.logic.term(*(world.term_of(e[0]) for e in keys + values))
        )
        if all(type(name) is str for name in names) and all(
            e.kind == "entry" for e in node.children
        ):
            entries = dict(zip(names, (value.choices for value in values), strict=True))
            constants = {name: _constant_of(choices) for name, choices in entries.items()}
            if not any(
                each is ABSENT or each is OPTIONAL_NONE for each in constants.values()
            ) and is_small(constants):
                shape = world.constant(constants)
            shape = shape._replace(entries=entries)
        return Reading([(ALWAYS, shape)], _hazards_of(keys + values))


def _constant_of(choices: Choices) -> Value:
    return choices[0][1].constant if len(choices) == 1 and choices[0][0] == ALWAYS else ABSENT


def _hazards_of(readings: Sequence[Reading]) -> list[Hazard]:
    return [hazard for reading in readings for hazard in reading.hazards]
