"""Lint policy files: from paths to a report."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.lint.entries import NOWHERE, check_entry
from policycheck.engine.authoring.lint.imported import lint_imported
from policycheck.engine.authoring.lint.ledger import Ledger, Spot
from policycheck.engine.authoring.lint.names import Unchecked, check_names
from policycheck.engine.authoring.lint.pointers import check_pin_paths
from policycheck.engine.authoring.lint.salvage import library_with_faults
from policycheck.engine.authoring.lint.schemas import check_kinds, check_rule_schema
from policycheck.engine.authoring.lint.scopes import Definitions, Visit
from policycheck.engine.authoring.lint.sites import Atlas, Site, WrittenEntry
from policycheck.engine.authoring.nearby import files_named, holds_imported_rules, with_kin
from policycheck.engine.cel.analysis import called_functions, free_variables, is_known_function
from policycheck.engine.cel.budget import Overrun
from policycheck.engine.cel.checker import check
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.literals import literal_faults
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import walk
from policycheck.engine.cel.types import DYN
from policycheck.engine.check.accepting.ignores import apply_ignores
from policycheck.engine.documents.excerpts import as_violations
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.model import report as model
from policycheck.engine.model.errors import Fault, PolicyError, UsageError
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.data import Read
from policycheck.engine.policy.entries import Entry, entries, snippets
from policycheck.engine.policy.files import PolicyFile, PolicySource
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.own_rules import ids_of
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.linting import record_lint
from policycheck.engine.upgrades.pins import Found

_NO_SCHEMA = "no schema to hold the rules to; give its CRD to --policy"


class Linted(NamedTuple):
    report: model.Report
    loads: bool
    """Whether the policies can be used, whatever else is wrong with them."""


def lint(
    paths: Sequence[str],
    policies: Sequence[str] = (),
    pins: Mapping[str, str] = {},
    read: Read = read_bytes,
) -> Linted:
    """`policies` are loaded beside `paths`, but not linted. Raises UsageError."""
    named = files_named(paths, read)
    try:
        library, unloadable = library_with_faults(with_kin(named, policies, read))
    except PolicyError as error:  # of the built-in packs
        broken = model.in_order(as_violations(error.faults))
        return Linted(model.Report(violations=broken, files=len(named)), False)
    shown = {os.path.realpath(each.name): each.name for each in named}
    files = [file for file in library.files if os.path.realpath(file.name) in shown]
    faults = record_lint(named, library, pins)
    of_records = {fault[:3] for fault in faults}
    faults += (fault for fault in unloadable if fault[:3] not in of_records)
    records = any(os.path.realpath(file.name) in shown for file in library.record_files)
    imported = [each.source for each in named if holds_imported_rules(each.source.text)]
    if not (files or faults or records or imported or _pins_records(named, library)):
        raise UsageError(f"there is no policy and no upgrade record in {', '.join(paths)}")

    try:
        ledger, unchecked = _examine(library, files)
    except (Overrun, RecursionError) as error:
        why = (
            error if isinstance(error, Overrun) else "its parts, lets or functions nest too deeply"
        )
        raise UsageError(f"{', '.join(paths)}: too intricate to lint: {why}") from None
    violations = []
    told: set[object] = {fault[:3] for fault in faults}
    for file, fault, severity in ledger.faults():
        # One slip in a `required` path shows both in its assertion and in its field.
        if (
            file in files
            and fault[:3] not in told
            and (said := (*fault[:2], fault.message)) not in told
        ):
            told.update((fault[:3], said))
            violations += as_violations([_renamed(fault, shown)], severity)
    linted = {shown[os.path.realpath(file.name)] for file in files}
    kept, suppressed = _without_ignored(violations, [each for each in named if each.name in linted])
    report = model.Report(
        violations=model.in_order(
            [*as_violations(faults), *kept, *lint_imported(imported, library.new_catalog())]
        ),
        files=len(named),
        suppressed=suppressed,
        unchecked=tuple(unchecked),
    )
    return Linted(report, not faults)


def _without_ignored(
    violations: list[model.Violation], named: Sequence[PolicySource]
) -> tuple[list[model.Violation], int]:
    count = 0
    for each in named:
        if "policycheck:" in each.source.text:
            own = [v for v in violations if v.file == each.name]
            ignored, warnings = apply_ignores(each.source, [(v.line, v) for v in own], _why_unused)
            count += len(ignored)
            violations = [*(v for v in violations if id(v) not in ignored), *warnings]
    return violations, count


def _why_unused(rule: str) -> str | None:
    return "Remove it." if rule in ids_of("policy") else did_you_mean(rule, ids_of("policy"))


def _pins_records(named: Sequence[PolicySource], library: Library) -> bool:
    return bool(Found([each.source for each in named], Formats(library)).pins)


def _renamed(fault: Fault, shown: Mapping[str, str]) -> Fault:
    """Name a built-in file as the user did."""
    return fault._replace(file=shown[os.path.realpath(fault.file)])


def _examine(library: Library, files: list[PolicyFile]) -> tuple[Ledger, list[model.Unchecked]]:
    catalog, ledger = library.new_catalog(), Ledger(set(files))
    atlas, definitions = Atlas(library, catalog, ledger), Definitions(library.files, set(files))
    kinds: Unchecked = {}
    unchecked = []
    for file in files:
        check_kinds(file, ledger)
        check_pin_paths(file, atlas)
        for written in _entries_of(file):
            check_names(written, atlas, kinds)
            _check_alone(written, library, ledger)
    for written in _with_users(files, library):
        has_place = written.entry.role not in ("policy", "function")
        if has_place and not check_entry(written, atlas, definitions):
            spot = Spot(written.file, written.entry.route)
            message = "this is too intricate to check in full"
            ledger.wrong(spot, "unguarded-read", message, "Split it.", "note")
    for file in files:
        _read_unused(file, atlas, definitions)
    for (version, kind), spots in sorted(kinds.items()):
        unchecked.append(
            model.Unchecked(
                api_version=version, kind=kind, rule=None, count=len(spots), reason=_NO_SCHEMA
            )
        )
    return ledger, unchecked


def _entries_of(file: PolicyFile) -> Iterator[WrittenEntry]:
    return (WrittenEntry(file, entry) for entry in entries(file.value))


def _with_users(files: list[PolicyFile], library: Library) -> Iterator[WrittenEntry]:
    """Add the entries elsewhere that give these files' functions and `let` values their shapes."""
    shared: dict[str, set[str]] = {}
    for file in files:
        yield from _entries_of(file)
        names = shared.setdefault(file.spec.name, set())
        names.update(file.spec.let, file.spec.functions)
    for file in (each for each in library.files if each not in files):
        policy = library.policies[file.spec.name]
        names = {name for each in (policy, *policy.uses) for name in shared.get(each.name, ())}
        for written in _entries_of(file) if names else ():
            if names & policy.words_behind(each.source for each in snippets(written.entry)):
                yield written


def _check_alone(written: WrittenEntry, library: Library, ledger: Ledger) -> None:
    """Find what is wrong whatever an entry matches, also in branches that it never takes."""
    environment = library.policies[written.file.spec.name].environment
    if "schema" in written.entry.keys:
        check_rule_schema(written.entry.keys["schema"], written.spot("schema"), ledger)
    for snippet in snippets(written.entry):
        start, source = written.spot(*snippet.steps).moved(snippet.offset), snippet.source
        try:
            tree, calls = parse(source), called_functions(source, environment)
            variables = dict.fromkeys(free_variables(source, environment), DYN)
            bad_literals = list(literal_faults(tree, source, environment, {}))
        except CelError:
            continue
        for node, error in bad_literals:
            ledger.wrong(start.moved(node.start), "bad-literal", error.message, error.hint)
            for call in (each for each in walk(tree) if node in each.children):
                ledger.right(start.moved(call.at), "bad-literal")  # it is told once
        if not bad_literals and all(is_known_function(name, environment) for name in calls):
            for fault in check(source, environment, variables).faults:
                spot = start.moved(fault.offset)
                ledger.wrong(spot, "wrong-type", fault.message, fault.hint, about="any value")


def _read_unused(file: PolicyFile, atlas: Atlas, definitions: Definitions) -> None:
    """Read the `let` values and functions that no rule uses, for what the file matches."""
    policy = atlas.library.policies[file.spec.name]
    whole = WrittenEntry(file, Entry("rule", {"match": file.spec.match or {}}, ()))
    subjects = dict.fromkeys(site.subject for site in atlas.selected_by(whole))
    for name in file.spec.let:
        if (spot := Spot(file, ("let", name), 0)) not in definitions.used:
            for subject in subjects:
                visit = Visit(atlas, definitions, Site(subject, (), (subject.schema,)))
                visit.policy_scope(policy).variable(name, spot)
    for name, function in file.spec.functions.items():
        if (spot := Spot(file, ("functions", name, "body"), 0)) not in definitions.used:
            visit = Visit(atlas, definitions, NOWHERE)
            arguments = [visit.world.void() for _ in function.get("params", ())]
            visit.policy_scope(policy).call(name, arguments, spot)
