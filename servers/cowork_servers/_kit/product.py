"""A product's tools, declared once per process and served to each episode over MCP."""

import enum
import inspect
from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import anyio.to_thread
import psycopg
from mcp import types
from mcp.server import Server

from cowork_servers._kit.context import Context
from cowork_servers._kit.errors import SandboxBroken, ToolError, is_machine_fault, not_found
from cowork_servers._kit.results import to_content
from cowork_servers._kit.schema import Signature

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Effect(enum.Enum):
    """What a tool does to the world, as MCP's annotations tell it to clients."""

    READS = enum.auto()
    ADDS = enum.auto()
    CHANGES = enum.auto()
    """May overwrite or remove something, or cannot be undone."""


@dataclass(frozen=True)
class _Tool:
    name: str
    function: Callable[..., Any]
    effect: Effect

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.function)

    @cached_property
    def listing(self) -> types.Tool:
        return types.Tool(
            name=self.name,
            description=inspect.getdoc(self.function),
            input_schema=self.signature.schema,
            annotations=types.ToolAnnotations(
                read_only_hint=self.effect is Effect.READS,
                destructive_hint=self.effect is Effect.CHANGES,
            ),
        )


class Product:
    """The tools of one server. With `database`, a call that fails leaves no write behind.

    With `firm`, its rows are in the schema of its name, and a world without that refuses each call.
    """

    def __init__(self, name: str, *, database: bool = False, firm: bool = False) -> None:
        self.name = name
        self._database, self._firm = database, firm
        self._tools: dict[str, _Tool] = {}

    def tool(self, effect: Effect, name: str | None = None) -> Callable[[_Function], _Function]:
        """Declare a tool: a function of a `Context` and typed arguments.

        Its docstring is what the model reads. It returns text, a content block or data for JSON,
        and raises `ToolError` to refuse.
        """

        def declare(function: _Function) -> _Function:
            tool = _Tool(name or function.__name__, function, effect)
            self._tools[tool.name] = tool
            return function

        return declare

    def tools(self) -> list[types.Tool]:
        return [tool.listing for tool in self._tools.values()]

    def only(self, names: Collection[str]) -> "Product":
        """The same product with just these tools."""
        part = Product(self.name, database=self._database, firm=self._firm)
        part._tools = {name: tool for name, tool in self._tools.items() if name in names}
        return part

    def serve(self, context: Context) -> Server[Any]:
        """An MCP server for one episode."""

        async def list_tools(*_: object) -> types.ListToolsResult:
            return types.ListToolsResult(tools=self.tools())

        async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
            try:
                result = await self._call(context, call.name, call.arguments or {})
                return types.CallToolResult(content=to_content(result))
            except Exception as error:  # noqa: BLE001 - `_blame` records what is not the caller's.
                content = to_content(_blame(error, context))
                return types.CallToolResult(content=content, is_error=True)

        return Server(self.name, on_list_tools=list_tools, on_call_tool=call_tool)

    async def _call(self, context: Context, name: str, arguments: Mapping[str, Any]) -> object:
        if name not in self._tools:
            raise not_found(f"{self.name} tool", name, self._tools)
        function = self._tools[name].function
        bound = self._tools[name].signature.bind(arguments)
        if inspect.iscoroutinefunction(function):
            return await function(context, **bound)

        def blocking() -> object:
            if self._firm and self.name not in context.once(_schemas):
                raise ToolError(
                    f"This world has no {self.name} data. Only the firm has: "
                    'a task gets it with "world": "firm" in its task_config.json.'
                )
            with context.db.transaction() if self._database else nullcontext():
                return function(context, **bound)

        async with context.turn:
            return await anyio.to_thread.run_sync(blocking)


def _schemas(context: Context) -> set[str]:
    return {row["nspname"] for row in context.db.execute("SELECT nspname FROM pg_namespace")}


def _blame(error: Exception, context: Context) -> str:
    """Decide by its type whose fault an error is. Returns what the caller is told."""
    match error:
        case ToolError():
            return str(error)
        case OSError() if error.errno and not is_machine_fault(error):
            return f"{error.strerror}. Check the path with the tools that list files."
        case psycopg.DataError() | psycopg.IntegrityError() | psycopg.errors.ProgramLimitExceeded():
            return f"The value cannot be stored or compared: {error.diag.message_primary or error}"
        case psycopg.OperationalError() | psycopg.InterfaceError() | SandboxBroken():
            context.outages.append(error)
        case OSError() if error.errno:
            context.outages.append(error)
        case _:
            context.crashes.append(error)
    return f"The tool failed through no fault of yours ({type(error).__name__})."
