"""Show that our schemas of operators' kinds agree with those operators' real CRDs.

Three checks for each pack: the schemas say what the CRDs say, upstream's samples and the
labelled cases keep their verdicts with the CRDs under --policy, and faults planted for both are
noticed.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from policycheck.engine.cluster.catalog import Catalog, Kind, KindDeclaration
from policycheck.engine.cluster.schema import Mode, Schema
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.model.route import Value

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
PACKS = ("kuberay", "gpu-operator")
# These keep quiet where a CRD's own validation rule reports the same fault.
NEVER_REPEAT_A_CRD = ("kuberay",)
KEYWORDS = (
    *("type", "format", "default", "minimum", "maximum"),
    *("minLength", "maxLength", "minItems", "maxItems", "x-kubernetes-list-map-keys"),
)
Json = dict[str, Any]


def read(name: str | Path) -> Value:
    file = Path(name)
    data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    return parse_yaml(data.decode()).value


def declarations(pack: str) -> Iterator[KindDeclaration]:
    folder = ROOT / "policies" / pack
    for file in sorted(set(folder.glob("*.yaml")) - set(folder.glob("*.test.yaml"))):
        for entry in read(file).get("kinds", []):
            written, namespaced = entry["apiVersion"], entry.get("scope") != "Cluster"
            for version in [written] if isinstance(written, str) else written:
                kind, plural = entry["kind"], entry.get("plural")
                yield KindDeclaration(
                    version, kind, plural, namespaced, pack, entry["schema"], folder
                )


def stated(node: Schema) -> Json:
    """Return what a schema says of a value, in a form that is the same for equal meanings."""
    # A CRD spells a quantity as an integer or string with a long pattern.
    if node.is_quantity or (node.is_int_or_string and "KMGTPE" in node.keywords.get("pattern", "")):
        return {"type": "quantity", "default": node.keywords.get("default")}
    return {word: node.keywords.get(word) for word in KEYWORDS} | {
        "int-or-string": node.is_int_or_string,
        "has a pattern": "pattern" in node.keywords,  # equal ones may be spelt differently
        "required": sorted(node.required),
        "enum": sorted(node.keywords.get("enum", []), key=str),
        "fields": sorted(node.declared_properties.keys() - implied_fields(node)),
        "map values": node.values is not None,
    }


def implied_fields(node: Schema) -> set[str]:
    return {"apiVersion", "kind", "metadata"} if node.is_root else set()


def differences(ours: Schema, real: Schema, path: str) -> Iterator[str]:
    if ours.keeps_unknown and not ours.properties and ours.type == real.type:
        return  # left open on purpose, as a status is
    # Kubernetes' own types vary with its release. What we add inside them is still compared.
    if ours.mode is not Mode.EMBEDDED:
        said, truth = stated(ours), stated(real)
        for word in said:
            if json.dumps(said[word]) != json.dumps(truth.get(word)):
                yield f"{path}: {word}: {contrast(said[word], truth.get(word))}"
    for name, field in ours.declared_properties.items():
        if name in real.declared_properties:
            yield from differences(field, real.declared_properties[name], f"{path}.{name}")
    for inner, counterpart in ((ours.items, real.items), (ours.values, real.values)):
        if inner and counterpart:
            yield from differences(inner, counterpart, f"{path}.*")


def contrast(ours: Value, real: Value) -> str:
    if isinstance(ours, list) and isinstance(real, list):
        extra, lacking = [x for x in ours if x not in real], [x for x in real if x not in ours]
        return f"only ours has {extra}, only the CRD has {lacking}"
    return f"ours has {json.dumps(ours)}, the CRD has {json.dumps(real)}"


def served_kinds(crds: list[Json]) -> Iterator[Kind]:
    catalog = Catalog([], read)
    for crd in crds:
        catalog.add_crd(crd)
        spec = crd["spec"]
        for version in spec["versions"]:
            kind = catalog.find(f"{spec['group']}/{version['name']}", spec["names"]["kind"])
            if kind and kind.is_served:
                yield kind


def schema_faults(declared: list[KindDeclaration], crds: list[Json]) -> Iterator[str]:
    catalog = Catalog(declared, read)
    unmatched = {f"{each.api_version} {each.kind}" for each in declared}
    for real in served_kinds(crds):
        name = f"{real.api_version} {real.kind}"
        unmatched.discard(name)
        ours = catalog.find(real.api_version, real.kind)
        if ours is None:
            yield f"{name}: the CRD serves it, but we have no schema"
            continue
        if (ours.plural, ours.namespaced) != (real.plural, real.namespaced):
            yield f"{name}: the plural or the scope differs"
        yield from differences(ours.schema, real.schema, f"{name} ")
    yield from (f"{name}: no CRD serves it" for name in sorted(unmatched))


def unnoticed_changes(declared: list[KindDeclaration], crd: Json) -> Iterator[str]:
    """Change a CRD in each way that matters, and yield the changes that the comparison misses."""
    changes: Json = {
        "type": "string",
        "properties": {"planted": {"type": "string"}},
        "required": ["planted"],
        "enum": [{"planted": True}],
        "default": {"planted": True},
    }
    before = set(schema_faults(declared, [crd]))
    for keyword, value in changes.items():
        changed = json.loads(json.dumps(crd))
        root = changed["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        root["properties"]["spec"][keyword] = value
        if not set(schema_faults(declared, [changed])) - before:
            yield f"{crd['metadata']['name']}: a change of {keyword} went unnoticed"


class Input(NamedTuple):
    text: str
    is_invalid: bool
    old: str | None = None


def labelled_inputs(pack: str) -> dict[str, Input]:
    """Return upstream's samples, and the cases that need nothing else under --policy."""
    invalid = (CORPUS / "invalid.txt").read_text().split()
    names = [file.relative_to(CORPUS).as_posix() for file in (CORPUS / pack).rglob("*.yaml")]
    inputs = {name: Input((CORPUS / name).read_text(), name in invalid) for name in sorted(names)}
    for file in sorted((CORPUS.parent / "cases" / pack).glob("*.yaml")):
        for case in read(file)["cases"]:
            if not case.get("policy"):
                found = Input(case["manifests"], case["verdict"] == "reject", case.get("old"))
                inputs[f"{file.stem}/{case['name']}"] = found
    return inputs


def errors_by_input(inputs: dict[str, Input], folder: Path, *options: str) -> dict[str, list[str]]:
    # Updates run one by one, as their objects share names. The rest share a run.
    runs = [["create"]]
    runs += [[f"update/{name}", "--old", f"old/{name}"] for name in inputs if inputs[name].old]
    errors: dict[str, list[str]] = {name: [] for name in inputs}
    for arguments in runs:
        command = ["policycheck", "check", *arguments, "--format", "json", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"schemas_agree: policycheck failed: {done.stderr}")
        for found in json.loads(done.stdout)["violations"]:
            if found["severity"] == "error":
                name = "/".join(Path(found["file"]).parts[1:-1])
                errors[name].append(f"{found['rule']} at {found['path']}")
    return errors


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def verdict_faults(
    pack: str, labelled: dict[str, Input], crds: list[Json], folder: Path
) -> Iterator[str]:
    kind = next(served_kinds(crds))
    planted = {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": {"name": "planted"}}
    inputs = labelled | {"planted": Input(json.dumps(planted | {"planted": 1}), True)}
    for name, each in inputs.items():
        write(folder / ("update" if each.old else "create") / name / "new.yaml", each.text)
        if each.old:
            write(folder / "old" / name / "old.yaml", each.old)
    sets = {name: [f"*/{name}/"] for name in inputs}
    write(folder / ".policycheck.yaml", json.dumps({"sets": sets, "policies": []}))
    for index, crd in enumerate(crds):
        write(folder / "crds" / f"{index}.json", json.dumps(crd))

    alone = errors_by_input(inputs, folder)
    with_crds = errors_by_input(inputs, folder, "--policy", "crds")
    if "crd/unknown-field at planted" not in with_crds["planted"]:
        yield "a planted unknown field went unnoticed, so the CRDs were not in force"
    for name, each in labelled.items():
        if bool(with_crds[name]) != each.is_invalid:
            yield f"{name}: with the CRDs, {with_crds[name] or 'its fault is missed'}"
        elif pack in NEVER_REPEAT_A_CRD and len(with_crds[name]) != len(alone[name]):
            yield f"{name}: {with_crds[name]} with the CRDs, but {alone[name]} without"


def main() -> int:
    failed = False
    for pack in sys.argv[1:] or PACKS:
        declared = list(declarations(pack))
        crds = [read(file) for file in sorted((CORPUS / pack / "crds").glob("*.gz"))]
        inputs = labelled_inputs(pack)
        if not (declared and crds and inputs):
            sys.exit(f"schemas_agree: {pack} lacks kinds, or {CORPUS} its CRDs or samples")
        faults = [*schema_faults(declared, crds), *unnoticed_changes(declared, crds[0])]
        with tempfile.TemporaryDirectory() as scratch:
            faults += verdict_faults(pack, inputs, crds, Path(scratch))
        for fault in faults:
            print(fault)
        print(f"{pack}: {len(declared)} schemas, {len(inputs)} inputs, {len(faults)} faults")
        failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
