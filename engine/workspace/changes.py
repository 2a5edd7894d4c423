"""Add to a gathering what a change reaches, with the old state of all that."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from posixpath import dirname

from policycheck.engine.documents.hcl import HCL_SUFFIX
from policycheck.engine.documents.index import is_object, metadata_text
from policycheck.engine.documents.origins import edited_at
from policycheck.engine.documents.source import Source
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.globs import is_under
from policycheck.engine.model.route import text_at
from policycheck.engine.workspace.deployers import flux_sources
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.gathering import Gathering
from policycheck.engine.workspace.members import pinning_among
from policycheck.engine.workspace.model import REPOSITORY, Change, Entry, Role, TargetFault
from policycheck.engine.workspace.remote.lock import LOCK_FILE
from policycheck.engine.workspace.render.overlays import RESOURCE, layer_of, references_of
from policycheck.engine.workspace.stages import Stages
from policycheck.engine.workspace.targets import FileTarget, Target

Key = tuple[str, str]


def add_change(gathering: Gathering, past: Deployment, changed: Collection[str]) -> None:
    """`changed` are all paths that differ. Those that are not chosen matter only as old state."""
    now, choice = gathering.deployment, gathering.choice
    chosen = {path for path in changed if path in choice.files}
    new, old = _reached(now, past, changed, gathering)
    judged = {
        key: each
        for key, each in new.items()
        if _is_chosen(each, old.get(key), chosen, choice.folders) and gathering.is_wanted(each)
    }
    set_of: dict[Source, str] = {}
    for targets in (new, old):
        set_of |= {
            e.source: t.declared.set_name for t in targets.values() for e in t.contents.entries
        }

    for key, target in judged.items():
        before = old[key].contents if key in old else None
        texts = {each.source.place: each.source.text for each in before.entries} if before else {}
        entries = target.contents.entries
        gathering.add(
            target,
            (e for e in entries if e.path in chosen or texts.get(e.source.place) != e.source.text),
        )
        if before and before.failure and entries and not target.contents.failure:
            gathering.faults.append(_without_old_state(target, before.failure))
        if isinstance(target, FileTarget) and not past.site.tree.is_file(target.root_file):
            gathering.faults += _not_deployed(now, target)
    # The files of an old build that failed are not what the cluster got.
    comparable = [
        t
        for key, t in old.items()
        if not (t.contents.failure and key in new and not new[key].contents.failure)
    ]
    for target in comparable:
        gathering.old_of_set[target.declared.set_name] += _objects_of([target])
    for target in new.values():
        gathering.new_of_set[target.declared.set_name] += _objects_of([target])
    stages = Stages(now.site.settings)

    def are_apart(before: Source, after: Source) -> bool:
        if before.place == after.place:
            return False
        sets = {set_of.get(before, REPOSITORY), set_of.get(after, REPOSITORY)}
        is_other_set = len(sets) > 1 and REPOSITORY not in sets
        return is_other_set or (
            not all(map(now.is_declared, sets)) and stages.differ(before.place, after.place)
        )

    left = (target for key, target in old.items() if key in judged or key not in new)
    gathering.change = Change(
        old=_objects_of(comparable),
        new=_objects_of(new.values()),
        old_pinning=_with_modules(pinning_among(_entries_of(left), gathering.formats), past),
        new_pinning=_with_modules(
            pinning_among(_entries_of(judged.values()), gathering.formats), now
        ),
        are_apart=are_apart,
    )


def _reached(
    now: Deployment, past: Deployment, changed: Collection[str], gathering: Gathering
) -> tuple[dict[Key, Target], dict[Key, Target]]:
    """Return the targets that the change alters, as they are and as they were."""
    sides, names = (now, past), _named_by_releases(now, past, changed)
    naming = [side.parents_naming(names) for side in sides]
    now.follow(now.put_off.keys() - past.put_off.keys())
    past.follow(past.put_off.keys() - now.put_off.keys())
    keys = {
        key for side in sides for key, each in side.targets.items() if _is_touched(each, changed)
    }
    keys.update(
        key
        for key in now.targets.keys() | past.targets.keys()
        if _recipe(now, key) != _recipe(past, key)
    )
    found: list[dict[Key, Target]] = []
    for side in sides:
        reached = {key: side.targets[key] for key in sorted(keys) if key in side.targets}
        # A file also changes its part when an overlay starts or stops listing it.
        other = past if side is now else now
        moved = {p for key in keys if key in other.targets for p in other.targets[key].inputs}
        for path in sorted({*changed, *moved}):
            if (
                side.site.tree.is_file(path)
                and gathering.is_text(path)
                and gathering.is_included(path)
                and not side.is_read(path)
            ):
                reached |= {each.key: each for each in side.targets_of(path)}
        found.append(reached)
    parents = [[*each.values(), *more] for each, more in zip(found, naming, strict=True)]
    now.build([*parents[0], *parents[1]])
    releases = [
        {e.key: e for each in reached for e in side.children_of(each) if e.key not in side.targets}
        for side, reached in zip(sides, parents, strict=True)
    ]
    for key in releases[0].keys() | releases[1].keys():
        pair = [each.get(key) for each in releases]
        if (
            not all(pair)
            or any(e and _is_touched(e, changed) for e in pair)
            or len({str(e and e.recipe) for e in pair}) > 1
        ):
            for reached, each in zip(found, pair, strict=True):
                reached |= {key: each} if each else {}
    return found[0], found[1]


def _named_by_releases(now: Deployment, past: Deployment, changed: Collection[str]) -> set[str]:
    """Return the names of changed objects and relocked charts that releases may use."""
    kinds = {*flux_sources.KINDS, "ConfigMap", "Secret"}
    names = {
        metadata_text(each.value, "name")
        for site in (now.site, past.site)
        for path in changed
        if not kinds.isdisjoint(site.survey.tags(path))
        for each in site.manifests(path)
        if text_at(each.value, "kind") in kinds
    }
    old, new = past.site.store.lock, now.site.store.lock
    names.update(want.short_name for want in old.keys() & new.keys() if old[want] != new[want])
    return names - {""}


def _is_touched(target: Target, changed: Collection[str]) -> bool:
    if any(path in changed for path in (*target.inputs, *target.also_reads)):
        return True
    mount = target.site.tree.mounts.over(target.folder)
    pin = mount and edited_at(mount.named_at.manifest, mount.named_at.route)
    return bool(pin and pin.manifest.document.source.place in changed)


def _recipe(deployment: Deployment, key: Key) -> object:
    """A path that has gone makes another sort of target of the same object."""
    target = deployment.targets.get(key)
    return target and (type(target), target.recipe, set(target.inputs))


def _is_chosen(new: Target, old: Target | None, chosen: set[str], folders: Sequence[str]) -> bool:
    target: Target | None = new
    if old and (_is_touched(old, chosen) or (LOCK_FILE in chosen and old.recipe != new.recipe)):
        return True
    if isinstance(new, FileTarget):
        return new.root_file in chosen
    while target:
        if _is_touched(target, chosen) or any(is_under(target.declared.file, e) for e in folders):
            return True
        target = target.declared.parent
    return False


def _with_modules(sources: list[Source], deployment: Deployment) -> list[Source]:
    """A Terraform module is all the files of a folder, and a pin may be spread over them."""
    tree = deployment.site.tree
    folders = {dirname(each.place) for each in sources if each.place.endswith(HCL_SUFFIX)}
    beside = (
        path for folder in sorted(folders) for path in tree.under(folder) if dirname(path) == folder
    )
    modules = (
        tree.source(path) for path in beside if path.endswith(HCL_SUFFIX) and tree.is_file(path)
    )
    return list(dict.fromkeys([*sources, *modules]))


def _entries_of(targets: Iterable[Target]) -> Iterator[Entry]:
    return (entry for target in targets for entry in target.contents.entries)


def _objects_of(targets: Iterable[Target]) -> list[Source]:
    return [entry.source for entry in _entries_of(targets) if entry.holds_objects]


def _without_old_state(target: Target, failure: str) -> TargetFault:
    message, place = (
        "checked as new objects, because the base cannot be rendered",
        target.declared_at,
    )
    return target.fault(
        Finding("render/old-failed", "warning", message, place.route, failure), place.manifest
    )


def _not_deployed(now: Deployment, target: FileTarget) -> Iterator[TargetFault]:
    """Warn of a new manifest where its like are listed in a kustomization."""
    site, path = now.site, target.root_file
    file = now.plain.kustomization_over(dirname(path)) if target.role is Role.UNDEPLOYED else None
    layer = layer_of(site, file) if file else None
    if not (file and layer) or any(path == each.path for each in references_of(site, file)):
        return
    listed = [each.path for each in references_of(site, file) if each.use == RESOURCE]
    has_like = dirname(file) == dirname(path) or any(
        dirname(dirname(e)) == dirname(file) != dirname(e) and site.tree.is_file(e) for e in listed
    )
    objects = [
        each for each in site.manifests(path) if is_object(each.value) and "metadata" in each.value
    ]
    if has_like and objects:
        message = "nothing deploys this new file"
        advice = f"List it in {site.tree.name(file)}, if it is meant for the cluster."
        yield target.fault(
            Finding("target/not-deployed", "warning", message, (), advice), objects[0]
        )
