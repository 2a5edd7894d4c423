"""On generated repositories, a file's violations are the same however the check is called."""

import random

import pytest
from samples import crd_of

import policycheck

WIDGETS = crd_of("Widget", "properties: {size: {type: %s}, peer: {type: string}}")
POLICY = """\
apiVersion: policycheck/v1
kind: Policy
name: own
params: {most: 5}
rules:
  - {id: peer, match: {kind: Widget}, at: peer, assert: "lookup('example.com', 'Widget', '', self).hasValue()"}
  - {id: size, match: {kind: Widget}, at: size, assert: "type(self) != int || self <= params.most"}
"""
FOLDERS = ("apps", "apps/deep", "dev", "prod", "prod/team", "clusters/east")
CONFIGS = (
    "params: {own.most: 2}",
    "ignore: [own/peer]",
    "severities: [{rules: crd, severity: warning}]",
)


def random_object(dice, name, names):
    if dice.random() < 0.3:
        value = dice.choice(["a", "1", "'${X}'", "[a]"])
        return (
            f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata: {{key: {value}}}\n"
        )
    size = dice.choice([1, 4, 9, "big", "9  # policycheck: ignore own/size -- known"])
    peer = dice.choice([*names, "absent"])
    return f"apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {name}}}\npeer: {peer}\nsize: {size}\n"


def random_repository(dice):
    """Return what stands around, and the files that are then added."""
    around = {f"{dice.choice(FOLDERS)}/rules/own.yaml": POLICY}
    for folder in dice.sample(FOLDERS, 2):
        around[f"{folder}/crd.yaml"] = WIDGETS % dice.choice(["integer", "string"])
    for folder in dice.sample((".", *FOLDERS), 2):
        around[f"{folder}/.policycheck.yaml"] = dice.choice(CONFIGS)
    names = [f"w{number}" for number in range(9)]
    objects = [
        (f"{dice.choice(FOLDERS)}/{name}.yaml", random_object(dice, name, names)) for name in names
    ]
    overlay = dice.choice([name for name, _ in objects[5:]])
    around["overlay/kustomization.yaml"] = f"resources: [../{overlay}]"
    return around | dict(objects[:5]), dict(objects[5:])


@pytest.mark.parametrize("seed", range(8))
def test_a_file_gets_one_verdict(seed, tree, git, commit, found):
    around, added = random_repository(random.Random(seed))
    tree(around)
    commit()
    names = tree(added)
    git("add", "-A")

    def of_added(violations):
        return sorted(
            each for each in violations if each[0] in added and "not-deployed" not in each[2]
        )

    by_api = [(each.file, each.line, each.rule) for each in policycheck.check(".").violations]
    by_name = [each for name in names for each in found(name) if each[0] == name]
    expected = of_added(found("."))
    assert expected
    assert of_added(by_api) == of_added(by_name) == expected
    for way in (["--base", "HEAD"], ["--staged"], ["--pre-commit", *names]):
        assert of_added(found(*way)) == expected, way


def test_a_second_call_sees_an_edited_schema(write, policy):
    own, manifest = (
        policy("rules: [{id: r, schema: s.json}]"),
        write("a.yaml", "{apiVersion: a/v1, kind: A}"),
    )
    counts = []
    for schema in ('{"required": ["kind"]}', '{"required": ["spec"]}'):
        write("s.json", schema)
        counts.append(policycheck.check(manifest, policies=own).count("error"))
    assert counts == [0, 1]
