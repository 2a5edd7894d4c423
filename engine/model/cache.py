"""Keep what is slow to derive from a file, as JSON keyed by content.

The cache is optional: whatever goes wrong with it costs time and nothing else. A wheel comes with
the entries of the built-in packs, so that its first run is as quick as the next.
"""

import contextlib
import json
import os
import zlib
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path

from policycheck.engine.model.route import Value

PACKAGE = str(Path(__file__).parents[2])
"""The installed package, which holds `policies/` and `schemas/`."""
SHIPPED = os.path.join(PACKAGE, "parsed")
STAMP_FILE = "stamp"


def cached(purpose: str, content: bytes, derive: Callable[[], Value]) -> Value:
    """Return `derive()`, which must be JSON data that depends on `content` and our code alone."""
    name = f"{purpose}-{digest_of(code_stamp(), content).hex()}.json"
    encoded = _checked(os.path.join(SHIPPED, name)) or recall(name)
    if encoded is None:
        remember(name, encoded := json.dumps(derive(), separators=(",", ":")).encode())
    return json.loads(encoded)  # so that a hit and a miss give the very same types


def recall(name: str) -> bytes | None:
    """Return what `remember` was given under this name, unless it is damaged or gone."""
    return _checked(os.path.join(cache_folder(), name))


def remember(name: str, content: bytes) -> None:
    _write(os.path.join(cache_folder(), name), b"%d\n%s" % (zlib.crc32(content), content))


def _checked(file: str) -> bytes | None:
    with contextlib.suppress(OSError, ValueError):
        checksum, _, stored = _read(file).partition(b"\n")
        if int(checksum) == zlib.crc32(stored):
            return stored
    return None


def digest_of(*contents: bytes) -> bytes:
    digest = blake2b(digest_size=16)
    for content in contents:
        digest.update(b"%d\n" % len(content))
        digest.update(content)
    return digest.digest()


@cache
def release_stamp() -> bytes:
    """Identify a wheel's code and packs, which are taken not to change. A checkout has none."""
    with contextlib.suppress(OSError):
        return _read(os.path.join(SHIPPED, STAMP_FILE))
    return b""


@cache
def code_stamp() -> bytes:
    """Identify the code that derives entries, so that another release never reads them."""
    if release_stamp():
        return release_stamp()
    files = [*Path(PACKAGE, "engine").rglob("*.py"), *Path(PACKAGE, "schemas").glob("*.json")]
    return digest_of(*(file.read_bytes() for file in sorted(files)))


def cache_folder() -> str:
    if chosen := os.environ.get("POLICYCHECK_CACHE_DIR"):
        return chosen
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(home, "policycheck")


def _read(name: str) -> bytes:
    with open(name, "rb", buffering=0) as file:
        return file.readall()


def _write(entry: str, data: bytes) -> None:
    draft = f"{entry}.{os.urandom(6).hex()}.tmp"
    try:
        os.makedirs(os.path.dirname(entry), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(data)
        os.replace(draft, entry)
    except OSError:
        with contextlib.suppress(OSError):
            os.unlink(draft)
