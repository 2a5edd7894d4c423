"""The sentence that says what a verdict means, and the way forward."""

from collections.abc import Sequence

from policycheck.engine.model.versions import AT, JUST_ABOVE, Point, comparable
from policycheck.engine.upgrades.jumps import Jump
from policycheck.engine.upgrades.matcher import Hop, Judgement
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.records import Transition

_NOT_A_PASS = "That is not a pass: read the release notes, then"


def version_text(pin: Pin) -> str:
    return pin.version or ("(inherited)" if pin.inherited else "(no version)")


def release_text(point: Point) -> str:
    if point.side < AT:
        return f"the last release below {_plain(point)}"
    return str(point.version)


def change_sentence(change: Jump) -> str:
    old, new, judgement = change.old, change.new, change.judgement
    if not (old and new and judgement):
        if new:
            return f"{change.component} is added, at {version_text(new)}."
        return f"{change.component} is no longer pinned. That alone uninstalls nothing."
    if change.kind == "replaced":
        subject = f"Replacing {old.name} {version_text(old)} by {new.name} {version_text(new)}"
    elif change.kind == "namespace":
        subject = f"Moving {change.component} {version_text(new)}"
    else:
        subject = f"{change.component} {version_text(old)} to {version_text(new)}"
    if judgement.reason == "identity-changed":
        return (
            f"{subject} is not assessed: its namespace changes from {old.namespace} to "
            f"{new.namespace}. A release cannot move, so this would install a second copy."
        )
    source = comparable(old.version)
    at_source = source is not None and judgement.stop == Point(source)
    return f"{subject} {_predicate(judgement, change.record.transitions, at_source)}"


def hop_sentence(hop: Hop, transitions: Sequence[Transition]) -> str:
    subject = f"From {release_text(hop.source)} to {release_text(hop.target)}"
    if hop.judgement.reason == "no-boundary-crossed":
        return f"{subject} is not assessed, though it crosses no recorded boundary."
    return f"{subject} {_predicate(hop.judgement, transitions, hop.judgement.stop == hop.source)}"


def _predicate(judgement: Judgement, transitions: Sequence[Transition], at_stop: bool) -> str:
    stop = release_text(judgement.stop) if judgement.stop else ""
    advice = "No move gets further" if at_stop else f"Go to {stop} first, then check again"
    match judgement.reason:
        case "recorded" if judgement.guidance:
            state = {"safe": "is safe", "manual": "takes manual steps", "blocked": "is blocked"}
            limit = f" Go no further than {stop}." if stop and not at_stop else ""
            return f"{state[judgement.verdict]}: {_closed(judgement.guidance.summary)}{limit}"
        case "beyond-record-ceiling":
            reach = max(each.ceiling for each in judgement.crossed or transitions).last_inside()
            way = f"Stay at {stop}" if at_stop else f"Stop at {stop}"
            return (
                f"is blocked: the records for this move end at {release_text(reach)}. "
                f"{way}, or assess the rest and widen a record."
            )
        case "record-blocks":
            blocks = [each for each in judgement.crossed if each.guidance.verdict == "blocked"]
            return f"is blocked: a record forbids crossing {_floors(blocks)} this way. {advice}."
        case "multiple-boundaries":
            crossing = f"it crosses {_floors(judgement.crossed)}"
            return f"is blocked: {crossing}, and no one record covers that. {advice}."
        case "undefined-origin":
            lows = [each.origins.low for each in judgement.crossed]
            earliest = min(filter(None, lows)) if all(lows) else None
            start = f" (the earliest start is {_first_release(earliest)})" if earliest else ""
            return (
                f"is blocked: no record for it starts from this version{start}. Get to a recorded "
                f"start first, going no further than {stop}, or write a record for this one."
            )
        case "unknown-release":
            return (
                "is not assessed: policycheck does not know this release. "
                f"{_NOT_A_PASS} write a record, or update policycheck."
            )
        case "no-record":
            return f"is not assessed: there are no records for it. {_NOT_A_PASS} write one."
        case "no-boundary-crossed":
            return f"is not assessed: no record describes it. {_NOT_A_PASS} write or widen one."
        case "downgrade":
            return (
                "is a downgrade, and records describe only forward moves. "
                "See the component's own guidance on rolling back."
            )
    return "cannot be compared. Pin a full version, X.Y.Z, on both sides."


def _floors(transitions: Sequence[Transition]) -> str:
    return listed(list(dict.fromkeys(_first_release(each.floor) for each in transitions)))


def _first_release(low: Point) -> str:
    return f"the first release after {low.version}" if low.side == JUST_ABOVE else _plain(low)


def _plain(end: Point) -> str:
    """Drop `-0`, the lowest prerelease, which only moves an end below all the others."""
    return str(end.version).removesuffix("-0" if end.version.prerelease == "0" else "")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _closed(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "!", "?")) else f"{text}."
