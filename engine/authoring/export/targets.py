"""Selectors as a server takes them: the resources to send to a policy, and tests for the rest."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cluster.catalog import Catalog, Kind
from policycheck.engine.evaluation.imported.matching import Resource
from policycheck.engine.model.route import Value
from policycheck.engine.policy.selectors import NAME_LABEL, Selector

ANY = "*"

_GLOB_TOKEN = re.compile(r"\[(!?+)(\]?+[^\]]*)\]|.", re.DOTALL)
_METADATA = trees.member(trees.OBJECT, "metadata")


class ResourceType(NamedTuple):
    """Some types of object. Each part is a name, or ANY."""

    group: str = ANY
    version: str = ANY
    kind: str = ANY

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}".removeprefix("/")

    @property
    def is_exempt(self) -> bool:
        """Whether the server keeps such objects from all admission policies."""
        return Resource(self.api_version, self.kind, "", False, None).is_exempt

    def within(self, other: "ResourceType") -> "ResourceType | None":
        """Return what both stand for."""
        if any(ANY != a != b != ANY for a, b in zip(self, other, strict=True)):
            return None
        return ResourceType(*(b if a == ANY else a for a, b in zip(self, other, strict=True)))


_within = cache(ResourceType.within)


def shared(some: Iterable[ResourceType], others: Iterable[ResourceType]) -> set[ResourceType]:
    return {both for pair in product(some, others) if (both := _within(*pair))}


class Types:
    """What is known of the cluster's kinds."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._kinds: dict[ResourceType, list[Kind]] = {}

    @cached_property
    def _known(self) -> list[ResourceType]:
        listed = self._catalog.known_kinds().items()
        return [ResourceType(*_split(each), kind) for kind, versions in listed for each in versions]

    def kinds_of(self, target: ResourceType) -> list[Kind]:
        if target not in self._kinds:
            fitting = (each for each in self._known if each.within(target))
            found = (self._catalog.find(each.api_version, each.kind) for each in fitting)
            self._kinds[target] = list(filter(None, found))
        return self._kinds[target]

    def selected_by(self, selector: Selector) -> set[ResourceType]:
        """Return at least the types that a selector takes."""
        versions = [_split(pattern) for pattern in selector.api_versions or [ANY]]
        kinds = [_name_or_any(pattern) for pattern in selector.kinds or [ANY]]
        targets = {ResourceType(*version, kind) for version, kind in product(versions, kinds)}
        return shared(targets, self._known) if selector.known else targets

    def as_sent(self, target: ResourceType) -> ResourceType:
        """A plural is never guessed: with a wrong one, the policy would see nothing."""
        return target if self.kinds_of(target) else target._replace(kind=ANY)

    def resource_rules(self, sent: Collection[ResourceType], operations: list[str]) -> list[Value]:
        plurals: dict[tuple[str, str], set[str]] = {}
        for each in sorted(sent):
            if not any(other != each and each.within(other) == each for other in sent):
                named = [ANY] if each.kind == ANY else [kind.plural for kind in self.kinds_of(each)]
                plurals.setdefault(each[:2], set()).update(named)
        return [
            {
                "apiGroups": [group],
                "apiVersions": [version],
                "resources": sorted(resources),
                "operations": list(operations),
            }
            for (group, version), resources in plurals.items()
        ]

    def test(self, selectors: Sequence[Selector], among: Collection[ResourceType]) -> Expr:
        """Return CEL for whether a selector takes an object, which is of one of these types."""
        by_type = [each for each in selectors if not each.looks_at_object]
        if all(
            any(next(self._type_tests(each, [target]), None) is None for each in by_type)
            for target in among
        ):
            return trees.TRUE
        return trees.any_of(self._takes(each, among) for each in selectors)

    def _takes(self, selector: Selector, among: Collection[ResourceType]) -> Expr:
        tests = [*self._type_tests(selector, among), *_object_tests(selector)]
        if selector.namespace_selector:
            tests += _namespace_tests(json.loads(selector.namespace_selector), among)
        tests += (trees.negated(self._takes(each, among)) for each in selector.excluded)
        return trees.all_of(tests)

    def _type_tests(self, selector: Selector, among: Collection[ResourceType]) -> Iterator[Expr]:
        kind, api_version = (trees.member(trees.OBJECT, name) for name in ("kind", "apiVersion"))
        if not all(_covers(selector.kinds, each.kind) for each in among):
            yield _fits(kind, selector.kinds)
            among = shared(
                among, (ResourceType(kind=_name_or_any(name)) for name in selector.kinds)
            )
        if not all(_covers(selector.api_versions, each.api_version) for each in among):
            yield _fits(api_version, selector.api_versions)
        if selector.known and not set(among) <= set(self._known):
            names = sorted(f"{e.api_version} {e.kind}" for e in shared(among, self._known))
            yield trees.is_among(trees.text([api_version, " ", kind]), names)


def refuse_offline(selector: Selector) -> None:
    """Raises Inexpressible for a selector that only makes sense for files."""
    if selector.per_set:
        raise Inexpressible("it judges a set of objects, and a server sees one at a time")
    if selector.files:
        raise Inexpressible("it matches by `files`, and a server sees no files")
    if any(each.files for each in selector.excluded):
        raise Inexpressible("it excludes `files`, whose objects a server cannot tell from others")
    if selector.known is False:
        raise Inexpressible("it matches the kinds for which policycheck has no schema")


def _is_glob(pattern: str) -> bool:
    return any(mark in pattern for mark in "*?[")


def _name_or_any(pattern: str) -> str:
    return ANY if _is_glob(pattern) else pattern


def _split(api_version: str) -> tuple[str, str]:
    group, slash, version = api_version.rpartition("/")
    if not slash and _is_glob(version):
        return ANY, ANY
    return _name_or_any(group), _name_or_any(version)


def _covers(patterns: Sequence[str], name: str) -> bool:
    """`name` may hold ANY, which only the same glob covers."""
    if not patterns or ANY in patterns:
        return True
    if ANY in name:
        return name in patterns and not name.startswith(ANY)
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _object_tests(selector: Selector) -> Iterator[Expr]:
    for field, absent, patterns in (
        ("name", "", selector.names),
        ("namespace", "default", selector.namespaces),
    ):
        if patterns:
            found = trees.member(_METADATA, field, "?")
            yield _fits(trees.or_else(found, trees.constant(absent)), patterns)
    for key, value in selector.labels:
        found = trees.member(trees.member(_METADATA, "labels", "?"), key, "?")
        yield trees.binary(found, "==", trees.optional(trees.constant(value)))


def _namespace_tests(wanted: Value, among: Collection[ResourceType]) -> Iterator[Expr]:
    """A Namespace goes by its own labels. Other cluster-scoped objects count as in `default`."""
    home = trees.call("dyn", trees.NAMESPACE)
    if shared(among, [ResourceType("", "v1", "Namespace")]):
        is_itself = trees.is_among(trees.member(trees.OBJECT, "kind"), ["Namespace"])
        home = trees.choice(is_itself, trees.OBJECT, home)
    labels = trees.member(trees.member(home, "metadata", "?"), "labels", "?")
    labels = trees.or_else(labels, trees.constant({NAME_LABEL: "default"}))
    exact = wanted.get("matchLabels", {}).items()
    demands = [{"key": key, "operator": "In", "values": [value]} for key, value in exact]
    for each in (*demands, *wanted.get("matchExpressions", ())):
        holds = trees.binary(trees.constant(each["key"]), "in", labels)
        if each["operator"] in ("In", "NotIn"):
            is_listed = trees.is_among(trees.member(labels, each["key"]), each.get("values", ()))
            holds = trees.all_of([holds, is_listed])
        yield holds if each["operator"] in ("In", "Exists") else trees.negated(holds)


def _fits(value: Expr, patterns: Sequence[str]) -> Expr:
    names = [pattern for pattern in patterns if not _is_glob(pattern)]
    tests = [trees.is_among(value, names)] if names else []
    for pattern in filter(_is_glob, patterns):
        if pattern.endswith("*") and not _is_glob(pattern[:-1]):
            tests.append(trees.method(value, "startsWith", trees.constant(pattern[:-1])))
        else:
            regex = f"^{_GLOB_TOKEN.sub(_as_regex, pattern)}$"
            tests.append(trees.method(value, "matches", trees.constant(regex)))
    return trees.any_of(tests)


def _as_regex(token: re.Match[str]) -> str:
    if token[2]:
        members = re.sub(r"[\\\[\]^]", r"\\\g<0>", token[2])
        return f"[{'^' * len(token[1])}{members}]"
    return {"*": ".*", "?": ".", "-": "-"}.get(token[0]) or re.escape(token[0])
