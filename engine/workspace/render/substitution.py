"""Fill in `${NAME}` as Flux does after a build."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.documents.origins import Place

_NAME = r"[_A-Za-z][_A-Za-z0-9]*"
_USE = re.compile(rf"\$\$|\$\{{(#?)({_NAME})((?:[^${{}}]|\$\{{[^${{}}]*\}}|\$(?!\{{))*+)\}}")
_MALFORMED = re.compile(r"\$\{(?!#?\w+[-}:=#%/^,?+])[^\s}]{0,40}\}?")
_DEFAULT = re.compile(r"(?s):?[=-](.*)|:[?+](.*)")
_SLICE = re.compile(r": ?(-?\d{1,9})(?::(\d{1,9}))?")
_REPLACE = re.compile(r"(?s)/([/#%]?)((?:\\.|[^/])*)(?:/(.*))?")
_TRIM = re.compile(r"(?s)(##?|%%?)(.*)")
_CASES: dict[str, Callable[[str], str]] = {
    "^^": str.upper,
    ",,": str.lower,
    "^": lambda text: text[:1].upper() + text[1:],
    ",": lambda text: text[:1].lower() + text[1:],
}
_OPTS_OUT = re.compile(r"""\n    kustomize\.toolkit\.fluxcd\.io/substitute: ["']?disabled""")


class Variable(NamedTuple):
    value: str | None
    """None if it is encrypted."""
    place: Place


@dataclass(frozen=True)
class Substitution:
    variables: Mapping[str, Variable]
    knows_all_names: bool
    """No source of variables is missing from the repository."""
    secrets: Collection[str]

    @property
    def is_complete(self) -> bool:
        """Whether all that is left of `${...}` reaches the cluster as it is."""
        return self.knows_all_names and all(e.value is not None for e in self.variables.values())

    @property
    def names(self) -> Collection[str]:
        return self.variables

    def applies_to(self, text: str) -> bool:
        return bool(self.variables) and not _OPTS_OUT.search(text)

    def in_object(self, text: str) -> str:
        return self.expand(text) if "$" in text and self.applies_to(text) else text

    def expand(self, text: str) -> str:
        """What only the cluster knows is left as it is written."""
        return _USE.sub(self._filled, text)

    def unset_in(self, text: str) -> Iterator[str]:
        for use in _USE.finditer(text) if self.knows_all_names else ():
            if use[2] and use[2] not in self.variables and not _DEFAULT.fullmatch(use[3]):
                yield use[2]

    @property
    def misnamed(self) -> Iterator[tuple[str, Place]]:
        return (
            (name, e.place) for name, e in self.variables.items() if not re.fullmatch(_NAME, name)
        )

    @staticmethod
    def malformed_in(text: str) -> list[str]:
        return _MALFORMED.findall(text.replace("$$", ""))

    def defined_at(self, text: str) -> Place | None:
        use = _USE.fullmatch(text)
        variable = self.variables.get(use[2]) if use else None
        return variable.place if variable and variable.value else None

    def _filled(self, use: re.Match[str]) -> str:
        wants_length, name, operation = use.groups()
        if name is None:
            return "$"
        if name in self.variables:
            value = self.variables[name].value
        else:
            value = "" if self.knows_all_names else None
        if value is None:
            return use[0]
        result = str(len(value)) if wants_length else _operated(value, self.expand(operation))
        return use[0] if result is None else result


def _operated(value: str, operation: str) -> str | None:
    if not operation:
        return value
    if operation in _CASES:
        return _CASES[operation](value)
    if default := _DEFAULT.fullmatch(operation):
        return value or default[1] or default[2] or ""
    if piece := _SLICE.fullmatch(operation):
        return value[int(piece[1]) :][: int(piece[2]) if piece[2] else None]
    if replace := _REPLACE.fullmatch(operation):
        where, old, new = replace[1], replace[2].replace("\\/", "/"), replace[3] or ""
        if where == "#":
            return new + value[len(old) :] if value.startswith(old) else value
        if where == "%":
            return value.removesuffix(old) + new if value.endswith(old) else value
        return value.replace(old, new, -1 if where else 1)
    if trim := _TRIM.fullmatch(operation):
        sizes = range(len(value) + 1)
        for size in reversed(sizes) if len(trim[1]) == 2 else sizes:
            at = size if "#" in trim[1] else len(value) - size
            gone, kept = (value[:at], value[at:]) if "#" in trim[1] else (value[at:], value[:at])
            if fnmatchcase(gone, trim[2]):
                return kept
        return value
    return None
