"""Holding Ctrl-C back while something that was paid for changes hands."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C takes effect afterwards. Only the main thread ever gets one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught = []
    usual = signal.signal(signal.SIGINT, lambda *_: caught.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if caught:
        signal.raise_signal(signal.SIGINT)
