"""Check one rule, default, place or condition at every site where it can stand."""

from collections.abc import Hashable, Sequence
from fnmatch import fnmatchcase

from policycheck.engine.authoring.lint.absence import check_absence
from policycheck.engine.authoring.lint.access import Hazard, Reading
from policycheck.engine.authoring.lint.fields import Blank
from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.logic import ALWAYS, NEVER, Condition
from policycheck.engine.authoring.lint.macros import members_of
from policycheck.engine.authoring.lint.pointers import check_pointers
from policycheck.engine.authoring.lint.reading import Reader, Text, read
from policycheck.engine.authoring.lint.scopes import Definitions, Visit, text_of
from policycheck.engine.authoring.lint.sites import (
    Atlas,
    Chosen,
    ObjectKind,
    Site,
    WrittenEntry,
    generalised,
)
from policycheck.engine.cel.analysis import free_variables
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import parse
from policycheck.engine.policy.entries import snippets
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.selectors import as_tuple, selector_from

_WANTED = {
    "when": (("bool",), "a bool"),
    "assert": (("bool",), "a bool"),
    "each": (("list", "map"), "a list"),
    "offset": (("int",), "an int"),
}
_BEFORE_THE_VERDICT = ("let", "when", "each", "assert", "unique", "value")
_WHY_CONSTANT = (
    "Rules see objects with their defaults filled in, and only where `at` is there. "
    "To demand a field, write `required: PATH`."
)
_IN_A_TEMPLATE = "An operator fills this template in, so it has no defaults; see whereIncomplete."
NOWHERE = Site(ObjectKind("", "", Blank.VOID), (), (Blank.VOID,))


def check_entry(written: WrittenEntry, atlas: Atlas, definitions: Definitions) -> bool:
    """Return False if its conditions are too intricate to follow."""
    keys, ledger = written.entry.keys, atlas.ledger
    policy = atlas.library.policies[written.file.spec.name]
    matched = atlas.selected_by(written)
    sites = atlas.reached(written, matched, notes=True)
    if written.entry.role == "default" or keys.get("whereIncomplete") == "skip":
        sites = [site for site in sites if not site.is_incomplete]
    check_pointers(written, sites, atlas)
    _check_namespaces(written, atlas)
    check_absence(written, sites, atlas, policy)
    words = policy.words_behind(each.source for each in snippets(written.entry))
    verdicts: list[_Verdict] = []
    seen = set()
    try:
        for site in sites:
            likeness = _likeness(site, words, atlas)
            if likeness not in seen:
                verdict = _Verdict(written, Visit(atlas, definitions, site), policy)
                if verdict.visit.assumed != NEVER:
                    seen.add(likeness)
                    verdicts.append(verdict.reached())
        if not verdicts:  # its other faults are still worth knowing
            _Verdict(written, Visit(atlas, definitions, NOWHERE), policy).reached()
    except RecursionError:
        return False
    if any(each.logic.is_exhausted for each in verdicts):
        return not any(each.has_open_question for each in verdicts)

    def dead(key: str, rule: str, message: str, advice: str) -> None:
        spot = written.spot(key) if key in keys else Spot(written.file, written.entry.route)
        ledger.wrong(spot, rule, message, advice)
        ledger.only_fault_of(written.entry.route, spot, rule)

    applying = [each for each in verdicts if each.applies]
    if written.entry.role != "rule" or not all(each.visit.world.is_exact for each in verdicts):
        return True
    if verdicts and keys.get("operation") == "create" and not any(e.starts for e in verdicts):
        advice = "Write `operation: update`, or leave it out."
        dead(
            "operation", "never-applies", "a create has no oldSelf, so the rule never runs", advice
        )
    elif "when" in keys and verdicts and not applying:
        dead("when", "never-applies", "this is never true, so the rule never runs", _WHY_CONSTANT)
    elif "assert" in keys and applying:
        spot = written.spot("assert")
        if not any(each.can_fail for each in applying):
            message = "this is always true, so the rule can never fire"
            dead("assert", "constant-assertion", message, _WHY_CONSTANT)
        elif not any(each.can_hold for each in applying) and not _is_plain_false(written):
            advice = 'To forbid whatever the rule reaches, write `assert: "false"`.'
            dead("assert", "constant-assertion", "this is never true", advice)
        else:
            ledger.right(spot, "constant-assertion")
    if applying and "when" in keys:
        ledger.right(written.spot("when"), "never-applies")
    return True


def _check_namespaces(written: WrittenEntry, atlas: Atlas) -> None:
    """`{kind: Namespace, namespace: prod}` selects nothing."""
    match = written.entry.keys.get("match")
    for index, keys in enumerate(as_tuple(match)):
        if any(fnmatchcase("default", each) for each in selector_from(keys).namespaces or "*"):
            continue
        subjects = {site.subject for site in atlas.matched([selector_from(keys)])}
        kinds = [atlas.catalog.find(each.api_version, each.kind) for each in subjects]
        if kinds and all(kind and not kind.namespaced for kind in kinds):
            spot = written.spot("match", *([index] if type(match) is list else []), "namespace")
            message = "such objects are in no namespace, so this selects none"
            atlas.ledger.wrong(spot, "never-applies", message, "Select them by name or labels.")


class _Verdict:
    """What an entry can do at one site."""

    def __init__(self, written: WrittenEntry, visit: Visit, policy: Policy) -> None:
        self.written, self.visit, self.policy = written, visit, policy
        self.world, self.logic = visit.world, visit.world.logic
        self.scope = visit.scope(written)
        self.has_open_question = self.starts = self.applies = self.can_fail = self.can_hold = False
        self._so_far = visit.assumed
        """What holds when the evaluation has come this far."""
        self._unbroken = ALWAYS
        """No read has failed on the way."""

    def reached(self) -> "_Verdict":
        keys, world, logic = self.written.entry.keys, self.world, self.logic
        self._assume_update()
        self._trust_match()
        self.starts = self._so_far != NEVER
        if "when" in keys:
            self._assume(world.truth(self._read("when").choices))
        self.applies = self._so_far != NEVER
        if not self.applies and self.visit.site is not NOWHERE:
            return self
        if "each" in keys:
            collections = self._read("each").choices
            items = [e for c, s in collections for e in world.under(c, members_of(world, s))]
            self.scope.values["item"] = Reading(world.merged(items))
            if items:
                self._assume(logic.either(*(condition for condition, _ in items)))
        for key in keys.keys() & {"unique", "value"}:
            self._read(key)
        if "assert" in keys:
            holds = world.truth(self._read("assert").choices)
            self.can_hold = logic.both(self._so_far, holds) != NEVER
            self._assume(logic.negated(holds))
            self.can_fail = self._so_far != NEVER
        for snippet in snippets(self.written.entry):
            if snippet.steps[0] not in _BEFORE_THE_VERDICT:
                spot = self.written.spot(*snippet.steps).moved(snippet.offset)
                self._read(str(snippet.steps[0]), Text(snippet.source, spot))
        # What no rule reads, as a place's `let` may be, can still hold a misspelt field.
        if self.written.entry.role == "place" or self.visit.site is NOWHERE:
            for name, text in self.scope.lets.items():
                self.scope.variable(name, text.spot)
        return self

    def _assume(self, condition: Condition) -> None:
        self._so_far = self.logic.both(self._so_far, condition)

    def _trust_match(self) -> None:
        """An object that is selected by a label or a namespace has it."""
        world, selectors = self.world, as_tuple(self.written.entry.keys.get("match"))
        if not any("labels" in each or "namespace" in each for each in selectors):
            return
        metadata = world.child(self.visit.object, "metadata", None)
        labels = world.child(metadata, "labels", None)
        for name in selectors[0].get("labels", ()):
            if all(name in each.get("labels", ()) for each in selectors):
                world.trust(world.presence(metadata, "labels"))
                world.trust(world.presence(labels, name))
        namespaces = (selector_from(each).namespaces or "*" for each in selectors)
        if not any(fnmatchcase("default", pattern) for each in namespaces for pattern in each):
            world.trust(world.presence(metadata, "namespace"))

    def _assume_update(self) -> None:
        entry, visit = self.written.entry, self.visit
        if operation := entry.keys.get("operation"):
            is_update = visit.is_update
            self._assume(is_update if operation != "create" else self.logic.negated(is_update))
        if entry.keys.get("optionalOldSelf"):
            self.scope.values["oldSelf"] = Reading(self.world.maybe(*visit.old_self()))
        elif entry.role != "place" and any(self._reads_old_self(e.source) for e in snippets(entry)):
            is_there, shape = visit.old_self()
            self._assume(is_there)
            self.scope.values["oldSelf"] = Reading([(ALWAYS, shape)])

    def _reads_old_self(self, source: str) -> bool:
        try:
            return "oldSelf" in source and "oldSelf" in free_variables(
                source, self.policy.environment
            )
        except CelError:
            return False

    def _read(self, key: str, text: Text | None = None) -> Reading:
        text = text or text_of(self.written, key)
        reading = read(self.world, text, self.scope)
        if key in _WANTED and not reading.choices[0][1].is_void:
            reader = Reader(self.world, text, self.scope, {})
            reader.require(parse(text.source), reading.choices, *_WANTED[key])
        if not self._forgives_errors():
            self._report(reading.hazards)
        return reading

    def _forgives_errors(self) -> bool:
        entry = self.written.entry
        is_softened = entry.keys.get("whereIncomplete") == "warn" and self.visit.site.is_incomplete
        return entry.role == "condition" or is_softened

    def _report(self, hazards: Sequence[Hazard]) -> None:
        """Report each way to fail once, at the first read that it reaches."""
        logic, chains = self.logic, set()
        for hazard in hazards:
            if not self.world.is_possible(hazard.condition):
                continue
            possible = logic.both(hazard.condition, self._so_far, self._unbroken)
            if not self.world.is_possible(possible):
                continue
            if logic.is_exhausted:
                self.has_open_question = True
                return
            self._unbroken = logic.both(self._unbroken, logic.negated(hazard.condition))
            chain = hazard.spot[:2], hazard.chain
            if chain not in chains:
                chains.add(chain)
                more = [_IN_A_TEMPLATE] * (
                    self.visit.site.is_incomplete and "absent" in hazard.message
                )
                help = "\n".join(filter(None, (hazard.help, *more)))
                ledger = self.world.ledger
                ledger.wrong(hazard.spot, hazard.rule, hazard.message, help or None, about="reads")


def _is_plain_false(written: WrittenEntry) -> bool:
    """A rule at `kind` that is never true forbids the kind, which is as plain."""
    is_at_kind = written.entry.keys.get("at") == "kind"
    return is_at_kind or text_of(written, "assert").source.strip() == "false"


def _likeness(site: Site, words: set[str], atlas: Atlas) -> Hashable:
    """Return what is equal for sites at which CEL with these words must read alike."""
    places = (place.entry for place, _ in site.frames)
    with_lets = tuple(id(e) for e in places if not words.isdisjoint(e.keys.get("let", ())))
    depth = len(site.steps)
    if not words.isdisjoint(("root", "oldRoot")):
        depth = site.frames[-1][1] if site.frames else 0
    if not words.isdisjoint(("parent", "key")):
        depth = min(depth, max(len(site.steps) - 2, 0))
    filled = atlas.filled_under(site.subject, generalised(site.steps[:depth]))
    chosen = [step for step in site.steps if isinstance(step, Chosen)][-1:] * ("key" in words)
    sees_object = depth <= 1 or with_lets or not words.isdisjoint(("object", "oldObject"))
    whole = site.subject if sees_object else None
    below = site.schemas[depth], site.steps[depth:], filled
    return whole, below, with_lets, site.is_incomplete, *chosen
