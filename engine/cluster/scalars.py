"""Decode strings, numbers, booleans and quantities as the API server does."""

import re
from collections.abc import Callable
from functools import lru_cache

from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.model.route import Value

Walk = Callable[[Value, list[Problem]], Value]
"""Returns a fresh copy of a value as it would be stored, and adds what is wrong with it."""

ZEROS: dict[str | None, Value] = {
    "string": "",
    "integer": 0,
    "number": 0,
    "boolean": False,
    "array": [],
    "object": {},
}
_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d%s(Z|[+-]\d\d:\d\d)"
_TIMES = {
    "date-time": (_TIME % r"(\.\d+)?", "2026-01-15T10:00:00Z"),
    "micro-time": (_TIME % r"\.\d{6}", "2026-01-15T10:00:00.000000Z"),
}


def without_nulls(value: Value) -> Value:
    """Copy a value, leaving out the entries that `kubectl apply` removes."""
    if type(value) is dict:
        return {
            key: item if type(item) is str else without_nulls(item)
            for key, item in value.items()
            if item is not None
        }
    if type(value) is list:
        return [without_nulls(item) for item in value]
    return value


def wrong_type(value: Value, wanted: str, problems: list[Problem]) -> Value:
    """Report a value of the wrong type, and return what stays in its place."""
    problem = Problem("field-type", f"must be {wanted}", value, stops_decoding=True)
    # In quotes a number may pass for base64, and then be decoded to something else.
    problem.wants_string = "string" in wanted and "base64" not in wanted
    if type(value) is str and _needs_no_quotes(value, wanted):
        problem.help = "remove the quotes"
    elif wanted == "a list" and value is not None:
        problem.help = 'start each item with "- "'
    problems.append(problem)
    return without_nulls(value)


def scalar_walk(node: Schema) -> Walk:
    is_go = node.mode is Mode.BUILT_IN
    bits = 32 if is_go and node.format == "int32" else 64
    if node.is_quantity:
        return _quantity(is_go, rounds="x-rounded" in node.keywords)
    if node.is_int_or_string:
        integer = _integer(bits, "an integer or a string")
        return lambda value, problems: value if type(value) is str else integer(value, problems)
    if node.type == "integer":
        return _integer(bits, "an integer")
    if node.type == "number":
        return _of_types((int, float), "a number")
    if node.type == "boolean":
        return _of_types((bool,), "true or false")
    if node.type == "string":
        if is_go and node.format == "byte":
            return _base64
        if is_go and node.format in _TIMES:
            return _time(*_TIMES[node.format])
        if node.is_imported and node.format:
            return _formatted_string(node.format)
        return _of_types((str,), "a string")
    return lambda value, _: without_nulls(value)


def _needs_no_quotes(text: str, wanted: str) -> bool:
    if wanted == "true or false":
        return text in ("true", "false")
    return wanted in ("an integer", "a number") and text.removeprefix("-").isdecimal()


def _of_types(types: tuple[type, ...], wanted: str) -> Walk:
    def walk(value: Value, problems: list[Problem]) -> Value:
        return value if type(value) in types else wrong_type(value, wanted, problems)

    return walk


def _formatted_string(name: str) -> Walk:
    from policycheck.engine.cel.formats import find_format

    def walk(value: Value, problems: list[Problem]) -> Value:
        if type(value) is str:
            return value
        stored = wrong_type(value, "a string", problems)
        if type(value) is list and dict not in map(type, value) and find_format(name):
            problems[-1].severity = "warning"  # a slip in the server lets it through
        return stored

    return walk


def _integer(bits: int, wanted: str) -> Walk:
    limit = 1 << (bits - 1)

    def walk(value: Value, problems: list[Problem]) -> Value:
        if type(value) is not int:
            if type(value) is not float:
                return wrong_type(value, wanted, problems)
            if not value.is_integer():
                problems.append(_undecodable(f"must be {wanted}", value))
                return value
        if not -limit <= value < limit:
            problems.append(_undecodable(f"must fit in {bits} bits", value))
            problems[-1].overflows = bits == 32 and wanted == "an integer" and abs(value) < 1 << 63
            return value
        return int(value)

    return walk


def _quantity(is_go: bool, rounds: bool) -> Walk:
    def walk(value: Value, problems: list[Problem]) -> Value:
        if type(value) not in (str, int, float):
            return wrong_type(value, "a quantity", problems)
        canonical = _canonical(str(value), rounds)
        if canonical is None:
            problem = _undecodable("must be a quantity", value)
            problem.help = "write a number, then m, k, M, G, T, Ki, Mi, Gi, Ti or nothing"
            problems.append(problem)
        elif not is_go and type(value) is float and not value.is_integer():
            problem = Problem("field-value", "must be an integer or a string", value)
            problem.help = (
                "put it in quotes: unlike a Pod, a custom resource takes no bare fraction"
            )
            problem.wants_string = True
            problems.append(problem)
        return canonical if canonical and is_go else value

    return walk


@lru_cache(maxsize=4096)
def _canonical(text: str, rounds: bool) -> str | None:
    from policycheck.engine.cel.quantity import parse_quantity

    try:
        quantity = parse_quantity(text.strip(" \xa0"))  # a tab or line end arrives escaped
    except ValueError:
        return None
    return (quantity.rounded_up(-3) if rounds else quantity).canonical()


def _base64(value: Value, problems: list[Problem]) -> Value:
    from policycheck.engine.cel.formats import is_base64

    if type(value) is not str:
        return wrong_type(value, "a string of base64", problems)
    joined = value.replace("\n", "").replace("\r", "")
    if joined and not is_base64(joined):
        problems.append(Problem("field-value", "must be base64", stops_decoding=True))
        return value
    return joined


def _time(pattern: str, example: str) -> Walk:
    from policycheck.engine.cel.formats import is_date_time

    def walk(value: Value, problems: list[Problem]) -> Value:
        if type(value) is not str:
            return wrong_type(value, "a time", problems)
        if not (re.fullmatch(pattern, value) and is_date_time(value)):
            problems.append(_undecodable(f"must be a time such as {example}", value))
        return value

    return walk


def _undecodable(text: str, value: Value) -> Problem:
    return Problem("field-value", text, value, stops_decoding=True)
