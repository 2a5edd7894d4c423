"""LALR tables for cel-python's grammar, extended to the syntax that Kubernetes takes.

lark builds the tables once. They are cached as plain data, so later runs import neither package.
"""

import os
from functools import cache
from typing import NamedTuple

from policycheck.engine.model.cache import cached
from policycheck.engine.model.route import Value

_EXTENSIONS = """
%declare QUOTED_NAME
%extend member: member_optional_dot | member_optional_index
%extend member_dot: member "." QUOTED_NAME
member_optional_dot: member "." "?" (IDENT | QUOTED_NAME)
member_optional_index: member "[" "?" expr "]"
%override exprlist: expr | exprlist "," expr
%override list_lit: "[" [items] [","] "]"
%override map_lit: "{" [mapinits] [","] "}"
%override mapinits: entry | mapinits "," entry
items: item | items "," item
item: ["?"] expr
entry: ["?"] expr ":" expr
"""


class Tables(NamedTuple):
    """`actions[state][symbol]` is the next state or, if negative, `~index` of a rule.

    A rule is its name and its number of symbols. Punctuation is named by its own text.
    """

    actions: list[dict[str, int]]
    rules: list[tuple[str, int]]
    start: int
    end: int


@cache
def tables() -> Tables:
    from importlib.util import find_spec

    spec = find_spec("celpy")  # finds the package without importing it, which takes 150 ms
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("cel-python is not installed", name="celpy")
    with open(os.path.join(os.path.dirname(spec.origin), "cel.lark"), encoding="utf-8") as file:
        grammar = file.read() + _EXTENSIONS
    return Tables(*cached("grammar", grammar.encode(), lambda: _build(grammar)))


def _build(grammar: str) -> Value:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark = Lark(grammar, parser="lalr", lexer="basic", start="expr", maybe_placeholders=False)
    table = lark.parse_interactive("").parser_state.parse_conf.parse_table
    spelling = {t.name: t.pattern.value for t in lark.terminals if t.pattern.type == "str"}
    spelling.pop("NULL_LIT")
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    actions = [
        {
            spelling.get(symbol, symbol): target if action is Shift else ~numbers[target]
            for symbol, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    rules = [(rule.origin.name, len(rule.expansion)) for rule in lark.rules]
    return [actions, rules, table.start_states["expr"], table.end_states["expr"]]
