"""Find the name that a misspelt one was meant to be."""

from collections.abc import Iterable
from typing import Any


def nearest(word: str, names: Iterable[str]) -> str | None:
    """Return the name that is a slip of the hand away from `word`, if there is one.

    A slip is another letter case, or one edit (two in a word of eight letters or more).
    """
    folded = word.lower()
    allowed = 0 if len(word) < 3 else 1 if len(word) < 8 else 2
    # An edit breaks at most three of these, which rules out most names at little cost.
    pairs = [folded[at : at + 2] for at in range(len(folded) - 1)]
    close = [
        (distance, name)
        for name in names
        if name != word
        and abs(len(name) - len(word)) <= allowed
        and sum(map(name.lower().__contains__, pairs)) >= len(pairs) - 3 * allowed
        and (distance := edit_distance(folded, name.lower(), allowed)) <= allowed
    ]
    return min(close)[1] if close else None


class NameTree:
    """Names by their letters, to find a near one in a time that does not grow with them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._root: dict[str, Any] = {}
        for name in names:
            node = self._root
            for letter in name.lower():
                node = node.setdefault(letter, {})
            node.setdefault("", []).append(name)

    def nearest(self, word: str) -> str | None:
        close: set[str] = set()
        ways = [(self._root, word.lower(), 2)]
        while ways:
            node, rest, edits = ways.pop()
            if not rest:
                close.update(node.get("", ()))
            elif rest[0] in node:
                ways.append((node[rest[0]], rest[1:], edits))
            if edits:
                ways += [(node, rest[1:], edits - 1)] if rest else []
                for inner in (node[letter] for letter in node if letter and letter != rest[:1]):
                    ways += (inner, rest, edits - 1), (inner, rest[1:], edits - 1)
                if len(rest) > 1 and rest[0] in node.get(rest[1], ()):
                    ways.append((node[rest[1]][rest[0]], rest[2:], edits - 1))
        return nearest(word, close)


def did_you_mean(word: str, names: Iterable[str]) -> str | None:
    """Word a suggestion for a name that is certainly wrong, so a looser guess will do."""
    import difflib

    names = sorted(names)
    if len(word) > 2 * max(map(len, names), default=0):
        return None
    guess = nearest(word, names) or next(iter(difflib.get_close_matches(word, names, 1, 0.7)), None)
    return f'did you mean "{guess}"?' if guess and guess != word else None


def edit_distance(a: str, b: str, limit: int) -> int:
    """Count insertions, deletions, replacements and swaps, giving up above `limit`."""
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if same is None:
        return abs(len(a) - len(b))
    if limit == 0:
        return 1
    a, b = a[same:], b[same:]
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return 1 + min(edit_distance(x, y, limit - 1) for x, y in rests)
