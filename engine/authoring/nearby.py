"""Find the files that an author names, and those without which they make no sense."""

import os
import re
from collections.abc import Iterable, Sequence

from policycheck.engine.documents.files import SUFFIXES, files_under, read_bytes
from policycheck.engine.documents.peek import ANY_KIND, kinds_in, looks_like_policy
from policycheck.engine.model.errors import UsageError
from policycheck.engine.policy.data import Read
from policycheck.engine.policy.discovery import TEST_SUFFIXES, user_files
from policycheck.engine.policy.files import PolicySource

_NAME = re.compile(r"""(?m)^\{?(?:name|\s*"name"):\s*["']?([-.\w]+)""")
_SHARED = re.compile(r"""(?m)^(?:parts|kinds|defaults|\s*"(?:parts|kinds|defaults)"):""")


def holds_crd(text: str) -> bool:
    return "CustomResourceDefinition" in kinds_in(text)


def holds_imported_rules(text: str) -> bool:
    """Whether a text may hold a CRD or an admission policy, of any engine."""
    return holds_crd(text) or (
        "expression" in text and bool(kinds_in(text)) and not looks_like_policy(text)
    )


def names_in(text: str) -> list[str]:
    """Return the names of the policies in a text."""
    return _NAME.findall(text)


def files_named(paths: Iterable[str], read: Read = read_bytes) -> list[PolicySource]:
    """Read the files under `paths`, the built-in packs' own too, but not their tests."""
    files: dict[str, PolicySource] = {}
    for path in paths:
        for name in files_under(path):
            if name != path and name.endswith(TEST_SUFFIXES):
                continue
            name = policy_of_test(name) if name.endswith(TEST_SUFFIXES) else name
            files.setdefault(
                os.path.realpath(name), PolicySource(name, found=name != path, read=read)
            )
    return list(files.values())


def policy_of_test(test_file: str) -> str:
    """Raises UsageError."""
    stem = test_file.rpartition(".test.")[0]
    if found := next(filter(os.path.isfile, (stem + each for each in SUFFIXES)), None):
        return found
    raise UsageError(f"{test_file}: there is no policy {os.path.basename(stem)}.yaml beside it")


def with_kin(
    named: Sequence[PolicySource], policies: Sequence[str] = (), read: Read = read_bytes
) -> list[PolicySource]:
    """Return what to load for some files: `policies`, they, and what they need in their folders.

    That is the CRDs there, and the policies that they name or that define parts, kinds or defaults.
    """
    # Whatever lies beside a policy is read when its folder is given to --policy.
    homes = {os.path.dirname(each.name) for each in named if looks_like_policy(each.source.text)}
    wanted = [
        each
        for each in named
        if not each.found or os.path.dirname(each.name) in homes or holds_crd(each.source.text)
    ]
    others = [
        PolicySource(name, read=read)
        for folder in dict.fromkeys(os.path.dirname(each.name) for each in wanted)
        for name in files_beside(folder)
    ]
    for each in wanted:
        words = set(re.findall(r"[-.\w]+", each.source.text))
        kin = [other for other in others if _is_needed(other.source.text, words)]
        others = [other for other in others if other not in kin]
        wanted += kin
    # A schema beside a policy is read through the rule that names it.
    names = [
        e.name
        for e in wanted
        if not e.found or looks_like_policy(e.source.text) or kinds_in(e.source.text) - {ANY_KIND}
    ]
    return user_files([*(each for each in policies if each not in names), *names], read)


def files_beside(folder: str) -> list[str]:
    """Return a folder's own YAML and JSON files, without tests and hidden ones."""
    names = (os.path.join(folder, name) for name in sorted(os.listdir(folder or os.curdir)))
    return [
        name
        for name in names
        if name.endswith(SUFFIXES)
        and not name.endswith(TEST_SUFFIXES)
        and not os.path.basename(name).startswith(".")
        and os.path.isfile(name)
    ]


def _is_needed(text: str, words: set[str]) -> bool:
    if not looks_like_policy(text):
        return holds_crd(text)
    return _SHARED.search(text) is not None or not words.isdisjoint(names_in(text))
