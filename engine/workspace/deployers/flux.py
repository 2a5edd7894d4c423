"""Flux's Kustomizations, with all that Flux adds to a build."""

import binascii
import contextlib
import json
from collections.abc import Collection, Iterator
from functools import cache
from posixpath import dirname, relpath

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.peek import looks_like_manifest
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import is_listed, is_under, joined
from policycheck.engine.model.route import Route, Value, entries_at, items_at, text_at
from policycheck.engine.workspace.deployers.context import (
    Context,
    MissingPath,
    from_git,
    name_for,
    path_in_source,
)
from policycheck.engine.workspace.deployers.flux_sources import (
    BOOTSTRAPPED,
    git_source,
    locate_in_source,
)
from policycheck.engine.workspace.model import Role
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.render.layers import Layer, spelt
from policycheck.engine.workspace.render.overlays import kustomization_in
from policycheck.engine.workspace.render.substitution import Substitution, Variable
from policycheck.engine.workspace.site import Site, is_of
from policycheck.engine.workspace.targets import Declaration, FolderTarget, Target, Unfollowed

FLUX = "flux"
KUSTOMIZATION = ("kustomize.toolkit.fluxcd.io", "Kustomization")
INSTANCE = ("fluxcd.controlplane.io", "FluxInstance")

_PASSED_ON = ("patches", "images", "components", "namePrefix", "nameSuffix")


def entry_points(context: Context, files: Collection[str]) -> Iterator[Target]:
    """Yield what clusters were bootstrapped with: a Kustomization that applies itself."""
    site = context.site
    for path in files:
        for each in site.manifests(path):
            if (folder := _bootstrapped_from(each)) is not None and is_under(path, folder):
                set_name = _entry_set(context, folder, path)
                yield from kustomization(context, each, path, None, set_name)
    for each in site.objects(*INSTANCE):
        folder, path = (
            path_in_source(text_at(each.value, "spec", "sync", "path")),
            each.document.source.place,
        )
        if path in files and folder and site.tree.is_folder(folder):
            set_name = _entry_set(context, folder, path)
            name, route = name_for(each, set_name), ("spec", "sync", "path")
            declared = Declaration(name, path, set_name, each, route, None, FLUX, placeholders=())
            yield _target(context, declared, folder, {}, "")


def entry_points_in(context: Context, overlay: Target) -> Iterator[Target]:
    """Clusters may share that Kustomization, each with an overlay that points it at itself."""
    for entry in overlay.contents.entries:
        is_there = entry.role is Role.APPLIED and KUSTOMIZATION[0] in entry.source.text
        for each in context.site.manifests_in(entry.source) if is_there else ():
            if _bootstrapped_from(each) == overlay.folder:
                set_name = _entry_set(context, overlay.folder, overlay.root_file)
                yield from kustomization(context, each, entry.path, None, set_name)


def files_that_may_bootstrap(site: Site, known_not_to: Collection[str]) -> list[str]:
    paths = site.survey.files_with(KUSTOMIZATION[1], "GitRepository", "spec:")
    return [
        path
        for path in paths
        if path not in known_not_to
        and not site.is_excluded(path)
        and BOOTSTRAPPED in site.tree.source(path).text
        and any(_bootstrapped_from(each) is not None for each in site.manifests(path))
    ]


def _bootstrapped_from(manifest: Manifest) -> str | None:
    is_it = (
        is_of(manifest, *KUSTOMIZATION) and metadata_text(manifest.value, "name") == BOOTSTRAPPED
    )
    return path_in_source(text_at(manifest.value, "spec", "path")) if is_it else None


def claimed_paths(site: Site) -> Iterator[str]:
    return (
        path_in_source(text_at(each.value, "spec", "path")) for each in site.objects(*KUSTOMIZATION)
    )


def kustomization(
    context: Context, manifest: Manifest, file: str, parent: Target | None, set_name: str = ""
) -> Iterator[Target]:
    spec = entries_at(manifest.value, "spec")
    if not text_at(spec, "sourceRef", "name"):
        return  # a patch of one
    located = locate_in_source(context, spec["sourceRef"], text_at(spec, "path"), file)
    set_name = set_name or set_of(context, manifest, file, parent)
    # A parent that was not built may still patch in variables.
    is_final = parent is None or (
        parent.contents.failure is None and bool(parent.declared.deployer)
    )
    declared = Declaration(
        name_for(manifest, set_name),
        file,
        set_name,
        manifest,
        ("spec", "path"),
        parent,
        FLUX,
        text_at(spec, "targetNamespace"),
        placeholders=() if is_final or "postBuild" in spec else ("braced",),
    )
    if "${" in text_at(spec, "path"):
        yield Unfollowed(
            context.site, declared, "its path holds a variable that only the cluster knows"
        )
    elif located is None:
        yield from_git(
            context,
            declared,
            git_source(context, spec["sourceRef"], declared),
            path_in_source(text_at(spec, "path")),
            lambda own, folder: _target(context, own, folder, spec, ""),
        )
    elif not context.site.tree.is_folder(located.path) or located.address:
        yield MissingPath(context, declared, located.path, located.address)
    else:
        yield _target(context, declared, located.path, spec, located.ignore)


def set_of(context: Context, manifest: Manifest, file: str, parent: Target | None) -> str:
    own = parent.declared.set_name if parent else context.set_for(file)
    kubeconfig = entries_at(manifest.value, "spec", "kubeConfig")
    remote = text_at(kubeconfig, "secretRef", "name") or text_at(kubeconfig, "configMapRef", "name")
    return f"{own} via {remote}" if remote else own


def data_of(manifest: Manifest) -> Iterator[tuple[str, str | None, Route]]:
    """Yield each key of a ConfigMap or a Secret, with its text, unless that is encrypted."""
    for field in ("data", "stringData"):
        for key, written in entries_at(manifest.value, field).items():
            text = None if secrets.is_encrypted(spelt(written)) else spelt(written)
            if text and field == "data" and secrets.is_secret(manifest.value):
                encoded, text = text, None
                with contextlib.suppress(ValueError):
                    text = binascii.a2b_base64(encoded).decode()
            yield key, text, (field, key)


def _entry_set(context: Context, folder: str, file: str) -> str:
    return context.set_for(joined(folder, "kustomization.yaml"), file, otherwise=folder or FLUX)


def _target(
    context: Context, declared: Declaration, folder: str, spec: Value, ignore: str
) -> Target:
    site, manifest = context.site, declared.manifest
    assert manifest
    above = [Layer(_additions(site, folder, spec), manifest, ("spec",))]
    if namespace := text_at(spec, "targetNamespace"):
        at = ("spec", "targetNamespace")
        above.append(Layer({"namespace": namespace}, manifest, at, mirrors_owner=False))
    if labels := entries_at(spec, "commonMetadata", "labels"):
        at = ("spec", "commonMetadata")
        above.append(Layer({"labels": [{"pairs": labels}]}, manifest, at, mirrors_owner=False))
    if not kustomization_in(site, folder):
        resources = [
            f"./{relpath(path, folder or '.')}" for path in _resources_in(site, folder, ignore)
        ]
        if not resources and not spec.get("components"):
            return FolderTarget(site, declared, folder, [])
        above.append(Layer({"resources": resources}, manifest, declared.route, mirrors_owner=False))
    if not entries_at(spec, "postBuild"):
        return OverlayTarget(site, declared, folder, above)
    sources = [
        (text_at(e, "kind"), text_at(e, "name"))
        for e in items_at(spec, "postBuild", "substituteFrom")
    ]
    return OverlayTarget(
        site,
        declared,
        folder,
        above,
        cache(lambda: _substitution(context, declared, sources)),
        lambda: {path for source in sources for path in context.files_defining(*source)},
    )


def _additions(site: Site, folder: str, spec: Value) -> dict[str, Value]:
    """Return what Flux writes into the folder's kustomization."""
    added = {key: spec[key] for key in _PASSED_ON if spec.get(key)}
    if spec.get("ignoreMissingComponents") is True and "components" in added:
        present = (
            e for e in items_at(spec, "components") if site.tree.is_folder(joined(folder, str(e)))
        )
        added["components"] = list(present)
    if annotations := entries_at(spec, "commonMetadata", "annotations"):
        # kustomize's own commonAnnotations would reach pod templates too.
        transformer = {
            "apiVersion": "builtin",
            "kind": "AnnotationsTransformer",
            "metadata": {"name": "common-metadata"},
            "annotations": annotations,
            "fieldSpecs": [{"path": "metadata/annotations", "create": True}],
        }
        added["transformers"] = [json.dumps(transformer, indent=1)]
    return added


def _resources_in(site: Site, folder: str, ignore: str) -> Iterator[str]:
    """Yield a folder's manifests, and its folders that have a kustomization in place of theirs."""
    tree = site.tree
    if not ignore and tree.is_file(".sourceignore"):
        ignore = tree.text(".sourceignore")
    lines = [
        each.strip() for each in ignore.splitlines() if each.strip() and not each.startswith("#")
    ]
    left_out = [*site.knowledge("fluxLeavesOut"), *([] if tree.mounts.over(folder) else lines)]

    @cache
    def built_with(inner: str) -> str | None:
        if inner == folder:
            return None
        return built_with(dirname(inner)) or (inner if kustomization_in(site, inner) else None)

    files = [
        e
        for e in tree.files_in(folder)
        if e.endswith((".yaml", ".yml")) and not is_listed(left_out, e)
    ]
    # Flux fails on YAML that is no object, but a deeper .sourceignore may have dropped it.
    takes_any = not any(each.endswith("/.sourceignore") for each in tree.paths)
    yield from dict.fromkeys(
        built_with(dirname(path)) or path
        for path in files
        if built_with(dirname(path))
        or ("apiVersion:" in site.survey.tags(path) and looks_like_manifest(tree.source(path).text))
        or (takes_any and any(each.value for each in site.manifests(path)))
    )


def _substitution(
    context: Context, declared: Declaration, sources: list[tuple[str, str]]
) -> Substitution:
    manifest = declared.manifest
    assert manifest
    variables: dict[str, Variable] = {}
    hidden: list[str] = []
    knows_all_names = True
    for kind, name in sources:
        holder = context.deployed(kind, name, declared, is_final=False)
        knows_all_names &= holder is not None
        for key, text, route in data_of(holder) if holder else ():
            assert holder
            value = None if text is None or "${" in text else text.replace("\n", "")
            variables[key] = Variable(value, Place(holder, route))
            hidden += (
                [value, value.upper(), value.lower()]
                if value and secrets.is_secret(holder.value)
                else []
            )
    at = ("spec", "postBuild", "substitute")
    for key, written in entries_at(manifest.value, *at).items():
        value = None if "${" in spelt(written) else spelt(written).replace("\n", "")
        variables[key] = Variable(value, Place(manifest, (*at, key)))
    return Substitution(variables, knows_all_names, secrets.spellings_of(hidden))
