"""Ask a cluster, through kubectl and read-only, for what a verdict depends on."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.cel.library.helpers import matches_selector
from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.documents.index import group_of, metadata_text
from policycheck.engine.documents.peek import SNAPSHOT
from policycheck.engine.documents.secrets import is_secret_kind
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value, entries_at, items_at, text_at, value_at
from policycheck.engine.model.traits import trait
from policycheck.engine.policy.paths import values_at
from policycheck.engine.workspace.remote.lock import without_credentials

_GATE = re.compile(r'(?m)^kubernetes_feature_enabled\{name="(\w+)".*\} ([01])$')
_SECONDS = 120
_SUBSCHEMAS = ("items", "additionalProperties", "not")


class Snapshot(NamedTuple):
    files: dict[str, list[Value]]
    """The objects for each file, by its name without the suffix."""
    unread: dict[str, str]
    """What was refused, with the reason."""


class _Refused(Exception):
    pass


class Kubectl:
    def __init__(self, options: Sequence[str]) -> None:
        """Raises UsageError."""
        if not (program := shutil.which("kubectl")):
            raise UsageError("snapshot needs kubectl, which is not installed")
        self._command = [program, *options, f"--request-timeout={_SECONDS}s", "get"]

    def get(self, *args: str) -> str:
        done = subprocess.run([*self._command, *args], capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
            raise _Refused(without_credentials("".join(said)))
        return done.stdout.decode(errors="replace")

    def objects(self, resource: str, *scope: str) -> list[Value]:
        try:
            listed = self.get(*(scope or ["--all-namespaces"]), "--output=json", "--", resource)
        except _Refused as refusal:
            if "doesn't have a resource type" in str(refusal):
                return []
            raise
        return items_at(json.loads(listed), "items")


def take_snapshot(kubectl: Kubectl) -> Snapshot:
    """Raises UsageError."""
    try:
        version = text_at(json.loads(kubectl.get("--raw=/version")), "gitVersion")
    except (_Refused, ValueError) as refusal:
        raise UsageError(f"kubectl cannot reach the cluster: {refusal}") from None
    snapshot = Snapshot({}, {})
    cluster: Value = {
        "apiVersion": SNAPSHOT[0],
        "kind": SNAPSHOT[1],
        "metadata": {"name": "cluster"},
    }
    cluster["kubernetes"] = re.split("[-+]", version.removeprefix("v"))[0]
    try:
        gates = dict(_GATE.findall(kubectl.get("--raw=/metrics")))
        cluster["featureGates"] = {e: gates[e] == "1" for e in trait("gatesOnSince") if e in gates}
    except _Refused as refusal:
        snapshot.unread["feature gates"] = str(refusal)
    snapshot.files["cluster"] = [cluster]
    for resource in trait("snapshotResources"):
        _add(snapshot, kubectl, resource)
    for crd in [
        each for objects in snapshot.files.values() for each in objects if each["kind"] == CRD
    ]:
        if text_at(crd, "spec", "group") in trait("snapshotGroups"):
            _add(snapshot, kubectl, metadata_text(crd, "name"))
    _add_params(snapshot, kubectl)
    for objects in snapshot.files.values():
        objects.sort(key=_identity)
    return snapshot


def _add(snapshot: Snapshot, kubectl: Kubectl, resource: str) -> None:
    try:
        found = kubectl.objects(resource)
    except _Refused as refusal:
        snapshot.unread[resource] = str(refusal)
        return
    for each in found:
        # A check reads only the groups of CRDs that it needs.
        name = f"crds.{each['spec']['group']}" if each["kind"] == CRD else resource
        snapshot.files.setdefault(name, []).append(_lasting(each))


def _add_params(snapshot: Snapshot, kubectl: Kubectl) -> None:
    """Take only the objects that a binding names, as any ConfigMap may hold a secret."""
    params: dict[tuple[str, ...], Value] = {}
    for policy, reference in _param_references(snapshot):
        api_version, kind = (
            text_at(policy, "spec", "paramKind", e) for e in ("apiVersion", "kind")
        )
        what = f"the params of {metadata_text(policy, 'name')}"
        if is_secret_kind(kind):
            snapshot.unread[what] = "they are Secrets, which are never read"
            continue
        resource = f"{kind}.{api_version.rpartition('/')[2]}.{group_of(api_version)}"
        scope = [f"--namespace={reference['namespace']}"] if reference.get("namespace") else []
        try:
            found = kubectl.objects(resource, *scope)
        except _Refused as refusal:
            snapshot.unread[what] = str(refusal)
            continue
        params |= {_identity(each): _lasting(each) for each in found if _is_named(each, reference)}
    if params:
        snapshot.files["params"] = list(params.values())


def _param_references(snapshot: Snapshot) -> Iterator[tuple[Value, Value]]:
    objects = [each for listed in snapshot.files.values() for each in listed]
    policies = {_identity(each): each for each in objects if entries_at(each, "spec", "paramKind")}
    for binding in (each for each in objects if entries_at(each, "spec", "paramRef")):
        kind, name = binding["kind"].removesuffix("Binding"), text_at(binding, "spec", "policyName")
        if policy := policies.get((kind, "", name)):
            yield policy, binding["spec"]["paramRef"]


def _is_named(param: Value, reference: Value) -> bool:
    if "name" in reference:
        return bool(metadata_text(param, "name") == reference["name"])
    return bool(
        matches_selector(reference.get("selector", {}), entries_at(param, "metadata", "labels"))
    )


def _identity(each: Value) -> tuple[str, ...]:
    return each["kind"], metadata_text(each, "namespace"), metadata_text(each, "name")


def _lasting(each: Value) -> Value:
    """Leave out what changes by itself, what no verdict reads, and what may quote a secret."""
    metadata, left_out = entries_at(each, "metadata"), trait("snapshotLeavesOut")
    kept: Value = {key: metadata[key] for key in ("name", "namespace", "labels") if key in metadata}
    if annotations := {
        key: text
        for key, text in entries_at(metadata, "annotations").items()
        if any(fnmatchcase(key, pattern) for pattern in trait("snapshotAnnotations"))
    }:
        kept["annotations"] = annotations
    each["metadata"] = kept
    for path in (*left_out["*"], *left_out.get(each["kind"], ())):
        for found in list(values_at(each, path)):
            del value_at(each, found.route[:-1])[found.route[-1]]
    for schema in values_at(each, "spec.versions.*.schema.openAPIV3Schema"):
        _drop_descriptions(schema.value)
    return each


def _drop_descriptions(schema: Value) -> None:
    if type(schema) is dict:
        schema.pop("description", None)
        for inner in (*entries_at(schema, "properties").values(), *map(schema.get, _SUBSCHEMAS)):
            _drop_descriptions(inner)
