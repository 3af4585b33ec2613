"""Everything that happens before the agent starts: input files, `prepare`, prompts and the key."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from cowork_db import Change, ChangeLog, Database, supposing
from cowork_servers._kit import Workspace
from pytest_cowork._colleagues.attribution import split
from pytest_cowork._colleagues.cast import Cast
from pytest_cowork._colleagues.doings import Doings
from pytest_cowork._extensions import OutsideState
from pytest_cowork._grading.answer import Answer, InMemory, OnDisk
from pytest_cowork._grading.check import Check
from pytest_cowork._grading.evidence import Start
from pytest_cowork._grading.findings import Verdict
from pytest_cowork._grading.key import Key, as_checks
from pytest_cowork._prompts import render
from pytest_cowork._results.answers import saved_answer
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
        self.cast = Cast.of(plan.task, scene)
        scene._cast = self.cast.turn_names
        self.prompts = render(plan.task, scene)
        checks = self._expect()
        scene._sealed = True
        self.planted = preparation.read()
        self._log = ChangeLog(database)
        self._outside = OutsideState(hooks, database)
        prompt = f"{self.prompts.system}\n{self.prompts.task}"
        self.key = make_key(checks, scene, prompt, self.cast.addresses)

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

    def grade_saved(self, folder: Path) -> Verdict:
        key, answer = self.set_apart(saved_answer(folder), Doings.load(folder))
        return key.grade(answer)

    def set_apart(self, answer: Answer, doings: Doings) -> tuple[Key, Answer]:
        """The agent's own part of an answer, and the key to it.

        That is the key of a world in which the colleagues had done their part before it began.
        """
        theirs, mine = split(answer.log) if self.cast.colleagues else ([], answer.log)
        answer = replace(answer, log=mine, undone=doings.undone)
        if not (theirs or doings.turns or doings.files):
            return self.key, answer
        files = {**self.key.start.files, **doings.files}
        self.scene._turns = [*doings.turns]
        with supposing(self.scene._database, self._log.read(), theirs), self.scene._open():
            checks = _surveyed(self._expect(), self.scene)
            present = {name: data for name, data in files.items() if data is not None}
            start = replace(self.key.start, files=present, folders=_folders(self.scene))
        return Key(checks, start, may_pass_idle=True), answer

    def _expect(self) -> object:
        expect = self.plan.task.function("evaluation", "expect")
        assert expect is not None
        return expect(self.scene)


def make_key(checks: object, scene: Scene, prompt: str, colleagues: Sequence[str] = ()) -> Key:
    start = Start(
        now=scene.now,
        prompt=prompt,
        files=InMemory.copy_of(OnDisk(scene._files)),
        owner=scene.owner,
        folders=_folders(scene),
        colleagues=frozenset(colleagues),
    )
    return Key(_surveyed(checks, scene), start)


def _surveyed(given: object, scene: Scene) -> list[Check]:
    checks = as_checks(given)
    for check in checks:
        check._survey(scene._database)
    return checks


def _folders(scene: Scene) -> dict[int, str]:
    folders = scene._database.query("SELECT id, name FROM email.folders")
    return {folder["id"]: folder["name"] for folder in folders}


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
