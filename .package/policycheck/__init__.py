"""Check Kubernetes manifests offline, as the cluster would.

The names in `__all__` are the public API. Everything under `policycheck.engine` is private.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from policycheck.engine.commands.api import (
        PolicycheckError,
        PolicyError,
        Report,
        Resource,
        UsageError,
        Violation,
        check,
        check_text,
    )
else:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that the command loads only what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'policycheck' has no attribute {name!r}")
        from policycheck.engine.commands import api

        return getattr(api, name)


__all__ = [
    "PolicyError",
    "PolicycheckError",
    "Report",
    "Resource",
    "UsageError",
    "Violation",
    "check",
    "check_text",
]
