"""Tools that open pages and manage tabs."""

import asyncio
from typing import TYPE_CHECKING, Any

from cowork_servers._browser.product import act, browser, browsing
from cowork_servers._kit import Context, Count, Effect, ToolError
from cowork_servers._web import Network

if TYPE_CHECKING:
    from cowork_servers._browser.tab import Tab

_SIDES = range(100, 4097)
_LONGEST_WAIT, _USUAL_WAIT = 30, 5


@browser.tool(Effect.ADDS)
async def browser_navigate(context: Context, url: str) -> str:
    """Open an address in the current tab. A file is saved in the workspace's downloads/ instead.

    This and every other action returns the first span of the page's snapshot.
    """
    address = _allowed(context, url)
    return await act(context, lambda tab: tab.go(address))


@browser.tool(Effect.ADDS)
async def browser_navigate_back(context: Context) -> str:
    """Go back to the previous page."""
    return await act(context, lambda tab: tab.step(-1))


@browser.tool(Effect.ADDS)
async def browser_navigate_forward(context: Context) -> str:
    """Go forward to the next page."""
    return await act(context, lambda tab: tab.step(1))


@browser.tool(Effect.READS)
async def browser_wait_for(
    context: Context,
    time: float | None = None,
    text: str | None = None,
    textGone: str | None = None,
) -> str:
    """Wait until `text` shows and `textGone` does not, for at most `time` seconds (default 5).

    With neither text, wait for `time` seconds. The most is 30.
    """
    if time is None and not text and not textGone:
        raise ToolError("Give time, text or textGone.")
    seconds = _USUAL_WAIT if time is None else time
    if not 0 <= seconds <= _LONGEST_WAIT:
        raise ToolError(f"time must be from 0 to {_LONGEST_WAIT} seconds.")

    async def wait(tab: "Tab") -> None:
        clock = asyncio.get_running_loop().time
        end = clock() + seconds
        await asyncio.sleep(0 if text or textGone else seconds)
        for words, wanted in ((text, True), (textGone, False)):
            while words and await tab.shows(words) != wanted:
                if clock() >= end:
                    how = "did not appear" if wanted else "is still there"
                    raise ToolError(f"{words[:200]!r} {how} after {seconds:g} seconds.")
                await asyncio.sleep(0.1)

    return await act(context, wait)


@browser.tool(Effect.ADDS)
async def browser_resize(context: Context, width: Count, height: Count) -> str:
    """Set the size of the current tab's window, in pixels."""
    if width not in _SIDES or height not in _SIDES:
        raise ToolError(f"Each side must be from {_SIDES[0]} to {_SIDES[-1]} pixels.")
    return await act(
        context, lambda tab: tab.page.set_viewport_size({"width": width, "height": height})
    )


@browser.tool(Effect.READS)
async def browser_tab_list(context: Context) -> list[dict[str, Any]]:
    """List the open tabs."""
    async with browsing(context) as session:
        return [
            {"index": at, "title": tab.title, "url": tab.url, "current": tab is session.current}
            for at, tab in enumerate(await session.titled_tabs())
        ]


@browser.tool(Effect.ADDS)
async def browser_tab_new(context: Context, url: str | None = None) -> str:
    """Open a new tab, blank or at `url`, and make it the current one."""
    address = url and _allowed(context, url)
    async with browsing(context) as session:
        await session.new_tab()
        if address:
            await session.ask(lambda tab: tab.go(address))
        return await session.describe()


@browser.tool(Effect.READS)
async def browser_tab_select(context: Context, index: Count) -> str:
    """Make a tab the current one. Tabs are counted from 0."""
    async with browsing(context) as session:
        session.current = session.tab_at(index)
        return await session.act(lambda tab: tab.page.bring_to_front())


@browser.tool(Effect.CHANGES)
async def browser_tab_close(context: Context, index: Count | None = None) -> str:
    """Close a tab, by default the current one."""
    async with browsing(context) as session:
        if not (tab := session.current if index is None else session.tab_at(index)):
            raise ToolError("No tab is open.")
        await tab.page.close()
        return await session.describe()


@browser.tool(Effect.CHANGES)
async def browser_close(context: Context) -> str:
    """Close all tabs, and forget cookies and whatever else pages have stored."""
    async with browsing(context) as session:
        await session.close()
    return "The browser is closed. Opening a page starts it afresh."


@browser.tool(Effect.READS)
async def browser_install(context: Context) -> dict[str, object]:
    """Check that the browser is installed and starts. It never has to be downloaded."""
    async with browsing(context) as session:
        return {"installed": True, "chromium": (await session.browser()).version}


def _allowed(context: Context, url: str) -> str:
    """The proxy never sees a file: or chrome: address, so those are stopped here."""
    if (url := url.strip()) != "about:blank":
        url = url if "://" in url or not url.startswith("localhost") else f"http://{url}"
        context.once(Network).require(url)
    return url
