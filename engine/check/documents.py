"""Judge the documents of a set: read each, set aside what is no manifest, evaluate, and locate."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from policycheck.engine.check.accepting.ignores import is_ignored_by_annotation
from policycheck.engine.check.excuses import Excuses
from policycheck.engine.check.tally import Gap, Located, Pace, Tally
from policycheck.engine.check.ways import PARTIAL, under_either, ways_named
from policycheck.engine.cluster.profile import STATED, Way
from policycheck.engine.cluster.reindexing import as_written
from policycheck.engine.documents import locating, secrets
from policycheck.engine.documents.directives import directives
from policycheck.engine.documents.faults import lost_text, why_not_an_object
from policycheck.engine.documents.hcl import HCL_SUFFIX
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.items import Entangled, manifests_of_item, separate_items
from policycheck.engine.documents.origins import Rendered, edited_at, map_of
from policycheck.engine.documents.peek import is_definition
from policycheck.engine.documents.source import (
    MAX_VALUES,
    ReadError,
    Span,
    measure,
    require_few_pieces,
)
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.evaluation.conditions import Conditions
from policycheck.engine.evaluation.judging import Verdict, judge
from policycheck.engine.evaluation.scope import Subject
from policycheck.engine.evaluation.sets import ObjectSet, Stored
from policycheck.engine.evaluation.verdicts import settle
from policycheck.engine.evaluation.walk import evaluate
from policycheck.engine.evaluation.watching import Observer
from policycheck.engine.model.findings import UNFINISHED, Finding, unfinished
from policycheck.engine.model.report import Skipped, VersionUsed, Violation, digest_of_change
from policycheck.engine.model.route import Route, Value, value_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.workspace import triage
from policycheck.engine.workspace.model import Change, Entry, History, Role
from policycheck.engine.workspace.pairing import OldObjects

_MOST_MASKED = 100  # each message is searched for each secret value
_CONTENT = re.compile(r"(?m)^[ \t]*[^\s#]")


@dataclass(frozen=True)
class Judge:
    """What judging needs, and that is the same for all sets."""

    library: Library
    settings: Settings
    formats: Formats
    skip: Conditions
    recreate: Conditions
    apply: Conditions
    observer: Observer | None
    change: Change

    def document(
        self,
        members: ObjectSet,
        entry: Entry,
        document: Document,
        tally: Tally,
        pace: Pace = Pace(),
    ) -> None:
        """`pace` is for the items of a `List`."""
        if entry.role is Role.SKIPPED:
            if _CONTENT.search(document.text):
                _skip(document, entry.reason, tally)
            return
        if document.source.name.endswith(HCL_SUFFIX):
            if not document.start:
                _skip(document, "Terraform, which is read for its pins alone", tally)
            return
        if entry.is_foreign and not self.change.old and is_definition(document.text):
            _skip(document, "a third party's CRD, which is used as it is", tally)
            return
        if self._item_by_item(members, entry, document, tally, pace):
            return
        try:
            parsed = document.parse()
            manifests = list(manifests_in(parsed.value, document))
            require_few_pieces(len(manifests), document.end - document.start)
        except ReadError as error:
            self._unreadable(members, entry, document, error, tally)
            return
        if parsed.value is None:
            return
        tally.files_with_content.add(document.source.name)
        tally.has_subject |= type(parsed.value) is dict and "kind" in parsed.value
        skipped = tally.set_aside
        pace.share(manifests, lambda each, own: self._manifest(members, entry, each, own), tally)
        if not manifests or tally.set_aside - skipped < len(manifests):
            for violation in lost_text(document, parsed):
                self.note_reading(_fit_to_show(violation, entry), tally)

    def whole_set(self, members: ObjectSet, first: Entry, tally: Tally) -> None:
        """Run the rules that are about a whole set, and report them at its first file."""
        source = first.source
        profile = members.around.profile_of(source)
        subject = Subject(None, None, None, source, members, profile)
        evaluate(members.around.planner_for(source, None).for_set(profile), subject)
        if self.observer:
            self.observer.judged(None, subject)
        for finding in settle(subject, (), members.misshapen_in):
            document = next(
                (e for e in split(source) if _CONTENT.search(e.text)), Document(source, 0, 0)
            )
            violation = locating.locate(
                finding, Manifest(None, document), None, members.secret_values()
            )
            tally.found.append(Located(violation))
        tally.gaps.update(Gap("", "set", *each) for each in subject.unanswered())

    def note_reading(self, violation: Violation, tally: Tally) -> None:
        """What hides objects from the rules is an error whichever rules were selected."""
        rule, is_error = violation.rule, violation.severity == "error"
        if self.settings.wants(rule) or (is_error and not self.settings.ignores(rule)):
            tally.found.append(Located(violation))

    @cached_property
    def _old_objects(self) -> OldObjects:
        return OldObjects(self.change)

    def _item_by_item(
        self, members: ObjectSet, entry: Entry, document: Document, tally: Tally, pace: Pace
    ) -> bool:
        """Read a long `List` in the workers, and never all at once. Return whether that worked."""
        if not (items := separate_items(document)):
            return False

        def check_item(index: int, own: Tally) -> None:
            for manifest in manifests_of_item(document, index, items[index]):
                self._manifest(members, entry, manifest, own)

        of_items = Tally(has_subject=True, files_with_content={document.source.name})
        try:
            pace.share(range(len(items)), check_item, of_items)
        except Entangled:
            return False
        tally.add(of_items)
        return True

    def _unreadable(
        self, members: ObjectSet, entry: Entry, document: Document, error: ReadError, tally: Tally
    ) -> None:
        tally.files_with_content.add(document.source.name)
        if self.formats.is_template(document):
            return
        reason = triage.reason_for_unreadable(document, self.settings)
        is_for_rules = (
            reason == triage.NOT_A_MANIFEST
            and members.as_document(Manifest(None, document)).plan.rules
        )
        if reason and not is_for_rules:
            _skip(document, reason, tally)
            return
        finding = Finding("yaml/syntax", "error", error.message, (), error.help)
        if isinstance(document.source, Rendered):  # a variable has broken it
            violation = locating.locate_without_words(finding, Manifest(None, document))
            self.note_reading(
                replace(violation, message="what this is built into does not parse"), tally
            )
        else:
            span = Span(error.offset, error.offset + 1)
            violation = locating.locate_in_text(finding, document, span)
            self.note_reading(_fit_to_show(violation, entry), tally)

    def _manifest(self, members: ObjectSet, entry: Entry, manifest: Manifest, tally: Tally) -> None:
        value, document = manifest.value, manifest.document
        is_for_cluster = is_object(value) and entry.role is not Role.SETTINGS
        if entry.role is Role.INPUT or (entry.role is Role.PATCH and not is_for_cluster):
            return
        if not is_for_cluster and (stored := members.as_document(manifest)).plan.rules:
            tally.has_subject = True
            self._judge(members, entry, manifest, None, stored, (), tally)
        elif reason := self._why_skipped(members, entry, manifest):
            _skip(document, reason, tally)
            tally.set_aside += 1
        elif not is_for_cluster:
            self.note_reading(locating.locate(why_not_an_object(value), manifest), tally)
        elif _is_too_large(manifest):
            finding = unfinished(f"it holds more than {MAX_VALUES:,} values")
            tally.found.append(Located(locating.locate(finding, manifest._replace(value=None))))
        else:
            named = reason_of(self.apply, members, manifest)
            stated = members.around.profile_of(document.source).way
            ways = [stated] if stated else ways_named(named)
            if named == PARTIAL:
                entry = replace(entry, role=Role.PATCH)
            old = self._old_of(members, entry, manifest, tally)
            why_new = old and reason_of(self.recreate, members, manifest)
            updated = None if why_new else old
            stored = members.store(manifest, updated, ways[0])
            self._judge(members, entry, manifest, updated, stored, ways, tally)
            if old and why_new and old.value != value:
                reason = f"it is checked as a new object: {why_new}"
                skipped = stored.plan.own_update_rules
                tally.gaps.update(
                    Gap(value["apiVersion"], value["kind"], e, reason) for e in skipped
                )
            tally.resources += entry.role is not Role.PATCH

    def _why_skipped(self, members: ObjectSet, entry: Entry, manifest: Manifest) -> str | None:
        if reason := reason_of(self.skip, members, manifest):
            return reason
        if is_object(manifest.value) and entry.role is not Role.SETTINGS:
            return None
        if self.formats.is_pin_file(manifest):
            return "pins of versions"
        return "Helm values" if entry.role is Role.SETTINGS else triage.reason_for_other(manifest)

    def _old_of(
        self, members: ObjectSet, entry: Entry, manifest: Manifest, tally: Tally
    ) -> Manifest | None:
        if entry.role is Role.PATCH or entry.history is History.NONE:
            return None
        old: Manifest | None
        if entry.history is History.UNCHANGED:
            old = None if manifest.value["kind"] in self.change.redefined_kinds else manifest
        elif not self.change.old:
            return None
        elif (old := self._old_objects.find(manifest)) is None and (
            broken := self._old_objects.unreadable(manifest)
        ):
            document, error = broken
            where = locating.Location(
                document, Span(error.offset, error.offset).moved(document.start)
            )
            message = "checked as a new object, because its old state does not parse"
            finding = Finding(
                "yaml/old-syntax", "warning", message, (), f"{where}: {error.message}"
            )
            self.note_reading(locating.locate(finding, manifest), tally)
        return None if old is None or _says_recreate(manifest) else old

    def _judge(
        self,
        members: ObjectSet,
        entry: Entry,
        manifest: Manifest,
        old: Manifest | None,
        stored: Stored,
        ways: Sequence[Way],
        tally: Tally,
    ) -> None:
        value, subject = manifest.value, stored.subject
        findings, gaps = self._unexcused(members, entry, manifest, old, stored)
        if self.observer:
            self.observer.judged(manifest, subject)
        if len(ways) > 1 and (subject.depends_on_way or subject.has_read_way):
            other = members.store(manifest, old, ways[1])
            if subject.has_read_way or not _is_same(stored, other):
                findings = under_either(
                    ways, findings, self._unexcused(members, entry, manifest, old, other).findings
                )
        if findings and map_of(manifest):
            kept = [each for each in findings if not is_ignored_by_annotation(each.rule, value)]
            if entry.is_foreign and not self.settings.knowledge("judgeThirdParties"):
                kept = [each for each in kept if self._concerns_user(each, manifest)]
            tally.suppressed += len(findings) - len(kept)
            findings = kept
        if findings:
            others = members.secret_values() if any(map(self._is_own, findings)) else ()
            tally.found += _located(findings, manifest, old, subject, others)
        if is_object(value) and entry.holds_objects:
            tally.gaps.update(Gap(value["apiVersion"], value["kind"], *each) for each in gaps)
        for name in stored.plan.components:
            if (fact := subject.profile.components.get(name)) and fact.source != STATED:
                tally.versions.add(
                    VersionUsed(component=name, version=fact.version, source=fact.source)
                )

    def _is_own(self, finding: Finding) -> bool:
        """Only a user's rule may print another Secret. To mask a pack's words would tell it."""
        file = self.library.rule_files.get(finding.rule)
        return not (finding.from_schema or (file and file.is_built_in))

    def _concerns_user(self, finding: Finding, manifest: Manifest) -> bool:
        """Whether the cluster refuses a third party's object, or the user's line is at fault."""
        file = self.library.rule_files.get(finding.rule)
        is_refusal = finding.severity == "error" and (file is None or file.is_built_in)
        return is_refusal or finding.is_change or edited_at(manifest, finding.place).is_traced

    def _unexcused(
        self,
        members: ObjectSet,
        entry: Entry,
        manifest: Manifest,
        old: Manifest | None,
        stored: Stored,
    ) -> Verdict:
        subject = stored.subject
        findings, gaps = judge(stored, old and old.value, members, self.library, self.settings)
        if not findings:
            return Verdict(findings, gaps)
        if subject.kind:
            schema = subject.kind.schema
            findings = [
                e if e.from_schema else as_written(e, subject.object, manifest.value, schema)
                for e in findings
            ]
        excuses = Excuses(self.library, self.settings).reasons(
            findings, entry, manifest, old, stored, members
        )
        gaps |= {(each.rule, excuses[id(each)]) for each in findings if excuses.get(id(each))}
        return Verdict([each for each in findings if id(each) not in excuses], gaps)


def _fit_to_show(violation: Violation, entry: Entry) -> Violation:
    if not entry.may_feed_secret:
        return violation
    return replace(violation, excerpt=None, message=secrets.without_quotations(violation.message))


def _is_same(one: Stored, other: Stored) -> bool:
    first, second = ((e.subject.object, e.subject.old, e.of_schema) for e in (one, other))
    return first == second


def _located(
    findings: list[Finding],
    manifest: Manifest,
    old: Manifest | None,
    subject: Subject,
    other_secrets: Collection[str],
) -> Iterator[Located]:
    document, source_map = manifest.document, map_of(manifest)
    hidden = locating.hidden_from(manifest, old, other_secrets)
    identity = (document.source.place, document.start, manifest.route)
    written_at = None
    if written := source_map and source_map.written_as(manifest):
        start = locating.location_of(written)
        written_at = start.document.source.name, start.line
    for number, finding in enumerate(findings):
        if hidden and len(findings) - number > _MOST_MASKED and finding.rule != UNFINISHED:
            violation = locating.locate_without_words(finding, manifest)
        elif old and finding.is_change:
            violation = _located_change(finding, manifest, old, subject, hidden)
        else:
            violation = locating.locate(finding, manifest, None, hidden)
        yield Located(violation, identity, finding.route, written_at)


def _located_change(
    finding: Finding, manifest: Manifest, old: Manifest, subject: Subject, hidden: set[str]
) -> Violation:
    route = finding.route
    before, now = subject.old_at(route), value_at(subject.object, route)
    if map_of(manifest):  # the line to edit is that of what differs
        finding = finding._replace(written_at=(*finding.place, *_first_difference(now, before)))
    was = None if before == now else locating.old_value_in_words(old, route, before)
    is_secret = any(secrets.secrets_in(manifest.value)) or secrets.masked(
        str([before, now]), hidden
    ) != str([before, now])
    change = "" if is_secret else digest_of_change(before, now)
    return replace(locating.locate(finding, manifest, was, hidden), change=change)


def _first_difference(new: Value, old: Value) -> Route:
    steps = new if type(new) is dict else range(len(new)) if type(new) is list else ()
    step = next((each for each in steps if new[each] != value_at(old, (each,))), None)
    return () if step is None else (step, *_first_difference(new[step], value_at(old, (step,))))


def reason_of(conditions: Conditions, members: ObjectSet, manifest: Manifest) -> str | None:
    source = manifest.document.source
    return conditions.reason_for(manifest.value, source, members, members.around.profile_of(source))


def _says_recreate(manifest: Manifest) -> bool:
    """A build drops comments, so there the comment counts in what the object is made from."""
    source_map = map_of(manifest)
    written = (source_map and source_map.written_as(manifest)) or manifest
    document = written.document
    found = directives(document.source, "recreate") if not written.route else ()
    return any(
        each.document.start == document.start
        or document.source.position(document.end - 1).line in each.lines
        for each in found
    )


def _is_too_large(manifest: Manifest) -> bool:
    """The items of a `List` are spared the count, which would slow down every dump."""
    is_long = not manifest.route and manifest.document.end - manifest.document.start > MAX_VALUES
    return is_long and measure(manifest.value, {})[0] > MAX_VALUES


def _skip(document: Document, reason: str, tally: Tally) -> None:
    source = document.source
    content = _CONTENT.search(source.text, document.start, document.end)
    line = (
        1
        if isinstance(source, Rendered)
        else source.position(content.start() if content else document.start).line
    )
    tally.files_with_content.add(source.name)
    tally.skipped.append(Skipped(file=source.name, line=line, reason=reason))
