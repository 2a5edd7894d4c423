"""Routes: where a value stands in a document, and how that is spelt as a field path."""

from collections.abc import Iterator
from typing import Any, Final

Value = Any
"""Anything that JSON can hold, as plain dicts, lists and scalars."""

Route = tuple[str | int, ...]

MAX_SHOWN = 6000


class MapKey(str):
    """A step to an entry of a map, as opposed to a field. It is printed in brackets."""

    __slots__ = ()


class IntoYaml(str):
    """A step into the YAML that a string holds. It is not printed."""

    __slots__ = ()


INTO_YAML: Final = IntoYaml("$yaml")

ABSENT: Final[Value] = object()
"""No value at all, which is not the same as null."""


def field_path(route: Route) -> str:
    """Spell a route as Kubernetes does: `spec.containers[0].resources.limits[cpu]`."""
    path = ""
    for step in route:
        if isinstance(step, int | MapKey):
            path += f"[{step}]"
        elif not isinstance(step, IntoYaml):
            path += f".{step}" if path else step
    return shortened(path)


def shortened(text: str) -> str:
    """Cut a name or a message that would flood a report."""
    return text if len(text) <= MAX_SHOWN else f"{text[: MAX_SHOWN - 3]}..."


def value_at(value: Value, route: Route) -> Value:
    """Return what stands at `route` under `value`, or ABSENT."""
    for step in route:
        if type(value) is dict:
            value = value.get(step, ABSENT)
        elif type(value) is list and type(step) is int and 0 <= step < len(value):
            value = value[step]
        else:
            return ABSENT
    return value


def all_values(value: Value, route: Route = ()) -> Iterator[tuple[Route, Value]]:
    """Yield a value and all that it holds, outermost first, each with its route."""
    yield route, value
    if type(value) in (dict, list):
        for step, inner in value.items() if type(value) is dict else enumerate(value):
            yield from all_values(inner, (*route, step))


def text_at(value: Value, *route: str | int) -> str:
    """Return the string at a route, or "" for anything else."""
    found = value_at(value, route)
    return found if type(found) is str else ""


def items_at(value: Value, *route: str | int) -> list[Value]:
    found = value_at(value, route)
    return found if type(found) is list else []


def entries_at(value: Value, *route: str | int) -> dict[str, Value]:
    found = value_at(value, route)
    return found if type(found) is dict else {}


def with_value(holder: Value, route: Route, value: Value) -> Value:
    """Return a copy that has this value at a route. What is off the route is shared."""
    if not route:
        return value
    copy = holder.copy()
    copy[route[0]] = with_value(holder[route[0]], route[1:], value) if route[1:] else value
    return copy
