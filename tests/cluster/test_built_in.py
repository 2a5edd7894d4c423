import json

import pytest

from policycheck.engine.cluster.apply_client import LAST_APPLIED
from policycheck.engine.cluster.catalog import Catalog, guess_plural
from policycheck.engine.cluster.pairing import old_value_at
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import field_path
from policycheck.engine.policy.data import read_data

CONTAINER = ("spec", "containers", 0)


def pod(container="", spec=""):
    return f"""
apiVersion: v1
kind: Pod
metadata: {{name: web}}
spec:
  {spec}
  containers:
    - name: web
      {container}
"""


def workload(kind, **spec):
    template = {"spec": {"containers": [{"name": "web"}]}}
    spec = {"selector": {}, "template": template} | spec
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": "web"}, "spec": spec}


@pytest.mark.parametrize(
    ("container", "rule", "path", "advice"),
    [
        ("imagee: a", "unknown-field", "imagee", 'did you mean "image"?'),
        ("hostNetwork: true", "unknown-field", "hostNetwork", '"hostNetwork" belongs under spec'),
        ("limits: {}", "unknown-field", "limits", "belongs under spec.containers[0].resources"),
        ("image: 1.10", "field-type", "image", "put it in quotes"),
        ("tty: 'true'", "field-type", "tty", "remove the quotes"),
        ("args: a", "field-type", "args", "start each item"),
        ("imagePullPolicy: never", "field-value", "imagePullPolicy", '"Never"'),
        ("resources: {limits: {memory: 1GB}}", "field-value", "resources.limits[memory]", "Gi"),
        ("ports: [{containerPort: 2147483648}]", "field-value", "ports[0].containerPort", ""),
        ("ports: [{containerPort: 0}]", "required-field", "ports[0].containerPort", ""),
        ("env: [null]", "required-field", "env[0].name", ""),
    ],
)
def test_a_fault_is_reported_once_with_advice(store, container, rule, path, advice):
    (finding,) = store(pod(container)).findings
    assert (finding.rule, finding.severity) == (f"kubernetes/{rule}", "error")
    assert field_path(finding.route) == f"spec.containers[0].{path}"
    assert advice in (finding.help or "")


def test_a_slip_comes_with_its_repair(store):
    (misspelt,) = store(pod("imagee: a")).findings
    assert misspelt.edits == (Edit("rename", (*CONTAINER, "imagee"), "image"),)
    (unquoted,) = store(pod("image: no")).findings
    assert unquoted.edits == (Edit("quote", (*CONTAINER, "image")),)


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("imagePullPolicy: ''", {}),
        ("args: []", {}),
        ("unknown: null", {}),
        ("tty: false", {}),
        ("securityContext: {}", {"securityContext": {}}),
        ("securityContext: {runAsUser: 0}", {"securityContext": {"runAsUser": 0}}),
        ("resources: {limits: {}}", {}),
        ("resources: {limits: {cpu: 0.5}}", {"resources": {"limits": {"cpu": "500m"}}}),
        ("resources: {limits: {cpu: 100u}}", {"resources": {"limits": {"cpu": "1m"}}}),
        ("ports: [{containerPort: 8.0}]", {"ports": [{"containerPort": 8, "protocol": "TCP"}]}),
    ],
)
def test_values_are_stored_as_go_decodes_them(store, written, stored):
    admitted = store(pod(written))
    assert admitted.findings == []
    assert admitted.object["spec"]["containers"] == [{"name": "web", "resources": {}} | stored]


def test_a_status_need_only_decode(store):
    assert store(pod() + "status: {phase: Odd}").findings == []
    assert [each.route for each in store(pod() + "status: {phase: 1}").findings] == [
        ("status", "phase")
    ]


@pytest.mark.parametrize("body", ["data: {a: hunter2}", "stringData: {a: 7654}", "data: hunter2"])
def test_a_secret_is_never_printed(store, body):
    (finding,) = store(f"apiVersion: v1\nkind: Secret\n{body}").findings
    assert "hunter2" not in str(finding)
    assert "7654" not in str(finding)


def test_a_respelt_quantity_is_no_change(store):
    new, old = (pod(f"resources: {{limits: {{memory: {n}}}}}") for n in ("1Ki", "1024"))
    admitted = store(new, old)
    assert admitted.object == admitted.old_object


def roll_by_default(old):
    field = "strategy" if old["kind"] == "Deployment" else "updateStrategy"
    old["spec"][field] = {"type": "RollingUpdate", "rollingUpdate": {}}


def test_a_default_of_the_old_object_stays(store):
    new = workload("StatefulSet", updateStrategy={"type": "OnDelete"})
    spec = store(new, workload("StatefulSet"), default_old=roll_by_default).object["spec"]
    assert spec["updateStrategy"] == {"type": "OnDelete", "rollingUpdate": {}}


def test_retain_keys_clears_a_default_of_the_old_object(store):
    new = workload("Deployment", strategy={"type": "Recreate"})
    spec = store(new, workload("Deployment"), default_old=roll_by_default).object["spec"]
    assert spec["strategy"] == {"type": "Recreate"}


def test_a_field_of_the_last_file_is_removed(store):
    assert "nodeName" not in store(pod(), pod(spec="nodeName: a")).object["spec"]


def test_what_only_the_cluster_set_stays(store, load):
    live = load(pod("image: old", "nodeName: a"))
    live["spec"]["containers"].append({"name": "injected"})
    live["metadata"]["annotations"] = {LAST_APPLIED: json.dumps(load(pod("image: old")))}
    spec = store(pod(), live).object["spec"]
    assert spec["nodeName"] == "a"
    assert spec["containers"] == [{"name": name, "resources": {}} for name in ("web", "injected")]


def test_an_export_that_was_never_applied_loses_nothing_but_nulls(store, load):
    live = load(pod(spec="nodeName: a"))
    live["metadata"]["resourceVersion"] = "7"
    assert store(pod(), live).object["spec"]["nodeName"] == "a"
    assert "nodeName" not in store(pod(spec="nodeName: null"), live).object["spec"]


def test_an_old_object_of_another_version_keeps_its_own_shape(store):
    head = {"kind": "HorizontalPodAutoscaler", "metadata": {"name": "a"}}
    spec = {"maxReplicas": 2, "scaleTargetRef": {"kind": "Deployment", "name": "a"}}
    old_spec = spec | {"targetCPUUtilizationPercentage": 5}
    old = head | {"apiVersion": "autoscaling/v1", "spec": old_spec}
    admitted = store(head | {"apiVersion": "autoscaling/v2", "spec": spec}, old)
    assert (admitted.object["spec"], admitted.old_object) == (spec, old)


def test_list_items_pair_by_merge_key(load):
    new = load(pod("ports: [{containerPort: 2}, {containerPort: 1}]"))
    old = load(pod("ports: [{containerPort: 1, name: one}]"))
    kind = Catalog([], read_data).find("v1", "Pod")
    assert old_value_at((*CONTAINER, "ports", 1, "name"), new, old, kind) == "one"
    assert old_value_at((*CONTAINER, "ports", 0, "name"), new, old, kind) != "one"


def test_every_reference_of_every_kind_resolves():
    catalog = Catalog([], read_data)
    kinds = [catalog.find(v, k) for k, versions in catalog.known_kinds().items() for v in versions]
    seen, waiting = set(), [kind.schema for kind in kinds]
    while waiting:
        if (node := waiting.pop()) and node not in seen:
            seen.add(node)
            waiting += [*node.properties.values(), node.items, node.values]
    assert len(seen) > 1000


@pytest.mark.parametrize(
    ("kind", "plural"),
    [("RayJob", "rayjobs"), ("Policy", "policies"), ("Gateway", "gateways"), ("Class", "classes")],
)
def test_plurals_are_derived(kind, plural):
    assert guess_plural(kind) == plural


def test_an_update_folds_items_that_repeat_a_merge_key(store):
    tcp, udp = "{containerPort: 53, name: a}", "{containerPort: 53, protocol: UDP}"
    both = pod(f"ports: [{tcp}, {udp}]")
    admitted = store(both, pod(f"ports: [{tcp}]"))
    folded = {"containerPort": 53, "name": "a", "protocol": "UDP"}
    assert admitted.object["spec"]["containers"][0]["ports"] == [folded]
    assert [(f.severity, f.route) for f in admitted.findings] == [
        ("warning", (*CONTAINER, "ports", 1))
    ]
    for old in (both, pod()):
        assert store(both, old).object == store(both).object
    assert store(pod(f"ports: [{tcp}, {tcp}, {udp}]"), both).object == store(both).object


def test_of_two_containers_with_one_name_the_first_has_its_way(store):
    old = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}}
    first = {"name": "a", "imagePullPolicy": "Never", "ports": [{"containerPort": 80}]}
    second = {"name": "a", "imagePullPolicy": "Often", "ports": [{"containerPort": 81}]}
    new, old = (old | {"spec": {"containers": each}} for each in ([first, second], [first]))
    (folded,) = store(new, old).object["spec"]["containers"]
    assert folded["imagePullPolicy"] == "Never"
    assert [port["containerPort"] for port in folded["ports"]] == [81]


def test_an_update_cuts_a_number_to_32_bits(store):
    large = pod("readinessProbe: {periodSeconds: 4294967301}")
    assert [f.severity for f in store(large).findings] == ["error"]
    admitted = store(large, pod())
    assert admitted.object["spec"]["containers"][0]["readinessProbe"] == {"periodSeconds": 5}
    assert [f.severity for f in admitted.findings] == ["warning"]


@pytest.mark.parametrize("item", ["{}", "null"])
def test_an_update_needs_the_merge_key_of_each_item(store, item):
    new, old = (pod(spec=f"imagePullSecrets: [{each}]") for each in (item, "{name: a}"))
    assert store(new).findings == store(new, pod()).findings == []
    assert [(f.severity, f.route) for f in store(new, old).findings] == [
        ("error", ("spec", "imagePullSecrets", 0))
    ]


def test_a_scalar_for_the_items_of_a_crds_schema_is_dropped(store):
    version = {"name": "v1", "schema": {"openAPIV3Schema": {"items": "string"}}}
    spec = {"group": "a.b", "scope": "Cluster", "names": {"kind": "C", "plural": "cs"}}
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    admitted = store(crd | {"spec": spec | {"versions": [version]}})
    assert admitted.object["spec"]["versions"][0]["schema"] == {"openAPIV3Schema": {}}
    assert [f.severity for f in admitted.findings] == ["warning"]


def test_a_quantity_may_have_spaces_around_it_but_no_line_end(store):
    assert store(pod('resources: {limits: {memory: " 1Gi "}}')).findings == []
    assert len(store(pod('resources: {limits: {memory: "1Gi\\n"}}')).findings) == 1


def test_an_update_that_removes_a_port_takes_its_twin_along(store):
    tcp, udp = "{containerPort: 53, protocol: TCP}", "{containerPort: 53, protocol: UDP}"
    admitted = store(pod(f"ports: [{tcp}]"), pod(f"ports: [{tcp}, {udp}]"))
    (finding,) = admitted.findings
    assert "ports" not in admitted.object["spec"]["containers"][0]
    assert (finding.severity, finding.route) == ("warning", (*CONTAINER, "ports", 0))
    assert store(pod("ports: [{containerPort: 80}]"), pod(f"ports: [{tcp}, {udp}]")).findings == []


def test_a_null_in_a_list_that_an_update_replaces_is_zero(store):
    def limits(memory):
        spec = {"limits": [{"type": "Pod", "max": {"cpu": "1", "memory": memory}}]}
        return {"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "a"}, "spec": spec}

    assert store(limits(None)).object["spec"]["limits"][0]["max"] == {"cpu": "1"}
    updated = store(limits(None), limits("1Gi")).object
    assert updated["spec"]["limits"][0]["max"] == {"cpu": "1", "memory": "0"}
    stray = limits("1Gi")
    stray["spec"]["limits"][0]["memory"] = None
    assert store(stray).findings == []
    assert [f.rule for f in store(stray, limits("1Gi")).findings] == ["kubernetes/unknown-field"]


def test_an_update_puts_a_change_on_the_first_item_with_its_merge_key(store):
    old = pod("env: [{name: A, value: one}, {name: A, value: two}]")
    admitted = store(old.replace("two", "three"), old)
    values = [each["value"] for each in admitted.object["spec"]["containers"][0]["env"]]
    assert values == ["three", "two"]
    assert [(f.severity, f.route) for f in admitted.findings] == [
        ("warning", (*CONTAINER, "env", 1))
    ]
    assert store(old.replace("one", "zero"), old).findings == []


def test_a_stored_item_without_its_merge_key_stops_an_update(store):
    new, old = (pod(spec=f"imagePullSecrets: [{each}]") for each in ("{name: a}", "{}"))
    assert [f.severity for f in store(new, old).findings] == ["error"]
