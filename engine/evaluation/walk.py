"""The one evaluator: walk an object along a plan, and run each rule at its places."""

from collections.abc import Hashable

from policycheck.engine.cel.budget import Overrun, for_one_object, spend_on_object
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.values import described, hash_key, to_json
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.evaluation.plans import PlanNode
from policycheck.engine.evaluation.scope import Failure, Frame, Scope, Subject, as_optional
from policycheck.engine.evaluation.verdicts import (
    note_failure,
    note_overrun,
    report,
    require_not_given_up,
)
from policycheck.engine.model.findings import unfinished
from policycheck.engine.model.route import (
    ABSENT,
    INTO_YAML,
    MapKey,
    Route,
    Value,
    field_path,
    value_at,
)
from policycheck.engine.policy.model import Rule, Unanswerable
from policycheck.engine.policy.paths import EVERY, AnyOf, Path
from policycheck.engine.policy.places import Place

_ITEM_STEPS = 12
_PLACE_STEPS = 40


def evaluate(node: PlanNode | None, subject: Subject) -> None:
    """Fill in `subject.findings` and `.failures`. A plan of defaults changes the object."""
    if node is not None:
        try:
            for_one_object(_evaluate, node, subject)
        except Overrun as overrun:
            subject.failures.append(Failure(unfinished(overrun), set()))


def _evaluate(node: PlanNode, subject: Subject) -> None:
    frame = Frame(subject.object, (), None, None, False)
    _visit(node, subject.object, subject, frame, (), None, None)
    if frame.candidates:
        _report_repeats(frame)


def _visit(
    node: PlanNode,
    value: Value,
    subject: Subject,
    frame: Frame,
    route: Route,
    parent: Value,
    key: Value,
) -> None:
    for policy, rules in node.rules:
        shared = Scope(policy, subject, frame, route, parent, key)
        shared["self"] = value
        try:
            for rule in rules:
                run_rule(rule, shared)
        except Overrun as overrun:
            note_overrun(rule, subject)
            raise Overrun(f"{overrun}, and stopped in {rule.id}") from None
    for place, inner in node.places:
        _enter(place, inner, value, subject, frame, route, parent, key)
    if type(value) is dict:
        for name, step, is_choice, child in node.fields:
            if name in value and (found := value[name]) is not None:
                at = route + (step,)
                _visit(child, found, subject, frame, at, value, name if is_choice else key)
        for name, child in node.zeros:
            if name not in value and _is_zero(found := value_at(subject.written, (*route, name))):
                _visit(child, found, subject, frame, (*route, name), value, key)
        if (every := node.every) is not None:
            spend_on_object(_ITEM_STEPS * len(value))
            for name, found in tuple(value.items()):
                if found is not None:
                    _visit(every, found, subject, frame, (*route, MapKey(name)), value, name)
    elif type(value) is list:
        if (every := node.every) is not None:
            spend_on_object(_ITEM_STEPS * len(value))
            for index, found in enumerate(value):
                if found is not None:
                    _visit(every, found, subject, frame, (*route, index), parent, index)
        for index, child in node.indexes.items():
            if index < len(value) and value[index] is not None:
                _visit(child, value[index], subject, frame, (*route, index), parent, key)
    elif node.embedded and (found := embedded_yaml(value)) not in (None, ABSENT):
        _visit(node.embedded, found, subject, frame, (*route, INTO_YAML), parent, key)


def _is_zero(value: Value) -> bool:
    return type(value) in (bool, int) and not value


def _enter(
    place: Place,
    node: PlanNode,
    value: Value,
    subject: Subject,
    outer: Frame,
    route: Route,
    parent: Value,
    key: Value,
) -> None:
    scope = None
    spend_on_object(_PLACE_STEPS + len(route))
    if place.when or place.lets:
        scope = Scope(place.policy, subject, outer, route, parent, key)
        scope["self"], scope.lets = value, place.lets
        try:
            if place.when and not _is_true(place.when.run(scope), "when"):
                return
        except CelError as error:
            stand_in = Rule(f"{place.policy.name}/parts", place.policy, when=place.when)
            note_failure(stand_in, scope, error)
            return
    frame = Frame(value, route, outer, scope, place.incomplete or outer.incomplete)
    _visit(node, value, subject, frame, route, parent, key)
    if frame.candidates:
        _report_repeats(frame)


def run_rule(rule: Rule, scope: Scope) -> None:
    """Run one rule at one place. `scope` is left as other rules may use it."""
    if rule.where_incomplete == "skip" and scope.frame.incomplete:
        return
    if rule.lets or rule.each or rule.optional_old_self:
        scope = scope.with_values()
        if rule.lets:
            scope.lets = rule.lets
            for name in rule.lets:
                scope.pop(name, None)  # what an earlier rule read under this name
        if rule.optional_old_self:
            scope["oldSelf"] = as_optional(scope.subject.old_at(scope.route))
    if rule.needs_old_self and scope["oldSelf"] is None:
        return
    try:
        if scope.subject.cluster.overruns:
            require_not_given_up(rule, scope.subject)
        if rule.when is not None:
            applies = rule.when.run(scope)
            if applies is False or not _is_true(applies, "when"):
                return
        if rule.each is None:
            if rule.assertion is None:
                _check(rule, scope)
            elif (holds := rule.assertion.run(scope)) is not True and not _is_true(holds, "assert"):
                report(rule, scope)
            return
        items = rule.each.run(scope)
        if not isinstance(items, list | dict):
            raise CelError(f"`each` must give a list, not {described(items)}")
    except (CelError, Unanswerable) as error:
        note_failure(rule, scope, error)
        return
    spend_on_object((_PLACE_STEPS if rule.unique else _ITEM_STEPS) * len(items))
    for item in list(items):
        scope["item"] = item
        for name in rule.item_lets:
            scope.pop(name, None)
        try:
            _check(rule, scope)
        except (CelError, Unanswerable) as error:
            note_failure(rule, scope, error)
            if isinstance(error, CelLimitError):
                return


def _check(rule: Rule, scope: Scope) -> None:
    if rule.assertion is not None:
        if not _is_true(rule.assertion.run(scope), "assert"):
            report(rule, scope)
    elif rule.default_value is not None:
        _fill(rule, scope)
    elif rule.unique is not None and rule.across:
        subject, key = scope.subject, rule.unique.run(scope)
        if key is not None and (
            others := subject.cluster.others_with(rule, hash_key(key), subject)
        ):
            report(rule, scope.with_values(first=others[0]))
    elif rule.unique is not None:
        if (key := rule.unique.run(scope)) is not None:
            frame = scope.frame
            frame.candidates = frame.candidates or {}
            kept = scope.with_values() if rule.each else scope
            frame.candidates.setdefault(rule, []).append((hash_key(key), kept))
    elif rule.schema is not None:
        for fault in rule.schema(scope["self"]):
            report(rule, scope, fault)
    else:
        _set_constants(rule, scope["self"], scope.subject, scope.route)


def _set_constants(rule: Rule, value: Value, subject: Subject, route: Route) -> None:
    if type(value) is not dict:
        return
    if rule.default_values is not None:
        for name, default in rule.default_values.items():
            if name not in value:
                value[name] = _copied(default) if type(default) in (dict, list) else default
    for name in rule.removes:
        if value.pop(name, None) is not None:
            subject.removed.setdefault(route, []).append(name)


def _is_true(value: Value, key: str) -> bool:
    if type(value) is not bool:
        raise CelError(f"`{key}` must give true or false, not {described(value)}")
    return value


def _fill(rule: Rule, scope: Scope) -> None:
    assert rule.field and rule.default_value
    start = scope.route
    holder = scope["self"]
    route = rule.field.route(scope, start)
    if route[: len(start)] == start:
        route = route[len(start) :]
    else:
        holder = scope.subject.object
    while route and (inner := value_at(holder, route[:1])) is not ABSENT:
        holder, route = inner, route[1:]
    if not route or type(holder) is not dict or not all(isinstance(step, str) for step in route):
        return
    if (value := rule.default_value.run(scope)) is not None:
        for step in route[:-1]:
            holder = holder.setdefault(str(step), {})
        holder[str(route[-1])] = _copied(to_json(value))


def _copied(value: Value) -> Value:
    if type(value) is dict:
        return {key: _copied(inner) for key, inner in value.items()}
    return [_copied(inner) for inner in value] if type(value) is list else value


def _report_repeats(frame: Frame) -> None:
    candidates: dict[Rule, list[tuple[Hashable, Scope]]] = frame.candidates
    frame.candidates = None
    for rule, met in candidates.items():
        if len(met) == len({key for key, _ in met}):
            continue
        met.sort(key=lambda each: _rank(each[1].route[len(frame.route) :], rule.at))
        firsts: dict[Hashable, Scope] = {}
        for key, scope in met:
            if (first := firsts.setdefault(key, scope)) is not scope:
                try:
                    route = first.route
                    route = rule.field.route(first, route) if rule.field else route
                    report(rule, scope.with_values(first=field_path(route)))
                except CelError as error:
                    note_failure(rule, scope, error)


def _rank(route: Route, paths: tuple[Path, ...]) -> tuple[int, ...]:
    """Order places by which of a rule's paths leads to them, and then by which of its choices."""
    for number, path in enumerate(paths):
        pairs = list(zip(path, route, strict=False))
        if len(path) == len(route) and all(
            step is EVERY or step == taken or (isinstance(step, AnyOf) and taken in step)
            for step, taken in pairs
        ):
            return (number, *(step.index(at) for step, at in pairs if isinstance(step, AnyOf)))
    return (len(paths),)
