"""A short cut for YAML in the plain block style that most manifests are written in.

Lines repeat from one manifest to the next, so each is scanned once and remembered. An entry with
anything more in it goes to the real parser, and so does the whole document when in doubt. This
module therefore never decides that a document is wrong.
"""

import re
from collections.abc import Callable
from itertools import islice

from policycheck.engine.documents import scalars
from policycheck.engine.documents.scalars import KUBECTL_WORDS
from policycheck.engine.documents.source import Parsed, ReadError
from policycheck.engine.model.route import ABSENT, Value

_Line = tuple[int, int, str, Value]
"""The indentation, the column after any dash, the key or "", and the value."""

_BLANK: _Line = (-1, -1, "", None)
_OPEN = object()
"""The value of a key that ends its line."""
_HARD = object()

_DEEPEST = 40
_LONGEST_FLOW = 2000
_MOST_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 200
_INDICATORS = "-?:,[]{}#&*!|>'\"%@`"
_ODD_BREAKS = ("\r", "\x85", "\u2028", "\u2029", "\ufeff")
_KEY = r"([A-Za-z_][\w./-]{0,200})"
_LINE_START = re.compile(rf"( *)(- +|-$)?(?:{_KEY}:(?: +|$))?", re.ASCII)
_FLOW_ITEM = rf""" *(?:{_KEY}: +)?("[^"\\]*"|'[^']*'|(?:--?)?[\w./][\w./=-]*) *[,\0]"""

_remembered: dict[str, _Line] = {}


class _InDoubt(Exception):
    pass


def read_blocks(text: str, parser: Callable[[str], Parsed]) -> Value:
    """Return the mapping that `parser` would give, or ABSENT."""
    try:
        return _read(text.split("\n"), parser)
    except (_InDoubt, ReadError):
        return ABSENT


def _read(lines: list[str], parser: Callable[[str], Parsed]) -> Value:
    # The document is the value of a key at column -1, so that its first line needs no special case.
    top: dict[str, Value] = {"document": None}
    current: Value = top
    column, open_key, previous = -1, "document", 0
    outer: list[tuple[Value, int]] = []
    numbered = enumerate(lines)
    for number, line in numbered:
        indent, inner, key, value = _remembered.get(line) or _scan(line)
        if indent < 0:
            continue
        is_item = inner > indent
        if indent == column and not is_item and type(current) is dict:
            pass
        elif open_key and indent >= column and (is_item or key):
            outer.append((current, column))
            current[open_key] = [] if is_item else {}
            current, column = current[open_key], indent
        elif indent > column:
            # It goes on with the entry before it, as a folded text does.
            end = _read_hard(lines, previous, current, column, parser)
            if end <= number:
                raise _InDoubt
            next(islice(numbered, end - number - 1, end - number - 1), None)
            open_key = ""
            continue
        else:
            while column > indent or (column == indent and (type(current) is list) != is_item):
                current, column = outer.pop()
            if column != indent:
                raise _InDoubt
        open_key, previous = "", number
        if value is _HARD:
            end = _read_hard(lines, number, current, column, parser, is_new=True)
            next(islice(numbered, end - number - 1, end - number - 1), None)
            previous = len(lines)
        elif not key:
            current.append(value)
        else:
            if is_item:
                outer.append((current, column))
                current.append({})
                current, column = current[-1], inner
            elif key in current:
                raise _InDoubt
            if value is _OPEN:
                open_key, value = key, None
                if len(outer) > _DEEPEST:
                    raise _InDoubt
            current[key] = value
    return top["document"]


def _read_hard(
    lines: list[str],
    start: int,
    container: Value,
    column: int,
    parser: Callable[[str], Parsed],
    is_new: bool = False,
) -> int:
    """Have the parser read one entry or item, and return the number of the line after it."""
    if column < 0 or start >= len(lines):
        raise _InDoubt
    end, deeper = start + 1, " " * (column + 1)
    while end < len(lines) and (lines[end].startswith(deeper) or not lines[end].strip(" \r")):
        end += 1
    if lines[start][:column].strip(" -"):
        raise _InDoubt
    text = "\n".join([" " * column + lines[start][column:], *lines[start + 1 : end]])
    text += "\n" if end < len(lines) else ""
    if _reaches_beyond(text):
        raise _InDoubt
    value, may_repeat_keys, ignored_from = _literal(text) or parser(text)
    if type(value) is not type(container) or len(value) != 1 or may_repeat_keys or ignored_from:
        raise _InDoubt
    if type(value) is list:
        container[len(container) - (not is_new) :] = value
    elif is_new and value.keys() & container.keys():
        raise _InDoubt
    else:
        container.update(value)
    return end


def _literal(entry: str) -> Parsed | None:
    """Read `key: |` or `key: |-` with evenly indented, printable lines."""
    head, _, body = entry.partition("\n")
    start = _LINE_START.match(head)
    assert start
    style, lines = head[start.end() :], body.rstrip("\n").split("\n")
    if style not in ("|", "|-") or start[2] or (start[3] or "") in KUBECTL_WORDS:
        return None
    margin = lines[0][: len(lines[0]) - len(lines[0].lstrip(" "))]
    is_even = all(line.startswith(margin) and line.strip(" ") for line in lines if line)
    if not (margin and is_even and "".join(lines).isprintable() and body.endswith("\n")):
        return None
    text = "\n".join([line[len(margin) :] for line in lines])
    return Parsed({start[3]: f"{text}\n" if style == "|" else text})


def _reaches_beyond(entry: str) -> bool:
    """Whether an entry may mean something else alone than it does in its document."""
    return (
        entry.lstrip(" ").startswith(("[", "{", "&", "!", "?", "%", "<<", "---", "..."))
        or ("&" in entry and re.search(r"[\s,[{]\*", entry) is not None)
        or any(map(entry.replace("\r\n", "").__contains__, _ODD_BREAKS))
    )


def _scan(written: str) -> _Line:
    line = written.removesuffix("\r")
    start = _LINE_START.match(line)
    assert start
    indent, key, rest = len(start[1]), start[3] or "", line[start.end() :].rstrip(" ")
    inner = start.end(2) if start[2] else indent
    found: _Line
    if not line.isprintable() or (key and key in KUBECTL_WORDS):
        found = (indent, inner, "", _HARD)
    elif not rest or rest[0] == "#":
        found = (indent, inner, key, _OPEN if key else _HARD) if key or start[2] else _BLANK
    else:
        found = (indent, inner, key, _value(rest) if key or start[2] else _HARD)
    if len(written) <= _LONGEST_REMEMBERED:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[written] = found
    return found


def _value(text: str) -> Value:
    first = text[0]
    if first not in _INDICATORS or (first == "-" and text[1:2] not in ("", " ")):
        text = text.partition(" #")[0].rstrip(" ")
        return _HARD if ": " in text or text.endswith(":") else _plain(text)
    if first in "'\"":
        quoted, closing, rest = text[1:].partition(first)
        is_whole = closing and (not rest or (rest[0] == " " and rest.lstrip(" ")[0] == "#"))
        return quoted if is_whole and (first == "'" or "\\" not in quoted) else _HARD
    return _flow(text) if first + text[-1] in ("[]", "{}") else _HARD


def _plain(text: str) -> Value:
    value = scalars.plain(text, KUBECTL_WORDS)
    try:
        return scalars.as_sent(value) if type(value) in (int, float) else value
    except ValueError:
        return _HARD


def _flow(text: str) -> Value:
    """Read a list or mapping of words and simple quoted texts."""
    is_list, inside, at = text[0] == "[", f"{text[1:-1]}\0", 0
    keys, values = [], []
    if len(text) > _LONGEST_FLOW:
        return _HARD
    while inside.strip(" \0") and at < len(inside):
        item = re.compile(_FLOW_ITEM, re.ASCII).match(inside, at)
        if not item or is_list == bool(item[1]) or item[1] in KUBECTL_WORDS:
            return _HARD
        keys.append(item[1])
        values.append(item[2][1:-1] if item[2][0] in "'\"" else _plain(item[2]))
        at = item.end()
    if _HARD in values or not (is_list or len(set(keys)) == len(keys)):
        return _HARD
    return values if is_list else dict(zip(keys, values, strict=True))
