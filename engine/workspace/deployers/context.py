"""What a deployer's object is read in: the targets found so far, and this repository's address."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from posixpath import dirname
from typing import NamedTuple

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.model.route import text_at
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.workspace.model import REPOSITORY
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.mounts import folder_for
from policycheck.engine.workspace.remote.store import NEEDS_SYNC
from policycheck.engine.workspace.render.layers import find_any_case
from policycheck.engine.workspace.render.overlays import layer_of, references_of
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.stages import Stages
from policycheck.engine.workspace.targets import Contents, Declaration, Target, Unfollowed

ELSEWHERE = "its source is elsewhere, and cannot be downloaded"

_ADDRESS = re.compile(r"(?:[\w+]+://)?(?:[^@/]+@)?([\w.-]+)(?::\d+/|[:/])(.+?)(?:\.git)?/*")
_PINNED = re.compile(r"[0-9a-f]{7,40}|(refs/tags/.*)|[v>=<^~ ]*\d+\.[\dx*].*")


Sets = Callable[[str], bool]
"""Takes some sets, by their names."""


class Context:
    def __init__(self, site: Site, targets_of: Callable[[str, Sets], list[Target]]) -> None:
        """`targets_of` gives those of some sets that read a file."""
        self.site, self._targets_of, self._stages = site, targets_of, Stages(site.settings)
        self.own_addresses: dict[str, set[str]] = defaultdict(set)
        """With no remotes, those under which some deployer names a path that exists here.

        Each has the sets that were being followed then.
        """
        self.following = ""
        self._holders: dict[tuple[str, str], set[str]] = {}
        self._texts: dict[str, dict[str, str]] = {}
        self._generators: dict[str, dict[str, set[str]]] = {}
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
        branch = revision.removeprefix("refs/heads/")
        is_other_branch = branch and branch not in self.site.knowledge("defaultBranches")
        if is_other_branch and not self.exists_or_existed(path):
            return False
        if self._remotes and "${" not in address:
            return _normal(address) in self._remotes
        if path and self.exists_or_existed(path):
            self.own_addresses[_normal(address)].add(self.following)
        return _normal(address) in self.own_addresses

    @property
    def has_remotes(self) -> bool:
        """If so, an address is known at once to be this repository's or not."""
        return bool(self._remotes)

    @staticmethod
    def is_unpinned(revision: str) -> bool:
        return not _PINNED.fullmatch(revision)

    def is_own_address(self, address: str) -> bool:
        return _normal(address) in self.own_addresses

    def exists_or_existed(self, path: str) -> bool:
        trees = filter(None, (self.site.tree, self.site.earlier))
        return any(tree.is_folder(path) or tree.is_file(path) for tree in trees)

    def files_defining(self, kind: str, name: str) -> set[str]:
        """Return the files that an object of this name, or its generator, may be written in."""
        if (kind, name) not in self._holders:
            site = self.site
            named = (path for path, text in self._texts_with(kind).items() if name in text)
            self._holders[kind, name] = self._generated(kind).get(name, set()) | {
                path
                for path in named
                for each in site.manifests(path)
                if (text_at(each.value, "kind"), metadata_text(each.value, "name")) == (kind, name)
            }
        return self._holders[kind, name]

    def deployed(
        self, kind: str, name: str, asker: Declaration, *, namespace: str = "", is_final: bool
    ) -> Manifest | None:
        """Find an object that the set deploys, by default in the namespace of who asks."""
        assert asker.manifest
        namespace = namespace or _namespace_of(asker.manifest)
        for target in self._may_deploy(kind, name, asker):
            contents = target.contents if is_final else target.before_variables
            for each in self._objects_in(contents, kind):
                is_beside = not namespace or _namespace_of(each) in ("", namespace)
                if metadata_text(each.value, "name") == name and is_beside:
                    return each
        return None

    def _may_deploy(self, kind: str, name: str, asker: Declaration) -> Iterator[Target]:
        yield from filter(None, [asker.parent])
        for path in sorted(self.files_defining(kind, name)):
            yield from self._targets_of(path, lambda name: name == asker.set_name)

    def _objects_in(self, contents: Contents, kind: str) -> Iterator[Manifest]:
        sources = (e.source for e in contents.entries if e.holds_objects and kind in e.source.text)
        manifests = (each for source in sources for each in self.site.manifests_in(source))
        return (each for each in manifests if text_at(each.value, "kind") == kind)

    def _texts_with(self, kind: str) -> dict[str, str]:
        if kind not in self._texts:
            paths = (p for p in self.site.survey.files_with(kind) if not self.site.is_excluded(p))
            self._texts[kind] = {path: self.site.tree.source(path).text for path in paths}
        return self._texts[kind]

    def _generated(self, kind: str) -> dict[str, set[str]]:
        """Return the files behind each name that a kustomization generates."""
        if kind not in self._generators:
            site, key = self.site, f"{kind[0].lower()}{kind[1:]}Generator"
            found = self._generators[kind] = defaultdict(set)
            for path in site.survey.files_with(f"{key}:"):
                if layer := layer_of(site, path):
                    read = references_of(site, path)
                    for route, generator in find_any_case(layer.value, f"{key}.*"):
                        files = (each.path for each in read if each.route[:2] == route)
                        found[text_at(generator, "name")].update([path, *files])
        return self._generators[kind]

    @cached_property
    def _remotes(self) -> set[str]:
        """A clone of a folder on this machine tells nothing of its address."""
        remotes = self.site.remotes
        return {
            _normal(e) for e in remotes if not e.startswith(("/", ".", "file:")) and ":" in e[2:]
        }


class Pinned(NamedTuple):
    """Something to download, and the line that gives its version."""

    want: Want | None
    at: Place


def mount_for(site: Site, declared: Declaration, pinned: Pinned) -> str | None:
    """Return the folder in which a download stands for one target, if it is stored."""
    if pinned.want is None:
        return None
    parent = declared.parent and declared.parent.key
    folder = folder_for(pinned.want, declared.name, declared.file, parent, pinned.at.route[:-1])
    return site.mount(pinned.want, declared.file, pinned.at, folder)


def from_git(
    context: Context,
    declared: Declaration,
    pinned: Pinned | None,
    path: str,
    make: Callable[[Declaration, str], Target],
) -> Target:
    """Return the target that `make` gives for a path in another repository, if that is stored."""
    site = context.site
    if pinned is None or pinned.want is None:
        return Unfollowed(site, declared, ELSEWHERE)
    declared = replace(declared, wants=(pinned.want,))
    if (mounted := mount_for(site, declared, pinned)) is None:
        return Unfollowed(site, declared, NEEDS_SYNC)
    if site.tree.is_folder(folder := joined(mounted, path)):
        return make(declared, folder)
    if (mount := site.tree.mounts.over(folder)) and (why := mount.why_not_stored(folder)):
        return Unfollowed(site, declared, f"its path {why}")
    return _MissingElsewhere(site, declared, f"the path {path} does not exist in {pinned.want}")


class _MissingElsewhere(Unfollowed):
    def _contents(self) -> Contents:
        place, advice = self.declared_at, "Correct the path, or the revision."
        finding = Finding("target/missing-path", "error", self.reason, place.route, advice)
        return Contents(faults=[self.fault(finding, place.manifest)])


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
            return Contents(unchecked=[ELSEWHERE], failure=ELSEWHERE)
        is_ignored = tree.git and tree.real(self.folder) and tree.git.ignored_among([self.folder])
        if is_ignored or any(is_under(self.folder, each) for each in tree.submodules):
            reason = "its path is in a submodule, or in a folder that git ignores"
            return Contents(unchecked=[reason], failure=reason)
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
    name = "/".join(filter(None, (_namespace_of(manifest), metadata_text(manifest.value, "name"))))
    return f"{manifest.value['kind']} {name}{suffix}" + (
        "" if set_name == REPOSITORY else f" in {set_name}"
    )


def path_in_source(written: str) -> str:
    """Deployers keep a path within its source, whatever it starts with."""
    return joined("/", written).lstrip("/")


def _namespace_of(manifest: Manifest) -> str:
    """Empty if nothing tells."""
    own = metadata_text(manifest.value, "namespace")
    return own or manifest.document.source.destination.namespace


def _normal(address: str) -> str:
    parts = _ADDRESS.fullmatch(address.strip().lower())
    return f"{parts[1]}/{parts[2]}" if parts else address
