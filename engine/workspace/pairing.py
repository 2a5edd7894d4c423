"""Find the stored object that a manifest updates."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from policycheck.engine.documents.index import KindIndex, group_of, metadata_text, namespace_of
from policycheck.engine.documents.items import Entangled, manifests_of_item, separate_items
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest, split
from policycheck.engine.workspace.model import Change

_MOST_TWINS = 20
"""Of the objects of one identity in one file, only the last few are compared."""
_OUT_OF_REACH = ("version https://git-lfs", "\0GITCRYPT")
_STORED_ELSEWHERE = "git holds only a pointer to it, or its encrypted form"

_ByPlace = dict[str, list[Manifest]]
_ByName = dict[str, dict[str, _ByPlace]]


class OldObjects:
    """Objects pair by identity. Of several that share one, the closest in the tree is taken."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._old, self._new = KindIndex.of(change.old), KindIndex.of(change.new)
        self._named: dict[tuple[KindIndex, str, str], _ByName] = {}
        self._broken: dict[str, list[tuple[Document, ReadError]]] = {}

    def find(self, manifest: Manifest) -> Manifest | None:
        place = manifest.document.source.place
        namesakes = self._namesakes(self._old, manifest)
        by_place = namesakes.get(namespace_of(manifest), {})
        if here := by_place.get(place):  # nothing is closer
            return max(reversed(here[-_MOST_TWINS:]), key=lambda each: _closeness(each, manifest))
        same = [each for each in _all(by_place) if not self._is_elsewhere(each, manifest)]
        if not same and not metadata_text(manifest.value, "namespace"):
            # A dump names the namespace that the file leaves to kubectl's context.
            candidates = (each for others in namesakes.values() for each in _all(others))
            dumped = [
                each
                for each in candidates
                if metadata_text(each.value, "uid") and not self._is_elsewhere(each, manifest)
            ]
            same = dumped if len(dumped) == 1 else []
        if not same:
            return None
        if len(same) == 1 and _place(same[0]) == place:
            return same[0]
        # A namesake that has stayed in its file, as a patch may, has no part in a move.
        news = self._namesakes(self._new, manifest).get(namespace_of(same[0]), {})
        if not (left := [each for each in same if _place(each) not in news]):
            return None
        old = max(reversed(left), key=lambda each: _closeness(each, manifest))
        rivals = (
            e for e in _all(news) if _place(e) not in by_place and not self._is_elsewhere(old, e)
        )
        closest = max((_closeness(each, old) for each in rivals), default=())
        return old if _closeness(manifest, old) >= closest else None

    def unreadable(self, manifest: Manifest) -> tuple[Document, ReadError] | None:
        """Return an old document that does not parse, and that may be this object's."""
        words = (manifest.value["kind"], metadata_text(manifest.value, "name"))
        for document, error in self._broken_at(manifest.document.source.place):
            if error.message == _STORED_ELSEWHERE or all(word in document.text for word in words):
                return document, error
        return None

    def _is_elsewhere(self, old: Manifest, new: Manifest) -> bool:
        return self._change.are_apart(old.document.source, new.document.source)

    @cached_property
    def _by_place(self) -> dict[str, Source]:
        return {source.place: source for source in self._change.old}

    def _broken_at(self, place: str) -> list[tuple[Document, ReadError]]:
        if place not in self._broken:
            source = self._by_place.get(place)
            self._broken[place] = list(unreadable_in(source)) if source else []
        return self._broken[place]

    def _namesakes(self, index: KindIndex, manifest: Manifest) -> dict[str, _ByPlace]:
        """Return the objects of the same kind and name, by namespace."""
        group, kind = group_of(manifest.value["apiVersion"]), manifest.value["kind"]
        if (index, group, kind) not in self._named:
            by_name = self._named[index, group, kind] = defaultdict(dict)
            for each in index.manifests(group, kind):
                by_place = by_name[metadata_text(each.value, "name")].setdefault(
                    namespace_of(each), {}
                )
                by_place.setdefault(each.document.source.place, []).append(each)
            by_name.pop("", None)
        return self._named[index, group, kind].get(metadata_text(manifest.value, "name"), {})


def unreadable_in(source: Source) -> Iterator[tuple[Document, ReadError]]:
    if source.text.startswith(_OUT_OF_REACH):
        yield Document(source, 0, 0), ReadError(_STORED_ELSEWHERE, 0)
    for document in split(source):
        try:
            if not _has_sound_items(document):
                document.parse()
        except ReadError as error:
            yield document, error


def _has_sound_items(document: Document) -> bool:
    """Read a long `List` without holding all of it."""
    items = separate_items(document)
    try:
        for index, item in enumerate(items):
            manifests_of_item(document, index, item)
    except Entangled:
        return False
    return bool(items)


def _all(by_place: _ByPlace) -> Iterator[Manifest]:
    return (each for twins in by_place.values() for each in twins[-_MOST_TWINS:])


def _place(manifest: Manifest) -> str:
    return manifest.document.source.place


def _closeness(manifest: Manifest, other: Manifest) -> tuple[int, ...]:
    *folders, name = manifest.document.source.place.split("/")
    *other_folders, other_name = other.document.source.place.split("/")
    shared_end = _shared_start(folders[::-1], other_folders[::-1])
    shared_start = _shared_start(folders, other_folders)
    is_same_text = manifest.value == other.value and other.document.source.is_found
    return (folders == other_folders, shared_end + shared_start, name == other_name, is_same_text)


def _shared_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(one, other, strict=False))))
