"""What a check says about a value, before it has a file and a line."""

from typing import Literal, NamedTuple

from policycheck.engine.model.route import Route, Value

Severity = Literal["error", "warning", "note"]
RANK: dict[str, int] = {"note": 0, "warning": 1, "error": 2}

MAX_FINDINGS = 10_000
"""In one object. Past that the check of it stops."""
TOO_MANY = f"it has more than {MAX_FINDINGS:,} violations"
UNFINISHED = "limit/unfinished"
HIDING = ("yaml/syntax", UNFINISHED)
"""These hide other violations, so no ignore comment or baseline accepts them."""


class Edit(NamedTuple):
    """One step of a repair. `value` is the new value for `set` and the new key for `rename`."""

    action: Literal["set", "remove", "rename", "quote"]
    route: Route
    value: Value = None


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str
    route: Route = ()
    help: str | None = None
    from_schema: bool = False
    """A schema's finding yields to a rule's on the same field."""
    misshapen: bool = False
    """A wrong type or a missing field, which explains the evaluation errors that it causes."""
    at_key: bool = False
    """The fault is in the key, not in its value."""
    offset: int | None = None
    """Where the fault is inside a string value, in code points from 0."""
    edits: tuple[Edit, ...] = ()
    is_change: bool = False
    """It comes from comparing with the old object, whose value is worth showing."""
    written_at: Route | None = None
    """Where the manifest has `route`, if the server holds a list in another order."""

    @property
    def place(self) -> Route:
        return self.route if self.written_at is None else self.written_at


def unfinished(reason: object, what: str = "object") -> Finding:
    """What has not been checked to the end does not pass."""
    message = f"this {what} was not checked to the end: {reason}"
    return Finding(UNFINISHED, "error", message)
