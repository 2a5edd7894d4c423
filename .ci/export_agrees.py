"""Show that a real kube-apiserver enforces exported rules as policycheck applies them.

A server names only the first policy that denies. So each manifest is sent twice: with the rules
as they are, and with all of them made warnings, which names every rule. Then faults are planted in
the export, and must be noticed.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tools"))

import apiserver  # noqa: E402

import policycheck  # noqa: E402
from policycheck.engine.authoring.test.cases import read_cases  # noqa: E402
from policycheck.engine.documents.source import Source  # noqa: E402
from policycheck.engine.documents.splitting import split  # noqa: E402
from policycheck.engine.documents.values import parse_yaml  # noqa: E402
from policycheck.engine.evaluation.verdicts import CANNOT_EVALUATE  # noqa: E402

SHARED = ROOT.parent / "shared"
LANGUAGE = ROOT / "tests" / "authoring" / "export" / "language.yaml"
GENERATED = 300
OFFERED = "*" if os.environ.get("POLICYCHECK_TEST_ALL") else "kuberay,gpu-operator,jobset,flux"
PLURALS = {
    "ValidatingAdmissionPolicy": "validatingadmissionpolicies",
    "ValidatingAdmissionPolicyBinding": "validatingadmissionpolicybindings",
}
# The server's own validation refuses what these rules do, before any admission policy runs.
NEVER_REACHED = {"house/selector-matches-template", "house/claim-constraint-requests"}
DENIAL = re.compile(r"ValidatingAdmissionPolicy '([^']+)' with binding '[^']+' denied request")
WARNING = re.compile(r"""Policy '([^']+)' with binding '[^']+': ((?:\\.|[^"\\])*)""")

Json = dict[str, Any]
numbers = count()


class Request(NamedTuple):
    label: str
    new: Json
    old: Json | None = None
    params: tuple[tuple[str, str], ...] = ()


class Export(NamedTuple):
    as_written: str
    as_warnings: str


def objects_in(text: str) -> list[Json]:
    values = (parse_yaml(document.text).value for document in split(Source("objects", text)))
    return list(filter(None, values))


def rule_tests(file: Path) -> Iterator[Request]:
    for case in read_cases(Source(str(file), file.read_text())):
        for example in case.examples:
            new, old = (each and parse_yaml(each.text).value for each in example[:2])
            if old:  # which is stored, so it needs a name of its own
                name = {"name": f"stored-{next(numbers)}"}
                new, old = (each | {"metadata": each["metadata"] | name} for each in (new, old))
            yield Request(f"{file.name}: {case.name}", new, old, tuple(case.params.items()))


def generated() -> Iterator[Request]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, SHARED / "bench" / "generate", str(GENERATED), folder]
        subprocess.run(command, check=True, capture_output=True)
        for file in sorted(Path(folder).iterdir()):
            yield Request(file.name, parse_yaml(file.read_text()).value)


def large() -> Iterator[Request]:
    """The cost of a policy must stay within the server's limit for objects of this size."""
    container = {
        "image": "registry.example.com/ray:2.52.0",
        "resources": {"limits": {"memory": "1Gi"}},
    }
    metadata = {"name": "large", "labels": {"team": "vision"}}
    containers = [{"name": f"c{number}", **container} for number in range(1000)]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata}
    yield Request("1000 containers", pod | {"spec": {"containers": containers}})
    template = {"template": {"spec": {"containers": containers[:2]}}}
    groups = [{"groupName": f"group-{number}", **template} for number in range(200)]
    spec = {"rayVersion": "2.52.0", "headGroupSpec": template, "workerGroupSpecs": groups}
    cluster = {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": metadata}
    yield Request("200 worker groups", cluster | {"spec": spec})


def crds() -> Iterator[Json]:
    for file in sorted((SHARED / "corpus" / "kuberay" / "crds").glob("*.gz")):
        yield parse_yaml(gzip.decompress(file.read_bytes()).decode()).value
    yield (mouse := objects_in(LANGUAGE.read_text())[-1])
    # Dynamo's CRD is not at hand. This one takes any fields.
    version, plural = mouse["spec"]["versions"][0], "dynamographdeployments"
    versions = [version | {"name": "v1alpha1"}, version | {"name": "v1beta1", "storage": False}]
    names = {"kind": "DynamoGraphDeployment", "plural": plural}
    spec = mouse["spec"] | {"group": "nvidia.com", "names": names, "versions": versions}
    yield mouse | {"metadata": {"name": f"{plural}.nvidia.com"}, "spec": spec}


def export(*arguments: str, may_omit: bool = False) -> str:
    command = ["policycheck", "export", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode > may_omit:
        sys.exit(f"export_agrees: {' '.join(command)}:\n{done.stderr}")
    return done.stdout


def export_both(params: tuple[tuple[str, str], ...]) -> Export:
    chosen = [str(LANGUAGE), "--select=house,language", *(f"--param={n}={v}" for n, v in params)]
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        print("severities: [{severity: warning}]", file=config, flush=True)
        return Export(export("--no-config", *chosen), export("--config", config.name, *chosen))


def install(server: apiserver.Server, exported: str) -> None:
    for plural in PLURALS.values():
        server.must("DELETE", f"{apiserver.ADMISSION}/{plural}")
    if (done := server.apply(exported)).returncode:
        sys.exit(f"export_agrees: the server refuses what was exported:\n{done.stderr}")
    server.await_admission()


def send(server: apiserver.Server, request: Request) -> apiserver.Reply:
    url, body = server.collection(request.new), request.new
    if not request.old:
        return server.call("POST", f"{url}?dryRun=All", body)
    url += f"/{body['metadata']['name']}"
    version = {"resourceVersion": server.must("GET", url)["metadata"]["resourceVersion"]}
    return server.call("PUT", f"{url}?dryRun=All", body | {"metadata": body["metadata"] | version})


def offline(request: Request, select: list[str]) -> list[policycheck.Violation]:
    new, old = (each and json.dumps(each) for each in (request.new, request.old))
    choices = {"policies": LANGUAGE, "select": select, "params": dict(request.params)}
    return list(policycheck.check_text(new, old=old, **choices).violations)


def rule_of(policy_name: str) -> str:
    return "/".join(policy_name.split(".")[:2])


def disagreements(
    server: apiserver.Server, exported: Export, requests: list[Request], seen: Counter[str]
) -> Iterator[str]:
    install(server, exported.as_written)
    replies = [send(server, request) for request in requests]
    install(server, exported.as_warnings)
    for request, reply in zip(requests, replies, strict=True):
        found = offline(request, ["house", "language"])
        errors = {each.rule for each in found if each.severity == "error"}
        answer = reply.body.get("message", "accepted")
        denial = DENIAL.search(answer)
        if (reply.status >= 300) != bool(errors) or (denial and rule_of(denial[1]) not in errors):
            yield f"{request.label}: policycheck finds {sorted(errors)}; the server: {answer[:300]}"
        seen["denied" if denial else "invalid" if reply.status >= 300 else "accepted"] += 1
        if (warned := send(server, request)).status >= 300:
            continue
        told = [
            (rule_of(name), json.loads(f'"{text}"'))
            for name, text in WARNING.findall(warned.warnings.encode("latin-1").decode())
        ]
        seen.update({rule for rule, _ in told})
        if {rule for rule, _ in told} != {each.rule for each in found}:
            yield f"{request.label}: {[each.rule for each in found]} offline; the server: {told}"
        for rule, text in told:
            if not any(says(text, each) for each in found if each.rule == rule):
                yield f"{request.label}: {rule} does not word a violation so: {text[:300]}"


def says(text: str, violation: policycheck.Violation) -> bool:
    """Only the start is compared, as the server shortens long warnings."""
    if violation.message.startswith(CANNOT_EVALUATE):
        return "resulted in error" in text
    message = " ".join(violation.message.split())
    return (
        text.startswith((message[:80], f"{violation.path}: {message}"[:80]))
        and violation.path[:80] in text
    )


def planted(exported: Export) -> Iterator[tuple[str, Export]]:
    for name, right, wrong in (
        ("another floating tag", "['latest']", "['nightly']"),
        ("a wrong plural", "rayservices", "rayservice"),
        ("no updates", "operations: [UPDATE]", "operations: [DELETE]"),
        ("a warning for an error", "validationActions: [Deny]", "validationActions: [Warn]"),
        ("a wrong path", "%s.image: ", "%s.picture: "),
    ):
        yield name, Export(*(text.replace(right, wrong) for text in exported))


def main() -> int:
    tests = [
        *rule_tests(ROOT / "policies" / "house" / "house.test.yaml"),
        *rule_tests(LANGUAGE.with_suffix(".test.yaml")),
    ]
    requests = [*tests, *generated(), *large()]
    exports = {each: export_both(each) for each in {request.params for request in requests}}
    others = objects_in(export("--no-config", f"--select={OFFERED}", may_omit=True))
    faults: list[str] = []
    seen: Counter[str] = Counter()
    with apiserver.start() as server:
        for each in (*crds(), *(request.old for request in requests if request.old)):
            server.create(each)
        namespaces = {request.new["metadata"].get("namespace", "default") for request in requests}
        for name in namespaces:
            server.call("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        for params, exported in exports.items():
            faults += disagreements(
                server, exported, [r for r in requests if r.params == params], seen
            )
        rules = {rule_of(each["metadata"]["name"]) for each in objects_in(exports[()].as_written)}
        faults += (f"{rule} never fired" for rule in sorted(rules - seen.keys() - NEVER_REACHED))
        print(
            f"{len(rules)} rules, {len(requests)} manifests: {seen['accepted']} accepted, "
            f"{seen['denied']} denied by a policy, {seen['invalid']} by the server's own validation"
        )
        if faults:  # which would pass for the planted ones
            sys.exit("\n".join(faults))
        plain = [request for request in tests if not request.params]
        for name, changed in planted(exports[()]):
            if not any(disagreements(server, changed, plain, Counter())):
                faults.append(f"a planted fault went unnoticed: {name}")
        for each in others:
            url = f"{apiserver.ADMISSION}/{PLURALS[each['kind']]}?dryRun=All&fieldValidation=Strict"
            if (reply := server.call("POST", url, each)).status >= 300:
                faults.append(reply.body["message"][:600])
        print(f"{len(others) // 2} policies of the built-in packs were offered to the server")
    print(*faults, f"{len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
