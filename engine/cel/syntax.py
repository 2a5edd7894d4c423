"""Turn CEL source into a tree, by running the grammar's tables over its tokens."""

from collections.abc import Callable
from functools import cache

from policycheck.engine.cel.errors import CelLimitError, CelSyntaxError
from policycheck.engine.cel.grammar import tables
from policycheck.engine.cel.lexer import MAX_DEPTH, Token, nested_too_deeply, tokenize
from policycheck.engine.cel.tree import Expr
from policycheck.engine.model.route import Value

MAX_LENGTH = 100_000

RESERVED = frozenset(
    {"as", "break", "const", "continue", "else", "for", "function", "if", "import", "let"}
    | {"loop", "package", "namespace", "return", "var", "void", "while"}
)
"""Words that may name a field or a method, but not a variable or a function."""


def tree_of(source: str) -> Expr:
    if len(source) > MAX_LENGTH:
        raise CelLimitError(f"the expression is longer than {MAX_LENGTH:,} characters", None, 0)
    actions, _, state, accepting = tables()
    reductions = _reductions()
    tokens = tokenize(source)
    states = [state]
    values: list[Value] = []
    for position, (terminal, token) in enumerate(tokens):
        while True:
            action = actions[state].get(terminal)
            if action is None:
                raise _unexpected(source, tokens, position)
            if action >= 0:
                break
            name, length, build = reductions[~action]
            if length > 1 or name in _BUILT_FROM_ONE:
                values[-length:] = [build(*values[-length:])]
                del states[-length:]
            else:
                states.pop()
            state = actions[states[-1]][name]
            states.append(state)
            if state == accepting and terminal == "$END":
                return _finished(values[0], 1)
        state = action
        states.append(state)
        values.append(token)
    raise AssertionError("the tables never shift the end of the text")


def _finished(node: Expr, depth: int) -> Expr:
    """Refuse a deep tree, and freeze the operand lists that grew while parsing."""
    if not node.children:
        return node
    if depth > MAX_DEPTH:
        raise nested_too_deeply(node.at)
    children = tuple([_finished(child, depth + 1) for child in node.children])
    return Expr(node.kind, node.value, children, node.start, node.end, node.at)


def _unexpected(source: str, tokens: list[Token], position: int) -> CelSyntaxError:
    terminal, token = tokens[position]
    previous = tokens[position - 1][0] if position else ""
    text = source[token.start : token.end][:30]
    unclosed = []
    for earlier, node in tokens[:position]:
        if earlier in ("(", "[", "{"):
            unclosed.append(node)
        elif earlier in (")", "]", "}"):
            unclosed.pop()
    closer = {"(": ")", "[": "]", "{": "}"}[unclosed[-1].value] if unclosed else None
    hint = None
    if len(tokens) == 1:
        message = "the expression is empty"
    elif previous == ".":
        message = 'a field name must follow "."'
        if text.isalpha():
            hint = f"{text} is a keyword, so write ['{text}']"
    elif previous not in ("IDENT", "QUOTED_NAME", ")", "]", "}") and "_LIT" not in previous:
        message = (
            f'a value must follow "{previous}"' if previous else f'a value must precede "{text}"'
        )
    elif terminal == "$END" and closer:
        opener = unclosed[-1]
        return CelSyntaxError(f'this "{opener.value}" is not closed', f'add "{closer}"', opener.at)
    elif terminal in (")", "]", "}") and terminal != closer:
        message = f'expected "{closer}" before "{text}"' if closer else f'"{text}" closes nothing'
    elif terminal in ("$END", "?", ")", "]", "}") or (terminal == "," and closer):
        message = 'a ":" is missing here'
        hint = "write `condition ? a : b` or `{key: value}`; a nested `?` needs parentheses"
    elif terminal in (",", ":"):
        message = f'"{text}" does not belong here'
    else:
        message = f"an operator{' or a comma' if closer else ''} is missing before {text}"
        hint = {"and": "write &&", "or": "write ||", "not": "write !(a in b)"}.get(text)
        if tokens[position - 1][1].value == "not":
            hint = 'write ! for "not"'
    return CelSyntaxError(message, hint, token.start)


def _name(*tokens: Expr) -> Expr:
    """Build a variable, which may have a leading dot to pass over loop variables."""
    word = tokens[-1]
    if word.value in RESERVED:
        raise CelSyntaxError(f'"{word.value}" is a reserved word', "choose another name", word.at)
    name = "." * (len(tokens) - 1) + word.value
    return Expr("name", name, (), tokens[0].start, word.end, word.at)


def _call(*parts: Value) -> Expr:
    word = parts[1] if parts[0].value == "." else parts[0]
    name = _name(word).value
    return Expr("call", name, _listed(parts), parts[0].start, parts[-1].end, word.at)


def _method(receiver: Expr, _dot: Expr, name: Expr, *rest: Value) -> Expr:
    children = (receiver, *_listed(rest))
    return Expr("method", name.value, children, receiver.start, rest[-1].end, name.at)


def _listed(parts: tuple[Value, ...]) -> tuple[Expr, ...]:
    return next((tuple(part) for part in parts if type(part) is list), ())


def _sequence(*parts: Value) -> Value:
    if len(parts) == 1:
        return [parts[0]]
    parts[0].append(parts[2])
    return parts[0]


def _collection(*parts: Value) -> Expr:
    kind = "list" if parts[0].value == "[" else "map"
    return Expr(kind, None, _listed(parts), parts[0].start, parts[-1].end, parts[0].at)


def _entry(*parts: Expr) -> Expr:
    kind = "entry?" if len(parts) == 4 else "entry"
    return Expr(kind, None, (parts[-3], parts[-1]), parts[0].start, parts[-1].end, parts[-2].at)


def _select(operand: Expr, *parts: Expr) -> Expr:
    kind = "select?" if len(parts) == 3 else "select"
    return Expr(kind, parts[-1].value, (operand,), operand.start, parts[-1].end, parts[-1].at)


def _index(operand: Expr, *parts: Expr) -> Expr:
    kind = "index?" if len(parts) == 4 else "index"
    return Expr(kind, None, (operand, parts[-2]), operand.start, parts[-1].end, parts[0].at)


def _message(operand: Expr, brace: Expr, *_: Value) -> Expr:
    raise CelSyntaxError('an operator is missing before "{"', None, brace.at)


def _unary(sign: Expr, operand: Expr) -> Expr:
    if operand.kind == "unary" and operand.start == operand.at:
        if operand.value != sign.value:
            raise CelSyntaxError(f'"{operand.value}" needs parentheses here', None, operand.at)
        return operand.children[0]._replace(start=sign.start)  # cel-go cancels pairs
    return Expr("unary", sign.value, (operand,), sign.start, operand.end, sign.at)


def _binary(opening: tuple[Expr, Expr], right: Expr) -> Expr:
    left, sign = opening
    return Expr("binary", sign.value, (left, right), left.start, right.end, sign.at)


def _logic(left: Expr, sign: Expr, right: Expr) -> Expr:
    continues = left.kind == "logic" and left.value == sign.value
    operands: Value = left.children if continues else [left]
    operands.append(right)
    return Expr("logic", sign.value, operands, left.start, right.end, sign.at)


def _conditional(test: Expr, mark: Expr, then: Expr, _colon: Expr, otherwise: Expr) -> Expr:
    return Expr("conditional", None, (test, then, otherwise), test.start, otherwise.end, mark.at)


_BUILT_FROM_ONE = {"ident", "exprlist", "items", "mapinits"}
_BUILDERS: dict[str, Callable[..., Value]] = {
    "expr": _conditional,
    "conditionalor": _logic,
    "conditionaland": _logic,
    "relation": _binary,
    "addition": _binary,
    "multiplication": _binary,
    "unary": _unary,
    "member_dot": _select,
    "member_optional_dot": _select,
    "member_dot_arg": _method,
    "member_index": _index,
    "member_optional_index": _index,
    "member_object": _message,
    "dot_ident_arg": _call,
    "ident_arg": _call,
    "dot_ident": _name,
    "ident": _name,
    "paren_expr": lambda left, inner, right: inner._replace(start=left.start, end=right.end),
    "list_lit": _collection,
    "map_lit": _collection,
    "exprlist": _sequence,
    "items": _sequence,
    "mapinits": _sequence,
    "item": lambda mark, item: Expr("item?", None, (item,), mark.start, item.end, mark.at),
    "entry": _entry,
}


@cache
def _reductions() -> list[tuple[str, int, Callable[..., Value]]]:
    """Give each rule its builder. One without, such as `relation "<"`, hands on its parts."""
    return [
        (name, length, _BUILDERS.get(name, lambda *parts: parts)) for name, length in tables().rules
    ]
