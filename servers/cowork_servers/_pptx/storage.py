"""Making a deck, loading one from the workspace, and saving it whole or not at all."""

import io
from datetime import UTC, datetime
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE
from pptx.package import Package
from pptx.util import Inches

from cowork_servers._kit import Context, ToolError
from cowork_servers._kit.office import opening, repeatable
from cowork_servers._kit.slides import select
from cowork_servers._pptx import describing
from cowork_servers._pptx.schemes import SCHEMES, set_theme

_WIDE = 12_192_000


def file_name(context: Context, path: str) -> str:
    if PurePosixPath(path.strip()).name in ("", ".."):
        raise ToolError("Give a file name, such as Review.pptx.")
    whole = path if path.lower().endswith((".pptx", ".potx")) else f"{path}.pptx"
    return context.workspace.name(whole)


def blank(now: datetime) -> Any:
    deck = Presentation(io.BytesIO(_widescreen()))
    deck.core_properties.created = now.astimezone(UTC)
    return deck


@cache
def _widescreen() -> bytes:
    """python-pptx's template at 16:9 in our colours, less what says who made it and on what."""
    deck: Any = Presentation()
    for links in (deck.part.package._rels, deck.part.rels):
        for key, link in list(links.items()):
            if link.reltype.endswith(("/thumbnail", "/printerSettings")):
                links.pop(key)
    for page in (deck.slide_master, *deck.slide_layouts):
        for frame in select(page.element, ".//p:sp/p:spPr/a:xfrm"):
            frame.x, frame.cx = (side * _WIDE // deck.slide_width for side in (frame.x, frame.cx))
    deck.slide_width = _WIDE
    del deck.element.sldSz.attrib["type"]
    set_theme(deck.slide_master, SCHEMES["modern_blue"])
    for name in ("title", "author", "last_modified_by", "comments"):
        setattr(deck.core_properties, name, "")
    deck.save(saved := io.BytesIO())
    return saved.getvalue()


def load(context: Context, name: str) -> Any:
    with opening(name, context.workspace.read(name), "deck") as stream:
        part: Any = Package.open(stream).main_document_part
        deck = part.presentation
        if deck.slide_width is None:
            deck.slide_width, deck.slide_height = Inches(10), Inches(7.5)
        # The library parses on demand. Damage has to show now, when it is the file's fault.
        describing.masters(deck)
        for slide in deck.slides:
            describing.slide(slide)
        return deck


def save(context: Context, deck: Any, name: str) -> None:
    template = name.lower().endswith(".potx")
    deck.part._content_type = (
        CONTENT_TYPE.PML_TEMPLATE_MAIN if template else CONTENT_TYPE.PML_PRESENTATION_MAIN
    )
    # The library keeps its first answer.
    vars(deck.part).pop("content_type", None)
    context.workspace.write(name, dump(deck, context.now))


def dump(deck: Any, now: datetime) -> bytes:
    deck.core_properties.modified = now.astimezone(UTC)
    deck.save(stream := io.BytesIO())
    return repeatable(stream.getvalue())
