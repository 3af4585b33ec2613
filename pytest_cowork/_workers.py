"""A plugin for what passes between xdist's controller and its workers.

A worker may be on another machine, so it is sent what it needs and reads no file of the run.
"""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._dispatch import EARLIER, EMPTY_SHARD, MAY_START, Earlier
from pytest_cowork._identity import Identity
from pytest_cowork._results.recorder import RECORD
from pytest_cowork._settings import SETTINGS, SHAPING

# The controller's settings that run.json speaks for. A worker's ini file may say otherwise.
_SENT = ("agent", "request_timeout", "retries", "steps_given", *SHAPING)
_LAST_WORDS_SECONDS = 5


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    if given := getattr(config, "workerinput", {}).get("cowork"):
        config.pluginmanager.register(_Worker(config, given), "cowork-workers")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config: pytest.Config) -> None:
    if not config.pluginmanager.has_plugin("cowork-workers"):
        config.pluginmanager.register(_Controller(config), "cowork-workers")


class _Controller:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._local: list[Any] = []
        self._under_way: set[str] = set()

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        stash = self._config.stash
        settings = stash[SETTINGS]
        given = node.workerinput["cowork"] = {
            "settings": {name: getattr(settings, name) for name in _SENT},
            "out": str(settings.out or settings.runs),
        }
        if earlier := stash.get(EARLIER, None):
            given["earlier"] = json.dumps([earlier.manifest, list(earlier.lines.items())])
        if settings.max_cost is not None:
            # xdist queues tests on a worker and cannot call them back, so the worker asks.
            channel = given["permits"] = node.gateway.newchannel()
            channel.setcallback(lambda _: _answer(channel, stash[MAY_START]()))
        if node.gateway.spec.popen and not node.gateway.spec.via:
            self._local.append(node)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if getattr(node, "workeroutput", {}).get("cowork_empty_shard"):
            self._config.stash[EMPTY_SHARD] = True

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        if self._local and Identity.of(nodeid):
            self._under_way.add(nodeid)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self._under_way.discard(nodeid)

    def pytest_keyboard_interrupt(self) -> None:
        """Ctrl-C reaches local workers too. xdist would hang up before they had reported."""
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        with suppress(KeyboardInterrupt):
            while self._under_way and time.monotonic() < deadline:
                if all(node.channel.isclosed() for node in self._local):
                    break
                time.sleep(0.05)


class _Worker:
    def __init__(self, config: pytest.Config, given: dict[str, Any]) -> None:
        self._config, self._out = config, Path(given["out"])
        config.stash[SETTINGS] = config.stash[SETTINGS]._replace(**given["settings"])
        if "earlier" in given:
            manifest, lines = json.loads(given["earlier"])
            config.stash[EARLIER] = Earlier(manifest, {Identity(*key): x for key, x in lines})
        if "permits" in given:
            config.stash[MAY_START] = lambda: _ask(given["permits"])

    def pytest_collection_finish(self) -> None:
        output = self._config.workeroutput  # type: ignore[attr-defined]
        output["cowork_empty_shard"] = self._config.stash.get(EMPTY_SHARD, False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        """The controller has made its folder by now. It is to be hidden if it is here too."""
        if Identity.of(item.nodeid):
            out = self._out if os.path.isdir(self._out) else None  # noqa: PTH112 - never raises.
            self._config.stash[SETTINGS] = self._config.stash[SETTINGS]._replace(out=out)

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Drop an episode's report once it is sent. The worker's terminal would keep them all."""
        vars(report).pop(RECORD, None)
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        if terminal and Identity.of(report.nodeid):
            for kept in terminal.stats.values():
                if kept and kept[-1] is report:
                    kept.pop()


def _ask(channel: Any) -> bool:
    try:
        channel.send(None)
        return bool(channel.receive())
    except (OSError, EOFError):
        return False


def _answer(channel: Any, allowed: bool) -> None:
    with suppress(OSError):
        channel.send(allowed)
