"""The expressions of a MutatingAdmissionPolicy, and what their results do to an object."""

import copy
import re

from policycheck.engine.cel.environment import Definition, Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.apply_server import merged
from policycheck.engine.cluster.profile import Way
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import ABSENT, Value, text_at, value_at

MUTATING = Environment(
    "kubernetes", {"escapeKey": Definition(("key",), "key.replace('~', '~0').replace('/', '~1')")}
)
_TOKEN = re.compile(
    r"""(?P<text>(?s:\'\'\'.*?\'\'\'|\"\"\".*?\"\"\")|[rR]'[^']*'|[rR]"[^"]*"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|//.*)"""
    r"|(?P<typed>\b(?:Object(?:\.\w+)*|JSONPatch)\s*\{)|(?P<field>(?<=[{,])\s*\??\s*`?[\w.-]+`?(?=\s*:))"
    r"|(?P<opens>[{(\[])|(?P<closes>[})\]])|(?P<library>\bjsonpatch\.)"
)


def mutation_source(mutation: Value) -> str:
    """Return its expression, with each `Object{name: ...}` written as a map."""
    in_typed = [False]

    def rewritten(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "typed" | "opens":
                in_typed.append(token.lastgroup == "typed")
                return token[0][-1]
            case "closes" if len(in_typed) > 1:
                in_typed.pop()
            case "field" if in_typed[-1]:
                return re.sub(r"`?([\w.-]+)`?", r"'\1'", token[0])
            case "library":
                return ""
        return token[0]

    key = "jsonPatch" if text_at(mutation, "patchType") == "JSONPatch" else "applyConfiguration"
    return _TOKEN.sub(rewritten, text_at(mutation, key, "expression"))


def mutated(stored: Value, patch_type: str, patch: Value, schema: Schema | None) -> Value:
    """Raises CelError."""
    if patch_type != "JSONPatch":
        if type(patch) is not dict:
            raise CelError("the mutation must give an Object")
        return copy.deepcopy(merged(patch, None, stored, schema, Way.SERVER))
    if type(patch) is not list:
        raise CelError("the mutation must give a list of JSONPatch")
    patched = copy.deepcopy(stored)
    for operation in patch:
        if not _operate(patched, operation):
            return stored  # a `test` that fails leaves the object as it is
    return patched


def _operate(root: Value, operation: Value) -> bool:
    action, path = text_at(operation, "op"), text_at(operation, "path")
    value = value_at(operation, ("value",))
    if action in ("copy", "move"):
        holder, key = _find(root, text_at(operation, "from"))
        value = holder.pop(key) if action == "move" else copy.deepcopy(holder[key])
    if action == "test":
        try:
            holder, key = _find(root, path)
        except CelError:
            return False
        return bool(holder[key] == value)
    if action not in ("add", "copy", "move", "replace", "remove"):
        raise CelError(f'a JSONPatch has no op "{action}"')
    holder, key = _find(root, path, may_be_new=action not in ("replace", "remove"))
    if action == "remove":
        del holder[key]
    elif type(holder) is list and action != "replace":
        holder.insert(key, None if value is ABSENT else value)
    else:
        holder[key] = None if value is ABSENT else value
    return True


def _find(root: Value, pointer: str, *, may_be_new: bool = False) -> tuple[Value, Value]:
    """Return what holds the value at a JSON pointer, and its key there."""
    holder: Value = None
    key: Value = None
    inner = root
    for step in pointer.split("/")[1:]:
        holder, key = inner, step.replace("~1", "/").replace("~0", "~")
        if type(holder) is list and (key == "-" or key.isdecimal()):
            key = len(holder) if key == "-" else int(key)
        inner = value_at(holder, (key,))
    can_hold = type(holder) is dict or (type(holder) is list and key == len(holder))
    if holder is None or (inner is ABSENT and not (may_be_new and can_hold)):
        raise CelError(f"the patch names {pointer}, which the object does not have")
    return holder, key
