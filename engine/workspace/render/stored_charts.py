"""Render a chart that `sync` has downloaded."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from policycheck.engine.documents.origins import Place
from policycheck.engine.model.cache import cached
from policycheck.engine.model.route import Value
from policycheck.engine.workspace.model import TargetFault
from policycheck.engine.workspace.remote.archives import files_in
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.store import NEEDS_SYNC
from policycheck.engine.workspace.render.charts import Chart
from policycheck.engine.workspace.render.helm import ChartTarget
from policycheck.engine.workspace.render.installs import Install
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.targets import Declaration

_WORDS = ("APIVersions", "lookup", "Release.Revision")


class ChartOrigin(NamedTuple):
    want: Want | None
    """None if its address or its version is not in the repository."""
    pinned_at: Place | None = None
    read_from: Collection[str] = ()
    """The files, besides the release's own, that say which chart it is."""


class StoredChart(Chart):
    """It is unpacked only to trace a finding, or the first time that it is seen."""

    def __init__(self, want: Want, file: Path) -> None:
        self.file, self._want, self.paths = file, want, {}

    @property
    def files(self) -> Mapping[str, bytes]:  # type: ignore[override]
        return files_in(self._want, self.file)

    @cached_property
    def facts(self) -> Value:
        """Raises BadArchive."""

        def read() -> Value:
            chart = Chart(self.files, {})
            return {
                "words": list(filter(chart.mentions, _WORDS)),
                "hasOutsideSchema": chart.has_outside_schema,
                "makesSecrets": chart.makes_secrets,
            }

        return cached("chart", self.file.name.encode(), read)

    def mentions(self, word: str) -> bool:
        return word in self.facts["words"]

    @cached_property
    def has_outside_schema(self) -> bool:
        return bool(self.facts["hasOutsideSchema"])

    @cached_property
    def makes_secrets(self) -> bool:
        return bool(self.facts["makesSecrets"])


class StoredChartTarget(ChartTarget):
    def __init__(
        self, site: Site, declared: Declaration, origin: Callable[[], ChartOrigin], install: Install
    ) -> None:
        super().__init__(site, declared, dirname(declared.file), install)
        self.root_file, self._find_origin = "", origin

    @property
    def wants(self) -> Collection[Want]:
        return [self._origin.want] if self._origin.want else []

    @property
    def also_reads(self) -> Collection[str]:
        return {*self._install.also_reads(), *self._origin.read_from}

    @property
    def declared_at(self) -> Place:
        pinned_at = self._origin.pinned_at
        return pinned_at._replace(is_traced=False) if pinned_at else super().declared_at

    @cached_property
    def chart(self) -> Chart:
        want = self._origin.want
        file = self.site.store.find(want) if want else None
        return StoredChart(want, file) if want and file else Chart({}, {})

    @cached_property
    def _origin(self) -> ChartOrigin:
        return self._find_origin()

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {}

    @property
    def _has_output(self) -> bool:
        return True

    def _why_incomplete(self) -> str | None:
        if self._origin.want is None:
            return "the address or the version of its chart is not in this repository"
        return None if isinstance(self.chart, StoredChart) and self.chart.facts else NEEDS_SYNC

    def _chart_files(self) -> dict[str, bytes]:
        assert isinstance(self.chart, StoredChart)
        if self.site.is_past and self.chart.mentions("Release.Revision"):
            return super()._chart_files()
        return {"chart.tgz": self.chart.file.read_bytes()}

    def _too_large(self) -> Iterator[TargetFault]:
        return iter(())  # only its makers can change that
