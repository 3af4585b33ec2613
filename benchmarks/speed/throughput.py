"""Many workers against a slow model, against what the model's time alone would allow."""

import threading
import time
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.endpoint import LOOKS, PATIENCE_SECONDS, Endpoint
from benchmarks.speed.table import Row

TURN_SECONDS = 3


def measure(bench: Bench) -> Iterator[Row]:
    """Each worker warms up on a short episode, whose last reply all of them get at one moment.

    From then to the very last reply, each grades an episode, sets one up and plays it.
    """
    workers, turns = bench.size(32, 4), bench.size(20, 3)
    began, replies = [], []

    def begin() -> None:
        endpoint.turns = turns
        began.append(time.monotonic())

    def pace(last: bool) -> None:
        if began:
            time.sleep(TURN_SECONDS)
            replies.append(time.monotonic())
        elif last:
            warm.wait(PATIENCE_SECONDS)

    warm = threading.Barrier(workers, begin)
    with Endpoint(len(LOOKS) + 1, pace) as endpoint:
        bench.run(bench.office, *bench.in_pairs(workers), **endpoint.variables)
    assert len(replies) == workers * turns
    measured, ideal = workers / (max(replies) - began[0]), workers / (turns * TURN_SECONDS)
    figure = (
        f"Episodes of {turns} turns of {TURN_SECONDS} s on {workers} workers, against the ideal"
    )
    yield Row(figure, measured * 60, ideal * 60, "a minute", 0.85, at_least=True)
