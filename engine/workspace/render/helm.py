"""Render a chart with the real helm, as its deployer would."""

import base64
import json
import re
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from posixpath import basename

from policycheck.engine.documents import secrets
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.helm_output import by_template
from policycheck.engine.documents.index import manifests_of, metadata_text
from policycheck.engine.documents.locating import locate_in_text
from policycheck.engine.documents.origins import Place, Rendered
from policycheck.engine.documents.source import Source, Span, decode
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import ABSENT, Route, all_values, items_at, text_at, value_at
from policycheck.engine.workspace.model import Entry, Role, TargetFault
from policycheck.engine.workspace.remote.archives import BadArchive
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.store import NEEDS_SYNC
from policycheck.engine.workspace.render import programs
from policycheck.engine.workspace.render.charts import (
    CHART,
    LOCK,
    OWN_VALUES,
    VALUE_USE,
    Chart,
    api_versions,
)
from policycheck.engine.workspace.render.helm_map import HelmMap, Release
from policycheck.engine.workspace.render.installs import Install, Values
from policycheck.engine.workspace.render.layers import Layer
from policycheck.engine.workspace.render.post_rendering import post_rendered
from policycheck.engine.workspace.render.programs import Job
from policycheck.engine.workspace.render.wiring import CANNOT_BE_RENDERED
from policycheck.engine.workspace.site import Rendering, Site
from policycheck.engine.workspace.targets import Contents, Declaration, Target, whole_file

_REVISION = re.compile(rb"((?:\$\w*)?(?:\.\w+)*\.Release\.Revision)\b")
_NAME = re.compile(r"[a-z0-9]([-.a-z0-9]*[a-z0-9])?")
_IN_TEMPLATE = re.compile(r"[\w.-]+/((?:charts/[^/\s]+/)*templates/[^\s:)\"]+)(?::(\d+))?")
_LARGEST_RELEASE = 2**20
_NEEDS_VALUES = re.compile(
    r"execution error at|nil pointer|don't meet the spec|wrong type for value"
    r"|invalid value; expected|error calling|YAML parse error|range can't iterate"
)
_OPTIONAL = re.compile(r"\b(?:if|with|range|default)\b")
_IN_SCHEMA = re.compile(r"(?m)^- (?:at '/([^']*)'|([\w.-]+)):")


class ChartTarget(Target):
    def __init__(self, site: Site, declared: Declaration, folder: str, install: Install) -> None:
        super().__init__(site, declared)
        self.folder, self._install, self.root_file = folder, install, joined(folder, CHART)

    @cached_property
    def _paths(self) -> Mapping[str, str]:
        return self._written.paths

    @cached_property
    def inputs(self) -> Collection[str]:
        """Other manifests in the chart's folder, such as its examples, are plain files too."""
        return {*filter(self._is_own, self._paths.values()), *self._install.values_files}

    @cached_property
    def steering(self) -> Collection[str]:
        others = (path for name, path in self._paths.items() if self._is_other_values(name))
        return {*self.inputs} - {*others} | {*self._install.values_files}

    @property
    def also_reads(self) -> Collection[str]:
        files = (path for path in self._paths.values() if not self._is_own(path))
        return {*self._install.also_reads(), *files}

    def _is_own(self, path: str) -> bool:
        name = path[len(self.folder) :].lstrip("/") if path.startswith(self.folder) else "charts/"
        is_top = name in (CHART, LOCK, OWN_VALUES, "values.schema.json", "requirements.yaml")
        return is_top or name.startswith(("templates/", "crds/", "charts/"))

    def _is_other_values(self, name: str) -> bool:
        return any(fnmatchcase(name, each) for each in self.site.knowledge("chartValuesFiles"))

    @cached_property
    def chart(self) -> Chart:
        stored = {each.short_name: self.site.store.find(each) for each in self._lacking if each}
        return self._written.with_subcharts({n: e.read_bytes() for n, e in stored.items() if e})

    @property
    def wants(self) -> Collection[Want]:
        # Without a lock none can be stored, which spares reading the chart.
        dependencies = self._lacking if self.site.store.lock else ()
        return [*self.declared.wants, *self._install.wants, *filter(None, dependencies)]

    @cached_property
    def _written(self) -> Chart:
        return Chart.in_tree(self.site, self.folder)

    @cached_property
    def _lacking(self) -> list[Want | None]:
        try:
            return list(self._written.lacking())
        except BadArchive:  # `_why_incomplete` says so
            return []

    @cached_property
    def is_installed(self) -> bool:
        """Not if only an uninstalled chart, with gaps in its values, asks for it."""
        root = self.root
        if root.declared.manifest or not isinstance(root, ChartTarget):
            return self.declared.manifest is not None
        return root is not self and not root._has_gaps

    @cached_property
    def _has_gaps(self) -> bool:
        """Whether it leaves a value blank, or its templates print one that nothing sets."""
        own = (each.value for each in self.site.manifests(joined(self.folder, OWN_VALUES)))
        given = [*own, *(layer.value for layer in self._values.layers)]
        lines = (line for text in self.chart.templates.values() for line in text.splitlines())
        printed = (
            e for line in lines if not _OPTIONAL.search(line) for e in VALUE_USE.findall(line)
        )
        routes = {tuple(use.split(".")[1:]) for use in printed}
        if not self._values.layers and any(e is None for _, e in all_values(given)):
            return True
        return any(all(value_at(e, route) in (ABSENT, None, "") for e in given) for route in routes)

    def _awaits_value(self, source_map: HelmMap, manifest: Manifest, route: Route) -> bool:
        root = self.root
        is_empty = value_at(manifest.value, route) in ("", None)
        return source_map.reads_blank(manifest, route) or (
            is_empty and isinstance(root, ChartTarget) and root._has_gaps
        )

    def _why_incomplete(self) -> str | None:
        """Raises BadArchive."""
        if not self.chart.facts or None in self._lacking:
            return "a dependency is not fetched; `helm dependency build` does that"
        is_stored = all(self.site.store.find(each) for each in self._lacking if each)
        return None if is_stored else NEEDS_SYNC

    @cached_property
    def _values(self) -> Values:
        return self._install.values()

    @cached_property
    def _why_not_built(self) -> str | None:
        """Raises UsageError."""
        site = self.site
        if site.rendering is Rendering.ALWAYS and not site.builder.program("helm"):
            raise UsageError("--render needs helm, which is not installed")
        try:
            if reason := self._why_incomplete():
                return reason
        except BadArchive as error:
            return f"an archive of its chart cannot be read: {error}"
        if self._values.faults:
            return "some of its values are missing, or cannot be read"
        if not all(
            map(_NAME.fullmatch, (self._install.release, self.destination.namespace or "a"))
        ):
            return "the name or the namespace of its release is not known"
        if site.rendering is Rendering.NEVER:
            return "--no-render leaves it unbuilt"
        return None if site.builder.program("helm") else "install helm to check what it renders"

    @property
    def _has_output(self) -> bool:
        makes_objects = any(
            name.startswith(("templates/", "charts/", "crds/")) for name in self._paths
        )
        is_library = text_at(self.chart.metadata, "type") == "library"
        return not is_library and bool(
            makes_objects
            or value_at(self.chart.metadata, ("dependencies",))
            and text_at(self.chart.metadata, "name")
        )

    @cached_property
    def job(self) -> Job | None:
        if not self._has_output or self._why_not_built:
            return None
        chart, install = self.chart, self._install
        files = self._chart_files()
        top = next(iter(files)).partition("/")[0]
        command = [str(self.site.builder.program("helm")), "template", install.release, f"./{top}"]
        command += ["--namespace", self.destination.namespace or "default"]
        command += ["--skip-tests"] if self.declared.manifest else []
        command += ["--kube-version", self.site.kubernetes_of(self.declared.set_name)[0]]
        command += ["--include-crds"] if install.with_crds else []
        command += (
            []
            if install.with_schema and not chart.has_outside_schema
            else ["--skip-schema-validation"]
        )
        if chart.mentions("APIVersions"):
            command += [
                f"--api-versions={each}"
                for each in (
                    *api_versions(self.site, self.declared.set_name),
                    *install.api_versions,
                )
            ]
        for number, layer in enumerate(self._values.layers):
            files[f"{number}.json"] = json.dumps(layer.value).encode()
            command += ["--values", f"{number}.json"]
        return Job(command, files)

    def _chart_files(self) -> dict[str, bytes]:
        return {f"chart/{name}": self._as_installed(name) for name in self.chart.files}

    def _as_installed(self, name: str) -> bytes:
        content = self.chart.files[name]
        if name == OWN_VALUES and not self._install.with_own_values:
            return b""
        if self.site.is_past and "templates/" in name:  # each upgrade has a new revision
            return _REVISION.sub(rb"(sub \1 1)", content)
        return content

    def _contents(self) -> Contents:
        if not self._has_output:
            return Contents(list(self._files(is_built=False)))
        if self.job is None:
            found = self._values.faults if self.is_installed else ()
            faults = [self.fault(finding, manifest) for manifest, finding in found]
            return self._unbuilt(str(self._why_not_built), faults)
        output = self.site.builder.output(self.job)
        if output.limit:
            return self._unbuilt(output.limit, [])
        if output.complaint is not None:
            return self._failed(secrets.safe_complaint(output.complaint, self._given_secrets()))
        texts = {name.partition("/")[2]: text for name, text in by_template(output.text).items()}
        entries = list(self._rendered(texts))
        renderers = self._install.post_renderers
        built = post_rendered(self, entries, renderers) if renderers else Contents(entries)
        partly = ["it was rendered without the values that only the cluster has"]
        return Contents(
            [*built.entries, *self._files(is_built=True)],
            [*built.faults, *self._too_large()],
            [*built.unchecked, *([] if self._values.is_complete else partly)],
        )

    def _too_large(self) -> Iterator[TargetFault]:
        """Helm keeps a chart, without its subcharts, in a Secret: compressed, and in base64."""
        own = {name: e for name, e in self.chart.files.items() if not name.startswith("charts/")}
        if (
            self.declared.deployer == "argocd"
            or sum(map(len, own.values())) < _LARGEST_RELEASE // 2
        ):
            return
        size = len(zlib.compress(b"".join(map(base64.b64encode, own.values())))) * 4 // 3
        if size > _LARGEST_RELEASE:
            message = f"a release of this chart takes {size >> 10:,} KiB; its Secret holds 1,024"
            largest = max(own, key=lambda name: len(own[name]))
            advice = f"List what it does not need in .helmignore. Its largest file is {largest}."
            finding = Finding("target/release-too-large", "warning", message, (), advice)
            yield self.fault(finding, whole_file(self.site, self.root_file))

    def _rendered(self, texts: dict[str, str]) -> Iterator[Entry]:
        def hidden() -> set[str]:
            suspects = (Source("", e) for e in texts.values() if secrets.may_hold_secret(e))
            values = [each.value for source in suspects for each in manifests_of(source)]
            return secrets.hidden_texts(*values) | {*self._values.secrets}

        own = [
            Layer(each.value, each)
            for name, path in self.chart.paths.items()
            if basename(name) == OWN_VALUES and not self.site.tree.mounts.over(path)
            for each in self.site.manifests(path)[:1]
        ]
        own.sort(key=lambda layer: len(layer.owner.document.source.place))
        release = Release([*reversed(self._values.layers), *own], hidden, self._is_unknown)
        role = Role.APPLIED if self._values.is_complete else Role.UNBUILT
        for name, text in texts.items():
            path = self.chart.paths.get(name)
            is_own = path and not self.site.tree.mounts.over(path)
            template = self.site.tree.source(path) if path and is_own else None
            source_map = HelmMap(
                release, template, partial(self._template_text, name), partial(self._pin_of, name)
            )
            file = self.site.tree.mounts.home_of(path or self.declared.file)
            source = Rendered(
                self.site.tree.name(file), text, self.place_for(name), self.destination, source_map
            )
            yield Entry(
                source,
                role,
                file,
                placeholders=self.declared.placeholders,
                may_change=None if self._values.is_complete else lambda _: None,
                is_foreign=file != path,
                awaits_value=None if self.is_installed else partial(self._awaits_value, source_map),
            )

    def _pin_of(self, name: str) -> Place:
        """Return the version that brings in a third party's template."""
        if mount := self.site.tree.mounts.over(self.folder):
            return mount.named_at._replace(is_traced=False)
        for described in self.site.manifests(self.root_file)[:1] if self.root_file else ():
            for index, each in enumerate(items_at(described.value, "dependencies")):
                if name.startswith(f"charts/{text_at(each, 'alias') or text_at(each, 'name')}/"):
                    return Place(described, ("dependencies", index, "version"), is_traced=False)
        return self.declared_at

    def _template_text(self, name: str) -> str:
        return self.chart.templates.get(name) or decode(self.chart.files.get(name, b""))

    def _is_unknown(self, manifest: Manifest, route: Route) -> bool:
        """What is drawn at random beside a `lookup` is kept from the cluster on an upgrade."""
        if not (self.job and self.chart.mentions("lookup")):
            return False
        kind, name = text_at(manifest.value, "kind"), metadata_text(manifest.value, "name")
        return any(
            value_at(each.value, route) != value_at(manifest.value, route)
            for each in self._second_rendering
            if (text_at(each.value, "kind"), metadata_text(each.value, "name")) == (kind, name)
        )

    @cached_property
    def _second_rendering(self) -> list[Manifest]:
        assert self.job
        return list(manifests_of(Source("", programs.run(self.job).text)))

    def _given_secrets(self) -> set[str]:
        given = [layer.value for layer in self._values.layers]
        return {*self._values.secrets, *secrets.spellings_of(self.chart.secret_values(given))}

    def _failed(self, complaint: str) -> Contents:
        said = complaint.partition("\n\nUse --debug")[0].removeprefix("Error: ")
        has_variables = "braced" in (self.declared.placeholders or ()) and any(
            "${" in str(layer.value) for layer in self._values.layers
        )
        is_complete = self._values.is_complete and not has_variables
        is_installed = self.is_installed and is_complete
        named = list(_IN_TEMPLATE.finditer(said))
        template = self.chart.templates.get(named[-1][1], "") if named else ""
        asks_cluster = "execution error" in said and (
            "lookup" in template or ".Capabilities" in template
        )
        if "kubeVersion" in said and not self.site.kubernetes_of(self.declared.set_name)[1]:
            return self._unbuilt("it needs another Kubernetes; state yours with --component", [])
        is_own_fault = 'no template "' in said or ("YAML parse error" in said and is_complete)
        if asks_cluster or (_NEEDS_VALUES.search(said) and not (is_installed or is_own_fault)):
            unbuilt = self._unbuilt("it needs values that the repository does not give", [])
            return unbuilt._replace(failure=f"helm says: {said}")
        finding = Finding("render/failed", "error", CANNOT_BE_RENDERED, (), f"helm says: {said}")
        settings = [each.source.name for each in self._files(is_built=True)]
        fault = self._blamed(finding, said, named)._replace(explained_by=frozenset(settings))
        excerpt = fault.violation.excerpt or ""
        if secrets.masked(excerpt, self._given_secrets()) != excerpt:
            fault = fault._replace(violation=replace(fault.violation, excerpt=None))
        return self._unbuilt("it cannot be rendered", [fault])._replace(failure=finding.help)

    def _blamed(self, finding: Finding, said: str, named: list[re.Match[str]]) -> TargetFault:
        is_foreign = self.site.tree.mounts.over(self.folder)
        if "kubeVersion" in said and CHART in self.chart.paths and not is_foreign:
            described = whole_file(self.site, self.root_file)
            return self.fault(finding._replace(route=("kubeVersion",)), described)
        for pointer, dotted in _IN_SCHEMA.findall(said):
            route = tuple(int(e) if e.isdigit() else e for e in re.split("[/.]", pointer or dotted))
            for layer in reversed(self._values.layers):
                if value_at(layer.value, route[:1]) is not ABSENT:
                    place = layer.place(route)
                    return self.fault(finding._replace(route=place.route), place.manifest)
        named = [each for each in named if each[2]] or named  # those with a line
        path = self.chart.paths.get(named[-1][1]) if named else None
        is_asked = "execution error" in said and self.declared.manifest
        if path is None or is_asked or self.site.tree.mounts.over(path):
            place = self._pin_of(named[-1][1] if named else "")
            return self.fault(finding._replace(route=place.route), place.manifest)
        source = self.site.tree.source(path)
        lines = source.text.split("\n")[: int(named[-1][2] or 1) - 1]
        start = min(sum(len(line) + 1 for line in lines), len(source.text))
        return TargetFault(
            locate_in_text(finding, Document(source, 0, len(source.text)), Span(start, start))
        )

    def _unbuilt(self, reason: str, faults: Sequence[TargetFault]) -> Contents:
        return Contents(list(self._files(is_built=False)), faults, [reason], reason)

    @property
    def _makes_secrets(self) -> bool:
        try:
            return self.chart.makes_secrets
        except BadArchive:
            return True

    def _files(self, *, is_built: bool) -> Iterator[Entry]:
        tree = self.site.tree
        for path in sorted(each for each in self.inputs if not tree.mounts.over(each)):
            is_template, is_crd = "/templates/" in f"/{path}", "/crds/" in f"/{path}"
            if not (path.lower().endswith(SUFFIXES) or basename(path) == LOCK):
                continue
            if (
                path in self._install.values_files
                or basename(path) in (CHART, LOCK, OWN_VALUES)
                and not is_template
            ):
                yield Entry(
                    tree.source(path), Role.SETTINGS, path, may_feed_secret=self._makes_secrets
                )
            elif is_built or not (is_template or is_crd):
                continue
            elif is_template and "{{" in tree.source(path).text:
                yield Entry(
                    tree.source(path),
                    Role.SKIPPED,
                    path,
                    reason="a template of a chart that is not rendered",
                )
            else:
                yield Entry(self.as_deployed(path), path=path)
