"""A task's certificate.json: what was certified, so that a stale one is noticed."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import cowork_servers
from pytest_cowork._errors import SetupError
from pytest_cowork._extensions import our_world_of
from pytest_cowork._results.folder import FORMAT, encode
from pytest_cowork._results.stored import read_document
from pytest_cowork._task import Task, files_below

NAME = "certificate.json"

_PLUGIN = Path(__file__).parents[1]
_GRADER = (
    *("_grading", "_certify", "_stage.py", "_prompts.py", "_desk.py"),
    *("_scene.py", "_planting.py", "_layouts.py", "_typesetting.py", "_input_decks.py"),
)


def hashes(task: Task, hooks: Any) -> dict[str, str]:
    """Of the task with its solution and rulings, the world, and the code that grades it."""
    own = [path for path in files_below(task.path) if path != task.path / NAME]
    code = [*(_PLUGIN / name for name in _GRADER), *cowork_servers.sources(task.servers)]
    code += [_PLUGIN / "_colleagues"] if task.has_colleagues else []
    code += [_PLUGIN / "_firm"] if task.world else []
    return {
        "task": _digest(f"{path.relative_to(task.path)} {_file(path)}" for path in own),
        "world": _digest(our_world_of(task, lang, hooks).inputs for lang in ("en", "ru")),
        "grader": _digest(map(_code, code)),
    }


def staleness(task: Task, current: Mapping[str, str]) -> list[str]:
    """Which hashes differ from the certificate's. Without a readable one, all do."""
    try:
        certified = read_document(task.path / NAME).get("hashes", {})
    except SetupError:
        certified = {}
    return [name for name, digest in current.items() if certified.get(name) != digest]


def counts(task: Task) -> Mapping[str, int]:
    found: Mapping[str, int] = read_document(task.path / NAME)["counts"]
    return found


def issue(task: Task, current: Mapping[str, str], findings: Mapping[str, object]) -> None:
    """It holds no time, so that certifying again changes no file."""
    document = {"format": FORMAT, "hashes": current, **findings}
    (task.path / NAME).write_bytes(encode(document, indent=2))


def revoke(task: Task) -> None:
    (task.path / NAME).unlink(missing_ok=True)


@cache
def _code(path: Path) -> str:
    return _digest(map(_file, files_below(path) if path.is_dir() else [path]))


def _file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
