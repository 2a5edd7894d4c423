"""Other objects of the set"""

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional
from policycheck.engine.model.route import Value

_LONGEST_NAME = 256


def _set_in(activation: Value) -> Value:
    try:
        return activation["$set"]
    except KeyError:
        raise CelError("only a rule has other objects around it") from None


@function(
    "objects(string, string) -> list<dyn>",
    doc="The objects of a group and kind, as stored: those under `--policy`, then the inputs",
    dialects=POLICY,
    activation=True,
)
def _objects(activation: Value, group: str, kind: str) -> Value:
    return _set_in(activation).objects(group, kind)


@function(
    "lookup(string, string, string, string) -> optional<dyn>",
    doc="One object, by group, kind, namespace and name",
    dialects=POLICY,
    activation=True,
)
def _lookup(activation: Value, group: str, kind: str, namespace: str, name: str) -> Optional:
    found = _set_in(activation).lookup(group, kind, namespace, name)
    return OPTIONAL_NONE if found is None else Optional(found)


@function(
    "nearestName(string, string, string, string) -> optional<string>",
    doc="The name of an object that such a `lookup` only just misses",
    dialects=POLICY,
    steps=5000,
    activation=True,
)
def _nearest_name(activation: Value, group: str, kind: str, namespace: str, name: str) -> Optional:
    found = _set_in(activation).nearest_name(group, kind, namespace, name[:_LONGEST_NAME])
    return OPTIONAL_NONE if found is None else Optional(found)


@function(
    "isGiven(dyn) -> bool",
    doc="Whether one of those objects came from `--policy`",
    dialects=POLICY,
    scans=False,
    activation=True,
)
def _is_given(activation: Value, stored: Value) -> Value:
    return _set_in(activation).is_given(stored)
