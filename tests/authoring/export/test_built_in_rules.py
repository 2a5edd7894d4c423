"""Each built-in rule that can be exported judges its own tests as its admission policy does.

All packs take minutes, so only a sample runs unless POLICYCHECK_TEST_ALL is set.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

import pytest

from policycheck.engine.authoring.export.policies import Exporter
from policycheck.engine.authoring.test.cases import read_cases
from policycheck.engine.check.checker import Checker
from policycheck.engine.commands.output.export import as_yaml
from policycheck.engine.documents.source import Source
from policycheck.engine.policy.files import BUILT_IN_FOLDER
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.settings import Options, Settings
from policycheck.engine.workspace.texts import workspace_of

pytestmark = pytest.mark.slow

TESTS = sorted(Path(BUILT_IN_FOLDER).glob("*/*.test.yaml"))
if not os.environ.get("POLICYCHECK_TEST_ALL"):
    TESTS = [each for each in TESTS if each.name.partition(".")[0] in ("house", "graph", "groups")]
# A server refuses such an object before any admission policy sees it.
MISSHAPEN = ("field-type", "required-field")
SEVERITIES = {"error": "Deny", "warning": "Warn"}


def keeps_its_version(example):
    """A server converts the old object to the version of the new one, and policycheck cannot."""
    documents = filter(None, (example.document, example.old))
    return (
        len({v for each in documents for v in re.findall(r"(?m)^apiVersion: (\S+)", each.text)}) < 2
    )


def examples_by_settings(test_file):
    grouped = defaultdict(list)
    for case in read_cases(Source(str(test_file), test_file.read_text())):
        if not case.files:
            settings = (tuple(case.params.items()), tuple(case.components.items()))
            grouped[settings] += filter(keeps_its_version, case.examples)
    return grouped


def compare(test_file, folder):
    """Yield a place, and the rules that fire there in the source and as exported."""
    library = load_library()
    policy = str(test_file).replace(".test.yaml", ".yaml")
    ids = [rule_id for rule_id, file in library.rule_files.items() if file.name == policy]
    for (params, components), examples in examples_by_settings(test_file).items():
        options = Options(enable=ids, params=dict(params), components=dict(components))
        exporter = Exporter(library, Settings(library, options), lambda _: None)
        results = [each for each in map(exporter.export, ids) if not each.omissions]
        if not any(each.policies for each in results):
            continue
        (folder / "exported.yaml").write_text(as_yaml(results))
        sources = {f"admission/{p.name}": each.rule_id for each in results for p in each.policies}
        whole = [each.rule_id for each in results]
        select = [*whole, "admission", *(f"*/{name}" for name in MISSHAPEN)]
        new = [
            Source(f"test-{n}", each.document.text, place=str(n)) for n, each in enumerate(examples)
        ]
        old = [
            Source(f"test-{n}", e.old.text, place=str(n)) for n, e in enumerate(examples) if e.old
        ]
        with_exported = load_library([str(folder / "exported.yaml")])
        checker = Checker(with_exported, options._replace(select=select))
        report = checker.check(workspace_of(new, old, is_final=True))
        for source, example in zip(new, examples, strict=True):
            found = [
                e for e in report.violations if e.file == source.name and e.severity in SEVERITIES
            ]
            if not any(each.rule.endswith(MISSHAPEN) for each in found):
                line = example.document.source.position(example.document.start).line
                ours = {(each.rule, each.severity) for each in found if each.rule in whole}
                # An operator's pods are objects of their own, on which the policy has its say too.
                own = (
                    each
                    for each in found
                    if each.help != "The cluster holds the pods of this template to the policy."
                )
                theirs = {(sources[e.rule], e.severity) for e in own if e.rule in sources}
                yield f"{test_file.name}:{line}", ours, theirs


@pytest.mark.parametrize("test_file", TESTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_exported_rules_give_the_same_verdicts(test_file, tmp_path):
    compared = list(compare(test_file, tmp_path))
    if not any(ours or theirs for _, ours, theirs in compared):
        assert test_file.parent.name != "house"
        pytest.skip("no rule that fires here can be exported")
    assert [
        (at, ours - theirs, theirs - ours) for at, ours, theirs in compared if ours != theirs
    ] == []
