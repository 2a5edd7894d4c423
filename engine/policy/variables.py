"""The one table of the variables that a rule sees, for the evaluator, lint and export alike."""

from typing import Literal, NamedTuple


class Variable(NamedTuple):
    seen_in: Literal["policy", "place", "rule"]
    """Those of a policy are seen everywhere, also in its functions and its top-level `let`."""
    differs_by_object: bool = True
    type: str | None = None
    """In CEL's notation, unless it follows from the schema of what the rule matches."""
    not_on_a_server: str | None = None
    """Why a rule that reads it cannot be exported."""
    only_with: str | None = None
    """The key that a rule needs to have it."""


_LACKING = "which a server does not have"

VARIABLES = {
    "object": Variable("policy"),
    "oldObject": Variable("policy"),
    "params": Variable("policy", differs_by_object=False),
    "versions": Variable("policy", differs_by_object=False, type="map<string, string>"),
    "knownKinds": Variable(
        "policy",
        differs_by_object=False,
        type="map<string, list<string>>",
        not_on_a_server=_LACKING,
    ),
    "file": Variable("policy", type="string", not_on_a_server="and a server sees no files"),
    "objectSize": Variable("policy", type="int", not_on_a_server=_LACKING),
    "self": Variable("place"),
    "oldSelf": Variable("place"),
    "root": Variable("place"),
    "oldRoot": Variable("place"),
    "parent": Variable("place"),
    "key": Variable("place"),
    "path": Variable("place"),
    "incomplete": Variable("place"),
    "removed": Variable("place", not_on_a_server=_LACKING),
    "item": Variable("rule", only_with="each"),
    "first": Variable("rule", only_with="unique"),
}

POLICY_VARIABLES = tuple(name for name, each in VARIABLES.items() if each.seen_in == "policy")
PLACE_VARIABLES = tuple(name for name, each in VARIABLES.items() if each.seen_in == "place")

SET_FUNCTIONS = frozenset(
    ("objects", "lookup", "nearestName", "deployedWith", "wasRemoved", "removedObjects"),
)
"""The functions that read other objects."""

DIFFERS_BY_OBJECT = frozenset(
    (
        *(name for name in POLICY_VARIABLES if VARIABLES[name].differs_by_object),
        *("deployedWith", "isDeployedWith", "deployer", "isNamespaced"),
        *("deployedBy", "wayOfApplying"),
    )
)
"""A `let` that uses none of these is computed once for a set, unless it looks up a namesake."""
