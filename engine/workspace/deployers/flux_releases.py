"""Flux's HelmReleases."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import INTO_YAML, Value, entries_at, items_at, text_at
from policycheck.engine.workspace.deployers.context import (
    Context,
    MissingPath,
    from_git,
    name_for,
    path_in_source,
)
from policycheck.engine.workspace.deployers.flux import FLUX, data_of, set_of
from policycheck.engine.workspace.deployers.flux_sources import (
    SOURCES,
    git_source,
    locate_in_source,
    nearest_named,
)
from policycheck.engine.workspace.remote.addresses import chart_want
from policycheck.engine.workspace.render.charts import CHART
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.installs import (
    Install,
    Values,
    missing_values,
    set_value,
    unreadable_values,
)
from policycheck.engine.workspace.render.layers import Layer, leaves_of, spelt
from policycheck.engine.workspace.render.stored_charts import ChartOrigin, StoredChartTarget
from policycheck.engine.workspace.targets import Declaration, Target, Unfollowed

RELEASE = ("helm.toolkit.fluxcd.io", "HelmRelease")


def release(
    context: Context, manifest: Manifest, file: str, parent: Target | None
) -> Iterator[Target]:
    site, spec = context.site, entries_at(manifest.value, "spec")
    if not (spec.get("chart") or spec.get("chartRef")):
        return  # a patch of one
    set_name = set_of(context, manifest, file, parent)
    own_namespace = (
        metadata_text(manifest.value, "namespace") or manifest.document.source.destination.namespace
    )
    route = ("spec", "chartRef") if spec.get("chartRef") else ("spec", "chart", "spec", "chart")
    namespace = text_at(spec, "targetNamespace") or own_namespace
    placeholders = ("braced",) if "${" in manifest.document.text else ()
    declared = Declaration(
        name_for(manifest, set_name),
        file,
        set_name,
        manifest,
        route,
        parent,
        FLUX,
        namespace,
        placeholders,
    )

    chart = entries_at(spec, "chart", "spec")
    if text_at(spec, "chartRef", "kind") == "HelmChart":
        named = nearest_named(
            context, SOURCES, "HelmChart", text_at(spec, "chartRef", "name"), file
        )
        chart = entries_at(named.value, "spec") if named else {}
    reference, path = chart.get("sourceRef"), path_in_source(text_at(chart, "chart"))
    if text_at(reference, "kind") == "HelmRepository" or not chart:
        if chart.get("valuesFiles"):
            declared = replace(declared, caveat="its chart's valuesFiles are not applied")
        install = _install(context, declared, {})
        yield StoredChartTarget(site, declared, partial(_origin, context, declared, chart), install)
        return

    def in_folder(own: Declaration, folder: str) -> Target:
        top = folder.removesuffix(path) if own.wants else ""
        return ChartTarget(site, own, folder, _install(context, own, chart, top))

    located = locate_in_source(context, reference, path, file)
    if path.endswith(".tgz"):
        yield Unfollowed(
            site, declared, "its chart is an archive in a source, which is not followed"
        )
    elif located is None:
        yield from_git(context, declared, git_source(context, reference, file), path, in_folder)
    elif located.address or not site.tree.is_file(joined(located.path, CHART)):
        yield MissingPath(context, declared, joined(located.path, CHART), located.address)
    else:
        yield in_folder(declared, located.path)


def _origin(context: Context, declared: Declaration, chart: Value) -> ChartOrigin:
    """`chart` is empty for a release that names an OCIRepository."""
    manifest = declared.manifest
    assert manifest
    reference = entries_at(chart, "sourceRef") or entries_at(manifest.value, "spec", "chartRef")
    kind, name, namespace = (text_at(reference, key) for key in ("kind", "name", "namespace"))
    source = context.deployed(kind, name, declared, namespace=namespace, is_final=True)
    source = source or nearest_named(context, SOURCES, kind, name, declared.file)
    if source is None:
        return ChartOrigin(None)
    address = text_at(source.value, "spec", "url")
    files = [context.site.tree.path_of(source.document.source.name)]
    if chart:
        version, route = spelt(chart.get("version")), ("spec", "chart", "spec", "version")
        pinned_at = Place(manifest, route) if text_at(manifest.value, *route) else None
        return ChartOrigin(chart_want(address, text_at(chart, "chart"), version), pinned_at, files)
    written = entries_at(source.value, "spec", "ref")
    key = next((each for each in ("digest", "semver", "tag") if written.get(each)), "")
    version = spelt(written.get(key)).rpartition("@")[2].removesuffix("latest")
    pinned_at = Place(source, ("spec", "ref", key)) if key else None
    return ChartOrigin(chart_want(address, "", version), pinned_at, files)


def _install(context: Context, declared: Declaration, chart: Value, top: str = "") -> Install:
    """`top` is the folder in which the chart's source stands."""
    manifest = declared.manifest
    assert manifest
    spec = entries_at(manifest.value, "spec")
    name = "-".join(
        filter(None, (text_at(spec, "targetNamespace"), metadata_text(manifest.value, "name")))
    )
    files = [joined(top, path_in_source(str(each))) for each in items_at(chart, "valuesFiles")]
    sources = [
        (text_at(each, "kind"), text_at(each, "name")) for each in items_at(spec, "valuesFrom")
    ]
    return Install(
        release=text_at(spec, "releaseName") or name[:53].rstrip("-."),
        values=lambda: _values(
            context, declared, files, chart.get("ignoreMissingValuesFiles") is True
        ),
        values_files=[path for path in files if context.site.tree.is_file(path)],
        also_reads=lambda: {path for source in sources for path in context.files_defining(*source)},
        post_renderers=[
            Layer(each["kustomize"], manifest, ("spec", "postRenderers", index, "kustomize"))
            for index, each in enumerate(items_at(spec, "postRenderers"))
            if entries_at(each, "kustomize")
        ],
        with_crds=text_at(spec, "install", "crds") != "Skip",
        with_own_values=not files,
        with_schema=entries_at(spec, "install").get("disableSchemaValidation") is not True,
    )


def _values(context: Context, declared: Declaration, files: list[str], may_lack: bool) -> Values:
    site, manifest = context.site, declared.manifest
    assert manifest
    layers = [Layer(each.value, each) for path in files for each in site.manifests(path)[:1]]
    faults = [
        missing_values(Place(manifest, ("spec", "chart", "spec", "valuesFiles", index)), path)
        for index, path in enumerate(files)
        if not (may_lack or site.tree.is_file(path))
    ]
    hidden: list[str] = []
    set_last: list[Layer] = []
    is_complete = not declared.caveat
    for index, each in enumerate(items_at(manifest.value, "spec", "valuesFrom")):
        kind, name, key = text_at(each, "kind"), text_at(each, "name"), text_at(each, "valuesKey")
        holder = context.deployed(kind, name, declared, is_final=True)
        found = [
            entry[1:]
            for entry in (data_of(holder) if holder else ())
            if entry[0] == (key or "values.yaml")
        ]
        text, route = found[-1] if found else (None, ())
        if holder and not found and each.get("optional") is not True:
            place = Place(manifest, ("spec", "valuesFrom", index, "name"))
            faults.append(
                missing_values(place, f"the key {key or 'values.yaml'} of the {kind} {name}")
            )
        if holder is None or text is None:
            is_complete = False
            continue
        if path := text_at(each, "targetPath"):
            layer = Layer(set_value(path, text), holder, route, mirrors_owner=False)
            set_last.append(layer)
        else:
            value = embedded_yaml(text)
            if value is not None and type(value) is not dict and "${" not in text:
                faults.append(unreadable_values(Place(holder, route)))
            is_plain = route[0] == "stringData" or not secrets.is_secret(holder.value)
            at = (*route, INTO_YAML) if is_plain else route
            layers.append(
                layer := Layer(value if type(value) is dict else {}, holder, at, is_plain)
            )
        if secrets.is_secret(holder.value):
            hidden += (spelt(leaf) for _, leaf in leaves_of(layer.value) if type(leaf) is not bool)
    layers.append(Layer(entries_at(manifest.value, "spec", "values"), manifest, ("spec", "values")))
    return Values([*layers, *set_last], is_complete, secrets.spellings_of(hidden), faults)
