"""What a cluster sends that no manifest holds: the objects of controllers, and subresources."""

from collections.abc import Collection, Iterator, Sequence

from policycheck.engine.authoring.export.checks import Check
from policycheck.engine.authoring.export.targets import ANY, ResourceType, shared
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.selectors import Selector

POD = ResourceType("", "v1", "Pod")

_TYPES = {
    "Pod": POD,
    "ReplicationController": POD._replace(kind="ReplicationController"),
    **{name: ResourceType("batch", "v1", name) for name in ("Job", "CronJob")},
    **{
        name: ResourceType("apps", "v1", name)
        for name in ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet")
    },
}
_MADE_FOR = {
    "Pod": [name for name in _TYPES if name != "Pod"],
    "ReplicaSet": ["Deployment"],
    "Job": ["CronJob"],
}
_SCALED = ("Deployment", "ReplicaSet", "StatefulSet", "ReplicationController")
_CONTROLLERS = (
    "^system:(kube-controller-manager|serviceaccount:kube-system:"
    "(deployment|replicaset|replication|statefulset|daemon-set|job|cronjob)-controller)$"
)


class Reach:
    """`words` are the fields that the policy's CEL names."""

    def __init__(
        self, checks: Sequence[Check], targets: Collection[ResourceType], words: set[str]
    ) -> None:
        self._checks, self._targets, self._words = checks, targets, words
        self._kinds = {name for name, each in _TYPES.items() if shared([each], targets)}
        is_picky = any(_tells_objects_apart(check.rule) for check in checks)
        made = [name for name in _MADE_FOR if is_picky and name in self._kinds]
        self._spared = [name for name in made if not self._kinds.isdisjoint(_MADE_FOR[name])]
        self._unspared = [name for name in made if name not in self._spared]
        self._is_on_containers = "Pod" in self._kinds and "containers" in words

    def condition(self) -> Expr | None:
        """Return a test that is false for what Kubernetes makes of a workload.

        Anyone can write an owner reference, so it counts only from a controller, or once stored.
        """
        if not self._spared:
            return None
        return parse(
            f"!(object.kind in {self._spared}"
            " && (oldObject == null ? object : oldObject).metadata.?ownerReferences.orValue([])"
            f".exists(owner, owner.?controller.orValue(false) && owner.kind in {_MADE_FOR['Pod']}"
            " && owner.apiVersion in ['v1', 'apps/v1', 'batch/v1'])"
            " && (oldObject != null && object.?spec == oldObject.?spec"
            f" || request.userInfo.username.matches('{_CONTROLLERS}')))"
        )

    def subresources(self) -> list[str]:
        """Return those of a Pod that change what the policy reads. Their object is the Pod."""
        is_own = not all(check.rule.is_built_in for check in self._checks)
        wanted = {
            "pods/ephemeralcontainers": is_own and "ephemeralContainers" in self._words,
            "pods/resize": self._is_on_containers and "resources" in self._words,
        }
        return [name for name, is_read in wanted.items() if is_read and "Pod" in self._kinds]

    def remarks(self) -> Iterator[str]:
        if self._spared:
            yield (
                f"it leaves out the {_listed(self._spared)} that Kubernetes makes of a workload, "
                "so that they share its verdict; those of other controllers are judged"
            )
        if self._is_on_containers and "ephemeralContainers" not in self._words:
            yield "it does not judge ephemeral containers, which kubectl debug adds"
        is_custom = any(each.group == ANY or "." in each.group for each in self._targets)
        if "replicas" in self._words and (is_custom or not self._kinds.isdisjoint(_SCALED)):
            yield "it does not judge the scale subresource, which kubectl scale and autoscalers use"

    def cautions(self) -> Iterator[str]:
        if self._unspared:
            yield (
                f"it also judges the {_listed(self._unspared)} that controllers make, "
                "whose templates the rule does not match"
            )
        if any(each.group == each.kind == ANY for each in self._targets) and any(
            not (each.kinds or each.parts or each.names or each.labels)
            for check in self._checks
            for each in check.rule.selectors
        ):
            yield "it matches every kind, so also the Events and Leases that a cluster makes itself"


def _listed(kinds: Sequence[str]) -> str:
    return ", ".join(f"{each}s" for each in kinds)


def _tells_objects_apart(rule: Rule) -> bool:
    """Whether a workload may pass while its pods, in the same namespace, do not."""
    computed = (rule.when, rule.each, rule.assertion, rule.unique, *(rule.lets or {}).values())
    words = rule.policy.words_behind(each.source for each in computed if each)
    return not words.isdisjoint(("object", "oldObject")) or any(
        not each.parts or _looks_past_namespace(each) for each in rule.selectors
    )


def _looks_past_namespace(selector: Selector) -> bool:
    own = (selector.api_versions, selector.kinds, selector.names, selector.labels)
    return any(own) or any(map(_looks_past_namespace, selector.excluded))
