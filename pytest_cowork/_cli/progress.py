"""Progress on standard error: a line that updates on a terminal, or a few plain ones in a log."""

import sys
import time


class Progress:
    def __init__(self, doing: str, total: int) -> None:
        self._doing, self._total = doing, total
        self._done = 0
        self._began = time.monotonic()

    def step(self, name: str) -> None:
        self._done += 1
        done, total = self._done, self._total
        line = f"{self._doing} {done}/{total} ({time.monotonic() - self._began:.0f} s) {name}"
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line if done < total else ''}", end="", file=sys.stderr, flush=True)
        elif 10 * done // total > 10 * (done - 1) // total:
            print(line, file=sys.stderr, flush=True)
