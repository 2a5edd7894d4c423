"""CRDs and admission policies"""

from collections.abc import Iterable

from policycheck.engine.cel.budget import with_fresh_budget
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.library.regex import Pattern
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import MapKey, Value, field_path

_FAULTS = "(map<string, dyn>) -> list<map<string, dyn>>"


def _profile_in(activation: Value) -> Profile:
    """`eval` has no object under check."""
    try:
        profile: Profile = activation["$subject"].profile
    except KeyError:
        return Profile()
    return profile


def _as_maps(faults: Iterable[Finding]) -> list[Value]:
    """A schema of any size is worked through, and each expression in it has a budget of its own."""
    return [
        {
            "field": field_path(
                tuple(MapKey(f"'{s}'") if isinstance(s, MapKey) else s for s in fault.route)
            ),
            "message": fault.message,
            "help": fault.help or "",
            "offset": -1 if fault.offset is None else fault.offset,
        }
        for fault in with_fresh_budget(list[Finding], faults)
    ]


@function(
    f"checkCrdRules{_FAULTS}",
    doc="Why the server would refuse the `x-kubernetes-validations` of this `openAPIV3Schema`: "
    "a `field`, `offset`, `message` and `help` for each fault of type or cost",
    dialects=POLICY,
    activation=True,
)
def _check_crd_rules(activation: Value, schema: dict[str, Value]) -> list[Value]:
    from policycheck.engine.cluster.crd_faults import rule_faults

    return _as_maps(rule_faults(schema, _profile_in(activation)))


@function(
    f"checkCrdDefaults{_FAULTS}",
    doc="The same for the defaults that break their own schemas",
    dialects=POLICY,
)
def _check_crd_defaults(schema: dict[str, Value]) -> list[Value]:
    from policycheck.engine.cluster.crd_faults import default_faults

    return _as_maps(default_faults(schema))


@function(
    "crdChanges(map<string, dyn>, map<string, dyn>) -> list<map<string, dyn>>",
    doc="What the second `spec` of a CRD refuses or drops that the first took, in the same form",
    dialects=POLICY,
)
def _crd_changes(old: dict[str, Value], new: dict[str, Value]) -> list[Value]:
    from policycheck.engine.cluster.crd_changes import breaking_changes

    return _as_maps(breaking_changes(old, new))


@function(
    f"checkAdmissionCel{_FAULTS}",
    doc="The same for the expressions of an admission policy's `spec`, or of a webhook",
    dialects=POLICY,
    activation=True,
)
def _check_admission_cel(activation: Value, spec: dict[str, Value]) -> list[Value]:
    from policycheck.engine.cluster.admission_faults import expression_faults

    return _as_maps(expression_faults(spec, _profile_in(activation)))


@function(
    "schemaAt(map<string, dyn>, string) -> optional<dyn>",
    doc="The part of a CRD's schema that a path such as `.spec['a.b']` leads to",
    dialects=POLICY,
    steps=100,
)
def _schema_at(schema: dict[str, Value], path: str) -> Optional:
    from policycheck.engine.cluster.schema import Mode, SchemaOrigin, node_for

    found = node_for(schema, SchemaOrigin(Mode.CRD, pool={})).follow(path)
    return Optional(found[1].keywords) if found else OPTIONAL_NONE


@function("isRegex(string) -> bool", doc="Whether Go takes the text as a pattern", dialects=POLICY)
def _is_regex(text: str) -> bool:
    try:
        Pattern(text).program()
    except CelLimitError:
        raise
    except CelError as error:
        return "too large" in error.message  # for us, which is not too large for Go
    return True
