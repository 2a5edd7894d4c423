"""Turn the entries of a valid policy document into the rule model."""

from collections.abc import Mapping
from functools import partial

from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import Entry, EntryKeys, cel_source, snippets
from policycheck.engine.policy.expressions import Expression, Field, Template
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.model import AdmissionKind, Computed, Policy, Repair, Rule
from policycheck.engine.policy.paths import Path, parse_path
from policycheck.engine.policy.places import Place
from policycheck.engine.policy.selectors import as_tuple, selector_from


def build_place(entry: Entry, part: str, file: PolicyFile, policy: Policy) -> Place:
    keys = entry.keys
    return Place(
        part,
        policy,
        selector_from(keys),
        _paths(keys),
        when=_expression(keys["when"], policy) if "when" in keys else None,
        lets=_lets(keys, policy),
        incomplete=keys.get("incomplete", False),
        file=file,
        entry=entry,
        is_fallback=keys.get("fallback", "shape" in keys),
        shape=tuple(map(parse_path, as_tuple(keys.get("shape")))),
    )


def build_admission_kind(written: Mapping[str, Value], policy: Policy) -> AdmissionKind:
    applies = written.get("applies")
    return AdmissionKind(
        policy,
        selector_from(written),
        _expression(written.get("when", True), policy),
        _expression(written["policies"], policy),
        applies and _expression(f"{applies}(data, request, object, namespaceObject)", policy),
    )


def build_rule(entry: Entry, file: PolicyFile, policy: Policy) -> Rule:
    keys, environment, lets = entry.keys, policy.environment, _lets(entry.keys, policy)

    def cel(key: str) -> Expression | None:
        return _expression(entry.written(key), policy) if key in keys else None

    def template(key: str) -> Template | None:
        return Template(entry.written(key), environment) if key in keys else None

    may_need_old = keys.get("id") in file.spec.may_read_old_self and not keys.get("optionalOldSelf")
    return Rule(
        f"{policy.name}/{keys.get('id', 'defaults')}",
        policy,
        description=keys.get("description", ""),
        source=keys.get("source", ""),
        severity=keys.get("severity", "error"),
        enabled=keys.get("enabled", True),
        is_built_in=file.is_built_in,
        selectors=tuple(map(selector_from, as_tuple(keys.get("match", {})))),
        at=_paths(keys),
        operation=keys.get("operation"),
        unless_gate=keys.get("unlessGate"),
        requires=tuple(keys.get("requires", {}).items()),
        where_incomplete="skip" if entry.role == "default" else keys.get("whereIncomplete", "keep"),
        needs_old_self=may_need_old and any(_reads("oldSelf", e, policy) for e in _sources(entry)),
        optional_old_self=keys.get("optionalOldSelf", False),
        lets=lets or None,
        item_lets=_depending_on("item", lets, policy) if "each" in keys else (),
        when=cel("when"),
        each=cel("each"),
        assertion=cel("assert"),
        unique=cel("unique"),
        across=keys.get("across"),
        schema=_Schema(keys["schema"], file) if "schema" in keys else None,
        default_values=keys.get("values"),
        default_value=cel("value"),
        removes=keys.get("remove", ()),
        field=Field(keys["field"], environment) if "field" in keys else None,
        at_key=keys.get("pointAt") == "key",
        offset=cel("offset"),
        message=template("message"),
        help=template("help"),
        repairs=tuple(_repair(edit, policy) for edit in keys.get("fix", ())),
        sources=partial(_sources, entry),
    )


class _Schema:
    """A `schema` check, which imports jsonschema only when a value meets it."""

    def __init__(self, written: Value, file: PolicyFile) -> None:
        self._written, self._file = written, file
        self._validator: Value = None

    def __call__(self, value: Value) -> list[Finding]:
        from policycheck.engine.policy import json_schema

        if self._validator is None:
            self._validator = json_schema.validator_for(
                self._written, self._file.folder, self._file.read
            )
        return json_schema.findings_in(value, self._validator)


def _expression(written: Value, policy: Policy) -> Expression:
    return Expression(cel_source(written), policy.environment)


def _lets(keys: EntryKeys, policy: Policy) -> dict[str, Computed]:
    return {name: _expression(written, policy) for name, written in keys.get("let", {}).items()}


def _paths(keys: EntryKeys) -> tuple[Path, ...]:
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
