import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

pytestmark = pytest.mark.slow

CAP = """
match: {apiVersion: apps/v1, kind: Deployment}
params: {most: 20}
rules:
  - {id: cap, at: spec.replicas, assert: self <= params.most}
  - {id: advice, at: spec.paused, severity: warning, assert: "!self"}
  - {id: later, enabled: false, at: spec.replicas, assert: self > 1}
"""


def objects(text, kind="ValidatingAdmissionPolicy"):
    read = YAML(typ="safe").load_all(text)
    return {each["metadata"]["name"]: each["spec"] for each in read if each["kind"] == kind}


def actions(text):
    bindings = objects(text, "ValidatingAdmissionPolicyBinding").values()
    return {each["policyName"]: each["validationActions"] for each in bindings}


def test_a_path_exports_its_enabled_rules_with_their_severities(cli, policy):
    done = cli("export", policy(CAP))
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, "Exported 2 of 2 rules")
    assert "own/cap: note: it does not judge the scale subresource" in done.stderr
    assert actions(done.stdout) == {"own.cap": ["Deny"], "own.advice": ["Warn"]}


def test_options_choose_rules_and_params(cli, policy):
    chosen = ("--enable", "own/later", "--ignore", "own/advice", "--param", "most=3")
    exported = objects(cli("export", policy(CAP), *chosen).stdout)
    assert list(exported) == ["own.cap", "own.later"]
    assert "<= 3" in exported["own.cap"]["validations"][0]["expression"]


def test_a_path_exports_no_other_policy(cli, policy):
    other = policy("rules: [{id: other, match: {kind: Pod}, assert: has(self.spec)}]", "other.yaml")
    assert "own.other" not in objects(cli("export", policy(CAP), "--policy", other).stdout)


def test_the_config_gives_policies_params_and_severities(cli, policy, write):
    config = {
        "policies": [policy(CAP)],
        "enable": ["house/no-privileged"],
        "params": {"own.most": 7},
        "severities": [
            {"rules": "own/cap", "severity": "note"},
            {"rules": "own/advice", "severity": "off"},
            {"paths": "**", "severity": "warning"},
        ],
    }
    write(".policycheck.yaml", json.dumps(config))
    exported = cli("export").stdout
    assert actions(exported) == {"house.no-privileged": ["Deny"], "own.cap": ["Audit"]}
    assert "<= 7" in exported


def test_versions_decide_requires_and_our_own_functions(cli, policy):
    file = policy("""
        match: {apiVersion: v1, kind: Pod}
        rules:
          - {id: new, requires: {kubernetes: ">=1.35.0"}, assert: has(self.spec.os)}
          - {id: old, when: "inRange(versions.kubernetes, '<1.35.0')", assert: has(self.spec.os)}
    """)
    done = cli("export", file, "--component", "kubernetes=1.35.0")
    assert (done.returncode, list(objects(done.stdout))) == (0, ["own.new"])
    assert "own/old: note: it applies to nothing" in done.stderr
    assert list(objects(cli("export", file).stdout)) == ["own.old"]


def test_what_a_server_cannot_do_is_listed_and_the_rest_is_written(cli, policy):
    reasons = {
        "other": "not exported: it reads other objects, with objects()",
        "helper": "not exported: Kubernetes has no isJson(), math.abs()",
        "embedded": "not exported: a server cannot read the YAML in a string ($yaml)",
        "schema": "not exported: its `schema` uses multipleOf",
        "files": "not exported: it matches by `files`",
        "set": "not exported: it judges a set of objects",
        "file": "not exported: it reads `file`",
        "status": "not exported: it reads `status`",
        "plain": "not exported: it reads `stringData`",
        "exempt": "not exported: a server applies no admission policy to ValidatingAdmissionPolicy",
        "default": "not exported: it may read the default of size from the policy own",
        "types": "not exported: a server would refuse its CEL",
        "huge": "not exported: with its functions and `let` values written out, it is too long",
        "some-cases": "exported in part: Kubernetes has no same()",
        "some-selectors": "exported in part: it matches by `files`",
        "recursion": "exported in part: the part Tree holds itself",
        "across": "not exported: it compares objects `across` a set",
        "but-files": "not exported: it excludes `files`",
        "zero": "exported in part: a server takes a written 0 at its `at` for no value",
        "message": "note: its message says less: Kubernetes has no nearest()",
    }
    file = policy("""
        match: {apiVersion: v1, kind: ConfigMap}
        functions:
          twice: {params: [x], body: x + x + x + x}
        parts:
          Tree: [{kind: Oak, at: spec}, {part: Tree, at: branches.*}]
        defaults:
          - {match: {kind: Elm}, at: spec, field: size, value: size(parent)}
        rules:
          - {id: other, assert: "size(objects('', 'Secret')) > 0"}
          - {id: helper, at: data.*, assert: isJson(self) && math.abs(size(self)) > 1}
          - {id: embedded, at: data.*.$yaml, assert: has(self.a)}
          - {id: schema, schema: {multipleOf: 2}}
          - {id: files, match: {files: values.yaml}, assert: has(self.a)}
          - {id: set, match: {set: true}, assert: "false"}
          - {id: file, assert: file != ''}
          - {id: status, match: {apiVersion: v1, kind: Pod}, at: status.phase, assert: "false"}
          - {id: plain, match: {kind: Secret}, at: stringData.*, assert: size(self) > 8}
          - id: exempt
            match: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy}
            assert: has(self.spec)
          - {id: default, match: {kind: Elm}, assert: self.spec.size > 1}
          - {id: types, assert: size(self) + 'a' == 1}
          - id: huge
            assert: twice(twice(twice(twice(twice(twice(twice(twice(size(self))))))))) > 0
          - id: some-cases
            cases: [{assert: "same(self, {})"}, {assert: has(self.data)}]
          - id: some-selectors
            match: [{kind: Secret}, {files: a.yaml}]
            assert: has(self.data)
          - {id: recursion, match: {part: Tree}, assert: has(self.leaves)}
          - {id: across, at: data.a, unique: self, across: set}
          - {id: but-files, match: {kind: Secret, files: "!a.yaml"}, required: data}
          - {id: zero, match: {kind: Deployment}, at: spec.minReadySeconds, assert: self > 9}
          - {id: message, assert: has(self.data), message: "${nearest(self.kind, ['a'])}"}
    """)
    done = cli("export", file, "--output", "out.yaml")
    written = Path("out.yaml").read_text()
    assert (done.returncode, done.stdout) == (1, "")
    for name, reason in reasons.items():
        assert f"own/{name}: {reason}" in done.stderr
        assert f"# own/{name}: {reason}" in written
    assert done.stderr.endswith("Exported 1 of 20 rules, and 4 in part\n")
    assert len(objects(written)) == 5


def test_the_exemptions_that_a_server_cannot_heed_are_named(cli, policy, write):
    config = {
        "policies": [policy(CAP)],
        "baseline": write("known.json", '{"version": 1, "violations": [{"rule": "own/cap"}]}'),
        "exclude": ["vendor/"],
        "severities": [{"paths": ["system/"], "severity": "warning"}],
    }
    write(".policycheck.yaml", json.dumps(config))
    head = "apiVersion: v1\nkind: Pod\nmetadata: "
    write("a.yaml", f"# policycheck: ignore own/other, own/cap -- why\n{head}{{name: a}}")
    write("b.yaml", f"{head}{{name: b, annotations: {{policycheck/ignore: own/cap}}}}")
    lines = cli("export").stderr.splitlines()
    warned = [each.replace("a server does not heed ", "") for each in lines if "warning:" in each]
    assert warned == [
        "own/cap: warning: the config's `severities` for the paths system/",
        "own/cap: warning: the config's `exclude` of vendor/",
        "own/cap: warning: its entries in the baseline known.json",
        "own/cap: warning: the ignores in a.yaml, b.yaml",
        "own/advice: warning: the config's `exclude` of vendor/",
    ]


def test_only_a_rule_that_tells_workloads_apart_leaves_their_pods_out(cli, policy):
    file = policy("""
        rules:
          - {id: all, match: {part: PodSpec, namespace: "!kube-system"}, forbidden: hostPID}
          - {id: some, match: {part: PodSpec}, when: "object.kind != 'Job'", forbidden: hostPID}
          - {id: pods, match: {apiVersion: v1, kind: Pod}, forbidden: spec.hostPID}
    """)
    done = cli("export", file)
    assert [n for n, spec in objects(done.stdout).items() if "matchConditions" in spec] == [
        "own.some"
    ]
    assert "own/pods: warning: it also judges the Pods that controllers make" in done.stderr


def test_a_deletion_gets_a_policy_of_its_own(cli, policy):
    file = policy("""
        match: {apiVersion: v1, kind: Secret}
        rules: [{id: a, cases: [{required: data}, {operation: delete, forbidden: immutable}]}]
    """)
    exported = objects(cli("export", file).stdout).items()
    assert {n: e["matchConstraints"]["resourceRules"][0]["operations"] for n, e in exported} == {
        "own.a": ["CREATE", "UPDATE"],
        "own.a.delete.error": ["DELETE"],
    }


def test_a_plural_is_never_guessed(cli, policy):
    file = policy(
        "rules: [{id: a, match: {apiVersion: z.io/v1, kind: Goose}, assert: has(self.a)}]"
    )
    spec = objects(cli("export", file).stdout)["own.a"]
    [rule] = spec["matchConstraints"]["resourceRules"]
    assert (rule["apiGroups"], rule["resources"]) == (["z.io"], ["*"])
    assert spec["validations"][0]["expression"] == "object.kind != 'Goose' || has(object.a)"


def test_a_schema_may_stand_in_a_file(cli, policy, write):
    write("rules/needs.json", '{"required": ["data"]}')
    file = policy("rules: [{id: a, match: {kind: Secret}, schema: needs.json}]", "rules/own.yaml")
    [validation] = objects(cli("export", file).stdout)["own.a"]["validations"]
    assert "'data' in object" in validation["expression"]
    assert validation["message"] == 'must fit the schema {"required": ["data"]}'


def test_a_warning_that_cannot_be_evaluated_fits_on_one_line(cli, policy):
    long = " && ".join(["self.spec.some.long.name > 1"] * 5)
    file = policy(f"rules: [{{id: a, match: {{kind: A}}, severity: warning, assert: {long}}}]")
    spec = objects(cli("export", file).stdout)["own.a"]
    assert spec["validations"][0]["expression"] == "variables.holds"
    assert "\n" in spec["variables"][0]["expression"]


def test_a_users_text_stays_text(cli, policy):
    file = policy("""
        match: {apiVersion: v1, kind: Pod}
        rules:
          - {id: a, description: "a\\n---\\nb: \\e", assert: self.kind == 'é\\n', message: "no"}
    """)
    exported = cli("export", file).stdout
    assert objects(exported)["own.a"]["validations"] == [
        {"expression": "object.kind == 'é\\n'", "message": "no"}
    ]
    assert 'message: "no"' in exported and "\x1b" not in exported


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "there is no rule to export"),
        (["absent.yaml"], "absent.yaml"),
        (["--select", "hous"], 'did you mean "house"'),
        (["own.yaml", "--component", "kubernetes=1.32.0"], "need Kubernetes 1.33 or later"),
        (["own.yaml", "--output", "own.yaml"], "would be overwritten"),
    ],
)
def test_a_job_that_cannot_be_done_writes_nothing(cli, policy, arguments, complaint):
    before = Path(policy(CAP)).read_text()
    done = cli("export", *arguments)
    assert (done.returncode, done.stdout, Path("own.yaml").read_text()) == (2, "", before)
    assert complaint in done.stderr


def test_a_denial_can_be_placed_when_the_policy_holds_a_map_literal(cli, policy, write):
    file = policy(
        """rules: [{id: a, match: {kind: ConfigMap}, assert: "{'a': self.kind} == {}"}]"""
    )
    cli("export", file, "--output", "out.yaml")
    manifest = write("map.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}")
    report = cli(manifest, "--policy", "out.yaml", "--format", "json").json
    assert [each["rule"] for each in report["violations"]] == ["admission/own.a"]
