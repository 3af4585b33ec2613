"""Listening for clients, from inside a pytest session, until a signal says to stop."""

import ipaddress
import signal
import socket
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import pytest
import uvicorn
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from cowork_db import DatabaseUnavailable
from pytest_cowork._cli.project import Project, languages
from pytest_cowork._containment import sandbox_for
from pytest_cowork._errors import SetupError
from pytest_cowork._identity import plan_of
from pytest_cowork._ors.application import application
from pytest_cowork._ors.environment import NAME
from pytest_cowork._ors.host import Nodes, hosting
from pytest_cowork._ors.sessions import Sessions
from pytest_cowork._ors.splits import Splits
from pytest_cowork._ors.standin import StandIn
from pytest_cowork._selection import leave_out_costly
from pytest_cowork._task import FIRM, Task

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@dataclass(frozen=True)
class Offer:
    """The options that are not pytest's."""

    train_variants: int
    partial_reward: bool
    max_sessions: int
    idle_seconds: float
    out: Path | None


@dataclass(eq=False, kw_only=True)
class Service(Project):
    """Serves in place of running the tests, while the project's plugins are still configured."""

    offer: Offer
    listener: socket.socket
    stdout: TextIO = field(default_factory=lambda: sys.stdout)
    stderr: TextIO = field(default_factory=lambda: sys.stderr)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        """Every world on offer is built before the first session."""
        leave_out_costly(config, items, FIRM)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        with redirect_stdout(self.stdout), redirect_stderr(self.stderr):
            for place, problem in self.broken.items():
                print(f"Left out: {place}: {problem}", file=sys.stderr)
            try:
                self._serve(_nodes(session))
            except (SetupError, DatabaseUnavailable) as error:
                raise pytest.UsageError(str(error)) from None
        return True

    def _serve(self, nodes: Nodes) -> None:
        offer, offered = self.offer, dict[Task, list[str]]()
        for task, lang in nodes:
            offered.setdefault(task, []).append(lang)
        splits = Splits(offered, offer.train_variants, self.settings.variants)
        sandbox_for(StandIn, self.settings)
        with hosting(nodes, self.settings, offer.out) as host:
            sessions = Sessions(host.play, offer.max_sessions, offer.idle_seconds)
            app = application(splits, sessions, offer.partial_reward)
            address, port = self.listener.getsockname()
            if warning := exposure(address):
                print(warning, file=sys.stderr)
            else:
                # A web page can reach loopback under a name of its own.
                app = TrustedHostMiddleware(app, [address, "localhost"])
            server = _Server(app, sessions)
            for number in _SIGNALS:
                signal.signal(number, server.handle_exit)
            print(f"Tasks: {len(offered)}; {splits}.")
            print(f'Serving the environment "{NAME}" at http://{address}:{port}', flush=True)
            server.run([self.listener])


def exposure(address: str) -> str | None:
    if ipaddress.ip_address(address).is_loopback:
        return None
    return (
        f"Warning: listening on {address}, with no password and no encryption. Anyone who can "
        "reach the port can open sessions and run code in them."
    )


def _nodes(session: pytest.Session) -> Nodes:
    plans = ((plan, item) for item in session.items if (plan := plan_of(item)))
    nodes = {(p.task, p.lang): item for p, item in plans if p.lang in languages(p.task)}
    if not nodes:
        raise SetupError("No task fits those paths and options. `cowork tasks` lists them.")
    return nodes


class _Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, sessions: Sessions) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="on",
            ws="none",
            log_level="warning",
            # Longer than the client keeps a connection, so that it never sends on one that closes.
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._sessions = sessions

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Sessions end first, since uvicorn would wait for their calls."""
        await self._sessions.close()
        await super().shutdown(sockets)
