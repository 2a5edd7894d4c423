"""The tutorial works as it says, and the rule reference is current."""

import re
import runpy
import shlex
from pathlib import Path

from policycheck.engine.policy.own_rules import ids_of

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/writing-rules.md").read_text(encoding="utf-8")
TUTORIAL = MANUAL.partition("## Common rules")[0]
STEP = re.compile(
    r"(?:Replace|Write) `(?P<file>[\w./]+)`[^\n]*:\n\n```yaml\n(?P<content>.*?)```"
    r"|Change `(?P<old>\S+)` to `(?P<new>\S+)`"
    r"|```console\n(?P<session>.*?)```",
    re.DOTALL,
)


def test_the_tutorial(cli, write):
    files, commands = [], 0
    for step in STEP.finditer(TUTORIAL):
        if step["file"]:
            files.append(Path(write(step["file"], step["content"])))
        elif step["old"]:
            files[-1].write_text(files[-1].read_text().replace(step["old"], step["new"], 1))
        for entry in (step["session"] or "").split("$ ")[1:]:
            command, _, shown = entry.partition("\n")
            program, *arguments = shlex.split(command)
            if program == "grep":
                lines = Path(arguments[1]).read_text().splitlines(keepends=True)
                printed = "".join(line for line in lines if arguments[0] in line)
            else:
                printed = cli(*arguments).stdout
            if shown.endswith("...\n"):
                printed = printed[: len(shown) - 4] + "...\n"
            assert printed == shown, command
            commands += 1
    assert (len(files), commands) == (TUTORIAL.count("```yaml"), TUTORIAL.count("\n$ "))


def test_the_tutorial_names_every_id_of_lint():
    names = (each.removeprefix("policy/") for each in ids_of("policy"))
    spellings = ((f"`{name}`", f"`{name.removeprefix('unknown')}`") for name in names)
    assert [each for each in spellings if not any(text in MANUAL for text in each)] == []


def test_the_rule_reference_is_current():
    wanted = runpy.run_path(str(ROOT / "tools/rule_reference.py"))["pages"]()
    files = [ROOT / "docs/rules.md", *(ROOT / "docs/rules").glob("*.md")]
    found = {f.relative_to(ROOT / "docs").as_posix(): f.read_text(encoding="utf-8") for f in files}
    stale = sorted(name for name in {*wanted, *found} if wanted.get(name) != found.get(name))
    assert not stale, f"{', '.join(stale)} out of date: run `python tools/rule_reference.py`"
