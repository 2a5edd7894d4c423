"""Compare policycheck's verdicts with those of a real API server, on mutated manifests.

Exits with 1 on a false alarm, if too few refusals are caught, or if kubectl contradicts a verdict.
docs/measurements.md describes the method.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random

from agreement import checkers, cluster, figures, manifests, recording
from agreement.figures import Judged
from agreement.recording import Recording
from agreement.trials import Trials
from apiserver import ServerError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=Path, help="folders with CRDs and valid custom resources")
    add("--workloads", type=Path, metavar="FOLDER", help="more valid objects of built-in kinds")
    add("--seed", type=int, default=1, help="of the random choices (default: 1)")
    add("--count", type=int, default=2000, help="of inputs (default: 2000)")
    add("--apply", choices=["client", "server"], default="client", help="the way of applying")
    add("--recording", type=Path, help="read the server's verdicts from here, or else save them")
    add("--kubectl", type=int, metavar="N", help="confirm N inputs, and each disagreement")
    add("--schema-only", action="store_true", help="measure kubernetes-validate too")
    add("--least", type=float, default=99, help="percent of refusals to catch (default: 99)")
    arguments = parser.parse_args()
    for folder in filter(None, [*arguments.folders, arguments.workloads]):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    return arguments


def measure(arguments: argparse.Namespace, stack: ExitStack) -> bool:
    crds, custom = manifests.custom_resources(arguments.folders)
    workloads = list(manifests.objects_under(filter(None, [arguments.workloads])))
    running = cache(lambda: stack.enter_context(cluster.start(crds, arguments.apply == "server")))
    asked = {
        "seed": arguments.seed,
        "inputs": arguments.count,
        "CRDs": len(crds),
        "apply": arguments.apply,
    }
    if arguments.recording and arguments.recording.exists():
        about, trials = recording.load(arguments.recording)
        if not asked.items() <= about.items():
            sys.exit(f"{arguments.recording} holds another run: {about}")
    else:
        built_in = list(manifests.objects_under([manifests.SEEDS]))
        origins = {"built-in": built_in, "workload": workloads, "custom": custom}
        maker = Trials(running(), origins, arguments.seed)
        about = asked | {"server": running().version}
        for name, objects in origins.items():
            about[f"{name} manifests"] = f"{maker.valid[name]} valid of {len(objects)}"
        trials = list(maker.run(arguments.count))
        if arguments.recording:
            Recording(about, trials).save(arguments.recording)
    print(", ".join(f"{name}: {value}" for name, value in about.items()), flush=True)

    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    check = checkers.policycheck(
        crds, scratch, str(about["server"]).partition("-")[0], arguments.apply
    )
    results = list(map(Judged, trials, check(trials)))
    print("", *figures.causes(results), "", "policycheck", *figures.table(results), sep="\n")
    sys.stdout.flush()
    if arguments.schema_only:
        check = checkers.schema_only(str(about["server"]))
        theirs = list(map(Judged, trials, check(trials)))
        print("", "kubernetes-validate", *figures.table(theirs), sep="\n")

    denied = []
    if arguments.kubectl is not None:
        size = min(arguments.kubectl, len(trials))
        sample = set(Random(arguments.seed).sample(range(len(trials)), size))
        chosen = [each.trial for at, each in enumerate(results) if at in sample or each.disagrees]
        denied = list(recording.denied_by_kubectl(running(), chosen))
        print(f"\nkubectl gives the same verdict on {len(chosen) - len(denied)} of {len(chosen)}")
        for trial, answer in denied:
            print(f"    {trial.new.get('kind')}: {trial.changes}: {trial.refusal}, but {answer!r}")
    return figures.tally(results).meets(arguments.least) and not denied


if __name__ == "__main__":
    try:
        with ExitStack() as resources:
            sys.exit(0 if measure(parse_arguments(), resources) else 1)
    except ServerError as error:
        sys.exit(str(error))
