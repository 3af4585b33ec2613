"""An X display in a sandbox of its own, and waiting for what runs on it."""

import io
import time
from collections.abc import Callable
from contextlib import ExitStack

from anyio.from_thread import start_blocking_portal

from cowork_db import Scratch
from cowork_servers._desktop import profiles, programs
from cowork_servers._desktop.interface import HEIGHT, WIDTH
from cowork_servers._kit import Context, ToolError, Workspace
from cowork_servers._sandbox import Mount, SandboxBroken, enclosure
from cowork_servers._web import Network, forward

PATIENCE_SECONDS = 60
_MOST_BYTES = 2**20
_POLL_SECONDS = 0.015
# Applications put some of their work off by a timer, so one quiet moment does not show them done.
_QUIET_POLLS = 8
_BUSY_SECONDS = 30
_VARIABLES = {"DISPLAY": ":0", "SAL_USE_VCLPLUGIN": "gen", "SAL_DISABLESKIA": "1"}
_SERVER = ("Xvfb", ":0", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", "/tmp", "-noreset")
_WITHOUT = ("-nolisten", "tcp", "-extension", "GLX", "-s", "0")


class Display:
    def __init__(self, context: Context) -> None:
        self._root = root = context.workspace.root
        with ExitStack() as stack:
            folder = stack.enter_context(Scratch()).path
            mounts = [Mount(path, path) for path in programs.settings()] + [Mount(root, root, True)]
            variables = _VARIABLES | {"TZ": str(context.now.tzinfo)}
            # bubblewrap ends with the thread that started it, so that must be one that stays.
            portal = stack.enter_context(start_blocking_portal(name="cowork-desktop"))
            sandbox = enclosure(folder, mounts, variables, context.hidden)
            self._box = portal.call(stack.enter_context, sandbox)
            self.files = Workspace(folder / "tmp")
            """What its programs have as /tmp."""
            profiles.install(self.files.root / "home")
            site = context.once(Network).site
            for port in site.ports():
                stack.callback(portal.start_task_soon(forward, self._box.listen(port), site).cancel)
            self._begin(*_SERVER, *_WITHOUT, until=("xdotool", "getdisplaygeometry"))
            self._begin("openbox", "--sm-disable", until=("wmctrl", "-m"))
            self.close = stack.pop_all().close

    def ask(self, *command: str) -> str | None:
        """What a program printed, or None if it failed."""
        outcome = self._box.run(command, self._root, PATIENCE_SECONDS, _MOST_BYTES)
        return outcome.output if outcome.exit_code == 0 else None

    def act(self, *command: str) -> None:
        if self.ask(*command) is None:
            raise ToolError("The desktop did not take that. Look at the screen and try again.")
        self.settle()

    def start(self, *command: str) -> None:
        self.ask("sh", "-c", '"$@" >/dev/null 2>&1 &', "sh", *command)

    def settle(self, moments: int = 1) -> None:
        """Wait until no thread has work to do. One that waits for a busy processor has some."""
        quiet, deadline = 0, time.monotonic() + _BUSY_SECONDS
        while quiet < moments * _QUIET_POLLS and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            quiet = 0 if self._box.is_busy() else quiet + 1

    def wait(self, condition: Callable[[], object]) -> bool:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                return False
            self.settle()
        return True

    def picture(self) -> bytes:
        """Xvfb keeps the screen in a file, in the format of xwd."""
        from PIL import Image

        dump, size = self.files.read("Xvfb_screen0"), 4 * WIDTH * HEIGHT
        if len(dump) < size:
            raise ToolError("The screen cannot be read.")
        image = Image.frombuffer("RGB", (WIDTH, HEIGHT), dump[-size:], "raw", "BGRX", 0, 1)
        image.save(png := io.BytesIO(), "PNG", compress_level=3)
        return png.getvalue()

    def _begin(self, *command: str, until: tuple[str, ...]) -> None:
        self.start(*command)
        if not self.wait(lambda: self.ask(*until) is not None):
            raise SandboxBroken(f"{command[0]} did not start in {PATIENCE_SECONDS} s.")
