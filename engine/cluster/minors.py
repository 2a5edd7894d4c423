"""Decide on the fields and CEL functions that only some minors of Kubernetes have."""

from collections.abc import Iterator

from policycheck.engine.cel.analysis import called_functions
from policycheck.engine.cel.environment import Environment, macro_of
from policycheck.engine.cel.parser import parse
from policycheck.engine.cluster.problems import Problem
from policycheck.engine.cluster.profile import STATE_VERSION, Profile, about_gate
from policycheck.engine.model.findings import Finding
from policycheck.engine.model.route import Route, Value, value_at
from policycheck.engine.model.traits import trait

_SERVER = Environment("kubernetes")
_BEFORE_DROPPING = ("unknown-field", "repeated-key", "null-field")


def for_cluster(problems: list[Problem], stored: Value, profile: Profile) -> list[Problem]:
    """Take the fields that this cluster lacks or drops out of `stored`, and word their problems."""
    lacking = [each for each in problems if each.varies_in and _is_lacking(each, profile)]
    unknown = {each.route for each in lacking if each.rule == "unknown-field"}
    gone = {each.route for each in lacking}
    for route in gone:
        if type(holder := value_at(stored, route[:-1])) is dict:
            holder.pop(route[-1], None)

    def is_seen(problem: Problem) -> bool:
        """A field that is dropped has been decoded first."""
        above = {problem.route[:end] for end in range(len(problem.route) + (not problem.varies_in))}
        is_decoding = problem.stops_decoding or problem.rule in _BEFORE_DROPPING
        return above.isdisjoint(unknown if is_decoding else gone)

    return [e for e in problems if (not e.varies_in or e in lacking) and is_seen(e)]


def _is_lacking(problem: Problem, profile: Profile) -> bool:
    assert problem.varies_in
    since, until, gate = map(problem.varies_in.keywords.get, ("x-since", "x-until", "x-gate"))
    if since and profile.minor < since:
        problem.text = f"came with Kubernetes 1.{since}, and 1.{profile.minor} does not know it"
        problem.help = "Remove it."
        if not profile.knows("kubernetes"):
            problem.severity, problem.help = "warning", STATE_VERSION
    elif until and profile.minor >= until:
        problem.text = f"is not a known field since Kubernetes 1.{until}"
    elif gate and not profile.is_gate_on(gate):
        problem.rule, problem.severity = "field-value", "warning"
        problem.text = f"is dropped without {about_gate(gate)}"
        problem.help = f"Do without it, or say that the gate is on: --feature-gate {gate}=true"
    else:
        return False
    return True


def late_calls(source: str, route: Route, profile: Profile) -> Iterator[Finding]:
    """Yield what a new expression may use only in a later minor. It must parse."""
    since = trait("celSince")
    if profile.minor >= max(since.values()):
        return
    used = {**called_functions(source, _SERVER), **_macros_of_two_variables(source)}
    for name, offset in used.items():
        minor = since.get(name) or since.get(f"{name.partition('.')[0]}.", 0) * ("." in name)
        if profile.minor < minor:
            what = f"a macro with {name}" if " " in name else f"{name}()"
            message = f"{what} needs Kubernetes 1.{minor}, and the cluster is 1.{profile.minor}"
            yield Finding("", "error", message, route, "Do without it.", offset=offset)


def _macros_of_two_variables(source: str) -> dict[str, int]:
    nodes = [parse(source)]
    for node in nodes:
        if (macro := macro_of(node, _SERVER)) and len(macro.variables) == 2:
            return {"two variables": node.at}
        nodes += node.children
    return {}
