"""`--fix` and `--diff`, as a user runs them."""

import codecs
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from policycheck.engine.check.fixing import fix_files
from policycheck.engine.check.run import Run
from policycheck.engine.workspace.request import Request

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  port: 80 # why\n"
MENDED = MAP.replace("80", '"80"')
SKYHOOK = """\
# Tunes the nodes.
apiVersion: skyhook.nvidia.com/v1alpha1
kind: 'Skyhook'   # ours
metadata:
  name: tuning
  annotations:
    skyhook.nvidia.com/pause: "true"
spec:
  nodeSelectors:
    matchLabels: {skyhook.nvidia.com/pool: gpu}
  packages:
    tuning:
      version: 1.0.0
      image: example.com/tuning:1.0.0
"""
NODEWRIGHT = (
    SKYHOOK.replace("skyhook.nvidia.com/v", "nodewright.nvidia.com/v")
    .replace("'Skyhook'", "'NodeWright'")
    .replace("skyhook.nvidia.com/pause", "nodewright.nvidia.com/pause")
    .replace("tuning:1.0.0", "tuning")
)
CRON_JOB = """\
apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: a, image: a, env: [{name: DEBUG, value: yes}]}
"""
LISTED = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"k": 80}}
JSON_LIST = json.dumps({"apiVersion": "v1", "kind": "List", "items": [LISTED]}, indent=4)
REAL_CASES = {
    "skyhook.yaml": (SKYHOOK, NODEWRIGHT),
    # The value is seen to be wrong only once the kind has a schema.
    "cron.yaml": (CRON_JOB, CRON_JOB.replace("v1beta1", "v1").replace("yes", '"yes"')),
    "list.json": (JSON_LIST, JSON_LIST.replace("80", '"80"')),
    'sub/ö "b".yaml': tuple(
        f"\ufeff{text}--- # two\n{text}".replace("name: a", "name: b", 1).replace("\n", "\r\n")
        for text in (MAP, MENDED)
    ),
    "with space.yaml": tuple(text.replace(": a", ": c").rstrip() for text in (MAP, MENDED)),
}


def git(*args, **more):
    identity = ("-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "core.autocrlf=false")
    subprocess.run(["git", *identity, *args], check=True, capture_output=True, **more)


def read(name):
    return Path(name).read_bytes().decode()


@pytest.fixture
def real_cases(write):
    for name, (before, _) in REAL_CASES.items():
        write(name, before.encode())
    write(".policycheck.yaml", "components: {nodewright: 0.19.0}")  # a Skyhook's fix depends on it
    return {name: after for name, (_, after) in REAL_CASES.items()}


def test_real_cases_are_mended_and_a_second_run_changes_nothing(cli, real_cases):
    assert "--fix can mend 7 violations" in cli(".").stdout
    os.chmod("cron.yaml", 0o640)
    done = cli(".", "--fix", "--format", "json")
    assert (done.returncode, done.json["violations"], len(done.json["fixed"])) == (0, [], 8)
    assert {name: read(name) for name in real_cases} == real_cases
    assert os.stat("cron.yaml").st_mode & 0o777 == 0o640
    files = {name: os.stat(name).st_ino for name in real_cases}
    assert "ixed" not in cli(".", "--fix").stdout
    assert files == {name: os.stat(name).st_ino for name in real_cases}


@needs_git
def test_git_applies_the_diff(real_cases, cli, tmp_path):
    git("init")
    done = cli("..", "--diff", cwd=tmp_path / "sub", as_bytes=True)
    assert (done.returncode, read("skyhook.yaml")) == (1, SKYHOOK)
    assert done.stderr == b"--fix would mend 8 violations in 5 files, and leave 0.\n"
    git("apply", input=done.stdout)
    assert {name: read(name) for name in real_cases} == real_cases


@needs_git
def test_a_diff_shows_no_value_of_a_secret_and_no_escape(cli, write):
    secret = (
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: %s\n  labels:\n    tier: 1\n"
        "stringData:\n  word: hunter2 # or swordfish\n"
    )
    text = f"{secret % 'a'}---\n{MAP}---\n# \x1b[2J\n---\n{secret % 'b'}  pin: 4711\n"
    done = cli(write("a.yaml", text), "--diff")
    assert not any(
        each in done.stdout + done.stderr for each in ("hunter", "sword", "4711", "\x1b")
    )
    assert "Not shown: a.yaml:26: a diff would show a Secret's value" in done.stderr
    git("apply", input=done.stdout.encode())
    assert read("a.yaml") == text.replace("tier: 1", 'tier: "1"').replace(MAP, MENDED)


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)
def test_utf_16_stays(cli, write, mark, encoding):
    name = write("a.yaml", mark + f"# 😀\n{MAP}".encode(encoding))
    assert "git cannot patch UTF-16" in cli(name, "--diff").stderr
    assert cli(name, "--fix").returncode == 0
    assert Path(name).read_bytes() == mark + f"# 😀\n{MENDED}".encode(encoding)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"# caf\xe9\n" + MAP.encode(), "bytes that are not text"),
        (
            MAP.replace("name: a", "name: a, generation: &p 80").replace("80 #", "*p #").encode(),
            "alias",
        ),
    ],
)
def test_what_is_left_alone_is_said_and_is_not_called_fixable(cli, write, content, reason):
    name = write("a.yaml", content)
    assert "--fix" not in cli(name).stdout
    done = cli(name, "--fix", "--format", "json")
    assert [each["fixable"] for each in done.json["violations"]] == [False]
    assert reason in done.json["summary"]["notFixed"][0]["reason"]
    assert (done.returncode, Path(name).read_bytes()) == (1, content)


def test_standard_input_and_rendered_output_are_not_written(cli, write):
    assert "Not fixed: <stdin>:5: the input is not a file" in cli("-", "--fix", stdin=MAP).stdout
    name = write("chart/a.yaml", MAP)
    assert (
        "Not fixed: chart/a.yaml:5"
        in cli("-", "--fix", stdin=f"---\n# Source: {name}\n{MAP}").stdout
    )
    assert read(name) == MAP


def test_a_file_that_changed_meanwhile_is_not_written(write):
    run = Run(Request(paths=[write("a.yaml", MAP), write("sub/b.yaml", MAP)]))
    first = run.report()
    write("a.yaml", f"{MAP}# more\n")
    report = fix_files(first, run.sources, run.report)
    assert (read("a.yaml"), read("sub/b.yaml")) == (f"{MAP}# more\n", MENDED)
    assert [each.file for each in report.fixed] == ["sub/b.yaml"]
    assert [each.file for each in (*report.violations, *report.not_fixed)] == ["a.yaml"] * 2


@needs_git
def test_a_partly_staged_file_is_not_written(cli, write):
    git("init")
    git("add", write("a.yaml", MAP), write("sub/b.yaml", MAP))
    write("a.yaml", f"{MAP}# more\n")
    done = cli("--staged", "--fix")
    assert (done.returncode, read("a.yaml"), read("sub/b.yaml")) == (1, f"{MAP}# more\n", MENDED)
    assert "partly staged" in done.stdout


def test_suppressed_violations_are_not_fixed(cli, write):
    ignored = MAP.replace("# why", "# policycheck: ignore kubernetes/field-type -- later")
    cli(write("sub/b.yaml", MAP), "--write-baseline", "known.json")
    done = cli(write("a.yaml", ignored), "sub", "--fix", "--baseline", "known.json")
    assert (done.returncode, read("a.yaml"), read("sub/b.yaml")) == (0, ignored, MAP)


def test_a_link_stays_a_link(cli, write):
    os.symlink(write("real/a.yaml", MAP), "link.yaml")
    done = cli(".", "--fix")
    assert (done.returncode, read("real/a.yaml"), os.path.islink("link.yaml")) == (0, MENDED, True)


def test_fixes_that_never_settle_are_not_made(cli, write, policy):
    rules = policy("rules: [{id: r, at: data.*, assert: 'false', fix: [{value: self + 'x'}]}]")
    done = cli(write("a.yaml", MENDED), "-p", rules, "--fix")
    assert (done.returncode, read("a.yaml")) == (1, MENDED)
    assert "undo or repeat each other" in done.stdout


@pytest.mark.parametrize("more", [["--fix"], ["--write-baseline", "b.json"], ["--format", "line"]])
def test_options_that_clash_with_diff(cli, write, more):
    assert (cli(write("a.yaml", MAP), "--diff", *more).returncode, read("a.yaml")) == (2, MAP)
