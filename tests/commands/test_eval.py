import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MANIFESTS = """
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: "é\\x9b"}}
"""


def test_an_expression_alone_prints_its_value(cli):
    assert cli("eval", "{'a': [1u, quantity('0.5')]}").stdout == '{"a": [1, "500m"]}\n'
    assert cli("eval", "-duration('1h').getMinutes() / 7").stdout == "-8\n"


def test_each_manifest_gives_a_line(cli):
    done = cli("eval", "object.metadata.name", "-", stdin=MANIFESTS)
    assert (done.returncode, done.stdout) == (0, '"web"\n"é\\u009b"\n')


def test_a_failure_names_the_manifest_and_the_others_still_run(cli, write):
    done = cli("eval", "size(object.spec)", write("a.yaml", MANIFESTS + "---\na: [\n"))
    assert (done.returncode, done.stdout) == (1, "1\n")
    assert "a.yaml:6: items[0]: error: object.spec: no such key: spec\n" in done.stderr
    assert "has(object.spec)" in done.stderr and re.search(r"a.yaml:1\d:\d+: error", done.stderr)


def test_what_cannot_be_run_is_refused(cli, write):
    for arguments, words in [
        (["1 = 1"], "  | 1 = 1\n  |   ^\n  help: compare with =="),
        (["true || siz('')"], 'did you mean "size"?'),
        (["object"], "give a PATH"),
        (["1", write("empty.yaml", "")], "there is no manifest in empty.yaml"),
        (["1 == 1.0", "--dialect", "kubernetes"], "does not apply to int and double"),
    ]:
        done = cli("eval", *arguments)
        assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_stored_objects_have_defaults_and_neighbours(cli):
    source = "[object.?spec.type, size(objects('', 'Service'))]"
    done = cli("eval", "--stored", source, "-", stdin=MANIFESTS)
    assert done.stdout == '["ClusterIP", 1]\n[null, 1]\n'


def test_the_pages_examples_print_what_it_says(cli, write):
    page = (ROOT / "docs/cel.md").read_text(encoding="utf-8")
    write("web.yaml", re.search(r"```yaml\n# web.yaml\n(.*?)```", page, re.DOTALL)[1])
    examples = re.findall(r"^\$ policycheck (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(examples) >= 3
    for arguments, output in examples:
        done = cli(*shlex.split(arguments))
        assert done.stdout + done.stderr == output


def test_the_function_reference_is_current():
    command = [sys.executable, ROOT / "tools/cel_reference.py", "--check"]
    assert subprocess.run(command, capture_output=True, text=True, check=False).stderr == ""
