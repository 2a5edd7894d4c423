"""Find and read the files that the user named."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from policycheck.engine.documents.source import MAX_BYTES, MAX_DEPTH, Origin, Source, decode
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.suggest import did_you_mean

SUFFIXES = (".yaml", ".yml", ".json", ".yaml-template")
STDIN = "-"
STDIN_NAME = "<stdin>"
NOT_REGULAR = "a pipe, a device or a link that leads nowhere"


def read_source(name: str) -> Source:
    """Read a file that the user named, or `-`."""
    if name != STDIN:
        return Source(name, decode(read_bytes(name)))
    content = _read_bounded(sys.stdin.buffer.read, STDIN_NAME) if sys.stdin else b""
    return Source(STDIN_NAME, decode(content), Origin.PIPED)


def read_sources(paths: Iterable[str], also: Sequence[str] = ()) -> list[Source]:
    """Read files, folders and `-` as they are. A file that is named twice is read once."""
    sources: dict[str, Source] = {}
    for path in paths:
        for name in files_under(path, also):
            if (key := os.path.abspath(name)) in sources:
                continue
            if name == path:
                sources[key] = read_source(name)
            else:
                place = os.path.relpath(name, path).replace(os.sep, "/")
                sources[key] = Source(name, decode(read_bytes(name)), Origin.FOUND, place)
    return list(sources.values())


def files_under(path: str, also: Sequence[str] = ()) -> Iterator[str]:
    """Yield `path` itself, or a folder's YAML and JSON files in order, but no hidden ones.

    `also` holds globs for the names of further files. Raises UsageError.
    """
    if path == STDIN or not os.path.isdir(path):
        yield path  # a pipe that is named is read, as `<(command)` gives one
    else:
        yield from _walk(os.path.normpath(path), {os.path.realpath(path)}, also)


def entries_in(folder: str) -> list[os.DirEntry[str]]:
    """Raises UsageError."""
    if folder.count(os.sep) > MAX_DEPTH:
        raise UsageError(f"{folder}: folders are nested more than {MAX_DEPTH} deep")
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise UsageError(f"{folder}: cannot be read: {error.strerror}") from None


def read_bytes(name: str) -> bytes:
    try:
        with open(name, "rb", buffering=0) as file:
            return _read_bounded(file.read, name)
    except FileNotFoundError:
        folder, base = os.path.split(name)
        beside = os.listdir(folder or ".") if os.access(folder or ".", os.R_OK) else []
        guess = did_you_mean(base, beside)
        raise UsageError(
            f"{name}: no such file or folder" + (f"; {guess}" if guess else "")
        ) from None
    except OSError as error:
        raise UsageError(f"{name}: cannot be read: {error.strerror}") from None
    except ValueError:
        raise UsageError(f"{name}: this is not the name of a file") from None


def _walk(folder: str, visited: set[str], also: Sequence[str]) -> Iterator[str]:
    for entry in entries_in(folder):
        name = entry.path.removeprefix(os.curdir + os.sep)
        if entry.name.startswith("."):
            continue
        if os.path.isdir(name):
            if (real := os.path.realpath(name)) not in visited:
                visited.add(real)
                yield from _walk(name, visited, also)
        elif name.lower().endswith(SUFFIXES) or any(fnmatchcase(entry.name, e) for e in also):
            if not os.path.isfile(name):
                raise UsageError(f"{name}: cannot be read: it is {NOT_REGULAR}")
            yield name


def _read_bounded(read: Callable[[int], bytes], name: str) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := read(min(2**13 + 2 * size, 2**24)):  # each call allocates all that it asks for
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES:
            raise UsageError(f"{name}: is larger than {MAX_BYTES >> 20} MB")
    return b"".join(chunks)
