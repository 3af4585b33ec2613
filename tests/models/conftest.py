"""An episode of the model agent with real servers and the real driver, but no pytest run."""

import os
from dataclasses import dataclass

import pytest

from pytest_cowork._agents.driver import drive
from pytest_cowork._agents.model import model_agent
from pytest_cowork._episode import Ending, Episode
from pytest_cowork._prompts import Prompts
from pytest_cowork._settings import Settings
from pytest_cowork._task import Plan, Task
from pytest_cowork._toolbox import Toolbox

from .scripted import DIALECTS, KEY, Scripted


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MODEL_") or "API_KEY" in name]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _short_backoff(monkeypatch):
    monkeypatch.setattr("pytest_cowork._agents.model.client._FIRST_WAIT", 0.002)


@pytest.fixture
def server():
    with Scripted() as server:
        yield server


@pytest.fixture(scope="session")
def database(_cowork_pool):
    """One for all, since no tool here touches it."""
    from cowork_world import blueprint

    with _cowork_pool.clone(blueprint("en")) as database:
        yield database


@dataclass
class Played:
    episode: Episode
    ending: Ending

    @property
    def outcome(self):
        """The reply of an episode that must have ended well."""
        assert self.ending.stop_reason == "done", self.ending
        return self.ending.reply

    def events(self, kind):
        return [event for event in self.episode._events if event["type"] == kind]

    def notes(self, topic):
        return [note for note in self.events("note") if note["topic"] == topic]

    def calls(self):
        return [(call["server"], call["tool"]) for call in self.events("tool_call")]


@pytest.fixture
def play(server, database, tmp_path, monkeypatch):
    """`play(*script)`. Further keywords are settings of the run, or else keys of the profile."""
    monkeypatch.setenv("TEST_KEY", KEY)
    (tmp_path / "workspace").mkdir()

    def play(*script, dialect="compatible", servers=("filesystem",), own=None, local=(), **options):
        server.script[:] = script
        chosen = {name: options.pop(name) for name in options.keys() & Settings._fields}
        settings = Settings(tmp_path, **{"timeout": 60} | chosen)
        provider, model, path = DIALECTS[dialect]
        profile = {"provider": provider, "model": model, "url": server.url + path}
        agent = model_agent("test", profile | {"key_env": "TEST_KEY"} | options, settings)
        plan = Plan(Task(tmp_path, tuple(servers), (), ()))
        with Toolbox(database, tmp_path / "workspace", {}) as toolbox:
            for name, attached in (own or {}).items():
                toolbox.add(name, attached)
            prompts = Prompts("Do the job.", "You are an assistant.", {})
            local = {*local, *agent._local_tools}
            episode = Episode(plan, prompts, toolbox, settings, local, lambda *_: None)
            toolbox._open(episode._servers, local)
            return Played(episode, drive(agent, episode, settings.timeout))

    return play
