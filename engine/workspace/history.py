"""The other states of a working tree: its index, and a commit."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.workspace.git import LINK, SUBMODULE, Blob, Git
from policycheck.engine.workspace.tree import Link, Replacement, Tree


@dataclass(frozen=True)
class Past:
    """A commit, beside the tree that is judged."""

    tree: Tree
    changed: frozenset[str]
    """The paths that differ: edited, added, deleted, or behind a link that was moved."""
    unknown: tuple[str, ...]
    """The submodules that changed, and whose old commit is not at hand."""


def staged(tree: Tree) -> Tree:
    """Return what the next commit will hold."""
    assert tree.git
    edited = (each for each in tree.git.changes() if each.old and each.old.mode != SUBMODULE)
    blobs = {each.path: each.old for each in edited if each.old and each.old.id.strip("0")}
    unstaged = dict.fromkeys(path for path in tree.untracked if path not in tree.named)
    return replace(tree.with_files({**unstaged, **_replacements(tree.git, blobs)}), untracked=())


def past_of(tree: Tree, commit: str, label: str, *, is_staged: bool) -> Past:
    assert tree.git
    unknown: list[str] = []
    replaced = _reverted(
        tree, tree.git, "", ["--cached", commit] if is_staged else [commit], unknown
    )
    old = tree.with_files({**dict.fromkeys(tree.untracked), **replaced}, f"{label}:")
    direct = {*tree.untracked, *replaced}
    linked = {path for each in (tree, old) for path in each.paths if path not in each.listed}
    linked.update(tree.links, old.links)
    moved = {path for path in linked if tree.real(path) != old.real(path)}
    edited = {path for path in linked if tree.real(path) in direct}
    return Past(old, frozenset(direct | moved | edited), tuple(unknown))


def _reverted(
    tree: Tree, git: Git, prefix: str, against: list[str], unknown: list[str]
) -> dict[str, Replacement]:
    replaced: dict[str, Replacement] = {}
    blobs: dict[str, Blob] = {}
    for path, old in git.changes(*against):
        folder = os.path.join(git.top, path)
        if old is None:
            replaced |= dict.fromkeys([prefix + path, *tree.under(prefix + path)])
        elif old.mode != SUBMODULE:
            blobs[path] = old
        elif os.path.exists(os.path.join(folder, ".git")) and (
            inner := Git(folder, is_submodule=True)
        ).is_commit(old.id):
            replaced |= _reverted(tree, inner, f"{prefix}{path}/", [old.id], unknown)
        else:
            unknown.append(prefix + path)
    return replaced | {prefix + path: each for path, each in _replacements(git, blobs).items()}


def _replacements(git: Git, blobs: Mapping[str, Blob]) -> dict[str, Replacement]:
    """YAML and JSON are fetched together when one is read, and any other file alone."""

    @cache
    def texts() -> dict[str, bytes]:
        return git.contents({p: e.id for p, e in blobs.items() if p.lower().endswith(SUFFIXES)})

    @cache
    def content(path: str) -> bytes:
        is_text = path.lower().endswith(SUFFIXES)
        return (texts() if is_text else git.contents({path: blobs[path].id}))[path]

    links = {path: blob.id for path, blob in blobs.items() if blob.mode == LINK}
    targets = map(os.fsdecode, git.blobs(list(links.values())))
    files: dict[str, Replacement] = {path: partial(content, path) for path in blobs}
    return files | dict(zip(links, map(Link, targets), strict=True))
