"""What has changed in a git repository, as the inputs of a check."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache

from policycheck.engine.documents.files import STDIN, SUFFIXES, read_bytes
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import top_of
from policycheck.engine.policy.files import FOREIGN_RECORDS, TEST_SUFFIXES
from policycheck.engine.upgrades.hooks import Pins
from policycheck.engine.workspace.config import Config, common_folder
from policycheck.engine.workspace.git import FileChange, Git
from policycheck.engine.workspace.inputs import Inputs
from policycheck.engine.workspace.layout import first_mapping_in
from policycheck.engine.workspace.survey import Survey

_CRD = "CustomResourceDefinition"
_POLICY_HEADER = rf"""(?m)^(?:apiVersion: *["']?policycheck/|kind: *["']?{FOREIGN_RECORDS}\b)"""
_MOST_READ_AHEAD = 500
"""Of more neighbours than this, only those are read whose kinds the rules ask for."""


class Changes:
    """The working tree, or the index, against the commit where HEAD left `ref`."""

    def __init__(self, paths: Sequence[str], ref: str, staged: bool, config: Config) -> None:
        if STDIN in paths:
            raise UsageError("standard input has no history in git; give its old state with --old")
        real = [os.path.realpath(each) for each in paths]
        top = _one_top(paths, real)
        self._paths = [os.path.relpath(each, top).replace(os.sep, "/") for each in real]
        if (typed := top_of(common_folder(paths))) and os.path.realpath(typed) == top:
            top = typed  # the config was found along this path
        self.git, self.ref, self.staged = Git(top), ref, staged
        self._config = config
        self._is_at_top = top == os.getcwd()
        self._survey = Survey(self.git)
        self.base = self.git.base_of(ref)
        self._changes = self.git.changes(*(["--cached"] if staged else []), self.base)
        self._untracked = [] if staged else self.git.files("--others")
        written = (each.path for each in self._changes if each.new_blob)
        self._changed = dict.fromkeys([*written, *self._untracked])
        self._staged_content: dict[str, bytes] = {}

    def policy_files(self) -> list[str]:
        """Return the policies and upgrade records that the repository holds."""
        untracked = (path for path in self._untracked if path.lower().endswith(SUFFIXES))
        paths = [*self._with_kinds(("Policy", FOREIGN_RECORDS)), *untracked]
        names = (self.name(path) for path in paths)
        return [n for n in names if not self._config.excludes(n) and _holds_policy(n)]

    def inputs(self, pins: Pins, is_hook: bool) -> Inputs:
        """Judge the changed files under the paths, and those named. The others are neighbours."""

        def kept(paths: Iterable[str]) -> list[str]:
            readable = filter(pins.may_read, paths)
            return [path for path in readable if not self._config.excludes(self.name(path))]

        changed = kept(self._changed)
        stored = [each for each in self._changes if each.old_blob and kept([each.path])]
        files = dict.fromkeys(each for each in self._paths if not os.path.isdir(self.name(each)))
        within = self._reached_from([each for each in self._paths if each not in files])

        def under(paths: Iterable[str]) -> list[str]:
            return [path for path in paths if f"{path}/".startswith(within)]

        judged = list(dict.fromkeys([*(kept(files) if is_hook else files), *under(changed)]))
        beside = (each for path in judged if pins.is_named(path) for each in pins.companions(path))
        judged = list(dict.fromkeys([*judged, *filter(self._is_unchanged, kept(beside))]))
        deleted = [each.path for each in stored if not each.new_blob]
        if not (touched := [*judged, *(deleted if is_hook else under(deleted))]):
            return Inputs([], may_be_empty=True)
        in_sets = self._in_sets_of(touched)
        is_crowded = len(in_sets) > _MOST_READ_AHEAD
        if is_crowded:
            pinning = self._with_kinds(pins.kinds)
            in_sets = [path for path in in_sets if path in pinning or pins.is_named(path)]
        near = dict.fromkeys([*changed, *kept(self._with_kinds([_CRD])), *kept(in_sets)])
        for path in judged:
            near.pop(path, None)
        if self.staged:
            self._read_index(pins)
        read = {*judged, *near}

        @cache
        def distant(kind: str) -> list[Source]:
            paths = (path for path in kept(self._with_kinds([kind])) if path not in read)
            return [self._source(path, found=True) for path in paths if self._exists(path)]

        @cache
        def unchanged(kind: str) -> list[Source]:
            paths = kept(self._with_kinds([kind]) if kind else self.git.files("--cached"))
            others = set(paths if is_hook else under(paths)) - {*judged, *self._changed}
            return [self._source(path, found=True) for path in sorted(others) if self._exists(path)]

        return Inputs(
            [self._source(path, found=is_hook or path not in files) for path in judged],
            self._old_sources(stored),
            [self._source(path, found=True) for path in near if self._exists(path)],
            may_be_empty=True,
            distant=distant if is_crowded else None,
            unchanged=unchanged,
        )

    def all_files(self, is_hook: bool) -> list[str]:
        """Return the files under the paths, changed or not. A hook has the whole repository."""
        within = [] if is_hook else [f":(literal){each}" for each in self._paths]
        untracked = [] if self.staged else ["--others"]
        names = map(self.name, self.git.files("--cached", *untracked, "--", *within))
        return [name for name in names if not self._config.excludes(name)]

    def deleted(self) -> list[str]:
        return [self.name(each.path) for each in self._changes if not each.new_blob]

    def _reached_from(self, folders: list[str]) -> tuple[str, ...]:
        """Return the folders and what their links lead to, each as the start of a path."""
        if "." in folders:
            return ("",)
        if folders and (ignored := self.git.ignored_among(folders)):
            name = self.name(ignored[0])
            raise UsageError(
                f"git ignores {name}, so it has no history; give its old state with --old"
            )
        reached, top = list(folders), os.path.realpath(self.git.top)
        while folders:
            links = (os.path.realpath(self.name(each)) for each in self.git.links_under(folders))
            targets = {os.path.relpath(each, top).replace(os.sep, "/") for each in links}
            folders = [e for e in targets if e not in reached and e.split("/")[0] != os.pardir]
            reached += folders
        return tuple(f"{each}/" for each in reached)

    def _with_kinds(self, kinds: Iterable[str]) -> dict[str, None]:
        return dict.fromkeys(path for kind in kinds for path in self._survey.files_with(kind))

    def _in_sets_of(self, judged: Sequence[str]) -> list[str]:
        tracked = self.git.files("--cached")
        if "sets" in self._config.value:
            sets = {self._config.set_of(self.name(path)) for path in judged}
            return [path for path in tracked if self._config.set_of(self.name(path)) in sets]
        folders = {path.rpartition("/")[0] for path in judged}
        return [path for path in tracked if path.rpartition("/")[0] in folders]

    def _old_sources(self, changes: Sequence[FileChange]) -> list[Source]:
        blobs = self.git.blobs([str(each.old_blob) for each in changes])
        return [
            Source(
                f"{self.ref}:{change.path}",
                decode(blob),
                set_name=self._config.set_of(self.name(change.path)),
                place=os.path.normpath(change.path),
                found=True,
            )
            for change, blob in zip(changes, blobs, strict=True)
        ]

    def _read_index(self, pins: Pins) -> None:
        """Fetch the staged content of the files that have been edited since."""
        edited = [each for each in self.git.changes() if each.old_blob and pins.may_read(each.path)]
        blobs = self.git.blobs([str(each.old_blob) for each in edited])
        self._staged_content = {each.path: blob for each, blob in zip(edited, blobs, strict=True)}

    def _source(self, path: str, found: bool) -> Source:
        name = self.name(path)
        is_regular = self._exists(path) or not (found and os.path.lexists(name))
        content = self._staged_content.get(path)
        if content is None:
            content = read_bytes(name) if is_regular else b""
        return Source(
            name,
            decode(content),
            set_name=self._config.set_of(name),
            place=os.path.normpath(path),
            found=found,
            is_on_disk=True,
            is_regular=is_regular,
            is_unchanged=path not in self._changed,
        )

    def _is_unchanged(self, path: str) -> bool:
        """A file that git ignores has no old state, and neither has one that is not staged."""
        return path not in self._changed and path in self.git.files(
            "--cached", "--", f":(literal){path}"
        )

    def _exists(self, path: str) -> bool:
        return path in self._staged_content or os.path.isfile(self.name(path))

    def name(self, path: str) -> str:
        """Return a path of git's as the user would type it."""
        return path if self._is_at_top else os.path.relpath(os.path.join(self.git.top, path))


def _one_top(paths: Sequence[str], real: Sequence[str]) -> str:
    folders = (each if os.path.isdir(each) else os.path.dirname(each) for each in real)
    tops = {top_of(folder): path for folder, path in dict(zip(folders, paths, strict=True)).items()}
    if None in tops:
        raise UsageError(f"{os.path.abspath(tops[None])} is not in a git repository")
    if len(tops) > 1:
        one, other, *_ = tops.values()
        raise UsageError(f"{one} and {other} are in different git repositories; check each alone")
    return next(filter(None, tops), os.getcwd())


def _holds_policy(name: str) -> bool:
    """One that does not parse counts, as it must stop the check rather than drop out of it."""
    if not os.path.isfile(name):
        return False
    text = decode(read_bytes(name))
    if "policycheck/" not in text and FOREIGN_RECORDS not in text:
        return False
    if not name.endswith(TEST_SUFFIXES) and re.search(_POLICY_HEADER, text):
        return True
    first = first_mapping_in(name)
    return first.get("apiVersion") == "policycheck/v1" or first.get("kind") == FOREIGN_RECORDS
