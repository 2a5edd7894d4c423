"""Translate the rules of CRDs and admission policies into the one rule model."""

from collections.abc import Iterator, Sequence

from policycheck.engine.cluster.catalog import Catalog, Kind
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.selectors import ObjectType


class Imported:
    """The translators are imported only when there is something to translate."""

    def __init__(self, given: Sequence[Manifest], catalog: Catalog) -> None:
        """Raises PolicyError for a broken admission policy."""
        self._admission = None
        if any(each.value["kind"].startswith("ValidatingAdmissionPolicy") for each in given):
            from policycheck.engine.evaluation.imported.admission_rules import Admission

            self._admission = Admission(given, catalog)

    def rules_for(self, of: ObjectType, kind: Kind | None) -> Iterator[Rule]:
        if kind and kind.schema.is_imported and kind.is_served:
            from policycheck.engine.evaluation.imported.crd_rules import rules_of

            yield from rules_of(kind)
        if self._admission and of.kind:
            yield from self._admission.rules_for(of, kind)
