"""Time the language server's answer to an edit of one manifest, in a repository of 1,000 files."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types
from peers import Bench
from pygls.lsp.client import LanguageClient

EDITS = 100


async def milliseconds(root: Path) -> list[float]:
    client, answers = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda said: answers.put_nowait(said))
    await client.start_io(sys.executable, "-m", "policycheck", "lsp")
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri())
    )
    client.initialized(types.InitializedParams())
    file = min(root.glob("*deployment.yaml"))
    uri, text, times = file.as_uri(), file.read_text(), []
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "yaml", 0, text))
    )
    await answers.get()
    for version in range(1, EDITS + 1):
        change = types.TextDocumentContentChangeWholeDocument(f"{text}oops{version}: 1\n")
        document = types.VersionedTextDocumentIdentifier(version, uri)
        started = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        answer = await answers.get()
        times.append(1000 * (time.perf_counter() - started))
        if not any(f"oops{version}" in each.message for each in answer.diagnostics):
            raise SystemExit("the planted fault was not reported")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root, _ = Bench(Path(scratch)).generate("repository", 1000)
        for command in ("init", "add ."):
            subprocess.run(["git", *command.split()], cwd=root, check=True, capture_output=True)
        times = asyncio.run(milliseconds(root))
    print(
        f"Median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, of {EDITS} edits"
    )


if __name__ == "__main__":
    main()
