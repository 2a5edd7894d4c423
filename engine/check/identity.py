"""Name files and violations as a code host does: from the repository's root, and lastingly."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator

from policycheck.engine.check.accepting.baseline import Fingerprint, fingerprint
from policycheck.engine.documents.files import STDIN_NAME
from policycheck.engine.model.globs import top_of
from policycheck.engine.model.report import Violation


def root_folder() -> str:
    return top_of(os.curdir) or os.getcwd()


def path_from(root: str, file: str) -> str:
    """Return the name of a file under `root`, with `/`. Any other file's is absolute."""
    if file == STDIN_NAME:
        return file
    inside = os.path.join(root, "")
    path = os.path.realpath(file)  # a code host shows no line of a link
    if not path.startswith(inside) and os.path.abspath(file).startswith(inside):
        path = os.path.abspath(file)
    return path.removeprefix(inside).replace(os.sep, "/")


def fingerprints(violations: Iterable[Violation], root: str) -> Iterator[str]:
    """Yield a digest for each violation that survives moved lines. No two are the same."""
    seen: Counter[Fingerprint] = Counter()
    for violation in violations:
        key = fingerprint(violation, root)
        seen[key] += 1
        yield hashlib.sha256(json.dumps([*key, seen[key]]).encode()).hexdigest()[:32]
