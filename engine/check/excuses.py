"""Tell which findings rest on something that is not known before the object is deployed."""

import re
from collections.abc import Collection, Iterator, Sequence

from policycheck.engine.check.placeholders import Placeholders
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.origins import edited_at, map_of
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.evaluation.judging import judge
from policycheck.engine.evaluation.sets import ObjectSet, Stored
from policycheck.engine.model.findings import HIDING, Finding
from policycheck.engine.model.route import ABSENT, all_values, value_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import Settings
from policycheck.engine.workspace.model import Entry, Role

UNBUILT = "a build that was not run may change this"
UNDEPLOYED = "it is incomplete, and nothing deploys it"
PLACEHOLDER = "a tool fills in a value"
BLANK = "its chart leaves a value for the user to set"
UNKNOWN = "only the cluster knows the value"

_TEXT_IN_CEL = re.compile(r"""'([^'\\]{1,80})'|"([^"\\]{1,80})\"""")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9_]{2}")
_MOST_SAMPLES = 40


class Excuses:
    def __init__(self, library: Library, settings: Settings) -> None:
        self._library, self._settings = library, settings

    def reasons(
        self,
        findings: Sequence[Finding],
        entry: Entry,
        manifest: Manifest,
        old: Manifest | None,
        stored: Stored,
        members: ObjectSet,
    ) -> dict[int, str]:
        """Return why findings are held back, by their ids. A reason is empty if it goes unsaid."""
        open_ones = [each for each in findings if each.rule not in HIDING]
        reasons = {id(each): why for each, why in _of_incomplete(open_ones, entry, manifest)}
        if entry.role is Role.UNDEPLOYED:
            packs = self._settings.knowledge("onlyForDeployed")
            reasons |= {id(each): "" for each in open_ones if each.rule.partition("/")[0] in packs}
        if source_map := map_of(manifest):
            changes = (each for each in open_ones if each.is_change)
            reasons |= {id(e): UNKNOWN for e in changes if source_map.is_unknown(manifest, e.place)}
        if awaits := entry.awaits_value:
            of_values = (each for each in open_ones if not each.at_key)
            reasons |= {id(each): BLANK for each in of_values if awaits(manifest, each.place)}
        syntaxes = self._settings.knowledge("placeholderSyntaxes")
        names = {*(syntaxes if entry.placeholders is None else entry.placeholders)}
        kind = stored.subject.kind
        if not (kind and kind.is_built_in) and all(e.severity != "error" for e in open_ones):
            names.update(self._settings.knowledge("operatorPlaceholders"))
        used = [each for name, each in syntaxes.items() if name in names]
        if entry.placeholders is None:
            used += _replaced_by_scripts(open_ones, manifest, members)
        # The document of a List's item is the whole List.
        texts = (str(e.value) if e.route else e.document.text for e in (manifest, old) if e)
        is_open = any(id(each) not in reasons for each in open_ones)
        if not (is_open and any(re.search(each, text) for text in texts for each in used)):
            return reasons

        def judged(value: object) -> list[Finding]:
            trial = manifest._replace(value=value)
            other = (
                members.as_document(trial)
                if entry.role is Role.SETTINGS
                else members.store(trial, old, stored.subject.way)
            )
            return judge(other, old and old.value, members, self._library, self._settings).findings

        placeholders = Placeholders(
            used,
            manifest.value,
            judged,
            stored.subject.old_at,
            self._samples_for,
            stored.subject.size(),
        )
        excused = placeholders.excused(
            [e for e in open_ones if id(e) not in reasons], stored.of_schema
        )
        return reasons | dict.fromkeys(map(id, excused), PLACEHOLDER)

    def _samples_for(self, finding: Finding) -> list[str]:
        """Besides the usual ones, try the texts that the finding, its rule or its params name."""
        texts = [f"{finding.message} {finding.help}"]
        if file := self._library.rule_files.get(finding.rule):
            rules = [each for each in self._library.rules_in(file) if each.id == finding.rule]
            texts += (source for each in rules for source in each.sources())
            params = (
                ()
                if file.is_built_in
                else (self._settings.params_of(each.policy) for each in rules)
            )
            texts += (
                f"'{text}'" for each in params for _, text in all_values(each) if type(text) is str
            )
        named = (a or b for text in texts for a, b in _TEXT_IN_CEL.findall(text))
        own = (
            sample for each in named for sample in (each, each.strip("/:.-")) if "$" not in sample
        )
        return list(dict.fromkeys([*self._settings.knowledge("placeholderSamples"), *own]))[
            :_MOST_SAMPLES
        ]


def _replaced_by_scripts(
    findings: Sequence[Finding], manifest: Manifest, members: ObjectSet
) -> list[str]:
    """Return a pattern for each word of the faulty texts that some script replaces."""
    texts = (value_at(manifest.value, each.place) for each in findings)
    shouting = [each for each in texts if type(each) is str and _CAPITALS.search(each)]
    words = members.around.replaced_words() if shouting else ()
    found = [word for word in words if any(word in text for text in shouting)]
    return [rf"(?<![A-Z0-9]){word}(?![A-Z0-9])" for word in sorted(found, key=len, reverse=True)]


def _of_incomplete(
    findings: Sequence[Finding], entry: Entry, manifest: Manifest
) -> Iterator[tuple[Finding, str]]:
    def is_lack(finding: Finding) -> bool:
        is_needed = finding.severity == "error" or finding.rule.endswith("/required-field")
        return is_needed and value_at(manifest.value, finding.place) is ABSENT

    if entry.role is Role.PATCH:
        yield from ((each, "") for each in findings if not _is_beyond_mending(each))
    elif entry.role is Role.UNDEPLOYED and any(map(is_lack, findings)):
        yield from ((each, UNDEPLOYED) for each in findings if not _is_beyond_mending(each))
    if entry.may_change and findings:
        fields = entry.may_change(manifest)
        for each in findings:
            if fields is None:
                is_open = not (_is_beyond_mending(each) or _has_last_word(each, manifest))
            else:
                is_open = _may_be_changed(each, fields, manifest)
            if is_open:
                yield each, UNBUILT


def _is_beyond_mending(finding: Finding) -> bool:
    """An unknown field, or a value that cannot be decoded. `$patch` and its like steer a patch."""
    name = finding.rule.partition("/")[2]
    is_directive = any(str(step).startswith("$") for step in finding.route)
    is_wrong = name == "unknown-field" or (finding.misshapen and name != "required-field")
    return finding.from_schema and is_wrong and not is_directive


def _has_last_word(finding: Finding, manifest: Manifest) -> bool:
    """A release's own values override those that only the cluster holds."""
    place = edited_at(manifest, finding.place)
    is_written = value_at(manifest.value, finding.place) is not ABSENT
    return (
        place.manifest is not manifest
        and place.is_traced
        and is_written
        and is_object(place.manifest.value)
    )


def _may_be_changed(finding: Finding, fields: Collection[str], manifest: Manifest) -> bool:
    """A transformer adds labels, but leaves those that are written. Anything else it overwrites."""
    route = finding.place
    if _is_beyond_mending(finding) or not any(step in fields for step in route):
        return False
    written = value_at(manifest.value, route)
    return written is ABSENT or written == {} or route[-1] in fields
