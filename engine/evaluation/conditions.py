"""The entries of policies, such as `skip` and `apply`, that see a document as it is written."""

from collections.abc import Sequence

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cluster.profile import Profile
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.source import Source
from policycheck.engine.evaluation.scope import Cluster, Subject
from policycheck.engine.model.route import Value
from policycheck.engine.policy.places import Place
from policycheck.engine.policy.selectors import ObjectType


class Conditions:
    def __init__(self, entries: Sequence[Place]) -> None:
        """Each entry's `part` is its reason, or its way."""
        self._entries = entries
        self._by_type: dict[tuple[str, str], list[Place]] = {}

    def reason_for(
        self, value: Value, source: Source, cluster: Cluster, profile: Profile
    ) -> str | None:
        """An entry that cannot be evaluated does not hold, so the document is checked in full."""
        key = (value["apiVersion"], value["kind"]) if is_object(value) else ("", "")
        if key not in self._by_type:
            of = ObjectType(*key)
            self._by_type[key] = [each for each in self._entries if each.selector.takes_type(of)]
        subject = Subject(value, None, None, source, cluster, profile)
        try:
            for entry in self._by_type[key]:
                holds = entry.when is None or _holds(entry, subject)
                if holds and entry.selector.takes_object(value, source.name):
                    return entry.part
        finally:
            subject.release()
        return None


def _holds(entry: Place, subject: Subject) -> bool:
    assert entry.when
    try:
        return entry.when.run(subject.policy_scope(entry.policy)) is True
    except CelError:
        return False
