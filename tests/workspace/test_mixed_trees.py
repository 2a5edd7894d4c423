"""What is no manifest raises no alarm, and a broken manifest never passes for one of those."""

import pytest

PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n"
OTHERS = {
    ".github/workflows/ci.yml": "on: push\njobs: {a: {steps: [{run: 'x ${{ y }}'}]}}",
    "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0",
    "chart/values.yaml": "kind: DaemonSet\nspec: {a: 1}\nimage: a\nimage: b",
    "chart/templates/map.yaml": MAP % '"{{ .Release.Name }}"',
    "chart/templates/if.yaml": "{{- if .Values.on }}\nkind: A\n{{- end }}",
    "ansible/map.yaml": MAP % "{{ name }}",
    "ansible/loop.yaml": MAP % "a" + "data:\n  {% for k in keys %}\n  {{ k }}: b\n  {% endfor %}",
    "flux/map.yaml": MAP % "${APP}",
    "overlay/json-patch.yaml": "- {op: remove, path: /spec}",
    "secret.yaml": "apiVersion: v1\nkind: Secret\ndata: {a: 'ENC[AES]'}\nsops: {mac: a}",
    "kubeconfig.yaml": "apiVersion: v1\nkind: Config\nclusters: []",
    "rules/own.yaml": "apiVersion: policycheck/v1\nkind: Policy\nname: own",
    "rules/own.test.yaml": MAP % "Bad",
    "tsconfig.json": '{\n  // "a": 1,\n  "b": [/* c */]: 2\n}',
    "mkdocs.yml": "%YAML 1.2\n---\n? [a, b]\n: .inf",
}
BROKEN = {
    "no-kind.yaml": "apiVersion: v1\nmetadata: {name: a}",
    "no-version.yaml": "kind: ConfigMap\nmetadata: {name: a}",
    "misspelt.yaml": "apiversion: v1\nKind: ConfigMap",
    "indented.yaml": MAP % "a" + " data: b",
    "alert.yaml": MAP % "a" + "data:\n  text: {{ $labels.pod }} is down",
    "quoted-action.yaml": MAP % "a" + "data:\n  text: '{{ .Title }}'\n oops: b",
    "cut.yaml": MAP % "a" + "---\ndata: {a: b}",
    "app.test.yaml": MAP % "Bad",
    "incomplete.yaml": PATCH,
    "values.yaml": MAP % "Bad",
    "templates/map.yaml": MAP % "Bad",
    "placeholder-elsewhere.yaml": MAP % "Bad" + "data: {a: '${B}'}",
    "manifest.json": '{"apiVersion": "v1", "kind": "ConfigMap" "metadata": {}}',
    ".deploy/map.yaml": MAP % "Bad",
}


def test_other_files_are_skipped_with_a_reason(cli, write, deployment):
    for name, text in OTHERS.items():
        write(name, text)
    write("app.yaml", deployment())
    done = cli(".", "--format", "json", "--no-render")
    assert (done.returncode, done.json["violations"]) == (0, [])
    assert {each["file"] for each in done.json["summary"]["skipped"]} == set(OTHERS) - {
        "flux/map.yaml"
    }
    assert [each["kind"] for each in done.json["summary"]["unchecked"]] == ["ConfigMap"]
    assert "Skipped: secret.yaml:1: encrypted with SOPS" in cli(".", "--verbose").stdout


def test_broken_manifests_are_reported(found, write):
    for name, text in BROKEN.items():
        write(name, text)
    assert {file for file, _, _ in found(".")} == set(BROKEN)


def test_labels_that_kustomize_adds_are_not_missed(found, write, deployment):
    lines = deployment().splitlines(keepends=True)
    write("base/app.yaml", "".join(lines[:5] + lines[7:]))
    assert found("base")
    write("base/kustomization.yaml", "resources: [app.yaml]\ncommonLabels: {app: web}")
    assert found("base") == []


def test_gitignore(found, git, write, deployment):
    write("app.yaml", deployment())
    write(".gitignore", "out/\n*.local.yaml")
    write("out/map.yaml", MAP % "Bad")
    write("a.local.yaml", MAP % "Bad")
    assert found(".") == []
    assert [file for file, _, _ in found("out", "a.local.yaml")] == ["a.local.yaml", "out/map.yaml"]


@pytest.mark.parametrize("path", ["chart", "chart/values.yaml"])
def test_checking_nothing_fails(cli, write, path):
    write("chart/values.yaml", "image: a")
    done = cli(path)
    assert done.returncode == 1 and "nothing was checked" in done.stdout


@pytest.mark.parametrize("patches", ["[{path: patches/ca.yaml}]", "[]"])
def test_the_patch_of_a_crd_does_not_take_its_place(found, write, patches):
    head = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
    head += "metadata: {name: widgets.example.com}\n"
    schema = "{openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}"
    write(
        "crd/bases/widget.yaml",
        f"{head}spec: {{group: example.com, scope: Cluster, "
        "names: {kind: Widget, plural: widgets}, "
        f"versions: [{{name: v1, served: true, storage: true, schema: {schema}}}]}}",
    )
    write("crd/patches/ca.yaml", head)
    write("crd/kustomization.yaml", f"resources: [bases/widget.yaml]\npatches: {patches}")
    write("w.yaml", "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nsize: big")
    assert ("w.yaml", 4, "crd/field-type") in found(".")


def test_a_patch_is_no_member_of_its_set(found, write):
    text = "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nglobalDefault: true\nvalue: 1\n"
    write("a.yaml", text + "metadata: {name: a}")
    write("b.yaml", text + "metadata: {name: b}")
    assert found(".") != []
    write("kustomization.yaml", "resources: [b.yaml]\npatches: [{path: a.yaml}]")
    assert found(".", "--no-render") == []


def test_a_placeholder_does_not_excuse_its_key(found, write, deployment):
    write("a.yaml", deployment() + "        - name: b\n          image: b\n          comand: ${X}")
    write("b.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\ndata:\n  a b: echo ${X}")
    assert [each[:2] for each in found(".")] == [("a.yaml", 16), ("b.yaml", 5)]


def test_the_values_of_a_chart_may_look_like_half_an_object(write, found, deployment):
    write("web.yaml", deployment())
    write("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n")
    for name in ("chart/values.yaml", "chart/ci/agent-values.yaml", "default-values.yaml"):
        write(name, "kind: DaemonSet\nmetadata: {labels: {}}\n")
    assert found(".") == [("default-values.yaml", 1, "yaml/not-an-object")]
