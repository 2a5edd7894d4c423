"""One whole run: from the paths that were asked for, through trees and configs, to one report."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from policycheck.engine.check.accepting import baseline
from policycheck.engine.check.checker import Checker, nothing_checked
from policycheck.engine.check.comparing import joined
from policycheck.engine.check.context import Context, MakeChecker
from policycheck.engine.check.since import report_of_changes
from policycheck.engine.check.tally import Pace
from policycheck.engine.documents.files import STDIN, read_source
from policycheck.engine.documents.source import Source
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.globs import top_of
from policycheck.engine.model.report import Report
from policycheck.engine.workspace import history
from policycheck.engine.workspace.arguments import Arguments, arguments_of, is_stream
from policycheck.engine.workspace.deployment import Progress
from policycheck.engine.workspace.gathering import Choice, is_named_set
from policycheck.engine.workspace.model import Workspace
from policycheck.engine.workspace.old_files import read_old_files, with_old, without_old
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.site import Rendering, Site
from policycheck.engine.workspace.texts import piped, workspace_of
from policycheck.engine.workspace.tree import Tree


class Run:
    """Raises PolicycheckError."""

    def __init__(
        self,
        request: Request,
        progress: Progress | None = None,
        make_checker: MakeChecker | None = None,
        earlier: "Run | None" = None,
    ) -> None:
        """`make_checker` is for a command that runs other rules than a check does.

        The checkers of an `earlier` run with the same options serve this one too.
        """
        self.request = request
        self._context = Context(request, Pace(request.jobs, progress), make_checker)
        if earlier:
            self._context.take_over(earlier._context)
        self._old_files: list[Source] | None = None

        names = request.paths or (() if request.is_hook else (os.curdir,))
        streams = list(dict.fromkeys(filter(is_stream, names)))
        _require_sound(request, streams)
        self._streams = [
            each for name in streams for each in piped(read_source(name), request.namespace)
        ]
        self._arguments = arguments_of(
            [name for name in names if name not in streams] or ([] if streams else [os.curdir]),
            by_hand=not (request.is_hook or request.is_found),
            needs_git=request.has_history,
            is_fenced=request.rendering is not Rendering.ALWAYS,
        )

    @property
    def checked(self) -> list[tuple[Checker, Workspace]]:
        """What the latest report is made from."""
        return self._context.checked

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
        self._context.checked = []
        if self.request.has_history:
            report = report_of_changes(self._context, self._with_drafts(self._arguments[0], drafts))
        else:
            pairs = list(self.workspaces(drafts))
            is_one = len(pairs) == 1
            report = joined(
                [
                    self._context.check(c, w if is_one else replace(w, may_be_empty=True))
                    for c, w in pairs
                ]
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
            state = self._context.state_of(arguments.tree)
            files = [
                *arguments.files,
                *(p for p in arguments.found() if not state.configs.excludes(p)),
            ]
            for checker, gathering in self._context.by_config(
                state, Choice(files, sets=self.request.sets)
            ):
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
            is_filtered = any(
                "exclude" in each.config.value for each in self._context.checkers.values()
            )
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
        state = self._context.state_of(found[0].tree if found else Tree(here, {}))
        checker = self._context.checker(state, state.configs.of_file(state.tree.path_of(STDIN)))
        workspace = workspace_of(self._streams, is_final=True)
        return checker, self._with_old(workspace, checker, self._context.site(state, checker), ())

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
        known = ", ".join(sorted(self._context.set_names))
        for typed in self.request.sets:
            if not any(is_named_set(each, typed) for each in self._context.set_names):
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
