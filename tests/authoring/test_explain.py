"""`explain`, `rules` and `new`."""

import base64
import json
import os
import re
from pathlib import Path

import jsonschema
import pytest

from policycheck.engine.model.cache import PACKAGE

POD = """
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: app, image: "app:1", ports: [{containerPort: 80}, {containerPort: 8080}]}
"""
DEPLOYMENT = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: %d}\n"


@pytest.fixture
def explain(cli, policy, write):
    def explain(keys, manifest, *more):
        own = policy(f"rules: [{{id: r, {keys}}}]")
        done = cli("explain", "own/r", write("in.yaml", manifest), "--policy", own, *more)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return explain


def test_a_rule_is_shown_with_examples_from_its_tests(cli):
    cli("new", "rules/team")
    assert cli("explain", "replica-cap", "--policy", "rules").stdout == (
        "team/replica-cap (error)\n"
        "One Deployment may not fill the cluster.\n\n"
        "Applies to: apps/v1 Deployment\n"
        "Defined in: rules/team.yaml:12\n"
        "Help:       Lower it, or ask the platform team.\n\n"
        "Bad (rules/team.test.yaml:7):\n"
        "  apiVersion: apps/v1\n  kind: Deployment\n  metadata: {name: web}\n  spec:\n"
        "    replicas: 21  # <- here\n\n"
        "  gives: spec.replicas is 21, but at most 20 are allowed\n\n"
        "Good (rules/team.test.yaml:14):\n"
        "  apiVersion: apps/v1\n  kind: Deployment\n  metadata: {name: web}\n  spec:\n"
        "    replicas: 20  # <- holds here\n"
    )


@pytest.mark.parametrize(
    "rule",
    [
        "kubernetes/selector-immutable",
        "removed-in-1-1",
        "dynamo/field-type",
        "upgrade/manual",
        "crd/widgets.example.com",
        "admission/parts",
    ],
)
def test_any_id_has_a_source_and_both_examples(cli, rule):
    shown = cli("explain", rule).stdout
    assert re.search(r"(?s)Source: +\S.*\nBad\b.*\nGood\b", shown)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("house/image-pined", 'did you mean "house/image-pinned"?'),
        ("unknown-field", "several rules"),
        ("house", "policycheck rules house"),
    ],
)
def test_a_wrong_name(cli, name, words):
    done = cli("explain", name)
    assert done.returncode == 2 and words in done.stderr


def test_why_a_rule_fires(explain):
    keys = "match: {part: Container}, let: {least: 512 * 2}, when: has(self.ports), "
    shown = explain(keys + "assert: 'self.ports.all(p, p.containerPort >= least)'", POD)
    assert shown.split("\n")[2:] == [
        "in.yaml:1: Pod web",
        "  match: yes, at spec.containers[0]",
        "  at spec.containers[0] (line 6)",
        "    when: has(self.ports)",
        "      = true",
        "    assert: self.ports.all(p, p.containerPort >= least)",
        "      = false",
        '        self.ports = [{"containerPort": 80, "protocol": "TCP"}, '
        '{"containerPort": 8080, "protocol": "TCP"}]',
        '        for p = {"containerPort": 80, "protocol": "TCP"}:',
        "          p.containerPort >= least = false",
        "            p.containerPort = 80",
        "            least = 1024",
        "  fires: in.yaml:6:7: error[own/r]: failed rule: "
        "self.ports.all(p, p.containerPort >= least)",
        "",
    ]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("match: {kind: Service}", "match: no, as its kind is not Service"),
        ("match: {labels: {team: a}}", "it lacks the labels team=a"),
        ("match: {part: Volume}", "it holds no Volume"),
        ("at: spec.containers.*.env.*", "nothing is there, as spec.containers[0] has no env"),
        ("operation: update", "give one with --old"),
        ("requires: {kubernetes: <1.20.0}", "and the version is 1.34.0"),
        ("when: has(self.status)", "when: has(self.status)\n      = false"),
        ("each: '[]'", "each: []"),
    ],
)
def test_why_a_rule_does_not_fire(explain, keys, reason):
    shown = explain(f"{keys}, assert: false", POD)
    assert reason in shown and shown.endswith("  does not fire\n")


def test_an_update_and_an_error(explain, write):
    keys = "at: spec, assert: self.replicas <= oldSelf.replicas || self.paused"
    shown = explain(keys, DEPLOYMENT % 3, "--old", write("old.yaml", DEPLOYMENT % 2))
    assert "oldSelf.replicas = 2" in shown and "self.paused = an error: " in shown


def test_the_items_of_a_list_are_told_apart(explain):
    items = [{"apiVersion": "a/v1", "kind": "A", "metadata": {"name": name}} for name in "xy"]
    manifest = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    first, second = explain("at: metadata.name, assert: self == 'x'", manifest).split("\n\n")[1:]
    assert 'self = "x"' in first and "does not fire" in first
    assert 'self = "y"' in second and "fires: " in second


@pytest.mark.parametrize(
    "keys",
    [
        "match: {kind: Secret}, at: stringData.*, assert: \"self.upperAscii().substring(1) == ''\"",
        "match: {kind: Secret}, at: stringData.*, assert: int(self.reverse()) > size(self)",
        "match: {kind: Secret}, each: 'self.stringData.map(k, self.stringData[k])', "
        "assert: item > 'z'",
        "match: {kind: Pod}, "
        "assert: \"objects('', 'Secret').all(s, s.stringData.a.upperAscii() == '')\"",
    ],
)
def test_nothing_that_is_made_from_a_secret_is_shown(explain, keys):
    secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}"
    shown = explain(keys, POD + secret)
    workings = "\n".join(line for line in shown.split("\n") if "fires: " not in line)
    assert "***" in workings
    for spelling in ("unter2", "UNTER2", "2retnuh", base64.b64encode(b"hunter2").decode()):
        assert spelling not in workings


def test_rules_follow_the_config(cli, write):
    cli("new", "rules/team")
    write(".policycheck.yaml", "policies: [rules]\nenable: [house/team-label]\nignore: [dra]")
    rules = {each["id"]: each for each in cli("rules", "--format", "json").json["rules"]}
    assert rules["team/replica-cap"] == {
        "id": "team/replica-cap",
        "description": "One Deployment may not fill the cluster.",
        "severity": "error",
        "enabled": True,
        "builtin": False,
        "source": None,
        "file": "rules/team.yaml",
        "line": 12,
        "match": [{"apiVersion": "apps/v1", "kind": "Deployment"}],
    }
    assert rules["house/team-label"]["enabled"] and rules["yaml/syntax"]["enabled"]
    assert {r["enabled"] for id, r in rules.items() if id.startswith(("dra/", "house/i"))} == {
        False
    }
    assert cli("rules", "team").stdout.startswith("team/replica-cap  error    One Deployment")
    assert 'did you mean "team"' in cli("rules", "taem").stderr


def test_a_new_policy_works_and_its_schema_line_leads_to_a_schema(cli):
    assert cli("new", "rules/platform.yaml").returncode == 0
    assert cli("lint", "rules", "--fail-on", "note").returncode == 0
    assert cli("test", "rules", "--require-examples").returncode == 0
    first_line = Path("rules/platform.yaml").read_text().partition("\n")[0]
    schema = Path("rules", first_line.removeprefix("# yaml-language-server: $schema="))
    jsonschema.Draft202012Validator.check_schema(json.loads(schema.read_text()))
    for named in re.findall(r'"\$ref": "([^#"]+)', schema.read_text()):
        assert schema.with_name(named).is_file()


@pytest.mark.parametrize("there", ["team.yaml", "team.yml", "team.test.yaml"])
def test_new_never_overwrites(cli, write, there):
    write(there, "mine")
    done = cli("new", "team")
    assert done.returncode == 2 and f"{there} exists already" in done.stderr
    assert os.listdir() == [there] and Path(there).read_text() == "mine"


@pytest.mark.parametrize("name", ["Team Rules", "house", "yaml", "rules/"])
def test_new_refuses_a_name_that_would_not_work(cli, name):
    assert cli("new", name).returncode == 2 and os.listdir() == []


def test_a_folder_called_new_can_still_be_checked(cli, write):
    write("new/pod.yaml", POD)
    assert cli("new", "--old", write("old/pod.yaml", POD)).stdout.endswith("no violations\n")


def undescribed(schema, path):
    if type(schema) is list:
        yield from (each for item in schema for each in undescribed(item, path))
    elif type(schema) is dict:
        for name, field in schema.get("properties", {}).items():
            if not (type(field) is dict and field.get("description")):
                yield f"{path}.{name}"
            yield from undescribed(field, f"{path}.{name}")
        for key in ("items", "additionalProperties", "anyOf", "oneOf", "allOf"):
            yield from undescribed(schema.get(key), path)
        for name, inner in schema.get("$defs", {}).items():
            yield from undescribed(inner, name)


@pytest.mark.parametrize("name", ["policy.json", "upgrades.json"])
def test_the_editors_schema_describes_every_key(name):
    assert list(undescribed(json.loads(Path(PACKAGE, "schemas", name).read_text()), "")) == []
