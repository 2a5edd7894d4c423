"""What follows a jump's sentence: its preconditions, steps and hops."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from policycheck.engine.upgrades.entries import Entry
from policycheck.engine.upgrades.records import usual_deployers
from policycheck.engine.upgrades.wording import listed


class Detail(NamedTuple):
    role: Literal["hop", "fact", "precondition", "title", "step", "reason", "reference"]
    text: str
    label: str = ""


def detail_lines(entry: Entry, *, brief: bool = False) -> Iterator[tuple[str, str]]:
    """Yield what follows an entry's sentence: each line's lead, and its text."""
    indent = ""
    for role, text, label in details(entry):
        if role == "hop":
            indent = "  "
            yield f"{label}: ", text
        elif role == "step":
            yield f"{indent}  {label}. ", text
        elif role == "title":
            yield indent, f"{text}:"
        elif role == "precondition" or not brief:
            yield (f"{indent}     " if role == "reason" else f"{indent}{label}: "), text


def details(entry: Entry) -> Iterator[Detail]:
    yield from _guidance(entry, entry["deployer"])
    yield from (Detail("fact", each, "Needs") for each in entry.get("needs", ()))
    yield from (Detail("fact", each, "Computed") for each in entry.get("computed", ()))
    for number, hop in enumerate(entry["route"], 1):
        label = "Then" if hop["verdict"] == "blocked" else f"Hop {number}"
        yield Detail("hop", hop["message"], label)
        if not (entry["steps"] and hop["steps"] == entry["steps"] and hop["stopAt"]):
            yield from _guidance(hop, entry["deployer"])


def _guidance(judged: Entry, deployer: str | None) -> Iterator[Detail]:
    if judged["precondition"]:
        yield Detail("precondition", judged["precondition"], "Precondition")
    facts = {
        "Verified by": judged["verifiedBy"],
        "May destroy": ", ".join(judged["affectedResources"]),
        "Reversible": judged["reversibleNotes"] or ("no" if judged["reversible"] is False else ""),
    }
    yield from (Detail("fact", text, label) for label, text in facts.items() if text)
    for names, steps in groupby(judged["steps"], lambda step: step["deployers"]):
        is_for_all = {*names} >= {*usual_deployers()}
        yield Detail("title", "Steps" if is_for_all else f"Steps for {deployer or listed(names)}")
        for number, step in enumerate(steps, 1):
            yield Detail("step", step["description"], str(number))
            if step["reason"]:
                yield Detail("reason", step["reason"])
    yield from (Detail("reference", address, "See") for address in judged["references"])
