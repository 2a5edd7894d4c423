"""A real kube-apiserver judges mutated objects under the export of cluster.yaml as the check does."""

import json
from collections import Counter
from copy import deepcopy
from pathlib import Path

import apiserver
import pytest

from policycheck.engine.authoring.export.policies import Exporter
from policycheck.engine.check.checker import Checker
from policycheck.engine.commands.output.export import as_yaml
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.workspace.texts import workspace_of

pytestmark = [pytest.mark.slow, pytest.mark.needs("kube-apiserver", "etcd", "kubectl")]

POLICY = str(Path(__file__).with_name("cluster.yaml"))
POD_SPEC = """{
  securityContext: {sysctls: [{name: kernel.shm_rmid_forced, value: "1"}]},
  hostNetwork: false,
  volumes: [{name: all, projected: {sources: [{configMap: {name: a}}]}}],
  containers: [{
    name: web, image: "registry.example.com/web:1",
    resources: {limits: {memory: 1Gi}, requests: {memory: 1Gi}}}]}"""
TEMPLATE = f"""selector: {{matchLabels: {{app: web}}}},
  template: {{metadata: {{labels: {{app: web}}}}, spec: {POD_SPEC}}}"""
NAMESPACES = [
    {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}
    for name, labels in (
        ("shop", {"stage": "prod"}),
        ("lab", {}),
        ("quiet", {"stage": "prod", "audit": "off"}),
    )
]
SEEDS = parse_yaml(f"""
- {{apiVersion: v1, kind: Pod, metadata: {{name: web}}, spec: {POD_SPEC}}}
- {{apiVersion: apps/v1, kind: DaemonSet, metadata: {{name: agent}}, spec: {{{TEMPLATE}}}}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {{name: db, labels: {{team: a}}}}
  spec: {{serviceName: db-headless, {TEMPLATE}}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {{name: reader}}
  rules: [{{apiGroups: [""], resources: [pods], verbs: [get]}}]
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {{name: data}}
  spec:
    accessModes: [ReadWriteOnce]
    resources: {{requests: {{storage: 1Gi}}}}
    dataSource: {{apiGroup: snapshot.storage.k8s.io, kind: PersistentVolumeClaim, name: a}}
- {{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: low}}, value: 5}}
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {{name: web}}
  addressType: IPv4
  ports: [{{name: http, port: 80}}]
- apiVersion: v1
  kind: ConfigMap
  metadata: {{name: a, namespace: shop, labels: {{temporary: "yes"}}, annotations: {{example.com/debug: a}}}}
- {{apiVersion: v1, kind: ConfigMap, metadata: {{name: a, namespace: shop}}}}
- apiVersion: v1
  kind: Namespace
  metadata: {{name: new, labels: {{stage: prod}}, annotations: {{example.com/debug: a}}}}
""").value
OTHER_VALUES = {
    "name": ["scratch-a"],
    "namespace": ["lab", "quiet"],
    "kind": ["VolumeSnapshot"],
    "hostNetwork": [True],
    "serviceName": ["db"],
    "value": ["0", 100],
    "verbs": [["*"]],
    "sources": [[{"secret": {"name": "a"}}]],
    "image": [
        *("busybox", "index.docker.io/busybox:1", "localhost/busybox", "a/busybox"),
        *("registry.example.com/web", "registry.example.com:5000/web:1"),
        f"registry.example.com/web@sha256:{'0' * 64}",
    ],
}


def mutations(value, is_top=True):
    """Yield copies with one field left out, null, empty or changed."""
    for key in value if type(value) is dict else range(len(value) if type(value) is list else 0):
        if is_top and key in ("apiVersion", "kind"):
            continue
        others = [*mutations(value[key], False)]
        if type(value) is dict:
            yield {name: inner for name, inner in value.items() if name != key}
            others += [None] if type(value[key]) in (dict, list) else []
            others += [type(value[key])(), *OTHER_VALUES.get(key, ())]
        for other in others:
            changed = value.copy()
            changed[key] = other
            yield changed


def denier(answer):
    return answer.partition("ValidatingAdmissionPolicy 'cluster.")[2].partition("'")[0]


def check_mutations(server, library):
    checker = Checker(library, Options(select=["cluster"]))
    given = [Source(f"{n}.json", json.dumps(each)) for n, each in enumerate(NAMESPACES)]
    seen, faults = Counter(), []
    for seed in SEEDS:
        url = server.collection(seed)
        for each in (seed, *mutations(seed)):
            metadata = each.get("metadata") or {}
            at = url.replace("/shop/", f"/{metadata.get('namespace') or 'default'}/")
            reply = server.call("POST", f"{at}?dryRun=All", each)
            denied_by = denier(reply.body.get("message", ""))
            if reply.status >= 300 and not denied_by:
                continue  # the server's own validation refuses it
            report = checker.check(workspace_of([Source("new.json", json.dumps(each)), *given]))
            found = {violation.rule.removeprefix("cluster/") for violation in report.violations}
            seen[denied_by] += 1
            if denied_by not in (found or {""}):
                faults.append(f"{found}, but {reply.body.get('message')}: {json.dumps(each)}")
    print(f"{seen['']} accepted, {seen.total() - seen['']} denied")
    assert not faults, "\n".join(faults)
    return seen.keys()


def check_pods_of_an_exempt_workload(server):
    pod = deepcopy(SEEDS[0])
    pod["spec"] |= {"hostNetwork": True}
    owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "agent", "uid": "1"}
    pod["metadata"] = {"name": "agent-x7k2p", "ownerReferences": [owner | {"controller": True}]}
    assert denier(server.apply(json.dumps(pod)).stderr) == "host"
    controller = "--as=system:serviceaccount:kube-system:daemon-set-controller"
    done = server.apply(json.dumps(pod), controller, "--as-group=system:masters")
    assert done.returncode == 0, done.stderr
    url = f"{server.collection(pod)}/agent-x7k2p"
    server.must("PATCH", url, {"metadata": {"labels": {"seen": "yes"}}})
    changed = server.call("PATCH", url, {"spec": {"activeDeadlineSeconds": 5}})
    assert denier(changed.body["message"]) == "host"


def check_subresources(server):
    url = f"{server.collection(SEEDS[0])}/{server.create(SEEDS[0])['metadata']['name']}"
    for image, rule in (("nginx", "debug-image"), ("busybox", "")):
        patch = {"spec": {"ephemeralContainers": [{"name": "debug", "image": image}]}}
        reply = server.call("PATCH", f"{url}/ephemeralcontainers", patch)
        assert (denier(reply.body.get("message", "")), reply.status < 300) == (rule, not rule)


def check_deletion(server):
    for labels, rule in (({"keep": "yes"}, "kept"), ({}, "")):
        metadata = {"name": f"a{rule}", "namespace": "lab", "labels": labels}
        server.create(stored := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
        reply = server.call("DELETE", f"{server.collection(stored)}/a{rule}")
        assert (denier(reply.body.get("message", "")), reply.status < 300) == (rule, not rule)


def test_the_server_denies_what_the_check_reports_and_nothing_else():
    library = load_library([POLICY])
    exporter = Exporter(library, Settings(library, Options()), lambda _: None)
    results = [exporter.export(each) for each in library.rule_files if each.startswith("cluster/")]
    assert [each.omissions for each in results if each.omissions] == []
    with apiserver.start() as server:
        for each in NAMESPACES:
            server.create(each)
        done = server.apply(as_yaml(results))
        assert done.returncode == 0, done.stderr
        server.await_admission()
        fired = check_mutations(server, library)
        check_pods_of_an_exempt_workload(server)
        check_subresources(server)
        check_deletion(server)
    rules = {each.rule_id.removeprefix("cluster/") for each in results}
    assert rules - fired == {"debug-image", "kept"}
