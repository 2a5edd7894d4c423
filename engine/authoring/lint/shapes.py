"""What is known of a value without a manifest: its type, its schema, and when it is there."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from policycheck.engine.authoring.lint.fields import Blank, SchemaOrBlank, Step, follow, type_of
from policycheck.engine.authoring.lint.ledger import Ledger, Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition, Logic
from policycheck.engine.authoring.lint.sites import Atlas, Filler, ObjectKind, generalised, spelt
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional, kind_of
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.documents.source import measure
from policycheck.engine.model.route import ABSENT, Value
from policycheck.engine.policy.paths import EVERY

_MOST_CHOICES = 32

_LARGEST_CONSTANT = 5000


class Home(NamedTuple):
    """Where in an object a value lies."""

    subject: ObjectKind
    steps: tuple[Step, ...] = ()
    holder: "Shape | None" = None
    is_old: bool = False


class Shape(NamedTuple):
    type: str
    term: int
    """Equal for values that are computed in the same way, so that a guard holds for each."""
    schema: SchemaOrBlank = Blank.UNCHECKED
    home: Home | None = None
    constant: Value = ABSENT
    truth: Condition | None = None
    """When a bool is true."""
    held: "Shape | None" = None
    """The value of an optional that has one."""
    items: "Choices | None" = None
    """What an item of a computed list can be."""
    entries: "Mapping[str, Choices] | None" = None
    """All entries of a map that is written out."""
    listed: "list[Choices] | None" = None
    """All items of a list that is written out."""
    is_param: bool = False

    @property
    def kind(self) -> str:
        return self.type.partition("<")[0]

    @property
    def is_void(self) -> bool:
        return self.schema is Blank.VOID

    def __str__(self) -> str:
        return spelt(self.home.subject, self.home.steps) if self.home else "this value"


Choices = list[tuple[Condition, Shape]]
"""What a value can be, each with the condition under which it is that."""


class World:
    """The shapes of one evaluation at one site."""

    def __init__(
        self, atlas: Atlas, ledger: Ledger, fills: Callable[[Filler, Shape], Condition]
    ) -> None:
        """`fills` tells when a default sets its field in a holder."""
        self.atlas, self.ledger, self._fills = atlas, ledger, fills
        self.logic = Logic()
        self._trusted: list[Condition] = []
        """What holds in every object that its schema accepts."""
        self.is_exact = True
        """Nothing was simplified in a way that could make a condition look constant."""
        self._presence: dict[tuple[int, str], Condition] = {}
        self._equal: dict[tuple[int, int], Condition] = {}
        self._is_none_so_far: dict[int, Condition] = {}

    def constant(self, value: Value) -> Shape:
        if type(value) is bool:
            return self.boolean(ALWAYS if value else NEVER)
        if type(value) is Optional and value.value is not ABSENT:
            return self.optional(self.constant(value.value))
        return Shape(type_text(value), self.logic.term("constant", repr(value)), constant=value)

    def boolean(self, truth: Condition) -> Shape:
        constant = {ALWAYS: True, NEVER: False}.get(truth, ABSENT)
        return Shape("bool", self.logic.term("bool", truth), constant=constant, truth=truth)

    def optional(self, held: Shape) -> Shape:
        constant = held.constant if held.constant is ABSENT else Optional(held.constant)
        term = self.logic.term("optional", held.term)
        return Shape(f"optional<{held.type}>", term, constant=constant, held=held)

    def maybe(self, is_there: Condition, held: Shape) -> Choices:
        absent = self.logic.negated(is_there), self.constant(OPTIONAL_NONE)
        return [each for each in ((is_there, self.optional(held)), absent) if each[0] != NEVER]

    def opaque(self, type: str, *parts: Hashable) -> Choices:
        """Return a value of which only the type is known."""
        term = self.logic.term(*parts)
        if type.startswith("optional<"):
            return self.maybe(self.logic.fact("held", term), Shape(type[9:-1], term))
        return [(ALWAYS, Shape(type, term))]

    def void(self) -> Choices:
        """Return the value of what is faulty, on which nothing more is reported."""
        return [(ALWAYS, Shape("dyn", self.logic.term(object()), Blank.VOID))]

    def whole(self, subject: ObjectKind, name: Hashable, is_old: bool = False) -> Shape:
        home = Home(subject, is_old=is_old)
        return Shape(type_of(subject.schema), self.logic.term(name), subject.schema, home)

    def one_of(self, shapes: Iterable[Choices], *parts: Hashable) -> Choices:
        """Return a value that may be any of several."""
        choices: Choices = []
        rest, listed = ALWAYS, list(shapes)
        for number, each in enumerate(listed, 1):
            is_this = self.logic.fact("pick", number, *parts) if number < len(listed) else ALWAYS
            choices += self.under(self.logic.both(rest, is_this), each)
            rest = self.logic.both(rest, self.logic.negated(is_this))
        return self.merged(choices) if choices else []

    def under(self, condition: Condition, choices: Choices) -> Choices:
        narrowed = ((self.logic.both(condition, own), shape) for own, shape in choices)
        return [each for each in narrowed if each[0] != NEVER]

    def merged(self, choices: Choices) -> Choices:
        """Join the choices that are one value, and give up on telling too many apart."""
        if len(choices) < 2:
            return choices or self.void()
        if all(shape.type == "bool" for _, shape in choices):
            return [(ALWAYS, self.boolean(self.truth(choices)))]
        plain = [each for each in choices if each[1] == Shape(each[1].type, each[1].term)]
        if len(plain) > 1 and len({shape.type for _, shape in plain}) == 1:
            is_plain = self.logic.either(*(condition for condition, _ in plain))
            choices = [each for each in choices if each not in plain]
            choices.append((is_plain, Shape(plain[0][1].type, self.term_of(plain))))
        joined: dict[tuple[int, SchemaOrBlank], tuple[Condition, Shape]] = {}
        for condition, shape in choices:
            key = shape.term, (shape.held or shape).schema
            joined[key] = self.logic.either(joined.get(key, (NEVER,))[0], condition), shape
        if len(joined) <= _MOST_CHOICES:
            return list(joined.values())
        types = {shape.type for _, shape in choices}
        return self.opaque(types.pop() if len(types) == 1 else "dyn", self.term_of(choices))

    def term_of(self, choices: Choices) -> int:
        return self.logic.term(*((condition, shape.term) for condition, shape in choices))

    def truth(self, choices: Choices) -> Condition:
        logic = self.logic
        return logic.either(
            *(
                logic.both(condition, logic.fact("true", s.term) if s.truth is None else s.truth)
                for condition, s in choices
            )
        )

    def equals(self, shape: Shape, constant: Shape) -> Condition:
        """Return when a value is a constant, which rules out that it is any other."""
        if constant.constant is None and shape.kind != "dyn":
            return NEVER
        key = shape.term, constant.term
        if key not in self._equal:
            is_no_other = self._is_none_so_far.get(shape.term, ALWAYS)
            fact = self.logic.fact("equal", *key)
            self._equal[key] = self.logic.choose(fact, is_no_other, NEVER)
            self._is_none_so_far[shape.term] = self.logic.choose(fact, NEVER, is_no_other)
        return self._equal[key]

    def rule_out(self, shape: Shape, constant: Shape) -> None:
        self._equal[shape.term, constant.term] = NEVER

    def child(self, holder: Shape, step: Step, spot: Spot | None, name: Hashable = None) -> Shape:
        """Return a field or an item. `name` tells one item from the others."""
        schema = follow(holder.schema, step, self.ledger, spot, holder.__str__)
        home = holder.home and holder.home._replace(steps=(*holder.home.steps, step), holder=holder)
        if home and spot and home.is_old and self._other_version_has(home):
            self.ledger.fields[spot, str(step)].is_found = True
        term = self.logic.term("in", holder.term, step, name)
        child = Shape(type_of(schema), term, schema, home, is_param=holder.is_param)
        if home and home.steps in (("kind",), ("apiVersion",)):
            is_fixed = step == "kind" or not home.is_old
            self.is_exact &= step == "kind"  # a match also takes versions that have no schema
            named = home.subject.kind if step == "kind" else home.subject.api_version
            return child._replace(constant=named) if named and is_fixed else child
        return child

    def presence(self, holder: Shape, name: str) -> Condition:
        """Return when a mapping has a field."""
        key = holder.term, name
        if key not in self._presence:
            self._presence[key] = fact = self.logic.fact("has", *key)
            if self._is_always_filled(holder, name):
                self._presence[key] = ALWAYS
            else:
                self.trust(self._usual_presence(holder, name, fact))
        return self._presence[key]

    def items_of(self, shape: Shape) -> Choices:
        """Return what any one item of a list, or value of a map, can be."""
        if shape.items is not None:
            return shape.items
        if shape.entries is not None:
            return self.one_of(shape.entries.values(), shape.term)
        if type(shape.constant) in (list, dict) and len(shape.constant) <= _MOST_CHOICES // 2:
            values = shape.constant.values() if shape.kind == "map" else shape.constant
            return self.one_of(([(ALWAYS, self.constant(each))] for each in values), shape.term)
        item = self.child(shape, EVERY, None)
        if item.type == "dyn" and shape.kind == "list" and shape.schema is Blank.UNCHECKED:
            return self.under(self.has_items(shape), self.opaque(shape.type[5:-1], item.term))
        return [(self.has_items(shape), item)]

    def one_item(self, shape: Shape) -> Choices:
        """Return what a particular item is, where there is known to be one."""
        self.is_exact = False  # two such items look like one
        items = self.items_of(shape)
        is_other = self.logic.negated(self.logic.either(*(condition for condition, _ in items)))
        return items + self.under(is_other, self.void())

    def trust(self, condition: Condition) -> None:
        self._trusted.append(condition)

    def is_possible(self, condition: Condition) -> bool:
        """Whether a condition can hold in an object that its schema accepts."""
        logic, unused = self.logic, self._trusted
        while condition != NEVER:
            facts = logic.facts_in(condition)
            bearing = [each for each in unused if not facts.isdisjoint(logic.facts_in(each))]
            if not bearing:
                return True
            unused = [each for each in unused if each not in bearing]
            condition = logic.both(condition, logic.both(*bearing))
        return False

    def has_items(self, shape: Shape) -> Condition:
        return self.logic.fact("has items", shape.term)

    def _fillers(self, holder: Shape, name: str) -> list[Filler]:
        if holder.home is None:
            return []
        of_subject = self.atlas.fillers.get(holder.home.subject, {})
        return of_subject.get((*generalised(holder.home.steps), name), [])

    def _is_always_filled(self, holder: Shape, name: str) -> bool:
        if any(
            each.is_certain and each.default.entry.keys.keys().isdisjoint(("when", "value"))
            for each in self._fillers(holder, name)
        ):
            return True
        node = holder.schema
        if not isinstance(node, Schema) or not (field := node.properties.get(name)):
            return False
        if node.is_root and name in ("apiVersion", "kind", "status"):
            return name != "status"
        if node.mode is Mode.BUILT_IN and name in node.keywords.get("x-go-structs", ()):
            return True
        takes_default = field.mode is not Mode.EMBEDDED or node.mode is Mode.DECLARED
        return takes_default and field.keywords.get("default") is not None

    def _usual_presence(self, holder: Shape, name: str, is_there: Condition) -> Condition:
        logic, node = self.logic, holder.schema
        if follow(node, name, self.ledger, None, str) is Blank.VOID:
            is_old = holder.home is not None and holder.home.is_old
            return ALWAYS if is_old else logic.negated(is_there)
        path = holder.home and (*holder.home.steps, name)
        # Only an object with a generateName has no name, which is too rare to ask for a guard.
        if path in (("metadata",), ("metadata", "name")) or (
            isinstance(node, Schema) and name in node.required
        ):
            return is_there
        is_filled = (self._fills(each, holder) for each in self._fillers(holder, name))
        return logic.implies(logic.either(*is_filled), is_there)

    def _other_version_has(self, home: Home) -> bool:
        """The stored object may have been written in another version of its kind."""
        group = home.subject.api_version.rpartition("/")[0]
        for subject in self.atlas.versions_of(group, home.subject.kind):
            schema = subject.schema
            for step in home.steps:
                schema = follow(schema, step, self.ledger, None, str)
            if isinstance(schema, Schema):
                return True
        return False


def type_text(value: Value) -> str:
    kind = kind_of(value)
    if kind == "list":
        kinds = set(map(kind_of, value))
        return f"list<{kinds.pop() if kinds in ({'string'}, {'int'}) else 'dyn'}>"
    return {"map": "map<dyn, dyn>", "optional": "optional<dyn>"}.get(kind, kind)


def is_small(constant: Value) -> bool:
    """A larger value is treated as unknown, since a few `let` values can double it without end."""
    is_long = type(constant) in (str, bytes, list) and len(constant) > _LARGEST_CONSTANT
    return not is_long and measure(constant, {})[0] <= _LARGEST_CONSTANT
