"""Read YAML that holds `{{ ... }}` templates, without running them.

A template is masked by text of the same length, so that every position stays true.
"""

import re

from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document
from policycheck.engine.model.route import Value

_TEMPLATE = re.compile(r"\{\{(?:(?!\{\{).)*?\}\}", re.DOTALL)
_PRIVATE_USE = 0xE000
_MASK = {code: _PRIVATE_USE + code for code in range(128)}
_UNMASK = {masked: code for code, masked in _MASK.items()}
_MASKED_LINE = re.compile(r"^[ \t]*+[\ue000-\ue07f][ \t\ue000-\ue07f]*+(?=\r?$)", re.MULTILINE)


def parse_templated(document: Document) -> tuple[Value, Document]:
    """Return the value, and the text that gave it. Raises ReadError."""
    try:
        return document.parse_and_keep().value, document
    except ReadError:
        if document.fault or "{{" not in document.text:
            raise
    text = _masked(document.text)
    stand_in = Document(Source(document.source.name, text), 0, len(text))
    return stand_in.parse().value, stand_in


def _masked(text: str) -> str:
    """Turn each template into a plain word, and blank the lines that hold nothing else."""
    words = _TEMPLATE.sub(lambda template: template[0].translate(_MASK), text)
    return _MASKED_LINE.sub(lambda line: " " * len(line[0]), words)


def unmasked(text: str) -> str:
    return text.translate(_UNMASK)
