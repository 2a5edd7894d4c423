"""`policycheck sync`, and what a check makes of the store, with the real helm, kustomize and git."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from apiserver import wait_for
from samples import crd_of

from policycheck.engine.workspace.remote import ranges

pytestmark = [pytest.mark.slow, pytest.mark.needs("helm", "kustomize", "git")]

COMMAND = [sys.executable, "-m", "policycheck"]
CRD = crd_of(
    "Cache",
    """
    properties:
      spec:
        type: object
        x-kubernetes-validations: [{rule: "self.size <= %d", message: too large}]
        properties: {size: {type: integer}}
    """,
    group="store.example.com",
)
OPERATOR = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator
spec:
  selector:
    matchLabels: {app: %(app)s}
  template:
    metadata:
      labels: {app: %(app)s}
    spec:
      containers:
        - name: operator
          image: store:1
          imagePullPolicy: %(pull)s
"""
CACHE = (
    "apiVersion: store.example.com/v1\nkind: Cache\nmetadata: {name: carts}\nspec:\n  size: %d\n"
)
FLUX = "source.toolkit.fluxcd.io/v1"
RULES = """\
apiVersion: policycheck/v1
kind: Policy
name: acme
rules:
  - {id: replicas, description: Enough., match: {kind: Deployment}, at: spec.replicas, assert: self >= %d}
"""


def chart(app="store", most=9):
    operator = OPERATOR % {"app": app, "pull": "{{ .Values.pull }}"}
    return {
        "values.yaml": "pull: Always\n",
        "crds/cache.yaml": CRD % most,
        "templates/operator.yaml": operator,
    }


def base(app="store", most=9, pull="Always"):
    return {
        "deploy/kustomization.yaml": "resources: [crd.yaml, operator.yaml]\n",
        "deploy/crd.yaml": CRD % most,
        "deploy/operator.yaml": OPERATOR % {"app": app, "pull": pull},
    }


def under(folder, files):
    described = {"Chart.yaml": "{apiVersion: v2, name: store, version: 1.0.0}"}
    return {f"{folder}/{name}": text for name, text in (described | files).items()}


def obj(api_version, kind, spec, name="store"):
    head = f"apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}, namespace: a}}\n"
    return f"---\n{head}spec:\n" + "".join(f"  {line}\n" for line in spec.splitlines())


def release(source, pull="Always", name="store"):
    spec = f"interval: 1h\n{source}\nvalues:\n  pull: {pull}"
    return obj("helm.toolkit.fluxcd.io/v2", "HelmRelease", spec, name)


def flux_chart(url, version, pull="Always", name="store"):
    reference = f"sourceRef: {{kind: HelmRepository, name: {name}}}"
    source = f"chart:\n  spec:\n    chart: {name}\n    version: '{version}'\n    {reference}"
    kind = "\ntype: oci" if url.startswith("oci:") else ""
    repository = obj(FLUX, "HelmRepository", f"interval: 1h\nurl: '{url}'{kind}", name)
    return {f"{name}.yaml": release(source, pull, name) + repository}


def flux_helm_chart(url, version, pull):
    spec = f"interval: 1h\nchart: store\nversion: {version}\n"
    spec += "sourceRef: {kind: HelmRepository, name: charts}"
    return {
        "release.yaml": release("chartRef: {kind: HelmChart, name: pinned}", pull),
        "chart.yaml": obj(FLUX, "HelmChart", spec, "pinned"),
        "source.yaml": obj(FLUX, "HelmRepository", f"interval: 1h\nurl: {url}", "charts"),
    }


def flux_oci(url, version, pull):
    spec = f"interval: 1h\nurl: {url}/store\nref:\n  tag: {version}"
    return {
        "release.yaml": release("chartRef: {kind: OCIRepository, name: store}", pull),
        "source.yaml": obj(FLUX, "OCIRepository", spec),
    }


def git_repository(url, version):
    return obj(FLUX, "GitRepository", f"interval: 1h\nurl: '{url}'\nref:\n  tag: {version}")


def flux_git_chart(url, version, pull):
    source = "chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: store}}}"
    return {"release.yaml": release(source, pull), "source.yaml": git_repository(url, version)}


def patches(pull):
    at = "/spec/template/spec/containers/0/imagePullPolicy"
    patch = f"      - op: replace\n        path: {at}\n        value: {pull}\n"
    return f"patches:\n  - target: {{kind: Deployment}}\n    patch: |\n{patch}"


def flux_git_base(url, version, pull):
    spec = "interval: 1h\nprune: true\ntargetNamespace: a\npath: ./deploy\n"
    spec += f"sourceRef: {{kind: GitRepository, name: store}}\n{patches(pull)}"
    own = obj("kustomize.toolkit.fluxcd.io/v1", "Kustomization", spec)
    return {"apply.yaml": own, "source.yaml": git_repository(url, version)}


def application(*sources, name="store"):
    spec = "project: default\ndestination: {name: in-cluster, namespace: a}\nsources:\n"
    spec += "".join("  - " + each.replace("\n", "\n    ") + "\n" for each in sources)
    return obj("argoproj.io/v1alpha1", "Application", spec, name)


def argo_chart(url, version, pull):
    source = f"repoURL: '{url.removeprefix('oci://')}'\nchart: store\ntargetRevision: {version}"
    return {"app.yaml": application(f"{source}\nhelm:\n  valuesObject:\n    pull: {pull}")}


def argo_oci(url, version, pull):
    source = f"repoURL: '{url}/store'\npath: .\ntargetRevision: {version}"
    return {"app.yaml": application(f"{source}\nhelm:\n  valuesObject:\n    pull: {pull}")}


def argo_values(url, version, pull):
    source = f"repoURL: '{url}'\nchart: store\ntargetRevision: {version}\n"
    source += "helm: {valueFiles: [$own/values/store.yaml]}"
    own = "repoURL: https://git.example.invalid/acme/deploy\nref: own"
    return {"app.yaml": application(source, own), "values/store.yaml": f"pull: {pull}\n"}


def argo_git(url, version, pull):
    source = f"repoURL: '{url}'\npath: chart\ntargetRevision: {version}"
    return {"app.yaml": application(f"{source}\nhelm:\n  valuesObject:\n    pull: {pull}")}


def dependency(url, version, pull):
    described = "apiVersion: v2\nname: own\nversion: 0.1.0\ndependencies:\n"
    described += f"  - name: store\n    repository: {url}\n    version: {version}\n"
    return {"own/Chart.yaml": described, "own/values.yaml": f"store:\n  pull: {pull}\n"}


def remote_base(url, version, pull):
    return {
        "own/kustomization.yaml": f"resources:\n  - {url}//deploy?ref={version}\n{patches(pull)}"
    }


def helm_charts(url, version, pull):
    own = f"helmCharts:\n  - name: store\n    repo: {url}\n    version: {version}\n"
    own += f"    includeCRDs: true\n    valuesInline:\n      pull: {pull}\n"
    return {"own/kustomization.yaml": own}


@pytest.fixture
def publish(web, remote, request, outside):
    """Publish a version of the chart and of the base, and return the address."""

    def publish(where, version, **how):
        if where == "git":
            address = remote(under("chart", chart(**how)) | base(**how), version)
            mirrors = {"https://git.example.invalid/other.git": address}
            Path(".policycheck.yaml").write_text(json.dumps({"catalogs": [], "mirrors": mirrors}))
            return next(iter(mirrors))
        packed = web.chart("store", version, chart(**how))
        if where == "web":
            return web.url
        (outside / "chart.tgz").write_bytes(packed)
        address = request.getfixturevalue("registry")
        push = ["helm", "push", outside / "chart.tgz", address, "--plain-http"]
        subprocess.run(push, check=True, capture_output=True)
        return address

    return publish


@pytest.fixture
def registry(outside, request):
    """Its parameter, if it has one, is a line of an htpasswd file."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"version": 0.1, "storage": {"inmemory": {}}, "http": {"addr": f"127.0.0.1:{port}"}}
    if login := getattr(request, "param", None):
        (outside / "htpasswd").write_text(login)
        settings["auth"] = {"htpasswd": {"realm": "test", "path": str(outside / "htpasswd")}}
    (outside / "registry.json").write_text(json.dumps(settings))

    def listens():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    command = ["docker-registry", "serve", outside / "registry.json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for("the registry", listens, 30)
            yield f"oci://127.0.0.1:{port}/charts"
        finally:
            server.kill()


@pytest.fixture
def errors(cli):
    """Run a check that leaves nothing out, and return the text of each line with a violation."""

    def errors(*args):
        report = cli(*args, "--format", "json").json
        assert report["summary"]["unchecked"] == report["summary"]["uncheckedTargets"] == []
        places = ((each["file"], each["line"]) for each in report["violations"])
        return sorted(Path(file).read_text().split("\n")[n - 1].strip() for file, n in places)

    return errors


def lock():
    return json.loads(Path("policycheck.lock").read_text())["entries"]


def empty_the_store():
    shutil.rmtree(Path(os.environ["POLICYCHECK_CACHE_DIR"], "store"))


IN_REGISTRY = pytest.mark.needs("docker-registry")
WAYS = [
    ("web", flux_chart),
    ("web", flux_helm_chart),
    ("web", argo_values),
    ("web", argo_chart),
    ("web", dependency),
    ("web", helm_charts),
    ("git", flux_git_base),
    ("git", remote_base),
    *(("git", each) for each in (flux_git_chart, argo_git)),
    *(
        pytest.param("oci", each, marks=IN_REGISTRY)
        for each in (flux_chart, flux_oci, argo_chart, argo_oci, dependency, helm_charts)
    ),
]


@pytest.mark.parametrize(("where", "way"), WAYS)
def test_findings_stand_at_the_value_or_the_version(
    where, way, publish, tree, write, sync, errors, commit, cli
):
    url = publish(where, "1.0.0")
    tree(way(url, "1.0.0", "Allways") | {"cache.yaml": CACHE % 10})
    assert "`policycheck sync` would cover up to 1 target and 1 object" in cli(".").stdout
    sync()
    found = errors(".")
    assert {each.rpartition(" ")[2] for each in found} == {"Allways", "spec:"}, cli(".").stdout

    tree(way(url, "1.0.0", "Never") | {"cache.yaml": CACHE % 7})
    commit()
    publish(where, "1.1.0", app="other", most=5)
    tree(way(url, "1.1.0", "Never"))
    empty_the_store()
    sync("--base", "main")
    found = errors("--base", "main")
    assert [each for each in found if "1.1.0" not in each] == ["spec:"] and len(found) > 1


def test_the_hook_judges_a_bump_to_what_is_locked_already(publish, tree, sync, errors, commit):
    url = publish("git", "1.0.0")
    publish("git", "1.1.0", app="other")
    tree(flux_git_base(url, "1.0.0", "Never"))
    tree({"dev/kustomization.yaml": f"resources: ['{url}//deploy?ref=1.1.0']\n"})
    sync()
    commit()
    tree(flux_git_base(url, "1.1.0", "Never"))
    assert set(errors("--pre-commit", "source.yaml")) == {"tag: 1.1.0"}


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        *[("1.x", "v1.10.0"), ("*", "2.0.0"), ("~1.2", "v1.2.5"), ("^0.1.0", "0.1.9")],
        *[(">= 1.0, <1.10", "v1.2.5"), ("<=1.2", "v1.2.5"), ("=1.2.5", "v1.2.5"), (">2", None)],
        *[(">=1.0.0-0 <2.0.0", "v1.11.0-rc.1"), ("0.1 - 0.2 || 3.x", "0.2.0")],
    ],
)
def test_ranges_of_tags(written, tag):
    tags = ["0.1.9", "0.2.0", "v1.2.5", "v1.10.0", "v1.11.0-rc.1", "2.0.0", "stable"]
    assert ranges.is_range(written) and ranges.highest(tags, written) == tag


def test_a_range_stays_until_update(web, tree, sync, errors, commit):
    web.chart("store", "1.0.0", chart())
    tree(flux_chart(web.url, "1.x"))
    sync()
    commit()
    web.chart("store", "1.1.0", chart(app="other"))
    empty_the_store()
    sync()
    assert [each["resolved"] for each in lock()] == ["1.0.0"]
    sync("--update")
    assert [each["resolved"] for each in lock()] == ["1.1.0"]
    assert set(errors("--base", "main")) == {"version: '1.x'"}
    assert set(errors("--pre-commit", "policycheck.lock")) == {"version: '1.x'"}


@pytest.mark.parametrize("branch", ["main", "release-1.x"])
def test_a_branch_stays_until_update(branch, web, remote, tree, sync, errors, git, outside):
    def push(**how):
        address = remote(base(**how))
        git("-C", outside / "other", "update-ref", f"refs/heads/{branch}", "HEAD")
        return address

    tree(remote_base(push(), branch, "Never") | {"cache.yaml": CACHE % 7})
    sync()
    push(most=5)
    empty_the_store()
    sync()
    assert errors(".") == []
    sync("--update")
    assert errors(".") == ["spec:"]


def test_a_range_of_tags_takes_the_highest(web, publish, tree, sync):
    for version in ("v1.2.0", "v1.10.0", "v1.11.0-rc.1", "v2.0.0"):
        url = publish("git", version)
    tree(argo_git(url, "1.*", "Never"))
    sync()
    publish("git", "v1.12.0")
    empty_the_store()
    sync()
    assert [each["resolved"] for each in lock()] == ["v1.10.0"]
    sync("--update")
    assert [each["resolved"] for each in lock()] == ["v1.12.0"]


@pytest.mark.parametrize(("where", "way"), [("web", flux_chart), ("git", remote_base)])
def test_other_content_under_a_known_version_is_refused(where, way, publish, tree, sync, cli):
    tree(way(publish(where, "1.0.0"), "1.0.0", "Never"))
    sync()
    before = lock()
    publish(where, "1.0.0", most=5)
    for args in (["--update"], []):
        done = cli("sync", *args)
        assert done.returncode == 2 and "no longer what policycheck.lock records" in done.stderr
        assert lock() == before
        shutil.rmtree(Path(os.environ["POLICYCHECK_CACHE_DIR"], "store"), ignore_errors=True)


def test_the_hook_asks_for_sync_and_then_judges_a_bump(web, tree, sync, cli, commit, git):
    web.chart("store", "1.0.0", chart())
    web.chart("store", "1.1.0", chart(app="other"))
    tree(flux_chart(web.url, "1.0.0"))
    commit()
    tree(flux_chart(web.url, "1.1.0"))
    git("add", "-A")
    done = cli("--pre-commit", "store.yaml")
    assert (done.returncode, web.asked) == (0, []) and "policycheck sync" in done.stdout
    sync()
    for args in (["--pre-commit", "store.yaml"], ["--staged"]):
        done = cli(*args)
        assert done.returncode == 1 and "selector" in done.stdout


def test_two_revisions_in_one_file_are_kept_apart(web, remote, write, sync, errors):
    remote(base(), "1.0.0")
    url = remote(base(pull="Allways"), "1.1.0")
    source = f"repoURL: '{url}'\npath: deploy\ntargetRevision: "
    write("apps.yaml", "".join(application(source + e, name=e) for e in ("1.0.0", "1.1.0")))
    sync()
    assert errors(".") == ["targetRevision: 1.1.0"]


def test_values_come_from_a_third_repository(web, remote, write, sync, errors):
    web.chart("store", "1.0.0", chart())
    source = f"repoURL: '{web.url}'\nchart: store\ntargetRevision: 1.0.0\n"
    source += "helm:\n  valueFiles:\n    - $other/prod.yaml"
    url = remote({"prod.yaml": "pull: Allways\n"}, "1.0.0")
    write("app.yaml", application(source, f"repoURL: '{url}'\nref: other\ntargetRevision: 1.0.0"))
    sync()
    assert len(errors(".")) == 1


def test_a_values_file_inside_a_stored_chart_is_used(web, write, sync, errors):
    web.chart("store", "1.0.0", chart() | {"values-ha.yaml": "pull: Allways\n"})
    source = f"repoURL: '{web.url}'\nchart: store\ntargetRevision: 1.0.0\n"
    write("app.yaml", application(source + "helm: {valueFiles: [values-ha.yaml]}"))
    sync()
    assert len(errors(".")) == 1


def test_an_argocd_source_file_overrides_the_application(web, remote, tree, errors, commit):
    source = "repoURL: https://git.example.invalid/acme/deploy\npath: chart"
    override = "helm:\n  parameters:\n    - name: pull\n      value: %s\n"
    tree(under("chart", chart()) | {"app.yaml": application(source)})
    tree({"chart/.argocd-source.yaml": override % "Never"})
    commit()
    tree({"chart/.argocd-source.yaml": override % "Allways"})
    assert errors(".") == errors("--base", "main") == ["value: Allways"]


def test_an_argocd_source_file_steers_an_overlay(web, remote, tree, errors, commit):
    source = "repoURL: https://git.example.invalid/acme/deploy\npath: deploy"
    tree(base() | {"app.yaml": application(source)})
    commit()
    tree({"deploy/.argocd-source-store.yaml": "kustomize:\n  namePrefix: Bad_\n"})
    assert set(errors(".")) == set(errors("--base", "main")) == {"namePrefix: Bad_"}


def test_bases_name_further_bases_files_and_links(web, remote, write, sync, errors):
    web.files["/crd.yaml"] = (CRD % 5).encode()
    inner = remote(
        {
            "shared/operator.yaml": base()["deploy/operator.yaml"],
            "shared/kustomization.yaml": "resources: [link.yaml]\n",
        },
        "v1",
        {"deploy": "shared", "shared/link.yaml": "operator.yaml"},
        "inner",
    )
    outer = f"resources: ['{inner}//deploy?ref=v1', '{web.url}/crd.yaml']\n"
    url = remote({"deploy/kustomization.yaml": outer}, "v1")
    write("own/kustomization.yaml", f"resources: ['{url}//deploy?ref=v1', cache.yaml]\n")
    write("own/cache.yaml", CACHE % 7)
    sync()
    assert errors(".") == ["spec:"]


def test_a_path_that_the_other_repository_lacks_is_an_error(web, publish, tree, sync, found):
    url = publish("git", "1.0.0")
    files = remote_base(url, "1.0.0", "Never") | flux_git_base(url, "1.0.0", "Never")
    tree({name: text.replace("/deploy", "/deplyo") for name, text in files.items()})
    sync()
    assert [each[2] for each in found(".")] == ["target/missing-path", "target/missing-file"]


def test_a_submodule_of_another_repository_is_not_checked(
    web, remote, git, outside, tree, sync, cli
):
    url, other = remote({"a": ""}), outside / "other"
    git("-C", other, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},deploy")
    git("-C", other, "commit", "-m", "submodule")
    tree(remote_base(url, "main", "Never"))
    tree({"app.yaml": application(f"repoURL: '{url}'\npath: deploy/x\ntargetRevision: main")})
    sync()
    report = cli(".", "--format", "json").json
    assert report["violations"] == []
    unchecked = report["summary"]["uncheckedTargets"]
    assert ["submodule" in each["reason"] for each in unchecked] == [True] * 2


def test_own_rules_spare_what_a_third_party_wrote(web, tree, write, sync, errors):
    files = chart()
    files["templates/operator.yaml"] += "  replicas: {{ .Values.replicas | default 1 }}\n"
    web.chart("store", "1.0.0", files)
    tree(flux_chart(web.url, "1.0.0") | {"rules.yaml": RULES % 3})
    sync()
    assert errors(".") == []
    assert errors(".", "--param", "repository.judgeThirdParties=true") == ["version: '1.0.0'"]
    tree(flux_chart(web.url, "1.0.0", "Never\n  replicas: 2"))
    assert errors(".") == ["replicas: 2"]


def test_own_rules_see_what_a_stored_chart_makes(web, tree, sync, found, git):
    web.chart("store", "1.0.0", chart())
    rule = (
        "{id: seen, match: {kind: ConfigMap}, assert: \"size(objects('apps', 'Deployment')) == 0\"}"
    )
    own = {
        "rules.yaml": f"{{apiVersion: policycheck/v1, kind: Policy, name: own, rules: [{rule}]}}",
        "map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
    }
    tree(flux_chart(web.url, "1.0.0") | own)
    sync()
    assert found("map.yaml") == found(".") == [("map.yaml", 1, "own/seen")]


def test_references_see_what_a_stored_dependency_makes(web, tree, sync, found, git):
    service = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}"
    web.chart("store", "1.0.0", {"templates/service.yaml": service})
    backend = "defaultBackend: {service: {name: web, port: {number: 81}}}"
    ingress = f"{{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {{name: a}}, spec: {{{backend}}}}}"
    tree(dependency(web.url, "1.0.0", "Always") | {"ingress.yaml": ingress})
    sync()
    assert found("ingress.yaml") == [("ingress.yaml", 1, "references/backend-port")]


def test_a_mirror_is_asked_and_not_recorded(web, tree, write, sync, errors):
    web.chart("store", "1.0.0", chart())
    address = "https://charts.example.invalid"
    write(".policycheck.yaml", json.dumps({"catalogs": [], "mirrors": {f"{address}/": web.url}}))
    tree(flux_chart(address, "1.0.0"))
    sync()
    assert [each["address"] for each in lock()] == [address] and errors(".") == []


def test_a_store_in_the_repository_needs_no_network(web, tree, sync, errors, commit, outside):
    web.chart("store", "1.0.0", chart())
    tree(flux_chart(web.url, "1.0.0") | {"cache.yaml": CACHE % 10})
    tree({".policycheck.yaml": "catalogs: []\nstore: vendor/store\n"})
    sync()
    commit()
    shutil.rmtree(outside / "cache")
    web.files.clear()
    assert "0 downloads" in sync().stdout and errors(".") == ["spec:"]


@pytest.mark.parametrize(("where", "way"), [("web", flux_chart), ("git", remote_base)])
def test_a_damaged_store_is_mended(where, way, publish, tree, sync, errors, cli, outside):
    tree(way(publish(where, "1.0.0"), "1.0.0", "Never") | {"cache.yaml": CACHE % 10})
    sync()
    [file] = (outside / "cache/store").iterdir()
    file.write_bytes(bytes(len(file.read_bytes()) - 30) + file.read_bytes()[-30:])
    assert "policycheck sync" in cli(".").stdout
    sync()
    assert errors(".") == ["spec:"]


def test_failures_are_listed_and_the_rest_is_stored(web, remote, tree, write, cli):
    web.chart("store", "1.0.0", chart())
    tree(flux_chart(web.url, "1.0.0") | flux_chart(web.url, "2.0.0", name="absent"))
    sources = [{"git": remote({"acme.yaml": RULES % 2}), "rev": "v9"}]
    write(".policycheck.yaml", json.dumps({"catalogs": [], "sources": sources}))
    done = cli("sync")
    assert done.returncode == 2 and "2 downloads failed" in done.stderr
    assert [each["name"] for each in lock()] == ["store"]


def test_a_link_in_a_kept_store_is_not_written_through(web, tree, sync, outside):
    web.chart("store", "1.0.0", chart())
    tree(flux_chart(web.url, "1.0.0") | {".policycheck.yaml": "catalogs: []\nstore: kept\n"})
    sync()
    [file] = Path("kept").iterdir()
    file.unlink()
    file.symlink_to(outside / "made")
    sync()
    assert file.is_file() and not (outside / "made").exists()


def test_credentials_are_used_and_never_shown_or_stored(web, tree, write, cli, outside):
    web.authorization = f"Basic {base64.b64encode(b'me:s3cret').decode()}"
    web.chart("store", "1.0.0", chart())
    web.files["/crd.yaml"] = (CRD % 5).encode()
    login = web.url.replace("//", "//me:s3cret@")
    add = ["helm", "repo", "add", "own", web.url, "--username=me", "--password=s3cret"]
    subprocess.run(add, check=True, capture_output=True)
    tree(flux_chart(web.url, "1.0.0") | flux_chart(f"{login}/x", "1.0.0", name="absent"))
    for number, entry in enumerate(["crd.yaml?token=s3cret", "no.yaml?token=s3cret", "a/b.git"]):
        write(f"{number}/kustomization.yaml", f"resources: ['{login}/{entry}']\n")
    done = cli("sync")
    assert "3 downloads failed" in done.stderr and len(lock()) == 2
    said = [done.stdout, done.stderr, cli(".", "--verbose").stdout, str(lock())]
    said += (e.read_text("latin-1") for e in (outside / "cache").rglob("*") if e.is_file())
    assert [each for each in said if "s3cret" in each] == []


S3CRET_HASH = "$2b$04$io.kxFshOmYuBXDLps6fbONlghwC1ZzrEsbDy.97LJTx3fXwIa3Ca"


@IN_REGISTRY
@pytest.mark.parametrize("registry", [f"me:{S3CRET_HASH}"], indirect=True, ids=["login"])
def test_a_registry_is_asked_with_helms_own_login(registry, publish, tree, cli, errors, outside):
    host = registry.split("/")[2]
    login = [
        "helm",
        "registry",
        "login",
        host,
        "--username=me",
        "--password=s3cret",
        "--plain-http",
    ]
    subprocess.run(login, check=True, capture_output=True)
    tree(flux_oci(publish("oci", "1.0.0"), "1.0.0", "Never"))
    done = cli("sync")
    assert done.returncode == 0 and errors(".") == []
    kept = [e.read_text("latin-1") for e in (outside / "cache").rglob("*") if e.is_file()]
    said = "".join([done.stdout, done.stderr, str(lock()), *kept])
    assert "s3cret" not in said and base64.b64encode(b"me:s3cret").decode() not in said

    subprocess.run(["helm", "registry", "logout", host], check=True, capture_output=True)
    empty_the_store()
    assert "1 download failed" in cli("sync").stderr


@pytest.mark.parametrize("name", ["/store/../../../escaped", "/store/a/../../escaped"])
def test_an_archive_writes_nothing_outside(name, web, tree, cli, outside, tmp_path):
    web.chart("store", "1.0.0", chart() | {name: "x"})
    tree(flux_chart(web.url, "1.0.0") | helm_charts(web.url, "1.0.0", "Never"))
    cli("sync")
    assert cli(".", "--fail-on-unchecked").returncode == 1
    assert not [*tmp_path.parent.glob("escaped"), *outside.rglob("escaped")]


def test_an_archive_that_unpacks_too_large_is_refused(web, tree, cli):
    web.chart("store", "1.0.0", chart() | {"big": "0" * 101 * 2**20})
    tree(flux_chart(web.url, "1.0.0"))
    assert "more than 100 MB" in cli("sync").stderr


def test_an_archive_with_a_file_for_a_folder_is_not_built(web, tree, cli):
    web.chart("store", "1.0.0", chart() | {"a": "x", "a/b": "x", "c" * 300: "x"})
    tree(helm_charts(web.url, "1.0.0", "Never"))
    cli("sync")
    assert cli(".", "--fail-on-unchecked").returncode == 1


def test_no_address_runs_a_command(web, remote, write, cli, outside):
    url, touch = remote({"a": ""}), f"touch {outside}/made"
    pairs = [(f"ext::sh -c {touch}", "main"), (f"--upload-pack={touch}", "main")]
    pairs += [(url, f"--upload-pack={touch}"), (url, "main:refs/heads/x"), (url, "a\0b")]
    sources = [{"git": address, "rev": revision} for address, revision in pairs]
    write(".policycheck.yaml", json.dumps({"catalogs": [], "sources": sources}))
    assert "5 downloads failed" in cli("sync").stderr and not (outside / "made").exists()


def test_a_link_in_a_commit_reads_nothing_outside(web, remote, outside, tree, sync, cli):
    (outside / "private.yaml").write_text(CACHE % 10)
    links = {"deploy/a.yaml": outside / "private.yaml", "deploy/b.yaml": "b.yaml", "deploy/c": "."}
    url = remote({"deploy/kustomization.yaml": "resources: [a.yaml, b.yaml]\n"}, "v1", links)
    tree(remote_base(url, "v1", "Never"))
    sync()
    assert "carts" not in cli("render", ".").stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_sync_ends_at_once_and_keeps_what_it_has(how, web, tree, sync, errors):
    web.chart("store", "1.0.0", chart())
    content, released = web.chart("slow", "1.0.0", {}), threading.Event()
    has_left = threading.Semaphore(0)
    web.files["/slow-1.0.0.tgz"] = lambda request: (request.rfile.read(), has_left.release())
    web.files["/slow.yaml"] = lambda _: released.wait(60)
    tree(flux_chart(web.url, "1.0.0") | flux_chart(web.url, "1.0.0", name="slow"))
    tree({"own/kustomization.yaml": f"resources: ['{web.url}/slow.yaml']\n"})
    # A shell's background job ignores SIGINT, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*COMMAND, "sync"], stderr=subprocess.PIPE, text=True) as running:
        assert "stored" in running.stderr.readline()
        wait_for("the slow chart", lambda: "/slow-1.0.0.tgz" in web.asked, 30)
        running.send_signal(how)
        start = time.monotonic()
        assert "Traceback" not in running.stderr.read()
    released.set()
    assert time.monotonic() - start < 10 and has_left.acquire(timeout=10)
    assert [each["name"] for each in lock()] == ["store"]
    web.files |= {"/slow-1.0.0.tgz": content, "/slow.yaml": (CACHE % 1).encode()}
    assert "2 downloads" in sync().stdout and errors(".") == []


def test_parallel_runs_leave_a_whole_lock(web, remote, tree, errors):
    web.chart("store", "1.0.0", chart())
    inner = helm_charts(web.url, "1.0.0", "Never")["own/kustomization.yaml"]
    tree(remote_base(remote({"deploy/kustomization.yaml": inner}), "main", "Never"))
    runs = [subprocess.Popen([*COMMAND, "sync"], stderr=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in runs] == [0] * 3
    assert len(lock()) == 2 and errors(".") == []


@pytest.mark.parametrize(
    "text", ["<<<<<<< HEAD\n", "[]", '{"version": 1, "entries": [{"digest": "../x"}]}']
)
def test_a_broken_lock_is_named(text, web, tree, cli):
    tree(flux_chart(web.url, "1.0.0") | {"policycheck.lock": text})
    for done in (cli("."), cli("sync")):
        assert done.returncode == 2 and "policycheck.lock" in done.stderr


WATCHED = """
import sys, tarfile, zipfile
from policycheck.cli import main
from policycheck.engine.documents import splitting
from policycheck.engine.workspace.render import programs

def watch(owner, name, is_stored):
    real = getattr(owner, name)
    def watched(*args, **options):
        if is_stored(*args):
            print("again:", name, file=sys.stderr)
        return real(*args, **options)
    setattr(owner, name, watched)

watch(tarfile, "open", lambda *_: True)
watch(programs, "run", lambda *_: True)
watch(splitting, "parse_yaml", lambda text, *_: "openAPIV3Schema" in text)
sys.argv = ["policycheck", "."]
sys.exit(main())
"""


@pytest.mark.parametrize("way", [flux_chart, dependency, helm_charts])
def test_a_warm_check_unpacks_no_chart_and_parses_no_crd(way, web, tree, sync, outside):
    fields = "".join(f"field{number}: {{type: string}}, " for number in range(500))
    crd = (CRD % 9).replace("properties: {", "properties: {" + fields)
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter{{ 2 }} } }"
    more = {"crds/cache.yaml": crd, "templates/secret.yaml": secret}
    web.chart("store", "1.0.0", chart() | more)
    tree(way(web.url, "1.0.0", "Never") | {"cache.yaml": CACHE % 10})
    sync()
    for each in (outside / "cache").glob("*.json"):
        each.unlink()
    command = [sys.executable, "-c", WATCHED]
    cold, warm = (
        subprocess.run(command, capture_output=True, text=True, check=False) for _ in "12"
    )
    assert "again: open" in cold.stderr and "again: parse" in cold.stderr
    assert warm.stderr == "" and "too large" in warm.stdout
    assert not any(b"hunter2" in each.read_bytes() for each in (outside / "cache/builds").iterdir())


def share(remote, rules, rev="v1", tag="v1"):
    source = {"git": remote({"rules/acme.yaml": rules, "x.yaml": "["}, tag), "rev": rev}
    config = {"catalogs": [], "sources": [source | {"paths": ["rules/"]}]}
    Path(".policycheck.yaml").write_text(json.dumps(config))


def test_shared_rules_must_be_there(web, remote, write, deployment, cli, sync, errors):
    write("web.yaml", deployment() + "  replicas: 1\n")
    share(remote, RULES % 2)
    done = cli(".")
    assert done.returncode == 2 and "run `policycheck sync`" in done.stderr
    sync()
    assert errors(".") == ["replicas: 1"]


def test_new_shared_rules_report_only_what_they_add(
    web, remote, write, deployment, sync, found, commit, outside
):
    for count in (1, 2):
        write(f"{count}.yaml", deployment(name=f"web{count}") + f"  replicas: {count}\n")
    share(remote, RULES % 2)
    sync()
    commit()
    share(remote, RULES % 3, "v2", "v2")
    shutil.rmtree(outside / "cache")
    sync("--base", "main")
    assert [each[0] for each in found("--base", "main")] == ["2.yaml"]


def test_a_policy_that_needs_a_newer_release_says_so(web, remote, write, deployment, cli):
    write("web.yaml", deployment())
    share(remote, RULES % 2 + "minVersion: 99.0.0\nnewKey: 1\n")
    for done in (cli("sync"), cli(".")):
        assert done.returncode == 2 and "needs policycheck 99.0.0 or newer" in done.stderr
        assert "newKey" not in done.stderr
