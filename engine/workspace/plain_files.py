"""Tell what part a file plays that no build reads."""

from functools import cached_property
from posixpath import basename, dirname

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.index import group_of
from policycheck.engine.documents.peek import SNAPSHOT, has_policy_header
from policycheck.engine.model.globs import joined, matches_exactly, matches_file
from policycheck.engine.model.route import Value
from policycheck.engine.model.traits import trait
from policycheck.engine.policy.discovery import TEST_SUFFIXES
from policycheck.engine.policy.paths import values_at
from policycheck.engine.workspace.model import Role
from policycheck.engine.workspace.render.charts import CHART
from policycheck.engine.workspace.render.overlays import is_kustomization, kustomization_in
from policycheck.engine.workspace.site import Site

RULE_TEST = "a rule test; `policycheck test` runs it"


class PlainFiles:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._managers: dict[str, str | None] = {}

    def role_of(self, path: str) -> tuple[Role, str]:
        """Return the role, and for one that is skipped the reason."""
        site, name, folder = self._site, basename(path), dirname(path)
        if path.endswith(TEST_SUFFIXES) and self._is_beside_policy(path):
            return Role.SKIPPED, RULE_TEST
        if site.is_fixture(path):
            return Role.SKIPPED, "part of a test, which may be wrong on purpose"
        if folder in self._snapshots:
            return (
                Role.SKIPPED,
                "part of a snapshot; --policy, or `policies` in the config, puts it to use",
            )
        if name.startswith(".argocd-source"):
            return Role.SKIPPED, "settings of an Argo CD Application"
        if name in trait("kustomizationNames") and is_kustomization(site, path):
            return Role.SETTINGS, ""
        chart = dirname(folder) if basename(folder) == "ci" else folder
        if ("values" in name or chart != folder) and site.tree.is_file(joined(chart, CHART)):
            return Role.SETTINGS, ""
        if reason := self._reason_if_partial(path):
            return Role.SKIPPED, reason
        may_be_patch = matches_file(tuple(site.knowledge("patchFiles")), name)
        is_undeployed = may_be_patch or self.kustomization_over(folder) or site.is_set_aside(path)
        return (Role.UNDEPLOYED if is_undeployed else Role.APPLIED), ""

    def kustomization_over(self, folder: str) -> str | None:
        """Return the kustomization that would list a folder's files: its own, or its parent's."""
        if folder not in self._managers:
            above = (kustomization_in(self._site, each) for each in (folder, dirname(folder)))
            self._managers[folder] = next(filter(None, above), None)
        return self._managers[folder]

    def _is_beside_policy(self, path: str) -> bool:
        tree, beside = self._site.tree, (path.rpartition(".test.")[0] + end for end in SUFFIXES)
        return any(tree.is_file(each) and has_policy_header(tree.text(each)) for each in beside)

    def _reason_if_partial(self, path: str) -> str | None:
        names, globs = self._partial
        entry = names.get(path) or next((globs[e] for e in globs if matches_exactly(e, path)), None)
        # A path from the root may be meant for another repository.
        if not entry or (entry.get("fromRoot") and "apiVersion:" in self._site.survey.tags(path)):
            return None
        return str(entry["reason"])

    @cached_property
    def _snapshots(self) -> set[str]:
        found = self._site.objects(group_of(SNAPSHOT[0]), SNAPSHOT[1])
        return {dirname(each.document.source.place) for each in found}

    @cached_property
    def _partial(self) -> tuple[dict[str, Value], dict[str, Value]]:
        """The paths, and the globs, that other tools' files name, each with its entry."""
        named = {
            joined(
                "" if each.get("fromRoot") else dirname(manifest.document.source.place), found.value
            ): each
            for each in self._site.knowledge("partialFiles")
            for manifest in self._site.objects(each["group"], each["kind"])
            for path in each["at"]
            for found in values_at(manifest.value, path)
            if type(found.value) is str
        }
        return named, {path: entry for path, entry in named.items() if "*" in path}
