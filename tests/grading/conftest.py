"""Grading of what real tools did to a real database."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cowork_db import ChangeLog
from pytest_cowork._grading.answer import Answer, OnDisk
from pytest_cowork._scene import Scene
from pytest_cowork._stage import make_key
from pytest_cowork._task import Plan, Task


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
        return self._verdict(self._log.read(), reply)

    def _verdict(self, log, reply):
        """The verdict, which must be well formed whatever it is."""
        verdict = self._key.grade(Answer(OnDisk(self.scene._files), log, reply))
        for name, judgement in verdict.checks:
            assert isinstance(name, str)
            assert 0 <= judgement.score < 1 if judgement.findings else judgement.score == 1
            for finding in judgement.findings:
                assert all(isinstance(part, str) and part for part in vars(finding).values())
        return verdict


@pytest.fixture
def desk(cowork_database, cowork_workspace, cowork_mcp):
    return Desk(cowork_database, cowork_workspace, cowork_mcp)


class NoDatabase:
    """As much of the world as a scene asks for when it is made."""

    now = datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Europe/Moscow"))

    def query(self, statement, parameters=()):
        return [{"email": "me@x.example", "id": 1, "name": "INBOX", "at": "s.t"}]


class Paper(Desk):
    """A desk without a database or tools. `grade` is told what changed."""

    def expect(self, *checks, prompt=""):
        self._key = make_key(list(checks), self.scene, prompt)

    def grade(self, reply=None, log=()):
        return self._verdict(log, reply)


@pytest.fixture
def paper(tmp_path):
    (workspace := tmp_path / "workspace").mkdir()
    return Paper(NoDatabase(), workspace, None)
