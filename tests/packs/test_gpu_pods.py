"""The kubernetes pack reaches the pods of each GPU workload, and a certain refusal is an error."""

import json

import pytest

RULES = """
    rules:
      - {id: unrelated, match: {kind: Widget}, assert: "false"}
"""


def pod(**spec):
    container = {
        "name": "main",
        "image": "i:1",
        "resources": {"limits": {"nvidia.com/gpu": "500m"}},
    }
    return {"spec": {"containers": [container], **spec}}


def manifest(api_version, kind, spec, labels=None):
    metadata = {"name": "train", "labels": labels}
    return json.dumps({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})


ROLES = {"Worker": {"template": pod()}}
WORKLOADS = [
    ("kubeflow.org/v1", "TFJob", {"tfReplicaSpecs": ROLES}),
    ("kubeflow.org/v1", "XGBoostJob", {"xgbReplicaSpecs": ROLES}),
    ("kubeflow.org/v1", "JAXJob", {"jaxReplicaSpecs": ROLES}),
    ("kubeflow.org/v1", "PaddleJob", {"paddleReplicaSpecs": ROLES}),
    ("sagemaker.amazonaws.com/v1", "HyperPodPyTorchJob", {"replicaSpecs": [{"template": pod()}]}),
    (
        "disaggregatedset.x-k8s.io/v1",
        "DisaggregatedSet",
        {"roles": [{"spec": {"leaderWorkerTemplate": {"workerTemplate": pod()}}}]},
    ),
    (
        "batch.volcano.sh/v1alpha1",
        "CronJob",
        {"jobTemplate": {"spec": {"tasks": [{"template": pod()}]}}},
    ),
    (
        "workload.codeflare.dev/v1beta2",
        "AppWrapper",
        {"components": [{"template": {"apiVersion": "v1", "kind": "Pod", **pod()}}]},
    ),
    ("ray.io/v1", "RayJob", {"submitterPodTemplate": pod()}),
    (
        "nvidia.com/v1alpha1",
        "DynamoComponentDeployment",
        {"extraPodSpec": {"mainContainer": pod()["spec"]["containers"][0]}},
    ),
]


@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda workload: workload[1])
def test_half_a_gpu_is_one_error(judge, workload):
    violations = judge(RULES, manifest(*workload), builtin=True)

    fractions = [each for each in violations if each.rule == "kubernetes/resource-fraction"]
    assert [each.severity for each in fractions] == ["error"]


@pytest.mark.parametrize(
    ("spec", "rule"),
    [
        ({"tolerations": [{"operator": "Exists", "value": "gpu"}]}, "toleration-value"),
        ({"nodeSelector": {"gpu": "NVIDIA H100"}}, "label-value"),
    ],
)
def test_what_kuberay_passes_on_is_judged_as_in_a_pod(judge, spec, rule):
    cluster = manifest("ray.io/v1", "RayCluster", {"headGroupSpec": {"template": pod(**spec)}})

    violations = judge(RULES, cluster, builtin=True)

    assert [each.severity for each in violations if each.rule == f"kubernetes/{rule}"] == ["error"]


@pytest.mark.parametrize(
    ("labels", "rules"),
    [
        ({}, {"kubeflow-trainer/field-value", "kubernetes/request-above-limit"}),
        ({"kueue.x-k8s.io/queue-name": "main"}, {"kubernetes/request-above-limit"}),
    ],
)
def test_a_bare_fraction_of_a_cpu_is_taken_where_a_webhook_rewrites_it(judge, labels, rules):
    resources = {"requests": {"cpu": "750m"}, "limits": {"cpu": 0.5}}
    template = pod(containers=[{"name": "jax", "image": "i:1", "resources": resources}])
    spec = {"jaxReplicaSpecs": {"Worker": {"template": template}}}

    violations = judge(RULES, manifest("kubeflow.org/v1", "JAXJob", spec, labels), builtin=True)

    assert {each.rule for each in violations} == rules
