"""CEL held in a string"""

from functools import lru_cache

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Environment, Evaluator
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.values import OPTIONAL_NONE, Optional
from policycheck.engine.model.route import Value

_SELECTORS = Environment("selector")
_MAX_COST = 1_000_000
_STEPS_TO_READ_A_CHARACTER = 20


@function(
    "checkCel(string, map<string, string>) -> list<map<string, dyn>>",
    doc="Why the server would refuse the text as a device selector with these "
    "[typed variables](cel.md#cel-in-a-string): a `message` and an `offset` for each fault",
    dialects=POLICY,
    steps=30,
)
def _check_cel(source: str, variables: dict[Value, Value]) -> list[dict[str, Value]]:
    if not all(isinstance(text, str) for pair in variables.items() for text in pair):
        raise CelError("each variable needs its type as a string")
    spend(sum(map(len, variables.values())))
    return _selector_faults(source, tuple(variables.items()))


@lru_cache(maxsize=1024)
def _selector_faults(source: str, declared: tuple[tuple[str, str], ...]) -> list[dict[str, Value]]:
    from policycheck.engine.cel.checker import check
    from policycheck.engine.cel.cost import UNBOUNDED, estimate_cost
    from policycheck.engine.cel.types import BOOL, parse_type

    spend(500 + _STEPS_TO_READ_A_CHARACTER * len(source))
    variables = {name: parse_type(text) for name, text in declared}
    checked = check(source, _SELECTORS, variables, BOOL)
    spend(0)  # a budget that ran out while checking is the caller's, and no fault of the text
    if not checked.faults and (cost := estimate_cost(checked, _SELECTORS, variables)) > _MAX_COST:
        amount = "has no bound" if cost > UNBOUNDED // 100 else f"is {cost:,}"
        message = f"the expression is too complex: its estimated cost {amount}, "
        return [{"message": f"{message}and the limit is {_MAX_COST:,}", "offset": 0}]
    return [
        {"message": f"{message}; {hint}" if hint else message, "offset": offset}
        for message, offset, hint in checked.faults
    ]


@lru_cache(maxsize=1024)
def _compiled(source: str) -> Evaluator | None:
    spend(100 + _STEPS_TO_READ_A_CHARACTER * len(source))
    try:
        return compile_expression(source, _SELECTORS)
    except CelError:
        return None


@function(
    "evalCel(string, map<string, dyn>) -> optional<dyn>",
    doc="The value of the text as a device selector with these variables; none if it fails",
    dialects=POLICY,
    steps=20,
)
def _eval_cel(source: str, bindings: dict[Value, Value]) -> Optional:
    evaluate = _compiled(source)
    spend(len(source))
    try:
        return Optional(evaluate(dict(bindings))) if evaluate else OPTIONAL_NONE
    except CelLimitError:
        raise
    except CelError:
        return OPTIONAL_NONE
