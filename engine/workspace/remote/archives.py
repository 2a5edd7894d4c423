"""Read stored charts and commits in memory, so that no name inside one can reach the disk."""

import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from posixpath import basename, dirname
from typing import NamedTuple

from policycheck.engine.cluster.catalog import CRD, served_in
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.peek import kinds_in
from policycheck.engine.documents.source import decode
from policycheck.engine.model.cache import cached
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.workspace.remote.lock import Want

MAX_UNPACKED = 100 * 2**20
_TOO_LARGE = f"it unpacks to more than {MAX_UNPACKED >> 20} MB"
_DEEPEST_ARCHIVE = 8
_ACTION_LINES = re.compile(r"(?m)^[ \t]*\{\{.*\n")
_ACTIONS = re.compile(r"\{\{.*\}\}")


class BadArchive(Exception):
    pass


class Holdings(NamedTuple):
    """What a stored file may give, going by its text."""

    kinds: list[str]
    defined: list[str]
    """The kinds that its CRDs define."""
    served: list[list[str]]
    """The apiVersion and the kind of each."""


class Commit(Mapping[str, bytes]):
    """The regular files of a stored commit, each read on need."""

    def __init__(self, file: Path) -> None:
        self._file, self._archive = file, zipfile.ZipFile(io.BytesIO(file.read_bytes()))
        self._members = {
            each.filename: each
            for each in self._archive.infolist()
            if not (each.is_dir() or stat.S_ISLNK(each.external_attr >> 16))
            and each.file_size <= MAX_UNPACKED
            and _is_inside(each.filename)
        }

    def __getitem__(self, path: str) -> bytes:
        try:
            return self._archive.read(self._members[path])
        except (zipfile.BadZipFile, zlib.error):
            raise UsageError(f"{self._file} is damaged; delete it, and sync again") from None

    def __contains__(self, path: object) -> bool:
        return path in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


@cache
def files_in(want: Want, file: Path) -> Mapping[str, bytes]:
    """A stored file's name is its digest, so what it holds never changes. Raises BadArchive."""
    if want.kind == "git":
        return Commit(file)
    return unpack(file.read_bytes()) if want.kind == "chart" else {"file.yaml": file.read_bytes()}


@cache
def holdings_of(want: Want, file: Path) -> Holdings:
    def survey() -> Holdings:
        files = files_in(want, file)
        files = with_archives_unpacked(files) if want.kind == "chart" else files
        kinds, defined, served = set[str](), set[str](), list[list[str]]()
        for text in (decode(files[name]) for name in files if name.endswith((*SUFFIXES, ".tpl"))):
            kinds |= (own := kinds_in(text))
            if CRD in own:
                defined |= own
                served += map(list, served_in(_ACTIONS.sub("x", _ACTION_LINES.sub("", text))))
        return Holdings(sorted(kinds), sorted(defined), served)

    try:
        return Holdings(*cached("holdings", file.name.encode(), survey))
    except BadArchive:  # the target that names it says so
        return Holdings([], [], [])


def unpack(archive: bytes) -> dict[str, bytes]:
    """Return the files of a chart's archive, without its top folder. Raises BadArchive."""
    files, size = {}, 0
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as tar:
            for member in tar:
                if (size := size + member.size + tarfile.BLOCKSIZE) > MAX_UNPACKED:
                    raise BadArchive(_TOO_LARGE)
                name = joined("", member.name.replace("\\", "/").partition("/")[2])
                if not _is_inside(name):
                    raise BadArchive(f"it holds the path {member.name}")
                if member.isfile() and name and (content := tar.extractfile(member)):
                    files[name] = content.read()
    except (tarfile.TarError, zlib.error, EOFError, OSError) as error:
        raise BadArchive(str(error)) from None
    return files


def with_archives_unpacked(
    files: Mapping[str, bytes], depth: int = _DEEPEST_ARCHIVE
) -> dict[str, bytes]:
    """Return a chart's files, with those of each packed subchart under its archive's name."""
    unpacked = {}
    for name, content in files.items():
        if not (name.endswith(".tgz") and basename(dirname(name)) == "charts"):
            unpacked[name] = content
            continue
        if not depth:
            raise BadArchive("its archives are nested too deep")
        inner = with_archives_unpacked(unpack(content), depth - 1)
        unpacked |= {f"{name}/{key}": each for key, each in inner.items()}
        if sum(map(len, unpacked.values())) > MAX_UNPACKED:
            raise BadArchive(_TOO_LARGE)
    return unpacked


def _is_inside(name: str) -> bool:
    path = joined("", name.replace("\\", "/"))
    return not (path.startswith("/") or is_under(path, "..") or path[1:2] == ":")
