"""The kinds and the rules of one cluster, which follow from what stands and is enforced there."""

from collections.abc import Collection, Sequence
from functools import cached_property

from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.imported.translate import Imported
from policycheck.engine.evaluation.plans import Planner
from policycheck.engine.evaluation.watching import Observer
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Settings


class Rulebook:
    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        enforced: Sequence[Enforced],
        left_out: Collection[str],
        extra: Sequence[Rule],
        observer: Observer | None,
    ) -> None:
        """`left_out` are the files of other sets' policies. `extra` rules run besides the rest."""
        self.catalog, self.imported = catalog, Imported(enforced, catalog)
        self._settings, self._left_out = settings, left_out
        self._extra, self._observer = extra, observer
        self.not_run = {each.key: why for each, why in self.imported.not_run.items()}

    @cached_property
    def planner(self) -> Planner:
        """The usual one. It outlives a check, so it must not be given a workspace's own kinds."""
        return self.new_planner(())

    def new_planner(self, of_records: Sequence[Rule]) -> Planner:
        settings, rules = self._settings, list(dict.fromkeys([*self._extra, *of_records]))
        return Planner(
            settings.library,
            settings,
            self.imported.rules_for,
            rules,
            self._observer,
            self._left_out,
        )
