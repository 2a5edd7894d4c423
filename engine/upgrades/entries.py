"""A change as an entry of the report's `upgrades`. Every output form is made from these."""

from collections.abc import Mapping

from policycheck.engine.model.route import Value
from policycheck.engine.upgrades.jumps import Jump
from policycheck.engine.upgrades.matcher import Judgement
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.records import Guidance
from policycheck.engine.upgrades.wording import change_sentence, hop_sentence

Entry = Mapping[str, Value]

_NO_GUIDANCE = Guidance("unknown", "")


def entry_of(change: Jump, deployer: str | None = None, *, acknowledged: bool = False) -> Entry:
    """`deployer` is the user's choice, which goes before what the pin's file shows."""
    old, new = change.old, change.new
    deployer = deployer or (new.deployer if new else None)
    hops = change.hops()
    return {
        "component": change.component,
        "change": change.kind,
        "from": old.version if old else None,
        "to": new.version if new else None,
        "message": change_sentence(change),
        **_judged(change.judgement, deployer),
        "deployer": deployer,
        "route": [
            {
                "from": str(hop.source),
                "to": str(hop.target),
                "message": hop_sentence(hop, change.record.transitions),
                **_judged(hop.judgement, deployer),
            }
            for hop in (hops if len(hops) > 1 else ())
        ],
        "replaces": old.name if old and change.kind == "replaced" else None,
        "pin": _pin(new or old),
        "acknowledged": acknowledged,
    }


def _judged(judgement: Judgement | None, deployer: str | None) -> Entry:
    guidance = (judgement.guidance if judgement else None) or _NO_GUIDANCE
    return {
        "verdict": judgement.verdict if judgement else None,
        "reason": judgement.reason if judgement else None,
        "stopAt": str(judgement.stop) if judgement and judgement.stop else None,
        "summary": guidance.summary or None,
        "verifiedBy": guidance.verified_by or None,
        "precondition": guidance.precondition or None,
        "steps": [
            {**step._asdict(), "reason": step.reason or None, "deployers": list(group.deployers)}
            for group in guidance.groups_for(deployer)
            for step in group.steps
        ],
        "reversible": guidance.reversible,
        "reversibleNotes": guidance.reversible_notes or None,
        "affectedResources": list(guidance.affected),
        "references": list(guidance.references),
    }


def _pin(pin: Pin | None) -> Entry | None:
    if not (pin and pin.sites):
        return None
    source = pin.sites[0].document.source
    line, column = source.position(pin.sites[0].span.start)
    return {
        "name": pin.name,
        "release": pin.release or None,
        "namespace": pin.namespace or None,
        "file": source.name,
        "line": line,
        "column": column,
    }
