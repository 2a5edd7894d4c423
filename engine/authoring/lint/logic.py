"""Conditions over unknown facts, as binary decision diagrams, so that equal ones are identical."""

from collections.abc import Hashable

Condition = int
NEVER: Condition = 0
ALWAYS: Condition = 1

_MOST_STEPS = 400_000
_NO_FACT = 2**62


class Logic:
    def __init__(self) -> None:
        # Each node is a fact's number, the condition if it holds, and that if it does not.
        self._nodes = [(_NO_FACT, NEVER, NEVER), (_NO_FACT, ALWAYS, ALWAYS)]
        self._conditions: dict[tuple[int, int, int], Condition] = {}
        self._chosen: dict[tuple[int, int, int], Condition] = {}
        self._terms: dict[Hashable, int] = {}

    @property
    def is_exhausted(self) -> bool:
        """Whether it has run out of steps, so that conditions no longer mean anything."""
        return len(self._chosen) > _MOST_STEPS

    def term(self, *parts: Hashable) -> int:
        """Return one number for all values that are computed in the same way."""
        return self._terms.setdefault(parts, len(self._terms))

    def fact(self, *parts: Hashable) -> Condition:
        """Return a condition of which nothing is known but that it equals itself."""
        return self._node(self.term(*parts), ALWAYS, NEVER)

    def both(self, *conditions: Condition) -> Condition:
        whole = ALWAYS
        for each in reversed(conditions):  # later facts lie deeper, so this way is the cheaper
            whole = self.choose(each, whole, NEVER)
        return whole

    def either(self, *conditions: Condition) -> Condition:
        whole = NEVER
        for each in reversed(conditions):
            whole = self.choose(each, ALWAYS, whole)
        return whole

    def negated(self, condition: Condition) -> Condition:
        return self.choose(condition, NEVER, ALWAYS)

    def implies(self, premise: Condition, conclusion: Condition) -> Condition:
        return self.choose(premise, conclusion, ALWAYS)

    def facts_in(self, condition: Condition) -> set[int]:
        facts, pending, seen = set(), [condition], {NEVER, ALWAYS}
        for each in pending:
            if each not in seen:
                seen.add(each)
                facts.add(self._nodes[each][0])
                pending += self._nodes[each][1:]
        return facts

    def choose(self, test: Condition, then: Condition, otherwise: Condition) -> Condition:
        if test == ALWAYS or then == otherwise:
            return then
        if test == NEVER:
            return otherwise
        if then == ALWAYS and otherwise == NEVER:
            return test
        key = test, then, otherwise
        if key not in self._chosen:
            if self.is_exhausted:
                return self.fact("too intricate", key)
            (a, a1, a0), (b, b1, b0), (c, c1, c0) = map(self._nodes.__getitem__, key)
            first = min(a, b, c)
            if a != first:
                a1 = a0 = test
            if b != first:
                b1 = b0 = then
            if c != first:
                c1 = c0 = otherwise
            holds, fails = self.choose(a1, b1, c1), self.choose(a0, b0, c0)
            self._chosen[key] = self._node(first, holds, fails)
        return self._chosen[key]

    def _node(self, fact: int, holds: Condition, fails: Condition) -> Condition:
        if holds == fails:
            return holds
        node = fact, holds, fails
        if node not in self._conditions:
            self._conditions[node] = len(self._nodes)
            self._nodes.append(node)
        return self._conditions[node]
