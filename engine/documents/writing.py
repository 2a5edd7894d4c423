"""Replace a file's content all at once, or not at all."""

import contextlib
import os
import shutil

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import Source, decode, encoding_of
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


def why_not_writable(source: Source) -> str | None:
    """Tell what keeps a file from being replaced by an edit of the text that was read from it."""
    try:
        content = read_bytes(source.name) if os.path.isfile(source.name) else None
    except UsageError:
        return "the file can no longer be read"
    if content is None:
        return "the input is not a file"
    if decode(content) != source.text:
        return "the file differs from what was checked: it has just changed, or is partly staged"
    if encoded(source.text, content) != content:
        return "the file holds bytes that are not text"
    if os.stat(source.name).st_nlink > 1:
        return "the file has other hard links, which would keep the old text"
    return None if os.access(source.name, os.W_OK) else "the file is read-only"


def encoded(text: str, like: bytes) -> bytes:
    """Encode with the byte order mark and the encoding of other content."""
    mark, encoding = encoding_of(like)
    return mark + text.encode(encoding)
