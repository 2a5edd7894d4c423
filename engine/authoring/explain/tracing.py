"""Run one rule on manifests, and say for each why it did or did not fire."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from policycheck.engine.authoring.explain.catalogue import Described
from policycheck.engine.authoring.explain.values import Workings
from policycheck.engine.authoring.test.coverage import rules_of
from policycheck.engine.check.checker import Checker
from policycheck.engine.check.outcome import Outcome
from policycheck.engine.commands.output.text import headline
from policycheck.engine.documents import locating
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.secrets import may_hold_secret, secrets_in
from policycheck.engine.documents.source import ReadError
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.evaluation.scope import Scope, Subject
from policycheck.engine.evaluation.watching import probe, watch
from policycheck.engine.model.route import ABSENT, Route, Value, field_path
from policycheck.engine.model.versions import in_range
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.paths import steps_with_offsets
from policycheck.engine.policy.selectors import ObjectType, Selector, as_tuple
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.inputs import Inputs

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
    def __init__(self, rule: Described, library: Library, options: Options, inputs: Inputs) -> None:
        """Changes the rules of `library`, which is of no other use afterwards."""
        self._id, self._inputs = rule.id, inputs
        self._seen: dict[Subject, dict[Rule, _Visits]] = {}
        variants = [r for r in rules_of(rule.file, library) if r.id == rule.id] if rule.file else []
        paths = (as_tuple(entry.keys.get("at", "")) for entry in rule.entries)
        self._cases = list(map(_Case, variants, paths))
        sources = [*inputs.sources, *inputs.old, *(each.document.source for each in library.given)]
        self._may_meet_secret = any(may_hold_secret(each.text) for each in sources)
        extra = [probe for case in self._cases for probe in self._probes(case.rule)]
        for variant in variants:
            watch(variant, self._note_evaluation)
        extra += variants if rule.is_of_record else ()
        is_selectable = rule.id in library.rule_files
        chosen = [rule.id] * is_selectable
        options = options._replace(select=chosen, enable=chosen, ignore=(), builtin=True)
        self._checker = Checker(library, options, inputs, extra)

    def lines(self) -> Iterator[str]:
        if any(each.per_set for case in self._cases for each in case.rule.selectors):
            outcome = Outcome()
            self._checker.check_sets(outcome)
            for subject in self._seen:
                yield f"The set of {subject.file}"
                yield from self._of_subject(subject, None)
            yield from self._verdict(outcome, None)
            if all(each.per_set for case in self._cases for each in case.rule.selectors):
                return
        for source in self._inputs.sources:
            for document in split(source):
                yield from self._of_document(document)

    def _probes(self, rule: Rule) -> Iterator[Rule]:
        yield probe(rule, ((),), partial(self._note_match, rule))
        for number, path in enumerate(rule.at):
            for count in range(1, len(path) + 1):
                yield probe(rule, (path[:count],), partial(self._note_step, rule, number, count))
        yield probe(rule, rule.at, partial(self._note_place, rule))

    def _visits(self, rule: Rule, scope: Scope) -> _Visits:
        return self._seen.setdefault(scope.site[0], {}).setdefault(rule, _Visits())

    def _note_match(self, rule: Rule, scope: Scope) -> None:
        self._visits(rule, scope).matched.append(scope.site[2])

    def _note_step(self, rule: Rule, number: int, count: int, scope: Scope) -> None:
        self._visits(rule, scope).reached.setdefault((number, count), scope.site[2])

    def _note_place(self, rule: Rule, scope: Scope) -> None:
        subject, frame, route = scope.site[:3]
        visits = self._visits(rule, scope)
        visits.places.setdefault(route, [])
        if rule.where_incomplete == "skip" and frame.incomplete:
            visits.excuses[route] = "skipped: an operator fills this template in (whereIncomplete)"
        elif rule.needs_old_self and subject.old_at(route) in (ABSENT, None):
            visits.excuses[route] = "skipped: the rule reads oldSelf, and nothing is stored here"

    def _note_evaluation(self, rule: Rule, key: str, scope: Scope, value: Value) -> None:
        lines = self._visits(rule, scope).places.setdefault(scope.site[2], [])
        workings = Workings(scope.with_values(), self._is_secret(rule, scope.site[0]))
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
        if not self._may_meet_secret:
            return False
        own = any(secrets_in(subject.object)) or any(secrets_in(subject.old))
        words = rule.policy.words_behind(rule.sources())
        of_places = (each.lets for each in self._checker.library.places)
        lets = (let.source for each in of_places for name, let in each.items() if name in words)
        return own or not (words | rule.policy.words_behind(lets)).isdisjoint(
            ("objects", "lookup", "nearestName")
        )

    def _of_document(self, document: Document) -> Iterator[str]:
        outcome = Outcome()
        self._seen.clear()
        self._checker.check_document(document, outcome)
        try:
            manifests = list(manifests_in(document.parse().value, document))
        except ReadError:
            manifests = []
            yield f"{document.source.name}:{document.source.position(document.start).line}"
            yield from (f"  {headline(each)}" for each in outcome.violations)
        subjects = list(self._seen)
        for manifest in manifests:
            resource = locating.resource_of(manifest.value)
            name = f"{resource.kind} {resource.name or ''}".rstrip() if resource else "a document"
            yield f"{document.source.name}:{_line_of(manifest, ())}: {name}"
            if outcome.skipped and len(manifests) == 1:
                yield f"  not checked: {outcome.skipped[0].reason}"
                continue
            own = (each for each in subjects if locating.resource_of(each.object) == resource)
            subject = next(own, None) if len(manifests) > 1 else next(iter(subjects), None)
            yield from self._of_subject(subject, manifest)
            yield from self._verdict(outcome, manifest if len(manifests) > 1 else None)

    def _verdict(self, outcome: Outcome, among_others: Manifest | None) -> Iterator[str]:
        found = [each for each in outcome.violations if each.rule == self._id]
        if among_others:
            found = [v for v in found if v.resource == locating.resource_of(among_others.value)]
        yield from (f"  fires: {headline(each)}" for each in found)
        yield from () if found else ["  does not fire"]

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
    if subject.old is None and (rule.operation == "update" or rule.needs_old_self):
        return "skipped: the rule is for updates, and there is no old object; give one with --old"
    if subject.old is not None and rule.operation == "create":
        return "skipped: the rule is for new objects, and this is an update"
    for name, wanted in rule.requires:
        if (version := subject.cluster.versions.get(name)) and not in_range(version, wanted):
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
    return (
        f"it holds no {' or '.join(selector.parts)}" if selector.parts else "it is of no such type"
    )


def _wanted(key: str, values: Sequence[Value]) -> str:
    if key == "labels":
        return f"it lacks the labels {', '.join(map('='.join, values))}"
    return f"its {'file' if key == 'files' else key} is not {' or '.join(values)}"


def _line_of(manifest: Manifest, route: Route) -> int:
    return manifest.document.source.position(locating.span_in(manifest, route).start).line
