"""Changes for people: a table with details for the terminal, or a checklist for a pull request."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from policycheck.engine.commands.output.text import painted
from policycheck.engine.model.report import Violation
from policycheck.engine.model.wording import printable
from policycheck.engine.upgrades.details import Detail, detail_lines, details
from policycheck.engine.upgrades.entries import Entry

_HEADINGS = ("Component", "From", "To", "Verdict", "Reason", "Stop at")
_STYLES = {"blocked": "error", "manual": "error", "unknown": "warning", "unversioned": "warning"}
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|#~&$!]|^[-+=]|(?<=^\d)[.)](?= )")
_PLAIN_ADDRESS = re.compile(r"https?://[\w./#%=?+:~-]+")
_NOTHING = "No version changed."


def as_text(entries: Sequence[Entry], colour: bool = False, width: int | None = None) -> str:
    """Lines are wrapped only where there is a `width`, so that a log can be searched."""
    if not entries:
        return f"{_NOTHING}\n"

    def wrapped(lead: str, text: str) -> list[str]:
        text = printable(" ".join(text.split()))
        if width is None:
            return [lead + text]
        return textwrap.wrap(
            text,
            width,
            initial_indent=lead,
            subsequent_indent=" " * min(len(lead), len(lead) - len(lead.lstrip()) + 3),
            break_long_words=False,
            break_on_hyphens=False,
        )

    rows = [[each.upper() for each in _HEADINGS], *([*map(printable, _row(e))] for e in entries)]
    columns = [index for index in range(len(_HEADINGS)) if any(row[index] for row in rows[1:])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [cell.ljust(size) for cell, size in zip(row, widths, strict=True)]
        cells[3] = painted(cells[3], _STYLES.get(row[3], "strong"), colour)
        lines.append("  ".join(cells[index] for index in columns).rstrip())
    for entry in entries:
        if entry["change"] != "added":
            lines += ["", *wrapped("", entry["message"])]
            lines += wrapped("  Pinned at: ", _where(entry)) if entry["pin"] else []
            lines += (
                row for lead, text in detail_lines(entry) for row in wrapped(f"  {lead}", text)
            )
    return "\n".join(lines) + "\n"


def as_markdown(
    entries: Sequence[Entry], violations: Sequence[Violation], notes: Sequence[str]
) -> str:
    rows = [_HEADINGS, ["---"] * len(_HEADINGS), *(map(_escaped, _row(each)) for each in entries)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    blocks = ["## Upgrades", table if entries else _NOTHING]
    for entry in (each for each in entries if each["verdict"]):
        blocks += f"### {_escaped(entry['component'])}", _escaped(entry["message"])
        blocks += [f"Pinned at {_escaped(_where(entry))}."] if entry["pin"] else []
        if entry["verdict"] in ("unknown", "unversioned"):
            blocks.append("- [ ] Assess this move by hand.")
        blocks += _markdown_details(entry)
    if violations:
        blocks += "### In the manifests", "\n".join(map(_markdown_violation, violations))
    return "\n\n".join([*blocks, *map(_escaped, notes)]) + "\n"


def _markdown_details(entry: Entry) -> Iterator[str]:
    for is_list, lines in groupby(details(entry), lambda line: line.role in ("step", "reason")):
        yield ("\n" if is_list else "\n\n").join(map(_markdown_line, lines))


def _markdown_line(line: Detail) -> str:
    text = _escaped(line.text)
    match line.role:
        case "hop":
            return f"#### {line.label}\n\n{text}"
        case "precondition":
            return f"- [ ] **{line.label}:** {text}"
        case "title":
            return f"**{text}**"
        case "step":
            return f"- [ ] {text}"
        case "reason":
            return f"  - {text}"
        case "reference" if _PLAIN_ADDRESS.fullmatch(line.text):
            return f"{line.label}: <{line.text}>"
    return f"{line.label}: {text}"


def _markdown_violation(violation: Violation) -> str:
    where = _escaped(f"{violation.file}:{violation.line}")
    said = ". ".join(filter(None, (violation.message, violation.help)))
    return f"- [ ] {where}: **{violation.severity}:** {_escaped(said)}"


def _escaped(text: str) -> str:
    """Keep text from becoming markup, or a mention that notifies somebody."""
    plain = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return plain.replace("@", "@&#8203;")


def _row(entry: Entry) -> list[str]:
    pin = entry["pin"] or {}
    name = entry["component"]
    if pin.get("release") not in (None, name, pin.get("name")):
        name += f" ({pin['release']})"
    source, target = ("-" if entry[end] is None else entry[end] or "?" for end in ("from", "to"))
    if entry["replaces"]:
        source = f"{entry['replaces']} {source}"
    verdict = entry["verdict"] or entry["change"]
    return [name, source, target, verdict, entry["reason"] or "", entry["stopAt"] or ""]


def _where(entry: Entry) -> str:
    return f"{entry['pin']['file']}:{entry['pin']['line']}"
