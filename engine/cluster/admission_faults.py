"""What the API server finds wrong with the expressions of an admission policy or a webhook."""

from collections.abc import Iterator

from policycheck.engine.cel.checker import check
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.types import BOOL, DYN, STRING, ObjectType, Type, parse_type
from policycheck.engine.cluster.cel_types import type_from_schema
from policycheck.engine.cluster.minors import late_calls
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value, value_at

_SERVER = Environment("kubernetes")
_KIND = "{group: string, version: string, kind: string}"
_RESOURCE = "{group: string, version: string, resource: string}"
_REQUEST = f"""{{
    kind: {_KIND}, resource: {_RESOURCE}, subResource: string,
    requestKind: {_KIND}, requestResource: {_RESOURCE}, requestSubResource: string,
    name: string, namespace: string, operation: string, dryRun: bool, options: dyn,
    userInfo: {{
        username: string, uid: string, groups: list(string), extra: map(string, list(string))
    }}
}}"""
_NAMESPACE = """{
    metadata: {
        name: string, generateName: string, namespace: string, UID: string,
        labels: map(string, string), annotations: map(string, string), finalizers: list(string),
        creationTimestamp: timestamp, deletionTimestamp: timestamp,
        deletionGracePeriodSeconds: int, generation: int, resourceVersion: string
    },
    spec: {finalizers: list(string)},
    status: {
        phase: string,
        conditions: list({
            status: string, type: string, lastTransitionTime: timestamp,
            message: string, reason: string
        })
    }
}"""
_KEPT_KINDS = ("bool", "int", "uint", "double", "string", "bytes", "null_type", "any")
_AUTHORIZERS = {"authorizer": "Authorizer", "authorizer.requestResource": "ResourceCheck"}

_EXPRESSIONS = (
    ("matchConditions", "expression"),
    ("variables", "expression"),
    ("validations", "expression"),
    ("validations", "messageExpression"),
    ("auditAnnotations", "valueExpression"),
)
"""The lists that hold expressions, in the order in which they come to see the variables."""


def expression_faults(
    spec: dict[str, Value], profile: Profile, schema: Schema | None = None
) -> Iterator[Finding]:
    """The server takes a policy whatever objects it is for. With `schema`, it is held to those."""
    matched = type_from_schema(schema) if schema else DYN
    declared = {"object": matched, "oldObject": matched} | (
        {"params": DYN} if "paramKind" in spec else {}
    )
    declared |= {"request": parse_type(_REQUEST), "namespaceObject": parse_type(_NAMESPACE)}
    authorizers = {name: parse_type(text) for name, text in _AUTHORIZERS.items()}
    composed: dict[str, Type] = {}
    for route, source in _expressions(spec):
        section, index, key = route
        variables = declared | ({} if key == "messageExpression" else authorizers)
        if section != "matchConditions" and spec.get("variables"):
            variables["variables"] = ObjectType(dict(composed))
        expected = STRING if key == "messageExpression" else BOOL
        is_free = section in ("variables", "auditAnnotations")
        checked = check(source, _SERVER, variables, None if is_free else expected)
        for message, offset, hint in checked.faults:
            yield Finding("", "error", message, route, hint, offset=offset)
        yield from () if checked.faults else late_calls(source, route, profile)
        if section == "variables" and type(name := value_at(spec, (section, index, "name"))) is str:
            composed[name] = checked.type if checked.faults else _as_variable(checked.type)
        may_annotate = checked.faults or checked.type.kind in ("string", "null_type")
        if section == "auditAnnotations" and not may_annotate:
            message = f"the result must be string or null, but it is {checked.type}"
            yield Finding("", "error", message, route, "wrap it in string()")


def _expressions(spec: dict[str, Value]) -> Iterator[tuple[Route, str]]:
    for section, key in _EXPRESSIONS:
        entries = spec.get(section)
        for index, entry in enumerate(entries if type(entries) is list else ()):
            if type(source := value_at(entry, (key,))) is str and source.strip():
                yield (section, index, key), source


def _as_variable(found: Type) -> Type:
    """A variable keeps its type only where that is made of plain ones."""
    if found.kind in ("list", "map"):
        return Type(found.kind, *map(_as_variable, found.parameters))
    return found if found.kind in (*_KEPT_KINDS, "duration", "timestamp") else DYN
