"""Hold the components of one cluster to what their records say that they need of each other."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from policycheck.engine.model.versions import in_range
from policycheck.engine.policy.library import Library


class Need(NamedTuple):
    component: str
    range: str
    reason: str

    def __str__(self) -> str:
        return f"{self.component} {self.range}. {self.reason}".strip()


def needs_of(library: Library, component: str, version: str) -> Iterator[Need]:
    main_names = library.components
    for spec in (file.spec for file in library.files if file.spec.needs):
        own = spec.needs if main_names[spec.component] == component else ()
        for each in (each for each in own if in_range(version, each["versions"])):
            for other, wanted in each["components"].items():
                yield Need(main_names[other], wanted, each.get("reason", ""))


def unmet_needs(library: Library, known: Mapping[str, str]) -> Iterator[tuple[str, Need]]:
    """`known` are the versions that are stated or pinned. An absent component may run elsewhere."""
    for component, version in known.items():
        for need in needs_of(library, component, version):
            if need.component in known and not in_range(known[need.component], need.range):
                yield component, need
