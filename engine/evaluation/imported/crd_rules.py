"""Translate the `x-kubernetes-validations` of a CRD."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.values import optional_of
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.crd_values import spellings, typed
from policycheck.engine.cluster.pairing import is_unchanged
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.documents.index import group_of
from policycheck.engine.evaluation.imported.messages import message_of
from policycheck.engine.evaluation.imported.trees import SERVER, preload
from policycheck.engine.evaluation.scope import Subject
from policycheck.engine.model.route import ABSENT, Route, Value
from policycheck.engine.policy.expressions import Expression, Variables
from policycheck.engine.policy.model import Policy, Rule, Unanswerable
from policycheck.engine.policy.paths import EVERY, Path
from policycheck.engine.policy.selectors import Selector

VALIDATIONS = "x-kubernetes-validations"

_POLICY = Policy("crd")
_RATCHETED = "The server lets this pass only while the value stays as it is stored."


def rules_of(kind: Kind) -> list[Rule]:
    written = [
        (path, entry)
        for path, entries in _holders(kind.schema.keywords, ())
        if not (kind.drops_status and path[:1] == ("status",))
        for entry in entries
        if type(entry) is dict and type(entry.get("rule")) is str
    ]
    preload(_text(entry, key) for _, entry in written for key in ("rule", "messageExpression"))
    return [rule for path, entry in written for rule in _Validation(kind, path, entry).rules()]


def _holders(schema: Value, path: Path) -> Iterator[tuple[Path, list[Value]]]:
    """Yield the rules of each place. Only this reads a whole CRD, so it builds no nodes."""
    if type(schema) is not dict:
        return
    if type(schema.get(VALIDATIONS)) is list:
        yield path, schema[VALIDATIONS]
    if type(schema.get("properties")) is dict:
        for name, field in schema["properties"].items():
            yield from _holders(field, (*path, name))
    for keyword in ("items", "additionalProperties"):
        if keyword in schema:
            yield from _holders(schema[keyword], (*path, EVERY))


def _names_in(source: str, node: Schema | None) -> Iterator[str]:
    """Yield the properties that a rule reads under an escaped name."""
    if node and node.is_imported and "__" in source:
        for name, field in node.declared_properties.items():
            if spellings(name)[0] in source:
                yield name
                yield from _names_in(source, field)
        for keyword in ("items", "additionalProperties"):
            if type(node.keywords.get(keyword)) is dict:
                yield from _names_in(source, node.items or node.values)


def _text(entry: dict[str, Any], key: str) -> str:
    return entry[key] if type(entry.get(key)) is str else ""


class _Ratchet(NamedTuple):
    """Holds where the value is, or is not, what the stored object has."""

    root: Schema
    wants_unchanged: bool
    source: str = ""

    def run(self, scope: Value) -> bool:
        subject, route = scope.subject, scope.route
        is_same = subject.old is not None and is_unchanged(
            route, _written(subject.object, route), _written(subject.old, route), self.root
        )
        return is_same is self.wants_unchanged


def _written(obj: Value, route: Route) -> Value:
    return obj if route else {key: obj[key] for key in obj.keys() - {"status"}}


class _Plain(NamedTuple):
    text: str

    def render(self, variables: Variables) -> str:
        return self.text


class _Validation:
    """One entry. It is the assertion, the field and the message of its rules."""

    def __init__(self, kind: Kind, path: Path, entry: dict[str, Any]) -> None:
        self.source = entry["rule"]
        self._kind, self._path, self._entry = kind, path, entry
        self._expression = Expression(self.source, SERVER)
        self._is_optional = entry.get("optionalOldSelf") is True
        self._is_transition = False
        if "oldSelf" in self.source:
            with suppress(CelError):  # it is reported where the rule runs
                self._is_transition = "oldSelf" in free_variables(self.source, SERVER)

    def rules(self) -> Iterator[Rule]:
        rule, root = self._rule(), self._kind.schema
        if self._is_transition:
            yield replace(rule, needs_old_self=not self._is_optional)
            return
        yield replace(rule, when=_Ratchet(root, wants_unchanged=False))
        yield replace(
            rule,
            when=_Ratchet(root, wants_unchanged=True),
            operation="update",
            severity="warning",
            help=_Plain(_RATCHETED),
        )

    def run(self, scope: Value) -> Value:
        old = scope.subject.old
        if self._is_transition and old and old["apiVersion"] != self._kind.api_version:
            raise Unanswerable("only the conversion webhook can compare two versions")
        return self._expression.run(self._activation(scope))

    def route(self, variables: Variables, start: Route) -> Route:
        found = self._node and self._node.follow(_text(self._entry, "fieldPath"))
        return start + found[0] if found else start

    def render(self, variables: Variables) -> str:
        source, fixed = _text(self._entry, "messageExpression"), _text(self._entry, "message")
        computed = Expression(source, SERVER) if source else None
        activation = self._activation(variables)
        return message_of(computed, activation, fixed, f"failed rule: {self.source}")

    @cached_property
    def _node(self) -> Schema | None:
        node: Schema | None = self._kind.schema
        for step in self._path:
            if node and isinstance(step, str):
                node = node.declared_properties.get(step)
            else:
                node = node and (node.items or node.values)
        return node

    def _rule(self) -> Rule:
        kind = self._kind
        return Rule(
            f"crd/{kind.plural}.{group_of(kind.api_version)}",
            _POLICY,
            selectors=(Selector((kind.api_version,), (kind.kind,)),),
            at=(self._path,),
            assertion=self,
            field=self,
            message=self,
            sources=lambda: [self.source, *_names_in(self.source, self._node)],
        )

    def _activation(self, scope: Value) -> Variables:
        subject, route = scope.subject, scope.route
        if "$typed" not in scope:  # the rules of one place share a scope
            scope["$typed"] = typed(self._with_stored_status(scope["self"], subject), self._node)
        activation = {"self": scope["$typed"]}
        if self._is_transition or "oldSelf" in _text(self._entry, "messageExpression"):
            old = typed(subject.old_at(route), self._node)
            if self._is_optional or old is not ABSENT:
                activation["oldSelf"] = optional_of(old) if self._is_optional else old
        return activation

    def _with_stored_status(self, value: Value, subject: Subject) -> Value:
        if self._path or not self._kind.drops_status:
            return value
        status = (subject.old or {}).get("status")
        return _written(value, ()) | ({} if status is None else {"status": status})
