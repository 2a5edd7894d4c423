"""Find the parameters that the binding of an admission policy names."""

from typing import Any

from policycheck.engine.cel.library.helpers import matches_selector
from policycheck.engine.documents.index import DEFAULT_NAMESPACE, group_of, metadata_text
from policycheck.engine.evaluation.imported.request import Request, as_served, labels_of
from policycheck.engine.model.route import Value


class MissingParameter(Exception):
    """A binding's parameter cannot be had, for this reason."""


def parameters_for(request: Request, of: dict[str, Any], ref: dict[str, Any]) -> list[Value]:
    """`of` is the policy's `paramKind`, and `ref` the binding's `paramRef`."""
    cluster, api_version, kind = request.cluster, of.get("apiVersion", ""), of.get("kind", "")
    known, group = cluster.kind_of(api_version, kind), group_of(api_version)
    namespace = ref.get("namespace") or request.namespace
    if known is None:
        namespaced = any(metadata_text(o, "namespace") for o in cluster.objects(group, kind))
    elif not (namespaced := known.namespaced) and "namespace" in ref:
        raise MissingParameter(f"the binding gives a namespace for its {kind}, which has none")
    if namespaced and not namespace:
        raise MissingParameter(
            f"the binding gives no namespace for its {kind}, and this object has none"
        )
    namespace = namespace if namespaced else DEFAULT_NAMESPACE
    if "name" in ref:
        found = [each for each in [cluster.lookup(group, kind, namespace, ref["name"])] if each]
    else:
        found = [
            each
            for each in cluster.objects(group, kind)
            if (metadata_text(each, "namespace") or DEFAULT_NAMESPACE) == namespace
            and matches_selector(ref.get("selector", {}), labels_of(each))
        ]
    if not found and ref.get("parameterNotFoundAction") == "Deny":
        which = f"{kind} {ref['name']}" if "name" in ref else f"{kind} with the selected labels"
        where = f" in the namespace {namespace}" if namespaced else ""
        raise MissingParameter(f"the policy's parameter is missing: there is no {which}{where}")
    return [as_served(each, namespaced) for each in found]
