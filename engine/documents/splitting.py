"""Split a source into documents as kubectl does, and a `List` into its objects."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from policycheck.engine.documents.scalars import KUBECTL_WORDS, Words
from policycheck.engine.documents.secrets import may_hold_secret, without_quotations
from policycheck.engine.documents.source import Parsed, ReadError, Source, require_few_pieces
from policycheck.engine.documents.values import parse_json, parse_yaml
from policycheck.engine.model.route import Route, Value

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline

_SEPARATOR = re.compile(r"---(?<![^\n]---)[ \t\r]*(#?)([^\n]*)")  # faster than with ^
_BLANKS = re.compile(r"[ \t\r\n]*")
_DIRECTIVE = re.compile(r"(?:[ \t\r]*(?:#[^\n]*)?\n)*+%")
# What JSON allows and YAML does not, each replaced by text of the same length.
_ONLY_JSON = re.compile(r"\\(?:u[dD]|.)|[\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_LONGEST_KEPT = 200_000
_PASTED = (
    ("(?:^ *-?|:)[\xa0\u2000-\u200b\u202f\u3000]", "has a no-break or other odd space. Retype it."),
    ("^```", "is a Markdown fence. Remove it."),
    ("^ *//", "starts with //, which is no comment in YAML or JSON. Remove it."),
)


class Document(NamedTuple):
    """A stretch of a source, not parsed yet."""

    source: Source
    start: int
    end: int
    is_json: bool = False
    fault: ReadError | None = None

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def parse(self, words: Words = KUBECTL_WORDS) -> Parsed:
        """Raises ReadError, whose offset counts from the document's start."""
        if self.fault:
            raise self.fault
        if words is KUBECTL_WORDS and (kept := self.source.parsed.get((self.start, self.end))):
            return kept
        text = self.text
        if directive := _DIRECTIVE.match(text):
            raise ReadError("kubectl does not read % directives", directive.end() - 1, "Remove it.")
        try:
            if self.is_json:
                return parse_json(text)
            # kubectl ends the last line itself, which a block string there keeps.
            return parse_yaml(text if text.endswith(("\n", "\r")) else f"{text}\n", words)
        except ReadError as error:
            is_secret = may_hold_secret(self.source.text)
            message = without_quotations(error.message) if is_secret else error.message
            advice = _likely_cause(text, error.offset) or error.help
            raise ReadError(message, error.offset, advice) from None

    def parse_and_keep(self) -> Parsed:
        """For a look at a document that will also be judged. Raises ReadError."""
        parsed = self.parse()
        if self.end - self.start <= _LONGEST_KEPT:
            self.source.parsed[self.start, self.end] = parsed
        return parsed

    def outline(self, words: Words = KUBECTL_WORDS) -> "Outline":
        from policycheck.engine.documents.outline import Outline  # and with it the parser

        if self.is_json:
            return Outline(_ONLY_JSON.sub(_readable_as_yaml, self.text), words)
        return Outline(self.text, words)


class Manifest(NamedTuple):
    """What stands for one object: a whole document, or an item of a list."""

    value: Value
    document: Document
    route: Route = ()


def split(source: Source) -> list[Document]:
    try:
        return _split(source)
    except ReadError as flood:
        return [Document(source, 0, len(source.text), fault=flood)]


def _split(source: Source) -> list[Document]:
    documents, start = _leading_json(source)
    if start == len(source.text):
        return documents
    for separator in _SEPARATOR.finditer(source.text, start):
        documents.append(Document(source, start, separator.start()))
        require_few_pieces(len(documents), len(source.text))
        start = separator.start(1)
        if separator[2].strip() and not separator[1]:
            advice = "Start the document on the next line."
            fault = ReadError("only a comment may follow ---", 0, advice)
            documents.append(Document(source, start, separator.end(), fault=fault))
            start = separator.end()
        if source.text.startswith("\n\ufeff", separator.end()):  # files that were joined
            start = separator.end() + 2
    documents.append(Document(source, start, len(source.text)))
    return [document for document in documents if document.end > document.start]


def manifests_in(value: Value, document: Document, route: Route = ()) -> Iterator[Manifest]:
    kind = value.get("kind") if type(value) is dict else None
    if type(kind) is str and kind.endswith("List") and ("items" in value or kind == "List"):
        items = [] if value.get("items") is None else value["items"]
        if type(items) is list:
            for index, item in enumerate(items):
                if (
                    kind != "List"
                    and type(item) is dict
                    and not item.keys() & {"kind", "apiVersion"}
                ):
                    item = {"apiVersion": value.get("apiVersion"), "kind": kind[:-4], **item}
                yield from manifests_in(item, document, (*route, "items", index))
            return
    if value is not None or route:
        yield Manifest(value, document, route)


def _likely_cause(text: str, offset: int) -> str | None:
    """Name what came along with a copy from a web page. The parser stumbles a line later."""
    near = text[max(offset - 2000, 0) : offset].split("\n")[-3:]
    lines = ("\n".join(near) + text[offset : offset + 2000].partition("\n")[0]).split("\n")
    for above, line in enumerate(reversed(lines)):
        where = ("This line", "The line above", "The second line above")[above]
        for sign, advice in _PASTED:
            if re.search(sign, line):
                return f"{where} {advice}"
    return None


def _leading_json(source: Source) -> tuple[list[Document], int]:
    """Return the JSON objects that the source starts with, and where any YAML takes over."""
    text = source.text
    documents: list[Document] = []
    start = _skip_blanks(text, 0)
    while text.startswith("{", start) or (documents and start < len(text)):
        try:
            end = json.JSONDecoder(parse_int=len).raw_decode(text, start)[1]
        except json.JSONDecodeError as error:
            if not documents or text.startswith(("---", "#"), start):
                break
            fault = ReadError(f"this is not JSON: {error.msg.lower()}", error.pos - start)
            return [*documents, Document(source, start, len(text), fault=fault)], len(text)
        except RecursionError:
            break
        documents.append(Document(source, start, end, is_json=True))
        require_few_pieces(len(documents), len(text))
        start = _skip_blanks(text, end)
    return documents, start if documents else 0


def _skip_blanks(text: str, start: int) -> int:
    blanks = _BLANKS.match(text, start)
    return blanks.end() if blanks else start


def _readable_as_yaml(found: re.Match[str]) -> str:
    return {"\\ud": "\\u0", "\\uD": "\\u0", "\\/": "//"}.get(
        found[0], found[0] if len(found[0]) > 1 else "?"
    )
