"""All that finding and building the targets of one tree needs."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from posixpath import basename, dirname
from typing import Any

from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.documents.index import KindIndex, group_of, is_object, manifests_of
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.cache import digest_of
from policycheck.engine.model.globs import is_listed, is_under, matches_file
from policycheck.engine.model.route import Value
from policycheck.engine.model.versions import comparable
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.remote.archives import BadArchive, Holdings, files_in, holdings_of
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.mounts import Mount
from policycheck.engine.workspace.remote.store import Store
from policycheck.engine.workspace.render.programs import Builder
from policycheck.engine.workspace.scripts import Scripts
from policycheck.engine.workspace.stages import Stages
from policycheck.engine.workspace.standing import snapshot_among, standing_in
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.tree import Tree


class Rendering(Enum):
    NEVER = "--no-render"
    OFFLINE = "what the repository holds, if the program is installed"
    ALWAYS = "--render"


@dataclass(frozen=True, eq=False)
class Site:
    tree: Tree
    survey: Survey
    config: Config
    settings: Settings
    formats: Formats
    builder: Builder
    rendering: Rendering = Rendering.OFFLINE
    namespace: str = ""
    """That of the objects for which nothing names one."""
    values: tuple[str, ...] = ()
    """The values files that the user named."""
    is_past: bool = False
    earlier: Tree | None = None
    """The old state, if this is the new."""
    parsed: dict[Source, list[Manifest]] = field(default_factory=dict)
    """All states share it, as they share most of their sources."""
    references: dict[Source, list[Any]] = field(default_factory=dict)
    """What each kustomization lists. It is shared likewise."""

    def manifests(self, path: str) -> list[Manifest]:
        """Return all that parses in a file, objects or not."""
        return self.manifests_in(self.tree.source(path)) if self.tree.is_file(path) else []

    def manifests_in(self, source: Source) -> list[Manifest]:
        if source not in self.parsed:
            self.parsed[source] = list(manifests_of(source))
        return self.parsed[source]

    def objects(self, group: str, kind: str) -> list[Manifest]:
        """Return the objects of a kind as they are written, in any file that is not excluded."""
        if (group, kind) not in self._written:
            paths = self.survey.files_with(kind, f"{group}/")
            sources = [self.tree.source(path) for path in paths if not self.is_excluded(path)]
            self._written[group, kind] = KindIndex.of(sources).manifests(group, kind)
        return self._written[group, kind]

    def knowledge(self, name: str) -> Value:
        return self.settings.knowledge(name)

    def is_excluded(self, path: str) -> bool:
        return "exclude" in self.config.value and self.config.excludes(self.tree.name(path))

    def is_set_aside(self, path: str) -> bool:
        """Whether the name of a folder above it says that it is not deployed by itself."""
        return not set(path.split("/")[:-1]).isdisjoint(self.knowledge("undeployedFolders"))

    def is_fixture(self, path: str) -> bool:
        """Whether it is a test's file, and the user has not asked for it or for such a folder."""
        patterns, tree = self.knowledge("testFolders"), self.tree
        if (folder := dirname(path)) not in self._is_test_folder:
            self._is_test_folder[folder] = is_listed(patterns, folder)
        if path in tree.named or not self._is_test_folder[folder]:
            return False
        return not any(is_under(path, e) and is_listed(patterns, e) for e in tree.named_folders)

    def kubernetes_of(self, set_name: str) -> tuple[str, bool]:
        """Return the version of a set's cluster, and whether that is known or only assumed."""
        own = self.config.sets.get(set_name)
        stated = self.settings.versions_with(own.components if own else {})
        if "kubernetes" in stated:
            return stated["kubernetes"], True
        if snapshot := snapshot_among(standing_in(self.settings.library, self.config, set_name)):
            return snapshot.version, True
        pins = self._written_kubernetes_pins
        own_pins = [e for e in pins if self._set_at(e.place) in (set_name, basename(set_name))]
        shared = [each for each in pins if not self._set_at(each.place)]
        if len(versions := {comparable(each.version) for each in own_pins or shared}) == 1:
            return str(*versions), True
        return self.settings.assumed_versions["kubernetes"], False

    def _set_at(self, path: str) -> str | None:
        return self.config.set_of(self.tree.name(path)) or Stages(self.settings).of_folder(
            dirname(path)
        )

    @cached_property
    def _written_kubernetes_pins(self) -> list[Pin]:
        """A build needs the version, so a pin that only a build would make does not count."""
        sources = [self.tree.source(e) for e in self.files_near_pins if not self.is_excluded(e)]
        pins = Found(sources, self.formats).pins
        return [e for e in pins if e.component == "kubernetes" and comparable(e.version)]

    @cached_property
    def files_near_pins(self) -> list[str]:
        """A file that names a component may hold only half of its pin; the rest lies beside it."""
        tree, formats = self.tree, self.formats
        paths = {*self.survey.files_with_any(formats.tags)}
        paths.update(path for path in tree.paths if formats.is_named(basename(path)))
        readable = [p for p in paths if CRD not in self.survey.tags(p) and tree.is_file(p)]
        may_pin = self.survey.of_each(
            readable, lambda path: formats.may_pin_known(tree.source(path)), formats.stamp
        )
        folders = {dirname(path) for path in readable if may_pin[path]}
        return sorted(path for path in readable if dirname(path) in folders)

    @cached_property
    def scripts(self) -> Scripts:
        names = tuple(self.knowledge("scriptFiles"))

        def is_script(path: str) -> bool:
            return matches_file(names, basename(path)) and not self.is_excluded(path)

        return Scripts(self.tree, self.survey, is_script)

    @cached_property
    def remotes(self) -> list[str]:
        return self.tree.git.remotes() if self.tree.git else []

    @cached_property
    def store(self) -> Store:
        return Store(self.tree, self.config)

    @cached_property
    def holdings(self) -> dict[Want, Holdings]:
        """What each of the stored charts, commits and manifests may give."""
        store = self.store
        return {
            want: holdings_of(want, store.file_for(locked))
            for want, locked in store.lock.items()
            if want.kind != "schema" and store.file_for(locked).is_file()
        }

    def mount(self, want: Want, file: str, place: Place, folder: str = "") -> str | None:
        """Return the folder in which a download stands, for the `file` that names it at `place`."""
        if (stored := self.store.find(want)) is None:
            return None
        # Without the version, so that what is built from it pairs across a bump.
        key = digest_of(*(each.encode() for each in (file, want.address, str(place.route))))
        folder = folder or f".remote/{want.short_name}-{key.hex()[:8]}"
        try:
            self.tree.mounts.add(Mount(folder, files_in(want, stored), file, place))
        except BadArchive:
            return None
        return folder

    @cached_property
    def _is_test_folder(self) -> dict[str, bool]:
        return {}

    @cached_property
    def _written(self) -> dict[tuple[str, str], list[Manifest]]:
        return {}

    @cached_property
    def charts(self) -> dict[str, Any]:
        """Those of this state by their folders, as many releases may install one."""
        return {}


def is_of(manifest: Manifest, group: str, kind: str) -> bool:
    value = manifest.value
    return is_object(value) and value["kind"] == kind and group_of(value["apiVersion"]) == group
