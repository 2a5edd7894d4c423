"""With no option set, nothing is damaged, leaked or excused."""

import json
import os
from pathlib import Path

import pytest

import policycheck

POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  %s\n  containers:\n    - {name: a, image: a%s}\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {a: %s}\n"
BUDGET = "apiVersion: policy/%s\nkind: PodDisruptionBudget\nmetadata: {name: a}\nspec: {%s}\n"
SKYHOOK = "apiVersion: skyhook.nvidia.com/v1alpha1\nkind: Skyhook\nmetadata: {name: a}\n"


@pytest.mark.parametrize(
    "text",
    [
        POD % ("hostname: a", ", securityContext: {unprivileged: true}"),
        POD % ("hostname: a", ", securityContext: {privilegd: true}"),
        POD % ("hostIP: true", ""),
        BUDGET % ("v1", "maxAvailable: 1"),
        BUDGET % ("v1beta1", "minAvailable: 1, selector: {}"),
        SKYHOOK,
    ],
)
def test_a_guess_is_no_fix(cli, write, found, text):
    assert found(write("a.yaml", text))
    cli("a.yaml", "--fix")
    assert Path("a.yaml").read_text() == text


def test_a_plain_slip_is_fixed_through_a_link(cli, write):
    os.symlink(write("real.yaml", POD % ("restartPolcy: Never", "")), "link.yaml")
    assert cli("link.yaml", "--fix").returncode == 0
    assert Path("link.yaml").is_symlink() and "restartPolicy" in Path("real.yaml").read_text()


@pytest.mark.parametrize("form", ["text", "json", "sarif", "junit"])
@pytest.mark.parametrize(
    "files",
    [
        {"a.yaml": "apiVersion: v1\ndata:\n  a: hunter22: x\nkind: Secret\n"},
        {"kustomization.yaml": "secretGenerator: [{name: a, literals: [hunter22]}]"},
        {"kustomization.yaml": "secretGenerator: [{name: A, literals: [a=hunter22]}]"},
        {
            "kustomization.yaml": "secretGenerator: [{name: a, envs: [a.env]}]",
            "a.env": "bad key=hunter22\n",
        },
    ],
)
def test_no_secret_is_printed(cli, tree, files, form):
    tree(files)
    done = cli(".", "--format", form)
    assert "hunter22" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "value", "is_refused"),
    [
        ("'${APP}'", "b", False),
        ("web-$APP", "b", False),
        ("'<path:vault/app#name>'", "b", False),
        ("'Bad_${APP}'", "b", True),
        ("a", "['${HOME}']", True),
    ],
)
def test_a_placeholder_excuses_only_what_a_value_could_cure(cli, write, name, value, is_refused):
    write("a.yaml", MAP % (name, value))
    summary = cli(".", "--format", "json").json["summary"]
    assert (bool(summary["errors"]), bool(summary["unchecked"])) == (is_refused, not is_refused)


@pytest.mark.parametrize(
    "text",
    [
        MAP % ("a", '"it\\\'s"'),
        (MAP % ("a", "b")).replace("\n", "\r"),
        "---\n\ufeff" + MAP % ("a", "b"),
    ],
)
def test_what_kubectl_reads_is_read(text):
    report = policycheck.check_text(text)
    assert (report.violations, report.resources) == ((), 1)


def test_a_baseline_keeps_the_rules_that_did_not_run(cli, write):
    write("a.yaml", MAP % ("A", 1))
    cli("a.yaml", "--write-baseline", "known.json")
    cli("a.yaml", "--select", "kubernetes/field-type", "--write-baseline", "known.json")
    assert len(json.loads(Path("known.json").read_text())["violations"]) == 2


def test_a_baseline_excuses_one_change_only(cli, write, deployment):
    write("old/a.yaml", deployment("one"))
    check = (write("a.yaml", deployment("two")), "--old", "old")
    cli(*check, "--write-baseline", "known.json")
    assert cli(*check, "--baseline", "known.json").returncode == 0
    write("a.yaml", deployment("three"))
    assert cli(*check, "--baseline", "known.json").returncode == 1


@pytest.mark.parametrize("name", ["in/a.json", "schema.json", "link.txt", "known.json"])
def test_output_replaces_only_a_report(cli, write, name):
    os.symlink(write("in/a.json", '{"apiVersion": "v1", "kind": "Namespace"}'), "link.txt")
    write("schema.json", '{"type": "object"}')
    cli("in", "--write-baseline", "known.json")
    before = Path(name).read_text()
    assert cli("in", "--format", "json", "--output", name).returncode == 2
    assert Path(name).read_text() == before
    assert [cli("in", "--format", "sarif", "--output", "out.json").returncode for _ in "12"] == [
        1,
        1,
    ]


def test_a_directive_in_a_string_is_text(deployment):
    note = "  annotations:\n    note: |\n      # policycheck: recreate\nspec:"
    new = deployment("two").replace("spec:", note, 1)
    assert policycheck.check_text(new, old=deployment("one")).fails()
