"""The tool for hyperlinks."""

import copy
import re
from typing import Any

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._pptx.arguments import Text
from cowork_servers._pptx.describing import kind_of, shapes_of
from cowork_servers._pptx.shelf import discard, editing, item, reading
from cowork_servers._pptx.text import runs_of
from cowork_servers._pptx.tools import pptx

_ADDRESS = re.compile(r"(?:https?://|mailto:)\S{1,2000}", re.IGNORECASE)


@pptx.tool(Effect.CHANGES)
def manage_hyperlinks(
    context: Context,
    operation: str,
    slide_index: int,
    shape_index: int | None = None,
    text: Text | None = None,
    url: Text | None = None,
    run_index: int = 0,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """List a slide's links, or change one in a shape. operation: list, add, update or remove.

    add links `text` where the shape has it, or else appends it; without `text`, the run
    `run_index`. update changes that run's url or text, and remove unlinks it.
    """
    operation = choose("operation", operation, ("list", "add", "update", "remove"))
    deck = (reading if operation == "list" else editing)(context, presentation_id)
    if operation != "list":
        frame = deck.shape(slide_index, shape_index, "text shape").text_frame
        if (operation == "add" or url) and not _ADDRESS.fullmatch(url or ""):
            raise ToolError("Give a url that begins with http://, https:// or mailto:.")
        _change(operation, frame, run_index, (text or "").replace("\n", " "), url)
    elif shape_index is not None:
        deck.shape(slide_index, shape_index)
    links = [
        {"shape_index": at, "run_index": n, "text": run.text, "url": run.hyperlink.address}
        for at, shape in enumerate(shapes_of(deck.slide(slide_index)))
        if shape_index in (None, at) and kind_of(shape) == "text shape"
        for n, run in enumerate(runs_of(shape.text_frame))
        if _is_linked(run)
    ]
    return {"hyperlinks": links}


def _change(operation: str, frame: Any, index: int, text: str, url: str | None) -> None:
    if operation == "add":
        run = _run_with(frame, text) if text else item("run", index, list(runs_of(frame)))
        _point(run, url)
        return
    if not _is_linked(run := item("run", index, list(runs_of(frame)))):
        raise ToolError(f"Run {index} has no link. The operation list shows those that have.")
    if operation == "remove":
        _point(run, None)
    elif not (url or text):
        raise ToolError("Give the new url or text.")
    else:
        run.text = text or run.text
        if url:
            _point(run, url)


def _point(run: Any, url: str | None) -> None:
    """The library's own setter drops an address that a second run still uses."""
    for link in run._r.xpath("a:rPr/a:hlinkClick"):
        discard(link, run.part)
    if url:
        run.hyperlink.address = url


def _is_linked(run: Any) -> bool:
    return any(link in run.part.rels for link in run._r.xpath("a:rPr/a:hlinkClick/@r:id"))


def _run_with(frame: Any, text: str) -> Any:
    """A run of just this text: cut out of the first that holds it, or else a new last one."""
    run = next((each for each in runs_of(frame) if text in each.text), None)
    if run is None:
        paragraph = frame.paragraphs[-1]
        if paragraph.text[-1:].strip():
            paragraph.add_run().text = " "
        run = paragraph.add_run()
    before, _, after = run.text.partition(text)
    for rest, place in ((before, run._r.addprevious), (after, run._r.addnext)):
        if rest:
            place(piece := copy.deepcopy(run._r))
            piece.text = rest
    run.text = text
    return run
