from itertools import pairwise

import pytest

from policycheck.engine.model.versions import RangeError, comparable, parse_range
from policycheck.engine.upgrades.matcher import judge_versions
from policycheck.engine.upgrades.records import read_record

RENAME = ["<2.0.0 -> >=2.0.0 <=2.1.0 manual", ">=2.0.0 <2.1.0 -> =2.1.0 safe"]
CHAIN = [">=1.0.0 <2.0.0 -> >=2.0.0 <3.0.0 manual", ">=2.0.0 <3.0.0 -> =3.0.0 manual"]
DETOUR = ["<1.5.0 -> =2.0.0 blocked", ">=1.5.0 <2.0.0 -> =2.0.0 safe"]
WALL = ["<2.0.0 -> >=2.0.0 <3.0.0 safe", ">=2.0.0 <3.0.0 -> =3.0.0 blocked"]


def transitions(lines):
    written = []
    for line in lines:
        origins, rest = line.split(" -> ")
        targets, verdict = rest.rsplit(" ", 1)
        written.append({"from": origins, "to": targets, "verdict": verdict, "summary": line})
    return read_record({"upgrades": written}).transitions


@pytest.mark.parametrize(
    ("record", "source", "target", "expected"),
    [
        (RENAME, "v1.0.0", "v2.1.0", "manual recorded"),
        (RENAME, "2.0.0-rc.1", "2.0.0", "manual recorded"),
        (RENAME, "2.0.0", "2.1.0+b7", "safe recorded"),
        (RENAME, "2.0.0", "2.0.1", "unknown no-boundary-crossed"),
        (RENAME, "2.0.0+a", "2.0.0+b", "unknown no-boundary-crossed"),
        (RENAME, "2.1.0", "2.0.0", "unknown downgrade"),
        (RENAME, "main", "2.0.0", "unversioned not-comparable"),
        (RENAME, "1.0.0", "2.2.0", "blocked beyond-record-ceiling 2.1.0"),
        (RENAME, "2.1.0", "2.2.0", "blocked beyond-record-ceiling 2.1.0"),
        (RENAME, "v2.5.0", "2.6.0", "blocked beyond-record-ceiling 2.5.0"),
        (CHAIN, "1.0.0", "3.0.0", "blocked multiple-boundaries <3.0.0"),
        (CHAIN, "0.9.0", "3.0.0", "blocked undefined-origin <2.0.0"),
        (DETOUR, "1.0.0", "2.0.0", "blocked recorded <2.0.0"),
        (DETOUR, "1.5.0", "2.0.0", "safe recorded"),
        (WALL, "1.0.0", "3.0.0", "blocked record-blocks <3.0.0"),
        (["<=2.0.0 -> >2.0.0 <=2.1.0 blocked"], "1.0.0", "2.0.1", "blocked recorded 2.0.0"),
        ([], "1.0.0", "1.0.1", "unknown no-record"),
    ],
)
def test_verdict_reason_and_stop(record, source, target, expected):
    got = judge_versions(transitions(record), source, target)
    assert " ".join(str(each) for each in (got.verdict, got.reason, got.stop) if each) == expected
    assert (got.guidance is not None) == (got.reason == "recorded")


def test_versions_are_ordered_by_semver_precedence():
    ordered = ["1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.8", "1.0.0-a.12", "v1.0.0", "24.09.0"]
    assert all(a < b for a, b in pairwise(map(comparable, ordered)))


@pytest.mark.parametrize(
    "text",
    ["", "main", "1.2", "1.x", "^1.2.3", "V1.2.3", "vv1.2.3", "1.2.3.4", "1.2.3-01", "1.2.3\n"]
    + ["1.2.3+", "2024-01-15", "\u0661.2.3", "9" * 5000 + ".0.0"],
    ids=lambda text: ascii(text[:12]),
)
def test_what_is_no_full_version_is_not_comparable(text):
    assert comparable(text) is None


@pytest.mark.parametrize(
    "text",
    [" ", "<1.0.0 || >2.0.0", "1.0.0 - 2.0.0", "~1.2.0", "!=1.2.0", "==1.2.0", "=>1.2.0", "<1.2"]
    + ["1.2.x", "*", "<=1.2.0+b7", ">1.0.0 >=1.1.0", "=1.2.0 <2.0.0", "<2.0.0 <3.0.0", ">="],
)
def test_a_range_is_one_plain_interval(text):
    with pytest.raises(RangeError):
        parse_range(text)


def test_a_space_after_the_operator_gets_its_repair():
    with pytest.raises(RangeError) as refused:
        parse_range(">= 1.4.0")
    assert refused.value.help == "Write >=1.4.0."
