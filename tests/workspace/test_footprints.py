"""A check that puts off unchanged Flux clusters says what one without a cache says."""

import random
from pathlib import Path

import pytest

import policycheck
from policycheck.engine.workspace.render import programs

pytestmark = [pytest.mark.slow, pytest.mark.needs("kustomize")]

CLUSTERS, APPS = ("east", "west", "north"), ("web", "db")
FLUX = """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: flux-system}
spec: {interval: 1m, prune: true, path: ./%s, sourceRef: {kind: GitRepository, name: flux-system}}
"""
MAP = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, immutable: true, data: {a: %s}}\n"
OVERLAY = "{namespace: %s, resources: [../../base/%s]}\n"


@pytest.fixture
def fleet(tree, commit, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POLICYCHECK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    for app in APPS:
        tree({f"apps/base/{app}/kustomization.yaml": "resources: [map.yaml]\n"})
        tree({f"apps/base/{app}/map.yaml": MAP % (app, "one")})
        for cluster in CLUSTERS:
            tree({f"apps/{cluster}/{app}/kustomization.yaml": OVERLAY % (app, app)})
            tree({f"clusters/{cluster}/{app}.yaml": FLUX % (app, f"apps/{cluster}/{app}")})
            tree({f"clusters/{cluster}/flux.yaml": FLUX % ("flux-system", f"clusters/{cluster}")})
    commit()


def edit(dice, tree):
    cluster, app, other = dice.choice(CLUSTERS), dice.choice(APPS), dice.choice(CLUSTERS)
    edits = [
        {f"apps/base/{app}/map.yaml": MAP % (app, dice.choice(["two", "3"]))},
        {f"apps/{cluster}/{app}/kustomization.yaml": OVERLAY % ("Bad", app)},
        {f"apps/{cluster}/{app}/kustomization.yaml": OVERLAY % (app, "late")},
        {"apps/base/late/kustomization.yaml": "resources: [absent.yaml]\n"},
        {f"clusters/{cluster}/more.yaml": MAP % ("more", "1")},
        {f"clusters/{cluster}/{app}.yaml": FLUX % (app, f"apps/{other}/{app}")},
        {f"clusters/{cluster}/{app}.yaml": FLUX % (app, "apps/base/late")},
        {"clusters/south/flux.yaml": FLUX % ("flux-system", "clusters/south")},
    ]
    if dice.random() < 0.15:
        Path(f"apps/{cluster}/{app}/kustomization.yaml").unlink(missing_ok=True)
    else:
        tree(dice.choice(edits))


@pytest.mark.parametrize("seed", range(4))
def test_what_is_remembered_changes_no_report(
    seed, fleet, tree, commit, tmp_path_factory, monkeypatch
):
    dice, reports = random.Random(seed), []
    cache = Path(tmp_path_factory.mktemp("cache"))
    monkeypatch.setenv("POLICYCHECK_CACHE_DIR", str(cache))
    policycheck.check(".", base="HEAD")
    for _ in range(5):
        edit(dice, tree)
        for path, base in ((".", "HEAD"), (f"apps/base/{dice.choice(APPS)}/map.yaml", None)):
            remembered = policycheck.check(path, base=base)
            next(cache.glob("footprints-*")).unlink()
            assert remembered.to_dict() == policycheck.check(path, base=base).to_dict()
            reports.append(remembered)
        commit()
    assert any(each.violations for each in reports)


def test_a_change_follows_only_its_own_cluster(fleet, tree, monkeypatch):
    policycheck.check(".", base="HEAD")
    tree({"apps/west/db/kustomization.yaml": OVERLAY % ("Bad", "db")})
    built, real = [], programs.Builder.output
    monkeypatch.setattr(
        programs.Builder, "output", lambda own, job: built.append(job) or real(own, job)
    )
    assert policycheck.check(".", base="HEAD").count("error") == 1
    assert {job.command[2].split("/")[2] for job in built} == {"west"}
