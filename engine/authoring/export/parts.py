"""Find the sites of a selector, through the places of its parts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.finishing import Variables, refuse_own_functions
from policycheck.engine.authoring.export.inlining import Inliner, known
from policycheck.engine.authoring.export.loops import Loop, Test, collected
from policycheck.engine.authoring.export.sites import OPTIONALS, Paths, Site
from policycheck.engine.authoring.export.targets import ResourceType, Types, refuse_offline, shared
from policycheck.engine.authoring.export.trees import Inexpressible
from policycheck.engine.cel.tree import Expr
from policycheck.engine.policy.model import Place
from policycheck.engine.policy.selectors import Selector

_WHOLE = ""


class Finder:
    """The sites of one admission policy."""

    def __init__(
        self,
        places: Sequence[Place],
        types: Types,
        paths: Paths,
        inliner: Inliner,
        top: Site,
        variables: Variables | None,
    ) -> None:
        """Without `variables`, no sites are gathered, so that each keeps to one path."""
        self._places, self._types, self._paths = places, types, paths
        self._inliner, self._variables = inliner, variables
        self._sites = {_WHOLE: [top]}
        self._entered: list[str] = []
        self.sent = {ResourceType()}
        """The types that the server sends to the policy. To be set before any test is built."""

    def matched(self, selectors: Sequence[Selector]) -> Iterator[Site]:
        for part in dict.fromkeys(name for each in selectors for name in each.parts or [_WHOLE]):
            own = [each for each in selectors if part in (each.parts or [_WHOLE])]
            for site in self._of_part(part):
                yield from (each for each in self._narrowed(site, own) if each.origins)

    def gathered(self, name: str, sites: Iterable[Site]) -> list[Site]:
        """Put several sites into one variable, so that what follows is written once.

        Those with a place's `let` stay apart, as a list would compute it where nothing reads it.
        """
        sites = [site for site in sites if site.origins]
        plain = [site for site in sites if not (site.lets or site.obstacle)]
        if len(plain) < 2 or self._variables is None:
            return sites
        record, fields = trees.fresh(name[0].lower() + name[1:]), set[str]()

        def read(field: str) -> Expr:
            fields.add(field)
            return trees.member(record, field, "?" * (field in OPTIONALS))

        def listed(site: Site) -> Expr:
            entries = (
                Expr("entry" + "?" * (field in OPTIONALS), None, (trees.constant(field), value()))
                for field, value in site.values.items()
                if field in fields
            )
            return collected(site.clauses, Expr("map", None, tuple(entries)))

        def build() -> Expr:
            return trees.joined(listed(site) for site in plain if shared(site.targets, self.sent))

        values = {field: partial(read, field) for field in plain[0].values}
        loop = Loop(self._variables.add(f"{name}s", build), trees.fresh("n"), record)
        one = Site((loop,), values, frozenset().union(*(site.origins for site in plain)))
        return [one, *(site for site in sites if site.lets or site.obstacle)]

    def _of_part(self, part: str) -> list[Site]:
        if part in self._entered:
            # Which types hold it is not known yet, so the obstacle stands for all.
            obstacle = f"the part {part} holds itself, and CEL cannot recur"
            return [self._sites[_WHOLE][0]._replace(obstacle=obstacle)]
        if part not in self._sites:
            self._entered.append(part)
            found = [
                self._entering(place, self._paths.follow(outer, path))
                for place in self._places
                if place.part == part
                for outer in self.matched([place.selector])
                for path in place.at
            ]
            self._entered.pop()
            self._sites[part] = [
                site.with_values(root=site.values["value"], oldOfRoot=site.values["old"])
                for site in self.gathered(part, found)
            ]
        return self._sites[part]

    def _entering(self, place: Place, site: Site) -> Site:
        names = self._inliner.with_lets(site.names(), place.lets, place.policy)
        if place.when and not site.obstacle:
            try:
                test = self._inliner.tree(place.when.source, place.policy, names)
                refuse_own_functions(test)
                site = site.only_if(test, may_fail=True)
            except Inexpressible as reason:
                site = site._replace(obstacle=f"at a place of the part {place.part}, {reason}")
        site = site._replace(lets={**site.lets, **{name: names[name] for name in place.lets}})
        return site.with_values(incomplete=known(trees.TRUE)) if place.incomplete else site

    def _narrowed(self, site: Site, selectors: Sequence[Selector]) -> Iterator[Site]:
        usable = []
        for selector in selectors:
            try:
                refuse_offline(selector)
                usable.append(selector)
            except Inexpressible as reason:
                yield self._of_types(site, [selector])._replace(obstacle=str(reason))

        def test() -> Expr:
            return self._types.test(usable, shared(self.sent, site.targets))

        yield self._of_types(site, usable)._replace(
            clauses=(*site.clauses, Test(test, is_selector=True))
        )

    def _of_types(self, site: Site, selectors: Sequence[Selector]) -> Site:
        targets = {each for selector in selectors for each in self._types.selected_by(selector)}
        origins = ((both, route) for own, route in site.origins for both in shared([own], targets))
        return site._replace(origins=frozenset(origins))
