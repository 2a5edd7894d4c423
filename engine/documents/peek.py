"""Tell what a text may hold without parsing it. An answer may be a false yes, never a false no."""

import re

ANY_KIND = ""
"""Stands for a kind that is not plainly written: an alias, a tag, an escape."""

SNAPSHOT = ("policycheck/v1", "Snapshot")
FOREIGN_RECORDS = "ComponentUpgrades"

_KIND = re.compile(r"""kind["']?[ \t]*:[ \t]*(?:["']?(\w++)(?!\\))?""")
_GROUP = re.compile(r"""apiVersion["']?[ \t]*:\s*(?:[&!]\S*\s+)*["']?([a-z][\w.-]*+/)""")
_TOP_KEY = re.compile(r"""\n["']?([A-Za-z]{3,24})["']?:""")
_ANY_KEY = re.compile(r"""\b([A-Za-z]{3,24})["']?:""")
_OPENS_COLLECTION = re.compile(r"(?:\s|#[^\n]*\n|---)*+[-\[{]")
_HEAD = 2000
_POLICY_HEADER = re.compile(
    r"""(?m)(?:^|^ {0,4}"|\A\{[^{]*?)"""  # at the top, in YAML or JSON
    rf"""(?:apiVersion["']?:\s*["']?policycheck/|kind["']?:\s*["']?{FOREIGN_RECORDS}\b)"""
)
_HEADLESS_POLICY = re.compile(
    r"""(?m)^kind:\s*["']?Policy\b(?![\s\S]*^metadata:)"""
    r"""|^rules:\s*(?:#.*\s*)*- id:[\s\S]*\bassert:"""
)


def kinds_in(text: str, start: int = 0, end: int | None = None) -> set[str]:
    """Return every value of a key `kind`, at any depth."""
    return set(_KIND.findall(text, start, len(text) if end is None else end))


def tags_of(text: str) -> list[str]:
    """Return a file's kinds, API groups with their slash, and top keys with their colon."""
    keys = _TOP_KEY.findall(f"\n{text}")
    if _OPENS_COLLECTION.match(text, 0, _HEAD):
        keys += _ANY_KEY.findall(text, 0, _HEAD)
    return sorted({*kinds_in(text), *_GROUP.findall(text), *(f"{key}:" for key in keys)})


def is_definition(text: str) -> bool:
    """Whether a document is plainly a CRD. This one is never a false yes."""
    return "\nkind: CustomResourceDefinition\n" in f"\n{text}"


def has_policy_header(text: str) -> bool:
    """Whether a text says that it is a policy or an upgrade record, even if it does not parse."""
    return _POLICY_HEADER.search(text) is not None


def looks_like_policy(text: str) -> bool:
    """As `has_policy_header`, but a slip in the header is forgiven."""
    return has_policy_header(text) or _HEADLESS_POLICY.search(text) is not None


def looks_like_manifest(text: str) -> bool:
    keys = set(re.findall(r"""(?:^|[\s{,"'])(apiVersion|kind|metadata)["']?\s*:""", text))
    return len(keys) > 1 or bool(re.search(r"(?m)^apiVersion\b", text))
