"""Run the scenarios of crd-rules.yaml and admission.yaml."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest
from ruamel.yaml import YAML

import policycheck


class Case(NamedTuple):
    name: str
    given: list
    old: dict | None
    new: dict
    outcome: str
    text: str = ""


def scenarios(file):
    return YAML(typ="safe", pure=True).load(Path(__file__).with_name(file))


def named(api_version, kind, name, spec):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def crd_cases():
    for scenario in scenarios("crd-rules.yaml"):
        fields = {"spec": scenario["spec"], "status": {"type": "object"}}
        root = {"type": "object", "properties": fields} | scenario.get("root", {})
        version = {"name": "v1", "served": True, "storage": True}
        version |= {"schema": {"openAPIV3Schema": root}, "subresources": {"status": {}}}
        spec = {"group": "example.com", "scope": "Namespaced", "versions": [version]}
        spec["names"] = {"kind": "Widget", "plural": "widgets"}
        kind = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
        given = [named(*kind, "widgets.example.com", spec)]
        widget = "example.com/v1", "Widget", "demo"
        old = named(*widget, scenario["old"]) if "old" in scenario else None
        for new, *expected in scenario["new"]:
            status = {"status": {}} if scenario.get("status") else {}
            yield Case(scenario["name"], given, old, named(*widget, new) | status, *expected)


def admission_cases():
    group = "admissionregistration.k8s.io/v1"
    usual = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "demo"}}
    anything = {key: ["*"] for key in ("apiGroups", "apiVersions", "resources")}
    anything |= {"operations": ["CREATE", "UPDATE"], "resourceNames": ["demo"]}
    for scenario in scenarios("admission.yaml"):
        rules = [anything | rule for rule in scenario.get("rules", [{}])]
        policy = {"matchConstraints": {"resourceRules": rules} | scenario.get("constraints", {})}
        policy |= {"validations": [{"expression": "false"}]} | scenario.get("policy", {})
        binding = {"policyName": "own", "validationActions": ["Deny"]} | scenario.get("binding", {})
        given = [
            named(group, "ValidatingAdmissionPolicy", "own", policy),
            named(group, "ValidatingAdmissionPolicyBinding", "own", binding),
            *(usual | each for each in scenario.get("given", ())),
        ]
        old = usual | scenario["old"] if "old" in scenario else None
        for new, *expected in scenario["new"]:
            yield Case(scenario["name"], given, old, usual | new, *expected)


@pytest.mark.parametrize("case", [*crd_cases(), *admission_cases()], ids=lambda case: case.name)
def test_scenario(write, case):
    given = write("given.yaml", "\n---\n".join(map(json.dumps, case.given)))
    old = case.old and json.dumps(case.old)
    report = policycheck.check_text(json.dumps(case.new), old=old, policies=given, builtin=False)
    if case.outcome in ("accept", "warn", "unchecked"):
        severities = {violation.severity for violation in report.violations}
        assert severities == ({"warning"} if case.outcome == "warn" else set())
        assert any(gap.rule for gap in report.unchecked) == (case.outcome == "unchecked")
    else:
        (violation,) = report.violations
        assert (violation.severity, violation.path) == ("error", case.outcome)
        assert case.text in violation.message
