"""The config, ignores and baselines."""

import json
from pathlib import Path

import pytest

import policycheck

RULES = """
    match: {kind: ConfigMap}
    params: {word: bad}
    rules:
      - {id: word, at: data.*, assert: self != params.word}
      - {id: fixed, at: data.*, assert: self == oldSelf}
      - {id: alone, enabled: false, assert: "size(objects('', 'ConfigMap')) == 1"}
"""
HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
BAD = HEAD + "data:\n  a: bad\n  b: bad\n"


@pytest.fixture(autouse=True)
def configured(write, policy):
    policy(RULES, "rules/own.yaml")
    write(".policycheck.yaml", "policies: [rules]\nignore: [target/repeated-object]")


def test_the_config_is_found_upwards_and_flags_win(found, write):
    write(".policycheck.yaml", "policies: [rules]\nparams: {own.word: worse}")
    write("k8s/app/a.yaml", HEAD + "data: {a: worse}")
    assert found(".", cwd="k8s/app") == [("a.yaml", 5, "own/word")]
    assert found("k8s", "--param", "own.word=bad") == []
    assert found("k8s", "--no-config") == []


def test_excludes_severities_and_sets(cli, write):
    config = """
        policies: [rules]
        enable: [own/alone]
        exclude: [vendor/]
        severities:
          - {rules: own, severity: warning}
          - {rules: own/word, paths: [one/], severity: off}
        sets: {all: [one/, two/]}
    """
    write(".policycheck.yaml", config)
    for folder in ("one", "two", "three", "three/vendor"):
        write(f"{folder}/a.yaml", HEAD.replace("name: a", f"name: {folder}") + "data: {a: bad}")
    done = cli(".", "--format", "json")
    assert [(e["file"], e["rule"], e["severity"]) for e in done.json["violations"]] == [
        ("one/a.yaml", "own/alone", "warning"),
        ("three/a.yaml", "own/word", "warning"),
        ("two/a.yaml", "own/alone", "warning"),
        ("two/a.yaml", "own/word", "warning"),
    ]
    assert (done.returncode, done.json["summary"]["suppressed"]) == (0, 1)


@pytest.mark.parametrize(
    ("config", "place", "words"),
    [
        ("exclud: [a]", "1:1", 'did you mean "exclude"'),
        ("render: true", "1:1", "unknown key"),
        ("components:\n  kubernetes: 1.30", "2:15", "Quote it"),
        ("components:\n  kubernets: '1.30'", "2:14", 'did you mean "kubernetes"'),
        ("ignore: [kubernetes, nope]", "1:22", "no rule or policy"),
        ("policies: [nowhere]", "1:12", "no such file"),
    ],
)
def test_a_broken_config_stops_at_its_line(cli, write, config, place, words):
    write(".policycheck.yaml", config)
    done = cli(write("a.yaml", HEAD))
    assert done.returncode == 2
    assert done.stderr.startswith(f".policycheck.yaml:{place}:") and words in done.stderr


IGNORE = "# policycheck: ignore"
ONE = HEAD + "data: {a: bad}"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (BAD.replace("a: bad", f"a: bad  {IGNORE} own/word -- why"), [(7, "own/word")]),
        (BAD.replace("  b:", f"  {IGNORE} own/w*\n  b:"), [(6, "own/word")]),
        (BAD.replace("\ndata:", f"\ndata:  {IGNORE} own -- a, b until c"), []),
        (f"{IGNORE} own/word until 2999-01-01\n{BAD}---\n{ONE}", [(14, "own/word")]),
        (BAD.replace("\ndata:", "\n  annotations: {policycheck/ignore: own -- why}\ndata:"), []),
        (f"{IGNORE} own until 2020-01-01\n{ONE}", [(1, "ignore/expired"), (6, "own/word")]),
        (f"{IGNORE} own/word until soon\n{HEAD}", [(1, "ignore/invalid")]),
        (f"{IGNORE} -- everything\n{HEAD}", [(1, "ignore/invalid")]),
        (f"{IGNORE} own/word\n{HEAD}", [(1, "ignore/unused")]),
        (f"{IGNORE} own/wrod\n{HEAD}", [(1, "ignore/unused")]),
        (f"{IGNORE} own/fixed -- it runs only on updates\n{HEAD}", []),
        (f"{HEAD}data:\n  manual: |\n    Write\n    {IGNORE} own/word\n    there.\n", []),
    ],
)  # fmt: skip
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_ignores(found, write, text, left, line_end):
    write("a.yaml", text.encode().replace(b"\n", line_end))
    assert [(line, rule) for _, line, rule in found("a.yaml")] == left


def test_a_baseline_survives_moved_lines(cli, found, write):
    write("k8s/a.yaml", BAD)
    write("k8s/b.yaml", BAD)
    assert cli("k8s", "--write-baseline", "known.json").returncode == 0
    write("k8s/a.yaml", f"# moved\n\n{BAD}  c: bad\n")
    assert found(".", "--baseline", "../known.json", cwd="k8s") == [("a.yaml", 10, "own/word")]
    cli("k8s/a.yaml", "--write-baseline", "known.json")
    assert len(json.loads(Path("known.json").read_text())["violations"]) == 5
    assert "not JSON" in cli("k8s", "--baseline", "k8s/a.yaml").stderr


def test_an_ignore_above_the_first_marker_is_for_the_first_document(found, write):
    write("a.yaml", f"# policycheck: ignore own/word -- known\n---\n{BAD}---\n{BAD}")
    assert found("a.yaml") == [("a.yaml", 16, "own/word"), ("a.yaml", 17, "own/word")]


def test_a_reason_without_dashes_is_named_as_the_fault(cli, write):
    write("a.yaml", HEAD + "data:\n  a: bad  # policycheck: ignore own/word because it is known")
    done = cli("a.yaml")
    assert done.returncode == 1
    assert "a reason needs --" in done.stdout


def test_a_folder_that_the_config_excludes_says_so(cli, write):
    write(".policycheck.yaml", "exclude: [vendor/]")
    write("vendor/a.yaml", BAD)
    assert "that the config does not exclude" in cli("vendor").stderr


def test_the_api_takes_rules_as_the_command_does_and_refuses_slips(write):
    write("a.yaml", BAD)
    report = policycheck.check("a.yaml", select="own/word,own/fixed")
    assert report.count("error") == 2
    with pytest.raises(ValueError, match="no severity"):
        policycheck.check("a.yaml", ignore="own").fails("warnings")
    with pytest.raises(policycheck.UsageError, match="no path"):
        policycheck.check([], base="HEAD")
