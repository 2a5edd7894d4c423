"""Compare policycheck with the labelled examples of another engine's library of policies.

    python tools/measure_engines.py CHECKOUT

CHECKOUT is one of kyverno/policies, open-policy-agent/gatekeeper-library or
kubernetes/pod-security-admission. Each disagreement is printed, and then the figures.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

import policycheck
from policycheck.engine.evaluation.verdicts import CANNOT_EVALUATE

Json = dict[str, Any]

KYVERNO_TESTS = [f"*-{kind}/**/.kyverno-test/kyverno-test.yaml" for kind in ("vpol", "cel")]
MINORS = range(29, 35)
OUTCOMES = (
    *("caught", "caught in error", "missed", "failure not checked"),
    *("passed", "false alarm", "pass not checked"),
)


class Example(NamedTuple):
    manifest: Json
    fails: bool
    is_update: bool = False


class Suite(NamedTuple):
    """Examples, with the objects that stand in their cluster."""

    family: str
    name: str
    given: list[Json]
    examples: list[Example]
    rules: str = "admission"


def documents(file: Path) -> list[Json]:
    """Read YAML as Kubernetes does, where `yes` is true."""
    reader = YAML(typ="safe")
    reader.version, reader.allow_duplicate_keys = (1, 1), True
    return [each for each in reader.load_all(file.read_text()) if each]


def namespace(name: str, labels: Json) -> Json:
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}


def kyverno_suites(checkout: Path) -> Iterator[Suite]:
    for file in sorted(each for pattern in KYVERNO_TESTS for each in checkout.glob(pattern)):
        (test,) = documents(file)
        policies, resources = (
            [each for name in test[key] for each in documents(file.parent / name)]
            for key in ("policies", "resources")
        )
        labelled: dict[tuple[str, str], list[Example]] = defaultdict(list)
        for result in test["results"]:
            labelled[result["policy"], result.get("rule", "")] += (
                Example(each, result["result"] == "fail")
                for each in resources
                if _is_named(each, result)
            )
        for (name, rule), examples in labelled.items():
            policy = next(each for each in policies if each["metadata"]["name"] == name)
            given = [_with_only(rule, policy), *_kyverno_context(file.parent, test)]
            folder = file.parent.parent.relative_to(checkout)
            yield Suite(f"Kyverno {policy['kind']}", str(folder), given, examples)


def _is_named(resource: Json, result: Json) -> bool:
    metadata = resource["metadata"]
    name = metadata.get("name")
    names = {name, f"{metadata.get('namespace', 'default')}/{name}"}
    kind = str(result.get("kind", resource["kind"])).rpartition("/")[2]
    return kind == resource["kind"] and not names.isdisjoint(result["resources"])


def _with_only(rule: str, policy: Json) -> Json:
    """A ClusterPolicy is labelled rule by rule."""
    rule = rule.removeprefix("autogen-").removeprefix("cronjob-")
    rules = [each for each in policy["spec"].get("rules", ()) if each["name"] == rule]
    return policy | {"spec": policy["spec"] | {"rules": rules}} if rules else policy


def _kyverno_context(folder: Path, test: Json) -> Iterator[Json]:
    if "variables" in test:
        for each in documents(folder / test["variables"])[0].get("namespaces", ()):
            yield each | {"kind": "Namespace"}
    if "context" in test:
        yield from documents(folder / test["context"])[0]["spec"].get("resources", ())


def gatekeeper_suites(checkout: Path) -> Iterator[Suite]:
    for file in sorted(checkout.glob("library/**/suite.yaml")):
        folder = file.parent
        for test in documents(file)[0]["tests"]:
            if "K8sNativeValidation" not in (folder / test["template"]).read_text():
                continue
            given = [documents(folder / test[key])[0] for key in ("template", "constraint")]
            examples = []
            for case in test["cases"]:
                written = documents(folder / case["object"])[0]
                request = written["request"] if written["kind"] == "AdmissionReview" else {}
                fails = any(each.get("violations", True) for each in case["assertions"])
                is_update = request.get("operation") == "UPDATE"
                examples.append(Example(request.get("object", written), fails, is_update))
            yield Suite("Gatekeeper", f"{folder.name}/{test['name']}", given, examples)


def pod_security_suites(checkout: Path) -> Iterator[Suite]:
    for level in ("baseline", "restricted"):
        for version in (f"v1.{minor}" for minor in MINORS):
            files = sorted(checkout.glob(f"test/testdata/{level}/{version}/*/*.yaml"))
            examples = [Example(documents(each)[0], each.parent.name == "fail") for each in files]
            label = "pod-security.kubernetes.io/enforce"
            given = [namespace("default", {label: level, f"{label}-version": version})]
            if examples:
                yield Suite("Pod Security", f"{level}/{version}", given, examples, "pod-security")


def as_text(objects: Sequence[Json]) -> str:
    return "\n---\n".join(json.dumps(each, default=str) for each in objects)


def outcomes(
    examples: Sequence[Example], given: Path, rules: str
) -> Iterator[tuple[Example, str, str]]:
    """Yield each example with one of OUTCOMES, and what was said of it."""
    text = as_text([each.manifest for each in examples])
    is_update = any(each.is_update for each in examples)
    report = policycheck.check_text(
        text, old=text if is_update else None, policies=given, select=rules
    )
    gaps = [each.reason for each in report.unchecked if each.rule]
    if len(examples) > 1 and (gaps or is_update):  # these hold for some of them only
        yield from (found for each in examples for found in outcomes([each], given, rules))
        return
    gaps += (each.reason for each in report.unchecked_targets)
    said = {each.line: each.message for each in report.violations}
    for index, example in enumerate(examples):
        if message := said.get(2 * index + 1):
            caught = "caught in error" if CANNOT_EVALUATE in message else "caught"
            yield example, caught if example.fails else "false alarm", message
        elif gaps:
            yield example, f"{'failure' if example.fails else 'pass'} not checked", gaps[0]
        else:
            yield example, "missed" if example.fails else "passed", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--only", default="", help="the suites whose name holds this text")
    args = parser.parse_args()
    readers = (kyverno_suites, gatekeeper_suites, pod_security_suites)
    suites = [each for read in readers for each in read(args.checkout) if args.only in each.name]
    if not suites:
        parser.error(f"{args.checkout} has no labelled examples")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "given.yaml")
        for suite in suites:
            given.write_text(as_text(suite.given))
            for example, outcome, said in outcomes(suite.examples, given, suite.rules):
                counts[suite.family][outcome] += 1
                if outcome not in ("caught", "passed"):
                    kind, name = example.manifest["kind"], example.manifest["metadata"].get("name")
                    print(f"{outcome}: {suite.name}: {kind} {name}: {said}")
    for family, count in counts.items():
        print(f"\n{family}: {', '.join(f'{each} {count[each]}' for each in OUTCOMES)}")


if __name__ == "__main__":
    main()
