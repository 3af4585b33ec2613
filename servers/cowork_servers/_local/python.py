"""Running the agent's Python."""

import sys
from pathlib import PurePosixPath

from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._local.session import local
from cowork_servers._sandbox.tools import LONGEST_SECONDS, execute

_LONGEST_CODE = 2**20
_LONGEST_NAME = 200

# Runs its input as if it were a file of that name in the workspace, without there being one.
_RUNNER = """
def run():
    import linecache, os, sys, traceback

    del globals()["run"], sys.argv[0]
    name, source = sys.argv[0], sys.stdin.read()
    globals()["__file__"] = os.path.abspath(name)
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    sys.path.insert(0, os.getcwd())
    try:
        exec(compile(source, name, "exec"), globals())
    except Exception as error:
        traceback.print_exception(error.with_traceback(error.__traceback__.tb_next))
        sys.exit(1)

run()
"""


@local.tool(Effect.CHANGES)
async def python_execute(
    context: Context, code: str, filename: str = "", timeout: float = 30
) -> dict[str, object]:
    """Run Python in the workspace, as a new process, and return what it prints and its exit code.

    openpyxl and python-docx are installed. Do not count on a network, or on the system clock for
    today's date. `filename` only names the code in tracebacks. `timeout` is in seconds, up to 120.
    """
    if timeout <= 0:
        raise ToolError(f"timeout must be above 0 seconds. The most is {LONGEST_SECONDS}.")
    if len(code) > _LONGEST_CODE:
        raise ToolError(f"code may have {_LONGEST_CODE} characters. Put the data in a file.")
    name = PurePosixPath(filename).name[:_LONGEST_NAME] or "script.py"
    command = [sys.executable, "-P", "-c", _RUNNER, name]
    seconds = min(timeout, LONGEST_SECONDS)
    return await execute(context, command, stdin=code.encode(), timeout=seconds)
