"""What a command or a program asks to have checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.site import Rendering


@dataclass(frozen=True, kw_only=True)
class Request:
    paths: Sequence[str]
    config: str | bool = True
    """A file, or whether each file goes by the config nearest above it."""
    options: Options = Options()
    policies: Sequence[str] = ()
    old: Sequence[str] = ()
    base: str | None = None
    staged: bool = False
    is_hook: bool = False
    is_found: bool = False
    """The files may be anything, as those that an editor has open."""
    rendering: Rendering = Rendering.OFFLINE
    values: Sequence[str] = ()
    namespace: str = ""
    sets: Sequence[str] = ()
    baseline: str | bool = True
    """A file, or whether to use the config's."""
    jobs: int | None = 1
    """None is as many as are worth it."""

    @property
    def has_history(self) -> bool:
        return self.base is not None or self.staged or self.is_hook
