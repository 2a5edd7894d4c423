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
from policycheck.engine.cel.tree import Expr, walk
from policycheck.engine.policy.places import Place, Resolver
from policycheck.engine.policy.selectors import Selector


class Finder(Resolver[Site]):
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
        super().__init__(places)
        self._types, self._paths, self._top = types, paths, top
        self._inliner, self._variables = inliner, variables
        self.sent = {ResourceType()}
        """The types that the server sends to the policy. To be set before any test is built."""

    def objects(self, selectors: Sequence[Selector]) -> Iterable[Site]:
        return self.narrowed([self._top], selectors)

    def narrowed(self, sites: Sequence[Site], selectors: Sequence[Selector]) -> Iterable[Site]:
        return [each for site in sites for each in self._narrowed(site, selectors) if each.origins]

    def entered(self, place: Place, outer: Sequence[Site]) -> Iterable[Site]:
        followed = (self._paths.follow(site, path) for site in outer for path in place.at)
        return [self._entering(place, site) for site in followed]

    def recurring(self, part: str, depth: int) -> list[Site]:
        # Which types hold it is not known yet, so the obstacle stands for all.
        return [self._top._replace(obstacle=f"the part {part} holds itself, and CEL cannot recur")]

    def gathered(self, part: str, sites: list[Site]) -> list[Site]:
        return [
            site.with_values(root=site.values["value"], oldOfRoot=site.values["old"])
            for site in self.joined(part, sites)
        ]

    def joined(self, name: str, sites: Iterable[Site]) -> list[Site]:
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
                Expr(
                    "entry" + "?" * (field in OPTIONALS),
                    None,
                    (trees.constant(field), _typed(field, value())),
                )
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


def _typed(field: str, value: Expr) -> Expr:
    """A server crashes on an optional entry of the type dyn, which a computed index may have."""
    if field in OPTIONALS and any(node.kind == "index?" for node in walk(value)):
        return trees.method(trees.method(Expr("name", "optional"), "none"), "or", value)
    return value
