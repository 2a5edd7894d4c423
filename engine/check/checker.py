"""The one way to a verdict. `Checker.check` is the whole pipeline, from top to bottom."""

from collections.abc import Iterator, Sequence
from functools import cache

from policycheck.engine.check.accepting.acceptance import Acceptance
from policycheck.engine.check.clusters import Cluster, Shared
from policycheck.engine.check.documents import Judge, reason_of
from policycheck.engine.check.fixing import with_repairs_tried
from policycheck.engine.check.tally import Located, Pace, Tally
from policycheck.engine.documents.index import KindIndex, manifests_of
from policycheck.engine.documents.locating import locate_in_text, span_in
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, split
from policycheck.engine.evaluation.conditions import Conditions
from policycheck.engine.evaluation.imported.translate import Imported
from policycheck.engine.evaluation.plans import Planner
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.evaluation.watching import Observer
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import Report, Unchecked, UncheckedTarget, Violation, in_order
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.upgrades.bumps import Bumps, judge_bumps
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.linting import require_well_formed
from policycheck.engine.upgrades.shelf import Shelf
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.model import ClusterSet, Workspace
from policycheck.engine.workspace.triage import TEMPLATE

_LONG_DOCUMENT = 500_000


class Checker:
    """Holds all that is loaded or compiled, and no input. Use it from one thread."""

    def __init__(
        self,
        library: Library,
        options: Options = Options(),
        config: Config | None = None,
        *,
        baseline: str | None = None,
        rules: Sequence[Rule] = (),
        observer: Observer | None = None,
    ) -> None:
        """`rules` run besides the library's. Raises UsageError and PolicyError."""
        self.library, self.config, self.baseline = library, config or Config(), baseline
        self.settings, self.formats = Settings(library, options), Formats(library)
        require_well_formed(library, self.formats)
        self._rules, self._observer = tuple(rules), observer
        self._acceptance = Acceptance(library, self.settings, self.config, baseline)
        self._shelf = Shelf(library, built_in=options.builtin)
        self._catalog = library.new_catalog()
        self._imported = Imported(library.given, self._catalog)
        self._planner = Planner(library, self.settings, self._imported, self._rules, observer)
        self._skip = Conditions(library.conditions("skip"))
        self._recreate = Conditions(library.conditions("recreate"))
        self._apply = Conditions(library.conditions("apply"))
        self._unenforced = Conditions(library.conditions("unenforced"))

    def runs(self, rule_id: str) -> bool:
        file = self.library.rule_files.get(rule_id)
        is_built_in = (
            file.is_built_in if file else rule_id.partition("/")[0] in self.library.policies
        )
        return self.settings.wants(rule_id, is_built_in)

    def check(self, workspace: Workspace, pace: Pace = Pace()) -> Report:
        change = workspace.change
        bumps = judge_bumps(
            change.old_pinning, change.new_pinning, change.are_apart, self.formats, self._shelf
        )
        sets = self.object_sets(workspace, bumps)

        # Read, pair, store, evaluate, settle and locate.
        judge = Judge(
            self.library,
            self.settings,
            self.formats,
            self._skip,
            self._recreate,
            self._apply,
            self._observer,
            change,
        )
        tally = _judged(judge, sets, pace)
        for violation in _of_targets(workspace, tally):
            judge.note_reading(violation, tally)
        tally.found += (
            Located(each) for each in bumps.violations if self.settings.wants(each.rule)
        )
        if not (tally.has_subject or tally.found or bumps.entries or workspace.unchecked):
            for violation in _emptiness(workspace, tally):
                judge.note_reading(violation, tally)

        violations, suppressed = self._acceptance.apply(tally, workspace)
        return Report(
            violations=in_order(with_repairs_tried(violations, workspace)),
            upgrades=tuple(bumps.entries),
            files=len(workspace.chosen),
            resources=tally.resources,
            suppressed=suppressed + tally.suppressed + bumps.acknowledged,
            unchecked=tuple(
                Unchecked(
                    api_version=e.api_version,
                    kind=e.kind,
                    rule=e.rule or None,
                    count=count,
                    reason=e.reason,
                )
                for e, count in sorted(tally.gaps.items())
            ),
            unchecked_targets=tuple(sorted({*workspace.unchecked, *self._policies_not_run(sets)})),
            versions=tuple(sorted(tally.versions)),
            skipped=tuple(sorted({*tally.skipped, *workspace.skipped})),
        )

    def object_sets(
        self, workspace: Workspace, bumps: Bumps = Bumps()
    ) -> list[tuple[ClusterSet, ObjectSet]]:
        """Return each set with its objects as rules see them."""
        given = [*self.library.given, *workspace.standing]
        catalog, imported = self._catalog, self._imported
        if workspace.standing:
            catalog = self.library.new_catalog(workspace.standing)
            imported = Imported(given, catalog)

        @cache
        def planner_with(of_records: tuple[Rule, ...], is_for_own_crd: bool) -> Planner:
            """What derives from the workspace goes with it."""
            if not (of_records or is_for_own_crd or workspace.standing):
                return self._planner
            rules = list(dict.fromkeys([*self._rules, *of_records]))
            return Planner(self.library, self.settings, imported, rules, self._observer)

        shared = Shared(self.settings, catalog, self.formats, self._shelf, bumps, planner_with, {})
        overruns: dict[Rule, int] = {}

        def objects_of(each: ClusterSet) -> ObjectSet:
            index, old = KindIndex(each.members.holding), KindIndex.of(each.old)
            return ObjectSet(index, old, given, Cluster(each, shared), self.settings, overruns)

        return [(each, objects_of(each)) for each in workspace.sets]

    def _policies_not_run(
        self, sets: Sequence[tuple[ClusterSet, ObjectSet]]
    ) -> Iterator[UncheckedTarget]:
        """Whoever gives a policy expects it to be enforced, or to hear that it is not."""
        if not sets:
            return
        members = sets[0][1]
        for each in self.library.given:
            if reason := reason_of(self._unenforced, members, each):
                source, metadata = each.document.source, each.value.get("metadata")
                name = metadata.get("name", "") if isinstance(metadata, dict) else ""
                line, _ = source.position(span_in(each, ()).start)
                target = f"{each.value['kind']} {name}"
                yield UncheckedTarget(file=source.name, line=line, target=target, reason=reason)


def _judged(judge: Judge, sets: Sequence[tuple[ClusterSet, ObjectSet]], pace: Pace) -> Tally:
    tally = Tally()
    documents = [
        (members, entry, document)
        for each, members in sets
        for entry in each.entries
        for document in split(entry.source)
    ]
    short = [each for each in documents if each[2].end - each[2].start <= _LONG_DOCUMENT]
    pace.share(short, lambda each, own: judge.document(*each, own), tally)
    for members, entry, document in documents:
        if document.end - document.start > _LONG_DOCUMENT:
            judge.document(members, entry, document, tally, pace)
    for each, members in sets:
        if first := next((entry for entry in each.entries if entry.holds_objects), None):
            judge.whole_set(members, first, tally)
    return tally


def _of_targets(workspace: Workspace, tally: Tally) -> list[Violation]:
    """A build that fails for what is reported in one of its files has no fault of its own."""
    explaining = {
        each.violation.file
        for each in tally.found
        if each.violation.severity == "error" and not each.violation.resource
    }
    explaining.update(each.file for each in tally.skipped if each.reason == TEMPLATE)
    return [each.violation for each in workspace.faults if each.explained_by.isdisjoint(explaining)]


def _emptiness(workspace: Workspace, tally: Tally) -> list[Violation]:
    """Checking nothing is not passing."""
    unseen = (e for e in workspace.chosen if e.name not in tally.files_with_content)
    # A file that another config's target builds is not seen here either.
    empty = [e for e in unseen if not (e.is_found or any(m.value for m in manifests_of(e)))]
    if empty:
        return [_no_objects(each, "there is no object in this file") for each in empty]
    return (
        [nothing_checked(workspace.chosen[0])]
        if workspace.chosen and not workspace.may_be_empty
        else []
    )


def nothing_checked(first: Source) -> Violation:
    message = "nothing was checked: no document has a kind, and no rule matches a file"
    return _no_objects(first, message, "--verbose says why each was skipped.")


def _no_objects(source: Source, message: str, help: str | None = None) -> Violation:
    finding = Finding("yaml/no-objects", "error", message, (), help)
    return locate_in_text(finding, Document(source, 0, 0), Span(0, 0))
