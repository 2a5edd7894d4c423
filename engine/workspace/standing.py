"""What stands in each set's cluster: the objects under `--policy`, and a snapshot among them."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.documents.peek import SNAPSHOT
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import entries_at, text_at
from policycheck.engine.model.versions import normal_version
from policycheck.engine.policy.library import Library
from policycheck.engine.workspace.config import Config


class Snapshot(NamedTuple):
    file: str
    version: str
    gates: Mapping[str, bool]


def is_for_others(file: str, config: Config, set_name: str) -> bool:
    """Whether the config gives a file of policies to other sets, and not to this one."""
    path = os.path.join(os.path.abspath(file), "")
    owners = [
        name
        for name, each in config.sets.items()
        if any(path.startswith(os.path.join(os.path.abspath(own), "")) for own in each.policies)
    ]
    return bool(owners) and set_name not in owners


def standing_in(library: Library, config: Config, set_name: str) -> list[Manifest]:
    files = {each.document.source.name for each in library.given}
    own = {file for file in files if not is_for_others(file, config, set_name)}
    return [each for each in library.given if each.document.source.name in own]


def snapshot_among(standing: Sequence[Manifest]) -> Snapshot | None:
    """Raises UsageError."""
    found = [e for e in standing if (e.value["apiVersion"], e.value["kind"]) == SNAPSHOT]
    files = [each.document.source.name for each in found]
    if len(found) > 1:
        raise UsageError(
            f"{files[0]} and {files[1]} are snapshots of two clusters; "
            "give each to its set, under `sets` in the config"
        )
    if not found:
        return None
    if (version := normal_version(text_at(found[0].value, "kubernetes"))) is None:
        raise UsageError(f'{files[0]}: `kubernetes` must be a version such as "1.34.0"')
    gates = entries_at(found[0].value, "featureGates")
    return Snapshot(files[0], version, {name: is_on is True for name, is_on in gates.items()})
