"""The functions that only our own policies have."""

import random

import pytest

from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Environment
from policycheck.engine.model.suggest import NameTree, nearest


@pytest.mark.parametrize(
    "claim",
    [
        "same({'a': [], 'b': {'c': {}}}, null) && same({}.?a, []) && !same({'a': 0}, {})",
        "!same([1], [1, 2]) && !same({}, 1) && !same(true, 1) && same([{'a': null}], [{}])",
        "changedFields({'a': 1, 'b': [], 'c': 1}, {'a': 2, 'c': 1, 'd': 1}) == ['a', 'd']",
        "without({'a': 1, 'b': 2}, ['a']) == {'b': 2} && merge({'a': 1}, {'a': 2}) == {'a': 2}",
        "byField([{'n': 'a', 'v': 1}, {'n': 'a'}, {}, 1], 'n') == {'a': {'n': 'a', 'v': 1}}",
        "parseYaml('a: no').value() == {'a': false} && !parseYaml('a: [').hasValue()",
        "isJson('[1]') && isJson(b'1') && !isJson('NaN') && !isJson(b'\\xff') && !isJson('')",
        "toJson({'b': 1, 'a': [true]}) == '{\"a\":[true],\"b\":1}'",
        "isBase64('') && isBase64('aG\\nk=') && !isBase64('aGk') && !isBase64('a-_=')",
        "isDuration('1h30m') && isDuration('0') && !isDuration('1d') && !isDuration('5')",
        "parseFlags(['-a', '--b=1', '--c', '2', 'x', '--d'], ['a']) == [{'name': 'a', 'index': 0},"
        " {'name': 'b', 'index': 1, 'value': '1'}, {'name': 'c', 'index': 2, 'value': '2'}]",
        "parseFlags(['--', '-a'], []) == [] && !has(parseFlags(['-a'], [])[0].value)",
        "matchesSelector({}, {}) && !matchesSelector({'matchLabels': {'a': 'b'}}, {'a': 'c'})",
        "matchesSelector({'matchExpressions': [{'key': 'a', 'operator': 'NotIn'}]}, {})",
        "!matchesSelector({'matchExpressions': [{'key': 'a', 'operator': 'Exists'}]}, {})",
        "['5/15 * ? JAN mon-fri', '1,,2 +5 *-5 2 0', '@every -1s'].all(s, cronError(s) == '')",
        "['* * * * 7', '*/0 * * * *', '* * 0 * *', '2-1 * * * *', '* * * *', '* * L * *',"
        " '@reboot', '@every 1d', '@daily '].all(s, cronError(s) != '')",
        "isTimeZone('US/Pacific') && isTimeZone('UTC') && !isTimeZone('utc') && !isTimeZone('')",
        "glob('a*[0-9]?', 'abc1x') && !glob('a*', 'ba') && glob('[^a]', 'b')",
        "inRange('v1.2', '>=1.2.0 <2.0.0') && !inRange('latest', '>=0.0.0')",
        "nearest('gpu-clas', ['gpu-class']).value() == 'gpu-class'",
        "!nearest('gpu', ['gpu', 'network']).hasValue()",
    ],
)
def test_claim(claim):
    assert compile_expression(claim, Environment("policy"))({}) is True


def test_a_tree_of_names_finds_what_a_list_does():
    chance, found = random.Random(1), 0
    for _ in range(300):
        word, *names = ("".join(chance.choices("aAb-", k=chance.randint(1, 9))) for _ in range(30))
        assert NameTree(names).nearest(word) == nearest(word, names), (word, names)
        found += nearest(word, names) is not None
    assert 50 < found < 290
