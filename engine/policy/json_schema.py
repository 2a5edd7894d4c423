"""Validate with JSON Schema: `schema` rules, and our own policy and config files.

Patterns are RE2, and a `$ref` never fetches or leaves the policy's folder.
"""

import json
import os
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from jsonschema.exceptions import best_match
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from policycheck.engine.cel.formats import FORMATS
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import measure
from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.errors import PolicycheckError
from policycheck.engine.model.findings import MAX_FINDINGS, Finding
from policycheck.engine.model.route import Route, Value, field_path
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.data import Read, read_data
from policycheck.engine.policy.json_keywords import SchemaError, Validator, bounded_dialect

MAX_SCHEMA_DEPTH = 80

_DATA_KEYWORDS = ("const", "enum", "default", "examples")
_KEYED_BY_NAME = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas")
_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "text",
    "integer": "an integer",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}
_TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number"}
_DEMANDS = {
    "const": "must be {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have a length of at least {}",
    "maxLength": "must have a length of at most {}",
    "minItems": "must have at least {} item(s)",
    "maxItems": "must have at most {} item(s)",
    "minProperties": "must have at least {} key(s)",
    "maxProperties": "must have at most {} key(s)",
    "pattern": "must match {}",
    "format": "must have the format {}",
    "uniqueItems": "must not repeat an item",
    "contains": "must have an item that fits {}",
    "not": "must not fit {}",
    "anyOf": "fits none of the allowed forms",
    "oneOf": "must fit exactly one of the allowed forms",
}


@cache
def own_validator(name: str) -> Validator:
    return validator_for(name, str(Path(PACKAGE, "schemas")))


def validator_for(written: Value, within: str, read: Read = read_bytes) -> Validator:
    """`written` is a schema, or the name of a file in or under `within`. Raises SchemaError."""
    folder = Path(within).resolve()
    is_ours = folder == Path(PACKAGE, "schemas").resolve()

    @cache
    def retrieve(uri: str) -> Resource[Value]:
        try:
            address = urlsplit(uri)
            path = Path(os.path.realpath(folder / unquote(address.path)))
        except ValueError:
            raise SchemaError(f"{uri} is not the name of a file") from None
        if address.scheme or address.netloc or not path.is_relative_to(folder):
            raise SchemaError(f"{uri} is not in the policy's folder, and nothing is fetched")
        if path.exists() and not path.is_file():
            raise SchemaError(f"{uri} is not a regular file")
        schema = read_data(path, read)
        if not is_ours and (faults := faults_of_schema(schema)):
            raise SchemaError(f"{uri} is not a schema: {faults[0].message}")
        return DRAFT202012.create_resource(_without_identity(schema))

    dialect = _dialect_of(written)
    if type(written) is str:
        try:
            retrieve(name := written.partition("#")[0])
            dialect = _dialect_of(read_data(folder / unquote(urlsplit(name).path), read))
        except PolicycheckError as error:
            raise SchemaError(str(error)) from None
    schema = {"$ref": written} if type(written) is str else _without_identity(written)
    registry = Registry(retrieve=retrieve)  # type: ignore[call-arg]
    return bounded_dialect(dialect, not is_ours)(
        schema, registry=registry, format_checker=_format_checker(dialect)
    )


@cache
def _format_checker(dialect: Any) -> FormatChecker:
    """By itself, jsonschema takes any text with an @ for an address, and skips the other two."""
    checker = FormatChecker(())
    checker.checkers.update(dialect.FORMAT_CHECKER.checkers)
    for name in ("email", "date-time", "uri"):
        checker.checks(name)(partial(_has_format, name))
    return checker


def _has_format(name: str, value: object) -> bool:
    return type(value) is not str or FORMATS[name](value)


def faults_of_schema(schema: Value) -> list[Finding]:
    if measure(schema, {})[1] > MAX_SCHEMA_DEPTH:
        return [Finding("", "error", f"the schema is nested more than {MAX_SCHEMA_DEPTH} deep")]
    dialect = _dialect_of(schema)
    return _worded(dialect(dialect.META_SCHEMA).iter_errors(schema), "the schema")


def findings_in(value: Value, validator: Validator, whole: str = "the value") -> list[Finding]:
    """Routes and messages are relative to `value`. Raises SchemaError."""
    try:
        return _worded(validator.iter_errors(value), whole)
    except Unresolvable as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, SchemaError | PolicycheckError):
            cause = cause.__cause__
        reason = f": {cause}" if cause else ""
        raise SchemaError(f"the $ref {error.ref} leads nowhere{reason}") from None


def _dialect_of(schema: Value) -> Any:
    if type(schema) is dict and type(schema.get("$schema")) is str:
        return validators.validator_for(schema, Draft202012Validator)
    return Draft202012Validator


def _without_identity(schema: Value) -> Value:
    """A `$schema` would bring back the validator without RE2, and an `$id` another base."""
    if type(schema) is not dict:
        return schema
    return _without_dialects({key: value for key, value in schema.items() if key != "$id"})


def _without_dialects(schema: Value, is_keyed_by_name: bool = False) -> Value:
    if type(schema) is list:
        return [_without_dialects(each) for each in schema]
    if type(schema) is not dict:
        return schema
    if is_keyed_by_name:
        return {name: _without_dialects(each) for name, each in schema.items()}
    return {
        word: each if word in _DATA_KEYWORDS else _without_dialects(each, word in _KEYED_BY_NAME)
        for word, each in schema.items()
        if word != "$schema"
    }


def _worded(errors: Iterable[ValidationError], whole: str) -> list[Finding]:
    errors = islice(errors, MAX_FINDINGS + 1)
    findings = dict.fromkeys(
        finding for error in errors for each in _causes(error) for finding in _word(each, whole)
    )
    # A misspelt key also leaves the right one missing, which is the same fault.
    meant = {(each.route[:-1], each.help) for each in findings if each.at_key}
    return [
        each
        for each in findings
        if not (each.misshapen and (each.route[:-1], f'did you mean "{each.route[-1]}"?') in meant)
    ]


def _causes(error: ValidationError) -> list[ValidationError]:
    """Of alternatives, speak of the one that the value was meant to be."""
    branches: dict[Value, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)
    fitting = [
        branch
        for branch in branches.values()
        if not any(each.validator == "type" and not each.path for each in branch)
    ]
    if len(fitting) == 1:
        return [cause for each in fitting[0] for cause in _causes(each)]
    return [best_match([error]) or error] if fitting else [error]


def _word(error: ValidationError, whole: str) -> Iterator[Finding]:
    route: Route = tuple(error.absolute_path)
    subject = field_path(route) or whole
    keyword = str(error.validator)
    value: Value = error.instance
    wanted: Value = error.validator_value
    schema: Value = error.schema
    if keyword == "required":
        for name in (name for name in wanted if name not in value):
            message = f"{field_path((*route, name))} is required"
            yield Finding("", "error", message, (*route, name), misshapen=True)
        return
    help = None
    at_key = "propertyNames" in error.absolute_schema_path
    if keyword in ("additionalProperties", "unevaluatedProperties"):
        message, at_key = f'unknown key "{route[-1]}"', True
        help = did_you_mean(str(route[-1]), schema.get("properties", ()))
    elif types := _wanted_types(error):
        found = _TYPES.get(type(value), "null" if value is None else "boolean")
        names = " or ".join(_TYPE_NAMES.get(each, each) for each in types)
        message = f"{subject} must be {names}, not {_TYPE_NAMES[found]}"
        help = "Quote it." if "string" in types and value is not None else None
    elif keyword == "enum":
        message = f"{subject} must be one of {', '.join(map(json.dumps, wanted))}"
        help = did_you_mean(str(value), (each for each in wanted if type(each) is str))
    elif keyword in _DEMANDS:
        message = f"{subject} {_DEMANDS[keyword].format(json.dumps(wanted, ensure_ascii=False))}"
    else:
        message = f"{subject}: {error.message}"
    yield Finding("", "error", message, route, help, at_key=at_key)


def _wanted_types(error: ValidationError) -> list[str]:
    wrong = [error] if error.validator == "type" else error.context or []
    types: list[Value] = [e.validator_value for e in wrong if e.validator == "type" and not e.path]
    types = [error.validator_value] if error.validator == "type" else types
    return list(dict.fromkeys(t for each in types for t in ([each] if type(each) is str else each)))
