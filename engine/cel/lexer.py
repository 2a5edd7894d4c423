"""Split CEL source into the grammar's terminals, as cel-go does.

cel-python's own patterns take text that Kubernetes refuses, and are exponential on an open quote.
"""

import re
from functools import cache

from policycheck.engine.cel.errors import CelLimitError, CelSyntaxError
from policycheck.engine.cel.tree import Expr

MAX_DEPTH = 250

Token = tuple[str, Expr]
"""A terminal's name, and its literal or else a node of kind `token` that holds its text."""

_TOKEN = r"""(?xs) (?: [\t\n\f\r\ ]+ | //[^\n]* )*+ (?:
    (?P<text> [bB]? (?:
        [rR] (?: '{3}.*?'{3} | "{3}.*?"{3} | '(?!'')[^'\n\r]*' | "(?!"")[^"\n\r]*" )
      | '{3}(?:\\.|[^\\])*?'{3} | "{3}(?:\\.|[^\\])*?"{3}
      | '(?!'')(?:[^'\\\n\r]+|\\.)*+' | "(?!"")(?:[^"\\\n\r]+|\\.)*+" ))
  | (?P<word> [_a-zA-Z][_a-zA-Z0-9]* )
  | (?P<double> [0-9]*\.[0-9]+(?:[eE][+-]?[0-9]+)? | [0-9]+[eE][+-]?[0-9]+ )
  | (?P<int> (?:0x[0-9a-fA-F]+|[0-9]+)[uU]? )
  | (?P<sign> [=!<>]= | && | \|\| | [-+*/%!<>?:.,()\[\]{}] )
  | (?P<quoted> `[-\ ./0-9A-Z_a-z]+` )
  | (?P<end> \Z )
  | (?P<other> . ))"""
_ESCAPE = r"(?s)\\([xX][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-3][0-7]{2}|.)"
_SIMPLE_ESCAPES = dict(zip("abfnrtv\"'\\?`", "\a\b\f\n\r\t\v\"'\\?`", strict=True))
_WORDS = {"true": ("BOOL_LIT", True), "false": ("BOOL_LIT", False), "null": ("NULL_LIT", None)}
_ENDS_OPERAND = {"IDENT", "QUOTED_NAME", ")", "]", "}"}
_MEANT = {"=": "compare with ==", "&": 'write && for "and"', "|": 'write || for "or"'}
_MEANT |= {"#": "a comment starts with //", "$": "write the name alone, without $ or braces"}


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_TOKEN)


def tokenize(source: str) -> list[Token]:
    """Return the tokens, of which the last is `$END`."""
    tokens: list[Token] = []
    depth = 0
    for match in _pattern().finditer(source):
        group = match.lastgroup or ""
        start, end = match.span(group)
        text = terminal = match[group]
        if group == "sign":
            depth += (text in "([{") - (text in ")]}")
            if depth >= MAX_DEPTH:
                raise nested_too_deeply(start)
        elif group == "word":
            if text in _WORDS:
                terminal, value = _WORDS[text]
                tokens.append((terminal, Expr("literal", value, (), start, end, start)))
                continue
            terminal = "in" if text == "in" else "IDENT"
        elif group == "text":
            tokens.append(("STRING_LIT", _string(text, start, end)))
            continue
        elif group in ("int", "double"):
            if text[-1] not in "uU" and _ends_with_sign(tokens):
                text, start = "-" + text, tokens.pop()[1].start
            tokens.append(("INT_LIT", _number(text, group, start, end)))
            continue
        elif group == "quoted":
            terminal, text = "QUOTED_NAME", text[1:-1]
        elif group == "end":
            break
        elif text in "'\"":
            raise CelSyntaxError("this string is not closed", f"end it with {text}", start)
        else:
            raise CelSyntaxError(f"{text!r} has no meaning here", _MEANT.get(text), start)
        tokens.append((terminal, Expr("token", text, (), start, end, start)))
    end = tokens[-1][1].end if tokens else 0
    tokens.append(("$END", Expr("token", "", (), end, end, end)))
    return tokens


def nested_too_deeply(offset: int) -> CelLimitError:
    return CelLimitError(f"the expression is nested more than {MAX_DEPTH} deep", None, offset)


def _ends_with_sign(tokens: list[Token]) -> bool:
    """Tell whether the last token is a minus that subtracts from nothing."""
    if not tokens or tokens[-1][0] != "-":
        return False
    before = tokens[-2][0] if len(tokens) > 1 else ""
    return before not in _ENDS_OPERAND and not before.endswith("_LIT")


def _number(text: str, group: str, start: int, end: int) -> Expr:
    if group == "double":
        if abs(float(text)) == float("inf"):
            raise CelSyntaxError("this number is too large for a double", None, start)
        return Expr("literal", float(text), (), start, end, start)
    unsigned = text[-1] in "uU"
    digits = text.rstrip("uU").removeprefix("-").removeprefix("0x").lstrip("0")[:30] or "0"
    value = int(digits, 16 if "x" in text else 10) * (-1 if text[0] == "-" else 1)
    if not -(2**63) <= value < 2 ** (63 + unsigned):
        raise CelSyntaxError("this number does not fit in 64 bits", None, start)
    return Expr("uint" if unsigned else "literal", value, (), start, end, start)


def _string(text: str, start: int, end: int) -> Expr:
    if not text.isascii() and (broken := re.search("[\ud800-\udfff]", text)):
        raise CelSyntaxError("this is not UTF-8", None, start + broken.start())
    quoted = text.lstrip("bBrR")
    prefix = text[: -len(quoted)].lower()
    width = 3 if quoted[:3] == quoted[0] * 3 else 1
    body = quoted[width:-width]
    is_bytes = "b" in prefix
    pieces = [body] if "r" in prefix or "\\" not in body else re.split(_ESCAPE, body)
    offset = start + len(prefix) + width
    for number, piece in enumerate(pieces):
        if number % 2:
            pieces[number] = _unescape(piece, is_bytes, offset)
        else:
            plain = piece.replace("\r\n", "\n").replace("\r", "\n")
            pieces[number] = plain.encode().decode("latin-1") if is_bytes else plain
        offset += len(piece) + number % 2
    value = "".join(pieces)
    if is_bytes:
        return Expr("bytes", value.encode("latin-1").hex(), (), start, end, start)
    return Expr("literal", value, (), start, end, start)


def _unescape(escape: str, is_bytes: bool, offset: int) -> str:
    if escape in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[escape]
    if len(escape) == 1:
        hint = "double the backslash, or write a raw string: r'...'"
        shown = escape if escape.isprintable() else " "
        raise CelSyntaxError(f"\\{shown} is not an escape sequence", hint, offset)
    code = int(escape, 8) if escape[0].isdigit() else int(escape[1:], 16)
    if (is_bytes and escape[0] in "uU") or 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        what = "byte" if is_bytes else "character"
        raise CelSyntaxError(f"\\{escape} is not a {what}", None, offset)
    return chr(code)
