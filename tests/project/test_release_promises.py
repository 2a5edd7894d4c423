"""What version 0.1.0 took or wrote, kept in `released/`, still works. Never regenerate those files."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

import policycheck

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(autouse=True)
def copy(write, tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)


def stored(name):
    return json.loads((RELEASED / name).read_text())


def holds(now, before):
    """Fields may have been added."""
    if type(before) is dict:
        return all(key in now and holds(now[key], value) for key, value in before.items())
    if type(before) is list:
        return len(now) == len(before) and all(map(holds, now, before))
    return now == before


def test_the_policy_and_the_config_give_the_same_report(cli):
    done = cli("manifests", "--format", "json")
    assert done.returncode == 1 and holds(done.json, stored("report.json"))
    jsonschema.validate(done.json, stored("report.schema.json"))


def test_the_baseline_still_suppresses(cli):
    done = cli("manifests", "--baseline", "baseline.json", "--format", "json")
    assert (done.returncode, done.json["violations"]) == (0, [])
    cli("manifests", "--write-baseline", "baseline.json")
    assert json.loads(Path("baseline.json").read_text()) == stored("baseline.json")


def test_the_record_gives_the_same_verdict(cli):
    done = cli("upgrade", "widget", "--from", "1.4.0", "--to", "2.0.0", "--format", "json")
    assert done.returncode == 1 and holds(done.json, stored("upgrade.json"))


def test_every_rule_id_is_still_there(cli):
    now = {each["id"] for each in cli("rules", "--format", "json").json["rules"]}
    assert set(stored("rule-ids.json")) <= now


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("check manifests --fail-on never", 0),
        ("manifests --select platform --ignore platform/labelled --param platform.most=9", 0),
        ("manifests --no-config --no-builtin --policy rules --jobs 2 --verbose", 1),
        ("manifests --config .policycheck.yaml --enable house --component kubernetes=1.34", 1),
        ("manifests --render --format sarif --output out.sarif", 1),
        ("manifests --diff", 1),
        ("manifests --fix --select kubernetes", 0),
        ("absent.yaml", 2),
        ("lint rules", 0),
        ("explain platform/replica-cap manifests", 0),
        ("export --select platform/replica-cap -o exported.yaml", 0),
        ("eval object.kind manifests --stored", 0),
        ("upgrade widget --from 1.4.0 --to 2.0.0 manifests --exit-zero --format markdown", 0),
        ("new rules/other", 0),
    ],
)
def test_the_manuals_commands_keep_their_exit_codes(cli, command, code):
    assert cli(*command.split()).returncode == code


def test_the_python_names():
    report = policycheck.check(
        "manifests", config=True, select="platform", params={"platform.most": 1}
    )
    note, error = report.violations
    assert isinstance(report, policycheck.Report) and isinstance(error, policycheck.Violation)
    assert (error.rule, error.file, error.line, error.end_column) == (
        "platform/replica-cap",
        "manifests/web.yaml",
        5,
        14,
    )
    assert (
        isinstance(error.resource, policycheck.Resource) and error.resource.api_version == "apps/v1"
    )
    assert (note.severity, report.count("error"), report.fails(on="error")) == ("note", 1, True)
    assert (report.files, report.resources, report.suppressed, report.upgrades, report.skipped) == (
        1,
        2,
        1,
        (),
        (),
    )
    text = Path("manifests/web.yaml").read_text()
    assert policycheck.check_text(text, old=text, name="a.yaml").violations[0].file == "a.yaml"
    with pytest.raises(policycheck.UsageError):
        policycheck.check("absent.yaml")
    Path("rules/platform.yaml").write_text("apiVersion: policycheck/v1\nkind: Policy\n")
    with pytest.raises(policycheck.PolicyError) as refusal:
        policycheck.check("manifests")
    assert refusal.value.faults and isinstance(refusal.value, policycheck.PolicycheckError)
