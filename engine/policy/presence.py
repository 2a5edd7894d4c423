"""What `required` and `forbidden` mean, in the terms of any other rule."""

import json
import re
from collections.abc import Sequence
from itertools import product

from policycheck.engine.model.route import IntoYaml, Value
from policycheck.engine.policy.paths import EVERY, AnyOf, Step, TextError, steps_with_offsets

_WORDS = {"required": "${path} is required", "forbidden": "${path} is not allowed"}
_COMPUTED = re.compile(r"\$\{(.+)\}")
_CHOICE = re.compile(r"\[[^\]]*\]|[^.\[]+")


def presence_check(key: str, path: str, at: Sequence[str]) -> dict[str, Value]:
    """Return the `at`, `assert`, `field` and `message` for one path."""
    keys: dict[str, Value] = {"message": _WORDS[key]}
    try:
        above, rest = _split(path, key == "required")
    except TextError:
        return keys | {"assert": "false", "at": path}  # where its fault is reported
    if above:
        keys["at"] = [_joined(each, above) for each in at]
    if key == "forbidden":
        found = _optional(rest)
        is_off = f"dyn({found}.value()) == false"
        keys["assert"] = f"!{found}.hasValue() || {is_off}" if rest else "dyn(self) == false"
        return keys | ({"field": rest} if rest else {})
    if whole := re.fullmatch(r"(.*?)(?:\.?\*|\[\*\])", rest):
        rest = whole[1]
        keys["assert"] = f"size(dyn({_optional(rest)}{'.orValue([])' * bool(rest)})) > 0"
        keys["message"] = "${path} needs at least one entry"
        return keys | ({"field": rest} if rest else {})
    tests = {each: _is_set(_optional(each)) for each in _alternatives(rest)}
    *others, last = tests
    missing = "".join(f"!{tests[each]} ? {json.dumps(each)} : " for each in others)
    field = f"${{{missing}{json.dumps(last)}}}" if others else last
    return keys | {"assert": " && ".join(tests.values()), "field": field}


def _is_set(found: str) -> str:
    return f"({found}.hasValue() && dyn({found}.value()) != '')"


def _split(path: str, is_required: bool) -> tuple[str, str]:
    """Cut a path after the last step that leads to whatever is there, and so demands nothing."""
    steps = steps_with_offsets(path)
    if not steps:
        raise TextError("the path is empty", 0)
    starts = [*(offset - (path[offset - 1 : offset] == "[") for _, offset in steps), len(path)]
    cut = 0
    for index, (step, _) in enumerate(steps, 1):
        spreads = step is EVERY or isinstance(step, IntoYaml)
        if is_required:
            cut = starts[index] if spreads and index < len(steps) else cut
        elif spreads or isinstance(step, AnyOf):
            cut = starts[index]
    return path[:cut].removesuffix("."), path[cut:]


def _joined(outer: str, inner: str) -> str:
    return outer + inner if not outer or inner.startswith("[") else f"{outer}.{inner}"


def _alternatives(path: str) -> list[str]:
    """Return `a.c` and `b.c` for `a|b.c`."""
    choices = (
        [each] if each.startswith("[") else [f".{name}" for name in each.split("|")]
        for each in _CHOICE.findall(path)
    )
    return ["".join(each).removeprefix(".") for each in product(*choices)]


def _optional(path: str) -> str:
    return "self" + "".join(_optional_step(step) for step, _ in steps_with_offsets(path))


def _optional_step(step: Step) -> str:
    if type(step) is int:
        return f"[?{step}]"
    name = str(step)
    if computed := _COMPUTED.fullmatch(name):
        return f"[?{computed[1]}]"
    is_field = (
        name.isascii() and name.isidentifier() and name not in ("in", "true", "false", "null")
    )
    return f".?{name}" if type(step) is str and is_field else f"[?{json.dumps(name)}]"
