"""A progress bar that appears only once a run has become long, and leaves nothing behind."""

import os
import time
from collections.abc import Callable
from typing import TextIO

_PATIENCE = 1.0
_REFRESH = 0.1
_WIDEST = 30
_CLEAR = "\r\x1b[K"


class ProgressBar:
    def __init__(self, terminal: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._terminal, self._clock = terminal, clock
        self._due = clock() + _PATIENCE
        self._is_shown = False

    def __call__(self, done: int, total: int) -> None:
        if (now := self._clock()) < self._due:
            return
        self._due, self._is_shown = now + _REFRESH, True
        share = done / max(total, 1)
        # A line that wraps cannot be cleared.
        columns = os.get_terminal_size(self._terminal.fileno()).columns or 80
        width = max(min(_WIDEST, columns - len("Checking [] 100% ")), 0)
        self._write(f"{_CLEAR}Checking [{'#' * int(share * width):-<{width}}] {share:4.0%}")

    def clear(self) -> None:
        if self._is_shown:
            self._write(_CLEAR)

    def _write(self, text: str) -> None:
        self._terminal.write(text)
        self._terminal.flush()
