"""What is worked out about a bump without a record, and what records say of other components."""

import copy
import random
import subprocess
from pathlib import Path

import pytest

from policycheck.engine.cluster.crd_changes import breaking_changes
from policycheck.engine.documents.hcl import read_hcl

SIZE = {"type": "integer", "minimum": 0, "maximum": 9}
MODE = {"type": "string", "enum": ["a", "b"]}
RECORD = """\
apiVersion: aicr.run/v1beta1
kind: ComponentUpgrades
component: {name}
transitions:
  - {{from: "<1.1.0", to: "=1.1.0", verdict: manual, summary: One.,
     stepsByDeployer: [&steps {{steps: [{{id: a, description: Do it.}}]}}]}}
  - {{from: "<1.2.0", to: "=1.2.0", verdict: manual, summary: Two.,
     stepsByDeployer: [*steps]{more}}}
"""
RELEASE = 'resource "helm_release" "gpu" {\n  chart   = "gpu-operator" # }\n  version = %s\n}\n'


def crd(**spec):
    schema = {"type": "object", "properties": {"size": SIZE, "mode": MODE}} | spec
    return {"versions": [{"name": "v1", "served": True, "schema": {"openAPIV3Schema": schema}}]}


def fields(**changed):
    return crd(properties={"size": SIZE, "mode": MODE} | changed)


@pytest.mark.parametrize(
    ("new", "said"),
    [
        (crd(properties={"size": SIZE}), ["v1: mode is removed"]),
        (crd(required=["size"]), ["v1: size is now required"]),
        (fields(size={"type": "string"}), ["v1: size changes from integer to string"]),
        (fields(size=SIZE | {"maximum": 8}), ["v1: size now has the maximum 8"]),
        (fields(mode=MODE | {"enum": ["a"]}), ['v1: mode no longer takes "b"']),
        (
            crd(**{"x-kubernetes-validations": [{"rule": "a"}]}),
            ["v1: the object has a new rule: a"],
        ),
        ({"versions": [{"name": "v2", "served": True}]}, ["v1 is no longer served"]),
        (fields(size={"type": "number"}, zone=MODE, mode=MODE | {"enum": ["a", "b", "c"]}), []),
        (
            crd(required=["zone"], properties={"size": SIZE, "mode": MODE, "zone": {"default": 1}}),
            [],
        ),
        (crd(properties={}, **{"x-kubernetes-preserve-unknown-fields": True}), []),
    ],
)
def test_what_a_new_crd_breaks(new, said):
    assert [each.message for each in breaking_changes(crd(), copy.deepcopy(new))] == said


def test_a_removed_crd_is_an_error_at_its_objects(cli, tree, commit, tmp_path):
    definition = (
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
        "metadata: {name: pools.example.com}\n"
        "spec: {group: example.com, scope: Cluster, names: {kind: Pool, plural: pools}, versions: "
        "[{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}\n"
    )
    tree(
        {
            "crd.yaml": definition,
            "pool.yaml": "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: a}\n",
        }
    )
    commit()
    tree({"crd.yaml": "# gone\n"})
    said = cli("--base", "HEAD").stdout
    assert "pool.yaml:2:7: error[crd-upgrade/kind-removed]" in said
    assert "crd.yaml:1:1: warning[crd-upgrade/removed]" in said


def test_a_bump_in_a_terraform_variable_stands_at_its_default(cli, tree, commit):
    variable = 'variable "gpu" {\n  default = "%s"\n}\n'
    tree({"main.tf": RELEASE % "var.gpu", "variables.tf": variable % "v24.9.2"})
    commit()
    tree({"variables.tf": variable % "v26.7.0"})
    assert "variables.tf:2:13: error[upgrade/blocked]" in cli("--base", "HEAD").stdout


def test_a_pin_that_cannot_be_read_is_listed(cli, tree):
    tree(
        {
            "main.tf": RELEASE % "data.x.version",
            "a.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n",
        }
    )
    assert "cannot be read at main.tf:3" in cli(".").stdout


def test_any_text_is_read_as_terraform_without_a_crash():
    pieces = [*'{}[]()="\n#/*$ ', "<<EOT", "EOT", "a", "resource"]
    draw = random.Random(7)
    for _ in range(2000):
        text = "".join(draw.choices(pieces, k=draw.randint(0, 25)))
        assert all(0 <= start <= end <= len(text) for start, end in read_hcl(text).spans.values())


@pytest.mark.parametrize(("more", "verdict"), [("", "blocked"), (', skips: ["1.1.0"]', "manual")])
def test_a_transition_may_skip_another(cli, tree, more, verdict):
    tree({"widget.yaml": RECORD.format(name="widget", more=more)})
    said = cli("upgrade", "widget", "--from", "1.0.0", "--to", "1.2.0", "-p", "widget.yaml").stdout
    assert said.splitlines()[1].split()[3] == verdict


def test_a_faulty_record_stops_only_its_own_component(cli, tree):
    tree(
        {
            "r/a.yaml": RECORD.format(name="a", more=""),
            "r/b.yaml": RECORD.format(name="b", more=", oops: 1"),
        }
    )
    sound, faulty = (cli("upgrade", e, "--from", "1.1.0", "--to", "1.2.0", "-p", "r") for e in "ab")
    assert "takes manual steps" in sound.stdout
    assert "oops" in sound.stderr
    assert faulty.returncode == 2


@pytest.mark.parametrize(("grove", "is_refused"), [("alpha.12", True), ("alpha.14", False)])
def test_a_component_needs_another(cli, tree, grove, is_refused):
    chart = "apiVersion: v2\nname: a\nversion: 1.0.0\ndependencies:\n  - {name: %s, version: %s}\n"
    tree(
        {
            "a/Chart.yaml": chart % ("dynamo-platform", "1.6.0"),
            "b/Chart.yaml": chart % ("grove-charts", f"v0.1.0-{grove}"),
        }
    )
    said = cli(".").stdout
    assert ("a/Chart.yaml:5:38: error[upgrade/needs]" in said) is is_refused


@pytest.mark.parametrize(
    ("old", "new", "verdict"), [("25.12.0", "0.4.0", "manual"), ("0.4.0", "25.12.0", "downgrade")]
)
def test_a_renumbering_goes_one_way(cli, old, new, verdict):
    assert verdict in cli("upgrade", "nvidia-dra-driver-gpu", "--from", old, "--to", new).stdout


def test_a_new_minor_shows_what_it_refuses(cli, tree):
    flow = (
        "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata: {name: a}\n"
    )
    tree({"flow.yaml": flow + "spec: {priorityLevelConfiguration: {name: a}}\n"})
    done = cli("upgrade", "kubernetes", "--from", "1.31", "--to", "1.32", ".")
    assert "flow.yaml:1:" in done.stdout
    assert "not-comparable" not in done.stdout


@pytest.mark.needs("helm")
def test_two_stored_charts_are_compared_without_a_record(cli, tree, tmp_path):
    template = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec:\n"
        "  selector: {matchLabels: {%s: a}}\n"
        "  template: {metadata: {labels: {%s: a}}, spec: {containers: [{name: a, image: a}]}}\n"
    )
    for version, label in (("1.0.0", "app"), ("1.1.0", "name")):
        described = f"apiVersion: v2\nname: widget\nversion: {version}\n"
        tree({"c/Chart.yaml": described, "c/templates/a.yaml": template % (label, label)})
        subprocess.run(["helm", "package", "c", "-d", "store"], check=True, capture_output=True)
        Path(f"store/widget-{version}.tgz").rename(f"store/sha256-{label}")
    tree({".policycheck.yaml": "store: store\n"})
    said = cli("upgrade", "widget", "--from", "1.0.0", "--to", "1.1.0").stdout
    assert "Computed: error: Deployment a: " in said
