"""Trace a value of helm's output to the values that gave it, or to its line of the template."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from policycheck.engine.documents.locating import span_in
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.source import Source, Span
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.route import ABSENT, Route, Value, all_values, entries_at, value_at
from policycheck.engine.model.suggest import nearest
from policycheck.engine.workspace.render.charts import VALUE_USE
from policycheck.engine.workspace.render.layers import Layer, spelt

_KEY = re.compile(r"""([ -]*)["']?([\w./-]+)["']?:(?=\s|$)""")
_ACTION = re.compile(r"\{\{.*?\}\}")
_LONGEST_ALIGNED = 5000
_LINES_OF_AN_ENTRY = 4


@dataclass(frozen=True)
class Release:
    """What the maps of one rendering share."""

    layers: Sequence[Layer]
    """The values, those with the last word first."""
    find_secrets: Callable[[], Collection[str]]
    is_unknown: Callable[[Manifest, Route], bool]

    @cached_property
    def secrets(self) -> Collection[str]:
        return self.find_secrets()

    @cached_property
    def values(self) -> list[tuple[Layer, Route, Value]]:
        return [(each, *found) for each in self.layers for found in all_values(each.value)]

    def values_like(self, value: Value, keys: Collection[str]) -> list[tuple[Layer, Route, Value]]:
        """Return those that may be `value`, and those under one of the keys."""
        numbers = {n for each in (_spelling(value), *keys) for n in self._index.get(each, ())}
        return [self.values[number] for number in sorted(numbers)]

    @cached_property
    def _index(self) -> dict[str | int, list[int]]:
        index = defaultdict(list)
        for number, (_, route, value) in enumerate(self.values):
            for word in {_spelling(value), *route}:
                index[word].append(number)
        return index


class HelmMap:
    """For the objects of one template. That is None if it is a third party's."""

    def __init__(
        self,
        release: Release,
        template: Source | None,
        text: Callable[[], str],
        pin: Callable[[], Place],
    ) -> None:
        self._release, self._template, self._text, self._pin = release, template, text, pin

    @property
    def secrets(self) -> Collection[str]:
        return self._release.secrets

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        return self._release.is_unknown(manifest, route)

    def written_as(self, manifest: Manifest) -> Manifest | None:
        return None

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        number, depth = self._line_for(manifest, route)
        line = self._lines[number] if number is not None else ""
        is_literal = depth == len(route) and line and "{{" not in line
        if not is_literal and (place := self._in_values(manifest.value, route, number, depth)):
            return place
        if self._template is None:
            return self._pin()
        start = sum(len(each) + 1 for each in self._lines[: number or 0])
        span = Span(start + len(line) - len(line.lstrip(" -")), start + len(line.rstrip()))
        whole = Manifest(None, Document(self._template, 0, len(self._template.text)))
        return Place(
            whole,
            span=span,
            is_traced=depth == len(route) or value_at(manifest.value, route) is ABSENT,
        )

    def reads_blank(self, manifest: Manifest, route: Route) -> bool:
        """Whether the template takes this from a value that is left for the user to fill in."""
        number, depth = self._line_for(manifest, route)
        if number is None:
            return False
        is_printed, is_empty = (
            depth == len(route),
            value_at(manifest.value, route) in (ABSENT, None),
        )
        following = "".join(self._lines[number + 1 : number + 2]).strip()
        if is_empty and following.startswith("{{") and not _KEY.sub("", self._lines[number]):
            return True  # all that would stand under its key is computed
        lines = self._lines[number : number + (1 if is_printed else _LINES_OF_AN_ENTRY)]
        uses = (use for line in lines if "default" not in line for use in VALUE_USE.findall(line))
        routes = [tuple(use.split(".")[1:]) for use in uses if use]
        # With `tpl`, a value is itself a template.
        inner = (use for each in routes for use in VALUE_USE.findall(str(self._written_at(each))))
        return any(map(self._is_blank, [*routes, *(tuple(e.split(".")[1:]) for e in inner if e)]))

    def _written_at(self, steps: tuple[str, ...]) -> Value:
        """A subchart's values stand under its name."""
        return next((e for _, at, e in self._release.values if at[-len(steps) :] == steps), ABSENT)

    def _is_blank(self, steps: tuple[str, ...]) -> bool:
        """One that is not among the values counts too, unless it looks like a slip."""
        layers = [layer.value for layer in self._release.layers]
        if (written := self._written_at(steps)) is ABSENT:
            return self._template is not None and not any(
                nearest(step, entries_at(each, *steps[:depth]).keys() - {step})
                for each in layers
                for depth, step in enumerate(steps)
            )
        return written in (None, "")

    @cached_property
    def _lines(self) -> list[str]:
        return self._text().split("\n")

    @cached_property
    def _signatures(self) -> dict[int, tuple[int, str]]:
        """Those of the lines that print something of their own."""
        return {n: _signature(e) for n, e in enumerate(self._lines) if _ACTION.sub("", e).strip()}

    @cached_property
    def _lines_by_signature(self) -> dict[tuple[int, str], list[int]]:
        numbers = defaultdict(list)
        for number, signature in self._signatures.items():
            numbers[signature].append(number)
        return numbers

    def _line_for(self, manifest: Manifest, route: Route) -> tuple[int | None, int]:
        """Return the template's line for as many steps of a route as have one."""
        document = manifest.document
        first = document.source.position(document.start).line
        aligned = self._aligned(document)
        for depth in reversed(range(len(route) + 1)):
            if value_at(manifest.value, route[:depth]) is not ABSENT:
                span = span_in(manifest, route[:depth], at_key=True)
                if (line := document.source.position(span.start).line - first) in aligned:
                    return aligned[line], depth
        return None, 0

    def _aligned(self, document: Document) -> dict[int, int]:
        """Pair the output's lines with the template's: first the same texts, then the same keys."""
        output = document.text.split("\n")
        if max(len(output), len(self._lines)) > _LONGEST_ALIGNED:
            return {}
        kept, ours = list(self._signatures), list(self._signatures.values())
        theirs = list(map(_signature, output))
        blocks = SequenceMatcher(None, theirs, ours, autojunk=False).get_matching_blocks()
        pairs = {a + n: kept[b + n] for a, b, size in blocks for n in range(size)}
        # A loop prints the same lines again, and `if` chooses among lines of one key.
        for number, line in enumerate(output):
            alike = self._lines_by_signature.get(theirs[number], ())
            fitting = [at for at in alike if _may_print(self._lines[at], line)]
            if fitting and pairs.get(number) not in fitting:
                near = pairs.get(number, pairs.get(number - 1, 0))
                pairs[number] = min(fitting, key=lambda at: (abs(at - near), -at))
        return pairs

    def _in_values(self, built: Value, route: Route, line: int | None, depth: int) -> Place | None:
        """Find the value that the line names, or else one with the same keys above it."""
        while value_at(built, route) is ABSENT:
            route = route[:-1]
        value = value_at(built, route)
        # What `with` or `toYaml` prints is named on the lines around its key.
        is_own_line = depth == len(route) and type(value) not in (dict, list)
        around = (
            slice(line, line + 1)
            if is_own_line and line is not None
            else slice(max((line or 0) - 2, 0), (line or 0) + 4)
        )
        uses = VALUE_USE.findall("\n".join(self._lines[around])) if line is not None else []
        named = [tuple(each.split(".")[1:]) for each in uses if each]
        if depth == len(route) and not (is_own_line or named):
            return None
        best: tuple[tuple[bool, int], Place] | None = None
        keys = {each[-1] for each in named}
        for layer, at, written in self._release.values_like(value, keys):
            is_named = not keys.isdisjoint(at) and any(
                at[s : s + len(e)] == e for e in named for s in range(min(len(at), 3))
            )
            if not (at and _gives(written, value, is_part=is_named and is_own_line)):
                continue
            score = (is_named, _shared_end(at, route))
            is_telling = is_named or score[1] > 0 or (type(value) is str and len(value) > 3)
            if is_telling and (best is None or score > best[0]):
                best = score, layer.place(at)
        return best[1] if best else None


def _spelling(value: Value) -> str:
    return f"{len(value)} items" if type(value) in (dict, list) else spelt(value)


def _signature(line: str) -> tuple[int, str]:
    key = _KEY.match(line)
    return (
        (len(key[1]), key[2])
        if key
        else (-1, "-" if line.lstrip().startswith("- ") else line.strip())
    )


def _may_print(template: str, line: str) -> bool:
    pieces, at = _ACTION.split(template.strip()), 0
    for piece in pieces:
        if (at := line.find(piece.strip(), at)) < 0:
            return False
    return len(pieces) > 1 or template.strip() == line.strip()


def _gives(written: Value, built: Value, *, is_part: bool) -> bool:
    if type(written) in (dict, list) or type(built) in (dict, list):
        return bool(built) and bool(written == built)
    if is_part and written is not None:  # it may also be quoted, or in base64
        return True
    return spelt(written) == spelt(built)


def _shared_end(one: Route, other: Route) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    alike = (a == b or type(a) is type(b) is int for a, b in pairs)
    return next(
        (count for count, is_alike in enumerate(alike) if not is_alike), min(len(one), len(other))
    )
