"""Nothing in a repository makes a check read outside it, run a program or open a connection."""

import os
import socket
from pathlib import Path

import pytest

from policycheck.engine.workspace.render import programs

pytestmark = pytest.mark.needs("kustomize", "helm")

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\n"
CHART = {"chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}"}
PLUGIN = """\
apiVersion: example.com/v1
kind: Maker
metadata:
  name: maker
  annotations: {config.kubernetes.io/function: "exec: {path: ./run.sh}"}
"""


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.mark.parametrize(
    "files",
    [
        {"kustomization.yaml": "resources: ['http://HERE/a.yaml']"},
        {"kustomization.yaml": "Resources: ['http://HERE/a/b.git//c?ref=main']"},
        {"kustomization.yaml": "patches: [{path: 'http://HERE/a.yaml'}]"},
        {"kustomization.yaml": "configMapGenerator: [{name: a, files: ['k=http://HERE/a']}]"},
        {"kustomization.yaml": "helmCharts: [{name: a, repo: 'http://HERE', version: 1.0.0}]"},
        {
            "kustomization.yaml": "transformers: [t.yaml]",
            "t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: 'http://HERE/a'}",
        },
        CHART
        | {
            "chart/values.schema.json": '{"$ref": "http://HERE/a.json"}',
            "chart/templates/a.yaml": MAP % "a",
        },
    ],
)
def test_no_connection_is_opened(tree, cli, listener, files):
    address = f"127.0.0.1:{listener.getsockname()[1]}"
    tree({name: text.replace("HERE", address) for name, text in files.items()})
    assert cli(".").returncode in (0, 1)
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_no_plugin_is_run(tree, cli, tmp_path):
    tree({"kustomization.yaml": "generators: [maker.yaml]", "maker.yaml": PLUGIN})
    tree({"run.sh": f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    os.chmod("run.sh", 0o755)
    assert "plugin" in cli(".").stdout
    assert not Path("ran").exists()


@pytest.mark.parametrize("way", ["../outside.yaml", "ABSOLUTE", "link.yaml", "chart"])
def test_nothing_outside_the_repository_is_read(tree, git, cli, tmp_path, way):
    git("init", "-q", "inside")
    tree({"outside.yaml": MAP % "Private-Word"})
    if way == "chart":
        tree({f"inside/{name}": text for name, text in CHART.items()})
        os.mkdir("inside/chart/templates")
        os.symlink(tmp_path / "outside.yaml", "inside/chart/templates/a.yaml")
    else:
        listed = way.replace("ABSOLUTE", str(tmp_path / "outside.yaml"))
        tree({"inside/kustomization.yaml": f"resources: ['{listed}']"})
        os.symlink("../outside.yaml", "inside/link.yaml")
    for command in ("check", "render"):
        done = cli(command, ".", cwd="inside")
        assert "Private-Word" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("limit", "value", "body", "words"),
    [
        ("OFFLINE_SECONDS", 0.3, "", "stopped after 0.3 s"),
        ("MAX_OUTPUT", 2**20, MAP % "a" + "---\n", "stopped after 1 MB"),
    ],
)
def test_a_build_that_hangs_or_floods_is_stopped(tree, cli, monkeypatch, limit, value, body, words):
    monkeypatch.setattr(programs, limit, value)
    loops = "{{ range until 99999 }}" * 2 + "{{ end }}" * 2
    flood = (
        "{{ range until 300 }}" + body.replace("---", '# {{ repeat 9999 "x" }}\n---') + "{{ end }}"
    )
    tree(CHART | {"chart/templates/a.yaml": flood if body else loops})
    assert words in cli(".").stdout
