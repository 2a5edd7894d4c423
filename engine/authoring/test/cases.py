"""Read a rule test: manifests, with comments that say what to expect of them."""

import re
from typing import NamedTuple

from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Document, split
from policycheck.engine.model.errors import Fault, PolicyError

_HEADING = re.compile(
    r"^[ \t]*#[ \t]*(?:(old|given|removed|fixed)"
    r"|(case|param|component|file|deployer|apply):[ \t]*(.*))[ \t\r]*$",
    re.MULTILINE,
)
EXPECT = re.compile(r"(?:^|(?<=\s))#[ \t]*expect:(.*)")
_EXPECTED = re.compile(
    r"""\s*([\w./-]+)(?:\s*\((error|warning|note)\))?(?:\s*"((?:\\.|[^"\\])*)")?\s*(?:,|$)"""
)


class Expected(NamedTuple):
    line: int
    rule: str
    """As written: with or without the policy's name."""
    severity: str | None
    text: str | None
    written: str = ""
    comment_line: int = 0
    """That of its comment, which may stand above the line that it is about."""


class Example(NamedTuple):
    """One document to check, and the stored state that it updates."""

    document: Document
    old: Document | None
    is_removed: bool = False
    """The change takes it out of the set."""
    fixed: Document | None = None
    """What `--fix` is to make of it."""


class Case(NamedTuple):
    name: str
    line: int
    examples: list[Example]
    given: list[Document]
    params: dict[str, str]
    components: dict[str, str]
    files: list[str]
    """The name that its documents go by, if it has one."""
    expected: list[Expected]
    deployer: str = ""
    apply: str = "client"


def read_cases(source: Source) -> list[Case]:
    """Raises PolicyError."""
    cases: list[Case] = []
    old = None
    for document in split(source):
        line = source.position(document.start).line
        headings = [
            (each[1] or each[2], (each[3] or "").rstrip())
            for each in _HEADING.finditer(document.text)
        ]
        said = dict(headings)
        if "case" in said or not cases:
            blank = len(document.text) - len(document.text.lstrip())
            first = source.position(document.start + blank).line
            cases.append(
                Case(
                    said.get("case", ""),
                    first,
                    [],
                    [],
                    {},
                    {},
                    [],
                    [],
                    said.get("deployer", ""),
                    said.get("apply", "client"),
                )
            )
        case = cases[-1]
        for word, text in headings:
            if word == "file":
                case.files.append(text)
            elif word in ("param", "component"):
                name, _, value = text.partition("=")
                (case.params if word == "param" else case.components)[name.strip()] = value.strip()
        case.expected.extend(_expected_in(document, line))
        if not any(map(_is_content, document.text.splitlines())):
            continue
        if "old" in said:
            old = document
        elif "given" in said:
            case.given.append(document)
        elif "fixed" in said and case.examples:
            case.examples[-1] = case.examples[-1]._replace(fixed=document)
        else:
            case.examples.append(Example(document, old, is_removed="removed" in said))
            old = None
    return [case for case in cases if case.examples or case.expected]


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _expected_in(document: Document, first_line: int) -> list[Expected]:
    expected: list[Expected] = []
    waiting: list[Expected] = []
    for number, line in enumerate(document.text.split("\n"), first_line):
        if comment := EXPECT.search(line):
            at, listed = 0, comment[1].rstrip()
            while at < len(listed) or not at:
                if not (found := _EXPECTED.match(listed, at)):
                    advice = 'Write: # expect: id, other-id (warning) "some of its message"'
                    place = (document.source.name, number, comment.start(1) + at + 1)
                    raise PolicyError([Fault(*place, "this expectation cannot be read", advice)])
                text = found[3] and re.sub(r'\\(["\\])', r"\1", found[3])
                written = found[0].strip().removesuffix(",").rstrip()
                waiting.append(Expected(number, found[1], found[2], text, written, number))
                at = found.end()
        if _is_content(line):
            expected += (each._replace(line=number) for each in waiting)
            waiting = []
    return expected + waiting
