"""Run one rule on manifests, and say for each why it did or did not fire."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from policycheck.engine.authoring.explain.catalogue import Described
from policycheck.engine.authoring.explain.values import Workings
from policycheck.engine.authoring.test.coverage import rules_of
from policycheck.engine.check.checker import Checker
from policycheck.engine.check.run import Run
from policycheck.engine.documents import locating
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.origins import Rendered, edited_at, map_of
from policycheck.engine.documents.secrets import secrets_in
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.scope import Scope, Subject
from policycheck.engine.evaluation.watching import probe, watch
from policycheck.engine.model.report import Report, Violation
from policycheck.engine.model.route import ABSENT, Route, Value, field_path
from policycheck.engine.model.versions import in_range
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.paths import steps_with_offsets
from policycheck.engine.policy.selectors import ObjectType, Selector, as_tuple
from policycheck.engine.policy.settings import Options, names_rule
from policycheck.engine.policy.variables import SET_FUNCTIONS
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.request import Request

_MOST_PLACES = 20
_SELECTOR_KEYS = {
    "api_versions": "apiVersion",
    "kinds": "kind",
    "names": "name",
    "namespaces": "namespace",
    "labels": "labels",
    "files": "files",
    "known": "known",
}


class _Visits:
    """What one case of the rule met in one object."""

    def __init__(self) -> None:
        self.matched: list[Route] = []
        self.reached: dict[tuple[int, int], Route] = {}
        """By the number of a path in `at`, and of its steps: the first place that far along."""
        self.places: dict[Route, list[str]] = {}
        self.excuses: dict[Route, str] = {}


class _Case(NamedTuple):
    rule: Rule
    paths: tuple[str, ...]


class Tracer:
    """Watches one rule in a check like any other, so that its verdict is that of the check."""

    def __init__(self, rule: Described, library: Library, show: Callable[[Violation], str]) -> None:
        self._id, self._library, self._show = rule.id, library, show
        self._seen: dict[Subject, dict[Rule, _Visits]] = {}
        self._judged: list[tuple[Manifest | None, Subject]] = []
        variants = [r for r in rules_of(rule.file, library) if r.id == rule.id] if rule.file else []
        paths = (as_tuple(entry.keys.get("at", "")) for entry in rule.entries)
        self._cases = list(map(_Case, variants, paths))
        self._of_records = variants if rule.is_of_record else []
        self._in_place_of = {
            each: [*self._probes(each), watch(each, partial(self._note_evaluation, each))]
            for each in variants
        }

    def lines(self, request: Request, options: Options) -> Iterator[str]:
        enabled = [self._id] * (self._id in self._library.rule_files)
        options = options._replace(
            select=[*options.select, self._id] if options.select and not self._of_records else (),
            enable=[*options.enable, *enabled],
            ignore=[each for each in options.ignore if not names_rule(each, self._id)],
        )

        def checker(_: Library, config: Config) -> Checker:
            return Checker(self._library, options, config, rules=self._of_records, observer=self)

        report = Run(request, make_checker=checker).report()
        per_set = [each.per_set for case in self._cases for each in case.rule.selectors]
        for subject in (
            subject for manifest, subject in self._judged if any(per_set) and not manifest
        ):
            yield f"The set of {subject.source.name}"
            yield from self._of_subject(subject, None)
            yield from self._verdict(report, subject, None)
        if per_set and all(per_set):
            return
        blocks = [
            self._block(report, manifest, subject) for manifest, subject in self._judged if manifest
        ]
        blocks += ((e.file, e.line, "", [f"  not checked: {e.reason}"]) for e in report.skipped)
        unread = (
            each
            for each in report.violations
            if each.rule.startswith("yaml/") and not each.resource
        )
        blocks += (
            (e.file, e.line, "", [f"  {self._show(e)}"]) for e in unread if e.severity == "error"
        )
        for file, line, name, lines in sorted(blocks, key=lambda block: block[:2]):
            yield f"{file}:{line}: {name}" if name else f"{file}:{line}"
            yield from lines

    def watched(self, rules: Sequence[Rule]) -> list[Rule]:
        return [each for rule in rules for each in self._in_place_of.get(rule, [rule])]

    def judged(self, manifest: Manifest | None, subject: Subject) -> None:
        self._judged.append((manifest, subject))

    def _probes(self, rule: Rule) -> Iterator[Rule]:
        yield probe(rule, ((),), partial(self._note_match, rule))
        for number, path in enumerate(rule.at):
            for count in range(1, len(path) + 1):
                yield probe(rule, (path[:count],), partial(self._note_step, rule, number, count))
        yield probe(rule, rule.at, partial(self._note_place, rule))

    def _visits(self, rule: Rule, scope: Scope) -> _Visits:
        return self._seen.setdefault(scope.subject, {}).setdefault(rule, _Visits())

    def _note_match(self, rule: Rule, scope: Scope) -> None:
        self._visits(rule, scope).matched.append(scope.route)

    def _note_step(self, rule: Rule, number: int, count: int, scope: Scope) -> None:
        self._visits(rule, scope).reached.setdefault((number, count), scope.route)

    def _note_place(self, rule: Rule, scope: Scope) -> None:
        subject, frame, route = scope.subject, scope.frame, scope.route
        visits = self._visits(rule, scope)
        visits.places.setdefault(route, [])
        if rule.where_incomplete == "skip" and frame.incomplete:
            visits.excuses[route] = "skipped: an operator fills this template in (whereIncomplete)"
        elif rule.needs_old_self and subject.old_at(route) in (ABSENT, None):
            visits.excuses[route] = "skipped: the rule reads oldSelf, and nothing is stored here"

    def _note_evaluation(self, rule: Rule, _: Rule, key: str, scope: Scope, value: Value) -> None:
        lines = self._visits(rule, scope).places.setdefault(scope.route, [])
        workings = Workings(scope.with_values(), self._is_secret(rule, scope.subject))
        about = f" for item = {workings.shown(scope['item'])}" if "item" in scope else ""
        if key == "schema":
            lines.append(f"schema{about}: {'not ' * bool(value)}satisfied")
            return
        source = getattr(rule, "assertion" if key == "assert" else key).source
        lines.append(f"{key}{about}: {' '.join(source.split())}")
        if source.strip() not in ("true", "false"):
            lines.append(f"  = {workings.shown(value, source.strip())}")
        lines += (f"    {line}" for line in workings.of(source))

    def _is_secret(self, rule: Rule, subject: Subject) -> bool:
        source = subject.source
        if any(secrets_in(subject.object)) or any(secrets_in(subject.old)):
            return True
        if isinstance(source, Rendered) and source.map.secrets:
            return True
        words = rule.policy.words_behind(rule.sources())
        of_places = (each.lets for each in self._library.places)
        lets = (let.source for each in of_places for name, let in each.items() if name in words)
        reads_others = not (words | rule.policy.words_behind(lets)).isdisjoint(SET_FUNCTIONS)
        return reads_others and bool(subject.cluster.secret_values())

    def _block(
        self, report: Report, manifest: Manifest, subject: Subject
    ) -> tuple[str, int, str, list[str]]:
        resource, source = locating.resource_of(manifest.value), manifest.document.source
        name = f"{resource.kind} {resource.name or ''}".rstrip() if resource else "a document"
        name += f", in {source.destination.target}" if source.destination.target else ""
        place = edited_at(manifest, ()).manifest.document.source.name
        lines = [*self._of_subject(subject, manifest), *self._verdict(report, subject, manifest)]
        return place, _line_of(manifest, ()), name, lines

    def _verdict(
        self, report: Report, subject: Subject, manifest: Manifest | None
    ) -> Iterator[str]:
        found = [e for e in report.violations if e.rule == self._id and _is_about(e, manifest)]
        yield from (f"  fires: {self._show(each)}" for each in found)
        if not found and any(each.rule == self._id for each in subject.findings):
            excuses = dict.fromkeys(e.reason for e in report.unchecked if e.rule == self._id)
            why = "; or ".join(excuses) or "it is ignored, or yields to another rule"
            yield f"  is not reported: {why}"
        elif not found:
            yield "  does not fire"

    def _of_subject(self, subject: Subject | None, manifest: Manifest | None) -> Iterator[str]:
        for number, case in enumerate(self._cases, 1):
            visits = self._seen.get(subject, {}).get(case.rule) if subject else None
            if subject and visits:
                lines = list(_of_case(case, visits, subject, manifest))
            else:
                value = manifest.value if manifest else None
                file = manifest.document.source.name if manifest else ""
                reasons = (_mismatch(each, value, file) for each in case.rule.selectors)
                lines = [f"match: no, as {'; and '.join(dict.fromkeys(reasons))}"]
            if len(self._cases) > 1:
                lines = [f"case {number}:", *(f"  {line}" for line in lines)]
            yield from (f"  {line}" for line in lines)


def _of_case(
    case: _Case, visits: _Visits, subject: Subject, manifest: Manifest | None
) -> Iterator[str]:
    rule, parts = case.rule, [field_path(route) for route in visits.matched if route]
    more = f", and {len(parts) - 3} more" if len(parts) > 3 else ""
    yield f"match: yes, at {', '.join(parts[:3])}{more}" if parts else "match: yes"
    if reason := _why_off(rule, subject):
        yield reason
        return
    for number, text in enumerate(case.paths):
        if text and (number, len(rule.at[number])) not in visits.reached:
            yield f"at: {text}: {_how_far(text, number, visits)}"
    for route, lines in list(visits.places.items())[:_MOST_PLACES]:
        line = f" (line {_line_of(manifest, route)})" if manifest else ""
        yield f"at {field_path(route) or 'the top'}{line}"
        yield from (f"  {each}" for each in lines or [visits.excuses.get(route, "not evaluated")])
    if len(visits.places) > _MOST_PLACES:
        yield f"and {len(visits.places) - _MOST_PLACES} more places"


def _why_off(rule: Rule, subject: Subject) -> str | None:
    if rule.operation == "delete" and subject.old is not subject.object:
        return "skipped: the rule is for objects that a change removes"
    if subject.old is None and rule.is_for_updates:
        return (
            "skipped: the rule is for updates, and there is no old object; give one with --old. "
            "An object that its deployer may recreate has none"
        )
    if subject.old is not None and rule.operation == "create":
        return "skipped: the rule is for new objects, and this is an update"
    if rule.unless_gate and subject.profile.is_gate_on(rule.unless_gate):
        return f"skipped: the feature gate {rule.unless_gate} is on"
    for name, wanted in rule.requires:
        if (version := subject.profile.versions.get(name)) and not in_range(version, wanted):
            return f"skipped: the rule requires {name} {wanted}, and the version is {version}"
    return None


def _how_far(path: str, number: int, visits: _Visits) -> str:
    offsets = [offset for _, offset in steps_with_offsets(path)]
    count = max((steps for each, steps in visits.reached if each == number), default=0)
    route = visits.reached[number, count] if count else visits.matched[0]
    end = offsets[count + 1] if count + 1 < len(offsets) else len(path)
    step = path[offsets[count] : end].strip(".[]")
    holder = field_path(route) or "the object"
    return f"nothing is there, as {holder} has no {'items' if step == '*' else step}"


def _mismatch(selector: Selector, value: Value, file: str) -> str:
    if selector.per_set:
        return "it is for whole sets"
    if not is_object(value) and not selector.files:
        return "this is no Kubernetes object"
    for field, key in _SELECTOR_KEYS.items():
        alone = Selector()._replace(**{field: getattr(selector, field)})
        of = ObjectType(value["apiVersion"], value["kind"]) if is_object(value) else None
        if field == "known" and selector.known is not None and not selector.parts:
            return f"the kind has {'no' if selector.known else 'a'} schema"
        if field != "known" and (
            (of and not alone.takes_type(of)) or not alone.takes_object(value, file)
        ):
            return _wanted(key, getattr(selector, field))
    if not Selector(excluded=selector.excluded).takes_object(value, file):
        return "it is excluded"
    if any(each.namespace_selector for each in (selector, *selector.excluded)):
        return (
            "the namespaceSelector leaves out its Namespace, with the labels that the set gives it"
        )
    return (
        f"it holds no {' or '.join(selector.parts)}" if selector.parts else "it is of no such type"
    )


def _wanted(key: str, values: Sequence[Value]) -> str:
    if key == "labels":
        return f"it lacks the labels {', '.join(map('='.join, values))}"
    return f"its {'file' if key == 'files' else key} is not {' or '.join(values)}"


def _is_about(violation: Violation, manifest: Manifest | None) -> bool:
    if manifest is None or violation.resource != locating.resource_of(manifest.value):
        return manifest is None and violation.resource is None
    document, source = manifest.document, manifest.document.source
    if map_of(manifest):
        return source.destination.target in violation.targets
    first, last = (source.position(at).line for at in (document.start, max(document.end - 1, 0)))
    return violation.file == source.name and first <= violation.line <= last


def _line_of(manifest: Manifest, route: Route) -> int:
    return locating.location_of(manifest, route).line
