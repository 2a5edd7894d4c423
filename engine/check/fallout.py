"""Find the unchanged objects whose verdict a change may alter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from policycheck.engine.check.checker import Checker
from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.documents.index import is_object, metadata_text, namespace_of
from policycheck.engine.documents.source import Source
from policycheck.engine.model.route import Route, Value, all_values, text_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.places import parts_within
from policycheck.engine.policy.readers import Reader, readers_of
from policycheck.engine.policy.selectors import Selector
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.workspace.deployment import all_sets
from policycheck.engine.workspace.gathering import Gathering
from policycheck.engine.workspace.model import History


class _Changed(NamedTuple):
    kind: str
    name: str
    versions: list[Value]
    """The old and the new, or the one that is removed or added."""

    @property
    def fields(self) -> set[str] | None:
        """The names at the end of each path that differs. None if it comes or goes whole."""
        if len(self.versions) != 2:
            return None
        old, new = (
            {(at, repr(e)) for at, e in all_values(each) if type(e) not in (dict, list)}
            for each in self.versions
        )
        in_both = {route for route, _ in old} & {route for route, _ in new}
        return {name for route, _ in old ^ new for name in _read_as(route, route in in_both)}


def _read_as(route: Route, is_edit: bool) -> Sequence[str]:
    """A rule reads an annotation or an item's field by its name, and labels as a whole."""
    names = [step for step in route if isinstance(step, str)][-2:]
    if names[0] == "annotations":
        return re.findall(r"\w+", names[-1])[-1:]
    is_of_item = len(route) > 1 and isinstance(route[-2], int) and isinstance(route[-1], str)
    return names[-1:] if is_edit and is_of_item else names


def add_fallout(
    gathering: Gathering, checker: Checker, reachable: Sequence[str], *, rules_changed: bool
) -> None:
    """`reachable` are the files that may be judged. They count as stored just as they are."""
    change = gathering.change
    changed = {name: list(_changed_objects(gathering, name)) for name in gathering.changed_sets}
    crds = (
        value
        for objects in changed.values()
        for e in objects
        if e.kind == CRD
        for value in e.versions
    )
    redefined = {text_at(each, "spec", "names", "kind") for each in crds} - {""}
    gathering.change = replace(change, redefined_kinds=redefined)
    if rules_changed or _pins_in(change.old_pinning, checker) != _pins_in(
        change.new_pinning, checker
    ):
        gathering.add_files(reachable, History.UNCHANGED)
        return
    site, allowed = gathering.deployment.site, set(reachable)
    _add(gathering, site.survey.files_with_any(redefined), allowed, None)
    if not any(changed.values()):
        return
    readers = [
        e for e in readers_of(checker.library) if checker.settings.wants(e.rule, e.is_built_in)
    ]
    holders: dict[Selector, set[str]] = {}
    for set_name, objects in changed.items():
        wanted: dict[str, set[str]] = defaultdict(set)
        for each in objects:
            fields, is_installer = each.fields, each.kind in site.knowledge("installingKinds")
            text = str(each.versions) if is_installer else ""
            concerned = (e for e in readers if not text or _may_install(text, e, checker.library))
            for reader in (e for e in concerned if _may_notice(e, each.kind, fields)):
                for selector in reader.selectors:
                    if selector not in holders:
                        holders[selector] = _kinds_taken(
                            selector, site.survey.kinds(), checker.library
                        )
                    # Rules on parts read their like only for sums, which the changed one shows too.
                    is_peer = (
                        reader.is_built_in and selector.parts and each.kind in holders[selector]
                    )
                    for kind in () if is_peer and fields is not None else holders[selector]:
                        wanted[kind].add(each.name if _goes_by_name(reader, each.kind) else "")
        paths = {
            path
            for kind, names in wanted.items()
            for path in site.survey.files_with(kind)
            if path in allowed
            and ("" in names or any(name in site.tree.text(path) for name in names))
        }
        _add(gathering, paths, allowed, set_name)


def _add(
    gathering: Gathering, paths: Iterable[str], allowed: set[str], set_name: str | None
) -> None:
    own = {path for path in paths if path in allowed}
    sets = set_name.__eq__ if set_name else all_sets
    targets = (t for path in sorted(own) for t in gathering.deployment.targets_of(path, sets))
    wanted = list(filter(gathering.is_wanted, dict.fromkeys(targets)))
    gathering.deployment.build(wanted)
    for target in wanted:
        gathering.add_bystander(
            target, (e for e in target.contents.entries if e.path in own and e.holds_objects)
        )


def _changed_objects(gathering: Gathering, set_name: str) -> Iterator[_Changed]:
    site = gathering.deployment.site
    versions: dict[tuple[str, str, str, str], list[Value]] = defaultdict(list)
    old, new = gathering.old_of_set[set_name], gathering.new_of_set[set_name]
    same = {(each.place, each.text) for each in old} & {(each.place, each.text) for each in new}
    for source in (each for each in (*old, *new) if (each.place, each.text) not in same):
        for each in (each for each in site.manifests_in(source) if is_object(each.value)):
            key = (
                each.value["kind"],
                metadata_text(each.value, "name"),
                namespace_of(each),
                source.place,
            )
            versions[key].append(each.value)
    for (kind, name, _, _), values in versions.items():
        if len(values) != 2 or values[0] != values[1]:
            yield _Changed(kind, name, values)


def _pins_in(sources: Sequence[Source], checker: Checker) -> set[tuple[str, str, str]]:
    known = [each for each in sources if checker.formats.may_pin_known(each)]
    pins = Found(sources, checker.formats).pins if known else ()
    return {
        (e.component, e.version, e.place) for e in pins if e.component in checker.library.components
    }


def _may_notice(reader: Reader, kind: str, fields: set[str] | None) -> bool:
    """A user's rule may compare whole objects. Ours name each field that they read."""
    may_be_any = reader.reads_any_kind and (fields is None or not reader.is_built_in)
    if not (may_be_any or kind in reader.words):
        return False
    if fields is None or not reader.is_built_in:
        return True
    return "removedObjects" not in reader.words and not reader.words.isdisjoint(fields)


def _may_install(text: str, reader: Reader, library: Library) -> bool:
    """An operator's pack reads releases and Deployments to find that operator's settings."""
    own = library.policies[reader.rule.partition("/")[0]].components - {"kubernetes"}
    names = (name for name, component in library.components.items() if component in own)
    return not (reader.is_built_in and own) or any(name in text for name in names)


def _goes_by_name(reader: Reader, kind: str) -> bool:
    """An object may get its namespace from its deployer, but a reference is written out."""
    is_by_reference = (
        reader.words.isdisjoint(("objects", "deployedWith")) or "wasRemoved" in reader.words
    )
    return reader.is_built_in and is_by_reference and kind != "Namespace"


def _kinds_taken(selector: Selector, kinds: Iterable[str], library: Library) -> set[str]:
    def takes(kind: str) -> bool:
        if not selector.takes_kind(kind):
            return False
        return not selector.parts or not parts_within(
            library.places, lambda e: e.takes_kind(kind)
        ).isdisjoint(selector.parts)

    return set(filter(takes, kinds))
