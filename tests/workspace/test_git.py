"""Git gives the old state."""

import os

import pytest
from samples import crd_of

pytestmark = pytest.mark.slow

IMMUTABLE = "kubernetes/selector-immutable"
CRD = crd_of("Widget", "properties: {size: {type: integer}}")
WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: %s}\n%s\n"


def test_the_base_is_where_the_branch_left(cli, git, commit, write, deployment):
    write("a.yaml", deployment("one"))
    write("broken.yaml", deployment(name="Broken"))
    commit()
    git("branch", "topic")
    write("a.yaml", deployment("later"))
    commit()
    git("switch", "-q", "topic")
    write("a.yaml", deployment("two"))
    commit()
    done = cli("--base", "main")
    assert done.returncode == 1
    assert f"a.yaml:7:24: error[{IMMUTABLE}]" in done.stdout
    assert 'was "one" (main:a.yaml:7:24)' in done.stdout
    assert "1 resource in 1 file: 1 error" in done.stdout


@pytest.mark.parametrize(
    ("before", "after", "is_update"),
    [
        ("app/a.yaml", "app/b.yaml", True),
        ("app/a.yaml", "apps/web/all.yml", True),
        ("dev/a.yaml", "envs/development/a.yaml", True),
        ("dev/a.yaml", "prod/a.yaml", False),
        ("a.yaml", 'a "b"\tü*.yaml', True),
    ],
)
def test_a_moved_object(found, commit, write, deployment, before, after, is_update):
    write(before, deployment("one"))
    commit()
    os.remove(before)
    write(after, deployment("two"))
    assert found("--base", "HEAD") == [(after, 7, IMMUTABLE)] * is_update


def test_namesakes_keep_to_their_own_folders(found, git, commit, write, deployment):
    for region in ("east", "west"):
        write(f"{region}/a.yaml", deployment(region))
    commit()
    write("north/a.yaml", deployment("north"))
    write("east/a.yaml", deployment("east", tag="2"))
    assert found("--base", "HEAD") == []
    os.mkdir("regions")
    git("mv", "east", "west", "regions")
    os.remove("north/a.yaml")
    assert found("--base", "HEAD") == []


def test_staged_reads_the_index(found, git, commit, write, deployment):
    write("a.yaml", deployment("one"))
    commit()
    write("a.yaml", deployment("two"))
    assert found("--staged") == []
    git("add", "-A")
    write("a.yaml", deployment("one"))
    assert found("--staged") == [("a.yaml", 7, IMMUTABLE)]
    assert found("--base", "HEAD") == []


@pytest.mark.parametrize("flags", [["--staged"], ["--base", "HEAD"], ["--pre-commit", "a.yaml"]])
def test_a_first_commit(found, git, write, deployment, flags):
    write("a.yaml", deployment(name="Bad"))
    git("add", "-A")
    assert [line for _, line, _ in found(*flags)] == [4]


def test_a_subfolder_of_a_worktree(found, git, commit, write, deployment):
    write("k8s/a.yaml", deployment("one"))
    write("other/a.yaml", deployment("one"))
    commit()
    git("worktree", "add", "-q", "second")
    write("second/k8s/a.yaml", deployment("two"))
    write("second/other/a.yaml", deployment("two"))
    assert found("--base", "main", cwd="second/k8s") == [("a.yaml", 7, IMMUTABLE)]
    assert found("--base", "main", "second/k8s") == [("second/k8s/a.yaml", 7, IMMUTABLE)]


def test_a_shallow_clone_says_how_to_fetch(cli, git, commit, tmp_path):
    commit()
    git("switch", "-qc", "topic")
    commit()
    git("clone", "-q", "--depth=1", tmp_path.as_uri(), "shallow")
    done = cli("--base", "origin/main", cwd="shallow")
    assert done.returncode == 2 and "git fetch --unshallow" in done.stderr
    git("-C", "shallow", "fetch", "-q", "--depth=1", "origin", "main:refs/remotes/origin/main")
    done = cli("--base", "origin/main", cwd="shallow")
    assert done.returncode == 2 and "no commit in common" in done.stderr


def test_what_git_cannot_give(cli, commit):
    commit()
    assert 'no revision "mian"' in cli("--base", "mian").stderr
    assert cli("--base=--all").returncode == 2
    assert "--old" in cli("-", "--base", "HEAD").stderr


@pytest.mark.parametrize(
    ("mark", "is_recreated"),
    [
        ("# policycheck: recreate -- it holds no state", True),
        ("annotations: {policycheck/recreate: 'true'}", True),
        ("annotations: {argocd.argoproj.io/sync-options: 'Force=true, Replace=true'}", True),
        ("annotations: {argocd.argoproj.io/sync-options: Replace=true}", False),
        ("annotations: {argocd.argoproj.io/hook: PreSync}", True),
        ("annotations: {helm.sh/hook: pre-upgrade}", True),
        ("annotations: {kustomize.toolkit.fluxcd.io/force: Enabled}", True),
        ("labels: {kustomize.toolkit.fluxcd.io/force: enabled}", True),
        ("annotations: {kustomize.toolkit.fluxcd.io/force: 'true'}", False),
    ],
)
def test_a_recreated_object_may_change(found, commit, write, deployment, mark, is_recreated):
    write("a.yaml", deployment("one"))
    commit()
    write("a.yaml", deployment("two").replace("  name: web\n", f"  name: web\n  {mark}\n"))
    assert found("--base", "HEAD") == [("a.yaml", 8, IMMUTABLE)] * (not is_recreated)


def test_an_old_state_that_does_not_parse_is_told(found, commit, write, deployment):
    write("a.yaml", deployment("one") + "oops: [\n")
    commit()
    write("a.yaml", deployment("two"))
    assert found("--base", "HEAD") == [("a.yaml", 1, "yaml/old-syntax")]


def test_the_hook_sees_crds_policies_and_neighbours(found, commit, write, policy):
    write("crds/widget.yaml", CRD)
    rules = """
        rules:
          - id: peer
            match: {kind: Widget}
            at: metadata.name
            assert: self == 'hub' || lookup('example.com', 'Widget', '', 'hub').hasValue()
    """
    policy(rules, "rules/own.yaml")
    write("app/hub.yaml", WIDGET % ("hub", "size: 1"))
    write("app/old.yaml", WIDGET % ("old", "size: big"))
    commit()
    write("app/new.yaml", WIDGET % ("new", "sise: 1"))
    assert found("--pre-commit", "app/new.yaml") == [("app/new.yaml", 4, "crd/unknown-field")]
    write("app/hub.yaml", WIDGET % ("hub2", "size: 1"))
    assert ("app/old.yaml", 3, "own/peer") in found("--pre-commit", "app/hub.yaml")


def test_a_crowded_folder_is_read_as_rules_ask(found, commit, write, policy):
    is_there = "lookup('example.com', 'Widget', '', self).hasValue()"
    policy(f'rules: [{{id: r, at: peer, assert: "{is_there}"}}]')
    for number in range(600):
        write(f"app/{number}.yaml", WIDGET % (f"w{number}", ""))
    write("other/far.yaml", WIDGET % ("far", ""))
    commit()
    write("app/a.yaml", WIDGET % ("a", "peer: w599"))
    write("app/b.yaml", WIDGET % ("b", "peer: far"))
    write("app/c.yaml", WIDGET % ("c", "peer: gone"))
    assert found("--base", "HEAD") == [("app/c.yaml", 4, "own/r")]


def test_the_hook_compares_a_push_with_its_start(found, git, commit, write, deployment):
    write("a.yaml", deployment("one"))
    commit()
    write("a.yaml", deployment("two"))
    commit()
    assert found("--pre-commit", "a.yaml") == []
    pushed = {"PRE_COMMIT_FROM_REF": git("rev-parse", "HEAD~").stdout.strip()}
    assert found("--pre-commit", "a.yaml", env=pushed) == [("a.yaml", 7, IMMUTABLE)]


def test_a_word_in_a_name_is_no_stage(found, commit, write, deployment):
    write("prod/test-runner.yaml", deployment("one"))
    commit()
    os.remove("prod/test-runner.yaml")
    write("prod/runner.yaml", deployment("two"))
    assert found("--base", "HEAD") == [("prod/runner.yaml", 7, IMMUTABLE)]


def test_nothing_moves_into_an_unchanged_file(found, commit, write, deployment):
    write("eu/a.yaml", deployment("one"))
    write("us/a.yaml", deployment("two"))
    commit()
    os.remove("eu/a.yaml")
    assert found("--pre-commit", "us/a.yaml") == []


@pytest.mark.parametrize("replicas", [1, 2])
def test_a_patch_that_stays_does_not_hide_a_move(found, commit, write, deployment, replicas):
    patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: %d}"
    write("app/a.yaml", deployment("one"))
    write("app/patch.yaml", patch % 1)
    commit()
    os.remove("app/a.yaml")
    write("app/base/a.yaml", deployment("two"))
    write("app/patch.yaml", patch % replicas)
    write("app/kustomization.yaml", "resources: [base/a.yaml]\npatches: [{path: patch.yaml}]")
    assert found("--base", "HEAD") == [("app/base/a.yaml", 7, IMMUTABLE)]


@pytest.mark.parametrize("old", ["live/a.yaml", "live"])
def test_an_old_state_inside_the_checked_folder(found, write, deployment, old):
    write("live/a.yaml", deployment("one"))
    write("app/a.yaml", deployment("two"))
    assert found(".", "--old", old) == [("app/a.yaml", 7, IMMUTABLE)]


def test_a_pin_outside_the_paths_is_not_the_old_state_of_a_new_one(found, commit, write):
    chart = "apiVersion: v2\nname: a\ndependencies: [{name: nodewright-operator, version: %s}]"
    write("eu/Chart.yaml", chart % "0.17.1")
    commit()
    write("eu/Chart.yaml", chart % "0.19.0")
    write("us/Chart.yaml", chart % "0.20.0")
    assert found("--base", "HEAD", "us") == []
    assert found("--base", "HEAD") == [("eu/Chart.yaml", 3, "upgrade/manual")]


@pytest.mark.parametrize("path", ["link", "link/a.yaml", "link.yaml", "outer", "../elsewhere"])
def test_links_lead_to_the_history_of_their_targets(found, git, commit, write, deployment, path):
    os.mkdir("repo")
    os.chdir("repo")
    git("init", "-q")
    write(os.path.abspath("app/a.yaml"), deployment("one"))
    os.mkdir("outer")
    for target, link in [
        ("app", "link"),
        ("app/a.yaml", "link.yaml"),
        ("../app", "outer/inner"),
        ("repo/app", "../elsewhere"),
    ]:
        os.symlink(target, link)
    commit()
    write(os.path.abspath("app/a.yaml"), deployment("two"))
    ((file, line, rule),) = found("--base", "HEAD", path)
    assert (os.path.samefile(file, "app/a.yaml"), line, rule) == (True, 7, IMMUTABLE)


def test_paths_without_this_history_are_refused(cli, git, commit, write, deployment):
    write(".gitignore", "out\nsub")
    write("a.yaml", deployment())
    commit()
    write("out/a.yaml", deployment())
    write("sub/a.yaml", deployment())
    git("init", "-q", "sub")
    for paths, words in [(["out"], "git ignores out"), ([".", "sub"], "different git repo")]:
        done = cli("--base", "HEAD", *paths)
        assert done.returncode == 2
        assert words in done.stderr


@pytest.mark.parametrize("flags", [["--staged"], ["--base", "main"], ["--pre-commit", "a.yaml"]])
def test_a_merge_answers_only_for_itself(found, git, commit, write, deployment, flags):
    write("a.yaml", deployment("one"))
    commit()
    git("branch", "topic")
    write("a.yaml", deployment("two"))
    commit()
    git("switch", "-q", "topic")
    write("a.yaml", deployment("one", tag="2"))
    commit()
    git("merge", "--no-commit", "main")
    assert found(*flags) == []
    write("a.yaml", deployment("three"))
    git("add", "-A")
    assert found(*flags) == [("a.yaml", 7, IMMUTABLE)]


def test_a_policy_that_does_not_parse_stops_the_check(cli, commit, write, deployment):
    write("rules/p.yaml", "apiVersion: policycheck/v1\nkind: Policy\nname: p\nrules: [")
    commit()
    write("a.yaml", deployment())
    done = cli("--base", "HEAD")
    assert done.returncode == 2
    assert "rules/p.yaml:" in done.stderr


def test_what_deleting_and_renaming_cause_in_neighbours(found, git, commit, write):
    write(
        "rules/p.yaml",
        """
        apiVersion: policycheck/v1
        kind: Policy
        name: p
        match: {kind: Widget}
        rules:
          - {id: needs, assert: "lookup('', 'ConfigMap', '', 'a').hasValue()"}
          - {id: rival, assert: "!lookup('', 'ConfigMap', '', 'a').hasValue()"}
        """,
    )
    write("app/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}")
    write("app/w.yaml", WIDGET % ("w", ""))
    commit()
    git("mv", "app/a.yaml", "app/b.yaml")
    assert found("--staged") == []
    git("rm", "-qf", "app/b.yaml")
    assert found("--staged") == [("app/w.yaml", 1, "p/needs")]


def test_a_range_is_no_base(cli, commit):
    commit()
    assert "not the range" in cli("--base", "main...HEAD").stderr


APPLICATION = """\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: nodewright}}
spec:
  source: {{chart: nodewright, targetRevision: {version}, repoURL: example.com/charts}}
  project: default
  destination: {{name: in-cluster}}
"""
SKYHOOK = "apiVersion: skyhook.nvidia.com/v1alpha1\nkind: Skyhook\nmetadata: {name: tune}\n"


@pytest.mark.parametrize(
    ("pin", "other_pin", "own", "foreign"),
    [
        ("east/apps/pin.yaml", "west/apps/pin.yaml", "east/nodes/s.yaml", "west/nodes/s.yaml"),
        ("clusters/prod/pin.yaml", "clusters/dev/pin.yaml", "apps/base/s.yaml", "apps/dev/s.yaml"),
    ],
)
def test_a_bump_runs_its_record_on_the_unchanged_files_of_its_cluster(
    write, commit, found, pin, other_pin, own, foreign
):
    for name in (pin, other_pin):
        write(name, APPLICATION.format(version="v0.17.1"))
    for name in (own, foreign):
        write(name, SKYHOOK)
    write(f"{own}.yml", f"# policycheck: ignore nodewright-upgrade/rename -- later\n{SKYHOOK}")
    commit()
    write(pin, APPLICATION.format(version="v0.19.0"))
    expected = {(pin, 5, "upgrade/manual"), (own, 1, "nodewright-upgrade/rename")}
    assert set(found("--base", "HEAD")) == set(found("--pre-commit", pin)) == expected


def test_a_record_does_not_repeat_what_the_pack_says(write, commit, found):
    write("pin.yaml", APPLICATION.format(version="v0.17.1"))
    commit()
    write("pin.yaml", APPLICATION.format(version="v0.19.0"))
    write("s.yaml", SKYHOOK)
    assert found("--base", "HEAD")[1:] == [("s.yaml", 1, "nodewright/legacy-api")]
    alone = found("--base", "HEAD", "--ignore", "nodewright")
    assert alone[1:] == [("s.yaml", 1, "nodewright-upgrade/rename")]


def test_pins_do_not_pair_across_stages(git, write, commit, found):
    write("dev/pin.yaml", APPLICATION.format(version="v0.17.1"))
    commit()
    git("rm", "dev/pin.yaml")
    write("prod/pin.yaml", APPLICATION.format(version="v0.20.0"))
    assert found("--base", "HEAD") == []


def test_a_chart_and_its_lock_may_change_in_separate_commits(write, commit, found):
    chart = "apiVersion: v2\nname: all\nversion: 1.0.0\n"
    pin = "dependencies:\n- name: nodewright\n  version: {}\n"
    write("Chart.yaml", chart + pin.format("v0.17.1"))
    write("Chart.lock", pin.format("v0.17.1"))
    commit()
    write("Chart.yaml", chart + pin.format("v0.19.0"))
    assert found("--base", "HEAD") == [("Chart.yaml", 6, "upgrade/manual")]
    write("Chart.yaml", chart + pin.format("v0.19.0 # policycheck: acknowledge manual v0.19.0"))
    commit()
    write("Chart.lock", pin.format("v0.19.0"))
    assert found("--base", "HEAD") == found("--pre-commit", "Chart.lock") == []


def test_a_changed_crd_judges_its_objects_in_other_folders(write, commit, found):
    crd = crd_of("Gear", "properties: {FIELD: {type: integer}}")
    gear = "apiVersion: example.com/v1\nkind: Gear\nmetadata: {name: a}\nteeth: 3\nstale: 1\n"
    write("crds/gear.yaml", crd.replace("FIELD", "teeth"))
    write("apps/gear.yaml", gear)
    commit()
    write("crds/gear.yaml", crd.replace("FIELD", "cogs"))
    expected = [
        ("apps/gear.yaml", 4, "crd/unknown-field"),
        ("crds/gear.yaml", 16, "crd-upgrade/breaking-change"),
    ]
    assert found("--base", "HEAD") == found("--pre-commit", "crds/gear.yaml") == expected


def test_a_rule_for_some_files_holds_from_any_folder(git, write, policy, found, deployment):
    rule = 'rules: [{id: r, match: {kind: Deployment, files: "prod/**"}, assert: "false"}]'
    policy(rule)
    write("prod/web.yaml", deployment())
    write("dev/web.yaml", deployment())
    assert found(".", "../dev", "-p", "../own.yaml", cwd="prod") == [("web.yaml", 1, "own/r")]
