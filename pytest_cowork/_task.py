"""A task directory: its configuration, prompts and code."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from cowork_servers import FIRM_SERVERS, LOCAL_TOOLS, NOT_IN_FIRM
from pytest_cowork._errors import TaskError
from pytest_cowork._folders import CONFIG
from pytest_cowork._upstream import layout

FORMAT = 1
FIRM = "firm"
UPSTREAM = "upstream"
LOG = "world.jsonl"

_LISTS = ("needed_mcp_servers", "needed_local_tools", "tags", "distractors", "ungraded", "harm")
_SEEN_OR_GRADED = ("docs", "initial_workspace", "preprocess", "evaluation", "colleagues")
_LOADING = threading.RLock()
_NAME = re.compile(r"\w[\w.-]*")
_TAG = re.compile(r"[^\W_][\w-]*")
# pytest and its common plugins act on marks of these names.
_RESERVED_TAGS = {
    "skip",
    "skipif",
    "xfail",
    "parametrize",
    "usefixtures",
    "filterwarnings",
    "timeout",
}


@dataclass(frozen=True)
class Task:
    path: Path
    servers: tuple[str, ...]
    local_tools: tuple[str, ...]
    tags: tuple[str, ...]
    distractors: tuple[str, ...] = ()
    """Servers that are listed but not needed."""
    ungraded: tuple[str, ...] = ()
    """Patterns of the places in an answer that are free prose or scratch work."""
    harm: tuple[str, ...] = ()
    """What the naive agent must leave behind when colleagues act too."""
    checkout: Path | None = None
    """Set for an upstream task, whose scripts run as programs."""
    language: str | None = None
    """The only one that an upstream task has."""
    world: str | None = None
    """`firm`, or the path of a recorded one as it is written. None for the ordinary world."""
    max_steps: int | None = None
    """Its own limit, for a user who sets none."""

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def recorded(self) -> Path | None:
        """The folder that `cowork simulate` made its world in."""
        return (self.path / self.world).resolve() if self.world and self.world != FIRM else None

    @property
    def world_name(self) -> str | None:
        """What a run calls its world, wherever that lies. None for the ordinary one."""
        if not self.recorded:
            return UPSTREAM if self.checkout else self.world
        status = (log := self.recorded / LOG).stat()
        return f"{FIRM}-{_hash_of_log(log, status.st_size, status.st_mtime_ns)}"

    @classmethod
    def load(cls, path: Path, known_servers: Collection[str] | None = None) -> Task:
        """Read and check all that can be checked without running the task's code."""
        config = _read_config(path)
        lists: list[Any] = [tuple(dict.fromkeys(_strings(config, key))) for key in _LISTS]
        task = replace(cls(path, *lists), world=_world(config, path), max_steps=_max_steps(config))
        if "format" not in config:
            task = replace(
                task, checkout=layout.checkout_of(path), language=layout.language_of(path)
            )
        if not _NAME.fullmatch(task.name):
            raise TaskError("A task's folder is named with letters, digits, '-', '_' and '.' only.")
        if known_servers is not None:
            remedy = " A conftest.py can add its own with the hook pytest_cowork_servers."
            _require_known("server", task.servers, known_servers, remedy)
        _require_known("local tool", task.local_tools, LOCAL_TOOLS)
        for tag in task.tags:
            if not _TAG.fullmatch(tag) or tag in _RESERVED_TAGS:
                raise TaskError(f"The tag {tag!r} in {CONFIG} cannot be a pytest mark. Rename it.")
        if not any(path.glob("docs/task*.md")):
            raise TaskError("docs/task.md is missing. Write the prompt there.")
        if not (path / "evaluation" / "main.py").is_file():
            raise TaskError("evaluation/main.py is missing. Define expect(scene) there.")
        return task

    def require_data(self, own_servers: Collection[str]) -> None:
        """Each of our servers that it lists must find its tables in the task's world."""
        for server in (name for name in self.servers if name not in own_servers):
            if self.world and server in NOT_IN_FIRM:
                raise TaskError(
                    f'The firm has no data for the server {server!r}. Remove it, or "world", from '
                    f"{CONFIG}. It has data for emails, google_calendar, teamly, "
                    f"{', '.join(FIRM_SERVERS)}."
                )
            if not self.world and server in FIRM_SERVERS:
                add = "" if self.checkout else f'Add "world": "{FIRM}" to {CONFIG}, or '
                raise TaskError(
                    f"Only the firm has data for the server {server!r}. {add or 'You can '}"
                    "give a server of your own that name, with the hook pytest_cowork_servers."
                )

    @property
    def has_naive(self) -> bool:
        return not self.checkout and (self.path / "solution" / "naive.py").is_file()

    @property
    def has_colleagues(self) -> bool:
        return not self.checkout and (self.path / "colleagues" / "main.py").is_file()

    def document(self, stem: str, lang: str) -> Path:
        """Where docs/ keeps a text in a language: `task.md` in English, `task.ru.md` in Russian."""
        plain = lang == (self.language or "en")
        return self.path / "docs" / (f"{stem}.md" if plain else f"{stem}.{lang}.md")

    def function(self, folder: str, name: str, file: str = "main") -> Callable[..., Any] | None:
        """A function of `folder/file.py`, or None without that file.

        The file is run afresh each time, with those that it imports from its folder, so no state
        passes from one episode to the next.
        """
        if self.checkout:
            raise TaskError(
                f"{self.name} is an upstream task. It has no reference solution, and its scripts "
                "run only as programs. Give it another agent, such as --agent=noop."
            )
        source = self.path / folder / f"{file}.py"
        if not source.is_file():
            return None
        module = ModuleType(f"cowork_task_{hashlib.sha256(bytes(source)).hexdigest()[:12]}")
        module.__file__, module.__package__ = str(source), module.__name__
        module.__path__ = [str(source.parent)]
        with _LOADING:
            for sibling in source.parent.glob("*.py"):
                sys.modules.pop(f"{module.__name__}.{sibling.stem}", None)
            sys.modules[module.__name__] = module
            exec(_compiled(source, source.read_bytes()), vars(module))
        function: Callable[..., Any] | None = getattr(module, name, None)
        if not callable(function):
            raise TaskError(f"{folder}/{file}.py must define {name}().")
        return function

    def digest(self) -> str:
        """A hash of all that an agent is given or graded by. Tags and the solution are neither."""
        digest = hashlib.sha256(repr([self.servers, self.local_tools]).encode())
        if self.world or self.max_steps:
            digest.update(repr([self.world_name, self.max_steps]).encode())
        for path in files_below(self.path):
            name = path.relative_to(self.path)
            if self.checkout or name.parts[0].startswith(_SEEN_OR_GRADED):
                content = path.read_bytes().replace(b"\r\n", b"\n")
                digest.update(b"%b\0%d\0%b" % (bytes(name), len(content), content))
        return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Plan:
    """Which episode of which task. Variants and trials are counted from 0."""

    task: Task
    lang: str = "en"
    variant: int = 0
    trial: int = 0


def pack() -> Path:
    """The tasks that ship with the package: inside it when installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "_pack" if (package / "_pack").is_dir() else package.parent / "tasks"


def files_below(folder: Path) -> list[Path]:
    """A task's files, without what Python and file managers leave among them."""
    litter = {"__pycache__", ".DS_Store", ".gitkeep"}
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in found if not litter & {*path.relative_to(folder).parts})


@lru_cache
def _compiled(source: Path, text: bytes) -> CodeType:
    return compile(text, source, "exec", dont_inherit=True)


def _read_config(path: Path) -> dict[str, Any]:
    example = f'{{"format": {FORMAT}, "needed_mcp_servers": ["emails"]}}'
    try:
        config = json.loads((path / CONFIG).read_bytes())
    except OSError as error:
        raise TaskError(f"{CONFIG}: {error.strerror}. The least it holds is {example}") from None
    except (ValueError, RecursionError) as error:
        raise TaskError(f"{CONFIG} is not valid JSON: {error}. It looks like {example}") from None
    if not isinstance(config, dict):
        raise TaskError(f"{CONFIG} must hold an object, such as {example}")
    if "format" not in config:
        if "needed_mcp_servers" in config and not layout.is_meant_as_ours(path):
            return {key: config.get(key) or [] for key in _LISTS[:3]}
        raise TaskError(
            f'{CONFIG} has no "format". Add "format": {FORMAT}. Without it the folder is in the '
            "format of Cowork Bench, whose scripts run as programs, and an evaluation that only "
            "defines expect() would pass every agent."
        )
    if config["format"] != FORMAT or isinstance(config["format"], bool):
        raise TaskError(
            f'{CONFIG} has "format": {json.dumps(config["format"])}, and this version reads '
            f"{FORMAT}. Correct it, or upgrade pytest-cowork."
        )
    keys = ("format", "meta", "world", "max_steps", *_LISTS)
    _require_known("key", config, keys, ' Notes of your own go in "meta".')
    return config


def _world(config: dict[str, Any], task: Path) -> str | None:
    world: object = config.get("world")
    if world is None or world == FIRM:
        return FIRM if world else None
    if not (world and isinstance(world, str)) or Path(world).is_absolute():
        raise TaskError(f'"world" in {CONFIG} must be "{FIRM}", or a path relative to the task.')
    if not (os.path.isfile(log := task / world / LOG) and os.access(log, os.R_OK)):  # noqa: PTH113
        raise TaskError(
            f'"world" in {CONFIG} is not "{FIRM}", and {log} cannot be read. '
            "Make it with: cowork simulate --out DIR"
        )
    if any(log.parent.resolve().is_relative_to(x.resolve()) for x in task.glob("initial_work*")):
        raise TaskError(f"The agent would get {LOG} as an input file. Move {world} elsewhere.")
    return world


def _max_steps(config: dict[str, Any]) -> int | None:
    steps: int | None = config.get("max_steps")
    if steps is not None and not (type(steps) is int and 1 <= steps <= 10**6):
        raise TaskError(f'"max_steps" in {CONFIG} must be a whole number from 1 to 1,000,000.')
    return steps


@cache
def _hash_of_log(log: Path, *_version: int) -> str:
    return hashlib.sha256(log.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _strings(config: dict[str, Any], key: str) -> list[str]:
    values = config.get(key, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TaskError(f'"{key}" in {CONFIG} must be a list of names, such as ["a", "b"].')
    return values


def _require_known(
    what: str, names: Collection[str], known: Collection[str], more: str = ""
) -> None:
    for name in names:
        if name not in known:
            import difflib

            close = difflib.get_close_matches(name.lower(), known, n=1)
            guess = f" Did you mean {close[0]!r}?" if close else ""
            raise TaskError(
                f"{CONFIG} has the unknown {what} {name!r}.{guess} "
                f"Choose from: {', '.join(sorted(known))}.{more}"
            )
