"""The `terminal` server: shell commands in the workspace."""

from dataclasses import asdict

from cowork_servers._kit import Context, Effect, Product, ToolError
from cowork_servers._sandbox import Limits
from cowork_servers._sandbox.tools import LONGEST_SECONDS, OUTPUT_BYTES, backend_for, execute
from cowork_servers._web import Network

terminal = Product("terminal")

# Linux passes at most 128 KiB in one argument.
_LONGEST_COMMAND = 100_000

_CONTAINED = (
    "Only the workspace, $TMPDIR and $HOME can be written.",
    "Besides those, system programs and Python's libraries can be read.",
)
_RULES = {
    "bubblewrap": (*_CONTAINED, "There is no network, except a loopback private to the command."),
    "landlock": (
        *_CONTAINED,
        "There is no network: no socket can be opened.",
        "/tmp, /proc and /dev/shm are closed. Use $TMPDIR, and threads instead of multiprocessing.",
        "Changing a file's mode, owner or times has no effect. Run a script as `sh script.sh`.",
        "On Linux before 6.12 no signal can be sent.",
    ),
    None: ("Nothing confines a command. Keep to the workspace.",),
}
_SITES = {
    "bubblewrap": "These sites answer on that loopback: {}.",
    "landlock": "These sites are therefore out of a command's reach: {}.",
    None: "These sites are reached through $http_proxy, which refuses all others: {}.",
}


@terminal.tool(Effect.CHANGES)
async def run_command(context: Context, command: str) -> dict[str, object]:
    """Run a POSIX shell command in the workspace, and return what it prints and its exit code.

    Each call is a new shell with no input, and is stopped after 120 seconds. `python` has openpyxl
    and python-docx. Do not count on a network, or on the system clock for today's date.
    """
    if not command.strip():
        raise ToolError("The command is empty. Give one, such as `ls -l`.")
    if len(command.encode()) > _LONGEST_COMMAND:
        raise ToolError(f"A command may have {_LONGEST_COMMAND} bytes. Split it into several.")
    return await execute(context, ["/bin/sh", "-c", "--", command], timeout=LONGEST_SECONDS)


@terminal.tool(Effect.READS)
def show_security_rules(context: Context) -> dict[str, object]:
    """Show what a command may do, and its limits."""
    backend = backend_for(context)
    ports = context.once(Network).site.ports()
    sites = ", ".join(f"http://localhost:{port}" for port in ports)
    limits = {"seconds": LONGEST_SECONDS, "output_bytes": OUTPUT_BYTES}
    return {
        "sandbox": backend or "none",
        "workspace": str(context.workspace.root),
        "rules": [
            *_RULES[backend],
            *([_SITES[backend].format(sites)] if sites else []),
            "$TMPDIR and $HOME are new for each command, and background processes end with it.",
        ],
        "limits": limits | asdict(Limits()) if backend else limits,
    }
