"""A run with git as the old state: judge what has changed since a commit, and what that reaches."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from posixpath import basename, dirname

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.comparing import in_both, joined, without_old_faults
from policycheck.engine.check.context import Context, State
from policycheck.engine.check.fallout import add_fallout
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.model.errors import PolicycheckError
from policycheck.engine.model.globs import is_under
from policycheck.engine.model.report import Report, UncheckedTarget, Violation
from policycheck.engine.workspace import history
from policycheck.engine.workspace.arguments import Arguments
from policycheck.engine.workspace.changes import add_change
from policycheck.engine.workspace.config import CONFIG_NAMES
from policycheck.engine.workspace.configs import Configs, policies_in
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.gathering import Choice, Gathering
from policycheck.engine.workspace.git import MERGED
from policycheck.engine.workspace.model import History
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.tree import Tree


def report_of_changes(context: Context, arguments: Arguments) -> Report:
    request, git = context.request, arguments.tree.git
    assert git
    state = context.state_of(arguments.tree)
    pushed_from = os.environ.get("PRE_COMMIT_FROM_REF") if request.is_hook else None
    ref = (pushed_from or "HEAD") if request.base is None else request.base
    past = _past(context, state, ref)
    files = [
        path for path in arguments.files if not (request.is_hook and state.configs.excludes(path))
    ]
    folders = arguments.folders if request.paths or not request.is_hook else ()
    if request.is_hook:  # pre-commit does not name what is deleted
        files += (path for path in past.changed if not state.tree.is_file(path))
        files += () if request.paths else past.changed.difference(state.tree.untracked)
    if ref != "HEAD":
        return _against(context, state, past, files, folders)

    # The cluster may hold the other side of a merge, or the default branch, instead of HEAD.
    others = [MERGED] if git.is_merging() else []
    if request.base is None and (default := git.branch_behind_head()):
        others.append(default)
    unchanged = (
        [path for path in files if path not in past.changed] if request.is_hook and others else []
    )
    report = _against(
        context, state, past, [path for path in files if path not in unchanged], folders
    )
    kept = len(context.checked)
    judged = [each.place for _, workspace in context.checked for each in workspace.chosen]
    for other in others:
        if report.violations or report.upgrades:
            report = in_both(
                report,
                _against(context, state, _past(context, state, other), [*judged, *files], folders),
            )
    del context.checked[kept:]
    if unchanged:
        report = joined(
            [report, _against(context, state, _past(context, state, others[-1]), unchanged, ())]
        )
    return report


def _against(
    context: Context, state: State, past: history.Past, files: Sequence[str], folders: Sequence[str]
) -> Report:
    """Judge the changes under the folders, and the files whether they changed or not."""

    def is_within(path: str) -> bool:
        return any(is_under(path, each) for each in folders) and not state.configs.excludes(path)

    before = State(
        past.tree, Survey(past.tree, state.survey), Configs(past.tree, context.request.config)
    )
    chosen = list(dict.fromkeys([*files, *filter(is_within, sorted(past.changed))]))
    is_anywhere = context.request.is_hook or "" in folders
    reachable = [
        path for path in state.tree.paths if is_anywhere or any(is_under(path, e) for e in folders)
    ]
    reports = [_of_unknown_submodules(state.tree, past)]
    for checker, gathering in context.by_config(
        state, Choice(chosen, folders, context.request.sets), past.tree
    ):
        site = replace(
            gathering.deployment.site,
            tree=past.tree,
            survey=before.survey,
            is_past=True,
            earlier=None,
        )
        old = Deployment(site, context.pace.progress, is_lazy=True)
        add_change(gathering, old, past.changed)
        changed_targets = set(gathering.judged)
        gathering.add_files([path for path in files if path not in past.changed], History.NONE)
        named = {each.name for each in gathering.judged.keys() - changed_targets}
        rules_changed = _have_rules_changed(context, state, before, checker, past)
        add_fallout(gathering, checker, reachable, rules_changed=rules_changed)
        report = context.check(checker, gathering.workspace(may_be_empty=True))
        names = set(map(state.tree.name, chosen))
        is_elsewhere = partial(_is_elsewhere, names, named)
        if suspects := list(filter(is_elsewhere, report.violations)):
            earlier = _old_checker(context, before, checker) if rules_changed else checker
            faults = _old_faults(old, earlier, suspects, gathering) if earlier else Report()
            report = without_old_faults(report, faults, is_elsewhere)
        reports.append(report)
    return joined(reports)


def _old_checker(context: Context, before: State, checker: Checker) -> Checker | None:
    """Return None if the old policies do not load, as nothing was known to be wrong then."""
    name = checker.config.name
    try:
        return context.checker(
            before, before.configs.of_file(before.tree.path_of(name) if name else "")
        )
    except PolicycheckError:
        return None


def _have_rules_changed(
    context: Context, state: State, before: State, checker: Checker, past: history.Past
) -> bool:
    if any(basename(path) in CONFIG_NAMES for path in past.changed):
        return True
    names = [*context.request.policies, *filter(None, [checker.config.name])]
    new, old = (policies_in(each.tree, each.survey, checker.config) for each in (state, before))
    if new != old:  # as when the lock gives a source another commit
        return True
    names += new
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


def _past(context: Context, state: State, ref: str) -> history.Past:
    assert state.tree.git
    return history.past_of(
        state.tree, state.tree.git.base_of(ref), ref, is_staged=context.request.staged
    )


def _is_elsewhere(files: set[str], named_targets: set[str], violation: Violation) -> bool:
    return violation.file not in files and named_targets.isdisjoint(violation.targets)


def _old_faults(
    old: Deployment, checker: Checker, suspects: Sequence[Violation], now: Gathering
) -> Report:
    """Check the old state of what has these violations now."""
    paths = {old.site.tree.path_of(each.file) for each in suspects}
    old.follow(old.put_off.keys() - now.deployment.put_off.keys())
    gathering = Gathering(old, checker.formats, Choice(()))
    gathering.add_files(
        {old.site.tree.path_of(e.file) for e in suspects if not e.targets}, History.UNCHANGED
    )
    names = {name for each in suspects for name in each.targets}
    parents = [
        *old.targets.values(),
        *(
            t
            for path in paths
            if old.site.tree.is_file(path)
            for t in old.targets_of(path, lambda name: name not in old.put_off)
        ),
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
