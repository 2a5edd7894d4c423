"""What the machine and the files around a run can do to it."""

import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices and limits"),
]

GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
BAD = GOOD.replace("name: a", "name: A")
FIXABLE = GOOD + "data:\n  port: 80\n"
RULE = "rules: [{id: r, match: {kind: ConfigMap}, assert: 'true'}]"
# Each command, with X in the place of a file that it reads.
READERS = [
    "X",
    "good.yaml --old X",
    "good.yaml --policy X",
    "good.yaml --config X",
    "good.yaml --baseline X",
    "eval object.kind X",
    "lint X",
    "test X",
    "export X",
    "rules --policy X",
    "upgrade --from X --to X",
]
PRINTERS = [
    "bad.yaml",
    "check bad.yaml --format=sarif",
    "eval 1",
    "lint own.yaml",
    "test own.yaml",
    "export own.yaml",
    "rules",
    "explain limit/unfinished",
    "upgrade nodewright-operator --from 0.17.1 --to 0.20.0",
]


@pytest.fixture(autouse=True)
def files(write, policy):
    write("good.yaml", GOOD), write("bad.yaml", BAD), write("own.test.yaml", GOOD), policy(RULE)


def file_size_limit(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@pytest.mark.parametrize("command", READERS)
def test_a_binary_file_never_passes(run, write, command):
    write("x.yaml", random.Random(1).randbytes(5000))
    code, said = run(*command.replace("X", "x.yaml").split())
    assert code in (1, 2) and "x.yaml" in said


@pytest.mark.parametrize("command", [c for c in READERS if "--old" not in c and "config" not in c])
def test_an_empty_file_never_passes(run, write, command):
    code, said = run(*command.replace("X", write("x.yaml", "")).split())
    assert code in (1, 2) and "x.yaml" in said


def test_empty_standard_input_never_passes(run):
    code, said = run("-")
    assert code == 1 and "yaml/no-objects" in said


@pytest.mark.parametrize("command", READERS)
def test_an_unreadable_file_is_named(run, write, command):
    os.chmod(write("x.yaml", GOOD), 0)
    code, said = run(*command.replace("X", "x.yaml").split(), unprivileged=True)
    assert code == 2 and ("x.yaml: cannot be read" in said or "'x.yaml' is not readable" in said)


@pytest.mark.parametrize("closed", ["tree/inner", "tree/inner/bad.yaml"])
def test_a_folder_with_something_unreadable_does_not_pass(run, write, closed):
    write("tree/good.yaml", GOOD), write("tree/inner/bad.yaml", BAD)
    os.chmod(closed, 0)
    code, said = run("tree", unprivileged=True)
    os.chmod(closed, 0o700)
    assert code == 2 and f"{closed}: cannot be read" in said


def test_a_loop_of_folders_is_walked_once(run, write):
    write("tree/inner/bad.yaml", BAD)
    os.symlink("..", "tree/inner/up")
    code, said = run("tree")
    assert code == 1 and "1 resource in 1 file: 1 error" in said


ODD = {
    "pipe": os.mkfifo,
    "loop": lambda name: os.symlink(os.path.basename(name), name),
    "device": lambda name: os.symlink("/dev/zero", name),
}


@pytest.mark.parametrize("odd", ODD)
def test_what_is_no_file_in_a_folder_is_listed_or_refused(run, write, policy, odd):
    write("tree/good.yaml", GOOD), policy(RULE, "rules/own.yaml")
    ODD[odd]("tree/odd.yaml"), ODD[odd]("rules/odd.yaml")
    code, said = run("tree", "-v")
    assert code == 0 and "Skipped: tree/odd.yaml:1: a pipe, a device or a link" in said
    for command in ("good.yaml --policy rules", "lint rules", "test rules"):
        code, said = run(*command.split())
        assert code == 2 and "rules/odd.yaml: cannot be read" in said


def test_git_mode_opens_no_link_to_a_pipe(run, write):
    subprocess.run(
        ["git", "init", "-q", os.path.dirname(write("repo/good.yaml", GOOD))], check=True
    )
    os.mkfifo("pipe"), os.symlink("../pipe", "repo/odd.yaml")
    code, said = run("--base", "HEAD", "-v", cwd="repo")
    assert code == 0 and "Skipped: odd.yaml" in said


def test_a_named_loop_of_links_is_refused(run):
    ODD["loop"]("x.yaml")
    code, said = run("x.yaml")
    assert code == 2 and "x.yaml: cannot be read: Too many levels" in said


def test_a_broken_policy_from_a_pipe_is_read_once(start):
    os.mkfifo("pipe.yaml")
    process = start("good.yaml", "--policy", "pipe.yaml")
    Path("pipe.yaml").write_text("apiVersion: policycheck/v1\nkind: Policy\nrules: 1\n")
    code, said = process.finish()
    assert code == 2 and "pipe.yaml:3:" in said


@pytest.mark.parametrize("command", PRINTERS)
def test_a_closed_pipe_ends_quietly_with_2(run, command):
    reader, writer = os.pipe()
    os.close(reader)
    code, said = run(*command.split(), stdout=writer)
    os.close(writer)
    assert code == 2 and "pipe" not in said.lower()


@pytest.mark.parametrize("command", PRINTERS)
def test_output_to_a_full_disk_is_an_error(run, command):
    with open("/dev/full", "w") as full:
        code, said = run(*command.split(), stdout=full)
    assert code == 2 and "No space left on device" in said


def test_the_exit_code_holds_with_nowhere_to_write(run):
    with open("/dev/full", "w") as full:
        assert run("missing.yaml", stderr=full) == (2, "")
    closed = "import sys; sys.stdin = sys.stdout = sys.stderr = None"
    assert [run(name, prelude=closed)[0] for name in ("good.yaml", "bad.yaml", "-")] == [0, 1, 1]


@pytest.mark.parametrize("command", ["X", "eval 1 X", "lint X", "upgrade --from X --to X"])
def test_ctrl_c_ends_quietly_with_130(start, command):
    os.mkfifo("pipe.yaml")
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start(*command.replace("X", "pipe.yaml").split(), prelude=heeding)
    with open("pipe.yaml", "w"):  # returns once the command has opened it too
        process.send_signal(signal.SIGINT)
    code, said = process.finish()
    assert (code, said.strip()) == (130, "")


def in_a_worker(statement):
    return f"""
import os, signal
from policycheck.engine.check.documents import Judge
signal.signal(signal.SIGINT, signal.default_int_handler)
parent, check = os.getpid(), Judge.document
def check_document(*args):
    if os.getpid() != parent:
        {statement}
    check(*args)
Judge.document = check_document
"""


@pytest.mark.parametrize(
    ("statement", "code", "words"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", 2, "a worker was killed"),
        ("os._exit(0)", 2, "the check is not complete"),
        ("raise MemoryError", 2, "memory ran out"),
        ("os.killpg(0, signal.SIGINT)", 130, ""),
    ],
)
def test_a_worker_that_is_lost_is_no_pass(start, statement, code, words):
    process = start("good.yaml", "bad.yaml", "--jobs", "2", prelude=in_a_worker(statement))
    ended, said = process.finish()
    assert ended == code and words in said
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_full_disk_during_a_fix_loses_nothing(run, write):
    write("tree/a.yaml", FIXABLE), write("tree/b.yaml", long := FIXABLE + "# padding\n" * 50)
    code, said = run("tree", "--fix", prelude=file_size_limit(200))
    assert code == 1 and "tree/b.yaml" in said and "cannot be written" in said
    assert sorted(os.listdir("tree")) == ["a.yaml", "b.yaml"]
    assert '"80"' in Path("tree/a.yaml").read_text() and Path("tree/b.yaml").read_text() == long


def test_a_fix_in_a_read_only_folder_says_so(run, write):
    write("tree/a.yaml", FIXABLE), os.chmod("tree", 0o500)
    code, said = run("tree", "--fix", unprivileged=True)
    os.chmod("tree", 0o700)
    assert code == 1 and "Not fixed" in said and Path("tree/a.yaml").read_text() == FIXABLE


@pytest.mark.parametrize("option", ["--write-baseline", "--output"])
def test_a_full_disk_keeps_the_file_that_was_there(run, write, option):
    before = '{"version": 1, "violations": []}'
    code, said = run("bad.yaml", option, write("out/f", before), prelude=file_size_limit(40))
    assert code == 2 and "out/f: cannot be written" in said
    assert os.listdir("out") == ["f"] and Path("out/f").read_text() == before


def test_a_new_policy_on_a_full_disk_is_not_left_half_written(run):
    os.mkdir("out")
    code, said = run("new", "team", cwd="out", prelude=file_size_limit(40))
    assert code == 2 and "File too large" in said
    assert not [each for each in Path("out").rglob("*") if each.is_file()]


def test_a_cache_in_any_state_gives_the_same_report(run, tmp_path):
    cache = Path(os.environ["POLICYCHECK_CACHE_DIR"])
    command = ("bad.yaml", "--policy", "own.yaml", "--config", "c.yaml")
    Path("c.yaml").write_text("failOn: note")
    expected = run(*command)
    assert expected[0] == 1
    own = tmp_path / "cache"
    subprocess.run(["cp", "-r", cache, own], check=True)
    settings = {"env": {"POLICYCHECK_CACHE_DIR": str(own)}, "unprivileged": True}
    damages = [lambda data: data[: len(data) // 2], lambda data: data.replace(b"note", b"none")]
    for damage in damages:
        for entry in own.glob("config-*"):
            entry.write_bytes(damage((cache / entry.name).read_bytes()))
        assert run(*command, **settings) == expected
    for entry in own.glob("config-*"):
        entry.unlink()
    assert run(*command, **settings, prelude=file_size_limit(1)) == expected
    own.chmod(0o500)
    assert run(*command, **settings) == expected
    own.chmod(0o700)
    assert not list(own.glob("config-*"))


def test_runs_at_once_share_a_cold_cache_and_a_file_to_fix(start, write, tmp_path):
    write("a.yaml", FIXABLE)
    cold = {"POLICYCHECK_CACHE_DIR": str(tmp_path / "cold")}
    checks = [start("bad.yaml", env=cold) for _ in range(2)]
    first, second = (each.finish() for each in checks)
    assert first == second == start("bad.yaml", env=cold).finish() and first[0] == 1
    fixes = [start("a.yaml", "--fix", env=cold) for _ in range(3)]
    assert 0 in [each.finish()[0] for each in fixes]
    assert Path("a.yaml").read_text() == FIXABLE.replace("80", '"80"')
    assert not list(tmp_path.rglob("*.tmp"))


def test_a_file_name_that_is_not_text(run, write):
    write(os.fsdecode(b"tree/\xff.yaml"), BAD)
    for form in ("text", "sarif", "junit", "gitlab"):
        code, said = run("tree", "--format", form)
        assert code == 1 and "name-syntax" in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GOOD.replace(": v1", ":\xa0v1"), "The line above has a no-break"),
        (GOOD.replace("  name", "\xa0\xa0name"), "the key has a no-break"),
        (f"```yaml\n{GOOD}```\n", "is a Markdown fence"),
        ('// a note\n{\n  "kind": "A"\n}', "starts with //"),
        (f"{GOOD}---\n{GOOD}".replace("\n", "\r"), "only after LF or CRLF"),
    ],
)
def test_what_a_copy_or_an_editor_did_is_named(run, write, text, words):
    assert words in run(write("x.yaml", text))[1]


def test_memory_that_runs_out_is_said(run):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))"
    code, said = run("/dev/zero", prelude=limit)
    assert code == 2 and "memory ran out" in said
