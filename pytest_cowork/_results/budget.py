"""The cost limit. It is kept by the controller, which is asked before each episode starts."""

from pytest_cowork._identity import Identity


class Budget:
    """Under xdist, each worker's receiving thread calls in here."""

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.stopped = False
        self._costs: dict[Identity, float] = {}

    def note(self, episode: Identity, cost: float | None) -> None:
        """`cost` is that of all attempts at the episode so far."""
        if cost is not None:
            self._costs[episode] = max(cost, self._costs.get(episode, 0))

    def admit(self) -> bool:
        if self.limit is not None and round(sum(self._costs.copy().values()), 8) >= self.limit:
            self.stopped = True
        return not self.stopped
