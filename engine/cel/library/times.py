"""Timestamps and durations"""

import re
from collections.abc import Callable

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import function
from policycheck.engine.cel.operators import checked_duration, checked_timestamp, truncated_quotient
from policycheck.engine.cel.values import SECOND, Duration, Timestamp
from policycheck.engine.model.route import Value

_UNITS = {"ns": 1, "us": 10**3, "µs": 10**3, "μs": 10**3, "ms": 10**6}
_UNITS |= {"s": SECOND, "m": 60 * SECOND, "h": 3600 * SECOND}
_AMOUNT = r"(?=\.?[0-9])0*+([0-9]{0,20}+)(?:\.([0-9]*+))?(ns|us|µs|μs|ms|s|m|h)"
_RFC_3339 = (
    r"(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?"
    r"(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))"
)
_FOUR_CENTURIES = 146097 * 86400  # after which the calendar repeats


@function(
    "duration(T) -> duration",
    each="string duration",
    doc="Reads `1h30m`, with the units `h`, `m`, `s`, `ms`, `us` and `ns`",
    steps=25,
    folds=True,
)
def parse_duration(text: str | Duration) -> Duration:
    if not isinstance(text, str):
        return text
    spend(4 * len(text))
    if not re.fullmatch(f"[+-]?(?:0|(?:{_AMOUNT})+)", text):
        raise CelError("the string is not a duration", "write it like 90s or 1h30m; a day is 24h")
    total = 0
    for whole, fraction, unit in re.findall(_AMOUNT, text):
        digits = fraction[:18]
        total += int(whole + digits or "0") * _UNITS[unit] // 10 ** len(digits)
    return checked_duration(-total if text[0] == "-" else total)


@function(
    "timestamp(T) -> timestamp",
    each="string int timestamp",
    doc="Reads RFC 3339 (`2026-01-31T12:00:00Z`), or seconds since 1970",
    steps=40,
    folds=True,
)
def parse_timestamp(text: str | int) -> Timestamp:
    from datetime import datetime

    if not isinstance(text, str):
        return text if isinstance(text, Timestamp) else checked_timestamp(text * SECOND)
    match = re.fullmatch(_RFC_3339, text, re.ASCII)
    try:
        year, month, day, hour, minute, second = map(int, match.groups()[:6] if match else ())
        since_1970 = datetime(year, month, day, hour, minute, second) - datetime(1970, 1, 1)
    except ValueError:
        match = None
    if match is None:
        raise CelError("the string is not a timestamp", "write it like 2026-01-31T12:00:00Z")
    fraction, sign, hours, minutes = match.groups("0")[6:]
    offset = (int(hours) * 3600 + int(minutes) * 60) * (-1 if sign == "-" else 1)
    seconds = int(since_1970.total_seconds()) - offset
    return checked_timestamp(seconds * SECOND + int(fraction[:9].ljust(9, "0")), offset)


def _local_time(moment: Timestamp, zone: str) -> tuple[Value, int]:
    """Return the time on a clock in `zone`, and the years to add, as Python's end at 9999."""
    from datetime import UTC, datetime, timedelta

    seconds, fraction = divmod(moment, SECOND)
    eras = 1 if seconds > 2 * 10**11 else -1 if seconds < -6 * 10**10 else 0
    utc = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(
        seconds=seconds - eras * _FOUR_CENTURIES, microseconds=fraction // 1000
    )
    if zone in ("", "UTC"):
        return utc, 400 * eras
    if match := re.fullmatch(r"([+-]?)([0-9]{1,2}):([0-9]{1,2})", zone):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return utc - offset if match[1] == "-" else utc + offset, 400 * eras
    return utc.astimezone(_zone_named(zone)), 400 * eras


def _zone_named(name: str) -> Value:
    from zoneinfo import ZoneInfo

    spend(500)
    try:
        if re.fullmatch(r"[A-Z][-+\w]{0,30}(/[A-Z][-+\w]{0,30}){0,2}", name, re.ASCII):
            return ZoneInfo(name)
    except (KeyError, ValueError, OSError, ImportError):
        spend(2000)
    raise CelError("there is no such time zone", "write it like Europe/Paris or +01:00")


def _timestamp_field(name: str, doc: str, read: Callable[[Value], int]) -> None:
    @function(f"timestamp.{name}() -> int", f"timestamp.{name}(string) -> int", doc=doc, steps=30)
    def field(moment: Timestamp, zone: str = "UTC") -> int:
        local, years = _local_time(moment, zone)
        return read(local) + (years if name == "getFullYear" else 0)


def _duration_field(name: str, unit: str) -> None:
    @function(f"duration.{name}() -> int", doc=f"The whole length in {name[3:].lower()}")
    def field(length: Duration) -> int:
        return truncated_quotient(length, _UNITS[unit])


_timestamp_field("getFullYear", "The year, in UTC or a zone such as `+01:00`", lambda t: t.year)
_timestamp_field("getMonth", "From 0", lambda t: t.month - 1)
_timestamp_field("getDayOfYear", "From 0", lambda t: t.timetuple().tm_yday - 1)
_timestamp_field("getDayOfMonth", "From 0", lambda t: t.day - 1)
_timestamp_field("getDate", "The day of the month, from 1", lambda t: t.day)
_timestamp_field("getDayOfWeek", "From 0, which is Sunday", lambda t: t.isoweekday() % 7)
_timestamp_field("getHours", "0 to 23", lambda t: t.hour)
_timestamp_field("getMinutes", "0 to 59", lambda t: t.minute)
_timestamp_field("getSeconds", "0 to 59", lambda t: t.second)
_timestamp_field("getMilliseconds", "0 to 999", lambda t: t.microsecond // 1000)
_duration_field("getHours", "h")
_duration_field("getMinutes", "m")
_duration_field("getSeconds", "s")
_duration_field("getMilliseconds", "ms")
