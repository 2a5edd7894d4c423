"""The patches of an overlay, and which objects each may be for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.regex import search
from policycheck.engine.documents.index import group_of, metadata_text
from policycheck.engine.documents.values import embedded_yaml
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import ABSENT, INTO_YAML, Route, Value, text_at
from policycheck.engine.workspace.render.layers import Layer, find_any_case, setting
from policycheck.engine.workspace.render.overlays import Overlay
from policycheck.engine.workspace.site import Site

_LISTS = ("patches.*", "patchesStrategicMerge.*", "patchesJson6902.*")


class Patch(NamedTuple):
    content: Layer
    """A partial object, or a list of operations."""
    target: Value
    """The selector beside it, if there is one."""
    listed_in: Layer
    route: Route

    def may_take(self, objects: Sequence[Value]) -> bool:
        """`objects` are one object's forms, before and after a build. Labels are not compared."""
        if not self.target:
            kind, name = (
                text_at(self.content.value, "kind"),
                metadata_text(self.content.value, "name"),
            )
            return any(
                text_at(each, "kind") == kind and _may_be_named(metadata_text(each, "name"), name)
                for each in objects
            )
        return any(
            _fits(self.target, "kind", text_at(each, "kind"))
            and _fits(self.target, "group", group_of(text_at(each, "apiVersion")))
            and _fits(self.target, "name", metadata_text(each, "name"))
            for each in objects
        )


def patches_of(site: Site, overlay: Overlay) -> Iterator[Patch]:
    """Yield them in the order in which they have the last word."""
    for layer, folder in overlay.layers:
        entries = [found for path in _LISTS for found in find_any_case(layer.value, path)]
        for route, entry in reversed(entries):
            target = setting(entry, "target")
            name = entry if type(entry) is str else setting(entry, "path")
            if type(name) is str and (path := joined(folder, name)) in overlay.uses:
                for each in site.manifests(path):
                    yield Patch(Layer(each.value, each), target, layer, route)
                continue
            inner = route if type(entry) is str else (*route, "patch")
            value = embedded_yaml(entry if type(entry) is str else setting(entry, "patch"))
            if value is not ABSENT:
                yield Patch(
                    Layer(value, layer.owner, (*layer.at, *inner, INTO_YAML)), target, layer, route
                )


def _may_be_named(one: str, other: str) -> bool:
    """A layer between the two may have added a prefix or a suffix."""
    return one in other


def _fits(target: Value, key: str, text: str) -> bool:
    pattern = setting(target, key)
    try:
        return not pattern or pattern == text or search((f"^(?:{pattern})$", text))
    except CelError:
        return True
