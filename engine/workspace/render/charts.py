"""A Helm chart's files, and what must be known of them before helm may run."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from posixpath import basename

from policycheck.engine.cluster.catalog import CRD
from policycheck.engine.cluster.schema import generated
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.cache import cached, digest_of
from policycheck.engine.model.globs import is_listed, joined
from policycheck.engine.model.route import Value, all_values, items_at, text_at, value_at
from policycheck.engine.model.versions import comparable, same_text
from policycheck.engine.workspace.remote.addresses import chart_want
from policycheck.engine.workspace.remote.archives import (
    BadArchive,
    files_in,
    is_subchart_archive,
    key_of,
    with_archives_unpacked,
)
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.render.layers import leaves_of, spelt
from policycheck.engine.workspace.site import Site

CHART, LOCK, OWN_VALUES = "Chart.yaml", "Chart.lock", "values.yaml"

VALUE_USE = re.compile(r"\.Values((?:\.\w+)*)")
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_KNOWN_DIALECT = re.compile(r"https?://json-schema\.org/[\w/-]*#?")
_SECRET_KIND = re.compile(r"""(?m)^\s*kind:\s*["']?Secret\b""")
_WORDS = ("APIVersions", "lookup", "Release.Revision")
_PACKED = re.compile(r"-v?\d[^/]*\.tgz/")


class Chart:
    def __init__(self, files: Mapping[str, bytes], paths: Mapping[str, str]) -> None:
        """Both go by the names inside the chart. `paths` has those that lie in the tree."""
        self.files, self.paths = files, paths

    @classmethod
    def in_tree(cls, site: Site, folder: str) -> "Chart":
        if folder not in site.charts:
            site.charts[folder] = _ChartInTree(site, folder)
        chart: Chart = site.charts[folder]
        return chart

    @cached_property
    def metadata(self) -> Value:
        return _first_value(self.files.get(CHART, b""))

    @cached_property
    def unpacked(self) -> dict[str, bytes]:
        """Its files, with those of its archives in their place. Raises BadArchive."""
        return with_archives_unpacked(self.files)

    @cached_property
    def templates(self) -> dict[str, str]:
        found = self.unpacked.items()
        return {
            _PACKED.sub("/", name): decode(e) for name, e in found if "/templates/" in f"/{name}"
        }

    @cached_property
    def facts(self) -> Value:
        """What each check asks, and is not worth unpacking an archive for. Raises BadArchive."""

        def read() -> Value:
            texts = self.templates.values()
            return {
                "words": [word for word in _WORDS if any(word in text for text in texts)],
                "hasOutsideSchema": self._has_outside_schema(),
                "makesSecrets": any(map(_SECRET_KIND.search, texts)),
            }

        return cached("chart", key, read) if (key := self._key()) else read()

    def _key(self) -> bytes | None:
        if not any(map(is_subchart_archive, self.files)):
            return None
        return digest_of(json.dumps(list(self.files)).encode(), *self.files.values())

    def mentions(self, word: str) -> bool:
        assert word in _WORDS
        return word in self.facts["words"]

    @property
    def has_outside_schema(self) -> bool:
        """Whether helm would fetch, or read, an address that a values.schema.json names."""
        try:
            return bool(self.facts["hasOutsideSchema"])
        except BadArchive:
            return True

    def _has_outside_schema(self) -> bool:
        try:
            schemas = [e for n, e in self.unpacked.items() if basename(n) == "values.schema.json"]
            values = [each for schema in schemas for each in all_values(json.loads(schema or "{}"))]
        except (ValueError, RecursionError):
            return True
        texts = [(route[-1], value) for route, value in values if route and type(value) is str]
        return any(
            not _KNOWN_DIALECT.fullmatch(text) if key == "$schema" else not text.startswith("#")
            for key, text in texts
            if key in (*_REFERENCES, "$schema")
        )

    def lacking(self) -> Iterator[Want | None]:
        """Yield each dependency that is not at hand in its version: where to get it, or None."""
        held: dict[str, set[str]] = {}
        for name, content in self.unpacked.items():
            if re.fullmatch(rf"charts/[^/]+/{CHART}", name):
                own = _first_value(content)
                held.setdefault(text_at(own, "name"), set()).add(spelt(value_at(own, ("version",))))
        locked = items_at(_first_value(self.files.get(LOCK, b"")), "dependencies")
        for each in dependencies_of(self.files):
            name, wanted = text_at(each, "name"), text_at(each, "version")
            if comparable(wanted) is None:
                wanted = next(
                    (text_at(e, "version") for e in locked if text_at(e, "name") == name), wanted
                )
            is_fetched = "://" in (
                repository := text_at(each, "repository")
            ) and not repository.startswith("file:")
            versions = held.get(name, set())
            if not versions or (
                is_fetched
                and comparable(wanted)
                and not any(same_text(wanted, e) for e in versions)
            ):
                yield chart_want(repository, name, wanted)

    def with_subcharts(self, archives: Mapping[str, bytes]) -> "Chart":
        """Put in the archives of these dependencies, in place of any other version of them."""
        if not archives:
            return self
        names = "|".join(map(re.escape, archives))
        stale = re.compile(rf"charts/({names})(/|-v?\d.*\.tgz$)")
        files = {name: each for name, each in self.files.items() if not stale.match(name)}
        files |= {f"charts/{name}-0.tgz": each for name, each in archives.items()}
        return Chart(files, {name: path for name, path in self.paths.items() if name in files})

    @property
    def makes_secrets(self) -> bool:
        try:
            return bool(self.facts["makesSecrets"])
        except BadArchive:
            return True

    def secret_values(self, given: Iterable[Value]) -> list[str]:
        """Return the values, given or the chart's own, that the templates of Secrets read."""
        reading = (text for text in self.templates.values() if _SECRET_KIND.search(text))
        read = {tuple(path.split(".")[1:]) for text in reading for path in VALUE_USE.findall(text)}
        return [
            spelt(leaf)
            for values in (*given, _first_value(self.files.get(OWN_VALUES, b"")))
            for route, leaf in leaves_of(values)
            if type(leaf) is not bool and any(_runs_through(route, each) for each in read if each)
        ]


class _ChartInTree(Chart):
    """Most are only listed, so their files are read on need."""

    def __init__(self, site: Site, folder: str) -> None:
        self._tree, self.paths = site.tree, paths_of_chart(site, folder)

    @cached_property
    def files(self) -> Mapping[str, bytes]:  # type: ignore[override]
        return {name: self._tree.read(path) for name, path in self.paths.items()}


class StoredChart(Chart):
    """It is unpacked only to build it, to trace a finding, or the first time that it is seen."""

    def __init__(self, want: Want, file: Path) -> None:
        """Raises BadArchive."""
        super().__init__(files_in(want, file), {})
        self.file = file

    def _key(self) -> bytes:
        return key_of(self.file)


def paths_of_chart(site: Site, folder: str, within: tuple[str, ...] = ()) -> dict[str, str]:
    """Return a chart's files by their names in it, with those of its `file://` dependencies."""
    tree, ignore = site.tree, joined(folder, ".helmignore")
    lines = tree.text(ignore).splitlines() if tree.is_file(ignore) else []
    left_out = [".*/", *(e.strip() for e in lines if e.strip() and not e.startswith(("#", "!")))]
    found = [*tree.files_in(folder), *tree.files_in(joined(folder, "charts"), with_ignored=True)]
    paths = {path[len(folder) :].lstrip("/"): path for path in found}
    kept = {
        name: path
        for name, path in paths.items()
        if name.startswith("charts/") or name == CHART or not is_listed(left_out, name)
    }
    described = {
        name: tree.read(kept[name]) for name in (CHART, "requirements.yaml") if name in kept
    }
    for each in dependencies_of(described):
        repository, name = text_at(each, "repository"), text_at(each, "name")
        inner = joined(folder, repository.removeprefix("file://"))
        is_local = repository.startswith("file://") and re.fullmatch(r"\w[\w.-]*", name)
        if is_local and inner not in (*within, folder) and tree.is_file(joined(inner, CHART)):
            stale = re.compile(rf"charts/{re.escape(name)}(/|-v?\d.*\.tgz$)")
            kept = {key: path for key, path in kept.items() if not stale.match(key)}
            own = paths_of_chart(site, inner, (*within, folder))
            kept |= {f"charts/{name}/{key}": path for key, path in own.items()}
    return kept


def dependencies_of(files: Mapping[str, bytes]) -> list[Value]:
    values = (_first_value(files.get(name, b"")) for name in (CHART, "requirements.yaml"))
    return [each for value in values for each in items_at(value, "dependencies")]


def api_versions(site: Site, set_name: str) -> list[str]:
    """Return what a cluster's discovery lists: group/version, and group/version/Kind."""
    release = comparable(site.kubernetes_of(set_name)[0], strict=False)
    served = generated("server")["servedSince"].items()
    names = (name for name, since in served if release is None or since <= release.minor)
    pairs = [(name.rpartition("/")[0], name.rpartition("/")[2]) for name in names]
    pairs += (pair for path in site.survey.files_with(CRD) for pair in site.survey.served_by(path))
    pairs += ((v, kind) for each in site.holdings.values() for v, kind in each.served)
    listed = {each for version, kind in pairs for each in (version, f"{version}/{kind}")}
    return sorted(each for each in listed if re.fullmatch(r"\w[\w./-]*", each))


def _first_value(content: bytes) -> Value:
    return next((each.value for each in manifests_of(Source("", decode(content)))), None)


def _runs_through(route: tuple[str | int, ...], steps: tuple[str, ...]) -> bool:
    """A subchart's values stand under its name."""
    return any(route[start : start + len(steps)] == steps for start in range(len(route)))
