"""The message of a failed validation, which CRDs and admission policies choose in the same way."""

from contextlib import suppress

from policycheck.engine.cel.errors import CelError
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Computed

_LONGEST = 5 * 1024


def message_of(computed: Computed | None, activation: Variables, fixed: str, failed: str) -> str:
    """Take the `messageExpression` if it gives one line, or else the `message`, or `failed`."""
    with suppress(CelError):
        text = computed.run(activation) if computed else None
        line = text.strip() if type(text) is str else ""
        if line and "\n" not in line and len(line.encode()) <= _LONGEST:
            return line
    return fixed.strip() or " ".join(failed.split())
