"""Temporary folders that go away, with any PostgreSQL inside, however their owner ends."""

import contextlib
import fcntl
import os
import pwd
import secrets
import socket
import stat
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

_PREFIX = "pytest-cowork-"
_LOCK = ".owner"
_FALLBACK = Path("/tmp")
# A socket's path ends at 103 bytes on macOS, and ours add 41 to their parent's.
_LONGEST_PARENT = 60

# Waits for its input to close, which the kernel does even for an owner that was killed.
_JANITOR = """
read -r _
if [ "$2" = stop ] && read -r pid < "$1/data/postmaster.pid" && kill -QUIT "$pid"; then
    for _ in $(seq 100); do [ -e "$1/data/postmaster.pid" ] || break; sleep 0.05; done
fi
rm -rf "$1" || { chmod -R u+rwX "$1"; rm -rf "$1"; } || { sleep 1; rm -rf "$1"; }
"""
# Afterwards root removes what it had put there and not yet handed over.
_REST = 'read -r _; rm -rf "$1"'


class Scratch:
    """A private folder with a short path, owned by `user` if one is given."""

    def __init__(self, user: pwd.struct_passwd | None = None) -> None:
        self._user = user
        self.path = _parent(user).resolve() / f"{_PREFIX}{secrets.token_hex(6)}"
        # First, so that an owner that is killed just now leaves no folder.
        self._janitor = _Janitor(self.path, user, stop=True)
        try:
            self.path.mkdir(mode=0o700)
            self.hand_over(self.path)
            # Locked before it gets its name, so that `sweep` never sees it free.
            self._lock = (self.path / ".new").open("x")
            fcntl.flock(self._lock, fcntl.LOCK_EX)
            (self.path / ".new").rename(self.path / _LOCK)
        except OSError as error:
            if isinstance(error, FileExistsError):
                self._janitor.dismiss()
            self._janitor.finish()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._janitor.finish()
        self._lock.close()

    def hand_over(self, tree: Path) -> None:
        """Give the folder's user what we have put there."""
        if self._user:
            for path in [tree, *tree.rglob("*")]:
                os.chown(path, self._user.pw_uid, self._user.pw_gid, follow_symlinks=False)

    def start(self, command: list[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        """Start a program in the folder as its user, out of reach of the terminal's Ctrl-C."""
        return _start(command, self._user, cwd=self.path, **options)

    @staticmethod
    def sweep() -> int:
        """Remove our folders that outlived both their owner and their janitor. Returns how many."""
        swept = 0
        for parent in {Path(tempfile.gettempdir()), _FALLBACK}:
            for folder in parent.glob(f"{_PREFIX}*"):
                # In use, somebody else's, or gone meanwhile: not for us to remove.
                with contextlib.suppress(OSError, KeyError), (folder / _LOCK).open() as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    status = folder.lstat()
                    user = pwd.getpwuid(status.st_uid) if status.st_uid != os.geteuid() else None
                    if stat.S_ISDIR(status.st_mode) and user in (None, unprivileged_user()):
                        _Janitor(folder, user, stop=_is_serving(folder)).finish()
                        swept += 1
        return swept


def unprivileged_user() -> pwd.struct_passwd | None:
    """Whom to run PostgreSQL as, which refuses root. None means ourselves."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def _parent(user: pwd.struct_passwd | None) -> Path:
    usual = Path(tempfile.gettempdir()).resolve()
    # The user must reach the folder, and be able to remove it.
    usable = not user or (
        usual.stat().st_mode & stat.S_IWOTH
        and all(p.stat().st_mode & stat.S_IXOTH for p in [usual, *usual.parents])
    )
    return usual if usable and len(bytes(usual)) <= _LONGEST_PARENT else _FALLBACK


def _is_serving(folder: Path) -> bool:
    """Whether the folder's pid file is live: after a reboot it names some other process."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(folder / ".s.PGSQL.5432")) == 0


class _Janitor:
    """The folder's user wrote the pid file, so only that user's process may act on it."""

    def __init__(self, folder: Path, user: pwd.struct_passwd | None, stop: bool) -> None:
        quiet = {"cwd": "/", "stderr": subprocess.DEVNULL}
        words: list[str | Path] = ["cowork-janitor", folder, "stop" if stop else ""]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        first = _start(["/bin/sh", "-c", _JANITOR, *words], user, **pipes, **quiet)
        self._processes = [first]
        if user:
            after = {"stdin": first.stdout, "stdout": subprocess.DEVNULL}
            self._processes += [_start(["/bin/sh", "-c", _REST, *words], None, **after, **quiet)]

    def finish(self) -> None:
        self._processes[0].communicate(b"\n")
        self._processes[-1].wait()

    def dismiss(self) -> None:
        for process in reversed(self._processes):
            process.kill()


def _start(
    command: list[str | Path], user: pwd.struct_passwd | None, **options: Any
) -> subprocess.Popen[bytes]:
    if user:
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    search = f"{os.defpath}:{os.environ.get('PATH', '')}"
    environment = {"PATH": search, "LC_ALL": "C", "TZ": "UTC"}
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)
