import pytest

POLICY = """
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: [boxes]}
  validations:
    - expression: object.spec.size < 5
"""
BINDING = """
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: small}
spec: {policyName: small, validationActions: [Deny]}
"""
BOX = "{apiVersion: example.com/v1, kind: Box, metadata: {name: a}, spec: {size: 5}}"


def check(cli, write, given, *flags, **how):
    return cli("--policy", write("given.yaml", given), write("box.yaml", BOX), *flags, **how)


def test_a_kind_without_a_crd_gets_a_derived_plural(cli, write):
    (violation,) = check(cli, write, POLICY + BINDING, "--format", "json").json["violations"]
    assert (violation["rule"], violation["path"]) == ("admission/small", "spec.size")


def test_a_policy_without_a_binding_is_reported_as_unchecked(cli, write):
    done = check(cli, write, POLICY)
    assert done.returncode == 0
    assert "no binding names the policy" in done.stdout


def test_a_policy_among_the_inputs_is_enforced(cli, write):
    assert cli(write("all.yaml", f"{POLICY}{BINDING}---\n{BOX}")).returncode == 1


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("validations:", "validation:", "given.yaml:8:3: error[policy/invalid]: spec.validation "),
        ("< 5", "<", "given.yaml:9:"),
        ("object.", "objet.", "given.yaml:9:19: error"),
        ("< 5", "< params.most", "give the policy a paramKind"),
        ("< 5", "< [5].sort()[0]", "no function sort()"),
        ("[Deny]", "[deny]", 'did you mean "Deny"?'),
        ("policyName: small, ", "", "spec.policyName is required"),
    ],
)
def test_a_broken_policy_stops_the_run(cli, write, right, wrong, complaint):
    done = check(cli, write, (POLICY + BINDING).replace(right, wrong))
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_warm_run_imports_no_grammar(cli, write, tmp_path):
    env = {"POLICYCHECK_CACHE_DIR": str(tmp_path / "cache"), "PYTHONVERBOSE": "1"}
    cold, warm = (check(cli, write, POLICY + BINDING, env=env) for _ in range(2))
    assert cold.stdout == warm.stdout != ""
    assert "import 'lark'" in cold.stderr
    assert "import 'lark'" not in warm.stderr


def test_a_pack_does_not_repeat_a_rule_of_the_crd(cli, write):
    crd = """
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: nvidiadrivers.nvidia.com}
        spec:
          group: nvidia.com
          scope: Cluster
          names: {kind: NVIDIADriver, plural: nvidiadrivers}
          versions:
            - name: v1alpha1
              served: true
              schema:
                openAPIV3Schema:
                  type: object
                  properties:
                    spec:
                      type: object
                      x-kubernetes-validations: [{rule: "!has(self.nodeSelector)"}]
                      properties:
                        default: {type: boolean}
                        nodeSelector: {type: object, additionalProperties: {type: string}}
    """
    driver = """
        apiVersion: nvidia.com/v1alpha1
        kind: NVIDIADriver
        metadata: {name: all}
        spec: {default: true, nodeSelector: {pool: a}}
    """
    arguments = (write("d.yaml", driver), "--policy", write("crd.yaml", crd), "--format", "json")

    def rules(*more):
        return [each["rule"] for each in cli(*arguments, *more).json["violations"]]

    assert rules() == ["crd/nvidiadrivers.nvidia.com"]
    assert rules("--ignore", "crd") == ["gpu-operator/default-no-selector"]
