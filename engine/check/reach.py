"""In a check, hold each manifest to the records that the pin of its own cluster crosses."""

import os
from collections.abc import Sequence

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.outcome import Outcome
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.model import Rule
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.hooks import Pins
from policycheck.engine.upgrades.jumps import Jump
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.upgrades.shelf import Shelf
from policycheck.engine.workspace.inputs import Inputs
from policycheck.engine.workspace.pairing import are_in_other_stages


def within_reach(
    violations: Sequence[Violation], checker: Checker
) -> tuple[list[Violation], list[Source]]:
    """Add what the records find in unchanged files, and drop what is another cluster's.

    Return the violations, and the further files that were judged.
    """
    library, settings, inputs = checker.library, checker.settings, checker.inputs
    beside = {source.place for source in inputs.neighbours}
    old = [source for source in inputs.old if source.is_rendered or source.place not in beside]
    judged = Pins(library).judge(inputs.sources, old, settings)
    shelf = Shelf(library, built_in=settings.options.builtin)
    crossing: dict[str, list[Jump]] = {}
    for change in judged.changes:
        for rule_id in {each.id for each in shelf.rules_crossed([change])}:
            crossing.setdefault(rule_id, []).append(change)
    if not crossing:
        return list(violations), []

    unchanged = inputs.unchanged("") if inputs.unchanged else ()
    files = {each.name: each for each in (*inputs.neighbours, *unchanged, *inputs.sources)}
    further = [each for each in unchanged if any(_may_match(r, each) for r in judged.rules)]
    outcome = Outcome()
    if further:
        around = Checker(library, settings.options, Inputs([], (), [*files.values()]), judged.rules)
        for document in (each for source in further for each in split(source)):
            around.check_document(document, outcome)
    pins = Found([*files.values()], Formats(library)).pins

    def is_reached(violation: Violation) -> bool:
        changes, source = crossing.get(violation.rule), files.get(violation.file)
        return not (changes and source) or any(_governs(e, pins, source) for e in changes)

    more = (each for each in outcome.violations if each.rule in crossing)
    return list(filter(is_reached, (*violations, *more))), further


def _may_match(rule: Rule, source: Source) -> bool:
    return not rule.selectors or any(
        not each.kinds or any(kind in source.text or not kind.isalnum() for kind in each.kinds)
        for each in rule.selectors
    )


def _governs(change: Jump, pins: Sequence[Pin], source: Source) -> bool:
    """Whether a file is for the changed pin's cluster: no other pin of its component is nearer."""

    def nearness(pin: Pin) -> int:
        if are_in_other_stages(pin.source, source):
            return -1
        folders = (os.path.abspath(each.name).split(os.sep)[:-1] for each in (pin.source, source))
        return len(os.path.commonprefix(list(folders)))

    assert change.new
    rivals = (each for each in pins if each.component == change.component)
    return nearness(change.new) >= max((0, *map(nearness, rivals)))
