"""What the API server finds wrong with the defaults and the rules in a CRD's schema."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.cel.checker import check
from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.cost import UNBOUNDED, estimate_cost
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.types import BOOL, STRING, Type, optional_type
from policycheck.engine.cel.values import optional_of
from policycheck.engine.cluster.cel_types import MAX_REQUEST_BYTES, least_json_size, rule_type
from policycheck.engine.cluster.crd_values import typed
from policycheck.engine.cluster.minors import late_calls
from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.cluster.schema import Mode, Schema, SchemaOrigin, node_for
from policycheck.engine.cluster.walk import walk_for
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import MapKey, Route, Value, field_path

_SERVER = Environment("kubernetes")
_VALIDATIONS = "x-kubernetes-validations"
_MOST_FOR_A_RULE, _MOST_FOR_A_SCHEMA = 10_000_000, 100_000_000
_BOUND_IT = "Set maxItems, maxProperties and maxLength on what the rule reads, and above it."


class _Place(NamedTuple):
    schema: dict[str, Any]
    route: Route = ()
    most_values: int | None = 1
    """How many values may stand here, if the schema bounds that."""
    is_paired: bool = True
    """Whether a value here has an old counterpart."""

    @property
    def node(self) -> Schema:
        origin = SchemaOrigin(Mode.CRD, pool={})
        return node_for(self.schema, origin) if self.route else Schema(self.schema, origin, True)


def default_faults(schema: dict[str, Any]) -> Iterator[Finding]:
    for place in _places(_Place(schema)):
        # The server does not look at the defaults inside a map's values.
        if "default" in place.schema and "additionalProperties" not in _keywords_of(place.route):
            for route, text in _faults_of(place.schema["default"], place):
                where = field_path(route)
                message = f"{f'{where} in the default' if where else 'the default'} {text}"
                yield _fault(message, (*place.route, "default", *route))


def rule_faults(schema: dict[str, Any], profile: Profile) -> Iterator[Finding]:
    costs: list[tuple[int, Route]] = []
    for place in _places(_Place(schema)):
        if _VALIDATIONS in place.schema:
            yield from _rule_faults(place, costs, profile)
    for cost, route in costs:
        if cost > _MOST_FOR_A_RULE:
            yield _too_costly("this expression", cost, _MOST_FOR_A_RULE, route)
    total = sum(cost for cost, _ in costs if cost <= _MOST_FOR_A_RULE)
    if total > _MOST_FOR_A_SCHEMA:
        yield _too_costly("the schema's rules together", total, _MOST_FOR_A_SCHEMA, ())


def _fault(message: str, route: Route, help: str | None = None, at: int | None = None) -> Finding:
    return Finding("", "error", message, route, help, offset=at)


def _too_costly(what: str, cost: int, limit: int, route: Route) -> Finding:
    amount = "has no bound" if cost > UNBOUNDED // 100 else f"is {cost:,}"
    return _fault(
        f"the estimated cost of {what} {amount}, and the limit is {limit:,}", route, _BOUND_IT
    )


def _keywords_of(route: Route) -> list[str | int]:
    return [step for step in route if not isinstance(step, MapKey)]


def _places(root: _Place) -> Iterator[_Place]:
    pending = [root]
    while pending:
        schema, route, count, is_paired = place = pending.pop()
        yield place
        if type(fields := schema.get("properties")) is dict:
            pending += [
                _Place(field, (*route, "properties", MapKey(name)), count, is_paired)
                for name, field in fields.items()
                if type(field) is dict
            ]
        for keyword, limit in (("items", "maxItems"), ("additionalProperties", "maxProperties")):
            if type(inner := schema.get(keyword)) is dict:
                most = schema.get(limit)
                inside = count * max(most, 0) if count is not None and type(most) is int else None
                is_keyed = keyword != "items" or schema.get("x-kubernetes-list-type") == "map"
                pending.append(_Place(inner, (*route, keyword), inside, is_paired and is_keyed))


def _entries(node: Schema) -> Iterator[tuple[int, dict[str, Any]]]:
    for index, entry in enumerate(node.keywords.get(_VALIDATIONS, ())):
        if type(entry) is dict and type(entry.get("rule")) is str and entry["rule"].strip():
            yield index, entry


def _rule_faults(
    place: _Place, costs: list[tuple[int, Route]], profile: Profile
) -> Iterator[Finding]:
    node = place.node
    own = rule_type(node)
    if own is None:
        if node.keeps_unknown or node.items or node.values:  # else its type is reported as amiss
            advice = "Give the value, and its items or entries, a type."
            yield _fault(
                "a value of no fixed type cannot have rules", (*place.route, _VALIDATIONS), advice
            )
        return
    if (count := place.most_values) is None:
        count = MAX_REQUEST_BYTES // (least_json_size(node) + 1)
    for index, entry in _entries(node):
        at = (*place.route, _VALIDATIONS, index)
        old = optional_type(own) if entry.get("optionalOldSelf") is True else own
        variables = {"self": own, "oldSelf": old}
        faults, cost = _checked(entry["rule"], variables, BOOL, (*at, "rule"))
        yield from faults
        if faults:
            continue
        yield from late_calls(entry["rule"], (*at, "rule"), profile)
        costs.append((cost * count, (*at, "rule")))
        offset = free_variables(entry["rule"], _SERVER).get("oldSelf")
        if offset is None and "optionalOldSelf" in entry:
            message = "optionalOldSelf is set, but the rule does not use oldSelf"
            yield _fault(message, (*at, "optionalOldSelf"), "Remove it.")
        elif offset is not None and not place.is_paired:
            message = "oldSelf cannot be used inside a list whose items have no keys"
            advice = "Give the list x-kubernetes-list-type: map, or move the rule up to it."
            yield _fault(message, (*at, "rule"), advice, offset)
        if type(source := entry.get("messageExpression")) is str and source.strip():
            faults, cost = _checked(source, variables, STRING, (*at, "messageExpression"))
            yield from faults
            costs.append((cost, (*at, "messageExpression")))


def _checked(
    source: str, variables: dict[str, Type], expected: Type, route: Route
) -> tuple[list[Finding], int]:
    """Return an expression's faults, and its cost if it has none."""
    checked = check(source, _SERVER, variables, expected)
    faults = [_fault(message, route, hint, offset) for message, offset, hint in checked.faults]
    return faults, 0 if faults else estimate_cost(checked, _SERVER, variables)


def _faults_of(default: Value, place: _Place) -> list[tuple[Route, str]]:
    """A default is validated as it is written, without the defaults of its own fields."""
    node = place.node
    if _has_two_types(node):
        return []
    pruning: list[Problem] = []
    problems: list[Problem] = []
    if "metadata" not in place.route:  # that of an embedded resource is not pruned
        walk_for(node)(default, pruning)
    walk_for(node.as_constraint)(default, problems)
    problems += [each for each in pruning if each.rule == "unknown-field"]
    faults = [
        (each.route, each.text)
        for each in problems
        if each.severity == "error"
        and not (each.is_duplicate or _has_two_types(node.at(each.route)))
    ]
    return faults or list(_broken_rules(default, node, ()))


def _has_two_types(node: Schema | None) -> bool:
    """In a default the server goes by the type, and in an object by the extension."""
    return bool(node and node.is_int_or_string and node.type)


def _broken_rules(value: Value, node: Schema | None, route: Route) -> Iterator[tuple[Route, str]]:
    if value is None or node is None or not node.is_imported:
        return
    for _, entry in _entries(node):
        own = typed(value, node)
        old = optional_of(own) if entry.get("optionalOldSelf") is True else own
        try:
            holds = compile_expression(entry["rule"], _SERVER)({"self": own, "oldSelf": old})
        except CelError as error:
            holds = error.missing_key is None  # other causes are faults of the rule
        if holds is False:
            yield route, f"breaks the rule {' '.join(entry['rule'].split())}"
    if type(value) in (dict, list):
        for step, item in value.items() if type(value) is dict else enumerate(value):
            yield from _broken_rules(item, node.child(step), (*route, step))
