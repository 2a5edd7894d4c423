"""Which rules read other objects, so that a change can be followed to all that it bears on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from policycheck.engine.model.cache import cached
from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import rule_entries, snippets
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.selectors import Selector, as_tuple, selector_from
from policycheck.engine.policy.variables import SET_FUNCTIONS

_COMPUTED_KIND = re.compile(
    rf"""(?:{"|".join(SET_FUNCTIONS)})\(\s*(?:'[^']*'|"[^"]*"|[^,]*),\s*[^'"\s]"""
)
_FIELD_VALUE = re.compile(r"\bvalue\b(?!\()")
"""The field of an `env` entry, and not the method of an optional."""


class Reader(NamedTuple):
    rule: str
    is_built_in: bool
    selectors: list[Selector]
    words: frozenset[str]
    """Those of its CEL, and of all that it uses. Kinds and fields are among them."""
    reads_any_kind: bool

    @property
    def pack(self) -> str:
        return self.rule.partition("/")[0]


def readers_of(library: Library) -> Iterator[Reader]:
    built_in = [file for file in library.files if file.is_built_in]
    own = [file for file in library.files if not file.is_built_in]
    if any(file.spec.name == other.spec.name for file in own for other in built_in):
        of_packs = _survey(built_in, library)  # a user's `let` may have replaced one of theirs
    else:
        of_packs = cached("readers", library.packs_digest, lambda: _survey(built_in, library))
    for rule, is_built_in, match, words, is_computed in (*of_packs, *_survey(own, library)):
        selectors = list(map(selector_from, as_tuple(match)))
        yield Reader(
            rule,
            is_built_in,
            selectors,
            frozenset(words),
            is_computed and (not is_built_in or "wasRemoved" in words),
        )


def _survey(files: list[PolicyFile], library: Library) -> list[Value]:
    found: list[Value] = []
    for file in files:
        policy = library.policies[file.spec.name]
        for entry in rule_entries(file.value, ("rules",)):
            sources = [each.source for each in snippets(entry)]
            sources += ["objects"] if "across" in entry.keys else []
            if "namespaceSelector" in str(entry.keys.get("match")):
                sources.append("objects Namespace")
            if not SET_FUNCTIONS.isdisjoint(words := policy.words_behind(sources)):
                behind = list(policy.sources_behind(sources))
                if not any(map(_FIELD_VALUE.search, behind)):
                    words = words - {"value"}
                is_computed = any(map(_COMPUTED_KIND.search, behind))
                is_computed |= "across" in entry.keys
                rule = f"{policy.name}/{entry.keys['id']}"
                found.append(
                    [
                        rule,
                        file.is_built_in,
                        entry.keys.get("match", {}),
                        sorted(words),
                        is_computed,
                    ]
                )
    return found
