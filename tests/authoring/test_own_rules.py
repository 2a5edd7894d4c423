"""The examples that `explain` shows for policycheck's own ids give that id, or do not."""

import re
import shutil
from fnmatch import fnmatch

import pytest

from policycheck.engine.authoring.explain.catalogue import describe_rules
from policycheck.engine.authoring.lint.run import lint
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.own_rules import own_entry, own_rules

pytestmark = pytest.mark.slow

HEAD = "apiVersion: policycheck/v1\nkind: Policy\nname: own\n"
# These take several files or a history. tests/workspace has a test for each.
SKETCHES = (
    "target/missing-path",
    "target/invalid-variable",
    "target/release-too-large",
    "target/unused-patch",
    "target/unset-variable",
    "target/not-deployed",
    "render/old-failed",
    "record/missing-file",
    "limit/unfinished",
)


def ids_from_lint(example, write):
    write("own.yaml", "\n---\n".join(HEAD + each for each in example.split("\n---\n")))
    pins = dict(re.findall(r"--component (\w+)=(\S+)", example))
    return [each.rule for each in lint(["own.yaml"], pins=pins).report.violations]


def ids_from_check(example, write, cli):
    name = "".join(re.findall(r"in a file named ([\w.]+)", example)) or "object.yaml"
    arguments, new = [f"new/{name}"], []
    for number, document in enumerate(example.split("\n---\n")):
        if document.startswith("# as stored"):
            write(f"old/{name}", document)
            arguments[:1] = ["new", "--old", "old"]
        elif document.startswith(("# in the cluster", "# in a policy")):
            head = HEAD if "a policy" in document else ""
            arguments += "--policy", write(f"given/{number}.yaml", head + document)
        else:
            new.append(document)
    write(f"new/{name}", "\n---\n".join(new))
    if name == ".policycheck.yaml":
        return re.findall(r"error\[(\S+)\]", cli("new").stderr)
    return [each["rule"] for each in cli(*arguments, "--format", "json").json["violations"]]


@pytest.mark.parametrize("side", ["bad", "good"])
@pytest.mark.parametrize("rule", [each for each in own_rules() if each not in SKETCHES])
def test_example(rule, side, write, cli):
    example = own_rules()[rule][side]
    if "kustomization.yaml" in example and not shutil.which("kustomize"):
        pytest.skip("needs kustomize")
    if rule.startswith(("policy/", "record/")):
        found = ids_from_lint(example, write)
    else:
        found = ids_from_check(example, write, cli)
    assert any(fnmatch(each, rule) for each in found) if side == "bad" else found == []


def test_every_id_is_described_and_has_examples():
    rules = describe_rules(load_library())
    for rule in rules.values():
        assert rule.description and rule.source, rule.id
        assert rule.file or own_entry(rule.id).keys() >= {"bad", "good"}, rule.id
