"""Watch rules as the evaluator runs them, by putting listeners in the place of their expressions.

The evaluator knows nothing of this, so a run that is not watched pays nothing for it.
"""

from collections.abc import Callable

from policycheck.engine.cel.errors import CelError
from policycheck.engine.evaluation.scope import Scope
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.policy.expressions import Variables
from policycheck.engine.policy.model import Computed, Rule
from policycheck.engine.policy.paths import Path

Listener = Callable[[Rule, str, Scope, Value], None]
"""Is told the rule, the key that was evaluated, the scope, and the value or the CelError."""

_KEYS = {"when": "when", "each": "each", "assertion": "assert", "unique": "unique"}


class _Watched:
    def __init__(self, source: str, run: Callable[[Variables], Value]) -> None:
        self.source, self.run = source, run


def watch(rule: Rule, listener: Listener) -> None:
    """Change a rule, so that `listener` hears each time that one of its keys is evaluated."""

    def watched(key: str, inner: Computed) -> Computed:
        def run(scope: Value) -> Value:
            try:
                value = inner.run(scope)
            except CelError as error:
                listener(rule, key, scope, error)
                raise
            listener(rule, key, scope, value)
            return value

        return _Watched(inner.source, run)

    for attribute, key in _KEYS.items():
        if (inner := getattr(rule, attribute)) is not None:
            setattr(rule, attribute, watched(key, inner))
    if schema := rule.schema:
        # A schema is given only the value, so its scope is caught on the way there.
        scopes: list[Scope] = []
        condition = rule.when

        def catch(scope: Value) -> Value:
            scopes[:] = [scope]
            return condition.run(scope) if condition else True

        def validate(value: Value) -> list[Finding]:
            findings = schema(value)
            listener(rule, "schema", scopes[0], findings)
            return findings

        rule.when, rule.schema = _Watched(condition.source if condition else "", catch), validate


def probe(rule: Rule, at: tuple[Path, ...], listener: Callable[[Scope], None]) -> Rule:
    """Return a rule that always holds, and tells where `rule`'s `match` and these paths lead."""

    def run(scope: Value) -> bool:
        listener(scope)
        return True

    scout = Rule(rule.id, rule.policy)
    scout.selectors, scout.at, scout.assertion = rule.selectors, at, _Watched("", run)
    scout.is_built_in = rule.is_built_in
    return scout
