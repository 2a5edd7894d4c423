"""An admission policy of any engine, in the form of Kubernetes' own."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from policycheck.engine.model.route import Value
from policycheck.engine.policy.model import Computed


@dataclass(frozen=True, eq=False)
class Enforced:
    name: str
    file: str
    spec: Value = None
    """That of a ValidatingAdmissionPolicy, or with `mutations` of a mutating one."""
    bindings: Sequence[Value] = ()
    """The specs of its bindings."""
    params: Value = None
    """Stands for a binding's parameter."""
    applies: Computed | None = None
    data: Value = None
    """What `applies` is given."""
    reason: str = ""
    """Why it cannot be run."""
    doubt: str = ""
    """Why it may not hold as it is, so that it only warns."""
    unapplied: str = ""
    """The text of the cluster's mutations that are not applied here."""
    is_deployed: bool = False
    """The set deploys it, so its parameter may come from a chart or an operator."""

    @property
    def key(self) -> str:
        """Those with one key give the same rules."""
        return json.dumps([each for name, each in vars(self).items() if name != "applies"])
