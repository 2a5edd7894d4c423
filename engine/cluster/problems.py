"""What the walk of a schema finds wrong, and how that is worded."""

import json
from collections.abc import Collection, Iterator

from policycheck.engine.cel.budget import spend_on_object
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.profile import Way
from policycheck.engine.cluster.renaming import is_certain_rename
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.documents.secrets import is_secret_kind
from policycheck.engine.model.findings import Edit, Finding, Severity
from policycheck.engine.model.route import ABSENT, Route, Value, field_path, value_at
from policycheck.engine.model.suggest import did_you_mean, nearest

_LONGEST_SHOWN = 60
_PROBLEM_STEPS = 40
_TYPE_NAMES = {
    dict: "a mapping",
    list: "a list",
    str: "a string",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    type(None): "null",
}


class Problem:
    """`text` follows the field's path. The route grows at the front as the walk returns."""

    wants_string = False
    overflows = False
    """It is a number too large for a plain 32-bit field."""
    varies_in: Schema | None = None
    """The field's schema, if only some clusters have the field. Their profile decides on it."""
    ways: Collection[Way] | None = None
    """The ways of applying under which it is one, if not all."""

    def __init__(
        self,
        rule: str,
        text: str,
        found: Value = ABSENT,
        route: Route = (),
        help: str | None = None,
        severity: Severity = "error",
        ratchets: int | None = 0,
        stops_decoding: bool = False,
        is_duplicate: bool = False,
    ) -> None:
        spend_on_object(_PROBLEM_STEPS)
        self.rule = rule
        self.text = text
        self.found = found
        self.route = route
        self.help = help
        self.severity = severity
        self.ratchets = ratchets
        """How many steps above stands the value whose staying the same forgives this, if any."""
        self.stops_decoding = stops_decoding
        self.is_duplicate = is_duplicate


def to_finding(problem: Problem, obj: Value, kind: Kind, advises: bool = True) -> Finding | None:
    """Word a problem of `obj`. An operator's unknown field is one only if it looks like a slip."""
    route, advice = problem.route, problem.help
    edits: tuple[Edit, ...] = ()
    message = f"{field_path(route) or 'the object'} {problem.text}"
    if problem.rule == "unknown-field" and not problem.varies_in:
        is_open = _is_open(kind.schema.at(route[:-1]))
        if advises or is_open:
            advice, edits = _advise_on_unknown(route, obj, kind.schema)
            advice = advice or problem.help
        if advice is None and is_open and problem.severity != "error":
            return None
    elif problem.rule == "field-type":
        message += f", not {_TYPE_NAMES.get(type(problem.found), 'that')}"
        if problem.wants_string and type(problem.found) in (bool, int, float):
            advice = f"put it in quotes: without them YAML reads {_TYPE_NAMES[type(problem.found)]}"
            edits = (Edit("quote", route),)
        elif route[:1] == ("status",) and kind.drops_status:
            advice = advice or "correct it, or remove status, which is not stored"
    elif problem.found is not ABSENT and not is_secret_kind(kind.kind):
        message += f", not {show(problem.found)}"
        if problem.wants_string:
            edits = (Edit("quote", route),)
    return Finding(
        f"{kind.owner}/{problem.rule}",
        problem.severity,
        message,
        route,
        advice,
        from_schema=True,
        misshapen=problem.stops_decoding or problem.rule in ("field-type", "required-field"),
        at_key=problem.rule == "unknown-field",
        edits=edits,
    )


def show(value: Value) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


def _is_open(node: Schema | None) -> bool:
    return node is not None and node.mode in (Mode.DECLARED, Mode.EMBEDDED)


def _advise_on_unknown(
    route: Route, obj: Value, root: Schema
) -> tuple[str | None, tuple[Edit, ...]]:
    name, node = str(route[-1]), root.at(route[:-1])
    if node is None:
        return None, ()
    if name.strip() != name and " " not in (name[0], name[-1]):
        return "the key has a no-break or other odd space at one end: retype it", ()
    siblings = value_at(obj, route[:-1])
    unused = [field for field in node.properties if field not in siblings]
    home = next(_homes(route, obj, root, reach=1 if _is_open(node) else 3), None)
    meant = nearest(name, unused)
    if meant and (home is None or meant.lower() == name.lower()):
        is_certain = not _is_open(node) and is_certain_rename(
            name, meant, value_at(obj, route), node, root
        )
        return f'did you mean "{meant}"?', (Edit("rename", route, meant),) if is_certain else ()
    if home is not None:
        advice = f'"{name}" belongs {f"under {home}" if home else "at the top level"}'
        return f'{advice}, or did you mean "{meant}"?' if meant else advice, ()
    return None if _is_open(node) else did_you_mean(name, node.properties), ()


def _homes(route: Route, obj: Value, root: Schema, reach: int) -> Iterator[str]:
    """Yield the paths, nearest first, where a field of this name and shape is known."""
    name, here, value = str(route[-1]), route[:-1], value_at(obj, route)
    above = [here[:end] for end in reversed(range(len(here)))]
    above = [each for each in above if (node := root.at(each)) and node.properties]
    below = [(field_path(here), root.at(here), value_at(obj, here))]
    for distance in range(reach):
        below = [inner for place in below for inner in _places_inside(*place)]
        outer = [(field_path(each), root.at(each), value_at(obj, each)) for each in above]
        # What the manifest already has is the likelier home.
        places = sorted(below + outer[distance : distance + 1], key=lambda each: each[2] is ABSENT)
        for path, node, written in places:
            field = node and node.properties.get(name)
            if field and _could_hold(field, value) and value_at(written, (name,)) is ABSENT:
                yield path


def _places_inside(
    path: str, node: Schema | None, value: Value
) -> Iterator[tuple[str, Schema, Value]]:
    spend_on_object(8 * len(node.properties) if node else 0)
    for name, field in node.properties.items() if node else ():
        inner_path, inner = f"{path}.{name}".lstrip("."), value_at(value, (name,))
        if name == "status":
            continue
        if field.properties:
            yield inner_path, field, inner
        elif field.items and field.items.properties and type(inner) is list and inner:
            yield f"{inner_path}[{len(inner) - 1}]", field.items, inner[-1]


def _could_hold(node: Schema, value: Value) -> bool:
    shapes: dict[str | None, type] = {"object": dict, "array": list}
    if node.type in shapes:
        return type(value) is shapes[node.type]
    return type(value) not in (dict, list)
