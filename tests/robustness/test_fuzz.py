"""Seeded fuzzing: any exception but our own refusals is a fault.

`FUZZ_SCALE=100 FUZZ_SEED=7 pytest tests/robustness/test_fuzz.py` searches further.
"""

import contextlib
import json
import os
import random
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import policycheck
from policycheck import cli
from policycheck.engine.documents.scalars import KUBECTL_WORDS, POLICY_WORDS
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.route import value_at
from policycheck.engine.model.versions import Point, RangeError, comparable, in_range, parse_range
from policycheck.engine.policy.expressions import Inserted, split_template
from policycheck.engine.policy.paths import TextError, parse_path, steps_with_offsets

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
YAML_PIECES = [
    *"-?:,[]{}#&*!|>'\"%@`\\\t\r\n \0\x1b\x85\xa0\u2028\ufeff\ufffe😀é",
    *["- ", ": ", "\n  ", "\n---\n", "\n...\n", " &a ", " *a ", "\n<<: *a\n", "<<: ", "!!binary "],
    *[
        "!!int ",
        "!!str ",
        "!%ff ",
        "|-\n",
        ">+9\n",
        "? ",
        "{{ x }}",
        "${x}",
        "\\u",
        "\\ud800",
        "\\/",
    ],
    *["0x", "1e999", ".inf", "0o7", "1_0", "~", "no", "9" * 30, " # c", "\r\n", "null: ", "1.5: "],
]
ODD_VALUES = [
    *[None, True, False, 0, -1, 1.5, 2**63, -(2**63), 1e308, [], {}, [None], [[]], [{}], [1, "a"]],
    *["", " ", "a", "*", "-", "/", "..", "a.b[", "${", "${self}", "(", "\n", "\0", "😀", "²", "#/"],
    *[
        "9" * 5000,
        "1e999",
        "1.2.3-",
        "{",
        "a: [",
        {"": ""},
        {"a": None},
        {"name": {}},
        {"$ref": "#"},
    ],
]
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: A}\nspec:\n  containers:\n  - image: a\n"


@pytest.fixture
def chance():
    return random.Random(int(os.environ.get("FUZZ_SEED", "1")))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process, and return its exit code."""

    def run(*args):
        monkeypatch.setattr("sys.argv", ["policycheck", *args])
        try:
            return cli.run_command()
        except policycheck.PolicycheckError as refusal:
            assert str(refusal)
            return 2
        finally:
            capsys.readouterr()

    return run


@contextlib.contextmanager
def shown(*inputs):
    try:
        yield
    except Exception as error:
        error.add_note(f"input: {inputs!r}")
        raise


@cache
def documents(*patterns):
    files = sorted(file for pattern in patterns for file in ROOT.glob(pattern))
    return [each for file in files for each in split(Source(file.name, file.read_text("utf-8")))]


@cache
def manifests():
    return [
        d for d in documents("policies/*/*.test.yaml", "examples/*/*.yaml") if "kind:" in d.text
    ]


def parsed(document, words=KUBECTL_WORDS):
    with contextlib.suppress(ReadError):
        return document.parse(words).value


def places(value, route=()):
    yield route
    if type(value) in (dict, list):
        for step, inner in value.items() if type(value) is dict else enumerate(value):
            yield from places(inner, (*route, step))


def garbled(chance, text, pieces=YAML_PIECES):
    for _ in range(chance.randint(1, 3)):
        at, elsewhere = chance.randint(0, len(text)), chance.randint(0, len(text))
        piece = chance.choice([*chance.choices(pieces, k=3), "", text[elsewhere : elsewhere + 30]])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 5]) :]
    return text


def mutated(chance, value, times=2):
    value = json.loads(json.dumps(value))
    for _ in range(chance.randint(1, times)):
        if len(routes := list(places(value))) == 1:
            break
        *above, step = chance.choice(routes[1:])
        holder, how = value_at(value, above), chance.random()
        if how < 0.1:
            del holder[step]
        elif how < 0.25 and type(holder[step]) is str:
            holder[step] = garbled(chance, holder[step])
        else:
            other = (
                value_at(value, chance.choice(routes)) if how < 0.4 else chance.choice(ODD_VALUES)
            )
            holder[step] = json.loads(json.dumps(other))
    return value


def as_yaml(*values):
    return "\n---\n".join(map(json.dumps, values)) + "\n"


def test_every_value_that_is_read_has_its_place(chance):
    read = 0
    for _ in range(400 * SCALE):
        text = garbled(chance, chance.choice(manifests()).text)
        with shown(text):
            for document in split(Source("f", text)):
                outline, value = document.outline(), parsed(document)
                read += value is not None
                for route in places(value) if value is not None else ():
                    start, end = outline.span(route, offset=chance.choice([None, 0, 3]))
                    assert 0 <= start <= end <= len(document.text)
                    node, inner = outline.node(route), value_at(value, route)
                    assert node
                    assert type(inner) is not str or node.text == inner or "!" in text
    assert read > 100


@pytest.mark.skipif(not shutil.which("kubectl"), reason="needs kubectl")
def test_garbled_yaml_is_read_as_kubectl_reads_it(chance, write):
    body = (
        "a: &a\n  b: [1, 'x', {c: no}]\n  d: |\n    text\ne:\n- f: \"g\"\n  h: 0755\n- i j\nk: *a\n"
    )
    pieces = [each for each in YAML_PIECES if each != "\ufeff"]  # which Go keeps at a line's start
    for _ in range(5 * SCALE):
        text = "apiVersion: x/v1\nkind: X\nmetadata: {name: a}\n" + garbled(chance, body, pieces)
        command = ["kubectl", "label", "--local", "-f", write("x.yaml", text.encode()), "a=b"]
        theirs = subprocess.run([*command, "-o", "json"], capture_output=True, check=False)
        if len(ours := split(Source("f", text))) == 1:
            value = json.loads(theirs.stdout) if theirs.returncode == 0 else None
            with shown(text, theirs.stderr):
                assert (value and value | {"metadata": {"name": "a"}}) == parsed(ours[0])


def test_garbled_files_with_ignores_are_checked_and_fixed(chance, run, write):
    comments = [
        "\n# policycheck: ignore kubernetes",
        " # policycheck: ignore *, a until 2001-01-01",
    ]
    words = [" until ", " -- ", ",", "*", "[", "2999-13-01", "\n", " ", "/"]
    forms = ["text", "json", "line", "sarif", "github", "gitlab", "junit"]
    codes = set()
    for _ in range(6 * SCALE):
        pieces = YAML_PIECES + [garbled(chance, each, words) + "\n" for each in comments * 8]
        texts = [garbled(chance, each.text, pieces) for each in chance.sample(manifests(), 4)]
        for number, text in enumerate(texts):
            write(f"tree/{number}.yaml", text.encode())
        options = chance.choice([["--diff"], ["--fix"], ["--format", chance.choice(forms)]])
        with shown(options, *texts):
            codes.add(run("tree", "--enable", "*", *options))
    assert 1 in codes and 2 not in codes


def test_manifests_of_wrong_types_are_checked(chance):
    found = 0
    for _ in range(8 * SCALE):
        first = chance.randrange(len(manifests()))
        values = [parsed(each) for each in manifests()[first : first + 6]]
        new = as_yaml(*(mutated(chance, each, 3) for each in values))
        old = chance.choice(
            [None, as_yaml(*values), as_yaml(*(mutated(chance, v) for v in values))]
        )
        with shown(new, old):
            report = policycheck.check_text(new, old=old, enable="*")
        assert all(1 <= each.line <= new.count("\n") for each in report.violations)
        found += len(report.violations)
    assert found


def test_crds_and_admission_policies_of_wrong_types_are_used_or_refused(chance, run, write):
    values = [parsed(each) for each in documents("tests/imported/*.yaml")]
    objects = [value_at(v, route) for v in values for route in places(v)]
    objects = [each for each in objects if type(each) is dict and "apiVersion" in each]
    objects += [parsed(each) for each in documents("policies/kubernetes/admission-*.test.yaml")]
    for _ in range(4 * SCALE):
        first = chance.randrange(len(objects))
        near = objects[max(first - 4, 0) : first + 4]
        given = as_yaml(*(mutated(chance, e) if chance.random() < 0.3 else e for e in near))
        write("given.yaml", given)
        write("objects.yaml", as_yaml(*near) + "---\n" + POD)
        with shown(given):
            assert run("objects.yaml", "given.yaml", "--old", "objects.yaml") == 1
            assert run("objects.yaml", "--policy", "given.yaml") in (1, 2)


def test_broken_policies_are_refused_or_run(chance, run, write):
    files = [f for f in sorted(ROOT.glob("policies/*/*.yaml")) if not f.name.endswith(".test.yaml")]
    codes = []
    for number in range(5 * SCALE):
        file = chance.choice(files)
        value = parsed(documents(str(file.relative_to(ROOT)))[0], POLICY_WORDS)
        if value and "rules" in value:
            value = value | {"rules": chance.sample(value["rules"], 1)}
        text = as_yaml(mutated(chance, value, 1))
        policy = write(f"{number}/p.yaml", garbled(chance, text) if number % 8 == 7 else text)
        test = file.with_suffix(".test.yaml")
        examples = test.read_text("utf-8")[:3000] if test.exists() else POD
        examples = write(f"{number}/p.test.yaml", garbled(chance, examples).encode())
        with shown(file.name, Path(policy).read_text("utf-8")):
            codes.append(run(write("m.yaml", Path(examples).read_bytes()), "--policy", policy))
            run(*chance.choice([["lint"], ["test"], ["export"], ["rules", "--policy"]]), policy)
    assert 2 in codes


def test_broken_schemas_are_refused_or_applied(chance, run, write, policy):
    text, number = (
        {"type": "string", "pattern": "^a", "maxLength": 3},
        {"multipleOf": 2, "enum": [2]},
    )
    items = {"type": "array", "items": {"$ref": "#/$defs/a"}, "x-kubernetes-list-type": "set"}
    schema = {
        "type": "object",
        "required": ["a"],
        "properties": {"a": {"default": 1, "not": number}, "b": items, "c": {"anyOf": [text]}},
        "additionalProperties": {"format": "date", "minimum": 1},
        "$defs": {"a": {"oneOf": [text, number]}},
    }
    write("w.yaml", "{apiVersion: x/v1, kind: W, metadata: {name: a}, b: [1, a, 1], c: b, d: 0}")
    for count in range(8 * SCALE):
        written = json.dumps(mutated(chance, schema))
        named = chance.choice([written, write(f"s{count}.json", written)])
        uses = [f"rules: [{{id: r, schema: {named}}}]"]
        uses += [f"kinds: [{{apiVersion: x/v1, kind: W, schema: {named}}}]"]
        with shown(use := chance.choice(uses), written):
            assert run("w.yaml", "--no-builtin", "--policy", policy(use)) in (0, 1, 2)
            run("lint", "own.yaml")


def test_broken_configs_and_baselines_are_refused_or_obeyed(chance, run, write):
    config = {
        "policies": [str(ROOT / "examples/policies")],
        "exclude": ["vendor/**"],
        "sets": {"prod": ["*.yaml"]},
        "select": ["kubernetes"],
        "ignore": ["dra"],
        "params": {"platform.maxGpus": 2},
        "components": {"kubernetes": "1.33"},
        "severities": [{"rules": "kubernetes/*", "paths": "*.yaml", "severity": "note"}],
        "baseline": "known.json",
        "failOn": "note",
    }
    assert run(write("pod.yaml", POD), "--write-baseline", "known.json") == 0
    known, codes = json.loads(Path("known.json").read_text()), set()
    for number in range(24 * SCALE):
        texts = [as_yaml(config), as_yaml(known)]
        texts[number % 2] = as_yaml(mutated(chance, json.loads(texts[number % 2]), 1))
        write(".policycheck.yaml", texts[0].replace('["/"]', '["."]').replace('[".."]', '["."]'))
        write("known.json", texts[1])
        with shown(*texts):
            codes.add(run("pod.yaml"))
    assert 2 in codes and len(codes) > 1


def test_broken_pins_are_judged_or_refused(chance, run, write):
    name, version = "nodewright-operator", "0.17.1"
    chart = {"chart": name, "version": version, "targetRevision": version, "repoURL": "r"}
    pins = {
        "Chart.yaml": {"apiVersion": "v2", "name": "a", "dependencies": [{"name": name, **chart}]},
        "helmfile.yaml": {"releases": [{"name": name, **chart}]},
        "kustomization.yaml": {"helmCharts": [{"name": name, **chart}]},
        "list.json": [{"name": name, "chart": f"{name}-{version}", "app_version": version}],
        "app.yaml": {
            "apiVersion": "argoproj.io/v1alpha1",
            "kind": "Application",
            "metadata": {"name": "a"},
            "spec": {"source": chart},
        },
    }
    codes = set()
    for number in range(12 * SCALE):
        file = chance.choice(list(pins))
        old, new = (as_yaml(chance.choice([mutated(chance, pins[file]), pins[file]])) for _ in "on")
        new = new.replace(version, "0.20.0")
        sides = write(f"o{number}/{file}", old), write(f"n{number}/{file}", new)
        with shown(file, old, new):
            codes.add(run("upgrade", "--from", sides[0], "--to", sides[1]))
            run(sides[1], "--old", sides[0])
    assert 1 in codes


def test_paths_parse_or_point_at_their_fault(chance):
    for _ in range(2000 * SCALE):
        text = garbled(chance, "spec.a|b.*[0].data[x.y].$yaml", [*".[]*|$'\" ²\n", "9" * 5000])
        with shown(text):
            try:
                assert [step for step, _ in steps_with_offsets(text)] == list(parse_path(text))
            except TextError as error:
                assert 0 <= error.offset < len(text)


def test_messages_split_without_loss_or_point_at_their_fault(chance):
    for _ in range(2000 * SCALE):
        text = garbled(chance, "a ${{'}': r'\\'}} $${b} ${\"c\"}", [*"${}'\"\\r\n", "${"])
        with shown(text):
            try:
                pieces = split_template(text)
            except TextError as error:
                assert text.startswith("${", error.offset)
                continue
            assert text == "".join(
                f"${{{each.source}}}" if isinstance(each, Inserted) else each.replace("${", "$${")
                for each in pieces
            )


def test_both_readers_of_ranges_agree_or_refuse(chance):
    pieces = [*"<>=~^v.-+,| 0²\n", "-rc.1", "01", "9" * 5000]
    compared = 0
    for _ in range(2000 * SCALE):
        text = garbled(chance, chance.choice([">=1.2.0 <2.0.0", "1.5.0", ">1.5.0-a"]), pieces)
        version = chance.choice(["1.5.0", "2.0.0", garbled(chance, "1.5.0", pieces)])
        with shown(text, version):
            try:
                holds = in_range(version, text)
            except ValueError as error:
                assert "is not a range" in str(error)
                holds = None
            with contextlib.suppress(RangeError):
                interval, point = parse_range(text), comparable(version)
                if point and holds is not None and len(version) < 18:
                    assert interval.holds(Point(point)) == holds
                    compared += 1
    assert compared
