"""Find the objects of one kind among many sources, parsing only documents that may hold it."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from policycheck.engine.documents.items import Entangled, manifests_of_item, separate_items
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.route import Value

# The name is left empty where the value is not plainly there: an alias, a tag, an escape.
_KIND = re.compile(r"""kind["']?[ \t]*:[ \t]*(?:["']?(\w++)(?!\\))?""")
_ANY_KIND = ""


def group_of(api_version: str) -> str:
    return api_version.rpartition("/")[0]


def is_object(value: Value) -> bool:
    if type(value) is not dict:
        return False
    api_version, kind = value.get("apiVersion"), value.get("kind")
    return type(api_version) is str and type(kind) is str and bool(api_version and kind)


def metadata_text(value: Value, field: str) -> str:
    """Return a string field of an object's metadata, or "" however that is misshapen."""
    metadata = value.get("metadata") if type(value) is dict else None
    text = metadata.get(field) if type(metadata) is dict else None
    return text if type(text) is str else ""


def _may_be_of_kind(item: Document, kind: str) -> bool:
    """Go by the text alone."""
    names = set(_KIND.findall(item.text)) or {_ANY_KIND}
    return not names.isdisjoint((kind, f"{kind}List", _ANY_KIND)) or "<<" in item.text


class KindIndex:
    """Documents that do not parse are left out: reporting them is the caller's job."""

    def __init__(
        self,
        sources: Iterable[Source],
        more: Callable[[str], Iterable[Source]] = lambda _: (),
        leaves_out: Callable[[Source], bool] = lambda _: False,
    ) -> None:
        """`more` reads further sources that may hold a kind."""
        self._more, self._leaves_out = more, leaves_out
        self._unread = sources
        self._parsed: dict[tuple[Source, int], list[Manifest]] = {}
        self._mentions: dict[Source, dict[str, list[Document]]] = {}
        self._found: dict[tuple[str, str], list[Manifest]] = {}

    @cached_property
    def sources(self) -> list[Source]:
        return list(self._unread)

    def manifests(self, group: str, kind: str) -> list[Manifest]:
        """Return the objects of a kind, in input order."""
        if (group, kind) not in self._found:
            self._found[group, kind] = [
                manifest
                for source in (*self.sources, *self._more(kind))
                if kind in source.text and not self._leaves_out(source)
                for document in self._candidates(source, kind)
                for manifest in self._manifests(document, kind)
                if manifest.value["kind"] == kind
                and group_of(manifest.value["apiVersion"]) == group
            ]
        return self._found[group, kind]

    def _candidates(self, source: Source, kind: str) -> list[Document]:
        if source not in self._mentions:
            mentions: dict[str, list[Document]] = defaultdict(list)
            self._mentions[source] = mentions
            for document in split(source):
                names = set(_KIND.findall(source.text, document.start, document.end))
                for name in names or {_ANY_KIND}:
                    mentions[name].append(document)
        mentions = self._mentions[source]
        unsure = (each for each in mentions[_ANY_KIND] if kind in each.text)
        documents = {d.start: d for d in (*mentions[kind], *mentions[kind + "List"], *unsure)}
        return [documents[start] for start in sorted(documents)]

    def _manifests(self, document: Document, kind: str) -> list[Manifest]:
        if items := separate_items(document):  # a dump is too large to hold for the sake of a kind
            with contextlib.suppress(Entangled):
                return [
                    each
                    for index, item in enumerate(items)
                    if _may_be_of_kind(item, kind)
                    for each in manifests_of_item(document, index, item)
                    if is_object(each.value)
                ]
        key = (document.source, document.start)
        if key not in self._parsed:
            self._parsed[key] = []
            with contextlib.suppress(ReadError):
                found = manifests_in(document.parse().value, document)
                self._parsed[key] = [each for each in found if is_object(each.value)]
        return self._parsed[key]
