"""Reading a saved run. Everything that opens one comes through here."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_cowork._errors import SetupError
from pytest_cowork._results.folder import FORMAT

Line = dict[str, Any]

_REQUIRED = ("task", "lang", "variant", "trial", "status", "score", "stop_reason", "dir")


@dataclass(frozen=True)
class StoredRun:
    """`lines` has each episode once, in the order of their names. Its folders may be absent."""

    path: Path
    manifest: dict[str, Any]
    lines: list[Line]

    @classmethod
    def open(cls, path: Path) -> "StoredRun":
        if not (path / "run.json").is_file():
            raise SetupError(f"{path} has no run.json. Give a folder that a run was saved in.")
        manifest = read_document(path / "run.json")
        results = path / "results.jsonl"
        *whole, last = (results.read_bytes() if results.exists() else b"").split(b"\n")
        lines = [_line(text, results, n) for n, text in enumerate(whole, 1) if text.strip()]
        # What follows the last newline is nothing, or a line that a crash may have cut short.
        with suppress(SetupError):
            lines.append(_line(last, results, len(whole) + 1))
        latest = {identity(line): line for line in lines}
        return cls(path, manifest, [latest[key] for key in sorted(latest)])

    def folder(self, line: Line) -> Path:
        """An episode's folder, which is never outside the run's."""
        folder = (self.path / line["dir"]).resolve()
        if not folder.is_relative_to(self.path.resolve()):
            raise SetupError(f"{self.path / 'results.jsonl'} names {line['dir']}, outside the run.")
        return self.path / str(line["dir"])


def identity(line: Line) -> tuple[str, str, int, int]:
    return line["task"], line["lang"], line["variant"], line["trial"]


def read_document(path: Path) -> dict[str, Any]:
    """Any of a run's JSON files, if this version knows its format."""
    try:
        document: dict[str, Any] = json.loads(path.read_bytes())
        later = document["format"] > FORMAT
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise SetupError(f"{path} is missing or damaged: {error!r}.") from error
    if later:
        raise SetupError(f"{path} was saved by a later version. Upgrade pytest-cowork.")
    return document


def _line(text: bytes, path: Path, number: int) -> Line:
    try:
        line: Line = json.loads(text)
        if isinstance(line, dict) and all(name in line for name in _REQUIRED):
            return line
    except (ValueError, RecursionError):
        pass
    raise SetupError(f"Line {number} of {path} is not an episode's result. Restore or remove it.")
