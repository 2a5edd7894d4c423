"""All that finding and building the targets of one tree needs."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from policycheck.engine.documents.index import KindIndex, group_of, is_object, manifests_of
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.route import Value
from policycheck.engine.policy.settings import Settings
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.render.programs import Builder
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

    def manifests(self, path: str) -> list[Manifest]:
        """Return all that parses in a file, objects or not."""
        return self.manifests_in(self.tree.source(path)) if self.tree.is_file(path) else []

    def manifests_in(self, source: Source) -> list[Manifest]:
        if source not in self.parsed:
            self.parsed[source] = list(manifests_of(source))
        return self.parsed[source]

    def objects(self, group: str, kind: str) -> list[Manifest]:
        """Return the objects of a kind as they are written, in any file that is not excluded."""
        return self._written.manifests(group, kind)

    def knowledge(self, name: str) -> Value:
        return self.settings.knowledge(name)

    def is_excluded(self, path: str) -> bool:
        return "exclude" in self.config.value and self.config.excludes(self.tree.name(path))

    def is_set_aside(self, path: str) -> bool:
        """Whether the name of a folder above it says that it is not deployed by itself."""
        return not set(path.split("/")[:-1]).isdisjoint(self.knowledge("undeployedFolders"))

    def kubernetes_of(self, set_name: str) -> tuple[str, bool]:
        """Return the version of a set's cluster, and whether that is known or only assumed."""
        own = self.config.sets.get(set_name)
        stated = self.settings.versions_with(own.components if own else {})
        if "kubernetes" in stated:
            return stated["kubernetes"], True
        return self.settings.assumed_versions["kubernetes"], False

    @cached_property
    def _written(self) -> KindIndex:
        def holding(kind: str) -> list[Source]:
            paths = self.survey.files_with(kind)
            return [self.tree.source(path) for path in paths if not self.is_excluded(path)]

        return KindIndex(holding)


def is_of(manifest: Manifest, group: str, kind: str) -> bool:
    value = manifest.value
    return is_object(value) and value["kind"] == kind and group_of(value["apiVersion"]) == group
