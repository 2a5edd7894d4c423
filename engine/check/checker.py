"""Check sources: read each document, set aside what is no manifest, judge the rest, locate."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from policycheck.engine.check.clusters import Clusters
from policycheck.engine.check.outcome import Outcome
from policycheck.engine.check.workers import in_shares, workers_for
from policycheck.engine.cluster.reindexing import as_written
from policycheck.engine.documents import locating
from policycheck.engine.documents.faults import why_not_an_object
from policycheck.engine.documents.files import NOT_REGULAR
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.items import Entangled, manifests_of_item, separate_items
from policycheck.engine.documents.source import (
    MAX_VALUES,
    Parsed,
    ReadError,
    Source,
    Span,
    measure,
    require_few_pieces,
)
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.evaluation.conditions import Conditions
from policycheck.engine.evaluation.judging import judge
from policycheck.engine.evaluation.scope import Subject
from policycheck.engine.evaluation.sets import ObjectSet, Stored
from policycheck.engine.evaluation.verdicts import settle
from policycheck.engine.evaluation.walk import evaluate
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import MAX_FINDINGS, UNFINISHED, Finding, unfinished
from policycheck.engine.model.report import Report, Skipped, Violation
from policycheck.engine.model.route import Route, field_path, value_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.upgrades.hooks import Pins, require_well_formed
from policycheck.engine.workspace import triage
from policycheck.engine.workspace.inputs import Inputs

Item = TypeVar("Item")
Progress = Callable[[int, int], None]
"""Is told how much has been checked, and of how much."""

MAX_VIOLATIONS = 200_000

_LONG_DOCUMENT = 500_000
_MOST_MASKED = 100  # each message is searched for each secret value
_RECREATE = r"(?m)(?:^|\s)#[ \t]*policycheck:[ \t]*recreate\b"
_CONTENT = r"(?m)^[ \t]*[^\s#]"


class Checker:
    def __init__(
        self, library: Library, options: Options, inputs: Inputs, extra: Sequence[Rule] = ()
    ) -> None:
        """`extra` rules run besides the library's. Raises UsageError and PolicyError."""
        self.library, self.inputs = library, inputs
        self.settings = Settings(library, options)
        require_well_formed(library)
        self._pins = Pins(library)
        beside = {source.place for source in inputs.neighbours}  # their old pins are their own
        old = [source for source in inputs.old if source.is_rendered or source.place not in beside]
        self._upgrades = self._pins.judge(inputs.sources, old, self.settings)
        rules = [*extra, *self._upgrades.rules]
        everything = [*inputs.sources, *inputs.neighbours]
        self._triage = triage.Triage(everything)
        is_fragment = self._triage.is_fragment
        self.set_of = Clusters(
            library, self.settings, inputs, self._pins, rules, is_fragment
        ).set_of
        self._old = None
        if inputs.old:
            from policycheck.engine.workspace.pairing import OldObjects

            self._old = OldObjects(inputs.old, everything)
        self._skip = Conditions(library.conditions("skip"))
        self._recreate = Conditions(library.conditions("recreate"))

    def run(self, progress: Progress | None = None, jobs: int | None = 1) -> Report:
        """With `jobs` of None, use as many processes as the cores and the work warrant."""
        outcome = Outcome()
        documents = [document for source in self.inputs.sources for document in split(source)]
        short = [each for each in documents if each.end - each.start <= _LONG_DOCUMENT]
        _share(short, self.check_document, outcome, jobs, progress)
        for document in (each for each in documents if each.end - each.start > _LONG_DOCUMENT):
            self.check_document(document, outcome, jobs, progress)
        self.check_sets(outcome)
        odd = (each for each in self.inputs.sources if not each.is_regular)
        outcome.skipped += (Skipped(file=each.name, line=1, reason=NOT_REGULAR) for each in odd)
        outcome.violations += self._upgrades.violations
        self._refuse_emptiness(outcome)
        report = outcome.report(len(self.inputs.sources))
        upgrades = self._upgrades
        return report._replace(upgrades=tuple(upgrades.upgrades), suppressed=upgrades.suppressed)

    def check_document(
        self,
        document: Document,
        outcome: Outcome,
        jobs: int | None = 1,
        progress: Progress | None = None,
    ) -> None:
        """`jobs` and `progress` are for the items of a `List`."""
        if reason := self._triage.reason_for_file(document.source):
            if re.search(_CONTENT, document.text):
                _skip(document, reason, outcome)
            return
        if self._check_item_by_item(document, outcome, jobs, progress):
            return
        try:
            parsed = document.parse()
            manifests = list(manifests_in(parsed.value, document))
            require_few_pieces(len(manifests), document.end - document.start)
        except ReadError as error:
            self._check_unreadable(document, error, outcome)
            return
        if parsed.value is None:
            return
        outcome.files_with_content.add(document.source.name)
        outcome.has_subject |= type(parsed.value) is dict and "kind" in parsed.value
        skipped = outcome.set_aside
        _share(manifests, self._check, outcome, jobs, progress)
        if not manifests or outcome.set_aside - skipped < len(manifests):
            for violation in _lost_text(document, parsed):
                self._note_reading(violation, outcome)

    def check_sets(self, outcome: Outcome) -> None:
        """Run the rules that are about a whole set, and report them at its first file."""
        firsts = {source.set_name: source for source in reversed(self.inputs.sources)}
        for source in firsts.values():
            members = self.set_of(source)
            subject = Subject(None, None, None, source.name, members)
            evaluate(members.planner.for_set(members.versions_key), subject)
            for finding in settle(subject, (), members.misshapen_in):
                written = (each for each in split(source) if re.search(_CONTENT, each.text))
                document = next(written, Document(source, 0, 0))
                span = locating.outline_of(document).span(())
                finding = locating.without_secrets(finding, members.secret_values())
                outcome.violations.append(locating.locate_in_text(finding, document, span))

    def _check_item_by_item(
        self, document: Document, outcome: Outcome, jobs: int | None, progress: Progress | None
    ) -> bool:
        """Read a long `List` in the workers, and never all at once. Return whether that worked."""
        if not (items := separate_items(document)):
            return False

        def check_item(index: int, found: Outcome) -> None:
            for manifest in manifests_of_item(document, index, items[index]):
                self._check(manifest, found)

        of_items = Outcome()
        try:
            _share(range(len(items)), check_item, of_items, jobs, progress)
        except Entangled:
            return False
        of_items.has_subject, of_items.files_with_content = True, {document.source.name}
        outcome.add(of_items)
        return True

    def _check_unreadable(self, document: Document, error: ReadError, outcome: Outcome) -> None:
        source = document.source
        outcome.files_with_content.add(source.name)
        if self._pins.is_template(document):
            return
        reason = triage.reason_for_unreadable(document)
        has_rules = reason and self.set_of(source).store(None, None, source.name).plan.rules
        if reason and not (has_rules and reason == triage.NOT_A_MANIFEST):
            _skip(document, reason, outcome)
            return
        finding = Finding("yaml/syntax", "error", error.message, (), error.help)
        span = Span(error.offset, error.offset + 1)
        self._note_reading(locating.locate_in_text(finding, document, span), outcome)

    def _check(self, manifest: Manifest, outcome: Outcome) -> None:
        value, document = manifest.value, manifest.document
        members, file = self.set_of(document.source), document.source.name
        stored = None if is_object(value) else members.store(value, None, file)
        if stored and stored.plan.rules:
            outcome.has_subject = True
            self._judge(manifest, None, stored, members, outcome)
            return
        reason = self._skip.reason_for(value, file, members)
        if stored and not reason:
            is_pin_file = self._pins.is_pin_file(manifest)
            reason = "pins of versions" if is_pin_file else triage.reason_for_other(manifest)
        if reason:
            _skip(document, reason, outcome)
            outcome.set_aside += 1
        elif stored:
            self._note_reading(locating.locate(why_not_an_object(value), manifest), outcome)
        elif _is_too_large(manifest):
            finding = unfinished(f"it holds more than {MAX_VALUES:,} values")
            outcome.violations.append(locating.locate_in_text(finding, document, Span(0, 0)))
        else:
            old = self._old_of(manifest, members, outcome)
            self._judge(
                manifest, old, members.store(value, old and old.value, file), members, outcome
            )
            outcome.resources += 1

    def _old_of(self, manifest: Manifest, members: ObjectSet, outcome: Outcome) -> Manifest | None:
        if self._old is None:
            return None
        old, document = self._old.find(manifest), manifest.document
        if old is None and (broken := self._old.unreadable(manifest)):
            source, offset = broken[0].source, broken[0].start + broken[1].offset
            message = "checked as a new object, because its old state does not parse"
            cause = "{}:{}:{}: {}".format(source.name, *source.position(offset), broken[1].message)
            finding = Finding("yaml/old-syntax", "warning", message, (), cause)
            self._note_reading(locating.locate(finding, manifest), outcome)
        if old is None or self._recreate.reason_for(manifest.value, document.source.name, members):
            return None
        says_so = not manifest.route and "policycheck" in document.text
        return None if says_so and re.search(_RECREATE, document.text) else old

    def _judge(
        self,
        manifest: Manifest,
        old: Manifest | None,
        stored: Stored,
        members: ObjectSet,
        outcome: Outcome,
    ) -> None:
        value = manifest.value
        findings, gaps = judge(stored, old and old.value, members, self.library, self.settings)
        if findings and (kind := stored.subject.kind):
            findings = [
                e if e.from_schema else as_written(e, stored.subject.object, value, kind.schema)
                for e in findings
            ]
        if findings and (excused := self._triage.excused(findings, manifest)):
            excused_ids = set(map(id, excused))
            findings = [each for each in findings if id(each) not in excused_ids]
            paths = ", ".join(sorted({field_path(each.route) for each in excused}))
            _skip(manifest.document, f"only {paths}, which a tool fills in", outcome)
        hidden = locating.hidden_from(manifest, old, members.secret_values()) if findings else None
        for number, finding in enumerate(findings):
            if hidden and len(findings) - number > _MOST_MASKED and finding.rule != UNFINISHED:
                outcome.violations.append(locating.locate_without_words(finding, manifest))
                continue
            was = _was(stored.subject, old, finding.route) if old and finding.is_change else None
            outcome.violations.append(locating.locate(finding, manifest, was, hidden))
        for gap in gaps if is_object(value) else ():
            outcome.unchecked[value["apiVersion"], value["kind"], *gap] += 1

    def _refuse_emptiness(self, outcome: Outcome) -> None:
        """Checking nothing is not passing."""
        sources = self.inputs.sources
        named = (each for each in sources if not (each.found or each.is_rendered))
        faults: list[tuple[Source, str, str | None]] = [
            (each, "there is no object in this file", None)
            for each in named
            if each.name not in outcome.files_with_content
        ]
        is_idle = not (outcome.has_subject or outcome.violations or self._upgrades.upgrades)
        if is_idle and sources and not faults and not self.inputs.may_be_empty:
            message = "nothing was checked: no document has a kind, and no rule matches a file"
            advice = "--verbose says why each was skipped; --render checks charts and overlays."
            faults = [(sources[0], message, advice)]
        for source, message, help in faults:
            finding = Finding("yaml/no-objects", "error", message, (), help)
            violation = locating.locate_in_text(finding, Document(source, 0, 0), Span(0, 0))
            self._note_reading(violation, outcome)

    def _note_reading(self, violation: Violation, outcome: Outcome) -> None:
        """What hides objects from the rules is an error whichever rules were selected."""
        rule, is_error = violation.rule, violation.severity == "error"
        if self.settings.wants(rule) or (is_error and not self.settings.ignores(rule)):
            outcome.violations.append(violation)


def _share(
    items: Sequence[Item],
    check: Callable[[Item, Outcome], None],
    outcome: Outcome,
    jobs: int | None,
    progress: Progress | None,
) -> None:
    def check_all(share: Iterable[int], is_here: bool) -> Outcome:
        found = outcome if is_here else Outcome()
        for index in share:
            check(items[index], found)
            _require_few_violations(found)
            if progress and is_here:
                progress(index + 1, len(items))
        return found

    for other in in_shares(len(items), check_all, workers_for(len(items), jobs))[1:]:
        outcome.add(other)
    _require_few_violations(outcome)


def _require_few_violations(outcome: Outcome) -> None:
    if len(outcome.violations) > MAX_VIOLATIONS:
        rule, count = Counter(each.rule for each in outcome.violations).most_common(1)[0]
        raise UsageError(
            f"there are more than {MAX_VIOLATIONS:,} violations, of which {count:,} are {rule}; "
            "check fewer files at once, or leave rules out with --ignore"
        )


def _is_too_large(manifest: Manifest) -> bool:
    """The items of a `List` are spared the count, which would slow down every dump."""
    is_long = not manifest.route and manifest.document.end - manifest.document.start > MAX_VALUES
    return is_long and measure(manifest.value, {})[0] > MAX_VALUES


def _skip(document: Document, reason: str, outcome: Outcome) -> None:
    source = document.source
    content = re.compile(_CONTENT).search(source.text, document.start, document.end)
    line = source.position(content.start() if content else document.start).line
    outcome.files_with_content.add(source.name)
    outcome.skipped.append(Skipped(file=source.name, line=line, reason=reason))


def _was(subject: Subject, old: Manifest, route: Route) -> str | None:
    before = subject.old_at(route)
    if before == value_at(subject.object, route):
        return None
    return locating.old_value_in_words(old, route, before)


def _lost_text(document: Document, parsed: Parsed) -> Iterable[Violation]:
    """Yield what kubectl would drop from a document without a word."""
    repeated = locating.outline_of(document).repeated_keys if parsed.may_repeat_keys else []
    for key in repeated[:MAX_FINDINGS]:
        line = document.source.position(document.start + key.earlier.start).line
        message = f'the key "{key.route[-1]}" is written twice, so its value on line {line} is lost'
        finding = Finding("yaml/duplicate-key", "warning", message, key.route, "Keep only one.")
        yield locating.locate_in_text(finding, document, key.span)
    if (start := parsed.ignored_from) is not None:
        message = "kubectl ignores this text, because the document has already ended"
        advice = "Check the indentation, or start another document with ---."
        if "\r---" in document.text:
            advice = "kubectl sees --- only after LF or CRLF. Save the file with such line ends."
        finding = Finding("yaml/ignored-text", "warning", message, (), advice)
        yield locating.locate_in_text(finding, document, Span(start, start + 1))
