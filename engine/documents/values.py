"""Turn the text of one document into plain values. They may be shared, so never change them."""

import json
import re
from functools import lru_cache

from policycheck.engine.documents import scalars
from policycheck.engine.documents.blocks import read_blocks
from policycheck.engine.documents.scalars import KUBECTL_WORDS, Words
from policycheck.engine.documents.source import (
    MAX_DEPTH,
    MAX_REPEATS,
    SURROGATES,
    TOO_DEEP,
    TOO_REPEATED,
    Parsed,
    ReadError,
    measure,
)
from policycheck.engine.model.route import ABSENT, Value

_WORTH_KEEPING = range(20_000, 1_500_000)


def parse_yaml(text: str, words: Words = KUBECTL_WORDS) -> Parsed:
    """Read the first document of `text`; an empty one is null. Raises ReadError."""
    if words is not KUBECTL_WORDS:
        return _with_parser(text, words)
    return _long_manifest(text) if len(text) in _WORTH_KEEPING else _manifest(text)


def _manifest(text: str) -> Parsed:
    value = read_blocks(text, _entry)
    return _with_parser(text) if value is ABSENT else Parsed(value)


# A CRD is read for its schema and to be judged, and again in each overlay that has it.
_long_manifest = lru_cache(maxsize=100)(_manifest)


def _entry(text: str) -> Parsed:
    return _short_entry(text) if len(text) < _WORTH_KEEPING.start else _with_parser(text)


def _with_parser(text: str, words: Words = KUBECTL_WORDS) -> Parsed:
    from policycheck.engine.documents.builder import build_yaml

    return build_yaml(text, words)


# One template or base gives many objects the same entries.
_short_entry = lru_cache(maxsize=1000)(_with_parser)


@lru_cache(maxsize=16)
def _embedded_yaml(text: str) -> Value:
    try:
        return parse_yaml(text).value
    except ReadError:
        return ABSENT


def embedded_yaml(text: Value) -> Value:
    """Return what a string holds as YAML or JSON, or ABSENT. The result must not be changed."""
    return _embedded_yaml(text) if type(text) is str else ABSENT


def parse_json(text: str) -> Parsed:
    """Read one JSON value whose syntax is known to be right."""
    repeats = 0
    escapes_surrogates = "\\ud" in text or "\\uD" in text

    def mapping(pairs: list[tuple[str, Value]]) -> Value:
        nonlocal repeats
        built = dict(pairs)
        repeats += len(pairs) - len(built)
        if repeats > MAX_REPEATS:
            raise ReadError(TOO_REPEATED, 0)
        return built

    def number(digits: str) -> int | float:
        whole = len(digits) < 21 and digits.lstrip("-").isdigit()
        return scalars.as_sent(int(digits) if whole else float(digits))

    try:
        value = json.loads(
            text,
            object_pairs_hook=mapping,
            parse_int=number,
            parse_float=number,
            parse_constant=number,
        )
        if measure(value, {})[1] > MAX_DEPTH:
            raise ReadError(TOO_DEEP, 0)
    except RecursionError:
        raise ReadError(TOO_DEEP, 0) from None
    except ValueError as error:
        raise ReadError(str(error), 0) from None
    if escapes_surrogates:
        value = json.loads(re.sub(SURROGATES, "\ufffd", json.dumps(value, ensure_ascii=False)))
    return Parsed(value, repeats > 0)
