"""Time the installed policycheck beside conftest, on equal work.

A time counts only if the run reported exactly the faults that were planted. Needs Linux, git, and
both programs on PATH; install policycheck with `pip install .`, as users do.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

KIT = Path(__file__).resolve().parent / "kit"
AS_OWN, AS_ADMISSION = ("--select", "house"), ("--no-builtin", "--policy", KIT / "vap")
SHORT_ROUNDS = 21
CHANGED_FILES = 10


class Tool(NamedTuple):
    command: Sequence[str | Path]
    faults: Callable[[str], Counter[str]]
    expected: Counter[str]
    folder: Path | None = None
    is_cold: bool = False


class Cost(NamedTuple):
    wall: float
    cpu: float


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._numbers = itertools.count()

    def generate(self, name: str, count: int, *flags: str) -> tuple[Path, Counter[str]]:
        folder = self.scratch / name
        command = [sys.executable, str(KIT / "generate.py"), str(count), str(folder), *flags]
        return folder, +Counter(json.loads(subprocess.check_output(command)))

    def compare(self, tools: Sequence[Tool], rounds: int) -> list[Cost]:
        """Run the tools in turn, so that noise falls on all alike, and return their medians."""
        costs = [[self._run(tool) for tool in tools] for _ in range(rounds)]
        return [
            Cost(*map(statistics.median, zip(*of_tool, strict=True)))
            for of_tool in zip(*costs, strict=True)
        ]

    def megabytes(self, tool: Tool) -> int:
        """Return the peak of all its processes' resident memory together, sampled."""
        process, peak = self._start(tool, subprocess.DEVNULL), 0
        while process.poll() is None:
            peak = max(peak, _resident_kilobytes(process.pid))
            time.sleep(0.01)
        return round(peak / 1024)

    def _run(self, tool: Tool) -> Cost:
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            process = self._start(tool, output.fileno())
            _, process.returncode, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            output.seek(0)
            printed = output.read().decode()
        if (found := tool.faults(printed)) != tool.expected:
            sys.exit(f"{tool.command} found {found}, not {tool.expected}:\n{printed[-500:]}")
        return Cost(wall, usage.ru_utime + usage.ru_stime)

    def _start(self, tool: Tool, output: int) -> "subprocess.Popen[bytes]":
        cache = self.scratch / (f"cache-{next(self._numbers)}" if tool.is_cold else "cache")
        settings = os.environ | {"POLICYCHECK_CACHE_DIR": str(cache)}
        return subprocess.Popen(
            tool.command, cwd=tool.folder, env=settings, stdout=output, stderr=subprocess.STDOUT
        )


def _resident_kilobytes(pid: int) -> int:
    try:
        own = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return int(own[1] if own else 0) + sum(_resident_kilobytes(int(each)) for each in children)


def conftest(path: Path, expected: Counter[str], rules: Path = KIT / "rego") -> Tool:
    def faults(printed: str) -> Counter[str]:
        if not re.search(r"(?m)^[1-9]\d* tests?, ", printed):
            return Counter(["no summary"])
        return Counter(re.findall(r"(?m)^FAIL - \S+ - \w+ - ([\w-]+):", printed))

    return Tool(["conftest", "test", "--no-color", "--policy", rules, path], faults, expected)


def twelve_rules(path: Path, expected: Counter[str], *flags: str | Path) -> Tool:
    def faults(printed: str) -> Counter[str]:
        return Counter(re.findall(r"error\[(?:house|admission)/([\w-]+)\]", printed))

    return Tool(["policycheck", path, *flags], faults, expected)


def all_packs(arguments: Sequence[str | Path], planted: Counter[str], resources: int) -> Tool:
    """Four of the planted faults are also what the cluster refuses."""
    refused = json.loads((KIT / "refused.json").read_text())

    def faults(printed: str) -> Counter[str]:
        rules = Counter(rule for rule in re.findall(r"error\[(.*?)\]", printed) if rule in refused)
        read = re.search(r"(?m)^([\d,]+) resources? in", printed)
        return rules + Counter(resources=int(read[1].replace(",", "")) if read else 0)

    expected = Counter({rule: planted[fault] for rule, fault in refused.items()})
    return Tool(["policycheck", *arguments], faults, expected + Counter(resources=resources))


def as_list(stream: Path) -> Path:
    documents = stream.read_text().split("---\n")
    items = "".join("- " + each.rstrip("\n").replace("\n", "\n  ") + "\n" for each in documents)
    (listed := stream.with_name("list.yaml")).write_text(
        f"apiVersion: v1\nkind: List\nitems:\n{items}"
    )
    return listed


def with_changes(files: Path, repository: Path) -> Path:
    shutil.copytree(files, repository / "manifests")
    person = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    time.sleep(1)  # git reads files again whose time is that of its index
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "start"]):
        subprocess.run(["git", *person, "-c", "gc.auto=0", *step], cwd=repository, check=True)
    for file in sorted(repository.glob("manifests/*"))[1 : CHANGED_FILES + 1]:
        file.write_text(
            file.read_text().replace("  annotations:\n", "  annotations:\n    a: b\n", 1)
        )
    return repository


def show(work: str, ours: Cost, peer: Cost, name: str = "conftest") -> None:
    def ratio(own: float, other: float) -> str:
        return f"{other / own:.1f}x faster" if own < other else f"{own / other:.1f}x its time"

    times = (f"{cost.wall:.3g} s, {cost.cpu:.3g} s" for cost in (ours, peer))
    ratios = map(ratio, ours, peer)
    print("", work, next(times), f"{name}: {next(times)}", *ratios, "", sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="manifests; at least 221")
    parser.add_argument("--rounds", type=int, default=3, help="of the long runs")
    options = parser.parse_args()
    if missing := [each for each in ("policycheck", "conftest") if not shutil.which(each)]:
        sys.exit(f"not on PATH: {', '.join(missing)}")
    count, rounds = options.count, options.rounds
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        files, planted = bench.generate("files", count)
        stream = bench.generate("stream", count, "--single")[0] / "all.yaml"
        listed, one = as_list(stream), min(files.glob("*-deployment.yaml"))
        bench.compare(
            [twelve_rules(one, Counter(), *e) for e in (AS_OWN, AS_ADMISSION)], 1
        )  # to warm the cache
        print("| Work | Ours: wall, CPU | Peer: wall, CPU | Wall | CPU |\n|---|---|---|---|---|")

        for shape, path in (("files", files), ("in one file", stream), ("in one List", listed)):
            tools = [twelve_rules(path, planted, *flags) for flags in (AS_OWN, AS_ADMISSION)]
            tools.append(all_packs([path], planted, count))
            # The rules see a List as one object, so for it the peer reads it all and finds nothing.
            peer = conftest(path, Counter() if path is listed else planted)
            twelve, imported, packs, theirs = bench.compare([*tools, peer], rounds)
            show(f"{count:,} {shape}, twelve rules", twelve, theirs)
            show(f"{count:,} {shape}, the same as admission policies", imported, theirs)
            show(f"{count:,} {shape}, all packs", packs, theirs)
            if path is not files:
                sizes = ", ".join(f"{bench.megabytes(each)} MB" for each in tools)
                print(f" | Memory of those three | {sizes} | {bench.megabytes(peer)} MB | | |")

        warm = all_packs([one], Counter(), 1)
        changed = all_packs(["--base", "HEAD"], Counter(), CHANGED_FILES)
        changed = changed._replace(folder=with_changes(files, bench.scratch / "repository"))
        tools = [conftest(one, Counter()), warm, warm._replace(is_cold=True), changed]
        theirs, again, first, since = bench.compare(tools, SHORT_ROUNDS)
        show("One file, all packs, warm cache", again, theirs)
        show("One file, all packs, empty cache", first, theirs)
        show(f"--base, {CHANGED_FILES} of {count:,} files changed", since, again, "our one file")


if __name__ == "__main__":
    main()
