"""The `helm install` commands in scripts and manuals, which tell what values a chart is for."""

import contextlib
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, zip_longest
from posixpath import dirname
from typing import NamedTuple

from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import Value
from policycheck.engine.workspace.render.charts import CHART, OWN_VALUES
from policycheck.engine.workspace.render.installs import Values, set_value
from policycheck.engine.workspace.render.layers import Layer
from policycheck.engine.workspace.scripts import paths_meant
from policycheck.engine.workspace.site import Site

_COMMAND = re.compile(r"\bhelm +(?:install|upgrade|template) (?:\\\r?\n|[^\n`|;&])*")
_SETTING = re.compile(r"(?:^|,)([\w.\[\]\\-]{1,200})=(\{[^{}]*\}|[^,]*)")
_FOR_THE_READER = re.compile(r"[$<%\[]|\{\{|^[A-Z][A-Z0-9_]+$")
_DEMAND = re.compile(r"\b(?:required|fail) +[\"(]")
_UNKNOWN = "${VALUE}"


class Instruction(NamedTuple):
    files: tuple[str, ...]
    settings: Sequence[Value]
    """What each `--set` stands for."""

    def values(self, site: Site) -> Values:
        """A setting is often an example, so it counts only where the files leave a blank."""
        layers = [Layer(e.value, e) for path in self.files for e in site.manifests(path)[:1]]
        for setting in self.settings if layers else ():
            layers[0] = layers[0]._replace(value=_filled(layers[0].value, setting))
        return Values(layers, is_complete=bool(layers))


class Instructions:
    def __init__(self, site: Site) -> None:
        self._site = site

    def for_chart(self, folder: str) -> list[Instruction]:
        """Return the first for each list of values files."""
        return [each for each in self._by_chart[folder].values() if each.files]

    def required_values(self, folder: str) -> Values:
        """Return a chart's own values with their blanks filled, if it will not do without that."""
        tree = self._site.tree
        texts = map(tree.text, tree.files_in(joined(folder, "templates")))
        is_demanding = any(_DEMAND.search(text) for text in texts)
        if not (is_demanding and (plain := self._by_chart[folder].get(()))):
            return Values()
        filled = plain._replace(files=(joined(folder, OWN_VALUES),)).values(self._site)
        return filled if filled.layers else Values()

    @cached_property
    def _by_chart(self) -> dict[str, dict[tuple[str, ...], Instruction]]:
        found: dict[str, dict[tuple[str, ...], Instruction]] = defaultdict(dict)
        for path, text in self._site.scripts.texts_with(_COMMAND):
            for words in _commands_in(text):
                chart, instruction = self._chart(words, path), self._instruction(words, path)
                if chart is not None and instruction:
                    found[chart].setdefault(instruction.files, instruction)
        return found

    def _chart(self, words: list[str], document: str) -> str | None:
        folders = (word for word in reversed(words) if "/" in word or word == ".")
        files = (self._file(f"{folder}/{CHART}", document) for folder in folders)
        return next((dirname(each) for each in files if each), None)

    def _instruction(self, words: list[str], document: str) -> Instruction | None:
        files, settings = [], []
        for flag, given in pairwise(words):
            if flag in ("-f", "--values"):
                files += [self._file(each, document) for each in given.split(",")]
            elif flag in ("--set", "--set-string", "--set-file"):
                for key, text in _SETTING.findall(given):
                    is_unknown = flag == "--set-file" or _FOR_THE_READER.search(text)
                    value = _UNKNOWN if is_unknown else text
                    settings.append(set_value(key, value, is_text=flag != "--set"))
        is_whole = (files or settings) and all(files)
        return Instruction(tuple(filter(None, files)), settings) if is_whole else None

    def _file(self, written: str, document: str) -> str | None:
        listed = self._site.tree.listed
        return next((path for path in paths_meant(written, document) if path in listed), None)


def _commands_in(text: str) -> Iterator[list[str]]:
    """Yield the arguments of each."""
    for command in _COMMAND.findall(text):
        line = re.sub(r"(?<=\s)(--[\w-]+)=", r"\1 ", re.sub(r"\\\r?\n", " ", command))
        with contextlib.suppress(ValueError):  # prose, with an apostrophe
            yield shlex.split(line, comments=True)[2:]


def _filled(written: Value, given: Value) -> Value:
    if type(written) is type(given) is dict:
        return written | {key: _filled(written.get(key), each) for key, each in given.items()}
    if type(written) is type(given) is list:
        return [_filled(*pair) for pair in zip_longest(written, given)]
    return given if written in (None, "") and given is not None else written
