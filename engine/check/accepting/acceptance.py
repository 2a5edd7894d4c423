"""Apply what the repository says about violations, and tell each fault once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from policycheck.engine.check.accepting.baseline import without_known
from policycheck.engine.check.accepting.ignores import apply_ignores
from policycheck.engine.check.tally import Located, Tally
from policycheck.engine.documents.origins import Rendered
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.report import Violation, in_order
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.entries import rule_lists
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import OPEN_FAMILIES, Settings, known_rule_ids, names_rule
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.model import Role, Workspace


@dataclass(frozen=True)
class Acceptance:
    library: Library
    settings: Settings
    config: Config
    baseline: str | None

    def apply(self, tally: Tally, workspace: Workspace) -> tuple[list[Violation], int]:
        """Return the violations that stand, and how many were suppressed. Raises UsageError."""
        found = _first_syntax_errors(tally.found)
        ignored, warnings = self._ignored(found, tally, workspace)
        chosen = {each.name for each in workspace.chosen}
        found = [
            e
            for e in found
            if e.violation.file in chosen
            or e.is_removal
            or not self.config.excludes(e.violation.file)
        ]
        kept: list[Located] = []
        suppressed: list[Violation] = []
        for each in (*found, *map(Located, warnings)):
            violation = each.violation
            severity: Value = self.config.severity(violation.rule, violation.file)
            if id(violation) in ignored or severity == "off":
                suppressed += [violation] if violation.file in chosen else []
            else:
                kept.append(
                    each._replace(violation=replace(violation, severity=severity))
                    if severity
                    else each
                )
        violations = each_once([each.violation for each in self._without_echoes(kept, chosen)])
        fresh = without_known(violations, self.baseline) if self.baseline else violations
        known = sum(each.file in chosen for each in violations) - sum(
            e.file in chosen for e in fresh
        )
        return fresh, len(each_once(suppressed)) + known

    def _ignored(
        self, found: Sequence[Located], tally: Tally, workspace: Workspace
    ) -> tuple[set[int], list[Violation]]:
        """An ignore counts at a violation, and at the top of what its object is made from."""
        by_file: dict[str, list[tuple[int, Violation]]] = defaultdict(list)
        for each in found:
            by_file[each.violation.file].append((each.violation.line, each.violation))
            if each.written_at:
                by_file[each.written_at[0]].append((each.written_at[1], each.violation))
        chosen = {each.name for each in workspace.chosen}
        others = (name for name in by_file if name not in chosen and workspace.files)
        sources = [
            *workspace.chosen,
            *filter(None, (workspace.files.source_named(e) for e in others if workspace.files)),
        ]
        ignored: set[int] = set()
        warnings: list[Violation] = []
        if not (sources := [each for each in sources if "policycheck" in each.text]):
            return ignored, warnings
        whole, updated = _fully_judged(workspace, tally)
        for source in sources:
            why_unused = partial(self._why_unused, has_old=source.name in updated)
            ids, more = apply_ignores(
                source, by_file[source.name], why_unused if source.name in whole else _unsaid
            )
            ignored |= ids
            if source.name in chosen and (source.name in whole or by_file[source.name]):
                warnings += (each for each in more if self.settings.wants(each.rule))
        return ignored, warnings

    def _without_echoes(self, found: Sequence[Located], chosen: set[str]) -> list[Located]:
        """Apply `yieldsTo`. A violation with a repair stays, or `--fix` would lose it."""

        def patterns(violation: Violation) -> Sequence[str]:
            file = self.library.rule_files.get(violation.rule)
            written = file.spec.yields_to.get(violation.rule.partition("/")[2], ()) if file else ()
            # In an untouched file, what a record would yield to is dropped as an old fault.
            is_of_bump = file in self.library.record_files and violation.file not in chosen
            return () if violation.repair or is_of_bump else written

        told: dict[tuple[object, Route], list[Violation]] = defaultdict(list)
        for each in (each for each in found if not patterns(each.violation)):
            told[each.subject, each.route].append(each.violation)

        def is_echo(each: Located) -> bool:
            route, rank = each.route, RANK[each.violation.severity]
            return any(
                names_rule(pattern, other.rule) and RANK[other.severity] >= rank
                for pattern in patterns(each.violation)
                # An imported rule is reported at the mapping whose fields it reads.
                for end in range(0 if pattern in OPEN_FAMILIES else len(route), len(route) + 1)
                for other in told.get((each.subject, route[:end]), ())
            )

        return [each for each in found if not is_echo(each)]

    def _why_unused(self, pattern: str, has_old: bool) -> str | None:
        if pattern.partition("/")[0] in OPEN_FAMILIES:
            return None  # what these rules come from may not have been given to this run
        known = known_rule_ids(self.library)
        named = [each for each in known if names_rule(pattern, each)]
        if not named:
            with_policy = (
                f'did you mean "{each}"?' for each in known if each.endswith(f"/{pattern}")
            )
            guess = next(with_policy, None) or did_you_mean(pattern, known)
            is_of_absent_policy = "/" in pattern and not any(
                names_rule(pattern.partition("/")[0], each) for each in known
            )
            return guess or (None if is_of_absent_policy else "There is no such rule.")
        return "Remove it." if all(self._had_its_chance(each, has_old) for each in named) else None

    def _had_its_chance(self, rule_id: str, has_old: bool) -> bool:
        file = self.library.rule_files.get(rule_id)
        if not self.settings.wants(rule_id, file is None or file.is_built_in):
            return False
        if file is None:
            return not rule_id.startswith(("target/", "render/"))  # some are only for a change
        return all(
            route == ("rules",)
            and (has_old or not (rule.operation == "update" or rule.needs_old_self))
            for route in rule_lists(file.value)
            for rule in self.library.rules_in(file, route)
            if rule.id == rule_id
        )


def each_once(violations: Sequence[Violation]) -> list[Violation]:
    """One slip in a base is one violation, which names all the targets that share it."""
    merged: list[Violation] = []
    at_place: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for each in in_order(violations):
        earlier = at_place[each.file, each.line, each.column, each.rule, each.severity]
        others = (at for at in earlier if {*each.targets}.isdisjoint(merged[at].targets))
        if (at := next(others, None) if each.targets else None) is not None:
            merged[at] = replace(
                merged[at], targets=tuple(sorted({*merged[at].targets, *each.targets}))
            )
            if each.repair and each.repair.obstacle:  # an edit must be right for every target
                merged[at] = replace(merged[at], repair=each.repair)
        elif not (earlier and merged[earlier[-1]] == each):
            earlier.append(len(merged))
            merged.append(each)
    return merged


def _first_syntax_errors(found: Sequence[Located]) -> list[Located]:
    """After the first syntax error of a file, the others are mostly its echo."""
    errors = in_order(each.violation for each in found if each.violation.rule == "yaml/syntax")
    first = {each.file: each for each in reversed(errors)}
    return [
        e
        for e in found
        if e.violation.rule != "yaml/syntax" or first[e.violation.file] is e.violation
    ]


def _fully_judged(workspace: Workspace, tally: Tally) -> tuple[set[str], set[str]]:
    """Return the files in which every rule had its chance, and those of them with an old state."""
    entries = [entry for each in workspace.sets for entry in each.entries]
    partly = {
        e.source.name
        for e in entries
        if e.role in (Role.UNBUILT, Role.PATCH, Role.SKIPPED, Role.UNDEPLOYED)
    }
    partly.update(each.file for each in tally.skipped)
    # What a template or a patch gives may differ with values that were not tried.
    plain = (
        e
        for e in entries
        if e.role is Role.APPLIED
        and not (isinstance(e.source, Rendered) and "/templates/" in f"/{e.path}")
    )
    old_places = {each.place for each in workspace.change.old}
    judged = {each.source.name: each.source.place in old_places for each in plain}
    return judged.keys() - partly, {name for name, has_old in judged.items() if has_old}


def _unsaid(rule: str) -> None:
    return None
