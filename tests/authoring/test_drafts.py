"""Lint, test, explain and eval on an author's first drafts, admission policies and CRDs."""

import pytest
from samples import crd_of

pytestmark = pytest.mark.slow

ADMISSION = """\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: cap}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}
  validations:
    - {expression: object.spec.replicas > 1, message: too few}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: cap}
spec: {policyName: cap, validationActions: [Deny]}
"""
CRD = crd_of(
    "Mouse",
    """
    properties:
      spec:
        type: object
        properties: {legs: {type: integer}}
        x-kubernetes-validations: [{rule: self.legs <= 4, message: too many}]
    """,
    plural="mice",
)
MOUSE = "apiVersion: example.com/v1\nkind: Mouse\nmetadata: {name: a}\nspec: {legs: 5}"


@pytest.mark.parametrize(
    ("rule", "fault", "advice"),
    [
        ("at: metadata.labels.team, assert: self != null", "constant-assertion", "required"),
        ("at: spec.strategy, assert: self != null", "constant-assertion", "required"),
        ("at: metadata.labels, assert: \"'team' in self\"", "absent-passes", "required"),
        ("at: metadata.labels, required: team", "absent-passes", "required"),
        ("at: metadata.labels.team, assert: self != ''", "absent-passes", "required"),
        ("at: metadata.labels.team, assert: size(self) > 0", "absent-passes", "required"),
        ("at: metadata.labels, each: \"['a']\", assert: item in self", "absent-passes", "required"),
        ("at: metadata.labels, schema: {required: [a]}", "absent-passes", "required"),
        (
            "match: {kind: ConfigMap}, at: data, schema: {required: [a]}",
            "absent-passes",
            "required",
        ),
        ("at: spec.paused, assert: self", "absent-passes", "orValue(false)"),
        ("required: spec.replcias", "unknown-field", "replicas"),
        ("required: spec.replicas", "constant-assertion", "defaults"),
        ("match: {kind: '!Deploymnet'}, required: metadata.labels", "unknown-kind", "Deployment"),
        (
            "match: {part: PodSpec, exclude: {kind: DeamonSet}}, forbidden: hostPID",
            "unknown-kind",
            "DaemonSet",
        ),
    ],
)
def test_a_draft_that_would_pass_in_silence_is_told_how(cli, policy, rule, fault, advice):
    file = policy(f"match: {{kind: Deployment}}\nrules: [{{id: a, {rule}}}]")
    [found] = cli("lint", file, "--format", "json").json["violations"]
    assert found["rule"] == f"policy/{fault}"
    assert advice in found["help"]


@pytest.mark.parametrize(
    "rule",
    [
        "match: {part: PodSpec, kind: '!DaemonSet', apiVersion: '!batch/v1'}, forbidden: hostPID",
        "match: {part: Container}, required: resources.limits|requests.memory",
        "match: {kind: Pod}, each: \"['a']\", required: 'metadata.labels[${item}]'",
        "match: {kind: Pod}, at: metadata.labels.tier, assert: \"self in ['web', 'db']\"",
        "match: {part: PodSpec, exclude: {kind: Rollout}}, forbidden: hostPID",
        "match: {kind: Ingress}, required: spec.tls.*",
        "match: {part: PodSpec}, forbidden: volumes.*.hostPath|nfs",
    ],
)
def test_a_sound_draft_lints_clean(cli, policy, rule):
    assert cli("lint", policy(f"rules: [{{id: a, {rule}}}]")).stdout == "1 file: no violations\n"


def test_explain_names_the_exclusion(cli, policy, write, deployment):
    file = policy("""
        rules:
          - id: a
            match: {kind: Deployment, exclude: [{name: web}, {labels: {a: b}}]}
            required: metadata.labels.team
            link: https://example.com/a
          - id: b
            match: {kind: Deployment, namespaceSelector: {matchLabels: {stage: prod}}}
            required: metadata.labels.team
          - {id: c, match: {kind: Deployment}, operation: delete, required: metadata.labels.team}
    """)
    web = write("web.yaml", deployment())
    page = cli("explain", "own/a", "--policy", file).stdout
    assert "except name web or labels a=b" in page and "https://example.com/a" in page
    assert "stage" in cli("explain", "own/b", "--policy", file).stdout
    for rule, reason in (("a", "it is excluded"), ("b", "namespaceSelector"), ("c", "removes")):
        assert reason in cli("explain", f"own/{rule}", web, "--policy", file).stdout


def test_explain_shows_an_admission_policy_at_work(cli, write, deployment):
    given = ("--policy", write("cap.yaml", ADMISSION))
    assert "object.spec.replicas > 1" in cli("explain", "admission/cap", *given).stdout
    traced = cli("explain", "admission/cap", write("web.yaml", deployment()), *given).stdout
    assert "fires: web.yaml" in traced and "too few" in traced


def test_explain_shows_the_rules_of_a_crd_at_work(cli, write):
    given, rule = ("--policy", write("mice.yaml", CRD)), "crd/mice.example.com"
    assert "spec: self.legs <= 4" in cli("explain", rule, *given).stdout
    traced = cli("explain", rule, write("a.yaml", MOUSE), *given).stdout
    assert "fires: a.yaml" in traced and "too many" in traced


def test_the_rules_of_a_crd_are_linted_and_tested(cli, write):
    write("mice.yaml", CRD)
    write("mice.test.yaml", f"{MOUSE}  # expect: crd/mice.example.com\n")
    assert (cli("lint").returncode, cli("test").stdout) == (0, "1 passed, 0 failed\n")
    write("mice.test.yaml", MOUSE)
    assert cli("test").returncode == 1
    write("mice.yaml", CRD.replace("self.legs", "self.lges"))
    assert "mice.yaml:20:" in cli("lint").stdout


@pytest.mark.parametrize(("fixed", "code"), [(4, 0), (3, 1)])
def test_a_test_asserts_a_fix(cli, policy, write, fixed, code):
    policy("""
        rules:
          - {id: a, match: {kind: Mouse}, at: spec.legs, assert: self <= 4, fix: [{value: "4"}]}
    """)
    write("own.test.yaml", f"{MOUSE}  # expect: a\n---\n# fixed\n{MOUSE.replace('5', str(fixed))}")
    done = cli("test")
    assert (done.returncode, '"legs": 4' in done.stdout) == (code, bool(code))


def test_a_test_removes_an_object(cli, policy, write):
    policy("rules: [{id: a, match: {kind: Mouse}, operation: delete, forbidden: spec.legs}]")
    free = MOUSE.replace("legs", "ears")
    write(
        "own.test.yaml",
        f"# case: a\n# removed\n{MOUSE}  # expect: a\n---\n# case: b\n# removed\n{free}\n"
        f"---\n# case: it stays\n{MOUSE}\n",
    )
    assert cli("test", "--require-examples").stdout == "3 passed, 0 failed\n"


def test_eval_takes_the_params_and_functions_of_a_policy(cli, policy):
    file = policy("params: {most: 2}\nfunctions: {twice: {params: [x], body: x * 2}}")
    assert cli("eval", "twice(params.most)", "--policy", file, "--param", "most=4").stdout == "8\n"
