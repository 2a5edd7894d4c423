"""CEL as policies hold it: alone, inside a message, or inside a path. Compiled on first use."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.values import to_text
from policycheck.engine.model.route import MapKey, Route, Value
from policycheck.engine.policy.paths import TextError, parse_path

Variables = dict[str, Any]

_OPENING = re.compile(r"\$?\$\{")
_CEL_TOKEN = re.compile(
    r"""[rR]'[^']*+'|[rR]"[^"]*+"|'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[{}]|(['"])"""
)
_MOST_STRAY_QUOTES = 20  # each costs a search to the end of the text
_HOLE = "\0"


class Expression:
    __slots__ = ("environment", "run", "source")

    def __init__(self, source: str, environment: Environment) -> None:
        self.source, self.environment = source, environment
        self.run: Callable[[Variables], Value] = self._compile_and_run

    def _compile_and_run(self, variables: Variables) -> Value:
        self.run = compile_expression(self.source, self.environment)
        return self.run(variables)


class Inserted(NamedTuple):
    """The CEL of one `${...}`, and where it starts in the text around it."""

    source: str
    offset: int


def split_template(text: str) -> list[str | Inserted]:
    """Return plain text and expressions in turn, starting and ending with text.

    Raises TextError.
    """
    pieces: list[str | Inserted] = []
    plain, at, strays = "", 0, 0
    while opening := _OPENING.search(text, at):
        plain += text[at : opening.start()]
        at = opening.end()
        if opening[0] == "$${":
            plain += "${"
            continue
        depth = 1
        unclosed = TextError("this ${ is never closed; write $${ for the plain text", at - 2)
        for token in _CEL_TOKEN.finditer(text, at):
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                break
            if token[1] and (strays := strays + 1) > _MOST_STRAY_QUOTES:
                raise unclosed
        else:
            raise unclosed
        pieces += plain, Inserted(text[at : token.start()], at)
        plain, at = "", token.end()
    return [*pieces, plain + text[at:]]


class Template:
    """Text with `${...}`."""

    __slots__ = ("_pieces", "environment", "source")

    def __init__(self, source: str, environment: Environment) -> None:
        self.source, self.environment = source, environment
        self._pieces: list[str | Expression] = []

    @property
    def pieces(self) -> list[str | Expression]:
        if not self._pieces:
            self._pieces = [
                piece if isinstance(piece, str) else Expression(piece.source, self.environment)
                for piece in split_template(self.source)
            ]
        return self._pieces

    def render(self, variables: Variables) -> str:
        return "".join(
            piece if isinstance(piece, str) else to_text(piece.run(variables))
            for piece in self.pieces
        )


class Field(Template):
    """A path with `${...}`, to one place."""

    __slots__ = ()

    def route(self, variables: Variables, start: Route) -> Route:
        if self.source.isalnum():
            return (*start, self.source)
        text = ""
        keys: list[Value] = []
        for piece, following in zip(self.pieces, [*self.pieces[1:], ""], strict=True):
            if isinstance(piece, str):
                text += piece
            elif text.endswith("[") and str(following).startswith("]"):
                keys.append(piece.run(variables))  # a key may hold anything, even "]"
                text += _HOLE
            else:
                text += to_text(piece.run(variables))
        if text == "$" or text.startswith(("$.", "$[")):
            start, text = (), text[1:]
        try:
            steps = parse_path(text.strip("."))
        except TextError:
            steps = (MapKey(text),)
        route = list(start)
        for step in steps:
            if step == _HOLE and keys:
                key = keys.pop(0)
                route.append(key if type(key) is int else MapKey(to_text(key)))
            elif isinstance(step, str | int):
                route.append(step)
        return tuple(route)
