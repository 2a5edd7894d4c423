"""What a policy document declares, which is enough to leave its rules unread in most runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from policycheck.engine.model.route import Value
from policycheck.engine.policy.entries import entries, rule_entries, rule_lists
from policycheck.engine.policy.selectors import as_tuple

BODY_KEYS = ("rules", "defaults", "upgrades", "replaces", "pins")


@dataclass(frozen=True, kw_only=True)
class PolicySpec:
    """The fields bear the names of a policy's keys, and hold only what JSON can."""

    name: str = ""
    is_foreign: bool = False
    """It is an upgrade record in another tool's format, with no name and no rules."""
    description: str = ""
    source: str = ""
    component: str = ""
    aliases: Sequence[str] = ()
    needs: Sequence[Value] = ()
    uses: Sequence[str] = ()
    match: Value = None
    versions: Mapping[str, str] = field(default_factory=dict)
    params: Mapping[str, Value] = field(default_factory=dict)
    let: Mapping[str, Value] = field(default_factory=dict)
    functions: Mapping[str, Value] = field(default_factory=dict)
    parts: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    kinds: Sequence[Value] = ()
    skip: Sequence[Value] = ()
    recreate: Sequence[Value] = ()
    apply: Sequence[Value] = ()
    admission: Sequence[Value] = ()

    body_keys: Sequence[str] = ()
    """Which of BODY_KEYS it has."""
    rule_selectors: Sequence[Value] = ()
    default_selectors: Sequence[Value] = ()
    required_components: Sequence[str] = ()
    enabled: Mapping[str, bool] = field(default_factory=dict)
    """Each rule's id, without the policy's name, and whether it is on by default."""
    yields_to: Mapping[str, Sequence[str]] = field(default_factory=dict)
    may_read_old_self: Sequence[str | None] = ()


_COPIED = (
    *(
        "name",
        "description",
        "source",
        "component",
        "aliases",
        "needs",
        "uses",
        "match",
        "versions",
    ),
    *("params", "let", "functions", "parts", "kinds", "skip", "recreate", "apply", "admission"),
)


def spec_of(policy: Value) -> PolicySpec:
    """`policy` must be well formed."""
    written = list(entries(policy))
    rules = [entry.keys for route in rule_lists(policy) for entry in rule_entries(policy, route)]

    def selectors_under(key: str) -> list[Value]:
        own = (entry for entry in written if entry.route[:1] == (key,))
        found = [each for entry in own for each in as_tuple(entry.keys.get("match", {}))]
        return list({repr(each): each for each in found}.values())

    return PolicySpec(
        **{key: policy[key] for key in _COPIED if key in policy},
        body_keys=[key for key in BODY_KEYS if key in policy],
        rule_selectors=selectors_under("rules"),
        default_selectors=selectors_under("defaults"),
        required_components=sorted({name for e in written for name in e.keys.get("requires", ())}),
        enabled={keys["id"]: keys.get("enabled", True) for keys in rules},
        yields_to={keys["id"]: as_tuple(keys["yieldsTo"]) for keys in rules if "yieldsTo" in keys},
        may_read_old_self=[e.keys.get("id") for e in written if "oldSelf" in str(e.keys)],
    )
