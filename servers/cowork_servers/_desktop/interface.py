"""All that the tools ask of a desktop, so that a virtual machine could stand in for ours."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

WIDTH, HEIGHT = 1280, 800

Button = Literal["left", "middle", "right"]
Direction = Literal["up", "down", "left", "right"]


class Window(NamedTuple):
    id: int
    title: str
    focused: bool


class Desktop(Protocol):
    """An action returns when the applications have finished with it. A bad one is a `ToolError`."""

    def screenshot(self) -> bytes:
        """A PNG image of `WIDTH` by `HEIGHT`."""

    def click(self, x: int, y: int, button: Button, times: int) -> None: ...

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None: ...

    def scroll(self, x: int, y: int, direction: Direction, notches: int) -> None: ...

    def type(self, text: str) -> None:
        """Printable characters, line breaks and tabs."""

    def press(self, keys: Sequence[str]) -> None:
        """Together. Each is a modifier, such as `ctrl`, or the name of an X keysym."""

    def open(self, target: Path | str) -> None:
        """A file of the workspace, or the address of one of the task's pages."""

    def windows(self) -> list[Window]: ...

    def focus(self, window: int) -> None: ...

    def clipboard(self) -> str: ...

    def selection(self) -> str:
        """The text that was last selected, in any window."""

    def close(self) -> None:
        """Afterwards none of its processes is left."""
