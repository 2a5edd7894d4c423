"""Lint the rules that come in objects: those of admission policies and of CRDs."""

from collections.abc import Iterator, Sequence

from policycheck.engine.check.checker import Checker
from policycheck.engine.cluster.admission_faults import expression_faults
from policycheck.engine.cluster.catalog import Catalog, Kind
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.documents.index import is_object, manifests_of
from policycheck.engine.documents.locating import locate
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.imported.matching import Resource, match_for
from policycheck.engine.model.report import Violation
from policycheck.engine.model.route import entries_at
from policycheck.engine.policy.library import load_library
from policycheck.engine.workspace.texts import workspace_of

_MOST_TYPES = 10
"""As many as the server itself checks a policy against."""


def lint_imported(sources: Sequence[Source], catalog: Catalog) -> Iterator[Violation]:
    """Yield what the server would refuse in them, and the fields that they misspell."""
    if not sources:
        return
    report = Checker(load_library()).check(workspace_of(sources, may_be_empty=True))
    yield from report.violations
    refused = {(each.file, each.line) for each in report.violations}
    for manifest in (each for source in sources for each in manifests_of(source)):
        if is_object(manifest.value) and entries_at(manifest.value, "spec", "matchConstraints"):
            yield from (
                e for e in _type_faults(manifest, catalog) if (e.file, e.line) not in refused
            )


def _type_faults(policy: Manifest, catalog: Catalog) -> Iterator[Violation]:
    """An expression for several kinds is at fault only where it fits none."""
    spec = policy.value["spec"]
    try:
        kinds = list(_kinds_matched(spec["matchConstraints"], catalog))
        known = set(expression_faults(spec, Profile()))
        of_kinds = [
            set(expression_faults(spec, Profile(), e.schema)) - known for e in kinds[:_MOST_TYPES]
        ]
    except (AttributeError, KeyError, TypeError):  # it is misshapen, which the check has said
        return
    if 0 < len(kinds) <= _MOST_TYPES:
        for fault in of_kinds[0]:
            if all(
                any((e.route, e.offset) == (fault.route, fault.offset) for e in own)
                for own in of_kinds
            ):
                message = f"for a {kinds[0].kind}: {fault.message}"
                finding = fault._replace(
                    rule="policy/wrong-type", message=message, route=("spec", *fault.route)
                )
                yield locate(finding, policy)


def _kinds_matched(constraints: dict[str, object], catalog: Catalog) -> Iterator[Kind]:
    for name, versions in catalog.known_kinds().items():
        for kind in filter(None, (catalog.find(version, name) for version in versions)):
            resource = Resource(kind.api_version, name, kind.plural, kind.namespaced, kind)
            exact = constraints | {"matchPolicy": "Exact"}
            if any(match_for(exact, resource, each) for each in ("CREATE", "UPDATE", "DELETE")):
                yield kind
