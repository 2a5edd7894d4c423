from pathlib import Path

import pytest

from policycheck.engine.cluster.catalog import Catalog, KindDeclaration
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.findings import Edit
from policycheck.engine.model.route import field_path
from policycheck.engine.policy.data import read_data

INTEGER = {"type": "integer"}
PAIR = {"type": "object", "properties": {"a": INTEGER, "b": INTEGER}}
KEEP = {"x-kubernetes-preserve-unknown-fields": True}
EMBEDDED = {"type": "object", "x-kubernetes-embedded-resource": True} | KEEP
BY_A = {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"]}
SMALL_B = {"type": "object", "properties": {"a": INTEGER, "b": INTEGER | {"maximum": 5}}}


def widget(spec, version="v1"):
    head = {"apiVersion": f"example.com/{version}", "kind": "Widget", "metadata": {"name": "a"}}
    return head | {"spec": spec}


def with_crd(spec, **version):
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    versions = [{"name": name, "served": True, "schema": schema} | version for name in ("v1", "v2")]
    catalog = Catalog([], read_data)
    names = {"kind": "Widget", "plural": "widgets"}
    catalog.add_crd({"spec": {"group": "example.com", "names": names, "versions": versions}})
    return catalog


def paths(admitted, severity="error"):
    return [field_path(each.route) for each in admitted.findings if each.severity == severity]


def text(name):
    return {"type": "string", "format": name}


# The verdicts are those of kube-apiserver 1.34.3.
@pytest.mark.parametrize(
    ("schema", "good", "bad", "path"),
    [
        (INTEGER | {"format": "int32"}, 2**31, 1e19, "spec"),
        ({"type": "number"}, 1, True, "spec"),
        ({"type": "number", "multipleOf": 0.1}, 0.3, 1, "spec"),
        ({"type": "number", "minimum": 0.5}, 0, 0.3, "spec"),
        ({"x-kubernetes-int-or-string": True}, "a", 1.5, "spec"),
        ({"type": "string", "pattern": "^a$"}, "a", "a\n", "spec"),
        ({"type": "string", "maxLength": 1}, "é", "ab", "spec"),
        ({"type": "object"}, {}, {"a": 1}, "spec.a"),
        ({"type": "object", "additionalProperties": True}, {"a": 1}, {"a": {"x": 1}}, "spec[a].x"),
        ({"type": "array", "items": PAIR} | KEEP, [{"x": 1}], [{"a": "1"}], "spec[0].a"),
        ({"type": "array", "items": INTEGER}, [1], [None], "spec[0]"),
        (BY_A | {"items": PAIR}, [{"a": 1}, {"a": 2}], [{"a": 1}, {"a": 1, "b": 1}], "spec[1]"),
        (PAIR | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}, {"a": 1}, {}, "spec"),
        (PAIR | {"not": {"required": ["a"]}}, {"b": 1}, {"a": 1}, "spec"),
        (EMBEDDED, {"apiVersion": "v1", "kind": "X"}, {"apiVersion": "v1"}, "spec.kind"),
        (
            EMBEDDED,
            {"apiVersion": "a/b", "kind": "X"},
            {"apiVersion": "a", "kind": "x y"},
            "spec.kind",
        ),
        (text("date-time"), "2026-01-15t10:00:00z", "2026-01-15T10:00:00", "spec"),
        (text("date"), "2026-01-15", "2026-02-30", "spec"),
        (text("duration"), "2 weeks", "90", "spec"),
        (text("byte"), "aGk=", "aGk", "spec"),
        (text("uri"), "/a", "a/b", "spec"),
        (text("email"), "A <a@b.c>", "a@", "spec"),
        (text("hostname"), "é.com", "a_b", "spec"),
        (text("ipv4"), "01.2.3.4", "256.1.1.1", "spec"),
        (text("ipv6"), "::1", "00001::1", "spec"),
        (text("cidr"), "::/0", "1.2.3.4/33", "spec"),
        (text("mac"), "0011.2233.4455", "001122334455", "spec"),
        (text("isbn"), "978-0306406157", "123456789", "spec"),
        (text("creditcard"), "4111111111111111", "4111-1111-1111-1112", "spec"),
        (text("k8s-short-name"), "a b", 1, "spec"),
    ],
)
def test_keywords_of_a_crd(store, schema, good, bad, path):
    catalog = with_crd(schema)
    assert store(widget(good), catalog=catalog).findings == []
    assert paths(store(widget(bad), catalog=catalog)) == [path]


def test_defaults_nest_and_replace_nulls(store):
    inner = {"type": "object", "default": {}, "properties": {"n": INTEGER | {"default": 3}}}
    catalog = with_crd({"type": "object", "properties": {"inner": inner}})
    assert store(widget({"inner": None}), catalog=catalog).object["spec"] == {"inner": {"n": 3}}


def test_client_side_apply_drops_a_null_that_another_way_refuses(store):
    admitted = store(widget({"a": None}), catalog=with_crd(PAIR))
    assert (admitted.findings, admitted.depends_on_way) == ([], True)


@pytest.mark.parametrize(
    ("schema", "old", "new", "refused"),
    [
        (SMALL_B, {"b": 9}, {"a": 1, "b": 9}, []),
        (SMALL_B, {"b": 9}, {"b": 8}, ["spec.b"]),
        (PAIR | {"required": ["a"]}, {"b": 1}, {"b": 1}, []),
        (PAIR | {"required": ["a"]}, {"b": 1}, {"b": 2}, ["spec.a"]),
        (BY_A | {"items": SMALL_B}, [{"a": 1, "b": 9}], [{"a": 2}, {"a": 1, "b": 9}], []),
        ({"type": "array", "items": SMALL_B}, [{"b": 9}], [{"b": 9}, {}], ["spec[0].b"]),
        (PAIR, {"x": 1}, {"x": 1}, ["spec.x"]),
    ],
)
def test_ratcheting(store, schema, old, new, refused):
    for old_version in ("v1", "v2"):
        assert paths(store(widget(new), widget(old, old_version), with_crd(schema))) == refused


def test_versions_must_be_served(store):
    assert paths(store(widget({}, "v3"), catalog=with_crd(PAIR))) == ["apiVersion"]
    assert paths(store(widget({}), catalog=with_crd(PAIR, served=False))) == ["apiVersion"]
    deprecated = store(widget({}), catalog=with_crd(PAIR, deprecated=True))
    assert paths(deprecated, "warning") == ["apiVersion"]


@pytest.fixture
def declare(tmp_path, load):
    def catalog(spec):
        schema = {"type": "object", "properties": {"spec": spec}}
        declared = KindDeclaration(
            "example.com/v1", "Widget", None, True, "acme", schema, str(tmp_path)
        )
        return Catalog([declared], lambda file: load(Path(file).read_text()))

    return catalog


def test_a_declared_schema_warns_only_of_slips(store, declare):
    catalog = declare({"type": "object", "properties": {"replicas": INTEGER}})
    admitted = store(widget({"replica": 1, "novel": 1}), catalog=catalog)
    assert [(each.rule, each.severity) for each in admitted.findings] == [
        ("acme/unknown-field", "warning")
    ]
    assert admitted.object["spec"] == {"replica": 1, "novel": 1}


@pytest.mark.parametrize(
    "quantities",
    [
        {"properties": {"limits": {"additionalProperties": {"format": "quantity"}}}},
        {"$ref": "kubernetes:core.v1.ResourceRequirements"},
    ],
)
def test_a_fraction_needs_quotes_in_a_declared_quantity(store, declare, quantities):
    limits = {"cpu": 0.5, "quoted": "0.5", "whole": 2.0e9, "count": 1}
    (finding,) = store(widget({"limits": limits}), catalog=declare(quantities)).findings
    assert (finding.rule, finding.severity) == ("acme/field-value", "error")
    assert finding.message == "spec.limits[cpu] must be an integer or a string, not 0.5"
    assert finding.edits == (Edit("quote", ("spec", "limits", "cpu")),)


def test_a_declared_schema_refers_to_files_and_built_in_types(store, declare, tmp_path):
    (tmp_path / "more.yaml").write_text("Box:\n  $ref: kubernetes:core.v1.Container\n")
    catalog = declare({"$ref": "more.yaml#/Box"})
    assert paths(store(widget({"name": "a", "image": 1}), catalog=catalog)) == ["spec.image"]


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ({"$ref": "../other.yaml"}, "is outside"),
        ({"$ref": "https://example.com/a.json"}, "is outside"),
        ({"$ref": "missing.yaml"}, "no schema file"),
        ({"$ref": "#/nothing"}, "points at nothing"),
        ({"$ref": "#/properties/spec"}, "leads back to itself"),
        ({"$ref": "kubernetes:core.v1.Containr"}, 'did you mean "Container"'),
        ({"type": "text"}, "type cannot be"),
        ({"type": "string", "pattern": "("}, "not a regular expression"),
    ],
)
def test_a_broken_declared_schema_is_refused(store, declare, spec, complaint):
    with pytest.raises(PolicyError, match=complaint):
        store(widget("a"), catalog=declare(spec))


def test_an_absent_list_key_counts_as_its_default(store, declare):
    ports = {"type": "array", "items": {"$ref": "kubernetes:core.v1.ContainerPort"}}
    keys = {"x-kubernetes-list-map-keys": ["containerPort", "protocol"]}
    written = [{"containerPort": 80}, {"containerPort": 80, "protocol": "TCP"}]
    assert paths(store(widget(written), catalog=declare(BY_A | ports | keys))) == ["spec[1]"]


def test_a_crd_without_a_schema_does_not_count_as_a_check():
    assert with_crd(PAIR, schema={}).find("example.com/v1", "Widget") is None


@pytest.mark.parametrize(("required", "refused"), [([], []), (["status"], ["status"])])
def test_the_status_subresource_drops_a_manifests_status(store, required, refused):
    root = {"type": "object", "properties": {"spec": PAIR, "status": INTEGER}, "required": required}
    catalog = with_crd(PAIR, schema={"openAPIV3Schema": root}, subresources={"status": {}})
    assert paths(store(widget({}) | {"status": "a"}, catalog=catalog)) == refused
