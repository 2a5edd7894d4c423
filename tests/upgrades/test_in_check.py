import pytest

APPLICATION = """
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  source:
    chart: %s
    targetRevision: %s
    repoURL: https://charts.example.com
  project: default
  destination: {name: in-cluster}
"""
BUSY = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nstatus:\n  phase: Busy\n"


@pytest.fixture
def bump(write, report, widget):
    def bump(source, target, *args, chart="widget"):
        write("old/apps/web.yaml", APPLICATION % (chart, source))
        write("new/apps/web.yaml", APPLICATION % (chart, target))
        return report("check", "new", "--old", "old", *widget, *args)

    return bump


def found(report):
    return [(each["rule"], each["severity"], each["line"]) for each in report["violations"]]


@pytest.mark.parametrize(
    ("chart", "source", "target", "expected"),
    [
        ("widget", "1.0.0", "3.0.0", [("upgrade/blocked", "error", 7)]),
        ("gizmo", "1.0.0", "2.0.0", [("upgrade/manual", "error", 7)]),
        ("widget", "1.0.0", "1.0.1", [("upgrade/unknown", "note", 7)]),
        ("widget", "1.0.0", "main", [("upgrade/unversioned", "warning", 7)]),
        ("widget", "2.0.0", "2.1.0", []),
        ("other", "1.0.0", "9.0.0", [("upgrade/no-record", "note", 7)]),
        ("other", "1.0.0", "main", [("upgrade/no-record", "note", 7)]),
    ],
)
def test_a_changed_pin_is_judged_at_its_line(chart, source, target, expected, bump):
    checked = bump(source, target, chart=chart)
    assert (found(checked), len(checked["upgrades"])) == (expected, 1)


def test_the_help_has_the_deployers_steps_and_the_comment(bump):
    (violation,) = bump("1.0.0", "v2.0.0")["violations"]
    assert violation["path"] == "spec.source.targetRevision"
    assert violation["help"].splitlines() == [
        "Precondition: No Widget is busy.",
        "Steps for argocd:",
        "  1. Rename in one commit.",
        "Once that is dealt with, say so at the pin: # policycheck: acknowledge manual v2.0.0",
    ]


@pytest.mark.parametrize(
    ("comment", "holds"),
    [
        ("manual 2.0.0", True),
        ("manual v2.0.0 renamed in the last commit", True),
        ("manual 2.0.0-rc.1", False),
        ("manual 2.1.0", False),
        ("blocked 2.0.0", False),
        ("manual", False),
        ("", False),
    ],
)
def test_a_comment_acknowledges_one_verdict_for_one_target(comment, holds, bump):
    checked = bump("1.0.0", f"2.0.0  # policycheck: acknowledge {comment}")
    assert checked["upgrades"][0]["acknowledged"] == holds
    assert (checked["exit"], checked["summary"]["suppressed"]) == (not holds, holds)
    assert all("which is not this move" in each["help"] for each in checked["violations"])


def test_a_lock_is_acknowledged_in_the_chart_since_helm_rewrites_it(write, report, widget):
    lock = "dependencies:\n- name: widget\n  version: %s\ndigest: sha256:0f\ngenerated: now\n"
    chart = "apiVersion: v2\nname: all\ndependencies:\n- name: widget\n%s  version: '>=1.0.0'\n"
    for side, version in ("old", "1.0.0"), ("new", "2.0.0"):
        write(f"{side}/Chart.lock", lock % version)
        write(f"{side}/Chart.yaml", chart % "")
    command = ("check", "new", "--old", "old", *widget)
    assert found(report(*command)) == [("upgrade/manual", "error", 3)]
    write("new/Chart.yaml", chart % "  # policycheck: acknowledge manual 2.0.0\n  # By the team.\n")
    assert found(report(*command)) == []


def test_the_rules_of_a_crossed_record_run_even_when_it_is_acknowledged(write, bump):
    write("new/widgets/a.yaml", BUSY)
    assert found(bump("2.0.0", "2.1.0")) == []
    acknowledged = bump("1.0.0", "2.0.0  # policycheck: acknowledge manual 2.0.0")
    assert found(acknowledged) == [("widget/busy", "error", 5)]


def test_the_verdicts_can_be_ignored_like_any_rule(bump):
    assert found(bump("1.0.0", "2.0.0", "--ignore", "upgrade/manual")) == []


def test_one_file_is_paired_with_its_own_past(write, report, widget):
    write("old/dev/web.yaml", APPLICATION % ("widget", "2.0.0"))
    write("old/prod/web.yaml", APPLICATION % ("widget", "1.0.0"))
    new = write("new/prod/web.yaml", APPLICATION % ("widget", "2.0.0"))
    checked = report("check", new, "--old", "old", *widget)
    assert [each["verdict"] for each in checked["upgrades"]] == ["manual"]


def test_a_templated_pin_file_is_no_broken_manifest(write, report, widget):
    text = "releases:\n- chart: widget\n  namespace: {{ .Values.namespace }}\n  version: %s\n"
    old, new = (write(f"{v}/helmfile.yaml.gotmpl", text % f"{v}.0.0") for v in "12")
    write("2/values.yaml.gotmpl", "{{ toYaml .Values }}")
    for paths in ((new, "--old", old), ("2", "--old", "1")):
        assert found(report("check", *paths, *widget)) == [("upgrade/manual", "error", 4)]


def test_an_old_pin_that_cannot_be_read_is_told(write, report, widget):
    write("old/h.yaml", "releases: [{chart: widget")
    write("new/h.yaml", "releases: [{chart: widget, version: 2.0.0}]")
    checked = report("check", "new", "--old", "old", *widget)
    assert [each[:2] for each in found(checked)] == [("upgrade/unreadable-pin", "warning")]


@pytest.mark.parametrize(
    ("pins", "args", "fires"),
    [
        (["v2.0.0"], (), True),
        (["v1.0.0"], (), False),
        (['"2.0"'], (), False),
        (["2.0.0", "2.1.0"], (), False),
        (["1.0.0"], ("--component", "widget=2.0.0"), True),
    ],
)
def test_pins_that_agree_give_rules_their_version(pins, args, fires, write, policy, report, widget):
    own = policy("""
        rules:
          - id: new
            description: Fires from 2.0.
            match: {kind: Widget}
            assert: "!inRange(versions[?'widget'].orValue(''), '>=2.0.0')"
        """)
    write("set/w.yaml", BUSY)
    for index, version in enumerate(pins):
        write(f"set/{index}.yaml", APPLICATION % ("gizmo", version))
    assert bool(found(report("check", "set", *widget, "--policy", own, *args))) == fires
