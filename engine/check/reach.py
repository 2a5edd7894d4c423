"""Tell which objects have a rule that may read a changed one."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.check.checker import Checker
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents.index import group_of, namespace_of
from policycheck.engine.documents.source import ReadError
from policycheck.engine.documents.splitting import Document, manifests_in
from policycheck.engine.model.route import Route, Value, all_values
from policycheck.engine.policy.places import parts_within
from policycheck.engine.policy.readers import Reader, readers_of
from policycheck.engine.policy.selectors import Selector, as_tuple
from policycheck.engine.workspace.site import Site

ANY = ""
"""As a name or a namespace, it narrows nothing."""
_NAMING = r"""[Nn]amespace["']?:\s*["']?"""


class Changed(NamedTuple):
    kind: str
    name: str
    namespace: str
    versions: list[Value]
    """The old and the new, or the one that is removed or added."""

    @property
    def fields(self) -> set[str] | None:
        """The names at the end of each path that differs. None if it comes or goes whole."""
        if len(self.versions) != 2:
            return None
        old, new = (
            {(at, repr(e)) for at, e in all_values(each) if type(e) not in (dict, list)}
            for each in self.versions
        )
        in_both = {route for route, _ in old} & {route for route, _ in new}
        return {name for route, _ in old ^ new for name in _read_as(route, route in in_both)}


def _read_as(route: Route, is_edit: bool) -> Sequence[str]:
    """A rule reads an annotation or an item's field by its name, and labels as a whole."""
    names = [step for step in route if isinstance(step, str)][-2:]
    if names[0] == "annotations":
        return re.findall(r"\w+", names[-1])[-1:]
    is_of_item = len(route) > 1 and isinstance(route[-2], int) and isinstance(route[-1], str)
    return names[-1:] if is_edit and is_of_item else names


class Bystanders(NamedTuple):
    """The objects of a kind that mention a name, and lie in a namespace or mention that."""

    kind: str
    name: str
    namespace: str

    def may_be_in(self, document: Document) -> bool:
        text = document.text
        if self.kind not in text or (self.name != ANY and self.name not in text):
            return False
        if self.namespace == ANY or re.search(_NAMING + re.escape(self.namespace), text):
            return True
        try:
            manifests = manifests_in(document.parse_and_keep().value, document)
            return self.namespace in map(namespace_of, manifests)
        except ReadError:
            return False


class Reach:
    def __init__(self, site: Site, checker: Checker) -> None:
        self._site, self._checker, self._library = site, checker, checker.library
        self._kinds: dict[tuple[Selector, bool], set[str]] = {}
        self._is_installed: dict[str, bool] = {}

    def of(self, changed: Changed) -> Iterator[Bystanders]:
        fields, text = changed.fields, str(changed.versions)
        for reader in self._readers:
            if not _may_notice(reader, changed.kind, fields):
                continue
            if reader.is_built_in and not self._may_configure(changed.kind, text, reader.pack):
                continue
            if _goes_by_name(reader, changed.kind):
                name, namespace = changed.name, ANY
            else:
                name, namespace = ANY, self._namespace_for(changed, reader)
            for selector in reader.selectors:
                kinds = self._kinds_taken(selector, is_built_in=reader.is_built_in)
                # Rules on parts read their like only for sums, which the changed one shows too.
                is_peer = reader.is_built_in and selector.parts and changed.kind in kinds
                if not (is_peer and fields is not None):
                    yield from (Bystanders(kind, name, namespace) for kind in kinds)

    @cached_property
    def _readers(self) -> list[Reader]:
        wants = self._checker.settings.wants
        return [each for each in readers_of(self._library) if wants(each.rule, each.is_built_in)]

    def _may_configure(self, kind: str, text: str, pack: str) -> bool:
        """An operator's pack reads releases, Deployments and ConfigMaps to find its settings."""
        names = self._operator_names(pack)
        if not names:
            return True
        is_named = any(name in text for name in names)
        if kind in self._site.knowledge("installingKinds"):
            return is_named
        if kind in self._site.knowledge("settingsKinds"):
            return is_named or self._has_operator(pack)
        return True

    def _operator_names(self, pack: str) -> list[str]:
        own = self._library.policies[pack].components - {"kubernetes"}
        return [name for name, component in self._library.components.items() if component in own]

    def _has_operator(self, pack: str) -> bool:
        """Whether the repository installs it, or holds one of its kinds."""
        if pack not in self._is_installed:
            site, names = self._site, self._operator_names(pack)
            specs = (file.spec for file in self._library.files if file.spec.name == pack)
            has_kind = any(
                site.survey.files_with(each["kind"], f"{group_of(version)}/")
                for spec in specs
                for each in spec.kinds
                for version in as_tuple(each["apiVersion"])
            )
            texts = map(site.tree.text, site.files_near_pins)
            self._is_installed[pack] = has_kind or any(e in text for text in texts for e in names)
        return self._is_installed[pack]

    def _namespace_for(self, changed: Changed, reader: Reader) -> str:
        if not (reader.is_built_in and reader.pack in self._site.knowledge("namespacePacks")):
            return ANY
        kind = self._catalog.find(changed.versions[0]["apiVersion"], changed.kind)
        own = changed.namespace if kind and kind.is_built_in and kind.namespaced else ANY
        return changed.name if changed.kind == "Namespace" else own

    @cached_property
    def _catalog(self) -> Catalog:
        return self._library.new_catalog()

    def _kinds_taken(self, selector: Selector, *, is_built_in: bool) -> set[str]:
        def may_take(each: Selector, kind: str) -> bool:
            # A pack that goes by the name of a file means one that holds no objects.
            return each.takes_kind(kind) and not (is_built_in and each.files and not each.kinds)

        def takes(kind: str) -> bool:
            if not (selector.parts and may_take(selector, kind)):
                return may_take(selector, kind)
            within = parts_within(self._library.places, lambda each: may_take(each, kind))
            return not within.isdisjoint(selector.parts)

        if (key := (selector, is_built_in)) not in self._kinds:
            self._kinds[key] = set(filter(takes, self._site.survey.kinds()))
        return self._kinds[key]


def _may_notice(reader: Reader, kind: str, fields: set[str] | None) -> bool:
    """A user's rule may compare whole objects. Ours name each field that they read."""
    may_be_any = reader.reads_any_kind and (fields is None or not reader.is_built_in)
    if not (may_be_any or kind in reader.words):
        return False
    if fields is None or not reader.is_built_in:
        return True
    return "removedObjects" not in reader.words and not reader.words.isdisjoint(fields)


def _goes_by_name(reader: Reader, kind: str) -> bool:
    """An object may get its namespace from its deployer, but a reference is written out."""
    is_by_reference = (
        reader.words.isdisjoint(("objects", "deployedWith")) or "wasRemoved" in reader.words
    )
    return reader.is_built_in and is_by_reference and kind != "Namespace"
