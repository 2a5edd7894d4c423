"""What `required` and `forbidden` mean, in the terms of any other rule."""

import json
import re
from collections.abc import Sequence

from policycheck.engine.model.route import Value
from policycheck.engine.policy.paths import TextError, parse_path

# As far as the last step that may lead to several places.
_SPREADS = re.compile(r"(.*(?:\*|\[\*\]|\|[^.\[]*))\.?(.*)")
_WORDS = {"required": "${path} is required", "forbidden": "${path} is not allowed"}


def presence_check(key: str, path: str, at: Sequence[str]) -> dict[str, Value]:
    """Return the `at`, `assert`, `field` and `message` for one path."""
    spread = _SPREADS.fullmatch(path)
    above, rest = spread.groups() if spread else ("", path)
    try:
        steps = parse_path(rest)
    except TextError:  # it is reported as that of a `field`
        steps = ()
    found = "self" + "".join(map(_optional_step, steps))
    if not steps:
        assertion = json.dumps(key == "required")
    elif key == "required":
        assertion = f"{found}.hasValue()"
    else:
        assertion = f"!{found}.hasValue() || dyn({found}.value()) == false"
    keys: dict[str, Value] = {"assert": assertion, "message": _WORDS[key]}
    if rest:
        keys["field"] = rest
    if above:
        keys["at"] = [".".join(filter(None, (each, above))) for each in at]
    return keys


def _optional_step(step: object) -> str:
    is_field = type(step) is str and step.isidentifier() and step != "in"
    return f".?{step}" if is_field else f"[?{json.dumps(step if type(step) is int else str(step))}]"
