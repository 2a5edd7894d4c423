"""Run the shell commands of journeys.yaml, each in a repository of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

pytestmark = pytest.mark.slow

JOURNEYS = YAML(typ="safe").load(Path(__file__).with_name("journeys.yaml"))["scenarios"]


@pytest.mark.needs("helm", "kustomize", "bash")
@pytest.mark.parametrize("journey", JOURNEYS, ids=lambda each: each["name"])
def test_journey(journey, tree, commit):
    tree(journey.get("base", {}))
    commit()
    for name, text in journey.get("files", {}).items():
        os.remove(name) if text is None else tree({name: text})
    script = f'policycheck() {{ "{sys.executable}" -m policycheck "$@"; }}; {journey["run"]}'
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=False)
    said, codes = done.stdout + done.stderr, journey["exit"]
    assert done.returncode in (codes if type(codes) is list else [codes]), said
    assert [each for each in journey.get("says", ()) if each not in said] == [], said
    assert [each for each in journey.get("never", ()) if each in said] == [], said
