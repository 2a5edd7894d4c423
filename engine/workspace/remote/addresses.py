"""Tell what the addresses in a repository's files ask for."""

import re
from urllib.parse import parse_qs

from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.workspace.remote.lock import Want

_REPOSITORY_ENDS = re.compile(r"(.*?\.git)(?:/|$)(.*)|(.*?/_git/[^/]+)/?(.*)|(.*?[^:/])//(.*)")
_OWNER_AND_NAME = re.compile(r"((?:\w+://[^/]+/|[^/:]+:)[^/]+/[^/]+)/?(.*)")
_HAS_VARIABLE = re.compile(r"\$\{|\{\{|<\w")


def chart_want(repository: str, name: str, version: str) -> Want | None:
    """Return None where the repository is an alias, or anything holds a variable."""
    repository = repository.rstrip("/")
    if _HAS_VARIABLE.search(repository + name + version):
        return None
    if repository.startswith("oci://"):
        return Want("chart", f"{repository}/{name}".rstrip("/"), "", version)
    is_helm = name and repository.startswith(("http://", "https://"))
    return Want("chart", repository, name, version) if is_helm else None


def git_want(address: str, revision: str) -> Want | None:
    """A range of tags is not followed."""
    is_plain = not (
        _HAS_VARIABLE.search(address + revision) or re.search(r"[*^~<>= ]|\.x", revision)
    )
    revision = "" if revision == "HEAD" else revision
    return Want("git", address.rstrip("/"), "", revision) if address and is_plain else None


def kustomize_want(written: str) -> tuple[Want | None, str]:
    """Read a remote entry as kustomize does. Return also the path in what is downloaded."""
    address, _, query = written.removeprefix("git::").partition("?")
    asked = parse_qs(query)
    revision = "".join((asked.get("ref") or asked.get("version") or [])[:1])
    is_web = address.startswith(("http://", "https://"))
    ends = _REPOSITORY_ENDS.fullmatch(address)
    if is_web and not ends and address.endswith(SUFFIXES) and (not revision or "raw." in address):
        return (None if _HAS_VARIABLE.search(written) else Want("file", written)), "file.yaml"
    if "://" not in address and "@" not in address:
        address = "https://" + address.replace(":", "/", 1)
    parts = _REPOSITORY_ENDS.fullmatch(address) or _OWNER_AND_NAME.fullmatch(address)
    if parts is None:
        return None, ""
    repository, path = (each for each in parts.groups() if each is not None)
    return git_want(repository, revision), path.strip("/")


def mirrored(address: str, mirrors: dict[str, str]) -> str:
    """The longest prefix that fits is replaced."""
    prefix = max((e for e in mirrors if f"{address}/".startswith(e)), key=len, default=None)
    if prefix is None:
        return address
    return (mirrors[prefix] + f"{address}/"[len(prefix) :]).removesuffix("/")
