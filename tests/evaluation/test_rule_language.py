"""Each means of the rule language, on a kind that no pack knows."""

import json

import pytest

import policycheck
from policycheck.engine.evaluation.sets import ObjectSet

WIDGET = """
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, labels: {tier: gold}}
    spec:
      size: 3
      ports:
        - {name: a, port: 1}
        - {name: b, port: 2}
        - {name: a, port: 3}
      limits: {example.com/gpu: 2}
      requests: {example.com/gpu: 4}
      config: |
        mode: fast
        jobs: [1, 0]
"""


def brief(violations):
    return [(each.line, each.path, each.message) for each in violations]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("at: spec, assert: self.size < 3, field: size, message: '${path} is ${self.size}'",
         [(5, "spec.size", "spec.size is 3")]),
        ("at: spec.absent, assert: 'false'", []),
        ("at: spec, assert: false, field: a.b, description: Why.", [(4, "spec.a.b", "Why.")]),
        ("at: spec.size, assert: self < 3", [(5, "spec.size", "failed rule: self < 3")]),
        ("at: spec.ports.*, when: self.port > 1, assert: self.name != 'a', message: '${key}'",
         [(9, "spec.ports[2]", "2")]),
        ("at: 'spec.ports[1].port', assert: false, message: '${parent.name}'",
         [(8, "spec.ports[1].port", "b")]),
        ("at: spec.limits|requests, assert: \"self['example.com/gpu'] < 3\", message: '${key}'",
         [(11, "spec.requests", "requests")]),
        ("at: 'spec.limits[example.com/gpu]', assert: false, message: '$${x} ${[self]}'",
         [(10, "spec.limits[example.com/gpu]", "${x} [2]")]),
        ("at: spec.config.$yaml.jobs.*, assert: self > 0, message: none",
         [(14, "spec.config.jobs[1]", "none")]),
        ("at: spec.ports.*, unique: self.name, field: name",
         [(9, "spec.ports[2].name", "spec.ports[2].name repeats spec.ports[0].name")]),
        ("at: spec, each: '[0, 1, 2]', let: {p: 'self.ports[item]'}, assert: p.port != 2,"
         " field: 'ports[${item}].port', message: '${p.name}'",
         [(8, "spec.ports[1].port", "b")]),
        ("at: spec.size, assert: false, field: $.metadata.name, message: \"${{'a': '}'}.a}\"",
         [(3, "metadata.name", "}")]),
        ("at: spec, schema: {required: [owner], properties: {size: {maximum: 2}}}",
         [(4, "spec.owner", "spec.owner is required"),
          (5, "spec.size", "spec.size must be at most 2")]),
        ("at: metadata.name, schema: {pattern: '^x'}",
         [(3, "metadata.name", 'metadata.name must match "^x"')]),
        ("operation: update, assert: false", []),
        ("match: {kind: Gadget}, assert: false", []),
        ("match: {apiVersion: example.com/*, name: 'w*', namespace: default, labels: {tier: gold}},"
         " assert: false, message: m", [(1, "", "m")]),
        ("match: {labels: {tier: lead}}, assert: false", []),
        ("enabled: false, assert: false", []),
        ("message: m, cases: [{at: spec.size, assert: self == 3}, {at: kind, assert: false}]",
         [(2, "kind", "m")]),
        ("requires: {kubernetes: <1.30.0}, assert: false", []),
        ("requires: {gizmo: <1.30.0}, assert: \"'gizmo' in versions\", message: m", [(1, "", "m")]),
    ],
)  # fmt: skip
def test_rule(judge, rule, expected):
    assert brief(judge(f"rules:\n  - {{id: r, {rule}}}", WIDGET)) == expected


def test_params_lets_and_functions(judge):
    body = """
        params: {most: {default: 5, description: The most.}}
        let: {twice: double(object.spec.size) * 2.0}
        functions:
          exceeds: {params: [self], body: self > params.most}
        rules:
          - {id: r, at: spec, assert: "![twice].exists(params, exceeds(params))"}
    """
    assert len(judge(body, WIDGET)) == 1
    assert judge(body, WIDGET, params={"own.most": "6"}) == ()


def test_a_rule_that_cannot_be_evaluated_is_an_error(judge):
    (found,) = judge("rules: [{id: r, severity: note, at: spec, assert: self.sise > 1}]", WIDGET)
    assert (found.rule, found.severity, found.line) == ("own/r", "error", 4)
    assert "cannot be evaluated" in found.message and "sise" in found.message


@pytest.mark.parametrize(
    "keys", ["assert: '1'", "when: '1', assert: true", "each: '1', assert: true"]
)
def test_a_result_of_the_wrong_type_does_not_pass(judge, keys):
    (found,) = judge(f"rules: [{{id: r, {keys}}}]", WIDGET)
    assert "must give" in found.message


PARTS = """
    let: {origin: "'nowhere'"}
    parts:
      Spec: [{kind: Widget, at: spec, let: {origin: "'size ' + string(self.size)"}}]
      Port: [{part: Spec, at: ports.*, when: self.port > 1, incomplete: true}]
    defaults:
      - {match: {part: Spec}, values: {colour: red, size: 9}}
      - {match: {part: Spec}, field: deep.twice, value: self.size * 2}
      - {match: {part: Port}, values: {protocol: TCP}}
    rules:
      - id: port
        match: {part: Port}
        whereIncomplete: warn
        assert: has(self.protocol)
        message: ${root.name} ${origin} ${object.spec.colour} ${object.spec.deep.twice}
      - {id: skipped, match: {part: Port}, whereIncomplete: skip, assert: false}
"""


def test_parts_and_defaults(judge):
    found = judge(PARTS, WIDGET)
    assert brief(found) == [
        (8, "spec.ports[1]", "b size 3 red 6"),
        (9, "spec.ports[2]", "a size 3 red 6"),
    ]
    assert {each.severity for each in found} == {"warning"}


def test_defaults_remove_fields(judge):
    body = """
        defaults: [{at: spec, remove: [size, absent]}]
        rules:
          - {id: gone, at: spec, each: removed, assert: false, field: "${item}", message: m}
          - {id: unseen, at: spec.size, assert: false}
    """
    assert brief(judge(body, WIDGET)) == [(5, "spec.size", "m")]


@pytest.mark.parametrize(("value", "errors"), [("1Gi", 0), ("plenty", 1)])
def test_a_field_is_decoded_before_it_is_removed(tmp_path, value, errors):
    request = {"deviceClassName": "gpu", "capacity": {"requests": {"memory": value}}}
    claim = {"apiVersion": "resource.k8s.io/v1", "kind": "ResourceClaim", "metadata": {"name": "a"}}
    claim["spec"] = {"devices": {"requests": [{"name": "gpu", "exactly": request}]}}
    (tmp_path / "claim.json").write_text(json.dumps(claim))
    found = policycheck.check([tmp_path]).violations
    assert [each.severity for each in found] == ["warning"] + ["error"] * errors


def test_a_part_may_hold_itself(judge):
    body = """
        parts:
          Tree: [{kind: Widget, at: spec}, {part: Tree, at: branches.*}]
        rules: [{id: r, match: {part: Tree}, at: leaf, assert: self}]
    """
    tree = "{apiVersion: a/v1, kind: Widget, spec: {branches: [{branches: [{leaf: false}]}]}}"
    assert [each.path for each in judge(body, tree)] == ["spec.branches[0].branches[0].leaf"]


def test_old_self_follows_names_not_positions(judge):
    body = "rules: [{id: r, at: spec.ports.*.port, assert: self == oldSelf, message: m}]"
    old = "{apiVersion: a/v1, kind: W, metadata: {name: w}, spec: {ports: [%s]}}"
    before = old % "{name: a, port: 1}, {name: b, port: 2}"
    after = old % "{name: c, port: 9}, {name: b, port: 2}, {name: a, port: 5}"
    assert [each.path for each in judge(body, after, before)] == ["spec.ports[2].port"]
    assert judge(body, after) == ()


def test_optional_old_self(judge):
    body = "rules: [{id: r, at: spec.size, optionalOldSelf: true, assert: oldSelf.hasValue()}]"
    assert len(judge(body, WIDGET)) == 1
    assert judge(body, WIDGET, WIDGET) == ()


def test_rules_across_objects(judge):
    body = """
        rules:
          - id: ref
            at: spec.peer
            assert: lookup('a', 'W', '', self).hasValue()
          - id: count
            match: {set: true}
            assert: size(objects('a', 'W')) < 2
    """
    text = "{apiVersion: a/v1, kind: W, metadata: {name: %s}, spec: {peer: %s}}"
    found = judge(body, f"{text % ('a', 'b')}\n---\n{text % ('b', 'c')}")
    assert [(each.rule, each.line) for each in found] == [("own/count", 1), ("own/ref", 3)]


@pytest.mark.parametrize(
    "count",
    [
        "size(objects('a', 'W').filter(each, 'file' != each.?object.orValue('')))",
        "size(objects('a', 'W').filter(w, lookup('a', 'W', '', w.metadata.name).hasValue()))",
    ],
)
def test_a_let_about_the_set_is_computed_once(judge, monkeypatch, count):
    asked, objects = [], ObjectSet.objects
    monkeypatch.setattr(ObjectSet, "objects", lambda *args: asked.append(1) or objects(*args))
    body = f'let: {{count: "{count}"}}\nrules: [{{id: r, assert: count != 3}}]'
    widgets = (f"{{apiVersion: a/v1, kind: W, metadata: {{name: {name}}}}}" for name in "abc")
    assert len(judge(body, "\n---\n".join(widgets))) == 3
    assert len(asked) == 1


def test_a_let_that_is_named_like_a_type_is_each_objects_own(judge):
    body = "let: {type: object.size, isBig: type > 1}\nrules: [{id: r, assert: '!isBig'}]"
    sizes = (f"{{apiVersion: a/v1, kind: W, size: {size}}}" for size in (1, 2))
    assert [each.line for each in judge(body, "\n---\n".join(sizes))] == [3]


def test_a_let_gives_each_object_its_nearest_namesake(found, policy, write):
    body = """
        let: {most: "lookup('a', 'Limit', '', 'one').value().most"}
        rules: [{id: r, match: {kind: W}, assert: object.size <= most}]
    """
    for folder, most in (("a", 9), ("b", 1), ("c", 9)):
        limit = f"{{apiVersion: a/v1, kind: Limit, metadata: {{name: one}}, most: {most}}}"
        write(f"all/{folder}/limit.yaml", limit)
        write(f"all/{folder}/w.yaml", "{apiVersion: a/v1, kind: W, metadata: {name: w}, size: 5}")
    assert found("all", "--policy", policy(body)) == [("all/b/w.yaml", 1, "own/r")]


def test_files_that_are_not_objects(judge):
    body = "rules: [{id: r, match: {files: 'values*.yaml'}, at: tag, assert: self != 'latest'}]"
    assert [e.rule for e in judge(body, "tag: latest", name="a/values-dev.yaml")] == ["own/r"]
    assert [e.rule for e in judge(body, "tag: latest", name="b.yaml")] == ["yaml/not-an-object"]


KIND = """
    kinds:
      - apiVersion: example.com/v1
        kind: Widget
        schema:
          type: object
          properties: {spec: {type: object, properties: {size: {type: string}}}}
    rules:
"""


def test_a_wrong_type_explains_only_the_errors_that_it_causes(judge):
    rules = """\
      - {id: explained, at: spec, assert: self.size.startsWith('a')}
      - {id: broken, at: spec, assert: self.colour == 'red'}
    """
    assert [each.rule for each in judge(KIND + rules, WIDGET)] == ["own/broken", "own/field-type"]


def test_a_schema_finding_yields_to_a_rule_of_its_severity(judge):
    rule = "      - {id: r, at: spec.size, assert: false, severity: %s}"
    assert [each.rule for each in judge(KIND + rule % "error", WIDGET)] == ["own/r"]
    assert len(judge(KIND + rule % "warning", WIDGET)) == 2


def test_a_wrong_type_in_the_old_object_explains_too(judge):
    rules = "      - {id: r, at: spec.size, assert: oldSelf.startsWith('a')}"
    assert judge(KIND + rules, WIDGET.replace("size: 3", "size: a"), WIDGET) == ()


def test_an_untold_wrong_type_explains_nothing(judge):
    rules = "      - {id: r, at: spec, assert: self.size.startsWith('a')}"
    assert [each.rule for each in judge(KIND + rules, WIDGET, select="own/r")] == ["own/r"]


def test_a_rule_on_containers_reaches_every_workload(judge):
    body = "rules: [{id: r, match: {part: Container}, at: image, assert: self != 'x'}]"
    job = """
        apiVersion: batch/v1
        kind: CronJob
        spec: {jobTemplate: {spec: {template: {spec: {initContainers: [{image: x}]}}}}}
    """
    (found,) = judge(body, job)
    assert found.path == "spec.jobTemplate.spec.template.spec.initContainers[0].image"


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ("{$ref: 'https://example.invalid/s.json'}", "nothing is fetched"),
        ("{$ref: ../outside.json}", "not in the policy's folder"),
        ("../outside.json", "not in the policy's folder"),
        ("absent.json", "no such file"),
        ("{$ref: '#'}", "circle"),
        ("{pattern: '(?=a)'}", "pattern is not valid"),
    ],
)
def test_a_schema_that_cannot_be_used_never_passes(judge, schema, words):
    (found,) = judge(f"rules: [{{id: r, at: kind, schema: {schema}}}]", WIDGET)
    assert words in found.message


def test_a_schema_in_a_file(judge, write):
    write("schemas/spec.yaml", "properties: {size: {$ref: 'small.json'}}")
    write("schemas/small.json", '{"maximum": 1}')
    found = judge("rules: [{id: r, at: spec, schema: schemas/spec.yaml}]", WIDGET)
    assert brief(found) == [(5, "spec.size", "spec.size must be at most 1")]


def test_a_rule_yields_only_to_as_grave_a_report_of_its_field(judge):
    rules = """
        match: {kind: Gear}
        rules:
          - {id: first, at: spec.a|b, assert: self < 1, severity: warning}
          - {id: echo, at: spec.a|c, assert: self < 1, severity: warning, yieldsTo: own/first}
          - {id: grave, at: spec.b, assert: self < 1, yieldsTo: own/first}
    """
    found = judge(rules, "apiVersion: a.io/v1\nkind: Gear\nspec: {a: 1, b: 1, c: 1}")
    assert [(each.path, each.rule) for each in found] == [
        ("spec.a", "own/first"),
        ("spec.b", "own/first"),
        ("spec.b", "own/grave"),
        ("spec.c", "own/echo"),
    ]
