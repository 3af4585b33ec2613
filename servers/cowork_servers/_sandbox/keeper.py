"""The first process of an enclosure. It does as it is asked on its input, a unix socket.

When that closes it ends, and the kernel then kills every other process inside. It imports nothing
of ours, because our packages are hidden there.
"""

# ruff: noqa: PTH123, PTH208
import contextlib
import json
import os
import resource
import signal
import socket
import subprocess
from typing import Any

LONGEST_MESSAGE = 2**16
_LISTENING = "0A"


def main() -> None:
    # Every orphan becomes our child, and this has the kernel collect them.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    channel = socket.socket(fileno=0)
    while (received := socket.recv_fds(channel, LONGEST_MESSAGE, 2))[0]:
        request, descriptors = json.loads(received[0]), received[1]
        if request["do"] == "socket":
            # It stays in our network wherever it is used.
            with socket.socket(request["family"]) as made:
                socket.send_fds(channel, [b"{}"], [made.fileno()])
        elif request["do"] == "look":
            channel.send(json.dumps({"listeners": _listeners(), "states": _states()}).encode())
        elif request["do"] == "busy":
            channel.send(json.dumps(_is_busy()).encode())
        else:
            if os.fork() == 0:
                channel.close()
                _attend(request, *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            channel.send(b"{}")


def _attend(request: dict[str, Any], output: int, result: int) -> None:
    """Run a command, and write its exit code: null if it had to be killed for its time."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for kind, most in request["limits"]:
            # Refused only if the limit is lower already.
            with contextlib.suppress(ValueError):
                resource.setrlimit(kind, (most, most))
        process = subprocess.Popen(
            request["command"],
            cwd=request["cwd"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        late = []

        def stop(*_: object) -> None:
            late.append(True)
            os.killpg(process.pid, signal.SIGKILL)

        signal.signal(signal.SIGALRM, stop)
        signal.setitimer(signal.ITIMER_REAL, request["seconds"])
        code = process.wait()
        os.write(result, json.dumps(None if late else code).encode())
    except OSError as error:
        os.write(output, str(error).encode())
    finally:
        os._exit(0)


def _listeners() -> dict[int, int]:
    """The address family of each port that is listened on. IPv4 wins."""
    found: dict[int, int] = {}
    for family, table in (socket.AF_INET6, "tcp6"), (socket.AF_INET, "tcp"):
        with contextlib.suppress(FileNotFoundError), open(f"/proc/net/{table}") as file:
            for _, address, _, state, *_ in map(str.split, file):
                if state == _LISTENING:
                    found[int(address.rpartition(":")[2], 16)] = family
    return found


def _states() -> str:
    """A letter for each other process: S if it sleeps."""
    return "".join(map(_state, _others()))


def _is_busy() -> bool:
    for process in _others():
        with contextlib.suppress(OSError):
            threads = (f"{process}/task/{each}" for each in os.listdir(f"{process}/task"))
            if any(_state(thread) in ("R", "D") for thread in threads):
                return True
    return False


def _others() -> list[str]:
    return [f"/proc/{n}" for n in os.listdir("/proc") if n.isdigit() and int(n) != os.getpid()]


def _state(folder: str) -> str:
    with contextlib.suppress(OSError, IndexError), open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()[0].decode()
    return ""


if __name__ == "__main__":
    main()
