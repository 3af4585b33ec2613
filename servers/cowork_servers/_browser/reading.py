"""Tools that look at a page."""

import base64
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Annotated, Any, Literal

from mcp.types import ImageContent
from pydantic import Field

from cowork_servers._browser.product import ask, browser, browsing
from cowork_servers._browser.spans import Spans
from cowork_servers._kit import Context, Effect, ToolError

if TYPE_CHECKING:
    from cowork_servers._browser.tab import Tab

_MOST_MATCHES = 50
_EXCERPT = 300
_LARGEST_PICTURE = 8000
_FORMATS: dict[str, Literal["png", "jpeg"]] = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}
# In the page, where an endless match can be stopped and the syntax is the one that agents expect.
_SEARCH = """([lines, pattern, flags]) => {
    const sought = new RegExp(pattern, flags);
    return lines.map(line => line.search(sought));
}"""


@browser.tool(Effect.READS)
async def browser_snapshot(context: Context) -> str:
    """Take a new snapshot of the page: its text and controls, each with a ref to act on.

    It is cut into spans of 5,000 characters, and the first is returned.
    """
    async with browsing(context) as session:
        return await session.describe()


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_span(
    context: Context, spanIndex: Annotated[int, Field(ge=0)]
) -> str:
    """Show a span of the latest snapshot, counted from 0."""
    return await _read(context, lambda spans: spans.show(spanIndex))


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_first_span(context: Context) -> str:
    """Show the first span of the latest snapshot."""
    return await _read(context, lambda spans: spans.show(0))


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_last_span(context: Context) -> str:
    """Show the last span of the latest snapshot."""
    return await _read(context, lambda spans: spans.show(spans.last))


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_next_span(context: Context) -> str:
    """Show the span after the one last shown."""
    return await _read(context, lambda spans: spans.show(spans.current + 1))


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_prev_span(context: Context) -> str:
    """Show the span before the one last shown."""
    return await _read(context, lambda spans: spans.show(spans.current - 1))


@browser.tool(Effect.READS)
async def browser_snapshot_navigate_to_line(
    context: Context,
    globalLineNumber: Annotated[int, Field(ge=1)],
    contextLines: Annotated[int, Field(ge=0, le=10)] | None = None,
) -> str:
    """Show a line of the latest snapshot, counted from 1, with 3 or `contextLines` on each side."""
    margin = 3 if contextLines is None else contextLines
    return await _read(context, lambda spans: spans.around(globalLineNumber, margin))


@browser.tool(Effect.READS)
async def browser_snapshot_search(
    context: Context, pattern: str, flags: str | None = None
) -> dict[str, Any] | str:
    """Find the lines of the latest snapshot that match a JavaScript regular expression.

    `flags` are JavaScript's. The default is `i`, which ignores letter case.
    """

    async def search(tab: "Tab") -> dict[str, Any]:
        spans = await tab.spans()
        sought = [spans.lines, pattern, "i" if flags is None else flags]
        places = enumerate(await tab.page.evaluate(_SEARCH, sought), 1)
        found = [(line, max(at - _EXCERPT // 2, 0)) for line, at in places if at >= 0]
        matches = [
            {
                "line": n,
                "span": spans.span_of(n),
                "text": spans.lines[n - 1][at:][:_EXCERPT].strip(),
            }
            for n, at in found[:_MOST_MATCHES]
        ]
        return {"total": len(found), "remaining": len(found) - len(matches), "matches": matches}

    return await ask(context, search)


@browser.tool(Effect.CHANGES)
async def browser_take_screenshot(
    context: Context,
    raw: bool | None = None,
    filename: str | None = None,
    element: str | None = None,
    ref: str | None = None,
    fullPage: bool | None = None,
) -> ImageContent | str:
    """Take a picture of the window, the whole page, or the element with that `ref`.

    It is a JPEG, or with `raw` a PNG. With `filename` it is also saved in the workspace.
    """
    kind = _format(raw, filename)
    if fullPage and ref:
        raise ToolError("Give fullPage or ref, not both.")

    async def shoot(tab: "Tab") -> ImageContent:
        if target := await tab.find_if_named(element, ref):
            box = await target.bounding_box()
            if not box or max(box["width"], box["height"]) > _LARGEST_PICTURE:
                raise ToolError(f"The element is hidden, or over {_LARGEST_PICTURE} pixels long.")
            picture = await target.screenshot(type=kind)
        else:
            picture = await tab.page.screenshot(
                type=kind,
                full_page=fullPage,
                clip={"x": 0, "y": 0, "width": _LARGEST_PICTURE, "height": _LARGEST_PICTURE},
            )
        if filename:
            context.workspace.write(filename, picture)
        return ImageContent(data=base64.b64encode(picture).decode(), mime_type=f"image/{kind}")

    return await ask(context, shoot)


@browser.tool(Effect.READS)
async def browser_console_messages(context: Context) -> dict[str, Any]:
    """List the latest 200 console messages and uncaught errors, of all tabs."""
    async with browsing(context) as session:
        return session.traffic.console.listing("messages")


@browser.tool(Effect.READS)
async def browser_network_requests(context: Context) -> dict[str, Any]:
    """List the latest 200 requests of all tabs, each with its status or failure."""
    async with browsing(context) as session:
        return session.traffic.requests.listing("requests")


async def _read(context: Context, part: Callable[[Spans], str]) -> str:
    async def read(tab: "Tab") -> str:
        return part(await tab.spans())

    return await ask(context, read)


def _format(raw: bool | None, filename: str | None) -> Literal["png", "jpeg"]:
    if not filename:
        return "png" if raw else "jpeg"
    kind = _FORMATS.get(PurePosixPath(filename).suffix.lower())
    if kind is None or (raw and kind != "png"):
        raise ToolError(f"filename must end in .png{'' if raw else ' or .jpg'}.")
    return kind
