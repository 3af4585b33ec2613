"""What `python_execute` and the terminal share: running an agent's code for an episode."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cowork_db import Scratch
from cowork_servers._kit import Context, ToolError
from cowork_servers._sandbox.backends import REMEDY, available
from cowork_servers._sandbox.environment import furnish
from cowork_servers._sandbox.launch import SandboxBroken
from cowork_servers._sandbox.policies import Backend, Code, Policy, Uncontained
from cowork_servers._sandbox.running import Output, run

LONGEST_SECONDS = 120
OUTPUT_BYTES = 2**20


def backend_for(context: Context) -> Backend | None:
    """None only where containment was turned off."""
    if not context.contained:
        return None
    with _as_outage(context):
        if (backend := available()) is None:
            raise SandboxBroken(REMEDY)
    return backend


async def execute(
    context: Context, command: Sequence[str], *, stdin: bytes = b"", timeout: float
) -> dict[str, object]:
    """A tool's result. It holds no timing, so that the same call gives the same result."""
    with _as_outage(context), _setting(context) as (policy, variables):
        finished = await run(
            command,
            policy,
            cwd=context.workspace.root,
            environment=variables | {"TZ": str(context.now.tzinfo)},
            stdin=stdin,
            timeout=timeout,
            output=Output(OUTPUT_BYTES),
        )
    result: dict[str, object] = {"exit_code": finished.exit_code, "timed_out": finished.timed_out}
    if finished.exceeded:
        result["limit_exceeded"] = finished.exceeded
    if finished.truncated:
        result["truncated"] = True
    return result | {"stdout": _text(finished.stdout), "stderr": _text(finished.stderr)}


@contextmanager
def _setting(context: Context) -> Iterator[tuple[Policy, dict[str, str]]]:
    if context.contained:
        yield Code(context.workspace.root, context.hidden), {}
    else:
        with Scratch() as scratch:
            yield Uncontained(), furnish(scratch.path, scratch.path)


@contextmanager
def _as_outage(context: Context) -> Iterator[None]:
    try:
        yield
    except SandboxBroken as error:
        context.outages.append(error)
        raise ToolError("Code cannot be run now, through no fault of yours.") from error


def _text(printed: bytes) -> str:
    return printed.decode(errors="replace")
