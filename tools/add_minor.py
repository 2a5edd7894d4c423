"""Add a minor of Kubernetes: its fields, its kinds, and the API versions that it serves.

    python tools/add_minor.py 1.38

It downloads the release of kubernetes-validate that has the minor's OpenAPI, pins that release,
and runs generate_schemas.py, whose server must be on PATH.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
TRAITS = "schemas/kubernetes/traits.json"
PINNED_IN = ("pyproject.toml", ".ci/run")
LEFT_TO_DO = f"""\
OpenAPI does not tell these, so take them from the release notes:
  gates that are now on, and new CEL functions: {TRAITS}
  new stable kinds that live in a namespace: schemas/kubernetes/corrections.yaml"""


def replace_in(name: str, pattern: str, text: str) -> None:
    file = ROOT / name
    file.write_text(re.sub(pattern, text, file.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(description="Add a minor of Kubernetes.")
    parser.add_argument("version", help="such as 1.38")
    version = parser.parse_args().version
    if not re.fullmatch(r"1\.\d+", version):
        parser.error(f"{version} is not of the form 1.38")
    traits = (ROOT / TRAITS).read_text()
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        if subprocess.call([*install, folder, f"kubernetes-validate=={version}.*"]):
            return 1
        [package] = distributions(path=[folder])
        replace_in(TRAITS, r'(?<="newest": )\d+', version.removeprefix("1."))
        generate = [sys.executable, str(ROOT / "tools" / "generate_schemas.py")]
        if subprocess.call(generate, env={**os.environ, "PYTHONPATH": folder}):
            (ROOT / TRAITS).write_text(traits)
            return 1
        for name in PINNED_IN:
            replace_in(name, r"(?<=kubernetes-validate==)[\d.]+", package.version)
    print(LEFT_TO_DO)
    return 0


if __name__ == "__main__":
    sys.exit(main())
