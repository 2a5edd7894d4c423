"""Tell where a path in one of Flux's sources lies in this repository, if it does."""

from posixpath import basename
from typing import NamedTuple

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import is_under, joined, shared_folders
from policycheck.engine.model.route import Value, entries_at, items_at, text_at
from policycheck.engine.workspace.deployers.context import Context, Pinned, path_in_source
from policycheck.engine.workspace.remote.addresses import git_want
from policycheck.engine.workspace.remote.ranges import is_range
from policycheck.engine.workspace.targets import Declaration

SOURCES, EXTENSIONS = "source.toolkit.fluxcd.io", "source.extensions.fluxcd.io"
KINDS = ("HelmRepository", "OCIRepository", "GitRepository", "HelmChart")
BOOTSTRAPPED = "flux-system"


class Located(NamedTuple):
    path: str
    address: str | None = None
    """That of a source which is not yet known to be this repository."""
    ignore: str = ""
    """The source's own lines of a .gitignore."""


def locate_in_source(context: Context, reference: Value, written: str, file: str) -> Located | None:
    """Return None for a source elsewhere. `file` holds the object that has the reference."""
    kind, name, path = (
        text_at(reference, "kind"),
        text_at(reference, "name"),
        path_in_source(written),
    )
    if kind == "ExternalArtifact":
        return _in_generated_artifact(context, name, path, file)
    if kind == "OCIRepository" and name == BOOTSTRAPPED and path:
        return _in_pushed_folder(context, path, file)
    if kind != "GitRepository":
        return None
    source = nearest_named(context, SOURCES, kind, name, file)
    if source is None:
        return (
            Located(path)
            if name == BOOTSTRAPPED or context.is_this_repository(name, path)
            else None
        )
    address, ignore = (text_at(source.value, "spec", key) for key in ("url", "ignore"))
    if entries_at(source.value, "spec", "ref").keys() & {"tag", "semver", "commit"}:
        return None
    # A fork keeps the address that its upstream was bootstrapped with.
    is_forked = name == BOOTSTRAPPED and context.exists_or_existed(path)
    branch = text_at(source.value, "spec", "ref", "branch")
    named = branch if context.is_unpinned(branch) else ""  # a branch may be named like a tag
    if context.is_this_repository(address, path, named) or is_forked:
        is_included = any(
            is_under(path, path_in_source(text_at(e, "toPath") or text_at(e, "repository", "name")))
            for e in items_at(source.value, "spec", "include")
        )
        return None if is_included else Located(path, None, ignore)
    is_elsewhere = context.has_remotes or context.site.tree.is_folder(path)
    return None if is_elsewhere else Located(path, address)


def git_source(context: Context, reference: Value, asker: Declaration) -> Pinned | None:
    """Return what to download for a GitRepository that is not this one."""
    kind, name, namespace = (text_at(reference, key) for key in ("kind", "name", "namespace"))
    if kind != "GitRepository":
        return None
    source = context.deployed(kind, name, asker, namespace=namespace, is_final=False)
    source = source or nearest_named(context, SOURCES, kind, name, asker.file)
    if source is None or (spec := entries_at(source.value, "spec")).get("include"):
        return None
    keys = ("commit", "name", "semver", "tag", "branch")  # in the order in which they win
    key = next((each for each in keys if text_at(spec, "ref", each)), "")
    revision = text_at(spec, "ref", key)
    if key == "semver" and not is_range(revision):  # the tag may have a `v` that this lacks
        revision = f"={revision}"
    at = Place(source, ("spec", "ref", key) if key else ("spec", "ref"))
    return Pinned(git_want(text_at(spec, "url"), revision), at)


def nearest_named(context: Context, group: str, kind: str, name: str, file: str) -> Manifest | None:
    """Sources are read as they are written: a cluster's own lies nearest to what uses it."""
    namesakes = (
        e for e in context.site.objects(group, kind) if metadata_text(e.value, "name") == name
    )
    return max(namesakes, key=lambda e: shared_folders(e.document.source.place, file), default=None)


def _in_pushed_folder(context: Context, path: str, file: str) -> Located | None:
    """A cluster that syncs from a registry gets a folder of this repository pushed there."""
    steps = file.split("/")[:-1]
    inside = (joined("/".join(steps[:depth]), path) for depth in reversed(range(len(steps) + 1)))
    return next((Located(each) for each in inside if context.site.tree.is_folder(each)), None)


def _in_generated_artifact(context: Context, name: str, path: str, file: str) -> Located | None:
    generators = context.site.objects(EXTENSIONS, "ArtifactGenerator")
    for generator in sorted(
        generators, key=lambda e: -shared_folders(e.document.source.place, file)
    ):
        spec = entries_at(generator.value, "spec")
        sources = {text_at(each, "alias"): each for each in items_at(spec, "sources")}
        artifacts = (each for each in items_at(spec, "artifacts") if text_at(each, "name") == name)
        copies = [each for artifact in artifacts for each in items_at(artifact, "copy")]
        for copy in reversed(copies):
            alias, _, origin = text_at(copy, "from").removeprefix("@").partition("/")
            source, here = sources.get(alias), _copied_from(origin, copy, path, len(copies) == 1)
            if here is not None and text_at(source, "kind") != "ExternalArtifact":
                located = locate_in_source(context, source, here, file)
                if located and context.site.tree.is_folder(located.path):
                    return located
    return None


def _copied_from(origin: str, copy: Value, path: str, is_alone: bool) -> str | None:
    """Return the folder of the source that a copy puts at `path` of the artifact."""
    inside = path_in_source(text_at(copy, "to").removeprefix("@artifact"))
    folder = path_in_source(origin.removesuffix("**"))
    if "*" in folder:
        return None
    if not origin.endswith("**"):  # as with `cp -r`, the folder keeps its name
        inside = joined(inside, basename(folder))
    if is_under(path, inside):
        return joined(folder, path[len(inside) :].lstrip("/"))
    # Flux goes down through a path that holds nothing else.
    return folder if is_alone and is_under(inside, path) else None
