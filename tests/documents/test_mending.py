"""Edits on one document: the text before, and the text after."""

import json
import random

import pytest

from policycheck.engine.documents.editing.mending import NO_EFFECT, SHARED, Mending
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import INTO_YAML


def route(path):
    return tuple(int(step) if step.isdigit() else step for step in path.split("."))


def put(path, value):
    return Edit("set", route(path), value)


def drop(path):
    return Edit("remove", route(path))


def rename(path, key):
    return Edit("rename", route(path), key)


def quote(path):
    return Edit("quote", route(path))


def mend(text, *repairs):
    (document,) = split(Source("a", text))
    listed = (each if type(each) is list else [each] for each in repairs)
    return Mending(document, dict(enumerate(map(tuple, listed))))


CHANGES = [
    ("a:   x   # why\nb: 1\n", [put("a", "z")], "a:   z   # why\nb: 1\n"),
    ("a: 'x'\nb: \"x\"\n", [put("a", "it's"), put("b", "z")], "a: 'it''s'\nb: \"z\"\n"),
    ("a: x\nb: x\nc: x\n", [put("a", "on"), put("b", "1.0"), put("c", "2024-01-01")],
     'a: "on"\nb: "1.0"\nc: "2024-01-01"\n'),
    ("a: x\n", [put("a", "p: q #r\n\x1b\u2028")], 'a: "p: q #r\\n\\u001b\\u2028"\n'),
    ("a: '1'\nb: 1\n", [put("a", 1.0), put("b", True)], "a: 1\nb: true\n"),
    ("é: 😀\na: x\n", [put("a", "z")], "é: 😀\na: z\n"),
    ("a: # later\nb:\n", [put("a", 1), put("b.c", 2)], "a: 1 # later\nb: {c: 2}\n"),
    ("a: !!int 1\n", [put("a", "x")], "a: x\n"),
    ("a: | # why\n  x\n\nb: 1\n", [put("a", "x")], "a: x # why\n\nb: 1\n"),
    ("a: # why\n  b: 1\nc: 1\n", [put("a", 2)], "a: 2 # why\nc: 1\n"),
    ("a:\n  b: 1 # one\n  c: 2\n  d: 3\n", [put("a", {"b": 1, "c": 5})],
     "a:\n  b: 1 # one\n  c: 5\n"),
    ("a:\n- x # 1\n- w # 2\n- z # 3\n", [put("a", ["x", "z"])], "a:\n- x # 1\n- z # 3\n"),
    ("a:\n- x\n", [put("a", ["x", "z", "z"])], "a:\n- x\n- z\n- z\n"),
    ("a:\n    b: 1 # why\n# next\nc: 1\n", [put("a.d.e", ["x"])],
     "a:\n    b: 1 # why\n    d:\n      e:\n        - x\n# next\nc: 1\n"),
    ("a: 1", [put("b", 2), put("c", 3)], "a: 1\nb: 2\nc: 3"),
    ("a: 1\n", [put("b.c", 2), put("b.d", 3)], "a: 1\nb:\n  c: 2\n  d: 3\n"),
    ("a:\n- b: |\n    x\n\n- c\n", [put("a.0.d", 1)], "a:\n- b: |\n    x\n  d: 1\n\n- c\n"),
    ("a: {b: 1}\nc: {}\n", [put("a.d", "x:z"), put("c.e", 1), put("c.f", 2)],
     'a: {b: 1, d: "x:z"}\nc: {e: 1, f: 2}\n'),
    ("a: yes # why\nb: 1.10\nc: [010]\n", [quote("a"), quote("b"), quote("c.0")],
     'a: "yes" # why\nb: "1.10"\nc: ["010"]\n'),
    ("a: 'x'\nb: 1\n", [quote("b")], "a: 'x'\nb: '1'\n"),
    ("a: &p 1\nb: *p\n", [quote("a"), quote("b")], 'a: &p "1"\nb: *p\n'),
    ("a: &p {x: 1}\nb: *p\nc: 1\n", [quote("a.x"), quote("b.x"), put("c.d", 1)],
     'a: &p {x: "1"}\nb: *p\nc: 1\n'),
    ("a: &p {x: 1}\nb:\n  <<: *p\n", [put("b.z", 1)], "a: &p {x: 1}\nb:\n  <<: *p\n  z: 1\n"),
    ("# top\na: 1 # gone\n# stays\nb: 2\n", [drop("a")], "# top\n# stays\nb: 2\n"),
    ("a: 1\nb:\n  c: |\n    x\n\nd: 1\n", [drop("b")], "a: 1\n\nd: 1\n"),
    ("a: 1\nb: 2", [drop("b")], "a: 1"),
    ("a: # why\n  b: 1\n  c: 2\nd: 1\n", [drop("a.b"), drop("a.c")], "a: {} # why\nd: 1\n"),
    ("a:\n- b: 1\n  c: 2\n- d: 1\n", [drop("a.0.b"), drop("a.1.d")], "a:\n- c: 2\n- {}\n"),
    ("a:\n- p\n# - q\n- r\n- s\n", [drop("a.0"), drop("a.1"), put("a.2", "t")], "a:\n# - q\n- t\n"),
    ("a:\n- p\n- q\nb: 1\n", [drop("a.0"), drop("a.1")], "a: []\nb: 1\n"),
    ("a: {b: 1, c: 2, d: 3}\n", [drop("a.b"), drop("a.d")], "a: {c: 2}\n"),
    ("a: [1, 2, 3]\n", [drop("a.1"), drop("a.2")], "a: [1]\n"),
    ("'a': 1 # why\nb: 2\n", [rename("a", "c"), rename("b", "on")], "'c': 1 # why\n\"on\": 2\n"),
    ("a: {b: 1}\n", [[rename("a", "c"), put("c.b", 2)]], "c: {b: 2}\n"),
    ("a: 1\n", [[put("a", 2), rename("x", "z"), drop("p.q")]], "a: 2\n"),
    ('{\n\t"a": 1,\n\t"b": "x",\n\t"c": 2\n}', [quote("a"), put("b", "z"), drop("c")],
     '{\n\t"a": "1",\n\t"b": "z"\n}'),
    ('{\n  "a": "\\ud83d\\/",\n  "b": 1\n}', [rename("b", "c"), put("d.e", "x")],
     '{\n  "a": "\\ud83d\\/",\n  "c": 1,\n  "d": {"e": "x"}\n}'),
]  # fmt: skip


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "repairs", "after"), CHANGES)
def test_only_the_bytes_concerned_change(before, repairs, after, newline):
    newline = newline if "\n" in before else "\n"
    assert mend(before.replace("\n", newline), *repairs).text == after.replace("\n", newline)


@pytest.mark.parametrize(
    ("text", "repair", "reason"),
    [
        ("a: &p 1\nb: *p\n", quote("b"), SHARED),
        ("a: &p 1\nb: *p\n", quote("a"), SHARED),
        ("a: &p 1\nb: *p\n", drop("a"), SHARED),
        ("a: &p {x: 1}\nb: {<<: *p}\n", put("b.x", 2), SHARED),
        ("a: &p {x: 1}\nb: {<<: *p, x: 2}\n", drop("b.x"), SHARED),
        ("a: 1\nb: 2\nc: 3\n", [put("c", 4), rename("a", "b")], 'the key "b" is there already'),
        ("a: 1\na: 2\nb: 1\n", drop("a"), "the document repeats a key"),
        ("a: 'b: 1'\n", Edit("set", ("a", INTO_YAML, "b"), 2), "the field is inside a string"),
        ("a: 1\n", put("a.b", 2), "there is no place for a.b"),
        ("a: []\n", put("a.3", 2), "there is no a[3]"),
        ("a: 1\n", put("a", float("nan")), "JSON cannot hold the new value"),
        ("a: 1\n", [drop("b"), rename("c", "d"), put("a", 1)], NO_EFFECT),
    ],
)
def test_what_cannot_be_mended_is_left_with_a_reason(text, repair, reason):
    mending = mend(text, repair)
    assert (mending.text, mending.made, mending.obstacles) == (text, set(), {0: reason})


def test_a_repair_that_meets_another_waits():
    mending = mend("a: {b: 1}\n", rename("a", "c"), put("a.b", 2))
    assert (mending.text, mending.made, mending.obstacles) == ("c: {b: 1}\n", {0}, {})


def _value(chance, depth=0):
    if depth > 2 or (depth and chance.random() < 0.4):
        return chance.choice([1, True, None, "x", "on", "a b", "two\nlines\n", "", "#", "- z"])
    items = [_value(chance, depth + 1) for _ in range(chance.randrange(not depth, 4))]
    return items if depth and chance.random() < 0.4 else dict(zip("abc", items, strict=False))


def _places(value, at=()):
    steps = value if type(value) is dict else range(len(value)) if type(value) is list else ()
    for step in steps:
        yield value, (*at, step)
        yield from _places(value[step], (*at, step))


@pytest.mark.parametrize("style", ["block", "mixed", "flow", "json"])
def test_any_edit_can_be_made_in_what_another_library_wrote(style):
    yaml = pytest.importorskip("yaml")
    chance = random.Random(7)
    for _ in range(200):
        value = _value(chance)
        flow = {"block": False, "flow": True}.get(style)
        text = yaml.safe_dump(value, default_flow_style=flow, width=30)
        text = json.dumps(value, indent=chance.choice([None, 2])) if style == "json" else text
        parent, at = chance.choice(list(_places(value)))
        action, new = chance.choice(["set", "remove", "add"]), _value(chance, 1)
        if action == "remove":
            del parent[at[-1]]
        elif action == "set":
            parent[at[-1]] = new
        elif type(parent) is list:
            at = (*at[:-1], len(parent))
            parent.append(new)
        else:
            at, parent["new"] = (*at[:-1], "new"), new
        edit = Edit("remove" if action == "remove" else "set", at, new)
        assert yaml.safe_load(mend(text, edit).text) == value, (text, edit)
