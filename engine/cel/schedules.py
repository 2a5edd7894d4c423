"""Cron schedules and time zones, as Go's robfig/cron and time packages read them."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_DESCRIPTORS = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")


class _Field(NamedTuple):
    name: str
    lowest: int
    highest: int
    words: str = ""


_FIELDS = (
    _Field("minute", 0, 59),
    _Field("hour", 0, 23),
    _Field("day of the month", 1, 31),
    _Field("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    _Field("day of the week", 0, 6, "sun mon tue wed thu fri sat"),
)


@cache
def time_zones() -> frozenset[str]:
    """Return the names in the tzdata package, so that the answer is the same on every machine."""
    return frozenset((files("tzdata") / "zones").read_text().split())


def cron_error(schedule: str, is_duration: Callable[[str], bool]) -> str:
    if schedule.startswith("@every "):
        return "" if is_duration(schedule[7:]) else "@every takes a duration such as 5m or 24h"
    if schedule.startswith("@"):
        return "" if schedule in _DESCRIPTORS else f"use one of {', '.join(_DESCRIPTORS)} or @every"
    written = schedule.split()
    if len(written) != len(_FIELDS):
        return f"it needs 5 fields, and has {len(written)}"
    for text, field in zip(written, _FIELDS, strict=True):
        for item in filter(None, text.split(",")):
            try:
                _check_item(item, field)
            except ValueError as error:
                return f'the {field.name} "{item}" {error}'
    return ""


def _check_item(item: str, field: _Field) -> None:
    span, *steps = item.split("/")
    ends = span.split("-")
    if len(steps) > 1 or (steps and not _number(steps[0])):
        raise ValueError("needs one step above 0")
    if ends[0] in ("*", "?"):
        return
    words = field.words.split()
    numbers = [
        words.index(end.lower()) + field.lowest if end.lower() in words else _number(end)
        for end in ends
    ]
    known = [n for n in numbers if n is not None and field.lowest <= n <= field.highest]
    if len(known) != len(ends) or len(ends) > 2:
        by_name = f" or {words[0]}-{words[-1]}" if words else ""
        raise ValueError(f"is not within {field.lowest}-{field.highest}{by_name}")
    if known[0] > known[-1]:
        raise ValueError("runs backwards")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\+?[0-9]{1,18}", text) else None
