"""The pod that a controller would make of a template, as admission sees it."""

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.evaluation.scope import Scope
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.route import Route, Value, entries_at

POD_SPEC = "PodSpec"


def pod_made_from(scope: Scope, cluster: ObjectSet) -> Value:
    """`scope` stands at the spec of a template. The pod comes with a Pod's defaults."""
    subject = scope.subject
    owner, name = subject.object, metadata_text(subject.object, "name")
    is_in_template = scope.route[-1:] == ("spec",) and len(scope.route) > 1
    written = entries_at(scope.parent, "metadata") if is_in_template else {}
    metadata: Value = {key: written[key] for key in ("labels", "annotations") if key in written}
    metadata["generateName"] = f"{name}-"
    metadata["namespace"] = metadata_text(owner, "namespace")
    reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name, "uid": "0"}
    metadata["ownerReferences"] = [reference | {"controller": True}]
    spec = {"serviceAccountName": "default", **entries_at(scope["self"])}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
    return cluster.store(Manifest(pod, Document(subject.source, 0, 0))).subject.object


def in_template(route: Route, spec: Route) -> Route:
    """Return where the template at `spec` has a field of its pod."""
    if route[:1] == ("spec",):
        return (*spec, *route[1:])
    is_inherited = route[:2] in (("metadata", "labels"), ("metadata", "annotations"))
    return (*spec[:-1], *route) if is_inherited and spec[-1:] == ("spec",) else spec
