"""Find policy files and read them. What was read once comes from the cache, and only on need."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.cel.parser import export_trees, preload_trees
from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.scalars import KUBECTL_WORDS, POLICY_WORDS, Words
from policycheck.engine.documents.secrets import may_hold_secret
from policycheck.engine.documents.source import (
    MAX_ALIASED_IN_POLICY,
    TOO_ALIASED,
    ReadError,
    Source,
    added_by_aliases,
    decode,
)
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.cache import PACKAGE, cached, digest_of, release_stamp
from policycheck.engine.model.errors import Fault, PolicyError, UsageError
from policycheck.engine.model.route import Route, Value, field_path
from policycheck.engine.policy.entries import entries, rule_entries, rule_lists, snippets
from policycheck.engine.policy.selectors import Selector, as_tuple, selector_from

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline

BUILT_IN_FOLDER = os.path.join(PACKAGE, "policies")
TEST_SUFFIXES = (".test.yaml", ".test.yml")
FOREIGN_RECORDS = "ComponentUpgrades"

_BODY_KEYS = ("rules", "defaults", "upgrades", "replaces", "pins")
_POLICY_KEYS = frozenset((*_BODY_KEYS, "parts", "kinds", "functions"))


class PolicySource:
    """One file under `--policy` or among the packs: policies, objects that stand, or neither."""

    def __init__(self, name: str, *, is_built_in: bool = False, found: bool = True) -> None:
        self.name, self.is_built_in, self.found = name, is_built_in, found
        is_shipped = is_built_in and release_stamp()
        self.key = name.removeprefix(BUILT_IN_FOLDER).encode() if is_shipped else self.content
        """What its entries in the cache go by."""

    @cached_property
    def content(self) -> bytes:
        return read_bytes(self.name)

    @cached_property
    def source(self) -> Source:
        return Source(self.name, decode(self.content), found=self.found)

    @cached_property
    def documents(self) -> list[dict[str, Value]]:
        """Each has a `role`, a `span` and a `value`. Raises PolicyError."""
        if not self.is_built_in and may_hold_secret(self.source.text):
            read = self._read()  # a Secret is never copied to the cache
        else:
            read = cached("file", self.key, self._read)
        preload_trees(read["trees"])
        documents: list[dict[str, Value]] = read["documents"]
        return documents

    def _read(self) -> Value:
        from policycheck.engine.policy.form import faults_of_form

        documents: list[Value] = []
        faults, sources = [], []
        for document in split(self.source):
            value = parse_or_fault(document, POLICY_WORDS)
            role = role_of(value)
            if role == "policy":
                file = PolicyFile(self, len(documents), {}, document, value)
                if wrong := faults_of_form(file):
                    faults += wrong
                else:
                    sources += [each.source for e in entries(value) for each in snippets(e)]
            elif role == "object":
                value = parse_or_fault(document, KUBECTL_WORDS)
            if value is not None:
                span = [document.start, document.end, document.is_json]
                documents.append({"role": role, "span": span, "value": value})
        if faults:
            raise PolicyError(list(dict.fromkeys(faults)))
        return {"documents": documents, "trees": export_trees(sources)}


class PolicyFile:
    """One policy document. Its `head` tells enough to leave the rest unread in most runs."""

    def __init__(
        self,
        stored: PolicySource,
        index: int,
        head: dict[str, Value],
        document: Document | None = None,
        value: Value = None,
    ) -> None:
        self.stored, self.head = stored, head
        self.name, self.is_built_in = stored.name, stored.is_built_in
        self._index, self._document, self._value = index, document, value

    @property
    def value(self) -> Value:
        return self._value if self._document else self.stored.documents[self._index]["value"]

    @property
    def document(self) -> Document:
        if self._document:
            return self._document
        return Document(self.stored.source, *self.stored.documents[self._index]["span"])

    @property
    def folder(self) -> str:
        return os.path.dirname(os.path.abspath(self.name))

    @cached_property
    def selectors(self) -> dict[str, list[Selector]]:
        """Those of its `rules` and of its `defaults`."""
        written = self.head["selectors"]
        return {key: [selector_from(each) for each in written[key]] for key in written}

    @cached_property
    def outline(self) -> "Outline":
        return self.document.outline(POLICY_WORDS)

    def fault(
        self,
        route: Route,
        message: str,
        help: str | None = None,
        rule: str = "policy/invalid",
        *,
        at_key: bool = False,
        offset: int | None = None,
    ) -> Fault:
        start = self.document.start + self.outline.span(route, at_key=at_key, offset=offset).start
        line, column = self.stored.source.position(start)
        return Fault(self.name, line, column, message, help, rule, field_path(route))


class Loaded(NamedTuple):
    files: list[PolicyFile]
    given: list[Manifest]
    """Objects that stand in the cluster."""
    digest: bytes


def built_in_files() -> list[PolicySource]:
    def listed() -> list[str]:
        names = (each for each in files_under(BUILT_IN_FOLDER) if not each.endswith(TEST_SUFFIXES))
        return [each.removeprefix(BUILT_IN_FOLDER) for each in names]

    names = cached("packs", b"", listed) if release_stamp() else listed()
    return [PolicySource(BUILT_IN_FOLDER + name, is_built_in=True) for name in names]


def user_files(paths: Iterable[str]) -> list[PolicySource]:
    """Read what `--policy` names, but not the built-in packs a second time."""
    packs = os.path.realpath(BUILT_IN_FOLDER) + os.sep
    files: dict[str, PolicySource] = {}
    for path in paths:
        names = [n for n in files_under(path) if n == path or not n.endswith(TEST_SUFFIXES)]
        if not names:
            raise UsageError(f"{path}: holds no policy file: none is named *.yaml, *.yml or *.json")
        for name in names:
            if not (real := os.path.realpath(name)).startswith(packs) and real not in files:
                files[real] = PolicySource(name, found=name != path)
    return list(files.values())


def load(
    stored: Sequence[PolicySource], verify: Callable[[list[PolicyFile]], None], beside: bytes = b""
) -> Loaded:
    """Read files as a whole. `verify` runs once for this content and that of `beside`."""
    digest = digest_of(beside, bytes(e.found for e in stored), *(e.key for e in stored))

    def policy_files(heads: list[list[Value]]) -> list[PolicyFile]:
        return [PolicyFile(stored[number], index, head) for number, index, head in heads]

    def summarise() -> Value:
        summary = _summary(stored)
        verify(policy_files(summary["heads"]))
        return summary

    summary = cached("index", digest, summarise)
    preload_trees(summary["trees"])
    given = [each for number in summary["given"] for each in _given_in(stored[number])]
    return Loaded(policy_files(summary["heads"]), given, digest)


def read_data(path: "str | os.PathLike[str]") -> Value:
    """Read a YAML or JSON file of one document, such as a schema."""
    content = read_bytes(str(path))

    def parse() -> Value:
        documents = split(Source(str(path), decode(content)))
        values = (parse_or_fault(each, POLICY_WORDS) for each in documents)
        value = next((value for value in values if value is not None), None)
        if added_by_aliases(value) > MAX_ALIASED_IN_POLICY:
            raise PolicyError([Fault(str(path), 1, 1, TOO_ALIASED)])
        return value

    return cached("data", content, parse)


def parse_or_fault(document: Document, words: Words) -> Value:
    try:
        return document.parse(words).value
    except ReadError as error:
        line, column = document.source.position(document.start + error.offset)
        help = error.help
        if document.text[error.offset : error.offset + 1] == "?":
            help = "Inside {...} and [...], put CEL that holds a ? in quotes."
        fault = Fault(document.source.name, line, column, error.message, help, "yaml/syntax")
        raise PolicyError([fault]) from None


def role_of(value: Value) -> str:
    """Take for a policy whatever was meant as one, so that a slip in its header is reported."""
    if type(value) is not dict:
        return "other"
    if value.get("kind") == FOREIGN_RECORDS:
        return "records"
    if str(value.get("apiVersion")).startswith("policycheck/"):
        return "policy"
    if "metadata" not in value and value.keys() >= {"component", "transitions"}:
        return "records"
    if "metadata" not in value and (value.get("kind") == "Policy" or value.keys() & _POLICY_KEYS):
        return "policy"
    return "object" if value.keys() & {"apiVersion", "kind"} else "other"


def _summary(stored: Sequence[PolicySource]) -> Value:
    heads, given, sources = [], set(), []
    faults: list[Fault] = []
    for number, file in enumerate(stored):
        try:
            documents = file.documents
        except PolicyError as error:
            faults += error.faults
            continue
        if not file.found and all(each["role"] == "other" for each in documents):
            advice = "A policy starts with apiVersion: policycheck/v1 and kind: Policy."
            faults.append(Fault(file.name, 1, 1, "this holds no policy and no object", advice))
        for index, document in enumerate(documents):
            if document["role"] == "object":
                given.add(number)
            elif document["role"] == "records":
                component = str(document["value"].get("component"))
                head = {"kind": FOREIGN_RECORDS, "component": component, "has": ["upgrades"]}
                heads.append([number, index, head])
            elif document["role"] == "policy":
                heads.append([number, index, head_of(document["value"])])
                shared = (
                    e for e in entries(document["value"]) if e.role not in ("rule", "default")
                )
                sources += [snippet.source for entry in shared for snippet in snippets(entry)]
    if faults:
        raise PolicyError(faults)
    return {"heads": heads, "given": sorted(given), "trees": export_trees(sources)}


def head_of(policy: Value) -> dict[str, Value]:
    head = {key: value for key, value in policy.items() if key not in _BODY_KEYS}
    head["has"] = [key for key in _BODY_KEYS if key in policy]
    head["withOldSelf"] = [e.keys.get("id") for e in entries(policy) if "oldSelf" in str(e.keys)]
    head["selectors"] = {"rules": [], "defaults": []}
    head["requires"] = sorted(
        {name for e in entries(policy) for name in e.keys.get("requires", ())}
    )
    for entry in entries(policy):
        if entry.route[:1] in (("rules",), ("defaults",)):
            known = head["selectors"][entry.route[0]]
            known += [each for each in as_tuple(entry.keys.get("match", {})) if each not in known]
    rules = [entry.keys for route in rule_lists(policy) for entry in rule_entries(policy, route)]
    head["enabled"] = {keys["id"]: keys.get("enabled", True) for keys in rules}
    head["yieldsTo"] = {keys["id"]: keys["yieldsTo"] for keys in rules if "yieldsTo" in keys}
    return head


def _given_in(file: PolicySource) -> Iterable[Manifest]:
    for each in file.documents:
        if each["role"] == "object":
            document = Document(file.source, *each["span"])
            for manifest in manifests_in(each["value"], document):
                if not is_object(manifest.value):
                    at = document.start + document.outline().span(manifest.route).start
                    message = "an object needs an apiVersion and a kind"
                    raise PolicyError([Fault(file.name, *file.source.position(at), message)])
                yield manifest
