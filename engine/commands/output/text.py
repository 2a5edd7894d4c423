"""The report for people: each violation with its source line, then a summary."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from policycheck.engine.documents.excerpts import as_violations
from policycheck.engine.model.errors import Fault
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.report import Report, Unchecked, UncheckedTarget, Violation
from policycheck.engine.model.wording import RUNNER_COMMAND, counted, printable

_WIDTH = 120
_MOST_NAMED = 3
_FEWEST_SHOWN, _LINES_OF_COUNT = 3, 3
_MANY_ERRORS = 10
_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "strong": "1", "faint": "2"}


def painted(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def render(report: Report, colour: bool = False, verbose: bool = False, height: int = 0) -> str:
    """`height` is that of the terminal which it should fit, if there is one."""
    ending = summary(report, colour, verbose)
    groups = [[each] for each in report.violations] if verbose else _by_line(report.violations)
    blocks = [_render_group(each, colour) for each in groups]
    room = height - len(ending.splitlines()) - 1
    if height and not verbose and sum(each.count("\n") + 2 for each in blocks) > room:
        blocks = _screenful(groups, blocks, room)
    return "\n\n".join([*blocks, ending])


def _by_line(violations: Iterable[Violation]) -> list[list[Violation]]:
    """A loop in a template makes one slip in many objects."""
    groups = defaultdict(list)
    for each in violations:
        maker = "" if each.targets else each
        groups[each.file, each.line, each.rule, each.message, each.severity, maker].append(each)
    return list(groups.values())


def _render_group(group: Sequence[Violation], colour: bool) -> str:
    more = f"\n  The same in {counted(len(group) - 1, 'more object')}; -v lists them."
    return render_violation(group[0], colour) + (more if group[1:] else "")


def _screenful(groups: Sequence[list[Violation]], blocks: Sequence[str], room: int) -> list[str]:
    """Keep the gravest, with one of each rule before a second, and count the others."""
    met, turns = Counter[str](), []
    for number, (first, *_) in enumerate(groups):
        turns.append((-RANK[first.severity], met[first.rule], number))
        met[first.rule] += 1
    shown: set[int] = set()
    for *_, number in sorted(turns):
        room -= blocks[number].count("\n") + 2
        if room < _LINES_OF_COUNT and len(shown) >= _FEWEST_SHOWN:
            break
        shown.add(number)
    left = Counter(e.rule for n, group in enumerate(groups) if n not in shown for e in group)
    rules = [f"{count:,} {printable(rule)}" for rule, count in left.most_common()]
    rest = [f"And {left.total():,} more ({_some(rules)})."] if left else []
    return [*(blocks[number] for number in sorted(shown)), *rest]


def render_faults(faults: Iterable[Fault]) -> str:
    return "\n\n".join(map(render_violation, as_violations(faults))) + "\n"


def summary(report: Report, colour: bool = False, verbose: bool = False) -> str:
    return "".join(f"{line}\n" for line in _summary(report, colour, verbose))


def headline(violation: Violation, colour: bool = False) -> str:
    """The line that stands alone in a log, and to which editors can jump."""
    where = f"{printable(violation.file)}:{violation.line}:{violation.column}:"
    label = f"{violation.severity}[{printable(violation.rule)}]"
    label, message = painted(label, violation.severity, colour), printable(violation.message)
    return f"{painted(where, 'strong', colour)} {label}: {message}"


def about(violation: Violation) -> str:
    """Name the object, the field and the targets."""
    names = [violation.path] if violation.path else []
    if resource := violation.resource:
        name = "/".join(filter(None, (resource.namespace, resource.name)))
        names.insert(0, f"{resource.kind} {name}".strip())
    if targets := violation.targets:
        more = f" and {len(targets) - _MOST_NAMED} more" if targets[_MOST_NAMED:] else ""
        names.append(f"in {', '.join(targets[:_MOST_NAMED])}{more}")
    return printable(", ".join(names))


def details(violation: Violation) -> list[str]:
    """The lines that follow the message where the reader has the source in front of them."""
    help = f"help: {violation.help}".splitlines() if violation.help else []
    lines = [about(violation), *map(printable, [violation.was or "", *help])]
    return [line for line in lines if line]


def gaps_in_words(report: Report, verbose: bool, label: str = "Not checked") -> Iterator[str]:
    """Say what was not checked. Many with one reason take one line, unless `verbose`."""
    reasons: dict[tuple[bool, str], list[Unchecked]] = defaultdict(list)
    for each in report.unchecked:
        reasons[bool(each.rule), each.reason].append(each)
    for (_, reason), same in reasons.items():
        if verbose or len(same) <= _MOST_NAMED:
            yield from map(_unchecked_in_words, same)
        else:
            yield printable(f"{label}: {_together(same)}: {reason}")
    targets: dict[str, list[UncheckedTarget]] = defaultdict(list)
    for gap in report.unchecked_targets:
        targets[gap.reason].append(gap)
    for reason, gaps in targets.items():
        if verbose or len(gaps) <= _MOST_NAMED:
            yield from (
                printable(f"{label}: {e.target} ({e.file}:{e.line}): {reason}") for e in gaps
            )
        else:
            names = _some([each.target for each in gaps])
            yield printable(f"{label}: {counted(len(gaps), 'target')} ({names}): {reason}")


def _together(gaps: Sequence[Unchecked]) -> str:
    ranked = sorted(gaps, key=lambda each: -each.count)
    if len(rules := list(dict.fromkeys(each.rule or "" for each in ranked))) > 1:
        return f"{len(rules)} rules on some objects ({_some(rules)})"
    what = f"{counted(sum(e.count for e in gaps), 'object')} ({_some([e.kind for e in ranked])})"
    return f"{rules[0]} on {what}" if rules[0] else what


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
    return f"{', '.join(names[:_MOST_NAMED])}{more}; -v lists them"


def _unchecked_in_words(unchecked: Unchecked) -> str:
    what = f"{unchecked.rule} on " if unchecked.rule else ""
    what += f"{unchecked.count:,} {unchecked.kind}"
    what += f" ({unchecked.api_version})" if unchecked.api_version else ""
    return printable(f"Not checked: {what}: {unchecked.reason}")


def not_fixed_in_words(report: Report) -> list[str]:
    return [printable(f"Not fixed: {e.file}:{e.line}: {e.reason}") for e in report.not_fixed]


def render_violation(violation: Violation, colour: bool = False) -> str:
    lines = [headline(violation, colour)]
    if subject := about(violation):
        lines.append(f"  {subject}")
    lines += _excerpt(violation, colour)
    for number, line in enumerate((violation.help or "").splitlines()):
        label = "     " if number else painted("help:", "strong", colour)
        lines.append(f"  {label} {printable(line)}".rstrip())
    return "\n".join(lines)


def _excerpt(violation: Violation, colour: bool) -> Iterator[str]:
    line, was = violation.excerpt, printable(violation.was or "")
    if not line or not line.strip():
        yield from [f"  {was}"] if was else []
        return
    start = violation.column - 1
    end = violation.end_column - 1 if violation.end_line == violation.line else len(line)
    before, marked, after = (
        printable(piece.replace("\t", "    "))
        for piece in (line[:start], line[start:end], line[end:])
    )
    if len(before) + len(marked) + len(after) > _WIDTH:
        before = before if len(before) <= _WIDTH // 2 else f"...{before[-_WIDTH // 3 :]}"
        room = _WIDTH - len(before)
        if len(marked) + len(after) > room:
            marked, after = marked[:room], f"{after[: max(room - len(marked), 0)]}..."
    number = str(violation.line)
    carets = painted("^" * max(_cells(marked), 1), violation.severity, colour)
    shown = RUNNER_COMMAND.sub(lambda found: f"{found[0][:-1]}?", f"|{before}{marked}{after}")[1:]
    yield f"  {painted(f'{number} |', 'faint', colour)} {shown}".rstrip()
    margin = painted(f"{' ' * len(number)} |", "faint", colour)
    yield f"  {margin} {' ' * _cells(before)}{carets} {was}".rstrip()


def _cells(text: str) -> int:
    """Count the columns that a terminal gives the text."""
    if text.isascii():
        return len(text)
    visible = (each for each in text if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)


def _versions_in_words(report: Report, verbose: bool) -> Iterator[str]:
    """Many clusters often pin one version."""
    sources = defaultdict(list)
    for each in report.versions:
        sources[each.component, each.version, each.source.partition(" ")[0]].append(each.source)
    for (component, version, _), (first, *others) in sources.items():
        more = others if verbose or not others else [f"and {len(others)} more"]
        yield f"{component} {version} ({', '.join([first, *more])})"


def _summary(report: Report, colour: bool, verbose: bool) -> Iterator[str]:
    for each in report.fixed:
        yield printable(f"Fixed: {each.file}:{each.line}: {each.rule}: {each.message}")
    yield from not_fixed_in_words(report)
    if report.versions:
        used = _versions_in_words(report, verbose)
        yield printable(f"Versions: {'; '.join(used)}".replace("  (", " ("))
    found = [
        painted(counted(number, severity), severity, colour)
        for severity in ("error", "warning", "note")
        if (number := report.count(severity))
    ]
    read = counted(report.files, "file")
    if report.resources:
        # A change that only deletes files may still reach objects.
        read = counted(report.resources, "resource") + (f" in {read}" if report.files else "")
    aside = [f"{len(report.fixed):,} fixed"] if report.fixed else []
    if report.suppressed:
        aside.append(f"{report.suppressed:,} suppressed")
    if report.skipped:
        aside.append(f"{counted(len(report.skipped), 'document')} skipped")
    yield f"{read}: {', '.join(found) or 'no violations'}" + (
        f" ({', '.join(aside)})" if aside else ""
    )
    if fixable := sum(each.fixable for each in report.violations):
        yield f"--fix can mend {counted(fixable, 'violation')}; --diff shows how."
    yield from gaps_in_words(report, verbose)
    for skipped in report.skipped if verbose else ():
        yield f"Skipped: {printable(skipped.file)}:{skipped.line}: {printable(skipped.reason)}"
    if report.count("error") >= _MANY_ERRORS and report.files >= _MANY_ERRORS:
        yield "Next: mend these, or accept them for now with --write-baseline FILE."
    counts = {"target": report.unsynced_targets, "object": report.unsynced_objects}
    if waiting := [counted(count, noun) for noun, count in counts.items() if count]:
        yield f"Next: `policycheck sync` would cover up to {' and '.join(waiting)} more."
