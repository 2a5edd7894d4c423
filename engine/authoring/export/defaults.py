"""Fill in, in CEL, the defaults that policies give and that a server does not."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.inlining import Inliner, known
from policycheck.engine.authoring.export.loops import Test
from policycheck.engine.authoring.export.parts import Finder
from policycheck.engine.authoring.export.sites import Site
from policycheck.engine.authoring.export.targets import ResourceType, Types, shared
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr, walk
from policycheck.engine.model.route import IntoYaml
from policycheck.engine.policy.expressions import Field
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.paths import EVERY, AnyOf, Every, Path, Step, parse_path


class Default(NamedTuple):
    """One field that a rule under `defaults` sets or removes, at one path."""

    rule: Rule
    targets: set[ResourceType]
    holder: Path
    field: Path
    """EVERY where it is computed."""
    frame: Site
    filled_in: set[ResourceType]
    """The types in which the server itself sets it. They are not among `targets`."""


def all_defaults(rules: Iterable[Rule], finder: Finder, types: Types) -> list[Default]:
    """Return them with outer places first. `finder` must not gather."""
    found = []
    for rule in rules:
        for frame in finder.matched(rule.selectors):
            targets = {each for each in frame.targets if not _is_the_servers(rule, each, types)}
            if not trees.is_literal(frame.values["incomplete"](), True):
                route = next(iter(frame.origins))[1]
                found += [
                    Default(rule, targets, (*route, *path), field, frame, frame.targets - targets)
                    for path in rule.at
                    for field in _fields(rule)
                ]
    return sorted(found, key=lambda default: len(default.holder))


def _is_the_servers(rule: Rule, target: ResourceType, types: Types) -> bool:
    kinds = types.kinds_of(target)
    return (
        rule.is_built_in
        and bool(kinds)
        and all(kind.is_built_in and kind.owner == rule.policy.name for kind in kinds)
    )


def _fields(rule: Rule) -> list[Path]:
    if rule.default_values is not None or not rule.field:
        return [(name,) for name in rule.default_values or rule.removes]
    assert isinstance(rule.field, Field)
    return [(EVERY,) if "$" in rule.field.source else parse_path(rule.field.source)]


def read_by(
    defaults: Sequence[Default], cel: Collection[Expr], sites: Iterable[Site]
) -> list[Default]:
    """Return the defaults that some CEL names, walks through, or compares with the old object."""
    nodes = [node for tree in cel for node in walk(tree)]
    words = {node.value for node in nodes if node.kind in ("select", "select?", "literal")}
    compares = trees.OLD_OBJECT in nodes
    origins = {origin for site in sites for origin in site.origins}
    found = []
    for default in reversed([each for each in defaults if each.targets]):
        routes = [route for target, route in origins if shared([target], default.targets)]
        whole = (*default.holder, *default.field)
        is_met = any(
            all(map(_may_meet, route, whole)) and (compares or len(route) > len(default.holder))
            for route in routes
        )
        if is_met or (routes and (EVERY in default.field or not words.isdisjoint(default.field))):
            found.append(default)
            words |= default.rule.policy.words_behind(default.rule.sources())
    return found[::-1]


def _may_meet(one: Step, other: Step) -> bool:
    names = [set(step) if isinstance(step, AnyOf) else {step} for step in (one, other)]
    return EVERY in (one, other) or not names[0].isdisjoint(names[1])


def filled(subject: Expr, default: Default, inliner: Inliner) -> Expr:
    """Return the object, or the old one, with a default in it. Raises Inexpressible."""
    rule, frame = default.rule, default.frame
    tests = [clause for clause in frame.clauses if isinstance(clause, Test)]
    if (
        frame.obstacle
        or rule.each
        or rule.operation
        or rule.needs_old_self
        or any(test.may_fail for test in tests)
        or any(isinstance(step, IntoYaml) for step in default.holder)
        or not all(isinstance(step, str) for step in default.field)
    ):
        raise _too_intricate(default)

    def with_default(holder: Expr) -> Expr:
        names = inliner.with_lets({"self": known(holder)}, rule.lets or {}, rule.policy)
        try:
            when, value = (
                inliner.tree(each.source, rule.policy, names) if each else trees.TRUE
                for each in (rule.when, rule.default_value)
            )
        except Inexpressible:
            raise _too_intricate(default) from None
        if any("#" not in name for tree in (when, value) for name in trees.free_names(tree)):
            raise _too_intricate(default)
        if rule.removes:
            return trees.choice(when, _without(holder, str(default.field[0])), holder)
        if rule.default_values is not None:
            value = trees.constant(rule.default_values[str(default.field[0])])
        return trees.choice(when, _set(holder, default.field, value), holder)

    of_selectors = [test.build() for test in tests if test.is_selector]
    applies = trees.all_of(of_selectors)
    return trees.choice(applies, _changed(subject, default.holder, with_default), subject)


def _too_intricate(default: Default) -> Inexpressible:
    name = ".".join(step for step in default.field if isinstance(step, str)) or "a computed field"
    return Inexpressible(
        f"it may read the default of {name} from the policy {default.rule.policy.name}, "
        "which a server does not apply and which depends on more than `self`"
    )


def _without(holder: Expr, name: str) -> Expr:
    key, value = trees.fresh("key"), trees.fresh("value")
    is_other = trees.binary(key, "!=", trees.constant(name))
    return trees.method(holder, "transformMap", key, value, is_other, value)


def _set(holder: Expr, field: Path, value: Expr) -> Expr:
    """Return a mapping with `value` at `field`, unless something is there or `value` is null."""
    name, inner = str(field[0]), value
    for step in reversed(field):
        inner = trees.mapping([(trees.constant(step), inner)])
    each = trees.fresh("fields")
    both = trees.listing([holder, inner])
    added = trees.method(both, "transformMapEntry", trees.fresh("_"), each, each)
    if trees.is_literal(value, None):
        added = holder
    elif trees.free_names(value):
        added = trees.choice(trees.binary(value, "==", trees.NULL), holder, added)
    kept = _changed(holder, field[:1], lambda v: _set(v, field[1:], value)) if field[1:] else holder
    return trees.choice(trees.binary(trees.constant(name), "in", holder), kept, added)


def _changed(value: Expr, route: Path, change: Callable[[Expr], Expr]) -> Expr:
    """Return a value in which each mapping at `route` is changed."""
    if not route:
        return trees.choice(trees.has_type(value, "map"), change(value), value)
    result = value
    for name, macro, test in _ways_in(route[0]):
        key, inner = trees.fresh("key"), trees.fresh("value")
        changed = trees.choice(test(key), _changed(inner, route[1:], change), inner)
        rebuilt = trees.method(value, macro, key, inner, changed)
        result = trees.choice(trees.has_type(value, name), rebuilt, result)
    return result


def _ways_in(step: Step) -> Iterator[tuple[str, str, Callable[[Expr], Expr]]]:
    def test(key: Expr) -> Expr:
        if isinstance(step, Every):
            return trees.TRUE
        return trees.is_among(key, step if isinstance(step, AnyOf) else [step])

    if isinstance(step, Every | int):
        yield "list", "transformList", test
    if not isinstance(step, int):
        yield "map", "transformMap", test
