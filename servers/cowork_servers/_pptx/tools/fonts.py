"""The tool that describes a font file, or cuts it down to the characters of a text."""

import io
import struct
from pathlib import PurePosixPath
from typing import Any

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._pptx.arguments import Text, pick
from cowork_servers._pptx.tools import pptx

_SIZES = {
    "business": {"title": 32, "body": 20, "caption": 14},
    "academic": {"title": 28, "body": 18, "caption": 12},
    "creative": {"title": 44, "body": 24, "caption": 16},
}
_SCRIPTS = {"Latin": (0x61, 0x7B), "Cyrillic": (0x430, 0x450), "Greek": (0x3B1, 0x3CA)}
_MOST_CHARACTERS = 4_000
_END = 0xFFFF


@pptx.tool(Effect.CHANGES)
def manage_fonts(
    context: Context,
    operation: str,
    font_path: str,
    output_path: str | None = None,
    presentation_type: str = "business",
    text_content: Text | None = None,
) -> dict[str, Any]:
    """Work on a TrueType file. Each operation names the characters of text_content that it lacks.

    - analyze: its name, weight and scripts.
    - recommend: also sizes for a business, academic or creative deck.
    - optimize: write a copy with only the characters of text_content to output_path.
    """
    from reportlab.pdfbase.ttfonts import TTFError, TTFontFile

    operation = choose("operation", operation, ("analyze", "recommend", "optimize"))
    sizes = pick("presentation type", presentation_type, _SIZES)
    data, wanted = context.workspace.read(font_path), {*map(ord, text_content or "")} - {9, 10}
    if operation == "optimize" and not 0 < len(wanted) <= _MOST_CHARACTERS:
        raise ToolError(f"Give text_content, of at most {_MOST_CHARACTERS:,} different characters.")
    try:
        (source := io.BytesIO(data)).name = font_path
        font: Any = TTFontFile(source)
        result = _described(font, wanted) | {"bytes": len(data)}
        subset = _subset(font, wanted) if operation == "optimize" else None
    except (TTFError, struct.error, LookupError, ValueError, ArithmeticError) as error:
        raise ToolError(f"{font_path} is not a readable TrueType font: {error}") from None
    if subset:
        name = output_path or f"{PurePosixPath(font_path).stem}_subset.ttf"
        context.workspace.write(name, subset)
        return result | {"output_path": context.workspace.name(name), "output_bytes": len(subset)}
    return result | ({"sizes": sizes} if operation == "recommend" else {})


def _described(font: Any, wanted: set[int]) -> dict[str, Any]:
    held = {code for code, glyph in font.charToGlyph.items() if glyph}
    font.seek_table("OS/2", 4)
    return {
        "family": font.familyName.ustr,
        "style": font.styleName.ustr,
        "weight": font.read_ushort(),
        "characters": len(held),
        "scripts": [name for name, span in _SCRIPTS.items() if held >= {*range(*span)}],
        "missing": "".join(map(chr, sorted(wanted - held))),
    }


def _subset(font: Any, wanted: set[int]) -> bytes:
    """reportlab's subset, whose characters are numbered for a PDF, with a Unicode map instead."""
    from reportlab.pdfbase.ttfonts import TTFontMaker, TTFontParser

    codes = sorted(code for code in wanted if code < _END and font.charToGlyph.get(code))
    # It numbers the glyphs from 1, as they are first met.
    order = dict.fromkeys(font.charToGlyph[code] for code in codes)
    numbers = {glyph: number for number, glyph in enumerate(order, 1)}
    cut: Any = TTFontParser(io.BytesIO(font.makeSubset(codes)))
    maker = TTFontMaker()
    for tag in cut.table:
        maker.add(tag, cut.get_table(tag))
    maker.add("cmap", _character_map({code: numbers[font.charToGlyph[code]] for code in codes}))
    return bytes(maker.makeStream())


def _character_map(glyphs: dict[int, int]) -> bytes:
    """A `cmap` table of format 4, with a segment for each character."""
    codes, count = [*glyphs, _END], len(glyphs) + 1
    deltas = [(glyphs.get(code, 0) - code) % 2**16 for code in codes]
    depth = count.bit_length() - 1
    search = [2 * count, 2 << depth, depth, 2 * count - (2 << depth)]
    words = [4, 16 + 8 * count, 0, *search, *codes, 0, *codes, *deltas, *[0] * count]
    return struct.pack(f">4HL{len(words)}H", 0, 1, 3, 1, 12, *words)
