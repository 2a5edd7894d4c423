"""Word what is known of rules: one rule's page, and a list of many."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

from policycheck.engine.authoring.explain.catalogue import Described
from policycheck.engine.authoring.explain.examples import Shown
from policycheck.engine.commands.output.text import painted
from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.route import Value
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.policy.selectors import as_tuple


def heading(rule: Described, colour: bool) -> Iterator[str]:
    notes = [rule.severity]
    notes += [] if rule.enabled else [f"off until --enable {rule.id}"]
    notes += ["only when an upgrade crosses its record"] * rule.is_of_record
    yield f"{painted(printable(rule.id), 'strong', colour)} ({printable('; '.join(notes))})"
    yield from [printable(rule.description)] if rule.description else ()


def page(rule: Described, bad: Shown | None, good: Shown | None, colour: bool) -> Iterator[str]:
    yield from heading(rule, colour)
    yield ""
    facts = {
        "Applies to": "; ".join(_matches(rule)),
        "Source": rule.source,
        "Link": rule.entries[0].keys.get("link", "") if rule.entries else "",
        "Tags": ", ".join(rule.entries[0].keys.get("tags", ())) if rule.entries else "",
        "Defined in": f"{_short(rule.file.name)}:{rule.line}" if rule.file else "",
    }
    yield from (printable(f"{label + ':':12}{text}") for label, text in facts.items() if text)
    for number, check in enumerate(rule.checks):
        yield printable(f"{'' if number else 'Checks:':12}{check}")
    helps = dict.fromkeys(" ".join(each.keys.get("help", "").split()) for each in rule.entries)
    for number, help in enumerate(each for each in helps if each and "${" not in each):
        yield printable(f"{'' if number else 'Help:':12}{help}")
    for label, kind, example in (("Bad", "failing", bad), ("Good", "passing", good)):
        if example:
            origin = f" ({_short(example.origin)})" if example.origin else ""
            yield from ("", f"{painted(label, 'strong', colour)}{printable(origin)}:")
            yield from (f"  {printable(line)}".rstrip() for line in example.text.split("\n"))
            yield from ["", f"  gives: {printable(example.message)}"] if example.message else ()
        elif rule.file:
            yield from ("", f"Its tests have no {kind} example.")


def table(rules: Sequence[Described], is_on: Sequence[bool]) -> Iterator[str]:
    width = max(len(rule.id) for rule in rules)
    for rule, on in zip(rules, is_on, strict=True):
        severity = rule.severity.partition(",")[0] if on else "off"
        yield printable(f"{rule.id:{width}}  {severity:7}  {rule.description}").rstrip()
    off = f", {is_on.count(False)} of them off" if not all(is_on) else ""
    yield f"\n{counted(len(rules), 'rule')}{off}. `policycheck explain RULE` says more."


def as_dict(rule: Described, is_on: bool) -> dict[str, Any]:
    return {
        "id": rule.id,
        "description": rule.description or None,
        "severity": rule.severity.partition(",")[0],
        "enabled": is_on,
        "builtin": rule.is_built_in,
        "source": rule.source or None,
        "file": rule.file.name if rule.file else None,
        "line": rule.line,
        "match": _selectors(rule),
    }


def _selectors(rule: Described) -> list[Value]:
    every = [each for entry in rule.entries for each in as_tuple(entry.keys.get("match", {}))]
    return [each for index, each in enumerate(every) if each not in every[:index]]


def _matches(rule: Described) -> Iterator[str]:
    for selector in _selectors(rule):
        words = [" or ".join(as_tuple(selector.get(key))) for key in ("apiVersion", "kind")]
        rest = {key: value for key, value in selector.items() if key not in ("apiVersion", "kind")}
        if "part" in rest:
            words.append(f"every {' and '.join(as_tuple(rest.pop('part')))}")
        if rest.pop("set", False):
            words.append("each set of objects as a whole")
        if "known" in rest:
            words.append(f"kinds {'with' if rest.pop('known') else 'without'} a schema")
        excluded = [
            " and ".join(f"{key} {_listed(value)}" for key, value in each.items())
            for each in as_tuple(rest.pop("exclude", None))
        ]
        words += (f"with {key} {_listed(value)}" for key, value in rest.items())
        taken = " ".join(filter(None, words)) or "every object"
        yield f"{taken}, except {' or '.join(excluded)}" if excluded else taken


def _listed(value: Value) -> str:
    if type(value) is dict and not all(isinstance(each, str) for each in value.values()):
        return json.dumps(value, ensure_ascii=False)
    if type(value) is dict:
        return ", ".join(map("=".join, value.items()))
    return " or ".join(as_tuple(value))


def _short(name: str) -> str:
    """Name a built-in file from the package's folder, as the place of that says nothing."""
    return name.removeprefix(PACKAGE + os.sep)
