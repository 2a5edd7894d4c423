"""What is known of Kubernetes and kustomize below the level of rules. No config changes it."""

import json
from functools import cache
from pathlib import Path

from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.route import Value

_FILES = ("kubernetes/traits.json", "snapshot.json", "kustomize/inputs.json")


def trait(name: str) -> Value:
    return _traits()[name]


@cache
def _traits() -> dict[str, Value]:
    files = (json.loads(Path(PACKAGE, "schemas", name).read_bytes()) for name in _FILES)
    return {name: value for each in files for name, value in each.items()}
