"""Judge the pins that a change moves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from policycheck.engine.documents.source import Source
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.model import Rule
from policycheck.engine.upgrades import checking
from policycheck.engine.upgrades.entries import Entry, entry_of
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.jumps import Jump, compare
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.upgrades.shelf import Shelf


class Bumps(NamedTuple):
    jumps: Sequence[Jump] = ()
    entries: Sequence[Entry] = ()
    violations: Sequence[Violation] = ()

    @property
    def acknowledged(self) -> int:
        return sum(each["acknowledged"] for each in self.entries)

    def rules_for(self, governing: Sequence[Pin], shelf: Shelf) -> list[Rule]:
        """Return the rules of the records that are crossed by the pins of one cluster."""
        own = {(pin.component, pin.place, pin.version) for pin in governing}
        return shelf.rules_crossed(
            each
            for each in self.jumps
            if each.new and (each.new.component, each.new.place, each.new.version) in own
        )


def judge_bumps(
    old: Sequence[Source],
    new: Sequence[Source],
    are_apart: Callable[[Source, Source], bool],
    formats: Formats,
    shelf: Shelf,
) -> Bumps:
    if not old or not any(map(formats.that_may_take, new)):
        return Bumps()
    before, after = Found(old, formats), Found(new, formats)
    # A new document that does not parse is reported as such. Its pins are not at fault.
    violations = [
        *(checking.unreadable_violation(e, is_old=True) for e in before.unreadable),
        *(checking.unreadable_violation(e, is_old=False) for e in after.unreadable if e.parses),
    ]
    # The old files may hold more than was given to check, so no pin counts as removed.
    jumps = [each for each in compare(before.pins, after.pins, shelf, are_apart) if each.new]
    entries: list[Entry] = []
    for jump in jumps:
        entry = entry_of(jump, acknowledged=checking.is_acknowledged(jump))
        entries += [] if entry in entries else [entry]  # a base's pin, in each overlay
        if jump.fails and not entry["acknowledged"]:
            has_record = jump.component in shelf
            violations.append(checking.change_violation(jump, entry, has_record=has_record))
    return Bumps(jumps, entries, list(dict.fromkeys(violations)))
