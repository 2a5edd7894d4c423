import pytest

from policycheck.engine.model.errors import PolicyError, UsageError
from policycheck.engine.policy.library import load_library
from policycheck.engine.upgrades.formats import format_faults
from policycheck.engine.upgrades.linting import record_faults

pytestmark = pytest.mark.slow

HEAD = "apiVersion: aicr.run/v1beta1\nkind: ComponentUpgrades\ncomponent: widget\n"
SAFE = "transitions: [{from: <2.0.0, to: 2.0.0, verdict: safe, verifiedBy: x, summary: x}]\n"

# Each comment names the faults of its line.
FAULTY = """\
replaces:
  component: gadget
  verdict: manual  # steps-required
  summary: x
LIST:
  - from: ">=1.0.0 <=2.0.0"  # forward-only
    to: ">=2.0.0"  # to-bounded
    verdict: safe  # safe-evidence
    summary: x
    verifedBy: x  # record-shape
    stepsByDeployer:  # safe-no-steps
      - steps: [{id: a, description: x}]
  - from: ">=1.5.0 <2.0.0"  # distinct-boundaries
    to: "=2.0.0"
    verdict: manual
    summary: ""  # record-shape
    reversible: true  # reversible-notes
    stepsByDeployer:  # deployer-groups
      - deployers: [helm, fluxx]  # deployer-groups
        steps:
          - {id: a, description: x}
          - {id: a, description: x}  # step-ids
      - deployers: []  # deployer-groups
        steps: []  # steps-required
  - from: ">=3.0.0 <4.0.0"  # from-gap from-reaches-pin
    to: "^4.0.0"  # range-syntax
    verdict: unknown  # record-shape
    summary: x
    hooks:
      - {file: manifests/migrations/../x.yaml, phase: during}  # hook-shape hook-shape
  - from: ">=1.0.0 <1.1.0"
    to: ">=6.0.0 <=6.1.0"  # safe-within-pin
    verdict: safe
    verifiedBy: x
    summary: x
  - from: ">=1.0.0 <1.1.0"
    to: ">=7.1.0 <=7.0.0"  # range-empty
    verdict: safe
    verifiedBy: x
    summary: x
"""


def found(report):
    return sorted((each["line"], each["rule"].partition("/")[2]) for each in report["violations"])


@pytest.mark.parametrize(
    "text",
    [
        HEAD + FAULTY.replace("LIST", "transitions"),
        "apiVersion: policycheck/v1\nkind: Policy\nname: w\ncomponent: widget\n"
        + FAULTY.replace("LIST", "upgrades"),
    ],
    ids=["ComponentUpgrades", "Policy"],
)
def test_every_fault_is_reported_at_its_line(text, write, report):
    marked = enumerate(text.splitlines(), 1)
    expected = sorted((n, slug) for n, line in marked for slug in line.partition("# ")[2].split())
    linted = report("lint", write("r.yaml", text), "--component", "widget=v5.0.0")
    assert (found(linted), linted["exit"]) == (expected, 1)


def test_a_broken_neighbour_hides_no_fault_of_a_record(write, report):
    write("p/broken.yaml", "rules: [")
    write("p/r.yaml", HEAD + SAFE.replace("verifiedBy: x, ", ""))
    assert {rule for _, rule in found(report("lint", "p"))} == {"syntax", "safe-evidence"}


@pytest.mark.parametrize(
    "text",
    [
        HEAD,
        HEAD + "transitions: 7",
        HEAD + "transitions: [null, 7, [], {from: [], to: {}, verdict: [], stepsByDeployer: 7}]",
        HEAD + "replaces: {verdict: manual, stepsByDeployer: [7, {deployers: [[]], steps: [7]}]}",
        HEAD + SAFE + SAFE,
        HEAD + SAFE + "stepLimit: 1",
        HEAD + SAFE.replace("summary: x", "summary: x, rules: []"),
        HEAD.replace("Upgrades", "Upgrade") + SAFE,
        HEAD.replace("v1beta1", "v2") + SAFE,
        HEAD.replace("component: widget", "component: [a]") + SAFE,
        f"{HEAD}{SAFE}---\n{HEAD}{SAFE}",
        "apiVersion: policycheck/v1\nkind: Policy\nname: w\n"
        + SAFE.replace("transitions", "upgrades"),
        "apiVersion: policycheck/v1\nkind: Policy\nname: w\ncomponent: w\nupgrades: [7]",
        "apiVersion: policycheck/v1\nkind: Policy\nname: w\ncomponent: w\nupgrades: 7",
    ],
    ids=range(14),
)
def test_every_command_reports_a_malformed_record(text, write, run, report):
    records = write("r.yaml", text)
    manifest = write("m.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: a}}")
    assert report("lint", records)["exit"] == 1
    for command in (["check", manifest], ["upgrade", "other", "--from=1.0.0", "--to=2.0.0"]):
        try:
            done = run(*command, "--policy", records)
        except PolicyError as error:  # it is no policy at all
            assert "r.yaml:" in str(error)
        else:
            assert "r.yaml:" in done.output and done.exit_code == 1


def test_a_misspelt_component_does_not_skip_the_rules_about_the_pin(write, run):
    with pytest.raises(UsageError, match='did you mean "widget"'):
        run("lint", write("r.yaml", HEAD + SAFE), "--component", "widgit=1.0.0")


def test_a_registry_holds_the_records_that_it_names_to_its_pins(write, report):
    write("components/widget.yaml", HEAD + SAFE)
    registry = """
        apiVersion: aicr.run/v1alpha2
        kind: ComponentRegistry
        components:
          - {name: widget, helm: {defaultVersion: 1.9.0}, upgrades: {file: components/widget.yaml}}
          - {name: lost, helm: {defaultVersion: 1.0.0}, upgrades: {file: components/lost.yaml}}
        """
    linted = report("lint", write("registry.yaml", registry))
    assert found(linted) == [(4, "safe-within-pin"), (5, "missing-file")]


def test_faults_of_a_pin_format(policy, report):
    formats = """
        pins:
          - id: own
            match: {files: versions.yaml}
            at: a..b
            name: self.(
            release: slef.name
            yieldsTo: helm-look
        """
    assert found(report("lint", policy(formats))) == [(n, "pin-format") for n in (7, 8, 9, 10)]


def test_the_built_in_records_and_formats_are_well_formed():
    library = load_library()
    assert len(library.record_files) == 12
    assert list(record_faults(library.record_files, library, {})) == []
    assert [fault for file in library.pin_files for fault in format_faults(file, library)] == []
