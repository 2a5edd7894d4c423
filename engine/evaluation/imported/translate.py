"""Translate the rules of CRDs and admission policies into the one rule model."""

from collections.abc import Iterator, Sequence

from policycheck.engine.cluster.catalog import Catalog, Kind
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.selectors import ObjectType


class Imported:
    """The translators are imported only when there is something to translate."""

    def __init__(self, enforced: Sequence[Enforced], catalog: Catalog) -> None:
        self._admission = None
        self.not_run = {each: each.reason for each in enforced if each.reason}
        """The admission policies that cannot be run, each with the reason."""
        if len(self.not_run) < len(enforced):
            from policycheck.engine.evaluation.imported.admission_rules import Admission

            self._admission = Admission([each for each in enforced if not each.reason], catalog)
            self.not_run |= self._admission.not_run

    def rules_for(self, of: ObjectType, kind: Kind | None) -> Iterator[Rule]:
        if kind and kind.schema.is_imported and kind.is_served:
            from policycheck.engine.evaluation.imported.crd_rules import rules_of

            yield from rules_of(kind)
        if self._admission and of.kind:
            yield from self._admission.rules_for(of, kind)
