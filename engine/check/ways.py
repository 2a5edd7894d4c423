"""Where nothing tells how an object is applied, only what each way refuses is an error."""

from collections.abc import Sequence

from policycheck.engine.cluster.profile import Way
from policycheck.engine.model.findings import Finding

PARTIAL = "partial"
_EITHER = {"kubectl": (Way.CLIENT, Way.SERVER), "helm": (Way.PATCH, Way.SERVER)}
_IN_WORDS = {
    Way.CLIENT: "client-side apply, as plain `kubectl apply`",
    Way.SERVER: "server-side apply, as Flux and Helm 4 do",
    Way.PATCH: "a client-side patch, as Helm 3 makes",
}


def ways_named(name: str | None) -> Sequence[Way]:
    """`name` is the `way` of a policy's `apply` entry."""
    name = Way.SERVER if name == PARTIAL else name or "kubectl"
    return _EITHER.get(name) or (Way(name),)


def under_either(
    ways: Sequence[Way], first: Sequence[Finding], second: Sequence[Finding]
) -> list[Finding]:
    """Join the findings under two ways. If each has errors, the object is refused either way."""
    refused = [
        {(e.rule, e.route) for e in each if e.severity == "error"} for each in (first, second)
    ]
    of_second = (e for e in second if e.severity == "error" and (e.rule, e.route) not in refused[0])
    warned = {each.route for each in first if each.severity == "warning"}
    return [
        *(e if e.severity != "error" or all(refused) else _only_under(ways[0], e) for e in first),
        *(_only_under(ways[1], each) for each in of_second if each.route not in warned),
    ]


def _only_under(way: Way, finding: Finding) -> Finding:
    doubt = (
        f"Only {_IN_WORDS[way]}, refuses this. Say how you apply with --apply, or in the config."
    )
    help = "\n".join(filter(None, (finding.help, doubt)))
    return finding._replace(severity="warning", help=help, edits=())
