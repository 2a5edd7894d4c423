"""Find and read the files that the user named."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache

from policycheck.engine.documents.source import MAX_BYTES, MAX_DEPTH, Source, decode
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.suggest import did_you_mean

SUFFIXES = (".yaml", ".yml", ".json")
STDIN = "-"
STDIN_NAME = "<stdin>"
NOT_REGULAR = "a pipe, a device or a link that leads nowhere"

_Entry = tuple[str, bool]
"""A name, and whether it may be opened."""

LeftOut = Callable[[os.DirEntry[str]], bool]


def is_hidden(entry: os.DirEntry[str]) -> bool:
    return entry.name.startswith(".")


def read_sources(
    paths: Iterable[str], also: Sequence[str] = (), left_out: LeftOut = is_hidden
) -> list[Source]:
    """Read files, folders and `-`. A file that is named twice is read once."""
    sources: dict[str, Source] = {}
    absolute = cache(os.path.abspath)
    for path in paths:
        above = os.path.join(os.path.abspath(path), "")
        for name, is_regular in _entries_under(path, also, left_out):
            folder, _, base = name.rpartition(os.sep)
            folder = absolute(folder or name[: -len(base) or None] or os.curdir)
            if (key := f"{folder}{os.sep}{base}") in sources:
                continue
            if name == STDIN:
                text = decode(
                    _read_bounded(sys.stdin.buffer.read, STDIN_NAME) if sys.stdin else b""
                )
                sources[key] = Source(STDIN_NAME, text, set_name=STDIN_NAME)
                continue
            found = name != path
            sources[key] = Source(
                name,
                decode(read_bytes(name)) if is_regular else "",
                set_name=folder,
                place=key.removeprefix(above) if found else _place(name),
                found=found,
                is_on_disk=True,
                is_regular=is_regular,
            )
    return list(sources.values())


def files_under(
    path: str, also: Sequence[str] = (), left_out: LeftOut = is_hidden
) -> Iterator[str]:
    """Yield `path` itself, or a folder's YAML and JSON files in order.

    `also` holds globs for the names of further files. Raises UsageError.
    """
    for name, is_regular in _entries_under(path, also, left_out):
        if not is_regular:
            raise UsageError(f"{name}: cannot be read: it is {NOT_REGULAR}")
        yield name


def _entries_under(path: str, also: Sequence[str], left_out: LeftOut) -> Iterator[_Entry]:
    if path == STDIN or not os.path.isdir(path):
        yield path, True  # a pipe that is named is read, as `<(command)` gives one
    else:
        yield from _walk(os.path.normpath(path), {os.path.realpath(path)}, also, left_out)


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


def _place(name: str) -> str:
    relative = os.path.relpath(name)
    return os.path.basename(name) if relative.startswith(os.pardir) else relative


def _walk(
    folder: str, visited: set[str], also: Sequence[str], left_out: LeftOut
) -> Iterator[_Entry]:
    if folder.count(os.sep) > MAX_DEPTH:
        raise UsageError(f"{folder}: folders are nested more than {MAX_DEPTH} deep")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise UsageError(f"{folder}: cannot be read: {error.strerror}") from None
    for entry in entries:
        if left_out(entry):
            continue
        name = entry.path.removeprefix(os.curdir + os.sep)
        # os.path's tests, unlike the entry's, take a loop of links calmly.
        if os.path.isdir(name) if entry.is_symlink() else entry.is_dir():
            if (real := os.path.realpath(name)) not in visited:
                visited.add(real)
                yield from _walk(name, visited, also, left_out)
        elif name.lower().endswith(SUFFIXES) or any(fnmatchcase(entry.name, g) for g in also):
            yield name, os.path.isfile(name) if entry.is_symlink() else entry.is_file()


def _read_bounded(read: Callable[[int], bytes], name: str) -> bytes:
    chunks: list[bytes] = []
    size = 0
    while chunk := read(min(2**13 + 2 * size, 2**24)):  # each call allocates all that it asks for
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES:
            raise UsageError(f"{name}: is larger than {MAX_BYTES >> 20} MB")
    return b"".join(chunks)
