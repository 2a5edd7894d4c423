"""Ask git, in a number of calls that does not grow with the number of files."""

import contextlib
import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from policycheck.engine.model.errors import UsageError

MERGED = "MERGE_HEAD"
LINK, SUBMODULE = "120000", "160000"
_ABSENT = "000000"
_DEFAULT_BRANCHES = (
    *(f"refs/remotes/origin/{name}" for name in ("HEAD", "main", "master")),
    *(f"refs/heads/{name}" for name in ("main", "master")),
)
# A check never downloads, and never holds up the user's own git.
_SETTINGS = {"GIT_OPTIONAL_LOCKS": "0", "GIT_LFS_SKIP_SMUDGE": "1", "GIT_NO_LAZY_FETCH": "1"}
_HOW_TO_FETCH = (
    "This clone is shallow. Run `git fetch --unshallow origin` and fetch the base's branch, "
    "or check out with `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)."
)


class Blob(NamedTuple):
    mode: str
    id: str


class FileChange(NamedTuple):
    path: str
    old: Blob | None


class Listing(NamedTuple):
    tracked: dict[str, Blob]
    edited: set[str]
    """The tracked files that differ from the index, or are gone."""
    untracked: list[str]


class Git:
    """Paths count from the root of the working tree, with `/`."""

    def __init__(self, top: str, *, is_submodule: bool = False) -> None:
        self.top = top
        # In a hook, git's own variables name the outer repository.
        outer = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE") if is_submodule else ()
        self._environment = {k: v for k, v in os.environ.items() if k not in outer} | _SETTINGS

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        """Raises UsageError."""
        code, output, complaint = self._attempt(args, stdin)
        if code:
            raise UsageError(f"git {args[0]} failed in {self.top}: {complaint}")
        return output

    def is_merging(self) -> bool:
        folder = os.path.join(self.top, ".git")
        # In a linked worktree or a submodule, that is a file which names the folder.
        with contextlib.suppress(OSError), open(folder, "rb") as file:
            named = os.fsdecode(file.readline()).removeprefix("gitdir:").strip()
            folder = os.path.join(self.top, named)
        return os.path.exists(os.path.join(folder, MERGED))

    def base_of(self, ref: str) -> str:
        """Return the commit where HEAD left `ref`, or the empty tree before the first commit.

        A merge in progress counts as made.
        """
        if ".." in ref and not ref.startswith(("-", ":")):
            raise UsageError(
                f'--base takes one revision, such as origin/main, not the range "{ref}"'
            )
        if ref.startswith("-"):
            raise UsageError(f'--base takes a git revision, not "{ref}"')
        heads = ("HEAD", MERGED) if self.is_merging() else ("HEAD",)
        code, output, complaint = self._attempt(("merge-base", ref, *heads))
        if not code:
            return output.decode().strip()
        self.run("rev-parse", "--git-dir")  # to pass on why git will not work here at all
        if ref == "HEAD" and not self.is_commit(ref):
            return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        is_shallow = self.run("rev-parse", "--is-shallow-repository").strip() == b"true"
        if not self.is_commit(ref):
            advice = _HOW_TO_FETCH if is_shallow else "If it is a remote branch, `git fetch` it."
            raise UsageError(f'--base: this repository has no revision "{ref}"\n{advice}')
        advice = _HOW_TO_FETCH if is_shallow else complaint
        raise UsageError(f'--base: "{ref}" and HEAD have no commit in common\n{advice}'.strip())

    def default_branch(self) -> str | None:
        """Return the branch that the cluster most likely follows."""
        listed = self.run("for-each-ref", "--format=%(refname)", *_DEFAULT_BRANCHES)
        names = os.fsdecode(listed).split()
        found = next((each for each in _DEFAULT_BRANCHES if each in names), None)
        return found and found.split("/", 2)[2]

    def branch_behind_head(self) -> str | None:
        """Return the default branch, if HEAD has commits that it lacks."""
        if (branch := self.default_branch()) is None:
            return None
        return (
            branch
            if self._attempt(("merge-base", "--is-ancestor", "HEAD", branch))[0] == 1
            and not self._attempt(("merge-base", "HEAD", branch))[0]
            else None
        )

    def remotes(self) -> list[str]:
        output = self._attempt(("config", "--get-regexp", r"^remote\..*\.url$"))[1]
        return [line.partition(" ")[2] for line in os.fsdecode(output).splitlines()]

    def listing(self) -> Listing:
        which = ("--cached", "--modified", "--others", "--exclude-standard")
        listing = Listing({}, set(), [])
        for line in _paths(self.run("ls-files", "-z", "-t", "--stage", *which)):
            if line.startswith("?"):
                listing.untracked.append(line[2:])
                continue
            head, _, path = line.partition("\t")
            tag, mode, blob, stage = head.split()
            listing.tracked[path] = Blob(mode, blob)
            if tag != "H" or stage != "0":
                listing.edited.add(path)
        return listing

    def changes(self, *against: str) -> list[FileChange]:
        """Compare as `git diff` does with these arguments."""
        flags = ("--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative", "--no-ext-diff")
        fields = _paths(self.run("diff", *flags, "--ignore-submodules=none", *against, "--"))
        changes = []
        for header, path in zip(fields[::2], fields[1::2], strict=True):
            old_mode, _, old_blob, *_ = header.lstrip(":").split()
            old = None if old_mode == _ABSENT else Blob(old_mode, old_blob)
            changes.append(FileChange(path, old))
        return changes

    def contents(self, blobs: Mapping[str, str]) -> dict[str, bytes]:
        """Return the blob of each path as a checkout would write it, through the user's filters."""
        contents = dict(zip(blobs, self.blobs(list(blobs.values())), strict=True))
        asked = os.fsencode("".join(f"{path}\0" for path in blobs))
        said = (
            _paths(self.run("check-attr", "-z", "--stdin", "filter", stdin=asked)) if blobs else []
        )
        for path, value in zip(said[::3], said[2::3], strict=True):
            if value not in ("unspecified", "unset"):
                contents[path] = self.run("cat-file", "--filters", f"--path={path}", blobs[path])
        return contents

    def blobs(self, names: Sequence[str]) -> list[bytes]:
        if not names:
            return []
        output = self.run("cat-file", "--batch", stdin="\n".join([*names, ""]).encode())
        contents, at = [], 0
        for name in names:
            end = output.index(b"\n", at)
            size = output[at:end].split()[-1]
            if not size.isdigit():
                raise UsageError(f"git lacks the object {name}; `git fetch` may bring it")
            contents.append(output[end + 1 : end + 1 + int(size)])
            at = end + int(size) + 2
        return contents

    def ignored_among(self, paths: Sequence[str]) -> list[str]:
        asked = os.fsencode("".join(f"./{path}\0" for path in paths))
        output = self._attempt(("check-ignore", "-z", "--stdin"), asked)[1]
        return [path.removeprefix("./") for path in _paths(output)]

    def is_commit(self, ref: str) -> bool:
        return not self._attempt(("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}"))[0]

    def _attempt(self, args: Sequence[str], stdin: bytes = b"") -> tuple[int, bytes, str]:
        try:
            done = subprocess.run(
                ["git", *args],
                cwd=self.top,
                input=stdin,
                capture_output=True,
                env=self._environment,
                check=False,
            )
        except OSError as error:
            raise UsageError(f"git cannot be run: {error.strerror}") from None
        return done.returncode, done.stdout, done.stderr.decode(errors="replace").strip()


def _paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
