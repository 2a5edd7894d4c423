"""`policycheck check`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Any

import click

from policycheck.engine.check.fixing import fix_files, settle
from policycheck.engine.check.run import Run
from policycheck.engine.commands import options
from policycheck.engine.commands.output import printing
from policycheck.engine.commands.output.progress import ProgressBar
from policycheck.engine.commands.output.text import not_fixed_in_words
from policycheck.engine.commands.sections import SectionedCommand
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Report
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.workspace.deployment import Progress
from policycheck.engine.workspace.request import Request

_PATH: dict[str, Any] = {"type": click.Path(), "metavar": "PATH"}
_SECTIONS = {
    "--old": "The old state, for rules on updates",
    "--render": "What is deployed",
    "--policy": "Rules",
    "--baseline": "Known violations and fixes",
    "--format": "Output",
}
_EXAMPLES = """\b
Examples:
  policycheck .
  policycheck --base origin/main
  helm template ./chart | policycheck -
  policycheck . --format sarif --output policycheck.sarif"""


@click.command("check", cls=SectionedCommand, sections=_SECTIONS, epilog=_EXAMPLES)
@click.argument("paths", nargs=-1, type=click.Path(), metavar="PATH...")
@click.option("--old", multiple=True, help="The stored objects, to check updates.", **_PATH)
@click.option("--base", metavar="REF", help="Check what has changed since HEAD left this git ref.")
@click.option("--staged", is_flag=True, help="Check git's index against HEAD.")
@click.option("--pre-commit", "is_hook", is_flag=True, help="Run as a hook, on any changed files.")
@options.render_option
@options.values_option
@options.namespace_option
@options.set_option
@options.rule_options
@options.gate_option
@options.apply_option
@options.config_options
@click.option("--baseline", help="Suppress the known violations in this file.", **_PATH)
@click.option("--write-baseline", help="Record today's violations in this file.", **_PATH)
@click.option("--fix", is_flag=True, help="Mend what has one right repair, in place.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and write nothing.")
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use this many processes. [default: by cores and work]",
)
@options.format_option
@options.output_option
@options.fail_on_option
@click.option("--fail-on-unchecked", is_flag=True, help="Exit with 1 if anything was not checked.")
@click.option(
    "--verbose", "-v", is_flag=True, help="List every violation, and all that was skipped."
)
def command(
    form: str,
    output: str | None,
    fail_on: str | None,
    fail_on_unchecked: bool,
    fix: bool,
    diff: bool,
    write_baseline: str | None,
    verbose: bool,
    **chosen: Any,
) -> None:
    """Check what is deployed from files and folders, or from - for standard input."""
    if fix + diff + bool(write_baseline) > 1:
        raise UsageError("choose one of --fix, --diff and --write-baseline")
    if diff and form != "text" and not output:
        raise UsageError(f"--diff takes standard output, so --format {form} needs --output")
    request = _request(uses_baseline=not write_baseline, **chosen)
    with _progress_bar() as progress:
        run = Run(request, progress)
        report = run.report()
        if output:
            printing.require_no_input(output, [*request.old, *request.values, *run.inputs])
        if fix:
            report = fix_files(report, run.sources, run.report)
        notes = _print_patch(run, report) if diff else None
    if write_baseline:
        before, report = report, run.write_baseline(write_baseline, report)
        recorded = counted(report.suppressed - before.suppressed, "violation")
        print(printable(f"Recorded {recorded} in {write_baseline}"), file=sys.stderr)

    has_nothing_to_say = request.is_hook and form == "text" and not output and _is_blank(report)
    with redirect_stdout(sys.stderr) if diff else nullcontext():
        if (output or not diff) and not has_nothing_to_say:
            library, config = run.checked[0][0].library, run.checked[0][0].config
            threshold = fail_on or config.value.get("failOn")
            printing.print_report(
                report, form, verbose, output=output, library=library, fail_on=threshold
            )
        if notes:
            print(notes)
    has_gaps = bool(report.unchecked or report.unchecked_targets)
    raise click.exceptions.Exit(int(run.fails(report, fail_on) or (fail_on_unchecked and has_gaps)))


def _request(
    *,
    uses_baseline: bool,
    baseline: str | None,
    config: str | None,
    no_config: bool,
    render: bool | None,
    **chosen: Any,
) -> Request:
    rule_options = (
        "select",
        "enable",
        "ignore",
        "no_builtin",
        "params",
        "components",
        "gates",
        "apply",
    )
    request = Request(
        options=options.options_from(**{name: chosen.pop(name) for name in rule_options}),
        config=options.config_choice(config, no_config),
        rendering=options.rendering_from(render),
        baseline=uses_baseline and (baseline or True),
        **chosen,
    )
    if not (request.paths or request.has_history):
        raise click.UsageError("Name a file, a folder, or - for standard input.")
    return request


def _is_blank(report: Report) -> bool:
    """The hook runs on every commit, and most commits touch nothing that is deployed."""
    found = (report.violations, report.upgrades, report.unchecked, report.unchecked_targets)
    return not (report.resources or report.fixed or any(found))


@contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        yield None
        return
    bar = ProgressBar(sys.stderr)
    try:
        yield bar
    finally:
        bar.clear()


def _print_patch(run: Run, first: Report) -> str:
    """Print the diff, and return what is to be said of it."""
    from policycheck.engine.commands.output.diffs import patch_for

    sources = run.sources
    report, texts = settle(first, sources, run.report)
    patch = patch_for(list(sources.values()), texts)
    sys.stdout.buffer.write(patch.text.encode())
    sys.stdout.flush()
    notes = not_fixed_in_words(report)
    notes += (printable(f"Not shown: {e.file}:{e.line}: {e.reason}") for e in patch.withheld)
    mended = f"{counted(len(report.fixed), 'violation')} in {counted(len(texts), 'file')}"
    notes.append(f"--fix would mend {mended}, and leave {len(report.violations):,}.")
    return "\n".join(notes)
