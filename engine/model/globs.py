"""Match names and file paths against patterns with `*`."""

import os
import posixpath
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase, translate
from functools import lru_cache


def matches_file(patterns: tuple[str, ...], name: str) -> bool:
    """Whether `name` ends in a path that fits. `*` stays within a folder, and `**` spans any."""
    base = name.replace(os.sep, "/").rpartition("/")[2]
    return any(fits(base) and _ends_in(each, name) for each, fits in _last_steps(patterns))


@lru_cache(maxsize=1024)
def _last_steps(patterns: tuple[str, ...]) -> list[tuple[str, Callable[[str], object]]]:
    return [(e, re.compile(translate(e.rpartition("/")[2] or "*")).match) for e in patterns]


def _ends_in(pattern: str, name: str) -> bool:
    steps = (_from_top(name) if "/" in pattern else name).replace(os.sep, "/").split("/")
    return len(steps) in _reached(pattern, steps, set(range(len(steps))))


def matches_within(pattern: str, path: str) -> bool:
    """As in `.gitignore`: a pattern with a `/` counts from the top; a folder takes its files."""
    if _longest_literal(pattern) not in path:
        return False
    steps = path.replace(os.sep, "/").split("/")
    is_anchored = "/" in pattern.rstrip("/")
    return bool(_reached(pattern, steps, {0} if is_anchored else set(range(len(steps)))))


def matches_exactly(pattern: str, path: str) -> bool:
    """Whether all of a path fits. `*` stays within a folder, and `**` spans any."""
    steps = path.split("/")
    return len(steps) in _reached(pattern, steps, {0})


def is_listed(patterns: Sequence[str], path: str) -> bool:
    """As in a `.gitignore`, the last pattern that fits counts, and `!` takes a path back."""
    fitting = (each for each in reversed(patterns) if matches_within(each.removeprefix("!"), path))
    return not next(fitting, "!").startswith("!")


def is_under(path: str, folder: str) -> bool:
    """Both count from the root of a tree, which is "" itself."""
    return not folder or path == folder or path.startswith(f"{folder}/")


def joined(folder: str, written: str) -> str:
    """Return the path in a tree of what a file in `folder` names. It may lead out of the tree."""
    path = posixpath.normpath(posixpath.join(folder, written))
    return "" if path == "." else path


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


@lru_cache(maxsize=1024)
def _longest_literal(pattern: str) -> str:
    """Return text that every fitting path holds."""
    before_any_class = pattern.removeprefix("./").partition("[")[0]
    return max(re.split(r"[*?/]", before_any_class), key=len)


def _reached(pattern: str, steps: list[str], reached: set[int]) -> set[int]:
    for wanted in pattern.removeprefix("./").strip("/").split("/"):
        if wanted == "**":
            reached = set(range(min(reached, default=len(steps) + 1), len(steps) + 1))
        else:
            reached = {
                at + 1 for at in reached if at < len(steps) and fnmatchcase(steps[at], wanted)
            }
    return reached


def shared_folders(one: str, other: str) -> int:
    """Count the folders at the start of two files' paths that are the same."""
    return len(os.path.commonprefix([one.split("/")[:-1], other.split("/")[:-1]]))
