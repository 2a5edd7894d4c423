"""A broken policy stops the run at its line."""

import pytest

import policycheck


def faults_of(path):
    with pytest.raises(policycheck.PolicyError) as raised:
        policycheck.check_text("{apiVersion: a/v1, kind: W}", policies=path)
    return raised.value.faults


@pytest.mark.parametrize(
    ("body", "line", "column", "words"),
    [
        ("rules:\n- id: r\n  asert: 'true'", 6, 3, 'did you mean "assert"'),
        ("rulez: []", 4, 1, 'did you mean "rules"'),
        ("match: {knd: Pod}", 4, 9, 'did you mean "kind"'),
        ("match: [{kind: Pod}, {knd: Pod}]", 4, 23, 'did you mean "kind"'),
        ("rules:\n- {id: r, assert: a, severity: warn}", 5, 32, 'did you mean "warning"'),
        ("rules:\n- {id: r}", 5, 3, "exactly one of"),
        ("rules:\n- {assert: 'true'}", 5, 3, "id is required"),
        ("rules:\n- id: r\n  assert: self.a + * 2", 6, 20, "bad CEL"),
        ("rules:\n- id: r\n  assert: >-\n    true &&\n    slef.a", 8, 5, 'did you mean "self"'),
        ("rules:\n- id: r\n  assert: sise(self) > 1", 6, 11, 'did you mean "size"'),
        ("rules:\n- {id: r, assert: item}", 5, 19, "with `each`"),
        ("rules:\n- id: r\n  assert: 'true'\n  message: a ${b", 7, 14, "never closed"),
        ("rules:\n- id: r\n  assert: 'true'\n  message: a ${pth}", 7, 16, 'did you mean "path"'),
        ("rules:\n- {id: r, assert: true, at: spec..a}", 5, 33, "not a path"),
        ("rules:\n- {id: r, assert: true, match: {part: Containr}}", 5, 39, '"Container"'),
        ("rules:\n- {id: r, assert: true}\n- {id: r, assert: true}", 6, 8, "own.yaml:5"),
        ("rules:\n- {id: r, assert: true, requires: {a: '~1'}}", 5, 39, "not a range"),
        ("rules:\n- {id: r, schema: {type: text}}", 5, 26, "must be one of"),
        ("rules:\n- {id: r, cases: [{assert: true}, {assert: nope}]}", 5, 44, "no variable"),
        ("let: {a: b, b: a}", 4, 7, "needs itself"),
        ("let: {a: self}", 4, 10, "stand at no place"),
        ("let: {path: '1'}", 4, 7, "built-in variable"),
        ("functions: {f: {body: f()}}", 4, 13, "needs itself"),
        ("parts: {A: [{part: A}]}", 4, 13, "stands for itself"),
        ("defaults: [{field: a}]", 4, 12, "either values"),
        ("uses: [kubernets]", 4, 8, 'did you mean "kubernetes"'),
        ("rules: []\nrules: []", 5, 1, "written twice"),
        ("rules: [", 4, 9, "expected"),
    ],
)
def test_fault(policy, body, line, column, words):
    (fault,) = faults_of(policy(body))
    assert (fault.file, fault.line, fault.column) == ("own.yaml", line, column)
    assert words in str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "apiVersion: policychek/v1\nkind: Policy\nname: own",
        "apiVersion: policycheck/v2\nkind: Policy\nname: own",
        "name: own\nrules: []",
        "just: text",
    ],
)
def test_a_file_that_was_meant_as_a_policy_is_never_ignored(write, text):
    assert faults_of(write("own.yaml", text))


def test_the_command_shows_the_line_and_exits_with_2(cli, policy, write):
    done = cli(write("a.yaml", "a: 1"), "--policy", policy("rules: [{id: r, asert: a}]"))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith('own.yaml:4:17: error[policy/invalid]: unknown key "asert"')
