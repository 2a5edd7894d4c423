"""The language server: the protocol's messages, in the terms of an editor's session."""

import asyncio
import os
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from policycheck.engine.authoring.editor.completion import fields_at
from policycheck.engine.authoring.editor.session import Session
from policycheck.engine.check.fixing import mended_text
from policycheck.engine.commands.output.text import details
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.peek import looks_like_policy
from policycheck.engine.model.report import Violation

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_PAUSE_SECONDS = 0.3
"""The other open files are judged again only once typing has paused."""
_WATCHED = "**/{*.yaml,*.yml,*.json,*.tpl,policycheck.lock}"


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("policycheck", version("policycheck"))
        self.session = Session()
        self.found: dict[str, tuple[str, list[Violation]]] = {}
        """By URI: the text that was judged last, and its violations."""
        self._pending: list[asyncio.Handle] = []

    def judge_soon(self, uri: str | None) -> None:
        """Edits that arrive together are judged once."""
        for handle in self._pending:
            handle.cancel()
        loop = asyncio.get_running_loop()
        self._pending = [
            loop.call_later(0 if each == uri else _PAUSE_SECONDS, self._judge, each)
            for each in self.workspace.text_documents
        ]

    def violations_at(self, uri: str, first: int, last: int) -> list[Violation]:
        """Lines count from 0."""
        text, violations = self.found.get(uri, (None, []))
        is_current = text == self.workspace.get_text_document(uri).source
        return [e for e in violations if is_current and e.line - 1 <= last and first < e.end_line]

    def _judge(self, uri: str) -> None:
        documents = self.workspace.text_documents
        drafts = {e.path: e.source for e in documents.values() if e.uri.startswith("file:")}
        document = documents.get(uri)
        if document is None or document.path not in drafts or not document.path.endswith(SUFFIXES):
            return
        violations = self.session.violations_in(document.path, drafts)
        self.found[uri] = document.source, violations
        self.publish(uri, [_diagnostic(each, document) for each in violations], document.version)

    def publish(self, uri: str, diagnostics: list[types.Diagnostic], of: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, of))


server = Server()


@server.feature(types.INITIALIZED)
def _started(ls: Server, _: types.InitializedParams) -> None:
    if ls.workspace.root_path and os.path.isdir(ls.workspace.root_path):
        os.chdir(ls.workspace.root_path)
    able = (
        ls.client_capabilities.workspace
        and ls.client_capabilities.workspace.did_change_watched_files
    )
    if able and able.dynamic_registration:
        watchers = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher(_WATCHED)]
        )
        wanted = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        ls.client_register_capability(types.RegistrationParams([wanted]))


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _edited(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.judge_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.judge_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.session.forget_files()
    ls.judge_soon(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(ls: Server, _: types.DidChangeWatchedFilesParams) -> None:
    ls.session.forget_files()
    ls.judge_soon(None)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.found.pop(params.text_document.uri, None)
    ls.publish(params.text_document.uri, [])
    ls.judge_soon(None)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    line = params.position.line
    rules = dict.fromkeys(e.rule for e in ls.violations_at(params.text_document.uri, line, line))
    text = "\n\n".join(f"{rule}: {ls.session.about(rule)}" for rule in rules)
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text)) if text else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri = params.text_document.uri
    document = ls.workspace.get_text_document(uri)
    whole = types.Range(types.Position(0, 0), types.Position(len(document.lines) + 1, 0))
    return [
        types.CodeAction(
            f"Fix: {each.message}",
            types.CodeActionKind.QuickFix,
            [_diagnostic(each, document)],
            edit=types.WorkspaceEdit(
                {uri: [types.TextEdit(whole, mended_text(document.source, [each]))]}
            ),
        )
        for each in ls.violations_at(uri, params.range.start.line, params.range.end.line)
        if each.fixable
    ]


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "?"])
)
def _completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    document = ls.workspace.get_text_document(params.text_document.uri)
    if not looks_like_policy(document.source):
        return []
    at = document.position_codec.position_from_client_units(document.lines, params.position)
    fields = fields_at(document.source, at.line, at.character, ls.session.library)
    kind = types.CompletionItemKind.Field
    return [types.CompletionItem(name, kind=kind, detail=type) for name, type in fields.items()]


def _diagnostic(violation: Violation, document: TextDocument) -> types.Diagnostic:
    start = types.Position(violation.line - 1, violation.column - 1)
    end = types.Position(violation.end_line - 1, violation.end_column - 1)
    return types.Diagnostic(
        document.position_codec.range_to_client_units(document.lines, types.Range(start, end)),
        "\n".join([violation.message, *details(violation)]),
        _SEVERITIES[violation.severity],
        violation.rule,
        source="policycheck",
    )
