"""Users' rules on the shared parts reach the pods that Dynamo's kinds embed."""

import pytest

RULES = """
    rules:
      - {id: container, match: {part: Container}, assert: "false", message: "${self.name}"}
      - {id: pod, match: {part: PodSpec}, assert: "false", message: pod}
"""

MANIFESTS = """
    apiVersion: nvidia.com/v1alpha1
    kind: DynamoGraphDeployment
    metadata: {name: old}
    spec:
      services:
        worker:
          extraPodSpec:
            mainContainer: {image: dynamo}
            initContainers: [{name: setup, image: busybox}]
    ---
    apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    metadata: {name: new}
    spec:
      type: worker
      multinode: {}
      roles:
        - {name: leader, podTemplate: &pod {spec: {containers: [{name: main, image: dynamo}]}}}
        - {name: worker, podTemplate: *pod}
"""


@pytest.mark.parametrize("builtin", [True, False])
def test_own_rules_reach_every_pod_and_keep_their_severity(judge, builtin):
    violations = judge(RULES, MANIFESTS, builtin=builtin)

    assert {each.severity for each in violations} == {"error"}
    assert {each.path: each.message for each in violations} == {
        "spec.services[worker].extraPodSpec": "pod",
        "spec.services[worker].extraPodSpec.mainContainer": "main",
        "spec.services[worker].extraPodSpec.initContainers[0]": "setup",
        "spec.roles[0].podTemplate.spec": "pod",
        "spec.roles[0].podTemplate.spec.containers[0]": "main",
        "spec.roles[1].podTemplate.spec": "pod",
        "spec.roles[1].podTemplate.spec.containers[0]": "main",
    }


def test_what_the_operator_cannot_mend_is_an_error(judge):
    manifest = """
        apiVersion: nvidia.com/v1alpha1
        kind: DynamoComponentDeployment
        metadata: {name: worker}
        spec:
          extraPodSpec:
            mainContainer:
              ports: [{containerPort: 99999}]
              volumeMounts: [{name: shared-memory, mountPath: /dev/shm}]
    """
    violations = judge("rules: []", manifest, builtin=True)

    assert [(each.severity, each.path) for each in violations] == [
        ("error", "spec.extraPodSpec.mainContainer.ports[0].containerPort")
    ]
