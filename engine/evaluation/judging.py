"""Judge one stored object: run its rules, and say what they leave unchecked."""

from collections.abc import Iterator
from typing import NamedTuple

from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.evaluation.sets import ObjectSet, Stored
from policycheck.engine.evaluation.verdicts import settle
from policycheck.engine.evaluation.walk import evaluate
from policycheck.engine.model.findings import UNFINISHED, Finding
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import Settings

NO_SCHEMA = "no schema and no rule"
ONLY_PARTS = "no schema, and rules only for parts such as pods"


class Verdict(NamedTuple):
    findings: list[Finding]
    gaps: set[tuple[str, str]]
    """The rules that had no answer, each with the reason; "" if none is for the kind."""


def judge(
    stored: Stored, old: Value, members: ObjectSet, library: Library, settings: Settings
) -> Verdict:
    """`old` is the old object as it is written, or None."""
    subject, plan, of_schema = stored
    kind = subject.kind
    findings: list[Finding] = []
    if subject.failures:
        # These are of defaults, which nobody selected: any misshapen field excuses them.
        findings += (
            e for e in settle(subject, of_schema, members.misshapen_in) if not e.from_schema
        )
        subject.failures[:] = (each for each in subject.failures if each.unanswerable)
    evaluate(plan.rules, subject)
    subject.release()
    if plan.covers and not (of_schema or subject.findings or subject.failures):
        return Verdict(findings, set())
    is_packaged = kind is not None and library.is_packaged(kind)
    told = [
        each
        for each in of_schema
        if each.rule == UNFINISHED or settings.wants(each.rule, is_packaged)
    ]

    def misshapen_elsewhere(words: set[str]) -> Iterator[Route]:
        yield from members.misshapen_in(words)
        if old:
            of_old = admit(old, None, members.kind_of(old["apiVersion"], old["kind"])).findings
            yield from (each.route for each in of_old if each.misshapen)

    if subject.findings or subject.failures or told:
        findings += settle(subject, told, misshapen_elsewhere)
    if kind and kind.doubt:
        findings = [_doubted(each, kind) for each in findings]
    if not plan.covers and not (kind and settings.wants(f"{kind.owner}/field-type", is_packaged)):
        without_schema = ONLY_PARTS if plan.has_guessed_parts else NO_SCHEMA
        return Verdict(findings, {("", "none of its checks is on" if kind else without_schema)})
    return Verdict(findings, subject.unanswered())


def _doubted(finding: Finding, kind: Kind) -> Finding:
    if finding.severity != "error" or not finding.rule.startswith(f"{kind.owner}/"):
        return finding
    is_certain = finding.rule.endswith("/field-type") or finding.route[:1] == ("metadata",)
    if kind.is_from_catalog and is_certain:
        return finding
    help = "\n".join(filter(None, (finding.help, kind.doubt)))
    return finding._replace(severity="warning", help=help, edits=())
