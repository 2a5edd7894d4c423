"""Replace a file's content all at once, or not at all."""

import contextlib
import os
import shutil

from policycheck.engine.model.errors import UsageError


def write_atomically(name: str, content: bytes) -> None:
    """Keeps the file's mode and owner, and writes through a symlink. Raises UsageError."""
    path = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(path), f".policycheck-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                _copy_owner_and_mode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise UsageError(f"{name}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _copy_owner_and_mode(original: str, draft: str) -> None:
    was, now = os.stat(original), os.stat(draft)
    if (was.st_uid, was.st_gid) != (now.st_uid, now.st_gid):
        shutil.chown(draft, was.st_uid, was.st_gid)
    shutil.copystat(original, draft)
