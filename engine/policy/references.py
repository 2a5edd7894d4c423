"""What can be wrong between policy files: names that nothing defines, or that go in circles."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from policycheck.engine.cel.analysis import (
    called_functions,
    free_variables,
    is_known_function,
    known_functions,
)
from policycheck.engine.model.errors import Fault
from policycheck.engine.model.route import Route
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.entries import Entry, entries, snippets
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.places import Place
from policycheck.engine.policy.selectors import as_tuple
from policycheck.engine.policy.variables import PLACE_VARIABLES, POLICY_VARIABLES, VARIABLES

_ONLY_WITH = {name: each.only_with for name, each in VARIABLES.items() if each.only_with}


def faults_of_reference(
    files: Sequence[PolicyFile], policies: Mapping[str, Policy], places: Sequence[Place]
) -> Iterator[Fault]:
    """Check `files`, given the policies and places of these and all others."""
    yield from _repeated_names(files)
    parts = {place.part for place in places}
    # A part may hold itself further down, as the walk then ends with the data.
    in_place: dict[str, set[str]] = {}
    for place in places:
        if () in place.at:
            in_place.setdefault(place.part, set()).update(place.selector.parts)
    part_cycle = _cycle_in(in_place)
    place_lets = {name for place in places for name in place.lets}
    shared_uses: dict[str, dict[str, set[str]]] = {}
    defined_at: dict[tuple[str, str], tuple[PolicyFile, Route]] = {}

    for file in files:
        policy = policies[file.spec.name]
        for index, name in enumerate(file.spec.uses):
            if name not in policies:
                advice = did_you_mean(name, policies)
                yield file.fault(("uses", index), f'there is no policy "{name}"', advice)
        for entry in entries(file.value):
            yield from _unknown_parts(entry, file, parts)
            if entry.role == "place" and entry.route[1] in part_cycle[:1]:
                yield file.fault(entry.route, f"a part stands for itself: {' > '.join(part_cycle)}")
                part_cycle = []
            uses: dict[str, set[str]] = {}
            yield from _unknown_names(entry, file, policy, place_lets, uses)
            if entry.role in ("policy", "function"):
                shared_uses.setdefault(policy.name, {}).update(uses)
                for name in uses:
                    defined_at[policy.name, name] = (file, entry.route or ("let", name))
            elif cycle := _cycle_in(uses):
                yield _circular(file, entry.route_of(file.value, "let", cycle[0]), cycle)
    for name, uses in shared_uses.items():
        if cycle := _cycle_in(uses):
            yield _circular(*defined_at[name, cycle[0]], cycle)


def _repeated_names(files: Sequence[PolicyFile]) -> Iterator[Fault]:
    seen: dict[tuple[str, str, str], tuple[PolicyFile, Route]] = {}
    for file in files:
        named: list[tuple[str, str, Route]] = [
            (key, name, (key, name))
            for key in ("params", "let", "functions")
            for name in getattr(file.spec, key)
        ]
        rules = (
            e
            for e in entries(file.value)
            if e.role == "rule" and not e.case and e.spelt_as[1:] in ((), (0,))
        )
        named += [("rules", entry.keys["id"], (*entry.route, "id")) for entry in rules]
        for key, name, route in named:
            earlier, at = seen.setdefault((file.spec.name, key, name), (file, route))
            if (earlier, at) != (file, route):
                where = earlier.fault(at, "", at_key=True)
                message = f'"{name}" is already among the {key}, at {where.file}:{where.line}'
                rule = "policy/duplicate-id" if key == "rules" else "policy/invalid"
                yield file.fault(route, message, "Rename one.", rule, at_key=key != "rules")


def _unknown_parts(entry: Entry, file: PolicyFile, parts: set[str]) -> Iterator[Fault]:
    written = entry.keys if entry.role == "place" else entry.keys.get("match")
    for index, selector in enumerate(as_tuple(written)):
        for number, name in enumerate(as_tuple(selector.get("part"))):
            if name not in parts:
                route = (
                    entry.route if entry.role == "place" else entry.route_of(file.value, "match")
                )
                route += (index, "part") if type(written) is list else ("part",)
                route += (number,) if type(selector["part"]) is list else ()
                advice = did_you_mean(name, parts) or f"There are: {', '.join(sorted(parts))}."
                yield file.fault(route, f'there is no part "{name}"', advice, "policy/unknown-part")


def _unknown_names(
    entry: Entry, file: PolicyFile, policy: Policy, place_lets: set[str], uses: dict[str, set[str]]
) -> Iterator[Fault]:
    """Also note in `uses` which names each `let` value or function needs."""
    keys, environment = entry.keys, policy.environment
    parameters = set(keys.get("params", ()))
    visible = {*POLICY_VARIABLES, *policy.let_sources, *keys.get("let", ()), *parameters}
    if entry.role not in ("policy", "function", "condition"):
        visible.update(PLACE_VARIABLES, place_lets, (n for n, k in _ONLY_WITH.items() if k in keys))
    for name in sorted(VARIABLES.keys() & keys.get("let", ())):
        route = entry.route_of(file.value, "let", name)
        yield file.fault(route, f'"{name}" is a built-in variable', "Rename it.", at_key=True)

    for snippet in snippets(entry):
        variables = free_variables(snippet.source, environment)
        calls = called_functions(snippet.source, environment)
        if snippet.steps[0] in ("let", "body"):
            name = str(snippet.steps[1]) if entry.role != "function" else f"{entry.route[1]}()"
            uses[name] = variables.keys() - parameters | {f"{call}()" for call in calls}
        unknown = [("variable", name, at) for name, at in variables.items() if name not in visible]
        unknown += [
            ("function", name, at)
            for name, at in calls.items()
            if not is_known_function(name, environment)
        ]
        for what, name, at in unknown:
            names = visible if what == "variable" else known_functions(environment)
            yield file.fault(
                entry.route_of(file.value, *snippet.steps),
                f'there is no {what} "{name}"',
                _why_unseen(name) or did_you_mean(name, names),
                f"policy/unknown-{what}",
                offset=snippet.offset + at,
            )


def _why_unseen(name: str) -> str | None:
    if name in _ONLY_WITH:
        return f"Only a rule with `{_ONLY_WITH[name]}` has it."
    if name in PLACE_VARIABLES:
        return "Functions and the file's `let` stand at no place. Pass it, or use the rule's `let`."
    return None


def _cycle_in(uses: Mapping[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter({name: sorted(used) for name, used in uses.items()}).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _circular(file: PolicyFile, route: Route, cycle: list[str]) -> Fault:
    return file.fault(route, f"this needs itself: {' > '.join(reversed(cycle))}", at_key=True)
