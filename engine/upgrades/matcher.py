"""Judge one jump between two versions. Only a record grants `safe`."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from policycheck.engine.model.versions import Point, comparable
from policycheck.engine.upgrades.records import Guidance, Transition, Verdict

Reason = Literal[
    "recorded",
    "not-comparable",
    "downgrade",
    "no-record",
    "no-boundary-crossed",
    "identity-changed",
    "beyond-record-ceiling",
    "unknown-release",
    "record-blocks",
    "undefined-origin",
    "multiple-boundaries",
]


class Judgement(NamedTuple):
    verdict: Verdict
    reason: Reason
    guidance: Guidance | None = None
    """Only for `recorded`: in every other case the steps were written for a different move."""
    stop: Point | None = None
    """Only for `blocked`: the furthest release that one move reaches without being blocked."""
    crossed: tuple[Transition, ...] = ()


class Hop(NamedTuple):
    source: Point
    target: Point
    judgement: Judgement


def judge_versions(transitions: Sequence[Transition], source: str, target: str) -> Judgement:
    start, end = comparable(source), comparable(target)
    if start is None or end is None:
        return Judgement("unversioned", "not-comparable")
    return judge(transitions, Point(start), Point(end))


def judge(transitions: Sequence[Transition], source: Point, target: Point) -> Judgement:
    if target < source:
        return Judgement("unknown", "downgrade")
    if not transitions:
        return Judgement("unknown", "no-record")
    crossed = _crossed(transitions, source, target)
    if not crossed:
        ceiling = max(each.ceiling for each in transitions)
        if target < ceiling:
            return Judgement("unknown", "no-boundary-crossed")
        return Judgement(
            "blocked", "beyond-record-ceiling", stop=max(source, ceiling.last_inside())
        )

    guide = _guide(crossed, source)
    reason: Reason
    if guide and target < guide.ceiling:
        verdict = guide.guidance.verdict
        stop = _stop(crossed, source) if verdict == "blocked" else None
        return Judgement(verdict, "recorded", guide.guidance, stop, crossed)
    if guide and all(each.ceiling < target for each in crossed):
        reason = "beyond-record-ceiling"
    elif any(each.guidance.verdict == "blocked" for each in crossed):
        reason = "record-blocks"
    elif not any(each.origins.holds(source) for each in crossed):
        reason = "undefined-origin"
    else:
        reason = "multiple-boundaries"
    return Judgement("blocked", reason, None, _stop(crossed, source), crossed)


def as_far_as_known(
    judgement: Judgement, transitions: Sequence[Transition], source: str
) -> Judgement:
    """Built-in records grow old, so past their end only what they do know can stop a move."""
    start = comparable(source)
    if judgement.reason != "beyond-record-ceiling" or start is None:
        return judgement
    end = max(each.ceiling for each in judgement.crossed or transitions).last_inside()
    known = judge(transitions, Point(start), end) if judgement.crossed else None
    if known and known.verdict in ("manual", "blocked"):
        return known
    return Judgement("unknown", "unknown-release", crossed=judgement.crossed)


def route(transitions: Sequence[Transition], source: Point, target: Point) -> list[Hop]:
    """Go from stop to stop. Only the last hop can be blocked, and then no move gets further."""
    hops = []
    while (rest := judge(transitions, source, target)).stop and rest.stop > source:
        hops.append(Hop(source, rest.stop, judge(transitions, source, rest.stop)))
        source = rest.stop
    return [*hops, Hop(source, target, rest)]


def _crossed(
    transitions: Sequence[Transition], source: Point, target: Point
) -> tuple[Transition, ...]:
    """Return the boundaries in the way, lowest first, whatever their order in the file."""
    between = [each for each in transitions if source < each.floor < target]
    # Of several at one floor, the last may become the guide: let it be the one that claims least.
    between.sort(key=lambda each: (each.ceiling, each.origins.high), reverse=True)
    between.sort(key=lambda each: each.floor)
    crossed: list[Transition] = []
    for _, group in groupby(between, lambda each: each.floor):
        siblings = list(group)
        crossed += [each for each in siblings if each.origins.holds(source)] or siblings
    taken = (each for each in crossed if each.origins.holds(source) and target < each.ceiling)
    skipped = {floor for each in taken for floor in each.skips}
    return tuple(e for e in crossed if str(e.floor.version) not in skipped or e.skips)


def _guide(crossed: Sequence[Transition], source: Point) -> Transition | None:
    """Return the transition that speaks for all of `crossed`: passing a safe one skips no work."""
    demanding = [each for each in crossed if each.guidance.verdict != "safe"]
    if not demanding:
        return crossed[-1] if crossed[0].origins.holds(source) else None
    only = demanding[0]
    alone = len(crossed) == 1 or (len(demanding) == 1 and only.guidance.verdict == "manual")
    return only if alone and only.origins.holds(source) else None


def _stop(crossed: Sequence[Transition], source: Point) -> Point:
    for length in range(len(crossed), 0, -1):
        last_floor = crossed[length - 1].floor
        next_floor = [each.floor for each in crossed[length : length + 1]]
        if next_floor == [last_floor]:
            continue
        guide = _guide(crossed[:length], source)
        if guide and guide.guidance.verdict != "blocked" and guide.ceiling > last_floor:
            return min([guide.ceiling, *next_floor]).last_inside()
    return crossed[0].floor.last_inside()
