"""`policycheck test`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from policycheck.engine.commands import options
from policycheck.engine.commands.output.printing import print_json, print_report, wants_colour
from policycheck.engine.model.errors import UsageError

if TYPE_CHECKING:
    from policycheck.engine.commands.output.tests import Tested


@click.command("test")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@options.policy_option
@click.option("--update", is_flag=True, help="Write the # expect: comments, for you to review.")
@click.option(
    "--require-examples",
    is_flag=True,
    help="Fail if a rule lacks an example that fails, or one that passes.",
)
@click.option(
    "--pre-commit",
    "is_hook",
    is_flag=True,
    help="Run as a hook: lint and test the policies that any changed files belong to.",
)
@options.config_options
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The form of the output.",
)
def command(
    paths: tuple[str, ...],
    policies: tuple[str, ...],
    update: bool,
    require_examples: bool,
    is_hook: bool,
    config: str | None,
    no_config: bool,
    form: str,
) -> None:
    """Run the rule tests beside policies: graph.test.yaml for graph.yaml.

    Without PATH, those of the config's policies, or else of the working folder.
    """
    if is_hook and form != "text":
        raise UsageError("--pre-commit prints only text")
    configured = options.config_from(paths, config, no_config).policies
    beside = [*configured, *policies]
    chosen = list(paths or configured or ["."])
    if is_hook:
        from policycheck.engine.authoring.test.changed import policies_touched

        if not (chosen := policies_touched(paths, beside)):
            return
    is_faulty = is_hook and _fails_lint(chosen, beside)
    tested = _tested(chosen, beside, update)
    if not (tested.results or is_hook):
        raise UsageError(f"there is no test (NAME.test.yaml) in {', '.join(chosen)}")

    from policycheck.engine.commands.output import tests as printing

    if form == "json":
        print_json(printing.as_dict(tested))
    elif tested.results or tested.gaps:
        sys.stdout.write(printing.as_text(tested, wants_colour()))
    fails = is_faulty or tested.failed or (require_examples and tested.gaps)
    raise click.exceptions.Exit(int(bool(fails)))


def _fails_lint(paths: Sequence[str], beside: Sequence[str]) -> bool:
    """Ends the run if a policy does not even load, as its tests could only say so again."""
    from policycheck.engine.authoring.lint.run import lint

    linted = lint(paths, beside)
    print_report(linted.report, "text")
    if not linted.loads:
        raise click.exceptions.Exit(1)
    return linted.report.fails()


def _tested(paths: Sequence[str], beside: Sequence[str], update: bool) -> "Tested":
    from policycheck.engine.authoring.test.runner import Bench, find_tests
    from policycheck.engine.authoring.test.updating import update_expectations
    from policycheck.engine.commands.output.tests import Tested

    bench, results, updated = Bench(beside), [], {}
    for test in find_tests(paths):
        of_file = list(bench.run(test))
        if update and of_file and (count := update_expectations(of_file)):
            updated[test], of_file = count, list(bench.run(test))
        results += of_file
    libraries = {each.file: bench.library_for(each.file) for each in results if not each.passed}
    return Tested(results, bench.gaps(paths), libraries, updated)
