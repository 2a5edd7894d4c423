"""The outcome of rule tests, for people and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent
from typing import Any, NamedTuple

from policycheck.engine.authoring.test.cases import Expected
from policycheck.engine.authoring.test.coverage import Gap
from policycheck.engine.authoring.test.runner import Result
from policycheck.engine.commands.output.text import painted, render_violation
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.model.report import Report
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import OPEN_FAMILIES, known_rule_ids


class Tested(NamedTuple):
    results: Sequence[Result]
    gaps: Sequence[tuple[str, Gap]]
    """Each with the name of its file."""
    libraries: Mapping[str, Library]
    """By the name of each test file that failed."""
    updated: Mapping[str, int]
    """How many comments were written in which file."""

    @property
    def failed(self) -> list[Result]:
        return [each for each in self.results if not each.passed]


def as_text(tested: Tested, colour: bool) -> str:
    blocks = ["\n".join(_failure(e, tested.libraries[e.file], colour)) for e in tested.failed]
    blocks += ["\n".join(_gap(*each) for each in tested.gaps)] if tested.gaps else []
    failed, lacking = len(tested.failed), len(tested.gaps)
    summary = [
        f"Updated {counted(count, 'comment')} in {printable(name)}: review them."
        for name, count in tested.updated.items()
    ]
    summary.append(f"{len(tested.results) - failed} passed, {failed} failed")
    if lacking:
        summary[-1] += f"; {counted(lacking, 'rule')} lack{'s' * (lacking == 1)} an example"
    return "\n\n".join([*blocks, "\n".join(summary)]) + "\n"


def as_dict(tested: Tested) -> dict[str, Any]:
    failed = len(tested.failed)
    return {
        "version": 1,
        "cases": [
            {
                "file": result.file,
                "line": result.case.line,
                "name": result.case.name,
                "passed": result.passed,
                "missing": [
                    {"line": e.line, "rule": e.rule, "severity": e.severity, "text": e.text}
                    for e in result.missing
                ],
                "unexpected": Report(violations=tuple(result.unexpected)).to_dict()["violations"],
            }
            for result in tested.results
        ],
        "untested": [
            {"rule": gap.rule, "file": name, "line": _line_of(gap), "lacks": list(gap.lacks)}
            for name, gap in tested.gaps
        ],
        "updated": list(tested.updated),
        "summary": {
            "passed": len(tested.results) - failed,
            "failed": failed,
            "untested": len(tested.gaps),
        },
    }


def _failure(result: Result, library: Library, colour: bool) -> Iterator[str]:
    place = printable(f"{result.file}:{result.case.line} {result.case.name}".rstrip())
    yield f"{painted('FAIL', 'error', colour)} {place}"
    lines = result.source.text.split("\n")
    for each in result.missing:
        yield printable(f"  expected, but not found: {result.file}:{each.line}: {each.written}")
        if each.line not in secret_lines(result.source):
            yield f"    {each.line} | {printable(lines[each.line - 1].rstrip())}"
        if advice := _advice(each, result, library):
            yield f"    help: {printable(advice)}"
    for violation in result.unexpected:
        first, _, rest = render_violation(violation, colour).partition("\n")
        yield f"  found, but not expected: {first}"
        yield from indent(rest, "  ").splitlines()


def _advice(expected: Expected, result: Result, library: Library) -> str | None:
    name = expected.rule if "/" in expected.rule else f"{result.policy}/{expected.rule}"
    if any(violation.rule == name for violation in result.unexpected):
        return None
    ids = known_rule_ids(library)
    if name not in ids and name.partition("/")[0] not in OPEN_FAMILIES:
        own = [each.removeprefix(f"{result.policy}/") for each in ids]
        guess = did_you_mean(expected.rule, own)
        return f"There is no such rule; {guess}" if guess else "There is no such rule."
    if any(held.rule == name for each in result.seen for held in each.held):
        return "The rule was evaluated in this case, and held."
    return "See whether the rule's match, at and when reach this line."


def _gap(name: str, gap: Gap) -> str:
    lacks = " and no ".join(gap.lacks)
    return printable(f"{name}:{_line_of(gap)}: {gap.rule} has no {lacks} example")


def _line_of(gap: Gap) -> int:
    return gap.file.fault(gap.route, "").line
