"""The manual's common rules do what it says, and so do the keys that they are made of."""

import json
import re
from pathlib import Path

import pytest

import policycheck

MANUAL = (Path(__file__).parents[2] / "docs/writing-rules.md").read_text(encoding="utf-8")
SECTION = MANUAL.partition("## Common rules")[2].partition("\n## ")[0]
HEAD = re.search(r"```yaml\n(.*?)```", SECTION, re.DOTALL)[1]
RECIPES = dict(re.findall(r"### ([^\n]+)\n\n```yaml\n(.*?)```", SECTION, re.DOTALL))


def thing(api_version, kind, name, metadata=None, **fields):
    metadata = {"name": name, **(metadata or {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def workload(name, kind="Deployment", spec=None, pod=None, container=None, **metadata):
    containers = [{"name": "main", "image": "nginx:1", **(container or {})}]
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": containers}}
    template["spec"] |= pod or {}
    spec = {"selector": {"matchLabels": {"app": name}}, "template": template, **(spec or {})}
    return thing("apps/v1", kind, name, metadata, spec=spec)


def ingress(name, *hosts, **metadata):
    spec = {"rules": [{"host": host} for host in hosts]}
    return thing("networking.k8s.io/v1", "Ingress", name, metadata, spec=spec)


def stream(objects):
    return "\n---\n".join(map(json.dumps, objects))


def names(violations):
    assert not any("evaluate" in each.message for each in violations)
    return sorted(each.resource.name for each in violations)


@pytest.fixture
def reported(write):
    """Name the objects that one of the manual's rules reports."""

    def reported(title, *objects, old=(), **choices):
        file = write("acme.yaml", HEAD + RECIPES[title])
        choices |= {"policies": file, "select": "acme", "old": stream(old) or None}
        return names(policycheck.check_text(stream(objects), **choices).violations)

    return reported


@pytest.mark.parametrize("title", RECIPES)
def test_it_lints_clean(title, cli, write):
    done = cli("lint", write("acme.yaml", HEAD + RECIPES[title]))
    assert done.stdout == "1 file: no violations\n"


def test_required_labels(reported):
    assert reported(
        "Required labels",
        workload("none"),
        workload("one", labels={"team": "a"}),
        workload("both", labels={"team": "a", "app.kubernetes.io/name": "b"}),
        workload("blank", labels={"team": "", "app.kubernetes.io/name": None}),
        workload("system", namespace="kube-system"),
    ) == ["blank", "blank", "none", "none", "one"]


def test_allowed_registries(reported):
    images = {
        "own": "registry.example.com/web:1",
        "hub": "nginx",
        "alike": "registry.example.com.example.org/web:1",
    }
    objects = [workload(name, container={"image": image}) for name, image in images.items()]
    assert reported("Allowed registries", *objects) == ["alike", "hub"]
    params = {"acme.registries": "[docker.io]"}
    assert reported("Allowed registries", *objects, params=params) == ["alike", "own"]
    mounting = workload("model", pod={"volumes": [{"name": "v", "image": {"reference": "a/b:1"}}]})
    choices = {
        "params": params | {"acme.registries": "[ghcr.io]"},
        "components": {"kubernetes": "1.35"},
    }
    assert reported("Allowed registries", mounting, **choices) == ["model", "model"]


def test_a_budget_for_several_replicas(reported):
    def budget(app, **metadata):
        spec = {"maxUnavailable": 1, "selector": {"matchLabels": {"app": app}}}
        return thing("policy/v1", "PodDisruptionBudget", app, metadata, spec=spec)

    assert reported(
        "A budget for each Deployment with several replicas",
        workload("single"),
        *(workload(name, spec={"replicas": 2}) for name in ("covered", "bare", "elsewhere")),
        budget("covered", namespace="default"),
        budget("elsewhere", namespace="other"),
    ) == ["bare", "elsewhere"]
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "scaled"}
    spec = {"maxReplicas": 3, "scaleTargetRef": target}
    scaler = thing("autoscaling/v2", "HorizontalPodAutoscaler", "a", spec=spec)
    title = "A budget for each Deployment with several replicas"
    assert reported(title, scaler, workload("scaled"), workload("single")) == ["scaled"]


def test_unique_hosts_among_2000_ingresses(reported):
    many = [ingress(f"web-{n}", f"{n}.example.com", f"{n}.example.com") for n in range(2000)]
    clash = ingress("clash", "7.example.com", namespace="other")
    assert set(reported("Unique Ingress hosts", *many, clash)) == {"clash", "web-7"}


def test_no_fewer_replicas(reported):
    old = [workload(name, spec={"replicas": 3}) for name in ("up", "zero", "unset")]
    new = [workload("up", spec={"replicas": 4}), workload("zero", spec={"replicas": 0})]
    new += [workload("unset"), workload("new")]
    assert reported("No fewer replicas on update", *new, old=old) == ["unset", "zero"]


def gaps(write, recipe, *objects, old=(), **choices):
    """Return the rules that a check lists as not checked, with their reasons."""
    file = write("acme.yaml", HEAD + RECIPES.get(recipe, recipe))
    choices = {"policies": file, "select": "acme", "old": stream(old) or None, **choices}
    report = policycheck.check_text(stream(objects), **choices)
    assert not report.violations
    return {each.rule: each.reason for each in report.unchecked if each.rule}


def test_a_rule_on_updates_is_not_dropped_in_silence_where_flux_may_recreate(write):
    forced = {"kustomize.toolkit.fluxcd.io/force": "enabled"}
    old, new = (workload("web", spec={"replicas": n}, annotations=forced) for n in (5, 1))
    title = "No fewer replicas on update"
    assert "Flux deletes and creates" in gaps(write, title, new, old=[old])["acme/no-shrinking"]
    assert gaps(write, title, old, old=[old]) == {}


@pytest.mark.parametrize("match", ["{kind: Deployment, name: known}", "{set: true}"])
def test_a_rule_that_fails_on_a_placeholder_elsewhere_is_listed(write, match):
    total = "objects('apps', 'Deployment').map(w, w.spec.replicas).sum() < 5"
    rule = f'rules: [{{id: total, match: {match}, assert: "{total}"}}]'
    objects = workload("known", spec={"replicas": 9}), workload("open", spec={"replicas": "${N}"})
    assert "another object" in gaps(write, rule, *objects)["acme/total"]


@pytest.mark.parametrize("select", ["acme", ()])
def test_a_rule_that_fails_on_its_own_objects_placeholder_is_listed(write, select):
    title, web = (
        "A budget for each Deployment with several replicas",
        workload("web", spec={"replicas": "${N}"}),
    )
    assert "acme/budget" in gaps(write, title, web, select=select)


def test_a_kind_whose_pods_alone_are_checked_is_listed_as_such():
    rollout = workload("web") | {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"}
    (gap,) = policycheck.check_text(stream([rollout])).unchecked
    assert gap.reason == "no schema, and rules only for parts such as pods"


def test_a_rule_can_say_that_it_cannot_tell(write):
    rule = """rules: [{id: a, assert: "notChecked('who knows') || self.metadata.name == 'sure'"}]"""
    assert gaps(write, rule, workload("sure")) == {}
    assert gaps(write, rule, workload("unsure")) == {"acme/a": "who knows"}


def test_selectors_in_too_large_a_set_are_listed(write):
    service = thing("v1", "Service", "a", spec={"selector": {"app": "b"}, "ports": [{"port": 80}]})
    choices = {"select": "references", "params": {"references.mostWorkloads": 0}}
    assert list(gaps(write, "", workload("web"), service, **choices)) == [
        "references/selector-misses"
    ]


def test_gpus_that_are_not_added_up_are_listed(write):
    container = {"resources": {"limits": {"nvidia.com/gpu": 1}}}
    counted, daemons = (workload("a", e, container=container) for e in ("Deployment", "DaemonSet"))
    assert gaps(write, "GPUs per namespace", counted) == {}
    assert list(gaps(write, "GPUs per namespace", daemons)) == ["acme/gpus-not-counted"]
    spec = {"maxReplicas": 3, "scaleTargetRef": {"kind": "Deployment", "name": "a"}}
    scaler = thing("autoscaling/v2", "HorizontalPodAutoscaler", "a", spec=spec)
    assert list(gaps(write, "GPUs per namespace", counted, scaler)) == ["acme/gpus-not-counted"]


def test_gpus_per_namespace(reported):
    def trainer(name, replicas, namespace):
        container = {"resources": {"limits": {"nvidia.com/gpu": 2}}}
        return workload(name, spec={"replicas": replicas}, container=container, namespace=namespace)

    objects = [trainer("a", 3, "full"), trainer("b", 2, "full"), trainer("c", 4, "fits")]
    assert reported("GPUs per namespace", *objects, workload("d", namespace="full")) == ["a", "b"]

    def starter(name, **more):
        init = {"name": "i", "image": "a:1", "resources": {"limits": {"nvidia.com/gpu": 7}}, **more}
        container = {"resources": {"limits": {"nvidia.com/gpu": 2}}}
        return workload(name, pod={"initContainers": [init]}, container=container, namespace=name)

    starters = starter("before"), starter("beside", restartPolicy="Always")
    assert reported("GPUs per namespace", *starters) == ["beside"]
    late = starter("late")
    sidecar = {"name": "s", "image": "a:1", "resources": {"limits": {"nvidia.com/gpu": 2}}}
    late["spec"]["template"]["spec"]["initContainers"].insert(
        0, sidecar | {"restartPolicy": "Always"}
    )
    assert reported("GPUs per namespace", late) == ["late"]

    def job(name, **spec):
        return (
            trainer(name, None, name)
            | {"apiVersion": "batch/v1", "kind": "Job"}
            | {"spec": {"template": trainer(name, 1, name)["spec"]["template"], **spec}}
        )

    jobs = job("few", parallelism=8, completions=2), job("wide", parallelism=8), job("one")
    assert reported("GPUs per namespace", *jobs) == ["wide"]
    idle = workload("idle", spec={"replicas": "${N}"}, namespace="full")
    assert reported("GPUs per namespace", *objects, idle) == ["a", "b"]


def test_an_exception_list(reported):
    host = {"hostNetwork": True}
    assert reported(
        "An exception list",
        workload("system", pod=host, namespace="kube-system"),
        workload("node-exporter", "DaemonSet", pod=host, namespace="monitoring"),
        workload("other", "DaemonSet", pod=host, namespace="monitoring"),
        workload("off", pod={"hostNetwork": False}),
    ) == ["other"]


def test_a_json_schema(reported):
    def namespace(name, owner):
        return thing("v1", "Namespace", name, {"annotations": {"example.com/owner": owner}})

    objects = [namespace("good", "a@example.com"), namespace("bad", "a@example.org")]
    bare = thing("v1", "Namespace", "bare")
    assert reported("A JSON Schema rule", *objects, bare) == ["bad", "bare"]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("email", "a.b+c@example.com", "@team"),
        ("date-time", "2026-01-31T12:00:00+01:00", "tomorrow"),
        ("uri", "https://example.com/a?b=c#d", "the wiki"),
        ("uri", "mailto:a@example.com", "example.com"),
        ("ipv4", "10.0.0.1", "10.0.0"),
    ],
)
def test_a_schemas_format_is_checked(judge, name, good, bad):
    rule = f"rules: [{{id: a, at: data.*, schema: {{format: {name}}}}}]"
    found = judge(rule, stream([thing("v1", "ConfigMap", "a", data={"good": good, "bad": bad})]))
    assert [each.path for each in found] == ["data[bad]"]


def test_an_upgrade_record_for_an_image(write, found):
    write("acme.yaml", HEAD + RECIPES["An upgrade record for your own image"])
    for file, tag in (("old.yaml", "1.9.0"), ("new.yaml", "2.0.0")):
        image = {"image": f"registry.example.com:5000/shop/billing:{tag}"}
        write(file, stream([workload("billing", container=image), workload("web")]))
    assert "upgrade/manual" in str(found("new.yaml", "--old", "old.yaml", "--policy", "acme.yaml"))
    write(
        "new.yaml", stream([workload("billing", container={"image": "example.com/shop/billing"})])
    )
    said = str(found("new.yaml", "--old", "old.yaml", "--policy", "acme.yaml"))
    assert "upgrade/unversioned" in said


def billing(name, tag):
    return workload(name, container={"image": f"example.com/shop/billing:{tag}"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"canary": "2.0.0", "main": "1.9.0"}, {"main": "2.0.0"}),
        ({"canary": "2.0.0", "main": "1.9.0"}, {"canary": "2.0.1", "main": "2.0.0"}),
        ({"main": "1.9.0-alpine"}, {"main": "2.0.0-alpine"}),
        ({"main": "1.9"}, {"main": "2.0"}),
    ],
)
def test_a_pin_pairs_with_that_of_its_own_object(write, old, new):
    file = write("acme.yaml", HEAD + RECIPES["An upgrade record for your own image"])
    old, new = (stream(billing(*pair) for pair in each.items()) for each in (old, new))
    found = policycheck.check_text(new, old=old, policies=file).violations
    assert [e.resource.name for e in found if e.rule == "upgrade/manual"] == ["main"]


@pytest.mark.parametrize("bumped", ["containers", "initContainers"])
def test_of_two_pins_that_become_alike_the_edited_one_is_reported(write, bumped):
    def pod(tag):
        tags = {"containers": "2.0.0", "initContainers": "2.0.0", bumped: tag}
        spec = {
            key: [{"name": key.lower(), "image": f"shop/billing:{each}"}]
            for key, each in tags.items()
        }
        return stream([thing("v1", "Pod", "a", spec=spec)])

    file = write("acme.yaml", HEAD + RECIPES["An upgrade record for your own image"])
    found = policycheck.check_text(pod("2.0.0"), old=pod("1.9.0"), policies=file).violations
    assert [e.path for e in found if e.rule == "upgrade/manual"] == [f"spec.{bumped}[0].image"]


def test_the_pin_reaches_a_cron_job(write):
    def nightly(tag):
        job = {"spec": {"template": billing("a", tag)["spec"]["template"]}}
        return stream([thing("batch/v1", "CronJob", "a", spec={"jobTemplate": job})])

    file = write("acme.yaml", HEAD + RECIPES["An upgrade record for your own image"])
    found = policycheck.check_text(nightly("2.0.0"), old=nightly("1.9.0"), policies=file).violations
    assert "upgrade/manual" in [each.rule for each in found]


@pytest.mark.parametrize(("comment", "code"), [("  # expect: upgrade/manual", 0), ("", 1)])
def test_a_record_is_tested_by_a_bump(cli, write, comment, code):
    write("acme.yaml", HEAD + RECIPES["An upgrade record for your own image"])
    old, new = (f"!!map {json.dumps(billing('main', tag))}" for tag in ("1.9.0", "2.0.0"))
    write("acme.test.yaml", f"# case: a bump\n# old\n{old}\n---\n{new}{comment}\n")
    done = cli("test", "acme.yaml")
    assert done.returncode == code, done.stdout + done.stderr


def test_no_deletion(reported):
    def claim(name, **metadata):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        return thing("v1", "PersistentVolumeClaim", name, metadata, spec=spec)

    old = [claim("stays"), claim("gone"), claim("free", annotations={"example.com/released": "y"})]
    assert reported("No deletion", claim("stays"), old=old) == ["gone"]


@pytest.mark.parametrize(
    ("check", "spec", "paths"),
    [
        ("required: spec.a.b", {}, ["spec.a.b"]),
        ("required: spec.a.b", {"a": {"b": None}}, ["spec.a.b"]),
        ("required: spec.a.b", {"a": {"b": False}}, []),
        ("required: spec.a.*.b", {"a": [{"b": 1}, {}]}, ["spec.a[1].b"]),
        ("required: spec.a[*].b", {"a": [{}]}, ["spec.a[0].b"]),
        ("required: spec.a.*.b", {}, []),
        ("required: spec.a.*", {"a": []}, ["spec.a"]),
        ("required: spec.a.*", {"a": [1]}, []),
        ("required: spec.a[1]", {"a": [1]}, ["spec.a[1]"]),
        ("required: spec.a|b.c", {"a": {"c": 1}}, ["spec.b.c"]),
        ("required: spec.a|b", {"b": 1}, ["spec.a"]),
        ("required: spec[x|y*]", {"x|y*": 1}, []),
        ("required: spec.a.$yaml.b", {"a": "b: 1"}, []),
        ("required: spec.true.in.a-b", {"true": {"in": {"a-b": 1}}}, []),
        ("each: \"['a', 'b']\"\n    required: spec[${item}]", {"a": 1}, ["spec[b]"]),
        ("forbidden: spec.a", {"a": 0}, ["spec.a"]),
        ("forbidden: spec.a", {"a": False}, []),
        ("forbidden: spec.a|b", {"a": False, "b": True}, ["spec.b"]),
        ("forbidden: spec.a.*.b", {"a": [{}, {"b": "x"}]}, ["spec.a[1].b"]),
    ],
)
def test_required_and_forbidden(judge, check, spec, paths):
    body = f"rules:\n  - id: a\n    match: {{kind: A}}\n    {check}\n"
    found = judge(body, stream([thing("example.com/v1", "A", "a", spec=spec)]))
    assert names(found) == ["a"] * len(paths)
    assert [each.path for each in found] == paths


@pytest.mark.parametrize("path", ["$.spec.a", "a..b", "a*"])
def test_a_required_path_that_is_none_is_refused(cli, policy, path):
    done = cli("lint", policy(f"rules: [{{id: a, match: {{kind: Pod}}, required: '{path}'}}]"))
    assert (done.returncode, "own.yaml:4:" in done.stdout) == (1, True)


def test_a_namespace_selector_reads_the_namespaces_of_the_set(judge):
    body = """
        rules:
          - id: a
            match: {kind: Deployment, namespaceSelector: {matchLabels: {stage: prod}}}
            required: metadata.labels.team
    """
    objects = [workload(name, namespace=name) for name in ("shop", "lab", "unknown")]
    objects += [thing("v1", "Namespace", "shop", {"labels": {"stage": "prod"}})]
    assert names(judge(body, stream([*objects, thing("v1", "Namespace", "lab")]))) == ["shop"]


def test_unique_across_a_namespace(judge):
    body = """
        rules:
          - {id: a, match: {kind: Ingress}, at: spec.rules.*.host, unique: self, across: namespace}
    """
    objects = [ingress("a", "x"), ingress("b", "x", namespace="default")]
    assert names(judge(body, stream([*objects, ingress("c", "x", namespace="c")]))) == ["a", "b"]


@pytest.mark.parametrize(("hosts", "clashes"), [(("x", "x"), 2), (("x", "y"), 0), (("x",), 0)])
def test_each_generated_name_is_another_object(judge, hosts, clashes):
    body = (
        "rules: [{id: a, match: {kind: Ingress}, at: spec.rules.*.host, unique: self, across: set}]"
    )
    objects = [ingress("", host) | {"metadata": {"generateName": "web-"}} for host in hosts]
    assert len(judge(body, stream(objects))) == clashes


def test_a_rule_runs_on_a_zero_that_the_server_drops(judge):
    body = "rules: [{id: a, match: {kind: Deployment}, at: spec.minReadySeconds, assert: self > 9}]"
    objects = [workload("zero", spec={"minReadySeconds": 0}), workload("unset")]
    assert names(judge(body, stream(objects))) == ["zero"]


def test_a_link_and_tags_reach_sarif(cli, policy, write):
    file = policy("""
        rules:
          - id: a
            match: {kind: Deployment}
            required: metadata.labels.team
            link: https://example.com/a
            tags: [cost]
    """)
    done = cli(write("web.yaml", stream([workload("web")])), "--policy", file, "--format", "sarif")
    [rule] = json.loads(done.stdout)["runs"][0]["tool"]["driver"]["rules"]
    assert (rule["helpUri"], rule["properties"]["tags"]) == (
        "https://example.com/a",
        ["own", "cost"],
    )
