"""Make the admission policies of a rule: one for each severity that it has."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from policycheck.engine.authoring.export import defaults, trees
from policycheck.engine.authoring.export.blanks import Blanking
from policycheck.engine.authoring.export.checks import Case, Check, Checks
from policycheck.engine.authoring.export.finishing import Finisher, Variables
from policycheck.engine.authoring.export.inlining import Inliner
from policycheck.engine.authoring.export.messages import fixed_message
from policycheck.engine.authoring.export.parts import Finder
from policycheck.engine.authoring.export.reach import POD, Reach
from policycheck.engine.authoring.export.sites import Paths, whole_object
from policycheck.engine.authoring.export.targets import ResourceType, Types
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr, map_children, walk
from policycheck.engine.cel.types import BOOL, STRING
from policycheck.engine.cel.values import to_text
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.profile import STATED, Fact, Profile
from policycheck.engine.model.route import Value
from policycheck.engine.model.versions import in_range, normal_version
from policycheck.engine.policy.building import build_rule
from policycheck.engine.policy.data import read_data
from policycheck.engine.policy.entries import rule_entries
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.places import Place
from policycheck.engine.policy.settings import Settings

ACTIONS = {"error": "Deny", "warning": "Warn", "note": "Audit"}

# A plain `kubectl apply` copies the object into an annotation of at most 256 KiB, and escapes more.
_MOST_FOR_APPLY = 200_000


class AdmissionPolicy(NamedTuple):
    name: str
    action: str
    spec: dict[str, Value]


class Exported(NamedTuple):
    """What became of one rule."""

    rule_id: str
    description: str
    policies: list[AdmissionPolicy]
    omissions: list[str]
    """Why the policies let pass some or all of what the rule reports."""
    remarks: list[str]
    """What else a server does differently."""
    cautions: list[str]
    """Where the policies may refuse what the check passes."""


class Exporter:
    def __init__(
        self, library: Library, settings: Settings, severity_of: Callable[[str], str | None]
    ) -> None:
        """`severity_of` gives the severity that replaces a rule's own, if there is one."""
        self._library, self._settings, self._severity_of = library, settings, severity_of
        self._types = Types(library.new_catalog())
        self._paths = Paths(self._types)
        self._left_out = list(filter(_needs_pod_defaults, library.places))
        self._places = [each for each in library.places if each not in self._left_out]
        assumed = library.assumed_versions.items()
        self._versions = {name: normal_version(text) or text for name, text in assumed}
        self._versions |= settings.stated_versions

    def export(self, rule_id: str) -> Exported:
        written = list(self._written(rule_id))
        result = Exported(rule_id, written[0][0].description if written else "", [], [], [], [])
        if not written:
            result.omissions.append("it runs only when an upgrade crosses its record")
        by_severity: dict[str, list[Case]] = {}
        for rule, schema in written:
            if self._applies(rule):
                for severity, incomplete in self._severities(rule):
                    by_severity.setdefault(severity, []).append(
                        Case(rule, schema, severity, incomplete)
                    )
        for deletes, severity in product((False, True), ACTIONS):
            cases = by_severity.get(severity, [])
            cases = [each for each in cases if (each.rule.operation == "delete") == deletes]
            if cases and (spec := self._spec_of_what_can_be(cases, result)):
                suffix = f"{'delete.' * deletes}{severity}"
                name = _object_name(rule_id, suffix if result.policies else "")
                result.policies.append(AdmissionPolicy(name, ACTIONS[severity], spec))
                if len(json.dumps(spec)) > _MOST_FOR_APPLY:
                    result.remarks.append(
                        "it is so large that it needs kubectl apply --server-side"
                    )
        if result.policies and (packs := self._packs_left_out(rule for rule, _ in written)):
            result.remarks.append(
                f"it does not reach the pod templates of {', '.join(packs)}, "
                "or of kinds that no policy describes"
            )
        selectors = (
            e for rule, _ in written for own in rule.selectors for e in (own, *own.excluded)
        )
        if result.policies and any(each.namespace_selector for each in selectors):
            result.cautions.append(
                "a server knows the labels of all Namespaces, the check only of those in the set"
            )
        if not (result.policies or result.omissions):
            result.remarks.append("it applies to nothing with these versions and params")
        omissions, remarks, cautions = (list(dict.fromkeys(each)) for each in result[-3:])
        return result._replace(omissions=omissions, remarks=remarks, cautions=cautions)

    def _packs_left_out(self, rules: Iterable[Rule]) -> list[str]:
        selectors = [each for rule in rules for each in rule.selectors if each.parts]
        inside = [place.part for place in self._left_out]
        for part in inside:
            inner = (e.part for e in self._places if part in e.selector.parts)
            inside += [each for each in dict.fromkeys(inner) if each not in inside]
        is_reached = any(not e.kinds and not {*e.parts}.isdisjoint(inside) for e in selectors)
        return sorted({place.policy.name for place in self._left_out if is_reached})

    def _written(self, rule_id: str) -> Iterator[tuple[Rule, Value]]:
        """Yield each case of a rule, with its `schema`."""
        file = self._library.rule_files[rule_id]
        policy = self._library.policies[file.spec.name]
        for entry in rule_entries(file.value, ("rules",)):
            if f"{policy.name}/{entry.keys['id']}" == rule_id:
                rule, schema = build_rule(entry, file, policy), entry.keys.get("schema")
                schema = _schema(schema, file)
                if schema is not None and not rule.description:
                    rule = replace(rule, description=f"must fit the schema {to_text(schema)}")
                yield rule, schema

    def _applies(self, rule: Rule) -> bool:
        versions = self._versions
        facts = {name: Fact(version, STATED) for name, version in versions.items()}
        if rule.unless_gate and Profile(facts, self._settings.gates_with({})).is_gate_on(
            rule.unless_gate
        ):
            return False
        return all(name not in versions or in_range(versions[name], r) for name, r in rule.requires)

    def _severities(self, rule: Rule) -> Iterator[tuple[str, bool | None]]:
        configured = self._severity_of(rule.id)
        if rule.where_incomplete == "warn" and rule.severity == "error" and not configured:
            yield from (("error", False), ("warning", True))
        else:
            yield configured or rule.severity, False if rule.where_incomplete == "skip" else None

    def _spec_of_what_can_be(self, cases: list[Case], result: Exported) -> Value:
        """A case that cannot be expressed does not keep the others out."""
        try:
            return self._spec(cases, result)
        except (Inexpressible, RecursionError) as reason:
            if len(cases) == 1:
                is_deep = isinstance(reason, RecursionError)
                result.omissions.append("its CEL is nested too deeply" if is_deep else str(reason))
                return None
            failure = str(reason)
        trial = result._replace(remarks=[], cautions=[])
        usable = [case for case in cases if self._spec_of_what_can_be([case], trial)]
        if len(usable) == len(cases):
            result.omissions.append(failure)
            return None
        return self._spec_of_what_can_be(usable, result)

    def _spec(self, cases: Sequence[Case], result: Exported) -> Value:
        """Return None if the cases apply nowhere. Raises Inexpressible."""
        cases = [case for case in cases if case.operations]
        operations = {each for case in cases for each in case.operations}
        variables = Variables()
        inliner = Inliner(self._settings, self._versions, variables)
        top = whole_object("CREATE" not in operations)
        finder = Finder(self._places, self._types, self._paths, inliner, top, variables)
        builder = Checks(finder, self._paths, inliner, operations)
        checks = [check for case in cases for check in builder.of(case) if check.site.origins]
        result.omissions.extend(builder.obstacles)
        targets = {target for check in checks for target in check.site.targets}
        if exempt := sorted({target.kind for target in targets if target.is_exempt}):
            result.omissions.append(f"a server applies no admission policy to {', '.join(exempt)}")
        finder.sent = {self._types.as_sent(each) for each in targets if not each.is_exempt}
        if not finder.sent:
            return None

        drafts = [(check, builder.expression(check), builder.wordings(check)) for check in checks]
        drafts = [draft for draft in drafts if not trees.is_literal(draft[1], True)]
        cel = [
            each for _, test, texts in drafts for each in (test, *texts) if isinstance(each, Expr)
        ]
        definitions = variables.read_by(cel)
        read = [*cel, *definitions.values()]
        self._refuse_unseen(read, targets)
        needed = defaults.read_by(self._defaults, read, (check.site for check in checks))
        words = {
            node.value
            for tree in read
            for node in walk(tree)
            if node.kind in ("select", "select?", "literal") and isinstance(node.value, str)
        }
        blanking = Blanking(self._types, finder.sent, words, checks, self._defaults)
        changes: dict[str, Callable[[Expr], Expr]] = (
            {"WithoutBlanks": blanking.applied} if blanking else {}
        )
        for number, default in enumerate(needed, 1):
            changes[f"WithDefault{number}"] = partial(
                defaults.filled, default=default, inliner=inliner
            )
        deletes = operations == {"DELETE"}
        filling, with_defaults = _filling(changes, deletes)
        finisher = Finisher(
            filling | {name: with_defaults(tree) for name, tree in definitions.items()}
        )
        validations = [
            {
                "expression": finisher.expression(with_defaults(test), BOOL),
                **_wording(check, texts, finisher, with_defaults, result.remarks),
            }
            for check, test, texts in drafts
        ]
        if cases[0].severity == "warning":
            # The warning that a test cannot be evaluated quotes it, and none may have a line break.
            for each in validations:
                each["expression"] = finisher.on_one_line(each["expression"])
        rules = self._types.resource_rules(finder.sent, sorted(operations))
        reach, conditions = Reach(checks, targets, words), []
        if "UPDATE" in operations and (subresources := reach.subresources()):
            rules += (
                each | {"resources": subresources}
                for each in self._types.resource_rules([POD], ["UPDATE"])
            )
        if condition := reach.condition():
            source = Finisher({}).expression(_filling({}, deletes)[1](condition), BOOL)
            conditions.append({"name": "not-made-of-a-workload", "expression": source})
        if validations:
            result.remarks.extend(reach.remarks())
            result.cautions.extend(reach.cautions())
        if validations and deletes:
            result.cautions.append(
                "it also judges what a cluster deletes itself, as with an owner or a namespace"
            )
        spec = {
            # In an incomplete place, a field that cannot be read may yet be filled in.
            "failurePolicy": "Ignore" if all(case.incomplete for case in cases) else "Fail",
            "matchConstraints": {"matchPolicy": "Exact", "resourceRules": rules},
            "matchConditions": conditions,
            "variables": [{"name": n, "expression": e} for n, e in finisher.variables.items()],
            "validations": validations,
        }
        return {key: value for key, value in spec.items() if value} if validations else None

    def _refuse_unseen(self, cel: Sequence[Expr], targets: set[ResourceType]) -> None:
        def kinds_read_at(field: str) -> list[Kind]:
            reads = {trees.member(trees.OBJECT, field, mark) for mark in ("", "?")}
            if any(node.value == field and node in reads for tree in cel for node in walk(tree)):
                return [kind for target in targets for kind in self._types.kinds_of(target)]
            return []

        if any(kind.drops_status for kind in kinds_read_at("status")):
            raise Inexpressible("it reads `status`, which a server does not take from a manifest")
        plain = [] if kinds_read_at("data") else kinds_read_at("stringData")
        if any(kind[:2] == ("v1", "Secret") for kind in plain):
            raise Inexpressible("it reads `stringData`, which a server has moved to `data` by then")

    @cached_property
    def _defaults(self) -> list[defaults.Default]:
        library = self._library
        inliner = Inliner(self._settings, self._versions, Variables())
        finder = Finder(self._places, self._types, self._paths, inliner, whole_object(False), None)
        written = (rule for file in library.files for rule in library.rules_in(file, ("defaults",)))
        return defaults.all_defaults(filter(self._applies, written), finder, self._types)


def _filling(
    changes: Mapping[str, Callable[[Expr], Expr]], deletes: bool
) -> tuple[dict[str, Expr], Callable[[Expr], Expr]]:
    """Return the variables that change the objects step by step, and what makes CEL read them."""
    definitions: dict[str, Expr] = {}
    latest = {each.value: each for each in (trees.OBJECT, trees.OLD_OBJECT)}
    # What is deleted comes as the old object alone.
    sent = {trees.OBJECT.value: trees.OLD_OBJECT} if deletes else {}
    for suffix, change in changes.items():
        for subject, tree in latest.items():
            definitions[subject + suffix] = trees.substituted(change(tree), sent)
            latest[subject] = trees.member(trees.VARIABLES, subject + suffix)
    latest = {subject: trees.substituted(tree, sent) for subject, tree in latest.items()}

    def with_defaults(node: Expr) -> Expr:
        if (
            node.kind == "select"
            and node.value in ("kind", "apiVersion")
            and not node.children[0].children
        ):
            return trees.substituted(node, sent)
        return (
            latest.get(node.value, node)
            if node.kind == "name"
            else map_children(node, with_defaults)
        )

    return definitions, with_defaults


def _wording(
    check: Check,
    texts: Sequence[Expr | Inexpressible],
    finisher: Finisher,
    with_defaults: Callable[[Expr], Expr],
    remarks: list[str],
) -> dict[str, str]:
    """Take the fullest message that a server can compute."""
    fixed = fixed_message(check.rule)
    for text in texts:
        try:
            if isinstance(text, Inexpressible):
                raise text
            if text.kind == "literal":
                return {"message": text.value or fixed}
            computed = finisher.expression(with_defaults(text), STRING)
            return {"message": fixed, "messageExpression": computed}
        except Inexpressible as reason:
            remarks.append(f"its message says less: {reason}")
    return {"message": fixed}


def _schema(written: Value, file: PolicyFile) -> Value:
    """A schema in a file is read. One in a part of a file stays a reference."""
    if type(written) is not str:
        return written
    path = Path(file.folder, written)
    is_own = path.is_file() and path.resolve().is_relative_to(Path(file.folder).resolve())
    return read_data(path) if is_own else {"$ref": written}


def _object_name(rule_id: str, suffix: str) -> str:
    """Return a DNS subdomain."""
    words = (word.strip("-") for word in re.split("[./]", f"{rule_id}.{suffix}"))
    return ".".join(filter(None, words))


def _needs_pod_defaults(place: Place) -> bool:
    """A server fills no pod defaults into a custom kind, and spelling them out takes megabytes."""
    is_foreign = place.file.is_built_in and place.policy.name != "kubernetes"
    return (
        is_foreign and not place.incomplete and place.part in ("PodTemplate", "PodSpec", "JobSpec")
    )
