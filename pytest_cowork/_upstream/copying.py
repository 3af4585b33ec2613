"""Copying between the agent's workspace and the one that a task's scripts see."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from cowork_servers._kit import MAX_FILE_BYTES, ToolError, Workspace, is_machine_fault
from pytest_cowork._errors import TaskError

_MOST_BYTES = 512 * 2**20
_MOST_ENTRIES = 20_000


def mirror(source: Path, target: Path) -> list[str]:
    """As `copy_into`, but nothing else stays in the target."""
    _empty(target)
    return copy_into(source, target)


def copy_into(source: Path, target: Path) -> list[str]:
    """Copy folders and files, smallest first, up to the limits. Returns what was left out.

    A link becomes the file that it names, unless that is outside: it could name the answer.
    """
    files, room = Workspace(source), _MOST_BYTES
    entries = []
    # The agent may have removed or closed the folder itself.
    with suppress(ToolError, FileNotFoundError, NotADirectoryError, PermissionError):
        entries = sorted(files.walk(), key=lambda entry: entry[1].st_size)
    left_out = dict(entries)
    for name, status in entries[:_MOST_ENTRIES]:
        try:
            if stat.S_ISDIR(status.st_mode):
                (target / name).mkdir(parents=True, exist_ok=True)
            elif (room := room - len(content := files.read(name))) >= 0:
                _write(target / name, content, status)
            else:
                continue
            del left_out[name]
        except ToolError:
            continue
        except OSError as error:
            if is_machine_fault(error):
                raise
    return list(left_out)


def require_whole(left_out: list[str]) -> None:
    """An agent must not fail for want of an input."""
    if left_out:
        raise TaskError(
            f"The input {left_out[0]} cannot be given to the agent. It must be an ordinary file "
            f"of at most {MAX_FILE_BYTES:,} bytes."
        )


def _write(path: Path, content: bytes, status: os.stat_result) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(0o644 | status.st_mode & 0o111)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _empty(folder: Path) -> None:
    """The folder itself stays, since it may be mounted."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            _empty(entry)
            entry.rmdir()
        else:
            entry.unlink()
