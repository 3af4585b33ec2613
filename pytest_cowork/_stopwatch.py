"""An agent's own time, which leaves out what it spends waiting for colleagues."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    def __init__(self) -> None:
        self._left_out = 0.0
        self._stopped_at: float | None = None

    def read(self) -> float:
        """Seconds from an arbitrary start."""
        return (self._stopped_at or time.monotonic()) - self._left_out

    @contextmanager
    def stopped(self) -> Iterator[None]:
        since = self._stopped_at = time.monotonic()
        try:
            yield
        finally:
            self._left_out += time.monotonic() - since
            self._stopped_at = None
