"""Find the files of policies, and tell what each document in them is."""

import os
from collections.abc import Callable, Iterable

from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.peek import FOREIGN_RECORDS, SNAPSHOT
from policycheck.engine.model.cache import cached, release_stamp
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value
from policycheck.engine.policy.data import Read
from policycheck.engine.policy.files import BUILT_IN_FOLDER, PolicySource
from policycheck.engine.policy.spec import BODY_KEYS

Listed = Callable[[str], Iterable[str]]
"""Gives a file itself, or the YAML and JSON files in a folder."""

TEST_SUFFIXES = (".test.yaml", ".test.yml")
_POLICY_KEYS = frozenset((*BODY_KEYS, "parts", "kinds", "functions"))


def built_in_files() -> list[PolicySource]:
    def listed() -> list[str]:
        names = (each for each in files_under(BUILT_IN_FOLDER) if not each.endswith(TEST_SUFFIXES))
        return [each.removeprefix(BUILT_IN_FOLDER) for each in names]

    names = cached("packs", b"", listed) if release_stamp() else listed()
    return [PolicySource(BUILT_IN_FOLDER + name, is_built_in=True) for name in names]


def user_files(
    paths: Iterable[str], read: Read = read_bytes, listed: Listed = files_under
) -> list[PolicySource]:
    """Read what `--policy` names, but not the built-in packs a second time."""
    packs = os.path.realpath(BUILT_IN_FOLDER) + os.sep
    files: dict[str, PolicySource] = {}
    for path in paths:
        names = [n for n in listed(path) if n == path or not n.endswith(TEST_SUFFIXES)]
        if not names:
            raise UsageError(f"{path}: holds no policy file: none is named *.yaml, *.yml or *.json")
        for name in names:
            if not (real := os.path.realpath(name)).startswith(packs) and real not in files:
                files[real] = PolicySource(name, found=name != path, read=read)
    return list(files.values())


def role_of(value: Value) -> str:
    """Take for a policy whatever was meant as one, so that a slip in its header is reported."""
    if type(value) is not dict:
        return "other"
    if value.get("kind") == FOREIGN_RECORDS:
        return "records"
    if (value.get("apiVersion"), value.get("kind")) == SNAPSHOT:
        return "object"
    if str(value.get("apiVersion")).startswith("policycheck/"):
        return "policy"
    if "metadata" not in value and value.keys() >= {"component", "transitions"}:
        return "records"
    if "metadata" not in value and (value.get("kind") == "Policy" or value.keys() & _POLICY_KEYS):
        return "policy"
    return "object" if value.keys() & {"apiVersion", "kind"} else "other"
