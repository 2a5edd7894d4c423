"""Turn a JSON Schema that was made from a CRD, as catalogues hold them, back into a CRD's."""

from policycheck.engine.cluster.catalog import Definition
from policycheck.engine.model.route import Value, items_at, text_at

_KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields"
_DEEPEST = 100


def definition_from(schema: Value, api_version: str, kind: str, origin: str) -> Definition:
    group, _, name = api_version.partition("/")
    version = {"name": name, "served": True, "subresources": {"status": {}}}
    versions = [version | {"schema": {"openAPIV3Schema": _structural(schema, _DEEPEST)}}]
    doubt = f"This goes by {origin}, which may be of another release than the cluster's."
    spec = {"group": group, "names": {"kind": kind}, "versions": versions}
    return Definition(spec, doubt, is_from_catalog=True)


def _structural(schema: Value, depth: int) -> Value:
    if type(schema) is not dict or "$ref" in schema or not depth:
        return {_KEEPS_UNKNOWN: True}
    node = dict(schema)
    types = _types_of(node)
    if node.pop("type", None) is None or len(types - {"null"}) > 1:
        node = {key: each for key, each in node.items() if key not in ("anyOf", "oneOf")}
    if "null" in types:
        node["nullable"] = True
    if types - {"null"} == {"integer", "string"}:
        return node | {"x-kubernetes-int-or-string": True}
    if len(types - {"null"}) == 1:
        node["type"] = min(types - {"null"})
    if type(fields := node.get("properties")) is dict:
        node["properties"] = {name: _structural(e, depth - 1) for name, e in fields.items()}
    if "items" in node:
        node["items"] = _structural(node["items"], depth - 1)
    # Converters close every mapping that has fields, also one that the CRD leaves open.
    if (others := node.pop("additionalProperties", False)) is not False and not fields:
        node["additionalProperties"] = _structural(others, depth - 1)
    elif "type" not in node or (node["type"] == "object" and (others or not fields)):
        node[_KEEPS_UNKNOWN] = True
    return node


def _types_of(schema: Value) -> set[str]:
    if "type" in schema:
        return set(map(str, items_at(schema, "type") or [schema["type"]]))
    branches = items_at(schema, "anyOf") or items_at(schema, "oneOf")
    types = {text_at(each, "type") for each in branches}
    return set() if "" in types else types
