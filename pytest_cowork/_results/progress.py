"""Running figures: a live line under pytest's own on a terminal, else a plain one now and then."""

import math
import shutil
import time
from collections import Counter
from collections.abc import Generator

import pytest

from pytest_cowork._results.directory import RunDirectory
from pytest_cowork._results.statistics import is_graded
from pytest_cowork._results.stored import Line
from pytest_cowork._results.summary import NO_COST
from pytest_cowork._settings import SETTINGS

PLAIN_EVERY_SECONDS = 60

# Make a row below the cursor, scrolling if need be; write there; and put the cursor back.
_BELOW = "\x1bD\x1b[A\x1b7\x1b[B\r\x1b[K{}\x1b8"
_ERASE_BELOW = "\x1b[J"


class Progress:
    """A pytest plugin. The live line is taken away whenever pytest is about to write."""

    def __init__(self, config: pytest.Config, run: RunDirectory, due: int) -> None:
        self._run, self._due, self._done = run, due, 0
        self._terminal: pytest.TerminalReporter | None = None
        if config.get_verbosity() >= -1:
            self._terminal = config.pluginmanager.get_plugin("terminalreporter")
        self._live = bool(self._terminal and _owns_the_screen(config, self._terminal))
        self._drawn = False
        self._started = self._last_plain = time.monotonic()
        self._awaits_cost = config.stash[SETTINGS].max_cost is not None
        self._notices: list[str] = []

    def note(self, line: Line) -> None:
        """An episode has been saved."""
        self._done += 1
        if self._awaits_cost and is_graded(line):
            self._awaits_cost = False
            if line["cost"] is None:
                self._notices.append(f"cowork: {NO_COST}")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logstart(self) -> Generator[None, None, None]:
        yield from self._making_way()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logreport(self) -> Generator[None, None, None]:
        yield from self._making_way()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logfinish(self) -> Generator[None, None, None]:
        self._erase()
        yield
        now = time.monotonic()
        if not self._live and now - self._last_plain >= PLAIN_EVERY_SECONDS and self._left:
            self._last_plain = now
            self._notices.append(self._figures())
        while self._notices:
            self._say(self._notices.pop(0))
        self._draw()

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_testnodedown(self) -> None:
        self._erase()

    @pytest.hookimpl(tryfirst=True)
    def pytest_internalerror(self) -> None:
        self._erase()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        self._erase()
        yield

    @property
    def _left(self) -> int:
        return max(self._due - self._done, 0)

    def _figures(self) -> str:
        lines = self._run.lines.values()
        count = Counter(line["status"] for line in lines)
        graded = count["passed"] + count["failed"]
        parts = [f"{graded} of {len(self._run.planned)} graded"]
        if graded:
            parts.append(f"{count['passed'] / graded:.0%} passed")
        parts.append(f"{count['error']} error{'s' * (count['error'] != 1)}")
        if costs := [line["cost"] for line in lines if line.get("cost") is not None]:
            parts.append(f"${math.fsum(costs):,.2f}")
        if self._done:
            pace = (time.monotonic() - self._started) / self._done
            parts.append(f"about {duration(pace * self._left)} left")
        return f"cowork: {', '.join(parts)}"

    def _making_way(self) -> Generator[None, None, None]:
        self._erase()
        yield
        self._draw()

    def _draw(self) -> None:
        if self._terminal and self._live and self._left:
            text = self._figures()[: shutil.get_terminal_size().columns - 1]
            self._terminal.write_raw(_BELOW.format(text), flush=True)
            self._drawn = True

    def _erase(self) -> None:
        if self._terminal and self._drawn:
            self._terminal.write_raw(_ERASE_BELOW, flush=True)
            self._drawn = False

    def _say(self, text: str) -> None:
        if terminal := self._terminal:
            terminal.ensure_newline()
            terminal.line(f"\n{text}" if terminal._tw.width_of_current_line else text)
            terminal.flush()


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{max(round(seconds), 1)} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _owns_the_screen(config: pytest.Config, terminal: pytest.TerminalReporter) -> bool:
    """Whether it is a terminal that nothing writes on between pytest's reports."""
    logging = config.pluginmanager.get_plugin("logging-plugin")
    return bool(
        terminal.isatty
        and terminal.hasmarkup
        and config.getoption("capture", "no") in ("fd", "sys")
        and not any(config.getoption(name, False) for name in ("usepdb", "trace", "setupshow"))
        and not (logging and logging._log_cli_enabled())
    )
