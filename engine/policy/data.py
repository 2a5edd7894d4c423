"""Read the YAML of policies, schemas and configs, and place their faults."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from policycheck.engine.documents.files import read_bytes
from policycheck.engine.documents.scalars import POLICY_WORDS, Words
from policycheck.engine.documents.source import (
    MAX_ALIASED_IN_POLICY,
    TOO_ALIASED,
    ReadError,
    Source,
    added_by_aliases,
    decode,
)
from policycheck.engine.documents.splitting import Document, split
from policycheck.engine.model.cache import cached
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.route import Route, Value, field_path

if TYPE_CHECKING:
    from policycheck.engine.documents.outline import Outline

Read = Callable[[str], bytes]
"""Gives a file's content: as it is on disk, or as git has it."""


class DataFile:
    """One document of ours."""

    def __init__(self, name: str, load: Callable[[], tuple[Document, Value]]) -> None:
        self.name, self._load = name, load

    @classmethod
    def of(cls, document: Document, value: Value) -> "DataFile":
        return DataFile(document.source.name, lambda: (document, value))

    @cached_property
    def _loaded(self) -> tuple[Document, Value]:
        return self._load()

    @property
    def document(self) -> Document:
        return self._loaded[0]

    @property
    def value(self) -> Value:
        return self._loaded[1]

    @cached_property
    def outline(self) -> "Outline":
        return self.document.outline(POLICY_WORDS)

    def fault(
        self,
        route: Route,
        message: str,
        help: str | None = None,
        rule: str = "policy/invalid",
        *,
        at_key: bool = False,
        offset: int | None = None,
    ) -> Fault:
        start = self.document.start + self.outline.span(route, at_key=at_key, offset=offset).start
        line, column = self.document.source.position(start)
        return Fault(self.name, line, column, message, help, rule, field_path(route))


def read_data(path: str | os.PathLike[str], read: Read = read_bytes) -> Value:
    """Read a YAML or JSON file of one document, such as a schema."""
    content = read(str(path))

    def parse() -> Value:
        documents = split(Source(str(path), decode(content)))
        values = (parse_or_fault(each, POLICY_WORDS) for each in documents)
        value = next((value for value in values if value is not None), None)
        if added_by_aliases(value) > MAX_ALIASED_IN_POLICY:
            raise PolicyError([Fault(str(path), 1, 1, TOO_ALIASED)])
        return value

    return cached("data", content, parse)


def parse_or_fault(document: Document, words: Words) -> Value:
    try:
        return document.parse(words).value
    except ReadError as error:
        line, column = document.source.position(document.start + error.offset)
        help = error.help
        if document.text[error.offset : error.offset + 1] == "?":
            help = "Inside {...} and [...], put CEL that holds a ? in quotes."
        fault = Fault(document.source.name, line, column, error.message, help, "yaml/syntax")
        raise PolicyError([fault]) from None
