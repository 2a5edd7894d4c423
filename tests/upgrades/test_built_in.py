"""The built-in records, and the pin formats that know components by name."""

import pytest

ARGO = (
    "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\n"
    "spec:\n  source:\n    repoURL: %s\n    path: %s\n    targetRevision: @V\n"
)
PLAN = (
    "apiVersion: upgrade.cattle.io/v1\nkind: Plan\nmetadata: {name: a}\n"
    "spec:\n  upgrade: {image: %s}\n  version: @V+k3s1\n"
)
KIND = "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes:\n" + (
    "  - image: kindest/node:@V@sha256:0f\n" * 2
)
EKSCTL = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: a, version: @V}"
KUBERAY = "https://github.com/ray-project/kuberay"
KUSTOMIZATION = "kustomization.yaml"

# The component, the file's name and its text.
PINS = {
    "argocd": ("kuberay-operator", "a.yaml", ARGO % (KUBERAY, "helm-chart/kuberay-operator")),
    "argocd-ssh": (
        "gpu-operator",
        "a.yaml",
        ARGO % ("git@example.com:NVIDIA/gpu-operator.git", "./deployments/gpu-operator/"),
    ),
    "base": (
        "kuberay-operator",
        KUSTOMIZATION,
        f"resources:\n- a.yaml\n- {KUBERAY}.git//ray-operator/config/default?ref=@V&timeout=90s",
    ),
    "manifest": (
        "kueue",
        KUSTOMIZATION,
        "resources:\n- https://github.com/kubernetes-sigs/kueue/releases/download/@V/manifests.yaml",
    ),
    "image": (
        "kuberay-operator",
        KUSTOMIZATION,
        "images:\n- {name: app, newTag: '1'}\n- {name: quay.io/kuberay/operator, newTag: @V}",
    ),
    "talhelper": ("kubernetes", "t.yaml", "clusterName: a\nkubernetesVersion: @V\nnodes: []"),
    "talos": ("kubernetes", "t.yaml", "machine:\n  kubelet:\n    image: 10.1.2.3:5000/kubelet:@V"),
    "talos-kubelet": (
        "kubernetes",
        "t.yaml",
        "apiVersion: v1alpha1\nkind: KubeletConfig\nimage: ghcr.io/siderolabs/kubelet:@V",
    ),
    "tuppr": (
        "kubernetes",
        "t.yaml",
        "apiVersion: tuppr.home-operations.com/v1alpha1\nkind: KubernetesUpgrade\n"
        "metadata: {name: a}\nspec: {kubernetes: {version: @V}}",
    ),
    "kubeadm": (
        "kubernetes",
        "k.yaml",
        "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: @V",
    ),
    "plan": ("kubernetes", "p.yaml", PLAN % "rancher/k3s-upgrade"),
    "eksctl": ("kubernetes", "e.yaml", EKSCTL),
    "cluster-api": (
        "kubernetes",
        "c.yaml",
        "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\n"
        "metadata: {name: a}\nspec: {topology: {version: @V}}",
    ),
    "control-plane": (
        "kubernetes",
        "c.yaml",
        "apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\n"
        "metadata: {name: a}\nspec: {version: @V}",
    ),
    "kind": ("kubernetes", "k.yaml", KIND),
    "k3d": (
        "kubernetes",
        "k.yaml",
        "apiVersion: k3d.io/v1alpha5\nkind: Simple\nimage: rancher/k3s:@V-k3s1",
    ),
}

NO_PINS = {
    "own-repository": ("a.yaml", ARGO % ("https://example.com/platform/apps", "kuberay-operator")),
    "other-chart": ("a.yaml", ARGO % (KUBERAY, "helm-chart/ray-cluster")),
    "own-base": (
        KUSTOMIZATION,
        "resources: ['https://example.com/team/kueue/config/default?ref=@V']",
    ),
    "own-image": (KUSTOMIZATION, "images: [{name: kuberay/operator, newName: own, newTag: @V}]"),
    "other-plan": ("p.yaml", PLAN % "ghcr.io/siderolabs/talosctl"),
    "variable": ("t.yaml", "machine: {kubelet: {image: 'kubelet:${version}'}}\nother: @V"),
    "automatic-approval": (
        "s.yaml",
        "apiVersion: operators.coreos.com/v1alpha1\nkind: Subscription\n"
        "spec: {name: kueue, startingCSV: kueue.@V}",
    ),
}


@pytest.fixture
def bump(write, report):
    def bump(name, text, old="v1.31.2", new="v1.32.3"):
        for side, version in ("old", old), ("new", new):
            write(f"{side}/{name}", text.replace("@V", version))
        return report("upgrade", "--from=old", "--to=new")["upgrades"]

    return bump


@pytest.mark.parametrize(("component", "name", "text"), PINS.values(), ids=PINS)
def test_a_bump_is_found_at_its_line(component, name, text, bump):
    (found,) = bump(name, text)
    assert (found["component"], found["from"], found["to"]) == (component, "v1.31.2", "v1.32.3")
    assert found["pin"]["line"] == text[: text.index("@V")].count("\n") + 1


@pytest.mark.parametrize(("name", "text"), NO_PINS.values(), ids=NO_PINS)
def test_the_version_of_something_else_is_no_pin(name, text, bump):
    assert bump(name, text) == []


@pytest.mark.parametrize("written", ["'1.30'", "1.30", "stable-1.30"])
def test_a_minor_release_stands_for_its_first_patch(written, bump):
    (found,) = bump("e.yaml", EKSCTL, "'1.29'", written)
    assert (found["to"], found["verdict"]) == ("1.30.0", "manual")


def test_a_cluster_for_tests_yields_to_the_real_one(write, bump):
    for side in "old", "new":
        write(f"{side}/real.yaml", EKSCTL.replace("@V", "'1.33'"))
    assert bump("kind.yaml", KIND) == []


@pytest.mark.parametrize(
    ("component", "old", "new", "verdict"),
    [
        ("cert-manager", "v1.19.4", "v1.20.2", "safe"),
        ("cert-manager", "v1.18.2", "v1.19.0", "unknown"),
        ("dra-driver-nvidia-gpu", "0.4.0", "0.5.1", "safe"),
        ("grove-charts", "v0.1.0-alpha.8", "v0.1.0-alpha.12", "manual"),
        ("kai-scheduler", "v0.9.4", "v0.14.2", "safe"),
        ("kai-scheduler", "v0.14.2", "v0.17.0", "manual"),
        ("kai-scheduler", "v0.16.8", "v0.17.0", "safe"),
        ("kai-scheduler", "v0.16.9", "v0.17.2", "manual"),
        ("kubeflow-trainer", "2.2.0", "2.3.0", "manual"),
        ("kubeflow-trainer", "2.2.0", "2.4.0", "blocked"),
        ("kubernetes", "1.36.4", "1.37.0", "manual"),
        ("kueue", "0.14.8", "0.16.9", "manual"),
        ("kueue", "0.19.1", "0.19.2", "unknown"),
        ("network-operator", "25.7.0", "26.1.0", "blocked"),
        ("nodewright", "v0.18.0", "v0.19.1", "safe"),
    ],
)
def test_verdicts(component, old, new, verdict, report):
    (found,) = report("upgrade", component, "--from", old, "--to", new)["upgrades"]
    assert found["verdict"] == verdict
