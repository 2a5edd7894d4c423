"""Read the graph of kustomizations, to know what a build needs and whether it is safe to run."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from posixpath import dirname
from typing import NamedTuple

from policycheck.engine.documents.index import manifests_of, metadata_text
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import is_under, joined
from policycheck.engine.model.route import Route, Value, text_at
from policycheck.engine.model.traits import trait
from policycheck.engine.workspace.remote.addresses import chart_want, kustomize_want
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.mounts import folder_for
from policycheck.engine.workspace.render.charts import CHART, StoredChart
from policycheck.engine.workspace.render.layers import Layer, find_any_case, leaves_of, setting
from policycheck.engine.workspace.site import Site

KUSTOMIZATION, RESOURCE, COMPONENT, PATCH = "kustomization", "resource", "component", "patch"
DATA, SECRET, PLUGIN, VALUES, IN_CHART = "data", "secret", "plugin", "values", "chart"

_ADDRESS = re.compile(r"(?i)[a-z][\w+.-]*://|git::|gh:|[\w.-]+@[\w.-]+[:/]")
_MAY_BE_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+)*\.[a-z]{2,}[/:][^/]+/|.*\?(ref|version)=")
_IS_INLINE = re.compile(r"\n|: |^\s*[\[{]")
_DEEPEST = 100


class Reference(NamedTuple):
    layer: Layer
    route: Route
    written: str
    path: str
    use: str


@dataclass
class Overlay:
    """A kustomization with all that it reaches."""

    layers: list[tuple[Layer, str]] = field(default_factory=list)
    """Each kustomization with its folder, the outermost first."""
    uses: dict[str, str] = field(default_factory=dict)
    """Each file, with what it is for."""
    references: list[Reference] = field(default_factory=list)
    missing: list[Reference] = field(default_factory=list)
    remote: list[str] = field(default_factory=list)
    """What only the network can give."""
    wants: list[Want] = field(default_factory=list)
    """What it takes from the store, or would."""
    stored: list[Reference] = field(default_factory=list)
    """The remote entries that the store has, each with the path at which it stands."""
    obstacles: list[str] = field(default_factory=list)
    """Why it must not be built."""
    charts: list[str] = field(default_factory=list)
    stored_charts: dict[str, StoredChart] = field(default_factory=dict)
    """By the folders in which kustomize looks for them."""
    has_charts: bool = False


def kustomization_in(site: Site, folder: str) -> str | None:
    paths = (joined(folder, name) for name in trait("kustomizationNames"))
    return next((path for path in paths if is_kustomization(site, path)), None)


def is_kustomization(site: Site, path: str) -> bool:
    """Flux's Kustomization, or any other object, may go by the same file name."""
    if not site.tree.is_file(path):
        return False
    manifests = site.manifests(path)
    return not any(type(each.value) is dict and "spec" in each.value for each in manifests)


def layer_of(site: Site, path: str) -> Layer | None:
    """Return a kustomization, unless it does not parse."""
    manifests = site.manifests(path)
    return Layer(manifests[0].value, manifests[0]) if manifests else None


def references_in(
    layer: Layer, folder: str, reads: Mapping[str, Sequence[str]]
) -> Iterator[Reference]:
    keys = {key.casefold() for key in layer.value} if type(layer.value) is dict else set()
    for use, paths in reads.items():
        present = (path for path in paths if path.partition(".")[0].casefold() in keys)
        for route, written in (found for e in present for found in find_any_case(layer.value, e)):
            if type(written) is str and written:
                name = written.rpartition("=")[2] if "files" in str(route).lower() else written
                is_keyed = use in (DATA, SECRET) and "=" in written
                yield Reference(
                    layer, route, written, joined(folder, name if is_keyed else written), use
                )


def references_of(site: Site, path: str) -> list[Reference]:
    """Return what a kustomization file lists."""
    if (layer := layer_of(site, path)) is None:
        return []
    if (source := layer.owner.document.source) not in site.references:
        site.references[source] = list(references_in(layer, dirname(path), trait("kustomizeReads")))
    return site.references[source]


def read_overlay(site: Site, folder: str, above: Sequence[Layer] = ()) -> Overlay:
    """`above` is what a deployer adds to the folder's kustomization, or writes in its place."""
    reader = _Reader(site)
    for layer in above:
        reader.add_layer(layer, folder, references_in(layer, folder, trait("kustomizeReads")))
    if file := kustomization_in(site, folder):
        reader.add_kustomization(file)
    return reader.overlay


class _Reader:
    def __init__(self, site: Site) -> None:
        self._site, self._tree, self.overlay = site, site.tree, Overlay()
        self._depth = 0

    def add_kustomization(self, file: str, as_plugins: bool = False) -> None:
        if file in self.overlay.uses:
            return
        self.overlay.uses[file] = KUSTOMIZATION
        if self._depth > _DEEPEST:
            self.overlay.obstacles.append(f"its bases are nested more than {_DEEPEST} deep")
        elif layer := layer_of(self._site, file):
            self._depth += 1
            self.add_layer(layer, dirname(file), references_of(self._site, file), as_plugins)
            self._depth -= 1

    def add_layer(
        self, layer: Layer, folder: str, references: Iterable[Reference], as_plugins: bool = False
    ) -> None:
        self.overlay.layers.append((layer, folder))
        keys = {key.casefold() for key in layer.value} if type(layer.value) is dict else set()
        if as_plugins and not keys <= {"apiversion", "kind", "resources", "metadata"}:
            self.overlay.obstacles.append("it builds the settings of a plugin")
        for reference in references:
            self._add(reference._replace(use=PLUGIN) if as_plugins else reference, folder)
        if setting(layer.value, "helmChartInflationGenerator"):
            self.overlay.obstacles.append("it uses helmChartInflationGenerator; use helmCharts")
        for route, chart in find_any_case(layer.value, "helmCharts.*"):
            self._add_chart(chart, layer, route, folder)

    def _add(self, reference: Reference, folder: str) -> None:
        path, use, overlay = reference.path, reference.use, self.overlay
        if _IS_INLINE.search(reference.written) and use in (PATCH, PLUGIN):
            if use == PLUGIN:
                self._add_plugins(
                    list(manifests_of(Source("", reference.written))), reference, folder
                )
            if not _ADDRESS.match(reference.written):
                return
        is_located = reference in overlay.stored
        if _ADDRESS.search(reference.written) and not is_located:
            self._add_remote(reference, folder)
        elif self._tree.real(path) is None:
            overlay.obstacles.append(f"it reads {reference.written}, outside the repository")
        elif self._tree.is_file(path):
            overlay.references.append(reference)
            is_new_plugin = use == PLUGIN and overlay.uses.get(path) != PLUGIN
            if use in (RESOURCE, PLUGIN) or path not in overlay.uses:
                overlay.uses[path] = use
            if is_new_plugin:
                self._add_plugins(self._site.manifests(path), reference, folder)
        elif use in (RESOURCE, COMPONENT, PLUGIN) and (file := kustomization_in(self._site, path)):
            overlay.references.append(reference)
            if use == PLUGIN and file in overlay.uses:
                overlay.obstacles.append("it builds the settings of a plugin")
            self.add_kustomization(file, as_plugins=use == PLUGIN)
        elif (
            _MAY_BE_ADDRESS.match(reference.written)
            and use in (RESOURCE, COMPONENT)
            and not is_located
        ):
            self._add_remote(reference, folder)
        elif any(
            is_under(path, each) and not self._tree.under(each) for each in self._tree.submodules
        ):
            overlay.obstacles.append("it reads a submodule that is not checked out")
        elif (mount := self._tree.mounts.over(path)) and (why := mount.why_not_stored(path)):
            overlay.obstacles.append(f"it reads {mount.inner(path)}, which {why}")
        elif "{{" in reference.written or "${" in reference.written:
            overlay.obstacles.append("it is a template, which another tool fills in")
        else:
            overlay.missing.append(reference)

    def _add_remote(self, reference: Reference, folder: str) -> None:
        want, inner = kustomize_want(reference.written)
        is_rewritable = (
            reference.use != PLUGIN and text_at(reference.layer.value, "apiVersion") != "builtin"
        )
        mounted = self._mounted(want if is_rewritable else None, reference.layer, reference.route)
        if mounted is None:
            self.overlay.remote.append(reference.written)
        else:
            self.overlay.stored.append(reference._replace(path=joined(mounted, inner)))
            self._add(self.overlay.stored[-1], folder)

    def _mounted(
        self, want: Want | None, layer: Layer, route: Route, folder: str = ""
    ) -> str | None:
        if want is None:
            return None
        self.overlay.wants.append(want)
        source = layer.owner.document.source
        file = source.place if self._tree.is_file(source.place) else self._tree.path_of(source.name)
        owner = (metadata_text(layer.owner.value, key) for key in ("namespace", "name"))
        folder = folder or folder_for(want, source.place, *owner, route)
        return self._site.mount(want, file, layer.place(route), folder)

    def _add_plugins(self, settings: list[Manifest], reference: Reference, folder: str) -> None:
        if not settings:
            self.overlay.obstacles.append("the settings of one of its plugins cannot be read")
        for each in settings:
            is_helm = text_at(each.value, "kind").startswith("Helm")
            if text_at(each.value, "apiVersion") != "builtin" or is_helm:
                self.overlay.obstacles.append("it needs a plugin, which is never run")
                continue
            is_inline = not each.document.source.name
            at = (*reference.layer.at, *reference.route)
            layer = (
                Layer(each.value, reference.layer.owner, at, False)
                if is_inline
                else Layer(each.value, each)
            )
            for inner in references_in(layer, folder, trait("kustomizePluginReads")):
                self._add(inner, folder)

    def _add_chart(self, chart: Value, layer: Layer, route: Route, folder: str) -> None:
        self.overlay.has_charts = True
        flags = (
            {k: v for k, v in chart.items() if k != "valuesInline"} if type(chart) is dict else {}
        )
        homes = [str(home) for _, home in find_any_case(layer.value, "helmGlobals.chartHome")]
        names = [str(name) for _, name in find_any_case(chart, "name")]
        if any(str(text).startswith("-") for _, text in leaves_of(flags)) or len(homes + names) > 2:
            self.overlay.obstacles.append("one of its helmCharts would pass options to helm")
            return
        home, name = joined(folder, "".join(homes) or "charts"), "".join(names)
        version = setting(chart, "version")
        is_pulled = version and setting(chart, "repo")
        path = joined(home, f"{name}-{version}/{name}" if is_pulled else name)
        if self._tree.real(path) is None or self._tree.real(home) is None:
            self.overlay.obstacles.append(f"it reads the chart {name}, outside the repository")
            return
        mount = self._tree.mounts.over(path)
        if (mount and mount.folder == path) or not self._tree.is_folder(path):
            want = chart_want(str(setting(chart, "repo") or ""), name, str(version or ""))
            at = (*route, "version" if version else "name")
            file = self._site.store.find(want) if want else None
            if self._mounted(want, layer, at, path) and want and file:
                self.overlay.stored_charts[path] = StoredChart(want, file)
                return
        if self._tree.is_file(joined(path, CHART)):
            self.overlay.charts.append(path)
            files = self._tree.files_in(path, with_ignored=True)
            self.overlay.uses.update({e: IN_CHART for e in files if e not in self.overlay.uses})
        else:
            self.overlay.remote.append(f"the chart {name}")
