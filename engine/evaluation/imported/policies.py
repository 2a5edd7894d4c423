"""Read the admission policies and bindings that stand in the cluster."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from policycheck.engine.cel.analysis import called_functions, free_variables, is_known_function
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents import locating
from policycheck.engine.documents.index import group_of
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.imported.mutations import MUTATING, mutation_source
from policycheck.engine.evaluation.imported.request import AUTHORIZER_METHODS, Formula, Formulas
from policycheck.engine.evaluation.imported.trees import SERVER, preload
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value, entries_at, items_at, text_at, value_at

GROUP = "admissionregistration.k8s.io"
POLICY, BINDING = "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"

_EXPRESSIONS = (
    ("matchConditions", "expression"),
    ("variables", "expression"),
    ("validations", "expression"),
    ("validations", "messageExpression"),
    ("auditAnnotations", "valueExpression"),
)
_VARIABLES = {"object", "oldObject", "request", "namespaceObject", "authorizer", "variables"}
_SHARED_KEYS = (
    *("matchConstraints", "matchConditions", "failurePolicy", "paramKind"),
    *("variables", "validations", "auditAnnotations"),
)
# Without one of these, an object that the server would refuse would check nothing here.
_NEEDED: dict[str, tuple[Route, ...]] = {
    POLICY: (("metadata", "name"), ("spec", "matchConstraints", "resourceRules")),
    BINDING: (("spec", "policyName"), ("spec", "validationActions")),
}


class Validation(NamedTuple):
    formula: Formula
    message: str = ""
    message_formula: Formula | None = None


class AdmissionPolicy:
    def __init__(self, enforced: Enforced, stored: dict[str, Any], formulas: Formulas) -> None:
        self.enforced, self.name = enforced, enforced.name
        self.spec: dict[str, Any] = stored["spec"]
        self.fails_closed = self.spec.get("failurePolicy") != "Ignore"
        self.bindings: list[dict[str, Any]] = []
        self.sources = [source for _, source in _expressions(stored)]
        self._formulas = formulas

    @cached_property
    def mutations(self) -> list[tuple[str, Formula]]:
        """Each with its `patchType`."""
        return [
            (text_at(each, "patchType"), Formula(mutation_source(each), self._variables, MUTATING))
            for each in items_at(self.enforced.spec, "mutations")
        ]

    @cached_property
    def conditions(self) -> list[Formula]:
        return [Formula(each["expression"], {}) for each in self.spec.get("matchConditions", ())]

    @cached_property
    def validations(self) -> list[Validation]:
        return [
            Validation(
                Formula(each["expression"], self._variables),
                each.get("message", ""),
                Formula(source, self._variables)
                if (source := each.get("messageExpression"))
                else None,
            )
            for each in self.spec.get("validations", ())
        ]

    @cached_property
    def annotations(self) -> list[Formula]:
        written = self.spec.get("auditAnnotations", ())
        return [Formula(each["valueExpression"], self._variables) for each in written]

    @cached_property
    def _variables(self) -> dict[str, str]:
        keys: dict[str, str] = {}
        for each in self.spec.get("variables", ()):
            keys[each["name"]] = self._formulas.key_for(Formula(each["expression"], keys))
        return keys


def require_sound(given: Sequence[Manifest], catalog: Catalog) -> None:
    """Raises PolicyError for a policy or binding that cannot mean what its author wanted."""
    own = (
        e for e in given if e.value["kind"] in _NEEDED and group_of(e.value["apiVersion"]) == GROUP
    )
    faults = [
        _fault(e, manifest) for manifest in own for e in _admitted(manifest.value, catalog)[1]
    ]
    if faults:
        raise PolicyError(faults)


def read_policy(enforced: Enforced, catalog: Catalog, formulas: Formulas) -> AdmissionPolicy | str:
    """Return the policy, or why it cannot be run."""

    def as_object(kind: str, spec: Value) -> Value:
        return {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec}

    spec = {key: each for key, each in enforced.spec.items() if key in _SHARED_KEYS}
    known = {"params"} if enforced.params is not None else set()
    stored, faults = _admitted(as_object(POLICY, spec), catalog, known)
    bindings = [
        _admitted(
            as_object(BINDING, {"validationActions": ["Deny"], **entries_at(e), "policyName": "a"}),
            catalog,
        )
        for e in enforced.bindings
    ]
    if fault := next(iter([*faults, *(each for _, own in bindings for each in own)]), None):
        return f"it cannot be run: {fault.message}"
    policy = AdmissionPolicy(enforced, stored, formulas)
    policy.bindings += (each["spec"] for each, _ in bindings)
    try:
        assert policy.mutations is not None
    except CelError as error:
        return f"it cannot be run: {error.message}"
    return policy


def _admitted(
    value: Value, catalog: Catalog, variables: Collection[str] = ()
) -> tuple[dict[str, Any], list[Finding]]:
    admitted = admit(value, None, catalog.find(f"{GROUP}/v1", value["kind"]))
    preload(source for _, source in _expressions(admitted.object))
    return admitted.object, admitted.findings or list(_own_faults(admitted.object, variables))


def _expressions(stored: dict[str, Any]) -> Iterator[tuple[Route, str]]:
    for section, key in _EXPRESSIONS:
        entries = value_at(stored, ("spec", section))
        for index, entry in enumerate(entries if type(entries) is list else ()):
            if type(source := value_at(entry, (key,))) is str:
                yield ("spec", section, index, key), source


def _own_faults(stored: dict[str, Any], further: Collection[str]) -> Iterator[Finding]:
    def invalid(
        message: str, route: Route, hint: str | None = None, at: int | None = None
    ) -> Finding:
        return Finding("policy/invalid", "error", message, route, hint, offset=at)

    for route in _NEEDED[stored["kind"]]:
        if type(value_at(stored, route)) not in (str, list):
            yield invalid(f"{'.'.join(map(str, route))} is required", route)
    declared = {*_VARIABLES, *further} | ({"params"} if "paramKind" in stored["spec"] else set())
    for route, source in _expressions(stored):
        try:
            variables, functions = free_variables(source, SERVER), called_functions(source, SERVER)
        except CelError as error:
            yield invalid(error.message, route, error.hint, error.offset)
            continue
        for name, at in functions.items():
            if not (is_known_function(name, SERVER) or name in AUTHORIZER_METHODS):
                yield invalid(f"an admission policy has no function {name}()", route, None, at)
        for name in sorted(variables.keys() - declared):
            hint = "give the policy a paramKind" if name == "params" else None
            yield invalid(f"the policy has no variable {name}", route, hint, variables[name])


def _fault(finding: Finding, manifest: Manifest) -> Fault:
    at = locating.locate(finding, manifest)
    return Fault(at.file, at.line, at.column, at.message, at.help, path=at.path)
