"""Run rule tests, and compare what is found with what they expect."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.nearby import (
    files_named,
    looks_like_policy,
    policy_of_test,
    with_kin,
)
from policycheck.engine.authoring.test.cases import Case, Example, Expected, read_cases
from policycheck.engine.authoring.test.coverage import Gap, Held, Witness, gaps_in
from policycheck.engine.check.checker import Checker
from policycheck.engine.check.outcome import Outcome
from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.scalars import KUBECTL_WORDS
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.documents.splitting import Document, manifests_in, split
from policycheck.engine.evaluation.verdicts import CANNOT_EVALUATE
from policycheck.engine.model.errors import Fault, PolicyError, UsageError
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.entries import rule_lists
from policycheck.engine.policy.files import TEST_SUFFIXES, PolicyFile, PolicySource, parse_or_fault
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.inputs import Inputs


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


def run_tests(test_file: str, policies: Sequence[str] = ()) -> Iterator[Result]:
    """Raises PolicyError and UsageError."""
    return Bench(policies).run(test_file)


class Bench:
    """Runs test files, and remembers which rules they have shown to fail and to pass."""

    def __init__(self, policies: Sequence[str] = ()) -> None:
        """`policies` are loaded beside those under test."""
        self._policies = policies
        self._libraries: dict[frozenset[str], tuple[Library, Witness]] = {}
        self._fired: set[str] = set()
        self._held: set[str] = set()

    def run(self, test_file: str) -> Iterator[Result]:
        """Raises PolicyError and UsageError."""
        policy = policy_of_test(test_file)
        library, witness = self._load(policy)
        if not (files := _files_in(policy, library)):
            raise UsageError(f"{test_file}: {policy} holds no policy")
        source = Source(test_file, decode(read_bytes(test_file)))
        for case in read_cases(source):
            try:
                seen = _seen(case, library, files, witness)
            except UsageError as error:
                raise PolicyError([Fault(test_file, case.line, 1, str(error))]) from None
            found = [violation for each in seen for violation in each.violations]
            missing, unexpected = _compared(case.expected, found)
            self._fired.update(v.rule for v in found if v not in unexpected and not is_failure(v))
            self._held.update(held.rule for each in seen for held in each.held)
            yield Result(source, case, files[0].head["name"], seen, missing, unexpected)

    def library_for(self, test_file: str) -> Library:
        return self._load(policy_of_test(test_file))[0]

    def gaps(self, paths: Iterable[str]) -> list[tuple[str, Gap]]:
        """Return the rules under `paths` that lack an example so far, each with its file's name."""
        return [
            (each.name, gap)
            for each in files_named(paths)
            if looks_like_policy(each.source.text)
            for gap in gaps_in(
                _files_in(each.name, self._load(each.name)[0]), self._fired, self._held
            )
        ]

    def _load(self, policy: str) -> tuple[Library, Witness]:
        stored = with_kin([PolicySource(policy, found=False)], self._policies)
        key = frozenset(os.path.realpath(each.name) for each in stored)
        if key not in self._libraries:
            library = library_of(stored)
            self._libraries[key] = library, Witness(library)
        return self._libraries[key]


def is_failure(violation: Violation) -> bool:
    """Whether a rule broke, which must not pass for its firing."""
    return violation.message.startswith(CANNOT_EVALUATE)


def _is_a_rule_test(name: str) -> bool:
    """Other tools name their tests like this too. One that has lost its policy is still ours."""
    try:
        is_beside_policy = looks_like_policy(decode(read_bytes(policy_of_test(name))))
    except UsageError:
        is_beside_policy = False
    return is_beside_policy or "# expect:" in decode(read_bytes(name))


def _files_in(name: str, library: Library) -> list[PolicyFile]:
    base, real = os.path.basename(os.path.realpath(name)), os.path.realpath(name)
    near = (f for f in library.files if not f.is_built_in or f.name.endswith(base))
    return [file for file in near if os.path.realpath(file.name) == real]


def _seen(
    case: Case, library: Library, files: Sequence[PolicyFile], witness: Witness
) -> list[Seen]:
    def alone(document: Document, number: int) -> Source:
        name = case.files[-1] if case.files else document.source.name
        return Source(name, document.text, place=str(number))

    sources = [alone(each.document, number) for number, each in enumerate(case.examples)]
    old = [alone(each.old, number) for number, each in enumerate(case.examples) if each.old]
    given = [
        manifest
        for document in case.given
        for manifest in manifests_in(parse_or_fault(document, KUBECTL_WORDS), document)
        if is_object(manifest.value)
    ]
    names = list(dict.fromkeys(file.head["name"] for file in files))
    options = Options(names, names, params=case.params, components=case.components)
    extra = [rule for name in names for rule in witness.probes_for(name)]
    extra += (
        rule
        for file in files
        for route in rule_lists(file.value)
        for rule in (library.rules_in(file, route) if route[0] == "upgrades" else ())
    )
    checker = Checker(library, options, Inputs(sources, old, given=given), extra)
    seen = []
    for source, example in zip(sources, case.examples, strict=True):
        outcome, witness.held = Outcome(), []
        for document in split(source):
            checker.check_document(document, outcome)
        if source is sources[0]:
            checker.check_sets(outcome)
        test_file = example.document.source
        above = test_file.position(example.document.start).line - 1
        found = [
            v._replace(file=test_file.name, line=v.line + above, end_line=v.end_line + above)
            for v in outcome.violations
        ]
        fired = {each.rule for each in found}
        held = [each for each in witness.held if not (each.is_provisional and each.rule in fired)]
        seen.append(Seen(example, found, held))
    return seen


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


def _is_expected(violation: Violation, expected: Expected) -> bool:
    return (
        violation.line == expected.line
        and expected.rule in (violation.rule, violation.rule.partition("/")[2])
        and expected.severity in (None, violation.severity)
        and (expected.text in violation.message if expected.text else not is_failure(violation))
    )
