"""The desktop that runs here: Xvfb and openbox in bubblewrap, driven by xdotool."""

import re
from collections.abc import Sequence
from pathlib import Path

from cowork_servers._desktop import profiles
from cowork_servers._desktop.display import PATIENCE_SECONDS, Display
from cowork_servers._desktop.interface import Button, Direction, Window
from cowork_servers._desktop.keymap import ROOM, keymap
from cowork_servers._kit import Context, ToolError

_BUTTONS = {"left": "1", "middle": "2", "right": "3"}
_WHEEL = {"up": "4", "down": "5", "left": "6", "right": "7"}
_PIECE = re.compile(rf"[\n\t]|[^\n\t]{{1,{ROOM}}}")
_TYPED_AS_KEYS = {"\n": "Return", "\t": "Tab"}


class X11Desktop:
    def __init__(self, context: Context) -> None:
        self._display = Display(context)
        self._on_keys: set[str] = set()

    def screenshot(self) -> bytes:
        # A status bar is redrawn by a slower timer than the document.
        self._display.settle(moments=4)
        return self._display.picture()

    def click(self, x: int, y: int, button: Button, times: int) -> None:
        self._do(f"mousemove {x} {y} click --repeat {times} --delay 20 {_BUTTONS[button]}")

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self._do("mousemove {} {} mousedown 1".format(*start))
        self._do("mousemove {} {}".format(*end))
        self._do("mouseup 1")

    def scroll(self, x: int, y: int, direction: Direction, notches: int) -> None:
        self._do(f"mousemove {x} {y} click --repeat {notches} --delay 5 {_WHEEL[direction]}")

    def type(self, text: str) -> None:
        for piece in _PIECE.findall(text):
            if piece in _TYPED_AS_KEYS:
                self.press([_TYPED_AS_KEYS[piece]])
                continue
            if not (foreign := {each for each in piece if not each.isascii()}) <= self._on_keys:
                self._display.files.write("keymap", keymap(sorted(foreign)).encode())
                self._display.act("xkbcomp", "-w0", "/tmp/keymap", ":0")
                self._on_keys = foreign
            # Any faster, and LibreOffice takes a doubled letter for a key that is held down.
            self._display.act("xdotool", "type", "--delay", "12", "--", piece)

    def press(self, keys: Sequence[str]) -> None:
        self._display.act("xdotool", "key", "--delay", "0", "+".join(keys))

    def open(self, target: Path | str) -> None:
        is_file = isinstance(target, Path)
        sign = f"{Path(target).name} " if is_file else "Chromium"
        before = {window.id for window in self.windows()}

        def shown() -> list[Window]:
            return [
                w
                for w in self.windows()
                if (w.title.startswith(sign) if is_file else sign in w.title)
            ]

        if not (is_file and shown()):
            self._display.start(*(profiles.OFFICE if is_file else profiles.BROWSER), str(target))
        # Or it asks something first, in a dialog of another name.
        if not self._display.wait(lambda: shown() or {w.id for w in self.windows()} - before):
            raise ToolError(f"No window opened in {PATIENCE_SECONDS} s.")
        self._display.settle()
        for window in shown()[-1:]:
            self.focus(window.id)

    def windows(self) -> list[Window]:
        active = self._display.ask("xdotool", "getactivewindow")
        lines = (
            line.split(None, 3) for line in (self._display.ask("wmctrl", "-l") or "").splitlines()
        )
        listed = (
            (int(line[0], 16), "".join(line[3:])) for line in lines if line[0].startswith("0x")
        )
        return [Window(number, title, str(number) == active) for number, title in listed]

    def focus(self, window: int) -> None:
        self._display.act("wmctrl", "-i", "-a", hex(window))

    def clipboard(self) -> str:
        # Output is stripped, and what was copied may begin with a tab.
        marked = self._display.ask("sh", "-c", "printf '>'; exec xclip -o -selection clipboard")
        return (marked or "")[1:]

    def selection(self) -> str:
        return self._display.ask("xclip", "-o", "-selection", "primary") or ""

    def close(self) -> None:
        self._display.close()

    def _do(self, words: str) -> None:
        self._display.act("xdotool", *words.split())
