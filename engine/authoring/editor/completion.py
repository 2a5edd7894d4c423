"""Offer the fields that can follow in a rule's `at`, and after `self.` or `object.` in its CEL."""

import re
from collections.abc import Iterable

from policycheck.engine.authoring.lint.fields import type_of
from policycheck.engine.authoring.lint.ledger import Ledger
from policycheck.engine.authoring.lint.sites import Atlas, Site
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.documents.scalars import POLICY_WORDS
from policycheck.engine.documents.source import ReadError
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.model.route import Value, items_at, value_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.paths import EVERY, AnyOf, TextError, parse_path
from policycheck.engine.policy.selectors import as_tuple, selector_from

_IN_PATH = re.compile(r"""\b(at|required|forbidden|field): *\[?(?:[^,]*, *)*["']?([\w.*|\[\]]*)$""")
_IN_CEL = re.compile(r"\b(self|oldSelf|object|oldObject)((?:\.\??\w*|\[\d+\])+)$")


def fields_at(text: str, line: int, column: int, library: Library) -> dict[str, str]:
    """Return each field with its type. Both numbers count from 0."""
    lines = text.split("\n")
    before = lines[line][:column] if line < len(lines) else ""
    typed = _IN_CEL.search(before) or _IN_PATH.search(before)
    if not typed or not (rule := _rule_around(lines, line)):
        return {}
    start, path = typed[1], typed[2].replace("?", "").rpartition(".")[0].strip(".")
    atlas = Atlas(library, library.new_catalog(), Ledger())
    try:
        sites = atlas.matched([selector_from(each) for each in as_tuple(rule.get("match", {}))])
        if start.lower().endswith("object"):
            sites = [Site(each.subject, (), each.schemas[:1]) for each in sites]
        elif start != "at":
            sites = [e for at in as_tuple(rule.get("at", "")) for e in _followed(atlas, sites, at)]
        schemas = [site.schemas[-1] for site in _followed(atlas, sites, path)]
    except (TextError, AttributeError, TypeError):  # the rule is still being written
        return {}
    fields: dict[str, str] = {}
    for schema in dict.fromkeys(each for each in schemas if isinstance(each, Schema)):
        fields |= {name: type_of(field) for name, field in schema.properties.items()}
        if schema.items and typed.re is _IN_PATH:
            fields["*"] = "each item"
    return fields


def _followed(atlas: Atlas, sites: Iterable[Site], path: str) -> list[Site]:
    reached = list(sites)
    for step in parse_path(path):
        choices = step if isinstance(step, AnyOf) else [EVERY if type(step) is int else step]
        reached = [atlas.step(site, each, None) for site in reached for each in choices]
    return reached


def _rule_around(lines: list[str], line: int) -> Value:
    """Return the rule that a line is in, with its file's `match`. The line need not parse."""
    starts = [n for n, each in enumerate(lines) if re.match(r" *- +id:|---", each)]
    first = max((n + 1 for n in starts if n < line and lines[n].startswith("---")), default=0)
    last = min((n for n in starts if n > line), default=len(lines))
    item = re.match(r" *- ", lines[line])
    for stand_in in (f"{item[0]}id: a" if item else "", f"{_indent(lines[line])}a"):
        text = "\n".join([*lines[first:line], stand_in, *lines[line + 1 : last]])
        try:
            policy = parse_yaml(text, POLICY_WORDS).value
        except ReadError:
            continue
        if type(rule := value_at(policy, ("rules", len(items_at(policy, "rules")) - 1))) is dict:
            return {"match": policy.get("match", {})} | rule
    return None


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
