"""Check the kinds, apiVersions and components that an entry names."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from policycheck.engine.authoring.lint.ledger import Spot
from policycheck.engine.authoring.lint.sites import Atlas, WrittenEntry, is_glob
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import walk
from policycheck.engine.documents.index import group_of
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.suggest import did_you_mean, nearest
from policycheck.engine.policy.entries import snippets
from policycheck.engine.policy.selectors import Selector, as_tuple, selector_from

_PRERELEASE = re.compile(r"v\d+(alpha|beta)\d+")
_IF_ITS_OWN = "If it is a kind of its own, name its apiVersion, or give its CRD to --policy."

Unchecked = dict[tuple[str, str], set[Spot]]
"""The apiVersions and kinds that have no schema, with the spots that name them."""


def check_names(written: WrittenEntry, atlas: Atlas, unchecked: Unchecked) -> None:
    for route, selector in _selectors(written):
        _Selector(Spot(written.file, route), selector, atlas, unchecked).check()
        for index, each in enumerate(as_tuple(excluded := selector.get("exclude"))):
            steps = ("exclude", index) if type(excluded) is list else ("exclude",)
            _Selector(Spot(written.file, (*route, *steps)), each, atlas, {}).check_excluded("")
    for snippet in snippets(written.entry):
        if "objects" in snippet.source or "lookup" in snippet.source:
            start = written.spot(*snippet.steps).moved(snippet.offset)
            _check_lookups(snippet.source, start, atlas, unchecked)
    specs = (file.spec for file in atlas.library.files)
    declared = {name for spec in specs for name in (spec.component, *spec.aliases, *spec.versions)}
    for name in written.entry.keys.get("requires", {}).keys() - declared:
        if meant := nearest(name, declared):
            spot = written.spot("requires", name)._replace(at_key=True)
            message, advice = f'there is no component "{name}"', f'did you mean "{meant}"?'
            atlas.ledger.wrong(spot, "unknown-component", message, advice)


def _selectors(written: WrittenEntry) -> Iterator[tuple[Route, Value]]:
    entry = written.entry
    if entry.role == "place":
        yield entry.route, entry.keys
    elif "match" in entry.keys:
        route, match = written.spot("match").route, entry.keys["match"]
        for index, selector in enumerate(as_tuple(match)):
            yield (*route, index) if type(match) is list else route, selector


class _Selector:
    def __init__(self, spot: Spot, keys: Value, atlas: Atlas, unchecked: Unchecked) -> None:
        self.spot, self.keys, self.atlas, self.unchecked = spot, keys, atlas, unchecked
        selector = selector_from(keys)
        self.versions, self.kinds = selector.api_versions, selector.kinds

    def check_excluded(self, mark: str) -> None:
        """Any kind may be left out, with a schema or not, so only a near miss is a fault."""
        for written in as_tuple(self.keys.get("kind")):
            kind = written.removeprefix(mark)
            is_unknown = written.startswith(mark) and not self._served((), [kind])
            if is_unknown and (meant := nearest(kind, self.atlas.known_kinds)):
                message, advice = f'there is no kind "{kind}"', f'did you mean "{meant}"?'
                spot = self._spot_of("kind", written)
                self.atlas.ledger.wrong(spot, "unknown-kind", message, advice)

    def check(self) -> None:
        self.check_excluded("!")
        sound = [each for each in self.versions if self._is_sound_version(each)]
        if self.versions and not sound:
            return
        for kind in self.kinds:
            if not self._served(sound or ["*"], [kind]):
                self._check_unserved(kind, sound)
        self._check_parts()
        for version in () if self.kinds else sound:
            if not self._served([version], ["*"]):
                self.unchecked.setdefault((version, "*"), set()).add(self.spot)

    def _check_parts(self) -> None:
        """A part must lie in one of the kinds that are named beside it."""
        if self.kinds and self._served(self.versions, self.kinds):
            for part in (e for e in as_tuple(self.keys.get("part")) if e in self.atlas.parts):
                if not any(self.atlas.matched([Selector(self.versions, self.kinds, (part,))])):
                    message = f"there is no {part} in a {' or a '.join(self.kinds)}"
                    advice = "Add its place under `parts`, or name another kind."
                    spot = self._spot_of("part", part)
                    self.atlas.ledger.wrong(spot, "never-applies", message, advice)

    def _served(self, versions: Value, kinds: Value) -> list[tuple[str, str]]:
        return [
            (subject.api_version, subject.kind)
            for subject in self.atlas.subjects
            if any(fnmatchcase(subject.api_version, each) for each in versions or ["*"])
            and any(fnmatchcase(subject.kind, each) for each in kinds or ["*"])
        ]

    def _spot_of(self, key: str, name: str) -> Spot:
        index = (self.keys[key].index(name),) if type(self.keys[key]) is list else ()
        return Spot(self.spot.file, (*self.spot.route, key, *index))

    def _is_sound_version(self, version: str) -> bool:
        """A prerelease of a known group may be one that is gone, which a rule can be about."""
        if self._served([version], ()) or version == "*":
            return True
        group, _, release = version.rpartition("/")
        wanted = {each for each, _ in self._served((), self.kinds)}
        groups = {group_of(each) for each in wanted}
        if is_glob(group):
            return True
        if meant := group not in groups and nearest(group, groups):
            advice: str | None = f'did you mean "{meant}/{release}"?'
        elif self.atlas.is_built_in_group(group) and not _PRERELEASE.fullmatch(release):
            advice = did_you_mean(version, wanted)
            advice = advice or (f"There are: {', '.join(sorted(wanted))}." if self.kinds else None)
        elif group in groups and not re.fullmatch(r"v\d+((alpha|beta)\d+)?|.*[*?[].*", release):
            advice = did_you_mean(version, wanted)
        else:
            return True
        spot, message = self._spot_of("apiVersion", version), f'there is no apiVersion "{version}"'
        self.atlas.ledger.wrong(spot, "unknown-kind", message, advice)
        return False

    def _check_unserved(self, kind: str, versions: list[str]) -> None:
        atlas, spot = self.atlas, self._spot_of("kind", kind)
        groups = [f"{group}/*" if (group := group_of(each)) else "v1" for each in versions]
        beside = {name for _, name in self._served(groups, ())}
        # Only the server defines kinds in its own groups, and it has removed only prereleases.
        is_closed = bool(versions) and all(
            atlas.is_built_in_group(group_of(each))
            and not is_glob(each)
            and self._served([each], ())
            for each in versions
        )
        meant = None if kind in beside else nearest(kind, beside)
        if meant or is_closed:
            message = f'there is no kind "{kind}"' + f" in {' or '.join(versions)}" * bool(versions)
            advice = f'did you mean "{meant}"?' if meant else did_you_mean(kind, beside)
            if served := atlas.known_kinds.get(kind):
                advice = f"Its apiVersion is {' or '.join(served)}."
            atlas.ledger.wrong(spot, "unknown-kind", message, advice)
            return
        if not versions:
            advice = " ".join(filter(None, (did_you_mean(kind, beside), _IF_ITS_OWN)))
            message = f'no schema at hand has the kind "{kind}"'
            atlas.ledger.wrong(spot, "unknown-kind", message, advice, "warning")
        for version in versions or ["*"]:
            self.unchecked.setdefault((version, kind), set()).add(spot)


def _check_lookups(source: str, start: Spot, atlas: Atlas, unchecked: Unchecked) -> None:
    try:
        calls = [
            n for n in walk(parse(source)) if n[:2] in (("call", "objects"), ("call", "lookup"))
        ]
    except CelError:
        return
    for call in calls:
        named = [n.value for n in call.children[:2] if n.kind == "literal" and type(n.value) is str]
        if len(named) < 2 or atlas.versions_of(*named):
            continue
        group, kind = named
        beside = {each.kind for each in atlas.subjects if group_of(each.api_version) == group}
        groups = {group_of(each) for each in atlas.known_kinds.get(kind, ())}
        can_be_custom = "." in group and "/" not in group and not atlas.is_built_in_group(group)
        if groups and (not can_be_custom or nearest(group, groups)):
            advice: str | None = f"Its group is {' or '.join(map(repr, sorted(groups)))}."
            wrong = call.children[0]
        elif not can_be_custom or nearest(kind, beside):
            advice, wrong = did_you_mean(kind, beside), call.children[1]
        else:
            unchecked.setdefault((f"{group}/*", kind), set()).add(start.moved(call.at))
            continue
        message = f"there is no kind \"{kind}\" in the group '{group}'"
        atlas.ledger.wrong(start.moved(wrong.start), "unknown-kind", message, advice)
