"""The product, and the way from a tool to the episode's browser."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, TypeVar

from cowork_servers._browser.program import lack
from cowork_servers._kit import Context, Product, ToolError

if TYPE_CHECKING:
    from cowork_servers._browser.session import Session
    from cowork_servers._browser.tab import Tab

_T = TypeVar("_T")

browser = Product("playwright_with_chunk")


@asynccontextmanager
async def browsing(context: Context) -> AsyncIterator["Session"]:
    """The session, for one call at a time."""
    if missing := lack():
        context.outages.append(RuntimeError(missing))
        raise ToolError("There is no browser, through no fault of yours.")
    from cowork_servers._browser.session import Session

    session = context.once(Session)
    async with context.turn:
        with session.blaming():
            yield session


async def act(context: Context, action: Callable[["Tab"], Awaitable[object]]) -> str:
    """Do something in the current tab, and describe what came of it."""
    async with browsing(context) as session:
        return await session.act(action)


async def ask(context: Context, question: Callable[["Tab"], Awaitable[_T]]) -> _T | str:
    """What the current tab answers, or word of a dialog that came first."""
    async with browsing(context) as session:
        return await session.ask(question)
