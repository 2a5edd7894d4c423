"""What `sync` has downloaded, by digest. Reading it needs no network."""

import hashlib
import os
from functools import cached_property
from pathlib import Path

from policycheck.engine.model.cache import cache_folder
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.remote.lock import LOCK_FILE, Lock, Locked, Want, read_lock
from policycheck.engine.workspace.tree import Tree

NEEDS_SYNC = "it needs what `policycheck sync` downloads"


class Store:
    """The store as one state of a repository sees it, through that state's lock."""

    def __init__(self, tree: Tree, config: Config) -> None:
        self._tree = tree
        self.folder = Path(config.store or os.path.join(cache_folder(), "store"))
        self.asked: dict[Want, None] = {}
        """All that was looked for, which is how `sync` learns what to download."""
        self._is_sound: dict[str, bool] = {}

    @cached_property
    def own_lock(self) -> Lock:
        """Raises UsageError."""
        return _lock_of(self._tree)

    @cached_property
    def lock(self) -> Lock:
        """The lock on disk makes up for an old state's, as `sync --base` adds to that one."""
        on_disk = _lock_of(Tree(self._tree.root, {})) if LOCK_FILE in self._tree.replaced else {}
        return on_disk | self.own_lock

    def locked(self, want: Want) -> Locked | None:
        return self.lock.get(want.public)

    def find(self, want: Want) -> Path | None:
        """Return the stored file, unless it is missing or damaged."""
        self.asked[want] = None
        locked = self.locked(want)
        return self.file_for(locked) if locked and self.holds(locked) else None

    def holds(self, locked: Locked) -> bool:
        if not self._is_sound.get(locked.digest):
            self._is_sound[locked.digest] = _is_sound(self.file_for(locked), locked.digest)
        return self._is_sound[locked.digest]

    def file_for(self, locked: Locked) -> Path:
        return self.folder / locked.digest.replace(":", "-")


def digest_of_download(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def _lock_of(tree: Tree) -> Lock:
    return read_lock(tree.read(LOCK_FILE), tree.name(LOCK_FILE)) if tree.is_file(LOCK_FILE) else {}


def _is_sound(file: Path, digest: str) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    if digest.startswith("sha256:"):
        return digest_of_download(file.read_bytes()) == digest
    from zipfile import is_zipfile

    return is_zipfile(file)  # each file in it has a checksum, which reading it tests
