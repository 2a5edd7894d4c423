"""What is wrong with how an overlay is put together, each at the line to edit."""

import re
from collections.abc import Iterator, Sequence
from posixpath import basename, dirname

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place, Rendered, edited_at
from policycheck.engine.documents.secret_lines import secret_lines
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import INTO_YAML, Route, text_at, value_at
from policycheck.engine.model.suggest import did_you_mean, nearest
from policycheck.engine.workspace.model import Entry, Role, TargetFault
from policycheck.engine.workspace.render.layers import Layer, find_any_case, leaves_of, setting
from policycheck.engine.workspace.render.overlays import KUSTOMIZATION, PATCH, RESOURCE, Overlay
from policycheck.engine.workspace.render.patches import Patch
from policycheck.engine.workspace.render.substitution import Substitution
from policycheck.engine.workspace.targets import Target

CANNOT_BE_RENDERED = "this cannot be rendered"
_IMAGE = re.compile(r"""image["']?: *["']?((?:[\w.-]+:\d+/)?[\w./-]+)""")


def missing_files(target: Target, overlay: Overlay) -> Iterator[TargetFault]:
    """A file that git ignores is made on the way to the cluster, so its absence is no fault.

    So is one that a script writes, unless a deployer builds the overlay straight from git.
    """
    tree = target.site.tree
    paths = [each.path for each in overlay.missing if not tree.mounts.over(each.path)]
    ignored = tree.git.ignored_among(paths) if tree.git and paths else []
    scripted = target.site.scripts.made_files if paths and not target.declared.manifest else ()
    made = {*ignored, *scripted}
    for each in (each for each in overlay.missing if each.path not in made):
        if tree.is_folder(each.path):
            lacks = (
                "holds no kustomization" if each.use in (RESOURCE, "component") else "is a folder"
            )
            message, advice = f"{each.written} {lacks}", "Add one, or list its files."
        else:
            folder = dirname(each.path)
            beside = {
                path[len(folder) :].lstrip("/").partition("/")[0] for path in tree.files_in(folder)
            }
            message = f"{each.written} does not exist"
            advice = (
                did_you_mean(basename(each.path), beside) or "Restore it, or remove this entry."
            )
        place = each.layer.place(each.route)
        finding = Finding("target/missing-file", "error", message, place.route, advice)
        yield target.fault(finding, place.manifest)


def unused_patches(
    target: Target, overlay: Overlay, patches: Sequence[Patch], output: Sequence[Source]
) -> Iterator[TargetFault]:
    """A component's patch, or one that names no object, is meant for whatever may come."""
    site = target.site
    named = [
        each
        for each in patches
        if setting(each.target, "name")
        and text_at(each.listed_in.value, "kind") != "Component"
        and "delete" not in str(each.content.value)
        and not site.tree.mounts.over(each.listed_in.owner.document.source.place)
    ]
    resources = [path for path, use in overlay.uses.items() if use == RESOURCE]
    # An empty file stands for one that a tool writes, as `flux bootstrap` does.
    if not named or not all(map(site.manifests, resources)):
        return
    objects = [each.value for source in output for each in site.manifests_in(source)]
    objects += (each.value for path in resources for each in site.manifests(path))
    objects += (
        {"kind": kind, "metadata": {"name": setting(each, "name")}}
        for layer, _ in overlay.layers
        for kind in ("ConfigMap", "Secret")
        for _, each in find_any_case(layer.value, f"{kind}Generator.*")
    )
    has_affixes = any(
        setting(e.value, k) for e, _ in overlay.layers for k in ("namePrefix", "nameSuffix")
    )
    for patch in (each for each in named if not each.may_take(objects)):
        name, kind = str(setting(patch.target, "name")), setting(patch.target, "kind")
        names = {metadata_text(e, "name") for e in objects if kind in (None, text_at(e, "kind"))}
        owner = patch.listed_in.owner
        is_inherited = _is_patched_in(owner, patch.listed_in.place(patch.route).route)
        if is_inherited or (has_affixes and any(name in each for each in names)):
            continue
        place = patch.listed_in.place((*patch.route, "target", "name"))
        message = f'this patch does nothing: no {kind or "object"} is named "{name}"'
        advice = did_you_mean(name, names) or "Correct its target, or remove it."
        yield target.fault(
            Finding("target/unused-patch", "warning", message, place.route, advice), owner
        )


def misspelt_images(
    target: Target, overlay: Overlay, output: Sequence[Source]
) -> Iterator[TargetFault]:
    """An entry for an absent image is common and harmless, so only a near miss counts."""
    tree = target.site.tree
    entries = [
        (layer, route, name)
        for layer, _ in overlay.layers
        for path in ("images.*.name", "images.*.newName")
        for route, name in find_any_case(layer.value, path)
        if type(name) is str
    ]
    if not entries:
        return
    built = {image for source in output for image in _IMAGE.findall(source.text)}
    untouched = built - {name for *_, name in entries}
    for layer, route, name in entries:
        is_shared = text_at(layer.value, "kind") == "Component"
        if is_shared or tree.mounts.over(layer.owner.document.source.place):
            continue
        is_old_name = str(route[-1]).casefold() == "name"
        if not is_old_name or name in built or not (near := nearest(name, untouched)):
            continue
        inputs = (path for path, use in overlay.uses.items() if use != KUSTOMIZATION)
        if not any(name in _IMAGE.findall(tree.text(path)) for path in inputs):
            place = layer.place(route)
            message = f'this entry does nothing: no image is named "{name}"'
            finding = Finding(
                "target/unused-patch", "warning", message, place.route, did_you_mean(name, [near])
            )
            yield target.fault(finding, place.manifest)


def _is_patched_in(owner: Manifest, route: Route) -> bool:
    """A parent gives the same patches to all its children, whatever they hold."""
    source = owner.document.source
    return isinstance(source, Rendered) and INTO_YAML in source.map.edited_at(owner, route).route


def variable_faults(
    target: Target, entries: Sequence[Entry], substitution: Substitution
) -> Iterator[TargetFault]:
    for name, place in substitution.misnamed:
        message, advice = f"{name} cannot name a variable", "Use letters, digits and _."
        finding = Finding(
            "target/invalid-variable", "error", message, place.route, advice, at_key=True
        )
        yield target.fault(finding, place.manifest)
    # A patch may put one slip into many objects.
    places: set[tuple[str, int, Route, str]] = set()
    for finding, manifest in _misused_variables(target, entries, substitution):
        place = edited_at(manifest, finding.route)
        document = place.manifest.document
        if (
            key := (document.source.name, document.start, place.route, finding.message)
        ) not in places:
            places.add(key)
            yield target.fault(finding, manifest)


def _misused_variables(
    target: Target, entries: Sequence[Entry], substitution: Substitution
) -> Iterator[tuple[Finding, Manifest]]:
    built = (e.source for e in entries if e.role is Role.APPLIED and "${" in e.source.text)
    for manifest in (each for source in built for each in target.site.manifests_in(source)):
        if not substitution.applies_to(manifest.document.text):
            continue
        for route, text in (each for each in leaves_of(manifest.value) if type(each[1]) is str):
            if substitution.malformed_in(text):
                message = "this holds a ${...} that Flux cannot read as a variable"
                advice = "Write $${...} to keep the text."
                yield Finding("target/invalid-variable", "error", message, route, advice), manifest
                continue
            for name in dict.fromkeys(substitution.unset_in(text)):
                message = f"nothing sets the variable {name}, so it is replaced by nothing"
                advice = did_you_mean(name, substitution.names) or (
                    f"Set it, give it a default, or write $${{{name}}} to keep the text."
                )
                finding = Finding("target/unset-variable", "warning", message, route, advice)
                yield (
                    finding._replace(offset=text.find(f"${{{name}") if "\n" in text else None),
                    manifest,
                )


def build_failure(
    target: Target, overlay: Overlay, patches: Sequence[Patch], complaint: str
) -> TargetFault:
    """Stand where kustomize's words point: at a patch, in a file, or else at the declaration."""
    site = target.site
    said = "\n".join(line for line in complaint.splitlines() if not line.startswith("# Warning"))
    finding = Finding("render/failed", "error", CANNOT_BE_RENDERED, (), f"kustomize says: {said}")
    used = (p for p, use in overlay.uses.items() if use in (KUSTOMIZATION, RESOURCE, PATCH))
    explained_by = [site.tree.name(path) for path in used]
    place = (
        _patch_blamed(patches, said) or _file_blamed(target, overlay, said) or target.declared_at
    )
    return target.fault(finding._replace(route=place.route), place.manifest, *explained_by)


def _patch_blamed(patches: Sequence[Patch], said: str) -> Place | None:
    for patch in patches:
        value = patch.content.value
        kind, name = text_at(value, "kind"), metadata_text(value, "name")
        if (
            "patch" in said
            and kind
            and re.search(rf"\b{re.escape(kind)}\.[^/ ]*/{re.escape(name)}\.", said)
        ):
            return patch.content.place(("metadata", "name"))
        for index, operation in enumerate(value if type(value) is list else ()):
            if (path := text_at(operation, "path")) and re.search(
                rf"{re.escape(path)}(?![\w/])", said
            ):
                return patch.content.place((index, "path"))
    return None


def _file_blamed(target: Target, overlay: Overlay, said: str) -> Place | None:
    """kustomize names each entry on its way down, so the last is the nearest."""
    named = [(said.rfind(f"'{each.written}'"), each) for each in overlay.references]
    named += [(said.rfind(f"File: {each.written}"), each) for each in overlay.references]
    at, reference = max(named, key=lambda each: each[0], default=(-1, None))
    if reference is None or at < 0:
        return None
    for manifest in target.site.manifests(reference.path) if "already defined" in said else ():
        for key in manifest.document.outline().repeated_keys[:1]:
            return Place(manifest, key.route)
    return reference.layer.place(reference.route)


def inline_patches(target: Target, patches: Sequence[Patch]) -> Iterator[Entry]:
    for patch in (each for each in patches if each.content.at and type(each.content.value) is dict):
        owner, at = patch.content.owner, patch.content.at
        if type(text := value_at(owner.value, at[:-1])) is str:
            source = owner.document.source
            place = f"{source.place}/{'.'.join(map(str, at))}"
            inner = Rendered(source.name, text, place, target.destination, _Inline(patch.content))
            yield Entry(inner, Role.PATCH, source.place)


class _Inline:
    secrets = ()

    def __init__(self, layer: Layer) -> None:
        self._layer = layer

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        return self._layer.place(route)

    def written_as(self, manifest: Manifest) -> None:
        return None

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        return False


def secret_words(source: Source) -> Iterator[str]:
    """Yield what stands after the key on each line that may be secret, even if none parses."""
    hidden = secret_lines(source)
    for number, line in enumerate(source.text.splitlines(), 1):
        key, colon, value = line.strip().partition(": ")
        if number in hidden and key.lstrip("- ") not in ("kind", "apiVersion", "name", "namespace"):
            yield (value if colon else "" if key.endswith(":") else key.lstrip("- ")).strip("'\"")
