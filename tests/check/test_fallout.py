"""A check of a change finds what it breaks in unchanged files, and judges little else."""

import json
import random

import pytest

SPACES = ("shop", "lab", "default")


def thing(kind, name, namespace, api_version="v1", **fields):
    metadata = {"name": name} | ({} if namespace == "default" else {"namespace": namespace})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def objects_of(space, is_sound):
    """Return those of one namespace. Each that is not sound breaks a rule of another."""
    level, key = ("baseline", "a") if is_sound else ("restricted", "b")
    port, memory = ("http", "2Gi") if is_sound else ("web", "512Mi")
    container = {
        "name": "c",
        "image": "web:1",
        "ports": [{"name": port, "containerPort": 80}],
        "env": [{"name": "A", "valueFrom": {"configMapKeyRef": {"name": "own", "key": "a"}}}],
        "resources": {"limits": {"memory": "1Gi"}},
    }
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    pods = {"selector": {"matchLabels": labels}, "template": template}
    ports = [{"port": 80, "targetPort": "http"}]
    limits = [{"type": "Container", "max": {"memory": memory}}]
    enforcing = {"name": space, "labels": {"pod-security.kubernetes.io/enforce": level}}
    return {
        "namespace": {"apiVersion": "v1", "kind": "Namespace", "metadata": enforcing},
        "map": thing("ConfigMap", "own", space, data={key: "1"}),
        "range": thing("LimitRange", "own", space, spec={"limits": limits}),
        "quota": thing("ResourceQuota", "own", space, spec={"hard": {"limits.memory": memory}}),
        "pods": thing("Deployment", "web", space, "apps/v1", spec=pods),
        "service": thing("Service", "web", space, spec={"selector": labels, "ports": ports}),
    }


@pytest.fixture
def repository(write, commit):
    for space in SPACES:
        for name, each in objects_of(space, is_sound=True).items():
            write(f"{space}/{name}.yaml", json.dumps(each))
    commit()


@pytest.mark.usefixtures("repository")
@pytest.mark.parametrize("name", ["namespace", "map", "range", "quota", "pods"])
def test_a_change_shows_what_a_whole_check_shows(name, write, found):
    assert found(".") == []
    space = random.Random(name).choice(SPACES)
    write(f"{space}/{name}.yaml", json.dumps(objects_of(space, is_sound=False)[name]))
    whole = found(".")
    assert any(file != f"{space}/{name}.yaml" for file, _, _ in whole)
    assert found("--base", "HEAD") == whole


def test_of_a_long_file_only_what_is_concerned_is_judged_again(write, commit, cli):
    everything = (each for space in SPACES for each in objects_of(space, is_sound=True).values())
    others = [each for each in everything if each["kind"] != "ConfigMap"]
    ignore = "# policycheck: ignore kubernetes/name-syntax\n"
    bad = ignore + json.dumps(thing("ServiceAccount", "Bad", "lab"))
    write("all.yaml", "\n---\n".join([*map(json.dumps, others), bad]))
    write("map.yaml", json.dumps(objects_of("shop", is_sound=True)["map"]))
    commit()
    write("map.yaml", json.dumps(objects_of("shop", is_sound=False)["map"]))
    report = cli("--base", "HEAD", "--format", "json").json
    assert [each["rule"] for each in report["violations"]] == ["references/absent-key"]
    assert report["summary"]["resources"] <= 1 + len(others) // len(SPACES)


@pytest.mark.usefixtures("repository")
@pytest.mark.parametrize("space", SPACES)
def test_other_namespaces_are_not_judged_again(space, write, cli):
    write(f"{space}/more.yaml", json.dumps(thing("ConfigMap", "more", space, data={"a": "1"})))
    judged = cli("--base", "HEAD", "--format", "json").json["summary"]["resources"]
    assert 1 < judged <= 1 + len(objects_of(space, is_sound=True))


def test_an_operators_values_in_a_config_map_reach_its_workloads(write, commit, found):
    def values(prefix):
        config = json.dumps({"resources": {"excludeResourcePrefixes": [prefix]}})
        text = json.dumps({"managerConfig": {"controllerManagerConfigYaml": config}})
        return json.dumps(thing("ConfigMap", "settings", "system", data={"values.yaml": text}))

    source = {"chart": "kueue", "sourceRef": {"kind": "HelmRepository", "name": "charts"}}
    release = {"interval": "1h", "chart": {"spec": source}}
    release["valuesFrom"] = [{"kind": "ConfigMap", "name": "settings"}]
    flavor = {"name": "any", "resources": [{"name": "cpu", "nominalQuota": 1}]}
    groups = [{"coveredResources": ["cpu"], "flavors": [flavor]}]
    container = {"name": "c", "image": "a:1", "resources": {"limits": {"rdma/ib": 1}}}
    pods = {"template": {"spec": {"restartPolicy": "Never", "containers": [container]}}}
    job, kueue = thing("Job", "a", "lab", "batch/v1", spec=pods), "kueue.x-k8s.io/v1beta1"
    job["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": "own"}
    quotas = {"namespaceSelector": {}, "resourceGroups": groups}
    objects = [
        thing("HelmRelease", "queues", "system", "helm.toolkit.fluxcd.io/v2", spec=release),
        thing("ClusterQueue", "all", "default", kueue, spec=quotas),
        thing("LocalQueue", "own", "lab", kueue, spec={"clusterQueue": "all"}),
        job,
    ]
    write("all.yaml", "\n---\n".join(map(json.dumps, objects)))
    write("settings.yaml", values("rdma/"))
    commit()
    write("settings.yaml", values("example.com/"))
    assert [rule for _, _, rule in found("--base", "HEAD")] == ["kueue/resource-not-covered"]
