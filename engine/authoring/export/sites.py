"""Follow a path as the evaluator does, but with CEL for each value in place of the value."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import NamedTuple

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.inlining import Lazy, Names, known
from policycheck.engine.authoring.export.loops import Clause, Loop, Test
from policycheck.engine.authoring.export.targets import ANY, ResourceType, Types
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cluster import schema
from policycheck.engine.model.route import IntoYaml, MapKey
from policycheck.engine.policy.paths import AnyOf, Every, Path, Step

Shape = schema.Schema | None
"""A value's schema, or None where it may be anything."""

OPTIONALS = ("old", "oldOfRoot")

_ANY_OBJECT = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


class Site(NamedTuple):
    """Some places in an object, all reached by the same clauses."""

    clauses: tuple[Clause, ...]
    values: Names
    """`value`, `parent`, `key`, `path`, `root`, `incomplete`, and the OPTIONALS."""
    origins: frozenset[tuple[ResourceType, Path]]
    """The types and paths that it stands for."""
    lets: Names = MappingProxyType({})
    """Those of the parts' places on the way."""
    obstacle: str = ""
    """Why a server cannot get here."""

    @property
    def targets(self) -> set[ResourceType]:
        return {target for target, _ in self.origins}

    def only_if(self, test: Expr, may_fail: bool = False) -> "Site":
        if trees.is_literal(test, True):
            return self
        origins = frozenset() if trees.is_literal(test, False) else self.origins
        return self._replace(clauses=(*self.clauses, Test(known(test), may_fail)), origins=origins)

    def looping(self, loop: Loop) -> "Site":
        return self._replace(clauses=(*self.clauses, loop))

    def with_values(self, **values: Lazy) -> "Site":
        return self._replace(values={**self.values, **values})

    def names(self) -> dict[str, Lazy]:
        """Return what CEL sees here, beside the names of its policy."""
        values = self.values
        return {
            **self.lets,
            **{name: values[name] for name in ("parent", "key", "path", "root", "incomplete")},
            "self": values["value"],
            "oldSelf": lambda: trees.or_else(values["old"](), trees.NULL),
            "oldRoot": lambda: trees.or_else(values["oldOfRoot"](), trees.NULL),
        }

    def path_to(self, *pieces: str | Expr) -> Expr:
        """Return the field path, continued by an index or a field."""
        path = self.values["path"]()
        if isinstance(pieces[0], str) and pieces[0].startswith("["):
            return trees.text([path, *pieces])
        at_top = [not route for _, route in self.origins]
        dot = trees.constant("" if all(at_top) else ".")
        if any(at_top) and not all(at_top):
            is_top = trees.binary(path, "==", trees.constant(""))
            dot = trees.choice(is_top, trees.constant(""), dot)
        return trees.text([path, dot, *pieces])


def whole_object(is_always_update: bool) -> Site:
    wrap = "of" if is_always_update else "ofNonZeroValue"
    old = trees.method(Expr("name", "optional"), wrap, trees.OLD_OBJECT)
    values = {
        **dict.fromkeys(("value", "root"), trees.OBJECT),
        **dict.fromkeys(("parent", "key"), trees.NULL),
        **dict.fromkeys(OPTIONALS, old),
        "path": trees.constant(""),
        "incomplete": trees.FALSE,
    }
    origins = frozenset([(ResourceType(), ())])
    return Site((), {name: known(tree) for name, tree in values.items()}, origins)


class Paths:
    """Uses the kinds' schemas to leave out the tests of type that cannot fail."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._shapes: dict[tuple[ResourceType, Path], set[Shape]] = {}

    def follow(self, site: Site, path: Path) -> Site:
        if any(isinstance(step, IntoYaml) for step in path):
            return site._replace(obstacle="a server cannot read the YAML in a string ($yaml)")
        # The fields since the last loop or test are tested for at once, as one optional.
        maybe = trees.optional(site.values["value"]()) if path else trees.NULL
        for step in path:
            found = self._type(site)
            wanted = {"array": "list"} if isinstance(step, int) else {"object": "map"}
            wanted |= {"array": "list"} if isinstance(step, Every) else {}
            if found not in wanted:
                value = trees.unwrapped(maybe)
                is_right = trees.any_of(trees.has_type(value, name) for name in wanted.values())
                site = site.only_if(trees.is_present(maybe)).only_if(is_right)
                maybe = trees.optional(value)
            site, maybe = self._step(site, maybe, step, found)
        if path:
            site = site.only_if(trees.is_present(maybe))
            if any(not each or _may_be_null(each) for each in self._shapes_at(site)):
                site = site.only_if(trees.binary(site.values["value"](), "!=", trees.NULL))
        return site

    def _step(self, site: Site, maybe: Expr, step: Step, found: str | None) -> tuple[Site, Expr]:
        outer, holder = site, trees.unwrapped(maybe)
        key: str | int | Expr
        if isinstance(step, Every):
            key = trees.fresh("i" if found == "array" else "key")
            item = trees.fresh(_item_name(holder))
            subject = trees.or_else(
                maybe, trees.EMPTY_LIST if found == "array" else trees.EMPTY_MAP
            )
            site, maybe = (
                site.looping(Loop(subject, key, item, found == "array")),
                trees.optional(item),
            )
        else:
            key = trees.fresh("field") if isinstance(step, AnyOf) else step
            if isinstance(step, AnyOf) and isinstance(key, Expr):
                site = site.looping(Loop(trees.constant(list(step)), trees.fresh("n"), key))
            maybe = trees.member(maybe, key, "?")
        value = trees.unwrapped(maybe)
        if isinstance(step, Every) and found not in ("array", "object"):
            in_list = trees.has_type(holder, "list")
        else:
            in_list = trees.constant(
                isinstance(step, int) or (found, type(step)) == ("array", Every)
            )

        def old() -> Expr:
            stored = outer.values["old"]()
            by_key = trees.member(stored, key, "?")
            if trees.is_literal(in_list, False):
                return by_key
            return trees.choice(in_list, self._old_item(outer, stored, value), by_key)

        def parent() -> Expr:
            if trees.is_literal(in_list, False):
                return holder
            return trees.choice(in_list, outer.values["parent"](), holder)

        def path() -> Expr:
            piece = key if isinstance(key, Expr) else str(key)
            is_bracketed = isinstance(step, Every | int | MapKey)
            return outer.path_to("[", piece, "]") if is_bracketed else outer.path_to(piece)

        site = site.with_values(value=known(value), old=old, parent=parent, path=path)
        if isinstance(key, Expr):
            site = site.with_values(key=known(key))
        origins = frozenset((target, (*route, step)) for target, route in site.origins)
        return site._replace(origins=origins), maybe

    def _old_item(self, at_list: Site, stored: Expr, item: Expr) -> Expr:
        """Pair an item with the first stored one that has its keys."""
        choices = {(each and each.list_keys) or ("name",) for each in self._shapes_at(at_list)}
        if len(choices) > 1:
            raise Inexpressible(
                "`oldSelf` is in a list whose items pair by other keys in each kind"
            )
        keys, other = choices.pop(), trees.fresh("stored")
        own = [trees.member(item, key, "?") for key in keys]
        theirs = [trees.member(other, key, "?") for key in keys]
        is_same = trees.all_of(
            [
                *(trees.has_type(each, "map") for each in (item, other)),
                trees.any_of(map(trees.is_present, own)),
                *(trees.binary(a, "==", b) for a, b in zip(theirs, own, strict=True)),
            ]
        )
        items = trees.or_else(stored, trees.EMPTY_LIST)
        return trees.method(trees.method(items, "filter", other, is_same), "first")

    def dropped_zeros(self, site: Site) -> Iterator[bool | int]:
        """Yield the `false` or `0` that a manifest may hold here, and a server takes for unset."""
        for target, route in site.origins:
            for holder in filter(None, self._shapes_of(target, route[:-1]) if route else ()):
                names = route[-1] if isinstance(route[-1], AnyOf) else route[-1:]
                kept = (*holder.keywords.get("x-go-pointers", ()), *holder.required)
                for name in names if holder.mode is schema.Mode.BUILT_IN else ():
                    field = holder.properties.get(str(name))
                    if field and name not in kept and field.type in ("boolean", "integer"):
                        yield False if field.type == "boolean" else 0

    def _type(self, site: Site) -> str | None:
        shapes = self._shapes_at(site)
        types = {each.type if each and not _may_be_null(each) else None for each in shapes}
        return types.pop() if len(types) == 1 else None

    def _shapes_at(self, site: Site) -> set[Shape]:
        return {each for origin in site.origins for each in self._shapes_of(*origin)} or {None}

    def _shapes_of(self, target: ResourceType, route: Path) -> set[Shape]:
        if (target, route) not in self._shapes:
            shapes: Iterable[Shape]
            if route:
                outer = self._shapes_of(target, route[:-1])
                shapes = (inner for each in outer for inner in _inside(each, route[-1]))
            elif target.kind != ANY and (kinds := self._types.kinds_of(target)):
                shapes = (kind.schema for kind in kinds)
            else:
                shapes = [
                    schema.Schema(_ANY_OBJECT, schema.SchemaOrigin(schema.Mode.CRD), is_root=True)
                ]
            self._shapes[target, route] = set(shapes)
        return self._shapes[target, route]


def _may_be_null(shape: schema.Schema) -> bool:
    return shape.keywords.get("nullable") is True or (shape.keeps_unknown and not shape.type)


def _inside(shape: Shape, step: Step) -> Iterator[Shape]:
    if shape is None:
        yield None
        return
    if isinstance(step, Every):
        found = [*shape.properties.values(), *filter(None, (shape.items, shape.values))]
    else:
        found = list(filter(None, map(shape.child, step if isinstance(step, AnyOf) else [step])))
    yield from found
    if shape.keeps_unknown and (not found or isinstance(step, Every | AnyOf)):
        yield None


def _item_name(holder: Expr) -> str:
    name = holder.value if holder.kind == "select" else ""
    return str(name[:-1]) if name[1:].endswith("s") and not name.endswith(("ss", "ies")) else "item"
