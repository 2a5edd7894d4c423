"""`policycheck upgrade`."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from policycheck.engine.check.chart_changes import computed_changes
from policycheck.engine.check.checker import Checker
from policycheck.engine.check.run import Run
from policycheck.engine.commands import options
from policycheck.engine.commands.output import text
from policycheck.engine.commands.output.printing import print_json, wants_colour
from policycheck.engine.commands.output.upgrades import as_markdown, as_text
from policycheck.engine.documents.files import STDIN, SUFFIXES, read_sources
from policycheck.engine.model.errors import PolicyError, UsageError
from policycheck.engine.model.report import Report, Violation, in_order
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.model.versions import comparable, normal_version
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.upgrades.entries import entry_of
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.jumps import Jump, compare
from policycheck.engine.upgrades.linting import records_named_by
from policycheck.engine.upgrades.needs import needs_of
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.upgrades.records import deployers
from policycheck.engine.upgrades.shelf import Shelf
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.configs import policies_around
from policycheck.engine.workspace.remote.store import Store
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.tree import Tree

KUBERNETES = "kubernetes"
_WIDEST = 100
_SIDE = "a version where a component is named, else a file or folder of pins."


@click.command("upgrade")
@click.argument("arguments", nargs=-1, type=click.Path(), metavar="[COMPONENT] [PATH...]")
@click.option("--from", "source", required=True, metavar="A", help=f"What runs now: {_SIDE}")
@click.option("--to", "target", required=True, metavar="B", help="What is to run, given likewise.")
@click.option(
    "--deployer",
    type=click.Choice(deployers()),
    help="Whose steps to show. [default: what the pin's file shows, else all]",
)
@options.policy_option
@options.param_option
@click.option("--ignore", multiple=True, metavar="RULES", help="Do not run these rules of records.")
@click.option("--no-builtin", is_flag=True, help="Use only the records under --policy.")
@options.config_options
@click.option("--exit-zero", is_flag=True, help="Report, but do not fail for a verdict.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown"]),
    default="text",
    help="The form of the output. Markdown is a checklist for a pull request.",
)
def command(
    arguments: tuple[str, ...],
    source: str,
    target: str,
    deployer: str | None,
    policies: tuple[str, ...],
    params: tuple[str, ...],
    ignore: tuple[str, ...],
    no_builtin: bool,
    config: str | None,
    no_config: bool,
    exit_zero: bool,
    form: str,
) -> None:
    """Say whether a version bump is safe, and what it takes if not.

    The rules of the records that it crosses run on the manifests, or the cluster dump, in PATH.
    Exits with 1 unless every move is safe.

    \b
      policycheck upgrade widget --from 1.4.0 --to 2.0.0 manifests/
      policycheck upgrade --from old/Chart.lock --to Chart.lock
    """
    if [source, target, *arguments].count(STDIN) > 1:
        raise UsageError("standard input can be read only once")
    configured = options.config_from([*filter(_exists, (target, *arguments))], config, no_config)
    policies = (*policies_around((), configured), *policies)
    library = load_library(policies)
    Formats(library).require_sound()
    name, paths = _component_and_paths(arguments, (source, target), library)
    component = library.components.get(name, name) if name else None
    if name and component and not _are_files((source, target)):
        old, new = ([Pin(component, name, _in_full(component, each))] for each in (source, target))
    else:
        old, new = _pins_of(source, target, component, library)
        library = _with_named_records(new, library, policies)

    flags = options.options_from(ignore=ignore, params=params)._replace(builtin=not no_builtin)
    # A selection is for `check`: here it would drop the records' rules without a word.
    chosen = configured.beneath(flags, library)._replace(select=())
    shelf = Shelf(library, built_in=chosen.builtin)
    names = [each for each, main_name in library.components.items() if main_name in shelf]
    if (
        component
        and component not in {*shelf, *shelf.faulty}
        and (guess := did_you_mean(component, names))
    ):
        _warn(f"there are no records for {component}; {guess}")
    changes = compare(old, new, shelf)
    if shelf.faulty & {component, *(each.component for each in changes)}:
        raise PolicyError(shelf.faults)
    sys.stderr.write(text.render_faults(shelf.faults) if shelf.faults else "")
    settings = Settings(library, chosen)
    rules = [rule for rule in shelf.rules_crossed(changes) if settings.wants(rule.id)]
    report = _check(paths, rules, changes, library, chosen, configured) if paths else Report()
    checker = Checker(library, chosen, configured)
    computed = [_computed(each, checker) for each in changes]
    entries = (
        {
            **entry_of(each, deployer),
            "needs": _needs(each, library),
            "computed": list(map(_in_words, own)),
        }
        for each, own in zip(changes, computed, strict=True)
    )
    report = replace(report, upgrades=tuple(entries))
    _print(report, form, _notes(paths, rules, changes))
    is_refused = any(each.severity == "error" for own in computed for each in own)
    fails = report.fails() or is_refused or any(each.fails for each in changes)
    raise click.exceptions.Exit(int(fails and not exit_zero))


def _in_full(component: str, version: str) -> str:
    """Kubernetes is spoken of by its minors."""
    return (normal_version(version) or version) if component == KUBERNETES else version


def _needs(change: Jump, library: Library) -> list[str]:
    return (
        list(map(str, needs_of(library, change.component, change.new.version)))
        if change.new
        else []
    )


def _computed(change: Jump, checker: Checker) -> list[Violation]:
    if not (change.old and change.new):
        return []
    aliases = (
        name for name, each in checker.library.components.items() if each == change.component
    )
    names = {change.old.name, change.new.name, *aliases}
    store = Store(Tree(os.curdir, {}), checker.config).folder
    return computed_changes(checker, store, names, (change.old.version, change.new.version)) or []


def _in_words(violation: Violation) -> str:
    more = (violation.help or "").splitlines()[:-1]
    said = "; ".join([violation.message, *more])
    return f"{violation.severity}: {text.about(replace(violation, path=''))}: {said}"


def _exists(path: str) -> bool:
    return path == STDIN or os.path.exists(path)


def _are_files(sides: Sequence[str]) -> bool:
    """Whether --from and --to name files, though a component is named too."""
    if any(side.endswith(SUFFIXES) for side in sides):
        return True
    return all(map(_exists, sides)) and all(comparable(side) is None for side in sides)


def _component_and_paths(
    arguments: Sequence[str], sides: Sequence[str], library: Library
) -> tuple[str | None, Sequence[str]]:
    """The first argument is a component, unless it is a path and --from or --to is one too."""
    has_file = _are_files(sides) or any(map(_exists, sides))
    first = arguments[0] if arguments else ""
    looks_like_path = first == STDIN or os.sep in first or first.endswith(SUFFIXES)
    may_be_path = _are_files(sides) or (has_file and first not in library.components)
    if first and not looks_like_path and not (may_be_path and _exists(first)):
        return first, arguments[1:]
    if not has_file and any(comparable(side) is not None for side in sides):
        raise UsageError(
            "name the component whose versions these are: "
            f"policycheck upgrade COMPONENT --from {sides[0]} --to {sides[1]}"
        )
    return None, arguments


def _pins_of(
    source: str, target: str, only: str | None, library: Library
) -> tuple[list[Pin], list[Pin]]:
    formats = Formats(library)
    old, new = (
        [pin for pin in _pins_in(path, formats) if only in (None, pin.component)]
        for path in (source, target)
    )
    if only and not (old or new):
        raise UsageError(
            f"{only} is neither a path, nor a component that {source} or {target} pins"
        )
    return old, new


def _pins_in(path: str, formats: Formats) -> list[Pin]:
    """Whatever is not read would look like a removal, which passes. So it stops the run."""
    found = Found(read_sources([path], formats.file_names), formats, trust_names=True)
    if found.unreadable:
        raise UsageError("\n".join(f"{each.site}: {each.message}" for each in found.unreadable))
    if not found.recognised:
        known = ", ".join(each.id for each in formats.all)
        raise UsageError(f"{path}: nothing here is in a known format of pins ({known})")
    return found.pins


def _with_named_records(pins: list[Pin], library: Library, policies: Sequence[str]) -> Library:
    """Add the records that pins name, for components that have none under --policy."""
    own = {name for name, file in Shelf(library).files.items() if not file.is_built_in}
    named = []
    for pin in (each for each in pins if each.records_file and each.component not in own):
        if file := records_named_by(pin):
            named.append(file)
        else:
            _warn(
                f"{pin.sites[0]}: {pin.records_file} is no file under that folder, and is not used"
            )
    if named:
        library = load_library([*policies, *named])
    return library


def _check(
    paths: Sequence[str],
    rules: list[Rule],
    changes: list[Jump],
    library: Library,
    chosen: Options,
    config: Config,
) -> Report:
    """Run the records' rules, and no others, with each component at its new version."""
    targets = {
        change.component: change.new.version
        for change in changes
        if change.new
        and change.component in library.components
        and comparable(change.new.version) is not None
    }
    only = chosen._replace(
        select=["upgrade", *(rule.id for rule in rules)],
        enable=(),
        components={**chosen.components, **targets},
    )
    request = Request(paths=paths, config=config.name or False)
    run = Run(request, make_checker=lambda *_: Checker(library, only, config, rules=rules))
    report = run.report()
    for change in (
        each for each in changes if each.component == KUBERNETES and KUBERNETES in targets
    ):
        more = _refused_after(change, request, library, chosen, config)
        told = {(each.file, each.line) for each in report.violations}
        fresh = (each for each in more if (each.file, each.line) not in told)
        report = replace(report, violations=in_order([*report.violations, *fresh]))
    faults = {(each.file, each.line, each.rule) for each in Shelf(library).faults}
    own = (each for each in report.violations if (each.file, each.line, each.rule) not in faults)
    report = replace(report, violations=tuple(own))
    return replace(
        report, unchecked=tuple(each for each in report.unchecked if each.rule), versions=()
    )


def _refused_after(
    change: Jump, request: Request, library: Library, chosen: Options, config: Config
) -> list[Violation]:
    """Return what a whole check finds with the new version, and does not with the old."""
    if not (change.old and change.new and comparable(change.old.version)) or STDIN in request.paths:
        return []

    def found_with(pin: Pin) -> dict[object, Violation]:
        stated = chosen._replace(components={**chosen.components, pin.component: pin.version})
        report = Run(request, make_checker=lambda *_: Checker(library, stated, config)).report()
        return {(e.file, e.line, e.column, e.rule, e.severity): e for e in report.violations}

    before = found_with(change.old)
    return [each for place, each in found_with(change.new).items() if place not in before]


def _notes(paths: Sequence[str], rules: list[Rule], changes: list[Jump]) -> list[str]:
    count = len({rule.id for rule in rules})
    if count and not paths:
        unrun = f"Not checked: the records have {counted(count, 'rule')} for your manifests."
        return [f"{unrun} Add their paths, or that of a cluster dump, to the command."]
    is_checked = count or any(each.component == KUBERNETES for each in changes)
    return (
        ["The records have no rules for manifests in this move."]
        if paths and not is_checked
        else []
    )


def _print(report: Report, form: str, notes: list[str]) -> None:
    if form == "json":
        print_json(report.to_dict())
    elif form == "markdown":
        sys.stdout.write(as_markdown(report.upgrades, report.violations, notes))
    else:
        colour = wants_colour()
        width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None
        blocks = [as_text(report.upgrades, colour, width)]
        blocks += [text.render(report, colour)] if report.files else []
        sys.stdout.write("\n".join([*blocks, *(f"{note}\n" for note in notes)]))


def _warn(message: str) -> None:
    print(f"policycheck: {printable(message)}", file=sys.stderr)
