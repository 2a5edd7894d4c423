"""Find all targets of a tree, from what nothing includes down through what deployers name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from posixpath import basename, dirname

from policycheck.engine.documents.files import read_source
from policycheck.engine.documents.index import manifests_of, metadata_text
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import entries_at, text_at
from policycheck.engine.model.traits import trait
from policycheck.engine.workspace.deployers import (
    argocd,
    argocd_sets,
    flux,
    flux_releases,
    flux_sources,
)
from policycheck.engine.workspace.deployers.context import Context
from policycheck.engine.workspace.model import Role
from policycheck.engine.workspace.plain_files import PlainFiles
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.render.charts import CHART
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.installs import Install, Values
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.render.layers import Layer
from policycheck.engine.workspace.render.overlays import is_kustomization, layer_of, references_of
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
_FIXTURE = "part of a test, which may be wrong on purpose"
_DEEPEST = 20
"""A chart may make an Application that names the chart again, under ever new names."""


class Deployment:
    def __init__(self, site: Site, progress: Progress | None = None) -> None:
        self.site, self._progress = site, progress
        self.context, self.plain = Context(site, self.targets_of), PlainFiles(site)
        self.targets: dict[tuple[str, str], Target] = {}
        """All but plain files, and releases that are found only on need."""
        self._by_input: dict[str, list[Target]] = defaultdict(list)
        self._files: dict[str, FileTarget] = {}
        self._children: dict[Target, list[Target]] = {}
        self._entry_sets: set[str] = set()
        banned: set[str] = set()
        while needless := self._discover(banned):
            banned.add(needless)

    def targets_of(self, path: str) -> list[Target]:
        """Return the targets that read a file, or else the file as a target of its own."""
        return self._by_input.get(path) or [self._file(path)]

    def children_of(self, target: Target) -> list[Target]:
        """Return what the deployers' objects in a target ask for. That builds it."""
        if target not in self._children:
            self._children[target] = [
                e for e in self._declared_in(target) if e.key not in self.targets
            ]
        return self._children[target]

    def parents_naming(self, names: Collection[str]) -> list[Target]:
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
        return list(dict.fromkeys(target for path in paths for target in self.targets_of(path)))

    def targets_wanting(self, wants: Collection[Want]) -> list[Target]:
        if not wants:
            return []
        parents = self.parents_naming({each.short_name for each in wants})
        self.build(parents)
        releases = (child for parent in parents for child in self.children_of(parent))
        targets = (*self.targets.values(), *releases)
        return [each for each in targets if any(want.public in wants for want in each.wants)]

    @property
    def followed(self) -> Collection[Target]:
        """The targets whose children are known."""
        return self._children

    def known_targets(self) -> list[Target]:
        releases = (child for children in self._children.values() for child in children)
        return list(dict.fromkeys([*self.targets.values(), *releases]))

    def is_declared(self, set_name: str) -> bool:
        return set_name in self.site.config.sets or set_name in self._entry_sets

    def is_left_over(self, target: Target) -> bool:
        """Whether it lies among what Flux deploys to known clusters, and none of them takes it."""
        top, slash, _ = target.declared.file.partition("/")
        is_among = slash and top in self._bootstrapped_folders
        return bool(is_among and not target.declared.manifest and not self._may_deploy(target))

    @cached_property
    def _bootstrapped_folders(self) -> set[str]:
        reached = (e for e in self.targets.values() if e.declared.set_name in self._entry_sets)
        declared = (each for each in reached if each.declared.manifest)
        return {path.partition("/")[0] for each in declared for path in each.inputs}

    def build(self, targets: Iterable[Target]) -> None:
        jobs = [job for target in targets if (job := target.job)]
        self.site.builder.run_all(jobs, self._progress)

    def _discover(self, banned: set[str]) -> str | None:
        """Return a file that was taken for a root, but that another root has proved to deploy."""
        self.targets.clear()
        self._by_input.clear()
        self._children.clear()
        self._enter(flux.entry_points(self.context))
        roots = [each for each in self._roots() if each.root_file not in banned]
        shared = set(flux.files_that_may_bootstrap(self.site))
        overlays = (e for e in roots if shared and isinstance(e, OverlayTarget))
        clusters = [each for each in overlays if not shared.isdisjoint(each.inputs)]
        self.build(clusters)
        self._enter(e for each in clusters for e in flux.entry_points_in(self.context, each))
        for root in (each for each in roots if not self._may_deploy(each)):
            if not self._is_deployed(root):
                self._add(root)
        waiting = sorted(filter(self._may_deploy, roots), key=self._turn_of)
        self.build(e for e in waiting if not self._turn_of(e)[0] and not self._is_deployed(e))
        grown = [root for root in waiting if not self._is_deployed(root) and self._grow([root])]
        for root in filter(self._is_deployed, roots):
            readers = (e for e in self._by_input[root.root_file] if e.declared.manifest)
            if root in grown and self._children[root] and all(e.root is not root for e in readers):
                return root.root_file
            self._remove(root)
        for path in self._kustomizations:  # those in a circle, or under an unused component
            if path not in self._by_input or not self._by_input[path]:
                self._grow([self._overlay(path)] if not self._is_component(path) else [])
        return None

    def _enter(self, entry_points: Iterable[Target]) -> None:
        entries = list(entry_points)
        self.build(entries)
        for entry in entries:
            self._entry_sets.add(entry.declared.set_name)
            self._grow([self._as_bootstrapped(entry)])

    def _grow(self, level: Sequence[Target]) -> bool:
        """Add targets, and all that they deploy."""
        for _ in range(_DEEPEST):
            level = [target for target in level if self._add(target)]
            parents = list(filter(self._may_deploy, level))
            self.build(parents)
            level = [child for parent in parents for child in self.children_of(parent)]
        return True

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
        itself = (each for each in self._declared_in(entry) if each.key == entry.key)
        patched = next(itself, entry)
        is_same = entries_at(patched.declared.recipe, "spec") == entries_at(
            entry.declared.recipe, "spec"
        )
        return entry if is_same or not patched.inputs else patched

    def _declared_in(self, target: Target) -> Iterator[Target]:
        for entry in target.contents.entries:
            if entry.role not in (Role.APPLIED, Role.UNBUILT):
                continue
            for (group, kind), read in _DEPLOYERS.items():
                is_there = kind in entry.source.text and group in entry.source.text
                for manifest in self.site.manifests_in(entry.source) if is_there else ():
                    if is_of(manifest, group, kind):
                        yield from map(
                            self._told_apart, read(self.context, manifest, entry.path, target)
                        )

    def _told_apart(self, target: Target) -> Target:
        """Two roots may each have an object of one name, as variants of one set of applications."""
        other, parent = self.targets.get(target.key), target.declared.parent
        if other and parent and other.declared.recipe != target.declared.recipe:
            root = target.root
            if root is not other.root and root.key in self.targets and root.key != other.key:
                target.name += f" of {parent.name}"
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
        site = self.site
        unread = [path for path in self._kustomizations if not self._by_input.get(path)]
        included = {
            site.tree.real(reference.path)
            for path in unread  # whatever the others include is read as well
            for reference in references_of(site, path)
        }
        own = (
            path
            for path in unread
            if dirname(path) not in included and not self._is_component(path)
        )
        roots: list[Target] = [self._overlay(path) for path in own]
        for path in self._named(CHART):
            above = dirname(dirname(path))
            if not (
                basename(above) == "charts" and site.tree.is_file(joined(dirname(above), CHART))
            ):
                roots += self._chart_variants(path)
        read = {path for root in roots for path in root.inputs}
        loose = (p for p in sorted(self._deploying_files - read) if not site.is_excluded(p))
        return [*roots, *map(self._file, loose)]

    @cached_property
    def _kustomizations(self) -> list[str]:
        named = self._named(*trait("kustomizationNames"))
        by_folder = {dirname(p): p for p in reversed(named) if is_kustomization(self.site, p)}
        return sorted(by_folder.values())

    def _named(self, *names: str) -> list[str]:
        site = self.site
        paths = (
            path for path in site.tree.paths if path.endswith(names) and basename(path) in names
        )
        return [
            path
            for path in paths
            if not (site.is_excluded(path) or site.is_set_aside(path))
            and site.tree.is_file(path)
            and site.tree.real(dirname(path)) == dirname(path)
        ]

    def _is_component(self, path: str) -> bool:
        layer = layer_of(self.site, path)
        return layer is not None and text_at(layer.value, "kind") == "Component"

    def _overlay(self, path: str) -> Target:
        declared = Declaration(f"overlay {dirname(path) or '.'}", path, self.context.set_for(path))
        return OverlayTarget(self.site, declared, dirname(path))

    def _chart_variants(self, path: str) -> Iterator[Target]:
        site, folder = self.site, dirname(path)
        declared = Declaration(
            f"chart {folder or '.'}", path, self.context.set_for(path), deployer="helm"
        )
        if site.values:
            paths = [site.tree.path_of(name) for name in site.values]
            own = [each for each in paths if site.tree.is_file(each)]
            sources = (
                site.tree.source(p) if p in own else read_source(n)
                for p, n in zip(paths, site.values, strict=True)
                if p in own or not site.is_past or site.tree.real(p) is None
            )
            layers = [
                Layer(each.value, each) for source in sources for each in manifests_of(source)
            ]
            yield ChartTarget(
                site, declared, folder, Install(values=lambda: Values(layers), values_files=own)
            )
            return
        yield ChartTarget(site, declared, folder, Install())
        for file in site.tree.files_in(folder):
            name = file[len(folder) :].lstrip("/")
            if any(fnmatchcase(name, each) for each in site.knowledge("chartValuesFiles")):
                written = [Layer(each.value, each) for each in site.manifests(file)]
                values = Values(written, is_complete=bool(written))
                variant = replace(
                    declared,
                    name=f"{declared.name} with {name}",
                    set_name=self.context.set_for(file),
                )
                yield ChartTarget(
                    site,
                    variant,
                    folder,
                    Install(values=partial(replace, values), values_files=[file]),
                )

    def _file(self, path: str) -> FileTarget:
        if path not in self._files:
            declared = Declaration(path, path, self.context.set_for(path))
            is_fixture = not set(path.split("/")).isdisjoint(self.site.knowledge("testFolders"))
            role = (Role.SKIPPED, _FIXTURE) if is_fixture else self.plain.role_of(path)
            self._files[path] = FileTarget(self.site, declared, *role)
        return self._files[path]
