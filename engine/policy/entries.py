"""What a policy document holds, as written: its entries, and the CEL and paths in each."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypedDict, cast

from policycheck.engine.model.findings import Severity
from policycheck.engine.model.route import Route, Value, value_at
from policycheck.engine.policy.expressions import Inserted, split_template
from policycheck.engine.policy.presence import presence_check
from policycheck.engine.policy.selectors import as_tuple

Role = Literal["policy", "function", "condition", "place", "default", "rule"]

_INHERITED = ("match", "enabled", "whereIncomplete", "source", "yieldsTo")
_CEL_KEYS = ("when", "each", "assert", "unique", "offset", "value", "body", "policies")
_TEMPLATE_KEYS = ("field", "message", "help")
CHECK_KEYS = ("assert", "schema", "unique", "required", "forbidden")


# `assert` is no name for a field of a class. CEL is a Value, as YAML types a bare `true` or `3`.
EntryKeys = TypedDict(
    "EntryKeys",
    {
        "id": str,
        "description": str,
        "source": str,
        "severity": Severity,
        "enabled": bool,
        "match": Value,
        "at": str | list[str],
        "operation": Literal["create", "update", "delete"],
        "requires": dict[str, str],
        "unlessGate": str,
        "whereIncomplete": Literal["keep", "warn", "skip"],
        "optionalOldSelf": bool,
        "let": dict[str, Value],
        "when": Value,
        "each": Value,
        "assert": Value,
        "schema": Value,
        "unique": Value,
        "across": Literal["set", "namespace"],
        "link": str,
        "tags": list[str],
        "field": str,
        "pointAt": str,
        "offset": Value,
        "message": str,
        "help": str,
        "fix": list[dict[str, Value]],
        "yieldsTo": str | list[str],
        # Of defaults, places and functions.
        "values": dict[str, Value],
        "value": Value,
        "remove": list[str],
        "incomplete": bool,
        "fallback": bool,
        "shape": str | list[str],
        "params": list[str],
        "body": Value,
    },
    total=False,
)


class Entry(NamedTuple):
    """A rule (one for each of its `cases`), or another item that may hold CEL."""

    role: Role
    keys: EntryKeys
    """With what it inherits from its file, and a case from its rule."""
    route: Route
    case: int | None = None
    spelt_as: Route = ()
    """For one path of `required` or `forbidden`: where that is, as its `assert` is not written."""

    def written(self, key: str) -> Value:
        return self.keys.get(key)

    def route_of(self, document: Value, *steps: str | int) -> Route:
        """Return where one of its keys is written."""
        if self.spelt_as and steps[0] in ("assert", "field"):
            steps = self.spelt_as
        for base in (*self.route, "cases", self.case or 0), self.route, ():
            holder = value_at(document, (*base, *steps[:-1]))
            if type(holder) is list or (type(holder) is dict and steps[-1] in holder):
                return (*base, *steps)
        return self.route


class Snippet(NamedTuple):
    """One CEL expression: the keys that lead to it from its entry, and its offset in that text."""

    source: str
    steps: Route
    offset: int = 0


def cel_source(written: Value) -> str:
    """YAML types a bare `true` or `3`, which are CEL too."""
    return written if type(written) is str else json.dumps(written)


def entries(document: Value) -> Iterator[Entry]:
    yield Entry("policy", {"let": document.get("let", {})}, ())
    for name, function in document.get("functions", {}).items():
        yield Entry("function", function, ("functions", name))
    for name, places in document.get("parts", {}).items():
        for index, place in enumerate(places):
            yield Entry("place", place, ("parts", name, index))
    for key in ("skip", "recreate", "apply", "admission"):
        for index, condition in enumerate(document.get(key, ())):
            yield Entry("condition", condition, (key, index))
    yield from default_entries(document)
    for route in rule_lists(document):
        yield from rule_entries(document, route)


def rule_lists(document: Value) -> list[Route]:
    """Return the routes of the file's own rules and of each upgrade record's."""
    records = range(len(document.get("upgrades", ())))
    routes: list[Route] = [("rules",), *(("upgrades", index, "rules") for index in records)]
    return [route for route in routes if type(value_at(document, route)) is list]


def default_entries(document: Value) -> Iterator[Entry]:
    inherited = {"match": document["match"]} if "match" in document else {}
    for index, default in enumerate(document.get("defaults", ())):
        yield Entry("default", inherited | default, ("defaults", index))


def rule_entries(document: Value, route: Route) -> Iterator[Entry]:
    inherited = {key: document[key] for key in _INHERITED if key in document}
    rules = value_at(document, route)
    for index, rule in enumerate(rules if type(rules) is list else ()):
        keys = inherited | rule
        if "cases" not in rule:
            yield from _spelt_out(Entry("rule", keys, (*route, index)))
        for number, case in enumerate(rule.get("cases", ())):
            replaced = CHECK_KEYS if case.keys() & CHECK_KEYS else ()
            shared = {key: value for key, value in keys.items() if key not in replaced}
            lets = {"let": rule.get("let", {}) | case.get("let", {})}
            yield from _spelt_out(
                Entry("rule", cast(EntryKeys, shared | case | lets), (*route, index), number)
            )


def _spelt_out(entry: Entry) -> Iterator[Entry]:
    """Write `required` and `forbidden` as the assertions that they stand for."""
    checks = [key for key in CHECK_KEYS if key in entry.keys]
    if checks not in (["required"], ["forbidden"]):
        yield entry
        return
    key, written = checks[0], entry.written(checks[0])
    rest = {name: each for name, each in entry.keys.items() if name != key}
    for index, path in enumerate(as_tuple(written)):
        keys = presence_check(key, path, as_tuple(entry.keys.get("at", "")))
        spelt_as: Route = (key, index) if type(written) is list else (key,)
        own = cast(EntryKeys, {"message": keys.pop("message")} | rest | keys)
        yield entry._replace(keys=own, spelt_as=spelt_as)


def templates(entry: Entry) -> Iterator[tuple[Route, str]]:
    for key in _TEMPLATE_KEYS:
        if key in entry.keys:
            yield (key,), entry.written(key)
    for index, edit in enumerate(entry.keys.get("fix", ())):
        for key in ("field", "rename"):
            if key in edit:
                yield ("fix", index, key), edit[key]


def snippets(entry: Entry) -> Iterator[Snippet]:
    """Raises TextError for a `${` that is not closed."""
    for name, written in entry.keys.get("let", {}).items():
        yield Snippet(cel_source(written), ("let", name))
    for key in _CEL_KEYS:
        if key in entry.keys:
            yield Snippet(cel_source(entry.written(key)), (key,))
    for index, edit in enumerate(entry.keys.get("fix", ())):
        if "value" in edit:
            yield Snippet(cel_source(edit["value"]), ("fix", index, "value"))
    for steps, text in templates(entry):
        for piece in split_template(text) if "${" in text else ():
            if isinstance(piece, Inserted):
                yield Snippet(piece.source, steps, piece.offset)
