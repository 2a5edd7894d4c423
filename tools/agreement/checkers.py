"""The offline checkers whose verdicts are compared with the server's."""

import functools
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from apiserver import Json

from agreement.manifests import CRD, as_yaml
from agreement.trials import Trial
from policycheck.engine.check.checker import Checker
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.source import Source
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.inputs import Inputs

SERVER_PACKS = ("kubernetes", "dra", "crd", "yaml")
"""These speak for the API server. An operator may refuse more than the server does."""
_BATCH = 200


class Error(NamedTuple):
    rule: str
    message: str


Check = Callable[[Sequence[Trial]], list[list[Error]]]


def policycheck(crds: Sequence[Json], folder: Path) -> Check:
    """Check as the command does with the CRDs under --policy. They are written to `folder`."""
    (folder / "crds.json").write_text("\n".join(map(json.dumps, crds)))
    library = load_library([str(folder / "crds.json")] if crds else [])

    def check(trials: Sequence[Trial]) -> list[list[Error]]:
        found = _errors(library, Options(), trials)
        # An operator's rule hides the CRD's finding on the same field, so ask again without it.
        hidden = [at for at, errors in enumerate(found) if errors and not _of_server(errors)]
        without = Options(ignore=sorted({each.rule for at in hidden for each in found[at]}))
        again = _errors(library, without, [trials[at] for at in hidden])
        for at, errors in zip(hidden, again, strict=True):
            found[at] = errors
        return list(map(_of_server, found))

    return check


def _errors(library: Library, options: Options, trials: Sequence[Trial]) -> list[list[Error]]:
    """Each input is a set of its own. Many share a run, which is much faster."""
    batches: dict[tuple[str, int], list[int]] = defaultdict(list)
    for at, (new, old, *_) in enumerate(trials):
        # A CRD counts for every set, and a file without a kind is judged by what else there is.
        is_alone = new.get("kind") in (CRD, None) or not is_object(new)
        batches[("alone", at) if is_alone else ("update" if old else "create", at // _BATCH)] += [
            at
        ]
    found: list[list[Error]] = [[] for _ in trials]
    for batch in batches.values():
        sources = [_source(at, trials[at].new) for at in batch]
        olds = [_source(at, old) for at in batch if (old := trials[at].old)]
        for each in Checker(library, options, Inputs(sources, olds)).run().violations:
            if each.severity == "error":
                found[int(Path(each.file).parent.name)].append(Error(each.rule, each.message))
    return found


def _source(at: int, obj: Json) -> Source:
    return Source(f"{at}/input.yaml", as_yaml(obj), set_name=str(at))


def _of_server(errors: list[Error]) -> list[Error]:
    return [each for each in errors if each.rule.partition("/")[0] in SERVER_PACKS]


def schema_only(version: str) -> Check:
    """Check with kubernetes-validate in its strict mode. A kind without a schema passes."""
    from kubernetes_validate import utils

    # It would read its schemas again for each object.
    utils.schema_contents = functools.cache(utils.schema_contents)
    utils.all_versions = functools.cache(utils.all_versions)

    def errors(trial: Trial) -> list[Error]:
        try:
            utils.validate(trial.new, version, strict=True)
        except utils.SchemaNotFoundError:
            return []
        except Exception as error:  # noqa: BLE001 (its command, too, fails on any exception)
            return [Error(type(error).__name__, "")]
        return []

    return lambda trials: list(map(errors, trials))
