"""The paths of `at` and `field`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from policycheck.engine.documents.source import MAX_DEPTH
from policycheck.engine.model.route import INTO_YAML, MapKey, Route, Value

MAX_WAYS = 1000


class Every:
    """The step `*`."""

    __slots__ = ()


class AnyOf(tuple[str, ...]):
    """The step `a|b`."""

    __slots__ = ()


EVERY: Final = Every()
Step = str | int | Every | AnyOf
Path = tuple[Step, ...]

_STEP = re.compile(r"\[([^\]]+)\]|(\.?)([^.\[\]\s]+)")
_INDEX = re.compile("[0-9]{1,9}")


class TextError(ValueError):
    """A fault at `offset` in a path or a message."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


@lru_cache(maxsize=4096)
def parse_path(text: str) -> Path:
    """Raises TextError."""
    return tuple(step for step, _ in steps_with_offsets(text))


def steps_with_offsets(text: str) -> list[tuple[Step, int]]:
    steps: list[tuple[Step, int]] = []
    at, ways = 0, 1
    while at < len(text):
        found = _STEP.match(text, at)
        if not found or (found[3] and bool(found[2]) != bool(at)):
            raise TextError("this is not a path such as spec.containers.*.ports[0]", at)
        start = found.start(3 if found[3] else 1)
        steps.append((_named(found[3], start) if found[3] else _bracketed(found[1]), start))
        ways *= len(step) if isinstance(step := steps[-1][0], AnyOf) else 1
        if len(steps) > MAX_DEPTH:
            raise TextError(f"a path may have at most {MAX_DEPTH} steps", start)
        if ways > MAX_WAYS:
            raise TextError(f"the choices of a path may multiply to at most {MAX_WAYS:,}", start)
        at = found.end()
    return steps


def _bracketed(text: str) -> Step:
    if text == "*":
        return EVERY
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return MapKey(text[1:-1])
    return int(text) if _INDEX.fullmatch(text) else MapKey(text)


def _named(text: str, offset: int) -> Step:
    if text == "*":
        return EVERY
    if text == INTO_YAML:
        return INTO_YAML
    if "*" in text:
        raise TextError("* is a whole step: it cannot be part of a name", offset)
    if text == "$":
        raise TextError("only a `field` can start at the root with $.", offset)
    if "|" not in text:
        return text
    if "" in text.split("|"):
        raise TextError("| needs a field's name on both sides", offset)
    return AnyOf(text.split("|"))


class Reached(NamedTuple):
    """A value that a path leads to, with the `parent` and `key` that a rule would see."""

    value: Value
    route: Route = ()
    parent: Value = None
    key: Value = None


def follow_path(start: Reached, path: Path) -> Iterator[Reached]:
    """Yield what is written at a path, nulls aside."""
    value = start.value
    if not path:
        if value is not None:
            yield start
        return
    step, is_map = path[0], type(value) is dict
    steps: Iterable[Value] = step if isinstance(step, AnyOf) else [step]
    if step is EVERY:
        steps = map(MapKey, value) if is_map else range(len(value) if type(value) is list else 0)
    for each in steps:
        if each in value if is_map else type(value) is list and each in range(len(value)):
            key = start.key if each is step else str(each) if is_map else each
            parent = value if is_map else start.parent
            yield from follow_path(
                Reached(value[each], (*start.route, each), parent, key), path[1:]
            )


def values_at(value: Value, path: str) -> Iterator[Reached]:
    return follow_path(Reached(value), parse_path(path))
