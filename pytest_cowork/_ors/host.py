"""Playing and saving episodes outside a test, from as many threads as there are sessions."""

import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from cowork_db import Blueprint, Pool, Scratch
from pytest_cowork._collection import added_servers
from pytest_cowork._errors import trace
from pytest_cowork._extensions import world_of
from pytest_cowork._identity import Identity
from pytest_cowork._ors.standin import StandIn
from pytest_cowork._results.directory import RunDirectory
from pytest_cowork._results.record import Record
from pytest_cowork._results.reports import blank_record
from pytest_cowork._runner import Parts, run_episode
from pytest_cowork._settings import Settings
from pytest_cowork._stage import fresh_workspace
from pytest_cowork._task import Plan, Task
from pytest_cowork._toolbox import Toolbox

Nodes = Mapping[tuple[Task, str], pytest.Item]
"""A test of each task in each language. It knows which conftest.py files apply."""


class Host:
    """Builds what the fixtures would, and records what the controller would."""

    def __init__(
        self, nodes: Nodes, settings: Settings, pool: Pool, scratch: Path, run: RunDirectory | None
    ) -> None:
        self._nodes, self._settings, self._run = nodes, settings, run
        self._pool, self._scratch = pool, scratch
        self._lock = threading.Lock()
        self._notices: set[str] = set()
        self._worlds: dict[tuple[Task, str], Blueprint] = {
            (task, lang): world_of(task, lang, settings, node.ihook)
            for (task, lang), node in nodes.items()
        }

    def warm(self) -> None:
        """Build each world and start its server, so that no session waits for another's."""
        for world in {world.key: world for world in self._worlds.values()}.values():
            with self._pool.clone(world):
                pass

    def play(self, plan: Plan, agent: StandIn) -> Record:
        """Never raises, since a client is waiting for the record."""
        identity = Identity(plan.task.name, plan.lang, plan.variant, plan.trial)
        try:
            record = self._episode(plan, agent)
        except BaseException as error:  # noqa: BLE001 - even `pytest.skip` ends only this episode.
            record = blank_record(identity, "harness", trace(error))
        with self._lock:
            _log(f"{identity.task}[{identity.label}]: {_verdict(record)}")
            if record.notice and record.notice not in self._notices:
                self._notices.add(record.notice)
                _log(record.notice)
            try:
                self._keep(record, self._nodes[plan.task, plan.lang].config)
            except BaseException as error:  # noqa: BLE001 - the verdict stands without its copy.
                _log(f"The episode could not be recorded: {trace(error)}")
        return record

    def finish(self) -> None:
        with self._lock:
            if self._run and self._run.written:
                self._run.finish()
                _log(f"Saved in {self._run.shown}")

    def _episode(self, plan: Plan, agent: StandIn) -> Record:
        node = self._nodes[plan.task, plan.lang]
        with (
            self._pool.clone(self._worlds[plan.task, plan.lang]) as database,
            fresh_workspace(self._scratch) as workspace,
            Toolbox(database, workspace, added_servers(node)) as toolbox,
        ):
            parts = Parts(agent, database, workspace, toolbox)
            return run_episode(plan, parts, self._settings, node.ihook)

    def _keep(self, record: Record, config: pytest.Config) -> None:
        if self._run:
            self._run.add(record)
        config.hook.pytest_cowork_episode_finish(result=record.line(), config=config)


@contextmanager
def hosting(nodes: Nodes, settings: Settings, out: Path | None) -> Iterator[Host]:
    with ExitStack() as stack:
        scratch = stack.enter_context(Scratch()).path
        # An episode makes the run's folder, so as to hide it. An unwanted one is temporary.
        settings = settings._replace(agent="ors", out=out or scratch / "run", resume=False)
        run = stack.enter_context(closing(RunDirectory(settings, {}))) if out else None
        host = Host(nodes, settings, stack.enter_context(Pool(settings.db)), scratch, run)
        stack.callback(host.finish)
        host.warm()
        yield host


def _verdict(record: Record) -> str:
    if record.score is None:
        return record.message
    return f"{record.status}, score {record.score:g} ({record.stop_reason})"


def _log(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
