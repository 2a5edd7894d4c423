"""Seeded random records, held to what the matcher promises for every jump on a small grid."""

import random
from functools import cache
from itertools import combinations, pairwise

import pytest

from policycheck.engine.model.versions import AT, Point, comparable
from policycheck.engine.upgrades.matcher import judge, route
from policycheck.engine.upgrades.records import read_record
from policycheck.engine.upgrades.wellformed import record_findings

# Ranges end at whole majors, so N.5.0 is a release between any two ends.
GRID = [Point(comparable(f"{major}.{minor}.0")) for major in range(7) for minor in (0, 5)]
JUMPS = list(combinations(GRID, 2))
SEEDS = range(40)


def random_transition(dice, number):
    floor = dice.randint(2, 5)
    end = dice.choice([floor, floor, dice.randint(1, floor)])
    start = dice.choice(["", f"{dice.choice(['>=', '>=', '>'])}{dice.randint(0, end)}.0.0 "])
    ceiling = min(floor + dice.choice([0, 0, 1, 1, 2]), 6)
    above, below = dice.choice([">=", ">=", ">"]), dice.choice(["<", "<="])
    verdict = dice.choice(["safe", "safe", "manual", "manual", "blocked"])
    steps = [{"steps": [{"id": "prepare", "description": "Prepare."}]}]
    return {
        "from": f"{start}{dice.choice(['<', '<', '<='])}{end}.0.0",
        "to": f"{above}{floor}.0.0 {below}{ceiling}.0.0",
        "verdict": verdict,
        "summary": f"Transition {number}.",
        **({"verifiedBy": "A test."} if verdict == "safe" else {"stepsByDeployer": steps}),
    }


@cache
def well_formed_transitions(seed):
    dice = random.Random(seed)
    written = []
    while len(written) < 1 + seed % 5:
        longer = [*written, random_transition(dice, len(written))]
        if not list(record_findings({"component": "widget", "upgrades": longer})):
            written = longer
    return read_record({"upgrades": written}).transitions


@cache
def judgements(seed):
    return {jump: judge(well_formed_transitions(seed), *jump) for jump in JUMPS}


def release_at(stop):
    return stop if stop.side == AT else max(point for point in GRID if point < stop)


def test_the_random_records_reach_every_reason():
    assert {each.reason for seed in SEEDS for each in judgements(seed).values()} == {
        "recorded",
        "no-boundary-crossed",
        "beyond-record-ceiling",
        "record-blocks",
        "undefined-origin",
        "multiple-boundaries",
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_transitions_never_matters(seed):
    transitions = well_formed_transitions(seed)
    for reordered in (transitions[::-1], random.Random(seed).sample(transitions, len(transitions))):
        assert {jump: judge(reordered, *jump) for jump in JUMPS} == judgements(seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stop_is_the_furthest_move_that_is_not_blocked(seed):
    judged = judgements(seed)
    for (source, target), judgement in judged.items():
        assert (judgement.stop is not None) == (judgement.verdict == "blocked")
        if judgement.stop:
            allowed = [
                point
                for point in GRID
                if source < point < target and judged[source, point].verdict != "blocked"
            ]
            assert release_at(judgement.stop) == max([source, *allowed])


@pytest.mark.parametrize("seed", SEEDS)
def test_going_further_never_skips_work_or_a_block(seed):
    judged = judgements(seed)
    for (source, target), near in judged.items():
        passed = {each.guidance.verdict for each in near.crossed}
        for far in (judged[source, point] for point in GRID if point > target):
            assert far.verdict != "unknown" or near.verdict == "unknown"
            assert far.verdict == "blocked" or "blocked" not in passed
            assert far.verdict != "safe" or passed <= {"safe"}
            if near.verdict == far.verdict == "manual":
                assert near.guidance == far.guidance


@pytest.mark.parametrize("seed", SEEDS)
def test_only_a_record_that_starts_from_the_source_grants_safe(seed):
    for (source, target), judgement in judgements(seed).items():
        if judgement.verdict == "safe":
            granting = [t for t in well_formed_transitions(seed) if t.guidance.verdict == "safe"]
            assert any(each.origins.holds(source) for each in granting)
            assert any(each.floor < target < each.ceiling for each in granting)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_is_a_chain_that_is_blocked_only_where_it_ends(seed):
    for source, target in JUMPS:
        hops = route(well_formed_transitions(seed), source, target)
        assert (hops[0].source, hops[-1].target) == (source, target)
        assert all(hop.source < hop.target for hop in hops)
        assert all(a.target == b.source for a, b in pairwise(hops))
        assert all(hop.judgement.verdict != "blocked" for hop in hops[:-1])
        assert hops[-1].judgement.stop in (None, hops[-1].source)
