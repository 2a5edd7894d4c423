"""Turn a manifest into what applying it would store, and find what its schema refuses."""

from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from policycheck.engine.cel.budget import Overrun, for_one_object
from policycheck.engine.cel.quantity import parse_quantity
from policycheck.engine.cluster import apply_client, apply_server
from policycheck.engine.cluster.catalog import Kind
from policycheck.engine.cluster.minors import for_cluster
from policycheck.engine.cluster.pairing import is_unchanged, old_item
from policycheck.engine.cluster.problems import Problem, to_finding
from policycheck.engine.cluster.profile import Profile, Way
from policycheck.engine.cluster.reindexing import as_written
from policycheck.engine.cluster.scalars import without_nulls
from policycheck.engine.cluster.schema import Schema
from policycheck.engine.cluster.walk import walk_for
from policycheck.engine.model.findings import MAX_FINDINGS, TOO_MANY, Finding, Severity, unfinished
from policycheck.engine.model.route import Value, value_at
from policycheck.engine.model.versions import in_range

_MOST_ADVISED = 200
ANY_CLUSTER = Profile()


class Admitted(NamedTuple):
    object: dict[str, Any]
    old_object: dict[str, Any] | None
    findings: list[Finding]
    depends_on_way: bool = False
    """Another way of applying may give another result."""


def admit(
    obj: dict[str, Any],
    old: dict[str, Any] | None,
    kind: Kind | None,
    default_old: Callable[[dict[str, Any]], None] | None = None,
    profile: Profile = ANY_CLUSTER,
    way: Way = Way.CLIENT,
) -> Admitted:
    """Return both objects as stored, in containers of their own.

    `default_old` fills policies' defaults into the old object, in place. What it sets is held by
    the cluster, so it carries over to the new object, whose own defaults are left to the caller.
    A value of the wrong type stays in place, and so does the manifest's own `status`.
    """
    try:
        return for_one_object(_admit, obj, old, kind, default_old, profile, way)
    except Overrun as overrun:
        # Rules would stumble over what the schema has not vouched for, so that counts as misshapen.
        finding = unfinished(overrun)._replace(from_schema=True, misshapen=True)
        return Admitted(without_nulls(obj), old and without_nulls(old), [finding])


def _admit(
    obj: dict[str, Any],
    old: dict[str, Any] | None,
    kind: Kind | None,
    default_old: Callable[[dict[str, Any]], None] | None,
    profile: Profile,
    way: Way,
) -> Admitted:
    unserved = [_version_finding(kind, "error")] if kind and not kind.is_served else []
    if unserved:
        kind = None
    manifest = obj
    problems: list[Problem] = []
    old_problems: list[Problem] = []
    of_merge: list[Problem] = []
    if kind and way is not Way.CLIENT:
        obj = manifest = apply_server.with_null_entries_kept(obj, kind.schema)
    if old is not None:
        if kind and way is not Way.CLIENT and old.get("apiVersion") == kind.api_version:
            old = apply_server.with_null_entries_kept(old, kind.schema)
        written, old = old, _store_old(old, kind, old_problems)
        old_problems = for_cluster(old_problems, old, profile)
        if default_old:
            default_old(old)
        if old.get("apiVersion") == obj.get("apiVersion"):
            obj = _merged(obj, written, old, kind, way, of_merge)
    if kind is None:
        return Admitted(without_nulls(obj), old, unserved)
    stored = _store(obj, kind, problems)
    is_patched = way.is_server_side or (old is not None and way is not Way.REPLACE)
    if is_patched and kind.is_built_in and any(each.overflows for each in problems):
        obj = _with_numbers_cut(obj, problems, of_merge)
        problems.clear()
        stored = _store(obj, kind, problems)
    depends_on_way = old is not None or any(each.ways is not None for each in problems)
    if problems:
        depends_on_way |= any(each.route[:1] == ("status",) for each in problems)
        problems = [each for each in problems if each.ways is None or way in each.ways]
        problems = for_cluster(problems, stored, profile)
    if old is not None:
        _respell_quantities(stored, old, kind.schema)
    if problems and not kind.is_built_in:
        problems = [each for each in problems if not _is_ignored_status(each, kind, way)]
        problems = [each for each in problems if not _is_rewritten_number(each, obj, kind)]
        if old is not None and profile.is_gate_on("CRDValidationRatcheting"):
            problems = _ratchet(problems, old_problems, stored, old, kind.schema)
    is_new_resource = old is None and kind.schema.is_imported
    if is_new_resource and kind.drops_status and "status" in kind.schema.required:
        text = "is required by the CRD, whose status subresource drops it from every new object"
        problems.append(Problem("required-field", text, route=("status",), help="correct the CRD"))
    if any(
        profile.knows(name) and in_range(profile.versions.get(name, ""), releases)
        for name, releases in kind.exhaustive_for
    ):
        for each in problems:
            if each.rule == "unknown-field" and not each.varies_in:
                each.severity = "error"
    worded = (to_finding(each, obj, kind, n < _MOST_ADVISED) for n, each in enumerate(problems))
    findings = list(islice(filter(None, worded), MAX_FINDINGS + 1))
    if obj is not manifest:
        findings = [as_written(each, obj, manifest, kind.schema) for each in findings]
        findings += filter(None, (to_finding(each, manifest, kind) for each in of_merge))
        del findings[MAX_FINDINGS + 1 :]
    if len(findings) > MAX_FINDINGS:
        findings[-1] = unfinished(TOO_MANY)._replace(from_schema=True, misshapen=True)
    if kind.deprecation:
        findings.append(_version_finding(kind, "warning"))
    return Admitted(stored, old, findings, depends_on_way)


def _merged(
    new: Value, written: Value, stored: Value, kind: Kind | None, way: Way, problems: list[Problem]
) -> Value:
    """`written` is the old object as it was given, and `stored` the same with its defaults."""
    if way is Way.REPLACE:
        return new
    if kind is None or kind.drops_status:
        stored = {key: value for key, value in stored.items() if key != "status"}
    if way is Way.CLIENT:
        return apply_client.apply(new, written, stored, kind, problems)
    last = apply_client.last_file(new, written)
    if kind and way.is_server_side and last is not written:
        last = apply_server.last_applied(written) or last
    if kind and way is Way.SERVER:
        problems += apply_server.conflicts(new, written, kind.schema)
    return apply_server.merged(new, last, stored, kind.schema if kind else None, way)


def _store(obj: dict[str, Any], kind: Kind, problems: list[Problem]) -> dict[str, Any]:
    stored: dict[str, Any] = walk_for(kind.schema)(obj, problems)
    if not kind.namespaced and type(stored.get("metadata")) is dict:
        stored["metadata"].pop("namespace", None)
    return stored


def _with_numbers_cut(obj: Value, problems: list[Problem], warnings: list[Problem]) -> Value:
    """A patched object is converted, not decoded, and that keeps only a number's low 32 bits."""
    obj = without_nulls(obj)
    for each in (problem for problem in problems if problem.overflows):
        cut = (int(each.found) + 2**31) % 2**32 - 2**31
        value_at(obj, each.route[:-1])[each.route[-1]] = cut
        text = f"does not fit in 32 bits, so the server stores {cut}"
        warnings.append(Problem("field-value", text, route=each.route, severity="warning"))
    return obj


def _store_old(old: dict[str, Any], kind: Kind | None, problems: list[Problem]) -> dict[str, Any]:
    """Store the old object by the schema of its own version, which may not be that of `kind`."""
    api_version = old.get("apiVersion")
    if kind and api_version != kind.api_version:
        own = kind.find(api_version, kind.kind) if type(api_version) is str else None
        if kind.has_one_shape:
            old = old | {"apiVersion": kind.api_version}
        elif own or not kind.is_built_in:  # a removed version is much like its successor
            kind = own if own and own.is_served else None
    stored: dict[str, Any] = _store(old, kind, problems) if kind else without_nulls(old)
    return stored


def _version_finding(kind: Kind, severity: Severity) -> Finding:
    unserved = f"apiVersion {kind.api_version} is not served by the CRD of {kind.kind}"
    message = unserved if severity == "error" else str(kind.deprecation)
    return Finding(f"{kind.owner}/served-version", severity, message, ("apiVersion",), None, True)


def _is_ignored_status(problem: Problem, kind: Kind, way: Way) -> bool:
    """The server looks for unknown fields first, then drops the status, then validates."""
    first = ("unknown-field", "field-type") if way is Way.SERVER else ("unknown-field",)
    return kind.drops_status and problem.route[:1] == ("status",) and problem.rule not in first


def _is_rewritten_number(problem: Problem, obj: Value, kind: Kind) -> bool:
    if not (kind.is_rewritten and type(value_at(obj, problem.route)) is float):
        return False
    field = kind.schema.at(problem.route)
    return bool(field and field.is_int_or_string and "pattern" in field.keywords)


def _ratchet(
    problems: list[Problem], old_problems: list[Problem], new: Value, old: Value, root: Schema
) -> list[Problem]:
    """Forgive what was already wrong in the stored object and has not been touched."""
    had_duplicates = any(problem.is_duplicate for problem in old_problems)

    def is_forgiven(problem: Problem) -> bool:
        if problem.is_duplicate:
            return had_duplicates
        if problem.ratchets is None or (
            problem.route[:1] == ("metadata",) and problem.stops_decoding
        ):
            return False
        return is_unchanged(problem.route[: len(problem.route) - problem.ratchets], new, old, root)

    return [problem for problem in problems if not is_forgiven(problem)]


def _respell_quantities(new: Value, old: Value, node: Schema | None) -> None:
    """Give each old quantity the spelling of an equal new one, so that `==` compares by value."""
    if node is None or type(new) is not type(old) or new == old:
        return
    if type(new) is list:
        keys = node.list_keys
        # A wrong pairing is harmless here: no value changes.
        olds = [old_item(item, old, keys) for item in new] if keys else old
        for item, before in zip(new, olds, strict=False):
            _respell_quantities(item, before, node.items)
    elif type(new) is dict:
        for key in new.keys() & old.keys():
            field = node.child(key)
            if not (field and field.is_quantity):
                _respell_quantities(new[key], old[key], field)
            elif new[key] != old[key] and _is_same_quantity(new[key], old[key]):
                old[key] = new[key]


def _is_same_quantity(one: Value, other: Value) -> bool:
    try:
        return parse_quantity(str(one)) == parse_quantity(str(other))
    except ValueError:
        return False
