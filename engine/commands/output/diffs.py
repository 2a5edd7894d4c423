"""Show mended texts as a patch that `git apply` takes, and that is safe to print."""

import difflib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.check.identity import path_from, root_folder
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.documents.source import Source, encoding_of
from policycheck.engine.model.report import Skipped
from policycheck.engine.model.wording import printable

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_ODD_IN_NAME = re.compile(rb"""[^ !$-\[\]-~]""")
_WITHHELD = "a diff would show a Secret's value or control characters; --fix can make this change"


class Patch(NamedTuple):
    text: str
    withheld: list[Skipped]


class _Change(NamedTuple):
    """Lines, counted from 0."""

    old: range
    new: range


def patch_for(sources: Sequence[Source], texts: Mapping[str, str]) -> Patch:
    root = root_folder()
    pieces: list[str] = []
    withheld: list[Skipped] = []
    files = {os.path.realpath(each.name): each for each in sources if each.name in texts}
    for path, source in files.items():
        mark, encoding = encoding_of(read_bytes(source.name))
        if encoding != "utf-8":
            reason = "git cannot patch UTF-16; --fix can make this change"
            withheld.append(Skipped(file=source.name, line=1, reason=reason))
            continue
        old, new = _Side(source, mark), _Side(Source(source.name, texts[source.name]), mark)
        hunks, left_out = _hunks(old, new)
        withheld += (Skipped(file=source.name, line=n, reason=_WITHHELD) for n in left_out)
        if hunks:
            a, b = (_quoted(f"{side}/{path_from(root, path).lstrip('/')}") for side in "ab")
            tab = "\t" if " " in a else ""
            pieces += (f"diff --git {a} {b}\n--- {a}{tab}\n+++ {b}{tab}\n", *hunks)
    return Patch("".join(pieces), withheld)


class _Side:
    def __init__(self, source: Source, mark: bytes) -> None:
        self.lines: list[str] = _LINE.findall(mark.decode() + source.text)
        self._secret = secret_lines(source)

    def may_show(self, index: int) -> bool:
        line = self.lines[index].removesuffix("\n").removesuffix("\r").replace("\t", " ")
        return index + 1 not in self._secret and printable(line) == line

    def marked(self, sign: str, indexes: range) -> Iterator[str]:
        for line in self.lines[indexes.start : indexes.stop]:
            yield sign + (
                line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            )

    def documents(self) -> list[range]:
        starts = [0, *(at for at, line in enumerate(self.lines) if line.startswith("---"))]
        return list(map(range, starts, [*starts[1:], len(self.lines)]))


def _changes(old: _Side, new: _Side) -> Iterator[_Change]:
    """Compare document by document, which keeps a large file quick. Fixes add or drop none."""
    for before, after in zip(old.documents(), new.documents(), strict=True):
        a, b = old.lines[before.start : before.stop], new.lines[after.start : after.stop]
        for tag, *at in difflib.SequenceMatcher(None, a, b).get_opcodes() if a != b else ():
            if tag != "equal":
                yield _Change(before[int(at[0]) : int(at[1])], after[int(at[2]) : int(at[3])])


def _hunks(old: _Side, new: _Side) -> tuple[list[str], list[int]]:
    """Return the hunks, and the lines where one is left out. Context stops at what may not show."""
    groups: list[list[_Change]] = []
    for change in _changes(old, new):
        gap = range(groups[-1][-1].old.stop, change.old.start) if groups else range(0)
        if groups and len(gap) <= 2 * _CONTEXT and all(map(old.may_show, gap)):
            groups[-1].append(change)
        else:
            groups.append([change])
    hunks, left_out, shift = [], [], 0
    for group in groups:
        start, stop = group[0].old.start, group[-1].old.stop
        first, last = start, stop
        while first > max(start - _CONTEXT, 0) and old.may_show(first - 1):
            first -= 1
        while last < min(stop + _CONTEXT, len(old.lines)) and old.may_show(last):
            last += 1
        # To git, a hunk with no context after it belongs at the end of the file.
        if last == stop < len(old.lines) or not all(
            all(map(old.may_show, each.old)) and all(map(new.may_show, each.new)) for each in group
        ):
            left_out.append(start + 1)
            continue
        body, at = list[str](), first
        for change in group:
            body += old.marked(" ", range(at, change.old.start))
            body += (*old.marked("-", change.old), *new.marked("+", change.new))
            at = change.old.stop
        body += old.marked(" ", range(at, last))
        growth = sum(len(each.new) - len(each.old) for each in group)
        size = last - first
        hunks.append(f"@@ -{_at(first, size)} +{_at(first + shift, size + growth)} @@\n")
        hunks += body
        shift += growth
    return hunks, left_out


def _at(first: int, size: int) -> str:
    return f"{first + bool(size)},{size}"


def _quoted(name: str) -> str:
    """Spell a name as git does, with octal escapes for all that is not plain ASCII."""
    escaped = _ODD_IN_NAME.sub(lambda found: b"\\%03o" % ord(found[0]), os.fsencode(name)).decode()
    return name if escaped == name else f'"{escaped}"'
