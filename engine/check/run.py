"""One whole run: from the paths that were asked for, through trees and configs, to one report."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from posixpath import basename, dirname

from policycheck.engine.check.accepting import baseline
from policycheck.engine.check.checker import Checker, nothing_checked
from policycheck.engine.check.comparing import in_both, joined, without_old_faults
from policycheck.engine.check.tally import Pace
from policycheck.engine.documents.files import STDIN, SUFFIXES, read_source
from policycheck.engine.documents.source import Source
from policycheck.engine.model.errors import PolicycheckError, UsageError
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.globs import is_under, top_of
from policycheck.engine.model.report import Report, UncheckedTarget, Violation
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.workspace import history
from policycheck.engine.workspace.arguments import Arguments, arguments_of, is_stream
from policycheck.engine.workspace.config import CONFIG_NAMES, Config
from policycheck.engine.workspace.configs import Configs, policies_in, policy_sources
from policycheck.engine.workspace.deployment import Deployment, Progress
from policycheck.engine.workspace.gathering import Choice, Gathering, is_named_set
from policycheck.engine.workspace.git import MERGED
from policycheck.engine.workspace.model import History, Workspace
from policycheck.engine.workspace.old_files import read_old_files, with_old, without_old
from policycheck.engine.workspace.render.programs import Builder
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.site import Rendering, Site
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.texts import piped, workspace_of
from policycheck.engine.workspace.tree import Tree

MakeChecker = Callable[[Library, Config], Checker]


@dataclass(frozen=True)
class _State:
    """One state of a tree, with what is read from it once."""

    tree: Tree
    survey: Survey
    configs: Configs


class Run:
    """Raises PolicycheckError."""

    def __init__(
        self,
        request: Request,
        progress: Progress | None = None,
        make_checker: MakeChecker | None = None,
    ) -> None:
        """`make_checker` is for a command that runs other rules than a check does."""
        self.request, self._pace = request, Pace(request.jobs, progress)
        self._make_checker = make_checker or self._usual_checker
        self.checked: list[tuple[Checker, Workspace]] = []
        """What the latest report is made from."""
        self._builder = Builder()
        self._checkers: dict[tuple[object, ...], Checker] = {}
        self._set_names: set[str] = set()
        self._old_files: list[Source] | None = None

        names = request.paths or (() if request.is_hook else (os.curdir,))
        streams = list(dict.fromkeys(filter(is_stream, names)))
        _require_sound(request, streams)
        self._streams = [
            each for name in streams for each in piped(read_source(name), request.namespace)
        ]
        self._arguments = arguments_of(
            [name for name in names if name not in streams] or ([] if streams else [os.curdir]),
            by_hand=not request.is_hook,
            needs_git=request.has_history,
            is_fenced=request.rendering is not Rendering.ALWAYS,
        )

    @property
    def sources(self) -> dict[str, Source]:
        return {each.name: each for _, workspace in self.checked for each in workspace.chosen}

    @property
    def inputs(self) -> list[str]:
        """The names of the files that were judged, or that say how."""
        checkers = [checker for checker, _ in self.checked]
        policies = (file.name for each in checkers for file in each.library.files)
        standing = (e.document.source.name for each in checkers for e in each.library.given)
        settings = (name for each in checkers for name in (each.config.name, each.baseline) if name)
        return [*self.sources, *policies, *standing, *settings]

    def fails(self, report: Report, fail_on: str | None = None) -> bool:
        """Without `fail_on`, each violation goes by the `failOn` of its file's config."""
        configs = {each.name: checker.config for checker, w in self.checked for each in w.chosen}
        for each in report.violations:
            config = configs.get(each.file, self.checked[0][0].config)
            threshold = fail_on or config.value.get("failOn", "error")
            if threshold != "never" and RANK[each.severity] >= RANK[threshold]:
                return True
        return False

    def write_baseline(self, name: str, report: Report) -> Report:
        """Record the violations, and return the report as a run with that baseline gives it."""
        checkers = {
            os.path.abspath(e.name): checker for checker, w in self.checked for e in w.chosen
        }
        unbuilt = {os.path.abspath(name) for _, each in self.checked for name in each.unbuilt}
        has_old = bool(self.request.has_history or self.request.old)

        def was_checked(file: str, rule: str, is_change: bool) -> bool:
            if (checker := checkers.get(os.path.abspath(file))) is None:
                return not (file.startswith("<") or os.path.exists(file))
            is_whole = not self.request.sets and os.path.abspath(file) not in unbuilt
            return checker.runs(rule) and (has_old or not is_change) and is_whole

        baseline.write_baseline(name, report.violations, was_checked)
        fresh = tuple(baseline.without_known(report.violations, name))
        recorded = len(report.violations) - len(fresh)
        return replace(report, violations=fresh, suppressed=report.suppressed + recorded)

    def report(self, drafts: Mapping[str, str] = {}) -> Report:
        """`drafts` are texts that stand in the place of the files of these names."""
        self.checked = []
        if self.request.has_history:
            report = self._of_changes(self._with_drafts(self._arguments[0], drafts))
        else:
            pairs = list(self.workspaces(drafts))
            is_one = len(pairs) == 1
            report = joined(
                [self._check(c, w if is_one else replace(w, may_be_empty=True)) for c, w in pairs]
            )
            first = next(iter(self.sources.values()), None)
            if (
                first
                and not is_one
                and not (
                    report.resources
                    or report.violations
                    or report.unchecked_targets
                    or self.request.sets
                )
            ):
                report = replace(report, violations=(nothing_checked(first),))
        self.require_sets_known()
        return report

    def workspaces(self, drafts: Mapping[str, str] = {}) -> Iterator[tuple[Checker, Workspace]]:
        """Yield all that the paths are part of, as it is now, with the checker for each config."""
        if self._streams:
            yield self._of_streams()
        has_files = bool(self._streams)
        for given in self._arguments:
            arguments = without_old(self._with_drafts(given, drafts), self.request.old)
            state = self._state_of(arguments.tree)
            files = [
                *arguments.files,
                *(p for p in arguments.found() if not state.configs.excludes(p)),
            ]
            for checker, gathering in self._by_config(state, Choice(files, sets=self.request.sets)):
                gathering.add_files(files)
                workspace = gathering.workspace()
                has_files |= bool(workspace.chosen or workspace.skipped or workspace.sets)
                yield (
                    checker,
                    self._with_old(
                        workspace, checker, gathering.deployment.site, arguments.folders
                    ),
                )
        if not has_files:
            is_filtered = any("exclude" in each.config.value for each in self._checkers.values())
            but = " that the config does not exclude" if is_filtered else ""
            raise UsageError(
                f"there is no YAML or JSON file in {', '.join(self.request.paths)}{but}"
            )

    def _of_streams(self) -> tuple[Checker, Workspace]:
        """They are a set of their own, under the config and the policies of the working folder."""
        here = os.getcwd()
        found = (
            arguments_of([here], by_hand=True, needs_git=False, is_fenced=True)
            if top_of(here)
            else []
        )
        state = self._state_of(found[0].tree if found else Tree(here, {}))
        checker = self._checker(state, state.configs.of_file(state.tree.path_of(STDIN)))
        workspace = workspace_of(self._streams, is_final=True)
        return checker, self._with_old(workspace, checker, self._site(state, checker), ())

    def _of_changes(self, arguments: Arguments) -> Report:
        request, git = self.request, arguments.tree.git
        assert git
        state = self._state_of(arguments.tree)
        pushed_from = os.environ.get("PRE_COMMIT_FROM_REF") if request.is_hook else None
        ref = (pushed_from or "HEAD") if request.base is None else request.base
        past = self._past(state, ref)
        files = [
            path
            for path in arguments.files
            if not (request.is_hook and state.configs.excludes(path))
        ]
        folders = arguments.folders if request.paths or not request.is_hook else ()
        if request.is_hook:  # pre-commit does not name what is deleted
            files += (path for path in past.changed if not state.tree.is_file(path))
            files += () if request.paths else past.changed.difference(state.tree.untracked)
        if ref != "HEAD":
            return self._against(state, past, files, folders)

        # The cluster may hold the other side of a merge, or the default branch, instead of HEAD.
        others = [MERGED] if git.is_merging() else []
        if request.base is None and (default := git.branch_behind_head()):
            others.append(default)
        unchanged = (
            [path for path in files if path not in past.changed]
            if request.is_hook and others
            else []
        )
        report = self._against(
            state, past, [path for path in files if path not in unchanged], folders
        )
        kept = len(self.checked)
        judged = [each.place for _, workspace in self.checked for each in workspace.chosen]
        for other in others:
            if report.violations or report.upgrades:
                report = in_both(
                    report,
                    self._against(state, self._past(state, other), [*judged, *files], folders),
                )
        del self.checked[kept:]
        if unchanged:
            report = joined(
                [report, self._against(state, self._past(state, others[-1]), unchanged, ())]
            )
        return report

    def _against(
        self, state: _State, past: history.Past, files: Sequence[str], folders: Sequence[str]
    ) -> Report:
        """Judge the changes under the folders, and the files whether they changed or not."""
        from policycheck.engine.check.fallout import add_fallout
        from policycheck.engine.workspace.changes import add_change

        def is_within(path: str) -> bool:
            return any(is_under(path, each) for each in folders) and not state.configs.excludes(
                path
            )

        before = _State(
            past.tree, Survey(past.tree, state.survey), Configs(past.tree, self.request.config)
        )
        chosen = list(dict.fromkeys([*files, *filter(is_within, sorted(past.changed))]))
        is_anywhere = self.request.is_hook or "" in folders
        reachable = [
            path
            for path in state.tree.paths
            if is_anywhere or any(is_under(path, e) for e in folders)
        ]
        reports = [_of_unknown_submodules(state.tree, past)]
        for checker, gathering in self._by_config(
            state, Choice(chosen, folders, self.request.sets), past.tree
        ):
            site = replace(
                gathering.deployment.site,
                tree=past.tree,
                survey=before.survey,
                is_past=True,
                earlier=None,
            )
            old = Deployment(site, self._pace.progress)
            add_change(gathering, old, past.changed)
            changed_targets = set(gathering.judged)
            gathering.add_files([path for path in files if path not in past.changed], History.NONE)
            named = {each.name for each in gathering.judged.keys() - changed_targets}
            rules_changed = self._have_rules_changed(state, before, checker, past)
            add_fallout(gathering, checker, reachable, rules_changed=rules_changed)
            report = self._check(checker, gathering.workspace(may_be_empty=True))
            names = set(map(state.tree.name, chosen))
            is_elsewhere = partial(_is_elsewhere, names, named)
            if suspects := list(filter(is_elsewhere, report.violations)):
                earlier = self._old_checker(before, checker) if rules_changed else checker
                faults = _old_faults(old, earlier, suspects, gathering) if earlier else Report()
                report = without_old_faults(report, faults, is_elsewhere)
            reports.append(report)
        return joined(reports)

    def _by_config(
        self, state: _State, choice: Choice, earlier: Tree | None = None
    ) -> Iterator[tuple[Checker, Gathering]]:
        """Yield the work of each config: those of the chosen files, and any other that it meets."""
        of_file = state.configs.of_file
        folders = {
            dirname(path): path
            for path in choice.files
            if path.lower().endswith(SUFFIXES) or path in state.tree.named
        }
        configs = list(dict.fromkeys(map(of_file, folders.values()))) or [
            of_file(next(iter(choice.files), ""))
        ]

        def governs(config: Config, path: str) -> bool:
            if (own := of_file(path)) not in configs:
                configs.append(own)
            return own is config

        for config in configs:
            checker = self._checker(state, config)
            deployment = Deployment(self._site(state, checker, earlier), self._pace.progress)
            gathering = Gathering(
                deployment, checker.formats, replace(choice, governed=partial(governs, config))
            )
            yield checker, gathering
            self._set_names.update(gathering.set_names() if choice.sets else ())

    def _check(self, checker: Checker, workspace: Workspace) -> Report:
        self.checked.append((checker, workspace))
        return checker.check(workspace, self._pace)

    def _checker(self, state: _State, config: Config) -> Checker:
        names = [*policies_in(state.tree, state.survey, config), *self.request.policies]
        stored = policy_sources(state.tree, names)
        key = (config.name, repr(config.value), *((each.name, each.content) for each in stored))
        if state.tree.label or key not in self._checkers:
            checker = self._make_checker(library_of(stored), config)
            return checker if state.tree.label else self._checkers.setdefault(key, checker)
        return self._checkers[key]

    def _usual_checker(self, library: Library, config: Config) -> Checker:
        chosen = self.request.baseline
        name = config.baseline if chosen is True else chosen or None
        return Checker(
            library, config.beneath(self.request.options, library), config, baseline=name
        )

    def _old_checker(self, before: _State, checker: Checker) -> Checker | None:
        """Return None if the old policies do not load, as nothing was known to be wrong then."""
        name = checker.config.name
        try:
            return self._checker(
                before, before.configs.of_file(before.tree.path_of(name) if name else "")
            )
        except PolicycheckError:
            return None

    def _have_rules_changed(
        self, state: _State, before: _State, checker: Checker, past: history.Past
    ) -> bool:
        if any(basename(path) in CONFIG_NAMES for path in past.changed):
            return True
        names = [*self.request.policies, *filter(None, [checker.config.name])]
        names += (
            name
            for each in (state, before)
            for name in policies_in(each.tree, each.survey, checker.config)
        )
        paths = {state.tree.path_of(name) for name in names}
        own = [file for file in checker.library.files if not file.is_built_in]
        schemas = {
            dirname(state.tree.path_of(e.name))
            for e in own
            if ".json" in e.document.text or ".y" in e.document.text
        }
        return any(
            any(is_under(path, each) for each in paths)
            or (
                path.endswith(SUFFIXES)
                and any(is_under(path, e) for e in schemas)
                and "apiVersion:" not in state.survey.tags(path)
            )
            for path in past.changed
        )

    def _site(self, state: _State, checker: Checker, earlier: Tree | None = None) -> Site:
        request = self.request
        return Site(
            state.tree,
            state.survey,
            checker.config,
            checker.settings,
            self._builder,
            request.rendering,
            request.namespace,
            tuple(request.values),
            earlier=earlier,
        )

    def _state_of(self, tree: Tree) -> _State:
        return _State(tree, Survey(tree), Configs(tree, self.request.config))

    def _past(self, state: _State, ref: str) -> history.Past:
        assert state.tree.git
        return history.past_of(
            state.tree, state.tree.git.base_of(ref), ref, is_staged=self.request.staged
        )

    def _with_drafts(self, arguments: Arguments, drafts: Mapping[str, str]) -> Arguments:
        tree = history.staged(arguments.tree) if self.request.staged else arguments.tree
        return replace(arguments, tree=tree.with_drafts(drafts) if drafts else tree)

    def _with_old(
        self, workspace: Workspace, checker: Checker, site: Site, folders: Sequence[str]
    ) -> Workspace:
        if not self.request.old:
            return workspace
        if self._old_files is None:  # a pipe can be read only once
            self._old_files = read_old_files(self.request.old, checker.formats)
        return with_old(
            workspace, self._old_files, self.request.old, site, folders, checker.formats
        )

    def require_sets_known(self) -> None:
        known = ", ".join(sorted(self._set_names))
        for typed in self.request.sets:
            if not any(is_named_set(each, typed) for each in self._set_names):
                raise UsageError(f'--set: there is no set "{typed}"; there are: {known}')


def _require_sound(request: Request, streams: Sequence[str]) -> None:
    if request.has_history and request.old:
        raise UsageError("--old cannot be combined with git as the old state")
    if request.has_history and streams:
        raise UsageError("standard input has no history in git; give its old state with --old")
    if STDIN in streams and STDIN in request.old:
        raise UsageError("standard input cannot give both the new objects and the old")
    for name in request.values:
        read_source(name)  # to say so if it is missing


def _is_elsewhere(files: set[str], named_targets: set[str], violation: Violation) -> bool:
    return violation.file not in files and named_targets.isdisjoint(violation.targets)


def _old_faults(
    old: Deployment, checker: Checker, suspects: Sequence[Violation], now: Gathering
) -> Report:
    """Check the old state of what has these violations now."""
    paths = {old.site.tree.path_of(each.file) for each in suspects}
    gathering = Gathering(old, checker.formats, Choice(()))
    gathering.add_files(
        {old.site.tree.path_of(e.file) for e in suspects if not e.targets}, History.UNCHANGED
    )
    names = {name for each in suspects for name in each.targets}
    parents = [
        *old.targets.values(),
        *(t for path in paths if old.site.tree.is_file(path) for t in old.targets_of(path)),
    ]
    releases = (child for parent in old.followed for child in old.children_of(parent))
    for target in (each for each in (*parents, *releases) if each.name in names):
        gathering.add(target, target.contents.entries, History.UNCHANGED)
    gathering.change = replace(gathering.change, redefined_kinds=now.change.redefined_kinds)
    return checker.check(gathering.workspace(may_be_empty=True))


def _of_unknown_submodules(tree: Tree, past: history.Past) -> Report:
    reason = "the submodule has changed, and it or its old commit is not checked out"
    gaps = (
        UncheckedTarget(file=tree.name(e), line=1, target=f"submodule {e}", reason=reason)
        for e in past.unknown
    )
    return Report(unchecked_targets=tuple(gaps))
