"""The sources of one set of a tree, found by their text and built only when they are asked for."""

import fnmatch
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from posixpath import dirname

from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.documents.peek import ANY_KIND
from policycheck.engine.documents.source import Source
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.model import REPOSITORY, Entry, Role
from policycheck.engine.workspace.targets import FileTarget, Target

_MAY_BE_SETTINGS = re.compile(r"\.(ya?ml|json|j2|tf|toml)$")
_GENERATED = {"ConfigMap": "configMapGenerator:", "Secret": "secretGenerator:"}


class SetMembers:
    def __init__(
        self,
        deployment: Deployment,
        formats: Formats,
        takes: Callable[[str], bool],
        chosen: set[str],
    ) -> None:
        """`takes` is asked of sets' names. `chosen` files count even if they are excluded."""
        self._deployment, self._formats = deployment, formats
        self._takes, self._chosen, self._site = takes, chosen, deployment.site

    def holding(self, *kinds: str) -> Sequence[Source]:
        return [each.source for each in self.entries_holding(*kinds)]

    def deploying(self, kind: str, *, is_plain: bool = False) -> Sequence[Source]:
        entries = self.entries_holding(kind, is_plain=is_plain)
        return [each.source for each in entries if each.role is not Role.UNDEPLOYED]

    def entries_holding(self, *kinds: str, is_plain: bool = False) -> list[Entry]:
        """`is_plain` spares the files whose `kind` is computed, as each would have to be read."""
        survey, (first, *others) = self._site.survey, kinds
        tags = (
            first,
            f"{first}List",
            _GENERATED.get(first, first),
            *([] if others or is_plain else [ANY_KIND]),
        )
        paths = (p for p in survey.files_with_any(tags) if all(k in survey.tags(p) for k in others))
        found = [path for path in paths if self._may_hold(path, first)]
        if not (others or is_plain):
            found += filter(self._deployment.is_read, survey.helpers_with(first))
        entries = self._entries_of([*self.targets_of(found), *self._stored_targets(first, others)])
        return [
            e for e in entries if e.holds_objects and all(kind in e.source.text for kind in kinds)
        ]

    def of_target(self, name: str) -> Sequence[Source]:
        return [
            entry.source
            for target in self._deployment.known_targets()
            if target.name == name and self._takes(target.declared.set_name)
            for entry in target.contents.entries
            if entry.holds_objects
        ]

    def pinning(self) -> Sequence[Source]:
        return self._pinning

    def served_kinds(self) -> Sequence[tuple[str, str]]:
        survey, is_put_off = self._site.survey, self._deployment.is_put_off
        paths = (
            p for p in survey.files_with(CRD) if is_put_off(p, self._takes) or self.targets_of([p])
        )
        return [pair for path in paths for pair in survey.served_by(path)]

    def named(self, pattern: str) -> Sequence[Source]:
        site, set_for = self._site, self._deployment.context.set_for
        paths = (
            path for path in fnmatch.filter(site.tree.paths, pattern) if site.tree.is_file(path)
        )
        own = (path for path in paths if self._takes(set_for(path)) or set_for(path) == REPOSITORY)
        return [site.tree.source(path) for path in own if not site.is_excluded(path)]

    def mentions(self, pattern: str) -> bool:
        tree = self._site.tree
        settings = (
            path for path in tree.paths if _MAY_BE_SETTINGS.search(path) and tree.is_file(path)
        )
        return any(re.search(pattern, tree.text(path)) for path in settings)

    def replaced_words(self) -> Collection[str]:
        return self._site.scripts.replaced_words

    def targets_of(self, paths: Iterable[str]) -> list[Target]:
        tree, targets = self._site.tree, dict[Target, None]()
        for path in paths:
            for target in self._deployment.targets_of(path, self._takes):
                if isinstance(target, FileTarget) and path not in self._chosen:
                    real = tree.real(path)
                    is_alias = (
                        real != path
                        and real in tree.listed
                        and self._takes(self._deployment.context.set_for(str(real)))
                    )
                    if is_alias or self._site.is_excluded(path):
                        continue
                targets[target] = None
        return list(targets)

    def _may_hold(self, path: str, kind: str) -> bool:
        """Only an unclear `kind` costs a look at the text."""
        tags = self._site.survey.tags(path)
        is_plain = kind in tags or f"{kind}List" in tags or _GENERATED.get(kind) in tags
        return is_plain or (CRD not in tags and kind in self._site.tree.text(path))

    def _stored_targets(self, kind: str, defined: Sequence[str]) -> list[Target]:
        """Return those that may get the kind from a download."""
        site = self._site
        wants = {
            want
            for want, held in site.holdings.items()
            if kind in held.kinds and all(each in held.defined for each in defined)
        }
        if kind in site.knowledge("sharedKinds") or kind in site.settings.library.own_words:
            return self._deployment.targets_wanting(wants, self._takes)
        # Most of what a third party's release makes concerns only itself, and is not worth
        # rendering it for. The user's own charts count, with their dependencies.
        paths = site.survey.files_with("dependencies:") if wants else ()
        naming = (p for p in paths if any(e.short_name in site.tree.text(p) for e in wants))
        return self.targets_of(filter(self._deployment.is_read, naming))

    def _entries_of(self, found: Iterable[Target]) -> list[Entry]:
        targets = list(dict.fromkeys(found))
        self._deployment.build(targets)
        return [entry for target in targets for entry in target.contents.entries]

    @cached_property
    def _pinning(self) -> list[Source]:
        site, formats = self._site, self._formats
        entries = self._entries_of(self.targets_of(site.files_near_pins))
        return pinning_known(entries, formats)


def pinning_among(entries: Iterable[Entry], formats: Formats) -> list[Source]:
    sources = (
        each.source
        for each in entries
        if (each.holds_objects or each.role is Role.SETTINGS) and not each.is_foreign
    )
    return [each for each in dict.fromkeys(sources) if formats.that_may_take(each)]


def pinning_known(entries: Sequence[Entry], formats: Formats) -> list[Source]:
    """As `pinning_among`, but only in the folders where a source names a known component."""
    named = (each for each in entries if formats.may_pin_known(each.source))
    folders = {dirname(each.place) for each in pinning_among(named, formats)}
    return pinning_among((e for e in entries if dirname(e.source.place) in folders), formats)
