"""Share work among forked processes. Each starts with all that this one has loaded."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from policycheck.engine.model.errors import PolicycheckError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")

_ITEMS_PER_WORKER = 200
"""Below this, warming up another process costs more than it saves."""
_MOST_WORKERS = 8
_MOST_JOBS = 64
_BATCHES = 256  # so that the number of one is a byte


def workers_for(items: int, jobs: int | None) -> int:
    """`jobs` is the user's choice; None is by the number of cores and the amount of work."""
    if jobs == 1 or not hasattr(os, "fork"):
        return 1
    if jobs is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        jobs = min(cores or 1, _MOST_WORKERS, items // _ITEMS_PER_WORKER)
    return max(1, min(jobs, items, _MOST_JOBS))


def in_shares(
    count: int, work: Callable[[Iterable[int], bool], Result], workers: int
) -> list[Result]:
    """Deal out the numbers below `count`. `work` is told whether it runs in this process."""
    if workers == 1:
        return [work(range(count), True)]
    import multiprocessing

    # Each worker starts on a batch of its own, and then draws the next from a pipe.
    batches = min(count, _BATCHES)
    tickets, filler = os.pipe()
    os.write(filler, bytes(range(workers, batches)))
    os.close(filler)

    def share(first: int) -> Iterator[int]:
        for (batch,) in chain([bytes([first])], iter(lambda: os.read(tickets, 1), b"")):
            yield from range(count * batch // batches, count * (batch + 1) // batches)

    context = multiprocessing.get_context("fork")
    started = []
    try:
        for number in range(1, workers):
            receiver, sender = context.Pipe(duplex=False)
            arguments = (work, share(number), sender, receiver)
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            started.append((process, receiver))
            sender.close()
        results = [work(share(0), True)]
        for process, receiver in started:
            try:
                result = receiver.recv()
            except (EOFError, OSError):
                process.join()
                raise PolicycheckError(_died(process.exitcode or 0)) from None
            if isinstance(result, Exception):
                raise result
            results.append(result)
        return results
    finally:
        os.close(tickets)
        for process, receiver in started:
            process.kill()
            process.join()
            receiver.close()


def _serve(
    work: Callable[[Iterable[int], bool], Result],
    share: Iterable[int],
    sender: "Connection",
    receiver: "Connection",
) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    receiver.close()  # so that sending ends this process if the parent is gone
    try:
        sender.send(work(share, False))
    except Exception as error:  # noqa: BLE001 - the parent raises it
        sender.send(error)


def _died(code: int) -> str:
    how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
    return f"a worker {how}, so the check is not complete; if memory ran out, try --jobs 1"
