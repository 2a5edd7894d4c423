"""Built-in admission and mutating policies give the verdict of a real kube-apiserver."""

import json
from random import Random

import apiserver
import pytest

import policycheck

pytestmark = [pytest.mark.slow, pytest.mark.needs("etcd", "kube-apiserver")]

ENFORCE = "pod-security.kubernetes.io/enforce"
AMOUNTS = {"cpu": ["100m", "500m", "1", "2", "3"], "memory": ["64Mi", "256Mi", "1Gi", "2Gi", "3Gi"]}
NAMESPACES, PODS = 12, 20
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "runAsNonRoot": True,
    "capabilities": {"drop": ["ALL"]},
    "seccompProfile": {"type": "RuntimeDefault"},
}
CONTEXTS = [
    *({name: None} for name in RESTRICTED),
    {"privileged": True, "allowPrivilegeEscalation": None},
    *({"runAsUser": each} for each in (0, 1000)),
    *(
        {"capabilities": {"drop": ["ALL"], "add": [e]}}
        for e in ("CHOWN", "NET_BIND_SERVICE", "IPC_LOCK")
    ),
    {"capabilities": {"drop": ["all"]}},
    *({name: {"type": "Unconfined"}} for name in ("seccompProfile", "appArmorProfile")),
    *({"seLinuxOptions": {"type": each}} for each in ("container_engine_t", "spc_t")),
]
SYSCTLS = ("net.ipv4.tcp_rmem", "net.ipv4.tcp_keepalive_time", "kernel.msgmax")
SPECS = [
    *({name: True} for name in ("hostNetwork", "hostPID", "hostIPC")),
    {"volumes": [{"name": "a", "hostPath": {"path": "/data"}}]},
    {"volumes": [{"name": "a", "nfs": {"server": "nfs.example.com", "path": "/"}}]},
    {"volumes": [{"name": "a", "emptyDir": {}}]},
    {"securityContext": {"runAsNonRoot": False}},
    *({"securityContext": {"sysctls": [{"name": each, "value": "1"}]}} for each in SYSCTLS),
]
CONTAINERS = [
    {"ports": [{"containerPort": 80, "hostPort": 80}]},
    {"livenessProbe": {"tcpSocket": {"host": "db.example.com", "port": 80}}},
]


@pytest.fixture(scope="module")
def server():
    flags = {"feature-gates": "MutatingAdmissionPolicy=true"}
    flags["runtime-config"] = "admissionregistration.k8s.io/v1beta1=true"
    with apiserver.start(flags) as running:
        yield running


def made(kind, name, namespace=None, api_version="v1", labels=None, **fields):
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": present(metadata), **fields}


def present(fields):
    return {name: each for name, each in fields.items() if each is not None}


def container(name="app", **fields):
    return {"name": name, "image": "web:1", **fields}


def amounts(random, *ranks):
    """Return some resources, each with an amount of one of these ranks."""
    return {n: each[random.choice(ranks)] for n, each in AMOUNTS.items() if random.random() < 0.7}


def sized(random):
    def one(name):
        resources = {"requests": amounts(random, 0, 1, 2), "limits": amounts(random, 2, 3, 4)}
        return container(name, resources=resources)

    first = one("first") | random.choice([{}, {"restartPolicy": "Always"}])
    spec = {"containers": [one(name) for name in random.choice(["a", "a", "ab"])]}
    return spec | random.choice([{}, {}, {"initContainers": [first]}, {"activeDeadlineSeconds": 9}])


def pod_security(random, space):
    level = random.choice(["baseline", "restricted"])
    version = random.choice(["latest", "v1.28", "v1.30", "v1.31", "v1.33"])
    standing = [made("Namespace", space, labels={ENFORCE: level, f"{ENFORCE}-version": version})]

    def sometimes(choices):
        return random.choice(choices) if random.random() < 0.35 else {}

    def spec():
        context = present(RESTRICTED | sometimes(CONTEXTS))
        more = random.choice([{}, {}, sometimes(CONTAINERS)])
        return {"containers": [container(securityContext=context, **more)], **sometimes(SPECS)}

    return standing, spec


def limit_ranges(random, space):
    items = [
        {"type": "Container", "max": amounts(random, 3), "min": amounts(random, 0, 1)},
        {
            "type": "Container",
            "default": amounts(random, 1, 2),
            "defaultRequest": amounts(random, 0),
        },
        {"type": "Container", "maxLimitRequestRatio": {"cpu": "4"}},
        {"type": "Pod", "max": amounts(random, 4), "min": amounts(random, 1)},
    ]
    limits = made("LimitRange", "limits", space, spec={"limits": [random.choice(items)]})
    return [made("Namespace", space), limits], lambda: sized(random)


def quotas(random, space):
    prefix = random.choice(["", "requests.", "limits."])
    hard = {prefix + name: each for name, each in amounts(random, 2, 3, 4).items()}
    scopes = random.choice([[], [], ["Terminating"], ["NotTerminating"], ["NotBestEffort"]])
    quota = made("ResourceQuota", "quota", space, spec={"hard": hard, "scopes": scopes})
    item = {"type": "Container", "default": amounts(random, 2)}
    limits = random.choice([[], [made("LimitRange", "limits", space, spec={"limits": [item]})]])
    return [made("Namespace", space), quota, *limits], lambda: sized(random)


def runtime_classes(random, space):
    fields = {"handler": "runsc", "scheduling": {"nodeSelector": {"pool": "a"}}}
    fields |= random.choice([{}, {"overhead": {"podFixed": {"cpu": "250m"}}}])
    runtime = made("RuntimeClass", space, api_version="node.k8s.io/v1", **fields)

    def spec():
        selector = random.choice([None, {"pool": "a"}, {"pool": "b"}, {"zone": "b"}])
        overhead = random.choice([None, None, {"cpu": "0.25"}, {"cpu": "1"}])
        own = {"runtimeClassName": space, "nodeSelector": selector, "overhead": overhead}
        return {"containers": [container()], **present(own)}

    return [made("Namespace", space), runtime], spec


def as_text(objects):
    return "\n---\n".join(map(json.dumps, objects))


def dry_run(server, pod):
    url = f"/api/v1/namespaces/{pod['metadata']['namespace']}/pods?dryRun=All"
    return server.call("POST", url, pod)


def install(server, standing):
    for each in standing:
        stored = server.create(each)
        if each["kind"] == "ResourceQuota":  # no controller runs that would count
            hard = each["spec"]["hard"]
            stored["status"] = {"hard": hard, "used": dict.fromkeys(hard, "0")}
            server.must("PUT", f"{server.collection(each)}/quota/status", stored)
    server.await_admission()


def as_job(pod):
    template = {"spec": pod["spec"] | {"restartPolicy": "Never"}}
    return pod | {"apiVersion": "batch/v1", "kind": "Job", "spec": {"template": template}}


@pytest.mark.parametrize("family", [pod_security, limit_ranges, quotas, runtime_classes])
def test_a_pod_and_its_template_are_refused_where_the_server_refuses_it(server, write, family):
    random, standing, pods = Random(1), [], []
    for number in range(NAMESPACES):
        space = f"{family.__name__.replace('_', '-')}-{number}"
        own, spec = family(random, space)
        standing += own
        pods += (made("Pod", f"{space}-{each}", space, spec=spec()) for each in range(PODS))
    install(server, standing)
    refused = {each["metadata"]["name"] for each in pods if dry_run(server, each).status >= 400}
    print(f"{family.__name__}: the server refuses {len(refused)} of {len(pods)}")
    assert len(pods) / 10 < len(refused) < len(pods) * 9 / 10
    given = write("given.yaml", as_text(standing))
    for objects in (pods, map(as_job, pods)):
        report = policycheck.check_text(as_text(objects), policies=given)
        assert {e.resource.name for e in report.violations if e.severity == "error"} == refused


MUTATIONS = [
    "Object{metadata: Object.metadata{labels: {'team': object.metadata.name}}}",
    "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'new', image: 'new:1'}]}}",
    "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'b', image: 'new:1'}]}}",
    "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, env: [Object.spec.containers.env{name: 'A', value: 'b'}]})}}",
    "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'new', image: 'new:1'}, Object.spec.containers{name: 'b'}]}}",
    "[JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('example.com/a'), value: 'b'}]",
    "[JSONPatch{op: 'add', path: '/spec/containers/-', value: Object.spec.containers{name: 'new', image: 'new:1'}}]",
    "[JSONPatch{op: 'copy', from: '/spec/containers/0/name', path: '/metadata/labels/first'}, JSONPatch{op: 'remove', path: '/spec/containers/0'}]",
    "[JSONPatch{op: 'test', path: '/metadata/labels/app', value: 'db'}, JSONPatch{op: 'remove', path: '/metadata/labels/app'}]",
    "[JSONPatch{op: 'remove', path: '/metadata/labels/absent'}]",
    "[JSONPatch{op: 'add', path: '/spec/nodeSelector/pool', value: 'a'}]",
]
SHOW = """
apiVersion: policycheck/v1
kind: Policy
name: own
rules:
  - id: show
    match: {kind: Pod}
    assert: "false"
    message: ${toJson([self.metadata.labels, self.spec.containers.map(c, [c.name, c.image, c.?env.orValue([])])])}
"""


def mutating(name, expression):
    is_patch = expression.startswith("[")
    mutation = {"patchType": "JSONPatch" if is_patch else "ApplyConfiguration"}
    mutation["jsonPatch" if is_patch else "applyConfiguration"] = {"expression": expression}
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"]}
    rule |= {"resources": ["pods"], "resourceNames": [name]}
    spec = {"matchConstraints": {"resourceRules": [rule]}, "mutations": [mutation]}
    spec |= {"reinvocationPolicy": "Never", "failurePolicy": "Fail"}
    version = "admissionregistration.k8s.io/v1beta1"
    return [
        made("MutatingAdmissionPolicy", name, None, version, spec=spec),
        made("MutatingAdmissionPolicyBinding", name, None, version, spec={"policyName": name}),
    ]


def test_a_mutation_makes_what_it_makes_on_the_server(server, write):
    spec = {"containers": [container("a"), container("b"), container("c")]}
    names = [f"mutated-{number}" for number in range(len(MUTATIONS))]
    pods = [made("Pod", name, "default", labels={"app": "web"}, spec=spec) for name in names]
    standing = [e for pair in zip(names, MUTATIONS, strict=True) for e in mutating(*pair)]
    install(server, standing)
    apiserver.wait_for("mutations", lambda: dry_run(server, pods[-1]).status >= 400, 30)
    apiserver.wait_for("the schema", lambda: dry_run(server, pods[0]).status < 400, 30)

    def shown(reply):
        if reply.status >= 400:
            return None
        containers = reply.body["spec"]["containers"]
        own = [[each["name"], each["image"], each.get("env", [])] for each in containers]
        return [reply.body["metadata"]["labels"], own]

    given = [write("given.yaml", as_text(standing)), write("own.yaml", SHOW)]
    found = policycheck.check_text(as_text(pods), policies=given).violations
    ours = {e.resource.name: json.loads(e.message) for e in found if e.rule == "own/show"}
    ours |= {e.resource.name: None for e in found if e.rule.startswith("admission/")}
    assert ours == {each["metadata"]["name"]: shown(dry_run(server, each)) for each in pods}
