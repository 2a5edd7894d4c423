"""Find the objects of one kind among many sources, parsing only documents that may hold it."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from policycheck.engine.documents.items import Entangled, manifests_of_item, separate_items
from policycheck.engine.documents.peek import ANY_KIND, is_definition, kinds_in
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.cache import cached
from policycheck.engine.model.route import Value

DEFAULT_NAMESPACE = "default"
_LONG = 4000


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


def namespace_of(manifest: Manifest) -> str:
    """Return the namespace that a namespaced object lands in."""
    own = metadata_text(manifest.value, "namespace")
    return own or manifest.document.source.destination.namespace or DEFAULT_NAMESPACE


def manifests_of(source: Source) -> Iterator[Manifest]:
    """Yield all that parses in a source, objects or not."""
    for document in split(source):
        with contextlib.suppress(ReadError):
            yield from manifests_in(document.parse_and_keep().value, document)


def _may_be_of_kind(item: Document, kind: str) -> bool:
    """Go by the text alone."""
    names = kinds_in(item.text) or {ANY_KIND}
    return not names.isdisjoint((kind, f"{kind}List", ANY_KIND)) or "<<" in item.text


def _value_of(document: Document) -> Value:
    """CRDs are long, seldom change, and are read by each check of their kinds."""
    text = document.text
    if len(text) < _LONG or not is_definition(text):
        return document.parse_and_keep().value
    return cached("crd", text.encode(errors="surrogatepass"), lambda: document.parse().value)


class KindIndex:
    """Documents that do not parse are left out: reporting them is the caller's job."""

    def __init__(self, holding: Callable[[str], Iterable[Source]]) -> None:
        """`holding` gives the sources that may hold a kind."""
        self._holding = holding
        self._parsed: dict[tuple[Source, int], list[Manifest]] = {}
        self._mentions: dict[Source, dict[str, list[Document]]] = {}
        self._found: dict[tuple[str, str], list[Manifest]] = {}
        self._by_name: dict[tuple[str, str], dict[str, list[Manifest]]] = {}

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "KindIndex":
        return cls(lambda _: sources)

    def manifests(self, group: str, kind: str) -> list[Manifest]:
        """Return the objects of a kind, in input order."""
        if (group, kind) not in self._found:
            self._found[group, kind] = [
                manifest
                for source in self._holding(kind)
                if kind in source.text
                for document in self._candidates(source, kind)
                for manifest in self._manifests(document, kind)
                if manifest.value["kind"] == kind
                and group_of(manifest.value["apiVersion"]) == group
            ]
        return self._found[group, kind]

    def named(self, group: str, kind: str, name: str) -> list[Manifest]:
        """Return the objects of a kind that have a name, in any namespace."""
        if (group, kind) not in self._by_name:
            by_name = self._by_name[group, kind] = defaultdict(list)
            for each in self.manifests(group, kind):
                by_name[metadata_text(each.value, "name")].append(each)
        return self._by_name[group, kind].get(name, [])

    def _candidates(self, source: Source, kind: str) -> list[Document]:
        if source not in self._mentions:
            mentions: dict[str, list[Document]] = defaultdict(list)
            self._mentions[source] = mentions
            for document in split(source):
                names = kinds_in(source.text, document.start, document.end)
                for name in names or {ANY_KIND}:
                    mentions[name].append(document)
        mentions = self._mentions[source]
        unsure = (each for each in mentions[ANY_KIND] if kind in each.text)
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
                found = manifests_in(_value_of(document), document)
                self._parsed[key] = [each for each in found if is_object(each.value)]
        return self._parsed[key]
