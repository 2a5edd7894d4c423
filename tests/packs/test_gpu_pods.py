"""The kubernetes pack reaches the pods of each GPU workload, and a certain refusal is an error."""

import json

import pytest

pytestmark = pytest.mark.slow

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


def main(**fields):
    return {"containers": [{"name": "main", "image": "i:1.6.0", **fields}]}


def wrapped(api_version, kind, spec):
    template = {"apiVersion": api_version, "kind": kind, "spec": spec}
    spec = {"components": [{"template": template}]}
    return "workload.codeflare.dev/v1beta2", "AppWrapper", spec


def as_extra_pod_spec(spec):
    rest = {name: value for name, value in spec.items() if name != "containers"}
    return {"extraPodSpec": {"mainContainer": spec["containers"][0], **rest}}


COMPONENT = "DynamoComponentDeployment"
HOLDERS = {
    "ray": lambda spec: (
        "ray.io/v1",
        "RayCluster",
        {"headGroupSpec": {"template": {"spec": spec}}},
    ),
    "wrapped": lambda spec: wrapped("v1", "Pod", spec),
    "v1beta1": lambda spec: ("nvidia.com/v1beta1", COMPONENT, {"podTemplate": {"spec": spec}}),
    "v1alpha1": lambda spec: ("nvidia.com/v1alpha1", COMPONENT, as_extra_pod_spec(spec)),
}
SECRET = {"secretKeyRef": {"name": "hf", "key": "token"}}
MOUNT = {"name": "data", "mountPath": "/data"}
VOLUME = {"name": "data", "emptyDir": {}}
SPREAD = {"maxSkew": 0, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}
NEVER_MENDED = {
    "env-source": main(env=[{"name": "A", "value": "a", "valueFrom": SECRET}]),
    "env-from-source": main(envFrom=[{"prefix": "A"}]),
    "container-port-name": main(ports=[{"name": "dashboard-agent-grpc", "containerPort": 80}]),
    "mount-sub-path": main(volumeMounts=[MOUNT | {"subPath": "/a"}]) | {"volumes": [VOLUME]},
    "handler-command": main(lifecycle={"preStop": {"exec": {}}}),
    "user-id": main(securityContext={"runAsUser": -1}),
    "volume-name": main() | {"volumes": [VOLUME | {"name": "model_cache"}]},
    "volume-source": main() | {"volumes": [VOLUME | {"hostPath": {"path": "/a"}}]},
    "init-container-probe": main()
    | {"initContainers": [{"name": "a", "image": "a", "livenessProbe": {"grpc": {"port": 1}}}]},
    "toleration-value": main() | {"tolerations": [{"operator": "Exists", "value": "gpu"}]},
    "spread-constraint": main() | {"topologySpreadConstraints": [SPREAD]},
    "pod-reference-name": main() | {"runtimeClassName": "Nvidia"},
}
MENDED_BY_MERGING = {
    "volume-name-unique": main()
    | {"volumes": [VOLUME, VOLUME | {"emptyDir": {"medium": "Memory"}}]},
    "mount-path-unique": main(volumeMounts=[MOUNT, MOUNT]) | {"volumes": [VOLUME]},
    "handler-port": main(readinessProbe={"tcpSocket": {"port": "8000"}}),
    "probe-success-threshold": main(livenessProbe={"grpc": {"port": 1}, "successThreshold": 2}),
    "pod-hostname": main() | {"hostname": "a.b"},
    "container-name": main(name="Main"),
}


def severities(judge, workload, rule):
    violations = judge(RULES, manifest(*workload), builtin=True)
    return [each.severity for each in violations if each.rule == f"kubernetes/{rule}"]


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("rule", NEVER_MENDED)
def test_what_no_operator_mends_is_one_error(judge, holder, rule):
    assert severities(judge, HOLDERS[holder](NEVER_MENDED[rule]), rule) == ["error"]


@pytest.mark.parametrize(("holder", "severity"), [("ray", "error"), ("v1alpha1", "warning")])
@pytest.mark.parametrize("rule", MENDED_BY_MERGING)
def test_what_merging_may_replace_stays_a_warning(judge, holder, severity, rule):
    assert severities(judge, HOLDERS[holder](MENDED_BY_MERGING[rule]), rule) == [severity]


def test_a_wrapped_kind_that_no_pack_knows_may_mend_its_pods(judge):
    widget = wrapped("example.com/v1", "Widget", {"template": {"spec": NEVER_MENDED["user-id"]}})

    assert severities(judge, widget, "user-id") == ["warning"]
