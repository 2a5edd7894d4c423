"""`policycheck snapshot`."""

import io
import sys
from pathlib import Path

import click
from ruamel.yaml import YAML

from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value
from policycheck.engine.model.wording import counted, printable
from policycheck.engine.workspace.remote.snapshots import Kubectl, take_snapshot

_HEADER = "# Written by `policycheck snapshot`, which replaces this file.\n"


@click.command("snapshot")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--context", metavar="NAME", help="The context of kubectl. [default: the current]")
def command(folder: Path, context: str | None) -> None:
    """Write what a cluster holds that verdicts depend on, for --policy.

    Only reads, through kubectl, and never reads a Secret.
    """
    earlier = [each for each in folder.iterdir() if each.is_file()] if folder.is_dir() else []
    texts = (each for each in earlier if each.suffix in (".yaml", ".yml", ".json"))
    if other := next((each for each in texts if not _is_ours(each)), None):
        raise UsageError(f"{other} is no part of a snapshot; give the snapshot a folder of its own")
    snapshot = take_snapshot(Kubectl([f"--context={context}"] if context else []))
    folder.mkdir(parents=True, exist_ok=True)
    for name, objects in snapshot.files.items():
        write_atomically(str(folder / f"{name}.yaml"), _as_yaml(objects).encode())
    # What could not be read this time is better old than gone.
    for file in () if snapshot.unread else filter(_is_ours, earlier):
        if file.stem not in snapshot.files:
            file.unlink()
    for what, why in snapshot.unread.items():
        print(printable(f"Not read: {what}: {why}"), file=sys.stderr)
    version = snapshot.files["cluster"][0]["kubernetes"]
    count = counted(sum(map(len, snapshot.files.values())) - 1, "object")
    print(printable(f"Wrote {count} of Kubernetes {version} to {folder}."))
    print(printable(f"Use it with --policy {folder}, or under `policies` in the config."))


def _is_ours(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.readline().rstrip() == _HEADER.rstrip().encode()


def _as_yaml(objects: list[Value]) -> str:
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    # kubectl reads YAML 1.1, in which `on` and `no` need quotes.
    yaml.version, yaml.default_flow_style, yaml.width = (1, 1), False, sys.maxsize
    yaml.dump_all(objects, text)
    lines = text.getvalue().splitlines(keepends=True)
    return _HEADER + "".join(each for each in lines if not each.startswith(("%YAML", "...\n")))
