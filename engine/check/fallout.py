"""Find the unchanged objects whose verdict a change may alter."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.reach import ANY, Bystanders, Changed, Reach
from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.documents.index import is_object, metadata_text, namespace_of
from policycheck.engine.documents.source import Source
from policycheck.engine.model.route import Value, text_at
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.workspace.deployers.context import Sets
from policycheck.engine.workspace.deployment import all_sets
from policycheck.engine.workspace.gathering import Gathering
from policycheck.engine.workspace.model import Entry, History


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
    # These come first, as a file that is added twice keeps what it was first added with.
    of_new_crds = allowed.intersection(site.survey.files_with_any(redefined))
    _add(gathering, dict.fromkeys(of_new_crds), all_sets)
    reach = Reach(site, checker)
    for set_name, objects in changed.items():
        wanted: dict[str, list[Bystanders]] = defaultdict(list)
        for each in {each for one in objects for each in reach.of(one)}:
            for path in allowed.intersection(site.survey.files_with(each.kind)):
                if each.name == ANY or each.name in site.tree.text(path):
                    wanted[path].append(each)
        _add(gathering, wanted, set_name.__eq__)


def _add(gathering: Gathering, wanted: Mapping[str, list[Bystanders] | None], sets: Sets) -> None:
    """`wanted` has the files to add, each with those of its objects that count, or else None."""
    found = (t for path in sorted(wanted) for t in gathering.deployment.targets_of(path, sets))
    targets = list(filter(gathering.is_wanted, dict.fromkeys(found)))
    gathering.deployment.build(targets)
    for target in targets:
        entries = (e for e in target.contents.entries if e.path in wanted and e.holds_objects)
        gathering.add_bystander(target, (_narrowed(each, wanted[each.path]) for each in entries))


def _narrowed(entry: Entry, wanted: Sequence[Bystanders] | None) -> Entry:
    if wanted is None:
        return entry
    return replace(entry, takes=lambda document: any(each.may_be_in(document) for each in wanted))


def _changed_objects(gathering: Gathering, set_name: str) -> Iterator[Changed]:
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
    for (kind, name, namespace, _), values in versions.items():
        if len(values) != 2 or values[0] != values[1]:
            yield Changed(kind, name, namespace, values)


def _pins_in(sources: Sequence[Source], checker: Checker) -> set[tuple[str, str, str]]:
    known = [each for each in sources if checker.formats.may_pin_known(each)]
    pins = Found(sources, checker.formats).pins if known else ()
    return {
        (e.component, e.version, e.place) for e in pins if e.component in checker.library.components
    }
