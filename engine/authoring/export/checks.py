"""What a rule demands at each of its sites."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from policycheck.engine.authoring.export import json_schema, messages, trees
from policycheck.engine.authoring.export.inlining import Inliner, Lazy, Names, known
from policycheck.engine.authoring.export.loops import Loop, collected, everywhere, least
from policycheck.engine.authoring.export.parts import Finder
from policycheck.engine.authoring.export.sites import Paths, Site
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr, unparse
from policycheck.engine.model.route import Value
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.paths import Path


class Case(NamedTuple):
    """A rule, or one of its `cases`, at the places where it has one severity."""

    rule: Rule
    schema: Value
    severity: str
    incomplete: bool | None
    """Whether it is for incomplete places or for the others. None for both."""

    @property
    def operations(self) -> set[str]:
        rule = self.rule
        if rule.operation == "delete":
            return {"DELETE"}
        possible = {"UPDATE"} if rule.needs_old_self else {"CREATE", "UPDATE"}
        return possible & {rule.operation.upper()} if rule.operation else possible


class Check(NamedTuple):
    rule: Rule
    site: Site
    names: Names
    assertion: Expr


class Checks:
    def __init__(
        self, finder: Finder, paths: Paths, inliner: Inliner, operations: set[str]
    ) -> None:
        self._finder, self._paths, self._inliner = finder, paths, inliner
        self._operations = operations
        self.obstacles: list[str] = []
        """Why some sites were left out."""

    def of(self, case: Case) -> Iterator[Check]:
        """Raises Inexpressible."""
        rule, paths = case.rule, tuple(dict.fromkeys(case.rule.at))
        frames = [self._in_force(case, each) for each in self._finder.matched(rule.selectors)]
        if rule.across:
            raise Inexpressible(
                "it compares objects `across` a set, and a server sees one at a time"
            )
        if rule.unique:
            for frame in self._reachable(frames):
                yield from self._unique(rule, frame, paths)
            return
        sites = self._reachable([self._paths.follow(each, at) for each in frames for at in paths])
        for site in self._finder.joined("place", sites):
            if check := self._check(case, site):
                yield check
        for site in () if rule.is_built_in else sites:
            for zero in map(trees.constant, dict.fromkeys(self._paths.dropped_zeros(site))):
                check = self._check(case, site.with_values(value=known(zero)))
                if check and not trees.is_literal(check.assertion, True):
                    self.obstacles.append(
                        f"a server takes a written {unparse(zero)} at its `at` for no value, "
                        "and lets that pass"
                    )

    def _check(self, case: Case, site: Site) -> Check | None:
        rule = case.rule
        site, names = self._applying(rule, site)
        if not site.origins:
            return None
        if rule.assertion:
            return Check(rule, site, names, self._tree(rule, names, rule.assertion.source))
        return Check(rule, site, names, json_schema.fits(site.values["value"](), case.schema))

    def expression(self, check: Check) -> Expr:
        return everywhere(check.site.clauses, check.assertion)

    def wordings(self, check: Check) -> list[Expr | Inexpressible]:
        """Return the message in full, without help, with fixed words, and without `field`."""
        found: list[Expr | Inexpressible] = []
        for left_out in range(4):
            try:
                found.append(self._message(check, left_out))
            except Inexpressible as reason:
                found.append(reason)
        return found

    def _message(self, check: Check, left_out: int) -> Expr:
        rule, site, names, assertion = check
        path = site.values["path"]()
        if left_out < 3:
            path = messages.violation_path(rule, site, partial(self._tree, rule, names))
        translate = partial(self._tree, rule, {**names, "path": known(path)})
        text = messages.wording(rule, path, translate if left_out < 2 else None, left_out < 1)
        offending = site.only_if(trees.negated(assertion))
        return messages.within_limits(
            text if text.kind == "literal" else least(offending.clauses, text)
        )

    def _tree(self, rule: Rule, names: Names, source: str) -> Expr:
        return self._inliner.tree(source, rule.policy, names)

    def _reachable(self, sites: Sequence[Site]) -> list[Site]:
        self.obstacles += (site.obstacle for site in sites if site.obstacle and site.origins)
        return [site for site in sites if site.origins and not site.obstacle]

    def _in_force(self, case: Case, frame: Site) -> Site:
        if case.operations != self._operations:
            sign = "!=" if "UPDATE" in case.operations else "=="
            frame = frame.only_if(trees.binary(trees.OLD_OBJECT, sign, trees.NULL))
        if case.incomplete is None:
            return frame
        incomplete = frame.values["incomplete"]()
        return frame.only_if(incomplete if case.incomplete else trees.negated(incomplete))

    def _applying(self, rule: Rule, site: Site, **more: Expr) -> tuple[Site, Names]:
        """Go on through `oldSelf`, `when` and `each`."""
        names, old = site.names(), site.values["old"]
        if rule.optional_old_self:
            names["oldSelf"] = old
        elif rule.needs_old_self:
            site = site.only_if(trees.is_present(old()))
            names["oldSelf"] = lambda: trees.unwrapped(old())
        item = trees.fresh("item")
        names |= {name: known(tree) for name, tree in {"item": item, **more}.items()}
        inside = self._inliner.with_lets(names, rule.lets or {}, rule.policy)
        if rule.when:
            site = site.only_if(self._tree(rule, inside, rule.when.source), may_fail=True)
        if rule.each:
            items = self._tree(rule, inside, rule.each.source)
            if rule.unique:  # which counts the items, and those of a map are its keys
                items = trees.method(items, "map", each := trees.fresh("each"), each)
            site = site.looping(Loop(items, trees.fresh("n"), item))
        return site, inside

    def _unique(self, rule: Rule, frame: Site, paths: Sequence[Path]) -> Iterator[Check]:
        """List the values in one object or part, and demand of each that no earlier is equal."""
        assert rule.unique
        peer, first = trees.fresh("peer"), trees.fresh("first")
        start = frame._replace(clauses=())
        visits: list[tuple[Site, Expr, Expr, Names]] = []
        lists = []
        for site in self._reachable([self._paths.follow(start, path) for path in paths]):
            site, names = self._applying(rule, site, first=first)
            value = self._tree(rule, names, rule.unique.source)
            site = site.only_if(trees.binary(value, "!=", trees.NULL), may_fail=True)
            keys = [clause.key for clause in site.clauses if isinstance(clause, Loop)]
            order = trees.text([trees.listing([trees.constant(len(visits)), *keys])])
            if len(paths) == len(keys) == 1:
                order = keys[0]
            fields = {"value": value, "order": order}
            if "first" in rule.policy.words_behind(rule.sources()) or not (
                rule.message or rule.description
            ):
                fields["path"] = messages.violation_path(
                    rule, site, partial(self._tree, rule, names)
                )
            record = trees.mapping((trees.constant(name), tree) for name, tree in fields.items())
            lists.append(collected(site.clauses, record))
            visits.append((site, value, order, names))
        peers = self._inliner.once("peers", listed := trees.joined(lists))
        if peers is listed:  # the server has no cel.bind, but a loop over one item binds as well
            peers = trees.fresh("peers")
            frame = frame.looping(Loop(trees.listing([listed]), trees.fresh("n"), peers))
        for site, value, order, names in visits:
            is_equal = trees.binary(trees.member(peer, "value"), "==", value)
            is_earlier = trees.all_of(
                [is_equal, trees.binary(trees.member(peer, "order"), "<", order)]
            )
            earlier = trees.method(peers, "map", peer, is_earlier, trees.member(peer, "path"))
            earliest = {first.value: trees.method(earlier, "min")}
            names = {name: partial(_filled_in, lazy, earliest) for name, lazy in names.items()}
            site = site._replace(clauses=(*frame.clauses, *site.clauses))
            yield Check(
                rule, site, names, trees.negated(trees.method(peers, "exists", peer, is_earlier))
            )


def _filled_in(lazy: Lazy, names: Mapping[str, Expr]) -> Expr:
    return trees.substituted(lazy(), names)
