"""The package as users get it: from an sdist, from a git address, and through pre-commit."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SHIPPED = (
    "engine",
    "policies",
    "schemas",
    ".package",
    "tools",
    "cli.py",
    "pyproject.toml",
    "README.md",
)
GRAPH = (ROOT / "examples/valid/chat.yaml").read_text()
DEPLOYMENT = (ROOT / "examples/update/old/web.yaml").read_text()
CHART = """\
apiVersion: v2
name: platform
version: 1.0.0
dependencies:
  - {name: nodewright-operator, version: 0.17.1, repository: "oci://registry.example.com/charts"}
"""


def run(*command, cwd=None, check=True, **settings):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "GITHUB_", "FORCE_"))}
    people = {f"GIT_{role}_NAME": "test" for role in ("AUTHOR", "COMMITTER")}
    people |= {f"GIT_{role}_EMAIL": "test@example.com" for role in ("AUTHOR", "COMMITTER")}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=kept | people | {"GIT_CONFIG_GLOBAL": os.devnull} | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert not (check and done.returncode), done.stdout
    return done


def committed(folder):
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    run("git", "commit", "-qm", "start", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The project as it stands, committed or not, in a repository of its own."""
    folder = tmp_path_factory.mktemp("clone")
    for name in (*SHIPPED, ".gitignore", ".pre-commit-hooks.yaml"):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, symlinks=True)
        else:
            shutil.copy(ROOT / name, folder)
    return committed(folder)


def installed(requirement, folder):
    """Install into a new environment that borrows only the dependencies from this one."""
    venv.create(folder)
    packages = sysconfig.get_path("purelib", vars={"base": folder})
    borrowed = [path for path in sys.path if path.endswith("site-packages")]
    Path(packages, "borrowed.pth").write_text("\n".join(borrowed))
    flags = ("--no-deps", "--no-build-isolation", "--ignore-installed")
    run(folder / "bin/python", "-m", "pip", "install", "-q", *flags, requirement)
    return folder / "bin/policycheck"


def assert_checks_a_graph(command, folder):
    (folder / "chat.yaml").write_text(GRAPH.replace("host: chat", "host: ''"))
    done = run(command, "chat.yaml", cwd=folder, check=False, POLICYCHECK_CACHE_DIR="cache")
    assert not (folder / "cache").exists(), "the packs come parsed"
    assert done.returncode == 1 and "error[dynamo/ingress-host]" in done.stdout


def test_a_wheel_built_from_the_sdist(clone, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"policycheck"}
    data = run("git", "ls-files", "policies", "schemas", "engine", cwd=clone).stdout.split()
    assert {f"policycheck/{name}" for name in data} <= set(names)
    assert_checks_a_graph(installed(wheel, tmp_path / "env"), tmp_path)


def test_an_install_from_a_git_address(clone, tmp_path):
    assert_checks_a_graph(installed(f"git+{clone.as_uri()}", tmp_path / "env"), tmp_path)


@pytest.fixture(scope="module")
def commit_with_hooks(clone, tmp_path_factory):
    """Change a mixed repository that has the real hooks installed, and try to commit."""
    folder = tmp_path_factory.mktemp("mixed")
    home = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("hooks"))}
    revision = run("git", "rev-parse", "HEAD", cwd=clone).stdout.strip()
    hooks = "[{id: policycheck}, {id: policycheck-policies}]"
    config = f"repos: [{{repo: '{clone}', rev: '{revision}', hooks: {hooks}}}]"
    files = {
        ".pre-commit-config.yaml": config,
        ".github/workflows/ci.yml": "on: push\njobs: {}\n",
        "apps/chat.yaml": GRAPH,
        "apps/web.yaml": DEPLOYMENT,
        "platform/Chart.yaml": CHART,
        "platform/values.yaml": "replicas: 2\n",
        "platform/templates/web.yaml": "kind: Deployment\nreplicas: {{ .Values.replicas }}\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    shutil.copytree(ROOT / "examples/policies", folder / "rules")
    committed(folder)
    run(sys.executable, "-m", "pre_commit", "install", "--install-hooks", cwd=folder, **home)

    def commit(*edits):
        run("git", "reset", "-q", "--hard", cwd=folder)
        for name, old, new in edits:
            text = (folder / name).read_text()
            assert old in text
            (folder / name).write_text(text.replace(old, new))
        return run("git", "commit", "-qam", "change", cwd=folder, check=False, **home)

    return commit


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("apps/chat.yaml", "vllm", "sglang"), "chat.yaml:6:21: error[dynamo/backend-immutable]"),
        (("apps/web.yaml", "app: web", "app: w"), "web.yaml:11:12: error[kubernetes/selector-"),
        (("platform/Chart.yaml", "0.17.1", "0.20.0"), "Chart.yaml:5:42: error[upgrade/blocked]"),
        (("apps/web.yaml", "memory: 256Mi", "nvidia.com/gpu: 9"), "error[platform/gpu-cap]"),
        (("rules/platform.yaml", "default: 8", "default: 99"), "platform.test.yaml:13"),
    ],
)  # fmt: skip
def test_the_hooks_stop_a_commit_at_its_line(commit_with_hooks, edit, words):
    done = commit_with_hooks(edit)
    assert done.returncode == 1 and words in done.stdout


def test_an_ordinary_commit_passes_and_says_what_was_not_checked(commit_with_hooks):
    done = commit_with_hooks(
        ("apps/web.yaml", "replicas: 2", "replicas: 3"),
        (".github/workflows/ci.yml", "push", "pull_request"),
        ("platform/Chart.yaml", "1.0.0", "1.0.1"),
        ("platform/values.yaml", "2", "3"),
        ("platform/templates/web.yaml", ".Values.replicas", ".Values.replicas | default 1"),
        ("rules/platform.test.yaml", "fits", "small"),
    )
    assert done.returncode == 0
    assert done.stdout.count("Passed") == 2
    assert "no violations" in done.stdout
    assert "Not checked: chart platform" in done.stdout
