"""The run directory. docs/results.md describes its format."""

import csv
import importlib.metadata
import io
import itertools
import os
import platform
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._results.folder import FORMAT, encode, unpack_folder
from pytest_cowork._results.record import Record
from pytest_cowork._settings import Settings

_VERSIONED = ("pytest-cowork", "pytest", "mcp", "pydantic-ai-slim", "formualizer", "sqlglot")
_CSV_REST = ("lang", "variant", "trial", "score", "stop_reason", "steps", "tokens", "cost", "dir")


class RunDirectory:
    """Each episode is on disk as soon as it is added. Its line in results.jsonl is written last."""

    def __init__(self, settings: Settings, planned: int, broken: Mapping[str, str]) -> None:
        started = datetime.now(UTC)
        self.lines: list[dict[str, Any]] = []
        self._manifest: dict[str, Any] = {
            "format": FORMAT,
            "agent": settings.agent,
            "agent_settings": None,
            "agent_version": settings.agent_version,
            "commit": _commit(settings.root),
            "sandbox": None,
            "options": settings.recorded(),
            "versions": {"python": platform.python_version()}
            | {name: importlib.metadata.version(name) for name in _VERSIONED},
            "started": started.isoformat(timespec="seconds"),
            "finished": None,
            "planned": planned,
            "uncollected": broken,
            "world": {},
            "tasks": {},
        }
        with _writing(settings.out or settings.root / "runs"):
            self.path = settings.out or _unused(settings.root / "runs", started.astimezone())
            self.path.mkdir(parents=True, exist_ok=True)
            # Fails if another run has taken the folder since it was found free.
            (self.path / "episodes").mkdir()
            self._write_manifest()

    @property
    def shown(self) -> Path:
        return (
            self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        )

    def add(self, record: Record) -> None:
        manifest = self._manifest
        for field in ("agent", "agent_settings", "sandbox"):
            manifest[field] = manifest[field] or getattr(record, field)
        if record.task_digest:
            manifest["tasks"][record.task] = record.task_digest
        with _writing(self.path):
            if record.world and record.lang not in manifest["world"]:
                manifest["world"][record.lang] = record.world
                self._write_manifest()
            if record.folder:
                unpack_folder(record.folder, self.path / record.directory)
            with (self.path / "results.jsonl").open("ab") as results:
                results.write(encode(record.line()))
        self.lines.append(record.line())

    def finish(self) -> None:
        self._manifest["finished"] = datetime.now(UTC).isoformat(timespec="seconds")
        self._manifest["tasks"] = dict(sorted(self._manifest["tasks"].items()))
        with _writing(self.path):
            self._write_manifest()
            _replace(self.path / "summary.csv", _summary_csv(self.lines))

    def _write_manifest(self) -> None:
        _replace(self.path / "run.json", encode(self._manifest, indent=2))


def rewrite_results(path: Path, lines: Iterable[dict[str, Any]]) -> None:
    """Replace results.jsonl and summary.csv. A crash or a full disk leaves each old or new."""
    lines = list(lines)
    _replace(path / "results.jsonl", b"".join(map(encode, lines)))
    _replace(path / "summary.csv", _summary_csv(lines))


def require_free(path: Path, may_hold_files: bool) -> None:
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise pytest.UsageError(f"Cannot save the run in {path}. Choose another with --cowork-out.")
    if nearest == path and not may_hold_files and any(path.iterdir()):
        raise pytest.UsageError(
            f"{path} is not empty, and a run never overwrites one. Choose another --cowork-out."
        )


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise pytest.UsageError(
            f"Cannot save the run in {path}: {error}. Make room, or choose another --cowork-out."
        ) from error


def _commit(root: Path) -> dict[str, object] | None:
    """The project's commit, and whether tracked files differ from it. None outside a repository."""

    def git(*words: str) -> str:
        command = ["git", "--no-optional-locks", *words]
        return subprocess.check_output(command, cwd=root, text=True, stderr=subprocess.DEVNULL)

    try:
        commit = git("rev-parse", "HEAD").strip()
        return {"id": commit, "dirty": bool(git("status", "--porcelain", "--untracked-files=no"))}
    except (OSError, subprocess.CalledProcessError):
        return None


def _unused(parent: Path, moment: datetime) -> Path:
    parent.mkdir(exist_ok=True)
    for number in itertools.count(1):
        path = parent / (f"{moment:%Y%m%d-%H%M%S}" + (f"-{number}" if number > 1 else ""))
        try:
            path.mkdir()
        except FileExistsError:
            continue
        break
    return path


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _summary_csv(lines: list[dict[str, Any]]) -> bytes:
    """The first four columns are Cowork Bench's, where `status` is about the agent's run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["task", "status", "eval_pass", "duration_s", "verdict", *_CSV_REST])
    for line in sorted(lines, key=lambda x: (x["task"], x["lang"], x["variant"], x["trial"])):
        passed = {"passed": True, "failed": False}.get(line["status"])
        ran = {"done": "success", "max_steps": "max_turns_reached"}.get(
            line["stop_reason"], "failed"
        )
        first = [
            line["task"],
            line["status"] if passed is None else ran,
            passed,
            round(line["seconds"]),
        ]
        writer.writerow([*first, line["status"], *(line[column] for column in _CSV_REST)])
    return text.getvalue().encode()
