"""The one table of functions, which drives evaluation, type checking and the reference page.

A signature reads `string.indexOf(string, int) -> int` or `sets.contains(list<A>, list<A>) -> bool`.
A capital letter is a type parameter, and `dyn` takes anything. An implementation is called only
with arguments of the declared kinds (items are not looked at), and raises CelError with a reason.
"""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple, TypeVar

from policycheck.engine.model.route import Value

EVERYWHERE = frozenset({"policy", "kubernetes", "selector"})
POLICY = frozenset({"policy"})

_RECEIVERS = frozenset({"string", "bytes", "timestamp", "duration", "dyn"})
_F = TypeVar("_F", bound=Callable[..., Value])


class Entry(NamedTuple):
    """One implementation and its row in the reference. `function` explains the fields."""

    signatures: tuple[str, ...]
    doc: str
    run: Callable[..., Value]
    module: str
    dialects: frozenset[str] = EVERYWHERE
    each: str = ""
    steps: int = 0
    scans: bool = True
    folds: bool = False
    activation: bool = False


class Overload(NamedTuple):
    """One signature. A method's receiver is its first parameter."""

    is_method: bool
    parameters: tuple[str, ...]
    result: str
    entry: Entry
    text: str


_entries: list[Entry] = []
_by_name: dict[str, list[tuple[str, Entry]]] = {}


def function(
    *signatures: str,
    doc: str,
    dialects: frozenset[str] = EVERYWHERE,
    each: str = "",
    steps: int = 0,
    scans: bool = True,
    folds: bool = False,
    activation: bool = False,
) -> Callable[[_F], _F]:
    """Add the decorated implementation to the table.

    each: the types that `T` stands for, separated by blanks.
    steps: the fixed cost of a call, at about five to the microsecond.
    scans: a call is also charged the length of each string, list and map that it is given.
        Work beyond that is for the implementation to `spend`.
    folds: a call with constant arguments is made once, when compiling.
    activation: the implementation takes the activation before its arguments.
    """

    def register(run: _F) -> _F:
        module = run.__module__
        entry = Entry(signatures, doc, run, module, dialects, each, steps, scans, folds, activation)
        _entries.append(entry)
        for signature in signatures:
            _by_name.setdefault(_split_head(signature)[1], []).append((signature, entry))
        return run

    return register


def _split_head(signature: str) -> tuple[str | None, str]:
    """Return the receiver's type, if any, and the function's name."""
    head = signature.partition("(")[0]
    owner, _, name = head.rpartition(".")
    if owner in _RECEIVERS or owner[:1].isupper() or owner.endswith(">"):
        return owner, name
    return None, head


@cache
def entries() -> Sequence[Entry]:
    """Load every module of the library, and return the table."""
    for file in sorted(os.listdir(os.path.dirname(__file__))):
        if file.endswith(".py") and not file.startswith(("_", ".")):
            import_module(f"{__package__}.{file[:-3]}")
    return _entries


@cache
def function_names(dialect: str) -> frozenset[str]:
    entries()
    return frozenset(
        name for name, rows in _by_name.items() if any(dialect in row.dialects for _, row in rows)
    )


def overloads(name: str, dialect: str) -> tuple[Overload, ...]:
    return _overloads(name, dialect) if name in function_names(dialect) else ()


@cache
def _overloads(name: str, dialect: str) -> tuple[Overload, ...]:
    return tuple(
        _overload(re.sub(r"\bT\b", choice, signature) if choice else signature, entry)
        for signature, entry in _by_name[name]
        if dialect in entry.dialects
        for choice in entry.each.split() or [""]
    )


def _overload(signature: str, entry: Entry) -> Overload:
    receiver, _ = _split_head(signature)
    listed, _, result = signature.partition("(")[2].rpartition(") -> ")
    parameters = [receiver] if receiver else []
    unfinished = ""
    for piece in listed.split(", ") if listed else ():
        unfinished += piece
        if unfinished.count("<") + unfinished.count("{") > sum(map(unfinished.count, ">}")):
            unfinished += ", "
        else:
            parameters.append(unfinished)
            unfinished = ""
    return Overload(receiver is not None, tuple(parameters), result, entry, signature)


def candidates(name: str, dialect: str, is_method: bool, count: int) -> list[Overload]:
    """Return the overloads for one form of call, with a parameter like `A...` repeated to fit."""
    fitting = []
    for overload in overloads(name, dialect):
        parameters = overload.parameters
        if parameters and parameters[-1].endswith("...") and count >= len(parameters):
            parameters = parameters[:-1] + (parameters[-1][:-3],) * (count - len(parameters) + 1)
        if overload.is_method == is_method and len(parameters) == count:
            fitting.append(overload._replace(parameters=parameters))
    return fitting


def accepts(overload: Overload, kinds: Sequence[str]) -> bool:
    """Tell whether values of these kinds, as many as there are parameters, fit."""
    return all(
        len(parameter) == 1 or parameter.partition("<")[0] in (kind, "dyn")
        for parameter, kind in zip(overload.parameters, kinds, strict=True)
    )
