"""Grading of what real tools did to a real database."""

import pytest

from cowork_db import ChangeLog
from cowork_world import blueprint
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._scene import Scene
from pytest_cowork._stage import make_key
from pytest_cowork._task import Plan, Task
from pytest_cowork._toolbox import Toolbox


class Desk:
    """Set `scene` up, call `expect`, act through `call` and `scene.write`, then `grade`."""

    def __init__(self, database, workspace, toolbox):
        self.database, self.workspace, self._toolbox = database, workspace, toolbox
        self.scene = Scene(Plan(Task(workspace, (), (), ())), database, workspace)

    def expect(self, *checks, prompt=""):
        self._log = ChangeLog(self.database)
        self._key = make_key(list(checks), self.scene, prompt)

    def call(self, server, tool, /, **arguments):
        result = self._toolbox.call(server, tool, **arguments)
        assert not result.is_error, result.text
        return result

    def send(self, to="ann@x.example", subject="Report", body="", **more):
        return self.call("emails", "send_email", to=to, subject=subject, body=body, **more).json()

    def grade(self, reply=None):
        return self._key.grade(Answer(OnDisk(self.scene._files), self._log.read(), reply))


@pytest.fixture
def desk(cowork_database, cowork_workspace, cowork_mcp):
    return Desk(cowork_database, cowork_workspace, cowork_mcp)


@pytest.fixture(scope="session")
def untouched_database(_cowork_pool):
    with _cowork_pool.clone(blueprint("en")) as database:
        yield database


@pytest.fixture
def paper(untouched_database, cowork_workspace):
    """A desk for tests of files alone, which can share one database."""
    with Toolbox(untouched_database, cowork_workspace, {}) as toolbox:
        yield Desk(untouched_database, cowork_workspace, toolbox)
