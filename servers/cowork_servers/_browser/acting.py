"""Tools that do to a page what a person would, and one that runs a script in it."""

import json
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal

from cowork_servers._browser.product import act, browser, browsing
from cowork_servers._kit import MAX_FILE_BYTES, Context, Effect, ToolError, media_type_of

if TYPE_CHECKING:
    from playwright.async_api import FilePayload

    from cowork_servers._browser.tab import Tab

_MOST_KEYSTROKES = 500
_LONGEST_RESULT = 2**20
# The result becomes JSON in the page, where a Date or a NaN has a well-known form.
_CALL = """async (element, [source, longest]) => {
    const value = (0, eval)(`(${source}\\n)`);
    const result = await (typeof value === "function" ? value(element ?? undefined) : value);
    const text = JSON.stringify(result) ?? "null";
    if (text.length > longest) throw new Error(`The result has over ${longest} characters.`);
    return text;
}"""


@browser.tool(Effect.CHANGES)
async def browser_click(
    context: Context,
    element: str,
    ref: str,
    doubleClick: bool | None = None,
    button: Literal["left", "right", "middle"] | None = None,
) -> str:
    """Click an element. `ref` is its ref in the snapshot, and `element` describes it in words."""

    async def click(tab: "Tab") -> None:
        target = await tab.find(element, ref)
        await (target.dblclick if doubleClick else target.click)(button=button)

    return await act(context, click)


@browser.tool(Effect.CHANGES)
async def browser_type(
    context: Context,
    element: str,
    ref: str,
    text: str,
    submit: bool | None = None,
    slowly: bool | None = None,
) -> str:
    """Replace the text of a field. Give a date field YYYY-MM-DD.

    `submit` then presses Enter. `slowly` presses a key for each character, as some pages need.
    """
    if slowly and len(text) > _MOST_KEYSTROKES:
        raise ToolError(f"At most {_MOST_KEYSTROKES} characters can be typed slowly.")

    async def enter(tab: "Tab") -> None:
        field = await tab.find(element, ref)
        await field.fill("" if slowly else text)
        if slowly:
            await field.press_sequentially(text, timeout=0)
        if submit:
            await field.press("Enter")

    return await act(context, enter)


@browser.tool(Effect.CHANGES)
async def browser_press_key(context: Context, key: str) -> str:
    """Press a key where the focus is, such as `Enter`, `ArrowDown`, `a` or `Control+A`."""
    return await act(context, lambda tab: tab.page.keyboard.press(key))


@browser.tool(Effect.CHANGES)
async def browser_select_option(context: Context, element: str, ref: str, values: list[str]) -> str:
    """Choose options of a drop-down list, by their text or value."""

    async def select(tab: "Tab") -> None:
        await tab.choose(await tab.find(element, ref), values)

    return await act(context, select)


@browser.tool(Effect.ADDS)
async def browser_hover(context: Context, element: str, ref: str) -> str:
    """Move the pointer over an element."""

    async def hover(tab: "Tab") -> None:
        await (await tab.find(element, ref)).hover()

    return await act(context, hover)


@browser.tool(Effect.CHANGES)
async def browser_drag(
    context: Context, startElement: str, startRef: str, endElement: str, endRef: str
) -> str:
    """Drag one element and drop it on another."""

    async def drag(tab: "Tab") -> None:
        start = await tab.find(startElement, startRef)
        await start.drag_to(await tab.find(endElement, endRef))

    return await act(context, drag)


@browser.tool(Effect.CHANGES)
async def browser_file_upload(context: Context, paths: list[str]) -> str:
    """Give files of the workspace to the file chooser that a click has opened. None cancels it."""

    async def upload(tab: "Tab") -> None:
        if not (chooser := tab.chooser):
            raise ToolError("No file chooser is open. Click the page's file field first.")
        if len(paths) > 1 and not chooser.is_multiple():
            raise ToolError("This field takes one file.")
        if sum(context.workspace.require(path).st_size for path in paths) > MAX_FILE_BYTES:
            raise ToolError(f"The files may have {MAX_FILE_BYTES:,} bytes in all.")
        files = [_payload(context, path) for path in paths]
        tab.chooser = None
        if files:
            await chooser.set_files(files)

    return await act(context, upload)


@browser.tool(Effect.CHANGES)
async def browser_handle_dialog(
    context: Context, accept: bool, promptText: str | None = None
) -> str:
    """Accept or dismiss the open alert, confirmation or prompt. `promptText` answers a prompt."""
    async with browsing(context) as session:
        await session.answer_dialog(accept, promptText)
        return await session.describe()


@browser.tool(Effect.CHANGES)
async def browser_evaluate(
    context: Context, function: str, element: str | None = None, ref: str | None = None
) -> dict[str, object] | str:
    """Run a JavaScript function in the page, such as `() => document.title`, and return its result.

    With `ref`, the function is given that element.
    """

    async def evaluate(tab: "Tab") -> dict[str, object]:
        arguments = [function.strip().rstrip(";"), _LONGEST_RESULT]
        if target := await tab.find_if_named(element, ref):
            text = await target.evaluate(_CALL, arguments)
        else:
            text = await tab.page.evaluate(f"given => ({_CALL})(null, given)", arguments)
        notes = await session.settle(tab)
        return {"result": _parsed(text)} | ({"downloads": notes} if notes else {})

    async with browsing(context) as session:
        return await session.ask(evaluate)


def _parsed(text: object) -> object:
    try:
        result = json.loads(str(text))
        json.dumps(result, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise ToolError("The result has no JSON form. Return plainer data.") from None
    return result


def _payload(context: Context, path: str) -> "FilePayload":
    """Chromium gets the contents and never a path, so it opens nothing itself."""
    name = PurePosixPath(path).name
    kind = media_type_of(name)
    return {"name": name, "mimeType": kind, "buffer": context.workspace.read(path)}
