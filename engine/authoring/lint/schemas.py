"""Check that the schemas of `schema` rules and of `kinds` can be used, and say what they mean."""

from collections.abc import Iterator
from pathlib import Path

from policycheck.engine.authoring.lint.ledger import Ledger, Spot
from policycheck.engine.cel.budget import Overrun, for_one_object
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.regex import pattern_of
from policycheck.engine.cluster.schema import Mode, Schema, SchemaOrigin
from policycheck.engine.model.errors import PolicycheckError, PolicyError
from policycheck.engine.model.route import Route, Value, field_path
from policycheck.engine.model.suggest import nearest
from policycheck.engine.policy import json_schema
from policycheck.engine.policy.data import read_data
from policycheck.engine.policy.files import PolicyFile

_OF_NAMES = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_OF_SCHEMAS = (
    *("items", "prefixItems", "contains", "additionalProperties", "propertyNames"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
    *("additionalItems", "unevaluatedItems", "unevaluatedProperties"),
)
_KEYWORDS = (
    *_OF_NAMES,
    *_OF_SCHEMAS,
    *("type", "enum", "const", "format", "pattern", "required", "dependentRequired", "nullable"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
    *("minContains", "maxContains", "dependencies", "default", "title", "description"),
    *("examples", "example", "deprecated", "readOnly", "writeOnly", "externalDocs", "id"),
    *("contentEncoding", "contentMediaType", "contentSchema"),
    *("$ref", "$schema", "$id", "$anchor", "$comment", "$dynamicRef", "$dynamicAnchor"),
)


def check_rule_schema(schema: Value, spot: Spot, ledger: Ledger) -> None:
    folder = spot.file.folder
    _check_keywords(schema, spot, ledger)
    references: list[tuple[Route, str]] = [((), schema)] if type(schema) is str else []
    references += (
        ((*route, "$ref"), inner["$ref"])
        for route, inner in _schemas_in(schema)
        if type(inner.get("$ref")) is str
    )
    for route, reference in references:
        whole = schema if type(schema) is dict else {}
        try:
            probe = {key: whole[key] for key in ("$defs", "definitions") if key in whole}
            is_local = reference.startswith("#") and not reference.startswith(("#/$defs", "#/def"))
            if not is_local:
                validator = json_schema.validator_for(probe | {"$ref": reference}, folder)
                for_one_object(json_schema.findings_in, None, validator)
        except Overrun as overrun:
            message = f"this schema cannot be applied: {overrun}"
            ledger.wrong(Spot(spot.file, (*spot.route, *route)), "bad-schema", message)
            return
        except (CelError, PolicycheckError) as error:
            ledger.wrong(Spot(spot.file, (*spot.route, *route)), "bad-schema", str(error))


def check_kinds(file: PolicyFile, ledger: Ledger) -> None:
    for index, kind in enumerate(file.spec.kinds):
        spot, schema = Spot(file, ("kinds", index, "schema")), kind["schema"]
        _check_keywords(schema, spot, ledger)
        written = {"$ref": schema} if type(schema) is str else schema
        origin = SchemaOrigin(Mode.DECLARED, written, file.folder, file.folder, read_data)
        try:
            pending, seen = [Schema(written, origin, is_root=True)], set()
            for node in pending:
                if node.mode in (Mode.DECLARED, Mode.CONSTRAINT) and node not in seen:
                    seen.add(node)
                    pending += filter(None, (*node.properties.values(), node.items, node.values))
        except PolicyError as error:
            fault = error.faults[0]
            where = f"{fault.file}:{fault.line}: " if Path(fault.file).is_file() else ""
            ledger.wrong(spot, "bad-schema", f"{where}{fault.message}", fault.help)
        except PolicycheckError as error:
            ledger.wrong(spot, "bad-schema", str(error))


def _check_keywords(schema: Value, spot: Spot, ledger: Ledger) -> None:
    """The faults of a schema in a file of its own stand at the name of that file."""
    name = schema.partition("#")[0] if type(schema) is str else ""
    if name:
        folder = Path(spot.file.folder).resolve()
        path = (folder / name).resolve()
        if not (path.is_relative_to(folder) and path.is_file()):
            return
        try:
            schema = read_data(path)
        except PolicycheckError:
            return
    for route, message, advice, at_key in _keyword_faults(schema):
        if name:
            message = f"{name}, {field_path(route)}: {message}"
        here = spot if name else Spot(spot.file, (*spot.route, *route), at_key=at_key)
        ledger.wrong(here, "bad-schema", message, advice)


def _keyword_faults(schema: Value) -> Iterator[tuple[Route, str, str | None, bool]]:
    for route, inner in _schemas_in(schema):
        for key in inner:
            if key not in _KEYWORDS and not key.startswith("x-"):
                meant = nearest(key, _KEYWORDS)
                advice = f'did you mean "{meant}"?' if meant else "A field goes under `properties`."
                yield (*route, key), f'"{key}" is no keyword, so it has no effect', advice, True
        patterns: list[tuple[Route, Value]] = [(("pattern",), inner.get("pattern"))]
        if type(inner.get("patternProperties")) is dict:
            patterns += ((("patternProperties", key), key) for key in inner["patternProperties"])
        for steps, pattern in patterns:
            try:
                pattern_of(pattern if type(pattern) is str else "").program()
            except CelError as error:
                yield (*route, *steps), error.message, error.hint, len(steps) == 2


def _schemas_in(schema: Value, route: Route = ()) -> Iterator[tuple[Route, Value]]:
    if type(schema) is list:
        for index, inner in enumerate(schema):
            yield from _schemas_in(inner, (*route, index))
    elif type(schema) is dict:
        yield route, schema
        for key, value in schema.items():
            if key in _OF_SCHEMAS:
                yield from _schemas_in(value, (*route, key))
            for name, inner in value.items() if key in _OF_NAMES and type(value) is dict else ():
                yield from _schemas_in(inner, (*route, key, name))
