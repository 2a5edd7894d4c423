"""Read the blocks and the plain attributes of a Terraform file, in the shape of its JSON syntax."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from policycheck.engine.documents.source import Span
from policycheck.engine.model.route import Route, Value

HCL_SUFFIX = ".tf"
_TOKEN = re.compile(
    r"(?P<skipped>[ \t\r]+|(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"
    r"|(?P<heredoc><<-?(?P<end>\w+)(?s:.*?)(?:\n[ \t]*(?P=end)\b|\Z))"
    r'|(?P<text>"(?:\\.|\$\{[^}\n]*+\}|[^"\\\n])*+")'
    r"|(?P<word>[\w.-]+)|(?P<sign>(?s:.))"
)
_OPENERS, _CLOSERS = ("{", "[", "("), ("}", "]", ")")


class Hcl(NamedTuple):
    value: dict[str, Value]
    """An attribute that is no plain string stands as `${its expression}`."""
    spans: dict[Route, Span]


def read_hcl(text: str) -> Hcl:
    """Whatever is not understood is passed over, as Terraform itself reports it."""
    read = Hcl({}, {})
    tokens = (each for each in _TOKEN.finditer(text) if each.lastgroup != "skipped")
    blocks: list[tuple[Route, Value]] = [((), read.value)]
    names: list[re.Match[str]] = []
    for token in tokens:
        route, holder = blocks[-1]
        if token.lastgroup in ("word", "text"):
            names.append(token)
            continue
        is_closed = token[0] == "}"
        if token[0] == "{":
            for name in names:
                route, inner = (*route, key := name[0].strip('"')), holder.get(key)
                holder[key] = holder = inner if type(inner) is dict else {}
                read.spans.setdefault(route, Span(*name.span()))
            blocks.append((route, holder))
        elif token[0] == "=" and len(names) == 1:
            expression, is_closed = _expression(tokens)
            if expression:
                span = Span(expression[0].start(), expression[-1].end())
                written = text[span.start : span.end]
                is_plain = len(expression) == 1 and expression[0].lastgroup == "text"
                holder[names[0][0]] = written[1:-1] if is_plain else f"${{{written}}}"
                read.spans[*route, names[0][0]] = span
        if is_closed and len(blocks) > 1:
            blocks.pop()
        names = []
    return read


def _expression(tokens: Iterator[re.Match[str]]) -> tuple[list[re.Match[str]], bool]:
    """Return the tokens up to the end of the line, and whether they end their block too."""
    own: list[re.Match[str]] = []
    depth = 0
    for token in tokens:
        if not depth and token[0] in ("\n", "}"):
            return own, token[0] == "}"
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        own.append(token)
    return own, False
