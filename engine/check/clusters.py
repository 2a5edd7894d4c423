"""Group the inputs into sets, each with the CRDs and versions of the cluster that it is for."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents.index import KindIndex, metadata_text
from policycheck.engine.documents.source import Source
from policycheck.engine.evaluation.imported.translate import Imported
from policycheck.engine.evaluation.plans import Planner
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.route import ABSENT, value_at
from policycheck.engine.model.versions import normal_version
from policycheck.engine.policy.files import read_data
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.hooks import Pins
from policycheck.engine.workspace.inputs import Inputs

_CRD = "CustomResourceDefinition"


class Clusters:
    def __init__(
        self,
        library: Library,
        settings: Settings,
        inputs: Inputs,
        pins: Pins,
        extra: Sequence[Rule],
        is_fragment: Callable[[Source], bool],
    ) -> None:
        self._library, self._settings, self._pins, self._extra = library, settings, pins, extra
        self._given = [*library.given, *inputs.given]
        self._distant, self._is_fragment = inputs.distant, is_fragment
        everything = [*inputs.sources, *inputs.neighbours]
        self._members: dict[str, list[Source]] = defaultdict(list)
        for source in everything:
            self._members[source.set_name].append(source)
        crds = KindIndex(everything).manifests("apiextensions.k8s.io", _CRD)
        # A patch has the name of its CRD, but must not take its place.
        whole = (each for each in crds if value_at(each.value, ("spec", "group")) is not ABSENT)
        self._crds = sorted(whole, key=lambda each: not is_fragment(each.document.source))
        self._knowledge: dict[tuple[int, ...], tuple[Catalog, Planner]] = {}
        self._sets: dict[str, ObjectSet] = {}

    def set_of(self, source: Source) -> ObjectSet:
        if source.set_name not in self._sets:
            sources = self._members[source.set_name]
            assumed = self._library.assumed_versions
            versions = {name: normal_version(text) or text for name, text in assumed.items()}
            versions |= self._pins.versions_in(sources) | self._settings.stated_versions
            catalog, planner = self._knowledge_for(source.set_name)
            distant = partial(self._distant_members, source.set_name)
            index = KindIndex(sources, distant, self._is_fragment)
            self._sets[source.set_name] = ObjectSet(
                index, self._given, versions, catalog, planner, self._settings
            )
        return self._sets[source.set_name]

    def _distant_members(self, set_name: str, kind: str) -> list[Source]:
        found = self._distant(kind) if self._distant else ()
        return [source for source in found if source.set_name == set_name]

    def _knowledge_for(self, set_name: str) -> tuple[Catalog, Planner]:
        """Every CRD among the inputs counts for every set, but a set's own comes first."""
        by_own = sorted(self._crds, key=lambda crd: crd.document.source.set_name == set_name)
        chosen = {metadata_text(crd.value, "name"): crd.value for crd in by_own}
        key = tuple(sorted(map(id, chosen.values())))
        if key not in self._knowledge:
            catalog = Catalog(self._library.kinds, read_data)
            standing = (each.value for each in self._given if each.value["kind"] == _CRD)
            for crd in (*standing, *chosen.values()):
                catalog.add_crd(crd)
            imported = Imported(self._given, catalog).rules_for
            planner = Planner(self._library, self._settings, imported, self._extra)
            self._knowledge[key] = (catalog, planner)
        return self._knowledge[key]
