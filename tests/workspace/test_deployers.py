"""Targets are found with no config, built as their deployer would, and blamed at the line to edit."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

pytestmark = pytest.mark.needs("kustomize", "helm")

WEB = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: web, image: "web:1"}
"""
PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  replicas: %s\n"
OVERLAYS = {
    "base/kustomization.yaml": "resources: [web.yaml]",
    "base/web.yaml": WEB,
    "dev/kustomization.yaml": "namespace: dev\nresources: [../base]",
    "prod/kustomization.yaml": "namespace: shop\nresources: [../base]\npatches: [{path: size.yaml}]",
    "prod/size.yaml": PATCH % 3,
}
CHART = {
    "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    "chart/values.yaml": "replicas: 1\n",
    "chart/templates/web.yaml": WEB.replace("replicas: 1", "replicas: {{ .Values.replicas }}"),
}
FLUX = """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: web, namespace: flux-system}
spec:
  interval: 1m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: %s
"""
RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  interval: 1m
  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}
"""
APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/shop
    path: %s
"""


def places(found):
    return [(file, line) for file, line, _ in found]


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (OVERLAYS | {"prod/size.yaml": PATCH % -3}, ("prod/size.yaml", 5)),
        (
            OVERLAYS | {"base/web.yaml": WEB.replace("name: web, i", "name: Web, i")},
            ("base/web.yaml", 11),
        ),
        (OVERLAYS | {"prod/size.yaml": "spec: [\n"}, ("prod/size.yaml", 1)),
        (
            CHART | {"chart/values-prod.yaml": "# Prod.\nreplicas: -1\n"},
            ("chart/values-prod.yaml", 2),
        ),
        (CHART | {"release.yaml": RELEASE + "  values:\n    replicas: -1\n"}, ("release.yaml", 8)),
        (
            CHART
            | {
                "app.yaml": APPLICATION % "chart"
                + "    helm:\n      valuesObject: {replicas: -1}\n"
            },
            ("app.yaml", 11),
        ),
        (
            {
                "web/web.yaml": WEB.replace("replicas: 1", "replicas: ${SIZE}"),
                "flux.yaml": FLUX % "./web"
                + "  targetNamespace: shop\n  postBuild:\n    substitute: {SIZE: '-1'}\n",
            },
            ("flux.yaml", 11),
        ),
    ],
    ids=["patch", "base", "syntax", "values file", "release", "application", "variable"],
)
def test_a_fault_stands_once_at_the_line_to_edit(tree, found, files, place):
    tree(files)
    assert places(found(".")) == [place]


def test_a_fault_of_a_base_names_each_target(tree, cli):
    tree(OVERLAYS | {"base/web.yaml": WEB.replace("image", "imge")})
    violations = cli(".", "--format", "json").json["violations"]
    assert {tuple(each["targets"]) for each in violations} == {("overlay dev", "overlay prod")}


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        (
            OVERLAYS | {"base/kustomization.yaml": "resources: [wbe.yaml, web.yaml]"},
            "target/missing-file",
        ),
        (OVERLAYS | {"flux.yaml": FLUX % "./prd"}, "target/missing-path"),
        ({"web/web.yaml": WEB, "flux.yaml": FLUX % "./web"}, "flux/namespace-required"),
        (
            OVERLAYS
            | {
                "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: size.yaml, target: {name: wbe}}]"
            },
            "target/unused-patch",
        ),
        (
            {
                "web/web.yaml": WEB.replace("web:1", "web:1${TGA}"),
                "flux.yaml": FLUX % "./web"
                + "  targetNamespace: shop\n  postBuild: {substitute: {TAG: a}}\n",
            },
            "target/unset-variable",
        ),
    ],
)
def test_the_wiring_is_checked(tree, found, files, rule):
    tree(files)
    assert [each for _, _, each in found(".")] == [rule]


def test_a_new_file_that_nothing_lists_is_a_warning(tree, commit, found):
    tree(OVERLAYS)
    commit()
    tree({"base/api.yaml": WEB.replace("web", "api")})
    assert [rule for _, _, rule in found("--base", "HEAD")] == ["target/not-deployed"]


def test_the_hook_sees_the_deletion_of_a_listed_file(tree, git, commit, found):
    tree(OVERLAYS)
    commit()
    git("rm", "prod/size.yaml")
    assert found("--pre-commit") == [("prod/kustomization.yaml", 3, "target/missing-file")]


def test_the_hook_is_silent_about_a_commit_that_deploys_nothing(tree, commit, cli):
    tree(OVERLAYS)
    commit()
    done = cli("--pre-commit", *tree({"notes.md": "Hello"}))
    assert (done.returncode, done.stdout) == (0, "")


def test_an_archived_file_may_be_incomplete(tree, cli):
    tree(
        {
            "web.yaml": WEB,
            "archive/size.yaml": PATCH % 1,
            "archive/kustomization.yaml": "resources: [gone]",
        }
    )
    assert cli(".").returncode == 0


def test_a_folder_that_is_pushed_as_the_clusters_artifact_is_followed(tree, found):
    flux = FLUX.replace("GitRepository", "OCIRepository") % "./web" + "  targetNamespace: Shop\n"
    tree({"k8s/web/web.yaml": WEB, "k8s/cluster/flux.yaml": flux})
    assert ("k8s/cluster/flux.yaml", 9) in places(found("."))


def test_without_the_programs_what_is_missed_is_said(tree, cli):
    tree(OVERLAYS | {"base/web.yaml": WEB.replace(', image: "web:1"', "")})
    tree(
        {
            f"{each}/kustomization.yaml": "resources: [../base]\npatches: [{path: ../image.yaml}]"
            for each in ("dev", "prod")
        }
    )
    tree({"image.yaml": WEB})
    done = cli(".", env={"PATH": ""})
    assert done.returncode == 0 and "kustomize" in done.stdout
    assert cli(".", "--fail-on-unchecked", env={"PATH": ""}).returncode == 1


def test_an_ignore_and_a_baseline_hold_through_a_build(tree, cli):
    tree(OVERLAYS | {"prod/size.yaml": PATCH % -3})
    assert cli(".", "--write-baseline", "known.json").returncode == 0
    assert (cli(".").returncode, cli(".", "--baseline", "known.json").returncode) == (1, 0)
    tree({"prod/size.yaml": PATCH % "-3  # policycheck: ignore kubernetes -- why not"})
    assert cli(".").returncode == 0


def test_one_set_can_be_checked_alone(tree, cli):
    tree(OVERLAYS | {"prod/size.yaml": PATCH % -3})
    assert [cli(".", "--set", each).returncode for each in ("dev", "prod", "prd")] == [0, 1, 2]
    listed = "dev\n  overlay dev: 1 object\nprod\n  overlay prod: 1 object\n"
    assert cli("render", "--list").stdout == listed


def test_render_masks_a_secret_and_what_is_filled_in_from_it(tree, cli):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: vars, namespace: flux-system}\nstringData: {TAG: hunter22}"
    flux = (
        FLUX % "./web"
        + "  targetNamespace: shop\n  postBuild: {substituteFrom: [{kind: Secret, name: vars}]}\n"
    )
    tree(
        {"web/web.yaml": WEB.replace("web:1", "web:${TAG}"), "flux.yaml": flux, "vars.yaml": secret}
    )
    printed = cli("render").stdout
    assert "hunter22" not in printed and "web:***" in printed and "TAG: '***'" in printed


@pytest.mark.needs("flux")
@pytest.mark.parametrize(
    "added",
    [
        {"targetNamespace": "other", "namePrefix": "a-", "nameSuffix": "-z"},
        {"images": [{"name": "web", "newName": "example.com/web", "newTag": "2"}]},
        {"commonMetadata": {"labels": {"team": "shop"}, "annotations": {"note": "yes"}}},
        {"components": ["../extra"]},
        {"patches": [{"target": {"kind": "Deployment"}, "patch": PATCH % 7}]},
        {"postBuild": {"substitute": {"SIZE": "4", "MODE": "fast"}}},
        {"path": "./plain", "targetNamespace": "shop", "postBuild": {"substitute": {"MODE": "on"}}},
    ],
    ids=lambda added: "+".join(added),
)
def test_render_gives_what_flux_builds(tree, cli, added):
    settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata:\n  a: x${MODE:=slow}$${KEPT}\n"
    tree(
        OVERLAYS
        | {"base/kustomization.yaml": "resources: [web.yaml, map.yaml]", "base/map.yaml": settings}
    )
    tree(
        {
            "extra/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -x"
        }
    )
    tree({"plain/deep/map.yaml": settings, "plain/web.yaml": WEB})
    yaml = YAML(typ="safe")
    kustomization = yaml.load(FLUX % "./prod")
    kustomization["spec"] |= added
    Path("flux.json").write_text(json.dumps(kustomization))
    ours = [
        each for each in yaml.load_all(cli("render", "flux.json").stdout) if each != kustomization
    ]
    path = kustomization["spec"]["path"]
    command = [shutil.which("flux"), "build", "kustomization", "web", "--dry-run", "--path", path]
    built = subprocess.run(
        [*command, "--kustomization-file", "flux.json"], capture_output=True, text=True, check=True
    )
    theirs = list(filter(None, yaml.load_all(built.stdout)))
    for metadata in (each["metadata"] for each in theirs):  # Flux marks what it owns
        metadata["labels"] = {k: v for k, v in metadata["labels"].items() if "fluxcd.io" not in k}
        if not metadata["labels"]:
            del metadata["labels"]
    assert len(theirs) == 2
    assert sorted(ours, key=lambda each: each["kind"]) == sorted(
        theirs, key=lambda each: each["kind"]
    )
