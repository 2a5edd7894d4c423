"""Apply what the repository says about violations: severities, ignores and the baseline."""

from collections.abc import Sequence

from policycheck.engine.check.checker import Checker
from policycheck.engine.documents.source import Source
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.report import Report, Violation, in_order
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.entries import rule_lists
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.selectors import as_tuple
from policycheck.engine.policy.settings import OPEN_FAMILIES, known_rule_ids, names_rule
from policycheck.engine.workspace.config import Config


def suppress(
    report: Report,
    checker: Checker,
    config: Config,
    baseline: str | None,
    others: Sequence[Source] = (),
) -> Report:
    """`others` are files that may have violations, though they were not given to check."""
    by_file: dict[str, list[Violation]] = {}
    for violation in report.violations:
        by_file.setdefault(violation.file, []).append(violation)
    warnings: list[Violation] = []
    skipped = {each.file for each in report.skipped} - by_file.keys()
    near = set({each.name: each for each in others if each.name in by_file}.values())
    for source in (*checker.inputs.sources, *near):
        if "policycheck" in source.text and source.name not in skipped:
            by_file[source.name], more = _ignored(source, by_file.get(source.name, ()), checker)
            if source not in near:
                warnings += (each for each in more if checker.settings.wants(each.rule))
    violations = [*(each for found in by_file.values() for each in found), *warnings]
    if "severities" in config.value:
        severities: list[Value] = [config.severity(each.rule, each.file) for each in violations]
        violations = [
            each._replace(severity=severity) if severity else each
            for each, severity in zip(violations, severities, strict=True)
            if severity != "off"
        ]
    dropped = len(report.violations) + len(warnings) - len(violations)
    report = report._replace(
        violations=in_order(_without_echoes(violations, checker.library)),
        suppressed=report.suppressed + dropped,
    )
    if baseline:
        from policycheck.engine.check.accepting.baseline import without_known

        return without_known(report, baseline)
    return report


def _without_echoes(violations: Sequence[Violation], library: Library) -> list[Violation]:
    """Apply `yieldsTo`. A violation with a repair stays, or `--fix` would lose it."""

    def patterns(violation: Violation) -> Sequence[str]:
        file = library.rule_files.get(violation.rule)
        written = file.head["yieldsTo"].get(violation.rule.partition("/")[2]) if file else None
        return () if violation._evidence.edits else as_tuple(written)

    told: dict[tuple[str, int, Route], list[Violation]] = {}
    for each in (each for each in violations if not patterns(each)):
        at = each._evidence
        told.setdefault((each.file, at.document_start, at.route), []).append(each)

    def is_echo(violation: Violation) -> bool:
        start, route = violation._evidence.document_start, violation._evidence.route
        return any(
            names_rule(pattern, other.rule) and RANK[other.severity] >= RANK[violation.severity]
            for pattern in patterns(violation)
            # A CRD's rule is reported at the mapping whose fields it reads.
            for end in range(0 if pattern == "crd" else len(route), len(route) + 1)
            for other in told.get((violation.file, start, route[:end]), ())
        )

    return [each for each in violations if not is_echo(each)]


def _ignored(
    source: Source, violations: Sequence[Violation], checker: Checker
) -> tuple[list[Violation], list[Violation]]:
    from policycheck.engine.check.accepting.ignores import apply_ignores

    has_old = any(old.place == source.place for old in checker.inputs.old)
    return apply_ignores(source, violations, lambda rule: _why_unused(rule, has_old, checker))


def _why_unused(pattern: str, has_old: bool, checker: Checker) -> str | None:
    if pattern.partition("/")[0] in OPEN_FAMILIES:
        return None  # what these rules come from may not have been given to this run
    known = known_rule_ids(checker.library)
    named = [each for each in known if names_rule(pattern, each)]
    if not named:
        with_policy = (f'did you mean "{each}"?' for each in known if each.endswith(f"/{pattern}"))
        guess = next(with_policy, None) or did_you_mean(pattern, known)
        is_of_absent_policy = "/" in pattern and not any(
            names_rule(pattern.partition("/")[0], each) for each in known
        )
        return guess or (None if is_of_absent_policy else "There is no such rule.")
    return "Remove it." if all(_had_its_chance(each, has_old, checker) for each in named) else None


def _had_its_chance(rule_id: str, has_old: bool, checker: Checker) -> bool:
    file = checker.library.rule_files.get(rule_id)
    if not checker.settings.wants(rule_id, file is None or file.is_built_in):
        return False
    variants = [
        (route, rule)
        for route in (rule_lists(file.value) if file else ())
        for rule in (checker.library.rules_in(file, route) if file else ())
        if rule.id == rule_id
    ]
    return all(
        route == ("rules",) and (has_old or not (rule.operation == "update" or rule.needs_old_self))
        for route, rule in variants
    )
