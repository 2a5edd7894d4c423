"""What can be wrong in one policy document, whatever other files there are."""

import re
from collections.abc import Iterator
from importlib.metadata import version

from policycheck.engine.cel.analysis import called_functions
from policycheck.engine.cel.errors import CelError
from policycheck.engine.documents.source import MAX_ALIASED_IN_POLICY, TOO_ALIASED, added_by_aliases
from policycheck.engine.model.errors import Fault
from policycheck.engine.model.route import Route, Value, text_at
from policycheck.engine.model.versions import comparators, in_range, normal_version
from policycheck.engine.policy import json_schema
from policycheck.engine.policy.data import DataFile
from policycheck.engine.policy.entries import CHECK_KEYS, Entry, entries, snippets, templates
from policycheck.engine.policy.expressions import split_template
from policycheck.engine.policy.paths import AnyOf, Every, TextError, parse_path, values_at


def faults_against(schema: str, file: DataFile) -> list[Fault]:
    """Hold a document to one of our own schemas."""
    if added_by_aliases(file.value) > MAX_ALIASED_IN_POLICY:
        return [file.fault((), TOO_ALIASED)]
    faults = [
        file.fault(key.route, f'the key "{key.route[-1]}" is written twice', at_key=True)
        for key in file.outline.repeated_keys
    ]
    faults += [
        file.fault(each.route, each.message, each.help, at_key=each.at_key)
        for each in json_schema.findings_in(file.value, json_schema.own_validator(schema))
        if not _is_in_record(each.route)
    ]
    return sorted(faults, key=lambda fault: fault[:3])


def _is_in_record(route: Route) -> bool:
    """A record is held to its schema under ids of its own, but for its rules."""
    if route[:1] == ("upgrades",):
        return len(route) > 1 and route[2:3] != ("rules",)
    return route[:1] == ("replaces",)


def _too_new(file: DataFile) -> list[Fault]:
    """This comes first, as a newer file may break any of our rules."""
    advice = "Update policycheck."
    if re.fullmatch(r"policycheck/v([2-9]|\d\d+)\w*", text_at(file.value, "apiVersion")):
        return [file.fault(("apiVersion",), "this policy needs a newer policycheck", advice)]
    if not (written := text_at(file.value, "minVersion")):
        return []
    if normal_version(written) is None:
        return [file.fault(("minVersion",), f'"{written}" is not a version')]
    if in_range(own := version("policycheck"), f"<{written}"):
        message = f"this policy needs policycheck {written} or newer, and this is {own}"
        return [file.fault(("minVersion",), message, advice)]
    return []


def faults_of_form(file: DataFile) -> list[Fault]:
    if faults := _too_new(file) or faults_against("policy.json", file):
        return faults
    for component, written in file.value.get("versions", {}).items():
        if not normal_version(written):
            faults.append(file.fault(("versions", component), f'"{written}" is not a version'))
    for route, written in _ranges_in(file.value):
        try:
            comparators(written)
        except ValueError as error:
            faults.append(file.fault(route, str(error)))
    if "needs" in file.value and "component" not in file.value:
        faults.append(file.fault(("needs",), "needs are those of a component", "Add `component`."))
    for entry in entries(file.value):
        faults += _entry_faults(entry, file)
    return faults


def _ranges_in(policy: Value) -> Iterator[tuple[Route, str]]:
    paths = ("needs.*.versions", "needs.*.components.*", "replaces.versions")
    return ((each.route, str(each.value)) for path in paths for each in values_at(policy, path))


def _entry_faults(entry: Entry, file: DataFile) -> Iterator[Fault]:
    def fault(steps: Route, message: str, help: str | None = None, at: int | None = None) -> Fault:
        return file.fault(entry.route_of(file.value, *steps), message, help, offset=at)

    keys = entry.keys
    if entry.role == "rule" and len(keys.keys() & CHECK_KEYS) != 1:
        route = entry.route if entry.case is None else (*entry.route, "cases", entry.case)
        yield file.fault(
            route, "a rule has exactly one of assert, required, forbidden, schema and unique"
        )
    if "across" in keys and "unique" not in keys:
        yield fault(("across",), "across goes with unique")
    if entry.role == "default" and keys.keys() & {"values", "remove", "field", "value"} not in (
        {"values"},
        {"remove"},
        {"field", "value"},
    ):
        yield file.fault(
            entry.route, "a default has either values, or remove, or a field and a value"
        )
    for index, edit in enumerate(keys.get("fix", ())):
        if len(edit.keys() & {"value", "rename", "remove"}) != 1:
            yield fault(("fix", index), "an edit has exactly one of value, rename and remove")
    for component, versions in keys.get("requires", {}).items():
        try:
            comparators(versions)
        except ValueError as error:
            yield fault(("requires", component), str(error))
    if type(keys.get("schema")) is not str and "schema" in keys:
        for each in json_schema.faults_of_schema(keys["schema"]):
            route = (*entry.route_of(file.value, "schema"), *each.route)
            yield file.fault(route, each.message, each.help)

    at = keys.get("at", [])
    paths: list[tuple[Route, str]] = (
        [(("at",), at)] if type(at) is str else [(("at", i), text) for i, text in enumerate(at)]
    )
    texts_parse = True
    for steps, text in (*paths, *templates(entry)):
        try:
            if steps[0] == "at":
                parse_path(text)
            elif len(split_template(text)) == 1 and steps[-1] == "field":
                _check_field(text)
        except TextError as error:
            texts_parse = False
            yield fault(steps, str(error), None, error.offset)
    for snippet in snippets(entry) if texts_parse else ():
        try:
            called_functions(snippet.source)  # which parses it, and looks at its macros
        except CelError as error:
            offset = snippet.offset + (error.offset or 0)
            yield fault(snippet.steps, f"bad CEL: {error.message}", error.hint, offset)


def _check_field(text: str) -> None:
    path = text[1:].removeprefix(".") if text == "$" or text.startswith(("$.", "$[")) else text
    if any(isinstance(step, Every | AnyOf) for step in parse_path(path)):
        raise TextError("a field is one place, so it cannot hold * or |", 0)
