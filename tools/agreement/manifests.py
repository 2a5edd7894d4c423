"""Read the valid manifests that inputs are made from, and write an input as YAML."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from apiserver import Json

from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split

SEEDS = Path(__file__).parent / "seeds"
CRD = "CustomResourceDefinition"
_PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[A-Za-z][\w./-]*", re.ASCII)


def objects_under(folders: Iterable[Path]) -> Iterator[Json]:
    """Yield the objects in the folders' YAML files, which may be gzipped."""
    for folder in folders:
        for file in sorted([*folder.rglob("*.yaml"), *folder.rglob("*.yaml.gz")]):
            data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
            for document in split(Source(str(file), data.decode())):
                value = document.parse().value
                if isinstance(value, dict) and {"apiVersion", "kind", "metadata"} <= value.keys():
                    yield copied(value)


def custom_resources(folders: Iterable[Path]) -> tuple[list[Json], list[Json]]:
    """Return the CRDs in the folders, and the named objects there that they define."""
    objects = list(objects_under(folders))
    crds = [each for each in objects if each["kind"] == CRD]
    defined = {(crd["spec"]["group"], crd["spec"]["names"]["kind"]) for crd in crds}
    return crds, [
        each
        for each in objects
        if (each["apiVersion"].partition("/")[0], each["kind"]) in defined
        and "name" in each["metadata"]
    ]


def copied(value: Any) -> Any:
    """Return a deep copy in which no two places share a value."""
    return json.loads(json.dumps(value))


def as_yaml(obj: Json) -> str:
    """Write block YAML that every reader takes for the same values."""
    return "\n".join(_lines(obj)) + "\n"


def _lines(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            if isinstance(inner, dict | list) and inner:
                yield f"{_scalar(key)}:"
                yield from (f"  {line}" for line in _lines(inner))
            else:
                yield f"{_scalar(key)}: {_scalar(inner)}"
    elif isinstance(value, list) and value:
        for item in value:
            first, *rest = _lines(item)
            yield f"- {first}"
            yield from (f"  {line}" for line in rest)
    else:
        yield _scalar(value)


def _scalar(value: Any) -> str:
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=False)
