"""The way to a rule's places as loops and tests, and the CEL that goes that way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from policycheck.engine.authoring.export import trees
from policycheck.engine.cel.tree import Expr


class Loop(NamedTuple):
    """Go through `subject`, binding `item` to each value and `key` to its index or key."""

    subject: Expr
    key: Expr
    item: Expr
    is_list: bool = True


class Test(NamedTuple):
    """Go on only if this holds. It is built late, when the policy's resources are known."""

    build: Callable[[], Expr]
    may_fail: bool = False
    is_selector: bool = False


Clause = Loop | Test


def everywhere(clauses: Sequence[Clause], assertion: Expr) -> Expr:
    """Whether the assertion holds at each place."""
    for clause in reversed(clauses):
        if trees.is_literal(assertion, True) and isinstance(clause, Loop):
            continue
        if isinstance(clause, Loop):
            assertion = _macro(clause, "all", "all", assertion)
        elif clause.may_fail:  # `||` would pass over a test that cannot be evaluated
            assertion = trees.choice(clause.build(), assertion, trees.TRUE)
        else:
            assertion = trees.any_of([trees.negated(clause.build()), assertion])
    return assertion


def collected(clauses: Sequence[Clause], value: Expr) -> Expr:
    """A list of the value at each place, in no certain order."""
    outermost, levels = _levels(clauses)
    if not levels:
        found = trees.listing([value])
    elif len(levels) == 1:
        found = _macro(levels[0][0], "map", "transformList", *_filter(levels[0][1]), value)
    else:
        # The server cannot flatten lists, but it can merge maps.
        found = trees.mapping(
            [(trees.text([trees.listing(loop.key for loop, _ in levels)]), value)]
        )
        for loop, test in reversed(levels):
            arguments = (loop.key, loop.item, *_filter(test), found)
            found = trees.method(loop.subject, "transformMapEntry", *arguments)
        each = trees.fresh("each")
        found = trees.method(found, "transformList", trees.fresh("_"), each, each)
    return trees.choice(outermost, found, trees.EMPTY_LIST)


def least(clauses: Sequence[Clause], text: Expr) -> Expr:
    """Of the texts at all places, the one that sorts first. There must be a place."""
    found = None
    for loop, test in reversed(_levels(clauses)[1]):
        inner = _macro(loop, "map", "transformList", *_filter(test), found or text)
        if found:
            texts = trees.fresh("texts")
            is_any = trees.binary(texts, "!=", trees.EMPTY_LIST)
            inner = trees.method(inner, "map", texts, is_any, trees.method(texts, "min"))
        found = inner
    return trees.method(found, "min") if found else text


def _levels(clauses: Sequence[Clause]) -> tuple[Expr, list[tuple[Loop, Expr]]]:
    """Return the test before any loop, and each loop with the test that follows it."""
    loops: list[Loop] = []
    tests: list[list[Expr]] = [[]]
    for clause in clauses:
        if isinstance(clause, Loop):
            loops.append(clause)
            tests.append([])
        else:
            tests[-1].append(clause.build())
    outermost, *inner = map(trees.all_of, tests)
    return outermost, list(zip(loops, inner, strict=True))


def _filter(test: Expr) -> list[Expr]:
    return [] if trees.is_literal(test, True) else [test]


def _macro(loop: Loop, with_item: str, with_both: str, *bodies: Expr) -> Expr:
    if loop.is_list and not any(loop.key.value in trees.free_names(body) for body in bodies):
        return trees.method(loop.subject, with_item, loop.item, *bodies)
    return trees.method(loop.subject, with_both, loop.key, loop.item, *bodies)
