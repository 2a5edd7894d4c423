"""Which files belong to a Helm chart or a kustomization, going by the files around them."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.source import ReadError, Source, decode
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value

CHART = "Chart.yaml"
KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")

_PATCH_KEYS = ("patches", "patchesStrategicMerge", "patchesJson6902", "replacements")
_PLUGIN_KEYS = ("transformers", "generators", "validators", "configurations", "crds")


class Kustomization:
    """Its paths are absolute. One that cannot be read refers to nothing."""

    def __init__(self, file: str) -> None:
        self.folder = os.path.dirname(file)
        self.value = first_mapping_in(file)

    @cached_property
    def resources(self) -> set[str]:
        return self._paths(self._listed("resources", "bases", "components"))

    @cached_property
    def fragments(self) -> set[str]:
        """The files that it reads, but not as whole manifests."""
        generators = self._listed("configMapGenerator", "secretGenerator")
        contents = (
            f for each in generators if type(each) is dict for f in _items(each.get("files"))
        )
        named = (str(each).rpartition("=")[2] for each in contents)
        return self._paths([*self._listed(*_PATCH_KEYS, *_PLUGIN_KEYS), *named])

    @property
    def adds_labels(self) -> bool:
        return bool(self.value.get("commonLabels") or self.value.get("labels"))

    def _listed(self, *keys: str) -> list[Value]:
        return [entry for key in keys for entry in _items(self.value.get(key))]

    def _paths(self, entries: Iterable[Value]) -> set[str]:
        names = (each.get("path") if type(each) is dict else each for each in entries)
        return {os.path.normpath(os.path.join(self.folder, n)) for n in names if type(n) is str}


class Layout:
    def __init__(self, names: Iterable[str]) -> None:
        """`names` may hold kustomizations that reach into other folders than their own."""
        self._names = names
        self._above: dict[str, list[Kustomization]] = {}
        self._in_templates: dict[str, bool] = {}

    def is_chart_template(self, path: str) -> bool:
        folder = os.path.dirname(path)
        if folder not in self._in_templates:
            self._in_templates[folder] = any(
                os.path.basename(each) == "templates"
                and os.path.isfile(os.path.join(os.path.dirname(each), CHART))
                for each in folders_above(path)
            )
        return self._in_templates[folder]

    def is_fragment(self, path: str) -> bool:
        """Whether kustomize reads the file as a patch or the like, and never as a resource."""
        if not (near := self._kustomizations_above(path)):
            return path in self._distant_fragments
        is_fragment = path in self._distant_fragments or any(path in k.fragments for k in near)
        return is_fragment and not any(path in each.resources for each in near)

    def gets_labels(self, path: str) -> bool:
        """Whether kustomize adds labels to the file's objects, and so perhaps their selectors."""
        return any(k.adds_labels and path in k.resources for k in self._kustomizations_above(path))

    @cached_property
    def _distant_fragments(self) -> set[str]:
        files = (os.path.abspath(name) for name in self._names if name.endswith(KUSTOMIZATIONS))
        return {path for file in files for path in Kustomization(file).fragments}

    def _kustomizations_above(self, path: str) -> list[Kustomization]:
        folder = path.rpartition(os.sep)[0] or os.sep
        if folder not in self._above:
            own = [Kustomization(file)] if (file := kustomization_in(folder)) else []
            is_top = folder == path or os.path.exists(os.path.join(folder, ".git"))
            self._above[folder] = own + ([] if is_top else self._kustomizations_above(folder))
        return self._above[folder]


def kustomization_in(folder: str) -> str | None:
    return next(filter(os.path.isfile, (os.path.join(folder, n) for n in KUSTOMIZATIONS)), None)


def folders_above(path: str) -> Iterator[str]:
    while path != (path := os.path.dirname(path)):
        yield path


def first_mapping_in(file: str) -> dict[str, Value]:
    with contextlib.suppress(UsageError, ReadError):
        content = read_bytes(file) if os.path.isfile(file) else b""  # a pipe would never end
        for document in split(Source(file, decode(content))):
            if type(value := document.parse().value) is dict:
                return value
    return {}


def _items(value: Value) -> list[Value]:
    return value if type(value) is list else []
