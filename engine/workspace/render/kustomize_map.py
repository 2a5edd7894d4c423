"""Trace a value of kustomize's output to the patch, the setting or the base that put it there."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from posixpath import basename
from typing import Protocol

from policycheck.engine.documents.index import metadata_text
from policycheck.engine.documents.origins import Place, Rendered
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import (
    ABSENT,
    IntoYaml,
    Route,
    Value,
    entries_at,
    items_at,
    text_at,
    value_at,
)
from policycheck.engine.workspace.render.layers import (
    Layer,
    counterpart,
    find_any_case,
    is_like,
    leaves_of,
    spelt,
)
from policycheck.engine.workspace.render.overlays import Overlay
from policycheck.engine.workspace.render.patches import Patch
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.targets import whole_file

_GENERATORS = {"ConfigMap": "configMapGenerator.*", "Secret": "secretGenerator.*"}


class Variables(Protocol):
    """What a deployer fills in after the build."""

    @property
    def secrets(self) -> Collection[str]: ...

    def expand(self, text: str) -> str: ...

    def defined_at(self, text: str) -> Place | None:
        """Return where the variable is set that is all of a text."""


class Tracer:
    """What the maps of one build share."""

    def __init__(
        self,
        site: Site,
        overlay: Overlay,
        patches: Sequence[Patch],
        declared_at: Place,
        secrets: Callable[[], Collection[str]],
        variables: Variables | None,
    ) -> None:
        self.site, self.overlay, self.patches = site, overlay, patches
        self.declared_at, self._secrets, self.variables = declared_at, secrets, variables
        self.expand = variables.expand if variables else str

    @cached_property
    def secrets(self) -> Collection[str]:
        return {*self._secrets(), *(self.variables.secrets if self.variables else ())}


class KustomizeMap:
    """For the objects that a build made from one file."""

    def __init__(self, tracer: Tracer, base: Source) -> None:
        self._tracer, self._base, self._expand = tracer, base, tracer.expand

    @property
    def secrets(self) -> Collection[str]:
        return self._tracer.secrets

    def is_unknown(self, manifest: Manifest, route: Route) -> bool:
        return isinstance(self._base, Rendered) and self._base.map.is_unknown(manifest, route)

    def written_as(self, manifest: Manifest) -> Manifest | None:
        kind, name = text_at(manifest.value, "kind"), metadata_text(manifest.value, "name")
        namespace = metadata_text(manifest.value, "namespace")

        def likeness(other: Manifest) -> tuple[int, bool]:
            own = self._expand(metadata_text(other.value, "name"))
            return len(own) if own in name else -1, metadata_text(
                other.value, "namespace"
            ) == namespace

        manifests = self._tracer.site.manifests_in(self._base)
        return max(
            (e for e in manifests if text_at(e.value, "kind") == kind), key=likeness, default=None
        )

    def edited_at(self, manifest: Manifest, route: Route) -> Place:
        cut = next((at for at, step in enumerate(route) if isinstance(step, IntoYaml)), len(route))
        outer, inner = route[:cut], route[cut:]
        base = self.written_as(manifest)
        if base is None and (generated := self._generated(manifest.value, outer, inner)):
            is_added = outer[:2] in (("metadata", "labels"), ("metadata", "namespace"))
            added = self._settings_for(outer, value_at(manifest.value, outer)) if is_added else ()
            return next(iter(added), generated)
        place = self._traced(manifest.value, outer, base)
        if place.is_copy and self._is_patched_by(manifest.value, outer, base):
            place = place._replace(is_copy=False)
        return place._replace(route=(*place.route, *inner)) if inner and place.is_traced else place

    def _is_patched_by(self, built: Value, route: Route, base: Manifest | None) -> bool:
        """Whether a patch finds its place by this field, so that an edit may undo the patch."""
        forms = [built, base.value] if base else [built]
        patches = [each.content.value for each in self._tracer.patches if each.may_take(forms)]
        if route[:1] in (("apiVersion",), ("kind",)):
            return bool(patches)
        operations = (each for patch in patches if type(patch) is list for each in patch)
        return bool(route) and any(
            str(route[-1]) in text_at(e, "path").split("/") for e in operations
        )

    def _traced(self, built: Value, route: Route, base: Manifest | None) -> Place:
        forms = [built, base.value] if base else [built]
        patches = [each.content for each in self._tracer.patches if each.may_take(forms)]
        layers = [*patches, *([Layer(base.value, base)] if base else [])]
        value = value_at(built, route)
        found = [(layer, *self._within(layer, built, route)) for layer in layers]
        whole = [(layer, at) for layer, at, depth in found if depth == len(route)]

        if value is ABSENT:
            for layer, at in whole:  # a patch removes it, or the base has a null
                return layer.place(at)
        elif type(value) not in (dict, list):
            for layer, at in whole:
                if is_like(written := value_at(layer.value, at), value, self._expand):
                    return self._copied(layer, at, written)
        may_be_set = value is not ABSENT and not (whole and type(value) in (dict, list))
        if may_be_set and (setting := next(self._settings_for(route, value), None)):
            return setting
        if may_be_set and type(value) not in (dict, list):
            for layer, _ in self._tracer.overlay.layers:
                for at, each in find_any_case(layer.value, "replacements.*"):
                    if str(route[-1]) in str(each) or "path" in entries_at(each):
                        return layer.place(at)
        is_unexplained = base is None and all(depth < 2 for _, _, depth in found)
        if is_unexplained and (pin := self._pin_of(built)):
            return pin
        if not found:
            return self._tracer.declared_at
        # What is missing, or is a whole mapping, is the base's unless a patch brought it.
        layer, at, _ = max(reversed(found), key=lambda each: each[2])
        return layer.place(at)

    def _pin_of(self, built: Value) -> Place | None:
        """kustomize does not say which of its helmCharts made an object, but most objects do."""
        mounts, folders = self._tracer.site.tree.mounts, list(self._tracer.overlay.stored_charts)
        named = [each for each in folders if basename(each) in str(entries_at(built, "metadata"))]
        folder = max(named or folders, key=lambda each: len(basename(each)), default=None)
        mount = mounts.over(folder) if folder and (named or len(folders) == 1) else None
        return mount.named_at._replace(is_traced=False) if mount else None

    def _copied(self, layer: Layer, route: Route, written: Value) -> Place:
        variables = self._tracer.variables
        if variables and type(written) is str and self._expand(written) != written:
            return variables.defined_at(written) or layer.place(route)
        return layer.place(route)._replace(is_copy=not layer.at)

    def _within(self, layer: Layer, built: Value, route: Route) -> tuple[Route, int]:
        """Return the route in a patch or a base, and how many steps of `route` it stands for."""
        if type(layer.value) is not list:
            at = counterpart(layer.value, built, route, self._expand)
            return at, len(at)
        best: tuple[Route, int] = ((), 0)
        for index, operation in enumerate(layer.value):
            steps = [
                e.replace("~1", "/").replace("~0", "~")
                for e in text_at(operation, "path").split("/")[1:]
            ]
            depth = len(steps)
            fits = all(
                type(ours) is int or ours == theirs
                for ours, theirs in zip(route, steps, strict=False)
            )
            if not steps or depth > len(route) or not fits:
                continue
            written, there = value_at(operation, ("value",)), value_at(built, route[:depth])
            if written is ABSENT:
                at = (index, "path")
                best = max(best, (at, depth * (there is ABSENT)), key=lambda each: each[1])
            elif any(is_like(e, value_at(there, r), self._expand) for r, e in leaves_of(written)):
                rest = counterpart(written, there, route[depth:], self._expand)
                best = max(
                    ((index, "value", *rest), depth + len(rest)), best, key=lambda each: each[1]
                )
        return best

    def _settings_for(self, route: Route, value: Value) -> Iterator[Place]:
        """Yield the settings, such as commonLabels or images, that may have written a value."""
        changes = self._tracer.site.knowledge("kustomizeChanges")
        leaves = [((*route, *at), spelt(each)) for at, each in leaves_of(value)]
        for layer, _ in self._tracer.overlay.layers:
            keys = [
                key
                for key, fields in changes.items()
                if any(f in at for at, _ in leaves for f in fields)
            ]
            written = [
                ((*start, *at), spelt(each))
                for key in (*keys, "helmCharts.*.valuesInline")
                for start, setting in find_any_case(layer.value, key)
                for at, each in leaves_of(setting)
            ]
            for at, text in reversed(written):
                if text and any(_may_give(at, text, *leaf) for leaf in leaves):
                    yield layer.place(at)
        for path, use in self._tracer.overlay.uses.items():
            for each in self._tracer.site.manifests(path) if use == "values" else ():
                texts, names = {built for _, built in leaves}, {at[-1:] for at, _ in leaves}
                alike = [at for at, text in leaves_of(each.value) if spelt(text) in texts]
                alike.sort(key=lambda at: at[-1:] not in names)
                yield from (Place(each, at) for at in alike)

    def _generated(self, built: Value, route: Route, inner: Route) -> Place | None:
        name, key = metadata_text(built, "name"), str(route[1]) if len(route) == 2 else None
        generators = [
            (layer, folder, at, each)
            for layer, folder in self._tracer.overlay.layers
            for at, each in find_any_case(layer.value, _GENERATORS.get(text_at(built, "kind"), "-"))
            if text_at(each, "name") in name
        ]
        generators.sort(key=lambda each: -len(text_at(each[3], "name")))
        for layer, folder, at, generator in generators if key else ():
            for index, literal in enumerate(items_at(generator, "literals")):
                if str(literal).partition("=")[0] == key:
                    return layer.place((*at, "literals", index))
            for index, file in enumerate(map(str, items_at(generator, "files"))):
                if key == file.partition("=")[0].rpartition("/")[2]:
                    path = joined(folder, file.rpartition("=")[2])
                    if inner and path in self._tracer.overlay.uses:
                        return Place(whole_file(self._tracer.site, path), inner[1:])
                    return layer.place((*at, "files", index))
        return generators[0][0].place(generators[0][2]) if generators else None


def _may_give(setting: Route, written: str, route: Route, built: str) -> bool:
    """A label is copied under its key. A prefix, a tag or a new name is part of what it gives."""
    if any("label" in str(step).lower() or "nnotation" in str(step) for step in setting[:-1]):
        return setting[-1] == route[-1] and written == built
    if "valuesInline" in setting:
        return written == built
    return setting[-1] != "name" and written in built
