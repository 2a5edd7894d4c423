"""The command as users meet it."""

import json
from pathlib import Path

import jsonschema
import pytest

import policycheck
from policycheck.engine.model.cache import PACKAGE

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: shop}\ndata:\n  k: %s\n"
RULES = """
    match: {kind: ConfigMap}
    params: {word: bad, most: 1}
    rules:
      - {id: word, at: data.*, assert: self != params.word, message: "no ${self}", help: Mend it.}
      - {id: mild, at: data.*, severity: warning, assert: self != 'mild'}
      - {id: fixed, at: data.*, assert: self == oldSelf, message: "${path} cannot change"}
      - {id: extra, enabled: false, assert: false}
      - {id: early, requires: {kubernetes: <1.30.0}, assert: false}
"""


def rules_in(done):
    return [each["rule"] for each in done.json["violations"]]


def test_text_shows_the_line_and_the_old_value(cli, write, policy):
    new, old = write("new/a.yaml", MAP % "bad"), write("old/a.yaml", MAP % "good")
    done = cli(
        new, write("w.yaml", "{apiVersion: a/v1, kind: W}"), "--old", old, "-p", policy(RULES)
    )
    assert done.returncode == 1
    assert done.stdout == (
        "new/a.yaml:5:6: error[own/fixed]: data[k] cannot change\n"
        "  ConfigMap shop/a, data[k]\n"
        "  5 |   k: bad\n"
        '    |      ^^^ was "good" (old/a.yaml:5:6)\n'
        "\n"
        "new/a.yaml:5:6: error[own/word]: no bad\n"
        "  ConfigMap shop/a, data[k]\n"
        "  5 |   k: bad\n"
        "    |      ^^^\n"
        "  help: Mend it.\n"
        "\n"
        "Versions: kubernetes 1.34.0 (assumed)\n"
        "2 resources in 2 files: 2 errors\n"
        "Not checked: 1 W (a/v1): no schema and no rule\n"
        "Next: `policycheck sync` would cover up to 1 object more.\n"
    )


def test_json_keeps_to_its_schema_and_equals_the_api(cli, write, policy):
    done = cli(write("a.yaml", MAP % "bad"), "--policy", policy(RULES), "--format", "json")
    jsonschema.validate(done.json, json.loads(Path(PACKAGE, "schemas/report.json").read_text()))
    assert done.json == policycheck.check("a.yaml", policies="own.yaml").to_dict()
    assert done.json["violations"] == [
        {
            "rule": "own/word",
            "severity": "error",
            "message": "no bad",
            "help": "Mend it.",
            "file": "a.yaml",
            "line": 5,
            "column": 6,
            "endLine": 5,
            "endColumn": 9,
            "path": "data[k]",
            "fixable": False,
            "targets": [],
            "resource": {"apiVersion": "v1", "kind": "ConfigMap", "namespace": "shop", "name": "a"},
        }
    ]


@pytest.mark.parametrize(
    ("value", "flags", "rules", "code"),
    [
        ("good", "", [], 0),
        ("mild", "", ["own/mild"], 0),
        ("mild", "--fail-on warning", ["own/mild"], 1),
        ("bad", "--fail-on never", ["own/word"], 0),
        ("bad", "--ignore own/w*", [], 0),
        ("bad", "--select own", ["own/word"], 1),
        ("bad", "--select own/extra,own/mild", ["own/extra"], 1),
        ("bad", "--enable own/extra", ["own/extra", "own/word"], 1),
        ("good", "--param own.word=good", ["own/word"], 1),
        ("good", "--component kubernetes=v1.29", ["own/early"], 1),
        ("[]", "", ["kubernetes/field-type"], 1),
        ("[]", "--no-builtin", [], 0),
    ],
)
def test_options(cli, policy, value, flags, rules, code):
    done = cli("-", "-p", policy(RULES), "--format", "json", *flags.split(), stdin=MAP % value)
    assert (rules_in(done), done.returncode) == (rules, code)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("b.yaml", 'no such file or folder; did you mean "a.yaml"'),
        ("--select own/wrod", 'did you mean "own/word"'),
        ("--ignore word", 'did you mean "own/word"'),
        ("--param own.wrd=1", 'did you mean "own.word"'),
        ("--param most=many", "must be a number"),
        ("--param most", "NAME=VALUE"),
        ("--component kubernets=1.30", 'did you mean "kubernetes"'),
        ("--component kubernetes=new", "not a version"),
        ("--old broken.yaml", "broken.yaml:1:5"),
        ("--no-such-flag", "No such option"),
    ],
)
def test_bad_usage_exits_with_2(cli, write, policy, flags, words):
    write("broken.yaml", "a: [")
    done = cli(write("a.yaml", MAP % "a"), "-p", policy(RULES), *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_file_that_does_not_parse_is_one_violation(cli, write):
    write("d/a.yaml", "a: b: c\n---\nd: e: f\n")
    write("d/b.yaml", MAP % "1\n  k: 2")
    found = cli("d", "--format", "json").json["violations"]
    assert [(e["file"], e["line"], e["rule"], e["severity"]) for e in found] == [
        ("d/a.yaml", 1, "yaml/syntax", "error"),
        ("d/b.yaml", 6, "yaml/duplicate-key", "warning"),
        ("d/b.yaml", 6, "kubernetes/field-type", "error"),
    ]


def test_colour(cli, write):
    write("a.yaml", MAP % "1")
    assert "\x1b[1;31m" in cli("a.yaml", env={"FORCE_COLOR": "1", "NO_COLOR": ""}).stdout
    assert "\x1b" not in cli("a.yaml", env={"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout
    assert "\x1b" not in cli("a.yaml").stdout


def test_text_from_a_manifest_stays_text(cli, write, policy):
    name = write("::error::.yaml", MAP % '"\\e[2J\\n::error::x ##[group]\\u202e"')
    shown = cli(
        name, "-p", policy("rules: [{id: r, at: data.*, assert: false, message: '${self}'}]")
    )
    assert not any(line.lstrip().startswith("::") for line in shown.stdout.splitlines())
    assert not any(text in shown.stdout for text in ("\x1b", "\u202e", "##["))


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    "body",
    [
        "stringData: {k: hunter2, n: 1}",
        "data: {k: hunter2!}",
        "data:\nk: hunter2",
        "stringData: {k: hunter2, k: hunter2}",
        "stringData: {k: hunter2",
        "data: {k: aHVudGVyMg==}",
    ],
)
def test_a_secret_is_never_printed(cli, write, policy, body, form):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n%s\n"
    rules = "rules: [{id: r, at: data.*, assert: self == oldSelf, message: '${self} ${oldSelf}'}]"
    write("old.yaml", secret % "data: {k: c3dvcmRmaXNo}")
    done = cli(
        write("s.yaml", secret % body), "--old", "old.yaml", "-p", policy(rules), "--format", form
    )
    assert "s.yaml" in done.stdout
    assert not any(text in done.stdout for text in ("hunter2", "aHVudGVy", "c3dvcmRm"))


def test_the_same_name_in_two_folders_is_not_confused(write, policy):
    for tree, dev, prod in (("old", "one", "two"), ("new", "one", "three")):
        write(f"{tree}/dev/a.yaml", MAP % dev)
        write(f"{tree}/prod/a.yaml", MAP % prod)
    write("new/test/a.yaml", MAP % "four")
    found = policycheck.check("new", old="old", policies=policy(RULES)).violations
    assert [each.file for each in found] == ["new/prod/a.yaml"]


@pytest.mark.slow
def test_a_damaged_cache_costs_only_time(cli, write, policy, tmp_path):
    args = (write("a.yaml", MAP % "bad"), "-p", policy(RULES))
    env = {"POLICYCHECK_CACHE_DIR": str(tmp_path / "cache")}
    first = cli(*args, env=env).stdout
    entries = list((tmp_path / "cache").iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert entries and cli(*args, env=env).stdout == first


def test_rule_tests(cli, write, policy):
    policy(RULES)
    expect = "# case: one\n" + MAP % 'bad  # expect: word (error) "no bad"' + "# expect: none\n"
    write("own.test.yaml", expect.replace("v1", "v1  # expect: extra"))
    done = cli("test")
    assert done.returncode == 1 and "own.test.yaml:7: none" in done.stdout
    write(
        "own.test.yaml", expect.replace("v1", "v1  # expect: extra").replace("# expect: none", "")
    )
    assert cli("test").returncode == 0
