"""The variables and functions that CEL sees at a site, as shapes."""

import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from policycheck.engine.authoring.lint.access import Hazard, Reading
from policycheck.engine.authoring.lint.ledger import Ledger, Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.reading import Text, read
from policycheck.engine.authoring.lint.shapes import Choices, Shape, World, type_text
from policycheck.engine.authoring.lint.sites import Atlas, Chosen, Filler, Site, WrittenEntry
from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import cel_source
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.paths import Every
from policycheck.engine.policy.variables import PLACE_VARIABLES, VARIABLES

_LONG_TABLE = 1000
_PLAIN_TYPES = {name: each.type for name, each in VARIABLES.items() if each.type}


class Definitions:
    """Where the `let` values and functions of each policy are written."""

    def __init__(self, files: Sequence[PolicyFile], linted: Collection[PolicyFile]) -> None:
        self.linted = linted
        self.used: set[Spot] = set()
        self._is_table: dict[str, bool] = {}
        self._texts: dict[tuple[str, str], Text] = {}
        for file in files:
            policy = file.spec.name
            for name, source in file.spec.let.items():
                self._texts[policy, name] = Text(cel_source(source), Spot(file, ("let", name), 0))
            for name, function in file.spec.functions.items():
                spot = Spot(file, ("functions", name, "body"), 0)
                self._texts[policy, f"{name}()"] = Text(cel_source(function["body"]), spot)

    def find(self, policy: Policy, name: str) -> Text | None:
        texts = (self._texts.get((each.name, name)) for each in (policy, *policy.uses))
        if text := next(filter(None, texts), None):
            self.used.add(text.spot)
        return text

    def is_table_read_before(self, text: Text, environment: Environment) -> bool:
        """A long value without variables is the same at each site, so once is enough."""
        if len(text.source) < _LONG_TABLE:
            return False
        if (is_table := self._is_table.get(text.source)) is None:
            with contextlib.suppress(CelError):  # that is reported where it is read
                self._is_table[text.source] = not free_variables(text.source, environment)
        return bool(is_table)


def text_of(written: WrittenEntry, *steps: str | int) -> Text:
    value: Value = written.entry.keys
    for step in steps:
        value = value[step]
    return Text(cel_source(value), written.spot(*steps).moved(0))


class Visit:
    """One site, with the shapes of the new and the old values on the way to it."""

    def __init__(self, atlas: Atlas, definitions: Definitions, site: Site) -> None:
        self.atlas, self.definitions, self.site = atlas, definitions, site
        self.world = world = World(atlas, atlas.ledger, self._fills)
        self.is_update = world.logic.fact("update")
        self._new, self._old = (
            [(condition, world.whole(site.subject, is_old, is_old))]
            for condition, is_old in ((ALWAYS, False), (self.is_update, True))
        )
        self.object = self._new[0][1]
        self._policies: dict[Policy, Scope] = {}
        self._places: list[Scope] = []
        self.assumed = self._at(self._new, len(site.steps))[0]
        """What holds wherever the walk gets here."""
        for place, depth in site.frames:
            scope = self.scope(place, depth)
            self._places = [*self._places, scope]
            if "when" in place.entry.keys:
                truth = world.truth(read(world, text_of(place, "when"), scope).choices)
                self.assumed = world.logic.both(self.assumed, truth)

    def scope(self, written: WrittenEntry, depth: int | None = None) -> "Scope":
        """Return the scope of an entry that stands at the site, or `depth` steps towards it."""
        depth = len(self.site.steps) if depth is None else depth
        frames = self.site.frames[: len(self._places)]
        root = frames[-1][1] if frames else 0
        scope = Scope(self, self.policy_of(written), _lets_of(written), self._places)
        scope.built_in = lambda name: self._at_place(name, depth, root)
        return scope

    def policy_of(self, written: WrittenEntry) -> Policy:
        return self.atlas.library.policies[written.file.spec.name]

    def policy_scope(self, policy: Policy) -> "Scope":
        if policy not in self._policies:
            self._policies[policy] = Scope(self, policy, {}, [])
        return self._policies[policy]

    def old_self(self) -> tuple[Condition, Shape]:
        return self._at(self._old, len(self.site.steps))

    def anywhere(self, name: str, policy: Policy) -> Choices | None:
        """Return a variable that is the same at every place of an object."""
        world = self.world
        if name in _PLAIN_TYPES:
            return world.opaque(_PLAIN_TYPES[name], name)
        if name in ("object", "oldObject"):
            return self._new[:1] if name == "object" else self._old_or_null(0)
        if name != "params":
            return None
        defaults = {k: v for each in (*policy.uses, policy) for k, v in each.params.items()}
        entries = {
            key: [
                (ALWAYS, Shape(_type_of_param(value), world.logic.term(name, key), is_param=True))
            ]
            for key, value in defaults.items()
        }
        shape = Shape("map<string, dyn>", world.logic.term(name), entries=entries, is_param=True)
        return [(ALWAYS, shape)]

    def _at(self, chain: Choices, depth: int) -> tuple[Condition, Shape]:
        world = self.world
        for step in self.site.steps[len(chain) - 1 : depth]:
            condition, holder = chain[-1]
            child = world.child(holder, step, None, None if isinstance(step, str) else "visited")
            is_there = world.logic.fact("visited", child.term) if chain is self._old else ALWAYS
            if isinstance(step, str):
                is_there = world.presence(holder, step)
            chain.append((world.logic.both(condition, is_there), child))
        return chain[depth]

    def _old_or_null(self, depth: int) -> Choices:
        is_there, shape = self._at(self._old, depth)
        return [(is_there, shape), (self.world.logic.negated(is_there), self.world.constant(None))]

    def _at_place(self, name: str, depth: int, root: int) -> Choices | None:
        world, steps = self.world, self.site.steps
        if name in ("self", "root"):
            return [(ALWAYS, self._new[depth if name == "self" else root][1])]
        if name in ("oldSelf", "oldRoot"):
            return self._old_or_null(depth if name == "oldSelf" else root)
        if name in ("path", "first"):
            return world.opaque("string", name, depth)
        if name == "removed":
            return world.opaque("list<string>", name, depth)
        if name == "incomplete":
            world.is_exact = False  # another policy may add a place where it differs
            return [(ALWAYS, world.constant(self.site.is_incomplete))]
        for level in reversed(range(depth)) if name in ("parent", "key") else ():
            holder, step = self._new[level][1], steps[level]
            if name == "parent" and holder.kind != "list" and not isinstance(step, int):
                is_sure = holder.kind == "map" or isinstance(step, str)
                return [(ALWAYS, holder)] if is_sure else world.opaque("dyn", name, depth)
            if name == "key" and isinstance(step, Chosen):
                return [(ALWAYS, world.constant(str(step)))]
            if name == "key" and isinstance(step, Every):
                type = {"list": "int", "map": "string"}.get(holder.kind, "dyn")
                return world.opaque(type, name, level)
        return [(ALWAYS, world.constant(None))] if name in ("parent", "key") else None

    def _fills(self, filler: Filler, holder: Shape) -> Condition:
        """Return when a default sets its field in `holder`: always, where that cannot be told."""
        world, default = self.world, filler.default
        keys = default.entry.keys
        if not filler.is_certain or "." in keys.get("field", ""):
            return ALWAYS
        known = {"self": holder, "parent": holder.home and holder.home.holder}
        scope = Scope(self, self.policy_of(default), _lets_of(default), [])
        scope.built_in = lambda name: (
            [(ALWAYS, shape)]
            if (shape := known.get(name)) and shape.kind != "list"
            else world.opaque("dyn", "default's", name)
            if name in PLACE_VARIABLES
            else None
        )
        ledger, world.ledger = world.ledger, Ledger()  # the default is linted by itself
        fills = ALWAYS
        if "when" in keys:
            fills = world.truth(read(world, text_of(default, "when"), scope).choices)
        if "value" in keys:
            choices = read(world, text_of(default, "value"), scope).choices
            is_set = (condition for condition, shape in choices if shape.constant is not None)
            fills = world.logic.both(fills, world.logic.either(*is_set))
        world.ledger = ledger
        return fills


class Scope:
    """Looks names up in the order that the evaluator does."""

    def __init__(
        self, visit: Visit, policy: Policy, lets: Mapping[str, Text], places: Sequence["Scope"]
    ) -> None:
        self._visit, self._policy, self._places = visit, policy, places
        self.lets = lets
        self.built_in: Callable[[str], Choices | None] = lambda _: None
        self.values: dict[str, Reading] = {}
        self._calling: list[str] = []

    @cached_property
    def environment(self) -> Environment:
        return self._policy.environment

    def variable(self, name: str, spot: Spot) -> Reading | None:
        visit = self._visit
        outermost = visit.policy_scope(self._policy)
        if name in self.values or name in self.lets:
            return self._seen_from(spot, self._value(name, self.lets.get(name)))
        if choices := self.built_in(name) or visit.anywhere(name, self._policy):
            return Reading(choices)
        if place := next((each for each in reversed(self._places) if name in each.lets), None):
            return place.variable(name, spot)
        if text := visit.definitions.find(self._policy, name):
            if name not in outermost.values and visit.definitions.is_table_read_before(
                text, self.environment
            ):
                return Reading(visit.world.opaque("dyn", "table", name))
            return self._seen_from(spot, outermost._value(name, text))
        places = (place for each in visit.atlas.parts.values() for place in each)
        if self is outermost or not any(name in e.entry.keys.get("let", ()) for e in places):
            return None
        message = f'there is no variable "{name}" at {visit.site}'
        advice = "Only some places define it. Give it a default in the policy's `let`."
        hazard = Hazard(ALWAYS, spot, message, advice, spot.offset or 0, "unknown-variable")
        return Reading(visit.world.void(), [hazard])

    def call(self, name: str, arguments: Sequence[Choices], spot: Spot) -> Reading:
        world, outermost = self._visit.world, self._visit.policy_scope(self._policy)
        parameters = self.environment.functions[name].parameters
        text = self._visit.definitions.find(self._policy, f"{name}()")
        if text is None or len(arguments) != len(parameters) or name in outermost._calling:
            return Reading(world.void())
        outermost._calling.append(name)
        local = dict(zip(parameters, map(Reading, arguments), strict=True))
        calls = world.ledger.calls
        calls.append(spot)
        try:
            result = read(world, text, outermost, local)
        finally:
            calls.pop()
        outermost._calling.pop()
        return self._seen_from(spot, result)

    def _value(self, name: str, text: Text | None) -> Reading:
        if name not in self.values and text:
            self.values[name] = Reading(self._visit.world.void())  # for one that needs itself
            self.values[name] = read(self._visit.world, text, self)
        return self.values[name]

    def _seen_from(self, spot: Spot, reading: Reading) -> Reading:
        """Move the hazards in a file that is not linted to where it is used."""
        linted = self._visit.definitions.linted
        hazards = [
            each if each.spot.file in linted else each._replace(spot=spot, chain=spot.offset or 0)
            for each in reading.hazards
            if each.condition != NEVER
        ]
        return Reading(reading.choices, hazards)


def _lets_of(written: WrittenEntry) -> dict[str, Text]:
    return {name: text_of(written, "let", name) for name in written.entry.keys.get("let", ())}


def _type_of_param(default: Value) -> str:
    """A param keeps the type of its default, but for the two kinds of number."""
    return "dyn" if default is None or type(default) is float else type_text(default)
