"""Make repairs in one document's text: each wholly or not at all, and only if it reads back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from policycheck.engine.documents.editing.intent import Obstacle, canonical, intended, narrowed
from policycheck.engine.documents.editing.splices import UNWRITABLE, Splice, Splicer, spliced
from policycheck.engine.documents.outline import Outline
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, split
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import Route

Repair = tuple[Edit, ...]

_ALIAS = re.compile(r"(?s)(?<![^\s\[{,])&([^\s,\]}]+).*\*\1")
SHARED = "an alias or a merge shares the value with other fields"
NO_EFFECT = "the rule's fix would change nothing"


class Draft:
    """A document's text at one stage of its mending. It parses."""

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text
        self.parsed = document.parse()

    @cached_property
    def outline(self) -> Outline:
        return self.document.outline()

    @cached_property
    def splicer(self) -> Splicer:
        return Splicer(self.document, self.outline)

    def steps(self, edits: Iterable[Edit]) -> list[Edit]:
        return [step for e in edits for step in narrowed(e, self.parsed.value, self.outline)]

    def splices(self, steps: Iterable[Edit]) -> list[Splice]:
        return [splice for step in steps for splice in self.splicer.splices(step)]

    def with_steps(self, steps: Sequence[Edit]) -> "Draft":
        """Make narrowed edits all at once. Raises Obstacle."""
        wanted = canonical(intended(self.parsed.value, steps))
        text = spliced(self.text, self.splices(steps))
        try:
            draft = Draft(Document(Source("", text), 0, len(text), self.document.is_json))
            is_right = (
                len(split(draft.document.source)) == len(split(Source("", self.text)))
                and canonical(draft.parsed.value) == wanted
                and draft.parsed.may_repeat_keys <= self.parsed.may_repeat_keys
                and (draft.parsed.ignored_from is None) == (self.parsed.ignored_from is None)
            )
        except ReadError:
            is_right = False
        if is_right:
            return draft
        if self.outline.repeated_keys:
            raise Obstacle("the document repeats a key")
        raise Obstacle(SHARED if _ALIAS.search(self.text) else UNWRITABLE)

    def one_by_one(self, edits: Iterable[Edit]) -> "Draft":
        """For edits that build on each other, or whose texts touch. Raises Obstacle."""
        draft = self
        for edit in edits:
            for step in draft.steps([edit]):
                draft = draft.with_steps(draft.steps([step]))
        return draft


class Mending:
    """A repair that is neither made nor has an obstacle meets another, and waits for a recheck."""

    def __init__(self, document: Document, repairs: Mapping[int, Repair]) -> None:
        self.made: set[int] = set()
        self.obstacles: dict[int, str] = {}
        self._repairs = repairs
        self._draft = first = Draft(document)
        # Repairs of an anchor and of its aliases are the same text, and stand or fall together.
        units: dict[object, list[int]] = {}
        self._in_turn: set[int] = set()
        for key in _independent(repairs):
            try:
                if _builds_on_itself(repairs[key]):
                    self._in_turn.add(key)
                    units[key] = [key]
                elif steps := first.steps(repairs[key]):
                    units.setdefault(self._text_of(key, steps), []).append(key)
                else:
                    self.obstacles[key] = NO_EFFECT
            except Obstacle as obstacle:
                self.obstacles[key] = str(obstacle)
        # Removing an item renumbers those after it.
        self._make(sorted(units.values(), key=self._last_item_removed, reverse=True))
        self.text = self._draft.text

    def _text_of(self, key: int, steps: Sequence[Edit]) -> object:
        if sum(type(step.route[-1]) is int for step in steps if step.route) > 1:
            self._in_turn.add(key)  # each new item needs the one before it
            return key
        return tuple(self._draft.splices(steps))

    def _make(self, units: Sequence[Sequence[int]]) -> None:
        """Try all at once, which costs one parse, and halve the lot while that fails."""
        keys = [key for unit in units for key in unit]
        edits = [edit for key in keys for edit in self._repairs[key]]
        if not keys:
            return
        try:
            if not self._in_turn.isdisjoint(keys):
                raise Obstacle(UNWRITABLE)
            self._draft = self._draft.with_steps(self._draft.steps(edits))
        except Obstacle:
            if len(units) > 1:
                self._make(units[: len(units) // 2])
                self._make(units[len(units) // 2 :])
                return
            try:
                before, self._draft = self._draft, self._draft.one_by_one(edits)
                if self._draft.text == before.text:
                    raise Obstacle(NO_EFFECT)
            except Obstacle as obstacle:
                self.obstacles.update(dict.fromkeys(keys, str(obstacle)))
                return
        self.made.update(keys)

    def _last_item_removed(self, unit: Sequence[int]) -> tuple[bool, list[tuple[str, int]]]:
        removals = (e.route for key in unit for e in self._repairs[key] if _removes_item(e))
        ranked = [[("", s) if type(s) is int else (str(s), 0) for s in route] for route in removals]
        return not ranked, max(ranked, default=[])


def _independent(repairs: Mapping[int, Repair]) -> list[int]:
    """Leave out each repair that touches a field which an earlier one touches."""
    claimed: set[Route] = set()
    above_claimed: set[Route] = set()
    chosen = []
    for key, repair in repairs.items():
        routes = [route for edit in repair for route in _claims(edit, is_alone=len(repair) == 1)]
        above = {route[:end] for route in routes for end in range(len(route) + 1)}
        if claimed.isdisjoint(above) and above_claimed.isdisjoint(routes):
            claimed.update(routes)
            above_claimed.update(above)
            chosen.append(key)
    return chosen


def _claims(edit: Edit, is_alone: bool) -> list[Route]:
    if edit.action == "rename":
        return [edit.route, (*edit.route[:-1], str(edit.value))]
    return [edit.route[:-1] if _removes_item(edit) and not is_alone else edit.route]


def _builds_on_itself(repair: Repair) -> bool:
    if len(repair) > 1 and any(map(_removes_item, repair)):
        return True
    return len(_independent({at: (edit,) for at, edit in enumerate(repair)})) < len(repair)


def _removes_item(edit: Edit) -> bool:
    return edit.action == "remove" and bool(edit.route) and type(edit.route[-1]) is int
