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
HOOK = """\
repos:
  - repo: local
    hooks: [{id: policycheck, name: policycheck, entry: policycheck --pre-commit, language: system}]
"""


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
    _one_line(options.file)


def _one_line(file: Path) -> None:
    original = file.read_bytes()
    ours, hooked, start_up = [], [], []
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        print(HOOK, file=config, flush=True)
        commands = (
            (ours, ["policycheck", "--pre-commit", str(file)]),
            (hooked, ["pre-commit", "run", "--config", config.name, "--files", str(file)]),
            (start_up, ["pre-commit", "--version"]),
        )
        try:
            for times, command in commands * 11:
                # A new text each time, as the cache never holds the build of a real change.
                file.write_bytes(original + f"# {time.time_ns()}\n".encode())
                times.append(seconds(command, rounds=1))
        finally:
            file.write_bytes(original)
    peer = "`pre-commit --version`", statistics.median(start_up)
    show("A one-line change", statistics.median(ours), *peer)
    show("The same through pre-commit", statistics.median(hooked), *peer)


if __name__ == "__main__":
    main()
