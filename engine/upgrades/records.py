"""What a record says, once it is known to be well-formed."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from policycheck.engine.model.cache import PACKAGE
from policycheck.engine.model.route import Route, Value
from policycheck.engine.model.versions import Point, Range, parse_range

Verdict = Literal["safe", "manual", "blocked", "unknown", "unversioned"]


class Step(NamedTuple):
    id: str
    description: str
    reason: str


class StepGroup(NamedTuple):
    deployers: tuple[str, ...]
    steps: tuple[Step, ...]


class Guidance(NamedTuple):
    """What a transition or a `replaces` block tells the user."""

    verdict: Verdict
    summary: str
    verified_by: str = ""
    precondition: str = ""
    groups: tuple[StepGroup, ...] = ()
    references: tuple[str, ...] = ()
    reversible: bool | None = None
    reversible_notes: str = ""
    affected: tuple[str, ...] = ()

    def groups_for(self, deployer: str | None) -> list[StepGroup]:
        """Return the deployer's group, or all of them: guessing one would mislead."""
        return [each for each in self.groups if deployer in each.deployers] or list(self.groups)


class Transition(NamedTuple):
    origins: Range
    floor: Point
    ceiling: Point
    guidance: Guidance
    route: Route = ()
    """Where it stands in its file."""
    skips: tuple[str, ...] = ()


class Record(NamedTuple):
    transitions: tuple[Transition, ...] = ()
    replaced: tuple[str, ...] = ()
    """The superseded component: as written, and then by its main name if that is another."""
    replacement: Guidance | None = None
    is_built_in: bool = False
    old_numbers: str = ""
    """The range of the versions from before a renumbering."""


@cache
def _definitions() -> Value:
    return json.loads(Path(PACKAGE, "schemas/upgrades.json").read_bytes())["$defs"]


def deployers() -> tuple[str, ...]:
    return tuple(_definitions()["deployer"]["enum"])


def usual_deployers() -> tuple[str, ...]:
    """Those that each record must have steps for."""
    return tuple(e for e in deployers() if e not in _definitions()["deployer"]["x-optional"])


def foreign_header() -> dict[str, str]:
    fields = _definitions()["recordFile"]["properties"]
    return {key: fields[key]["const"] for key in ("apiVersion", "kind")}


def is_foreign(document: Value) -> bool:
    """Whether a document is meant as a ComponentUpgrades, even if its header has a slip."""
    is_ours = str(document.get("apiVersion")).startswith("policycheck/")
    has_kind: bool = document.get("kind") == foreign_header()["kind"]
    return has_kind or ("transitions" in document and not is_ours)


def transitions_key(document: Value) -> str:
    return "transitions" if is_foreign(document) else "upgrades"


def text_of(value: Value) -> str:
    """Read a field that holds text, where YAML may have seen a number. Anything else is empty."""
    return str(value).strip() if type(value) in (str, int, float) else ""


def read_record(document: Value) -> Record:
    key = transitions_key(document)
    transitions = tuple(
        _transition(written, (key, index)) for index, written in enumerate(document.get(key) or [])
    )
    if replaces := document.get("replaces"):
        replaced, old_numbers = (text_of(replaces.get(key)) for key in ("component", "versions"))
        return Record(transitions, (replaced,), _guidance(replaces), old_numbers=old_numbers)
    return Record(transitions)


def _transition(written: Value, route: Route) -> Transition:
    floor, ceiling = parse_range(written["to"])
    assert floor and ceiling
    skips = tuple(text_of(each).removeprefix("v") for each in written.get("skips") or [])
    return Transition(
        parse_range(written["from"]), floor, ceiling, _guidance(written), route, skips
    )


def _guidance(written: Value) -> Guidance:
    groups = written.get("stepsByDeployer") or []
    named = {name for group in groups for name in group.get("deployers") or []}
    others = [name for name in deployers() if name not in named]
    return Guidance(
        written["verdict"],
        text_of(written["summary"]),
        text_of(written.get("verifiedBy")),
        text_of(written.get("precondition")),
        tuple(
            StepGroup(tuple(names), tuple(map(_step, group["steps"])))
            for group in groups
            if group.get("steps") and (names := group.get("deployers") or others)
        ),
        tuple(map(text_of, written.get("references") or [])),
        written.get("reversible"),
        text_of(written.get("reversibleNotes")),
        tuple(
            ".".join(filter(None, (text_of(kind), text_of(resource.get("group")))))
            for resource in written.get("affectedResources") or []
            for kind in resource.get("kinds") or []
        ),
    )


def _step(written: Value) -> Step:
    return Step(*(text_of(written.get(field)) for field in Step._fields))
