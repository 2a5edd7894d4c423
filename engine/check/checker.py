"""The one way to a verdict. `Checker.check` is the whole pipeline, from top to bottom."""

from collections.abc import Sequence

from policycheck.engine.check.accepting.acceptance import Acceptance
from policycheck.engine.check.admission import enforced_by, not_checked, policies_among
from policycheck.engine.check.clusters import Cluster, Shared
from policycheck.engine.check.documents import Judge
from policycheck.engine.check.fixing import with_repairs_tried
from policycheck.engine.check.pinned import judge_pins
from policycheck.engine.check.removals import judge_removals
from policycheck.engine.check.rulebooks import Rulebook
from policycheck.engine.check.tally import Located, Pace, Tally
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents.excerpts import as_violations
from policycheck.engine.documents.index import KindIndex, manifests_of
from policycheck.engine.documents.locating import locate_in_text
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, Manifest, split
from policycheck.engine.evaluation.conditions import Conditions
from policycheck.engine.evaluation.imported.enforced import Enforced
from policycheck.engine.evaluation.judging import NO_SCHEMA, ONLY_PARTS
from policycheck.engine.evaluation.sets import ObjectSet
from policycheck.engine.evaluation.watching import Observer
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.report import Report, Unchecked, UncheckedTarget, Violation, in_order
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.upgrades.bumps import Bumps, judge_bumps
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.shelf import Shelf
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.model import ClusterSet, Entry, Role, Workspace
from policycheck.engine.workspace.remote.store import NEEDS_SYNC
from policycheck.engine.workspace.standing import is_for_others, snapshot_among, standing_in
from policycheck.engine.workspace.triage import TEMPLATE

_LONG_DOCUMENT = 500_000
_MOST_RULEBOOKS = 64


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
        self.formats.require_sound()
        self._rules, self._observer = tuple(rules), observer
        self._acceptance = Acceptance(library, self.settings, self.config, baseline)
        self._shelf = Shelf(library, built_in=options.builtin)
        self._rulebooks: dict[object, Rulebook] = {}
        self._catalogs: dict[tuple[int, ...], Catalog] = {}
        if any(
            each.value["kind"].startswith("ValidatingAdmissionPolicy") for each in library.given
        ):
            from policycheck.engine.evaluation.imported.policies import require_sound

            require_sound(library.given, library.new_catalog())
        self._skip = Conditions(library.conditions("skip"))
        self._recreate = Conditions(library.conditions("recreate"))
        self._apply = Conditions(library.conditions("apply"))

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
        not_run: list[UncheckedTarget] = []
        sets = self.object_sets(workspace, bumps, not_run)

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
        for each, members in sets:
            tally.found += judge_removals(each, members, self.settings, workspace)
            judge_pins(each, members, self.formats, self.settings, tally)
        tally.found += map(Located, as_violations(self._shelf.faults))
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
            unchecked_targets=tuple(sorted({*workspace.unchecked, *not_run})),
            unsynced_targets=sum(each.reason == NEEDS_SYNC for each in {*workspace.unchecked}),
            unsynced_objects=_unsynced(workspace, tally),
            versions=tuple(sorted(tally.versions)),
            skipped=tuple(sorted({*tally.skipped, *workspace.skipped})),
        )

    def object_sets(
        self,
        workspace: Workspace,
        bumps: Bumps = Bumps(),
        not_run: list[UncheckedTarget] | None = None,
    ) -> list[tuple[ClusterSet, ObjectSet]]:
        """Return each set with its objects as rules see them. Its policies may add to `not_run`."""
        shared = Shared(self.settings, self.formats, self._shelf, bumps)
        overruns: dict[Rule, int] = {}

        def objects_of(each: ClusterSet) -> ObjectSet:
            given = [*standing_in(self.library, self.config, each.name), *workspace.standing]
            index, old = KindIndex(each.members.deploying), KindIndex.of(each.old)

            def under(rulebook: Rulebook) -> ObjectSet:
                cluster = Cluster(each, shared, rulebook, snapshot_among(given))
                return ObjectSet(index, old, given, cluster, self.settings, overruns)

            is_lasting = not workspace.standing
            plain = under(self._rulebook(each.name, given, [], is_lasting=is_lasting))
            policies = policies_among(self.library.admission_kinds, given, each.members)
            standing = set(map(id, given))
            enforced = {
                e: policy
                for kind, policy in policies
                for e in enforced_by(kind, policy, plain, is_deployed=id(policy) not in standing)
            }
            if not enforced:
                return plain
            rulebook = self._rulebook(each.name, given, list(enforced), is_lasting=is_lasting)
            for policy, manifest in enforced.items():
                if not_run is not None and (reason := rulebook.not_run.get(policy.key)):
                    not_run.append(not_checked(policy, manifest, reason))
            return under(rulebook)

        return [(each, objects_of(each)) for each in workspace.sets]

    def _rulebook(
        self,
        set_name: str,
        given: Sequence[Manifest],
        enforced: Sequence[Enforced],
        *,
        is_lasting: bool,
    ) -> Rulebook:
        """`is_lasting` says that `given` are the library's own, and so outlive the check."""
        own = (file.name for file in self.library.files if not file.is_built_in)
        left_out = frozenset(name for name in own if is_for_others(name, self.config, set_name))
        standing = tuple(map(id, given))
        key = (left_out, standing, *(each.key for each in enforced))
        if is_lasting and key in self._rulebooks:
            return self._rulebooks[key]
        catalog = self._catalogs.get(standing) or self.library.new_catalog(given)
        rulebook = Rulebook(self.settings, catalog, enforced, left_out, self._rules, self._observer)
        if is_lasting:
            if len(self._rulebooks) >= _MOST_RULEBOOKS:  # each edit of a policy makes a new one
                self._rulebooks.clear()
            self._catalogs[standing], self._rulebooks[key] = catalog, rulebook
        return rulebook


def _unsynced(workspace: Workspace, tally: Tally) -> int:
    """Count the objects without a schema that a chart or a catalogue may have one for."""
    lacks_target = any(each.reason == NEEDS_SYNC for each in workspace.unchecked)
    catalogs = [each.catalogs for each in workspace.sets if each.catalogs]
    return sum(
        count
        for gap, count in tally.gaps.items()
        if gap.reason in (NO_SCHEMA, ONLY_PARTS)
        and (lacks_target or any(each.awaits_sync(gap.api_version, gap.kind) for each in catalogs))
    )


def _judged(judge: Judge, sets: Sequence[tuple[ClusterSet, ObjectSet]], pace: Pace) -> Tally:
    tally = Tally()
    documents: list[tuple[ObjectSet, Entry, Document]] = []
    for each, members in sets:
        # What nothing deploys bears only on its like.
        with_undeployed = members.with_index(KindIndex(each.members.holding))
        for entry in each.entries:
            around = with_undeployed if entry.role is Role.UNDEPLOYED else members
            own = filter(entry.takes, split(entry.source))
            documents += ((around, entry, document) for document in own)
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
