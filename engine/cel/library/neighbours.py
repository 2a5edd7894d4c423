"""Other objects of the set"""

from policycheck.engine.cel.errors import CelError, NotChecked
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional
from policycheck.engine.model.route import Value

_LONGEST_NAME = 256


def _set_in(activation: Value) -> Value:
    try:
        return activation["$set"]
    except KeyError:
        raise CelError("only a rule has other objects around it") from None


def _subject_in(activation: Value) -> Value:
    _set_in(activation)
    return activation["$subject"]


def _source_in(activation: Value) -> Value:
    return _subject_in(activation).source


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
    doc="One object, by group, kind, namespace and name. Of namesakes, the nearest",
    dialects=POLICY,
    activation=True,
)
def _lookup(activation: Value, group: str, kind: str, namespace: str, name: str) -> Optional:
    members, subject = _set_in(activation), activation["$subject"]
    if (found := members.lookup(group, kind, namespace, name, subject.source)) is None:
        return OPTIONAL_NONE
    subject.has_read_namesake |= members.may_have_namesakes(group, kind, found)
    return Optional(found)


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


@function(
    "deployedWith(string, string) -> list<dyn>",
    doc="Those `objects` that are known to be deployed together with this one",
    dialects=POLICY,
    activation=True,
)
def _deployed_with(activation: Value, group: str, kind: str) -> Value:
    return _set_in(activation).deployed_with(_source_in(activation), group, kind)


@function(
    "isDeployedWith(dyn) -> bool",
    doc="Whether that holds for one of the set's objects",
    dialects=POLICY,
    scans=False,
    activation=True,
)
def _is_deployed_with(activation: Value, stored: Value) -> Value:
    return _set_in(activation).is_deployed_with(_source_in(activation), stored)


@function(
    "wasRemoved(string, string, string, string) -> bool",
    doc="Whether the change removes or renames the object that such a `lookup` misses",
    dialects=POLICY,
    activation=True,
)
def _was_removed(activation: Value, group: str, kind: str, namespace: str, name: str) -> Value:
    return _set_in(activation).was_removed(group, kind, namespace, name, _source_in(activation))


@function(
    "documents(string) -> list<dyn>",
    doc="The mappings that are no objects, such as Helm values, in files that fit a glob",
    dialects=POLICY,
    activation=True,
)
def _documents(activation: Value, pattern: str) -> Value:
    return _set_in(activation).documents(pattern)


@function(
    "removedObjects(string, string) -> list<dyn>",
    doc="The objects of a group and kind that the change takes out of the set",
    dialects=POLICY,
    activation=True,
)
def _removed_objects(activation: Value, group: str, kind: str) -> Value:
    return _set_in(activation).removed_objects(group, kind)


@function(
    "notChecked(string) -> bool",
    doc="Lists the rule as not checked on this object, for the reason given. As with an error, "
    "an operand that decides `&&` or `||` by itself wins",
    dialects=POLICY,
    activation=True,
)
def _not_checked(_: Value, reason: str) -> bool:
    raise NotChecked(reason)


@function(
    "deployer() -> string",
    doc="What applies this object: `flux`, `argocd`, `helm`, or `''` if nothing tells",
    dialects=POLICY,
    activation=True,
)
def _deployer(activation: Value) -> Value:
    return _source_in(activation).destination.deployer


@function(
    "isNamespaced() -> bool",
    doc="Whether this object's kind is known to have a namespace",
    dialects=POLICY,
    activation=True,
)
def _is_namespaced(activation: Value) -> bool:
    kind = _subject_in(activation).kind
    return bool(kind and kind.namespaced and not kind.is_from_catalog)


@function(
    "isKnownVersion(string) -> bool",
    doc="Whether a component's version is stated or pinned, and not merely assumed",
    dialects=POLICY,
    activation=True,
)
def _is_known_version(activation: Value, component: str) -> Value:
    return _subject_in(activation).profile.knows(component)


@function(
    "deployedBy() -> dyn",
    doc="The Kustomization, HelmRelease or Application that applies this object, or `{}`",
    dialects=POLICY,
    activation=True,
)
def _deployed_by(activation: Value) -> Value:
    return _source_in(activation).destination.declared_by or {}


@function(
    "wayOfApplying() -> string",
    doc="`client`, `server`, `typed-server`, `replace` or `patch`. Where two ways are possible "
    "the rule runs for each, and an error that only one gives is a warning",
    dialects=POLICY,
    activation=True,
)
def _way_of_applying(activation: Value) -> Value:
    subject = _subject_in(activation)
    subject.has_read_way = True
    return str(subject.way)
