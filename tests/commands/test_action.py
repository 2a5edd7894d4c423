"""The GitHub Action's scripts, run as the runner runs them, on a checkout like the runner's."""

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
INPUTS = {name for step in SCRIPTS[1:] for name in step["env"]} - {"POLICYCHECK_CACHE_DIR"}
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\ndata: {k: %s}\n"

pytestmark = [pytest.mark.slow, pytest.mark.needs("git", "bash")]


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
        """Return the last step's result, with what all the steps printed."""
        assert given.keys() <= INPUTS
        outputs, printed = Path(write("outputs", "")).absolute(), ""
        given |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": str(outputs)}
        for step in SCRIPTS[1:]:
            said = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
            passed_on = {"REF": said.get("ref", ""), "SYNC_FAILED": said.get("failed", "")}
            env = os.environ | dict.fromkeys(INPUTS, "") | given | passed_on
            bash = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            done = subprocess.run(
                bash, env=env, cwd="work", capture_output=True, text=True, check=False
            )
            done.stdout = printed = printed + done.stdout
            if done.returncode:
                break
        return done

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


def test_a_push_is_checked_against_what_was_there(action):
    before = Path("origin/.git/refs/heads/main").read_text().strip()
    assert action(BEFORE=before).returncode == 1
    assert action(BEFORE="0" * 40, BRANCH="topic", DEFAULT_BRANCH="main").returncode == 1
    assert action(BEFORE="0" * 40, BRANCH="main", DEFAULT_BRANCH="main").returncode == 0
    done = action(BEFORE="1" * 40)
    assert done.returncode == 0 and "Every file is checked as new" in done.stdout


def test_it_syncs_with_the_config_of_the_check(action, write, tmp_path):
    source = {"git": (tmp_path / "origin").as_uri(), "rev": "main"}
    write("own.yaml", json.dumps({"catalogs": [], "sources": [source]}))
    assert action(ARGS="--config\n../own.yaml").returncode == 0
    assert Path("work/policycheck.lock").exists()


def test_a_failed_download_fails_it_unless_it_only_tries(action, write, tmp_path):
    write("work/a/kustomization.yaml", f"resources: ['{tmp_path.as_uri()}/absent.git//a']")
    done = action(SYNC="true")
    assert done.returncode == 2 and "::error::A download failed" in done.stdout
    done = action(SYNC="try")
    assert done.returncode == 0 and "::warning::Not everything" in done.stdout


@pytest.mark.parametrize(("before", "code"), [("HEAD~1", 1), ("0" * 40, 0)])
def test_the_manuals_job_for_gitlab_has_a_base_on_a_push(before, code, action, tmp_path):
    text = (ROOT / "docs/git-and-ci.md").read_text().partition("## GitLab CI")[2]
    job = YAML(typ="safe").load(text.split("```")[1].removeprefix("yaml"))["policycheck"]
    git("-C", "work", "fetch", "--unshallow", "origin", "refs/pull/1/merge")
    env = {"PATH": f"{tmp_path}/policycheck/bin{os.pathsep}{os.environ['PATH']}"}
    env |= {"CI_COMMIT_BEFORE_SHA": before, "POLICYCHECK_CACHE_DIR": ".policycheck-cache"}
    bash = ["bash", "-ec", "\n".join(job["script"])]
    done = subprocess.run(bash, env=os.environ | env, cwd="work", capture_output=True, check=False)
    assert (done.returncode, len(json.loads(Path("work/quality.json").read_text()))) == (code, code)


def test_inputs_are_never_code(action):
    assert not any("${{" in step["run"] for step in SCRIPTS)
    code = '$(touch made)"; touch made; "'
    for names in (INPUTS, INPUTS - {"BASE"}, INPUTS - {"BASE", "TARGET"}):
        action(**dict.fromkeys(names, code))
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
