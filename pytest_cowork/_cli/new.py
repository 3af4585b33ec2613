"""Start a task from a small one that certifies as it stands.

It is written below tasks/, in English and Russian. Nothing that is there is ever replaced.
"""

import argparse
import json
import re
import shutil
import tempfile
from pathlib import Path

from pytest_cowork._errors import SetupError, TaskError
from pytest_cowork._folders import CONFIG, find_tasks, is_task
from pytest_cowork._task import FORMAT, Task, pack

_TASKS = Path("tasks")
_TEMPLATE = Path(__file__).parents[1] / "_templates" / "task"
# The template is kept flat, or pytest would collect it as a task.
_PLACES = {
    "task.md": "docs/task.md",
    "task.ru.md": "docs/task.ru.md",
    "prepare.py": "preprocess/main.py",
    "expect.py": "evaluation/main.py",
    "solve.py": "solution/main.py",
}
_PART = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
# Folders that pytest does not enter, and names that it acts on in a test module.
_RESERVED = re.compile(
    r"build|dist|venv|node_modules|pytestmark|pytest_\w+|(setup|teardown)_(module|function)"
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="[DOMAIN/]NAME", help="such as finance/taxi-fares")


def run(options: argparse.Namespace) -> int:
    from pytest_cowork._certify.likeness import twins

    parts = _parts(options.name)
    place = _TASKS.joinpath(*parts)
    _require_free(place)
    others = [Task(folder, (), (), ()) for folder in find_tasks(_TASKS)]
    _write(place, tags=parts[:-1])
    print(f"Wrote {place}. Make it your own: the prompts in docs/, then each main.py.")
    for _, likeness in list(twins([Task.load(place)], others))[:1]:
        print(f"For now {likeness}, and neither certifies until they differ.")
    print(f"Next: pytest {place} --agent=oracle\n      cowork certify {place}")
    return 0


def _parts(name: str) -> list[str]:
    parts = name.removeprefix(f"{_TASKS}/").removesuffix("/").split("/")
    if len(parts) > 2 or not all(map(_PART.fullmatch, parts)):
        raise SetupError(
            f"{name!r} is not NAME or DOMAIN/NAME, such as finance/taxi-fares. Each has up to 64 "
            "lower-case Latin letters, digits, '-' and '_', and begins with a letter or a digit."
        )
    if reserved := next(filter(_RESERVED.fullmatch, parts), None):
        raise SetupError(f"pytest gives {reserved!r} a meaning of its own. Choose another name.")
    return parts


def _require_free(place: Path) -> None:
    """The pack counts even if it is not in the project, since `cowork init` may yet bring it."""
    if place.exists() or place.is_symlink():
        raise SetupError(f"{place} is already there. Choose another name.")
    for root, whose in ((_TASKS, "The project"), (pack(), "The task pack")):
        there = root / place.relative_to(_TASKS)
        if there.exists() or place.name in (task.name for task in find_tasks(root)):
            raise SetupError(f"{whose} already uses the name {place.name}. Choose another.")
        if is_task(there.parent):
            raise SetupError(
                f"{place.parent} is a task, and cannot hold one. Choose another domain."
            )


def _write(place: Path, tags: list[str]) -> None:
    """The task appears whole or not at all."""
    config = {
        "format": FORMAT,
        "needed_mcp_servers": ["emails", "filesystem"],
        "needed_local_tools": ["python_execute", "claim_done"],
        "tags": tags,
    }
    entries = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in config.items())
    _TASKS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=_TASKS) as scratch:
        draft = Path(scratch, place.name)
        for source, target in _PLACES.items():
            (draft / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_TEMPLATE / source, draft / target)
        (draft / CONFIG).write_text(f"{{\n{entries}\n}}\n", encoding="utf-8")
        try:
            Task.load(draft)
        except TaskError as error:
            raise SetupError(f"The domain becomes the task's tag. {error}") from None
        place.parent.mkdir(exist_ok=True)
        draft.rename(place)
