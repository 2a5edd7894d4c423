"""The built-in packs lint clean, pass their tests, and have both examples for every rule."""

import os

import pytest

from policycheck.engine.authoring.test.runner import Bench, find_tests
from policycheck.engine.policy.files import BUILT_IN_FOLDER

PACKS = sorted(each.name for each in os.scandir(BUILT_IN_FOLDER) if each.is_dir())


@pytest.mark.parametrize("pack", PACKS)
def test_rule_tests_pass_and_show_each_rule_failing_and_passing(pack):
    folder, bench = os.path.join(BUILT_IN_FOLDER, pack), Bench()
    results = [result for test in find_tests([folder]) for result in bench.run(test)]
    failed = [(r.file, r.case.name, r.missing, r.unexpected) for r in results if not r.passed]
    assert failed == []
    assert [(gap.rule, gap.lacks) for _, gap in bench.gaps([folder])] == []


@pytest.mark.slow
def test_the_packs_lint_clean(cli):
    report = cli("lint", BUILT_IN_FOLDER, "--format", "json").json
    assert report["violations"] == [] and report["summary"]["files"] > len(PACKS)
