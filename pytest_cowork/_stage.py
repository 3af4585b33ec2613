"""Everything that happens before the agent starts: input files, `prepare`, prompts and the key."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cowork_db import Change, ChangeLog, Database
from cowork_servers._kit import Workspace
from pytest_cowork._extensions import OutsideState
from pytest_cowork._grading.answer import Answer, InMemory, OnDisk
from pytest_cowork._grading.evidence import Start
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._grading.key import Key, as_checks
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
        preparation = ChangeLog(database)
        for name in ("initial_workspace", f"initial_workspace.{plan.lang}"):
            for path in files_below(folder := plan.task.path / name):
                self.files.write(path.relative_to(folder), path.read_bytes())
        if prepare := plan.task.function("preprocess", "prepare"):
            prepare(scene)
        self.prompts = render(plan.task, scene)
        expect = plan.task.function("evaluation", "expect")
        assert expect is not None
        checks = expect(scene)
        scene._sealed = True
        self.planted = preparation.read()
        self._log = ChangeLog(database)
        self._outside = OutsideState(hooks, database)
        self.key = make_key(checks, scene, f"{self.prompts.system}\n{self.prompts.task}")

    def digest(self) -> str:
        """A hash of what the agent was given beyond the world: prompts, files and planted rows."""
        start = self.key.start
        # Sorted, because a statement changes its rows in whatever order its plan has.
        given = [start.prompt.replace(str(self.files.root), ""), *sorted(map(repr, self.planted))]
        given += [
            f"{name} {hashlib.sha256(data).hexdigest()}" for name, data in start.files.items()
        ]
        return hashlib.sha256("\0".join(given).encode()).hexdigest()[:16]

    def changes(self) -> list[Change]:
        return self._log.read() + self._outside.changes()

    def grade(self, changes: list[Change], reply: str | None) -> Verdict:
        return self.key.grade(Answer(OnDisk(self.files), changes, reply))


def make_key(checks: object, scene: Scene, prompt: str) -> Key:
    for check in as_checks(checks):
        check._survey(scene._database)
    folders = scene._database.query("SELECT id, name FROM email.folders")
    start = Start(
        now=scene.now,
        prompt=prompt,
        files=InMemory.copy_of(OnDisk(scene._files)),
        owner=scene.owner,
        folders={folder["id"]: folder["name"] for folder in folders},
    )
    return Key(checks, start)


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
