"""The GitHub Action's script, run as the runner runs it, on a checkout like the runner's."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
ACTION = YAML(typ="safe").load(ROOT / "action.yml")
SCRIPTS = [step for step in ACTION["runs"]["steps"] if "run" in step]
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\ndata: {k: %s}\n"

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and shutil.which("bash")), reason="needs git and bash"
)


def git(*args):
    identity = ("-c", "user.name=t", "-c", "user.email=t@example.com")
    subprocess.run(["git", *identity, *args], check=True, capture_output=True)


@pytest.fixture
def action(write, tmp_path):
    """A pull request changes an immutable ConfigMap. Only its merge commit is checked out."""
    git("init", "-b", "main", "origin")
    for branch, word in (("main", "one"), ("topic", "two")):
        git("-C", "origin", "checkout", "-B", branch)
        write("origin/my maps/a.yaml", MAP % word)
        git("-C", "origin", "add", ".")
        git("-C", "origin", "commit", "-m", word)
    git("-C", "origin", "checkout", "--detach", "main")
    git("-C", "origin", "merge", "--no-ff", "-m", "merge", "topic")
    git("-C", "origin", "update-ref", "refs/pull/1/merge", "HEAD")
    git("init", "work")
    git("-C", "work", "remote", "add", "origin", (tmp_path / "origin").as_uri())
    git("-C", "work", "fetch", "--depth=1", "origin", "refs/pull/1/merge")
    git("-C", "work", "checkout", "FETCH_HEAD")
    main = "import sys, policycheck.cli; sys.exit(policycheck.cli.main())"
    launcher = f'#!/bin/sh\nexec {shlex.join([sys.executable, "-c", main])} "$@"\n'
    os.chmod(write("policycheck/bin/policycheck", launcher), 0o755)

    def action(**given):
        step = SCRIPTS[-1]
        assert given.keys() <= step["env"].keys()
        env = os.environ | dict.fromkeys(step["env"], "") | given | {"RUNNER_TEMP": str(tmp_path)}
        bash = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        return subprocess.run(
            bash, env=env, cwd="work", capture_output=True, text=True, check=False
        )

    return action


@pytest.mark.parametrize("target", ["main", "refs/heads/main"])
def test_a_pull_request_is_checked_against_its_base(action, target):
    done = action(TARGET=target, PATHS="my maps\n", SARIF_FILE="out.sarif")
    assert done.returncode == 1 and "file=my maps/a.yaml,line=5" in done.stdout
    assert len(json.loads(Path("work/out.sarif").read_text())["runs"][0]["results"]) == 1


def test_inputs_choose_the_base_and_what_fails(action):
    assert action().returncode == action(TARGET="main", BASE="none").returncode == 0
    assert action(BASE="HEAD~1").returncode == 1
    assert action(TARGET="main", FAIL_ON="never").returncode == 0
    assert action(TARGET="main", ARGS="--verbose\n--ignore=kubernetes\n").returncode == 0


def test_inputs_are_never_code(action):
    assert not any("${{" in step["run"] for step in SCRIPTS)
    for name in SCRIPTS[-1]["env"]:
        action(**{name: '$(touch made)"; touch made; "'})
    assert not Path("work/made").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_accepts_it(write):
    """It checks scripts only in a workflow, so the action's are put in one too."""
    git("init")
    write("action.yml", (ROOT / "action.yml").read_bytes())
    use = {"uses": "./", "with": dict.fromkeys(ACTION["inputs"], "x")}
    job = {"runs-on": "ubuntu-latest", "steps": [use, *ACTION["runs"]["steps"]]}
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"check": job}}
    write(".github/workflows/check.yml", json.dumps(workflow, indent=1))
    done = subprocess.run(["actionlint"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
