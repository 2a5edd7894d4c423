"""What `policycheck check` does once its arguments are parsed."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Any

from policycheck.engine.check.job import Done, Job, run_job
from policycheck.engine.commands import running
from policycheck.engine.commands.output.text import not_fixed_in_words
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.wording import counted, printable


def run_check(
    paths: tuple[str, ...],
    fail_on: str | None = None,
    form: str = "text",
    output: str | None = None,
    fix: bool = False,
    diff: bool = False,
    verbose: bool = False,
    write_baseline: str | None = None,
    **chosen: Any,
) -> int:
    """Return the exit code."""
    if fix + diff + bool(write_baseline) > 1:
        raise UsageError("choose one of --fix, --diff and --write-baseline")
    if diff and form != "text" and not output:
        raise UsageError(f"--diff takes standard output, so --format {form} needs --output")
    if output and os.path.realpath(output) in map(
        os.path.realpath, (*paths, *chosen.get("old", ()))
    ):
        raise UsageError(f"--output would overwrite {output}, which is to be checked")
    job = _job(paths, write_baseline, chosen)
    fail_on = fail_on or job.config.value.get("failOn")
    with _progress_bar() as progress:
        done = run_job(job, progress)
        if fix:
            from policycheck.engine.check.rounds import fix_files

            done = done._replace(report=fix_files(done))
        patch = _patch(done) if diff else None
    if write_baseline:
        from policycheck.engine.check.accepting import baseline

        checked = [source.name for source in done.inputs.sources]
        baseline.write_baseline(write_baseline, done.report.violations, checked)
        report = baseline.without_known(done.report, write_baseline)
        recorded = counted(report.suppressed - done.report.suppressed, "violation")
        print(printable(f"Recorded {recorded} in {write_baseline}"), file=sys.stderr)
        done = done._replace(report=report)
    if patch:
        sys.stdout.buffer.write(patch[0].encode())
        sys.stdout.flush()
    with redirect_stdout(sys.stderr) if patch else nullcontext():
        if output or not patch:
            running.print_report(
                done.report, form, verbose, output=output, library=done.library, fail_on=fail_on
            )
        if patch:
            print(patch[1])
    return running.exit_code(done.report, fail_on)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        yield None
        return
    from policycheck.engine.commands.output.progress import ProgressBar

    bar = ProgressBar(sys.stderr)
    try:
        yield bar
    finally:
        bar.clear()


def _patch(done: Done) -> tuple[str, str]:
    """Return the diff, and what is to be said of it."""
    from policycheck.engine.check.rounds import settle
    from policycheck.engine.commands.output.diffs import patch_for

    report, texts = settle(done)
    patch = patch_for(done.inputs.sources, texts)
    notes = not_fixed_in_words(report)
    notes += (printable(f"Not shown: {e.file}:{e.line}: {e.reason}") for e in patch.withheld)
    mended = f"{counted(len(report.fixed), 'violation')} in {counted(len(texts), 'file')}"
    notes.append(f"--fix would mend {mended}, and leave {len(report.violations):,}.")
    return patch.text, "\n".join(notes)


def _job(paths: tuple[str, ...], write_baseline: str | None, chosen: dict[str, Any]) -> Job:
    own = {name: chosen.pop(name) for name in Job._fields if name in chosen and name != "config"}
    if own.get("values") and not own.get("render"):
        raise UsageError("--values is for --render")
    config = running.config_from(paths, chosen.pop("config", None), chosen.pop("no_config", False))
    own.setdefault("jobs", None)
    own["baseline"] = None if write_baseline else own.get("baseline") or config.baseline
    return Job(paths or (".",), config, running.options_from(**chosen), **own)
