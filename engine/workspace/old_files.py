"""The old state that `--old` names: files, dumps, and folders, whose overlays are built too."""

import os
from collections.abc import Sequence
from dataclasses import replace

from policycheck.engine.documents.files import read_source
from policycheck.engine.documents.source import Source
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import is_under
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.workspace.arguments import Arguments, outside_git
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.gathering import Choice, Gathering
from policycheck.engine.workspace.members import pinning_among
from policycheck.engine.workspace.model import Change, Entry, Workspace
from policycheck.engine.workspace.pairing import unreadable_in
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.stages import Stages
from policycheck.engine.workspace.survey import Survey


def read_old_files(names: Sequence[str], formats: Formats) -> list[Source]:
    """Raises UsageError."""
    sources = [read_source(name) for name in dict.fromkeys(names) if not os.path.isdir(name)]
    for source in sources:
        for document, error in unreadable_in(source):
            if not formats.is_template(document):
                line, column = source.position(document.start + error.offset)
                raise UsageError(f"--old {source.name}:{line}:{column}: {error.message}")
    return sources


def without_old(arguments: Arguments, names: Sequence[str]) -> Arguments:
    """An old state that lies in the tree is not judged, and is no member of a set."""
    tree = arguments.tree
    old = [tree.path_of(os.path.realpath(name)) for name in names]
    chosen = [*arguments.files, *arguments.folders]
    apart = [each for each in old if not any(is_under(path, each) for path in chosen)]
    listed = {p: blob for p, blob in tree.listed.items() if not any(is_under(p, e) for e in apart)}
    rest = replace(
        arguments, tree=replace(tree, listed=listed, links={*tree.links} & listed.keys())
    )
    return rest if rest.files or rest.found() else arguments


def with_old(
    workspace: Workspace,
    files: Sequence[Source],
    names: Sequence[str],
    site: Site,
    folders: Sequence[str],
    formats: Formats,
) -> Workspace:
    """`folders` are those of the new state. A file is paired with the one at its path in them."""
    new = [each for members in workspace.sets for each in members.entries]
    old = [Entry(each) for each in files]
    places = {each.source.place for each in new}
    relative = {_within(place, folders): place for place in places}
    old_folders: list[str] = []
    if named := [name for name in names if os.path.isdir(name)]:
        arguments = outside_git(named)
        old_folders += arguments.folders
        past = replace(site, tree=arguments.tree, survey=Survey(arguments.tree), is_past=True)
        gathering = Gathering(Deployment(past), formats, Choice(arguments.found()))
        gathering.add_files(gathering.choice.files)
        old += (entry for entries in gathering.judged.values() for entry in entries.values())
    inner = {each.source: _within(each.source.place, old_folders) for each in old}
    for source, place in inner.items():
        source.place = relative.get(place, source.place)
        if not source.destination.namespace:
            source.destination = replace(source.destination, namespace=site.namespace)
    stages = Stages(site.settings)

    def are_apart(before: Source, after: Source) -> bool:
        return before.is_found and stages.differ(inner[before], _within(after.place, folders))

    objects = [each.source for each in old if each.holds_objects]
    change = Change(
        old=objects,
        new=[each.source for each in new if each.holds_objects],
        old_pinning=pinning_among(old, formats),
        new_pinning=pinning_among(new, formats),
        are_apart=are_apart,
    )
    return replace(workspace, change=change)


def _within(place: str, folders: Sequence[str]) -> str:
    """Return a place as it counts from the folder that was named."""
    folder = max((each for each in folders if is_under(place, each)), key=len, default="")
    if not folder:
        return place
    for prefix in (f"{folder}/", f"{folder.replace('/', ' ')} "):
        place = place.replace(prefix, "")
    return place
