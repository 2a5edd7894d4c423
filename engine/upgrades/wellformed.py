"""The rules that a record is held to. Each runs on whatever is readable, so all faults show."""

import posixpath
from collections.abc import Iterator
from itertools import combinations

from policycheck.engine.cluster.scalars import without_nulls
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value, field_path
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.model.versions import (
    JUST_BELOW,
    Point,
    Range,
    RangeError,
    comparable,
    parse_range,
)
from policycheck.engine.upgrades.records import (
    deployers,
    is_foreign,
    text_of,
    transitions_key,
    usual_deployers,
)

_HOOK_FOLDER = "manifests/migrations/"
_HOOK_PHASES = ("pre-upgrade", "post-upgrade")

Ranges = dict[Route, Range]
"""One field's usable ranges, by the route of their transition."""


def record_findings(document: Value, pin: str | None = None) -> Iterator[Finding]:
    """Yield all that is wrong. `pin` is the version that the record's owner ships, if known."""
    yield from _shape(document)
    key = transitions_key(document)
    origins: Ranges = {}
    targets: Ranges = {}
    for route, transition in _mappings(document, key, ()):
        yield from _read_range(transition, route, "from", origins)
        yield from _read_range(transition, route, "to", targets)
        yield from _ends(route, origins.get(route), targets.get(route))
        if pin is not None and transition.get("verdict") == "safe" and route in targets:
            yield from _safe_within_pin((*route, "to"), targets[route].high, pin)
        yield from _guidance(transition, route)
        yield from _reversal(transition, route)
        yield from _hooks(transition, route)
    if type(document.get("replaces")) is dict:
        yield from _guidance(document["replaces"], ("replaces",))
    yield from _distinct_boundaries(origins, targets)
    # A range that cannot be read may be the very one that fills a hole.
    if origins and len(origins) == len(document[key]):
        yield from _coverage(origins, pin)


def _broken(rule: str, route: Route, message: str, help: str | None = None) -> Finding:
    return Finding(f"record/{rule}", "error", message, route, help)


def _shape(document: Value) -> Iterator[Finding]:
    """Any field outside the schema is a fault: a slip must not weaken a record in silence."""
    from policycheck.engine.policy import json_schema  # which only a user's records need

    form = "recordFile" if is_foreign(document) else "record"
    validator = json_schema.own_validator(f"upgrades.json#/$defs/{form}")
    for finding in json_schema.findings_in(without_nulls(document), validator, "the record"):
        if finding.route[2:3] != ("rules",) or is_foreign(document):  # the loader checks those
            message = finding.message.replace('must match "\\\\S"', "cannot be empty")
            yield finding._replace(rule="record/record-shape", message=message)
    key = transitions_key(document)
    if document.get(key) in (None, []) and document.get("replaces") is None:
        message = "the record has no transition, and replaces nothing"
        yield _broken("record-shape", (key,), message, f"Add a transition to {key}.")


def _mappings(parent: Value, key: str, route: Route) -> list[tuple[Route, Value]]:
    items = parent[key] if type(parent.get(key)) is list else []
    return [((*route, key, index), each) for index, each in enumerate(items) if type(each) is dict]


def _read_range(transition: Value, route: Route, field: str, usable: Ranges) -> Iterator[Finding]:
    if not (text := text_of(transition.get(field))):
        return
    try:
        interval = parse_range(text)
    except RangeError as error:
        yield _broken("range-syntax", (*route, field), f'"{text}" is no range: {error}', error.help)
        return
    if interval.is_empty():
        advice = "The lower end must be below the upper, or equal with both inclusive."
        yield _broken("range-empty", (*route, field), f'no version lies in "{text}"', advice)
    else:
        usable[route] = interval


def _ends(route: Route, origins: Range | None, targets: Range | None) -> Iterator[Finding]:
    if targets and not targets.low:
        advice = "Add the version where the change lands, with >=."
        yield _broken("to-bounded", (*route, "to"), "to has no floor", advice)
    if targets and not targets.high:
        message = "to has no ceiling, so it would speak for every future release"
        yield _broken(
            "to-bounded", (*route, "to"), message, "Add the last version assessed, with <=."
        )
    floor = targets.low if targets else None
    if origins and (not origins.high or (floor and origins.high > floor)):
        message = "from reaches past the floor of to" if origins.high else "from has no upper end"
        end = floor and f"{'<' if floor.side == JUST_BELOW else '<='}{floor.version}"
        advice = f"End it at {end or 'the floor'} or lower."
        yield _broken("forward-only", (*route, "from"), f"{message}: moves only go forward", advice)


def _safe_within_pin(route: Route, ceiling: Point | None, pin: str) -> Iterator[Finding]:
    pinned = comparable(pin)
    if pinned is None or "+" in pin:
        message = f'a safe transition cannot be compared with the pin "{pin}"'
        yield _broken("safe-within-pin", route, message, "Pin X.Y.Z, without build metadata.")
    elif ceiling and ceiling.version > pinned:
        message = f"a safe transition reaches {ceiling}, past the pin {pin}"
        advice = "Vouch only for what is shipped: lower the ceiling, or bump the pin with it."
        yield _broken("safe-within-pin", route, message, advice)


def _coverage(origins: Ranges, pin: str | None) -> Iterator[Finding]:
    pinned = None if pin is None else comparable(pin)
    ordered = sorted(origins, key=lambda route: origins[route].low or ())
    highest = ordered[0]
    for route in ordered[1:]:
        covered, (low, high) = origins[highest].high, origins[route]
        if not covered:
            return
        if low and low > covered and (pinned is None or covered.version < pinned):
            start = f"{'>=' if covered.side == JUST_BELOW else '>'}{covered.version}"
            end = f"{'<' if low.side == JUST_BELOW else '<='}{low.version}"
            hole = low.version if low.version == covered.version else f"{start} {end}"
            advice = "Widen a from, or add a transition for those versions."
            yield _broken("from-gap", (*route, "from"), f"no transition starts from {hole}", advice)
        if not high or high > covered:
            highest = route
    covered = origins[highest].high
    if pinned is not None and covered and covered.version < pinned:
        message = f"the highest from ends at {covered}, short of the pin {pin}"
        advice = "Add a transition that leads to the pin."
        yield _broken("from-reaches-pin", (*highest, "from"), message, advice)


def _distinct_boundaries(origins: Ranges, targets: Ranges) -> Iterator[Finding]:
    by_floor: dict[Point, list[Route]] = {}
    for route, (floor, _) in targets.items():
        if floor and route in origins:
            by_floor.setdefault(floor, []).append(route)
    for floor, routes in by_floor.items():
        clashes = {b: a for a, b in combinations(routes, 2) if origins[a].overlaps(origins[b])}
        for later, earlier in clashes.items():
            message = (
                f"{field_path(earlier)} has the same floor, {floor.version}, "
                "and some of the same starting versions"
            )
            advice = "Merge the two, or part their from ranges."
            yield _broken("distinct-boundaries", (*later, "from"), message, advice)


def _guidance(block: Value, route: Route) -> Iterator[Finding]:
    verdict, at = block.get("verdict"), (*route, "stepsByDeployer")
    groups = _mappings(block, "stepsByDeployer", route)
    needs_steps = verdict in ("manual", "blocked")
    if verdict == "safe" and not text_of(block.get("verifiedBy")):
        advice = "Say in verifiedBy what was read or run."
        yield _broken("safe-evidence", (*route, "verdict"), "safe needs its evidence", advice)
    if verdict == "safe" and any(group.get("steps") for _, group in groups):
        advice = "A move with steps is manual."
        yield _broken("safe-no-steps", at, "a safe move cannot have steps", advice)
    if needs_steps and not block.get("stepsByDeployer"):
        advice = "Say in stepsByDeployer what the user must do."
        yield _broken("steps-required", (*route, "verdict"), f"{verdict} needs steps", advice)
    for group_route, group in groups:
        if needs_steps and not group.get("steps"):
            yield _broken("steps-required", (*group_route, "steps"), "this group has no step")
        yield from _step_ids(group, group_route)
    yield from _deployer_groups(groups, at, needs_steps)


def _step_ids(group: Value, route: Route) -> Iterator[Finding]:
    seen = set()
    for step_route, step in _mappings(group, "steps", route):
        name = text_of(step.get("id"))
        if name and name in seen:
            yield _broken(
                "step-ids", (*step_route, "id"), f'this group already has a step "{name}"'
            )
        seen.add(name)


def _deployer_groups(
    groups: list[tuple[Route, Value]], at: Route, needs_all: bool
) -> Iterator[Finding]:
    slug, known = "deployer-groups", deployers()
    named: set[str] = set()
    has_remainder = False
    for route, group in groups:
        names = group.get("deployers")
        if names is None and has_remainder:
            yield _broken(
                slug, route, "only one group may leave out deployers", "Name its deployers."
            )
        has_remainder |= names is None
        if names == []:
            advice = "Leave the key out to mean all other deployers."
            yield _broken(slug, (*route, "deployers"), "deployers is empty", advice)
        for index, name in enumerate(names if type(names) is list else []):
            here, name = (*route, "deployers", index), name if type(name) is str else text_of(name)
            if name in named:
                yield _broken(slug, here, f"{name} is named twice", "A deployer has one group.")
            elif name in known:
                named.add(name)
            else:
                advice = did_you_mean(name, known) or f"There are {', '.join(known)}."
                yield _broken(slug, here, f'"{name}" is not a deployer', advice)
    missing = [name for name in usual_deployers() if name not in named]
    if groups and needs_all and missing and not has_remainder:
        advice = "Name them, or add a group without deployers."
        yield _broken(slug, at, f"there are no steps for {', '.join(missing)}", advice)


def _reversal(transition: Value, route: Route) -> Iterator[Finding]:
    if transition.get("reversible") is True and not text_of(transition.get("reversibleNotes")):
        message, advice = "a reversible move needs reversibleNotes", "Say how to go back."
        yield _broken("reversible-notes", (*route, "reversible"), message, advice)


def _hooks(transition: Value, route: Route) -> Iterator[Finding]:
    for here, hook in _mappings(transition, "hooks", route):
        phase, file = text_of(hook.get("phase")), text_of(hook.get("file"))
        if phase and phase not in _HOOK_PHASES:
            message = f"a hook's phase is {' or '.join(_HOOK_PHASES)}"
            yield _broken("hook-shape", (*here, "phase"), message)
        if file and not posixpath.normpath(file).startswith(_HOOK_FOLDER):
            message = f"a hook's file must be a relative path under {_HOOK_FOLDER}"
            yield _broken("hook-shape", (*here, "file"), message)
