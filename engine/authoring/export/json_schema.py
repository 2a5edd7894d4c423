"""Say in CEL what a simple JSON Schema demands."""

from collections.abc import Iterator

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr
from policycheck.engine.model.route import Value

_REMARKS = ("$comment", "title", "description", "default", "examples", "deprecated", "$defs")
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TYPES = {"object": "map", "array": "list", "string": "string", "boolean": "bool"}
_BOUNDS = {"minimum": ">=", "maximum": "<=", "exclusiveMinimum": ">", "exclusiveMaximum": "<"}
_SIZES = {"Length": "string", "Items": "array", "Properties": "object"}


def fits(value: Expr, schema: Value) -> Expr:
    """Raises Inexpressible."""
    if type(schema) is bool:
        return trees.constant(schema)
    by_type: dict[str | None, list[Expr]] = {}
    for word in schema:
        for only_for, test in _demands(value, word, schema):
            by_type.setdefault(only_for, []).append(test)
    tests = by_type.pop(None, [])
    for name, own in by_type.items():
        is_other = trees.FALSE if schema.get("type") == name else trees.negated(_is(value, name))
        tests.append(trees.any_of([is_other, trees.all_of(own)]))
    return trees.all_of(tests)


def _demands(value: Expr, word: str, schema: Value) -> Iterator[tuple[str | None, Expr]]:
    """Yield each test with the one type of value that it is for, if there is one."""
    given = schema[word]
    if word == "type":
        names = given if type(given) is list else [given]
        yield None, trees.any_of(_is(value, name) for name in names)
    elif word in ("enum", "const"):
        yield None, trees.is_among(value, given if word == "enum" else [given])
    elif word in ("allOf", "anyOf"):
        yield (
            None,
            (trees.all_of if word == "allOf" else trees.any_of)(fits(value, e) for e in given),
        )
    elif word == "oneOf":
        holds, results = trees.fresh("holds"), trees.listing(fits(value, each) for each in given)
        yield None, trees.method(results, "exists_one", holds, holds)
    elif word == "not":
        yield None, trees.negated(fits(value, given))
    elif word in _BOUNDS:
        yield "number", trees.binary(value, _BOUNDS[word], trees.constant(given))
    elif word[:3] in ("min", "max") and word[3:] in _SIZES:
        sign = ">=" if word[:3] == "min" else "<="
        yield _SIZES[word[3:]], trees.binary(trees.call("size", value), sign, trees.constant(given))
    elif word == "pattern":
        yield "string", trees.method(value, "matches", trees.constant(given))
    elif word == "items":
        item = trees.fresh("item")
        yield "array", trees.method(value, "all", item, fits(item, given))
    elif word == "required":
        yield from (("object", _has(value, name)) for name in given)
    elif word == "properties":
        for name, inner in given.items():
            is_absent = trees.negated(_has(value, name))
            yield "object", trees.any_of([is_absent, fits(trees.member(value, name), inner)])
    elif word == "additionalProperties":
        key, entry, named = trees.fresh("key"), trees.fresh("entry"), schema.get("properties")
        is_named = trees.is_among(key, named) if named else trees.FALSE
        test = trees.any_of([is_named, fits(entry, given)])
        yield "object", trees.method(value, "all", key, entry, test)
    elif word not in _REMARKS and (word, given) != ("$schema", _DIALECT):
        raise Inexpressible(f"its `schema` uses {word}, which is not translated to CEL")


def _has(value: Expr, name: str) -> Expr:
    return trees.binary(trees.constant(name), "in", value)


def _is(value: Expr, name: str | None) -> Expr:
    if name in _TYPES:
        return trees.has_type(value, _TYPES[name])
    if name == "null":
        return trees.binary(value, "==", trees.NULL)
    is_double = trees.has_type(value, "double")
    if name == "integer":
        whole = trees.call("double", trees.call("int", value))
        is_double = trees.all_of([is_double, trees.binary(whole, "==", value)])
    return trees.any_of([trees.has_type(value, "int"), is_double])
