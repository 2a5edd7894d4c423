"""The config's `sources`: policies, records and CRDs from other repositories."""

import os
import shutil
import tempfile
from pathlib import Path

from policycheck.engine.model.cache import cache_folder
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import joined
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.remote.archives import files_in
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.store import Store


def wanted_by(config: Config) -> list[Want]:
    return [Want("git", e["git"], "", e["rev"]) for e in config.value.get("sources", ())]


def shared_paths(config: Config, store: Store) -> list[str]:
    """Return them as files and folders, for `--policy`. Raises UsageError."""
    paths = []
    for index, want in enumerate(wanted_by(config)):
        if (file := store.find(want)) is None:
            message = f"the rules of {want} are not in the store; run `policycheck sync`"
            raise config.error(("sources", index), message)
        folder = _unpacked(want, file)
        for number, written in enumerate(config.value["sources"][index].get("paths", ["."])):
            if not (path := folder / joined("/", written).lstrip("/")).exists():
                raise config.error(("sources", index, "paths", number), f"{want} has no {written}")
            paths.append(str(path))
    return paths


def _unpacked(want: Want, file: Path) -> Path:
    """A policy reads its schemas from beside it, so they all need to be real files."""
    folder = Path(cache_folder(), "sources", file.name)
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    try:
        for name, content in files_in(want, file).items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        os.rename(draft, folder)
    except OSError as error:
        if not folder.is_dir():  # else another run was quicker
            raise UsageError(f"{want} cannot be unpacked into {folder}: {error.strerror}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder
