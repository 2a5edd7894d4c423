"""Take out, in CEL, the empty fields that a server shows to admission and rules never see."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.checks import Check
from policycheck.engine.authoring.export.defaults import Default
from policycheck.engine.authoring.export.targets import ANY, ResourceType, Types, shared
from policycheck.engine.cel.tree import Expr, walk
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.cluster.shown import shown_names, zero_of
from policycheck.engine.model.route import Value
from policycheck.engine.policy.paths import EVERY, AnyOf, Path

_READS = ("select", "select?", "index", "index?")


class Blanks(NamedTuple):
    """What to take out of one mapping, and out of what lies in it."""

    own: tuple[tuple[str, Expr], ...]
    """Each field with the list of its values that mean "unset"."""
    fields: tuple[tuple[str, "Blanks"], ...]
    items: "Blanks | None"


class Blanking:
    """Only the fields that a policy can come upon are taken out, as each costs a copy."""

    def __init__(
        self,
        types: Types,
        sent: Collection[ResourceType],
        words: set[str],
        checks: Iterable[Check],
        defaults: Sequence[Default],
    ) -> None:
        self._words, self._defaults = words, defaults
        self._whole = {route for check in checks for route in _read_whole(check)}
        kinds = {kind[:2]: kind for target in sorted(sent) for kind in types.kinds_of(target)}
        self._kinds: dict[Blanks, list[tuple[str, str]]] = {}
        for name, kind in kinds.items():
            if kind.is_built_in and (blanks := self._in(kind, kind.schema, (), ())):
                self._kinds.setdefault(blanks, []).append(name)
        is_open = any(ANY in each for each in sent)
        self._is_for_all = not is_open and list(self._kinds.values()) == [list(kinds)]

    def __bool__(self) -> bool:
        return bool(self._kinds)

    def applied(self, subject: Expr) -> Expr:
        """Return the object, or the old one, without them."""
        result = subject
        for blanks, kinds in self._kinds.items():
            tests = [] if subject == trees.OBJECT else [trees.binary(subject, "!=", trees.NULL)]
            if not self._is_for_all:
                version, kind = (trees.member(subject, each) for each in ("apiVersion", "kind"))
                tests.append(trees.is_among(trees.text([version, " ", kind]), map(" ".join, kinds)))
            result = trees.choice(trees.all_of(tests), _without(subject, blanks), result)
        return result

    def _in(
        self, kind: Kind, schema: Schema, route: Path, above: tuple[Schema, ...]
    ) -> Blanks | None:
        if schema in above or not shown_names(schema):
            return None
        above = (*above, schema)
        is_whole = any(_leads_to(each, route) for each in self._whole)
        names = [name for name in schema.properties if is_whole or name in self._words]
        own = tuple(
            (name, trees.constant(_unset(schema, name)))
            for name in names
            if name in schema.keywords.get("x-go-shown", ()) and name not in schema.required
            if "default" not in schema.properties[name].keywords
            and not self._has_default(kind, (*route, name))
        )
        fields = tuple(
            (name, inner)
            for name in names
            if name in self._words and (route or name != "status")
            if (inner := self._in(kind, schema.properties[name], (*route, name), above))
        )
        items = self._in(kind, schema.items, (*route, EVERY), above) if schema.items else None
        return Blanks(own, fields, items) if own or fields or items else None

    def _has_default(self, kind: Kind, route: Path) -> bool:
        """Rules see a default even if it is empty."""
        group, _, version = kind.api_version.rpartition("/")
        return any(
            _leads_to(each.holder + each.field, route)
            and shared([ResourceType(group, version, kind.kind)], each.filled_in)
            for each in self._defaults
        )


def _unset(holder: Schema, name: str) -> list[Value]:
    if name in holder.keywords.get("x-go-pointers", ()):
        return [None]
    empties: dict[str | None, list[Value]] = {"array": [[]], "object": [{}]}
    return [zero_of(holder, name), *empties.get(holder.properties[name].type, [])]


def _read_whole(check: Check) -> Iterator[Path]:
    """Yield the paths of the values whose fields a check meets without naming them."""
    value = check.site.values["value"]()
    is_whole = any(
        value in node.children[node.kind in _READS :] and node[:2] != ("call", "dyn")
        for node in walk(check.assertion)
    )
    for _, route in check.site.origins:
        yield from (route[:index] for index, step in enumerate(route) if step is EVERY)
        yield from [route] if is_whole else []


def _leads_to(path: Path, route: Path) -> bool:
    return len(path) == len(route) and all(
        EVERY in (step, taken) or taken in (step if isinstance(step, AnyOf) else [step])
        for step, taken in zip(path, route, strict=True)
    )


def _without(value: Expr, blanks: Blanks) -> Expr:
    if blanks.items:
        item = trees.fresh("item")
        return trees.method(value, "map", item, _without(item, blanks.items))
    key, inner = trees.fresh("key"), trees.fresh("value")
    is_unset = trees.any_of(
        trees.all_of(
            [
                trees.is_among(key, [name]),
                trees.any_of(trees.binary(inner, "==", each) for each in values.children),
            ]
        )
        for name, values in blanks.own
    )
    kept = inner
    for name, deeper in blanks.fields:
        is_there = trees.all_of(
            [trees.is_among(key, [name]), trees.binary(inner, "!=", trees.NULL)]
        )
        kept = trees.choice(is_there, _without(inner, deeper), kept)
    only = [trees.negated(is_unset)] if blanks.own else []
    return trees.call("dyn", trees.method(value, "transformMap", key, inner, *only, kept))
