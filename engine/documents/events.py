"""YAML events from ruamel.yaml's C parser, mended where its grammar is not kubectl's."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from _ruamel_yaml import CParser
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import CollectionEndEvent, CollectionStartEvent, ScalarEvent
from ruamel.yaml.reader import ReaderError

from policycheck.engine.documents.source import MAX_DEPTH, TOO_DEEP, ReadError

Event = Any
NextEvent = Callable[[], Event]
T = TypeVar("T")

_INNER_COLON = re.compile(r"""(?<![\s"'\[\]{},]):(?=\S)|(?<=\w\]):(?=\w)""")
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_ADVICE = {
    "mapping values are not allowed": 'Check the indentation, or quote a value that holds ": ".',
    "did not find expected key": "Check the indentation of this line and of those above it.",
    "did not find expected '-'": "Check the indentation of this line and of those above it.",
    "could not find expected ':'": 'A key needs a ":" and a space after it.',
    "found unknown escape": "Double the backslash, or use single quotes.",
}


def read_events(text: str, consume: Callable[[NextEvent], T]) -> T:
    """Give the events of `text` to `consume`, which may be called twice. Raises ReadError."""
    try:
        try:
            return consume(_events(text))
        except MarkedYAMLError as error:
            if error.problem != "found unexpected ':'":
                raise
        return consume(_events_with_inner_colons(text))
    except MarkedYAMLError as error:
        raise _worded(error, text) from None
    except ReaderError as error:
        offset = len(text.encode()[: error.position].decode(errors="ignore"))
        code = f"U+{ord(text[offset]):04X}" if offset < len(text) else "here"
        advice = "Remove it. UTF-16 is read only with a byte order mark."
        if text.startswith("\x1f"):
            advice = "This looks like a gzip file. Unpack it, or pipe it through gunzip."
        raise ReadError(f"the control character {code} is not allowed", offset, advice) from None
    except UnicodeDecodeError:
        raise ReadError("a tag holds an escape that is not UTF-8", 0) from None


def is_well_formed(text: str) -> bool:
    """Whether the text is YAML at all, whatever kubectl makes of it."""

    def drain(next_event: NextEvent) -> None:
        depth = 0
        while (event := next_event()) is not None:
            depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
            if depth > MAX_DEPTH:  # the parser takes quadratic time from here on
                raise ReadError(TOO_DEEP, 0)

    try:
        read_events(text.replace("\\/", "/"), drain)
    except ReadError:
        return False
    return True


def _events(text: str) -> NextEvent:
    next_event = _events_with_escaped_apostrophes(text)
    if "\\/" not in text:
        return next_event

    def without_slash_escapes() -> Event:
        event = next_event()
        if type(event) is ScalarEvent and event.style == '"':
            for escape in _ESCAPE.finditer(text, event.start_mark.index, event.end_mark.index):
                if escape[0] == "\\/":
                    raise ReadError(
                        r"kubectl does not know the escape \/", escape.start(), "Write /."
                    )
        return event

    return without_slash_escapes


def _events_with_escaped_apostrophes(text: str) -> NextEvent:
    r"""The parser refuses `"it\'s"`, so hide such backslashes behind an unused character."""
    if "\\'" not in text:
        get_event: NextEvent = CParser(text).get_event
        return get_event
    stand_in = _unused_character(text)
    hidden = _ESCAPE.sub(lambda found: f"{stand_in}'" if found[0] == "\\'" else found[0], text)
    next_event = CParser(hidden).get_event

    def restored() -> Event:
        event = next_event()
        if type(event) is ScalarEvent:
            event.value = event.value.replace(stand_in, "" if event.style == '"' else "\\")
        return event

    return restored


def _unused_character(text: str) -> str:
    used = set(text)
    return next((c for c in map(chr, range(0xF0000, 0x110000)) if c not in used), "\ufffd")


def _events_with_inner_colons(text: str) -> NextEvent:
    """The parser refuses `{image: nginx:1.27}`, so hide such colons behind an unused character."""
    stand_in = _unused_character(text)
    next_event = _events(_INNER_COLON.sub(stand_in, text))

    def restored() -> Event:
        event = next_event()
        if type(event) is ScalarEvent:
            event.value = event.value.replace(stand_in, ":")
        return event

    return restored


def _worded(error: MarkedYAMLError, text: str) -> ReadError:
    problem, offset = str(error.problem), error.problem_mark.index
    if text.startswith("\t", offset):
        return ReadError("a tab cannot indent", offset, "Indent with spaces.")
    if "cannot start any token" in problem:
        return ReadError(f"a plain value cannot start with {text[offset]}", offset, "Quote it.")
    advice = next((v for start, v in _ADVICE.items() if problem.startswith(start)), None)
    ran_out = not text[offset:].strip()
    if error.context_mark and (ran_out or problem.startswith("could not find")):
        offset = error.context_mark.index  # where it was opened is where the repair goes
    context = f" {error.context}" if error.context else ""
    return ReadError(problem + context, min(offset, len(text.rstrip())), advice)
