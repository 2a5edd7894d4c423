"""Which requests an admission policy or a binding is for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.documents.index import group_of
from policycheck.engine.model.route import Value


class Resource(NamedTuple):
    """A type of object, as admission names it."""

    api_version: str
    kind: str
    plural: str
    namespaced: bool
    known: Kind | None

    @property
    def group(self) -> str:
        return group_of(self.api_version)

    @property
    def version(self) -> str:
        return self.api_version.rpartition("/")[2]

    @property
    def is_namespace(self) -> bool:
        return (self.api_version, self.kind) == ("v1", "Namespace")

    @property
    def is_exempt(self) -> bool:
        """No policy may keep a policy from being mended, or a permission from being asked about."""
        if self.group == "admissionregistration.k8s.io":
            return "AdmissionPolicy" in self.kind
        return self.group in ("authentication.k8s.io", "authorization.k8s.io")

    def in_version(self, version: str) -> "Resource | None":
        """Return the same resource in another version, unless it is known to have none such."""
        api_version = f"{self.group}/{version}".lstrip("/")
        other = self.known and self.known.find(api_version, self.kind)
        if self.known and not (other and other.schema.type):
            return None
        return self._replace(api_version=api_version, known=other)


class Hit(NamedTuple):
    """A resource rule that takes a type. No `names` means every name."""

    resource: Resource
    names: list[str]


class Match(NamedTuple):
    """What is left of `matchConstraints` or `matchResources` for one type and operation."""

    hits: list[Hit]
    excluded: list[Hit]
    namespace_selector: dict[str, Any]
    object_selector: dict[str, Any]

    @property
    def takes_all(self) -> bool:
        is_picky = self.hits[0].names or self.excluded
        return not (is_picky or self.namespace_selector or self.object_selector)

    def resource_for(self, name: str) -> Resource | None:
        """Return the version in which an object of this name is matched, if it is."""
        if any(name in hit.names for hit in self.excluded):
            return None
        return next((hit.resource for hit in self.hits if name in (hit.names or [name])), None)


def match_for(written: dict[str, Any], resource: Resource, operation: str) -> Match | None:
    """Return None if no object of the type can match."""
    converts = written.get("matchPolicy") != "Exact"
    excluded = _hits(written.get("excludeResourceRules", []), resource, operation, converts)
    hits = [Hit(resource, [])]
    if "resourceRules" in written:
        hits = _hits(written["resourceRules"], resource, operation, converts)
    if not hits or not all(hit.names for hit in excluded):
        return None
    by_namespace = resource.namespaced or resource.is_namespace
    namespace_selector = written.get("namespaceSelector", {}) if by_namespace else {}
    return Match(hits, excluded, namespace_selector, written.get("objectSelector", {}))


def selector_keys(selector: dict[str, Any]) -> set[str]:
    expressions = selector.get("matchExpressions", ())
    return {*selector.get("matchLabels", ()), *(each["key"] for each in expressions)}


def differing_fields(one: Schema | None, other: Schema | None) -> Iterator[str]:
    """Yield the names of the outermost fields in which two versions of a schema differ."""
    if one is None or other is None or one is other:
        return
    yield from one.properties.keys() ^ other.properties.keys()
    for name in one.properties.keys() & other.properties.keys():
        if one.properties[name].type != other.properties[name].type:
            yield name
        else:
            yield from differing_fields(one.properties[name], other.properties[name])
    yield from differing_fields(one.items, other.items)
    yield from differing_fields(one.values, other.values)


def _hits(rules: list[Value], resource: Resource, operation: str, converts: bool) -> list[Hit]:
    """The rules for the object's own version come first."""
    scope = "Namespaced" if resource.namespaced else "Cluster"
    exact, converted = [], []
    for rule in rules:
        if not (
            _lists(rule, "operations", operation)
            and _lists(rule, "apiGroups", resource.group)
            and _lists(rule, "resources", resource.plural, f"{resource.plural}/*", "*/*")
            and rule.get("scope", "*") in ("*", scope)
        ):
            continue
        names = rule.get("resourceNames", [])
        if _lists(rule, "apiVersions", resource.version):
            exact.append(Hit(resource, names))
        elif converts:
            others = map(resource.in_version, rule.get("apiVersions", ()))
            converted += [Hit(other, names) for other in others if other]
    return exact + converted


def _lists(rule: dict[str, Any], key: str, *words: str) -> bool:
    return any(each == "*" or each in words for each in rule.get(key, ()))
