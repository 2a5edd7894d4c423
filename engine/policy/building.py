"""Turn the entries of a valid policy document into the rule model."""

from collections.abc import Mapping
from functools import partial

from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import Entry, cel_source, snippets
from policycheck.engine.policy.expressions import Expression, Field, Template
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.model import Computed, Place, Policy, Repair, Rule
from policycheck.engine.policy.paths import Path, parse_path
from policycheck.engine.policy.selectors import as_tuple, selector_from

_EXPRESSIONS = {
    "when": "when",
    "each": "each",
    "assert": "assertion",
    "unique": "unique",
    "offset": "offset",
    "value": "default_value",
}
_PLAIN = {
    "description": "description",
    "source": "source",
    "severity": "severity",
    "enabled": "enabled",
    "operation": "operation",
    "whereIncomplete": "where_incomplete",
    "optionalOldSelf": "optional_old_self",
    "values": "default_values",
    "remove": "removes",
}


def build_place(part: str, written: Mapping[str, Value], policy: Policy) -> Place:
    when = _expression(written["when"], policy) if "when" in written else None
    lets, incomplete = _lets(written, policy), written.get("incomplete", False)
    return Place(part, policy, selector_from(written), _paths(written), when, lets, incomplete)


def build_rule(entry: Entry, file: PolicyFile, policy: Policy) -> Rule:
    keys, environment = entry.keys, policy.environment
    rule = Rule(f"{policy.name}/{keys.get('id', 'defaults')}", policy)
    rule.is_built_in, rule.origin = file.is_built_in, (file.name, entry.route)
    for key, written in keys.items():
        if key in _PLAIN:
            setattr(rule, _PLAIN[key], written)
        elif key in _EXPRESSIONS:
            setattr(rule, _EXPRESSIONS[key], _expression(written, policy))
        elif key in ("message", "help"):
            setattr(rule, key, Template(written, environment))
    if entry.role == "default":
        rule.where_incomplete = "skip"
    if "match" in keys:
        rule.selectors = tuple(map(selector_from, as_tuple(keys["match"])))
    if "field" in keys:
        rule.field = Field(keys["field"], environment)
    if "schema" in keys:
        rule.schema = _Schema(keys["schema"], file)
    rule.at = _paths(keys)
    rule.at_key = keys.get("pointAt") == "key"
    rule.requires = tuple(keys.get("requires", {}).items())
    rule.lets = _lets(keys, policy) or None
    rule.repairs = tuple(_repair(edit, policy) for edit in keys.get("fix", ()))
    rule.sources = partial(_sources, entry)
    if rule.each and rule.lets:
        rule.item_lets = _depending_on("item", rule.lets, policy)
    if not rule.optional_old_self and keys.get("id") in file.head["withOldSelf"]:
        rule.needs_old_self = any(_reads("oldSelf", source, policy) for source in rule.sources())
    return rule


class _Schema:
    """A `schema` check, which imports jsonschema only when a value meets it."""

    def __init__(self, written: Value, file: PolicyFile) -> None:
        self._written, self._file = written, file
        self._validator: Value = None

    def __call__(self, value: Value) -> list[Finding]:
        from policycheck.engine.policy import json_schema

        if self._validator is None:
            self._validator = json_schema.validator_for(self._written, self._file.folder)
        return json_schema.findings_in(value, self._validator)


def _expression(written: Value, policy: Policy) -> Expression:
    return Expression(cel_source(written), policy.environment)


def _lets(keys: Mapping[str, Value], policy: Policy) -> dict[str, Computed]:
    return {name: _expression(written, policy) for name, written in keys.get("let", {}).items()}


def _paths(keys: Mapping[str, Value]) -> tuple[Path, ...]:
    return tuple(map(parse_path, as_tuple(keys.get("at", ""))))


def _repair(edit: Mapping[str, Value], policy: Policy) -> Repair:
    field = Field(edit["field"], policy.environment) if "field" in edit else None
    if "value" in edit:
        value = _expression(edit["value"], policy)
        return Repair("set", field, lambda variables: value.run(variables))
    if "rename" in edit:
        return Repair("rename", field, Template(edit["rename"], policy.environment).render)
    return Repair("remove", field, None)


def _sources(entry: Entry) -> list[str]:
    return [snippet.source for snippet in snippets(entry)]


def _reads(variable: str, source: str, policy: Policy) -> bool:
    return variable in source and variable in free_variables(source, policy.environment)


def _depending_on(variable: str, lets: Mapping[str, Computed], policy: Policy) -> tuple[str, ...]:
    found = [variable]
    for read in found:
        found += [n for n in lets if n not in found and _reads(read, lets[n].source, policy)]
    return tuple(found[1:])
