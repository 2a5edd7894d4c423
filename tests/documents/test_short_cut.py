"""The line-by-line reader gives the parser's values, or leaves the document to the parser."""

import os
import random
from pathlib import Path

from policycheck.engine.documents.blocks import read_blocks
from policycheck.engine.documents.builder import build_yaml
from policycheck.engine.documents.source import Parsed, ReadError
from policycheck.engine.model.route import ABSENT

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "5000"))
KEYS = [*"abcdef", "a.b/c", "on", "1", '"q"', "<<", "a b", "? k", "&x k", "null", "é"]
VALUES = [
    *["", "", "x", "1", "0755", "1.0", "no", "~", ".inf", "-1", "--a=b", "-", "a b", "a:b", "a:"],
    *["a: b", "a #c", "a#c", "#c", "'q'", "'q''r'", '"q"', '"\\n"', '"q" #c', '"q"#c', '"open'],
    *['shut"', "[]", "{}", "[a, 'b', 1]", "[a,]", "{a: 1, b: c}", "{a: 1, a: 2}", "{a}", "[a: b]"],
    *["[a", "]", "[a] #]", "|", "|-", ">+", "|2", "&x", "&x v", "*x", "!!str 1", "!!map", "? a"],
    *["é", "a\tb", "\u2028x", "\x85", "x\xa0", "- x", "...", "%", "@", "{on: 1}", "[.inf]", "{ }"],
]


def block(chance, indent, depth):
    is_list = depth > 0 and chance.random() < 0.35
    for key in chance.sample(KEYS[:7], chance.randint(1, 3)):
        key = chance.choice(KEYS) if chance.random() < 0.05 else key
        dash = chance.choice(["- ", "- ", "-   "]) if is_list else ""
        head = " " * indent + dash + ("" if is_list and chance.random() < 0.4 else f"{key}: ")
        if depth < 3 and chance.random() < 0.4:
            yield head.rstrip()
            yield from block(chance, indent + len(dash) + chance.choice([0, 1, 2, 2]), depth + 1)
        elif chance.random() < 0.1:
            yield head + chance.choice(["|", "|-", "| ", "|+"])
            for _ in range(chance.randint(0, 3)):
                depths = [0, *[indent + len(dash) + 2] * 5, indent + 1, indent + 6]
                yield " " * chance.choice(depths) + chance.choice(VALUES)
        else:
            yield head + chance.choice(VALUES if chance.random() < 0.3 else VALUES[:8])
        if chance.random() < 0.08:
            yield " " * chance.randint(0, indent + 4) + chance.choice([*VALUES, "\t", "# c"])


def parsed(text):
    try:
        return build_yaml(text)
    except ReadError as error:
        return error


def assert_agrees(text):
    value = read_blocks(text, build_yaml)
    if value is not ABSENT:
        assert repr(parsed(text)) == repr(Parsed(value)), repr(text)
    return value is not ABSENT


def test_generated_documents():
    chance = random.Random(1)
    taken = 0
    for _ in range(ROUNDS):
        line_end = chance.choice(["\n", "\n", "\r\n"])
        text = line_end.join(block(chance, chance.choice([0, 0, 1]), 0))
        taken += assert_agrees(text + chance.choice([line_end, "", line_end * 2]))
    assert taken > ROUNDS / 4


def test_the_packs_and_their_examples():
    files = (Path(__file__).parents[2] / "policies").rglob("*.yaml")
    documents = [each for file in files for each in file.read_text("utf-8").split("\n---\n")]
    assert sum(map(assert_agrees, documents)) > len(documents) / 2
