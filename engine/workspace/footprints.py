"""Remember which files each Flux cluster is made of, so that a check need not follow them all."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from posixpath import basename, dirname
from typing import NamedTuple

from policycheck.engine.model.cache import code_stamp, digest_of, recall, remember
from policycheck.engine.workspace.deployers import flux, flux_sources
from policycheck.engine.workspace.render.kustomize import OverlayTarget
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.targets import Target


class Footprint(NamedTuple):
    entry_files: list[str]
    """Those that hold its entry points."""
    entry_overlays: list[str]
    """The kustomizations that make an entry point of such a file."""
    inputs: list[str]
    also_reads: list[str]
    folders: list[str]
    """Where a file that comes or goes may alter it."""
    addresses: list[str]
    """Those that it has shown to be this repository's."""
    stamp: str = ""
    """Of all those files and folders. Without one it has to be followed each time."""


class Footprints:
    """They go by the names of their sets."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._name = f"footprints-{digest_of(os.fsencode(site.tree.root)).hex()}.json"
        stamp, stored = json.loads(recall(self._name) or '["", {}]')
        is_usable = bool(stored) and stamp == self._shared_stamp
        self.known = {name: Footprint(*each) for name, each in stored.items() if is_usable}

    def current(self) -> dict[str, Footprint]:
        """Return those in which nothing has changed."""
        return {name: each for name, each in self.known.items() if each.stamp == self._stamp(each)}

    def made_of(
        self, targets: Sequence[Target], overlays: Iterable[str], addresses: Iterable[str]
    ) -> Footprint:
        """`targets` are some entry points of one set, and all that they deploy."""

        def in_tree(paths: Iterable[str]) -> list[str]:
            return sorted(each for each in set(paths) if not self._site.tree.mounts.over(each))

        inputs = in_tree(path for each in targets for path in each.inputs)
        missing = (
            e.path for t in targets if isinstance(t, OverlayTarget) for e in t.overlay.missing
        )
        footprint = Footprint(
            entry_files=in_tree(each.root.declared.file for each in targets),
            entry_overlays=sorted(overlays),
            inputs=inputs,
            also_reads=in_tree(path for each in targets for path in each.also_reads),
            folders=in_tree(
                [
                    *filter(None, (each.folder for each in targets)),
                    *map(dirname, [*inputs, *missing]),
                ]
            ),
            addresses=sorted(set(addresses)),
        )
        # Another deployer's generators may read any file, and its targets belong to other sets.
        ways = {(each.declared.deployer, each.declared.set_name) for each in targets}
        is_closed = len(ways) == 1 and ways.pop()[0] == flux.FLUX
        return footprint._replace(stamp=self._stamp(footprint)) if is_closed else footprint

    def keep(self, footprints: Mapping[str, Footprint]) -> None:
        if footprints != self.known:
            remember(self._name, json.dumps([self._shared_stamp, footprints]).encode())

    def _stamp(self, footprint: Footprint) -> str:
        files = (*footprint.entry_files, *footprint.inputs, *footprint.also_reads)
        listed = (path for each in footprint.folders for path in self._site.tree.under(each))
        return digest_of(os.fsencode("\0".join([*map(self._content_id, files), *listed]))).hex()

    def _content_id(self, path: str) -> str:
        tree = self._site.tree
        if blob := tree.listed.get(path):
            return blob
        return digest_of(tree.read(path)).hex() if tree.is_file(path) else ""

    @cached_property
    def _shared_stamp(self) -> str:
        """Of what decides where any cluster's paths lead."""
        site, survey = self._site, self._site.survey
        files = [
            *survey.files_with(f"{flux_sources.SOURCES}/", "GitRepository"),
            *survey.files_with(f"{flux_sources.SOURCES}/", "HelmChart"),
            *survey.files_with_any([f"{flux_sources.EXTENSIONS}/", flux.INSTANCE[1]]),
            *(
                e
                for e in site.tree.paths
                if e.endswith("ignore") and basename(e) == ".sourceignore"
            ),
        ]
        facts = (
            site.config.value,
            site.rendering,
            site.namespace,
            site.remotes,
            [site.builder.program(each) for each in ("kustomize", "kubectl", "helm")],
            [site.store.find(each) for each in site.store.lock],
            [(each, self._content_id(each)) for each in files],
        )
        return digest_of(code_stamp(), os.fsencode(repr(facts))).hex()
