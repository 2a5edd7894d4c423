"""Download one thing, with the user's own helm and git, and so with their credentials."""

import http.client
import json
import os
import re
import shutil
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import NamedTuple

from policycheck.engine.model.route import text_at
from policycheck.engine.workspace.remote.archives import BadArchive, unpack
from policycheck.engine.workspace.remote.lock import Locked, Want, without_credentials
from policycheck.engine.workspace.remote.store import digest_of_download
from policycheck.engine.workspace.render.charts import Chart
from policycheck.engine.workspace.render.programs import ONLINE_SECONDS, run_online

MAX_DOWNLOAD = 256 * 2**20
_TOO_LARGE = f"it is larger than {MAX_DOWNLOAD >> 20} MB"
_STALLED_SECONDS = 30
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_ON_THIS_MACHINE = re.compile(r"oci://(localhost|127\.[\d.]+|\[::1\])[:/]")
# `ext::` and its like would run a command that the address names.
_GIT_SETTINGS = {"GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file", "GIT_TERMINAL_PROMPT": "0"}
_OF_OUTER_REPOSITORY = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
_NEVER_DEPLOYED = ("*.go", "*.png", "*.jpg", "*.gif", "*.pdf", "*.mp4", "*.ipynb", "node_modules/")


class FetchError(Exception):
    """Its text is fit to show."""

    def __init__(self, said: object) -> None:
        super().__init__(without_credentials(" ".join(str(said).split()))[:400])


class Download(NamedTuple):
    locked: Locked
    content: bytes = b""


def fetch(want: Want, locked: Locked | None) -> Download:
    """Get what `locked` stands for, or else what the version stands for now. Raises FetchError."""
    if any(each.startswith("-") or not each.isprintable() for each in want):
        raise FetchError("this is no address, name or version")
    if want.kind in ("file", "schema"):
        return _file(want)
    with tempfile.TemporaryDirectory(prefix="policycheck-") as scratch:
        return (_chart if want.kind == "chart" else _commit)(want, locked, Path(scratch))


def _file(want: Want) -> Download:
    if not want.address.startswith(("http://", "https://")):
        raise FetchError("only http and https addresses are downloaded")
    content, deadline = bytearray(), time.monotonic() + ONLINE_SECONDS
    request = urllib.request.Request(want.address, headers={"User-Agent": "policycheck"})
    try:
        with urllib.request.urlopen(request, timeout=_STALLED_SECONDS) as answer:
            while piece := answer.read1(2**16):
                content += piece
                if len(content) > MAX_DOWNLOAD:
                    raise FetchError(_TOO_LARGE)
                if time.monotonic() > deadline:
                    raise FetchError(f"it was stopped after {ONLINE_SECONDS} s")
    except urllib.error.HTTPError as error:
        if want.kind == "schema" and error.code == http.HTTPStatus.NOT_FOUND:
            return Download(Locked(""))
        raise FetchError(error) from None
    except http.client.InvalidURL:  # its text would quote a password
        raise FetchError("this is no address, or it holds credentials") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise FetchError(getattr(error, "reason", error)) from None
    return Download(Locked(digest_of_download(bytes(content))), bytes(content))


def _chart(want: Want, locked: Locked | None, scratch: Path) -> Download:
    version = (locked and locked.resolved) or want.version
    own_cache = f"--repository-cache={scratch / 'cache'}"
    if want.address.startswith("oci://"):
        is_digest = version.startswith("sha256:")
        source = [
            f"{want.address}@{version}" if is_digest else f"{want.address}/{want.name}".rstrip("/")
        ]
        source += ["--plain-http"] if _ON_THIS_MACHINE.match(want.address) else []
        version = "" if is_digest else version
    elif not want.address.startswith(("http://", "https://")):
        raise FetchError("a chart's address starts with https://, http:// or oci://")
    elif alias := _alias_for(want.address, scratch):  # only under that does helm log in
        _run(scratch, "helm", "repo", "update", alias, own_cache)
        source = [f"{alias}/{want.name}"]
    elif re.fullmatch(r"\w[\w.+-]*", name := want.name or want.short_name):
        address = want.address if want.name else want.address.rpartition("/")[0]
        source = [name, f"--repo={address}"]
    else:
        raise FetchError("this is no name of a chart")
    _run(scratch, "helm", "pull", *source, f"--version={version}", own_cache)
    content = _read(next(scratch.glob("*.tgz"), scratch))
    try:
        resolved = text_at(Chart(unpack(content), {}).metadata, "version")
    except BadArchive as error:
        raise FetchError(f"its archive cannot be read: {error}") from None
    is_exact = want.version.startswith("sha256:") or resolved.lstrip("v") == want.version.lstrip(
        "v"
    )
    return Download(Locked(digest_of_download(content), "" if is_exact else resolved), content)


def _alias_for(address: str, scratch: Path) -> str | None:
    try:
        known = json.loads(_run(scratch, "helm", "repo", "list", "--output=json"))
    except (FetchError, ValueError):  # the user has added none
        return None
    return next((each["name"] for each in known if each["url"].rstrip("/") == address), None)


def _commit(want: Want, locked: Locked | None, scratch: Path) -> Download:
    def git(*args: str) -> str:
        return _run(scratch, "git", *args).strip()

    git("init", "--quiet", "--bare", "--template=")
    revision = want.version or "HEAD"
    if locked and not _is_tag(want, scratch):  # a branch stays where it was locked
        revision = locked.digest.partition(":")[2]
    try:
        git("fetch", "--quiet", "--depth=1", "--no-tags", "--", want.address, revision)
        revision = "FETCH_HEAD"
    except FetchError:
        if not re.fullmatch(r"[0-9a-f]{7,64}", revision):
            raise
        # A short id cannot be asked for, and some servers hand out no commit by its id.
        git("fetch", "--quiet", "--tags", "--", want.address, "+refs/heads/*:refs/heads/*")
    commit = git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    (scratch / "info").mkdir(exist_ok=True)
    (scratch / "info/attributes").write_text("* -export-ignore -export-subst -filter -text\n")
    left_out = (f":(exclude){each}" for each in _NEVER_DEPLOYED)
    git("archive", "--format=zip", "--output=commit.zip", commit, "--", *left_out)
    return Download(Locked(f"commit:{commit}"), _read(scratch / "commit.zip"))


def _is_tag(want: Want, scratch: Path) -> bool:
    if not want.version or _COMMIT.fullmatch(want.version):
        return False
    return bool(_run(scratch, "git", "ls-remote", "--tags", "--", want.address, want.version))


def _read(file: Path) -> bytes:
    if not file.is_file():
        raise FetchError("nothing was downloaded")
    if file.stat().st_size > MAX_DOWNLOAD:
        raise FetchError(_TOO_LARGE)
    return file.read_bytes()


def _run(scratch: Path, name: str, *args: str) -> str:
    if not (program := shutil.which(name)):
        raise FetchError(f"it needs {name}, which is not installed")
    inherited = {key: e for key, e in os.environ.items() if key not in _OF_OUTER_REPOSITORY}
    environment = inherited | _GIT_SETTINGS | {"GIT_DIR": str(scratch)}
    output = run_online([os.path.abspath(program), *args], scratch, environment)
    if output.limit or output.complaint is not None:
        raise FetchError(output.limit or str(output.complaint).removeprefix("Error: "))
    return output.text
