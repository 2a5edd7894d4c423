"""`policycheck test`: what it shows, what it counts as an example, what it writes, and the hook."""

from pathlib import Path

import pytest

from policycheck.engine.authoring.test.changed import policies_touched
from policycheck.engine.authoring.test.runner import Bench
from policycheck.engine.authoring.test.updating import update_expectations

CAP = """
match: {apiVersion: example.com/v1, kind: Widget}
rules:
  - {id: cap, at: spec.size, assert: self <= 5, message: too big}
"""
WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n"


def examples(*specs):
    return "---\n".join(f"# case: c\n{WIDGET}spec: {spec}\n" for spec in specs)


def test_a_failure_shows_both_sides_with_their_lines(cli, policy, write):
    policy(CAP)
    write("own.test.yaml", examples("{size: 5}  # expect: cpa", "{size: 6}"))
    done = cli("test")
    assert done.returncode == 1
    assert done.stdout == (
        "FAIL own.test.yaml:1 c\n"
        "  expected, but not found: own.test.yaml:5: cpa\n"
        "    5 | spec: {size: 5}  # expect: cpa\n"
        '    help: There is no such rule; did you mean "cap"?\n'
        "\n"
        "FAIL own.test.yaml:7 c\n"
        "  found, but not expected: own.test.yaml:11:14: error[own/cap]: too big\n"
        "    Widget w, spec.size\n"
        "    11 | spec: {size: 6}\n"
        "       |              ^\n"
        "\n"
        "own.yaml:6: own/cap has no failing example\n"
        "\n"
        "0 passed, 2 failed; 1 rule lacks an example\n"
    )


def test_json(cli, policy, write):
    policy(CAP)
    write("own.test.yaml", examples("{size: 6}", '{size: 7}  # expect: cap (note) "big"'))
    report = cli("test", "--format", "json").json
    assert report["summary"] == {"passed": 0, "failed": 2, "untested": 1}
    assert report["cases"][0]["unexpected"][0]["line"] == 5
    missing = {"line": 11, "rule": "cap", "severity": "note", "text": "big"}
    assert report["cases"][1]["missing"] == [missing]
    assert report["untested"][0]["lacks"] == ["failing", "passing"]


@pytest.mark.parametrize(
    ("keys", "spec", "lacks"),
    [
        ("at: spec.size, assert: self <= 5", "{size: 5}", ("failing",)),
        ("at: spec.size, assert: self <= 5", "{size: 6}  # expect: r", ("passing",)),
        ("at: spec.size, assert: self <= 5", "{}", ("failing", "passing")),
        ("at: spec.size, when: self > 9, assert: self < 20", "{size: 5}", ("failing", "passing")),
        ("at: spec, assert: self.size > 1", '{}  # expect: r "cannot"', ("failing", "passing")),
        ("at: spec, schema: {required: [size]}", "{size: 5}", ("failing",)),
        ("at: spec.*, unique: self", "[1, 1]  # expect: r", ("passing",)),
        ("at: spec.*, unique: self", "[1, 2]", ("failing",)),
        ("at: spec.size, assert: false", "{size: 1}  # expect: r", ("passing",)),
        ("at: spec.size, assert: false", "{}", ("failing",)),
        ("at: spec.size, when: self > 9, assert: false", "{size: 1}", ("failing",)),
        ("at: spec.size, when: self > 9, assert: false", "{}", ("failing", "passing")),
    ],
)
def test_what_counts_as_an_example(policy, write, keys, spec, lacks):
    own = policy(f"rules: [{{id: r, match: {{kind: Widget}}, {keys}}}]")
    bench = Bench()
    assert all(each.passed for each in bench.run(write("own.test.yaml", examples(spec))))
    assert [gap.lacks for _, gap in bench.gaps([own])] == [lacks]


def test_a_missing_example_fails_only_on_request(cli, policy, write):
    policy(CAP)
    write("own.test.yaml", examples("{size: 6}  # expect: cap", "{size: 5}"))
    assert cli("test", "--require-examples").returncode == 0
    policy(CAP.replace("id: cap", "id: untested"), "more.yaml")
    write("own.test.yaml", examples("{size: 6}  # expect: cap, untested"))
    assert cli("test").returncode == 0
    done = cli("test", "--require-examples")
    assert (done.returncode, done.stdout.count("has no passing example")) == (1, 2)


def updated(write, text):
    write("own.test.yaml", text if type(text) is bytes else text.encode())
    update_expectations(list(Bench().run("own.test.yaml")))
    return Path("own.test.yaml").read_bytes()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{size: 6}", "{size: 6}  # expect: cap"),
        ("{size: 6} # why", "{size: 6} # why  # expect: cap"),
        ("{size: 5}   # expect: cap", "{size: 5}"),
        ("{size: 6} # expect: other", "{size: 6} # expect: cap"),
        ('{size: 6} # expect: cap (error) "big", gone', '{size: 6} # expect: cap (error) "big"'),
        ("\n  # expect: cap\n  size: 5", "\n  size: 5"),
        ("\n  # expect: cap\n  size: 6", "\n  # expect: cap\n  size: 6"),
        ("{size: text} # expect: cap", "{size: text} # expect: cap"),
    ],
)
def test_update_changes_only_the_comments(policy, write, before, after):
    policy(CAP)
    assert updated(write, examples(before)) == examples(after).encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_update_keeps_the_encoding_and_the_line_ends(policy, write, encoding):
    def saved(spec):
        return examples(spec).replace("\n", "\r\n").rstrip().encode(encoding)

    policy(CAP)
    assert updated(write, saved("{size: 6}")) == saved("{size: 6}  # expect: cap")


def test_update_never_writes_into_a_value(policy, write):
    policy("rules: [{id: r, match: {kind: Widget}, at: spec, offset: 4, assert: self == ''}]")
    text = examples("|\n  one\n  two")
    assert updated(write, text) == text.encode()


def test_update_reports_what_it_wrote_and_then_passes(cli, policy, write):
    policy(CAP)
    write("own.test.yaml", examples("{size: 6}", "{size: 5}"))
    done = cli("test", "--update")
    assert done.stdout == "Updated 1 comment in own.test.yaml: review them.\n2 passed, 0 failed\n"


def test_a_secrets_line_is_not_shown(cli, policy, write):
    policy("rules: [{id: r, match: {kind: Secret}, assert: true}]")
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  a: hunter2"
    write("own.test.yaml", secret + "  # expect: r")
    done = cli("test")
    assert done.returncode == 1 and "hunter2" not in done.stdout


@pytest.fixture
def repository(policy, write):
    policy(CAP + "  - {id: shape, at: spec, schema: schemas/spec.json}\n", "rules/own.yaml")
    write("rules/own.test.yaml", examples("{size: 6}  # expect: cap"))
    write("rules/schemas/spec.json", '{"$ref": "size.json"}')
    write("rules/schemas/size.json", '{"required": ["size"]}')
    write("apps/web.yaml", WIDGET)
    write("apps/web.test.yaml", "suite: another tool's")
    write("apps/values.yaml", "rules: [")


@pytest.mark.parametrize(
    "changed", ["own.yaml", "own.test.yaml", "schemas/spec.json", "schemas/size.json"]
)
def test_the_hook_finds_the_policy_of_a_changed_file(repository, changed):
    assert policies_touched([f"rules/{changed}", "apps/web.yaml"], []) == ["rules/own.yaml"]


def test_the_hook_follows_a_crd_and_shared_functions(repository, write, policy):
    write("crds/w.yaml", "kind: CustomResourceDefinition\nspec:\n  names:\n    kind: Widget")
    assert policies_touched(["crds/w.yaml"], ["rules", "crds"]) == ["rules/own.yaml"]
    shared = policy("functions: {one: {body: 1}}", "rules/terms.yaml")
    assert policies_touched([shared], []) == [shared, "rules/own.yaml"]


def test_the_hook_is_silent_on_other_files(repository, cli):
    others = ("apps/web.yaml", "apps/web.test.yaml", "apps/values.yaml", "gone.yaml")
    for files in (others, ()):
        done = cli("test", "--pre-commit", *files)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_hook_lints_and_tests(repository, cli, policy, write):
    assert cli("test", "--pre-commit", "rules/own.yaml").returncode == 0
    write("rules/schemas/size.json", '{"required": ["colour"]}')
    done = cli("test", "--pre-commit", "rules/schemas/size.json")
    assert done.returncode == 1 and "found, but not expected" in done.stdout
    for assertion, rule in (("has(self.spek)", "unknown-field"), ("1 +", "invalid")):
        untested = policy(
            f"rules: [{{id: r, match: {{kind: Pod}}, assert: {assertion}}}]", "p.yaml"
        )
        done = cli("test", "--pre-commit", untested)
        assert done.returncode == 1 and f"policy/{rule}" in done.stdout


def test_the_config_names_the_policies_to_test(repository, cli, write):
    write(".policycheck.yaml", "policies: [rules]")
    write("other/lost.test.yaml", "a: 1  # expect: r")
    assert cli("test").returncode == 0
    done = cli("test", "--no-config")
    assert done.returncode == 2 and "there is no policy lost.yaml" in done.stderr
