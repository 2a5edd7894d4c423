"""Find the admission policies of a set, and read each as a policy's `admission` says."""

from collections.abc import Iterator, Sequence

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import to_json
from policycheck.engine.documents.index import group_of, is_object, manifests_of, metadata_text
from policycheck.engine.documents.locating import location_of
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.report import UncheckedTarget
from policycheck.engine.model.route import entries_at, items_at, text_at
from policycheck.engine.policy.model import AdmissionKind
from policycheck.engine.policy.selectors import ObjectType
from policycheck.engine.workspace.model import Members


def policies_among(
    kinds: Sequence[AdmissionKind], given: Sequence[Manifest], members: Members
) -> list[tuple[AdmissionKind, Manifest]]:
    """Return those that stand or are deployed. One that is both counts as it is deployed."""
    names = dict.fromkeys(name for each in kinds for name in each.selector.kinds if "*" not in name)
    sources = dict.fromkeys(source for name in names for source in members.deploying(name))
    deployed = (e for source in sources for e in manifests_of(source) if is_object(e.value))
    found: dict[tuple[str, ...], tuple[AdmissionKind, Manifest]] = {}
    for each in (*given, *deployed):
        of = ObjectType(each.value["apiVersion"], each.value["kind"])
        if kind := next((kind for kind in kinds if kind.selector.takes_type(of)), None):
            named = (metadata_text(each.value, key) for key in ("namespace", "name"))
            found[group_of(of.api_version), of.kind, *named] = kind, each
    return list(found.values())


def enforced_by(kind: AdmissionKind, manifest: Manifest, members: ObjectSet) -> Iterator[Enforced]:
    name, file = metadata_text(manifest.value, "name"), manifest.document.source.name
    subject = members.store(manifest).subject
    scope = subject.policy_scope(kind.policy)
    try:
        items = to_json(kind.policies.run(scope)) if kind.when.run(scope) is True else []
    except CelError as error:
        items = [{"reason": f"it cannot be read: {error.message}"}]
    finally:
        subject.release()
    for item in items if type(items) is list else ():
        yield Enforced(
            text_at(item, "name") or name,
            file,
            entries_at(item, "spec"),
            items_at(item, "bindings"),
            entries_at(item).get("params"),
            kind.applies,
            entries_at(item).get("data"),
            text_at(item, "reason"),
        )


def not_checked(enforced: Enforced, manifest: Manifest, reason: str) -> UncheckedTarget:
    where = location_of(manifest)
    target = f"{manifest.value['kind']} {enforced.name}"
    return UncheckedTarget(
        file=where.document.source.name, line=where.line, target=target, reason=reason
    )
