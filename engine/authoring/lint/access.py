"""Read a field, an item or an optional's value, and note when that can fail."""

from collections.abc import Sequence
from typing import NamedTuple

from policycheck.engine.authoring.lint.fields import Blank
from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.operations import Operation, apply
from policycheck.engine.authoring.lint.shapes import Choices, Shape, World
from policycheck.engine.cel.budget import Overrun
from policycheck.engine.cel.tree import Expr, excerpt
from policycheck.engine.cel.values import OPTIONAL_NONE
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import ABSENT, MapKey
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.paths import EVERY

MAX_HAZARDS = 10_000


class Hazard(NamedTuple):
    """A read that fails under a condition."""

    condition: Condition
    spot: Spot
    message: str
    help: str | None
    chain: int
    """Where the `a.b.c` starts that it is a step of. One mended step can mend them all."""
    rule: str = "unguarded-read"


class Reading(NamedTuple):
    choices: Choices
    hazards: Sequence[Hazard] = ()


class _Step(NamedTuple):
    """The outcome of one step from one shape."""

    is_there: Condition
    found: Choices
    warning: str | None = None
    """Why it can be absent, where that is known well enough to ask for a guard."""


class Access:
    def __init__(self, world: World, source: str, start: Spot) -> None:
        self.world, self.logic = world, world.logic
        self.source, self.start = source, start

    def spot(self, node: Expr) -> Spot:
        return self.start.moved(node.at)

    def boolean(self, truth: Condition, hazards: Sequence[Hazard]) -> Reading:
        return Reading([(ALWAYS, self.world.boolean(truth))], hazards)

    def only_if(self, condition: Condition, hazards: Sequence[Hazard]) -> list[Hazard]:
        if len(hazards) > MAX_HAZARDS:
            raise Overrun(f"an expression can fail in more than {MAX_HAZARDS:,} ways")
        both = self.logic.both
        narrowed = (each._replace(condition=both(condition, each.condition)) for each in hazards)
        return [each for each in narrowed if each.condition != NEVER]

    def wrong_stand_in(self, condition: Condition, spot: Spot, message: str) -> Hazard:
        advice = "What stands in for an absent value must have that value's type."
        return Hazard(condition, spot, message, advice, -1 - (spot.offset or 0), "wrong-type")

    def require(self, node: Expr, choices: Choices, kinds: Sequence[str], wanted: str) -> None:
        """Note whether a value has one of these kinds."""
        spot, ledger = self.start.moved(node.start), self.world.ledger
        for _, shape in choices:
            if shape.kind not in (*kinds, "dyn"):
                message = f"{excerpt(self.source, node)} must be {wanted}, but it is {shape.type}"
                ledger.wrong(spot, "wrong-type", message, _type_advice(shape, kinds), about=wanted)
            elif shape.kind == "dyn" and shape.home and len(choices) == 1:
                continue
            elif not shape.is_void and (
                shape.constant is ABSENT or shape.home or len(choices) == 1
            ):
                ledger.right(spot, "wrong-type", about=wanted)

    def unwrapped(self, node: Expr, choices: Choices) -> tuple[Condition, Choices]:
        """Return when an optional is empty, and what it holds otherwise."""
        self.require(node, choices, ("optional",), "an optional")
        is_empty, held = NEVER, []
        for condition, shape in choices:
            is_there = ALWAYS if shape.held else NEVER
            if shape.kind != "optional":
                is_there = self.logic.fact("held", shape.term)
            is_empty = self.logic.choose(condition, self.logic.negated(is_there), is_empty)
            held += self.world.under(is_there, [(condition, shape.held or shape)])
        return is_empty, held

    def has(self, node: Expr, operand: Reading) -> Reading:
        steps = ((c, self._named(node, s.held or s, node.value)) for c, s in operand.choices)
        truth = self.logic.either(*(self.logic.both(c, step.is_there) for c, step in steps))
        return self.boolean(truth, operand.hazards)

    def field(self, node: Expr, operand: Reading) -> Reading:
        return self.index(node, operand, Reading([(ALWAYS, self.world.constant(node.value))]))

    def index(self, node: Expr, operand: Reading, key: Reading) -> Reading:
        world, logic = self.world, self.logic
        choices: Choices = []
        hazards = [*operand.hazards, *key.hazards]
        for of_holder, holder in operand.choices:
            is_optional = node.kind.endswith("?") or holder.kind == "optional"
            for condition, name in world.under(of_holder, key.choices):
                step = self._step(node, holder.held or holder, name)
                is_absent = logic.both(condition, logic.negated(step.is_there))
                if is_optional:
                    found = [(own, world.optional(shape)) for own, shape in step.found]
                    choices += world.under(logic.both(condition, step.is_there), found)
                    choices += world.under(is_absent, [(ALWAYS, world.constant(OPTIONAL_NONE))])
                    continue
                choices += world.under(condition, step.found)
                if step.warning and is_absent != NEVER:
                    advice = self._guard_for(node, holder)
                    hazards.append(
                        Hazard(is_absent, self.spot(node), step.warning, advice, node.start)
                    )
        return Reading(world.merged(choices), hazards)

    def _step(self, node: Expr, holder: Shape, key: Shape) -> _Step:
        world = self.world
        is_select = node.kind.startswith("select")
        if type(key.constant) is str and (is_select or holder.kind in ("map", "dyn", "null_type")):
            step = self._named(node, holder, key.constant, is_select or not key.home)
            is_plain = is_select or node.children[1].kind == "literal"
            return step if is_plain else step._replace(warning=None)
        if holder.kind == "optional" or holder.constant is None or holder.constant in ([], {}):
            return _Step(NEVER, [])
        operation = Operation("index", "a0[a1]", self.spot(node))
        typed = apply(world, operation, [[(ALWAYS, holder)], [(ALWAYS, key)]])
        if typed[0][1].is_void or typed[0][1].constant is not ABSENT:
            return _Step(self.logic.fact("has", holder.term, key.term), typed)
        is_there = self.logic.fact("has", holder.term, key.term)
        if holder.items is not None or holder.entries is not None:
            return _Step(is_there, world.one_item(holder))
        if holder.schema is Blank.UNCHECKED:
            return _Step(is_there, typed)
        found = [(ALWAYS, world.child(holder, EVERY, None, key.term))]
        # Any other key that is computed is mostly one of the map's own.
        needs_guard = key.is_param and holder.kind == "map"
        return _Step(is_there, found, f"{holder} can lack this key" if needs_guard else None)

    def _named(self, node: Expr, holder: Shape, name: str, is_written: bool = True) -> _Step:
        world = self.world
        operand = excerpt(self.source, node.children[0])
        if holder.constant is None or holder.kind == "optional":
            return _Step(NEVER, [], f"{operand} can be null here")
        if holder.entries is not None and name in holder.entries:
            return _Step(ALWAYS, holder.entries[name])
        if holder.entries is not None and holder.is_param:
            names = holder.entries
            advice = did_you_mean(name, names) or "Declare it under the policy's `params`."
            world.ledger.wrong(
                self.spot(node), "unknown-param", f'there is no param "{name}"', advice
            )
            return _Step(self.logic.fact("has", holder.term, name), world.void())
        if type(holder.constant) is dict and name in holder.constant:
            return _Step(ALWAYS, [(ALWAYS, world.constant(holder.constant[name]))])
        if holder.entries is not None or type(holder.constant) is dict:
            return _Step(NEVER, [], f'{operand} can be a map without "{name}" here')
        if holder.kind not in ("map", "dyn") and not isinstance(holder.schema, Schema):
            message = f"{operand} is {holder.type}, which has no fields"
            world.ledger.wrong(self.spot(node), "wrong-type", message, about="fields")
            return _Step(NEVER, [])
        world.ledger.right(self.spot(node), "wrong-type", about="fields")
        is_field = isinstance(holder.schema, Schema) and name in holder.schema.properties
        step = name if is_field or node.kind.startswith("select") else MapKey(name)
        child = world.child(holder, step, self.spot(node) if is_written else None)
        warning = None
        if isinstance(child.schema, Schema):
            warning = f"{child} can be absent here"
        elif child.is_void and not holder.is_void:
            warning = f'{holder} has no field "{name}", and this reads it there too'
        return _Step(world.presence(holder, name), [(ALWAYS, child)], warning)

    def _guard_for(self, node: Expr, holder: Shape) -> str:
        operand = excerpt(self.source, node.children[0])
        if holder.constant is None and operand in ("oldObject", "oldRoot"):
            return f"Add `operation: update`, or guard it with {operand} != null."
        if node.kind == "select":
            field = node.value
            return (
                f"Guard it with has({operand}.{field}), or write {operand}.?{field}.orValue(...)."
            )
        key = excerpt(self.source, node.children[1])
        return f"Guard it with {key} in {operand}, or write {operand}[?{key}].orValue(...)."


def _type_advice(shape: Shape, kinds: Sequence[str]) -> str | None:
    if shape.kind == "optional":
        return "Unwrap it with .orValue(...), or test it with .hasValue()."
    return "Write .?field to get an optional." if "optional" in kinds else None
