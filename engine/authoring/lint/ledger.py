"""Collect what is seen at each spot of a policy, over all the places where it is evaluated.

A rule for several kinds may name a field that only one of them has, and so may a function with
several callers. So a spot is at fault only if it is right nowhere.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from policycheck.engine.model.errors import Fault
from policycheck.engine.model.findings import Severity
from policycheck.engine.model.route import Route
from policycheck.engine.model.suggest import did_you_mean, nearest
from policycheck.engine.policy.files import PolicyFile


class Spot(NamedTuple):
    """A value of a policy document, or with `offset` one character of it."""

    file: PolicyFile
    route: Route
    offset: int | None = None
    at_key: bool = False

    def moved(self, by: int) -> "Spot":
        return Spot(self.file, self.route, (self.offset or 0) + by)


class Miss(NamedTuple):
    """A field that one schema lacks."""

    name: str
    owner: str
    names: Collection[str]
    advice: str | None = None


class _Field:
    def __init__(self) -> None:
        self.misses: list[Miss] = []
        self.is_found = False
        self.is_unlisted = False
        """A schema that is not exhaustive lacks it."""
        self.is_unchecked = False
        """It is also read where there is no schema."""


class Ledger:
    def __init__(self, linted: Collection[PolicyFile] = ()) -> None:
        self._linted = linted
        self.calls: list[Spot] = []
        """The calls of policies' functions that are being followed, the outermost first."""
        self.fields: dict[tuple[Spot, str], _Field] = defaultdict(_Field)
        self._faults: dict[tuple[Spot, str, Hashable], tuple[str, str | None, Severity]] = {}
        self._right: set[tuple[Spot, str, Hashable]] = set()
        self._echoes: dict[tuple[Spot, str], Route] = {}

    def wrong(
        self,
        spot: Spot,
        rule: str,
        message: str,
        help: str | None = None,
        severity: Severity = "error",
        about: str = "",
    ) -> None:
        """`about` tells apart several things that one spot can be right or wrong about."""
        self._faults.setdefault(self._key(spot, rule, about), (message, help, severity))

    def right(self, spot: Spot, rule: str, about: str = "") -> None:
        self._right.add(self._key(spot, rule, about))

    def _key(self, spot: Spot, rule: str, about: str) -> tuple[Spot, str, Hashable]:
        """A type that is wrong in a function is so for one call, whatever others pass."""
        if rule != "wrong-type" or not self.calls:
            return spot, f"policy/{rule}", about
        shown = next((e for e in (spot, *reversed(self.calls)) if e.file in self._linted), spot)
        return shown, f"policy/{rule}", (about, spot, self.calls[0])

    def only_fault_of(self, entry: Route, spot: Spot, rule: str) -> None:
        """Drop a fault if its entry has another, of which it is probably the echo."""
        self._echoes[spot, f"policy/{rule}"] = entry

    def faults(self) -> Iterator[tuple[PolicyFile, Fault, Severity]]:
        found = {key[:2]: told for key, told in self._faults.items() if key not in self._right}
        for (spot, _), field in self.fields.items():
            if told := _unknown_field(field):
                found[spot, "policy/unknown-field"] = told
                found.pop((spot, "policy/unguarded-read"), None)
        causes = [spot for spot, rule in found if (spot, rule) not in self._echoes]
        for (spot, rule), (message, help, severity) in found.items():
            entry = self._echoes.get((spot, rule))
            if entry and any(
                c.file is spot.file and c.route[: len(entry)] == entry for c in causes
            ):
                continue
            file, route, offset, at_key = spot
            yield (
                file,
                file.fault(route, message, help, rule, at_key=at_key, offset=offset),
                severity,
            )


def _unknown_field(field: _Field) -> tuple[str, str | None, Severity] | None:
    if field.is_found or not field.misses:
        return None
    for miss in field.misses:
        if meant := nearest(miss.name, miss.names):
            return f'{miss.owner} has no field "{miss.name}"', f'did you mean "{meant}"?', "error"
    if field.is_unchecked:
        return None
    name = field.misses[0].name
    advised = (each for each in field.misses if each.advice or did_you_mean(name, each.names))
    miss = next(advised, field.misses[0])
    advice = miss.advice or did_you_mean(name, miss.names)
    if field.is_unlisted:
        advice = advice or "If it exists, give the kind's CRD to --policy."
        return f'no schema at hand has the field "{name}" here', advice, "warning"
    if not advice and miss.names:
        names = sorted(miss.names)
        advice = f"There are: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
    message = f'{miss.owner} has no field "{name}"' if name != "*" else f"{miss.owner} has no items"
    return message, advice, "error"
