"""A placeholder such as `${NAME}` excuses a finding only if some value could cure it."""

import re
from collections.abc import Callable, Collection, Sequence

from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.findings import HIDING, Finding
from policycheck.engine.model.route import (
    ABSENT,
    IntoYaml,
    Route,
    Value,
    all_values,
    value_at,
    with_value,
)

MOST_TRIALS = 300
"""For one object. Past that, what is left stands."""
_LARGEST_TRIED = 50_000
"""Each trial judges the whole object again, so in a larger one only the faulty value is tried."""

Judge = Callable[[Value], Sequence[Finding]]


class Placeholders:
    """Those of one object."""

    def __init__(
        self,
        syntaxes: Collection[str],
        value: Value,
        judge: Judge,
        old_at: Callable[[Route], Value],
        samples_for: Callable[[Finding], Sequence[str]],
        size: int,
    ) -> None:
        """`judge` gives the findings of the object with other values."""
        self._pattern = re.compile("|".join(f"(?:{each})" for each in syntaxes) or "(?!)")
        self._value, self._judge, self._old_at = value, judge, old_at
        self._samples_for, self._is_large = samples_for, size > _LARGEST_TRIED
        self._tried: dict[tuple[Route, str, bool], set[tuple[str, Route]] | None] = {}
        self._misshapen: set[Route] = set()

    def excused(self, findings: Sequence[Finding], of_schema: Sequence[Finding]) -> list[Finding]:
        """`of_schema` are all the schema's findings, selected or not."""
        holders = {
            route: text
            for route, text in all_values(self._value)
            if type(text) is str and self._pattern.search(text)
        }
        self._misshapen = {each.place for each in (*findings, *of_schema) if each.misshapen}
        return [e for e in findings if e.rule not in HIDING and self._could_be_cured(e, holders)]

    def _could_be_cured(self, finding: Finding, holders: dict[Route, str]) -> bool:
        route = finding.place
        if any(isinstance(step, str) and self._pattern.search(step) for step in route):
            return True  # what it stands under is not known
        cut = next((at for at, step in enumerate(route) if isinstance(step, IntoYaml)), len(route))
        route = route[:cut]
        if finding.at_key and cut == len(finding.place):
            return False
        if finding.is_change:
            return self._may_be_the_same(
                value_at(self._value, route), self._old_at(finding.route[:cut])
            )
        text = holders.get(route)
        if text is not None and self._pattern.fullmatch(text.strip()):
            return True
        near = (
            [at for at in holders if at[: len(route) - 1] == route[:-1]] if route else list(holders)
        )
        tried = [route] if text is not None else []
        if not (finding.from_schema or self._is_large):
            tried += [at for at in near[:10] if at != route]
        elif not (finding.misshapen or self._is_large):  # such as a schema's alternatives
            tried += [at for at in near if at[: len(route)] == route and at != route][:10]
        samples = self._samples_for(finding)
        if any(self._cures(finding, at, each, whole=False) for at in tried for each in samples):
            return True
        # A rule that refuses every text gives no sign that this one's fixed part is at fault.
        return (
            text is not None
            and not (finding.misshapen or finding.from_schema)
            and not any(self._cures(finding, route, each, whole=True) for each in samples)
            and len(self._tried) < MOST_TRIALS
        )

    def _may_be_the_same(self, new: Value, old: Value) -> bool:
        """A variable that both texts use has one value in both."""
        if type(new) is type(old) is dict and new.keys() == old.keys():
            return new != old and all(
                new[k] == old[k] or self._may_be_the_same(new[k], old[k]) for k in new
            )
        if type(new) is type(old) is list and len(new) == len(old):
            return new != old and all(
                a == b or self._may_be_the_same(a, b) for a, b in zip(new, old, strict=True)
            )
        if ABSENT in (new, old):
            return False
        return any(
            type(a) is str and self._may_become(a, str(b)) for a, b in ((new, old), (old, new))
        )

    def _may_become(self, text: str, other: str) -> bool:
        kept = set(self._pattern.findall(other))
        pieces = self._pattern.sub(
            lambda found: found[0] if found[0] in kept else "\0", text
        ).split("\0")
        if len(pieces) == 1:
            return text == other and bool(kept)
        at = len(pieces[0])
        for piece in pieces[1:-1]:
            if (at := other.find(piece, at)) < 0:
                return False
            at += len(piece)
        return other.startswith(pieces[0]) and other[at:].endswith(pieces[-1])

    def _cures(self, finding: Finding, route: Route, sample: str, *, whole: bool) -> bool:
        key = route, sample, whole
        if key not in self._tried and len(self._tried) < MOST_TRIALS:
            text = (
                sample
                if whole
                else self._pattern.sub(lambda _: sample, value_at(self._value, route))
            )
            findings = self._judge(with_value(self._value, route, self._typed(text, route)))
            # A value of the wrong type keeps rules from running, which is no cure.
            is_sound = all(each.place in self._misshapen for each in findings if each.misshapen)
            self._tried[key] = {(each.rule, each.place) for each in findings} if is_sound else None
        left = self._tried.get(key)
        return left is not None and (finding.rule, finding.place) not in left

    def _typed(self, text: str, route: Route) -> Value:
        """Where a text is of the wrong type, it is one that YAML will read afresh."""
        value = embedded_yaml(text) if route in self._misshapen else text
        return value if type(value) in (int, float, bool) else text
