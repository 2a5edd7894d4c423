"""Files give the values that kubectl sends."""

import codecs

import pytest

from policycheck.engine.documents.source import ReadError, Source, decode
from policycheck.engine.documents.splitting import manifests_in, split


def read(text):
    documents = split(Source("file", text))
    return [each.value for d in documents for each in manifests_in(d.parse().value, d)]


SCALARS = {
    **dict.fromkeys(["y", "Yes", "ON", "true"], True),
    **dict.fromkeys(["n", "NO", "off", "False"], False),
    **dict.fromkeys(["", "~", "Null"]),
    **dict.fromkeys(["0755", "0o755", "0O755"], 493),
    "-0755": -493,
    "089": 89,
    "08.5": 8.5,
    "0x1F": 31,
    "0b101": 5,
    "+12": 12,
    "1__0": 10,
    "1_0.5": 10.5,
    ".5": 0.5,
    "5.": 5,
    "1.10": 1.1,
    "1e3": 1000,
    "2.0": 2,
    "1e21": 1e21,
    "9223372036854775808": 9.223372036854776e18,
    **{text: text for text in ["yEs", "nULL", "_1", "inf", "1e400", "12:30", "2026-01-15"]},
    **{text: text for text in ["=", "<<", "1.2.3", "1,000", "0x", "1e"]},
    "!!str 1": "1",
    "! 1": "1",
    "!foo 1": "1",
    '!!int "1"': 1,
    "!!binary aGk=": "hi",
}


@pytest.mark.parametrize(("written", "value"), SCALARS.items())
def test_scalars(written, value):
    found = read(f"a: {written}\n")[0]["a"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("{9000: a, on: b, 010: c, 1.10: d}", [{"9000": "a", "true": "b", "8": "c", "1.1": "d"}]),
        ("a: {x: 1}\na: {z: 2}", [{"a": {"z": 2}}]),
        ("a: &a {k: 1}\nb: {k: 2, <<: *a}", [{"a": {"k": 1}, "b": {"k": 1}}]),
        ("a: &a {k: 1}\nb: {<<: *a, k: 2}", [{"a": {"k": 1}, "b": {"k": 2}}]),
        ("<<: [{k: 1}, {k: 2, j: 3}]", [{"k": 1, "j": 3}]),
        ('"<<": 1', [{"<<": 1}]),
        ("--- # one\na: 1\n---\n# none\n---\nnull\n---\nb: 2", [{"a": 1}, {"b": 2}]),
        ("a: 1\n...\nb: [\n---\nc: 3", [{"a": 1}, {"c": 3}]),
        ('{"a":\t1}{"b": "\\/"}\n{"c": 2.0}', [{"a": 1}, {"b": "/"}, {"c": 2}]),
        ("{image: nginx:1.27, at: [http://a/b]}", [{"image": "nginx:1.27", "at": ["http://a/b"]}]),
        ("kind: List\nitems: [{a: 1}, {kind: List, items: [{b: 2}]}]", [{"a": 1}, {"b": 2}]),
        ("apiVersion: v1\nkind: PodList\nitems: [{}]", [{"apiVersion": "v1", "kind": "Pod"}]),
    ],
)
def test_structure(text, values):
    assert read(text) == values


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: .inf", "infinity"),
        ("a: {{ x }}", "key cannot be"),
        ("a: &a [*a]", "contains itself"),
        ("a: &a 1\n---\nb: *a", "no anchor"),
        ("<<: 1", "takes a mapping"),
        ("--- {a: b}", "only a comment"),
        ("%YAML 1.1\n---\na: 1", "directives"),
        ("a:\n\tb: 1", "tab"),
        ("a: \x01", "control character"),
        ('a: "\\/"', "escape"),
        ("a: " + "[" * 300 + "]" * 300, "nested"),
        ("a: &a [x, x]\n" + "".join(f"k{i}: &a [{'*a, ' * 9}]\n" for i in range(9)), "anchor"),
        (
            "k0: &k0 x\n" + "".join(f"k{i + 1}: &k{i + 1} [{f'*k{i}, ' * 9}]\n" for i in range(9)),
            "many",
        ),
    ],
)
def test_what_kubectl_refuses(text, words):
    with pytest.raises(ReadError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_marks_and_line_ends(mark, encoding):
    text = "a: é\r\nb: |\r\n  x\r\n---\r\nc: 1\r\n"
    assert read(decode(mark + text.encode(encoding))) == [{"a": "é", "b": "x\n"}, {"c": 1}]
