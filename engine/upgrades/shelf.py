"""The records of a library, by component. A user's record replaces the built-in one."""

from collections.abc import Iterable, Iterator, Mapping

from policycheck.engine.model.errors import Fault
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.upgrades.jumps import Jump
from policycheck.engine.upgrades.linting import record_faults
from policycheck.engine.upgrades.records import Record, read_record


class Shelf(Mapping[str, Record]):
    """Reads a record when it is first asked for. One with `faults` is left out."""

    def __init__(self, library: Library, *, built_in: bool = True) -> None:
        self._library = library
        self.files = {
            library.components.get(file.spec.component, ""): file
            for file in library.record_files
            if built_in or not file.is_built_in
        }
        own = [file for file in library.record_files if not file.is_built_in]
        self.faults = sorted(record_faults(own, library, {}), key=lambda fault: fault[:4])
        self.faulty = {
            library.components.get(file.spec.component, "")
            for file in own
            if any(_lies_in(file, fault) for fault in self.faults)
        }
        self.files = {name: file for name, file in self.files.items() if name not in self.faulty}
        self._read: dict[str, Record] = {}

    def __getitem__(self, component: str) -> Record:
        if component not in self._read:
            record, main_names = read_record(self.files[component].value), self._library.components
            names = [*record.replaced, *(main_names.get(name, name) for name in record.replaced)]
            self._read[component] = record._replace(
                replaced=tuple(dict.fromkeys(names)), is_built_in=self.files[component].is_built_in
            )
        return self._read[component]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def rules_crossed(self, changes: Iterable[Jump]) -> list[Rule]:
        """Return the rules of every transition that one of these changes crosses, each once."""
        lists = dict.fromkeys(
            (self.files[change.component], (*transition.route, "rules"))
            for change in changes
            for transition in change.crossed()
        )
        return [
            rule
            for file, route in lists
            if file in self._library.files
            for rule in self._library.rules_in(file, route)
        ]


def _lies_in(file: PolicyFile, fault: Fault) -> bool:
    """One file may hold several records."""
    document = file.document
    first, last = (document.source.position(at).line for at in (document.start, document.end))
    return fault.file == file.name and first <= fault.line <= last
