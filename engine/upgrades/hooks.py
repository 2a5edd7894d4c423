"""What `check` asks about upgrades. It must cost next to nothing where there are no pins."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from policycheck.engine.documents.files import SUFFIXES, LeftOut, is_hidden, read_sources
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Rule
from policycheck.engine.policy.settings import Settings
from policycheck.engine.upgrades.formats import Formats

if TYPE_CHECKING:
    from policycheck.engine.upgrades.jumps import Jump


_formats_of = lru_cache(maxsize=1)(Formats)


class Judged(NamedTuple):
    violations: Sequence[Violation] = ()
    upgrades: Sequence[Mapping[str, Any]] = ()
    rules: Sequence[Rule] = ()
    """Those of the records that a changed pin crosses."""
    suppressed: int = 0
    changes: Sequence["Jump"] = ()


class Pins:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._formats = _formats_of(library)

    def read_sources(self, paths: Sequence[str], left_out: LeftOut = is_hidden) -> list[Source]:
        """Read paths as usual, and from folders also the pin files that have other suffixes."""
        return [
            source
            for source in read_sources(paths, self._formats.file_names, left_out)
            if not source.found
            or source.name.lower().endswith(SUFFIXES)
            or self._formats.that_may_take(source)
        ]

    def may_read(self, path: str) -> bool:
        """Whether a file is one that a folder walk would read, going by its name."""
        return path.lower().endswith(SUFFIXES) or self.is_named(path)

    def is_named(self, path: str) -> bool:
        """Whether a pin format names such a file."""
        return bool(self._formats.is_named(path.rpartition("/")[2]))

    def companions(self, path: str) -> list[str]:
        """Return the files that state a pin together with this one, as a lock file does."""
        folder, slash, name = path.rpartition("/")
        files = {e.id: [n for s in e.selectors for n in s.files] for e in self._formats.all}
        pairs = (
            files[each.id] + files.get(each.written["yieldsTo"], [])
            for each in self._formats.all
            if "yieldsTo" in each.written
        )
        return [folder + slash + each for pair in pairs if name in pair for each in pair]

    @property
    def kinds(self) -> set[str]:
        """The kinds of object that may hold pins."""
        return {kind for each in self._formats.all for s in each.selectors for kind in s.kinds}

    def is_template(self, document: Document) -> bool:
        """Whether a document that does not parse is a pin file with templates, and no manifest."""
        if "{{" not in document.text or not self._formats.that_may_take(document.source):
            return False
        from policycheck.engine.documents.templates import parse_templated

        try:
            value = parse_templated(document)[0]
        except ReadError:
            return False
        return not is_object(value) and self.is_pin_file(Manifest(value, document))

    def versions_in(self, sources: Sequence[Source]) -> dict[str, str]:
        """Return the versions that one set's files pin, as `X.Y.Z[-pre]`, where its pins agree."""
        if not any(map(self._formats.that_may_take, sources)):
            return {}
        from policycheck.engine.model.versions import comparable
        from policycheck.engine.upgrades.pins import Found

        pinned: dict[str, set[object]] = {}
        for pin in Found(sources, self._formats).pins:
            if pin.version and pin.component in self._library.components:
                pinned.setdefault(pin.component, set()).add(comparable(pin.version))
        return {
            component: str(versions.pop())
            for component, versions in pinned.items()
            if len(versions) == 1 and all(each is not None for each in versions)
        }

    def is_pin_file(self, manifest: Manifest) -> bool:
        """Whether a document that is no Kubernetes object is in a pin format."""
        name = os.path.basename(manifest.document.source.name)
        return any(each.takes(name, manifest.value) for each in self._formats.all)

    def judge(self, new: Sequence[Source], old: Sequence[Source], settings: Settings) -> Judged:
        if not old or not any(map(self._formats.that_may_take, new)):
            return Judged()
        from policycheck.engine.upgrades import checking
        from policycheck.engine.upgrades.entries import entry_of
        from policycheck.engine.upgrades.jumps import compare
        from policycheck.engine.upgrades.pins import Found
        from policycheck.engine.upgrades.shelf import Shelf
        from policycheck.engine.workspace.pairing import is_for_another_cluster

        shelf = Shelf(self._library, built_in=settings.options.builtin)
        old = [*old, *(each for each in new if each.is_unchanged)]
        before, after = Found(old, self._formats), Found(new, self._formats)
        # A new document that does not parse is reported as such. Its pins are not at fault.
        violations = [
            *(checking.unreadable_violation(e, is_old=True) for e in before.unreadable),
            *(checking.unreadable_violation(e, is_old=False) for e in after.unreadable if e.parses),
        ]
        # The old files may hold more than was given to check, so no pin counts as removed.
        compared = compare(before.pins, after.pins, shelf, is_for_another_cluster)
        changes = [each for each in compared if each.new]
        entries, suppressed = [], 0
        for change in changes:
            entry = entry_of(change, acknowledged=checking.is_acknowledged(change))
            entries.append(entry)
            suppressed += entry["acknowledged"]
            if change.fails and not entry["acknowledged"]:
                has_record = change.component in shelf
                violations.append(checking.change_violation(change, entry, has_record=has_record))
        wanted = [each for each in dict.fromkeys(violations) if settings.wants(each.rule)]
        return Judged(wanted, entries, shelf.rules_crossed(changes), suppressed, changes)


def require_well_formed(library: Library) -> None:
    """Raises PolicyError. The built-in files are left to the project's tests."""
    faults = list(_formats_of(library).faults())
    if own := [file for file in library.record_files if not file.is_built_in]:
        from policycheck.engine.upgrades.linting import record_faults

        faults += record_faults(own, library, {})
    if faults:
        raise PolicyError(sorted(faults, key=lambda fault: fault[:4]))
