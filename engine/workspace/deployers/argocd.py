"""Argo CD's Applications: folders, overlays and charts, from one source or several."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import INTO_YAML, Route, Value, entries_at, items_at, text_at
from policycheck.engine.workspace.deployers.context import (
    Context,
    MissingPath,
    from_git,
    name_for,
    path_in_source,
)
from policycheck.engine.workspace.remote.addresses import chart_want, git_want
from policycheck.engine.workspace.render.charts import CHART, OWN_VALUES
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.installs import (
    Install,
    Values,
    missing_values,
    set_value,
    unreadable_values,
)
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.render.layers import Layer, spelt
from policycheck.engine.workspace.render.overlays import kustomization_in
from policycheck.engine.workspace.render.stored_charts import ChartOrigin, StoredChartTarget
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.targets import Declaration, FolderTarget, Target, Unfollowed

ARGOCD = "argocd"
APPLICATION = ("argoproj.io", "Application")

_IN_CLUSTER = ("", "in-cluster", "https://kubernetes.default.svc")
_PASSED_ON = (
    "namePrefix",
    "nameSuffix",
    "namespace",
    "commonAnnotations",
    "patches",
    "components",
    "replicas",
)
_IMAGE = re.compile(r"(?:([^=]+)=)?(.+?)(?::([^:/@]+))?(?:@(.+))?")


def claimed_paths(site: Site) -> Iterator[str]:
    sources = (
        source for each in site.objects(*APPLICATION) for _, source in _sources_of(each.value)
    )
    return (
        path_in_source(text_at(source, "path")) for source in sources if text_at(source, "path")
    )


def application(
    context: Context, manifest: Manifest, file: str, parent: Target | None
) -> Iterator[Target]:
    destination = entries_at(manifest.value, "spec", "destination")
    cluster = (text_at(destination, "name") or text_at(destination, "server")).rstrip("/")
    here = parent.declared.set_name if parent else context.set_for(file)
    sources = list(_sources_of(manifest.value))
    for number, (route, source) in enumerate(sources, 1):
        if not (text_at(source, "path") or text_at(source, "chart")) and "ref" in source:
            continue
        folder = path_in_source(text_at(source, "path"))
        own = here if cluster in _IN_CLUSTER or "{{" in cluster else cluster
        set_name = context.set_for(joined(folder, CHART), file, otherwise=own)
        declared = Declaration(
            name_for(manifest, set_name, f", source {number}" if len(sources) > 1 else ""),
            file,
            set_name,
            manifest,
            (*route, "chart" if "chart" in source else "path"),
            parent,
            ARGOCD,
            "" if "{{" in text_at(destination, "namespace") else text_at(destination, "namespace"),
            placeholders=("angled",),
        )
        yield _target(context, declared, route, source, folder)


def _sources_of(value: Value) -> Iterator[tuple[Route, Value]]:
    several: list[tuple[Route, Value]] = [
        (("spec", "sources", n), each) for n, each in enumerate(items_at(value, "spec", "sources"))
    ]
    found = several or [(("spec", "source"), entries_at(value, "spec", "source"))]
    return ((route, source) for route, source in found if text_at(source, "repoURL"))


def _target(
    context: Context, declared: Declaration, route: Route, source: Value, folder: str
) -> Target:
    site, manifest = context.site, declared.manifest
    assert manifest
    address, revision = text_at(source, "repoURL"), spelt(source.get("targetRevision"))
    if text_at(source, "chart") or address.startswith("oci://"):
        repository = address if "://" in address else f"oci://{address}"
        want = chart_want(repository, text_at(source, "chart"), revision)
        origin = ChartOrigin(
            want, Place(manifest, (*route, "targetRevision")) if revision else None
        )
        install = _install(context, manifest, route, source, None)
        return StoredChartTarget(site, declared, lambda: origin, install)
    if "{{" in text_at(source, "path") or "${" in text_at(source, "path"):
        return Unfollowed(site, declared, "its path holds a value that only the cluster knows")
    is_here = context.is_this_repository(address, folder, revision)
    may_be_here = is_here or (context.is_unpinned(revision) and not context.has_remotes)
    if may_be_here and not site.tree.is_folder(folder):
        return MissingPath(context, declared, folder, None if is_here else address)

    def in_folder(own: Declaration, found: str) -> Target:
        return _in_folder(context, own, route, source, found)

    if is_here:
        return in_folder(declared, folder)
    return from_git(context, declared, git_want(address, revision), folder, in_folder)


def _in_folder(
    context: Context, declared: Declaration, route: Route, source: Value, folder: str
) -> Target:
    site, manifest = context.site, declared.manifest
    assert manifest
    if "plugin" in source:
        return Unfollowed(site, declared, "it needs a plugin, which is never run")
    names = (
        f".argocd-source{each}.yaml" for each in ("", f"-{metadata_text(manifest.value, 'name')}")
    )
    for override in (each for name in names for each in site.manifests(joined(folder, name))):
        # Argo CD merges each tool's settings key by key, and the file's replace the source's.
        for tool in ("helm", "kustomize"):
            if settings := entries_at(override.value, tool):
                source = source | {tool: entries_at(source, tool) | settings}
    if (
        site.tree.is_file(joined(folder, CHART))
        and not source.keys() & {"kustomize", "directory"}
        and not (kustomization_in(site, folder) and "helm" not in source)
    ):
        return ChartTarget(
            site, declared, folder, _install(context, manifest, route, source, folder)
        )
    if kustomization_in(site, folder) and not entries_at(source, "directory"):
        options = entries_at(source, "kustomize")
        if options.get("ignoreMissingComponents") is True:
            present = (
                e
                for e in items_at(options, "components")
                if site.tree.is_folder(joined(folder, str(e)))
            )
            options = options | {"components": list(present)}
        added = Layer(_additions(options), manifest, (*route, "kustomize"))
        return OverlayTarget(site, declared, folder, [added])
    files = list(_files_in(site, folder, entries_at(source, "directory")))
    if any(path.endswith(".jsonnet") for path in files):
        return Unfollowed(site, declared, "it is made by Jsonnet, which is not run")
    return FolderTarget(site, declared, folder, files)


def _files_in(site: Site, folder: str, directory: Value) -> Iterator[str]:
    def fits(key: str, name: str) -> bool:
        pattern = text_at(directory, key)
        before, brace, rest = pattern.partition("{")
        choices, _, after = rest.partition("}")
        patterns = (
            [before + each.strip() + after for each in choices.split(",")] if brace else [pattern]
        )
        return any(fnmatchcase(name, each) for each in patterns)

    for path in site.tree.files_in(folder):
        name = path[len(folder) :].lstrip("/")
        is_reached = directory.get("recurse") is True or "/" not in name
        is_wanted = (not directory.get("include") or fits("include", name)) and not fits(
            "exclude", name
        )
        is_wanted &= not name.startswith(".argocd-source")
        is_read = is_reached and is_wanted and name.endswith((".yaml", ".yml", ".json", ".jsonnet"))
        if is_read and "+argocd:skip-file-rendering" not in site.tree.text(path):
            yield path


def _additions(options: Value) -> dict[str, Value]:
    added = {key: options[key] for key in _PASSED_ON if options.get(key)}
    if labels := entries_at(options, "commonLabels"):
        added["labels"] = [
            {
                "pairs": labels,
                "includeSelectors": options.get("labelWithoutSelector") is not True,
                "includeTemplates": options.get("labelIncludeTemplates") is True,
            }
        ]
    if "replicas" in added:
        added["replicas"] = [
            each | {"count": int(count)} if (count := text_at(each, "count")).isdecimal() else each
            for each in items_at(options, "replicas")
        ]
    for image in filter(
        None, (_IMAGE.fullmatch(str(each)) for each in items_at(options, "images"))
    ):
        keys = {
            "name": image[1] or image[2],
            "newName": image[2],
            "newTag": image[3],
            "digest": image[4],
        }
        added.setdefault("images", []).append({key: each for key, each in keys.items() if each})
    return added


def _install(
    context: Context, manifest: Manifest, route: Route, source: Value, folder: str | None
) -> Install:
    """`folder` is None for a chart from a Helm repository or a registry."""
    site, helm, at = context.site, entries_at(source, "helm"), (*route, "helm")
    layers: list[Layer] = []
    files, faults = [], []
    is_complete = not helm.get("fileParameters") and "{{" not in str(helm.get("parameters"))
    for index, written in enumerate(map(str, items_at(helm, "valueFiles"))):
        path = _values_path(context, manifest, written, folder)
        if path is None:
            is_complete &= folder is None and written == OWN_VALUES
            continue
        found = (
            [path]
            if site.tree.is_file(path)
            else [e for e in site.tree.paths if "*" in path and fnmatchcase(e, path)]
        )
        files += found
        layers += (Layer(each.value, each) for one in found for each in site.manifests(one)[:1])
        if not found and helm.get("ignoreMissingValueFiles") is not True:
            faults.append(missing_values(Place(manifest, (*at, "valueFiles", index)), written))
    if inline := entries_at(helm, "valuesObject"):
        layers.append(Layer(inline, manifest, (*at, "valuesObject")))
    elif type(inline := embedded_yaml(helm.get("values"))) is dict:
        layers.append(Layer(inline, manifest, (*at, "values", INTO_YAML)))
    elif re.search(r"\$\{|<\w", text_at(helm, "values")):  # a tool may make it parse
        is_complete = False
    elif inline is not None and text_at(helm, "values").strip():
        faults.append(unreadable_values(Place(manifest, (*at, "values"))))
    for index, each in enumerate(items_at(helm, "parameters")):
        value = (
            set_value(
                text_at(each, "name"),
                text_at(each, "value"),
                is_text=each.get("forceString") is True,
            )
            if type(each) is dict
            else None
        )
        is_complete &= "[" not in text_at(each, "name") and "$ARGOCD" not in text_at(each, "value")
        if type(value) is dict:
            layers.append(
                Layer(value, manifest, (*at, "parameters", index, "value"), mirrors_owner=False)
            )
    values = Values(layers, is_complete, (), faults)
    name = text_at(helm, "releaseName") or metadata_text(manifest.value, "name")
    release = "release" if "{{" in name else name[:53]
    return Install(
        release,
        lambda: values,
        files,
        with_crds=helm.get("skipCrds") is not True,
        with_schema=helm.get("skipSchemaValidation") is not True,
        api_versions=list(map(str, items_at(helm, "apiVersions"))),
    )


def _values_path(
    context: Context, manifest: Manifest, written: str, folder: str | None
) -> str | None:
    """Return None for a file that is not in this repository."""
    if "://" in written or "{{" in written:
        return None
    if not written.startswith("$"):
        if folder is None:
            return None
        mount = context.site.tree.mounts.over(folder)
        from_top = joined(mount.folder if mount else "", path_in_source(written))
        return from_top if written.startswith("/") else path_in_source(joined(folder, written))
    name, _, path = written[1:].partition("/")
    for _, source in _sources_of(manifest.value):
        address, revision = text_at(source, "repoURL"), text_at(source, "targetRevision")
        if source.get("ref") == name and context.is_this_repository(
            address, path_in_source(path), revision
        ):
            return path_in_source(path)
    return None
