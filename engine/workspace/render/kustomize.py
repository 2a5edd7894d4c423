"""Build an overlay with the real kustomize, or else say what its files can be held to."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from posixpath import basename, dirname, relpath

from policycheck.engine.cluster.schema import generated
from policycheck.engine.documents import secrets
from policycheck.engine.documents.index import group_of
from policycheck.engine.documents.origins import Rendered
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.globs import joined
from policycheck.engine.model.route import Value, text_at, with_value
from policycheck.engine.workspace.model import Entry, Role, TargetFault
from policycheck.engine.workspace.remote.lock import Want
from policycheck.engine.workspace.remote.store import NEEDS_SYNC
from policycheck.engine.workspace.render import wiring
from policycheck.engine.workspace.render.charts import Chart, api_versions
from policycheck.engine.workspace.render.kustomize_map import KustomizeMap, Tracer
from policycheck.engine.workspace.render.layers import Layer, find_any_case, setting
from policycheck.engine.workspace.render.overlays import (
    IN_CHART,
    KUSTOMIZATION,
    PATCH,
    RESOURCE,
    SECRET,
    VALUES,
    Overlay,
    kustomization_in,
    layer_of,
    read_overlay,
)
from policycheck.engine.workspace.render.patches import Patch, patches_of
from policycheck.engine.workspace.render.programs import Job
from policycheck.engine.workspace.render.substitution import Substitution
from policycheck.engine.workspace.site import Rendering, Site
from policycheck.engine.workspace.targets import Contents, Declaration, Target

_NO_OPENAPI = ".no-openapi.json"
# Each starts with plain text, which is what makes a search fast.
_ORIGIN = re.compile(r"\n    config\.kubernetes\.io/origin: \|((?:\n      .*)+)")
_ORIGIN_FILE = re.compile(r"(?m)^      (?:path|configuredIn): (.*)$")
_NO_ANNOTATIONS = re.compile(r"\n  annotations:(?=\n(?!    ))")


def kustomize_command(site: Site) -> list[str] | None:
    if program := site.builder.program("kustomize"):
        return [program, "build"]
    if program := site.builder.program("kubectl"):
        return [program, "kustomize"]
    return None


def by_origin(output: str, folder: str) -> dict[str, list[str]]:
    """Split a build's output by the files that it is from, and take the note of that out."""
    texts = defaultdict(list)
    for text in filter(str.strip, re.split(r"---\n(?<![^\n]---\n)", output)):
        origin = _ORIGIN.search(text)
        file = _ORIGIN_FILE.search(origin[1]) if origin and "repo:" not in origin[1] else None
        path = joined(folder, file[1].strip("'\"")) if file else ""
        texts[path].append(_NO_ANNOTATIONS.sub("", _ORIGIN.sub("", text)))
    return texts


class OverlayTarget(Target):
    def __init__(
        self,
        site: Site,
        declared: Declaration,
        folder: str,
        above: Sequence[Layer] = (),
        substitution: Callable[[], Substitution] | None = None,
        also_reads: Callable[[], Collection[str]] = tuple,
    ) -> None:
        """`above` is what a deployer adds to the folder's kustomization, or writes in its place."""
        super().__init__(site, declared)
        self.folder, self._above = folder, above
        self._substitution, self._also_reads = substitution, also_reads
        self.root_file = kustomization_in(site, folder) or ""

    @cached_property
    def overlay(self) -> Overlay:
        return read_overlay(self.site, self.folder, self._above)

    @cached_property
    def patches(self) -> list[Patch]:
        return list(patches_of(self.site, self.overlay))

    @property
    def inputs(self) -> Collection[str]:
        return self.overlay.uses

    @property
    def steering(self) -> Collection[str]:
        return [p for p, use in self.overlay.uses.items() if use not in (RESOURCE, KUSTOMIZATION)]

    @property
    def also_reads(self) -> Collection[str]:
        return self._also_reads()

    @property
    def wants(self) -> Collection[Want]:
        return [*self.declared.wants, *self.overlay.wants]

    @cached_property
    def job(self) -> Job | None:
        command = kustomize_command(self.site)
        if self._why_not_built or command is None:
            return None
        command += [f"./{self.folder}", "--load-restrictor", "LoadRestrictionsNone"]
        if self.overlay.has_charts:
            command += ["--enable-helm", "--helm-command", str(self.site.builder.program("helm"))]
        packed = {path: e.file.read_bytes() for path, e in self.overlay.stored_charts.items()}
        return Job(command, self._files(), bool(self.overlay.remote), packed)

    def _charts(self) -> Iterator[Chart]:
        yield from (Chart.in_tree(self.site, each) for each in self.overlay.charts)
        yield from self.overlay.stored_charts.values()

    @cached_property
    def before_variables(self) -> Contents:
        return self._made(None)

    def _contents(self) -> Contents:
        return self._made(self._substitution()) if self._substitution else self.before_variables

    @cached_property
    def _why_not_built(self) -> str | None:
        """Raises UsageError."""
        site, overlay = self.site, self.overlay
        lacking = [] if kustomize_command(site) else ["kustomize"]
        lacking += ["helm"] if overlay.has_charts and not site.builder.program("helm") else []
        if site.rendering is Rendering.ALWAYS and lacking:
            raise UsageError(f"--render needs {lacking[0]}, which is not installed")
        if overlay.missing:
            return "a file that it lists is missing"
        if overlay.obstacles:
            return overlay.obstacles[0]
        if any(each.has_outside_schema for each in self._charts()):
            return "the schema of one of its charts refers to another address"
        if site.rendering is Rendering.NEVER:
            return "--no-render leaves it unbuilt"
        if overlay.remote and site.rendering is not Rendering.ALWAYS:
            is_lacking = not all(map(site.store.find, overlay.wants))
            return NEEDS_SYNC if is_lacking else "it uses an address that only --render fetches"
        return f"install {lacking[0]} to check what it builds" if lacking else None

    def _files(self) -> dict[str, bytes]:
        """Kustomizations are written as they were read, so kustomize sees only what was vetted."""
        files = {}
        for path, use in self.overlay.uses.items():
            layer = layer_of(self.site, path) if use == KUSTOMIZATION else None
            if layer:
                files[path] = json.dumps(self._as_built(layer, dirname(path))).encode()
            else:
                files[path] = (
                    b"{"
                    if use == KUSTOMIZATION and self._is_broken(path)
                    else self.site.tree.read(path)
                )
        root = self.root_file or joined(self.folder, "kustomization.yaml")
        own = layer_of(self.site, root) if self.root_file else None
        if own is None and self.root_file or own and type(own.value) is not dict:
            return files
        value = dict(self._as_built(own, self.folder)) if own else {}
        for key, added in (
            item for layer in self._above for item in self._as_built(layer, self.folder).items()
        ):
            before: Value = value.get(key)
            is_joined = type(before) is type(added) and type(added) in (list, dict)
            value[key] = (
                (before + added if type(added) is list else before | added) if is_joined else added
            )
        if any(value.values()):
            value["buildMetadata"] = [*(value.get("buildMetadata") or ()), "originAnnotations"]
            if not self._needs_openapi:  # loading kustomize's own is most of a build's time
                value["openapi"] = {"path": _NO_OPENAPI}
                files[joined(self.folder, _NO_OPENAPI)] = b'{"definitions": {}}'
        return files | {root: json.dumps(value).encode()}

    @property
    def _needs_openapi(self) -> bool:
        """Its schemas decide only how a patch merges into a built-in kind."""
        own = ("openapi", "crds", "transformers", "helmCharts")
        if self.overlay.remote or any(
            setting(e.value, key) for e, _ in self.overlay.layers for key in own
        ):
            return True
        built_in = {kind for kinds in generated("kinds").values() for kind in kinds}
        merging = (each for each in self.patches if type(each.content.value) is not list)
        for patch in merging:
            written = patch.content.value
            kind = (
                str(setting(patch.target, "kind") or "")
                if patch.target
                else text_at(written, "kind")
            )
            if (
                not kind.isalnum()
                or kind in built_in
                or "." not in group_of(text_at(written, "apiVersion"))
            ):
                return True
        return False

    def _is_broken(self, path: str) -> bool:
        """kustomize might read more out of it than we can."""
        return any(line.strip()[:1] not in "#-" for line in self.site.tree.text(path).splitlines())

    def _as_built(self, layer: Layer, folder: str) -> Value:
        """Point a kustomization's remote entries at what is stored."""
        value = layer.value
        for each in (each for each in self.overlay.stored if each.layer.value is layer.value):
            value = with_value(value, each.route, relpath(f"/{each.path}", f"/{folder}"))
        return self._for_this_cluster(value)

    def _for_this_cluster(self, value: Value) -> Value:
        charts = value.get("helmCharts") if type(value) is dict else None
        if not setting(value, "helmCharts"):
            return value
        cluster = {
            "kubeVersion": self.site.kubernetes_of(self.declared.set_name)[0],
            "apiVersions": api_versions(self.site, self.declared.set_name),
        }
        rest = {key: each for key, each in value.items() if key.casefold() != "helmglobals"}
        if home := setting(value, "helmGlobals.chartHome"):
            rest["helmGlobals"] = {"chartHome": home}  # configHome would let it write anywhere
        if type(charts) is list:
            rest["helmCharts"] = [cluster | e if type(e) is dict else e for e in charts]
        return rest

    def _made(self, substitution: Substitution | None) -> Contents:
        if self.job is None:
            return self._unbuilt(str(self._why_not_built), substitution)
        output = self.site.builder.output(self.job)
        if output.limit:
            return self._unbuilt(output.limit, substitution)
        if output.complaint is not None:
            complaint = secrets.safe_complaint(output.complaint, self._written_secrets())
            unbuilt = self._unbuilt("it cannot be built", substitution)
            fault = wiring.build_failure(self, self.overlay, self.patches, complaint)
            return unbuilt._replace(
                faults=[*unbuilt.faults, fault], failure=f"kustomize says: {complaint}"
            )
        rendered = list(self._rendered(output.text, substitution))
        return Contents([*rendered, *self._inputs_as({})])

    def _faults_of_output(self) -> Iterator[TargetFault]:
        if self.contents.failure:
            return
        built = [each.source for each in self.contents.entries if each.role is Role.APPLIED]
        yield from wiring.unused_patches(self, self.overlay, self.patches, built)
        yield from wiring.misspelt_images(self, self.overlay, built)
        if self._substitution:
            before = self.before_variables.entries
            yield from wiring.variable_faults(self, before, self._substitution())

    def _rendered(self, output: str, substitution: Substitution | None) -> Iterator[Entry]:
        texts: dict[str, list[str]] = defaultdict(list)
        for path, documents in by_origin(output, self.folder).items():
            path = path if path in self.overlay.uses else self.root_file or self.declared.file
            texts[path] += map(substitution.in_object, documents) if substitution else documents

        def hidden() -> set[str]:
            suspects = (t for each in texts.values() for t in each if secrets.may_hold_secret(t))
            manifests = (m for text in suspects for m in self.site.manifests_in(Source("", text)))
            return {
                *secrets.hidden_texts(*(m.value for m in manifests)),
                *self._inherited_secrets(),
            }

        tracer = Tracer(
            self.site, self.overlay, self.patches, self.declared_at, hidden, substitution
        )
        placeholders = self._placeholders(substitution is not None and substitution.is_complete)
        has_stored_charts = any(each.kind == "chart" for each in self.wants)
        for path, documents in texts.items():
            name, text = self.site.tree.name(path), "---\n".join(documents)
            is_resource = self.overlay.uses.get(path) == RESOURCE
            source_map = KustomizeMap(
                tracer, self.site.tree.source(path) if is_resource else Source("", "")
            )
            source = Rendered(name, text, self.place_for(path), self.destination, source_map)
            home = self.site.tree.mounts.home_of(path)
            is_foreign = home != path or (has_stored_charts and not is_resource)
            yield Entry(source, path=home, placeholders=placeholders, is_foreign=is_foreign)

    def _placeholders(self, are_filled: bool) -> Collection[str] | None:
        own = self.declared.placeholders
        return own if own is None or are_filled or not self._substitution else (*own, "braced")

    @cached_property
    def _unfilled_placeholders(self) -> Collection[str] | None:
        own = self._placeholders(False)
        has_vars = any(setting(layer.value, "vars") for layer, _ in self.overlay.layers)
        return (*own, "parenthesised") if own is not None and has_vars else own

    def _unbuilt(self, reason: str, substitution: Substitution | None) -> Contents:
        overlay = self.overlay
        entries = list(self._inputs_as({RESOURCE: Role.UNBUILT, PATCH: Role.PATCH}))
        faults = list(wiring.missing_files(self, overlay))
        is_whole = not (
            self._changed_fields != set() or self.patches or overlay.has_charts or substitution
        )
        is_plain = is_whole and not (overlay.remote or overlay.missing or overlay.obstacles)
        is_plain = is_plain and not any(
            setting(e.value, "configMapGenerator") or setting(e.value, "secretGenerator")
            for e, _ in overlay.layers
        )
        entries += wiring.inline_patches(self, self.patches)
        unchecked = [] if is_plain and self.job is None else [reason]
        return Contents(entries, faults, unchecked, reason)

    def _inputs_as(self, roles: dict[str, Role]) -> Iterator[Entry]:
        tree = self.site.tree
        for path, use in self.overlay.uses.items():
            if tree.mounts.over(path):
                continue
            role = roles.get(use, Role.INPUT)
            if role is Role.UNBUILT:
                source = self.as_deployed(path)
                source.destination = replace(source.destination, namespace=self._namespace)
                yield Entry(
                    source,
                    role,
                    path,
                    placeholders=self._unfilled_placeholders,
                    may_change=self._may_change,
                )
            elif use in (KUSTOMIZATION, VALUES) or (
                use == IN_CHART and basename(path) == "Chart.yaml"
            ):
                yield Entry(tree.source(path), Role.SETTINGS, path)
            elif use in (RESOURCE, PATCH):
                yield Entry(tree.source(path), role, path)

    @cached_property
    def _namespace(self) -> str:
        named = (setting(layer.value, "namespace") for layer, _ in self.overlay.layers)
        return next((each for each in named if type(each) is str), self.destination.namespace)

    @cached_property
    def _changed_fields(self) -> set[str] | None:
        """The fields that the kustomizations may change in any object. None is all."""
        values = [layer.value for layer, _ in self.overlay.layers]
        if any(setting(e, key) for e in values for key in self.site.knowledge("kustomizeRewrites")):
            return None
        if self.overlay.remote and any(setting(each, "components") for each in values):
            return None
        changes = self.site.knowledge("kustomizeChanges")
        return {
            f
            for key, fields in changes.items()
            if any(setting(e, key) for e in values)
            for f in fields
        }

    def _may_change(self, manifest: Manifest) -> Collection[str] | None:
        if self._changed_fields is None or any(e.may_take([manifest.value]) for e in self.patches):
            return None
        # A Namespace is named by the kustomization's `namespace`.
        is_renamed = (
            text_at(manifest.value, "kind") == "Namespace" and "namespace" in self._changed_fields
        )
        return {*self._changed_fields, "name", "labels"} if is_renamed else self._changed_fields

    def _inherited_secrets(self) -> Collection[str]:
        """A parent's variables may have gone into this target's patches."""
        owner = self.declared.manifest
        source = owner and owner.document.source
        if not (self._above and isinstance(source, Rendered)):
            return ()
        written = json.dumps([layer.value for layer in self._above])
        return [text for text in source.map.secrets if len(text) > 4 and text in written]

    def _written_secrets(self) -> set[str]:
        """Return the secret values in the inputs, for masking what a failed build says."""
        texts: list[str] = [*self._inherited_secrets()]
        values = [patch.content.value for patch in self.patches]
        for path, use in self.overlay.uses.items():
            text = self.site.tree.text(path)
            if use == SECRET:
                texts += [text, *(line.partition("=")[2] for line in text.splitlines())]
            elif secrets.may_hold_secret(text):
                values += (each.value for each in self.site.manifests(path))
                texts += wiring.secret_words(self.site.tree.source(path))
        for chart in self._charts():
            given = [
                each.value
                for path in self.overlay.uses
                for each in self.site.manifests(path)
                if self.overlay.uses[path] == VALUES
            ]
            given += (
                each
                for layer, _ in self.overlay.layers
                for _, each in find_any_case(layer.value, "helmCharts.*.valuesInline")
            )
            texts += chart.secret_values(given)
        return secrets.hidden_texts(*values) | secrets.spellings_of(texts)
