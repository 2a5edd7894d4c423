"""The parts of tools/agreement that need no server."""

import json
from random import Random

import pytest
from agreement import checkers, figures, manifests, recording
from agreement.checkers import Error
from agreement.cluster import Refusal
from agreement.figures import Judged, Tally
from agreement.mutations import Mutator
from agreement.patches import PatchError, has_namesakes, merge_patch, strategic_patch
from agreement.shapes import UNKNOWN, Shape
from agreement.trials import Trial

import policycheck
from policycheck.engine.documents.values import parse_yaml

SEEDS = list(manifests.objects_under([manifests.SEEDS]))
BY_NAME = {"x-kubernetes-patch-merge-key": "name", "items": {}}
SPEC = Shape(
    {
        "properties": {
            "env": BY_NAME | {"x-kubernetes-patch-strategy": "merge"},
            "volumes": BY_NAME | {"x-kubernetes-patch-strategy": "merge,retainKeys"},
            "finalizers": {"x-kubernetes-patch-strategy": "merge"},
            "selector": {"x-kubernetes-patch-strategy": "replace"},
        }
    },
    {},
)
A, B = {"name": "a"}, {"name": "b"}
INVALID = Refusal(422, 'Service "web" is invalid: spec.ports[0].port: Invalid value: 0: too low')
ERROR = Error("kubernetes/some-rule", "wrong")


def trial(new=None, old=None, refusal=None, is_custom=False):
    return Trial(new or {"kind": "Service"}, old, ["drop spec"], is_custom, refusal)


def mutants(seed, count):
    mutator = Mutator([(each, UNKNOWN) for each in SEEDS], Random(seed))
    return [mutator.mutate(SEEDS[at % len(SEEDS)], UNKNOWN) for at in range(count)]


def test_the_seeds_pass(tmp_path):
    check = checkers.policycheck([], tmp_path)
    assert len(SEEDS) > 60
    assert check([trial(seed) for seed in SEEDS]) == [[]] * len(SEEDS)


def test_inputs_that_share_a_run_keep_their_own_old_objects(tmp_path):
    frozen = next(seed for seed in SEEDS if seed["metadata"]["name"] == "frozen")
    changed = frozen | {"data": {"release": "2"}}
    trials = [trial(changed, frozen), trial(changed, changed), trial(changed), trial({"a": 1})]
    assert list(map(bool, checkers.policycheck([], tmp_path)(trials))) == [True, False, False, True]


def test_a_random_seed_decides_the_mutants_and_leaves_the_manifests_alone():
    before = json.dumps(SEEDS)
    assert mutants(1, 50) == mutants(1, 50) != mutants(2, 50)
    assert json.dumps(SEEDS) == before


def test_policycheck_reads_the_values_that_the_server_is_sent():
    awkward = {"on": ["yes", "N", "1.10", "0755", "null", "", "a: b", " x", "é\n", [], {}, [[1]]]}
    for obj in [awkward, *(mutant for mutant, _ in mutants(3, 300))]:
        assert parse_yaml(manifests.as_yaml(obj)).value == obj


def test_a_field_is_added_from_the_schema_but_never_generate_name():
    fields = {"name": {}, "generateName": {"type": "string"}, "policy": {"enum": ["Keep"]}}
    shape = Shape({"properties": fields}, {})
    mutator = Mutator([], Random(1))
    made = [mutator.mutate(A | {"size": 1}, shape)[0] for _ in range(200)]
    assert A | {"size": 1, "policy": "Keep"} in made
    assert not any("generateName" in each for each in made)


@pytest.mark.parametrize(
    ("last", "new", "patch"),
    [
        ({"a": 1, "b": 1}, {"a": True}, {"a": True, "b": None}),
        ({"args": [1, 2]}, {"args": [1]}, {"args": [1]}),
        ({"selector": {"a": 1, "b": 1}}, {"selector": {"a": 1}}, {"selector": {"a": 1}}),
        ({"env": [A, B]}, {"env": [A, B]}, {}),
        ({"env": [A, B]}, {"env": [B, A]}, {"$setElementOrder/env": [B, A]}),
        ({"env": [A]}, {"env": [A, A]}, {"env": [A], "$setElementOrder/env": [A, A]}),
        (
            {"env": [A]},
            {"env": [B]},
            {"env": [B, A | {"$patch": "delete"}], "$setElementOrder/env": [B]},
        ),
        (
            {"volumes": [A | {"nfs": {}}]},
            {"volumes": [A | {"csi": {}}]},
            {
                "volumes": [A | {"nfs": None, "csi": {}, "$retainKeys": ["csi", "name"]}],
                "$setElementOrder/volumes": [A],
            },
        ),
        (
            {"finalizers": ["a", "b"]},
            {"finalizers": ["a"]},
            {"$deleteFromPrimitiveList/finalizers": ["b"], "$setElementOrder/finalizers": ["a"]},
        ),
    ],
)
def test_strategic_patches_leave_what_only_the_cluster_set(last, new, patch):
    assert strategic_patch(last, new, last | {"defaulted": 1}, SPEC) == patch


@pytest.mark.parametrize("item", [{"value": "x"}, None, "a=b"])
def test_an_item_without_its_merge_key_stops_kubectl(item):
    with pytest.raises(PatchError):
        strategic_patch({"env": [A]}, {"env": [A, item]}, {"env": [A]}, SPEC)


def test_items_that_share_a_merge_key_are_left_to_kubectl():
    assert has_namesakes({"env": [A, B, A | {"value": "x"}]}, SPEC)
    assert not has_namesakes({"env": [A, B, None], "args": [A, A]}, SPEC)


def test_a_custom_resource_gets_a_merge_patch():
    last = {"spec": {"gone": 1, "env": [A, B], "same": 1}}
    new = {"spec": {"env": [A], "same": 1, "empty": {}}}
    stored = {"spec": last["spec"] | {"defaulted": 1}}
    assert merge_patch(last, new, stored) == {"spec": {"gone": None, "env": [A], "empty": {}}}


def test_misses_and_false_alarms_are_counted_apart():
    results = [
        Judged(trial(refusal=INVALID), [ERROR]),
        Judged(trial(refusal=INVALID), []),
        Judged(trial(old=A), [ERROR]),
        Judged(trial(old=A), []),
    ]
    assert list(figures.table(results))[2:5] == [
        "| Built-in kinds, creates | 2 | 1 | 50.00% | 0 | 0 |",
        "| Built-in kinds, updates | 0 | 0 |  | 2 | 1 |",
        "| All | 2 | 1 | 50.00% | 2 | 1 |",
    ]
    assert [line for line in figures.causes(results) if not line.startswith(" ")] == [
        "1 x miss: ports[_].port: Invalid value: _ too low",
        "1 x false alarm: kubernetes/some-rule",
    ]


def test_the_target_takes_enough_catches_and_no_false_alarm():
    assert Tally(100, 99, 50, 0).meets(99)
    assert not Tally(100, 98, 50, 0).meets(99)
    assert not Tally(100, 100, 50, 1).meets(99)
    assert not Tally(0, 0, 50, 0).meets(99)


def test_an_operators_error_is_neither_a_false_alarm_nor_a_catch(tmp_path):
    cluster = {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": A, "spec": {}}
    assert policycheck.check_text(json.dumps(cluster)).fails()
    check = checkers.policycheck([], tmp_path)
    assert check([trial(cluster), trial(cluster, refusal=INVALID)]) == [[], []]


def test_a_recording_gives_back_its_trials(tmp_path):
    kept = recording.Recording({"seed": 1}, [trial(), trial(old=A, refusal=INVALID)])
    kept.save(tmp_path / "run.jsonl")
    loaded = recording.load(tmp_path / "run.jsonl")
    assert loaded == kept and loaded.trials[1].refusal.status == 422
