"""An episode's folder, packed where the episode ran, which may be another machine."""

from __future__ import annotations

import base64
import io
import json
import os
import stat
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cowork._results.record import Record

if TYPE_CHECKING:
    from cowork_db import Change
    from cowork_servers._kit import Workspace
    from pytest_cowork._episode import Episode
    from pytest_cowork._grading.findings import Verdict

FORMAT = 1
MAX_WORKSPACE_BYTES = 128 * 2**20
MAX_WORKSPACE_FILES = 5_000


def pack_folder(
    record: Record,
    started: datetime,
    episode: Episode | None = None,
    reply: str | None = None,
    changes: Sequence[Change] = (),
    verdict: Verdict | None = None,
) -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        left_out = _add_workspace(archive, episode._toolbox._context.workspace) if episode else []
        archive.writestr("workspace/", "")
        documents: dict[str, dict[str, Any]] = {
            "traj.json": {
                "system_prompt": episode and episode.system_prompt,
                "prompt": episode and episode.prompt,
                "events": [dict(event) for event in episode._events] if episode else [],
                "reply": reply,
            },
            "traj_log.json": {
                **record.line(),
                "start_time": started.isoformat(),
                "end_time": datetime.now(UTC).isoformat(),
                "workspace": episode and str(episode.workspace),
                "scene_digest": record.scene_digest,
                "launch_time": record.launch_time,
                "ending": record.ending,
                "files_not_saved": left_out[:100],
            },
            "eval_res.json": evaluation(record.status, record.score, record.message, verdict),
            "db_changes.json": {"changes": [asdict(change) for change in changes]},
        }
        for name, content in episode._files.items() if episode else ():
            archive.writestr(name, content)
        for name, document in documents.items():
            archive.writestr(name, encode({"format": FORMAT, **document}, indent=1))
    return base64.b64encode(buffer.getvalue()).decode()


def evaluation(
    status: str, score: float | None, details: str, verdict: Verdict | None
) -> dict[str, Any]:
    """What eval_res.json holds."""
    return {
        "pass": {"passed": True, "failed": False}.get(status),
        "status": status,
        "score": score,
        "details": details,
        "checks": verdict.to_json() if verdict else [],
    }


def unpack_folder(packed: str, target: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))) as archive:
        for entry in archive.infolist():
            # As `Workspace` names its files, whose package the controller does not import.
            entry.filename = os.fsdecode(entry.filename.encode())
            archive.extract(entry, target)


def encode(data: object, indent: int | None = None) -> bytes:
    """A JSON document and a line end. Half a surrogate pair, which UTF-8 lacks, is escaped."""
    text = json.dumps(data, ensure_ascii=False, indent=indent, default=_number)
    return f"{text}\n".encode(errors="backslashreplace")


def _number(value: object) -> float:
    if isinstance(value, Decimal):
        return float(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _add_workspace(archive: zipfile.ZipFile, workspace: Workspace) -> list[str]:
    """Smallest first. A link is saved as the file it names, if that is inside. Returns the rest."""
    from cowork_servers._kit import ToolError

    left_out, room = [], MAX_WORKSPACE_BYTES
    try:
        files = [entry for entry in workspace.walk() if not stat.S_ISDIR(entry[1].st_mode)]
    except (ToolError, OSError):
        return ["."]
    for number, (name, _) in enumerate(sorted(files, key=lambda entry: entry[1].st_size)):
        try:
            if number < MAX_WORKSPACE_FILES and room >= len(data := workspace.read(name)):
                archive.writestr(f"workspace/{name.encode().decode()}", data)
                room -= len(data)
                continue
        except (ToolError, OSError, UnicodeError):
            pass
        left_out.append(name)
    return left_out
