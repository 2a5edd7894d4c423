"""The overlays and charts that nothing includes, each as a target of its own."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from posixpath import basename, dirname

from policycheck.engine.documents.files import read_source
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import text_at
from policycheck.engine.model.traits import trait
from policycheck.engine.workspace.deployers.context import Context
from policycheck.engine.workspace.deployers.instructions import Instructions
from policycheck.engine.workspace.render.charts import CHART, OWN_VALUES
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.installs import Install, Values
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.render.layers import Layer
from policycheck.engine.workspace.render.overlays import is_kustomization, layer_of, references_of
from policycheck.engine.workspace.targets import Declaration, Target


class Roots:
    def __init__(self, context: Context, passed_over: Collection[str]) -> None:
        """The files that are `passed_over` are known to be deployed."""
        self.site, self.context, self._passed_over = context.site, context, passed_over
        self._instructions = Instructions(self.site)

    def among_unread(self, is_read: Callable[[str], bool]) -> list[Target]:
        site = self.site
        unread = [path for path in self.kustomizations if not is_read(path)]
        included = {
            site.tree.real(reference.path)
            for path in unread  # whatever the others include is read as well
            for reference in references_of(site, path)
        }
        own = (
            path for path in unread if dirname(path) not in included and not self.is_component(path)
        )
        roots: list[Target] = [self.overlay(path) for path in own]
        for path in self._named(CHART):
            above = dirname(dirname(path))
            if not (
                basename(above) == "charts" and site.tree.is_file(joined(dirname(above), CHART))
            ):
                roots += self._chart_variants(path)
        return roots

    @cached_property
    def kustomizations(self) -> list[str]:
        named = self._named(*trait("kustomizationNames"))
        by_folder = {dirname(p): p for p in reversed(named) if is_kustomization(self.site, p)}
        return sorted(by_folder.values())

    def _named(self, *names: str) -> list[str]:
        site = self.site
        paths = (
            path for path in site.tree.paths if path.endswith(names) and basename(path) in names
        )
        return [
            path
            for path in paths
            if path not in self._passed_over
            and not (site.is_excluded(path) or site.is_set_aside(path) or site.is_fixture(path))
            and site.tree.is_file(path)
            and site.tree.real(dirname(path)) == dirname(path)
        ]

    def is_component(self, path: str) -> bool:
        layer = layer_of(self.site, path)
        return layer is not None and text_at(layer.value, "kind") == "Component"

    def overlay(self, path: str) -> Target:
        declared = Declaration(f"overlay {dirname(path) or '.'}", path, self.context.set_for(path))
        return OverlayTarget(self.site, declared, dirname(path))

    def _chart_variants(self, path: str) -> Iterator[Target]:
        site, folder = self.site, dirname(path)
        declared = Declaration(
            f"chart {folder or '.'}", path, self.context.set_for(path), deployer="helm"
        )
        if site.values:
            paths = [site.tree.path_of(name) for name in site.values]
            own = [each for each in paths if site.tree.is_file(each)]
            sources = (
                site.tree.source(p) if p in own else read_source(n)
                for p, n in zip(paths, site.values, strict=True)
                if p in own or not site.is_past or site.tree.real(p) is None
            )
            layers = [
                Layer(each.value, each) for source in sources for each in manifests_of(source)
            ]
            yield ChartTarget(
                site, declared, folder, Install(values=lambda: Values(layers), values_files=own)
            )
            return
        has_values = site.tree.is_file(joined(folder, OWN_VALUES))
        instructions = [] if has_values else self._instructions.for_chart(folder)
        for each in instructions:
            variant = replace(
                declared,
                name=f"{declared.name} with {', '.join(each.files)}",
                set_name=self.context.set_for(*reversed(each.files)),
                placeholders=("braced", "bare"),
            )
            install = Install(values=partial(each.values, site), values_files=each.files)
            yield ChartTarget(site, variant, folder, install)
        if not instructions:
            required = partial(self._instructions.required_values, folder)
            yield ChartTarget(site, declared, folder, Install(values=required))
        for file in site.tree.files_in(folder):
            name = file[len(folder) :].lstrip("/")
            if any(fnmatchcase(name, each) for each in site.knowledge("chartValuesFiles")):
                written = [Layer(each.value, each) for each in site.manifests(file)]
                values = Values(written, is_complete=bool(written))
                variant = replace(
                    declared,
                    name=f"{declared.name} with {name}",
                    set_name=self.context.set_for(file),
                )
                yield ChartTarget(
                    site,
                    variant,
                    folder,
                    Install(values=partial(replace, values), values_files=[file]),
                )
