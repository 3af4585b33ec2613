"""The tools. Each action reports which window has the keyboard afterwards."""

import base64
from typing import Annotated, Any

from mcp.types import ImageContent
from pydantic import Field

from cowork_servers._desktop.interface import HEIGHT, WIDTH, Button, Desktop, Direction
from cowork_servers._desktop.keys import chord
from cowork_servers._kit import Context, Effect, Product, ToolError, not_found
from cowork_servers._web import Network

MAX_TEXT = 2000
MAX_KEYS = 50
_DOCUMENTS = (".docx", ".xlsx", ".odt", ".ods")

X = Annotated[int, Field(ge=0, lt=WIDTH)]
Y = Annotated[int, Field(ge=0, lt=HEIGHT)]

desktop = Product("desktop")


def desktop_of(context: Context) -> Desktop:
    """The episode's one desktop, which starts when any actor first needs it."""
    return context.host.once(_start)


def _start(context: Context) -> Desktop:
    from cowork_servers._desktop.x11 import X11Desktop

    started = X11Desktop(context)
    context.closing.callback(started.close)
    return started


@desktop.tool(Effect.READS)
def screenshot(context: Context) -> ImageContent:
    """See the screen, which is 1280 by 800 pixels with 0, 0 at the top left."""
    png = desktop_of(context).screenshot()
    return ImageContent(data=base64.b64encode(png).decode(), mime_type="image/png")


@desktop.tool(Effect.CHANGES, name="open")
def open_(context: Context, target: str) -> dict[str, Any]:
    """Open a document or workbook in LibreOffice, or an http:// address in a new Chromium tab.

    A file that is open already is only brought to the front. Changes reach a file when it is
    saved, with ctrl+s.
    """
    if "://" in target:
        context.once(Network).require(target)
        desktop_of(context).open(target)
    elif target.lower().endswith(_DOCUMENTS):
        context.workspace.read(target)
        desktop_of(context).open(context.workspace.root / context.workspace.name(target))
    else:
        raise ToolError(f"Give an http:// address, or a file ending in {', '.join(_DOCUMENTS)}.")
    return _focused(context)


@desktop.tool(Effect.CHANGES)
def click(
    context: Context,
    x: X,
    y: Y,
    button: Button = "left",
    clicks: Annotated[int, Field(ge=1, le=3)] = 1,
) -> dict[str, Any]:
    """Click at a point of the screen. Two `clicks` are a double click."""
    desktop_of(context).click(x, y, button, clicks)
    return _focused(context)


@desktop.tool(Effect.CHANGES)
def drag(context: Context, x: X, y: Y, to_x: X, to_y: Y) -> dict[str, Any]:
    """Hold the left button down from one point to another."""
    desktop_of(context).drag((x, y), (to_x, to_y))
    return _focused(context)


@desktop.tool(Effect.CHANGES)
def scroll(
    context: Context,
    x: X,
    y: Y,
    direction: Direction,
    notches: Annotated[int, Field(ge=1, le=100)] = 3,
) -> dict[str, Any]:
    """Turn the mouse wheel over a point."""
    desktop_of(context).scroll(x, y, direction, notches)
    return _focused(context)


@desktop.tool(Effect.CHANGES)
def type_text(context: Context, text: str) -> dict[str, Any]:
    """Type into whatever has the focus. A line break presses Enter, and a tab presses Tab."""
    if len(text) > MAX_TEXT:
        raise ToolError(f"Type at most {MAX_TEXT:,} characters at once, not {len(text):,}.")
    lines = text.replace("\r\n", "\n")
    if any(ord(each) < 0x20 and each not in "\n\t" for each in lines):
        raise ToolError("The text has a control character. Use press_keys for keys.")
    desktop_of(context).type(lines)
    return _focused(context)


@desktop.tool(Effect.CHANGES)
def press_keys(context: Context, keys: str) -> dict[str, Any]:
    """Press keys one after another, separated by spaces, such as `ctrl+Home Down Down ctrl+c`.

    Besides characters there are Enter, Tab, Escape, BackSpace, Delete, space, Home, End, Page_Up,
    Page_Down, Left, Right, Up, Down and F1 to F12, with ctrl, shift and alt.
    """
    if not 1 <= len(written := keys.split()) <= MAX_KEYS:
        raise ToolError(f"Give from 1 to {MAX_KEYS} keys, not {len(written):,}.")
    for each in [*map(chord, written)]:
        desktop_of(context).press(each)
    return _focused(context)


@desktop.tool(Effect.READS)
def list_windows(context: Context) -> dict[str, Any]:
    """List the windows and dialogs, oldest first, and which of them has the focus."""
    return {"windows": [window._asdict() for window in desktop_of(context).windows()]}


@desktop.tool(Effect.CHANGES)
def focus_window(context: Context, window: str) -> dict[str, Any]:
    """Bring a window to the front and give it the keyboard. Name its id, or part of its title."""
    windows = desktop_of(context).windows()
    found = [each for each in windows if str(each.id) == window] or [
        each for each in windows if window.casefold() in each.title.casefold()
    ]
    if not found:
        raise not_found("window", window, [each.title for each in windows])
    if len(found) > 1:
        raise ToolError(f"{len(found)} windows have that in their title. Give an id.")
    desktop_of(context).focus(found[0].id)
    return _focused(context)


@desktop.tool(Effect.READS)
def read_clipboard(context: Context) -> dict[str, Any]:
    """The text that was last copied. Copied cells have tabs between them."""
    return {"text": desktop_of(context).clipboard()}


def _focused(context: Context) -> dict[str, Any]:
    titles = (window.title for window in desktop_of(context).windows() if window.focused)
    return {"focused": next(titles, None)}
