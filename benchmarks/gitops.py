"""Time the installed policycheck on a Flux repository, beside flux-local and pre-commit.

    python benchmarks/gitops.py REPOSITORY ENTRY_FOLDER FILE

FILE is a manifest in it, to which a comment is added for the time of a one-line change.
Needs flux-local, flux, kustomize, helm and pre-commit on PATH.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROUNDS = 5


def seconds(command: list[str], *, is_cold: bool = False, rounds: int = ROUNDS) -> float:
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as empty:
            settings = os.environ | ({"POLICYCHECK_CACHE_DIR": empty} if is_cold else {})
            started = time.perf_counter()
            done = subprocess.run(command, env=settings, capture_output=True, check=False)
            times.append(time.perf_counter() - started)
        if done.returncode > (command[0] == "policycheck") or not done.stdout:
            raise SystemExit(f"{command} failed: {done.stderr.decode()[-500:]}")
    return statistics.median(times)


def show(work: str, ours: float, peer: str, theirs: float) -> None:
    ratio = f"{theirs / ours:.1f}× faster" if ours < theirs else f"{ours / theirs:.1f}× its time"
    print(f"| {work} | {ours:.2f} s | {peer}: {theirs:.2f} s | {ratio} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("entry")
    parser.add_argument("file", type=Path)
    options = parser.parse_args()
    os.chdir(options.repository)
    theirs = seconds(["flux-local", "build", "ks", "-A", "--path", options.entry], rounds=1)
    show(
        "All, empty cache",
        seconds(["policycheck", "."], is_cold=True, rounds=3),
        "flux-local",
        theirs,
    )
    show("All, warm cache", seconds(["policycheck", "."]), "flux-local", theirs)
    original = options.file.read_bytes()
    ours, start_up = [], []
    try:
        for _ in range(11):
            # A new text each time, as the cache never holds the build of a real change.
            options.file.write_bytes(original + f"# {time.time_ns()}\n".encode())
            ours.append(seconds(["policycheck", "--pre-commit", str(options.file)], rounds=1))
            start_up.append(seconds(["pre-commit", "--version"], rounds=1))
    finally:
        options.file.write_bytes(original)
    peer = "`pre-commit --version`"
    show("A one-line change", statistics.median(ours), peer, statistics.median(start_up))


if __name__ == "__main__":
    main()
