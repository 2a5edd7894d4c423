"""What only a person at a shell meets: the progress bar, completion and help."""

import os

import pytest

from policycheck.engine.check.run import Run
from policycheck.engine.commands.output import text
from policycheck.engine.commands.output.progress import ProgressBar
from policycheck.engine.workspace.request import Request

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\n"


def test_progress_is_told_of_each_document(write):
    texts, calls = (f"{MAP % 'a'}---\n{MAP % 'b'}", MAP % "c"), []
    names = [write(f"{at}.yaml", text) for at, text in enumerate(texts)]
    Run(Request(paths=names), lambda *call: calls.append(call)).report()
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize(
    ("times", "shown"),
    [
        ([0, 0.1, 0.9], ""),
        ([0, 1.5, 1.51], f"\r\x1b[KChecking [{'#' * 15}{'-' * 15}]  50%\r\x1b[K"),
    ],
)
def test_the_bar_shows_in_a_long_run_only_and_is_cleared(times, shown):
    reader, writer = os.openpty()
    with open(writer, "w") as terminal, open(reader, "rb", buffering=0) as screen:
        bar = ProgressBar(terminal, iter(times).__next__)
        bar(5, 10)
        bar(6, 10)
        bar.clear()
        print(end=".", file=terminal, flush=True)
        seen = b""
        while not seen.endswith(b"."):
            seen += screen.read(1000)
    assert seen.decode() == f"{shown}."


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("li", "plain,lint"),
        ("./", "file,./"),
        ("--form", "plain,--format"),
        ("a.yaml --format sa", "plain,sarif"),
        ("a.yaml b", "file,b"),
        ("--ignore yaml/dup", "plain,yaml/duplicate-key"),
        ("check -p own.yaml --select yaml,own/", "plain,yaml,own/word"),
        ("-p broken.yaml --component kubern", "plain,kubernetes="),
        ("-p own.yaml --param own.", "plain,own.most="),
    ],
)
def test_completion(cli, policy, typed, offered):
    policy("params: {most: 1}\nrules: [{id: word, assert: 'true'}]")
    policy("rules: 1", "broken.yaml")
    words = {"COMP_WORDS": f"policycheck {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert cli(env={"_POLICYCHECK_COMPLETE": "bash_complete", **words}).stdout.split() == [offered]


def test_help_has_sections(cli):
    _, output = cli("check", "--help").stdout.split("\nOutput:\n")
    assert "--format" in output and "--select" not in output


def test_a_report_fits_the_terminal_with_one_violation_of_each_rule_first(tree):
    tree({f"{number}.yaml": MAP % f"Bad{number}" for number in range(12)})
    tree({"z.yaml": MAP % "z" + "data: 1\n"})
    report = Run(Request(paths=["."])).report()
    short = text.render(report, height=30)
    assert len(short.splitlines()) < 30 and "z.yaml:4" in short and "And 9 more (9 kub" in short
    assert short.splitlines()[-1].startswith("Next:")
    for whole in (text.render(report), text.render(report, verbose=True, height=30)):
        assert whole.count("error[") == 13
