"""Which of a repository's files may hold which kinds. One `git grep` tells, beside other work."""

import os
from threading import Thread

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.model.errors import UsageError
from policycheck.engine.workspace.git import Git


class Survey:
    def __init__(self, git: Git) -> None:
        self._lines: bytes | UsageError = b""
        self._search = Thread(target=self._run, args=(git,), daemon=True)
        self._search.start()

    def files_with(self, kind: str) -> list[str]:
        """Return the tracked files that name it on a line with `kind`. Raises UsageError."""
        self._search.join()
        if isinstance(lines := self._lines, UsageError):
            raise lines
        paths = []
        at, word = 0, kind.encode(errors="replace")
        while word and (at := lines.find(word, at)) >= 0:
            start = lines.rfind(b"\n", 0, at) + 1
            paths.append(os.fsdecode(lines[start : lines.find(b"\0", start)]))
            at = lines.index(b"\n", at)
        return list(dict.fromkeys(paths))

    def _run(self, git: Git) -> None:
        try:
            self._lines = git.lines_holding("kind", SUFFIXES)
        except UsageError as error:
            self._lines = error
