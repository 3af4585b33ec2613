"""Everything that happens before the agent starts: input files, `prepare`, prompts and the key."""

import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cowork_db import Change, ChangeLog, Database
from cowork_servers._kit import Workspace
from pytest_cowork._extensions import OutsideState
from pytest_cowork._grading.evidence import Start
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._grading.key import Key
from pytest_cowork._prompts import render
from pytest_cowork._scene import Scene
from pytest_cowork._task import Plan, files_below


class Stage:
    """A scene that is set, with the key to what must come of it."""

    def __init__(self, plan: Plan, database: Database, workspace: Path, hooks: Any) -> None:
        hooks.pytest_cowork_reset(database=database, workspace=workspace)
        self.plan = plan
        self.files = Workspace(workspace)
        self.scene = scene = Scene(plan, database, self.files.root)
        for name in ("initial_workspace", f"initial_workspace.{plan.lang}"):
            for path in files_below(folder := plan.task.path / name):
                self.files.write(path.relative_to(folder), path.read_bytes())
        if prepare := plan.task.function("preprocess", "prepare"):
            prepare(scene)
        self.prompts = render(plan.task, scene)
        expect = plan.task.function("evaluation", "expect")
        assert expect is not None
        checks = expect(scene)
        self._log = ChangeLog(database)
        self._outside = OutsideState(hooks, database)
        self.key = make_key(checks, scene, f"{self.prompts.system}\n{self.prompts.task}")

    def changes(self) -> list[Change]:
        return self._log.read() + self._outside.changes()

    def grade(self, changes: list[Change], reply: str | None) -> Verdict:
        return self.key.grade(self.files, changes, reply)


def make_key(checks: object, scene: Scene, prompt: str) -> Key:
    files = scene._files
    inputs = (name for name, status in files.walk() if stat.S_ISREG(status.st_mode))
    start = Start(
        now=scene.now,
        prompt=prompt,
        files={name: files.read(name) for name in inputs},
        owner=scene.owner,
        folders={row["id"]: row["name"] for row in scene.query("TABLE email.folders")},
    )
    return Key(checks, start, files)


@contextmanager
def fresh_workspace(scratch: Path) -> Iterator[Path]:
    """A folder in one of its own, so that what an episode puts beside it goes away with it."""
    home = Path(tempfile.mkdtemp(prefix="", dir=scratch))
    (home / "workspace").mkdir()
    try:
        yield home / "workspace"
    finally:
        # What the agent has made unremovable goes with the scratch folder.
        shutil.rmtree(home, ignore_errors=True)
