"""Find objects that one target holds twice."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from policycheck.engine.documents.index import (
    group_of,
    is_object,
    manifests_of,
    metadata_text,
    namespace_of,
)
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest

_NAME = re.compile(
    r"""(?m)^metadata:(?:.*\n(?:(?:[ #].*)?\n)*? {1,4}|.*?[{ ])name: *["']?([^\s"',}]+)"""
)
_KIND = re.compile(r"(?m)^kind: *(\S+)")
_DOCUMENT_END = re.compile(r"(?m)^---")


def repeats_in(sources: Sequence[Source]) -> Iterator[tuple[Manifest, Manifest]]:
    """Yield each later copy with the first. Only sources whose text suggests one are parsed."""
    alike: dict[object, list[Source]] = defaultdict(list)
    for source in sources:
        for text in _DOCUMENT_END.split(source.text):
            if (kind := _KIND.search(text)) and (name := _NAME.search(text)):
                alike[kind[1].strip("\"'"), name[1]].append(source)
            elif "kind" in text and not kind:  # JSON, or YAML in braces
                for each in (e.value for e in manifests_of(Source("", text)) if is_object(e.value)):
                    alike[each["kind"], metadata_text(each, "name")].append(source)
    suspects = {source for own in alike.values() if len(own) > 1 for source in own}
    firsts: dict[object, Manifest] = {}
    for manifest in (e for source in sources if source in suspects for e in manifests_of(source)):
        value = manifest.value
        if is_object(value) and (own := metadata_text(value, "name")) and not _is_hook(manifest):
            identity = group_of(value["apiVersion"]), value["kind"], namespace_of(manifest), own
            if (first := firsts.setdefault(identity, manifest)) is not manifest:
                yield manifest, first


def _is_hook(manifest: Manifest) -> bool:
    """A hook is applied apart from the rest, often as an early copy of one of them."""
    return "/hook" in manifest.document.text
