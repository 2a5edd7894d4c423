"""The ids that policycheck reports by itself, as `schemas/own-rules/` describes them."""

import os
from functools import cache

from policycheck.engine.documents.files import files_under
from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.route import Value
from policycheck.engine.policy.data import read_data

SCHEMA_RULES = (
    "unknown-field",
    "field-type",
    "required-field",
    "field-value",
    "null-field",
    "repeated-key",
    "served-version",
)
"""Each owner of schemas has these, as in `kubernetes/unknown-field`."""


@cache
def own_rules() -> dict[str, Value]:
    """Return each id with its `description`, `severity`, and a `bad` and a `good` example."""
    files = files_under(os.path.join(PACKAGE, "schemas", "own-rules"))
    return {rule_id: entry for name in files for rule_id, entry in read_data(name).items()}


def own_entry(rule_id: str) -> Value:
    family, _, name = rule_id.partition("/")
    keys = (rule_id, f"*/{name}" if family != "admission" else "", f"{family}/*")
    return next(filter(None, map(own_rules().get, keys)), {})


def ids_of(family: str) -> list[str]:
    return [each for each in own_rules() if each.startswith(f"{family}/")]


def ids_of_a_check() -> list[str]:
    """Return those that a check of manifests can report, and that are the same in every check."""
    of_others = ("*", "policy", "record", "config", "upgrade", "crd", "admission")
    return [each for each in own_rules() if each.partition("/")[0] not in of_others]
