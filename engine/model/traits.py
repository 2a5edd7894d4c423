"""What is known of Kubernetes' kinds and fields below the level of rules."""

import json
from functools import cache
from pathlib import Path

from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.route import Value


def trait(name: str) -> Value:
    """Return an entry of `schemas/kubernetes/traits.json`."""
    return _traits()[name]


@cache
def _traits() -> Value:
    return json.loads(Path(PACKAGE, "schemas/kubernetes/traits.json").read_bytes())
