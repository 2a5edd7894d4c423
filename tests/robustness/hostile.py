"""Inputs past each limit, and inputs that once took quadratic time.

Each row is a name, a function that gives files and arguments, the exit code, and words of the
answer. The tests run them, and `python benchmarks/limits.py` measures them.
"""

import json

POLICY = "apiVersion: policycheck/v1\nkind: Policy\nname: own\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"
POD = MAP.replace("ConfigMap", "Pod") + "spec:\n  containers:\n  - name: a\n    image: a\n"
WIDGET = "apiVersion: x.io/v1\nkind: W\nmetadata: {name: a}\n"
MILLION = 1_000_000
COSTLY = "lists.range(10000).all(i, lists.range(10000).all(j, true))"
STEPS, ENDLESS, MANY = "12,000,000 steps", "or without end", "more than 10,000 violations"
SCRAPS, DEEP, ALIASES = "documents or items", "nested more than 200", "aliases expand"
SYNTAX, PASSES = "yaml/syntax", "no violations"


def named(text, *more):
    return {"m.yaml": text}, ["m.yaml", *more]


def found(text):
    return {"d/m.yaml": text, "d/good.yaml": MAP}, ["d"]


def policy(text=WIDGET, **keys):
    body = "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
    return {"p.yaml": POLICY + body, "m.yaml": text}, ["m.yaml", "--policy", "p.yaml"]


def rule(check=None, text=WIDGET, **keys):
    return policy(text, rules=[{"id": "r", **({"assert": check} if check else {}), **keys}])


def kind(schema):
    return policy(kinds=[{"apiVersion": "x.io/v1", "kind": "W", "schema": schema}])


def crd(schema, spec):
    root = {"type": "object", "properties": {"spec": schema}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    names = {"kind": "W", "plural": "ws"}
    definition = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "ws.x.io"},
        "spec": {"group": "x.io", "scope": "Namespaced", "names": names, "versions": [version]},
    }
    return named(f"{json.dumps(definition)}\n---\n{WIDGET}{spec}")


def lines(count, template):
    return "".join(template.replace("#N", str(n)).replace("#M", str(n + 1)) for n in range(count))


def chain(count, first, template):
    return {"a0": first} | {f"a{n + 1}": template.replace("@", f"a{n}") for n in range(count)}


def parts(count, times):
    inner = {f"P{n + 1}": [{"part": f"P{n}"}] * times for n in range(count)}
    last = {"id": "r", "match": {"part": f"P{count}"}, "assert": "true"}
    return policy(parts={"P0": [{"kind": "W"}], **inner}, rules=[last])


def doubling(twice, last):
    levels = {f"d{n}": twice({"$ref": f"#/$defs/d{n + 1}"}) for n in range(40)}
    return {"$ref": "#/$defs/d0", "$defs": {**levels, "d40": last}}


def nested(count, wrap, value):
    for _ in range(count):
        value = wrap(value)
    return value


def with_defaults(inner):
    return {"type": "object", "properties": {name: inner | {"default": {}} for name in "ab"}}


def aliased_schema(is_inline):
    levels = lines(5, "      a#M: &a#M {allOf: [" + "*a#N, " * 11 + "]}\n")
    bomb = f"    $defs: # {'x' * 30_000}\n      a0: &a0 {{}}\n{levels}"
    text = POLICY + "rules:\n- id: r\n  schema:" + (f"\n{bomb}" if is_inline else " s.yaml")
    return {"p.yaml": text, "s.yaml": bomb, "m.yaml": WIDGET}, ["m.yaml", "--policy", "p.yaml"]


def namesakes():
    text = lines(3000, MAP + "  namespace: n#N\n---\n")
    return {"m.yaml": text, "o.yaml": text}, ["m.yaml", "--old", "o.yaml"]


def padded_rule_test():
    rules = POLICY + "rules: [{id: r, assert: 'true'}]"
    return {"p.yaml": rules, "p.test.yaml": f"# case: a{' ' * MILLION}b\n{MAP}"}, ["test"]


BACKTRACKS, ALMOST = "^(a+)+$", "a" * 60 + "b"
DRAFT_7 = "http://json-schema.org/draft-07/schema#"

# fmt: off
CASES = [
    ("alias bomb", lambda: named(MAP + "a0: &a0 [x]\n" + lines(12, "a#M: &a#M [" + "*a#N, " * 9 + "]\n")), 1, ALIASES),
    ("aliases of long text", lambda: named(f"{POD}    args: [&a {'x' * MILLION}{', *a' * 50_000}]"), 1, ALIASES),
    ("aliases in a policy", lambda: aliased_schema(True), 2, "aliases add"),
    ("aliases in a schema file", lambda: aliased_schema(False), 1, "aliases add"),
    ("deep lists", lambda: named("- " * MILLION), 1, DEEP),
    ("deep JSON", lambda: named('{"a":' * MILLION), 1, DEEP),
    ("deep lists in a folder", lambda: found("[" * MILLION + "]" * MILLION), 1, DEEP),
    ("deepest CRD", lambda: crd(nested(190, lambda s: {"type": "array", "items": s}, {"type": "string"}), "spec: " + "[" * 190 + "a" + "]" * 190), 0, PASSES),
    ("a million documents", lambda: named("a\n---\n" * MILLION), 1, SCRAPS),
    ("a flood of items", lambda: named("apiVersion: v1\nkind: List\nitems:\n" + "- 1\n" * 100_000), 1, SCRAPS),
    ("a million wrong values", lambda: named(POD + "    args:\n" + "    - 1\n" * MILLION), 1, "500,000 values"),
    ("a million repeated keys", lambda: named(MAP + "data:\n" + "  k: a\n" * MILLION), 1, "keys are repeated"),
    ("many unknown fields", lambda: named(POD + lines(20_000, "    k#N: 1\n")), 1, MANY),
    ("many faults in a Secret", lambda: named(MAP.replace("ConfigMap", "Secret") + "data:\n" + lines(5000, "  k#N: '!#N'\n")), 1, "5,000 errors"),
    ("many namesakes", namesakes, 0, PASSES),
    ("many ignores", lambda: named(MAP + "data:\n" + lines(20_000, "  k#N: a # policycheck: ignore x/y#N\n")), 0, PASSES),
    ("a long name", lambda: named(MAP.replace("name: a", "name: " + "A" * 100_000)), 1, "AAA..."),
    ("a long flow list", lambda: named(WIDGET + "x: [ " + "a, " * 100_000 + "b ]"), 0, PASSES),
    ("unclosed templates", lambda: found("a: b: " + "{{${<%{%" * 100_000), 1, SYNTAX),
    ("a row of templates", lambda: found("a: b: c\n " + "{{a}}" * 60 + "x"), 1, SYNTAX),
    ("blanks in an ignore", lambda: named(f"{MAP}# policycheck: ignore a{' ' * MILLION}b"), 0, "ignore/invalid"),
    ("blanks in a rule test", padded_rule_test, 0, "1 passed"),
    ("quotes in a message", lambda: rule("false", message="${" + "'\\" * 100_000), 2, "never closed"),
    ("a long path", lambda: rule("false", at="a." * 100_000 + "a"), 2, "at most 200 steps"),
    ("choices in a path", lambda: rule("false", at="a|b." * 40 + "a"), 2, "at most 1,000"),
    ("parts that double", lambda: parts(40, 2), 1, STEPS),
    ("a chain of parts", lambda: parts(600, 1), 1, ENDLESS),
    ("defaults that double", lambda: policy(defaults=[{"field": f"f{n}", "value": "self"} for n in range(40)]), 1, STEPS),
    ("a chain of lets", lambda: rule("a1500", let=chain(1500, "true", "@")), 1, "too deeply"),
    ("lets that double", lambda: rule("a50 == ''", let=chain(50, "'x'", "@ + @")), 1, "5,000,000 steps"),
    ("lets that nest", lambda: rule("toJson(a50) == ''", let=chain(50, "[1]", "[@, @]")), 1, "5,000,000 steps"),
    ("lets that fail twice", lambda: rule("a50", let=chain(50, "self.absent", "@ || @")), 1, STEPS),
    ("a chain of functions", lambda: policy(functions={k: {"body": v} for k, v in chain(1000, "true", "@()").items()}, rules=[{"id": "r", "assert": "a1000()"}]), 1, "too deeply"),
    ("costly items", lambda: rule("lists.range(100000).all(i, i >= 0)", each="lists.range(100000)"), 1, STEPS),
    ("failing items", lambda: rule("false", each="lists.range(500000)", message="${item}"), 1, MANY),
    ("a costly rule on many objects", lambda: rule(COSTLY, f"{WIDGET}---\n" * 100), 1, "own/r on 97 W"),
    ("JSON Schema: circle", lambda: rule(schema={"$ref": "#"}), 1, "in a circle"),
    ("JSON Schema: doubling", lambda: rule(schema=doubling(lambda r: {"anyOf": [r, r]}, {"type": "string"})), 1, STEPS),
    ("JSON Schema: deep", lambda: rule(schema=nested(190, lambda s: {"not": s}, {})), 2, "more than 80 deep"),
    ("JSON Schema: unique items", lambda: rule(None, f"{WIDGET}spec:\n" + lines(20_000, "- a: #N\n"), at="spec", schema={"uniqueItems": True}), 0, PASSES),
    ("JSON Schema: inner dialect", lambda: rule(None, f"{WIDGET}a: {ALMOST}", schema={"properties": {"a": {"$schema": DRAFT_7, "pattern": BACKTRACKS}}}), 1, "must match"),
    ("JSON Schema: unevaluated", lambda: rule(None, f"{WIDGET}{ALMOST}: 1", schema={"unevaluatedProperties": False, "patternProperties": {BACKTRACKS: {}}}), 1, ALMOST),
    ("kind: circle", lambda: kind({"$ref": "#"}), 2, 'p.yaml:4:67: error[policy/invalid]: "#" leads back'),
    ("kind: circle of branches", lambda: kind({"allOf": [{"$ref": "#"}]}), 1, ENDLESS),
    ("kind: doubling branches", lambda: kind(doubling(lambda r: {"allOf": [r, r]}, {})), 1, STEPS),
    ("kind: doubling defaults", lambda: kind(doubling(with_defaults, {})), 1, STEPS),
    ("CRD: doubling defaults", lambda: crd(nested(30, lambda s: {"type": "array", "default": [{}, {}], "items": {"type": "object", "properties": {"a": s}}}, {"type": "string"}), ""), 1, STEPS),
    ("CRD: a large pattern", lambda: crd({"type": "string", "pattern": "(a|aa){900}z" * 5}, "spec: " + "a" * MILLION), 1, STEPS),
]
# fmt: on
