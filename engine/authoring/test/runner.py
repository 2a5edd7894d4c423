"""Run rule tests, and compare what is found with what they expect."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from policycheck.engine.authoring.nearby import (
    files_named,
    holds_imported_rules,
    policy_of_test,
    with_kin,
)
from policycheck.engine.authoring.test.cases import Case, Example, Expected, read_cases
from policycheck.engine.authoring.test.coverage import Gap, Held, Witness, gaps_in
from policycheck.engine.check.checker import Checker
from policycheck.engine.check.fixing import mended_text
from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.index import is_object, manifests_of
from policycheck.engine.documents.peek import looks_like_policy
from policycheck.engine.documents.scalars import KUBECTL_WORDS
from policycheck.engine.documents.source import Destination, Source, decode
from policycheck.engine.documents.splitting import Document, manifests_in
from policycheck.engine.evaluation.verdicts import CANNOT_EVALUATE
from policycheck.engine.model.errors import Fault, PolicyError, UsageError
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.data import parse_or_fault
from policycheck.engine.policy.discovery import TEST_SUFFIXES
from policycheck.engine.policy.entries import rule_lists
from policycheck.engine.policy.files import PolicyFile, PolicySource
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.policy.settings import OPEN_FAMILIES, Options, known_rule_ids, names_rule
from policycheck.engine.workspace.texts import workspace_of

IMPORTED = ("admission", "crd")


class Seen(NamedTuple):
    """What the rules made of one example."""

    example: Example
    violations: list[Violation]
    held: list[Held]


class Result(NamedTuple):
    source: Source
    case: Case
    policy: str
    seen: list[Seen]
    missing: list[Expected]
    unexpected: list[Violation]

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def found(self) -> list[Violation]:
        return [violation for each in self.seen for violation in each.violations]

    @property
    def passed(self) -> bool:
        return not (self.missing or self.unexpected)


def find_tests(paths: Iterable[str]) -> list[str]:
    """Return the test files among `paths`, and those beside the policies among them."""
    found: list[str] = []
    for path in paths:
        for name in files_under(path):
            if name == path:
                read_bytes(name)  # to say so if it is missing
            if not name.endswith(TEST_SUFFIXES):
                found += tests_beside(name) if name == path else ()
            elif name == path or _is_a_rule_test(name):
                found.append(name)
    return list(dict.fromkeys(found))


def tests_beside(policy: str) -> list[str]:
    stem = os.path.splitext(policy)[0]
    return [stem + each for each in TEST_SUFFIXES if os.path.isfile(stem + each)]


class Bench:
    """Runs test files, and remembers which rules they have shown to fail and to pass."""

    def __init__(self, policies: Sequence[str] = ()) -> None:
        """`policies` are loaded beside those under test."""
        self._policies = policies
        self._libraries: dict[frozenset[str], Library] = {}
        self._fired: set[str] = set()
        self._held: set[str] = set()

    def run(self, test_file: str) -> Iterator[Result]:
        """Raises PolicyError and UsageError."""
        policy = policy_of_test(test_file)
        library = self._load(policy)
        if not (
            (files := _files_in(policy, library))
            or holds_imported_rules(decode(read_bytes(policy)))
        ):
            raise UsageError(f"{test_file}: {policy} holds no policy")
        source = Source(test_file, decode(read_bytes(test_file)))
        witness, checkers = Witness({file.spec.name for file in files}), dict[str, Checker]()
        for case in read_cases(source):
            try:
                if (key := repr((case.params, case.components, case.apply))) not in checkers:
                    checkers[key] = _checker(case, library, files, witness)
                seen = _seen(case, checkers[key], files, witness)
            except UsageError as error:
                raise PolicyError([Fault(test_file, case.line, 1, str(error))]) from None
            found = [violation for each in seen for violation in each.violations]
            missing, unexpected = _compared(case.expected, found)
            missing += (fault for each in seen for fault in _unmet_fix(each))
            self._fired.update(v.rule for v in found if v not in unexpected and not is_failure(v))
            self._held.update(held.rule for each in seen for held in each.held)
            yield Result(
                source, case, files[0].spec.name if files else "", seen, missing, unexpected
            )

    def library_for(self, test_file: str) -> Library:
        return self._load(policy_of_test(test_file))

    def gaps(self, paths: Iterable[str]) -> list[tuple[str, Gap]]:
        """Return the rules under `paths` that lack an example so far, each with its file's name."""
        return [
            (each.name, gap)
            for each in files_named(paths)
            if looks_like_policy(each.source.text)
            for gap in gaps_in(_files_in(each.name, self._load(each.name)), self._fired, self._held)
        ]

    def _load(self, policy: str) -> Library:
        stored = with_kin([PolicySource(policy, found=False)], self._policies)
        key = frozenset(os.path.realpath(each.name) for each in stored)
        if key not in self._libraries:
            self._libraries[key] = library_of(stored)
        return self._libraries[key]


def is_failure(violation: Violation) -> bool:
    """Whether a rule broke, which must not pass for its firing."""
    return violation.message.startswith(CANNOT_EVALUATE)


def _is_a_rule_test(name: str) -> bool:
    """Other tools name their tests like this too. One that has lost its policy is still ours."""
    try:
        text = decode(read_bytes(policy_of_test(name)))
        is_beside_policy = looks_like_policy(text) or holds_imported_rules(text)
    except UsageError:
        is_beside_policy = False
    return is_beside_policy or "# expect:" in decode(read_bytes(name))


def _files_in(name: str, library: Library) -> list[PolicyFile]:
    base, real = os.path.basename(os.path.realpath(name)), os.path.realpath(name)
    near = (f for f in library.files if not f.is_built_in or f.name.endswith(base))
    return [file for file in near if os.path.realpath(file.name) == real]


def _checker(
    case: Case, library: Library, files: Sequence[PolicyFile], witness: Witness
) -> Checker:
    """The rules to which those under test yield run too. A record's run alone, as in `upgrade`."""
    names = list(dict.fromkeys(file.spec.name for file in files))
    yielded_to = [
        each
        for file in files
        for rules in file.spec.yields_to.values()
        for each in rules
        if "upgrades" not in file.value
    ]
    known = known_rule_ids(library)
    others = [
        e for e in yielded_to if e in OPEN_FAMILIES or any(names_rule(e, rule) for rule in known)
    ]
    with_rules = [name for name in names if any(names_rule(name, rule) for rule in known)]
    options = Options(
        [*with_rules, *others, *_verdicts_of(files)] if files else IMPORTED,
        with_rules,
        params=case.params,
        components=case.components,
        apply=case.apply,
    )
    of_records = [
        rule
        for file in files
        for route in rule_lists(file.value)
        for rule in (library.rules_in(file, route) if route[0] == "upgrades" else ())
    ]
    return Checker(library, options, rules=of_records, observer=witness)


def _verdicts_of(files: Sequence[PolicyFile]) -> list[str]:
    """The test of a record or a pin format also sees what a bump gets."""
    return ["upgrade"] if any(file.value.keys() & {"upgrades", "pins"} for file in files) else []


def _seen(
    case: Case, checker: Checker, files: Sequence[PolicyFile], witness: Witness
) -> list[Seen]:
    destination = Destination(deployer=case.deployer)

    def alone(document: Document, number: int) -> Source:
        """It keeps its lines, by which its violations are told from the others'."""
        above = document.source.position(document.start).line - 1
        name = case.files[-1] if case.files else document.source.name
        return Source(
            name, "\n" * above + document.text, place=str(number), destination=destination
        )

    sources = [alone(each.document, number) for number, each in enumerate(case.examples)]
    old = [alone(each.old, number) for number, each in enumerate(case.examples) if each.old]
    old += (source for source, e in zip(sources, case.examples, strict=True) if e.is_removed)
    given = [
        manifest
        for document in case.given
        for manifest in manifests_in(parse_or_fault(document, KUBECTL_WORDS), document)
        if is_object(manifest.value)
    ]
    witness.held.clear()
    report = checker.check(
        workspace_of(
            [e for e in sources if e not in old],
            old,
            standing=given,
            may_be_empty=True,
            is_final=True,
        )
    )
    owners = {"yaml", "limit", *(file.spec.name for file in files), *_verdicts_of(files)}
    owners.update(() if files else IMPORTED)
    left = [each for each in report.violations if each.rule.partition("/")[0] in owners]
    seen = []
    for source, example in reversed(list(zip(sources, case.examples, strict=True))):
        test_file = example.document.source
        first_line = 0 if source is sources[0] else test_file.position(example.document.start).line
        found = [replace(each, file=test_file.name) for each in left if each.line >= first_line]
        left = [each for each in left if each.line < first_line]
        fired = {each.rule for each in found}
        held = [e for e in witness.held[source] if not (e.is_provisional and e.rule in fired)]
        seen.append(Seen(example, found, held))
    return seen[::-1]


def _compared(
    expected: Sequence[Expected], found: Sequence[Violation]
) -> tuple[list[Expected], list[Violation]]:
    unexpected, missing = list(found), []
    for each in sorted(expected, key=lambda each: (not each.text, not each.severity)):
        if match := next((v for v in unexpected if _is_expected(v, each)), None):
            unexpected.remove(match)
        else:
            missing.append(each)
    return sorted(missing, key=lambda each: each.line), unexpected


def _unmet_fix(seen: Seen) -> Iterator[Expected]:
    if (fixed := seen.example.fixed) is None:
        return
    document = seen.example.document
    above = "\n" * (document.source.position(document.start).line - 1)
    text = mended_text(above + document.text, seen.violations)
    made = [each.value for each in manifests_of(Source("", text))]
    if made != [parse_or_fault(fixed, KUBECTL_WORDS)]:
        line = fixed.source.position(fixed.start).line + 1
        yield Expected(
            line, "fixed", None, None, f"this from --fix, which gives {json.dumps(made)[1:-1]}"
        )


def _is_expected(violation: Violation, expected: Expected) -> bool:
    return (
        violation.line == expected.line
        and expected.rule in (violation.rule, violation.rule.partition("/")[2])
        and expected.severity in (None, violation.severity)
        and (expected.text in violation.message if expected.text else not is_failure(violation))
    )
