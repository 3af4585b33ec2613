"""One server in a process of its own, for the baseline. It does not import pytest."""

import os
import sys
from datetime import datetime
from pathlib import Path

import anyio
from mcp.server.stdio import stdio_server

from cowork_db import Database
from cowork_servers import load
from cowork_servers._kit import Context, Workspace


async def serve(name: str, url: str, now: str, workspace: str) -> None:
    database = Database(url, datetime.fromisoformat(now))
    database.now = database.now.astimezone(database._own.info.timezone)
    context = Context(Workspace(Path(workspace)), database)
    server = load(name).serve(context)
    async with context.closing, stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


anyio.run(serve, *sys.argv[1:])
# Without the interpreter's own shutdown, which a harness that kills its servers does not pay for.
os._exit(0)
