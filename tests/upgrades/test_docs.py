import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/upgrades.md").read_text()
RECORDS = (Path(__file__).parents[2] / "docs/records.md").read_text()


def test_the_commands_print_what_the_page_shows(run):
    shown = re.findall(r"^\$ policycheck (.*)\n((?:.+\n)+?)\.\.\.$", PAGE, re.MULTILINE)
    assert len(shown) == 2
    for command, output in shown:
        assert run(*command.split()).stdout.startswith(output)


def test_the_example_record_and_format_work_together(write, report):
    policies = re.findall(r"```yaml\n(apiVersion.*?)```", RECORDS, re.DOTALL)
    own = write("own.yaml", "---\n".join(policies))
    for side, version in ("old", "2.0.0"), ("new", "2.1.0"):
        write(f"{side}/versions.yaml", f"components: {{widget-operator: {{version: {version}}}}}")
    assert report("lint", own, "--component", "widget=2.1.0")["exit"] == 0
    (upgrade,) = report("upgrade", "--from", "old", "--to", "new", "--policy", own)["upgrades"]
    assert (upgrade["component"], upgrade["verdict"]) == ("widget", "safe")
