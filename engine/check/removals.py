"""Run the rules on deletion over the objects that a change takes out of a set."""

import os
from collections.abc import Iterator
from dataclasses import replace

from policycheck.engine.check.tally import Located
from policycheck.engine.documents import locating
from policycheck.engine.documents.index import (
    KindIndex,
    group_of,
    is_object,
    manifests_of,
    metadata_text,
    namespace_of,
)
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.judging import judge
from policycheck.engine.evaluation.sets import ObjectSet, Stored
from policycheck.engine.model.report import Violation, digest_of_change
from policycheck.engine.policy.settings import Settings
from policycheck.engine.workspace.model import ClusterSet, Files, Workspace


def judge_removals(
    cluster: ClusterSet, members: ObjectSet, settings: Settings, workspace: Workspace
) -> Iterator[Located]:
    files, now = workspace.files, KindIndex.of(workspace.change.new)
    same = {(each.place, each.text) for each in workspace.change.new}
    # What a target would make is not known if it was not built.
    built = (each for each in cluster.old if not cluster.targets.get(each.destination.target))
    changed = (each for each in built if (each.place, each.text) not in same)
    for manifest in (each for source in changed for each in manifests_of(source)):
        if not is_object(manifest.value) or _stays(manifest, now):
            continue
        if not (stored := members.removed(manifest)):
            continue
        for finding in judge(stored, None, members, settings.library, settings).findings:
            violation = locating.locate(finding._replace(edits=()), manifest)
            violation = replace(violation, change=digest_of_change(finding.rule, None))
            if files:
                violation = _moved(
                    violation, manifest, files, _file_of(finding.rule, stored, settings)
                )
            yield Located(violation, is_removal=True)


def _stays(old: Manifest, now: KindIndex) -> bool:
    """Most do, and that can be told without a look at the rest of the set."""

    def identity(each: Manifest) -> tuple[str, ...]:
        return each.document.source.place, namespace_of(each), metadata_text(each.value, "name")

    like = now.manifests(group_of(old.value["apiVersion"]), old.value["kind"])
    return identity(old) in map(identity, like)


def _moved(violation: Violation, manifest: Manifest, files: Files, of_rule: str) -> Violation:
    """Its line is gone, so it stands at the top of its file, or else of the rule's."""
    name = violation.file.rpartition(":")[2]
    if files.source_named(name) is None and os.path.isfile(of_rule):
        name = of_rule
    what = f"{manifest.value['kind']} {metadata_text(manifest.value, 'name')}"
    return replace(
        violation,
        message=f"{what} is removed: {violation.message}",
        was=f"was at {violation.file}:{violation.line}",
        file=name,
        line=1,
        column=1,
        end_line=1,
        end_column=1,
        excerpt=None,
    )


def _file_of(rule_id: str, stored: Stored, settings: Settings) -> str:
    if file := settings.library.rule_files.get(rule_id):
        return file.name
    imported = (
        rule for _, own in (stored.plan.rules.rules if stored.plan.rules else ()) for rule in own
    )
    return next((rule.file for rule in imported if rule.id == rule_id), "")
