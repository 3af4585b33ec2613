"""Where things lie in a checkout. Every pytest run imports this, so it imports little."""

import os
import re
from pathlib import Path

POOL = Path("tasks", "finalpool")

_OUR_EVALUATION = rb"(?m)^(?:def expect\(|expect *=|from .* import .*\bexpect\b)"
_CYRILLIC = "(?i)[а-яё]"


def is_checkout(folder: Path) -> bool:
    return os.path.isdir(folder / POOL)  # noqa: PTH112 - never raises.


def checkout_around(path: Path) -> Path | None:
    return next(filter(is_checkout, (path, *path.parents)), None)


def checkout_of(task: Path) -> Path:
    """A task that was copied out of its checkout stands for one itself."""
    group = task.resolve().parent
    inside = group.parent.name == "tasks" and is_checkout(group.parent.parent)
    return group.parent.parent if inside else task.resolve()


def is_beside_the_tasks(path: Path) -> bool:
    """Whether this is one of a checkout's own programs, tests or withdrawn tasks."""
    folder = path.parent
    if is_checkout(folder):
        # A project that has copied the pool among its own tasks keeps its tests.
        return path.name != POOL.parts[0] and (folder / "local_servers").is_dir()
    if folder.name == POOL.parts[0] and (folder.parent / "local_servers").is_dir():
        return is_checkout(folder.parent) and path.name != POOL.name
    return False


def is_meant_as_ours(task: Path) -> bool:
    """Whether a folder without a format has what only our own tasks have."""
    evaluation = task / "evaluation" / "main.py"
    if (task / "solution" / "main.py").is_file():
        return True
    return evaluation.is_file() and bool(re.search(_OUR_EVALUATION, evaluation.read_bytes()))


def language_of(task: Path) -> str:
    """That of its only prompt. A Russian one has many Latin names, but not four in five letters."""
    prompt = task / "docs" / "task.md"
    text = prompt.read_text(encoding="utf-8", errors="replace") if prompt.is_file() else ""
    return "ru" if len(re.findall(_CYRILLIC, text)) * 5 > sum(map(str.isalpha, text)) else "en"
