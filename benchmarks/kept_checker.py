"""Time a Checker that is kept, as an editor would keep it, and watch its memory."""

import resource
import statistics
import time
from pathlib import Path

from policycheck.engine.check.checker import Checker
from policycheck.engine.documents.source import Source
from policycheck.engine.policy.library import load_library
from policycheck.engine.workspace.texts import workspace_of

DEPLOYMENT = (Path(__file__).parents[1] / "examples/update/new/web.yaml").read_text()

checker, times, megabytes = Checker(load_library()), [], []
for number in range(1100):
    source = Source("web.yaml", DEPLOYMENT.replace("storefront", f"app-{number}"))
    started = time.perf_counter()
    assert checker.check(workspace_of([source])).resources == 1
    times.append(time.perf_counter() - started)
    megabytes.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
print(f"median {statistics.median(times[100:]) * 1000:.1f} ms over 1,000 calls")
print(f"peak memory {megabytes[100]:.0f} MB before them, and {megabytes[-1]:.0f} MB after")
