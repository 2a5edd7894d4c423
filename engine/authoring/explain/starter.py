"""Write a first policy, its test, and the schemas by which an editor completes its keys."""

import contextlib
import os
import re

from policycheck.engine.authoring.explain.catalogue import describe_rules
from policycheck.engine.documents.files import SUFFIXES, read_bytes
from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.errors import UsageError
from policycheck.engine.policy.discovery import TEST_SUFFIXES
from policycheck.engine.policy.library import load_library

SCHEMA_FOLDER = ".policycheck"
_SCHEMAS = ("policy.json", "upgrades.json")

_POLICY = """\
# yaml-language-server: $schema={folder}/policy.json
apiVersion: policycheck/v1
kind: Policy
name: {name}

params:
  maxReplicas:
    default: 20
    description: The most pods that one Deployment may run.

rules:
  - id: replica-cap
    description: One Deployment may not fill the cluster.
    match: {{apiVersion: apps/v1, kind: Deployment}}
    at: spec.replicas  # `self` is the value there
    assert: self <= params.maxReplicas
    message: ${{path}} is ${{self}}, but at most ${{params.maxReplicas}} are allowed
    help: Lower it, or ask the platform team.
"""

_TEST = """\
# Each violation is marked on its line. Any other fails the test.
# case: one replica too many
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 21  # expect: replica-cap
---
# case: just enough
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 20
"""


def write_starter(path: str) -> list[str]:
    """Return the names of the files written, the policy's first. Raises UsageError."""
    stem, suffix = os.path.splitext(path)
    stem, suffix = (stem, suffix) if suffix in (".yaml", ".yml") else (path, ".yaml")
    folder, name = os.path.split(stem)
    _check_name(name)
    for taken in (stem + each for each in (*SUFFIXES, *TEST_SUFFIXES)):
        if os.path.lexists(taken):
            raise UsageError(f"{taken} exists already, so nothing was written")
    # A name such as 123 or true needs quotes to stay text.
    spelt = name if name[0].isalpha() and name not in ("true", "false", "null") else f'"{name}"'
    files = {
        stem + suffix: _POLICY.format(folder=SCHEMA_FOLDER, name=spelt).encode(),
        f"{stem}.test{suffix}": _TEST.encode(),
    }
    for schema in _SCHEMAS:
        if not os.path.lexists(copy := os.path.join(folder, SCHEMA_FOLDER, schema)):
            files[copy] = read_bytes(os.path.join(PACKAGE, "schemas", schema))
    _create_all(files)
    return list(files)


def _check_name(name: str) -> None:
    if not re.fullmatch("[a-z0-9]([-a-z0-9.]*[a-z0-9])?", name) or name.endswith(".test"):
        advice = "use lower-case letters, digits and dashes, as in rules/platform"
        raise UsageError(f'"{name}" cannot be the name of a policy; {advice}')
    library = load_library()
    taken = {
        *library.policies,
        "admission",
        *(e.partition("/")[0] for e in describe_rules(library)),
    }
    if name in taken:
        raise UsageError(f'built-in rules go by the name "{name}"; choose another')


def _create_all(files: dict[str, bytes]) -> None:
    """Create all of the files or none."""
    created = []
    try:
        for name, content in files.items():
            os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
            with open(name, "xb") as file:
                created.append(name)
                file.write(content)
    except OSError as error:
        for each in created:
            with contextlib.suppress(OSError):
                os.unlink(each)
        raise UsageError(f"{name}: cannot be written: {error.strerror}") from None
