"""However a Secret is written, and whatever goes wrong with it, its values are not printed."""

import base64
import json
import shutil

import pytest

import policycheck
from policycheck.engine.commands.output.forms import FORMS, render

HEAD = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"
FLOW = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: hunter2}}"
FAULTY = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: 1}}"
LIST = "apiVersion: v1\nkind: List\nitems:"
LONG = "hunter2-" + "".join(f"{n}x" for n in range(99))
APPLIED = json.dumps({"kind": "Secret", "data": {"k": "aHVudGVyMg=="}})
SHOWS_ALL = "{id: r, assert: 'false', message: '${object} ${oldObject}', help: '${object}'}"


def rule(check, kind="Secret", at="stringData.*"):
    return f"{{id: r, match: {{kind: {kind}}}, at: {at}, {check}}}"


def printed(write, policy, text, rules="", old=None):
    policies = [policy(f"rules: [{rules}]")] if rules else []
    old = [write("old.yaml", old)] if old else []
    report = policycheck.check(write("a.yaml", text), policies=policies, old=old)
    assert report.violations
    return "\n".join(render(report, form, verbose=True) for form in FORMS)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (HEAD + "data: {k: hunter2!}\n", ""),
        (HEAD + "stringData:\n  k: *hunter2\n", ""),
        (HEAD + "stringData:\n  k: hunter2: x\n", ""),
        (HEAD + 'stringData:\n  k: "hunter2\\q"\n', ""),
        (HEAD + "stringData:\n  k: x\n  k: hunter2\n", ""),
        (HEAD + "stringData: {k: hunter2, k: x}\n", ""),
        (HEAD + "stringData: {k:hunter2}\n", SHOWS_ALL),
        (HEAD + "stringData: {k:hunter2, k:hunter2}\n", ""),
        (HEAD + "stringData:\nword: hunter2\n", SHOWS_ALL),
        (HEAD + "stringData:\n  k: |\n-----BEGIN KEY-----\nhunter2\n-----END KEY-----\n", ""),
        (HEAD + "---\ndata: {k: hunter2}\n", ""),
        (HEAD + "...\ndata: {k: hunter2}\n", ""),
        (HEAD + "data: {k: hunter2, k: x}\nkind: ConfigMap\n", ""),
        ("data: {k: hunter2}\nkind: Secret\n", ""),
        ("data: {k: hunter2}\napiVersion: v1\nknd: Secret\n", ""),
        ("apiVersion: v1\nkind: &k !!str Secret\ndata:\n  k: hunter2: x\n", ""),
        (HEAD.replace("s}", "s, word: hunter2}"), SHOWS_ALL),
        (HEAD.replace("s}", f"s, annotations: {{applied: '{APPLIED}'}}}}"), SHOWS_ALL),
        (f"{LIST} [{FAULTY}, {FLOW}]\n", ""),
        (f"{LIST}\n- {FLOW}\n- {FAULTY}\n", SHOWS_ALL),
        (f"[{FLOW}]\n", SHOWS_ALL),
        (f"{LIST}\n- {{apiVersion: v1, kind: Secret, data: {{\n  k: hunter2}}}}\n- {FAULTY}\n", ""),
        (f"{LIST} [{FLOW}, {FAULTY}]\n".replace("{k: hunter2", "{\n  k: hunter2"), ""),
        (
            "apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: s}\n  data:\n"
            "    k: hunter2\n",
            SHOWS_ALL,
        ),
        (f"apiVersion: a.io/v1\nkind: Template\nobjects: [{FLOW}]\n", SHOWS_ALL),
        (FAULTY.replace("k: 1", f"k: 1, manifest: '{FLOW}'"), SHOWS_ALL),
        (HEAD + f"stringData: {{k: {LONG}}}\n", rule("assert: int(self) > 0")),
        (HEAD + "stringData: {k: hunter2}\n", rule("assert: '{1: 2}[self] > 0'")),
        (HEAD + f"stringData: {{k: {LONG}}}\n", rule("schema: {enum: [x]}")),
        (HEAD + 'stringData: {k: "é\\"hunter2\\n"}\n', rule("assert: quantity(self).isInteger()")),
        (
            HEAD + "data: {k: aHVudGVyMg==}\n",
            rule("assert: 'false', message: '${string(base64.decode(self))}'", at="data.*"),
        ),
        (
            HEAD + "stringData: {k: 'word: hunter2'}\n",
            rule("assert: 'false', message: 'is ${parseYaml(self).value().word}'"),
        ),
        (
            f"{FLOW}\n---\n{FAULTY}\n",
            rule("""assert: 'false', message: "${objects('', 'Secret')}" """, "ConfigMap", "data"),
        ),
        (
            FLOW,
            """{id: r, match: {set: true}, assert: 'false', message: "${objects('', 'Secret')}"}""",
        ),
    ],
)
def test_no_value_is_printed(write, policy, text, rules):
    output = printed(write, policy, text, rules)
    assert "hunter" not in output and base64.b64encode(b"hunter").decode() not in output


@pytest.mark.parametrize(
    ("text", "at"),
    [
        (FLOW, "stringData"),
        (f"apiVersion: a.io/v1\nkind: T\nmetadata: {{name: t}}\nspec: {FLOW}", "spec"),
    ],
)
def test_no_old_value_is_printed(write, policy, text, at):
    rules = f"{{id: r, at: {at}, assert: self == oldSelf, message: '${{oldSelf}}'}}"
    assert "hunter" not in printed(write, policy, text.replace("hunter2", "x"), rules, old=text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{FLOW}\n---\n{FAULTY}\n", FAULTY),
        (f"{LIST}\n- {FLOW}\n- {FAULTY}\n", FAULTY),
        (f"{FLOW}\n---\napiVersion: v1\nkind: Pod\nspec: a: b\n", "spec: a: b"),
        (FAULTY.replace("k: 1", "k: 1, ref: {kind: Secret, name: s}"), "kind: Secret, name: s"),
    ],
)
def test_what_is_near_a_secret_keeps_its_excerpt(write, policy, text, line):
    assert line in printed(write, policy, text)


def test_a_secret_beside_a_faulty_policy_is_not_shown(cli, write):
    done = cli(write("a.yaml", FAULTY), "-p", write("s.yaml", HEAD + "data:\n  k: hunter2: x\n"))
    assert done.returncode == 2 and "s.yaml:5" in done.stderr and "hunter" not in done.stderr


@pytest.mark.skipif(not shutil.which("helm"), reason="needs helm")
@pytest.mark.parametrize("value", ["*hunter2", "{{hunter2}}"])
def test_helm_does_not_quote_a_value_either(cli, write, value):
    write("Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n")
    write("values.yaml", f"word: '{value}'\n")
    write("templates/s.yaml", HEAD + "stringData:\n  k: {{ .Values.word }}\n")
    output = cli(".", "--render").stdout
    assert "helm says" in output and "hunter" not in output


@pytest.mark.parametrize(
    "arguments",
    [
        ["object"],
        ["int(object.stringData.password)"],
        ["objects('', 'Secret')", "--stored"],
    ],
)
def test_eval_prints_no_value(cli, write, arguments):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: VALUE}\n"
    documents = [secret.replace("VALUE", each) for each in ("hunter2", "20202020", "*hunter2")]
    done = cli("eval", *arguments, write("s.yaml", "---\n".join(documents)))
    printed = done.stdout + done.stderr
    assert "***" in printed
    assert "hunter2" not in printed
    assert "20202020" not in printed
