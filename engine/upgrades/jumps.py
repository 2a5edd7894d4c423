"""Compare two sets of pins: one result for each installation that changed."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from policycheck.engine.documents.source import Source
from policycheck.engine.model.versions import Point, comparable, in_range, same_text
from policycheck.engine.upgrades.matcher import (
    Hop,
    Judgement,
    as_far_as_known,
    judge_versions,
    route,
)
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.records import Record, Transition

_NO_RECORD = Record()
_Apart = Callable[[Source, Source], bool]


class Jump(NamedTuple):
    component: str
    kind: Literal["version", "namespace", "added", "removed", "replaced"]
    old: Pin | None
    new: Pin | None
    judgement: Judgement | None = None
    record: Record = _NO_RECORD

    @property
    def fails(self) -> bool:
        return self.judgement is not None and self.judgement.verdict != "safe"

    @property
    def is_quiet_patch(self) -> bool:
        """Whether it stays within a minor release, and no record has anything to say of it."""
        old, new = (each and comparable(each.version) for each in (self.old, self.new))
        if not (old and new and self.judgement) or self.judgement.crossed:
            return False
        is_unknown = self.judgement.reason in ("no-boundary-crossed", "unknown-release")
        return (
            is_unknown and (old.major, old.minor) == (new.major, new.minor) and not old.prerelease
        )

    def crossed(self) -> list[Transition]:
        """Return the transitions in the way, also those that only a later hop starts in."""
        judgements = filter(None, (self.judgement, *(hop.judgement for hop in self.hops())))
        return list(dict.fromkeys(each for judged in judgements for each in judged.crossed))

    def hops(self) -> list[Hop]:
        """Return the way from stop to stop, for a jump that is blocked."""
        if not (self.old and self.new and self.judgement and self.judgement.stop):
            return []
        source, target = comparable(self.old.version), comparable(self.new.version)
        assert source is not None and target is not None
        return route(self.record.transitions, Point(source), Point(target))


def compare(
    old: Iterable[Pin],
    new: Iterable[Pin],
    records: Mapping[str, Record],
    apart: _Apart | None = None,
) -> list[Jump]:
    """Return the changes, sorted by component. `records` is keyed as `Pin.component` is.

    `apart` tells an old and a new file whose pins are never one installation.
    """
    before, after = _by_component(old), _by_component(new)
    changes: list[Jump] = []
    for component in sorted(after):
        record = records.get(component, _NO_RECORD)
        if component in before:
            pairs = _pairs(before.pop(component), after[component], apart)
            changes += filter(None, (_change(component, *pair, record) for pair in pairs))
            continue
        departed = _departed(record, before, after)
        for was, now in _pairs(before.pop(departed) if departed else [], after[component], apart):
            if was and now:
                changes.append(_replacement(was, now, record))
            else:
                changes.append(_one_sided(was, now))
    changes += [_one_sided(pin, None) for pins in before.values() for pin in pins]
    return sorted(changes, key=lambda change: change.component)


def _by_component(pins: Iterable[Pin]) -> dict[str, list[Pin]]:
    grouped: dict[str, list[Pin]] = {}
    for pin in pins:
        grouped.setdefault(pin.component, []).append(pin)
    return grouped


def _departed(record: Record, before: Mapping[str, list[Pin]], after: Iterable[str]) -> str | None:
    """Return the component that `record` replaces, if it has left."""
    return next(
        (name for name in record.replaced if name in before and name not in after),
        None,
    )


def _pairs(
    old: list[Pin], new: list[Pin], apart: _Apart | None
) -> Iterator[tuple[Pin | None, Pin | None]]:
    """Pair all that can be: left unpaired, a bump would pass as one removal and one addition."""
    waiting: dict[tuple[str, ...], list[Pin]] = {}
    for pin in old:
        waiting.setdefault(_identity(pin), []).append(pin)
    # Of two pins that are now alike, the unchanged one is that which has kept its field.
    fields = set(map(_field_of, old))
    ranked = sorted(enumerate(new), key=lambda e: _field_of(e[1]) not in fields)
    partners = {
        index: unchanged.pop()
        for index, pin in ranked
        if (unchanged := waiting.get(_identity(pin)))
    }
    unpaired = dict(enumerate(pin for pins in waiting.values() for pin in pins))
    candidates = [(was, now) for was in unpaired for now in range(len(new)) if now not in partners]
    if apart:
        candidates = [(a, b) for a, b in candidates if not _are_apart(unpaired[a], new[b], apart)]
    candidates.sort(key=lambda pair: _likeness(unpaired[pair[0]], new[pair[1]]), reverse=True)
    for was, now in candidates:
        if was in unpaired and now not in partners:
            partners[now] = unpaired.pop(was)
    yield from ((partners.get(index), pin) for index, pin in enumerate(new))
    yield from ((pin, None) for pin in unpaired.values())


def _are_apart(old: Pin, new: Pin, apart: _Apart) -> bool:
    return bool(old.source and new.source and apart(old.source, new.source))


def _identity(pin: Pin) -> tuple[str, ...]:
    return pin.place, pin.namespace, pin.release, pin.version, *pin.holder


def _field_of(pin: Pin) -> tuple[object, ...]:
    return _identity(pin), *(each.route for each in pin.sites[:1])


def _likeness(old: Pin, new: Pin) -> tuple[int, ...]:
    """Rank how surely two pins of one component are the same installation."""
    places = [pin.place.split("/") for pin in (old, new)]
    shared_end = os.path.commonprefix([steps[-2::-1] for steps in places])
    shared_start = os.path.commonprefix([steps[:-1] for steps in places])
    return (
        old.place == new.place and old.release == new.release,
        len(shared_end) + len(shared_start) if old.release == new.release else -1,
        old.place == new.place,
        old.namespace == new.namespace,
        old.holder == new.holder,
        places[0][-1] == places[1][-1],
        old.version == new.version,
    )


def _change(component: str, old: Pin | None, new: Pin | None, record: Record) -> Jump | None:
    if not (old and new):
        return _one_sided(old, new)
    moved = bool(old.namespace and new.namespace) and old.namespace != new.namespace
    relocation = Judgement("unknown", "identity-changed")
    if same_text(old.version, new.version) or (old.inherited and new.inherited):
        return Jump(component, "namespace", old, new, relocation, record) if moved else None
    if record.old_numbers and comparable(old.version) and comparable(new.version):
        was_old, is_old = (in_range(each.version, record.old_numbers) for each in (old, new))
        if was_old and not is_old:
            return _replacement(old, new, record)
        if is_old and not was_old:
            return Jump(component, "version", old, new, Judgement("unknown", "downgrade"), record)
    judgement = judge_versions(record.transitions, old.version, new.version)
    if record.is_built_in:
        judgement = as_far_as_known(judgement, record.transitions, old.version)
    # A chart that was renamed and renumbered is one component, but no transition fits the move.
    renamed = record.replaced[:1] == (old.name,) and old.name != new.name
    if renamed and judgement.verdict in ("unknown", "unversioned"):
        return _replacement(old, new, record)
    if moved and judgement.verdict == "safe":
        judgement = relocation._replace(crossed=judgement.crossed)
    return Jump(component, "version", old, new, judgement, record)


def _replacement(old: Pin, new: Pin, record: Record) -> Jump:
    assert record.replacement
    judgement = Judgement(record.replacement.verdict, "recorded", record.replacement)
    return Jump(new.component, "replaced", old, new, judgement, record)


def _one_sided(old: Pin | None, new: Pin | None) -> Jump:
    pin = new or old
    assert pin
    return Jump(pin.component, "added" if new else "removed", old, new)
