"""Turn the paths that the user typed into trees, and the files that are chosen in each."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from posixpath import dirname

from policycheck.engine.documents.files import STDIN, read_bytes
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import joined, top_of
from policycheck.engine.workspace.git import Git
from policycheck.engine.workspace.tree import Tree, walk, working_tree

_AROUND = ("kustomization.yaml", "kustomization.yml", "Kustomization", "Chart.yaml")


@dataclass(frozen=True)
class Arguments:
    """The paths that lie in one repository, or in none."""

    tree: Tree
    files: Sequence[str]
    folders: Sequence[str]

    def found(self) -> list[str]:
        """Return the files in the folders. One that a link to a folder leads to counts once."""
        tree = self.tree
        paths = dict.fromkeys(path for folder in self.folders for path in tree.under(folder))
        return [path for path in paths if path in tree.listed or tree.real(path) not in paths]


def is_stream(name: str) -> bool:
    """Standard input, or a pipe such as `<(command)` gives."""
    return name == STDIN or (
        os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
    )


def arguments_of(
    names: Iterable[str], *, by_hand: bool, needs_git: bool, is_fenced: bool
) -> list[Arguments]:
    """A hook's files are not named `by_hand`, so they may be anything. Raises UsageError."""
    by_top: dict[str | None, dict[str, str]] = defaultdict(dict)
    tops: dict[str, str | None] = {}
    for name in names:
        if not os.path.exists(name) and (by_hand or not os.path.lexists(name)):
            read_bytes(name)  # to say that it is missing
        real = _real(name)
        folder = real if os.path.isdir(name) else os.path.dirname(real)
        top = tops[folder] if folder in tops else tops.setdefault(folder, top_of(folder))
        by_top[top].setdefault(real, name)
    if needs_git and None in by_top:
        raise UsageError(
            f"{os.path.abspath(next(iter(by_top[None].values())))} is not in a git repository"
        )
    if needs_git and len(by_top) > 1:
        one, other, *_ = (next(iter(each.values())) for each in by_top.values())
        raise UsageError(f"{one} and {other} are in different git repositories; check each alone")
    return [
        _in_tree(_tree_at(top, typed, needs_git, is_fenced), typed, by_hand, needs_git)
        for top, typed in by_top.items()
    ]


def outside_git(names: Sequence[str]) -> Arguments:
    """Take only these paths, wherever they lie."""
    typed = {_real(name): name for name in names}
    return _in_tree(_tree_at(None, typed, False, True), typed, by_hand=True, needs_git=False)


def _real(name: str) -> str:
    """A link to a file stays a link, as it has a place and a history of its own."""
    if os.path.isdir(name):
        return os.path.realpath(name)
    return os.path.join(os.path.realpath(os.path.dirname(name)), os.path.basename(name))


def _tree_at(top: str | None, typed: dict[str, str], needs_git: bool, is_fenced: bool) -> Tree:
    if top:
        try:
            return working_tree(Git(top))
        except UsageError:
            if needs_git:
                raise
            return Tree(top, {})  # without git, more is checked, never less
    folders = [real if os.path.isdir(real) else os.path.dirname(real) for real in typed]
    here = os.getcwd()
    is_below = os.path.commonpath([here, *folders]) == here
    return Tree(here if is_below else os.path.commonpath(folders), {}, is_fenced=is_fenced)


def _in_tree(tree: Tree, typed: dict[str, str], by_hand: bool, needs_git: bool) -> Arguments:
    names = {tree.path_of(real): name for real, name in typed.items()}
    folders = [path for path, name in names.items() if os.path.isdir(name)]
    files = [path for path in names if path not in folders]
    unlisted = [e for e in folders if e] if tree.git else folders
    if tree.git and unlisted:
        unlisted = tree.git.ignored_among(unlisted)
    if unlisted and needs_git:
        name = names[unlisted[0]]
        raise UsageError(f"git ignores {name}, so it has no history; give its old state with --old")
    added = {path: is_link for folder in unlisted for path, is_link in walk(tree.root, folder)}
    added |= {path: os.path.islink(names[path]) for path in files if path not in tree.listed}
    if not tree.git:
        added |= dict.fromkeys((e for e in _around(tree, names) if e not in added), False)
    tree = replace(
        tree,
        listed={**dict.fromkeys(added), **tree.listed},
        links={*tree.links, *(path for path, is_link in added.items() if is_link)},
        untracked={*tree.untracked, *added},
        named=set(files) if by_hand else (),
        named_folders=folders,
    )
    spelt = {path: names[path] for path in files}
    for folder in (each for each in folders if os.path.normpath(names[each]) != tree.name(each)):
        inside = (path for path in tree.under(folder) if path not in spelt)
        spelt |= {
            e: os.path.normpath(os.path.join(names[folder], e[len(folder) :].lstrip("/")))
            for e in inside
        }
    return Arguments(replace(tree, typed=spelt), files, folders)


def _around(tree: Tree, paths: Iterable[str]) -> list[str]:
    """Return the kustomizations and charts above some paths, which tell what those are for."""
    folders = {""}
    for path in paths:
        while (path := dirname(path)) not in folders:
            folders.add(path)
    candidates = (joined(folder, name) for folder in folders for name in _AROUND)
    return [path for path in candidates if tree.real(path) == path and tree.is_file(path)]
