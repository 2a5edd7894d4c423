from textwrap import dedent

import pytest

from policycheck.engine.model.errors import UsageError

BUSY = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nstatus:\n  phase: Busy\n"
RECORD = "apiVersion: aicr.run/v1beta1\nkind: ComponentUpgrades\ncomponent: %s\ntransitions:\n"
SAFE = RECORD + "  - {from: <2.0.0, to: 2.0.0, verdict: safe, verifiedBy: x, summary: x}"


def jump(component, source, target):
    return "upgrade", component, "--from", source, "--to", target


@pytest.mark.parametrize(
    ("component", "source", "target", "verdict", "stop"),
    [
        ("nodewright-operator", "v0.17.1", "v0.19.0", "manual", None),
        ("nodewright-operator", "v0.18.0", "v0.19.0", "safe", None),
        ("skyhook-operator", "v0.17.1", "v0.20.0", "blocked", "0.19.1"),
        ("gpu-operator", "v25.3.4", "v25.10.1", "manual", None),
        ("gpu-operator", "v25.3.4", "v26.3.3", "blocked", "25.10.1"),
        ("gpu-operator", "v26.7.0", "v26.7.1", "safe", None),
        ("nvidia-dra-driver-gpu", "0.5.0", "0.5.1", "safe", None),
        ("nvidia-dra-driver-gpu", "25.12.0", "0.4.0", "manual", None),
        ("kuberay-operator", "1.6.0", "1.7.0", "manual", None),
        ("dynamo-platform", "1.5.0", "1.7.0", "blocked", "<1.7.0"),
        ("kubernetes", "v1.32.4-eks-5ca49cb", "v1.33.0-eks-802817d", "manual", None),
        ("kubernetes", "1.31.4", "1.33.0-gke.1", "blocked", "<1.33.0-0"),
    ],
)
def test_built_in_records(component, source, target, verdict, stop, report):
    printed = report(*jump(component, source, target))
    (upgrade,) = printed["upgrades"]
    assert (upgrade["verdict"], upgrade["stopAt"]) == (verdict, stop)
    assert bool(upgrade["steps"]) == (verdict == "manual")
    assert printed["exit"] == (verdict != "safe")


def test_a_renumbered_chart_is_a_replacement(write, report):
    old = write("old.yaml", "releases: [{chart: nvidia/nvidia-dra-driver-gpu, version: 25.12.0}]")
    new = write("new.yaml", "releases: [{chart: sigs/dra-driver-nvidia-gpu, version: 0.4.0}]")
    (upgrade,) = report("upgrade", "--from", old, "--to", new)["upgrades"]
    assert (upgrade["change"], upgrade["verdict"]) == ("replaced", "manual")


@pytest.mark.parametrize("name", ["nodewright-operator", "nodewright"])
def test_a_users_record_replaces_the_built_in_one(name, write, policy, report):
    own = policy(f"component: {name}\nupgrades:\n" + (SAFE % name).splitlines()[-1])
    for records in (write("r.yaml", SAFE % name), own):
        printed = report(*jump("skyhook-operator", "0.17.0", "2.0.0"), "--policy", records)
        assert printed["upgrades"][0]["verdict"] == "safe"


def test_a_registry_brings_its_records(write, report):
    registry = """
        kind: ComponentRegistry
        components: [{name: a, helm: {defaultVersion: %s}, upgrades: {file: a.yaml}}]
        """
    write("new/a.yaml", SAFE % "a")
    old, new = write("old.yaml", registry % "1.0.0"), write("new/registry.yaml", registry % "2.0.0")
    assert report("upgrade", "--from", old, "--to", new)["exit"] == 0


def test_the_text_gives_a_table_and_then_the_whole_route(run, widget):
    assert run(*jump("widget", "v1.0.0", "v4.0.0"), *widget).stdout == dedent("""\
        COMPONENT  FROM    TO      VERDICT  REASON               STOP AT
        widget     v1.0.0  v4.0.0  blocked  multiple-boundaries  2.1.0

        widget v1.0.0 to v4.0.0 is blocked: it crosses 2.0.0, 2.1.0 and 3.0.0, and no one record \
covers that. Go to 2.1.0 first, then check again.
          Hop 1: From 1.0.0 to 2.1.0 takes manual steps: 2.0 renames the Widget kind.
            Precondition: No Widget is busy.
            Steps for argocd, argocd-helm and flux:
              1. Rename in one commit.
                 Edits are reverted.
            Steps for helm and helmfile:
              1. Rename and apply.
            See: https://example.com/migration
          Hop 2: From 2.1.0 to 3.0.0 takes manual steps: 3.0 has a new store.
            Steps:
              1. Back up.
          Then: From 3.0.0 to 4.0.0 is blocked: the records for this move end at 3.0.0. Stay at \
3.0.0, or assess the rest and widen a record.

        Not checked: the records have 1 rule for your manifests. Add their paths, or that of a \
cluster dump, to the command.
        """)


def test_the_markdown_is_a_checklist(run, write, widget):
    options = (*widget, "--deployer=flux", "--format=markdown", write("w.yaml", BUSY))
    assert run(*jump("widget", "1.0.0", "2.0.0"), *options).stdout == dedent("""\
        ## Upgrades

        | Component | From | To | Verdict | Reason | Stop at |
        | --- | --- | --- | --- | --- | --- |
        | widget | 1.0.0 | 2.0.0 | manual | recorded |  |

        ### widget

        widget 1.0.0 to 2.0.0 takes manual steps: 2.0 renames the Widget kind.

        - [ ] **Precondition:** No Widget is busy.

        **Steps for flux**

        - [ ] Rename in one commit.
          - Edits are reverted.

        See: <https://example.com/migration>

        ### In the manifests

        - [ ] w.yaml:5: **error:** A Widget may not be busy.
        """)


def test_users_text_stays_text(run):
    hostile = jump("::error::a", "<img>|[x](y)\x1b[2J", "@team\n# b")
    text, markdown = (run(*hostile, "--format", form).stdout for form in ("text", "markdown"))
    assert "\x1b" not in text + markdown
    assert not any(
        line.lstrip().startswith(("::", "# b")) for line in (text + markdown).split("\n")
    )
    assert r"\<img\>\|\[x\](y)" in markdown and "@team" not in markdown


def test_the_chosen_deployer_goes_before_the_files(write, report, widget):
    old, new = (
        write(f"{v}.yaml", f"releases: [{{chart: widget, version: {v}.0.0}}]") for v in "12"
    )
    for choice, step in ((), "apply"), (("--deployer=argocd",), "commit"):
        (upgrade,) = report("upgrade", "--from", old, "--to", new, *widget, *choice)["upgrades"]
        assert [each["id"] for each in upgrade["steps"]] == [step]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("1.0.0", "2.0.0", [5]),
        ("1.0.0", "4.0.0", [5]),
        ("2.0.0", "2.1.0", []),
        ("2.0.0", "1.0.0", []),
    ],
)
def test_only_the_rules_of_crossed_records_run(source, target, expected, write, report, widget):
    write("m/w.yaml", BUSY + "---\n{apiVersion: v1, kind: Pod, metadata: {name: Bad_Name}}")
    printed = report(*jump("widget", source, target), "m", *widget)
    assert [each["line"] for each in printed["violations"]] == expected


def test_a_manifest_that_does_not_parse_fails_a_safe_move(write, report, widget):
    printed = report(*jump("widget", "2.0.0", "2.1.0"), write("w.yaml", "a: ["), *widget)
    assert (printed["violations"][0]["rule"], printed["exit"]) == ("yaml/syntax", 1)


def test_the_same_version_is_no_move(run):
    done = run(*jump("widget", "v1.0.0", "1.0.0"))
    assert (done.stdout, done.exit_code) == ("No version changed.\n", 0)


def test_switches(report):
    safe = jump("nodewright", "0.18.0", "0.19.0")
    printed = report(*safe, "--no-builtin", "--exit-zero")
    assert (printed["upgrades"][0]["reason"], printed["exit"]) == ("no-record", 0)


def test_a_folder_with_the_name_of_the_component_or_a_version_does_not_confuse(
    write, report, widget
):
    for folder in ("widget", "2.0.0", "2.1.0"):
        write(f"{folder}/a.yaml", BUSY)
    assert report(*jump("widget", "2.0.0", "2.1.0"), *widget)["upgrades"][0]["verdict"] == "safe"


def test_a_component_before_files_picks_its_pins(write, report):
    pins = "releases: [{chart: a, version: %s}, {chart: b, version: %s}]"
    old, new = (write(f"{v}.yaml", pins % (v, v)) for v in "12")
    assert [each["component"] for each in report(*jump("b", old, new))["upgrades"]] == ["b"]


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ("--from 1.0.0 --to 2.0.0", "name the component"),
        ("--from 1.0.0 --to 2.0.0 m/", "name the component"),
        ("--from old --to nwe m", "nwe: no such file"),
        ("--from old --to old typo", "typo is neither a path"),
        ("a --from 1.0.0 --to 2.0.0 gone.yaml", "gone.yaml: no such file"),
        ("--from - --to -", "only once"),
    ],
)
def test_usage_errors_name_their_cause(args, complaint, write, run):
    write("old/h.yaml", "releases: []")
    write("m/w.yaml", BUSY)
    with pytest.raises(UsageError, match=complaint):
        run("upgrade", *args.split())


def test_exit_codes_and_standard_input(cli, write, widget):
    new = write("h.yaml", "releases: [{chart: widget, version: 2.1.0}]")
    listed = '[{"name": "a", "revision": "1", "chart": "widget-%s"}]'
    command = ("upgrade", "--from", "-", "--to", new, *widget)
    assert cli(*command, stdin=listed % "2.0.0").returncode == 0
    assert cli(*command, stdin=listed % "1.0.0").returncode == 1
    assert cli(*command, stdin="[]").returncode == 0
    assert cli(*command, stdin="").returncode == 2
    assert cli(*command, "--deployer", "fluxx").returncode == 2


def test_the_config_gives_records_and_ignores(widget, write, report):
    write("w.yaml", "apiVersion: a.io/v1\nkind: Widget\nstatus: {phase: Busy}\n")
    jump = ("upgrade", "widget", "--from", "1.0.0", "--to", "2.0.0", "w.yaml")
    write(".policycheck.yaml", "policies: [records]\nselect: [dynamo]\n")
    assert [each["rule"] for each in report(*jump)["violations"]] == ["widget/busy"]
    assert report(*jump, "--no-config")["upgrades"][0]["reason"] == "no-record"
    write(".policycheck.yaml", "policies: [records]\nignore: [widget/busy]\n")
    assert report(*jump)["violations"] == []


def test_a_release_past_the_built_in_records_is_unknown_and_not_blocked(cli):
    done = cli("upgrade", "kubernetes", "--from", "1.60.0", "--to", "1.61.0", "--format", "json")
    assert [(e["verdict"], e["reason"]) for e in done.json["upgrades"]] == [
        ("unknown", "unknown-release")
    ]
