"""Read policy files. What was read once comes from the cache, and only on need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cache, partial
from typing import NamedTuple

from policycheck.engine.cel.parser import export_trees, preload_trees
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.locating import span_in
from policycheck.engine.documents.scalars import KUBECTL_WORDS, POLICY_WORDS
from policycheck.engine.documents.secrets import may_hold_secret
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.cache import cached, digest_of
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.route import Value
from policycheck.engine.policy.data import DataFile, parse_or_fault
from policycheck.engine.policy.discovery import role_of
from policycheck.engine.policy.entries import entries, snippets
from policycheck.engine.policy.files import PolicyFile, PolicySource
from policycheck.engine.policy.spec import PolicySpec, spec_of


class Loaded(NamedTuple):
    files: list[PolicyFile]
    given: list[Manifest]
    """Objects that stand in the cluster."""
    digest: bytes


class _Parsed(NamedTuple):
    role: str
    document: Document
    value: Value


_Parse = Callable[[PolicySource], list[_Parsed]]


def load(
    stored: Sequence[PolicySource], verify: Callable[[list[PolicyFile]], None], beside: bytes = b""
) -> Loaded:
    """Read files as a whole. `verify` runs once for this content and that of `beside`."""
    digest = digest_of(beside, bytes(e.found for e in stored), *(e.key for e in stored))
    parse = cache(_documents_of)

    def body(number: int, index: int) -> tuple[Document, Value]:
        parsed = parse(stored[number])[index]
        return parsed.document, parsed.value

    def policy_files(specs: list[list[Value]]) -> list[PolicyFile]:
        return [
            PolicyFile(stored[number], PolicySpec(**spec), partial(body, number, index))
            for number, index, spec in specs
        ]

    def summarise() -> Value:
        summary = _summary(stored, parse)
        verify(policy_files(summary["specs"]))
        return summary

    summary = cached("index", digest, summarise)
    preload_trees(summary["trees"])
    given = [each for number in summary["given"] for each in _objects_in(parse(stored[number]))]
    return Loaded(policy_files(summary["specs"]), given, digest)


def _documents_of(stored: PolicySource) -> list[_Parsed]:
    """Raises PolicyError."""
    if not stored.is_built_in and may_hold_secret(stored.source.text):
        read = _read(stored)  # a Secret is never copied to the cache
    else:
        read = cached("file", stored.key, partial(_read, stored))
    preload_trees(read["trees"])
    return [
        _Parsed(role, Document(stored.source, *span), value)
        for role, span, value in read["documents"]
    ]


def _read(stored: PolicySource) -> Value:
    from policycheck.engine.policy.form import faults_of_form  # and with it jsonschema

    documents: list[Value] = []
    faults, sources = [], []
    for document in split(stored.source):
        value = parse_or_fault(document, POLICY_WORDS)
        role = role_of(value)
        if role == "policy":
            if wrong := faults_of_form(DataFile.of(document, value)):
                faults += wrong
            else:
                sources += [each.source for entry in entries(value) for each in snippets(entry)]
        elif role == "object":
            value = parse_or_fault(document, KUBECTL_WORDS)
        if value is not None:
            documents.append([role, [document.start, document.end, document.is_json], value])
    if faults:
        raise PolicyError(list(dict.fromkeys(faults)))
    return {"documents": documents, "trees": export_trees(sources)}


def _summary(stored: Sequence[PolicySource], parse: _Parse) -> Value:
    specs, given, sources = [], set(), []
    faults: list[Fault] = []
    for number, file in enumerate(stored):
        try:
            documents = parse(file)
        except PolicyError as error:
            faults += error.faults
            continue
        if not file.found and all(each.role == "other" for each in documents):
            advice = "A policy starts with apiVersion: policycheck/v1 and kind: Policy."
            faults.append(Fault(file.name, 1, 1, "this holds no policy and no object", advice))
        for index, (role, _, value) in enumerate(documents):
            if role == "object":
                given.add(number)
            elif role == "records":
                component = str(value.get("component"))
                spec = PolicySpec(is_foreign=True, component=component, body_keys=["upgrades"])
                specs.append([number, index, asdict(spec)])
            elif role == "policy":
                specs.append([number, index, asdict(spec_of(value))])
                shared = (e for e in entries(value) if e.role not in ("rule", "default"))
                sources += [snippet.source for entry in shared for snippet in snippets(entry)]
    if faults:
        raise PolicyError(faults)
    return {"specs": specs, "given": sorted(given), "trees": export_trees(sources)}


def _objects_in(documents: Sequence[_Parsed]) -> Iterator[Manifest]:
    for role, document, value in documents:
        for manifest in manifests_in(value, document) if role == "object" else ():
            if not is_object(manifest.value):
                position = document.source.position(span_in(manifest, ()).start)
                message = "an object needs an apiVersion and a kind"
                raise PolicyError([Fault(document.source.name, *position, message)])
            yield manifest
