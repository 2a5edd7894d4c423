"""Generated expressions, from fixed seeds."""

import random
import re

import pytest

from policycheck.engine.cel.checker import check
from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.cost import estimate_cost
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import entries, overloads
from policycheck.engine.cel.library.table import function_names as names_in
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import unparse, walk
from policycheck.engine.cel.types import DYN, INT
from policycheck.engine.cel.values import kind_of, to_json

# Each type's leaves and compounds, on which Kubernetes and the specification agree.
# <I> is an int, <U> a uint, <D> a double, <S> a string, <B> a bool, <L> a list and <M> a map.
GRAMMAR = {
    "I": (
        "0;1;2;-3;7;9223372036854775807;-9223372036854775808;x",
        (
            "(<I> + <I>);(<I> - <I>);(<I> * <I>);(<I> / <I>);(<I> % <I>);-(<I>);"
            "size(<S>);size(<L>);<L>[<I>];<M>[<S>];<M>.a;"
            "<M>.?a.orValue(<I>);<L>[?<I>].orValue(<I>);(<B> ? <I> : <I>);"
            "int(<U> + 0u);<M>[?<S>].optMap(x, <I>).orValue(<I>);cel.bind(x, <I>, <I>)"
        ),
    ),
    "U": ("0u;1u;5u;18446744073709551615u", "(<U> + <U>);(<U> - <U>);(<U> / <U>);uint(<I> + 0)"),
    "D": ("0.5;-1.5;2.0;1e10", "(<D> + <D>);(<D> * <D>);(<D> / 4.0);-(<D>);double(size(<S>))"),
    "S": ("'';'a';'b';'ab';'é😀'", "(<S> + <S>);string(<I>);string(<U>);(<B> ? <S> : <S>)"),
    "B": (
        "true;false",
        (
            "(<B> && <B>);(<B> || <B>);!(<B>);(<I> < <I>);(<I> == <I>);(<U> >= <U>);(<S> <= <S>);"
            "(<D> > <D>);(dyn(size(<L>)) == <D>);(<L> == <L>);(<M> != <M>);(dyn(<B>) == <I>);"
            "(<I> in <L>);(<S> in <M>);has(<M>.a);<L>.all(x, <B>);<L>.exists(x, <B>);"
            "<L>.exists_one(x, <B>);<S>.contains(<S>);<S>.startsWith(<S>);<S>.matches('^a*b?$')"
        ),
    ),
    "L": ("[1, 2, 0];[7]", "[<I>, <I>];(<L> + <L>);<L>.map(x, <I>);<L>.filter(x, <B>)"),
    "M": ("{'a': 1, 'b': 0};{'ab': 2}", "{<S>: <I>};{?'a': <L>[?<I>], 'b': <I>}"),
}
VALUES = """
0;-1;3;9223372036854775807;-9223372036854775808;1u;0.5;1e308;(0.0 / 0.0);(1.0 / 0.0);true;null;int
'';'a';'%s %d %.2f';'(';'1.2.3';'1h';'1e9';'/a?b=%';'::1/8';'é\\x00';'+25:99';'.';b'\\xff'
[];[1, 'a'];[[null]];['a', 'b'];[optional.none()];[0.5, 0.0 / 0.0];{};{true: 1, 'a': {}}
{'a': 'int'};optional.of(1);optional.none();duration('-1ns');timestamp('0001-01-01T00:00:00Z')
timestamp('9999-12-31T23:59:59+23:00');quantity('1e999999');quantity('-1.5Ki');semver('1.0.0-a')
url('a://b:1/%2f?c');ip('::1');cidr('1.2.3.4/0');format.uri();withDefault({}, 1)
"""
PIECES = (
    *"()[]{}.,?:!-+*/%<>'\"\\`\n #é\ud800",
    *("==", "&&", "||", " in ", "'''", "//", ".?", "r'", "b'", "0x", "1", "1u", "1.5e3", "null"),
    *("x", "self", "has(", ".all(x,", ".map(x,", "cel.bind(x,", "size(", ".orValue(", "int", "\\u"),
)


def generate(chance, kind, depth):
    leaves, compounds = GRAMMAR[kind]
    form = chance.choice((compounds if depth and chance.random() < 0.85 else leaves).split(";"))
    return re.sub("<([A-Z])>", lambda hole: generate(chance, hole[1], depth - 1), form)


def expressions(seed, count):
    chance = random.Random(seed)
    return [generate(chance, chance.choice("IUDSBBBLM"), 3) for _ in range(count)]


def outcome(cel, source, **variables):
    try:
        return repr(to_json(cel(source, **variables)))
    except CelError:
        return "error"


def test_results_agree_with_cel_expr_python(cel):
    peer = pytest.importorskip("cel_expr_python.cel")
    config = peer.NewEnvConfigFromYaml("extensions: [{name: optional}, {name: bindings}]")
    env = peer.NewEnv(config=config, variables={"x": peer.Type.INT})
    errors = 0
    for source in expressions(1, 1000):
        result = env.compile(source).eval(data={"x": 4})
        fails = result.type() == peer.Type.ERROR
        errors += fails
        ours = outcome(cel, source, x=4)
        assert (ours == "error") == fails, source
        if not fails:
            value, expected = cel(source, x=4), result.plain_value()
            assert value == expected and (type(value) is bool) == (type(expected) is bool), source
    assert 100 < errors < 700


def test_generated_expressions_type_check_and_survive_printing():
    for source in expressions(2, 300):
        assert check(source, Environment("selector"), {"x": INT}).faults == [], source
        shapes = [[node[:2] for node in walk(parse(s))] for s in (source, unparse(parse(source)))]
        assert shapes[0] == shapes[1], source


def test_arbitrary_text_gives_a_value_or_a_cel_error(cel):
    chance = random.Random(3)
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 8))) for _ in range(4000)]
    for source in expressions(4, 1500):
        cut = chance.randrange(len(source))
        texts.append(source[:cut] + chance.choice(PIECES) + source[cut + chance.randrange(3) :])
    values = 0
    for text in texts:
        values += outcome(cel, text, x=1, self={"x": [1]}) != "error"
        for env in (Environment("policy"), Environment("kubernetes")):
            checked = check(text, env, {"x": DYN})
            assert all(0 <= fault.offset <= len(text) for fault in checked.faults)
            assert checked.faults or estimate_cost(checked, env, {"x": DYN}) >= 0
    assert values > 100


def test_every_function_takes_any_arguments_without_another_exception(cel):
    chance = random.Random(5)
    sources = VALUES.strip().replace("\n", ";").split(";")
    values = [cel(source) for source in sources]
    by_kind = {}
    for value in values:
        by_kind.setdefault(kind_of(value), []).append(value)
    worked = set()
    for name in sorted(names_in("policy")):
        for overload in overloads(name, "policy"):
            letters = "abcdef"[: len(overload.parameters)]
            listed = ", ".join(letters[overload.is_method :])
            call = f"{'a.' * overload.is_method}{name}({listed})"
            pools = [by_kind.get(p.partition("<")[0], values) for p in overload.parameters]
            for _ in range(40):
                arguments = dict(zip(letters, map(chance.choice, pools), strict=True))
                if outcome(cel, call, **arguments) != "error":
                    worked.add(overload.entry)
    # The others need a set of objects around them, or CRDs for arguments.
    plain = {e for e in entries() if not e.activation and "cel.library" in e.run.__module__}
    assert len(worked & plain) > 0.9 * len(plain)


def test_every_operator_takes_any_operands_without_another_exception():
    env = Environment()
    sources = VALUES.strip().replace("\n", ";").split(";")
    values = [compile_expression(source, env)({}) for source in sources]
    forms = [f"a {sign} b" for sign in ("+", "-", "*", "/", "%", "<", "==", "!=", "in", "||")]
    forms += ["a[b]", "a[?b]", "{a: b}", "a.map(x, -b)", "a.transformMapEntry(k, v, b)"]
    forms += ["a.all(k, v, v.?c.d.orValue(b))", "a.sortBy(x, x == b ? x : b)", "has(a.c) ? 1 : b.c"]
    for form in forms:
        evaluate = compile_expression(form, env)
        results = [outcome(evaluate, {"a": a, "b": b}) for a in values for b in values]
        assert set(results) != {"error"}, form
