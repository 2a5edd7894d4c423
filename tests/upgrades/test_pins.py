"""Each format, read as `policycheck upgrade` reads it."""

import shutil
import subprocess

import pytest

from policycheck.engine.model.errors import UsageError

ARGO = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}\n"
FLUX = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: web}\n"
SOURCE = "apiVersion: source.toolkit.fluxcd.io/v1\nmetadata: {name: charts}\n"
BY_REFERENCE = FLUX + "spec: {chartRef: {kind: OCIRepository, name: charts}}\n"
REPOSITORY = (
    SOURCE + "kind: OCIRepository\nspec:\n  url: oci://example.com/widget\n  ref: {tag: @V}"
)
LOCK = "dependencies:\n  - {name: widget, version: @V}\ndigest: sha256:0f\ngenerated: now\n"
CHART = (
    "apiVersion: v2\nname: all\nversion: 9.0.0\ndependencies:\n  - {name: widget, version: @V}\n"
)
HELMFILE = "releases:\n  - name: web\n    chart: vendor/widget\n    version: @V\n"

# The file's name, its text, and the deployer that it shows.
FORMATS = {
    "recipe": ("r.yaml", "kind: RecipeResult\ncomponentRefs: [{name: widget, version: @V}]", None),
    "recipe-tag": ("r.yaml", "kind: RecipeResult\ncomponentRefs: [{name: widget, tag: @V}]", None),
    "overlay": (
        "o.yaml",
        "kind: RecipeMetadata\nspec: {componentRefs: [{name: widget, version: @V}, {name: b}]}",
        None,
    ),
    "registry": (
        "r.yaml",
        "kind: ComponentRegistry\ncomponents:\n- {name: widget, kustomize: {defaultTag: @V}}",
        None,
    ),
    "chart": ("Chart.yaml", CHART, "helm"),
    "chart-renamed": ("saved.yaml", CHART, "helm"),
    "lock": ("Chart.lock", LOCK, "helm"),
    "helm-list": ("l.json", '[{"name":"web","revision":"3",\n"chart":"widget-@V"}]', "helm"),
    "helmfile": (
        "helmfile.yaml",
        HELMFILE + "  - {name: b, chart: b-@V.tgz, installed: false}",
        "helmfile",
    ),
    "helmfile-tag": (
        "h.yaml",
        "releases: [{chart: 'oci://example.com:5000/widget:@V'}]",
        "helmfile",
    ),
    "helmfile-archive": ("h.yaml", "releases: [{chart: ./widget-@V.tgz}]", "helmfile"),
    "helmfile-template": (
        "helmfile.yaml.gotmpl",
        "{{ if .Values.on }}\n" + HELMFILE + '    namespace: {{ env "A: b" }}\n{{- end }}\n',
        "helmfile",
    ),
    "kustomize": ("kustomization.yaml", "helmCharts:\n  - {name: widget, version: @V}", None),
    "argocd": ("a.yaml", ARGO + "spec: {source: {chart: widget, targetRevision: @V}}", "argocd"),
    "argocd-sources": (
        "a.yaml",
        ARGO
        + "spec:\n  sources:\n  - {repoURL: 'oci://example.com/widget/', targetRevision: @V}\n"
        + "  - {repoURL: 'https://example.com/git', targetRevision: @V, ref: values}\n"
        + "  source: {chart: overridden, targetRevision: @V}",
        "argocd",
    ),
    "argocd-set": (
        "a.yaml",
        ARGO.replace("Application", "ApplicationSet")
        + "spec: {template: {spec: {source: {chart: widget, targetRevision: @V}}}}",
        "argocd",
    ),
    "argocd-dump": (
        "a.json",
        '{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "argoproj.io/v1alpha1",\n'
        + '"kind": "Application", "spec": '
        + '{"source": {"chart": "widget", "targetRevision": "@V"}}}]}',
        "argocd",
    ),
    "flux": ("f.yaml", FLUX + "spec: {chart: {spec: {chart: widget, version: @V}}}", "flux"),
    "flux-exact": ("f.yaml", FLUX + "spec: {chart: {spec: {chart: widget, version: =@V}}}", "flux"),
    "fleet": ("fleet.yaml", "helm:\n  chart: widget\n  version: @V", "fleet"),
    "fleet-oci": ("fleet.yaml", "helm: {repo: 'oci://example.com/widget', version: @V}", "fleet"),
    "fleet-target": (
        "fleet.yaml",
        "helm: {chart: widget}\ntargetCustomizations:\n- {name: a, helm: {version: @V}}",
        "fleet",
    ),
    "fleet-operation": (
        "f.yaml",
        "apiVersion: fleet.cattle.io/v1alpha1\nkind: HelmOp\n"
        + "spec: {helm: {chart: widget, version: @V}}",
        "fleet",
    ),
    "k3s": (
        "c.yaml",
        "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nspec: {chart: widget, version: @V}",
        "helm",
    ),
    "terraform": (
        "main.tf.json",
        '{"resource": {"helm_release": {"web": {"chart": "widget",\n"version": "@V"}}}}',
        "terraform",
    ),
    "terraform-hcl": (
        "main.tf",
        'resource "helm_release" "web" {\n  chart = "widget"\n  version = "@V"\n}',
        "terraform",
    ),
    "olm": (
        "s.yaml",
        "apiVersion: operators.coreos.com/v1alpha1\nkind: Subscription\n"
        + "spec: {name: widget, installPlanApproval: Manual, startingCSV: widget.@V}",
        None,
    ),
    "olm-extension": (
        "e.yaml",
        "apiVersion: olm.operatorframework.io/v1\nkind: ClusterExtension\n"
        + "spec: {source: {catalog: {packageName: widget, version: @V}}}",
        None,
    ),
    "flux-repository": ("f.yaml", f"{BY_REFERENCE}---\n{REPOSITORY}", "flux"),
    "flux-repository-alone": ("f.yaml", REPOSITORY, "flux"),
    "flux-chart": (
        "f.yaml",
        BY_REFERENCE.replace("OCIRepository", "HelmChart")
        + f"---\n{SOURCE}kind: HelmChart\nspec: {{chart: widget, version: @V}}",
        "flux",
    ),
}


@pytest.fixture
def compare(write, report, widget):
    """Compare two folders, each given as its files' names and texts."""

    def compare(old, new, *args):
        for side, files in ("old", old), ("new", new):
            for name, text in files.items():
                write(f"{side}/{name}", text)
        return report("upgrade", "--from=old", "--to=new", *widget, *args)["upgrades"]

    return compare


def at(version, text):
    return text.replace("@V", version)


def moves(upgrades):
    return [(e["component"], e["from"], e["to"], e["verdict"] or e["change"]) for e in upgrades]


def releases(*entries):
    return {"helmfile.yaml": "releases:\n" + "".join(f"  - {{{each}}}\n" for each in entries)}


@pytest.mark.parametrize(
    "saved_as",
    [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-16")],
    ids=["plain", "windows"],
)
@pytest.mark.parametrize(("name", "text", "deployer"), FORMATS.values(), ids=FORMATS)
def test_a_bump_is_found_at_its_line(name, text, deployer, saved_as, compare):
    old, new = ({name: saved_as(at(version, text))} for version in ("v1.0.0-rc.1", "v2.0.0"))
    (upgrade,) = compare(old, new)
    assert moves([upgrade]) == [("widget", "v1.0.0-rc.1", "v2.0.0", "manual")]
    assert upgrade["deployer"] == deployer
    assert upgrade["pin"]["line"] == text[: text.index("@V")].count("\n") + 1


@pytest.mark.parametrize(
    ("written", "kept"),
    [("1.10", "1.10"), ("'~2.0.0'", "~2.0.0"), ("", ""), ("{{ .Values.v }}", "{{ .Values.v }}")],
)
def test_a_version_that_is_not_full_is_kept_as_written(written, kept, compare):
    upgrades = compare({"h.yaml": at("1.1", HELMFILE)}, {"h.yaml": at(written, HELMFILE)})
    assert moves(upgrades) == [("widget", "1.1", kept, "unversioned")]


def test_the_lock_goes_before_the_range_beside_it(compare):
    old = {"Chart.yaml": at("~2.0.0", CHART), "Chart.lock": at("2.0.0", LOCK)}
    new = {"Chart.yaml": at("~2.1.0", CHART), "Chart.lock": at("2.1.0", LOCK)}
    assert moves(compare(old, new)) == [("widget", "2.0.0", "2.1.0", "safe")]


def test_a_stale_lock_does_not_hide_a_bump(compare):
    old = {"Chart.yaml": at("1.0.0", CHART), "Chart.lock": at("1.0.0", LOCK)}
    new = old | {"Chart.yaml": at("2.0.0", CHART)}
    assert moves(compare(old, new)) == [("widget", "1.0.0", "2.0.0", "manual")]


@pytest.mark.parametrize(
    ("ref", "version", "verdict"),
    [
        ("digest: 'sha256:0f', tag: 2.1.0", "2.1.0", "safe"),
        ("tag: '2.1.0@sha256:0f'", "2.1.0", "safe"),
        ("semver: '=2.1.0', tag: 1.0.0", "2.1.0", "safe"),
        ("semver: '>=2.1.0', tag: 2.1.0", ">=2.1.0", "unversioned"),
        ("digest: 'sha256:0f'", "sha256:0f", "unversioned"),
    ],
)
@pytest.mark.parametrize("release", ["", f"{BY_REFERENCE}---\n"], ids=["alone", "referred"])
def test_the_version_of_an_oci_repository(release, ref, version, verdict, compare):
    old = {"f.yaml": release + at("2.0.0", REPOSITORY)}
    new = {"f.yaml": old["f.yaml"].replace("tag: 2.0.0", ref)}
    assert moves(compare(old, new)) == [("widget", "2.0.0", version, verdict)]


def test_pointing_a_release_at_another_repository_is_a_bump(compare):
    both = f"{at('1.0.0', REPOSITORY)}\n---\n{at('2.0.0', REPOSITORY).replace('charts', 'next')}"
    old = {"sources/all.yaml": both, "web.yaml": BY_REFERENCE}
    new = old | {"web.yaml": BY_REFERENCE.replace("charts", "next")}
    assert moves(compare(old, new)) == [("widget", "1.0.0", "2.0.0", "manual")]


def test_what_is_no_chart_is_no_pin(compare):
    git = FLUX + "spec: {chart: {spec: {chart: a, version: @V, sourceRef: {kind: GitRepository}}}}"
    text = f"{git}\n---\n{REPOSITORY.replace('widget', 'manifests')}\n---\nreleases: [@V]"
    assert compare({"f.yaml": at("1.0.0", text)}, {"f.yaml": at("2.0.0", text)}) == []


def test_an_overlay_that_drops_its_version_takes_the_registrys(compare):
    registry = {"r.yaml": at("2.1.0", FORMATS["registry"][1])}
    overlay = at("2.0.0", FORMATS["overlay"][1])
    new = registry | {"o.yaml": overlay.replace(", version: 2.0.0", "")}
    assert moves(compare(registry | {"o.yaml": overlay}, new)) == [
        ("widget", "2.0.0", "2.1.0", "safe")
    ]


def test_helm_list_splits_where_a_full_version_starts(compare):
    listed = '[{"name": "a", "revision": "1", "chart": "k8s-2-step-v0.1.0-alpha.12"}]'
    upgrades = compare({"h.yaml": "releases: []"}, {"l.json": listed})
    assert moves(upgrades) == [("k8s-2-step", None, "v0.1.0-alpha.12", "added")]


def test_a_renamed_chart_is_one_bump(compare):
    old = releases("name: a, chart: gizmo, version: 1.0.0", "chart: left, version: 1.0.0")
    new = releases("name: b, chart: widget, version: 2.0.0", "chart: came, version: main")
    assert moves(compare(old, new)) == [
        ("came", None, "main", "added"),
        ("left", "1.0.0", None, "removed"),
        ("widget", "1.0.0", "2.0.0", "manual"),
    ]


def test_two_installations_pair_by_release(compare):
    old = releases(
        "name: a, chart: widget, version: 1.0.0", "name: b, chart: widget, version: 2.0.0"
    )
    new = releases(
        "name: b, chart: widget, version: 2.1.0", "name: a, chart: widget, version: 2.0.0"
    )
    upgrades = compare(old, new)
    assert [(e["pin"]["release"], e["verdict"]) for e in upgrades] == [
        ("b", "safe"),
        ("a", "manual"),
    ]


def test_one_environment_does_not_vouch_for_another(compare):
    old = {"dev/h.yaml": at("2.0.0", HELMFILE), "prod/h.yaml": at("1.0.0", HELMFILE)}
    new = {f"moved/{name}": at("2.0.0", HELMFILE) for name in old}
    (upgrade,) = compare(old, new)
    assert (upgrade["verdict"], upgrade["pin"]["file"]) == ("manual", "new/moved/prod/h.yaml")


@pytest.mark.parametrize("version", ["2.0.0", "2.1.0"])
def test_a_move_to_another_namespace_is_not_safe(version, compare):
    old = releases("chart: widget, namespace: a, version: 2.0.0")
    (upgrade,) = compare(old, releases(f"chart: widget, namespace: b, version: {version}"))
    assert (upgrade["verdict"], upgrade["reason"]) == ("unknown", "identity-changed")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a", "b", [("b", "replaced")]),
        ("a", "c b", [("b", "replaced"), ("c", "added")]),
        ("a", "a b", [("b", "added")]),
        ("a b", "b", [("a", "removed")]),
    ],
)
def test_a_replacement_joins_a_departure_and_an_arrival(old, new, expected, write, compare):
    record = (
        "apiVersion: aicr.run/v1beta1\nkind: ComponentUpgrades\ncomponent: %s\n"
        "replaces: {component: a, verdict: safe, verifiedBy: x, summary: x}\n"
    )
    records = write("r.yaml", "---\n".join(record % name for name in "cb"))
    sides = (
        releases(*(f"chart: {n}, version: 1.0.0" for n in side.split())) for side in (old, new)
    )
    upgrades = compare(*sides, "--policy", records)
    assert [(each["component"], each["change"]) for each in upgrades] == expected


def test_a_user_can_add_a_format(policy, compare):
    formats = """
        pins:
          - {id: own, match: {files: "*.versions"}, at: "tools.*", name: key, version: pinned}
        """
    old, new = ({"a.versions": f"tools: {{widget: {{pinned: {v}}}}}"} for v in ("2.0.0", "2.1.0"))
    upgrades = compare(old, new, "--policy", policy(formats))
    assert moves(upgrades) == [("widget", "2.0.0", "2.1.0", "safe")]


@pytest.mark.parametrize(
    ("new", "complaint"),
    [
        ({"h.yaml": "releases:\n  - chart: [widget\n"}, r"new/h.yaml:\d+:\d+: "),
        (
            {"Chart.yaml": "dependencies:\n  - version: 1.0.0"},
            "new/Chart.yaml:2:5: this is no helm-chart pin",
        ),
        ({"values.yaml": "replicas: 1"}, "new: nothing here is in a known format"),
    ],
)
def test_what_cannot_be_read_is_never_a_removal(new, complaint, compare):
    with pytest.raises(UsageError, match=complaint):
        compare({"h.yaml": at("1.0.0", HELMFILE)}, new)


@pytest.mark.skipif(not shutil.which("helm"), reason="needs helm")
def test_a_lock_that_helm_wrote(write, report, widget, tmp_path):
    homes = {f"HELM_{name}_HOME": str(tmp_path / name) for name in ("CACHE", "CONFIG", "DATA")}
    for side, version in ("old", "1.0.0"), ("new", "2.0.0"):
        write("widget/Chart.yaml", f"apiVersion: v2\nname: widget\nversion: {version}")
        write(f"{side}/Chart.yaml", at("'>=1.0.0', repository: 'file://../widget'", CHART))
        command = [shutil.which("helm"), "dependency", "update", "--skip-refresh", side]
        subprocess.run(command, check=True, capture_output=True, env=homes)
    upgrades = report("upgrade", "--from=old", "--to=new", *widget)["upgrades"]
    assert moves(upgrades) == [("widget", "1.0.0", "2.0.0", "manual")]
