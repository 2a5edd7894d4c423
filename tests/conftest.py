import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from textwrap import dedent

import pytest

import policycheck
from policycheck.cli import main
from policycheck.engine.commands.group import COMMANDS

COMMAND = [sys.executable, "-m", "policycheck"]
POLICY_HEAD = "apiVersion: policycheck/v1\nkind: Policy\nname: own\n"


@pytest.fixture(scope="session", autouse=True)
def cache_of_the_tests(tmp_path_factory):
    os.environ.setdefault("POLICYCHECK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    os.environ.pop("POLICYCHECK_DEBUG", None)
    # What is loaded here is loaded in each fork.
    for name in COMMANDS:
        import_module(f"policycheck.engine.commands.{name}")
    policycheck.check_text("{apiVersion: apps/v1, kind: Deployment}")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in an empty working folder, and return its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).lstrip("\n").encode() if type(content) is str else content)
        return name

    return write


@pytest.fixture
def policy(write):
    """Write a policy named `own`. Its body starts on line 4."""
    return lambda body, name="own.yaml": write(name, POLICY_HEAD + dedent(body).lstrip("\n"))


@pytest.fixture
def judge(policy):
    """Check manifests against a policy's body alone."""

    def judge(body, manifests, old=None, **choices):
        text, old = dedent(manifests).lstrip("\n"), old and dedent(old).lstrip("\n")
        choices = {"builtin": False, **choices}
        return policycheck.check_text(text, old=old, policies=policy(body), **choices).violations

    return judge


def in_a_fork(args, stdin, cwd):
    """Run the command in a copy of this process, which spares each call the imports."""
    streams = [tempfile.TemporaryFile() for _ in range(3)]  # noqa: SIM115
    streams[0].write(stdin)
    streams[0].seek(0)
    if not (child := os.fork()):
        code = 70
        try:
            for number, stream in enumerate(streams):
                os.dup2(stream.fileno(), number)
            sys.stdin, sys.stdout, sys.stderr = map(os.fdopen, range(3), "rww")
            sys.argv = ["policycheck", *map(str, args)]
            os.chdir(cwd or os.curdir)
            code = main()
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    said = [os.pread(each.fileno(), 1 << 28, 0) for each in streams[1:]]
    for stream in streams:
        stream.close()
    return subprocess.CompletedProcess(args, code, *said)


@pytest.fixture
def cli(write, monkeypatch):
    """Run the command. With `--format json`, `.json` is the report."""
    for name in [each for each in os.environ if each.startswith(("GITHUB_", "FORCE_"))]:
        monkeypatch.delenv(name)

    def cli(*args, stdin="", env=None, cwd=None, as_bytes=False):
        if env is None and hasattr(os, "fork"):
            done = in_a_fork(args, stdin.encode(), cwd)
        else:
            options = {"input": stdin.encode(), "env": os.environ | (env or {}), "cwd": cwd}
            done = subprocess.run([*COMMAND, *args], capture_output=True, check=False, **options)
        if not as_bytes:
            done.stdout, done.stderr = (
                each.decode().replace("\r\n", "\n") for each in (done.stdout, done.stderr)
            )
        assert not any(each in str(done.stderr) for each in ("Traceback", "internal error"))
        done.json = json.loads(done.stdout) if "json" in args and done.stdout else None
        return done

    return cli


DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
spec:
  selector:
    matchLabels: {{app: {app}}}
  template:
    metadata:
      labels: {{app: {app}}}
    spec:
      containers:
        - {{name: main, image: "nginx:{tag}"}}
"""


@pytest.fixture
def deployment():
    return lambda app="web", name="web", tag="1": DEPLOYMENT.format(app=app, name=name, tag=tag)


@pytest.fixture
def git(write, monkeypatch):
    """Run git in a new repository in the working folder, whatever the user's own settings are."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")

    def git(*args, check=True):
        return subprocess.run(["git", *args], capture_output=True, text=True, check=check)

    git("init", "-q", "-b", "main")
    return git


@pytest.fixture
def commit(git):
    def commit():
        git("add", "-A")
        git("commit", "-q", "--allow-empty", "-m", "change")

    return commit


@pytest.fixture
def found(cli):
    """Run a check, and return the file, line and rule of each violation."""

    def found(*args, **options):
        done = cli(*args, "--format", "json", **options)
        assert done.returncode in (0, 1), done.stderr
        return [(each["file"], each["line"], each["rule"]) for each in done.json["violations"]]

    return found


@pytest.fixture
def tree(write):
    """Write several files, given by their names."""
    return lambda files: [write(name, text) for name, text in files.items()]


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        if missing := [program for program in mark.args if not shutil.which(program)]:
            pytest.skip(f"needs {', '.join(missing)}")
