"""Containment by namespaces: the program gets a file system, processes and network of its own."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox.view import Access, View

TEMPORARY = Path("/tmp")
"""Where code finds its private folder."""

_ALWAYS = ("--die-with-parent", "--new-session", "--cap-drop", "ALL", "--chdir", "/")
_KERNEL = ("--proc", "/proc", "--dev", "/dev")


class Mount(NamedTuple):
    """A folder of the host's that is seen at another path."""

    source: Path
    target: Path
    writable: bool = False


def program() -> str:
    if (found := shutil.which("bwrap")) is None:
        raise SandboxBroken("bwrap is not on the PATH.")
    return found


def for_code(view: View, private: Path, more: Sequence[Mount] = ()) -> list[str]:
    """The options of `bwrap`. The new network has a loopback and nothing else.

    Its /etc/hosts is written beside `private`, since the host's would name other machines.
    """
    (hosts := private.with_name("hosts")).write_text("127.0.0.1 localhost\n")
    words = [*_ALWAYS, "--unshare-all", "--hostname", "sandbox", *_KERNEL]
    # These are on disk, and the rest is read-only: files in memory would escape its limit.
    words += ["--bind", str(private), str(TEMPORARY), "--bind", str(private), "/dev/shm"]
    words += ["--ro-bind", str(hosts), "/etc/hosts"]
    words += _mounts(view)
    for source, target, writable in more:
        words += ["--bind" if writable else "--ro-bind", str(source), str(target)]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--"]


def for_outside(view: View) -> list[str]:
    namespaces = ["--unshare-user-try", "--unshare-pid", "--unshare-ipc"]
    return [*_ALWAYS, *namespaces, "--bind", "/", "/", *_KERNEL, *_mounts(view), "--"]


def _mounts(view: View) -> list[str]:
    words, last = [], []
    for path, access in view.layers.items():
        name = str(path)
        match access:
            case Access.WRITE if name == "/":
                pass  # Bound first, beneath /proc and /dev.
            case Access.WRITE:
                words += ["--bind-try", name, name]
            case Access.READ:
                words += ["--ro-bind", name, name]
            case Access.REPLACED:
                words += ["--tmpfs", name]
            case Access.NONE if path.is_dir():
                words += ["--tmpfs", name]
                last += ["--remount-ro", name]
            case Access.NONE:
                # Such a mount allows no devices, so opening the file is refused.
                words += ["--ro-bind", "/dev/null", name]
    for link, target in view.links.items():
        words += ["--symlink", str(target), str(link)]
    return words + last
