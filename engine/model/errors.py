"""Reasons why a job cannot be done. A fault in a manifest is a violation, never one of these."""

from collections.abc import Sequence
from typing import NamedTuple


class PolicycheckError(Exception):
    """The job could not be done. The text names the cause and the place."""


class UsageError(PolicycheckError):
    """An argument names something that does not exist or cannot be used."""


class Fault(NamedTuple):
    """Something wrong at one place of a policy, schema or config file."""

    file: str
    line: int
    column: int
    message: str
    help: str | None = None
    rule: str = "policy/invalid"
    path: str = ""

    def __str__(self) -> str:
        text = f"{self.file}:{self.line}:{self.column}: {self.message}"
        return f"{text}\n  help: {self.help}" if self.help else text


class PolicyError(PolicycheckError):
    """A policy, schema or config file is broken."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults)
        self.faults = tuple(faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))
