"""What a repository's scripts and manuals do on the way to the cluster. They are never run."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from posixpath import dirname

from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import joined
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.tree import Tree

_FROM_VARIABLE = re.compile(r"^\$[{(]?\w+[})]?/")
_REPLACED = re.compile(r"\bs([|/?,#@:!])([A-Z][A-Z0-9_]{2,80})\1(?:(?!\1).){0,200}?\$")
_WRITTEN = re.compile(r"""(?: >|\bsponge|\btee) *["']?([-\w./${}()]{1,300}\.\w+)""")


def paths_meant(written: str, script: str) -> list[str]:
    """A command is run beside its script or at the top, and a variable may name either."""
    return [joined(folder, _FROM_VARIABLE.sub("", written)) for folder in (dirname(script), "")]


class Scripts:
    def __init__(self, tree: Tree, survey: Survey, is_script: Callable[[str], bool]) -> None:
        self._tree, self._survey, self._is_script = tree, survey, is_script

    def texts_with(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
        """Yield paths and texts. The cache keeps only a yes or no, as a text may be secret."""
        has_it = self._survey.of_each(
            self._paths, lambda path: bool(pattern.search(self._text(path))), pattern.pattern
        )
        return ((path, self._text(path)) for path in self._paths if has_it[path])

    @cached_property
    def replaced_words(self) -> set[str]:
        """The words in capitals for which `sed` puts in a variable."""
        texts = (text for _, text in self.texts_with(_REPLACED) if re.search(r"\bsed\s", text))
        return {word for text in texts for _, word in _REPLACED.findall(text)}

    @cached_property
    def made_files(self) -> set[str]:
        """A manual may only tell how a file was once made, so it does not count."""
        return {
            path
            for script, text in self.texts_with(_WRITTEN)
            if not script.endswith(".md")
            for written in _WRITTEN.findall(text)
            for path in paths_meant(written, script)
        }

    @cached_property
    def _paths(self) -> list[str]:
        return [p for p in self._tree.paths if self._is_script(p) and self._tree.is_file(p)]

    def _text(self, path: str) -> str:
        try:
            return self._tree.text(path)
        except UsageError:  # it is no manifest, so nothing is lost
            return ""
