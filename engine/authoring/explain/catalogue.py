"""Every id that a report can show, with what is known about it."""

from collections.abc import Iterator
from typing import NamedTuple

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value, entries_at
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.entries import Entry, rule_entries, rule_lists
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.own_rules import SCHEMA_RULES, own_entry, own_rules
from policycheck.engine.policy.paths import values_at
from policycheck.engine.policy.settings import names_rule

_SCHEMA_SOURCES = {
    "kubernetes": "the OpenAPI schemas of Kubernetes' built-in kinds",
    "crd": "the kind's CRD, among the inputs or under --policy",
}
_ONLY_OF_CRDS = ("null-field", "served-version")
_IMPORTED = {
    "crd": ("CustomResourceDefinition", "Objects keep to the validation rules of this CRD."),
    "admission": ("ValidatingAdmissionPolicy", "This admission policy lets the object in."),
}


class Described(NamedTuple):
    id: str
    description: str
    severity: str
    """Several are joined by commas, the gravest first."""
    source: str = "policycheck itself"
    enabled: bool = True
    is_built_in: bool = True
    file: PolicyFile | None = None
    entries: tuple[Entry, ...] = ()
    """The rule as it is written, one entry for each of its cases."""
    checks: tuple[str, ...] = ()
    """The CEL of an admission policy or a CRD, whose file is the `source`."""

    @property
    def is_of_record(self) -> bool:
        return bool(self.entries) and self.entries[0].route[0] == "upgrades"

    @property
    def line(self) -> int | None:
        return self.file.fault((*self.entries[0].route, "id"), "").line if self.file else None


def describe_rules(library: Library) -> dict[str, Described]:
    """Return all ids in order. Those of a CRD or admission policy need it among `library.given`."""
    rules = {each.id: each for each in _of_engine(library)}
    for manifest in library.given:
        for family, (kind, _) in _IMPORTED.items():
            if manifest.value["kind"] == kind:
                name = f"{family}/{metadata_text(manifest.value, 'name')}"
                rules[name] = _imported(name)._replace(
                    source=manifest.document.source.name,
                    checks=tuple(dict.fromkeys(_checks_in(manifest.value))),
                )
    for file in dict.fromkeys(library.rule_files.values()):
        rules.update((each.id, each) for each in _of_file(file, library))
    return dict(sorted(rules.items()))


def find_rule(name: str, library: Library) -> Described:
    """Take an id, or its last part where only one policy has that. Raises UsageError."""
    if file := library.rule_files.get(name):
        return next(each for each in _of_file(file, library) if each.id == name)
    rules = describe_rules(library)
    named = [each for each in rules if name in (each, each.partition("/")[2])]
    if len(named) == 1:
        return rules[named[0]]
    family, _, rest = name.partition("/")
    if family in _IMPORTED and rest and (family == "admission" or "." in rest):
        return _imported(name)
    if named:
        raise UsageError(f'several rules are called "{name}": {", ".join(named)}')
    if any(names_rule(name, each) for each in rules):
        raise UsageError(f'"{name}" is not one rule; `policycheck rules {name}` lists them')
    guess = did_you_mean(name, [*rules, *(each.partition("/")[2] for each in rules)])
    advice = guess or "if it is your own, give its file to --policy"
    raise UsageError(f'there is no rule "{name}"; {advice}')


def _imported(rule_id: str) -> Described:
    family, _, name = rule_id.partition("/")
    kind, description = _IMPORTED[family]
    return Described(rule_id, description, "error", f"the {kind} {name}", is_built_in=False)


def _checks_in(value: Value) -> Iterator[str]:
    for each in values_at(value, "spec.validations.*.expression"):
        yield " ".join(str(each.value).split())
    for each in values_at(value, "spec.versions.*.schema.openAPIV3Schema"):
        yield from _rules_under(each.value, "")


def _rules_under(schema: Value, path: str) -> Iterator[str]:
    for each in values_at(schema, "x-kubernetes-validations.*.rule"):
        yield " ".join(f"{path[1:] or 'the object'}: {each.value}".split())
    for name, inner in entries_at(schema, "properties").items():
        yield from _rules_under(inner, f"{path}.{name}")
    for each in values_at(schema, "items|additionalProperties"):
        yield from _rules_under(each.value, f"{path}.*")


def _of_engine(library: Library) -> list[Described]:
    rules = [
        Described(id, entry["description"], entry.get("severity", "error"))
        for id, entry in own_rules().items()
        if "*" not in id
    ]
    owners = {kind.owner: "the schemas under its `kinds`" for kind in library.kinds}
    own = {file.spec.name for file in library.files if not file.is_built_in}
    for owner, source in (owners | _SCHEMA_SOURCES).items():
        for name in SCHEMA_RULES:
            if owner == "crd" or name not in _ONLY_OF_CRDS:
                id, sentence = f"{owner}/{name}", own_entry(f"{owner}/{name}")["description"]
                is_lenient = name == "unknown-field" and owner not in _SCHEMA_SOURCES
                severity = "warning" if is_lenient else own_entry(id).get("severity", "error")
                rules.append(Described(id, sentence, severity, source, True, owner not in own))
    for owner in dict.fromkeys(place.policy.name for place in library.places if place.when):
        sentence = "The `when` of each place of this policy's parts can be evaluated."
        source = "the places under its `parts`"
        rules.append(Described(f"{owner}/parts", sentence, "error", source, True, owner not in own))
    for file in (each for each in library.files if "defaults" in each.spec.body_keys):
        owner, sentence = file.spec.name, "Each of this policy's defaults can be evaluated."
        id, source = f"{owner}/defaults", "its `defaults`"
        rules.append(Described(id, sentence, "error", source, True, owner not in own))
    return rules


def _of_file(file: PolicyFile, library: Library) -> list[Described]:
    cases: dict[str, list[Entry]] = {}
    for route in rule_lists(file.value):
        for entry in rule_entries(file.value, route):
            cases.setdefault(f"{file.spec.name}/{entry.keys['id']}", []).append(entry)
    rules = []
    for rule_id, entries in cases.items():
        if library.rule_files[rule_id] is file:
            keys, used = entries[0].keys, {e.keys.get("severity", "error") for e in entries}
            severity = ", ".join(each for each in ("error", "warning", "note") if each in used)
            description, source = (
                " ".join(str(keys.get(k, "")).split()) for k in ("description", "source")
            )
            enabled, is_built_in = keys.get("enabled", True), file.is_built_in
            described = Described(rule_id, description, severity, source, enabled, is_built_in)
            rules.append(described._replace(file=file, entries=tuple(entries)))
    return rules
