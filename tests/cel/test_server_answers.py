"""The kubernetes dialect against what a real API server said."""

import json
from pathlib import Path

import pytest

from policycheck.engine.cel.checker import check
from policycheck.engine.cel.cost import estimate_cost
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.types import BOOL, DYN
from policycheck.engine.cluster.cel_types import rule_type
from policycheck.engine.cluster.schema import Mode, Schema, SchemaOrigin

KUBERNETES = Environment("kubernetes")
ANSWERS = json.loads(Path(__file__).with_name("server_answers.json").read_bytes())["answers"]
COSTS = json.loads(Path(__file__).with_name("server_costs.json").read_bytes())
# docs/cel.md lists these.
DIFFERENT = {
    "{null: 1}.size()": "error",
    "{[1]: 1}.size()": "error",
    "{dyn(0): 1, dyn(0u): 2}.size()": "error",
    "dyn(quantity('1')) == '1'": "false",
    "[quantity('1')] == dyn(['1'])": "false",
}


@pytest.mark.parametrize("source", ANSWERS)
def test_an_expression_is_refused_fails_or_gives_a_value_as_on_the_server(cel, source):
    def answer():
        if check(source, KUBERNETES, {"object": DYN}).faults:
            return "refused"
        try:
            value = cel(source, "kubernetes", object={"kind": "ConfigMap", "data": {"a": "b"}})
        except CelError:
            return "error"
        return cel("'%s'.format([[value]])", value=value)[1:-1]

    assert answer() == DIFFERENT.get(source, ANSWERS[source])


@pytest.mark.parametrize(("rule", "cost"), COSTS["costs"].items())
def test_the_estimated_cost_is_the_servers(rule, cost):
    variables = {"self": rule_type(Schema(COSTS["schema"], SchemaOrigin(Mode.CRD)))}
    checked = check(rule, KUBERNETES, variables, BOOL)
    estimate = estimate_cost(checked, KUBERNETES, variables)
    if cost == "huge":
        assert estimate > 10**9
    else:
        assert estimate == pytest.approx(cost, rel=0.03)  # the server rounds its factor
