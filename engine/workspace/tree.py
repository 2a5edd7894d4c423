"""The files of one state of a repository. Paths count from its root, with `/`."""

import os
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.documents.files import entries_in, read_bytes
from policycheck.engine.documents.source import Origin, Source, decode
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.workspace.git import LINK, SUBMODULE, Git
from policycheck.engine.workspace.remote.mounts import Mounts

_NEVER_READ = (".git", ".hg", ".svn", "node_modules")
_MOST_LINKS = 40
_LONGEST_KEPT = 20_000


class Link(NamedTuple):
    target: str


Replacement = Callable[[], bytes] | Link | None
"""What stands at a path in the place of what the disk has. None is nothing."""


@dataclass(frozen=True, eq=False)
class Tree:
    """The working tree or, with `replaced`, a commit, the index, or the tree after some edits."""

    root: str
    listed: Mapping[str, str | None]
    """Its files and links, each with git's id of its content where that is known."""
    links: Collection[str] = ()
    git: Git | None = None
    untracked: Collection[str] = ()
    submodules: Collection[str] = ()
    replaced: Mapping[str, Replacement] = field(default_factory=dict)
    label: str = ""
    """Goes before the name of each file that is replaced, as in `main:web.yaml`."""
    typed: Mapping[str, str] = field(default_factory=dict)
    """The user's spelling of some paths."""
    named: Collection[str] = ()
    """The files that the user named, which are read wherever they lead."""
    named_folders: Collection[str] = ()
    drafted: Collection[str] = ()
    """Those of `replaced` that are edits which have not been saved."""
    is_fenced: bool = True
    """Nothing outside the root is read."""
    on_disk: dict[str, Source] = field(default_factory=dict)
    """The files that were read as the disk has them, which all states share."""

    def with_files(self, replaced: Mapping[str, Replacement], label: str = "") -> "Tree":
        listed = {**self.listed, **dict.fromkeys(replaced)}
        gone = {path for path, content in replaced.items() if content is None}
        links = {path for path, content in replaced.items() if isinstance(content, Link)}
        return replace(
            self,
            listed={path: blob for path, blob in listed.items() if path not in gone},
            links=links.union(path for path in self.links if path not in replaced),
            replaced={**self.replaced, **replaced},
            label=label,
        )

    def with_drafts(self, drafts: Mapping[str, str]) -> "Tree":
        """`drafts` are texts, by the names of their files."""
        typed = {name: path for path, name in self.typed.items()}
        paths = {typed.get(name) or self.path_of(name): text for name, text in drafts.items()}
        real = {self.real(path) or path: text.encode for path, text in paths.items()}
        return replace(self.with_files(real), drafted=paths.keys())

    @cached_property
    def paths(self) -> list[str]:
        """All files in order, also those that are reached through a link to a folder."""
        paths = set(self.listed)
        for link in self.links:
            if (real := self.real(link)) is not None and self._is_real_folder(real):
                paths.remove(link)
                inside = self._under(self._plain, real) or self._walked(real)
                paths.update(joined(link, path[len(real) :].lstrip("/")) for path in inside)
        return sorted(paths)

    @cached_property
    def mounts(self) -> Mounts:
        """Stored files that builds read. They are not among `paths`."""
        return Mounts()

    def name(self, path: str) -> str:
        """Return a path as the user would type it."""
        path = self.mounts.home_of(path)
        if path in self.typed:
            return self.typed[path]
        if self._is_at_root:
            return path.replace("/", os.sep) or os.curdir
        return os.path.relpath(self._absolute(path))

    def path_of(self, name: str) -> str:
        path = os.path.relpath(name, self.root).replace(os.sep, "/")
        return "" if path == os.curdir else path

    def real(self, path: str, links_left: int = _MOST_LINKS) -> str | None:
        """Follow the links in a path. None if that leads out of the tree, or in a circle."""
        if path in self.listed and path not in self.links:
            return path
        if path not in self._real:
            self._real[path] = self._resolved(path, links_left) if path else path
        return self._real[path]

    def is_file(self, path: str) -> bool:
        if mount := self.mounts.over(path):
            return mount.inner(path) in mount.files
        if (real := self.real(path)) is None:
            return path in self.named
        if real in self.replaced:
            return self.replaced[real] is not None
        is_known = self.listed.get(real) is not None or real in self.on_disk
        return is_known or self._is_on_disk(real)

    def is_folder(self, path: str) -> bool:
        """An empty folder is none, as git does not keep it."""
        if mount := self.mounts.over(path):
            return bool(mount.under(path))
        return (real := self.real(path)) is not None and self._is_real_folder(real)

    def under(self, folder: str) -> list[str]:
        return self._under(self.paths, folder)

    def files_in(self, folder: str, *, with_ignored: bool = False) -> list[str]:
        """Return the files that a build would find there, whether they are listed or not."""
        if mount := self.mounts.over(folder):
            return mount.under(folder)
        if (real := self.real(folder)) is None:
            return []
        inside = self.under(real) if self.git else []
        if with_ignored or not inside:
            inside = sorted({*inside, *self._walked(real)})
        paths = (joined(folder, path[len(real) :].lstrip("/")) for path in inside)
        return [path for path in paths if self.is_file(path)]

    def read(self, path: str) -> bytes:
        """Raises UsageError."""
        if mount := self.mounts.over(path):
            return mount.files[mount.inner(path)]
        content = self.replaced.get(self.real(path) or path)
        return content() if callable(content) else read_bytes(self._name_on_disk(path))

    def read_named(self, name: str) -> bytes:
        """Read a file as this state has it, if it lies in the tree."""
        content = self.replaced.get(self.path_of(name)) if self.replaced else None
        return content() if callable(content) else read_bytes(name)

    def is_replaced(self, path: str) -> bool:
        if path in self.listed and path not in self.links:
            return path in self.replaced
        folders = path.split("/")
        steps = ("/".join(folders[: end + 1]) for end in range(len(folders)))
        return self.real(path) in self.replaced or any(each in self.replaced for each in steps)

    def source(self, path: str) -> Source:
        if mount := self.mounts.over(path):
            if path not in self.mounts.sources:
                self.mounts.sources[path] = mount.source(path, self.name(path))
            return self.mounts.sources[path]
        is_replaced = self.is_replaced(path)
        sources = self._replaced_sources if is_replaced else self.on_disk
        if path not in sources:
            name = f"{self.label}{path}" if is_replaced and self.label else self.name(path)
            sources[path] = self._source_of(path, name, decode(self.read(path)))
        return sources[path]

    def text(self, path: str) -> str:
        """As `source`, but a long text is not held on to."""
        if path in self.on_disk or self.is_replaced(path) or self.mounts.over(path):
            return self.source(path).text
        text = decode(self.read(path))
        if len(text) <= _LONGEST_KEPT:
            self.on_disk[path] = self._source_of(path, self.name(path), text)
        return text

    def _source_of(self, path: str, name: str, text: str) -> Source:
        origin = Origin.NAMED if path in self.named and not self.label else Origin.FOUND
        return Source(name, text, origin, path)

    @cached_property
    def _is_at_root(self) -> bool:
        return self.root == os.getcwd()

    @cached_property
    def _plain(self) -> list[str]:
        return sorted(self.listed)

    @cached_property
    def _real(self) -> dict[str, str | None]:
        return {}

    @cached_property
    def _replaced_sources(self) -> dict[str, Source]:
        return {}

    def _absolute(self, path: str) -> str:
        return os.path.join(self.root, path)

    def _name_on_disk(self, path: str) -> str:
        real = self.real(path)
        return self.name(path if real is None else real)

    def _is_on_disk(self, path: str) -> bool:
        return "\0" not in path and os.path.isfile(self._absolute(path))

    def _resolved(self, path: str, links_left: int) -> str | None:
        if path.startswith("/") or "\0" in path or (is_under(path, "..") and self.is_fenced):
            return None
        folder, _, name = path.rpartition("/")
        if (real_folder := self.real(folder, links_left)) is None or not links_left:
            return None
        here = joined(real_folder, name)
        if name == ".git":
            return None
        if (target := self._link_at(here)) is None:
            return here
        if os.path.isabs(target):
            target, real_folder = os.path.relpath(os.path.realpath(target), self._real_root), ""
        return self.real(joined(real_folder, target.replace(os.sep, "/")), links_left - 1)

    @cached_property
    def _real_root(self) -> str:
        return os.path.realpath(self.root)

    def _link_at(self, path: str) -> str | None:
        if path in self.replaced:
            content = self.replaced[path]
            return content.target if isinstance(content, Link) else None
        absolute = self._absolute(path)
        return os.readlink(absolute) if os.path.islink(absolute) else None

    def _is_real_folder(self, real: str) -> bool:
        return bool(self._under(self._plain, real)) or any(self._walked(real))

    def _walked(self, folder: str) -> Iterator[str]:
        if os.path.isdir(self._absolute(folder)):
            found = (path for path, _ in walk(self.root, folder))
            yield from (path for path in found if self.replaced.get(path, True) is not None)
        yield from (e for e in self.replaced if self.replaced[e] and e.startswith(f"{folder}/"))

    @staticmethod
    def _under(paths: list[str], folder: str) -> list[str]:
        if not folder:
            return paths
        return paths[bisect_left(paths, f"{folder}/") : bisect_left(paths, f"{folder}0")]


def walk(root: str, folder: str) -> Iterator[tuple[str, bool]]:
    """Yield each file and link under a folder, and whether it is a link. Raises UsageError."""
    entries = entries_in(os.path.relpath(os.path.join(root, folder)))
    if folder and any(entry.name == "pyvenv.cfg" for entry in entries):
        return
    for entry in entries:
        path = f"{folder}/{entry.name}" if folder else entry.name
        if is_never_read(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(root, path)
        else:
            yield path, entry.is_symlink()


def is_never_read(name: str) -> bool:
    """Hidden folders are read, as manifests may lie there too."""
    return name in _NEVER_READ or name.startswith(("..", "._"))  # a mounted volume's; macOS's


def working_tree(git: Git) -> Tree:
    """List what git tracks or would add, in its submodules too. Raises UsageError."""
    listing = git.listing()
    listed: dict[str, str | None] = {}
    links, untracked, submodules = set[str](), set[str](), set[str]()
    for path, blob in listing.tracked.items():
        if blob.mode == SUBMODULE:
            submodules.add(path)
        elif blob.mode != LINK and path not in listing.edited:
            listed[path] = blob.id
    nested = [path.rstrip("/") for path in listing.untracked if path.endswith("/")]
    for path in {*listing.tracked, *listing.untracked} - listed.keys() - submodules:
        absolute = os.path.join(git.top, path)
        if os.path.islink(absolute):
            links.add(path)
        if path in links or (os.path.exists(absolute) and not os.path.isdir(absolute)):
            listed[path] = None
            untracked.update(() if path in listing.tracked else [path])
    for path in [*submodules, *nested]:
        if os.path.exists(os.path.join(git.top, path, ".git")):
            inner = working_tree(Git(os.path.join(git.top, path), is_submodule=True))
            listed.update((f"{path}/{each}", blob) for each, blob in inner.listed.items())
            links.update(f"{path}/{each}" for each in inner.links)
            new = inner.untracked if path in submodules else inner.listed
            untracked.update(f"{path}/{each}" for each in new)
    left_out = _left_out(listed)
    listed = {path: blob for path, blob in listed.items() if path not in left_out}
    return Tree(git.top, listed, links - left_out, git, untracked - left_out, submodules)


def _left_out(paths: Collection[str]) -> set[str]:
    venvs = tuple(p.removesuffix("pyvenv.cfg") for p in paths if p.endswith("/pyvenv.cfg"))
    odd = (p for p in paths if "/." in f"/{p}" or "node_modules" in p or p.startswith(venvs))
    return {p for p in odd if p.startswith(venvs) or any(map(is_never_read, p.split("/")))}
