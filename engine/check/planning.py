"""Work out, in memory, which violations can be mended and what their files become."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.documents.editing.mending import Mending, Repair
from policycheck.engine.documents.editing.splices import Splice, spliced
from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import Source, decode, encoding_of
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.report import Violation


class Plan(NamedTuple):
    violations: tuple[Violation, ...]
    """Each with edits is now `fixable`, or has an obstacle."""
    made: list[Violation]
    texts: dict[str, str]
    """The new text of each file that changes."""


def plan_fixes(
    violations: Sequence[Violation], sources: Sequence[Source], drafts: Mapping[str, str]
) -> Plan:
    """`sources` are as they were read; `drafts` are the texts that were judged in their place."""
    by_name = {source.name: source for source in sources}
    repairs: dict[str, dict[int, dict[int, Repair]]] = {}
    for index, violation in enumerate(violations):
        if edits := violation._evidence.edits:
            start = violation._evidence.document_start
            repairs.setdefault(violation.file, {}).setdefault(start, {})[index] = edits
    obstacles: dict[int, str] = {}
    made: list[int] = []
    texts = {}
    for name, by_start in repairs.items():
        source = by_name.get(name)
        obstacle = why_not_writable(source) if source else "the file is not among those checked"
        if obstacle:
            obstacles.update((index, obstacle) for each in by_start.values() for index in each)
            continue
        text, splices = drafts.get(name, by_name[name].text), []
        for document in split(Source(name, text)):
            if document.start in by_start:
                mending = Mending(document, by_start[document.start])
                obstacles |= mending.obstacles
                made += mending.made
                splices.append(Splice(document.start, document.end, mending.text))
        if (mended := spliced(text, splices)) != text:
            texts[name] = mended
    marked = tuple(
        with_obstacle(each, obstacles.get(index)) if each._evidence.edits else each
        for index, each in enumerate(violations)
    )
    return Plan(marked, [marked[index] for index in sorted(made)], texts)


def with_obstacle(violation: Violation, obstacle: str | None) -> Violation:
    evidence = violation._evidence._replace(obstacle=obstacle)
    return violation._replace(fixable=obstacle is None, _evidence=evidence)


def why_not_writable(source: Source) -> str | None:
    if source.is_rendered:
        return "this is rendered output; change what it is made from"
    if not (source.is_on_disk and os.path.isfile(source.name)):
        return "the input is not a file"
    try:
        content = read_bytes(source.name)
    except UsageError:
        return "the file can no longer be read"
    if decode(content) != source.text:
        return "the file differs from what was checked: it has just changed, or is partly staged"
    if encoded(source.text, content) != content:
        return "the file holds bytes that are not text"
    if os.stat(source.name).st_nlink > 1:
        return "the file has other hard links, which would keep the old text"
    return None if os.access(source.name, os.W_OK) else "the file is read-only"


def encoded(text: str, like: bytes) -> bytes:
    """Encode with the byte order mark and the encoding of other content."""
    mark, encoding = encoding_of(like)
    return mark + text.encode(encoding)
