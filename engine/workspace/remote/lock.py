"""`policycheck.lock`: what each address and version stood for when it was first downloaded."""

import json
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from policycheck.engine.documents.source import decode
from policycheck.engine.model.errors import UsageError

LOCK_FILE = "policycheck.lock"
LOCK_VERSION = 1
_DIGEST = re.compile(r"(sha256:[0-9a-f]{64}|commit:[0-9a-f]{40,64})?")
_CREDENTIALS = re.compile(r"(?<=://)(?!git@)[^/@\s]+@")


class Want(NamedTuple):
    """Something that the repository names, and does not hold."""

    kind: Literal["chart", "git", "file", "schema"]
    address: str
    name: str = ""
    """That of a chart in a Helm repository."""
    version: str = ""
    """As it is written: a version, a range, a branch, or nothing for the latest."""

    @property
    def public(self) -> "Want":
        """As it may be shown and stored."""
        return self._replace(address=without_credentials(self.address))

    @property
    def short_name(self) -> str:
        return self.name or self.address.rstrip("/").rpartition("/")[2].removesuffix(".git")

    def __str__(self) -> str:
        name = f"{self.name} from " if self.name else ""
        return f"{name}{self.public.address} {self.version}".strip()


class Locked(NamedTuple):
    digest: str
    """Empty for a schema that its catalogue lacks."""
    resolved: str = ""
    """The version that a range stood for."""


Lock = dict[Want, Locked]


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def read_lock(content: bytes, name: str) -> Lock:
    """Raises UsageError."""
    remedy = "Mend it, or delete it and run `policycheck sync`."
    try:
        stored = json.loads(decode(content))
        if stored["version"] != LOCK_VERSION:
            raise UsageError(f"{name}: this lock needs a newer policycheck")
        return dict(map(_entry, stored["entries"]))
    except json.JSONDecodeError as error:
        where = f"{name}:{error.lineno}:{error.colno}"
        raise UsageError(f"{where}: this lock is not JSON: {error.msg.lower()}\n{remedy}") from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        raise UsageError(f"{name}: this is not a lock that `sync` wrote\n{remedy}") from None


def lock_text(lock: Mapping[Want, Locked]) -> str:
    """Each entry has a line of its own, so that two bumps seldom conflict."""
    entries = ({**want._asdict(), **locked._asdict()} for want, locked in sorted(lock.items()))
    lines = (json.dumps({key: text for key, text in each.items() if text}) for each in entries)
    listed = ",\n".join(f"    {line}" for line in lines)
    return f'{{\n  "version": {LOCK_VERSION},\n  "entries": [\n{listed}\n  ]\n}}\n'


def _entry(written: Mapping[str, str]) -> tuple[Want, Locked]:
    want = Want._make(written.get(field, "") for field in Want._fields)
    locked = Locked._make(written.get(field, "") for field in Locked._fields)
    if not (
        all(type(each) is str for each in (*want, *locked)) and _DIGEST.fullmatch(locked.digest)
    ):
        raise ValueError
    return want, locked
