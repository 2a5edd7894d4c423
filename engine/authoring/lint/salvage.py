"""Make a library of policies that do not load, so that one run finds all their faults."""

import copy
import re
from collections.abc import Iterator, Sequence

from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.scalars import KUBECTL_WORDS, POLICY_WORDS
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.route import Value
from policycheck.engine.policy.data import DataFile, parse_or_fault
from policycheck.engine.policy.discovery import role_of
from policycheck.engine.policy.files import PolicyFile, PolicySource
from policycheck.engine.policy.form import faults_of_form
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.policy.references import faults_of_reference
from policycheck.engine.policy.spec import spec_of

_ANYTHING = "dyn(versions)"
_NO_KIND = {"known": False}
_HEADER = {"apiVersion": "policycheck/v1", "kind": "Policy", "name": "unnamed"}
_RULE = re.compile(r"(?:upgrades\[(\d+)\]\.)?rules\[(\d+)\]")
_ITEM = re.compile(r"(\w+)(?:[.\[]([^.\[\]]+)\]?)?(?:\[(\d+)\])?")
_MOST_ROUNDS = 10


def library_with_faults(stored: Sequence[PolicySource]) -> tuple[Library, list[Fault]]:
    """Raises PolicyError if the built-in packs do not load."""
    packs = library_of([])
    try:
        return library_of(stored), []
    except PolicyError as error:
        faults = list(error.faults)
    files: list[PolicyFile] = []
    given: list[Manifest] = []
    for each in stored:
        for document in split(each.source):
            try:
                value = parse_or_fault(document, POLICY_WORDS)
                if role_of(value) == "policy":
                    files += _mended(each, document, value, faults)
                elif role_of(value) == "object":
                    found = manifests_in(parse_or_fault(document, KUBECTL_WORDS), document)
                    given += (manifest for manifest in found if is_object(manifest.value))
            except PolicyError as error:
                faults += error.faults
    library = Library([*packs.files, *files], given)
    faults += faults_of_reference(files, library.policies, library.places)
    return library, list(dict.fromkeys(faults))


def _mended(
    stored: PolicySource, document: Document, value: Value, faults: list[Fault]
) -> Iterator[PolicyFile]:
    """Put something harmless in the place of each faulty item, and add its faults to `faults`."""
    value = copy.deepcopy(value)
    file = DataFile.of(document, value)
    for _ in range(_MOST_ROUNDS):
        found = faults_of_form(file)
        file.outline.repeated_keys.clear()
        if not found:
            yield PolicyFile(stored, spec_of(value), lambda: (document, value))
            return
        faults += found
        for fault in found:
            if not fault.message.endswith("is written twice"):
                _blank_out(value, fault.path)


def _blank_out(value: Value, path: str) -> None:
    if rule := _RULE.match(path):
        owner = value["upgrades"][int(rule[1])] if rule[1] else value
        stand_in = f"unreadable-{rule[1] or 0}-{rule[2]}-{id(value)}"
        owner["rules"][int(rule[2])] = {"id": stand_in, "match": _NO_KIND, "schema": {}}
        return
    item = _ITEM.match(path)
    key, name, index = item.groups() if item else (path, None, None)
    held = value.get(key)
    if key in _HEADER or key == "match":
        value[key] = _HEADER.get(key, _NO_KIND)
    elif key == "let" and type(held) is dict and name in held and held[name] != _ANYTHING:
        held[name] = _ANYTHING
    elif key == "functions" and path.endswith(".body") and type(held.get(name)) is dict:
        held[name]["body"] = _ANYTHING
    elif key == "parts" and index and type(held.get(name)) is list:
        held[name][int(index)] = _NO_KIND
    elif key == "defaults" and name and type(held) is list:
        held[int(name)] = {"match": _NO_KIND, "values": {}}
    elif type(held) is dict and name in held:
        del held[name]
    else:
        value.pop(key, None)
