"""Find what a change breaks in files that it does not touch."""

from collections import Counter
from collections.abc import Sequence

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.outcome import Outcome
from policycheck.engine.documents.index import KindIndex
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.report import Violation
from policycheck.engine.model.route import value_at
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.inputs import Inputs


def caused_in_neighbours(
    library: Library, options: Options, inputs: Inputs, most: int
) -> tuple[list[Violation], list[Source]]:
    """Return what other files break beside the new files but not beside the old, and those files.

    A set of more than `most` neighbours is left alone, so that a hook stays quick. The objects of
    a changed CRD are judged wherever they are.
    """
    beside = {source.place for source in inputs.neighbours}
    old = [source for source in inputs.old if source.place not in beside]  # the deleted, too
    changed = {source.place for source in inputs.old}
    sizes = Counter(source.set_name for source in inputs.neighbours)
    sets = {each.set_name for each in (*inputs.sources, *old) if sizes[each.set_name] <= most}
    near = [
        each for each in inputs.neighbours if each.set_name in sets and each.place not in changed
    ]
    near = list({each.name: each for each in (*_of_changed_crds(inputs), *near)}.values())
    known_names = {each.name for each in inputs.neighbours}
    others = [*inputs.neighbours, *(each for each in near if each.name not in known_names)]

    def distant(kind: str) -> list[Source]:
        read = {each.name for each in others}
        return [e for e in inputs.distant(kind) if e.name not in read] if inputs.distant else []

    def violations(judged: Sequence[Source], beside: Sequence[Source]) -> list[Violation]:
        if not judged:
            return []
        checker = Checker(library, options, Inputs([], (), [*beside, *others], distant=distant))
        outcome = Outcome()
        for document in (each for source in judged for each in split(source)):
            checker.check_document(document, outcome)
        return outcome.violations

    now = violations(near, inputs.sources)
    faulty = {each.file for each in now}
    before = violations([each for each in near if each.name in faulty], old)
    known = {(each.file, each.line, each.column, each.rule) for each in before}
    return [e for e in now if (e.file, e.line, e.column, e.rule) not in known], near


def _of_changed_crds(inputs: Inputs) -> list[Source]:
    crds = KindIndex(each for each in inputs.sources if not each.is_unchanged).manifests(
        "apiextensions.k8s.io", "CustomResourceDefinition"
    )
    kinds = [value_at(each.value, ("spec", "names", "kind")) for each in crds]
    read = inputs.unchanged
    return [each for kind in kinds if read and kind and type(kind) is str for each in read(kind)]
