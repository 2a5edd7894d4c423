"""Translate admission policies: a rule for each binding, validation and type of object."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.helpers import matches_selector
from policycheck.engine.cel.values import to_json
from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Catalog, Kind, guess_plural
from policycheck.engine.documents.index import DEFAULT_NAMESPACE, group_of, metadata_text
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.imported.matching import (
    Match,
    Resource,
    differing_fields,
    match_for,
    selector_keys,
)
from policycheck.engine.evaluation.imported.messages import message_of
from policycheck.engine.evaluation.imported.mutations import mutated
from policycheck.engine.evaluation.imported.pods import POD_SPEC, in_template, pod_made_from
from policycheck.engine.evaluation.imported.policies import (
    AdmissionPolicy,
    Validation,
    read_policy,
)
from policycheck.engine.evaluation.imported.request import (
    NAME_LABEL,
    Formula,
    Formulas,
    Request,
    as_served,
    labels_of,
)
from policycheck.engine.model.findings import Severity
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Operation, Policy, Rule, Unanswerable
from policycheck.engine.policy.selectors import ObjectType, Selector

_POLICY = Policy("admission")
_OPERATIONS: tuple[Operation, ...] = ("create", "update", "delete")
_POD = ("v1", "Pod")
_TEMPLATES = Selector(parts=(POD_SPEC,))


class _Step(NamedTuple):
    """Python in the place of an expression or a message."""

    run: Callable[[Value], Value]
    source: str = ""

    def render(self, variables: Variables) -> str:
        return str(self.run(variables))


class _Missing(Exception):
    """A binding's parameter cannot be had, for this reason."""


class Admission:
    def __init__(self, enforced: Sequence[Enforced], catalog: Catalog) -> None:
        self._formulas = Formulas()
        read = {each: read_policy(each, catalog, self._formulas) for each in enforced}
        self._policies = [each for each in read.values() if isinstance(each, AdmissionPolicy)]
        self.not_run = {each: why for each, why in read.items() if isinstance(why, str)}
        self._pod = Resource(*_POD, "pods", True, catalog.find(*_POD))

    def rules_for(self, of: ObjectType, kind: Kind | None) -> Iterator[Rule]:
        plural = kind.plural if kind else guess_plural(of.kind)
        resource = Resource(of.api_version, of.kind, plural, not kind or kind.namespaced, kind)
        for policy in () if resource.is_exempt else self._policies:
            own = {each: self._bindings(policy, resource, each) for each in _OPERATIONS}
            yield from (rule for listed in own.values() for each in listed for rule in each.rules())
            # One that takes all objects of this type has said what it thinks of their templates.
            is_covered = any(each.is_plain for each in own["create"])
            if of[:2] != _POD and not (is_covered or policy.mutations):
                for each in self._bindings(policy, self._pod, "create"):
                    yield from each.for_templates(own["create"]).rules()

    def _bindings(self, policy: AdmissionPolicy, of: Resource, op: Operation) -> "list[_Binding]":
        own = match_for(policy.spec["matchConstraints"], of, op.upper())
        if own is None:
            return []
        if not policy.bindings:
            return [_Binding(policy, None, of, op, [own], self._formulas)]
        return [
            _Binding(policy, spec, of, op, [own, narrowed], self._formulas)
            for spec in policy.bindings
            if (narrowed := match_for(spec.get("matchResources", {}), of, op.upper()))
        ]


class _Binding:
    def __init__(
        self,
        policy: AdmissionPolicy,
        spec: dict[str, Any] | None,
        resource: Resource,
        operation: Operation,
        matches: list[Match],
        formulas: Formulas,
    ) -> None:
        self.policy, self._resource, self._formulas = policy, resource, formulas
        self._operation, self._matches = operation, matches
        self._is_bound, spec = spec is not None, spec or {}
        self._actions = spec.get("validationActions", ())
        self._param_ref = spec.get("paramRef") if "paramKind" in policy.spec else None
        self._takes_all = all(match.takes_all for match in matches)
        is_direct = self._takes_all and matches[0].hits[0].resource is resource
        is_picky = policy.conditions or policy.enforced.applies or policy.enforced.params
        self.is_plain = is_direct and self._param_ref is None and not is_picky
        """Each object of the type is validated once, as it is."""
        self.of_owner: Sequence[_Binding] | None = None
        """If this is for the pods of templates: the policy's bindings for what holds them."""

    def for_templates(self, of_owner: "Sequence[_Binding]") -> "_Binding":
        self.of_owner, self.is_plain = of_owner, False
        return self

    def rules(self) -> Iterator[Rule]:
        policy = self.policy
        if not self._is_bound:
            yield replace(self._rule("error"), assertion=_Step(self._refuse_unbound))
            return
        for patch_type, formula in policy.mutations:
            mutation = _Step(partial(self._mutate, patch_type, formula), formula.source)
            yield replace(self._rule("error"), assertion=mutation, mutates=True)
        if self._param_ref is not None and policy.fails_closed:
            yield replace(
                self._rule("error"),
                assertion=_Step(lambda scope: not self._why_no_params(scope)),
                message=_Step(self._why_no_params),
                help=_Step(lambda _: "Give the parameter to --policy, or among the inputs."),
            )
        if "Deny" in self._actions or "Warn" in self._actions:
            severity: Severity = "error" if "Deny" in self._actions else "warning"
            for validation in policy.validations:
                yield self._checking(_Check(self, validation), severity)
        # One that fails denies the request, whatever the binding's actions.
        for formula in policy.annotations if policy.fails_closed else ():
            yield self._checking(_Annotation(self, Validation(formula)), "error")

    def request(self, scope: Value) -> Request:
        """Return the request that all policies share."""
        request: Request | None = scope.get("$request")
        if request is None:
            subject = scope.subject
            shared = subject.policy_scope(_POLICY) if self.of_owner is None else scope
            if (request := shared.get("$request")) is None:
                request = Request(params=None)
                request.new, request.old = subject.object, subject.old
                if self.of_owner is not None:
                    request.new, request.old = pod_made_from(scope, subject.cluster), None
                request.cluster, request.formulas = subject.cluster, self._formulas.by_key
                request.resource = request.matched = self._resource
                is_update = self._operation != "delete" and request.old is not None
                request.operation = "update" if is_update else self._operation
                request.errors, request.asked = {}, ""
            scope["$request"] = shared["$request"] = request
        return request

    def _refuse_unbound(self, scope: Value) -> bool:
        if self._matched(self.request(scope)):
            raise Unanswerable("no binding names the policy")
        return True

    def _mutate(self, patch_type: str, formula: Formula, scope: Value) -> bool:
        subject = scope.subject
        try:
            for request in self._requests(scope):
                patch = to_json(answer(formula, request))
                changed = mutated(
                    subject.object, patch_type, patch, subject.kind and subject.kind.schema
                )
                subject.object = admit(changed, None, subject.kind).object
        except CelError:
            if self.policy.fails_closed:
                raise
        finally:
            subject.release()  # the next mutation sees what this one made
            scope.pop("$request", None)
        return True

    def _rule(self, severity: Severity) -> Rule:
        of = self._resource
        is_of_template = self.of_owner is not None
        return Rule(
            f"admission/{self.policy.name}",
            _POLICY,
            selectors=(_TEMPLATES if is_of_template else Selector((of.api_version,), (of.kind,)),),
            operation=None if is_of_template else self._operation,
            where_incomplete="warn",
            severity=severity,
            failure_severity=severity,
            sources=lambda: self.policy.sources,
            file=self.policy.enforced.file,
        )

    def _checking(self, check: "_Check", severity: Severity) -> Rule:
        return replace(
            self._rule(severity),
            when=None if self.is_plain else _Step(lambda scope: bool(self._requests(scope))),
            each=None if self.is_plain else _Step(self._requests),
            assertion=check,
            message=check,
            field=check,
            points_at_failures=True,
            help=_Step(check.help),
        )

    def _requests(self, scope: Value) -> list[Request]:
        """Return one for each parameter with which the policy applies."""
        request, key = self.request(scope), f"${id(self)}"
        if key not in request:
            whole = scope.subject.policy_scope(_POLICY)
            is_covered = any(each._requests(whole) for each in self.of_owner or ())
            try:
                candidates = [] if is_covered else self._candidates(request)
            except _Missing:
                candidates = []
            request[key] = [each for each in candidates if self._meets_conditions(each)]
        requests: list[Request] = request[key]
        return requests

    def _why_no_params(self, scope: Value) -> str:
        try:
            self._candidates(self.request(scope))
        except _Missing as missing:
            return str(missing)
        return ""

    def _candidates(self, request: Request) -> list[Request]:
        matched = self._matched(request)
        if matched is None or not self._applies(request):
            return []
        if matched is not self._resource:
            self._need_no_conversion(matched)
        params = [self.policy.enforced.params]
        if self._param_ref is not None:
            params = self._params(self._param_ref, request)
        return [request.variant(matched, each) for each in params]

    def _applies(self, request: Request) -> bool:
        enforced = self.policy.enforced
        if enforced.applies is None:
            return True
        seen = {name: request[name] for name in ("request", "namespaceObject")}
        seen |= {"data": enforced.data, "object": request["object"] or request["oldObject"]}
        return enforced.applies.run(seen) is True

    def _matched(self, request: Request) -> Resource | None:
        resources = [match.resource_for(request.name) for match in self._matches]
        if self._takes_all or None in resources:
            return None if None in resources else resources[0]
        objects = [request["object"], *([request["oldObject"]] if request.old else [])]
        for selector in (match.object_selector for match in self._matches):
            if not any(matches_selector(selector, labels_of(each)) for each in objects):
                return None
        for selector in (match.namespace_selector for match in self._matches):
            if selector and not _takes_namespace(selector, request):
                return None
        return resources[0]

    def _need_no_conversion(self, matched: Resource) -> None:
        """Refuse to go on if the policy may read what differs between the two versions."""
        own, other = self._resource.known, matched.known
        if not (own and other and (own.has_one_shape or self._reads_alike(matched))):
            raise Unanswerable(f"only the server can convert the object to {matched.api_version}")

    def _reads_alike(self, matched: Resource) -> bool:
        assert self._resource.known and matched.known
        differing = differing_fields(self._resource.known.schema, matched.known.schema)
        return self._words.isdisjoint(differing)

    @cached_property
    def _words(self) -> set[str]:
        return _POLICY.words_behind(self.policy.sources)

    def _params(self, ref: dict[str, Any], request: Request) -> list[Value]:
        cluster, of = request.cluster, self.policy.spec["paramKind"]
        api_version, kind = of.get("apiVersion", ""), of.get("kind", "")
        known, group = cluster.kind_of(api_version, kind), group_of(api_version)
        namespace = ref.get("namespace") or request.namespace
        if known is None:
            namespaced = any(metadata_text(o, "namespace") for o in cluster.objects(group, kind))
        elif not (namespaced := known.namespaced) and "namespace" in ref:
            raise _Missing(f"the binding gives a namespace for its {kind}, which has none")
        if namespaced and not namespace:
            raise _Missing(
                f"the binding gives no namespace for its {kind}, and this object has none"
            )
        namespace = namespace if namespaced else DEFAULT_NAMESPACE
        if "name" in ref:
            found = [each for each in [cluster.lookup(group, kind, namespace, ref["name"])] if each]
        else:
            found = [
                each
                for each in cluster.objects(group, kind)
                if (metadata_text(each, "namespace") or "default") == namespace
                and matches_selector(ref.get("selector", {}), labels_of(each))
            ]
        if not found and ref.get("parameterNotFoundAction") == "Deny":
            which = f"{kind} {ref['name']}" if "name" in ref else f"{kind} with the selected labels"
            where = f" in the namespace {namespace}" if namespaced else ""
            raise _Missing(f"the policy's parameter is missing: there is no {which}{where}")
        return [as_served(each, namespaced) for each in found]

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


def _takes_namespace(selector: dict[str, Any], request: Request) -> bool:
    is_itself = request.resource.is_namespace
    if matches_selector(selector, labels_of(request["object" if is_itself else "namespaceObject"])):
        return True
    if not is_itself and selector_keys(selector) != {NAME_LABEL} and not request.given_namespace():
        raise Unanswerable(f"the Namespace {request.namespace} is not given, so it has no labels")
    return False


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


class _Check:
    """A validation: the assertion, the field and the message of its rule."""

    def __init__(self, binding: _Binding, validation: Validation) -> None:
        self._binding, self._validation = binding, validation
        self.source = validation.formula.source

    def run(self, scope: Value) -> Value:
        request = scope.get("$request") if self._binding.is_plain else None
        try:
            return answer(self._validation.formula, request or self._request(scope))
        except CelError:
            if self._binding.policy.fails_closed:
                raise
            return True

    def route(self, variables: Variables, start: Route) -> Route:
        from policycheck.engine.evaluation.imported.blame import blame

        if not (self._binding.is_plain or "item" in variables):
            return start  # a match condition failed
        request = self._request(variables)
        route = () if request["object"] is None else blame(self._validation.formula, request)
        return route if self._binding.of_owner is None else in_template(route, start)

    def render(self, variables: Variables) -> str:
        _, fixed, computed = self._validation
        failed = f"failed expression: {self.source}"
        return message_of(computed, self._request(variables), fixed, failed)

    def help(self, scope: Value) -> str:
        request = self._request(scope)
        reads = "namespaceObject" in request or "namespaceObject" in self._binding.request(scope)
        if reads and request.namespace and not request.given_namespace():
            return (
                f"The Namespace {request.namespace} is not given, so it counts as having no labels."
            )
        if self._binding.of_owner is not None:
            return "The cluster takes this object, but holds the pods that it makes to the policy."
        return ""

    def _request(self, scope: Value) -> Request:
        return self._binding.request(scope) if self._binding.is_plain else scope["item"]


class _Annotation(_Check):
    def run(self, scope: Value) -> Value:
        super().run(scope)
        return True
