"""Word what a rule found, and settle an object's findings so that each fault is told once."""

from collections.abc import Callable, Iterable, Sequence

from policycheck.engine.cel.budget import Overrun, spend_on_object
from policycheck.engine.cel.errors import CelError, CelLimitError, NotChecked
from policycheck.engine.cel.values import to_json
from policycheck.engine.cluster.profile import about_gate
from policycheck.engine.evaluation.scope import Failure, Scope, Subject
from policycheck.engine.model.findings import MAX_FINDINGS, RANK, TOO_MANY, Edit, Finding, Severity
from policycheck.engine.model.route import IntoYaml, MapKey, Route, field_path, shortened
from policycheck.engine.policy.model import Rule, Unanswerable

CANNOT_EVALUATE = "this rule cannot be evaluated"
MAX_OVERRUNS = 3

_FAULT_HERE = "it reads a faulty value or a placeholder"
_FAULT_ELSEWHERE = "it reads a faulty value or a placeholder in another object, or in the old state"
_FAILURE_STEPS = 300


def report(rule: Rule, scope: Scope, fault: Finding | None = None) -> None:
    """Record that a rule does not hold. `fault` is what its schema said. Raises CelError."""
    subject, route = scope.subject, scope.route
    if len(subject.findings) >= MAX_FINDINGS:
        raise Overrun(TOO_MANY)
    if rule.field:
        route = rule.field.route(scope, route)
    elif fault:
        route += fault.route
    offset = rule.offset.run(scope) if rule.offset else None
    edits = tuple(
        Edit(
            repair.action,
            repair.field.route(scope, scope.route) if repair.field else route,
            to_json(repair.value(scope)) if repair.value else None,
        )
        # What is right for an assumed version may break the cluster's.
        for repair in (rule.repairs if all(map(subject.profile.knows, dict(rule.requires))) else ())
    )
    path = field_path(route)
    worded = scope.with_values(path=path)
    message = rule.message.render(worded) if rule.message else _own_words(rule, worded, fault)
    help = rule.help.render(worded) if rule.help else fault and fault.help
    finding = Finding(
        rule.id,
        _severity(rule, scope, rule.severity),
        shortened(message.strip()),
        route,
        shortened(help.strip()) or None if help else None,
        at_key=rule.at_key or bool(fault and fault.at_key),
        offset=offset if type(offset) is int and offset >= 0 else None,
        edits=edits,
        is_change=rule.operation == "update" or rule.needs_old_self,
    )
    gate = rule.unless_gate
    if gate and finding.severity == "error" and subject.profile.may_gate_be_on(gate):
        doubt = f"This is allowed with {about_gate(gate)}. Say which it is with --feature-gate."
        help = "\n".join(filter(None, (finding.help, doubt)))
        finding = finding._replace(severity="warning", help=help, edits=())
    subject.findings.append(finding)


def note_failure(rule: Rule, scope: Scope, error: CelError | Unanswerable) -> None:
    subject, frame, route = scope.subject, scope.frame, scope.route
    if isinstance(error, Unanswerable | NotChecked):
        reason = error.reason if isinstance(error, NotChecked) else str(error)
        subject.failures.append(_unanswered(rule.id, reason))
        return
    if len(subject.failures) >= MAX_FINDINGS:
        raise Overrun(TOO_MANY)
    spend_on_object(_FAILURE_STEPS)
    if isinstance(error, CelLimitError):
        note_overrun(rule, subject)
    if (
        frame.incomplete
        and rule.is_built_in
        and (not subject.kind or subject.kind.schema.is_imported)
    ):
        return  # no schema of ours vouches that the part has the types that the rule expects
    severity = _severity(rule, scope, rule.failure_severity)
    if severity != rule.failure_severity and error.missing_key is not None:
        return  # the operator may fill it in
    if rule.points_at_failures and rule.field:
        route = rule.field.route(scope, route)
    sources = [*rule.sources(), *([rule.when.source] if rule.when else [])]
    outer = frame if frame.outer else None
    while outer:
        if outer.place_scope is not None:
            sources += (let.source for let in (outer.place_scope.lets or {}).values())
        outer = outer.outer
    words = set() if isinstance(error, CelLimitError) else rule.policy.words_behind(sources)
    message = f"{CANNOT_EVALUATE}: {error.message}"
    finding = Finding(rule.id, severity, message, route, error.hint)
    is_own = not rule.is_built_in and rule.policy.name != "crd"
    subject.failures.append(Failure(finding, words, is_own=is_own))


def _unanswered(rule_id: str, reason: str) -> Failure:
    return Failure(Finding(rule_id, "note", reason), set(), unanswerable=True)


def note_overrun(rule: Rule, subject: Subject) -> None:
    if rule.assertion or rule.unique or rule.schema:
        subject.cluster.overruns[rule] = subject.cluster.overruns.get(rule, 0) + 1


def require_not_given_up(rule: Rule, subject: Subject) -> None:
    """Give up on a rule that keeps reaching a limit, since each try takes seconds."""
    if subject.cluster.overruns.get(rule, 0) >= MAX_OVERRUNS:
        raise Unanswerable(f"the rule was given up after it reached a limit {MAX_OVERRUNS} times")


def settle(
    subject: Subject,
    of_schema: Sequence[Finding],
    misshapen_elsewhere: Callable[[set[str]], Iterable[Route]],
) -> list[Finding]:
    """Merge the findings of rules and schema with the failures that nothing explains.

    `misshapen_elsewhere` gives the faulty fields of the old object, and of others that
    such words may read. A failure that they explain is noted as unanswered.
    """
    findings = list(subject.findings)
    misshapen = [each.route for each in of_schema if each.severity == "error" and not each.at_key]
    own, elsewhere = _Faulty(misshapen), dict[frozenset[str], _Faulty]()
    for failure in [each for each in subject.failures if not each.unanswerable]:
        if (words := frozenset(failure.words)) and own.explains(failure):
            if failure.is_own:
                subject.failures.append(_unanswered(failure.finding.rule, _FAULT_HERE))
            continue
        if words and words not in elsewhere:
            elsewhere[words] = _Faulty(list(misshapen_elsewhere(failure.words)))
        if words and elsewhere[words].explains(failure):
            subject.failures.append(_unanswered(failure.finding.rule, _FAULT_ELSEWHERE))
        else:
            findings.append(failure.finding)
    if of_schema:
        gravest: dict[Route, int] = {}
        for each in subject.findings:
            gravest[each.route] = max(RANK[each.severity], gravest.get(each.route, 0))
        findings += (e for e in of_schema if gravest.get(e.route, -1) < RANK[e.severity])
    if len(findings) < 2:
        return findings
    # A place that two parts reach is judged twice, and the graver finding stands.
    findings.sort(key=lambda each: -RANK[each.severity])
    return list({(e.rule, e.route, e.message, e.offset): e for e in reversed(findings)}.values())


def _severity(rule: Rule, scope: Scope, severity: Severity) -> Severity:
    is_softened = rule.where_incomplete == "warn" and scope.frame.incomplete
    return "warning" if is_softened and severity == "error" else severity


def _own_words(rule: Rule, scope: Scope, fault: Finding | None) -> str:
    if fault:
        inner, whole = field_path(fault.route), field_path((*scope.route, *fault.route))
        return fault.message.replace(inner or "the value", whole or "the document", 1)
    if rule.across:
        demand = rule.description or f"{scope['path']} must be unique."
        return f"{demand} {scope['first']} has the same."
    if rule.description:
        return rule.description
    if rule.assertion:
        return f"failed rule: {' '.join(rule.assertion.source.split())}"
    return f"{scope['path']} repeats {scope['first']}"


class _Faulty:
    """The routes of misshapen values."""

    def __init__(self, routes: Sequence[Route]) -> None:
        self._routes = set(routes)
        self._fields: set[str] = set()
        self._holders: set[Route] = set()
        for route in routes:
            while route and isinstance(route[-1], int | MapKey | IntoYaml):
                route = route[:-1]
                self._holders.add(route)
            self._fields.add(str(route[-1]) if route else "")

    def explains(self, failure: Failure) -> bool:
        """Whether the rule stands in a faulty value, holds one as an item, or names its field."""
        place = failure.finding.route
        return (
            any(place[:end] in self._routes for end in range(len(place) + 1))
            or place in self._holders
            or "" in self._fields
            or not self._fields.isdisjoint(failure.words)
        )
