"""Tell which rules have an example that fails, and one that passes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from policycheck.engine.evaluation.scope import Scope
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
    """Watches the rules of one library. `held` is for the caller to empty."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._probes: dict[str, list[Rule]] = {}
        self.held: list[Held] = []

    def probes_for(self, name: str) -> list[Rule]:
        """Start to watch a policy, and return the rules that must run beside its own."""
        if name not in self._probes:
            self._probes[name] = []
            for file in (each for each in self._library.files if each.head["name"] == name):
                for rule in rules_of(file, self._library):
                    if _only_forbids(rule) and not (rule.when or rule.each):
                        heard = partial(self._note_match, rule)
                        self._probes[name].append(probe(rule, ((),), heard))
                    watch(rule, self._note)
        return self._probes[name]

    def _note(self, rule: Rule, key: str, scope: Scope, value: Value) -> None:
        if (
            (key == "assert" and value is True)
            or (key == "schema" and not value)
            or (key == "unique" and value is not None)
            # A rule that asserts `false` holds wherever it finds nothing to forbid.
            or (key in ("when", "each") and value in (False, [], {}) and _only_forbids(rule))
        ):
            self.held.append(Held(rule.id, scope.site[2], key == "unique"))

    def _note_match(self, rule: Rule, scope: Scope) -> None:
        self.held.append(Held(rule.id, scope.site[2], True))


def rules_of(file: PolicyFile, library: Library) -> list[Rule]:
    return [rule for route in rule_lists(file.value) for rule in library.rules_in(file, route)]


def gaps_in(files: Iterable[PolicyFile], fired: set[str], held: set[str]) -> Iterator[Gap]:
    for file in files:
        variants: dict[str, list[Value]] = {}
        for entry in (
            e for route in rule_lists(file.value) for e in rule_entries(file.value, route)
        ):
            variants.setdefault(f"{file.head['name']}/{entry.keys['id']}", []).append(entry)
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
