"""Time the installed policycheck on generated Flux repositories: many clusters, and a tenth.

    python benchmarks/fleet.py [--clusters 20] [--applications 100]

Each cluster deploys its own overlay of each application's base. Needs git and kustomize.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from peers import Bench, Tool

BASE = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  selector: {matchLabels: {app: NAME}}
  template:
    metadata: {labels: {app: NAME}}
    spec:
      containers:
        - {name: app, image: "shop/NAME:1.0", ports: [{name: http, containerPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: NAME}
spec:
  selector: {app: NAME}
  ports: [{port: 80, targetPort: http}]
"""
OVERLAY = "resources: [../../base/NAME]\nnamespace: NAME\nreplicas: [{name: NAME, count: COUNT}]\n"
KUSTOMIZATION = """\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: NAME, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./FOLDER
  sourceRef: {kind: GitRepository, name: flux-system}
"""


def generate(root: Path, clusters: int, applications: int) -> None:
    """The first cluster's first overlay has the one planted fault."""
    files = {}
    for name in (f"app-{number}" for number in range(applications)):
        files[f"apps/base/{name}/web.yaml"] = BASE.replace("NAME", name)
        files[f"apps/base/{name}/kustomization.yaml"] = "resources: [web.yaml]\n"
        for number in range(clusters):
            folder, count = (
                f"apps/c{number}/{name}",
                -1 if (number, name) == (0, "app-0") else number,
            )
            files[f"{folder}/kustomization.yaml"] = OVERLAY.replace("NAME", name).replace(
                "COUNT", str(count)
            )
            files[f"clusters/c{number}/{name}.yaml"] = _kustomization(name, folder)
    for folder in (f"clusters/c{number}" for number in range(clusters)):
        files[f"{folder}/flux-system.yaml"] = _kustomization("flux-system", folder)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    author = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com")
    for command in (("init", "-q"), ("add", "-A"), (*author, "commit", "-qm", "Start")):
        subprocess.run(["git", *command], cwd=root, check=True)


def _kustomization(name: str, folder: str) -> str:
    return KUSTOMIZATION.replace("NAME", name).replace("FOLDER", folder)


def _errors(printed: str) -> Counter[str]:
    return +Counter(errors=json.loads(printed)["summary"]["errors"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clusters", type=int, default=20)
    parser.add_argument("--applications", type=int, default=100)
    options = parser.parse_args()
    print("| Clusters | Empty cache | Warm cache | Peak memory | One changed line |")
    print("|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for clusters in (options.clusters // 10, options.clusters):
            generate(root := Path(scratch, f"fleet-{clusters}"), clusters, options.applications)
            whole = Tool(["policycheck", ".", "--format=json"], _errors, Counter(errors=1), root)
            cold, warm = (bench.compare([whole], 1)[0] for _ in range(2))
            megabytes = bench.megabytes(whole)
            changed = "apps/c1/app-1/kustomization.yaml"
            (root / changed).write_text(OVERLAY.replace("NAME", "app-1").replace("COUNT", "-1"))
            hook = whole._replace(command=["policycheck", "--pre-commit", changed, "--format=json"])
            (change,) = bench.compare([hook], 5)
            times = f"{cold.wall:.1f} s | {warm.wall:.1f} s"
            print(f"| {clusters} | {times} | {megabytes} MB | {change.wall:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
