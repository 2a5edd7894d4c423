"""What can go wrong in a CEL expression."""

from policycheck.engine.model.route import Value


class CelError(Exception):
    """An expression has no value.

    `offset` counts in `source`, which is that of a `let` if the error arose there. For a missing
    key, `container` is the map that lacks it. `path` spells the value at fault, with loop
    variables replaced by what they stood for: `self.containers[1].image`.
    """

    source: str | None = None
    missing_key: Value = None
    container: Value = None
    path: str | None = None

    def __init__(self, message: str, hint: str | None = None, offset: int | None = None) -> None:
        self.message = message
        self.hint = hint
        self.offset = offset

    def __str__(self) -> str:
        return self.message


class CelSyntaxError(CelError):
    """The text is not CEL."""


class CelLimitError(CelError):
    """An expression is too long, deep or costly. No operator or macro absorbs this."""


class NotChecked(CelError):
    """A rule says that it cannot tell."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        """Unlike `message`, it does not gain the expression on its way up."""


def with_caret(source: str, offset: int) -> str:
    """Return the line of `source` that holds `offset`, above a caret that points at it."""
    start = max(source.rfind("\n", 0, offset) + 1, offset - 70)
    line = source[start : start + 100].partition("\n")[0]
    shown = "".join(char if char.isprintable() else " " for char in line)
    return f"{shown}\n{' ' * (offset - start)}^"
