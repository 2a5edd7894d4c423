"""Make the workspace for some files: all that they are part of, or that a change reaches."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from posixpath import basename

from policycheck.engine.documents.files import NOT_REGULAR, SUFFIXES
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.writing import why_not_writable
from policycheck.engine.model.report import Skipped
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.workspace.config import SetConfig
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.members import SetMembers
from policycheck.engine.workspace.model import (
    REPOSITORY,
    Change,
    ClusterSet,
    Entry,
    History,
    Role,
    TargetFault,
    Workspace,
)
from policycheck.engine.workspace.remote.catalogs import Catalogs
from policycheck.engine.workspace.targets import FileTarget, Target
from policycheck.engine.workspace.tree import Tree

OUTSIDE = "a link that leads out of the repository"


@dataclass(frozen=True)
class Choice:
    """What one run answers for."""

    files: Collection[str]
    """The paths that were named, found in the folders, or changed."""
    folders: Sequence[str] = ()
    """With an old state: a target that is declared there is judged, whichever input changed."""
    sets: Collection[str] = ()
    """If any, only these."""
    governed: "Governed" = lambda path: True


Governed = Callable[[str], bool]
"""Whether the run's config is the one for a file."""


class Gathering:
    """Collects what is to be judged. Add to it, and then take its `workspace`."""

    def __init__(self, deployment: Deployment, formats: Formats, choice: Choice) -> None:
        self.deployment, self.formats, self.choice = deployment, formats, choice
        self.judged: dict[Target, dict[Source, Entry]] = {}
        self.faults: list[TargetFault] = []
        self.change = Change()
        self.old_of_set: dict[str, list[Source]] = defaultdict(list)
        self.new_of_set: dict[str, list[Source]] = defaultdict(list)
        """What has changed in each set, before and after."""
        self._bystanders: set[Target] = set()
        self._tree, self._chosen = deployment.site.tree, set(choice.files)
        self._catalogs = Catalogs(deployment.site)
        self._members: dict[tuple[str, bool], SetMembers] = {}

    def is_wanted(self, target: Target) -> bool:
        declared, sets = target.declared, self.choice.sets
        is_in_set = not sets or any(is_named_set(declared.set_name, each) for each in sets)
        return is_in_set and self.choice.governed(declared.file)

    def add_files(self, paths: Iterable[str], history: History = History.PAIRED) -> None:
        """Add each file's objects as every target makes them, or all of a target that it steers."""
        chosen = {path for path in paths if self.is_readable(path)}
        targets = dict.fromkeys(
            t for path in sorted(chosen) for t in self.deployment.targets_of(path)
        )
        whole = [e for e in targets if e.root_file in chosen or not chosen.isdisjoint(e.steering)]
        self.deployment.build(filter(self.is_wanted, targets))
        level = whole + [
            e
            for _, e in sorted(self.deployment.targets.items())
            if e.declared.manifest and e.declared.file in chosen
        ]
        seen: set[Target] = set()
        while level := [each for each in dict.fromkeys(level) if each not in seen]:
            seen.update(level)
            self.deployment.build(filter(self.is_wanted, level))
            for target in filter(self.is_wanted, level):
                self.add(target, target.contents.entries, history)
            level = [child for each in level for child in self._children_of(each)]
        for target in (each for each in targets if each not in seen and self.is_wanted(each)):
            self.add(target, (e for e in target.contents.entries if e.path in chosen), history)
            for child in self.deployment.children_of(target):
                if child.declared.file in chosen and child not in seen and self.is_wanted(child):
                    self.add(child, child.contents.entries, history)

    def add(
        self, target: Target, entries: Iterable[Entry], history: History = History.PAIRED
    ) -> None:
        known = self.judged.setdefault(target, {})
        is_left_over = self.deployment.is_left_over(target)
        for entry in entries:
            if is_left_over and entry.role in (Role.APPLIED, Role.UNBUILT):
                entry = replace(entry, role=Role.UNDEPLOYED)
            if entry.source not in known:
                known[entry.source] = (
                    entry if history is History.PAIRED else replace(entry, history=history)
                )

    def add_bystander(self, target: Target, entries: Iterable[Entry]) -> None:
        """Add unchanged objects that a change may bear on. Their target's own state is not told."""
        if target not in self.judged:
            self._bystanders.add(target)
        self.add(target, entries, History.UNCHANGED)

    @property
    def changed_sets(self) -> list[str]:
        return sorted({*self.old_of_set, *self.new_of_set})

    def set_names(self) -> set[str]:
        deployment = self.deployment
        names = {each.declared.set_name for each in deployment.targets.values()}
        plain = (
            deployment.context.set_for(path) for path in self._tree.paths if self.is_text(path)
        )
        return {*names, *deployment.entry_sets, *plain, *deployment.site.config.sets}

    def is_included(self, path: str) -> bool:
        return path in self._chosen or not self.deployment.site.is_excluded(path)

    def is_text(self, path: str) -> bool:
        """Whether a file is one that a folder's walk reads, going by its name."""
        is_named = path in self._tree.named or self.formats.is_named(basename(path))
        return bool(path.lower().endswith(SUFFIXES) or is_named)

    def is_readable(self, path: str) -> bool:
        """Whether a file is one to judge, by its name or because a build reads it."""
        if not self._tree.is_file(path):
            return False
        if path.lower().endswith(SUFFIXES) or path in self._tree.named:
            return True
        if self.deployment.is_read(path):
            return True
        is_pin_file = self.formats.is_named(basename(path))
        return bool(is_pin_file and self.formats.that_may_take(self._tree.source(path)))

    def members(self, set_name: str, *, of_others: bool = False) -> SetMembers:
        if (key := (set_name, of_others)) not in self._members:

            def takes(name: str) -> bool:
                return (name == set_name) != of_others

            self._members[key] = SetMembers(self.deployment, self.formats, takes, self._chosen)
        return self._members[key]

    def workspace(self, *, may_be_empty: bool = False) -> Workspace:
        tree = self._tree
        entries: dict[str, list[Entry]] = defaultdict(list)
        for name in self.changed_sets:  # one may only have lost objects
            if not self.choice.sets or any(is_named_set(name, each) for each in self.choice.sets):
                entries[name] = []
        read_once: set[tuple[Source, Role]] = set()
        for target, judged in self.judged.items():
            own = entries[target.declared.set_name]
            for entry in judged.values():
                if (entry.source, entry.role) not in read_once:
                    read_once.add((entry.source, entry.role))
                    own.append(entry)
        told = [target for target in self.judged if target not in self._bystanders]
        mine = [path for path in self.choice.files if self.choice.governed(path)]
        texts = list(filter(self.is_text, mine))
        chosen = [tree.source(path) for path in texts if self.is_readable(path)]
        odd = (
            p
            for p in texts
            if not tree.is_file(p) and os.path.lexists(tree.name(p)) and p not in tree.replaced
        )
        return Workspace(
            sets=[self._set(name, own) for name, own in entries.items()],
            chosen=chosen,
            change=self.change,
            files=_TreeFiles(tree, {each.name: each for each in chosen}),
            faults=[*self.faults, *(fault for each in told for fault in each.faults)],
            unchecked=[gap for each in told for gap in each.unchecked],
            unbuilt={tree.name(p) for e in self.judged if e.contents.failure for p in e.inputs},
            skipped=[Skipped(file=tree.name(p), line=1, reason=self._why_odd(p)) for p in odd],
            may_be_empty=may_be_empty or bool(self.choice.sets),
        )

    def _why_odd(self, path: str) -> str:
        return OUTSIDE if os.path.isfile(self._tree.name(path)) else NOT_REGULAR

    def _children_of(self, target: Target) -> list[Target]:
        """A target that another config or set has is not built only to see what it asks for."""
        is_followed = self.is_wanted(target) or target in self.deployment.followed
        return self.deployment.children_of(target) if is_followed else []

    def _set(self, name: str, entries: list[Entry]) -> ClusterSet:
        own, others = self.deployment.site.config.sets.get(name), self.members(name, of_others=True)
        shared = [] if name == REPOSITORY else [self.members(REPOSITORY)]
        return ClusterSet(
            name,
            entries,
            self.members(name),
            self.old_of_set.get(name, ()),
            self.deployment.is_declared(name),
            shares_pins_of=shared or [others],
            shares_crds_of=[*shared, others],
            stated=own or SetConfig(),
            catalogs=self._catalogs,
            targets={
                each.name: each.contents.failure
                for each in self.judged
                if each.declared.set_name == name and not isinstance(each, FileTarget)
            },
        )


def is_named_set(set_name: str, typed: str) -> bool:
    return typed.rstrip("/") in (set_name, basename(set_name))


@dataclass(frozen=True)
class _TreeFiles:
    tree: Tree
    chosen: Mapping[str, Source]

    def source_named(self, name: str) -> Source | None:
        if name in self.chosen:
            return self.chosen[name]
        path = self.tree.path_of(name)
        return self.tree.source(path) if self.tree.is_file(path) else None

    def why_read_only(self, name: str) -> str | None:
        if (source := self.chosen.get(name)) is None:
            return "the file is not among those checked"
        if self.tree.real(source.place) is None:
            return "the file is a link that leads out of the repository"
        return None if source.place in self.tree.drafted else why_not_writable(source)
