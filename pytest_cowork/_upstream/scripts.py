"""A task's preprocess and evaluator, run as upstream runs them but in an enclosure."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cowork_db import Database, Scratch
from cowork_servers._sandbox import Enclosure, Mount, Outcome, enclosure
from pytest_cowork._errors import Fault
from pytest_cowork._task import Task
from pytest_cowork._upstream.copying import mirror, require_whole
from pytest_cowork._upstream.layout import POOL
from pytest_cowork._upstream.login import Login
from pytest_cowork._upstream.relay import LOGIN, PORT, relaying

SECONDS = 300
OUTPUT_BYTES = 64 * 2**10

_ROOT = Path("/checkout")
# All of a checkout that scripts read, besides their own task. The rest may hold keys.
_SHARED = ("db", "scripts", "local_servers", "utils")
_VARIABLES = {
    **{f"PG{name}": value for name, value in LOGIN.items()},
    "PG_HOST": LOGIN["HOST"],
    "LOCAL_SERVERS_PATH": str(_ROOT / "local_servers"),
    "PYTHON_BIN": sys.executable,
}


@dataclass(frozen=True)
class Scripts:
    """They never see the agent's folder: at its path they find `_copy`."""

    site: Enclosure
    _task: Task
    _workspace: Path
    _launched: datetime
    _database: Database
    _login: Login
    _outages: list[str]
    _root: Path
    _copy: Path

    def preprocess(self) -> None:
        """Run it on the workspace as it is, and leave there what it makes."""
        if not (self._task.path / "preprocess" / "main.py").is_file():
            return
        mirror(self._workspace, self._copy)
        outcome = self._run("preprocess")
        if outcome.exit_code != 0:
            raise Fault("preprocess", _ended("preprocess", outcome))
        require_whole(mirror(self._copy, self._workspace))
        self.site.publish()

    def evaluate(self, workspace: Path) -> Outcome:
        """Run the evaluator on the files of any folder, and on the database as it is now."""
        mirror(workspace, self._copy)
        self._login.grant()
        (self._root / "res_log.json").write_text(json.dumps({"status": "success", "messages": []}))
        truth = POOL / self._task.name / "groundtruth_workspace"
        outcome = self._run(
            "evaluation",
            *("--res_log_file", str(_ROOT / "res_log.json")),
            # Upstream passes this word too where there is no such folder.
            *("--groundtruth_workspace", str(truth if (self._root / truth).exists() else None)),
        )
        if outcome.exit_code is None or outcome.exit_code < 0:
            raise Fault("grader", _ended("evaluation", outcome))
        return outcome

    def _run(self, folder: str, *arguments: str) -> Outcome:
        module = ".".join([*POOL.parts, self._task.name, folder, "main"])
        command = [sys.executable, "-m", module, "--agent_workspace", str(self._workspace)]
        command += ["--launch_time", f"{self._launched:%Y-%m-%d %H:%M:%S}", *arguments]
        outcome = self.site.run(command, _ROOT, SECONDS, OUTPUT_BYTES)
        if self._outages:
            raise Fault("database", self._outages[0])
        self._database.query("SELECT")
        output = outcome.output.replace(f"{_ROOT / POOL / self._task.name}/", f"{self._task.path}/")
        return replace(outcome, output=output)


@contextmanager
def scripts(
    task: Task, database: Database, workspace: Path, launched: datetime
) -> Iterator[Scripts]:
    """Whatever they start lasts until the block is left."""
    assert task.checkout is not None
    with ExitStack() as stack:
        folder = stack.enter_context(Scratch()).path
        root, copy = folder / "checkout", folder / "workspace"
        copy.mkdir()
        _copy_task(task.path, root / POOL / task.name)
        shared = [name for name in _SHARED if (task.checkout / name).is_dir()]
        mounts = [Mount(root, _ROOT, writable=True), Mount(copy, workspace, writable=True)]
        mounts += [Mount(task.checkout / name, _ROOT / name) for name in shared]
        variables = _VARIABLES | {"TZ": str(launched.tzinfo)}
        site = stack.enter_context(enclosure(folder, mounts, variables))
        login = Login(database)
        outages = stack.enter_context(relaying(site.listen(PORT), login))
        yield Scripts(site, task, workspace, launched, database, login, outages, root, copy)


def _copy_task(source: Path, target: Path) -> None:
    """The copy can be written even where the checkout cannot."""
    shutil.copytree(source, target, copy_function=shutil.copyfile, ignore_dangling_symlinks=True)
    for folder in (target, *filter(Path.is_dir, target.rglob("*"))):
        folder.chmod(0o755)


def _ended(folder: str, outcome: Outcome) -> str:
    if (code := outcome.exit_code) is None:
        how = f"was stopped after {SECONDS} s"
    else:
        how = f"was killed by signal {-code}" if code < 0 else f"exited with {code}"
    return f"{folder}/main.py {how}.\n{outcome.output}".strip()
