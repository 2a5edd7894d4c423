"""Argo CD's Applications: folders, overlays and charts, from one source or several."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.model.route import (
    INTO_YAML,
    Route,
    Value,
    entries_at,
    items_at,
    text_at,
)
from policycheck.engine.workspace.deployers.context import (
    Context,
    MissingPath,
    Pinned,
    from_git,
    mount_for,
    name_for,
    path_in_source,
)
from policycheck.engine.workspace.remote.addresses import chart_want, git_want
from policycheck.engine.workspace.remote.lock import Want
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


class _Settings(NamedTuple):
    """A source's settings for helm or kustomize, with those of its `.argocd-source` files."""

    value: Value
    own: Place
    overridden: Mapping[str, Place]
    files: list[str]
    """The files that would override them, whether they exist or not."""

    def place(self, key: str, *route: str | int) -> Place:
        holder = self.overridden.get(key, self.own)
        return holder._replace(route=(*holder.route, key, *route))

    def layer(self, value: Value, key: str, *route: str | int, is_computed: bool = False) -> Layer:
        place = self.place(key, *route)
        return Layer(value, place.manifest, place.route, mirrors_owner=not is_computed)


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
    pinned_at = Place(manifest, (*route, "targetRevision"))
    if text_at(source, "chart") or address.startswith("oci://"):
        repository = address if "://" in address else f"oci://{address}"
        want = chart_want(repository, text_at(source, "chart"), revision)
        origin = ChartOrigin(want, pinned_at if revision else None)
        helm = _settings(site, Place(manifest, route), source, "helm", None)
        written = map(str, items_at(helm.value, "valueFiles"))
        reads_chart = any(each != OWN_VALUES and not each.startswith("$") for each in written)
        mounted = mount_for(site, declared, Pinned(want, pinned_at)) if reads_chart else None
        install = _install(context, declared, helm, mounted)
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
    pinned = Pinned(git_want(address, revision), pinned_at)
    return from_git(context, declared, pinned, folder, in_folder)


def _settings(site: Site, at: Place, source: Value, tool: str, folder: str | None) -> _Settings:
    """Argo CD merges them key by key, and a file's replace the source's."""
    ends = () if folder is None else ("", f"-{metadata_text(at.manifest.value, 'name')}")
    files = [joined(folder or "", f".argocd-source{each}.yaml") for each in ends]
    value, overridden = dict(entries_at(source, tool)), dict[str, Place]()
    for override in (each for file in files for each in site.manifests(file)):
        value |= (own := entries_at(override.value, tool))
        overridden |= dict.fromkeys(own, Place(override, (tool,)))
    return _Settings(value, at._replace(route=(*at.route, tool)), overridden, files)


def _in_folder(
    context: Context, declared: Declaration, route: Route, source: Value, folder: str
) -> Target:
    site, manifest = context.site, declared.manifest
    assert manifest
    if "plugin" in source:
        return Unfollowed(site, declared, "it needs a plugin, which is never run")
    helm, kustomize = (
        _settings(site, Place(manifest, route), source, tool, folder)
        for tool in ("helm", "kustomize")
    )
    # Settings choose a tool, but Argo CD drops them if all are empty.
    is_directory = any(entries_at(source, "directory").values())
    wants_helm, wants_kustomize = (any(each.value.values()) for each in (helm, kustomize))
    is_overlay = kustomization_in(site, folder) and not is_directory
    is_chart = site.tree.is_file(joined(folder, CHART)) and not (is_directory or wants_kustomize)
    if is_chart and (wants_helm or not is_overlay):
        return ChartTarget(site, declared, folder, _install(context, declared, helm, folder))
    if is_overlay:
        options = kustomize.value
        if options.get("ignoreMissingComponents") is True:
            present = (
                e
                for e in items_at(options, "components")
                if site.tree.is_folder(joined(folder, str(e)))
            )
            options = options | {"components": list(present)}
        above = []
        for key, added in _additions(options).items():
            at = kustomize.place("commonLabels" if key == "labels" else key)
            above.append(Layer({key: added}, at.manifest, at.route[:-1]))
        return OverlayTarget(site, declared, folder, above, also_reads=lambda: kustomize.files)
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
    context: Context, declared: Declaration, settings: _Settings, folder: str | None
) -> Install:
    """`folder` is where the chart stands, if it does."""
    site, helm, manifest = context.site, settings.value, settings.own.manifest
    wants: list[Want] = []
    layers: list[Layer] = []
    files, faults = [], []
    is_complete = not helm.get("fileParameters") and "{{" not in str(helm.get("parameters"))
    for index, written in enumerate(map(str, items_at(helm, "valueFiles"))):
        path = _values_path(context, declared, written, folder, wants)
        if path is None:
            is_complete &= folder is None and written == OWN_VALUES
            continue
        found = [path] if site.tree.is_file(path) else _matching(site, path)
        files += found
        layers += (Layer(each.value, each) for one in found for each in site.manifests(one)[:1])
        if not found and helm.get("ignoreMissingValueFiles") is not True:
            faults.append(missing_values(settings.place("valueFiles", index), written))
    of_files = Values(layers, is_complete, (), faults)
    name = text_at(helm, "releaseName") or metadata_text(manifest.value, "name")
    release = "release" if "{{" in name else name[:53]
    return Install(
        release,
        lambda: _with_inline_values(of_files, settings),
        files,
        lambda: settings.files,
        with_crds=helm.get("skipCrds") is not True,
        with_schema=helm.get("skipSchemaValidation") is not True,
        api_versions=list(map(str, items_at(helm, "apiVersions"))),
        wants=wants,
    )


def _matching(site: Site, pattern: str) -> list[str]:
    if "*" not in pattern:
        return []
    mount = site.tree.mounts.over(pattern)
    paths = mount.under(mount.folder) if mount else site.tree.paths
    return [each for each in paths if fnmatchcase(each, pattern)]


def _values_path(
    context: Context, declared: Declaration, written: str, folder: str | None, wants: list[Want]
) -> str | None:
    """Return None for a file that is not at hand. Add the repository that has it to `wants`."""
    site, manifest = context.site, declared.manifest
    assert manifest
    if "://" in written or "{{" in written:
        return None
    if not written.startswith("$"):
        if folder is None:
            return None
        top = mount.folder if (mount := site.tree.mounts.over(folder)) else ""
        inner = joined(top, path_in_source(written))
        path = inner if written.startswith("/") else path_in_source(joined(folder, written))
        return path if is_under(path, top) else None
    name, _, path = written[1:].partition("/")
    for route, source in _sources_of(manifest.value):
        address, revision = text_at(source, "repoURL"), spelt(source.get("targetRevision"))
        if source.get("ref") != name:
            continue
        if context.is_this_repository(address, path_in_source(path), revision):
            return path_in_source(path)
        if want := git_want(address, revision):
            wants.append(want)
            pinned = Pinned(want, Place(manifest, (*route, "targetRevision")))
            if mounted := mount_for(site, declared, pinned):
                return joined(mounted, path_in_source(path))
    return None


def _with_inline_values(of_files: Values, settings: _Settings) -> Values:
    helm, layers, faults = settings.value, [*of_files.layers], [*of_files.faults]
    is_complete = of_files.is_complete
    if inline := entries_at(helm, "valuesObject"):
        layers.append(settings.layer(inline, "valuesObject"))
    elif type(inline := embedded_yaml(helm.get("values"))) is dict:
        layers.append(settings.layer(inline, "values", INTO_YAML))
    elif re.search(r"\$\{|<\w", text_at(helm, "values")):  # a tool may make it parse
        is_complete = False
    elif inline is not None and text_at(helm, "values").strip():
        faults.append(unreadable_values(settings.place("values")))
    for index, each in enumerate(items_at(helm, "parameters")):
        name, text = text_at(each, "name"), text_at(each, "value")
        is_complete &= "[" not in name and "$ARGOCD" not in text
        value = type(each) is dict and set_value(
            name, text, is_text=each.get("forceString") is True
        )
        if type(value) is dict:
            layers.append(settings.layer(value, "parameters", index, "value", is_computed=True))
    return Values(layers, is_complete, (), faults)
