"""What run.json says of a run, and how a later command differs from it."""

import importlib.metadata
import json
import platform
import subprocess
import uuid
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pytest_cowork._identity import Identity
from pytest_cowork._results.folder import FORMAT, encode
from pytest_cowork._secrets import without_keys
from pytest_cowork._settings import SHAPING, Settings, flag

Manifest = dict[str, Any]

_VERSIONED = ("pytest-cowork", "pytest", "mcp", "pydantic-ai-slim", "formualizer", "sqlglot")
_MOST_NAMED = 20


def new_manifest(settings: Settings) -> Manifest:
    return {
        "format": FORMAT,
        "id": uuid.uuid4().hex,
        "agent": without_keys(settings.agent),
        "agent_settings": None,
        "agent_version": settings.agent_version,
        "commit": commit(settings.root),
        "sandbox": None,
        "options": settings.recorded(),
        "versions": {"python": platform.python_version()}
        | {name: importlib.metadata.version(name) for name in _VERSIONED},
        "started": now(),
        "resumed": [],
        "finished": None,
        "partial": None,
        "planned": 0,
        "missing": {},
        "uncollected": {},
        "world": {},
        "world_from": {},
        "tasks": {},
    }


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def commit(root: Path) -> dict[str, object] | None:
    """The project's commit, and whether tracked files differ from it. None outside a repository."""

    def git(*words: str) -> str:
        command = ["git", "--no-optional-locks", *words]
        return subprocess.check_output(command, cwd=root, text=True, stderr=subprocess.DEVNULL)

    try:
        head = git("rev-parse", "HEAD").strip()
        return {"id": head, "dirty": bool(git("status", "--porcelain", "--untracked-files=no"))}
    except (OSError, subprocess.CalledProcessError):
        return None


def by_task(episodes: Iterable[Identity]) -> dict[str, str]:
    """The form of `missing`: each task's episodes on one line."""
    labels: dict[str, list[str]] = {}
    for episode in sorted(episodes):
        labels.setdefault(episode.task, []).append(episode.label)
    return {task: " ".join(each) for task, each in labels.items()}


def missing_in(manifest: Manifest) -> set[Identity]:
    missing = manifest.get("missing", {})
    named = (f"::{task}[{label}]" for task in missing for label in missing[task].split())
    return set(filter(None, map(Identity.of, named)))


def changed_options(manifest: Manifest, settings: Settings) -> Iterator[str]:
    """The differences that show without an agent or a database."""
    options = manifest["options"]
    then = {flag(name): options.get(name) for name in SHAPING}
    given = {flag(name): getattr(settings, name) for name in SHAPING}
    # A run from before there were upstream tasks has none of their options.
    then |= {flag(name): options.get(name, False) for name in ("without_dump", "checkout_servers")}
    then[flag("dump")], given[flag("dump")] = options.get("dump"), settings.recorded()["dump"]
    then[flag("agent_version")] = manifest["agent_version"]
    given[flag("agent_version")] = settings.agent_version
    then["pytest-cowork"] = manifest["versions"]["pytest-cowork"]
    given["pytest-cowork"] = importlib.metadata.version("pytest-cowork")
    if settings.agent and manifest["agent"]:
        then[flag("agent")], given[flag("agent")] = manifest["agent"], settings.agent
    return differences("", then, json.loads(encode(given)))


def differences(name: str, then: object, given: object) -> Iterator[str]:
    """Two JSON values, compared down to the innermost keys. A command's API key may differ."""
    if isinstance(then, Mapping) and isinstance(given, Mapping):
        for key in {**then, **given}:
            yield from differences(f"{name}.{key}" if name else key, then.get(key), given.get(key))
        return
    then, given = (without_keys(x) if isinstance(x, str) else x for x in (then, given))
    if then != given:
        yield f"{name} was {_shown(then)}, and is now {_shown(given)}"


def refusal(changes: Iterable[str]) -> str:
    changes = list(changes)
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED:] = [f"and {len(changes) - _MOST_NAMED} more"]
    listed = "".join(f"\n  {change}" for change in changes)
    return (
        f"The run cannot be resumed, because its episodes would not be alike:{listed}\n"
        "Undo that, or start a new run in another --cowork-out."
    )


def _shown(value: object) -> str:
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)
