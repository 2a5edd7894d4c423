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

    @property
    def key(self) -> str:
        """Those with one key give the same rules."""
        parts = (
            self.name,
            self.file,
            self.spec,
            self.bindings,
            self.params,
            self.data,
            self.reason,
        )
        return json.dumps(parts)
