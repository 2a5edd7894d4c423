"""The language server, through a real client."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

pytestmark = [pytest.mark.slow, pytest.mark.asyncio]

WEB = """\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "shop/web:1.0"}]
"""
POLICY = """\
apiVersion: policycheck/v1
kind: Policy
name: acme
rules:
  - id: replicas
    description: A service survives the loss of a node.
    match: {kind: Deployment}
    at: spec.replicas
    assert: self >= 1
"""


class Editor:
    def __init__(self, client, root):
        self.client, self.root, self.version = client, root, 0

    def uri(self, name):
        return (self.root / name).as_uri()

    async def open(self, name, text):
        (self.root / name).write_text(text)
        item = types.TextDocumentItem(self.uri(name), "yaml", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics(name)

    async def edit(self, name, text, watch=None):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await self.diagnostics(watch or name)

    async def diagnostics(self, name):
        self.client.diagnostics.pop(self.uri(name), None)
        async with asyncio.timeout(60):
            while self.uri(name) not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return [(e.code, e.range.start.line + 1) for e in self.client.diagnostics[self.uri(name)]]


@pytest_lsp.fixture(config=ClientServerConfig([sys.executable, "-m", "policycheck", "lsp"]))
async def client(lsp_client: LanguageClient, tmp_path):
    await (await asyncio.create_subprocess_exec("git", "init", "-q", tmp_path)).wait()
    params = types.InitializeParams(types.ClientCapabilities(), root_uri=tmp_path.as_uri())
    await lsp_client.initialize_session(params)
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path)


async def test_unsaved_text_is_judged_explained_and_fixed(editor):
    assert await editor.open("web.yaml", WEB) == []
    misspelt = WEB.replace("replicas", "replcias")
    assert await editor.edit("web.yaml", misspelt) == [("kubernetes/unknown-field", 5)]
    document, at = types.TextDocumentIdentifier(editor.uri("web.yaml")), types.Position(4, 4)
    hover = await editor.client.text_document_hover_async(types.HoverParams(document, at))
    assert hover.contents.value.startswith("kubernetes/unknown-field: ")
    asked = types.CodeActionParams(document, types.Range(at, at), types.CodeActionContext([]))
    (fix,) = await editor.client.text_document_code_action_async(asked)
    assert fix.edit.changes[editor.uri("web.yaml")][0].new_text == WEB


async def test_an_edited_policy_is_linted_and_takes_effect_at_once(editor):
    assert await editor.open("acme.yaml", POLICY) == []
    assert await editor.open("web.yaml", WEB) == []
    tightened = POLICY.replace(">= 1", ">= 2")
    assert await editor.edit("acme.yaml", tightened, watch="web.yaml") == [("acme/replicas", 5)]
    misspelt = POLICY.replace("spec.replicas", "spec.replcias")
    assert await editor.edit("acme.yaml", misspelt) == [("policy/unknown-field", 8)]


async def test_a_failing_case_shows_in_its_policy(editor):
    (editor.root / "acme.test.yaml").write_text(WEB.replace("1\n", "1  # expect: replicas\n", 1))
    assert await editor.open("acme.yaml", POLICY) == [("test", 1)]


async def test_a_patch_is_judged_through_its_overlay(editor):
    (editor.root / "web.yaml").write_text(WEB)
    (editor.root / "kustomization.yaml").write_text(
        "resources: [web.yaml]\npatches: [{path: p.yaml}]\n"
    )
    patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  replicas: 2\n"
    assert await editor.open("p.yaml", patch) == []
    assert [line for _, line in await editor.edit("p.yaml", patch.replace("2", "two"))] == [5]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("    at: spec.template.", "metadata"),
        ("    at: spec.template.spec.containers.", "*"),
        ('    at: spec\n    assert: "self.strategy.', "rollingUpdate"),
        ("    at: spec\n    assert: has(object.metadata.?", "labels"),
    ],
)
async def test_fields_are_completed_from_the_schema(editor, typed, offered):
    text = POLICY.partition("    at:")[0] + typed
    await editor.open("acme.yaml", text)
    at = types.Position(text.count("\n"), len(text.rpartition("\n")[2]))
    asked = types.CompletionParams(types.TextDocumentIdentifier(editor.uri("acme.yaml")), at)
    assert offered in [e.label for e in await editor.client.text_document_completion_async(asked)]
