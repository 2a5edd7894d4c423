"""Translate admission policies: a rule for each binding, validation and type of object."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from policycheck.engine.cluster.catalog import Catalog, Kind, guess_plural
from policycheck.engine.evaluation.imported.bindings import (
    ADMISSION,
    Binding,
    TemplateBinding,
    bindings_of,
)
from policycheck.engine.evaluation.imported.checks import Annotation, Check
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.imported.matching import Resource
from policycheck.engine.evaluation.imported.mutating import (
    mutate,
    mutate_again,
    mutate_as_created,
    mutate_old,
)
from policycheck.engine.evaluation.imported.pods import POD_OF_TEMPLATE
from policycheck.engine.evaluation.imported.policies import (
    AdmissionPolicy,
    Validation,
    read_policy,
)
from policycheck.engine.evaluation.imported.request import Formulas
from policycheck.engine.model.findings import Severity
from policycheck.engine.model.route import Value
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Operation, Rule
from policycheck.engine.policy.selectors import ObjectType, Selector

_OPERATIONS: tuple[Operation, ...] = ("create", "update", "delete")
_POD = ("v1", "Pod")
_TEMPLATES = Selector(parts=(POD_OF_TEMPLATE,))


class _Step(NamedTuple):
    """Python in the place of an expression or a message."""

    run: Callable[[Value], Value]
    source: str = ""

    def render(self, variables: Variables) -> str:
        return str(self.run(variables))


class Admission:
    def __init__(self, enforced: Sequence[Enforced], catalog: Catalog) -> None:
        formulas = Formulas()
        read = {each: read_policy(each, catalog, formulas) for each in enforced}
        self._policies = [each for each in read.values() if isinstance(each, AdmissionPolicy)]
        self.not_run = {each: why for each, why in read.items() if isinstance(why, str)}
        self._pod = Resource(*_POD, "pods", True, catalog.find(*_POD))

    def rules_for(self, of: ObjectType, kind: Kind | None) -> Iterator[Rule]:
        plural = kind.plural if kind else guess_plural(of.kind)
        resource = Resource(of.api_version, of.kind, plural, not kind or kind.namespaced, kind)
        if resource.is_exempt:
            return
        yield from _mutating([each for each in self._policies if each.mutations], resource)
        for policy in self._policies:
            own = {each: bindings_of(policy, resource, each) for each in _OPERATIONS}
            for binding in (each for listed in own.values() for each in listed):
                yield from _validating(binding)
            if of[:2] != _POD and not policy.mutations:
                yield from self._for_templates(policy, any(e.is_plain for e in own["create"]))

    def _for_templates(self, policy: AdmissionPolicy, takes_owner: bool) -> Iterator[Rule]:
        """A policy that takes all objects of the type may have had its say on their pods.

        It has if it reads their templates, or if an operator completes those from the object.
        """
        if takes_owner and policy.reads_templates:
            return
        for binding in bindings_of(policy, self._pod, "create", TemplateBinding):
            for rule in _validating(binding):
                yield replace(rule, where_incomplete="skip") if takes_owner else rule


def _mutating(policies: Sequence[AdmissionPolicy], resource: Resource) -> Iterator[Rule]:
    """What was done to an object when it was created is still there when it is updated."""

    def rule(binding: Binding, operation: Operation, step: Callable[[Value], bool]) -> Rule:
        return replace(_rule(binding), operation=operation, assertion=_Step(step), mutates=True)

    def bound(policy: AdmissionPolicy, operation: Operation) -> list[Binding]:
        return [each for each in bindings_of(policy, resource, operation) if each.is_bound]

    if first := next((each for policy in policies for each in bound(policy, "create")), None):
        yield rule(first, "update", mutate_old)
    for policy in policies:
        creating, updating = bound(policy, "create"), bound(policy, "update")
        yield from (rule(each, "create", partial(mutate, each)) for each in creating)
        yield from (rule(each, "update", partial(mutate, each)) for each in updating)
        if not updating:
            yield from (rule(each, "update", partial(mutate_as_created, each)) for each in creating)
    for policy in policies:
        if policy.enforced.spec.get("reinvocationPolicy") == "IfNeeded":
            for each in (*bound(policy, "create"), *bound(policy, "update")):
                yield rule(each, each.operation, partial(mutate_again, each))


def _validating(binding: Binding) -> Iterator[Rule]:
    policy = binding.policy
    if not binding.is_bound:
        yield replace(_rule(binding), assertion=_Step(binding.refuse_unbound))
        return
    if binding.param_ref is not None and policy.fails_closed:
        yield replace(
            _rule(binding, "warning" if policy.enforced.is_deployed else "error"),
            assertion=_Step(lambda scope: not binding.why_no_params(scope)),
            message=_Step(binding.why_no_params),
            help=_Step(lambda _: "Give the parameter to --policy, or among the inputs."),
        )
    if "Deny" in binding.actions or "Warn" in binding.actions:
        severity: Severity = "error" if "Deny" in binding.actions else "warning"
        yield from (_checking(Check(binding, each), severity) for each in policy.validations)
    # One that fails denies the request, whatever the binding's actions.
    for formula in policy.annotations if policy.fails_closed else ():
        yield _checking(Annotation(binding, Validation(formula)), "error")


def _checking(check: Check, severity: Severity) -> Rule:
    binding = check.binding
    return replace(
        _rule(binding, severity),
        when=None if binding.is_plain else _Step(lambda scope: bool(binding.requests(scope))),
        each=None if binding.is_plain else _Step(binding.requests),
        assertion=check,
        message=check,
        field=check,
        points_at_failures=True,
        help=_Step(check.help),
    )


def _rule(binding: Binding, severity: Severity = "error") -> Rule:
    of, policy = binding.resource, binding.policy
    is_of_template = isinstance(binding, TemplateBinding)
    severity = "warning" if policy.enforced.doubt else severity
    return Rule(
        policy.rule_id,
        ADMISSION,
        selectors=(_TEMPLATES if is_of_template else Selector((of.api_version,), (of.kind,)),),
        operation=None if is_of_template else binding.operation,
        where_incomplete="warn",
        severity=severity,
        failure_severity=severity,
        sources=lambda: policy.sources,
        file=policy.enforced.file,
    )
