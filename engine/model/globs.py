"""Match names and file paths against patterns with `*`."""

import os
from fnmatch import fnmatchcase
from functools import lru_cache


def matches_file(pattern: str, name: str) -> bool:
    """Whether `name` ends in a path that fits. `*` stays within a folder, and `**` spans any."""
    if not fnmatchcase(os.path.basename(name), pattern.rpartition("/")[2] or "*"):
        return False
    steps = (_from_top(name) if "/" in pattern else name).replace(os.sep, "/").split("/")
    return len(steps) in _reached(pattern, steps, set(range(len(steps))))


def matches_within(pattern: str, path: str) -> bool:
    """As in `.gitignore`: a pattern with a `/` counts from the top; a folder takes its files."""
    steps = path.replace(os.sep, "/").split("/")
    is_anchored = "/" in pattern.rstrip("/")
    return bool(_reached(pattern, steps, {0} if is_anchored else set(range(len(steps)))))


def top_of(folder: str) -> str | None:
    """Return the root of the working tree that holds `folder`."""
    folder = os.path.abspath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def _from_top(name: str) -> str:
    """A file of a repository has one path, whichever folder the command was run in."""
    path = os.path.abspath(name)
    top = _known_top_of(os.path.dirname(path))
    return path[len(top) :].lstrip(os.sep) if top and os.path.exists(path) else name


_known_top_of = lru_cache(maxsize=1024)(top_of)


def _reached(pattern: str, steps: list[str], reached: set[int]) -> set[int]:
    for wanted in pattern.removeprefix("./").strip("/").split("/"):
        if wanted == "**":
            reached = set(range(min(reached, default=len(steps) + 1), len(steps) + 1))
        else:
            reached = {
                at + 1 for at in reached if at < len(steps) and fnmatchcase(steps[at], wanted)
            }
    return reached
