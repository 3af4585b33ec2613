"""Whether a shape's text fits in it, as estimated from the widths of Roboto's letters."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import ImageFont
from pptx.util import Pt

from cowork_servers._kit import ToolError
from cowork_servers._kit.slides import paragraph_text, select
from cowork_servers._pptx.text import runs_of

_USUAL_SIZE = 18
_LINE_HEIGHT = 1.2
_BULLET_INDENT = 27
_EM = 100


@dataclass(frozen=True)
class Sizes:
    """The range of font sizes that fitting may use."""

    least: int
    most: int

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise ToolError("min_font_size must not be above max_font_size.")


class Fit:
    """A shape's text, measured once and then tried at any size. Lengths are in points."""

    def __init__(self, shape: Any) -> None:
        self._frame = frame = shape.text_frame
        self._usual = _inherited_size(shape)
        listed = shape.is_placeholder and shape.placeholder_format.idx != 0
        across = (shape.width or 0) - frame.margin_left - frame.margin_right
        self._width = max(1, across / Pt(1) - _BULLET_INDENT * listed)
        self._height = ((shape.height or 0) - frame.margin_top - frame.margin_bottom) / Pt(1)
        self._paragraphs = [_Paragraph(each, self._usual) for each in frame.paragraphs]
        self.size = max(each.size for each in self._paragraphs)
        """Of its largest letters."""

    def holds(self, size: float) -> bool:
        scale, wraps = size / self.size, self._frame.word_wrap is not False
        heights = (each.height(scale, self._width, wraps) for each in self._paragraphs)
        return bool(sum(heights) <= self._height)

    def best(self, sizes: Sizes) -> float:
        """The largest size in the range that fits, and is no larger than it has to be or was."""
        size = max(min(self.size, sizes.most), sizes.least)
        while size > sizes.least and not self.holds(size):
            size = math.ceil(size) - 1
        return size

    def resize(self, sizes: Sizes) -> None:
        """Smaller runs keep their proportion to the largest, down to the least size."""
        best = self.best(sizes)
        for run in runs_of(self._frame):
            was = run.font.size.pt if run.font.size else self._usual
            if (size := max(sizes.least, round(was * best / self.size, 1))) != was:
                run.font.size = Pt(min(size, sizes.most))

    def report(self) -> dict[str, Any]:
        return {"font_size": self.size, "fits": self.holds(self.size)}


class _Paragraph:
    def __init__(self, paragraph: Any, usual: float) -> None:
        sizes = [run.font.size.pt if run.font.size else usual for run in paragraph.runs]
        self.size: float = max(sizes, default=usual)
        spacing = paragraph.line_spacing
        self._leading = _LINE_HEIGHT * (spacing if isinstance(spacing, float) else 1)
        self._around = ((paragraph.space_before or 0) + (paragraph.space_after or 0)) / Pt(1)
        self._lines = [
            [sum(map(_width, f"{word} ")) for word in line.split(" ")]
            for line in paragraph_text(paragraph._p).split("\n")
        ]

    def height(self, scale: float, width: float, wraps: bool) -> float:
        size = self.size * scale
        count = sum(_wrapped(words, width / size + _width(" ")) for words in self._lines)
        if not wraps and count > len(self._lines):
            return math.inf
        return float(count * size * self._leading + self._around)


def _wrapped(words: list[float], room: float) -> int:
    """How many lines the words take. One that is too long for a line is broken."""
    lines, used = 1, 0.0
    for word in words:
        if used and used + word > room:
            lines, used = lines + 1, 0
        more, used = divmod(used + word, room)
        lines += int(more)
    return lines


def _inherited_size(shape: Any) -> float:
    """From the shape's own list style, its layout's and master's, or the master's text styles."""
    first, styles = "a:lvl1pPr/a:defRPr/@sz", []
    if shape.is_placeholder:
        kind = "body" if shape.placeholder_format.idx else "title"
        master = shape.part.slide_layout.slide_master.element
        styles = select(master, f"p:txStyles/p:{kind}Style/{first}")
    while shape is not None:
        if found := select(shape.element, f"p:txBody/a:lstStyle/{first}"):
            styles = found
            break
        shape = getattr(shape, "_base_placeholder", None)
    return max(1, int(styles[0]) / 100) if styles and styles[0].isdecimal() else _USUAL_SIZE


@lru_cache(maxsize=4096)
def _width(character: str) -> float:
    return _font().getlength(character) / _EM


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Regular.ttf"), _EM)
