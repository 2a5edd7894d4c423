"""Decide, for one object, with which requests a bound admission policy is run."""

from typing import Any

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.helpers import matches_selector
from policycheck.engine.evaluation.imported.matching import (
    Match,
    Resource,
    differing_fields,
    match_for,
    selector_keys,
)
from policycheck.engine.evaluation.imported.parameters import MissingParameter, parameters_for
from policycheck.engine.evaluation.imported.pods import pod_made_from
from policycheck.engine.evaluation.imported.policies import AdmissionPolicy
from policycheck.engine.evaluation.imported.request import NAME_LABEL, Formula, Request, labels_of
from policycheck.engine.model.route import Value
from policycheck.engine.policy.model import Operation, Policy, Unanswerable

ADMISSION = Policy("admission")


class Binding:
    """A policy with one of its bindings, for one type of object and one operation."""

    def __init__(
        self,
        policy: AdmissionPolicy,
        spec: dict[str, Any] | None,
        resource: Resource,
        operation: Operation,
        matches: list[Match],
    ) -> None:
        """Without a `spec`, it stands for the binding that the policy lacks."""
        self.policy, self.resource, self.operation = policy, resource, operation
        self._matches = matches
        self.is_bound, spec = spec is not None, spec or {}
        self.actions = spec.get("validationActions", ())
        self.param_ref = spec.get("paramRef") if "paramKind" in policy.spec else None
        self._takes_all = all(match.takes_all for match in matches)
        self._is_direct = self._takes_each_as_it_is()
        self.is_plain = self._is_direct and not isinstance(self, TemplateBinding)
        """Each object of the type is validated once, as it is."""

    @property
    def reads_namespace(self) -> bool:
        is_selective = any(match.namespace_selector for match in self._matches)
        return is_selective or "namespaceObject" in self.policy.words

    def request(self, scope: Value) -> Request:
        """Return the request that all policies share."""
        request: Request | None = scope.get("$request")
        if request is None:
            subject = scope.subject
            shared = subject.policy_scope(ADMISSION)
            if (request := shared.get("$request")) is None:
                request = self.new_request(scope, subject.object, subject.old)
            scope["$request"] = shared["$request"] = request
        return request

    def new_request(self, scope: Value, new: Value, old: Value) -> Request:
        request = Request(params=None)
        request.new, request.old = new, old
        request.written = scope.subject.written if new is scope.subject.object else None
        request.cluster, request.formulas = scope.subject.cluster, self.policy.formulas.by_key
        request.resource = request.matched = self.resource
        is_update = self.operation != "delete" and old is not None
        request.operation = "update" if is_update else self.operation
        request.errors, request.asked = {}, ""
        return request

    def requests(self, scope: Value) -> list[Request]:
        return self.variants_of(self.request(scope))

    def variants_of(self, request: Request) -> list[Request]:
        """Return one for each parameter with which the policy applies."""
        if self._is_direct:
            return [request]
        if (key := f"${id(self)}") not in request:
            try:
                candidates = self._candidates(request)
            except MissingParameter:
                candidates = []
            request[key] = [each for each in candidates if self._meets_conditions(each)]
        variants: list[Request] = request[key]
        return variants

    def refuse_unbound(self, scope: Value) -> bool:
        if self._matched(self.request(scope)):
            raise Unanswerable("no binding names the policy")
        return True

    def why_no_params(self, scope: Value) -> str:
        try:
            self._candidates(self.request(scope))
        except MissingParameter as missing:
            return str(missing)
        return ""

    def _takes_each_as_it_is(self) -> bool:
        enforced = self.policy.enforced
        is_direct = self._takes_all and self._matches[0].hits[0].resource is self.resource
        is_picky = self.policy.conditions or enforced.applies or enforced.params
        return is_direct and self.param_ref is None and not is_picky

    def _candidates(self, request: Request) -> list[Request]:
        matched = self._matched(request)
        if matched is None or not self._applies(request):
            return []
        if matched is not self.resource:
            self._need_no_conversion(matched)
        params = [self.policy.enforced.params]
        if self.param_ref is not None:
            params = parameters_for(request, self.policy.spec["paramKind"], self.param_ref)
        return [request.variant(matched, each) for each in params]

    def _applies(self, request: Request) -> bool:
        """Ask the policy's own engine. A Namespace without `labels` may have any."""
        applies, data = self.policy.enforced.applies, self.policy.enforced.data
        if applies is None:
            return True
        seen = {name: request[name] for name in ("request", "namespaceObject")}
        seen |= {"data": data, "object": request["object"] or request["oldObject"]}
        if applies.run(seen) is True:
            return True
        if request.namespace and not request.given_namespace():
            unknown = {"metadata": {"name": request.namespace}}
            if applies.run(seen | {"namespaceObject": unknown}) is True:
                raise _no_labels(request)
        return False

    def _matched(self, request: Request) -> Resource | None:
        resources = [match.resource_for(request.name) for match in self._matches]
        if self._takes_all or None in resources:
            return None if None in resources else resources[0]
        objects = [request["object"], request["oldObject"]]
        for selector in (match.object_selector for match in self._matches):
            if not any(matches_selector(selector, labels_of(each)) for each in objects if each):
                return None
        for selector in (match.namespace_selector for match in self._matches):
            if selector and not _takes_namespace(selector, request):
                return None
        return resources[0]

    def _need_no_conversion(self, matched: Resource) -> None:
        """Refuse to go on if the policy may read what differs between the two versions."""
        own, other = self.resource.known, matched.known
        if own and other:
            differing = () if own.has_one_shape else differing_fields(own.schema, other.schema)
            if self.policy.words.isdisjoint(differing):
                return
        raise Unanswerable(f"only the server can convert the object to {matched.api_version}")

    def _meets_conditions(self, request: Request) -> bool:
        """A false condition outweighs one that fails."""
        failure: Exception | None = None
        for condition in self.policy.conditions:
            try:
                if answer(condition, request) is False:
                    return False
            except (CelError, Unanswerable) as error:
                failure = failure if isinstance(failure, Unanswerable) else error
        if isinstance(failure, CelError):
            if not self.policy.fails_closed:
                return False
            failure.message = f"in a match condition, {failure.message}"
        if failure:
            raise failure
        return True


class TemplateBinding(Binding):
    """A binding for Pods, run on the pod that a template would make."""

    def request(self, scope: Value) -> Request:
        pods: dict[object, Request] = scope.subject.policy_scope(ADMISSION).setdefault("$pods", {})
        if scope.route not in pods:
            pods[scope.route] = self.new_request(scope, pod_made_from(scope), None)
        return pods[scope.route]

    def requests(self, scope: Value) -> list[Request]:
        return [] if self.policy.rule_id in _broken_by_owner(scope) else super().requests(scope)


def bindings_of(
    policy: AdmissionPolicy, of: Resource, operation: Operation, kind: type[Binding] = Binding
) -> list[Binding]:
    own = match_for(policy.spec["matchConstraints"], of, operation.upper())
    if own is None:
        return []
    if not policy.bindings:
        return [kind(policy, None, of, operation, [own])]
    return [
        kind(policy, spec, of, operation, [own, narrowed])
        for spec in policy.bindings
        if (narrowed := match_for(spec.get("matchResources", {}), of, operation.upper()))
    ]


def answer(formula: Formula, request: Request) -> Value:
    """Raises CelError, or Unanswerable if a cluster might have given a value."""
    request.asked = ""
    try:
        return formula.run(request)
    except CelError as error:
        is_user = error.missing_key == "userInfo" and error.container is request.get("request")
        if asked := "request.userInfo" if is_user else request.asked:
            raise Unanswerable(f"only a cluster knows {asked}") from None
        raise


def _broken_by_owner(scope: Value) -> set[str]:
    """Return the rules that the object itself breaks, which are run before those of its pods."""
    subject = scope.subject
    shared = subject.policy_scope(ADMISSION)
    if "$broken" not in shared:
        failed = (each.finding for each in subject.failures if not each.unanswerable)
        shared["$broken"] = {each.rule for each in (*subject.findings, *failed)}
    broken: set[str] = shared["$broken"]
    return broken


def _takes_namespace(selector: dict[str, Any], request: Request) -> bool:
    is_itself = request.resource.is_namespace
    holder = request["object"] or request["oldObject"] if is_itself else request["namespaceObject"]
    if matches_selector(selector, labels_of(holder)):
        return True
    if not is_itself and selector_keys(selector) != {NAME_LABEL} and not request.given_namespace():
        raise _no_labels(request)
    return False


def _no_labels(request: Request) -> Unanswerable:
    return Unanswerable(f"the Namespace {request.namespace} is not given, so it has no labels")
