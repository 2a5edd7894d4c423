"""A validation of an admission policy, as the assertion, the field and the message of a rule."""

import re

from policycheck.engine.cel.errors import CelError
from policycheck.engine.evaluation.imported.bindings import Binding, TemplateBinding, answer
from policycheck.engine.evaluation.imported.messages import message_of
from policycheck.engine.evaluation.imported.pods import in_template
from policycheck.engine.evaluation.imported.policies import Validation
from policycheck.engine.evaluation.imported.request import Request
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Unanswerable

_OF_PODS = "The cluster holds the pods of this template to the policy."


class Check:
    def __init__(self, binding: Binding, validation: Validation) -> None:
        self.binding, self._validation = binding, validation
        self.source = validation.formula.source

    def run(self, scope: Value) -> Value:
        request = self._request(scope)
        try:
            holds = answer(self._validation.formula, request)
        except CelError:
            if not self.binding.policy.fails_closed:
                return True
            self._need_last_word(request)
            raise
        if holds is False:
            self._need_last_word(request)
        return holds

    def route(self, variables: Variables, start: Route) -> Route:
        if not (self.binding.is_plain or "item" in variables):
            return start  # a match condition failed
        request = self._request(variables)
        route = self._blamed(request)
        if isinstance(self.binding, TemplateBinding):
            return in_template(route, request.new, variables["self"], start)
        return route

    def render(self, variables: Variables) -> str:
        _, fixed, computed = self._validation
        failed = f"failed expression: {self.source}"
        return message_of(computed, self._request(variables), fixed, failed)

    def help(self, scope: Value) -> str:
        request, policy = self._request(scope), self.binding.policy
        if policy.enforced.doubt:
            return policy.enforced.doubt
        if self.binding.reads_namespace and request.namespace and not request.given_namespace():
            return (
                f"The Namespace {request.namespace} is not given, so it counts as having no labels."
            )
        return _OF_PODS if isinstance(self.binding, TemplateBinding) else ""

    def _need_last_word(self, request: Request) -> None:
        """Refuse to judge a field that a mutation names which is not applied here."""
        if not (mutations := self.binding.policy.enforced.unapplied):
            return
        fields = [step for step in self._blamed(request)[1:] if isinstance(step, str)]
        if fields and re.search(rf"(?<![\w-]){re.escape(fields[-1])}(?![\w-])", mutations):
            raise Unanswerable(f"a mutation that is not applied may set {fields[-1]}")

    def _blamed(self, request: Request) -> Route:
        from policycheck.engine.evaluation.imported.blame import blame

        return () if request["object"] is None else blame(self._validation.formula, request)

    def _request(self, scope: Value) -> Request:
        return self.binding.request(scope) if self.binding.is_plain else scope["item"]


class Annotation(Check):
    def run(self, scope: Value) -> Value:
        super().run(scope)
        return True
