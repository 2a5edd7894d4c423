"""Find rules that demand something of a value, and so pass an object that lacks it altogether."""

from collections.abc import Sequence

from policycheck.engine.authoring.lint.sites import Atlas, Site, WrittenEntry, generalised
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.route import ABSENT, Value, items_at
from policycheck.engine.policy.building import build_rule
from policycheck.engine.policy.model import Policy


def check_absence(
    written: WrittenEntry, sites: Sequence[Site], atlas: Atlas, policy: Policy
) -> None:
    """The packs are exempt, as they restate what a server checks only if it is there."""
    keys, at = written.entry.keys, written.entry.keys.get("at")
    is_plain = type(at) is str and keys.keys().isdisjoint(("when", "unique"))
    if written.file.is_built_in or written.entry.role != "rule" or not is_plain:
        return
    complete = [site for site in sites if not site.is_incomplete]
    empties = [_empty_for(site, atlas) for site in complete]
    if (
        not empties
        or any(each is ABSENT for each in empties)
        or not _refuses(written, empties[0], policy)
    ):
        return
    above, _, last = str(at).rpartition(".")
    stand = f"`at: {above}`" if above else "no `at`"
    empty = {dict: "{}", list: "[]", bool: "false", int: "0", str: '""'}[type(empties[0])]
    rewrite = f"write {stand}, and `self.?{last}.orValue({empty})` for `self`"
    if type(empties[0]) is dict:
        rewrite = f"write `required: {at}.NAME` in place of `at` and the check"
    elif type(empties[0]) is str:
        rewrite = f"write `required: {at}` in place of `at` and the check"
    advice = f"A rule runs only where its `at` is there. To demand that, {rewrite}.\n"
    advice += 'If it may be left out, say so with `when: "true"`.'
    message = f"an object without {at} passes, though one with {empty} there would not"
    atlas.ledger.wrong(written.spot("at"), "absent-passes", message, advice)


def _empty_for(site: Site, atlas: Atlas) -> Value:
    """Return the value that is as good as none, or ABSENT if the field is always there."""
    if len(site.schemas) < 2 or not isinstance(name := site.steps[-1], str):
        return ABSENT
    holder, schema = site.schemas[-2:]
    if not (isinstance(holder, Schema) and isinstance(schema, Schema)):
        return ABSENT
    if tuple(site.steps) in (("metadata",), ("spec",), ("status",)):  # taken for granted
        return ABSENT
    is_filled = (
        generalised(site.steps) in atlas.fillers.get(site.subject, {})
        or "default" in schema.keywords
    )
    if is_filled or name in (*holder.required, *items_at(holder.keywords, "x-go-structs")):
        return ABSENT
    if schema.type == "integer":  # where 0 is a value of its own, none means "no limit"
        return ABSENT if name in items_at(holder.keywords, "x-go-pointers") else 0
    empties = {"object": {}, "array": [], "boolean": False, "string": ""}
    return empties.get(schema.type or "", ABSENT)


def _refuses(written: WrittenEntry, empty: Value, policy: Policy) -> bool:
    """Any pattern or list of choices refuses `""`, so a text counts only if all others pass."""
    rule = build_rule(written.entry, written.file, policy)

    def fails(value: Value) -> bool:
        if rule.schema:
            return type(value) is dict and bool(rule.schema(value))
        if not rule.assertion or rule.assertion.source.strip() == "false":
            return False
        variables = {"self": value, "params": policy.params}
        items = rule.each.run(variables) if rule.each else [None]
        return any(rule.assertion.run(variables | {"item": item}) is False for item in items)

    try:
        return fails(empty) and not (empty == "" and any(map(fails, ("a", "0", "A b/c" * 60))))
    except (
        CelError,
        PolicyError,
        KeyError,
        TypeError,
    ):  # it reads more than the value, or is amiss
        return False
