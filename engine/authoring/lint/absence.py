"""Find rules that demand something of a value, and so pass an object that lacks it altogether."""

from collections.abc import Sequence

from policycheck.engine.authoring.lint.sites import Atlas, Site, WrittenEntry, generalised
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.route import ABSENT, Value, items_at
from policycheck.engine.policy.entries import cel_source
from policycheck.engine.policy.expressions import Expression
from policycheck.engine.policy.model import Policy


def check_absence(
    written: WrittenEntry, sites: Sequence[Site], atlas: Atlas, policy: Policy
) -> None:
    """The packs are exempt, as they restate what a server checks only if it is there."""
    keys, at = written.entry.keys, written.entry.keys.get("at")
    is_plain = type(at) is str and keys.keys().isdisjoint(("when", "each", "unique"))
    if written.file.is_built_in or written.entry.role != "rule" or not is_plain:
        return
    complete = [site for site in sites if not site.is_incomplete]
    empties = [_empty_for(site, atlas) for site in complete]
    if (
        not empties
        or any(each is ABSENT for each in empties)
        or not _refuses(keys, empties[0], policy)
    ):
        return
    above, _, last = str(at).rpartition(".")
    stand = f"`at: {above}`" if above else "no `at`"
    empty = {dict: "{}", list: "[]", bool: "false", int: "0"}[type(empties[0])]
    rewrite = f"write {stand}, and `self.?{last}.orValue({empty})` for `self`"
    if type(empties[0]) is dict:
        rewrite = f"write `required: {at}.NAME` in place of `at` and the check"
    advice = f"A rule runs only where its `at` is there. To demand that, {rewrite}.\n"
    advice += 'If it may be left out, say so with `when: "true"`.'
    message = f"an object without {at} passes, though one with {empty} there would not"
    atlas.ledger.wrong(written.spot("at"), "absent-passes", message, advice)


def _empty_for(site: Site, atlas: Atlas) -> Value:
    """Return the value that is as good as none, or ABSENT if the field is always there."""
    if len(site.schemas) < 2 or type(name := site.steps[-1]) is not str:
        return ABSENT
    holder, schema = site.schemas[-2:]
    if not (isinstance(holder, Schema) and isinstance(schema, Schema)) or len(site.steps) < 2:
        return ABSENT
    is_filled = (
        generalised(site.steps) in atlas.fillers.get(site.subject, {})
        or "default" in schema.keywords
    )
    if is_filled or name in (*holder.required, *items_at(holder.keywords, "x-go-structs")):
        return ABSENT
    if schema.type == "integer":  # where 0 is a value of its own, none means "no limit"
        return ABSENT if name in items_at(holder.keywords, "x-go-pointers") else 0
    return {"object": {}, "array": [], "boolean": False}.get(schema.type or "", ABSENT)


def _refuses(keys: Value, empty: Value, policy: Policy) -> bool:
    if "schema" in keys:
        return type(empty) is dict and bool(items_at(keys["schema"], "required"))
    if (source := cel_source(keys.get("assert", "true")).strip()) == "false":
        return False
    variables = {"self": empty, "params": policy.params}
    try:
        return Expression(source, policy.environment).run(variables) is False
    except (CelError, KeyError):  # it reads more than the value
        return False
