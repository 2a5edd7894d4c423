"""Ask git, in a number of calls that does not grow with the number of files."""

import contextlib
import os
from collections.abc import Sequence
from typing import NamedTuple

from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import top_of

MERGED = "MERGE_HEAD"
_REGULAR_FILE = b"100"
_LINK = "120000"
_HOW_TO_FETCH = (
    "This clone is shallow. Run `git fetch --unshallow origin` and fetch the base's branch, "
    "or check out with `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)."
)


class FileChange(NamedTuple):
    """A regular file that differs. A blob is None on the side that lacks the file."""

    path: str
    old_blob: str | None
    new_blob: str | None


class Git:
    """Paths count from the root of the working tree, with `/`."""

    def __init__(self, top: str) -> None:
        self.top = top

    def run(self, *args: str, stdin: bytes = b"", index: str | None = None) -> bytes:
        """Raises UsageError."""
        code, output, complaint = self._attempt(args, stdin, index)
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
        if ref == "HEAD" and not self._is_commit(ref):
            return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        is_shallow = self.run("rev-parse", "--is-shallow-repository").strip() == b"true"
        if not self._is_commit(ref):
            advice = _HOW_TO_FETCH if is_shallow else "If it is a remote branch, `git fetch` it."
            raise UsageError(f'--base: this repository has no revision "{ref}"\n{advice}')
        advice = _HOW_TO_FETCH if is_shallow else complaint
        raise UsageError(f'--base: "{ref}" and HEAD have no commit in common\n{advice}'.strip())

    def changes(self, *against: str) -> list[FileChange]:
        """Compare as `git diff` does with these arguments. A new blob may be all zeros."""
        flags = ("--raw", "-z", "--no-renames", "--no-abbrev", "--no-relative", "--no-ext-diff")
        fields = self.run("diff", *flags, "--ignore-submodules", *against, "--").split(b"\0")
        changes = []
        for header, path in zip(fields[::2], fields[1::2], strict=False):
            old_mode, new_mode, old_blob, new_blob, *_ = header.lstrip(b":").split()
            old = old_blob.decode() if old_mode.startswith(_REGULAR_FILE) else None
            new = new_blob.decode() if new_mode.startswith(_REGULAR_FILE) else None
            if old or new:
                changes.append(FileChange(os.fsdecode(path), old, new))
        return changes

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

    def files(self, *which: str) -> list[str]:
        """List as `git ls-files` does with these arguments."""
        return _paths(self.run("ls-files", "-z", "--exclude-standard", *which))

    def links_under(self, folders: Sequence[str]) -> list[str]:
        listed = self.files("--stage", "--", *(f":(literal){each}" for each in folders))
        return [each.partition("\t")[2] for each in listed if each.startswith(_LINK)]

    def ignored_among(self, paths: Sequence[str]) -> list[str]:
        asked = os.fsencode("".join(f"./{path}\0" for path in paths))
        output = self._attempt(("check-ignore", "-z", "--stdin"), asked)[1]
        return [path.removeprefix("./") for path in _paths(output)]

    def lines_holding(self, word: str, suffixes: Sequence[str]) -> bytes:
        """Return a path, a NUL and a line, for each line of the tracked files that has the word."""
        # Threads only slow the search of many small files down.
        flags = ("-zFa", "--threads=1", "--no-color", "--no-line-number", "--no-column")
        globs = [f"*{suffix}" for suffix in suffixes]
        arguments = ("grep", *flags, "--no-recurse-submodules", "-e", word, "--", *globs)
        code, output, complaint = self._attempt(arguments)
        if code not in (0, 1):
            raise UsageError(f"git grep failed in {self.top}: {complaint}")
        return output

    def extract(self, tree: str | None, folder: str) -> None:
        """Write the files of a commit, or else of the index, under `folder`."""
        index = None
        if tree:
            self.run("read-tree", tree, index=(index := os.path.join(folder, ".index")))
        self.run("checkout-index", "--all", f"--prefix={folder}/", index=index)

    def _is_commit(self, ref: str) -> bool:
        return not self._attempt(("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}"))[0]

    def _attempt(
        self, args: Sequence[str], stdin: bytes = b"", index: str | None = None
    ) -> tuple[int, bytes, str]:
        import subprocess

        settings = {"GIT_OPTIONAL_LOCKS": "0"} | ({"GIT_INDEX_FILE": index} if index else {})
        try:
            done = subprocess.run(
                ["git", *args],
                cwd=self.top,
                input=stdin,
                capture_output=True,
                env=os.environ | settings,
                check=False,
            )
        except OSError as error:
            raise UsageError(f"git cannot be run: {error.strerror}") from None
        return done.returncode, done.stdout, done.stderr.decode(errors="replace").strip()


def ignored_under(folder: str) -> set[str]:
    """Return the absolute paths of what git ignores there, unless it ignores the folder itself."""
    folder = os.path.abspath(folder)
    if not (top := top_of(folder)):
        return set()
    within = f":(literal){os.path.relpath(folder, top)}"
    try:
        listed = Git(top).files("--others", "--ignored", "--directory", "--", within)
    except UsageError:
        return set()  # without git, more is checked, never less
    ignored = {os.path.normpath(os.path.join(top, path)) for path in listed}
    is_wanted = any(os.path.commonpath([folder, path]) == path for path in ignored)
    return set() if is_wanted else ignored


def _paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
