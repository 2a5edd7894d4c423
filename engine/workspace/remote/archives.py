"""Read stored charts and commits in memory, so that no name inside one can reach the disk."""

import hashlib
import io
import re
import stat
import tarfile
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property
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
MAX_COMMIT = 2**30
LEFT_OUT = ("*.go", "*.png", "*.jpg", "*.gif", "*.pdf", "*.mp4", "*.ipynb", "node_modules/*")
"""What is not stored of a commit, as it is large and hardly ever deployed."""
_TOO_LARGE = f"it unpacks to more than {MAX_UNPACKED >> 20} MB"
_SEAL = hashlib.sha256().digest_size
_MOST_FILES, _MOST_LINKED = 200_000, 5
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
    """The files of a stored commit, each read on need. A link stands for what it leads to."""

    def __init__(self, content: bytes) -> None:
        """Raises BadArchive."""
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content[:-_SEAL]))
            listed = [each for each in self._archive.infolist() if _is_inside(each.filename)]
            if sum(each.file_size for each in listed) > MAX_COMMIT:
                raise BadArchive(f"it unpacks to more than {MAX_COMMIT >> 30} GB")
            links = {
                each.filename: joined(dirname(each.filename), decode(self._archive.read(each)))
                for each in listed
                if stat.S_ISLNK(each.external_attr >> 16)
            }
        except (zipfile.BadZipFile, zlib.error) as error:
            raise BadArchive(str(error)) from None
        self._members = {e.filename: e for e in listed if not (e.is_dir() or e.filename in links)}
        parents = {dirname(each.filename.rstrip("/")) for each in listed}
        self._submodules = {e.filename.rstrip("/") for e in listed if e.is_dir()} - parents
        for _ in range(_MOST_LINKED if links else 0):
            self._follow(links)

    def why_not_stored(self, path: str) -> str | None:
        """Tell why a path that is absent may be in the commit all the same."""
        if any(is_under(path, each) for each in self._submodules):
            return "lies in a submodule, which `policycheck sync` does not download"
        is_left_out = any(fnmatchcase(path, each) for each in LEFT_OUT)
        return "is of a type that `policycheck sync` leaves out" if is_left_out else None

    def _follow(self, links: Mapping[str, str]) -> None:
        members, names = self._members, sorted(self._members)
        for link, target in links.items():
            if target in members:
                members[link] = members[target]
            elif not is_under(link, target) and len(members) < _MOST_FILES:
                inside = names[bisect_left(names, f"{target}/") : bisect_left(names, f"{target}0")]
                members |= {link + name[len(target) :]: members[name] for name in inside}

    def __getitem__(self, path: str) -> bytes:
        try:
            return self._archive.read(self._members[path])
        except (zipfile.BadZipFile, zlib.error):
            raise UsageError("the store is damaged; delete it, and sync again") from None

    def __contains__(self, path: object) -> bool:
        return path in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


class PackedChart(Mapping[str, bytes]):
    """The files of a stored chart, which is unpacked only when one of them is read."""

    def __init__(self, file: Path) -> None:
        """Raises BadArchive."""
        self._file = file
        self._names = dict.fromkeys(cached("names", key_of(file), lambda: list(self._files)))

    @cached_property
    def _files(self) -> dict[str, bytes]:
        return unpack(self._file.read_bytes())

    def __getitem__(self, path: str) -> bytes:
        return self._files[path]

    def __contains__(self, path: object) -> bool:
        return path in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def sealed(archive: bytes) -> bytes:
    """A commit's id says nothing of its archive's bytes, so their digest is stored after them."""
    return archive + hashlib.sha256(archive).digest()


def is_sound(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    content = file.read_bytes()
    if file.name.startswith("commit-"):
        return hashlib.sha256(content[:-_SEAL]).digest() == content[-_SEAL:]
    return file.name == f"sha256-{hashlib.sha256(content).hexdigest()}"


def key_of(file: Path) -> bytes:
    """Identify a sound file's content. A repository's own store may hold anything under a name."""
    with file.open("rb") as opened:
        opened.seek(max(file.stat().st_size - _SEAL, 0))
        return file.name.encode() + opened.read()


@cache
def files_in(want: Want, file: Path) -> Mapping[str, bytes]:
    """`file` must be sound. Raises BadArchive."""
    if want.kind == "git":
        return Commit(file.read_bytes())
    return PackedChart(file) if want.kind == "chart" else {"file.yaml": file.read_bytes()}


@cache
def holdings_of(want: Want, file: Path) -> Holdings:
    def survey() -> Holdings:
        if not is_sound(file):
            raise BadArchive("it is damaged")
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
        return Holdings(*cached("holdings", key_of(file), survey))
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
        if not is_subchart_archive(name):
            unpacked[name] = content
            continue
        if not depth:
            raise BadArchive("its archives are nested too deep")
        inner = with_archives_unpacked(unpack(content), depth - 1)
        unpacked |= {f"{name}/{key}": each for key, each in inner.items()}
        if sum(map(len, unpacked.values())) > MAX_UNPACKED:
            raise BadArchive(_TOO_LARGE)
    return unpacked


def is_subchart_archive(name: str) -> bool:
    return name.endswith(".tgz") and basename(dirname(name)) == "charts"


def _is_inside(name: str) -> bool:
    path = joined("", name.replace("\\", "/"))
    return not (path.startswith("/") or is_under(path, "..") or path[1:2] == ":")
