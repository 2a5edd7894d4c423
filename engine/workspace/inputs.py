"""The sources of a run, and how they are gathered from the paths that the user named."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from policycheck.engine.documents.files import STDIN, STDIN_NAME
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.errors import UsageError
from policycheck.engine.upgrades.hooks import Pins
from policycheck.engine.workspace.config import Config

_NEVER_READ = (".git", ".hg", ".svn", "node_modules")


class Inputs(NamedTuple):
    sources: Sequence[Source]
    old: Sequence[Source] = ()
    neighbours: Sequence[Source] = ()
    """Read for their CRDs, pins and objects, but not judged."""
    given: Sequence[Manifest] = ()
    """Objects that stand in the cluster, besides the library's."""
    may_be_empty: bool = False
    """It is no fault if they hold nothing to check, as when a commit touches no manifest."""
    distant: Callable[[str], Sequence[Source]] | None = None
    """Reads further neighbours, of any set, that may hold a kind."""
    unchanged: Callable[[str], Sequence[Source]] | None = None
    """Reads the files under the paths that git has as they are and that may hold a kind, or all."""


def inputs_from(
    paths: Sequence[str], old_paths: Sequence[str], pins: Pins, config: Config
) -> Inputs:
    if STDIN in paths and STDIN in old_paths:
        raise UsageError("standard input cannot give both the new objects and the old")
    sources = _read(paths, pins, config)
    if not sources:
        but = " that the config does not exclude" if "exclude" in config.value else ""
        raise UsageError(f"there is no YAML or JSON file in {', '.join(paths)}{but}")
    old = _read(old_paths, pins, Config())
    for source in (each for each in old if not each.found):
        from policycheck.engine.workspace.pairing import unreadable_in

        for document, error in unreadable_in(source):
            if not pins.is_template(document):
                line, column = source.position(document.start + error.offset)
                raise UsageError(f"--old {source.name}:{line}:{column}: {error.message}")
    if inner := _strictly_inside(old_paths, paths):
        new = [e for e in sources if not (e.found and _as_folder(e.name).startswith(inner))]
        sources = new or sources
    return Inputs(sources, old)


def _strictly_inside(paths: Sequence[str], outer: Sequence[str]) -> tuple[str, ...]:
    folders = tuple(map(_as_folder, outer)) if paths else ()
    return tuple(e for e in map(_as_folder, paths) if e.startswith(folders) and e not in folders)


def _as_folder(path: str) -> str:
    return os.path.join(os.path.abspath(path), "")


def _read(paths: Sequence[str], pins: Pins, config: Config) -> list[Source]:
    sources: list[Source] = []
    for source in pins.read_sources(paths, _left_out(paths, config)):
        if source.name == STDIN_NAME:
            from policycheck.engine.documents.helm_output import by_template

            sources += (
                Source(name or STDIN_NAME, text, set_name=STDIN_NAME, is_rendered=bool(name))
                for name, text in by_template(source.text).items()
            )
            continue
        if "sets" in config.value:
            source.set_name = config.set_of(source.name)
        sources.append(source)
    return sources


def _left_out(paths: Sequence[str], config: Config) -> Callable[[os.DirEntry[str]], bool]:
    """Hidden folders are read, as manifests may lie there too."""
    ignored: set[str] = set()
    for folder in filter(os.path.isdir, paths):
        from policycheck.engine.workspace.git import ignored_under

        ignored |= ignored_under(folder)

    def is_left_out(entry: os.DirEntry[str]) -> bool:
        return (
            entry.name in _NEVER_READ
            or entry.name.startswith(("..", "._"))  # a mounted volume's copy; macOS's metadata
            or (bool(ignored) and os.path.abspath(entry.path) in ignored)
            or config.excludes(entry.path)
            or (entry.is_dir(follow_symlinks=False) and os.path.exists(f"{entry.path}/pyvenv.cfg"))
        )

    return is_left_out
