"""What a deployer's object is read in: the targets found so far, and this repository's address."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from posixpath import dirname

from policycheck.engine.documents.index import metadata_text, namespace_of
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.model.route import text_at
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.model.traits import trait
from policycheck.engine.workspace.model import REPOSITORY
from policycheck.engine.workspace.render.layers import find_any_case
from policycheck.engine.workspace.render.overlays import layer_of, references_in
from policycheck.engine.workspace.site import Site, is_of
from policycheck.engine.workspace.stages import Stages
from policycheck.engine.workspace.targets import Contents, Declaration, Target

ELSEWHERE = "its source is another repository"

_ADDRESS = re.compile(r"(?:[\w+]+://)?(?:[^@/]+@)?([\w.-]+)(?::\d+/|[:/])(.+?)(?:\.git)?/*")
_PINNED = re.compile(r"[0-9a-f]{7,40}|(refs/tags/.*)|[v>=<^~ ]*\d+\.[\dx*].*")


class Context:
    def __init__(self, site: Site, targets_of: Callable[[str], list[Target]]) -> None:
        """`targets_of` gives those that read a file."""
        self.site, self._targets_of, self._stages = site, targets_of, Stages(site.settings)
        self.own_addresses: set[str] = set()
        """With no remotes, those under which some deployer names a path that exists here."""
        self._holders: dict[str, dict[str, set[str]]] = {}
        self._stage_of: dict[str, str] = {}

    def set_for(self, *paths: str, otherwise: str = "") -> str:
        """The config decides, by the first of the paths that it lists. Else the first's stage."""
        config, tree = self.site.config, self.site.tree
        listed = (config.set_of(tree.name(path)) for path in paths) if config.sets else ()
        if name := next(filter(None, listed), otherwise):
            return name
        if (folder := dirname(paths[0])) not in self._stage_of:
            self._stage_of[folder] = self._stages.of_folder(folder) or REPOSITORY
        return self._stage_of[folder]

    def is_this_repository(self, address: str, path: str, revision: str = "") -> bool:
        """A tag or a commit of this repository is not what is checked out."""
        if not self.is_unpinned(revision):
            return False
        if self._remotes and "${" not in address:
            return _normal(address) in self._remotes
        if path and self.exists_or_existed(path):
            self.own_addresses.add(_normal(address))
        return _normal(address) in self.own_addresses

    @staticmethod
    def is_unpinned(revision: str) -> bool:
        return not _PINNED.fullmatch(revision)

    def is_own_address(self, address: str) -> bool:
        return _normal(address) in self.own_addresses

    def exists_or_existed(self, path: str) -> bool:
        trees = filter(None, (self.site.tree, self.site.earlier))
        return any(tree.is_folder(path) or tree.is_file(path) for tree in trees)

    def files_defining(self, kind: str, name: str) -> set[str]:
        """Return the files that a ConfigMap or a Secret of this name may be made from."""
        if kind not in self._holders:
            self._holders[kind] = defaultdict(set)
            for each in self.site.objects("", kind):
                self._holders[kind][metadata_text(each.value, "name")].add(
                    each.document.source.place
                )
            self._add_generators(kind)
        return self._holders[kind].get(name, set())

    def deployed(
        self,
        kind: str,
        name: str,
        asker: Manifest,
        parent: Target | None,
        set_name: str,
        *,
        is_final: bool,
    ) -> Manifest | None:
        """Find a ConfigMap or a Secret that the set deploys beside `asker`."""
        others = (
            t for path in sorted(self.files_defining(kind, name)) for t in self._targets_of(path)
        )
        targets = [*filter(None, [parent]), *(e for e in others if e.declared.set_name == set_name)]
        for target in dict.fromkeys(targets):
            contents = target.contents if is_final else target.before_variables
            for each in self._objects_in(contents, kind):
                is_beside = namespace_of(each) == namespace_of(asker) or not all(
                    map(_has_namespace, (each, asker))
                )
                if metadata_text(each.value, "name") == name and is_beside:
                    return each
        return None

    def _objects_in(self, contents: Contents, kind: str) -> Iterator[Manifest]:
        sources = (e.source for e in contents.entries if e.holds_objects and kind in e.source.text)
        return (m for e in sources for m in self.site.manifests_in(e) if is_of(m, "", kind))

    def _add_generators(self, kind: str) -> None:
        site, key = self.site, f"{kind[0].lower()}{kind[1:]}Generator"
        for path in site.survey.files_with(f"{key}:"):
            if layer := layer_of(site, path):
                read = list(references_in(layer, dirname(path), trait("kustomizeReads")))
                for route, generator in find_any_case(layer.value, f"{key}.*"):
                    files = (each.path for each in read if each.route[:2] == route)
                    self._holders[kind][text_at(generator, "name")].update([path, *files])

    @cached_property
    def _remotes(self) -> set[str]:
        """A clone of a folder on this machine tells nothing of its address."""
        remotes = self.site.tree.git.remotes() if self.site.tree.git else []
        return {
            _normal(e) for e in remotes if not e.startswith(("/", ".", "file:")) and ":" in e[2:]
        }


class MissingPath(Target):
    """A path that is not here. That is a fault if the source proves to be this repository."""

    def __init__(
        self, context: Context, declared: Declaration, path: str, address: str | None
    ) -> None:
        super().__init__(context.site, declared)
        self._context, self.folder, self._address = context, path, address

    def _contents(self) -> Contents:
        tree, place = self.site.tree, self.declared_at
        if self._address is not None and not self._context.is_own_address(self._address):
            return Contents(unchecked=[self.not_checked(ELSEWHERE)], failure=ELSEWHERE)
        is_ignored = tree.git and tree.real(self.folder) and tree.git.ignored_among([self.folder])
        if is_ignored or any(is_under(self.folder, each) for each in tree.submodules):
            reason = "its path is in a submodule, or in a folder that git ignores"
            return Contents(unchecked=[self.not_checked(reason)], failure=reason)
        above = dirname(self.folder)
        beside = {
            joined(above, e[len(above) :].lstrip("/").partition("/")[0])
            for e in tree.files_in(above)
        }
        message = f"the path {self.folder} does not exist in this repository"
        advice = did_you_mean(self.folder, beside) or "Restore it, or correct the path."
        finding = Finding("target/missing-path", "error", message, place.route, advice)
        return Contents(faults=[self.fault(finding, place.manifest)])


def name_for(manifest: Manifest, set_name: str, suffix: str = "") -> str:
    namespace = (
        metadata_text(manifest.value, "namespace") or manifest.document.source.destination.namespace
    )
    name = "/".join(filter(None, (namespace, metadata_text(manifest.value, "name"))))
    return f"{manifest.value['kind']} {name}{suffix}" + (
        "" if set_name == REPOSITORY else f" in {set_name}"
    )


def path_in_source(written: str) -> str:
    """Deployers keep a path within its source, whatever it starts with."""
    return joined("/", written).lstrip("/")


def _has_namespace(manifest: Manifest) -> bool:
    own = metadata_text(manifest.value, "namespace")
    return bool(own or manifest.document.source.destination.namespace)


def _normal(address: str) -> str:
    parts = _ADDRESS.fullmatch(address.strip().lower())
    return f"{parts[1]}/{parts[2]}" if parts else address
