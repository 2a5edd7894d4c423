import json
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from policycheck.engine.commands.group import COMMANDS, policycheck
from policycheck.engine.model.cache import PACKAGE

REPORT = jsonschema.Draft202012Validator(
    json.loads(Path(PACKAGE, "schemas/report.json").read_text())
)

WIDGET = """
apiVersion: policycheck/v1
kind: Policy
name: widget
component: widget
aliases: [gizmo]
upgrades:
  - from: "<2.0.0"
    to: ">=2.0.0 <=2.1.0"
    verdict: manual
    summary: 2.0 renames the Widget kind.
    precondition: No Widget is busy.
    stepsByDeployer:
      - deployers: [argocd, argocd-helm, flux]
        steps: [{id: commit, description: Rename in one commit., reason: Edits are reverted.}]
      - steps: [{id: apply, description: Rename and apply.}]
    references: [https://example.com/migration]
    rules:
      - id: busy
        description: A Widget may not be busy.
        match: {kind: Widget}
        at: status.phase
        assert: self != 'Busy'
  - from: ">=2.0.0 <2.1.0"
    to: "=2.1.0"
    verdict: safe
    verifiedBy: Release notes.
    summary: Nothing to do.
  - from: ">=2.1.0 <3.0.0"
    to: "=3.0.0"
    verdict: manual
    summary: 3.0 has a new store.
    stepsByDeployer: [{steps: [{id: back-up, description: Back up.}]}]
"""


@pytest.fixture
def widget(write):
    """Write records for the component `widget`, and return the arguments that load them."""
    return "--policy", write("records/widget.yaml", WIDGET)


@pytest.fixture
def run(write):
    """Run a command in this process. What stops it is raised."""
    policycheck.names = COMMANDS
    return lambda *args: CliRunner().invoke(policycheck, args, catch_exceptions=False)


@pytest.fixture
def report(run):
    """Run a command, and return its JSON report with the exit code under `exit`."""

    def report(*args):
        done = run(*args, "--format", "json")
        printed = json.loads(done.stdout)
        REPORT.validate(printed)
        return {**printed, "exit": done.exit_code}

    return report
