"""The commands and examples in the manual work as it says."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import policycheck

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language, pages=PAGES):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in pages
        for number, block in enumerate(fence.findall(page.read_text(encoding="utf-8")))
    ]


def of(*names):
    return [page for page in PAGES if page.name in names]


@pytest.mark.parametrize("block", [b for b in blocks("console") if " examples/" in b.values[0]])
def test_output_is_real(cli, block):
    if "gitops" in block and not shutil.which("kustomize"):
        pytest.skip("needs kustomize")
    for session in block.split("$ policycheck ")[1:]:
        command, _, shown = session.partition("\n")
        pattern = ".*".join(map(re.escape, shown.strip().split("...")))
        assert re.fullmatch(pattern, cli(*shlex.split(command), cwd=ROOT).stdout.strip(), re.DOTALL)


def test_the_command_that_checks_the_examples(cli):
    command = re.search(r"\.venv/bin/policycheck (.*)", PAGES[0].read_text(encoding="utf-8"))[1]
    assert cli(*command.split(), cwd=ROOT).returncode == 0
    assert cli("test", "examples", cwd=ROOT).returncode == 0


@pytest.mark.parametrize("block", blocks("python"))
def test_python_runs(block, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(block)  # noqa: S102
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "block",
    [
        each
        for each in blocks("yaml", of("README.md", "policy-files.md"))
        if re.match("apiVersion: policycheck|rules:|parts:|defaults:|kinds:", each.values[0])
    ],
)
def test_policies_load(block, write, policy):
    file = write("own.yaml", block) if block.startswith("apiVersion") else policy(block)
    assert policycheck.check(ROOT / "examples/valid", policies=file).violations == ()


def test_the_config_and_the_ignores(write):
    config, pod = (each.values[0] for each in blocks("yaml", of("configuration.md")))
    write("rules/own.yaml", "{apiVersion: policycheck/v1, kind: Policy, name: own}")
    write("crds/none.yaml", "")
    write(".policycheck.yaml", config)
    assert policycheck.check(write("pod.yaml", pod)).violations == ()
    report = policycheck.check("pod.yaml", config=False, select="house")
    assert (report.violations, report.suppressed) == ((), 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        slugs = [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]
        assert not anchor or anchor in slugs, f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [
        each.name for each in (ROOT / "docs").glob("*.md") if f"docs/{each.name}" not in readme
    ] == []
