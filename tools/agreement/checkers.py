"""The offline checkers whose verdicts are compared with the server's."""

import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from apiserver import Json

from agreement.manifests import as_yaml
from agreement.trials import Trial
from policycheck.engine.check.checker import Checker
from policycheck.engine.documents.source import Source
from policycheck.engine.model.report import Violation
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.texts import workspace_of

SERVER_PACKS = ("kubernetes", "dra", "crd", "yaml")
"""These speak for the API server. An operator may refuse more than the server does."""
_UNSEEN_IN_A_STATEFUL_SET = ("spec.template.spec", "spec.volumeClaimTemplates", "spec.serviceName")


class Error(NamedTuple):
    rule: str
    message: str
    is_about_pods: bool = False
    """The server takes the object without looking there, and then refuses its pods."""


Check = Callable[[Sequence[Trial]], list[list[Error]]]


def policycheck(
    crds: Sequence[Json], folder: Path, version: str = "1.34", way: str = "client"
) -> Check:
    """Check as the command does with the CRDs under --policy. They are written to `folder`."""
    (folder / "crds.json").write_text("\n".join(map(json.dumps, crds)))
    library = load_library([str(folder / "crds.json")] if crds else [])

    def check(trials: Sequence[Trial]) -> list[list[Error]]:
        stated = Options(components={"kubernetes": version}, apply=way)
        found = _errors(library, stated, trials)
        # An operator's rule hides the CRD's finding on the same field, so ask again without it.
        hidden = [
            at for at, errors in enumerate(found) if errors and not _of_server(errors, trials[at])
        ]
        without = stated._replace(ignore=sorted({each.rule for at in hidden for each in found[at]}))
        again = _errors(library, without, [trials[at] for at in hidden])
        for at, errors in zip(hidden, again, strict=True):
            found[at] = errors
        return list(map(_of_server, found, trials))

    return check


def _errors(library: Library, options: Options, trials: Sequence[Trial]) -> list[list[Error]]:
    checker = Checker(library, options)

    def errors(trial: Trial) -> list[Error]:
        new, old = (
            [Source("input.yaml", as_yaml(each))] if each else [] for each in (trial.new, trial.old)
        )
        violations = checker.check(workspace_of(new, old, is_final=True)).violations
        found = (each for each in violations if each.severity == "error")
        return [Error(e.rule, e.message, _is_about_pods(e, trial, options)) for e in found]

    return list(map(errors, trials))


def _is_about_pods(violation: Violation, trial: Trial, options: Options) -> bool:
    if not (
        violation.rule.startswith(("kubernetes/", "dra/")) and violation.path.startswith("spec.")
    ):
        return False
    is_old_server = int(options.components["kubernetes"].split(".")[1]) < 34
    is_in_template = violation.path.startswith(_UNSEEN_IN_A_STATEFUL_SET)
    is_decoding = violation.rule.endswith(("/field-type", "/unknown-field", "/repeated-key"))
    is_stateful_set = trial.new.get("kind") == "StatefulSet"
    return trial.is_custom or (
        is_stateful_set and is_old_server and is_in_template and not is_decoding
    )


def _of_server(errors: list[Error], trial: Trial) -> list[Error]:
    own = (each for each in errors if each.rule.partition("/")[0] in SERVER_PACKS)
    return [
        each for each in own if not each.is_about_pods or (trial.refusal and not trial.is_custom)
    ]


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
