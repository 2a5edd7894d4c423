"""Give a custom resource's values the CEL types and field names that its schema says they have."""

from contextlib import suppress
from functools import lru_cache

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.syntax import RESERVED
from policycheck.engine.cel.values import Duration, MapList, SetList
from policycheck.engine.cluster.cel_types import escaped_name
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import Value


@lru_cache(maxsize=4096)
def spellings(name: str) -> tuple[str, ...]:
    """Return the names under which a rule reads a property."""
    escaped = escaped_name(name) or name
    return (escaped, name) if name in RESERVED else (escaped,)


def typed(value: Value, node: Schema | None) -> Value:
    """Return a value as a rule sees it. One that its schema refuses stays as it is."""
    if node is None or node.mode is not Mode.CRD:
        return value
    if type(value) is dict:
        fields = node.properties
        if not fields:
            return {key: typed(item, node.values) for key, item in value.items()}
        seen = {}
        for key, item in value.items():
            seen.update(dict.fromkeys(spellings(key), typed(item, fields.get(key))))
        return seen
    if type(value) is list:
        items = [typed(item, node.items) for item in value]
        list_type = node.keywords.get("x-kubernetes-list-type")
        if list_type == "map":
            return MapList(items, (spellings(key)[0] for key in node.list_keys))
        return SetList(items) if list_type == "set" else items
    if type(value) is int and node.type == "number":
        return float(value)
    if type(value) is str and node.format and node.type == "string":
        with suppress(CelError, ValueError):
            return _parsed(value, node.format)
    return value


def _parsed(text: str, format: str) -> Value:
    from policycheck.engine.cel.formats import duration_nanoseconds
    from policycheck.engine.cel.library.times import parse_timestamp

    if format == "date":
        return parse_timestamp(f"{text}T00:00:00Z")
    if format == "date-time":
        return parse_timestamp(text.upper())
    if format == "duration" and (length := duration_nanoseconds(text)) is not None:
        return Duration(length)
    if format == "byte":
        import base64

        return base64.b64decode(text)
    return text
