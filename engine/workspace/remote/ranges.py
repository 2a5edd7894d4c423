"""Choose among git's tags by a range, as Flux and Argo CD do with Masterminds/semver."""

import re
from collections.abc import Iterable
from itertools import takewhile

from semver import Version

from policycheck.engine.model.versions import comparable

_NUMBER = r"(?:\d{1,18}|[xX*])"
_TERM = re.compile(
    rf"(>=|<=|!=|~>|[<>=~^]?) *v?({_NUMBER}(?:\.{_NUMBER}){{0,2}})(-[\w.-]+)?(?:\+[\w.-]+)?"
)
_BETWEEN = re.compile(r"(\S+) - (\S+)")


def is_range(written: str) -> bool:
    is_plain = not re.search(r"[<>=~^*| ]|\.[xX]", written)
    return not (is_plain or _TERM.sub("", written).replace(" - ", "").strip(" ,|"))


def highest(tags: Iterable[str], written: str) -> str | None:
    groups = [_TERM.findall(e) for e in _BETWEEN.sub(r">=\1 <=\2", written).split("||")]
    fitting = [
        (version, tag)
        for tag in tags
        if (version := comparable(tag, strict=False))
        for terms in groups
        if not version.prerelease or any(prerelease for _, _, prerelease in terms)
        if all(_fits(version, *term) for term in terms)
    ]
    return max(fitting)[1] if fitting else None


def _fits(version: Version, operator: str, numbers: str, prerelease: str) -> bool:
    given = tuple(map(int, takewhile(str.isdecimal, numbers.split("."))))
    major, minor, patch = (*given, 0, 0, 0)[:3]
    low = Version(major, minor, patch, prerelease[1:] or None)

    def shares(count: int) -> bool:
        return version.to_tuple()[: len(given[:count])] == given[:count]

    is_same = version == low if len(given) == 3 else shares(2)
    significant = next((count for count, number in enumerate(given, 1) if number), 3)
    return {
        "!=": not is_same,
        ">": version > low and not is_same,
        ">=": version >= low,
        "<": version < low,
        "<=": version < low or is_same,
        "~": version >= low and shares(2),
        "^": version >= low and shares(significant),
    }.get(operator.replace("~>", "~"), is_same)
