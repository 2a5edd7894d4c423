"""Find all targets of a tree, from what nothing includes down through what deployers name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from posixpath import basename

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.route import entries_at
from policycheck.engine.workspace.deployers import (
    argocd,
    argocd_sets,
    flux,
    flux_releases,
    flux_sources,
)
from policycheck.engine.workspace.deployers.context import Context, Sets
from policycheck.engine.workspace.footprints import Footprint, Footprints
from policycheck.engine.workspace.model import Role
from policycheck.engine.workspace.plain_files import PlainFiles
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.render.charts import CHART
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.roots import Roots
from policycheck.engine.workspace.site import Site, is_of
from policycheck.engine.workspace.targets import Declaration, FileTarget, Target

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

_Read = Callable[[Context, Manifest, str, Target | None], Iterator[Target]]
_DEPLOYERS: dict[tuple[str, str], _Read] = {
    flux.KUSTOMIZATION: flux.kustomization,
    argocd.APPLICATION: argocd.application,
    argocd_sets.APPLICATION_SET: argocd_sets.application_set,
    flux_releases.RELEASE: flux_releases.release,
}
_DEEPEST = 20
"""A chart may make an Application that names the chart again, under ever new names."""


def all_sets(name: str) -> bool:
    return True


class Deployment:
    def __init__(
        self, site: Site, progress: Progress | None = None, *, is_lazy: bool = False
    ) -> None:
        """If `is_lazy`, a cluster that is as it was last time is followed only on need."""
        self.site, self._progress = site, progress
        self.context, self.plain = Context(site, self.targets_of), PlainFiles(site)
        self.targets: dict[tuple[str, str], Target] = {}
        """All but plain files, releases that are found only on need, and those put off."""
        self._by_input: dict[str, list[Target]] = defaultdict(list)
        self._files: dict[str, FileTarget] = {}
        self._children: dict[Target, list[Target]] = {}
        self._entries: dict[str, dict[Target, str]] = defaultdict(dict)
        """The entry points of each set, each with the overlay that made it, if one did."""
        self._footprints = Footprints(site) if is_lazy and site.tree.git else None
        self.put_off: dict[str, Footprint] = {}
        """The sets that have not been followed yet."""
        self._put_off_readers: dict[str, list[str]] = defaultdict(list)
        self._loose = Roots(self.context, self._put_off_readers)
        banned: set[str] = set()
        while needless := self._discover(banned):
            banned.add(needless)
        if site.tree.git and self.entry_sets and not (site.is_past or banned):
            self._keep_footprints(self._footprints or Footprints(site))

    def targets_of(self, path: str, sets: Sets = all_sets) -> list[Target]:
        """Return those of some sets that read a file, or else the file as a target of its own."""
        self.follow(filter(sets, self._put_off_readers.get(path, ())))
        readers = self._by_input.get(path, []) if self.is_read(path) else [self._file(path)]
        taken = [each for each in readers if sets(each.declared.set_name)]
        return sorted(taken, key=_set_of) if len(taken) > 1 else taken

    def is_read(self, path: str) -> bool:
        """Whether a file is part of any target but its own."""
        return path in self._put_off_readers or bool(self._by_input.get(path))

    def is_put_off(self, path: str, sets: Sets) -> bool:
        return any(map(sets, self._put_off_readers.get(path, ())))

    def follow(self, set_names: Iterable[str]) -> None:
        """Find the targets of those among the sets that were put off."""
        for name in sorted(set_names):
            if footprint := self.put_off.pop(name, None):
                self._enter(footprint.entry_files, footprint.entry_overlays)

    def children_of(self, target: Target) -> list[Target]:
        """Return what the deployers' objects in a target ask for. That builds it."""
        if target not in self._children:
            declared = self._declared_in(target) if target.depth < _DEEPEST else ()
            self._children[target] = [e for e in declared if e.key not in self.targets]
        return self._children[target]

    def parents_naming(self, names: Collection[str], sets: Sets = all_sets) -> list[Target]:
        """Return the targets with a release that may name one of these charts or objects."""
        site = self.site

        def naming(kinds: Iterable[str], words: Collection[str]) -> list[str]:
            paths = site.survey.files_with_any(kinds) if words else ()
            texts = ((path, site.tree.source(path).text) for path in paths)
            return [path for path, text in texts if any(word in text for word in words)]

        sources = naming(flux_sources.KINDS, names)
        of_sources = {metadata_text(e.value, "name") for p in sources for e in site.manifests(p)}
        releases = naming([flux_releases.RELEASE[1]], {*names, *of_sources} - {""})
        paths = (path for path in (*sources, *releases) if not site.is_excluded(path))
        return list(
            dict.fromkeys(target for path in paths for target in self.targets_of(path, sets))
        )

    def targets_wanting(self, wants: Collection[Want], sets: Sets) -> list[Target]:
        if not wants:
            return []
        self.follow(filter(sets, self.put_off))
        names = {each.short_name for each in wants}
        parents = self.parents_naming(names, lambda name: name not in self.put_off)
        self.build(parents)
        releases = (child for parent in parents for child in self.children_of(parent))
        targets = (e for e in (*self.targets.values(), *releases) if sets(e.declared.set_name))
        return [each for each in targets if any(want.public in wants for want in each.wants)]

    @property
    def followed(self) -> Collection[Target]:
        """The targets whose children are known."""
        return self._children

    def known_targets(self) -> list[Target]:
        releases = (child for children in self._children.values() for child in children)
        return list(dict.fromkeys([*self.targets.values(), *releases]))

    def is_declared(self, set_name: str) -> bool:
        return set_name in self.site.config.sets or set_name in self.entry_sets

    @property
    def entry_sets(self) -> Collection[str]:
        return self._entries.keys() | self.put_off.keys()

    def is_left_over(self, target: Target) -> bool:
        """Whether it lies among what Flux deploys to known clusters, and none of them takes it."""
        top, slash, _ = target.declared.file.partition("/")
        is_among = slash and top in self._bootstrapped_folders
        return bool(is_among and not target.declared.manifest and not self._may_deploy(target))

    @cached_property
    def _bootstrapped_folders(self) -> set[str]:
        reached = (e for e in self.targets.values() if e.declared.set_name in self._entries)
        declared = (each for each in reached if each.declared.manifest)
        inputs = (path for each in declared for path in each.inputs)
        return {path.partition("/")[0] for path in (*inputs, *self._put_off_readers)}

    def build(self, targets: Iterable[Target]) -> None:
        jobs = [job for target in targets if (job := target.job)]
        self.site.builder.run_all(jobs, self._progress)

    def _discover(self, banned: set[str]) -> str | None:
        """Return a file that was taken for a root, but that another root has proved to deploy."""
        self.targets.clear()
        self._by_input.clear()
        self._children.clear()
        self._entries.clear()
        self._put_off_unchanged()
        shared = self._enter_written_clusters()
        roots = [each for each in self._roots() if each.root_file not in banned]
        overlays = (e for e in roots if shared and isinstance(e, OverlayTarget))
        self._enter((), [e.root_file for e in overlays if any(p in e.inputs for p in shared)])
        if needless := self._add_roots(roots):
            return needless
        for path in self._loose.kustomizations:  # those in a circle, or under an unused component
            if not (self.is_read(path) or self._loose.is_component(path)):
                self._grow([self._loose.overlay(path)])
        return None

    def _enter_written_clusters(self) -> list[str]:
        """Return the files that may bootstrap one, which overlays can turn into more."""
        known = self._footprints.known if self._footprints else {}
        entry_files = {path for each in known.values() for path in each.entry_files}
        needed = {p for name in known.keys() - self.put_off.keys() for p in known[name].entry_files}
        without_entry = self._put_off_readers.keys() - entry_files
        shared = flux.files_that_may_bootstrap(self.site, without_entry)
        candidates = dict.fromkeys([*shared, *self.site.survey.files_with(flux.INSTANCE[1])])
        self._enter([each for each in candidates if each in needed or each not in entry_files], ())
        return shared

    def _add_roots(self, roots: Sequence[Target]) -> str | None:
        """Add those that no deployer names. Return the file of one that was added too early."""
        for root in roots:
            if not (self._may_deploy(root) or self._is_deployed(root)):
                self._add(root)
        deploying = (each for each in roots if self._may_deploy(each))
        waiting = sorted((e for e in deploying if not self._is_deployed(e)), key=self._turn_of)
        self.build(each for each in waiting if not self._turn_of(each)[0])
        grown = set()
        for root in waiting:
            if not self._is_deployed(root):
                self._grow([root])
                grown.add(root)
        for root in filter(self._is_deployed, roots):
            readers = (e for e in self.targets_of(root.root_file) if e.declared.manifest)
            if root in grown and self._children[root] and all(e.root is not root for e in readers):
                return root.root_file
            self._remove(root)
        return None

    def _put_off_unchanged(self) -> None:
        self.put_off = self._footprints.current() if self._footprints else {}
        self._put_off_readers.clear()
        for name, footprint in self.put_off.items():
            for path in footprint.inputs:
                self._put_off_readers[path].append(name)
            for address in footprint.addresses:
                self.context.own_addresses[address].add(name)

    def _keep_footprints(self, footprints: Footprints) -> None:
        by_entry = defaultdict(list)
        for target in self.targets.values():
            by_entry[target.root].append(target)
        made = {
            name: footprints.made_of(
                [target for each in entries for target in by_entry[each] or [each]],
                filter(None, entries.values()),
                (each for each, sets in self.context.own_addresses.items() if name in sets),
            )
            for name, entries in self._entries.items()
        }
        footprints.keep(self.put_off | made)

    def _enter(self, files: Sequence[str], overlay_files: Sequence[str]) -> None:
        """Add the entry points that the files hold and the overlays make, with all they deploy."""
        entries = dict.fromkeys(flux.entry_points(self.context, files), "")
        overlays = list(map(self._loose.overlay, overlay_files))
        self.build(overlays)
        for overlay in overlays:
            entries |= dict.fromkeys(flux.entry_points_in(self.context, overlay), overlay.root_file)
        self.build(entries)
        for found, overlay_file in entries.items():
            self.follow([name := found.declared.set_name])
            outer, self.context.following = self.context.following, name
            entry = self._as_bootstrapped(found)
            self._entries[name][entry.root] = overlay_file
            self._grow([entry])
            self.context.following = outer

    def _grow(self, level: Sequence[Target]) -> None:
        """Add targets, and all that they deploy."""
        while level := [target for target in level if self._add(target)]:
            parents = list(filter(self._may_deploy, level))
            self.build(parents)
            level = [child for parent in parents for child in self.children_of(parent)]

    def _add(self, target: Target) -> bool:
        if isinstance(target, FileTarget):
            return True
        if target.key in self.targets:
            return False
        self.targets[target.key] = target
        for path in target.inputs:
            self._by_input[path].append(target)
        return True

    def _remove(self, target: Target) -> None:
        if self.targets.get(target.key) is target:
            del self.targets[target.key]
            for path in target.inputs:
                self._by_input[path].remove(target)

    def _as_bootstrapped(self, entry: Target) -> Target:
        """An entry point may patch itself, and the cluster then follows the patched one."""
        named = self._declared_in(entry, metadata_text(entry.declared.recipe, "name"))
        itself = (each for each in named if each.key == entry.key)
        patched = next(itself, entry)
        is_same = entries_at(patched.declared.recipe, "spec") == entries_at(
            entry.declared.recipe, "spec"
        )
        return entry if is_same or not patched.inputs else patched

    def _declared_in(self, target: Target, name: str = "") -> Iterator[Target]:
        """With a `name`, only what the objects of that name declare."""
        for entry in target.contents.entries:
            if entry.role not in (Role.APPLIED, Role.UNBUILT):
                continue
            for (group, kind), read in _DEPLOYERS.items():
                is_there = kind in entry.source.text and group in entry.source.text
                for manifest in self.site.manifests_in(entry.source) if is_there else ():
                    if is_of(manifest, group, kind) and name in (
                        "",
                        metadata_text(manifest.value, "name"),
                    ):
                        yield from map(
                            self._told_apart, read(self.context, manifest, entry.path, target)
                        )

    def _told_apart(self, target: Target) -> Target:
        """Two roots may each have an object of one name, as variants of one set of applications."""
        self.follow([target.declared.set_name])
        other, root = self.targets.get(target.key), target.root
        if not other or root is target or other.declared.recipe == target.declared.recipe:
            return target
        if root is not other.root and root.key in self.targets and root.key != other.key:
            target.name += f" of {root.name}"
        return target

    def _may_deploy(self, target: Target) -> bool:
        """Go by the text of its inputs. A remote chart's release can wait until it is judged."""
        return not self._deploying_files.isdisjoint(target.inputs)

    @cached_property
    def _deploying_files(self) -> set[str]:
        survey = self.site.survey
        files = {*survey.files_with(flux.KUSTOMIZATION[1], "spec:")}
        files.update(survey.files_with_any((argocd.APPLICATION[1], argocd_sets.APPLICATION_SET[1])))
        has_charts = any(basename(path) == CHART for path in self.site.tree.paths)
        for source in ("GitRepository", "HelmChart", "ExternalArtifact") if has_charts else ():
            files.update(survey.files_with(flux_releases.RELEASE[1], source))
        return files

    def _is_deployed(self, root: Target) -> bool:
        if root.root_file in self._put_off_readers:
            return True
        readers = self._by_input.get(root.root_file, ())
        if isinstance(root, OverlayTarget):
            return any(each.declared.manifest for each in readers)
        if not isinstance(root, ChartTarget):
            return bool(readers)
        return any(not isinstance(each, ChartTarget) or each.is_installed for each in readers)

    def _turn_of(self, root: Target) -> tuple[bool, int]:
        """What some deployer seems to name comes last, as it is likely reached from another."""
        steps = root.root_file.split("/")
        return any("/".join(steps[:end]) in self._claimed for end in range(1, len(steps))), len(
            steps
        )

    @cached_property
    def _claimed(self) -> set[str]:
        return {*flux.claimed_paths(self.site), *argocd.claimed_paths(self.site)}

    def _roots(self) -> list[Target]:
        roots = self._loose.among_unread(self.is_read)
        read = {path for root in roots for path in root.inputs} | self._put_off_readers.keys()
        files = (p for p in sorted(self._deploying_files - read) if not self.site.is_excluded(p))
        return [*roots, *map(self._file, files)]

    def _file(self, path: str) -> FileTarget:
        if path not in self._files:
            declared = Declaration(path, path, self.context.set_for(path))
            role = self.plain.role_of(path)
            self._files[path] = FileTarget(self.site, declared, *role)
        return self._files[path]


def _set_of(target: Target) -> str:
    return target.declared.set_name
