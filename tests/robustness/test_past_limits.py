"""Past a limit the answer is a refusal that names it, and never a pass."""

import json
import os
import runpy
import socket
from pathlib import Path

import pytest

import policycheck
from policycheck.engine.cel import budget
from policycheck.engine.documents import files

pytestmark = pytest.mark.slow

HOSTILE = runpy.run_path(str(Path(__file__).with_name("hostile.py")))
CASES, WIDGET = HOSTILE["CASES"], HOSTILE["WIDGET"]


@pytest.mark.parametrize(("name", "make", "code", "words"), CASES, ids=[c[0] for c in CASES])
def test_the_answer_names_the_limit(run, write, name, make, code, words):
    texts, arguments = make()
    for file, text in texts.items():
        write(file, text.encode())
    smaller = "from policycheck.engine.cel import budget; budget.OBJECT_LIMIT //= 10"
    if words == HOSTILE["STEPS"]:  # the same end, sooner
        ended, said = run(*arguments, prelude=smaller)
        words = "1,200,000 steps"
    else:
        ended, said = run(*arguments)
    assert ended == code and words in said


def test_endless_input_is_cut_off(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 2**20)
    endless = type("Endless", (), {"read": lambda self, size: b"y\n" * (size // 2)})
    monkeypatch.setattr("sys.stdin", type("Stdin", (), {"buffer": endless()}))
    with pytest.raises(policycheck.UsageError, match="<stdin>: is larger than 1 MB"):
        policycheck.check("-", config=False)


def test_each_object_has_steps_of_its_own(judge, monkeypatch):
    monkeypatch.setattr(budget, "OBJECT_LIMIT", 10_000)
    body = "rules: [{id: r, each: 'lists.range(self.size)', assert: 'item >= 0'}]"
    sizes = [500, 500, 5000, 500]
    found = judge(body, "---\n".join(f"{WIDGET}size: {size}\n" for size in sizes))
    assert [(each.rule, each.line) for each in found] == [("limit/unfinished", 11)]


def test_an_unfinished_check_cannot_be_suppressed(cli, write, policy):
    policy("rules: [{id: r, severity: note, each: 'lists.range(2000000)', assert: 'true'}]")
    write("m.yaml", f"# policycheck: ignore *\n{WIDGET}")
    done = cli("m.yaml", "-p", "own.yaml", "--select", "own", "--write-baseline", "known.json")
    assert done.returncode == 1 and "limit/unfinished" in done.stdout


@pytest.mark.parametrize(
    "use",
    ["rules: [{id: r, schema: SCHEMA}]", "kinds: [{apiVersion: x.io/v1, kind: W, schema: SCHEMA}]"],
)
def test_a_reference_never_fetches_or_leaves_the_folder(cli, write, policy, tmp_path, use):
    outside = tmp_path / write("rules-beside/s.json", "{}")
    write("m.yaml", WIDGET), write("rules/s.json", "{}"), os.symlink(outside, "rules/link")

    def check(reference):
        policy(use.replace("SCHEMA", json.dumps({"$ref": reference})), "rules/own.yaml")
        return cli("m.yaml", "--policy", "rules/own.yaml")

    assert check("s.json").returncode == 0
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/s.json"
        for reference in (
            address,
            "../rules-beside/s.json",
            str(outside),
            outside.as_uri(),
            "link",
        ):
            done = check(reference)
            said = done.stdout + done.stderr
            assert done.returncode and ("is outside" in said or "nothing is fetched" in said)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "beside",
    [
        {"properties": {"a": {}}, "patternProperties": {"^b": {}}},
        {"allOf": [{"properties": {"a": {}}}], "$ref": "#/$defs/b"},
        {"anyOf": [{"properties": {"a": {"const": 1}}}, {"properties": {"b": {"const": 1}}}]},
        {"if": {"properties": {"a": {"const": 1}}}, "then": {"$ref": "#/$defs/b"}},
        {"properties": {"a": {}}, "dependentSchemas": {"a": {"properties": {"c": {}}}}},
        {"allOf": [{"additionalProperties": {"const": 1}}]},
    ],
)
def test_our_unevaluated_properties_agrees_with_the_library(beside):
    from jsonschema import Draft202012Validator

    from policycheck.engine.policy.json_schema import findings_in, validator_for

    schema = beside | {"unevaluatedProperties": False, "$defs": {"b": {"properties": {"b": {}}}}}
    ours, theirs = validator_for(schema, "."), Draft202012Validator(schema)
    for keys in ("", "a", "b", "c", "ab", "ac", "abc"):
        for value in (dict.fromkeys(keys, 1), dict(zip(keys, (1, 2, 1), strict=False))):
            assert (not findings_in(value, ours)) == theirs.is_valid(value)


@pytest.mark.parametrize("value", ["hunter2hunter2", "*shared"])
def test_a_long_list_shows_no_value_of_its_secrets(cli, write, value):
    head = "- apiVersion: v1\n  kind: {}\n  metadata:\n    name: {}\n"
    filler = head.format("ConfigMap", "Wrong") + f"  data:\n    a: {'x' * 100_000}\n"
    lender = head.format("ConfigMap", "a") + "  data:\n    a b: &shared hunter3hunter3\n"
    secret = head.format("Secret", "a") + f"  stringData:\n    a b: {value}\n"
    done = cli(write("m.yaml", f"apiVersion: v1\nkind: List\nitems:\n{filler}{lender}{secret}"))
    assert "3 errors" in done.stdout and "hunter2" not in done.stdout
    is_apart = value != "*shared"
    assert ("name: Wrong" in done.stdout) == ("hunter3" in done.stdout) == is_apart


@pytest.mark.parametrize("kind", ["ConfigMap", "*kind"])
def test_a_long_list_gives_the_old_state_item_by_item(kind):
    item = "- apiVersion: v1\n  kind: {}\n  metadata: {{name: {}}}\n  immutable: true\n"
    filler = item.format("Secret", "a") + f"  type: &kind ConfigMap\n  x: {'x' * 100_000}\n"
    old = f"apiVersion: v1\nkind: List\nitems:\n{filler}{item.format(kind, 'a')}"
    new = HOSTILE["MAP"] + "immutable: true\ndata: {a: b}\n"
    assert [each.path[:4] for each in policycheck.check_text(new, old=old).violations] == ["data"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_run_holds_only_so_many_violations(run, write, jobs):
    lower = "from policycheck.engine.check import tally; tally.MAX_VIOLATIONS = 5"
    for count, code in ((5, 1), (6, 2)):
        write("m.yaml", (HOSTILE["MAP"].replace("name: a", "name: A") + "---\n") * count)
        ended, said = run("m.yaml", "--jobs", jobs, prelude=lower)
        assert ended == code and ("6 are kubernetes/name-syntax" in said) == (code == 2)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("parts that double", "too intricate to lint: the part"),
        ("lets that fail twice", "too intricate to lint: an expression"),
        ("a chain of functions", "too intricate to lint: its parts, lets or functions"),
        ("JSON Schema: doubling", "this schema cannot be applied"),
        ("lets that double", "1 file"),
        ("lets that nest", "1 file"),
    ],
)
def test_lint_ends_too(run, write, name, words):
    texts, _ = next(make for each, make, _, _ in CASES if each == name)()
    assert words in run("lint", write("p.yaml", texts["p.yaml"]))[1]
