"""Find the policies that changed files are, or belong to."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from policycheck.engine.authoring.nearby import (
    files_beside,
    holds_crd,
    holds_imported_rules,
    names_in,
    policy_of_test,
)
from policycheck.engine.authoring.test.runner import tests_beside
from policycheck.engine.documents.files import files_under, read_bytes
from policycheck.engine.documents.peek import looks_like_policy
from policycheck.engine.documents.source import decode
from policycheck.engine.model.errors import UsageError
from policycheck.engine.policy.discovery import TEST_SUFFIXES

_MANIFEST = re.compile(r"""(?m)^(?:apiVersion:|\s*"apiVersion":\s*")""")
_KIND_OF_CRD = re.compile(r"""(?m)^\s+"?kind"?:\s*["']?(\w+)""")
_SHARES = re.compile(r"""(?m)^\W*(?:functions|let|params|parts|kinds|defaults)"?:""")


def policies_touched(changed: Sequence[str], configured: Sequence[str]) -> list[str]:
    """`configured` are the config's policies. Files that are gone are passed over."""
    text_of = cache(lambda name: decode(read_bytes(name)))
    listed = cache(lambda: [name for path in configured for name in files_under(path)])
    beside = cache(files_beside)
    pending = [os.path.normpath(name) for name in changed if os.path.isfile(name)]
    found: dict[str, None] = {}
    for name in pending:
        text, folder = text_of(name), os.path.dirname(name)
        if holds_imported_rules(text) and tests_beside(name):
            found[name] = None
        if name.endswith(TEST_SUFFIXES):
            found.update(dict.fromkeys(_tested_by(name)))
        elif looks_like_policy(text):
            found[name] = None
            if _SHARES.search(text):
                near = _policies([*beside(folder), *listed()], text_of)
                found.update(dict.fromkeys(_mentioning(names_in(text), near, text_of)))
        elif holds_crd(text):
            near = _policies([*beside(folder), *listed()], text_of)
            found.update(dict.fromkeys(_mentioning(_KIND_OF_CRD.findall(text), near, text_of)))
        elif not _MANIFEST.search(text):  # it may be a schema, which lies in or under the folder
            above = [each for outer in _up_from(folder) for each in beside(outer)]
            for user in _mentioning([os.path.basename(name)], above, text_of):
                if looks_like_policy(text_of(user)):
                    found[user] = None
                elif "$ref" in text_of(user) and user not in pending:
                    pending.append(user)
    return list(found)


def _tested_by(test_file: str) -> list[str]:
    try:
        policy = policy_of_test(test_file)
    except UsageError:
        return []  # another tool's
    text = decode(read_bytes(policy))
    return [policy] if looks_like_policy(text) or holds_imported_rules(text) else []


def _policies(names: Sequence[str], text_of: Callable[[str], str]) -> list[str]:
    return [e for e in names if not e.endswith(TEST_SUFFIXES) and looks_like_policy(text_of(e))]


def _mentioning(
    words: Sequence[str], names: Sequence[str], text_of: Callable[[str], str]
) -> list[str]:
    pattern = re.compile(rf"(?<![-\w])(?:{'|'.join(map(re.escape, words))})(?![-\w])")
    return [os.path.normpath(name) for name in names if words and pattern.search(text_of(name))]


def _up_from(folder: str) -> Iterator[str]:
    """Yield a folder and those above it, as far as the working folder."""
    yield folder
    while folder and os.path.relpath(folder).split(os.sep)[0] not in (os.curdir, os.pardir):
        yield (folder := os.path.dirname(folder))
