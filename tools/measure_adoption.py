"""Check some checkouts, replay their last commits, and print the manual's table.

    python tools/measure_adoption.py [--commits 30] [--config FILE] CHECKOUT...

The commits are replayed in a clone, so a checkout is not changed.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path


def report(folder: Path, *args: str) -> dict:
    command = ["policycheck", *args, "--format=json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise SystemExit(f"{folder}: {done.stderr}")
    return json.loads(done.stdout)


def git(folder: Path, *args: str) -> str:
    return subprocess.check_output(["git", *args], cwd=folder, text=True)


def row(checkout: Path, count: int, flags: list[str]) -> str:
    summary = report(checkout, ".", *flags)["summary"]
    unchecked = sum(each["count"] for each in summary["unchecked"] if not each["rule"])
    covered = 1 - unchecked / max(summary["resources"], 1)
    replayed = failing = 0
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch)
        git(checkout, "clone", "--quiet", "--shared", ".", scratch)
        git(
            clone,
            "remote",
            "set-url",
            "origin",
            git(checkout, "remote", "get-url", "origin").strip(),
        )
        for line in git(clone, "log", "--first-parent", "--format=%H %P", f"-{count}").splitlines():
            commit, *parents = line.split()
            if parents:
                git(clone, "checkout", "--quiet", commit)
                violations = report(clone, "--base", parents[0], *flags)["violations"]
                errors = [each for each in violations if each["severity"] == "error"]
                replayed, failing = replayed + 1, failing + bool(errors)
                for each in errors[:3]:
                    print(f"<!-- {commit[:8]} {each['file']}:{each['line']} {each['message']} -->")
    cells = (
        checkout.name.replace("+", "/"),
        f"{summary['resources']:,}",
        f"{covered:.0%}",
        len(summary["uncheckedTargets"]),
        summary["errors"],
        summary["warnings"],
        f"{failing} of {replayed}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    parser.add_argument("--config", type=Path)
    options = parser.parse_args()
    flags = [f"--config={options.config.resolve()}"] if options.config else []
    print(
        "| Repository | Objects | With a schema | Targets not built | Errors | Warnings "
        "| Commits that fail |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for checkout in options.checkouts:
        print(row(checkout.resolve(), options.commits, flags), flush=True)


if __name__ == "__main__":
    main()
