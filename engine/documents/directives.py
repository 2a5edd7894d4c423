"""The `# policycheck:` comments of a file. One inside a string is text, and does nothing."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.documents.locating import outline_of
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, split

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Written
_COMMENT = re.compile(r"(?:^|(?<=\s))#[ \t]*policycheck:[ \t]*([a-z]+)\b([^\r\n]*)")
_LINE_END = re.compile(r"\r\n|\r|\n")


class Directive(NamedTuple):
    verb: str
    text: str
    """What follows the verb."""
    document: Document
    span: Span
    """Where it is written, from the document's start."""
    lines: range
    """What it speaks for: its line or the next, with all under it. At the top, the document."""

    @property
    def line(self) -> int:
        return self.document.source.position(self.document.start + self.span.start).line


def directives(source: Source, verb: str) -> list[Directive]:
    if "policycheck:" not in source.text:
        return []
    return [each for each in _all_in(source) if each.verb == verb]


def lines_of(document: Document) -> range:
    position = document.source.position
    return range(position(document.start).line, position(max(document.end - 1, 0)).line + 1)


@lru_cache(maxsize=4)
def _all_in(source: Source) -> list[Directive]:
    documents = split(source)
    found = [each for document in documents for each in _in_document(document)]
    if len(documents) > 1 and not any(map(_is_content, _LINE_END.split(documents[0].text))):
        # Comments above a file's first `---` are at the top of the document under it.
        first = lines_of(documents[1])
        return [e._replace(lines=first) if e.document is documents[0] else e for e in found]
    return found


def _in_document(document: Document) -> Iterator[Directive]:
    text, source = document.text, document.source
    if "policycheck:" not in text:
        return
    lines, first = _LINE_END.split(text), source.position(document.start).line
    content = [index for index, line in enumerate(lines) if _is_content(line)]
    strings, reaches = _strings_in(document), dict[int, int]()
    for comment in _COMMENT.finditer(text):
        before = bisect_left(strings, (comment.start() + 1,))
        if before and comment.start() < strings[before - 1].end:
            continue
        at = source.position(document.start + comment.start()).line - first
        following = bisect_left(content, at)
        if content and at < content[0]:
            start, end = 0, len(lines)
        elif following == len(content):
            start, end = at, at + 1
        else:
            start = content[following]
            end = reaches.get(start) or reaches.setdefault(start, _end_of_entry(lines, start))
        span = Span(*comment.span())
        yield Directive(comment[1], comment[2], document, span, range(first + start, first + end))


def _strings_in(document: Document) -> list[Span]:
    nodes = [outline_of(document).root]
    for node in nodes:
        nodes += node.children.values() if node.style != "*" else ()
    scalars = (node for node in nodes if node.text is not None)
    return sorted(_content_of(node, document.text) for node in scalars)


def _content_of(scalar: "Written", text: str) -> Span:
    """The line that opens a block string may end in a real comment."""
    header_end = _LINE_END.search(text, scalar.start, scalar.end)
    is_block = scalar.style in ("|", ">")
    start = (header_end.end() if header_end else scalar.end) if is_block else scalar.start
    return Span(start, scalar.end)


def _end_of_entry(lines: Sequence[str], start: int) -> int:
    """Go by indentation, which also serves in a template that does not parse."""
    depth = _indent(lines[start])
    is_item = lines[start].lstrip().startswith("- ")
    end = start + 1
    for index in range(end, len(lines)):
        line = lines[index]
        if _is_content(line):
            # A list may stand level with its key.
            is_level_item = _indent(line) == depth and line.lstrip().startswith("-") and not is_item
            if _indent(line) <= depth and not is_level_item:
                break
            end = index + 1
    return end


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
