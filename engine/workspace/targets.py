"""A target is what is applied as one. These are the kinds of target that need no build."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.index import DEFAULT_NAMESPACE, metadata_text
from policycheck.engine.documents.locating import locate, location_of
from policycheck.engine.documents.origins import Place, Rendered
from policycheck.engine.documents.source import Destination, Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.findings import Finding, Severity
from policycheck.engine.model.report import UncheckedTarget
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.traits import trait
from policycheck.engine.workspace.model import Entry, Role, TargetFault
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.render.programs import Job
from policycheck.engine.workspace.repeats import repeats_in
from policycheck.engine.workspace.site import Site

_NAME = ("metadata", "name")
_NAMES_DEFAULT = re.compile(rf"""[Nn]amespace: *["']?{DEFAULT_NAMESPACE}\b""")


class Contents(NamedTuple):
    entries: Sequence[Entry] = ()
    faults: Sequence[TargetFault] = ()
    unchecked: Sequence[str] = ()
    """Why some or all of it is not checked."""
    failure: str | None = None
    """Why it was not built, if it needs a build."""


@dataclass(frozen=True)
class Declaration:
    """What asks for a target, and with which settings."""

    name: str
    file: str
    set_name: str
    manifest: Manifest | None = None
    """A deployer's object. Without one, nothing in the repository deploys the target."""
    route: Route = ()
    """Where that names what is to be built."""
    parent: "Target | None" = None
    deployer: str = ""
    namespace: str = ""
    placeholders: Collection[str] | None = None
    caveat: str = ""
    """What the deployer does to it that is not followed."""
    wants: tuple[Want, ...] = ()
    """The other repository that it is built from."""

    @property
    def recipe(self) -> Value:
        return self.manifest.value if self.manifest else None


class Target:
    folder = ""
    """What is built."""
    root_file = ""
    """Its kustomization or its Chart.yaml. To choose that file is to choose the target."""

    def __init__(self, site: Site, declared: Declaration) -> None:
        self.site, self.declared, self.name = site, declared, declared.name

    @property
    def key(self) -> tuple[str, str]:
        """The same in an old and a new state."""
        return self.declared.set_name, self.name

    @property
    def root(self) -> "Target":
        """What leads to it, and is asked for by nothing."""
        return self.declared.parent.root if self.declared.parent else self

    @property
    def depth(self) -> int:
        """Its root's is 1."""
        return self.declared.parent.depth + 1 if self.declared.parent else 1

    @property
    def inputs(self) -> Collection[str]:
        """The files that it is made from. No other target lists them as plain files."""
        return ()

    @property
    def steering(self) -> Collection[str]:
        """Those of its inputs, such as patches and values, that bear on all its objects."""
        return ()

    @property
    def also_reads(self) -> Collection[str]:
        """Other targets' files, from which it takes variables or values."""
        return ()

    @property
    def wants(self) -> Collection[Want]:
        """What it takes from the store."""
        return self.declared.wants

    @property
    def recipe(self) -> object:
        """What a change can alter without touching one of its inputs."""
        return self.declared.recipe, [(each, self.site.store.locked(each)) for each in self.wants]

    @property
    def job(self) -> Job | None:
        return None

    @cached_property
    def contents(self) -> Contents:
        return self._contents()

    @property
    def unchecked(self) -> list[UncheckedTarget]:
        """Tracing its declaration is slow, so that waits until the target is judged."""
        reasons = [*self.contents.unchecked, *filter(None, [self.declared.caveat])]
        if not reasons:
            return []
        where = location_of(self.declared_at.manifest, self.declared_at.route)
        file = where.document.source.name
        return [
            UncheckedTarget(file=file, line=where.line, target=self.name, reason=each)
            for each in reasons
        ]

    @cached_property
    def faults(self) -> list[TargetFault]:
        """Only a target that is judged is searched for these."""
        return [*self.contents.faults, *self._faults_of_output(), *self._repeats()]

    def _faults_of_output(self) -> Iterator[TargetFault]:
        return iter(())

    def _repeats(self) -> Iterator[TargetFault]:
        """Flux passes all through kustomize, which refuses a repeat. Others take the last."""
        sources = [each.source for each in self.contents.entries if each.role is Role.APPLIED]
        if self.root_file.endswith(tuple(trait("kustomizationNames"))) or not sources:
            return
        if len(sources) == 1 and "\n---" not in sources[0].text:
            return
        is_refused = self.declared.deployer == "flux"
        for copy, first in repeats_in(sources):
            if (
                metadata_text(copy.value, "namespace") == DEFAULT_NAMESPACE
                and self._names_own_guess
            ):
                continue
            what = f"{copy.value['kind']} {metadata_text(copy.value, 'name')}"
            message = f"{what} is here twice, " + (
                "which Flux refuses" if is_refused else "and the later one overwrites the other"
            )
            advice = f"The first is at {location_of(first, _NAME)}. Rename or remove one."
            severity: Severity = "error" if is_refused else "warning"
            yield self.fault(
                Finding("target/repeated-object", severity, message, _NAME, advice), copy
            )

    @cached_property
    def _names_own_guess(self) -> bool:
        """A chart that nothing installs is rendered for `default`, which it may name by chance."""
        is_guessed = self.declared.deployer == "helm" and not self.destination.namespace
        texts = (self.site.tree.text(path) for path in self.inputs if path.endswith(SUFFIXES))
        return is_guessed and any(map(_NAMES_DEFAULT.search, texts))

    @property
    def before_variables(self) -> Contents:
        """Its contents as other targets take their variables from them."""
        return self.contents

    def _contents(self) -> Contents:
        raise NotImplementedError

    @property
    def destination(self) -> Destination:
        namespace = self.declared.namespace or self.site.namespace
        return Destination(self.name, namespace, self.declared.deployer, self.declared.recipe)

    def place_for(self, path: str) -> str:
        """Return the place of what the target makes from one file."""
        return f"{self.folder}/[{self.name.replace('/', ' ')}]/{path}".lstrip("/")

    @property
    def declared_at(self) -> Place:
        if self.declared.manifest:
            return Place(self.declared.manifest, self.declared.route, is_traced=False)
        return Place(whole_file(self.site, self.declared.file), is_traced=False)

    def fault(self, finding: Finding, manifest: Manifest, *explained_by: str) -> TargetFault:
        return TargetFault(locate(finding, manifest), frozenset(explained_by))

    def as_deployed(self, path: str) -> Source:
        """Return one of its files, with the target as its destination."""
        source = self.site.tree.source(path)
        if isinstance(source, Rendered):
            return Rendered(source.name, source.text, path, self.destination, source.map)
        return Source(source.name, source.text, source.origin, path, self.destination)


class FileTarget(Target):
    """A file that no build reads."""

    def __init__(self, site: Site, declared: Declaration, role: Role, reason: str = "") -> None:
        super().__init__(site, declared)
        self.role, self._reason = role, reason
        self.root_file = declared.file

    @property
    def inputs(self) -> Collection[str]:
        return (self.root_file,)

    def _contents(self) -> Contents:
        source = self.site.tree.source(self.root_file)
        if self.site.namespace:
            destination = Destination(namespace=self.site.namespace)
            source = Source(source.name, source.text, source.origin, source.place, destination)
        return Contents([Entry(source, self.role, self.root_file, reason=self._reason)])


class FolderTarget(Target):
    """Files that a deployer applies as they are."""

    def __init__(self, site: Site, declared: Declaration, folder: str, files: list[str]) -> None:
        super().__init__(site, declared)
        self.folder, self._files = folder, files

    @property
    def inputs(self) -> Collection[str]:
        return self._files

    def _contents(self) -> Contents:
        placeholders, home_of = self.declared.placeholders, self.site.tree.mounts.home_of
        entries = (
            Entry(
                self.as_deployed(path),
                path=home_of(path),
                placeholders=placeholders,
                is_foreign=home_of(path) != path,
            )
            for path in self._files
        )
        return Contents(list(entries))


class Unfollowed(Target):
    """What a deployer takes from elsewhere, or by means that cannot be followed."""

    def __init__(self, site: Site, declared: Declaration, reason: str) -> None:
        super().__init__(site, declared)
        self.reason = reason

    def _contents(self) -> Contents:
        return Contents(unchecked=[self.reason], failure=self.reason)


def whole_file(site: Site, path: str) -> Manifest:
    """Return a file's first document, or its start if none parses."""
    manifests = site.manifests(path)
    return manifests[0] if manifests else Manifest(None, Document(site.tree.source(path), 0, 0))
