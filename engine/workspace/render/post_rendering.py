"""Apply a release's kustomize post-renderers to what helm printed."""

import json
from collections.abc import Sequence
from dataclasses import replace

from policycheck.engine.documents import secrets
from policycheck.engine.documents.origins import Rendered
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.workspace.model import Entry, Role
from policycheck.engine.workspace.render.kustomize import by_origin, kustomize_command
from policycheck.engine.workspace.render.kustomize_map import KustomizeMap, Tracer
from policycheck.engine.workspace.render.layers import Layer, find_any_case
from policycheck.engine.workspace.render.overlays import Overlay
from policycheck.engine.workspace.render.patches import patches_of
from policycheck.engine.workspace.render.programs import Job
from policycheck.engine.workspace.render.wiring import CANNOT_BE_RENDERED, unused_patches
from policycheck.engine.workspace.targets import Contents, Target


def post_rendered(target: Target, entries: Sequence[Entry], layers: Sequence[Layer]) -> Contents:
    site, command = target.site, kustomize_command(target.site)
    as_they_are = [replace(each, role=Role.UNBUILT, may_change=lambda _: None) for each in entries]
    if command is None:
        reason = "install kustomize to apply its post-renderers"
        return Contents(as_they_are, unchecked=[reason])
    if not entries:
        return Contents()
    by_file = {f"{number}.yaml": each for number, each in enumerate(entries)}
    hidden = {
        text for e in entries if isinstance(e.source, Rendered) for text in e.source.map.secrets
    }
    files = {f"0/{name}": each.source.text.encode() for name, each in by_file.items()}
    for number, layer in enumerate(layers):
        resources = [f"../{number - 1}"] if number else list(by_file)
        value = {
            "resources": resources,
            "buildMetadata": ["originAnnotations"],
            **_inert(layer.value),
        }
        files[f"{number}/kustomization.yaml"] = json.dumps(value).encode()
    top = str(len(layers) - 1)
    output = site.builder.output(Job([*command, f"./{top}"], files))
    if output.limit:
        return Contents(as_they_are, unchecked=[output.limit])
    if output.complaint is not None:
        said = f"kustomize says: {secrets.safe_complaint(output.complaint, hidden)}"
        place = layers[0].place()
        finding = Finding("render/failed", "error", CANNOT_BE_RENDERED, place.route, said)
        return Contents(as_they_are, [target.fault(finding, place.manifest)])

    overlay = Overlay(layers=[(layer, "") for layer in reversed(layers)])
    patches = list(patches_of(site, overlay))
    tracer = Tracer(site, overlay, patches, target.declared_at, lambda: hidden, None)
    patched = []
    for path, documents in by_origin(output.text, top).items():
        entry = by_file.get(path.removeprefix("0/"), entries[0])
        before = entry.source
        source_map = KustomizeMap(tracer, before)
        source = Rendered(
            before.name, "---\n".join(documents), before.place, before.destination, source_map
        )
        patched.append(replace(entry, source=source))
    sources = [each.source for each in patched]
    return Contents(patched, list(unused_patches(target, overlay, patches, sources)))


def _inert(settings: Value) -> Value:
    """Keep only what names no file."""
    patches = (each for _, each in find_any_case(settings, "patches.*") if type(each) is dict)
    return {
        "patches": [
            {key: each[key] for key in ("patch", "target") if key in each} for each in patches
        ],
        "images": [each for _, each in find_any_case(settings, "images.*")],
    }
