"""Share work among forked processes. Each starts with all that this one has loaded."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from policycheck.engine.model.errors import PolicycheckError

Result = TypeVar("Result")

_work: Callable[[range], Any]
"""In a worker. It comes with the fork, as a closure cannot be sent."""


def in_workers(
    batches: list[range], work: Callable[[range], Result], workers: int
) -> Iterator[Result]:
    """Yield each batch's result, in order."""
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(work,))
    try:
        yield from pool.map(_run, batches)
    except BrokenProcessPool:
        raise PolicycheckError(
            "a worker was killed, so the check is not complete; if memory ran out, try --jobs 1"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[range], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)


def _run(batch: range) -> Any:
    return _work(batch)
