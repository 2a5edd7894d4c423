"""`policycheck snapshot` against a real server, and what a check takes from a snapshot."""

import json
import os
from pathlib import Path

import apiserver
import pytest

HEAD = "apiVersion: policycheck/v1\nkind: Snapshot\nmetadata: {name: cluster}\n"
TO_ZERO = """\
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 0
  maxReplicas: 2
  metrics:
    - type: External
      external: {metric: {name: queue}, target: {type: Value, value: 1}}
"""
CACHE = """\
apiVersion: store.example.com/v1
kind: Cache
metadata: {name: carts, namespace: shop}
spec: {mode: "%s"}
"""
ODD_WORDS = ["on", "n", "1e3", "0o17", "017", "1_0", "12:30", "=", "<<", "~", "2020-01-01", ".5"]
STANDING = """\
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {note: s3cret}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: shop}, stringData: {a: s3cret}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: shop}, data: {a: s3cret}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: shop}, data: {most: "1"}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a, namespace: shop}, spec: {hard: {pods: 9}}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: example.com/disk
parameters: {restuserkey: s3cret}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: caches.store.example.com}
spec:
  group: store.example.com
  names: {kind: Cache, plural: caches}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Long prose.
          properties:
            spec:
              type: object
              properties: {description: {type: string}, mode: {type: string, enum: WORDS}}
""".replace("WORDS", json.dumps(ODD_WORDS))
POLICY = """\
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: NAME}
spec:
  paramKind: {apiVersion: v1, kind: KIND}
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: ["*"], resources: [PLURAL]}]
  validations: [{expression: "object.spec.replicas <= int(params.data.most)", message: too many}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: NAME}
spec:
  policyName: NAME
  validationActions: [Deny]
  paramRef: {name: NAME, namespace: shop, parameterNotFoundAction: Deny}
"""
READER = """\
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
rules: [{apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}
subjects: [{kind: User, name: reader}]
"""


def policy_for(name, kind, plural):
    return POLICY.replace("NAME", name).replace("KIND", kind).replace("PLURAL", plural)


def files_in(folder):
    return {each.name: each.read_text() for each in Path(folder).iterdir()}


@pytest.fixture
def server(outside, monkeypatch):
    """It is kubectl's cluster. The context `reader` may list only CRDs."""
    with apiserver.start({"feature-gates": "HPAScaleToZero=true"}) as started:
        policies = policy_for("limits", "ConfigMap", "deployments")
        policies += policy_for("key", "Secret", "statefulsets")
        done = started.apply(STANDING + policies + READER)
        assert done.returncode == 0, done.stderr
        settings = json.loads((file := started.home / "kubeconfig").read_text())
        settings["users"] += [{"name": "reader", "user": {"token": started.token, "as": "reader"}}]
        context = {"cluster": "local", "user": "reader"}
        settings["contexts"] += [{"name": "reader", "context": context}]
        file.write_text(json.dumps(settings))
        monkeypatch.setenv("KUBECONFIG", str(file))
        monkeypatch.setenv("KUBECACHEDIR", str(outside))
        yield started


@pytest.mark.slow
@pytest.mark.needs("etcd", "kube-apiserver", "kubectl")
def test_a_snapshot_of_a_real_cluster(server, cli, tree, found, deployment):
    done = cli("snapshot", "cluster")
    assert done.returncode == 0 and "params of key: they are Secrets" in done.stderr
    first = files_in("cluster")
    for word in ("s3cret", "czNjcmV0", server.token, "Long prose", "resourceVersion"):
        assert word not in str(first)
    server.must("PATCH", "/api/v1/namespaces/shop", {"metadata": {"annotations": {"note": "b"}}})
    cli("snapshot", "cluster")
    assert files_in("cluster") == first

    caches = (CACHE.replace("carts", f"c{n}") % word for n, word in enumerate(ODD_WORDS))
    tree({"apps/good.yaml": "---\n".join([TO_ZERO, *caches]), "apps/cache.yaml": CACHE % "off"})
    tree({"apps/web.yaml": deployment() + "  replicas: 2\n"})
    wrong = [each[0] for each in found("apps", "--policy", "cluster")]
    assert wrong == ["apps/cache.yaml", "apps/web.yaml"]
    assert "(from cluster/cluster.yaml)" in cli("apps", "--policy", "cluster").stdout

    done = cli("snapshot", "some", "--context", "reader")
    assert done.returncode == 0
    assert all(f"Not read: {each}" in done.stderr for each in ("namespaces", "feature gates"))
    assert sorted(files_in("some")) == ["cluster.yaml", "crds.store.example.com.yaml"]

    # What has gone is removed, and what cannot be read this time is kept.
    crds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
    server.must("DELETE", f"{crds}/caches.store.example.com")
    apiserver.wait_for("the deletion", lambda: not server.must("GET", crds)["items"])
    cli("snapshot", "cluster", "--context", "reader")
    del first["crds.store.example.com.yaml"]
    assert files_in("cluster").keys() == first.keys()


def test_a_folder_with_other_manifests_is_refused(cli, write):
    write("cluster/web.yaml", TO_ZERO)
    done = cli("snapshot", "cluster", env={"PATH": os.devnull})
    assert done.returncode == 2 and "a folder of its own" in done.stderr
    assert "needs kubectl" in cli("snapshot", "new", env={"PATH": os.devnull}).stderr


def test_each_set_goes_by_its_own_snapshot(tree, cli, git):
    sets = {e: {"paths": [f"{e}/"], "policies": [f"snapshots/{e}/"]} for e in ("east", "west")}
    tree({".policycheck.yaml": json.dumps({"sets": sets})})
    for name, gate in (("east", "true"), ("west", "false")):
        facts = f'kubernetes: "1.33.2"\nfeatureGates: {{HPAScaleToZero: {gate}}}\n'
        tree({f"snapshots/{name}/cluster.yaml": HEAD + facts, f"{name}/scaler.yaml": TO_ZERO})
    report = cli(".", "--format", "json").json
    assert [(e["file"], e["severity"]) for e in report["violations"]] == [
        ("west/scaler.yaml", "error")
    ]
    assert cli(".", "--feature-gate", "HPAScaleToZero=true").returncode == 0


def test_the_version_is_the_snapshots_unless_one_is_stated(tree, cli):
    old = (
        "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata: {name: a}\n"
    )
    tree({"old.yaml": old, "cluster/cluster.yaml": HEAD + 'kubernetes: "1.31.0"\n'})
    assert cli("old.yaml", "--policy", "cluster").returncode == 0
    assert cli("old.yaml", "--policy", "cluster", "--component", "kubernetes=1.32").returncode == 1


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a/x.yaml": "kubernetes: soon"}, "must be a version"),
        (dict.fromkeys(["a/x.yaml", "a/y.yaml"], 'kubernetes: "1.33"'), "two clusters"),
    ],
)
def test_a_snapshot_that_cannot_be_used_is_named(files, said, tree, cli):
    tree({name: HEAD + text for name, text in files.items()} | {"scaler.yaml": TO_ZERO})
    done = cli("scaler.yaml", "--policy", "a")
    assert done.returncode == 2 and said in done.stderr and "x.yaml" in done.stderr
