"""The run directory. docs/results.md describes its format."""

import csv
import fcntl
import io
import itertools
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from pytest_cowork._errors import SetupError
from pytest_cowork._identity import Identity
from pytest_cowork._results.durable import append, remove_folder, replace_file, replacing_folder
from pytest_cowork._results.folder import encode, unpack_folder
from pytest_cowork._results.manifest import (
    by_task,
    changed_options,
    commit,
    missing_in,
    new_manifest,
    now,
    refusal,
)
from pytest_cowork._results.record import Record
from pytest_cowork._results.statistics import is_graded
from pytest_cowork._results.stored import Line, StoredRun, identity, read_document
from pytest_cowork._results.worlds import Seen, World, as_fields, worlds_in
from pytest_cowork._settings import Settings

_CSV_REST = ("lang", "variant", "trial", "score", "stop_reason", "steps", "tokens", "cost", "dir")
_LOCK = ".lock"
# All that a run leaves if it is killed before its first episode is saved.
_UNSTARTED = {_LOCK, ".run.json"}


class RunDirectory:
    """A run's folder, locked until `close`. Nothing in it changes before `add` or `finish`.

    Each episode is on disk as soon as it is added. Its line in results.jsonl is written last.
    """

    def __init__(self, settings: Settings, broken: Mapping[str, str]) -> None:
        """`broken` has the tasks that could not be collected, and may yet grow."""
        self._settings = settings
        self.written = False
        self.lines: dict[Identity, Line] = {}
        self._manifest = new_manifest(settings)
        with ExitStack() as held:
            try:
                self.path = self._claim(held)
                self.resumed = settings.resume and (self.path / "run.json").exists()
                if self.resumed:
                    self._load()
                else:
                    require_free(self.path, may_hold_files=False)
            except SetupError as error:
                raise pytest.UsageError(str(error)) from error
            self._held = held.pop_all()
        self._manifest["uncollected"] = broken
        self.planned = {*self.lines, *missing_in(self._manifest)}
        self._chosen_by_failure = self._manifest["partial"] == "--lf"

    @property
    def manifest(self) -> Mapping[str, Any]:
        return self._manifest

    @property
    def shown(self) -> Path:
        return (
            self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        )

    @property
    def missing(self) -> set[Identity]:
        return self.planned - self.lines.keys()

    def plan(self, episodes: Collection[Identity], lf: bool) -> None:
        """Add to the episodes that the run is to have."""
        if new := set(episodes) - self.planned:
            if self.resumed and self._settings.shard:
                tasks = ", ".join(sorted({episode.task for episode in new}))
                raise pytest.UsageError(refusal([f"the shard now has episodes of {tasks} too"]))
            self._chosen_by_failure |= lf
        self.planned |= new

    def add(self, record: Record) -> None:
        """Save an episode, in the place of an earlier attempt at it."""
        with self._writing():
            if self._describe(record) or not self.written:
                self._write_manifest("interrupted", finished=None)
            try:
                with replacing_folder(self.path / record.directory, self._draft):
                    unpack_folder(record.folder or "", self._draft)
            except OSError:
                # A line may still fit, and with it what the episode cost.
                with suppress(OSError):
                    remove_folder(self.path / record.directory)
                    self._append(
                        replace(record, status="error", score=None, stop_reason="not_saved")
                    )
                raise
            self._append(record)

    def finish(self, partial: str | None = None) -> None:
        with self._writing():
            self._write_manifest(partial, finished=now())
            rewrite_results(self.path, self.lines.values())

    def close(self) -> None:
        self._held.close()

    def details(self, line: Line) -> str:
        """Why a saved episode failed."""
        try:
            saved = StoredRun(self.path, self._manifest, []).folder(line) / "eval_res.json"
            return str(read_document(saved).get("details")).encode(errors="replace").decode()
        except SetupError as error:
            return str(error)

    @property
    def _draft(self) -> Path:
        return self.path / ".episode"

    def _claim(self, held: ExitStack) -> Path:
        settings = self._settings
        path = settings.out or settings.runs
        # A run's folder is looked into under its lock. No other folder is given one.
        require_free(path, may_hold_files=not settings.out or (path / "run.json").is_file())
        try:
            if settings.out is None:
                path = _unused(path)
                held.callback(_remove_if_empty, path)
            elif not path.exists():
                path.mkdir(parents=True, exist_ok=True)
                held.callback(_remove_if_empty, path)
            held.enter_context(locked(path))
        except OSError as error:
            raise SetupError(
                f"Cannot save the run in {path}: {error}. Choose another with --cowork-out."
            ) from error
        return path

    def _load(self) -> None:
        stored = StoredRun.open(self.path)
        self._manifest |= stored.manifest
        if changes := list(changed_options(self._manifest, self._settings)):
            raise SetupError(refusal(changes))
        self.lines = {Identity(*identity(line)): line for line in stored.lines}
        self._manifest["options"] = self._settings.recorded()
        again = {"started": now(), "commit": commit(self._settings.root)}
        self._manifest["resumed"].append(again)

    def _describe(self, record: Record) -> bool:
        """Note what only an episode can tell. True if that is a world new to the run."""
        known = self._manifest
        for field in ("agent", "agent_settings", "sandbox"):
            known[field] = known[field] or getattr(record, field)
        worlds, world = worlds_in(known), World(record.lang, record.world_name)
        if not record.world or world in worlds:
            return False
        known |= as_fields(worlds | {world: Seen(record.world, record.task)})
        return True

    def _append(self, record: Record) -> None:
        line = record.line()
        append(self.path / "results.jsonl", encode(line))
        self.lines[episode := Identity(*identity(line))] = line
        self.planned.add(episode)

    def _write_manifest(self, partial: str | None, finished: str | None) -> None:
        lines = sorted(self.lines.values(), key=lambda line: (line["task"], is_graded(line)))
        self._manifest |= {
            "finished": finished,
            "partial": "--lf" if self._chosen_by_failure else partial,
            "planned": len(self.planned),
            "missing": by_task(self.missing),
            "tasks": {x["task"]: x["task_digest"] for x in lines if x.get("task_digest")},
        }
        replace_file(self.path / "run.json", encode(self._manifest, indent=2))
        if not self.written:
            (self.path / "episodes").mkdir(exist_ok=True)
            remove_folder(self._draft)
            # This also drops a line that a crash cut short, which the next would run into.
            rewrite_results(self.path, self.lines.values())
            self.written = True

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise pytest.UsageError(
                f"Cannot save the run in {self.shown}: {error}. Make room, then go on with "
                f"--cowork-resume --cowork-out={self.shown}"
            ) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from writing this run. The lock does not outlive its process."""
    lock = path / _LOCK
    with lock.open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Its last holder may have removed it between the opening and the locking.
            ours = os.path.samestat(os.fstat(file.fileno()), lock.stat())
        except (BlockingIOError, FileNotFoundError):
            ours = False
        if not ours:
            raise SetupError(
                f"Another process is writing the run in {path}. Wait for it to end, or choose "
                "another --cowork-out."
            )
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)


def rewrite_results(path: Path, lines: Iterable[Line]) -> None:
    """Replace results.jsonl and summary.csv. A crash or a full disk leaves each old or new."""
    lines = list(lines)
    replace_file(path / "results.jsonl", b"".join(map(encode, lines)))
    replace_file(path / "summary.csv", _summary_csv(lines))


def require_free(path: Path, may_hold_files: bool) -> None:
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise pytest.UsageError(f"Cannot save the run in {path}. Choose another with --cowork-out.")
    if nearest == path and not may_hold_files and {x.name for x in path.iterdir()} - _UNSTARTED:
        resume = ", or add --cowork-resume to continue it" if (path / "run.json").exists() else ""
        raise pytest.UsageError(
            f"{path} is not empty, and a run never overwrites one. "
            f"Choose another --cowork-out{resume}."
        )


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        path.rmdir()


def _unused(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    moment = datetime.now(UTC).astimezone()
    for number in itertools.count(1):
        path = parent / (f"{moment:%Y%m%d-%H%M%S}" + (f"-{number}" if number > 1 else ""))
        try:
            path.mkdir()
        except FileExistsError:
            continue
        break
    return path


def _summary_csv(lines: list[Line]) -> bytes:
    """The first four columns are Cowork Bench's, where `status` is about the agent's run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["task", "status", "eval_pass", "duration_s", "verdict", *_CSV_REST])
    for line in sorted(lines, key=identity):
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
