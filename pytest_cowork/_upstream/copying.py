"""Copying between the agent's workspace and the one that a task's scripts see."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from cowork_servers._kit import ToolError, Workspace, is_machine_fault

_MOST_BYTES = 512 * 2**20
_MOST_ENTRIES = 20_000


def mirror(source: Path, target: Path) -> None:
    """Make the target hold the source's folders and files, smallest first, up to the limits.

    A link becomes the file that it names, unless that is outside: it could name the answer.
    """
    _empty(target)
    files, room = Workspace(source), _MOST_BYTES
    entries = []
    # The agent may have removed or closed the folder itself.
    with suppress(ToolError, FileNotFoundError, NotADirectoryError, PermissionError):
        entries = sorted(files.walk(), key=lambda entry: entry[1].st_size)
    for name, status in entries[:_MOST_ENTRIES]:
        try:
            if stat.S_ISDIR(status.st_mode):
                (target / name).mkdir(parents=True, exist_ok=True)
            elif (room := room - len(content := files.read(name))) >= 0:
                _write(target / name, content, status)
        except ToolError:
            continue
        except OSError as error:
            if is_machine_fault(error):
                raise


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
