"""Schemas for kinds without a CRD: from catalogues, and from editors' comments."""

import base64
import json
from pathlib import Path

import pytest

CACHE = "apiVersion: store.example.com/v1\nkind: Cache\nmetadata: {name: carts}\nspec:\n  %s\n"
COMMENT = "# yaml-language-server: $schema=%s\n"
NAME = "store.example.com/cache_v1.json"
FIELDS = {
    "size": {"type": "integer", "maximum": 9},
    "eviction": {"type": "string", "enum": ["LRU"]},
    "port": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
    "note": {"type": ["string", "null"]},
    "extra": {"type": "object"},
    "shared": {"$ref": "../other.json#/definitions/x"},
}
SPEC = {"type": "object", "additionalProperties": False, "properties": FIELDS}
SCHEMA = json.dumps({"type": "object", "properties": {"spec": SPEC}})


@pytest.fixture
def verdict(cli):
    """Return the severity of each violation, or None if the object was not checked."""

    def verdict():
        report = cli("cache.yaml", "--format", "json").json
        severities = [each["severity"] for each in report["violations"]]
        return None if report["summary"]["unchecked"] else severities

    return verdict


@pytest.mark.parametrize(
    ("field", "severities"),
    [
        ("size: many", ["error"]),
        *((each, ["warning"]) for each in ("size: 10", "eviction: LFU", "newer: 1")),
        *((e, []) for e in ("port: 80", "port: web", "note:", "extra: {a: 1}", "shared: [1]")),
    ],
)
def test_what_a_newer_release_could_allow_is_a_warning(field, severities, tree, verdict):
    tree({".policycheck.yaml": "catalogs: [own/]", f"own/{NAME}": SCHEMA})
    tree({"cache.yaml": CACHE % field})
    assert verdict() == severities


def test_an_address_is_asked_once_and_only_by_sync(web, tree, cli, sync, verdict):
    web.files[f"/second/{NAME}"] = SCHEMA.encode()
    tree({".policycheck.yaml": f"catalogs: [{web.url}/first, {web.url}/second/]"})
    tree(
        {"cache.yaml": CACHE % "size: many", "other.yaml": CACHE.replace("Cache", "Pool") % "a: 1"}
    )
    assert "would cover up to 2 objects" in cli(".").stdout and web.asked == []
    sync()
    sync()
    assert len(web.asked) == 4 and verdict() == ["error"]
    assert "policycheck sync" not in cli(".").stdout


def test_a_catalogue_logs_in_by_netrc(web, tree, sync, verdict, outside, monkeypatch):
    web.authorization = f"Basic {base64.b64encode(b'me:s3cret').decode()}"
    web.files[f"/{NAME}"] = SCHEMA.encode()
    monkeypatch.setenv("HOME", str(outside))
    (outside / ".netrc").write_text("machine 127.0.0.1 login me password s3cret\n")
    (outside / ".netrc").chmod(0o600)
    tree({".policycheck.yaml": f"catalogs: [{web.url}]", "cache.yaml": CACHE % "size: many"})
    sync()
    assert verdict() == ["error"]


def test_update_takes_a_catalogues_new_schema(web, tree, sync, verdict):
    tree({".policycheck.yaml": f"catalogs: [{web.url}]", "cache.yaml": CACHE % "size: 10"})
    sync()
    for schema, severities in ((SCHEMA, ["warning"]), (SCHEMA.replace("9", "10"), [])):
        web.files[f"/{NAME}"] = schema.encode()
        sync("--update")
        assert verdict() == severities


def test_the_default_catalogue_goes_through_a_mirror(web, tree, sync, verdict):
    web.files[f"/datreeio/CRDs-catalog/main/{NAME}"] = SCHEMA.encode()
    mirrors = {"https://raw.githubusercontent.com/": f"{web.url}/", "https://": f"{web.url}/"}
    tree({".policycheck.yaml": json.dumps({"mirrors": mirrors}), "cache.yaml": CACHE % "size: a"})
    sync()
    assert verdict() == ["error"]


@pytest.mark.parametrize("head", [COMMENT, f"{COMMENT}---\n", f"---\n{COMMENT}"])
def test_a_comment_names_a_schema(head, web, tree, sync, verdict):
    web.files[f"/{NAME}"] = SCHEMA.encode()
    tree({"cache.yaml": head % f"{web.url}/{NAME}" + CACHE % "size: many"})
    sync()
    assert verdict() == ["error"]


@pytest.mark.parametrize(
    ("name", "severities"),
    [("cache_v1.json", ["error"]), ("cache_v2.json", None), ("pool_v1.json", None)],
)
def test_a_comment_for_another_kind_or_version_is_passed_over(name, severities, web, tree, verdict):
    tree({name: SCHEMA, "cache.yaml": COMMENT % name + CACHE % "size: many"})
    assert verdict() == severities


def test_a_comment_reads_nothing_outside(web, git, outside, write, verdict):
    (file := outside / "cache_v1.json").write_text(SCHEMA)
    Path("cache.json").symlink_to(file)
    for name in (file, f"../{outside.name}/{file.name}", file.as_uri(), "cache.json"):
        write("cache.yaml", COMMENT % name + CACHE % "size: many")
        assert verdict() is None


@pytest.mark.parametrize(
    "text",
    ["<html>", "[]", "{}", '{"message": "Not Found"}', '{"$ref": "other.json"}', "[" * 100_000],
    ids=lambda text: text[:12],
)
def test_what_describes_no_object_is_no_schema(text, tree, verdict):
    tree({".policycheck.yaml": "catalogs: [own/]", f"own/{NAME}": text})
    tree({"cache.yaml": CACHE % "size: many"})
    assert verdict() is None


@pytest.mark.parametrize(
    "size",
    [
        {"type": 7, "items": 7, "properties": 7, "required": 7, "enum": 7},
        {"type": "string", "pattern": "(", "maxLength": "x", "format": []},
        {"type": "text", "allOf": 7, "not": 7, "x-kubernetes-validations": [7, {"rule": "("}]},
    ],
)
def test_a_misshapen_schema_gives_no_error(size, tree, verdict):
    schema = SCHEMA.replace(json.dumps(FIELDS["size"]), json.dumps(size))
    tree({".policycheck.yaml": "catalogs: [own/]", f"own/{NAME}": schema})
    tree({"cache.yaml": CACHE % "size: many"})
    assert "error" not in verdict()


def test_a_tests_stand_in_for_a_crd_is_not_the_clusters(tree, git, verdict):
    version = {"name": "v2", "served": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    spec = {"group": "store.example.com", "names": {"kind": "Cache"}, "versions": [version]}
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    tree({"cache.yaml": CACHE % "size: 1"})
    tree({"a/.chainsaw-test/crd.json": json.dumps(crd | {"spec": spec})})
    assert verdict() is None
