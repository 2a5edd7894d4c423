"""The keywords that test a value of the right type: choices, bounds, patterns, formats, lists."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from policycheck.engine.cel.budget import spend_on_object
from policycheck.engine.cel.library.regex import cost_per_character
from policycheck.engine.cluster.problems import Problem, show
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import MapKey, Route, Value, value_at
from policycheck.engine.model.suggest import did_you_mean

Test = Callable[[Value, list[Problem]], None]

_MOST_CHOICES_SHOWN = 12
_SIZES = (
    (str, "minLength", "maxLength", "character", "characters"),
    (list, "minItems", "maxItems", "item", "items"),
    (dict, "minProperties", "maxProperties", "entry", "entries"),
)


def tests_for(node: Schema) -> Iterator[Test]:
    keywords = node.keywords
    if keywords.get("enum"):
        yield _enum(node)
    if "minimum" in keywords or "maximum" in keywords:
        yield _bounds(keywords, node.is_imported)
    if "multipleOf" in keywords and (keywords["multipleOf"] > 0 or node.is_imported):
        yield _multiple(keywords["multipleOf"], node.is_imported)
    for sized, least, most, *units in _SIZES:
        if least in keywords or most in keywords:
            yield _size(sized, keywords.get(least, 0), keywords.get(most, math.inf), *units)
    if "pattern" in keywords:
        yield from _pattern(node)
    if node.format and node.mode is not Mode.BUILT_IN and node.type in ("string", None):
        yield from _format(node.format)
    if keywords.get("x-kubernetes-list-type") == "set":
        yield _unique({})
    elif keywords.get("x-kubernetes-list-type") == "map" and node.list_keys:
        # The defaults of an embedded Kubernetes type are not filled in, yet its CRD has them.
        fields = node.items.properties if node.items else {}
        keys = keywords.get("x-kubernetes-list-map-keys", node.list_keys)
        yield _unique({k: fields[k].keywords.get("default") if k in fields else None for k in keys})
    if node.is_resource and not node.is_root:
        yield _embedded_resource


def identity(value: Value) -> str:
    """Return a text that equal values share. Unlike `==`, it tells `true` from 1."""
    return json.dumps(value, sort_keys=True)


def _enum(node: Schema) -> Test:
    choices = node.keywords["enum"]
    words = {choice for choice in choices if type(choice) is str}
    others = {identity(choice) for choice in choices if type(choice) is not str}
    listed = ", ".join(map(show, choices[:_MOST_CHOICES_SHOWN]))
    listed += ", ..." if len(choices) > _MOST_CHOICES_SHOWN else ""
    text = f"must be one of {listed}" if len(choices) > 1 else f"must be {listed}"
    # The operator's CRD lacks the choices of a Kubernetes type: only what it creates is refused.
    is_embedded = node.mode is Mode.EMBEDDED
    accepted = words | {""} if is_embedded else words

    def test(value: Value, problems: list[Problem]) -> None:
        if value in accepted if type(value) is str else identity(value) in others:
            return
        problem = Problem(
            "field-value", text, value, severity="warning" if is_embedded else "error"
        )
        spend_on_object(30 * len(words))
        problem.help = did_you_mean(value, words) if type(value) is str else None
        problems.append(problem)

    return test


def _as_applied(limit: float, value: float, truncates: bool) -> float:
    """The server compares an integer with the whole part of a limit."""
    return int(limit) if truncates and type(value) is int and math.isfinite(limit) else limit


def _bounds(keywords: dict[str, Any], truncates: bool) -> Test:
    minimum, maximum = keywords.get("minimum", -math.inf), keywords.get("maximum", math.inf)
    open_below, open_above = keywords.get("exclusiveMinimum"), keywords.get("exclusiveMaximum")

    def test(value: Value, problems: list[Problem]) -> None:
        if type(value) not in (int, float):
            return
        least, most = _as_applied(minimum, value, truncates), _as_applied(maximum, value, truncates)
        if value < least or (open_below and value == least):
            text = f"must be {'more than' if open_below else 'at least'} {least}"
            problems.append(Problem("field-value", text, value))
        elif value > most or (open_above and value == most):
            text = f"must be {'less than' if open_above else 'at most'} {most}"
            problems.append(Problem("field-value", text, value))

    return test


def _multiple(written: float, truncates: bool) -> Test:
    def test(value: Value, problems: list[Problem]) -> None:
        if type(value) not in (int, float):
            return
        if written <= 0:
            text = f"cannot be checked, as its schema's multipleOf is {written}"
            problems.append(Problem("field-value", text, help="correct the CRD"))
            return
        factor = _as_applied(written, value, truncates)
        if factor == 0:
            text = f"must have a fraction, as the server cannot divide an integer by {written}"
            problems.append(Problem("field-value", text, value))
            return
        if type(value) is int and type(factor) is int:
            is_multiple = value % factor == 0
        else:
            times = value / factor
            is_multiple = abs(times) < 2**53 and math.isclose(times, round(times))
        if not is_multiple:
            problems.append(Problem("field-value", f"must be a multiple of {factor}", value))

    return test


def _size(sized: type[Any], least: int, most: float, one: str, many: str) -> Test:
    def test(value: Value, problems: list[Problem]) -> None:
        if type(value) is sized and not least <= len(value) <= most:
            word, limit = ("least", least) if len(value) < least else ("most", most)
            text = f"must have at {word} {limit} {one if limit == 1 else many}"
            problems.append(Problem("field-value", text, len(value)))

    return test


def _pattern(node: Schema) -> Iterator[Test]:
    import re2

    pattern = node.keywords["pattern"]
    options = re2.Options()
    options.log_errors = False
    try:
        program = re2.compile(pattern, options)
    except re2.error:
        if node.mode is Mode.DECLARED:
            raise node.broken("pattern", f'"{pattern}" is not a regular expression') from None
        return
    size = cost_per_character(pattern, program)

    def test(value: Value, problems: list[Problem]) -> None:
        if type(value) is not str:
            return
        spend_on_object(len(value) * size >> 5)
        if not program.search(value):
            # An integer or string with a pattern is how a CRD spells a quantity.
            text, is_quantity = f"must match {pattern}", node.is_int_or_string
            problems.append(Problem("field-value", text, value, stops_decoding=is_quantity))

    yield test


def _format(name: str) -> Iterator[Test]:
    from policycheck.engine.cel.formats import find_format

    is_valid = find_format(name)
    if is_valid is None:
        return

    def test(value: Value, problems: list[Problem]) -> None:
        if type(value) is str and not is_valid(value):
            text = f"must have the format {name}"
            problems.append(Problem("field-value", text, value, stops_decoding=True))

    yield test


def _unique(keys: dict[str, Value]) -> Test:
    """Items are compared by `keys`, each given with its default, or else as a whole."""
    what = f"has the same {' and '.join(keys)} as" if keys else "repeats"

    def test(value: Value, problems: list[Problem]) -> None:
        first_at: dict[str, int] = {}
        for index, item in enumerate(value if type(value) is list else ()):
            if keys and type(item) is not dict:
                continue
            key = repr([item.get(*key) for key in keys.items()]) if keys else identity(item)
            if (first := first_at.setdefault(key, index)) != index:
                text = f"{what} item {first}"
                problems.append(Problem("field-value", text, route=(index,), is_duplicate=True))

    return test


def _embedded_resource(value: Value, problems: list[Problem]) -> None:
    if type(value) is not dict:
        return
    for field in ("apiVersion", "kind"):
        if value.get(field, "") == "":
            problems.append(Problem("required-field", "is required", route=(field,), ratchets=None))
    for route, fault in _identity_faults(value):
        problems.append(Problem("field-value", fault, route=route, ratchets=None))


def _identity_faults(resource: dict[str, Any]) -> Iterator[tuple[Route, str]]:
    from policycheck.engine.cel.formats import is_label, is_label_value, is_qualified_name

    def text_at(*route: str | int) -> str:
        text = value_at(resource, route)
        return text if type(text) is str else ""

    if text_at("apiVersion").count("/") > 1:
        yield ("apiVersion",), "must be a version, or a group and a version"
    if (kind := text_at("kind")) and not (kind[0].isalpha() and is_label(kind.lower())):
        yield ("kind",), "must be a letter, then letters, digits and dashes"
    if (name := text_at("metadata", "name")) in (".", "..") or "/" in name or "%" in name:
        yield ("metadata", "name"), 'cannot be "." or "..", or hold "/" or "%"'
    if (namespace := text_at("metadata", "namespace")) and not is_label(namespace):
        yield ("metadata", "namespace"), "must be a DNS label"
    finalizers = value_at(resource, ("metadata", "finalizers"))
    for index, finalizer in enumerate(finalizers if type(finalizers) is list else ()):
        if type(finalizer) is str and not is_qualified_name(finalizer):
            yield ("metadata", "finalizers", index), "must be a qualified name"
    for field in ("labels", "annotations"):
        entries = value_at(resource, ("metadata", field))
        for key, text in entries.items() if type(entries) is dict else ():
            if not is_qualified_name(key if field == "labels" else key.lower()):
                yield ("metadata", field, MapKey(key)), "has a key that is not a qualified name"
            elif field == "labels" and type(text) is str and not is_label_value(text):
                yield ("metadata", field, MapKey(key)), "is not a valid label value"
