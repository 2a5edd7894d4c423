"""Find the field that made an admission policy's expression fail. The server names none."""

from collections.abc import Iterator
from functools import lru_cache

from policycheck.engine.cel.compiler import compile_tree
from policycheck.engine.cel.environment import Evaluator, Macro, macro_of
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.tree import Expr
from policycheck.engine.cel.values import Optional
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.evaluation.imported.request import Formula, Request
from policycheck.engine.evaluation.imported.trees import SERVER
from policycheck.engine.model.route import ABSENT, MapKey, Route, Value

_ACCESS = ("select", "select?", "index", "index?")


def blame(formula: Formula, request: Request) -> Route:
    """Return a route into the object, which is empty where the expression does not show one."""
    scratch = request.variant(request.matched, request["params"])
    try:
        route = _Search(scratch).culprit(formula.tree, formula.source, True)
    except CelLimitError:
        return ()
    known = request.resource.known
    return tuple(_spelt(route or (), known.schema if known else None))


def _spelt(route: Route, schema: Schema | None) -> Iterator[str | int]:
    for step in route:
        is_entry = schema.values is not None if schema else not str(step).isidentifier()
        yield MapKey(step) if isinstance(step, str) and is_entry else step
        schema = schema and schema.child(step)


@lru_cache(maxsize=4096)
def _compiled(node: Expr, source: str) -> Evaluator:
    return compile_tree(node, source, SERVER)


class _Search:
    """Loop variables are put into the request under their own names."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._loop_routes: dict[str, Route | None] = {}
        self._routes: dict[int, Route] = {}
        pending: list[tuple[Value, Route]] = [(request["object"], ())]
        for value, route in pending:
            self._routes[id(value)] = route
            inside = value.items() if type(value) is dict else enumerate(value)
            pending += [(item, (*route, key)) for key, item in inside if type(item) in (dict, list)]

    def culprit(self, node: Expr, source: str, wanted: bool) -> Route | None:
        """Return why `node` is not `wanted`."""
        if node.kind == "unary" and node.value == "!":
            return self.culprit(node.children[0], source, not wanted)
        if node.kind == "logic":
            failing = [each for each in node.children if self._value(each, source) is not wanted]
            # Where any one would do, the first are mostly guards and the last is the demand.
            order = failing if (node.value == "&&") is wanted else failing[::-1]
            return next(filter(None, (self.culprit(each, source, wanted) for each in order)), None)
        if node.kind == "conditional":
            test, then, otherwise = node.children
            chosen = then if self._value(test, source) is True else otherwise
            return self.culprit(chosen, source, wanted) or self._mentioned(test, source)
        if node.kind == "name" and (formula := self._request.formulas.get(node.value)):
            return self.culprit(formula.tree, formula.source, wanted)
        macro = macro_of(node, SERVER)
        if macro and macro.name == ("all" if wanted else "exists"):
            return self._offending_item(macro, source, wanted)
        return self._mentioned(node, source)

    def _offending_item(self, macro: Macro, source: str, wanted: bool) -> Route | None:
        collection, whole = self._value(macro.subject, source), self._route(macro.subject, source)
        if not isinstance(collection, dict | list):
            return whole
        is_map = isinstance(collection, dict)
        for key, item in (
            collection.items() if isinstance(collection, dict) else enumerate(collection)
        ):
            route = self._routes.get(id(item), None if whole is None else (*whole, key))
            values = (key, item) if len(macro.variables) == 2 else (key if is_map else item,)
            self._request.update(zip(macro.variables, values, strict=True))
            self._loop_routes.update(dict.fromkeys(macro.variables, route))
            if self._value(macro.bodies[0], source) is not wanted:
                return self.culprit(macro.bodies[0], source, wanted) or route
        return whole

    def _mentioned(self, node: Expr, source: str) -> Route | None:
        """Return the first field of the object that an expression reads."""
        if node.kind == "binary" and node.value == "in":
            key, among = (self._value(each, source) for each in node.children)
            whole = self._route(node.children[1], source)
            if whole and type(key) is str and not isinstance(among, list):
                return (*whole, key)
        if route := self._route(node, source):
            return route
        if node.kind == "name" and (formula := self._request.formulas.get(node.value)):
            return self._mentioned(formula.tree, formula.source)
        macro = macro_of(node, SERVER)
        inner = (macro.subject,) if macro else node.children
        return next(filter(None, (self._mentioned(each, source) for each in inner)), None)

    def _route(self, node: Expr, source: str) -> Route | None:
        """Return where the value of `node` stands in the object, or would if it were there."""
        if node.kind in ("entry", "entry?", "item?"):  # these have no value of their own
            return None
        value = self._value(node, source)
        if id(value) in self._routes:
            return self._routes[id(value)]
        if node.kind == "name":
            formula = self._request.formulas.get(node.value)
            if formula:
                return self._route(formula.tree, formula.source)
            return self._loop_routes.get(node.value)
        if node.kind == "method" and node.value in ("orValue", "value"):
            return self._route(node.children[0], source)
        if node.kind == "conditional":
            test, then, otherwise = node.children
            return self._route(then if self._value(test, source) is True else otherwise, source)
        if node.kind not in _ACCESS or (outer := self._route(node.children[0], source)) is None:
            return None
        key = (
            node.value if node.kind.startswith("select") else self._value(node.children[1], source)
        )
        return (*outer, key) if type(key) in (str, int) else outer

    def _value(self, node: Expr, source: str) -> Value:
        try:
            value = _compiled(node, source)(self._request)
        except CelLimitError:
            raise
        except CelError:
            return ABSENT
        return value.value if type(value) is Optional else value
