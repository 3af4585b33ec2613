"""What the local tools share with whoever runs the agent."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from cowork_servers._kit import Context, Product

PAGE_CHARACTERS = 10_000

local = Product("local")


class Window(Protocol):
    """The context window of a model whose loop is ours."""

    def status(self) -> Mapping[str, object]:
        """How full it is."""

    def trim(self) -> int:
        """Put short notes in place of the older tool results. Returns how many."""


class Session:
    """One per episode: get it with `context.once(Session)`."""

    def __init__(self, context: Context) -> None:
        self.claimed_done = False
        self.events: Sequence[Mapping[str, Any]] = ()
        """The trajectory so far."""
        self.window: Window | None = None
        self.outputs: dict[str, str] = {}

    def save(self, text: str) -> str:
        """Keep a long text for `view_overlong_output`, and return its id."""
        name = f"out{len(self.outputs) + 1:05}"
        self.outputs[name] = text
        return name
