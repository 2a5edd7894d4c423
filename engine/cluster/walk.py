"""Walk a value along its schema: copy, prune, default and check it in one pass.

Each node is compiled to a closure when a value first reaches it. No route is built on the way down.
A walk leaves its problems in a list that was empty; its caller takes them out, puts its own step in
front of each, and puts them all back before it returns.
"""

from policycheck.engine.cel.budget import spend_on_object
from policycheck.engine.cluster.apply_server import SERVER_SIDE, only_under, repeats_in
from policycheck.engine.cluster.constraints import Test, identity, tests_for
from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.profile import Way
from policycheck.engine.cluster.scalars import ZEROS, Walk, scalar_walk, without_nulls, wrong_type
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.documents.source import measure
from policycheck.engine.model.route import ABSENT, MapKey, Value, field_path

_OPEN = (Mode.DECLARED, Mode.EMBEDDED)
_WALK_STEPS = 40


def walk_for(node: Schema) -> Walk:
    if node.walk is None:
        node.walk = _compiled(node)
    return node.walk


def _compiled(node: Schema) -> Walk:
    walk = _shape_walk(node)
    if node.mode is Mode.BUILT_IN and (node.map_keys or "x-set" in node.keywords):
        walk = _with_unique_items(walk, node)
    tests = [*tests_for(node), *_branch_tests(node)]
    if node.mode is Mode.BUILT_IN and "x-go-or" in node.keywords:
        return _union(walk, type(ZEROS[node.keywords["x-go-or"]]))
    if node.mode is Mode.BUILT_IN and "x-drops-repeats" in node.keywords:
        return lambda value, problems: _without_repeats(walk(value, problems))
    if not tests:
        return walk

    def tested(value: Value, problems: list[Problem]) -> Value:
        stored = walk(value, problems)
        if not (problems and not problems[0].route):  # nothing to test in a wrong type
            for test in tests:
                test(stored, problems)
        return stored

    return tested


def _shape_walk(node: Schema) -> Walk:
    if node.is_quantity or node.is_int_or_string:
        return scalar_walk(node)
    if node.type == "array":
        return _list_walk(node)
    if node.type == "object" or node.is_resource:
        return _object_walk(node)
    if node.type is None and (node.properties or node.values or node.items or node.required):
        by_type: dict[type, Walk] = {dict: _object_walk(node), list: _list_walk(node)}
        return lambda value, problems: by_type.get(type(value), _keep)(value, problems)
    return scalar_walk(node)


def _with_unique_items(walk: Walk, node: Schema) -> Walk:
    """Only server-side apply holds a built-in kind's list to its keys."""

    def tested(value: Value, problems: list[Problem]) -> Value:
        stored = walk(value, problems)
        if type(value) is list and (
            len(value) > 1 or value == [None] or "x-needs-key" in node.keywords
        ):
            problems += repeats_in(value, node)
        return stored

    return tested


def _without_repeats(stored: Value) -> Value:
    return list({identity(e): e for e in stored}.values()) if type(stored) is list else stored


def _keep(value: Value, _: list[Problem]) -> Value:
    return without_nulls(value)


def _steps_for(value: Value) -> int:
    """Price one more walk over a value."""
    return _WALK_STEPS + 5 * measure(value, {})[0]


def _collect(problems: list[Problem], step: str | int, held: list[Problem]) -> None:
    for problem in problems:
        problem.route = (step, *problem.route)
    held += problems
    problems.clear()


def _list_walk(node: Schema) -> Walk:
    items = node.items
    walk_item: Walk | None = None if items else _keep
    for_null = items.keywords.get("default") if items else None
    if items and items.mode is Mode.BUILT_IN:
        for_null = ZEROS.get(items.type)
    keeps_null = items is not None and items.keywords.get("nullable") is True

    def walk(value: Value, problems: list[Problem]) -> Value:
        nonlocal walk_item
        if type(value) is not list:
            return wrong_type(value, "a list", problems)
        if walk_item is None:
            assert items is not None
            walk_item = walk_for(items)
        stored = []
        held: list[Problem] = []
        for item in value:
            if item is not None:
                stored.append(walk_item(item, problems))
            elif keeps_null:
                stored.append(None)
                if items and items.keywords.get("enum"):
                    problems.append(Problem("field-value", "must be one of its choices", None))
            else:
                spend_on_object(_steps_for(for_null))
                stored.append(walk_item(for_null, problems))
            if problems:
                _collect(problems, len(stored) - 1, held)
        if held:
            problems += held
        return stored

    return walk


def _object_walk(node: Schema) -> Walk:
    properties, values, required = node.properties, node.values, node.required
    fillers = _fillers(node)
    texts = {name for name, field in properties.items() if _is_any_text(field)}
    holds_texts = values is not None and not properties and _is_any_text(values)
    walks: dict[str, Walk] = {}

    def walk(value: Value, problems: list[Problem]) -> Value:
        if type(value) is not dict:
            return wrong_type(value, "a mapping", problems)
        stored = {}
        held: list[Problem] = []
        for key, item in value.items():
            if type(item) is str and (holds_texts or (item and key in texts)):
                stored[key] = item
                continue
            if item is None:
                held += _null_problems(node, key)
                continue
            if key in walks:
                item = walks[key](item, problems)
            elif key in properties:
                item = walks.setdefault(key, _field_walk(node, key))(item, problems)
            elif values:
                item = walk_for(values)(item, problems)
            else:
                item = _unknown_field(node, item, problems)
            if problems:
                _collect(problems, key if key in properties or not values else MapKey(key), held)
            if item is not ABSENT:
                stored[key] = item
        for key, filler in fillers:
            if key not in stored:
                if key not in walks:
                    walks[key] = _field_walk(node, key)
                if filler or node.mode is not Mode.BUILT_IN:  # defaults within defaults multiply
                    spend_on_object(_steps_for(filler))
                item = walks[key](filler, problems)
                stored[key] = filler if item is ABSENT else item
                if problems:
                    _collect(problems, key, held)
        for key in required:
            if key not in stored:
                held.append(_missing(key, value, node))
        if held:
            problems += held
        return stored

    return walk


def _is_any_text(node: Schema) -> bool:
    return node.type == "string" and node.keywords.keys() <= {"type", "description", "default"}


def _fillers(node: Schema) -> list[tuple[str, Value]]:
    """Return the fields that are there even when left out, with their values."""
    if node.mode is Mode.CONSTRAINT:
        return []
    fillers = [
        (name, field.keywords["default"])
        for name, field in node.properties.items()
        if field.keywords.get("default") is not None
        and (field.mode is not Mode.EMBEDDED or node.mode is Mode.DECLARED)
    ]
    if node.mode is Mode.BUILT_IN:
        structs = node.keywords.get("x-go-structs", ())
        # Rules tell a manifest from a cluster's object by whether it has a status.
        fillers += [(name, {}) for name in structs if not (node.is_root and name == "status")]
    return fillers


def _missing(key: str, mapping: Value, node: Schema) -> Problem:
    written, field = mapping.get(key), node.child(key)
    zero = "0" if type(written) is int else "false" if written is False else "empty"
    text = "is required" if written is None else f"is required, and cannot be {zero}"
    problem = Problem("required-field", text, route=(key,), ratchets=1)
    is_allowed_null = key in mapping and field and field.keywords.get("nullable")
    if not is_allowed_null:
        return problem
    problem.help = "client-side apply drops the null: give it a value, or apply server-side"
    return only_under([Way.CLIENT], problem)


def _unknown_field(node: Schema, value: Value, problems: list[Problem]) -> Value:
    is_open = node.mode in _OPEN
    if node.keeps_unknown or node.mode is Mode.CONSTRAINT or (is_open and not node.properties):
        return without_nulls(value)
    problem = Problem("unknown-field", "is not a known field", ratchets=None)
    problem.severity = "warning" if is_open else "error"
    if node.mode is Mode.BUILT_IN and not node.properties:  # server-side, it may hold anything
        problem.ways = (Way.CLIENT, Way.REPLACE, Way.PATCH)
    problems.append(problem)
    return without_nulls(value) if is_open else ABSENT


def _null_problems(node: Schema, key: str) -> list[Problem]:
    """`kubectl apply` drops a null. Server-side apply holds it to the schema."""
    field = node.child(key)
    if node.mode is Mode.BUILT_IN and node.values:
        return [only_under((), Problem("null-field", ""))]  # the other ways make it zero
    if field is None:
        if node.keeps_unknown or node.mode not in (Mode.BUILT_IN, Mode.CRD):
            return []
        problem = Problem("unknown-field", "is not a known field", route=(key,), ratchets=None)
        problem.help = "remove it: a field that is null counts too"
        is_decoded_first = node.mode is Mode.BUILT_IN
        ways = (Way.SERVER, Way.REPLACE, *([] if is_decoded_first else [Way.TYPED_SERVER]))
        return [only_under(ways, problem)]
    has_type = field.type is not None or field.is_int_or_string
    is_held = node.mode in (Mode.CRD, *_OPEN) and not (node.is_root and key == "status")
    if not (is_held and has_type) or field.keywords.get("nullable") or "default" in field.keywords:
        return []
    if key in node.required:
        return []  # it is reported as missing
    route = (key if key in node.properties else MapKey(key),)
    text = "is null, which server-side apply refuses"
    advice = "give it a value or remove it; a mapping that an update leaves empty is null too"
    problem = Problem("null-field", text, ABSENT, route, advice, ratchets=None)
    problem.severity = "error" if node.mode is Mode.CRD else "warning"
    return [only_under(SERVER_SIDE, problem)]


def _field_walk(node: Schema, name: str) -> Walk:
    field, walk = node.properties[name], _stored_walk(node, name)
    if node.mode is not Mode.BUILT_IN or not field.varies:
        return walk

    def marked(value: Value, problems: list[Problem]) -> Value:
        stored = walk(value, problems)
        problems.append(Problem("unknown-field", "is not a known field", ratchets=None))
        problems[-1].varies_in = field
        return stored

    return marked


def _stored_walk(node: Schema, name: str) -> Walk:
    field = node.properties[name]
    walk = walk_for(field)
    if node.mode is not Mode.BUILT_IN:
        narrowed = node.declared_properties.get(name)
        return walk if narrowed in (None, field) else _also_names(walk, narrowed)
    if name == "status" and field.type == "object":
        return _decode_only(walk)
    if name in node.keywords.get("x-go-pointers", ()) or field.properties:
        return walk
    if field.is_int_or_string or field.is_quantity:
        return _unless_zero(walk, (int, str) if field.is_int_or_string else (int,))
    if field.type is None or field.format in ("date-time", "micro-time"):
        return walk
    if field.type == "object":
        return lambda value, problems: _unless_empty(walk(value, problems))
    return _unless_zero(walk, (type(ZEROS[field.type]),))


def _unless_zero(walk: Walk, types: tuple[type, ...]) -> Walk:
    return lambda value, problems: (
        walk(value, problems) if value or type(value) not in types else ABSENT
    )


def _unless_empty(stored: Value) -> Value:
    return ABSENT if stored == {} else stored


def _decode_only(walk: Walk) -> Walk:
    def lenient(value: Value, problems: list[Problem]) -> Value:
        stored = walk(value, problems)
        problems[:] = [
            p for p in problems if p.stops_decoding or p.rule in ("unknown-field", "repeated-key")
        ]
        return stored

    return lenient


def _union(walk: Walk, other: type) -> Walk:
    """Walk a Go type that decodes itself, and in doing so drops unknown fields in silence."""

    def either(value: Value, problems: list[Problem]) -> Value:
        if other is list and type(value) not in (dict, list):
            wrong_type(value, "a mapping", problems)
            problems[-1].severity = "warning"  # the server reads past it
            return ABSENT
        stored = without_nulls(value) if type(value) is other else walk(value, problems)
        problems[:] = [each for each in problems if each.ways is None]  # no way looks inside it
        for problem in problems:
            if problem.rule == "unknown-field" and not problem.varies_in:
                problem.severity = "warning"
        return stored

    return either


def _also_names(walk: Walk, narrowed: Schema) -> Walk:
    """Walk an implicit field that the schema narrows, as it may `kind` or `metadata.name`."""

    def both(value: Value, problems: list[Problem]) -> Value:
        stored = walk(value, problems)
        if not problems:
            walk_for(narrowed.as_constraint)(stored, problems)
        return stored

    return both


def _branch_tests(node: Schema) -> list[Test]:
    keywords = ("allOf", "anyOf", "oneOf", "not")
    return [_branch_test(word, branches) for word in keywords if (branches := node.branches(word))]


def _branch_test(keyword: str, branches: list[Schema]) -> Test:
    def test(value: Value, problems: list[Problem]) -> None:
        spend_on_object(_steps_for(value) * len(branches))
        outcomes: list[list[Problem]] = [[] for _ in branches]
        for branch, outcome in zip(branches, outcomes, strict=True):
            walk_for(branch)(value, outcome)
        passed = outcomes.count([])
        if keyword == "allOf":
            found = [problem for outcome in outcomes for problem in outcome]
            for problem in found:
                problem.ratchets = len(problem.route)
            problems += found
        elif keyword == "not" and passed:
            problems.append(Problem("field-value", "has a form that the schema rules out"))
        elif keyword != "not" and (passed == 0 or (keyword == "oneOf" and passed > 1)):
            count = "exactly" if keyword == "oneOf" else "at least"
            text = f"must fit {count} one of the schema's alternatives, and fits {passed or 'none'}"
            problems.append(Problem("field-value", text, help=_alternatives(branches, outcomes)))

    return test


def _alternatives(branches: list[Schema], outcomes: list[list[Problem]]) -> str | None:
    if all(branch.required for branch in branches):
        return "set " + ", or ".join(" and ".join(branch.required) for branch in branches)
    if not all(outcomes):
        return None
    firsts = (outcome[0] for outcome in outcomes)
    return "; or ".join(f"{field_path(first.route) or 'it'} {first.text}" for first in firsts)
