"""One whole check, as the command and the API ask for it: from paths to a report."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.check.accepting.suppress import suppress
from policycheck.engine.check.checker import Checker
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report, Skipped, Violation, in_order
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import Options
from policycheck.engine.upgrades.hooks import Pins
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.inputs import Inputs, inputs_from

if TYPE_CHECKING:
    from policycheck.engine.workspace.changes import Changes

MOST_NEIGHBOURS_JUDGED = 100


class Job(NamedTuple):
    paths: Sequence[str]
    config: Config
    options: Options = Options()
    policies: Sequence[str] = ()
    old: Sequence[str] = ()
    base: str | None = None
    staged: bool = False
    is_hook: bool = False
    render: bool = False
    values: Sequence[str] = ()
    baseline: str | None = None
    jobs: int | None = 1
    """None is as many as are worth it."""


class Done(NamedTuple):
    report: Report
    library: Library
    inputs: Inputs
    again: Callable[[Mapping[str, str]], "Done"]
    """Check once more, with these texts in the place of the files of these names."""
    mended: Mapping[str, str] = {}
    """What files would become by one round of fixes."""
    made: Sequence[Violation] = ()
    """The violations that this round is for."""


def run_job(job: Job, progress: Callable[[int, int], None] | None = None) -> Done:
    """Raises PolicycheckError."""
    changes = _changes_for(job)
    policies = [*job.config.policies, *job.policies]
    if changes and "policies" not in job.config.value:
        policies += changes.policy_files()
    library = load_library(policies)
    options, pins = job.config.beneath(job.options, library), Pins(library)
    if changes:
        inputs = changes.inputs(pins, job.is_hook)
    else:
        inputs = inputs_from(job.paths, job.old, pins, job.config)
    plain, failures, skipped = inputs, list[Violation](), list[Skipped]()
    if job.render:
        inputs, failures, skipped = _with_rendered(inputs, job, changes)

    merged = None
    if changes and changes.ref == "HEAD" and changes.git.is_merging():
        from policycheck.engine.workspace.git import MERGED

        names = [source.name for source in plain.sources] or job.paths
        merged = run_job(job._replace(paths=names, base=MERGED, is_hook=True))

    def judge(drafts: Mapping[str, str]) -> Done:
        checker = Checker(library, options, _with_drafts(inputs, drafts))
        report, found = checker.run(progress, job.jobs), list(failures)
        others = list(inputs.neighbours)
        if report.upgrades:
            from policycheck.engine.check.reach import within_reach

            reached, further = within_reach(report.violations, checker)
            report, others = report._replace(violations=tuple(reached)), others + further
        if changes:
            from policycheck.engine.check.neighbours import caused_in_neighbours

            near = _with_drafts(plain, drafts)
            caused, further = caused_in_neighbours(library, options, near, MOST_NEIGHBOURS_JUDGED)
            found, others = found + caused, others + further
        more = (each for each in found if not checker.settings.ignores(each.rule))
        violations = in_order([*report.violations, *more])
        report = report._replace(violations=violations, skipped=(*report.skipped, *skipped))
        report = suppress(report, checker, job.config, job.baseline, others)
        if merged:
            report = _in_both(report, (merged.again(drafts) if drafts else merged).report)
        if not any(each._evidence.edits for each in report.violations):
            return Done(report, library, inputs, judge)
        from policycheck.engine.check.planning import plan_fixes

        plan = plan_fixes(report.violations, inputs.sources, drafts)
        report = report._replace(violations=plan.violations)
        return Done(report, library, inputs, judge, plan.texts, plan.made)

    return judge({})


def _in_both(report: Report, other: Report) -> Report:
    """A merge answers only for what is wrong against both parents: the rest is committed."""
    places = {(each.file, each.line, each.column, each.rule) for each in other.violations}
    targets = [(each["component"], each["to"]) for each in other.upgrades]
    return report._replace(
        violations=tuple(
            e for e in report.violations if (e.file, e.line, e.column, e.rule) in places
        ),
        upgrades=tuple(e for e in report.upgrades if (e["component"], e["to"]) in targets),
    )


def _with_drafts(inputs: Inputs, drafts: Mapping[str, str]) -> Inputs:
    sources = [e.with_text(drafts[e.name]) if e.name in drafts else e for e in inputs.sources]
    return inputs._replace(sources=sources)


def _changes_for(job: Job) -> "Changes | None":
    if not (job.base is not None or job.staged or job.is_hook):
        return None
    if job.old:
        raise UsageError("--old cannot be combined with git as the old state")
    from policycheck.engine.workspace.changes import Changes

    pushed_from = os.environ.get("PRE_COMMIT_FROM_REF") if job.is_hook else None
    ref = (pushed_from or "HEAD") if job.base is None else job.base
    return Changes(job.paths, ref, job.staged, job.config)


def _with_rendered(
    inputs: Inputs, job: Job, changes: "Changes | None"
) -> tuple[Inputs, list[Violation], list[Skipped]]:
    """Put the output of charts and overlays in the place of the files that it is made from."""
    from policycheck.engine.workspace.rendering import owners_of, render

    names = changes.all_files(job.is_hook) if changes else [each.name for each in inputs.sources]
    names += [] if job.is_hook else owners_of(job.paths)
    rendered = render(names, job.values, changes)
    plain = [each for each in inputs.sources if not rendered.covers(each.name)]
    skipped = [
        Skipped(file=each.name, line=1, reason="checked as part of what it renders to")
        for each in inputs.sources
        if rendered.covers(each.name)
    ]
    old = [
        each for each in inputs.old if not (changes and rendered.covers(changes.name(each.place)))
    ]
    inputs = inputs._replace(
        sources=[*plain, *rendered.sources],
        old=[*old, *rendered.old],
        may_be_empty=inputs.may_be_empty or bool(rendered.violations),
    )
    return inputs, rendered.violations, skipped
