"""Settings that a person wrote somewhere, and the search for a built value in what was written."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.route import ABSENT, Route, Value, all_values, value_at

Expand = Callable[[str], str]
"""Fills in the variables of a text."""


class Layer(NamedTuple):
    """A kustomization, a patch or some values: a whole file, or a part of a deployer's object."""

    value: Value
    owner: Manifest
    at: Route = ()
    mirrors_owner: bool = True
    """If not, the value was computed from what stands `at`, and all of it is traced to there."""

    def place(self, route: Route = ()) -> Place:
        return Place(self.owner, (*self.at, *route) if self.mirrors_owner else self.at)


def find_any_case(value: Value, path: str) -> Iterator[tuple[Route, Value]]:
    """Follow a path such as `patches.*.path` as Go's JSON does, in whatever letter case."""

    def follow(value: Value, steps: list[str], route: Route) -> Iterator[tuple[Route, Value]]:
        if not steps:
            yield route, value
        elif steps[0] == "*" and type(value) is list:
            for index, item in enumerate(value):
                yield from follow(item, steps[1:], (*route, index))
        elif type(value) is dict:
            for key in (key for key in value if key.casefold() == steps[0]):
                yield from follow(value[key], steps[1:], (*route, key))

    return follow(value, path.casefold().split("."), ())


def setting(value: Value, path: str) -> Value:
    """Return the first value at a path of keys that is not empty, in whatever letter case."""
    key, _, rest = path.casefold().partition(".")
    for name in value if type(value) is dict else ():
        if name.casefold() == key and (
            found := setting(value[name], rest) if rest else value[name]
        ):
            return found
    return None


def is_like(written: Value, built: Value, expand: Expand = str) -> bool:
    """Whether a scalar comes out of a build as another."""
    if type(written) in (dict, list) or type(built) in (dict, list) or built is ABSENT:
        return False
    return bool(written == built or spelt(expand(spelt(written))) == spelt(built))


def spelt(scalar: Value) -> str:
    return str(scalar).lower() if type(scalar) is bool else "" if scalar is None else str(scalar)


def counterpart(written: Value, built: Value, route: Route, expand: Expand = str) -> Route:
    """Return as much of a built value's route as what was written has. Items go by likeness."""
    steps: list[str | int] = []
    for step in route:
        inner = value_at(built, (step,))
        if type(step) is int and type(written) is type(built) is list and inner is not ABSENT:
            index = _likest(written, inner, step if len(written) == len(built) else None, expand)
            if index is None:
                break
            step = index
        if (written := value_at(written, (step,))) is ABSENT:
            break
        steps.append(step)
        built = inner
    return tuple(steps)


def leaves_of(value: Value) -> Iterator[tuple[Route, Value]]:
    return ((route, each) for route, each in all_values(value) if type(each) not in (dict, list))


def _likest(items: list[Value], built: Value, same_index: int | None, expand: Expand) -> int | None:
    def likeness(index: int) -> tuple[int, bool]:
        item = items[index]
        if type(item) is type(built) is dict and "name" in item and "name" in built:
            score = 100 * is_like(item["name"], built["name"], expand)
        else:
            score = sum(is_like(e, value_at(built, at), expand) for at, e in leaves_of(item))
        return score, index == same_index

    best = max(range(len(items)), key=likeness, default=None)
    return best if best is not None and any(likeness(best)) else None
