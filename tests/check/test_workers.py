"""What makes a run quicker must not change its result."""

import json
import os
import signal

import pytest

import policycheck
from policycheck.engine.check.workers import in_workers
from policycheck.engine.model.errors import PolicycheckError

pytestmark = pytest.mark.slow

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is only one process here")


def config_map(number):
    name = f"Map-{number}" if number % 7 == 0 else f"map-{number}"
    kind = "Widget" if number % 11 == 0 else "ConfigMap"
    version = "a/v1" if kind == "Widget" else "v1"
    return {
        "apiVersion": version,
        "kind": kind,
        "metadata": {"name": name},
        "data": {"k": "v" * 900},
    }


def as_item(each, indent=""):
    lines = [f"{key}: {json.dumps(value)}" for key, value in each.items()]
    return f"{indent}- " + f"\n{indent}  ".join(lines) + "\n"


@pytest.mark.parametrize("shape", ["files", "stream", "list", "indented list", "json list"])
def test_workers_give_the_same_report(cli, write, shape):
    objects = [config_map(number) for number in range(40 if shape == "files" else 600)]
    if shape == "files":
        for number, each in enumerate(objects):
            write(f"in/{number}.json", json.dumps(each))
    elif shape == "stream":
        write("in/all.yaml", "\n---\n".join(map(json.dumps, objects)))
    elif shape == "json list":
        write("in/all.json", json.dumps({"kind": "List", "items": objects}, indent=1))
    else:
        items = (as_item(each, "  " * (shape != "list")) for each in objects)
        write("in/all.yaml", "apiVersion: v1\nitems:\n" + "".join(items) + "kind: List\n")
    alone, shared = (cli("in", "--format", "json", "--jobs", jobs).json for jobs in "13")
    assert alone == shared
    assert alone["summary"]["resources"] == len(objects)
    assert len(alone["violations"]) == sum(n % 7 == 0 and n % 11 > 0 for n in range(len(objects)))
    for each in alone["violations"]:
        with open(each["file"]) as file:
            line = file.read().split("\n")[each["line"] - 1]
        assert line[each["column"] - 1 :].startswith(f'"{each["resource"]["name"]}"')


@pytest.mark.parametrize(
    ("first", "last", "rules"),
    [
        ("- &a {apiVersion: v1, kind: Namespace, metadata: {name: a}}", "- *a", []),
        ("- {apiVersion: a/v1, kind: W, text: 'a\n- b'}", "", []),
        ("", "- {apiVersion: a/v1, kind: W, kind: W}", ["yaml/duplicate-key"]),
        ("", "- [", ["yaml/syntax"]),
        ("- text", "items: []", ["yaml/duplicate-key"]),
        ("- text", "", ["yaml/not-an-object"]),
    ],
)
def test_a_list_whose_items_cannot_be_read_alone(first, last, rules):
    items = "".join(as_item(config_map(1)) for _ in range(120))
    report = policycheck.check_text(
        f"kind: List\nitems:\n{first}\n{items}{last}\n".replace(":\n\n", ":\n")
    )
    assert [each.rule for each in report.violations] == rules


@forks
def test_a_killed_worker_is_an_error():
    def work(batch):
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(PolicycheckError, match="a worker was killed"):
        list(in_workers([range(2), range(2, 4)], work, 2))


@forks
def test_an_error_in_a_worker_reaches_the_caller():
    def work(batch):
        raise policycheck.UsageError("elsewhere")

    with pytest.raises(policycheck.UsageError, match="elsewhere"):
        list(in_workers([range(2), range(2, 4)], work, 2))
