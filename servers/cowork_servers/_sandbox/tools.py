"""What `python_execute` and the terminal share: running an agent's code for an episode."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from cowork_db import Scratch
from cowork_servers._kit import Context, ToolError
from cowork_servers._kit.errors import SandboxBroken
from cowork_servers._sandbox.backends import REMEDY, available
from cowork_servers._sandbox.environment import furnish
from cowork_servers._sandbox.policies import Backend, Code, Policy, Uncontained
from cowork_servers._sandbox.running import Output, run
from cowork_servers._web import Network, proxy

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
    async with _setting(context) as (policy, variables):
        with _as_outage(context):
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


@asynccontextmanager
async def _setting(context: Context) -> AsyncIterator[tuple[Policy, dict[str, str]]]:
    site = context.once(Network).site
    if context.contained:
        yield Code(context.workspace.root, context.hidden, site=site), {}
        return
    with Scratch() as scratch:
        variables = furnish(scratch.path, scratch.path)
        if not site.ports():
            yield Uncontained(), variables
            return
        # Its localhost is the host's, so only a proxy can lead it to the task's pages.
        async with proxy(site) as address:
            yield Uncontained(), variables | {"http_proxy": address}


@contextmanager
def _as_outage(context: Context) -> Iterator[None]:
    try:
        yield
    except SandboxBroken as error:
        context.outages.append(error)
        raise ToolError("Code cannot be run now, through no fault of yours.") from error


def _text(printed: bytes) -> str:
    return printed.decode(errors="replace")
