"""How a chart is installed: its release, and its values."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from policycheck.engine.documents.origins import Place
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Value
from policycheck.engine.workspace.render.layers import Layer
from policycheck.engine.workspace.render.wiring import CANNOT_BE_RENDERED


@dataclass(frozen=True)
class Values:
    layers: Sequence[Layer] = ()
    """In the order in which they are merged."""
    is_complete: bool = True
    """If not, the cluster holds some that the repository lacks."""
    secrets: Collection[str] = ()
    faults: Sequence[tuple[Manifest, Finding]] = ()
    """Why the deployer cannot put them together."""


def missing_values(place: Place, name: str) -> tuple[Manifest, Finding]:
    advice = "Restore it, or remove this entry."
    return place.manifest, Finding(
        "target/missing-file", "error", f"{name} does not exist", place.route, advice
    )


def unreadable_values(place: Place) -> tuple[Manifest, Finding]:
    advice = "Its values must be YAML that holds a mapping."
    return place.manifest, Finding(
        "render/failed", "error", CANNOT_BE_RENDERED, place.route, advice
    )


@dataclass(frozen=True)
class Install:
    """How a chart is installed."""

    release: str = "release"
    values: Callable[[], Values] = Values
    values_files: Collection[str] = ()
    also_reads: Callable[[], Collection[str]] = tuple
    post_renderers: Sequence[Layer] = ()
    with_crds: bool = True
    with_own_values: bool = True
    with_schema: bool = True
    api_versions: Sequence[str] = ()
    """Those that the deployer adds to the cluster's."""


def set_value(path: str, text: str, *, is_text: bool = False) -> Value:
    """Return the values that helm's `--set path=text` stands for."""
    value: Value = text
    if not is_text and re.fullmatch(r"true|false|null|0|-?[1-9]\d{0,17}", text):
        value = json.loads(text)
    elif text.startswith("{") and text.endswith("}"):
        value = text[1:-1].split(",")
    for name, index in reversed(re.findall(r"((?:\\.|[^.\[\]])+)|\[(\d{1,3})\]", path)):
        value = {name.replace("\\", ""): value} if name else [*[None] * int(index), value]
    return value
