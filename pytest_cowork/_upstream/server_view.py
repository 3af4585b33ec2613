"""What a checkout's own servers see of it: their code, and of the task only the sender of mail."""

import shutil
import sys
from collections.abc import Collection
from pathlib import Path

from cowork_servers._sandbox import Mount
from pytest_cowork._task import Task
from pytest_cowork._upstream.declarations import Program

TASK_DIR = Path("/task")

_TOO_LARGE_TO_COPY = (".git", ".venv", "node_modules")


def mounts_for(task: Task, folder: Path, programs: Collection[Program]) -> list[Mount]:
    """Code is at the path where it was built, which its environment names. `folder` is ours."""
    assert task.checkout is not None
    (task_dir := folder / "task").mkdir()
    if (sender := task.path / "email_config.json").is_file():
        shutil.copyfile(sender, task_dir / sender.name)
    code = task.checkout / "local_servers"
    in_sight = set(map(Path, ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix)))
    prefixes = {prefix for each in programs for prefix in each.runtime} - in_sight
    parts = [p / part for p in prefixes if code not in p.parents for part in ("bin", "lib")]
    shown = [path for path in (*parts, code) if path.is_dir() and path not in task.path.parents]
    mounts = [Mount(task_dir, TASK_DIR), *(Mount(path, path) for path in sorted(shown))]
    for home in {home for each in programs for home in each.homes if not home.is_symlink()}:
        mounts += _throw_away(home, folder / "servers" / home.name)
    return mounts


def _throw_away(home: Path, copy: Path) -> list[Mount]:
    """Some servers do not start unless they can write a log beside their code."""
    mounts = [Mount(copy, home, writable=True)]

    def mounted(parent: str, names: list[str]) -> list[str]:
        large = [Path(parent, name) for name in _TOO_LARGE_TO_COPY if name in names]
        large = [path for path in large if path.is_dir()]
        mounts.extend(Mount(path, path) for path in large)
        return [path.name for path in large]

    shutil.copytree(home, copy, symlinks=True, ignore=mounted, copy_function=shutil.copyfile)
    for path in (copy, *copy.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755)
    return mounts
