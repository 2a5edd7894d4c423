"""Watch rules as the evaluator runs them, by putting listeners in the place of their expressions.

The evaluator knows nothing of this, so a run that is not watched pays nothing for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from policycheck.engine.cel.errors import CelError
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.scope import Scope, Subject
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Computed, Rule
from policycheck.engine.policy.paths import Path

Listener = Callable[[Rule, str, Scope, Value], None]
"""Is told the rule, the key that was evaluated, the scope, and the value or the CelError."""


class Watched:
    def __init__(self, source: str, run: Callable[[Variables], Value]) -> None:
        self.source, self.run = source, run


class Observer(Protocol):
    """Hears what a check does, for the tools that test and explain rules."""

    def watched(self, rules: Sequence[Rule]) -> list[Rule]:
        """Return the rules that are to run in the place of these."""

    def judged(self, manifest: Manifest | None, subject: Subject) -> None:
        """Is told when an object's rules have run, or with no manifest those of a whole set."""


def watch(rule: Rule, listener: Listener) -> Rule:
    """Return a rule like this one, whose `listener` hears each time that a key is evaluated."""

    def watched(key: str, inner: Computed | None) -> Computed | None:
        if inner is None:
            return None

        def run(scope: Value) -> Value:
            try:
                value = inner.run(scope)
            except CelError as error:
                listener(rule, key, scope, error)
                raise
            listener(rule, key, scope, value)
            return value

        return Watched(inner.source, run)

    copy = replace(
        rule,
        when=watched("when", rule.when),
        each=watched("each", rule.each),
        assertion=watched("assert", rule.assertion),
        unique=watched("unique", rule.unique),
    )
    if (schema := rule.schema) is None:
        return copy
    # A schema is given only the value, so its scope is caught on the way there.
    scopes: list[Scope] = []
    condition = copy.when

    def catch(scope: Value) -> Value:
        scopes[:] = [scope]
        return condition.run(scope) if condition else True

    def validate(value: Value) -> list[Finding]:
        findings = schema(value)
        listener(rule, "schema", scopes[0], findings)
        return findings

    when = Watched(condition.source if condition else "", catch)
    return replace(copy, when=when, schema=validate)


def probe(rule: Rule, at: tuple[Path, ...], listener: Callable[[Scope], None]) -> Rule:
    """Return a rule that always holds, and tells where `rule`'s `match` and these paths lead."""

    def run(scope: Value) -> bool:
        listener(scope)
        return True

    return Rule(
        rule.id,
        rule.policy,
        is_built_in=rule.is_built_in,
        selectors=rule.selectors,
        at=at,
        assertion=Watched("", run),
    )
