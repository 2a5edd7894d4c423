"""Export language.yaml, give the result to --policy, and compare with the rules themselves."""

from pathlib import Path

import pytest

import policycheck
from policycheck.engine.authoring.export.layout import laid_out
from policycheck.engine.authoring.export.policies import Exporter
from policycheck.engine.authoring.test.cases import read_cases
from policycheck.engine.authoring.test.runner import Bench
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import unparse
from policycheck.engine.commands.output.export import as_yaml
from policycheck.engine.documents.source import Source
from policycheck.engine.evaluation.verdicts import CANNOT_EVALUATE
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.settings import Options, Settings

pytestmark = pytest.mark.slow

POLICY = Path(__file__).with_name("language.yaml")
TESTS = POLICY.with_suffix(".test.yaml")
CASES = read_cases(Source(TESTS.name, TESTS.read_text(encoding="utf-8")))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The CRD and the exported policies, without the source's defaults and parts."""
    library = load_library([str(POLICY)])
    exporter = Exporter(library, Settings(library, Options()), lambda _: None)
    results = [exporter.export(each) for each in library.rule_files if each.startswith("language/")]
    assert [each.omissions for each in results if each.omissions] == []
    file = tmp_path_factory.mktemp("cluster") / "exported.yaml"
    crd = POLICY.read_text().rpartition("---\n")[2]
    file.write_text(f"{as_yaml(results)}---\n{crd}", encoding="utf-8")
    return file


def test_the_rules_do_what_their_tests_expect():
    assert [each.case.name for each in Bench().run(str(TESTS)) if not each.passed] == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_same_rules_fire_with_the_same_words(case, cluster):
    [(new, old, *_)] = case.examples
    ours, theirs = (
        policycheck.check_text(
            new.text, old=old and old.text, policies=file, select=name
        ).violations
        for file, name in ((POLICY, "language"), (cluster, "admission"))
    )
    told = {(each.rule.split(".")[1], each.severity): each.message for each in theirs}
    assert told.keys() == {(each.rule.split("/")[1], each.severity) for each in ours}
    for each in ours:
        message = told[each.rule.split("/")[1], each.severity]
        if each.message.startswith(CANNOT_EVALUATE):
            assert message.startswith(CANNOT_EVALUATE)
        else:
            assert " ".join(each.message.split())[:900] in message
            assert each.path in message


@pytest.mark.parametrize(
    "source",
    [
        "(a || b) && !(c && d) && (e ? f : g) && (h == i) == j",
        "(a ? b : c) ? (d ? e : f) : g ? h : i",
        "a - (b - c) + (d + e) * f + (g + h)",
        "(a + b).c.?d.all(x, (-x).e() || (!x).f() || !(!x))",
        "{a: b ? c : d, ?e: f || g, (h ? i : j): [k, ?l]}[m + n]",
    ],
)
def test_line_breaks_do_not_change_what_an_expression_means(source):
    long = "".join(char * 60 if char.isalpha() else char for char in source.replace("all", "\0"))
    tree = parse(long.replace("\0", "all"))
    assert unparse(parse(laid_out(tree))) == unparse(tree)
