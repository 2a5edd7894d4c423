"""A workspace of texts that lie in no tree: standard input, a program's text, a test's cases."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from policycheck.engine.cluster.catalog import CRD, served_in
from policycheck.engine.documents.helm_output import by_template
from policycheck.engine.documents.source import Destination, Origin, Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.workspace.model import Change, ClusterSet, Entry, Workspace


@dataclass(frozen=True)
class Texts:
    """The members of a set that are all at hand."""

    sources: Sequence[Source]

    def holding(self, *kinds: str) -> Sequence[Source]:
        return [each for each in self.sources if all(kind in each.text for kind in kinds)]

    def deploying(self, kind: str, *, is_plain: bool = False) -> Sequence[Source]:
        return self.holding(kind)

    def of_target(self, name: str) -> Sequence[Source]:
        return [each for each in self.holding() if each.destination.target == name]

    def pinning(self) -> Sequence[Source]:
        return self.sources

    def named(self, pattern: str) -> Sequence[Source]:
        return [each for each in self.sources if fnmatchcase(each.name, pattern)]

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, each.text) for each in self.sources)

    def replaced_words(self) -> Collection[str]:
        return ()

    def served_kinds(self) -> Sequence[tuple[str, str]]:
        return [pair for source in self.holding(CRD) for pair in served_in(source.text)]


def workspace_of(
    sources: Sequence[Source],
    old: Sequence[Source] = (),
    *,
    standing: Sequence[Manifest] = (),
    may_be_empty: bool = False,
    is_final: bool = False,
) -> Workspace:
    """`is_final` says that no tool will fill in placeholders."""
    entries = [Entry(each, placeholders=() if is_final else None) for each in sources]
    return Workspace(
        sets=[ClusterSet("input", entries, Texts(sources), old, is_declared=True)],
        chosen=sources,
        change=Change(old=old, new=sources, old_pinning=old, new_pinning=sources),
        standing=standing,
        may_be_empty=may_be_empty,
    )


def piped(source: Source, namespace: str = "") -> list[Source]:
    """Split standard input by the templates that `helm template` names in it."""
    destination = Destination(namespace=namespace)
    return [
        Source(name or source.name, text, Origin.PIPED, destination=destination)
        for name, text in by_template(source.text).items()
    ]
