"""Measure the CEL engine. Times are CPU time.

python benchmarks/cel.py [PATH...]   ten rules against cel-python's interpreter, on the
                                     Deployments under PATH or else on generated ones
python benchmarks/cel.py --limits    time and memory until each costly expression is stopped
"""

import resource
import sys
import time
from pathlib import Path

from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.documents.files import read_sources
from policycheck.engine.documents.splitting import manifests_in, split

LEAST_RATIO = 100
MOST_SECONDS, MOST_MEGABYTES = 2, 500

POD = "object.spec.template.spec"
# No optional syntax, which cel-python cannot parse.
RULES = [
    "object.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
    "!has(object.spec.replicas) || (object.spec.replicas >= 1 && object.spec.replicas <= 20)",
    "has(object.metadata.labels) && 'team' in object.metadata.labels",
    f"{POD}.containers.all(c, c.image.contains(':') && !c.image.endsWith(':latest'))",
    f"{POD}.containers.all(c, has(c.resources) && has(c.resources.limits))",
    f"{POD}.containers.all(c, {POD}.containers.exists_one(d, d.name == c.name))",
    (
        f"{POD}.containers.all(c, !has(c.volumeMounts) || c.volumeMounts.all(m, "
        f"has({POD}.volumes) && {POD}.volumes.exists(v, v.name == m.name)))"
    ),
    f"{POD}.containers.all(c, !has(c.ports) || c.ports.all(p, p.containerPort > 1023))",
    f"!has({POD}.restartPolicy) || {POD}.restartPolicy in ['Always', 'OnFailure']",
    (
        "object.spec.selector.matchLabels.all(k, k in object.spec.template.metadata.labels && "
        "object.spec.template.metadata.labels[k] == object.spec.selector.matchLabels[k])"
    ),
]


def generated(number):
    labels = {"app": f"web-{number}"} | ({"team": "shop"} if number % 7 else {})
    containers = [
        {
            "name": f"c{n}",
            "image": f"example.com/web:{number % 11 or 'latest'}",
            "ports": [{"containerPort": 8080 + n if number % 13 else 80}],
            "env": [{"name": f"VAR_{v}", "value": str(v)} for v in range(3)],
            "resources": {"limits": {"cpu": "500m", "memory": "1Gi"}},
            "volumeMounts": [{"name": "data" if number % 17 else "gone", "mountPath": "/data"}],
        }
        for n in range(1 + number % 3)
    ]
    pod = {"containers": containers, "volumes": [{"name": "data", "emptyDir": {}}]}
    return {
        "metadata": {"name": f"web-{number}", "labels": labels},
        "spec": {
            "replicas": number % 23,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    }


def deployments_under(paths):
    documents = [document for source in read_sources(paths) for document in split(source)]
    values = [m.value for each in documents for m in manifests_in(each.parse().value, each)]
    return [value for value in values if type(value) is dict and value.get("kind") == "Deployment"]


def timed(run):
    started = time.process_time()
    result = run()
    return time.process_time() - started, result


def compare(objects):
    import celpy

    peer = celpy.Environment()
    programs = [peer.program(peer.compile(rule)) for rule in RULES]
    converted = [{"object": celpy.json_to_cel(each)} for each in objects]  # not timed
    rules = [compile_expression(rule, Environment("kubernetes")) for rule in RULES]
    activations = [{"object": each} for each in objects]
    ours = theirs = float("inf")
    for _ in range(3):
        seconds, expected = timed(
            lambda: [bool(p.evaluate(a)) for a in converted for p in programs]
        )
        theirs = min(theirs, seconds)
        for _ in range(5):
            seconds, verdicts = timed(lambda: [rule(a) for a in activations for rule in rules])
            ours = min(ours, seconds)
    if verdicts != expected:
        sys.exit("the two engines disagree")
    print(f"{len(RULES)} rules on each of {len(objects)} manifests; {verdicts.count(False)} fail")
    for name, seconds in (("cel-python", theirs), ("policycheck", ours)):
        print(f"{name:12} {seconds / len(objects) * 1e6:8,.0f} µs a manifest")
    print(f"{theirs / ours:.0f} times as fast")
    return theirs / ours >= LEAST_RATIO


def stopped(source):
    try:
        compile_expression(source, Environment("policy"))({})
    except CelError as error:
        return isinstance(error, CelLimitError)
    return False


def limits():
    costly = Path(__file__).parent.parent / "tests/cel/costly.txt"
    slowest, all_stopped = 0, True
    for source in costly.read_text(encoding="utf-8").splitlines():
        seconds, was_stopped = timed(lambda source=source: stopped(source))
        slowest, all_stopped = max(slowest, seconds), all_stopped and was_stopped
        print(f"{seconds:5.2f} s {'' if was_stopped else 'NOT STOPPED'} …{source[-75:]}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    print(f"at most {slowest:.2f} s and {megabytes:.0f} MB")
    return all_stopped and slowest <= MOST_SECONDS and megabytes <= MOST_MEGABYTES


if __name__ == "__main__":
    if sys.argv[1:] == ["--limits"]:
        sys.exit(not limits())
    chosen = deployments_under(sys.argv[1:]) if sys.argv[1:] else list(map(generated, range(100)))
    sys.exit(not compare(chosen) if chosen else "there is no Deployment there")
