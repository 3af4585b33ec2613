"""Two small disks that only the soak can see: one for temporary files, and one for the runs."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

TEMPORARY, RUNS = "tmp", "runs"
SPARE = "spare"
"""Where Python puts temporary files if it starts while their disk is full."""

_BYTES_A_WORKER = 512 * 2**20
_RUNS_BYTES = 256 * 2**20


def enter(command: list[str], workers: int) -> int:
    """Run the command with `--inside=HOME`. The disks are mounted there, if that can be done."""
    # Short and open to all, or PostgreSQL's folders would go to /tmp instead.
    with tempfile.TemporaryDirectory(prefix="soak-", dir="/tmp") as name:
        (home := Path(name)).chmod(0o755)
        (home / SPARE).mkdir()
        (home / SPARE).chmod(0o1777)
        namespace = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", "--unshare-ipc"]
        for disk, size in {TEMPORARY: workers * _BYTES_A_WORKER, RUNS: _RUNS_BYTES}.items():
            (home / disk).mkdir()
            (home / disk).chmod(0o1777)
            namespace += ["--perms", "1777", "--size", str(size), "--tmpfs", str(home / disk)]
        works = shutil.which("bwrap") and not subprocess.call([*namespace, "true"])
        return subprocess.call([*(namespace if works else []), *command, f"--inside={home}"])


def keep_full(disk: Path, until: Callable[[], bool]) -> None:
    """Take all the room, and whatever comes free. The file has no name, so it cannot be left."""
    assert disk.is_mount()
    with tempfile.TemporaryFile(dir=disk) as ballast:
        while True:
            with suppress(OSError):
                taken = os.fstat(ballast.fileno()).st_size
                os.posix_fallocate(ballast.fileno(), taken, shutil.disk_usage(disk).free)
            if until():
                return
            time.sleep(0.01)


def is_full(disk: Path) -> bool:
    return not shutil.disk_usage(disk).free
