"""The help for what one way of applying refuses works, here and on a real server."""

import json
from pathlib import Path

import apiserver
import pytest
from ruamel.yaml import YAML

import policycheck

DATA = YAML(typ="safe").load(Path(__file__).with_name("remedies.yaml"))
COMMANDS = {
    "client": ["apply"],
    "server": ["apply", "--server-side"],
    "forced": ["apply", "--server-side", "--force-conflicts"],
    "replace": ["replace"],
    "recreate": ["replace", "--force"],
}


def patched(base, patch):
    if type(patch) is not dict:
        return patch
    base = base if type(base) is dict else {}
    merged = base | {key: patched(base.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}


def manifest(name, patch):
    named = DATA["cases"][name]["base"] | {"metadata": {"name": name}}
    text = json.dumps(patched(named, patch | {"way": None}))
    return text.replace('"NULL"', "null").replace("LARGE", "x" * 300_000)


def errors(new, old, way, crd):
    if way == "recreate":
        old, way = None, "client"
    way = "server" if way == "forced" else way
    stated = {"apply": way, "components": {"kubernetes": "1.34"}, "policies": crd}
    found = policycheck.check_text(new, old=old, **stated).violations
    return found if any(each.severity == "error" for each in found) else []


@pytest.mark.parametrize("name", DATA["cases"])
def test_the_help_names_a_remedy_that_passes(name, write):
    case, crd = DATA["cases"][name], write("crd.json", json.dumps(DATA["crd"]))
    old = manifest(name, case["old"]) if "old" in case else None
    found = errors(manifest(name, case["new"]), old, case["way"], crd)
    assert case["help"] in "\n".join(each.help or "" for each in found), found
    for step in case["remedy"]:
        assert errors(manifest(name, step), old, step.get("way", case["way"]), crd) == []
        old = manifest(name, step)


@pytest.mark.slow
@pytest.mark.needs("kube-apiserver", "etcd", "kubectl")
def test_a_real_server_refuses_each_case_and_takes_its_remedy():
    surprises = []
    with apiserver.start() as server:
        server.create(DATA["crd"])

        def complaint(name, patch, way):
            done = server.kubectl(manifest(name, patch), *COMMANDS[patch.get("way", way)])
            return done.returncode and done.stderr

        for name, case in DATA["cases"].items():
            way = case["way"]
            if "old" in case:
                assert not complaint(name, case["old"], "client" if way == "replace" else way)
            if not complaint(name, case["new"], way):
                surprises.append((name, "it is accepted"))
            said = (complaint(name, step, way) for step in case["remedy"])
            surprises += ((name, each) for each in said if each)
    assert surprises == []


@pytest.mark.slow
@pytest.mark.needs("kube-apiserver", "etcd", "kubectl")
def test_an_export_shows_what_a_real_server_will_call_a_conflict():
    name, url = "recreate", "/apis/apps/v1/namespaces/default/deployments/recreate"
    probe = {"name": "app", "image": "app:1", "livenessProbe": {"tcpSocket": {"port": 80}}}
    other_probe = probe | {"livenessProbe": {"exec": {"command": ["true"]}}}

    def text(container, metadata=None, **spec):
        spec["template"] = {"spec": {"containers": [container]}}
        return manifest(name, {"spec": spec, "metadata": metadata or {}})

    with apiserver.start() as server:
        assert not server.apply(text(probe, replicas=2), "--server-side").returncode
        first = server.must("GET", url)["metadata"]["resourceVersion"]
        server.must("PATCH", f"{url}/scale?fieldManager=scaler", {"spec": {"replicas": 5}})
        image = [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "b"}]
        server.call("PATCH", f"{url}?fieldManager=updater", image, "application/json-patch+json")
        old = json.dumps(server.must("GET", url))
        now = {"image": "b"}
        for new, rules, remedy in [
            (text(other_probe | now), [], None),
            (text(probe | now, replicas=5), [], None),
            (text(probe | now, replicas=2), ["field-value"], "--force-conflicts"),
            (text(probe), ["field-value"], "--force-conflicts"),
            (text(probe | now, {"resourceVersion": first}), ["stale-identity"], None),
            (text(probe | now, {"uid": "0f1b2c3d"}), ["uid-immutable"], None),
        ]:
            found = policycheck.check_text(new, old=old, apply="server").violations
            assert [each.rule.removeprefix("kubernetes/") for each in found] == rules
            flags = "--server-side", "--dry-run=server"
            assert bool(server.apply(new, *flags).returncode) == bool(rules)
            assert not (remedy and server.apply(new, *flags, remedy).returncode)
