"""What of this machine an agent must not see, and whether anything here can keep it out."""

import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import cowork_world
from cowork_servers._sandbox import REMEDY, available
from pytest_cowork._errors import SetupError
from pytest_cowork._folders import is_run, is_task
from pytest_cowork._settings import Settings
from pytest_cowork._task import LOG, Task, pack

_BESIDE_TASKS = {"conftest.py", "__init__.py", "__pycache__", "README.md", ".DS_Store"}
_NEVER_SEARCHED = {"node_modules", "site-packages", "__pycache__"}


def sandbox_for(agent: object, settings: Settings) -> str:
    """The backend's name, for run.json. An agent that may run any code is refused without one."""
    backend = None if settings.sandbox == "none" else available()
    if settings.sandbox != "none" and not backend and getattr(agent, "_untrusted", False):
        raise SetupError(f"This agent can run code, which must be contained. {REMEDY}")
    return backend or "none"


def hidden_paths(task: Task, settings: Settings) -> list[Path]:
    """The project's tasks, runs and keys, this run and its baseline, the pack, and git's copies."""
    out = settings.out or settings.runs
    # The controller may not have made it yet, and only what exists can be hidden.
    with suppress(OSError):
        out.mkdir(parents=True, exist_ok=True)
    tasks = {*_in_project(settings.root), _collection(task.path, settings.root), pack()}
    paths = {
        out,
        *filter(None, [settings.baseline, settings.alone]),
        settings.root / ".env",
        *tasks,
        *filter(None, [task.checkout, settings.dump]),
        *_history(task),
        *(path for folder in tasks for path in _repository(folder.parent)),
    }
    real = {path.resolve() for path in paths if path.exists()}
    return sorted(path for path in real if real.isdisjoint(path.parents))


def _history(task: Task) -> list[Path]:
    """The firm's log, the code that could simulate it again, and git's copies of both."""
    if not task.world:
        return []
    places = [Path(cowork_world.__file__).parent]
    places += [task.recorded, (task.recorded / LOG).resolve()] if task.recorded else []
    return [*places, *(path for place in places for path in _repository(place.parent))]


@cache
def _in_project(root: Path) -> frozenset[Path]:
    found = set()
    for folder, inner, files in os.walk(root):
        if is_task(Path(folder)) or is_run(Path(folder)):
            found.add(_collection(Path(folder), root))
            inner.clear()
        skipped = "pyvenv.cfg" in files
        inner[:] = [n for n in inner if not (skipped or n.startswith(".") or n in _NEVER_SEARCHED)]
    return frozenset(found)


def _collection(folder: Path, root: Path) -> Path:
    """The highest folder that holds this task or run, and nothing that an agent could need."""
    while folder.parent not in (root, *root.parents) and _holds_only_tasks(folder.parent):
        folder = folder.parent
    return folder


@cache
def _holds_only_tasks(folder: Path) -> bool:
    if is_task(folder) or is_run(folder):
        return True
    try:
        inner = [path for path in folder.iterdir() if path.name not in _BESIDE_TASKS]
    except OSError:
        return False
    return all(not path.is_symlink() and _holds_only_tasks(path) for path in inner)


@cache
def _repository(folder: Path) -> Iterable[Path]:
    """Every `.git` above the folder, and where it points if it is a worktree's or a submodule's."""
    found = [place / ".git" for place in (folder, *folder.parents) if (place / ".git").exists()]
    for pointer in [path for path in found if path.is_file()]:
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "rev-parse", "--git-common-dir"]
            common = subprocess.check_output(command, cwd=pointer.parent, text=True).strip()
            found.append(pointer.parent / common)
    return found
