"""The keywords of JSON Schema whose stock forms can backtrack or take quadratic time."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from jsonschema import ValidationError, validators

from policycheck.engine.cel.budget import spend_on_object
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.regex import search
from policycheck.engine.cel.values import hash_key
from policycheck.engine.model.route import MapKey, Value

Validator = Any
Errors = Iterator[ValidationError]
Keyword = Callable[[Validator, Value, Value, Value], Iterable[ValidationError] | None]

_KEYWORD_STEPS = 80
_ITEM_STEPS = 10
_REFERENCES = ("$ref", "$dynamicRef")


class SchemaError(CelError):
    """The schema cannot be used, so the rule cannot be evaluated."""


@cache
def bounded_dialect(dialect: Any, is_charged: bool) -> Any:
    """Return a validator class. A charged one draws on the steps of the object under check."""
    ours: dict[str, Keyword] = {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
        "unevaluatedProperties": _unevaluated_properties,
        "propertyNames": _property_names,
        "uniqueItems": _unique_items,
    }
    keywords = {name: ours.get(name, stock) for name, stock in dialect.VALIDATORS.items()}
    if is_charged:
        keywords = {name: _charged(keyword) for name, keyword in keywords.items()}
    return validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]


def _charged(keyword: Keyword) -> Keyword:
    def run(validator: Validator, wanted: Value, value: Value, schema: Value) -> Errors:
        _charge(wanted, value)
        for error in keyword(validator, wanted, value, schema) or ():
            spend_on_object(_ITEM_STEPS + (len(error.message) >> 3))
            yield error

    return run


def _charge(*values: Value) -> None:
    items = sum(len(each) for each in values if type(each) in (dict, list))
    spend_on_object(_KEYWORD_STEPS + _ITEM_STEPS * items)
    try:
        # Stop well before Python does: jsonschema's native code panics on a RecursionError.
        sys._getframe(sys.getrecursionlimit() * 2 // 3)
    except ValueError:
        return
    raise SchemaError("the schema's $ref goes round in a circle, or the value is nested too deeply")


def _pattern(validator: Validator, pattern: str, value: Value, schema: Value) -> Errors:
    if type(value) is str and not search((pattern, value)):
        yield ValidationError("")


def _pattern_properties(validator: Validator, inner: Value, value: Value, schema: Value) -> Errors:
    for key in value if type(value) is dict else ():
        for pattern in inner:
            if search((pattern, key)):
                yield from validator.descend(value[key], inner[pattern], path=MapKey(key))


def _additional_properties(
    validator: Validator, inner: Value, value: Value, schema: Value
) -> Errors:
    if type(value) is dict:
        yield from _others(validator, inner, value, _named_keys(value, schema))


def _unevaluated_properties(
    validator: Validator, inner: Value, value: Value, schema: Value
) -> Errors:
    if type(value) is dict:
        beside = {word: each for word, each in schema.items() if word != "unevaluatedProperties"}
        yield from _others(validator, inner, value, _evaluated_keys(validator, value, beside))


def _others(validator: Validator, inner: Value, value: Value, known: set[str]) -> Errors:
    for key in (key for key in value if key not in known):
        if inner is False:
            yield ValidationError("", path=[key])
        else:
            yield from validator.descend(value[key], inner, path=MapKey(key))


def _named_keys(value: Value, schema: Value) -> set[str]:
    names, patterns = schema.get("properties", {}), schema.get("patternProperties", ())
    return {key for key in value if key in names or any(search((p, key)) for p in patterns)}


def _evaluated_keys(validator: Validator, value: Value, schema: Value) -> set[str]:
    """Return the keys that a schema looks at, with the schemas that apply in the same place."""
    if type(schema) is not dict:
        return set()
    _charge(value)
    if schema.keys() & {"additionalProperties", "unevaluatedProperties"}:
        return set(value)

    def fits(branch: Value) -> bool:
        return next(validator.descend(value, branch), None) is None

    applied = [*schema.get("allOf", ())]
    applied += filter(fits, (*schema.get("anyOf", ()), *schema.get("oneOf", ())))
    applied += (each for key, each in schema.get("dependentSchemas", {}).items() if key in value)
    if "if" in schema:
        applied += map(schema.get, ("if", "then") if fits(schema["if"]) else ("else",))
    keys = _named_keys(value, schema).union(
        *(_evaluated_keys(validator, value, e) for e in applied)
    )
    for reference in (schema[word] for word in _REFERENCES if word in schema):
        target = validator._resolver.lookup(reference)
        there = validator.evolve(schema=target.contents, _resolver=target.resolver)
        keys |= _evaluated_keys(there, value, target.contents)
    return keys


def _property_names(validator: Validator, inner: Value, value: Value, schema: Value) -> Errors:
    for key in value if type(value) is dict else ():
        yield from validator.descend(key, inner, path=MapKey(key))


def _unique_items(validator: Validator, wanted: Value, value: Value, schema: Value) -> Errors:
    if wanted and type(value) is list and len(set(map(hash_key, value))) < len(value):
        yield ValidationError("")
