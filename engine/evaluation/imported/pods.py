"""The pod that a controller would make of a template, as admission sees it."""

from policycheck.engine.cel.values import to_json
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.route import Route, Value, items_at, text_at, value_at

POD_OF_TEMPLATE = "PodOfTemplate"
"""The part that is the spec of a template, and whose `let` gives the Pod as `madePod`."""


def pod_made_from(scope: Value) -> Value:
    """Return it with a Pod's defaults and mutations."""
    subject = scope.subject
    pod = Manifest(to_json(scope["madePod"]), Document(subject.source, 0, 0))
    stored = subject.cluster.store(pod).subject
    subject.failures += (
        each._replace(finding=each.finding._replace(route=scope.route))
        for each in stored.failures
        if each.finding.rule.startswith("admission/")
    )
    return stored.object


def in_template(route: Route, pod: Value, spec: Value, at: Route) -> Route:
    """Return where the template, which has this `spec` `at` a place, has a field of its pod."""
    if route[:2] in (("metadata", "labels"), ("metadata", "annotations")):
        return (*at[:-1], *route) if len(at) > 1 and at[-1] == "spec" else at
    if route[:1] != ("spec",):
        return at
    is_in_item = len(route) > 2 and type(route[2]) is int
    if not (is_in_item and (name := text_at(value_at(pod, route[:3]), "name"))):
        return (*at, *route[1:])
    # A controller or a mutation may have added items to the list.
    names = [text_at(each, "name") for each in items_at(spec, str(route[1]))]
    return (*at, route[1], names.index(name), *route[3:]) if name in names else at
