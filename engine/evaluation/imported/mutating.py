"""Apply a MutatingAdmissionPolicy to the object under check. Each function is an assertion."""

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import to_json
from policycheck.engine.cluster.admit import admit
from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.evaluation.imported.bindings import ADMISSION, Binding, answer
from policycheck.engine.evaluation.imported.mutations import mutated
from policycheck.engine.model.route import Value


def mutate(binding: Binding, scope: Value) -> bool:
    _apply(binding, scope, scope.subject.old)
    return True


def mutate_again(binding: Binding, scope: Value) -> bool:
    """With `reinvocationPolicy: IfNeeded`, if a later policy has changed the object."""
    subject = scope.subject
    if _results(scope).get(binding.policy, subject.object) != subject.object:
        _apply(binding, scope, subject.old)
    return True


def mutate_as_created(binding: Binding, scope: Value) -> bool:
    """Applying a file again keeps what a mutation added when the object was created."""
    if not _is_from_cluster(scope.subject.old):
        _apply(binding, scope, None)
    return True


def mutate_old(scope: Value) -> bool:
    subject = scope.subject
    if not _is_from_cluster(subject.old):
        old = Manifest(subject.old, Document(subject.source, 0, 0))
        subject.old = subject.cluster.store(old).subject.object
    return True


def _results(scope: Value) -> dict[object, Value]:
    """The object as each policy left it."""
    results: dict[object, Value] = scope.subject.policy_scope(ADMISSION).setdefault("$results", {})
    return results


def _is_from_cluster(old: Value) -> bool:
    return bool(metadata_text(old, "uid"))


def _apply(binding: Binding, scope: Value, old: Value) -> None:
    """The policy is matched once, and each of its mutations sees what the last one made."""
    subject = scope.subject
    schema = subject.kind and subject.kind.schema
    try:
        for matched in binding.variants_of(binding.new_request(scope, subject.object, old)):
            for patch_type, formula in binding.policy.mutations:
                request = binding.new_request(scope, subject.object, old)
                patch = answer(formula, request.variant(matched.matched, matched["params"]))
                changed = mutated(subject.object, patch_type, to_json(patch), schema)
                subject.object = admit(changed, None, subject.kind).object
            _results(scope)[binding.policy] = subject.object
    except CelError:
        if binding.policy.fails_closed:
            raise
