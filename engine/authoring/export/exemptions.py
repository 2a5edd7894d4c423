"""Find what a repository excuses by file and line, of which a server knows nothing."""

import contextlib
import json
import os
import re
from collections.abc import Iterator

from policycheck.engine.check.accepting.ignores import ANNOTATION, is_ignored_by_annotation
from policycheck.engine.documents.directives import directives
from policycheck.engine.documents.files import files_under, read_bytes, read_source
from policycheck.engine.documents.index import manifests_of
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import items_at, text_at
from policycheck.engine.policy.selectors import as_tuple
from policycheck.engine.policy.settings import names_rule
from policycheck.engine.workspace.config import Config

_RANKS = ("off", "note", "warning", "error")
_MOST_NAMED = 3


class Exemptions:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._ignoring = list(_files_with_ignores(config))
        self._baselined: set[str] = set()
        if config.baseline and os.path.isfile(config.baseline):
            try:
                stored = json.loads(decode(read_bytes(config.baseline)))
            except (ValueError, RecursionError):
                raise UsageError(f"{config.baseline}: this baseline is not JSON") from None
            self._baselined = {text_at(each, "rule") for each in items_at(stored, "violations")}

    def dropped(self, rule_id: str, severity: str) -> Iterator[str]:
        """Name each way in which the check is milder than a policy of this severity."""
        milder = [
            path
            for entry in self._config.value.get("severities", ())
            if any(names_rule(each, rule_id) for each in as_tuple(entry.get("rules", "*")))
            and _RANKS.index(entry["severity"]) < _RANKS.index(severity)
            for path in as_tuple(entry.get("paths"))
        ]
        if milder:
            yield f"a server does not heed the config's `severities` for the paths {_some(milder)}"
        if excluded := self._config.value.get("exclude"):
            yield f"a server does not heed the config's `exclude` of {_some(excluded)}"
        if rule_id in self._baselined:
            yield f"a server does not heed its entries in the baseline {self._config.baseline}"
        if files := [each.name for each in self._ignoring if _ignores(each, rule_id)]:
            yield f"a server does not heed the ignores in {_some(files)}"


def _some(names: list[str]) -> str:
    more = f", and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _files_with_ignores(config: Config) -> Iterator[Source]:
    """Look under the config, or else in the repository that holds the working folder."""
    folder = config.folder
    while not (config.name or os.path.exists(os.path.join(folder, ".git"))):
        if folder == (folder := os.path.dirname(folder)):
            return
    with contextlib.suppress(UsageError):
        for name in files_under(os.path.relpath(folder)):
            with contextlib.suppress(UsageError):  # the check tells of a file that cannot be read
                source = read_source(name)
                if ANNOTATION in source.text or directives(source, "ignore"):
                    yield source


def _ignores(source: Source, rule_id: str) -> bool:
    lists = (re.split(r" until | --", each.text)[0] for each in directives(source, "ignore"))
    if any(names_rule(name.strip(), rule_id) for each in lists for name in each.split(",")):
        return True
    annotated = manifests_of(source) if ANNOTATION in source.text else ()
    return any(is_ignored_by_annotation(rule_id, each.value) for each in annotated)
