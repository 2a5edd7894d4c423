"""Find the admission policies of a set, and read each as a policy's `admission` says."""

from collections.abc import Iterable, Iterator, Sequence

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import to_json
from policycheck.engine.documents.index import group_of, is_object, manifests_of, metadata_text
from policycheck.engine.documents.locating import location_of
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.report import UncheckedTarget
from policycheck.engine.model.route import Value, entries_at, items_at, text_at
from policycheck.engine.policy.model import AdmissionKind
from policycheck.engine.policy.selectors import ObjectType, Selector
from policycheck.engine.workspace.model import Members

_RIVALS = "The set has policies of this name that differ. `sets` in the config can keep them apart."


def policies_among(
    kinds: Sequence[AdmissionKind], given: Sequence[Manifest], members: Members
) -> list[tuple[AdmissionKind, Manifest]]:
    """Return those that stand or are deployed. One that is both counts as it is deployed."""
    names = dict.fromkeys(
        tag for each in kinds for tag in _tags_of(each.selector) if "*" not in tag
    )
    sources = dict.fromkeys(
        source for name in names for source in members.deploying(name, is_plain=True)
    )
    deployed = (e for source in sources for e in manifests_of(source) if is_object(e.value))
    found = _by_identity(kinds, given) | _by_identity(kinds, deployed)
    return [each for variants in found.values() for each in variants]


def _tags_of(selector: Selector) -> Sequence[str]:
    return selector.kinds or [f"{group_of(each)}/" for each in selector.api_versions]


def _by_identity(
    kinds: Sequence[AdmissionKind], manifests: Iterable[Manifest]
) -> dict[tuple[str, ...], list[tuple[AdmissionKind, Manifest]]]:
    found: dict[tuple[str, ...], list[tuple[AdmissionKind, Manifest]]] = {}
    for each in manifests:
        of = ObjectType(each.value["apiVersion"], each.value["kind"])
        if kind := next((kind for kind in kinds if kind.selector.takes_type(of)), None):
            variants = found.setdefault(_identity(each.value), [])
            if all(other.value.get("spec") != each.value.get("spec") for _, other in variants):
                variants.append((kind, each))
    return found


def _identity(policy: Value) -> tuple[str, ...]:
    named = (metadata_text(policy, key) for key in ("namespace", "name"))
    return group_of(policy["apiVersion"]), policy["kind"], *named


def _has_rival(stored: Value, members: ObjectSet) -> bool:
    identity = _identity(stored)
    specs = [e.get("spec") for e in members.objects(*identity[:2]) if _identity(e) == identity]
    return any(each != specs[0] for each in specs)


def enforced_by(
    kind: AdmissionKind, manifest: Manifest, members: ObjectSet, *, is_deployed: bool
) -> Iterator[Enforced]:
    name, file = metadata_text(manifest.value, "name"), manifest.document.source.name
    subject = members.store(manifest).subject
    scope = subject.policy_scope(kind.policy)
    try:
        items = to_json(kind.policies.run(scope)) if kind.when.run(scope) is True else []
    except CelError as error:
        items = [{"reason": f"it cannot be read: {error.message}"}]
    finally:
        subject.release()
    doubt = _RIVALS if items and _has_rival(subject.object, members) else ""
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
            doubt or text_at(item, "doubt"),
            text_at(item, "unapplied"),
            is_deployed,
        )


def not_checked(enforced: Enforced, manifest: Manifest, reason: str) -> UncheckedTarget:
    where = location_of(manifest)
    target = f"{manifest.value['kind']} {enforced.name}"
    return UncheckedTarget(
        file=where.document.source.name, line=where.line, target=target, reason=reason
    )
