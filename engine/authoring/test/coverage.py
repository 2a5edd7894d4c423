"""Tell which rules have an example that fails, and one that passes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.scope import Scope, Subject
from policycheck.engine.evaluation.watching import probe, watch
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.entries import cel_source, rule_entries, rule_lists
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule


class Held(NamedTuple):
    """A place at which a rule was evaluated and held."""

    rule: str
    route: Route
    is_provisional: bool = False
    """It counts only if the rule did not fire in that document."""


class Gap(NamedTuple):
    rule: str
    file: PolicyFile
    route: Route
    lacks: tuple[str, ...]
    """`failing`, `passing` or both."""


class Witness:
    """Watches where the rules of some policies hold. `held` is for the caller to empty."""

    def __init__(self, policies: Collection[str]) -> None:
        self._policies = policies
        self._in_place_of: dict[Rule, list[Rule]] = {}
        self.held: dict[Source, list[Held]] = defaultdict(list)

    def watched(self, rules: Sequence[Rule]) -> list[Rule]:
        for rule in (each for each in rules if each not in self._in_place_of):
            own = [watch(rule, self._note) if rule.policy.name in self._policies else rule]
            if own[0] is not rule and _only_forbids(rule) and not (rule.when or rule.each):
                own.append(probe(rule, ((),), partial(self._note_match, rule)))
            self._in_place_of[rule] = own
        return [each for rule in rules for each in self._in_place_of[rule]]

    def judged(self, manifest: Manifest | None, subject: Subject) -> None:
        """Each rule has told its own."""

    def _note(self, rule: Rule, key: str, scope: Scope, value: Value) -> None:
        if (
            (key == "assert" and value is True)
            or (key == "schema" and not value)
            or (key == "unique" and value is not None)
            # A rule that asserts `false` holds wherever it finds nothing to forbid.
            or (key in ("when", "each") and value in (False, [], {}) and _only_forbids(rule))
        ):
            self.held[scope.subject.source].append(Held(rule.id, scope.route, key == "unique"))

    def _note_match(self, rule: Rule, scope: Scope) -> None:
        self.held[scope.subject.source].append(Held(rule.id, scope.route, True))


def rules_of(file: PolicyFile, library: Library) -> list[Rule]:
    return [rule for route in rule_lists(file.value) for rule in library.rules_in(file, route)]


def gaps_in(files: Iterable[PolicyFile], fired: set[str], held: set[str]) -> Iterator[Gap]:
    for file in files:
        variants: dict[str, list[Value]] = {}
        for entry in (
            e for route in rule_lists(file.value) for e in rule_entries(file.value, route)
        ):
            variants.setdefault(f"{file.spec.name}/{entry.keys['id']}", []).append(entry)
        for rule, entries in variants.items():
            can_hold = not all(_forbids_its_match(entry.keys) for entry in entries)
            lacks = ["failing"] * (rule not in fired) + ["passing"] * (
                can_hold and rule not in held
            )
            if lacks:
                yield Gap(rule, file, (*entries[0].route, "id"), tuple(lacks))


def _only_forbids(rule: Rule) -> bool:
    return rule.assertion is not None and rule.assertion.source.strip() == "false"


def _forbids_its_match(keys: Value) -> bool:
    always_there: Sequence[str] = ("", "kind", "apiVersion")
    is_plain = keys.keys().isdisjoint(("when", "each")) and keys.get("at", "") in always_there
    return is_plain and cel_source(keys.get("assert")).strip() == "false"
