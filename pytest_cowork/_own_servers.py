"""The user's own MCP servers, declared as `[tool.cowork.servers.NAME]` in pyproject.toml."""

import os
import string
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared._httpx_utils import create_mcp_http_client

from cowork_db import Database
from cowork_servers._sandbox import supervised
from pytest_cowork._agents.command import split_command
from pytest_cowork._agents.profiles import Table, checked, environment
from pytest_cowork._errors import SetupError


class _Declaration(Table):
    command: str | list[str] | None = None
    env: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it.
    url: str | None = None
    headers: dict[str, str] = {}  # noqa: RUF012
    attach: bool = False


@dataclass(frozen=True)
class OwnServer:
    """A `ServerFactory`. `${NAME}` in its strings is a variable of the environment or .env."""

    name: str
    table: dict[str, Any]
    root: Path

    @property
    def attach(self) -> bool:
        """Whether every task gets it."""
        return self.table.get("attach") is True

    def __call__(self, database: Database, workspace: Path) -> Any:
        declared = checked(_Declaration, self.table, f"servers.{self.name}")
        episode = {"COWORK_DATABASE_URL": database.url, "COWORK_WORKSPACE": str(workspace)}
        known = environment(self.root) | episode
        if declared.url is not None and declared.command is None:
            headers = {
                "Cowork-Database-Url": database.url,
                "Cowork-Workspace": quote(str(workspace)),
                **{name: self._filled(value, known) for name, value in declared.headers.items()},
            }
            return _over_http(self._filled(declared.url, known), headers)
        if declared.command is None or declared.url is not None:
            raise SetupError(f"[tool.cowork.servers.{self.name}] needs either `command` or `url`.")
        words = [self._filled(word, known) for word in split_command(declared.command)]
        variables = episode | {name: self._filled(v, known) for name, v in declared.env.items()}
        search = f"{Path(sys.executable).parent}:{known.get('PATH', os.defpath)}"
        program, *arguments = supervised(words)
        parameters = StdioServerParameters(
            command=program, args=arguments, env={"PATH": search} | variables, cwd=self.root
        )
        # The descriptor, which pytest captures, since `sys.stderr` may have none.
        return stdio_client(parameters, errlog=sys.__stderr__ or sys.stderr)

    def _filled(self, text: str, known: Mapping[str, str]) -> str:
        try:
            return _Braced(text).substitute(known)
        except KeyError as error:
            raise SetupError(
                f"[tool.cowork.servers.{self.name}] needs {error.args[0]}. "
                "Set it, or add it to .env."
            ) from None


class _Braced(string.Template):
    """Only `${NAME}`, so that `$1` and `$HOME` reach a shell as they are."""

    pattern = r"\$\{(?P<braced>\w+)\}|(?P<escaped>(?!))|(?P<named>(?!))|(?P<invalid>(?!))"  # type: ignore[assignment]


@asynccontextmanager
async def _over_http(url: str, headers: dict[str, str]) -> AsyncIterator[Any]:
    async with (
        create_mcp_http_client(headers) as http,
        streamable_http_client(url, http_client=http, keep_open_on_network_error=True) as streams,
    ):
        yield streams
