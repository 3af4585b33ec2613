"""The decks that are open in an episode, and how a tool reaches a slide or a shape of one."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.parts.image import ImagePart
from pptx.util import Emu, Inches

from cowork_servers._kit import Context, ToolError, not_found
from cowork_servers._kit.slides import select
from cowork_servers._pptx.describing import inches, kind_of, shapes_of

_T = TypeVar("_T")

MAX_OPEN = 32
MAX_SLIDES = 500
MAX_PICTURE_BYTES = 24 * 2**20

Box = tuple[Emu, Emu, Emu, Emu]


@dataclass
class Deck:
    id: str
    file: Any
    path: str | None = None
    unsaved: bool = False

    def summary(self) -> dict[str, Any]:
        return {
            "presentation_id": self.id,
            "file_path": self.path,
            "unsaved_changes": self.unsaved,
            "slide_count": len(self.file.slides),
            "slide_width": inches(self.file.slide_width),
            "slide_height": inches(self.file.slide_height),
        }

    def slide(self, index: int) -> Any:
        return item("slide", index, self.file.slides)

    def shape(self, slide_index: int, index: int | None, kind: str | None = None) -> Any:
        shapes = shapes_of(self.slide(slide_index))
        if index is None:
            raise ToolError("Give shape_index. get_slide_info lists the shapes.")
        shape = item("shape", index, shapes)
        if kind and kind_of(shape) != kind:
            right = [at for at, each in enumerate(shapes) if kind_of(each) == kind] or "none"
            raise ToolError(
                f"Shape {index} is not a {kind}. Those on this slide that are: {right}."
            )
        return shape

    def box(self, left: float, top: float, width: float, height: float) -> Box:
        """From inches. One that nobody could see is refused."""
        wide, high = inches(self.file.slide_width) or 0, inches(self.file.slide_height) or 0
        if left >= wide or top >= high or left + width <= 0 or top + height <= 0:
            raise ToolError(f"That is off the slide, which is {wide} by {high} inches.")
        return Emu(Inches(left)), Emu(Inches(top)), Emu(Inches(width)), Emu(Inches(height))

    def share(self, percentages: Sequence[float]) -> Box:
        """From left, top, width and height as percentages of the slide's sides."""
        sides = (self.file.slide_width, self.file.slide_height) * 2
        a, b, c, d = (Emu(int(p * side / 100)) for p, side in zip(percentages, sides, strict=True))
        return a, b, c, d

    def placed(self, slide: Any, shape: Any) -> dict[str, Any]:
        """What a tool that added the shape returns."""
        result: dict[str, Any] = {"shape_index": shapes_of(slide).index(shape)}
        spare = self.file.slide_width - shape.width, self.file.slide_height - shape.height
        if min(shape.left, shape.top, spare[0] - shape.left, spare[1] - shape.top) < -Inches(0.02):
            result["warning"] = "It runs over the edge of the slide."
        return result

    def require_room(self, slides: int = 0, picture_bytes: int = 0) -> None:
        if slides and len(self.file.slides) + slides > MAX_SLIDES:
            raise ToolError(f"A deck may have {MAX_SLIDES} slides at most.")
        parts = self.file.part.package.iter_parts() if picture_bytes else ()
        held = sum(len(part.blob) for part in parts if isinstance(part, ImagePart))
        if held + picture_bytes > MAX_PICTURE_BYTES:
            raise ToolError(f"A deck's pictures may take {MAX_PICTURE_BYTES:,} bytes at most.")

    def layout(self, index: int) -> Any:
        """Counted through all the masters."""
        layouts = [each for master in self.file.slide_masters for each in master.slide_layouts]
        return item("layout", index, layouts)

    def usual_layout(self, index: int) -> Any:
        """The layout that has this place in most decks, or else the first."""
        return self.layout(index if index < len(self.file.slide_layouts) else 0)

    def add_slide(self, layout: Any) -> Any:
        self.require_room(slides=1)
        return self.file.slides.add_slide(layout)

    def title(self, slide: Any) -> Any:
        """The slide's title, which is added if its layout has none."""
        if slide.shapes.title is None:
            tree, number = slide.shapes.element, slide.shapes._next_shape_id
            tree.add_placeholder(number, "Title", PP_PLACEHOLDER.TITLE, "horz", "full", 0)
            move(slide.shapes.title, self.share((5, 4, 90, 16)))
        return slide.shapes.title


class Shelf:
    def __init__(self, context: Context) -> None:
        self.decks: dict[str, Deck] = {}
        self.current: str | None = None
        self._names = (f"presentation_{number}" for number in itertools.count(1))

    def add(self, file: Any, name: str | None, path: str | None = None) -> Deck:
        """It becomes the current one. To make room, the oldest that is saved is closed."""
        if name in self.decks:
            raise ToolError(f"The id {name!r} is in use. Choose another, or give none.")
        if len(self.decks) >= MAX_OPEN:
            saved = next((deck for deck in self.decks.values() if not deck.unsaved), None)
            if saved is None:
                raise ToolError(f"{MAX_OPEN} decks have unsaved changes. Save one first.")
            del self.decks[saved.id]
        self.current = name or next(each for each in self._names if each not in self.decks)
        self.decks[self.current] = Deck(self.current, file, path)
        return self.decks[self.current]


def reading(context: Context, presentation_id: str | None) -> Deck:
    shelf = context.once(Shelf)
    if (name := presentation_id or shelf.current) is None:
        raise ToolError("No deck is open. Call create_presentation or open_presentation first.")
    if name not in shelf.decks:
        raise not_found("open presentation", name, shelf.decks)
    return shelf.decks[name]


def editing(context: Context, presentation_id: str | None) -> Deck:
    deck = reading(context, presentation_id)
    deck.unsaved = True
    return deck


def item(what: str, index: int, items: Sequence[_T]) -> _T:
    if not 0 <= index < len(items):
        known = f"The indexes are 0 to {len(items) - 1}." if len(items) else "There are none."
        raise ToolError(f"There is no {what} {index}. {known}")
    return items[index]


def move(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box


def remove(shape: Any) -> None:
    discard(shape.element, shape.part)


def discard(element: Any, part: Any) -> None:
    """With the picture, chart or link that only it used, so that the file keeps no trace."""
    element.getparent().remove(element)
    links = ".//@r:id | .//@r:embed"
    for link in {*select(element, links)} - {*select(part.slide.element, links)}:
        if link in part.rels:
            part.rels.pop(link)
