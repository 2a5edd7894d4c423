"""Run kustomize or helm on a copy of the files that it needs, within limits, and only once."""

import base64
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from policycheck.engine.documents.source import decode
from policycheck.engine.model.cache import digest_of, recall, remember
from policycheck.engine.workspace.remote.archives import unpack

OFFLINE_SECONDS, ONLINE_SECONDS = 45, 300
MAX_OUTPUT = 128 * 2**20
MAX_MEMORY = 4 * 2**30
MAX_FILE = 2**30
_MOST_COMPLAINT = 2**16
_FORM = 2
"""Of what the cache holds for a build."""
_ABOVE_ROOT = "1/2/3/4"
"""Outside a repository, `--render` lets an overlay use folders above the root."""
_IN_TEMPLATE = re.compile(r"Error: .*/templates/\S+:\d")
"""Such a fault of helm's would recur. Any other may be the machine's."""
_running: set[subprocess.Popen[bytes]] = set()


@dataclass(frozen=True, eq=False)
class Job:
    """One run of a program. Paths count from the root of the copy, which is its working folder."""

    command: Sequence[str]
    files: Mapping[str, bytes]
    needs_network: bool = False
    packed: Mapping[str, bytes] = field(default_factory=dict)
    """Charts' archives, by the folders into which they are unpacked if the program has to run."""

    @cached_property
    def key(self) -> str:
        program = os.stat(self.command[0])
        names = [*self.files, *(f"{folder}/" for folder in self.packed)]
        head = json.dumps([_FORM, *self.command, program.st_size, program.st_mtime_ns, *names])
        return digest_of(head.encode(), *self.files.values(), *self.packed.values()).hex()

    def all_files(self) -> Iterator[tuple[str, bytes]]:
        for folder, archive in self.packed.items():
            yield from ((f"{folder}/{name}", each) for name, each in unpack(archive).items())
        yield from self.files.items()


class Output(NamedTuple):
    text: str = ""
    complaint: str | None = None
    """What the program said, if it failed. It may quote a secret."""
    limit: str | None = None
    """The limit at which it was stopped."""


class Builder:
    def __init__(self) -> None:
        self._outputs: dict[str, Output] = {}
        self._programs: dict[str, str | None] = {}

    def program(self, name: str) -> str | None:
        if name not in self._programs:
            found = shutil.which(name)
            self._programs[name] = found and os.path.abspath(found)
        return self._programs[name]

    def output(self, job: Job) -> Output:
        if job.key not in self._outputs:
            self._outputs[job.key] = _remembered(job)
        return self._outputs[job.key]

    def run_all(self, jobs: Sequence[Job], progress: Callable[[int, int], None] | None) -> None:
        waiting = {job.key: job for job in jobs if job.key not in self._outputs}
        if len(waiting) < 2:
            return
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            for done, _ in enumerate(pool.map(self.output, waiting.values()), 1):
                if progress:
                    progress(done, len(waiting))
        finally:
            pool.shutdown(cancel_futures=True)


def _remembered(job: Job) -> Output:
    """Output may hold a secret, so it is kept under a key that only the whole input gives."""
    if job.needs_network:
        return run(job)
    from cryptography.fernet import Fernet, InvalidToken

    cipher = Fernet(base64.urlsafe_b64encode(job.key.encode()))
    name = f"builds/{digest_of(job.key.encode()).hex()}"
    with contextlib.suppress(InvalidToken):
        return Output(*json.loads(cipher.decrypt(recall(name) or b"")))
    output = run(job)
    if output.limit is None and (output.complaint is None or _IN_TEMPLATE.match(output.complaint)):
        remember(name, cipher.encrypt(json.dumps(output).encode()))
    return output


def run(job: Job) -> Output:
    with tempfile.TemporaryDirectory(prefix="policycheck-") as scratch:
        scratch = os.path.realpath(scratch)
        root = Path(scratch, _ABOVE_ROOT)
        root.mkdir(parents=True)
        for path, content in job.all_files():
            file = Path(os.path.normpath(root / path))
            if not file.is_relative_to(scratch):
                return Output(limit="it reaches too far above the working folder")
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            except OSError as error:
                return Output(limit=f"its file {file.name[:80]} cannot be copied: {error.strerror}")
        if job.needs_network:
            output = run_online(job.command, root, os.environ)
        else:
            output = _run_in(job.command, root, _sealed(scratch), OFFLINE_SECONDS)
    complaint = output.complaint and output.complaint.replace(f"{root}{os.sep}", "")
    return output._replace(complaint=complaint and complaint.replace(str(root), "."))


def _sealed(scratch: str) -> dict[str, str]:
    """With no PATH there is no git to clone with, and with no home no plugin or credential."""
    kept = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "PATH")
    return kept | dict.fromkeys(folders, scratch) | {"KUBECONFIG": os.devnull, "GOGC": "400"}


def run_online(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Output:
    return _run_in(command, folder, environment, ONLINE_SECONDS)


def stop_all() -> None:
    """The programs have sessions of their own, so the terminal's interrupt does not reach them."""
    for process in list(_running):
        _stop(process)


def _run_in(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], seconds: float
) -> Output:
    timed_out = threading.Event()
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as process,
    ):

        def stop_late() -> None:
            timed_out.set()
            _stop(process)

        _running.add(process)
        _limit(process.pid)
        timer = threading.Timer(seconds, stop_late)
        timer.daemon = True
        timer.start()
        try:
            assert process.stdout
            printed = process.stdout.read(MAX_OUTPUT + 1)
            if len(printed) <= MAX_OUTPUT:
                process.wait()
        finally:
            timer.cancel()
            _running.discard(process)
            if process.poll() is None:
                _stop(process)
        complaint = _start_of(errors)
    if timed_out.is_set():
        return Output(limit=f"the build was stopped after {seconds} s")
    if len(printed) > MAX_OUTPUT:
        return Output(limit=f"the build was stopped after {MAX_OUTPUT >> 20} MB of output")
    if process.returncode and ("out of memory" in complaint or "cannot allocate" in complaint):
        return Output(limit=f"the build was stopped at {MAX_MEMORY >> 30} GB of memory")
    if process.returncode:
        return Output(complaint=complaint or f"exit code {process.returncode}")
    return Output(decode(printed))


def _start_of(file: IO[bytes]) -> str:
    file.seek(0)
    return decode(file.read(_MOST_COMPLAINT)).strip()


def _stop(process: subprocess.Popen[bytes]) -> None:
    """kustomize may have started helm."""
    with contextlib.suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _limit(pid: int) -> None:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):  # it has ended, or has a lower limit
            resource.prlimit(pid, resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (MAX_FILE, MAX_FILE))
