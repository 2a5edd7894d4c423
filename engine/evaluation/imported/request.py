"""The variables of an admission policy's expressions, each computed when it is first read."""

from collections.abc import Callable
from typing import Any

from policycheck.engine.cel.compiler import compile_tree
from policycheck.engine.cel.environment import Environment, Evaluator, tested_field
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, map_children, walk
from policycheck.engine.cluster.apply_client import LAST_APPLIED
from policycheck.engine.cluster.shown import as_shown
from policycheck.engine.documents.index import metadata_text
from policycheck.engine.evaluation.imported.matching import Resource
from policycheck.engine.evaluation.imported.trees import SERVER
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.model.route import Value
from policycheck.engine.policy.model import Operation

NAME_LABEL = "kubernetes.io/metadata.name"
AUTHORIZER_METHODS = frozenset(
    {"path", "group", "serviceAccount", "resource", "subresource", "namespace", "name", "check"}
    | {"fieldSelector", "labelSelector", "allowed", "reason", "errored", "error"}
)

_ONLY_IN_A_CLUSTER = ("authorizer", "request.userInfo")
# Stand-ins for what the server and kubectl add to every object.
_ADDED = {
    "uid": "00000000-0000-0000-0000-000000000000",
    "creationTimestamp": "1970-01-01T00:00:00Z",
}
_APPLIED = {LAST_APPLIED: "{}"}


class NoOfflineAnswer(CelError):
    """`&&` and `||` absorb this like any error, where their other side decides."""


class Formula:
    """An expression of a policy, in which each of the policy's variables is a name of its own."""

    def __init__(
        self, source: str, variables: dict[str, str], environment: Environment = SERVER
    ) -> None:
        """`variables` maps those that it may use to their keys in a Request."""
        self.source, self._variables, self._environment = source, variables, environment
        self.tree = self._rewritten(parse(source))
        self.run: Evaluator = self._compile_and_run

    def _compile_and_run(self, activation: dict[str, Any]) -> Value:
        self.run = compile_tree(self.tree, self.source, self._environment)
        return self.run(activation)

    def _rewritten(self, node: Expr) -> Expr:
        def named(key: str) -> Expr:
            return node._replace(kind="name", value=key, children=())

        field = tested_field(node) or node
        owner = field.children[0][:2] if field.kind in ("select", "select?") else None
        if owner == ("name", "request") and field.value == "userInfo":
            return named("request.userInfo")
        if owner == ("name", "variables") and field.value in self._variables:
            variable = named(self._variables[field.value])
            if field is not node:
                return node._replace(kind="literal", value=True, children=())
            if node.kind == "select?":
                return node._replace(
                    kind="method", value="of", children=(named("optional"), variable)
                )
            return variable
        if node.kind == "method" and node.value in AUTHORIZER_METHODS:
            return named("authorizer")
        return map_children(node, self._rewritten)


class Formulas:
    """The variables of all policies. Equal ones share a key, so an object computes them once."""

    def __init__(self) -> None:
        self.by_key: dict[str, Formula] = {}
        self._keys: dict[tuple[str, ...], str] = {}

    def key_for(self, formula: Formula) -> str:
        uses = (node.value for node in walk(formula.tree) if node.kind == "name")
        key = self._keys.setdefault((formula.source, *uses), f"variables.{len(self._keys)}")
        self.by_key.setdefault(key, formula)
        return key


class Request(dict[str, Any]):
    """One object on its way in, in the version `matched`, with one parameter."""

    __slots__ = (
        "asked",
        "cluster",
        "errors",
        "formulas",
        "matched",
        "new",
        "old",
        "operation",
        "resource",
    )

    new: dict[str, Any]
    """For a deletion, the object that goes."""
    old: dict[str, Any] | None
    operation: Operation
    cluster: ObjectSet
    resource: Resource
    matched: Resource
    formulas: dict[str, Formula]
    errors: dict[str, CelError]
    asked: str
    """What has been asked for that only a cluster knows. Whoever wants to know clears it first."""

    def __missing__(self, name: str) -> Value:
        if formula := self.formulas.get(name):
            if name not in self.errors:
                try:
                    value = self[name] = formula.run(self)
                    return value
                except CelError as error:
                    self.errors[name] = NoOfflineAnswer(self.asked) if self.asked else error
            if isinstance(failure := self.errors[name], NoOfflineAnswer):
                self.asked = failure.message
            raise failure
        if name in _ONLY_IN_A_CLUSTER:
            self.asked = name
            raise NoOfflineAnswer(name)
        value = self[name] = _VARIABLES[name](self)
        return value

    def variant(self, matched: Resource, params: Value) -> "Request":
        other = Request(params=params)
        other.new, other.old, other.cluster = self.new, self.old, self.cluster
        other.resource, other.matched, other.operation = self.resource, matched, self.operation
        other.formulas, other.errors, other.asked = self.formulas, {}, ""
        return other

    @property
    def name(self) -> str:
        prefix = metadata_text(self.new, "generateName")
        return metadata_text(self.new, "name") or (prefix and f"{prefix[:58]}xxxxx")

    @property
    def namespace(self) -> str:
        return metadata_text(self.new, "namespace") or "default" if self.resource.namespaced else ""

    def given_namespace(self) -> Value:
        return self.cluster.lookup("", "Namespace", "", self.namespace)


def as_served(stored: dict[str, Any], namespaced: bool) -> dict[str, Any]:
    """Add what the server would have to an object, without changing it."""
    served = stored.copy()
    if type(stored.get("metadata")) is dict:
        metadata = served["metadata"] = _ADDED | stored["metadata"]
        if type(annotations := metadata.get("annotations", {})) is dict:
            metadata["annotations"] = _APPLIED | annotations
        if namespaced:
            metadata["namespace"] = metadata.get("namespace") or "default"
        if (stored["apiVersion"], stored["kind"]) == ("v1", "Namespace"):
            metadata["labels"] = labels_of(stored) | {NAME_LABEL: metadata_text(stored, "name")}
    if "stringData" in stored and (stored["apiVersion"], stored["kind"]) == ("v1", "Secret"):
        _merge_string_data(served)
    return served


def labels_of(obj: Value) -> dict[str, Any]:
    metadata = obj.get("metadata") if obj else None
    labels = metadata.get("labels") if type(metadata) is dict else None
    return labels if type(labels) is dict else {}


def _merge_string_data(secret: dict[str, Any]) -> None:
    import base64

    texts, data = secret.pop("stringData"), secret.get("data", {})
    if type(texts) is dict and type(data) is dict:
        encoded = {
            key: base64.b64encode(str(text).encode()).decode() for key, text in texts.items()
        }
        secret["data"] = data | encoded


def _shown(stored: Value, request: Request) -> Value:
    known = request.resource.known
    if not (known and known.is_built_in and stored["apiVersion"] == known.api_version):
        return stored
    return as_shown(stored, request.cluster.as_written(stored), known.schema)


def _object(request: Request) -> Value:
    if request.operation == "delete":
        return None
    served = as_served(_shown(request.new, request), request.resource.namespaced)
    served["apiVersion"] = request.matched.api_version
    if "generateName" in (metadata := served.get("metadata", ())) and type(metadata) is dict:
        metadata["name"] = request.name
    known = request.resource.known
    if known and known.drops_status:
        served.pop("status", None)
        if request.old and "status" in request.old:
            served["status"] = request.old["status"]
        elif known.is_built_in and "status" in known.schema.properties:
            served["status"] = {}
    return served


def _old_object(request: Request) -> Value:
    if request.old is None:
        return None
    served = as_served(_shown(request.old, request), request.resource.namespaced)
    return served | {"apiVersion": request.matched.api_version}


def _namespace_object(request: Request) -> Value:
    if not request.namespace:
        return None
    bare = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": request.namespace}}
    defaults = {"spec": {"finalizers": ["kubernetes"]}, "status": {"phase": "Active"}}
    given = request.given_namespace()
    served = as_served(given or bare, namespaced=False)
    if given is None:
        del served["metadata"]["annotations"]
    return served | {key: served.get(key) or value for key, value in defaults.items()}


def _attributes(request: Request) -> Value:
    def named(of: Resource, **last: str) -> dict[str, str]:
        return {"group": of.group, "version": of.version, **last}

    own, matched = request.resource, request.matched
    operation = request.operation.title()
    namespace = request.name if own.is_namespace else request.namespace
    options = {"fieldManager": "kubectl-client-side-apply", "fieldValidation": "Strict"}
    return {
        "uid": "",
        "name": request.name,
        "operation": operation.upper(),
        "kind": named(matched, kind=own.kind),
        "resource": named(matched, resource=own.plural),
        "requestKind": named(own, kind=own.kind),
        "requestResource": named(own, resource=own.plural),
        "dryRun": False,
        "options": {"apiVersion": "meta.k8s.io/v1", "kind": f"{operation}Options", **options},
    } | ({"namespace": namespace} if namespace else {})


_VARIABLES: dict[str, Callable[[Request], Value]] = {
    "object": _object,
    "oldObject": _old_object,
    "namespaceObject": _namespace_object,
    "request": _attributes,
}
