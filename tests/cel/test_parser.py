import json
import subprocess
import sys

import pytest

from policycheck.engine.cel.errors import CelSyntaxError, with_caret
from policycheck.engine.cel.parser import export_trees, parse
from policycheck.engine.cel.tree import Expr, map_children, unparse, walk


@pytest.mark.parametrize(
    ("marked", "message", "hint"),
    [
        ("^", "the expression is empty", ""),
        ("a &&^", 'a value must follow "&&"', ""),
        ("^== 1", 'a value must precede "=="', ""),
        ("f^(a, [1]", 'this "(" is not closed', 'add ")"'),
        ("f([1^)", 'expected "]" before ")"', ""),
        ("a^)", '")" closes nothing', ""),
        ("a ^= 1", "'=' has no meaning here", "=="),
        ("a ^and b", "an operator is missing before and", "&&"),
        ("not ^a", "an operator is missing before a", "write !"),
        ("[1 ^2]", "an operator or a comma is missing before 2", ""),
        ("a ? b^", 'a ":" is missing here', "condition ? a : b"),
        ("a == ^'b", "this string is not closed", ""),
        ("'a^\\.b'", "\\. is not an escape sequence", "raw string"),
        ("a.^in", 'a field name must follow "."', "['in']"),
        ("^namespace", '"namespace" is a reserved word', ""),
        ("^9223372036854775808", "this number does not fit in 64 bits", ""),
        ("has(^a['b'])", "has() needs a field selection", "'key' in map"),
        ("a.all(^1, true)", "all() needs a name for its variable here", ""),
    ],
)
def test_a_syntax_error_is_placed_and_plain(failure, marked, message, hint):
    error = failure(marked.replace("^", ""))
    assert isinstance(error, CelSyntaxError)
    assert (error.message, error.offset) == (message, marked.index("^"))
    assert hint in (error.hint or "")


def test_the_caret_stands_under_the_fault():
    assert with_caret("a &&\n\tb = 1\n", 8) == " b = 1\n   ^"


def test_each_node_knows_its_text():
    source = "(a + 1).f(b.?c)[0]"
    texts = [source[node.start : node.end] for node in walk(parse(source))]
    assert texts == [source, "(a + 1).f(b.?c)", "(a + 1)", "a", "1", "b.?c", "b", "0"]


def test_a_rewritten_tree_prints_with_the_parentheses_it_needs():
    def substitute(node):
        return parse("x || y") if node[:2] == ("name", "a") else map_children(node, substitute)

    assert unparse(substitute(parse("!a && a.f(a)"))) == "!(x || y) && (x || y).f(x || y)"
    assert unparse(Expr("literal", "it's\n\x00")) == r"'it\'s\n\u0000'"


def test_later_runs_import_neither_lark_nor_cel_python():
    source = "[?a.?b, 1u, b'x', 1.0, {'k': null}].all(x, x != 1 || true)"
    script = """
import json, sys
from policycheck.engine.cel import grammar, parser
parser.preload_trees(json.loads(sys.argv[1]))
print(repr(parser.parse(sys.argv[2])), grammar.tables.cache_info().currsize)
print(parser.parse("1 + 1").kind, {"lark", "celpy", "re2"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, json.dumps(export_trees([source, "1 +"])), source]
    subprocess.run(command, check=True, capture_output=True)  # fills the cache
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert output == f"{parse(source)!r} 0\nbinary set()\n"
