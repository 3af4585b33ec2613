"""Tools for pictures."""

import io
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import WithJsonSchema

from cowork_servers._kit import Context, Effect, ToolError, choose
from cowork_servers._pptx.arguments import MAX_INCHES, Length, Offset, Points, pick
from cowork_servers._pptx.effects import Effects
from cowork_servers._pptx.pictures import STYLES, Factor, Picture, read_picture, retouched
from cowork_servers._pptx.shelf import Deck, editing
from cowork_servers._pptx.tools import pptx

_PIXELS_AN_INCH = 96
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
_OBJECTS = WithJsonSchema({"type": "object", "additionalProperties": {"type": "object"}})


@pptx.tool(Effect.CHANGES)
def manage_image(
    context: Context,
    slide_index: int,
    operation: str,
    image_source: str,
    source_type: str = "file",
    left: Offset = 1.0,
    top: Offset = 1.0,
    width: Length | None = None,
    height: Length | None = None,
    enhancement_style: str | None = None,
    brightness: Factor = 1.0,
    contrast: Factor = 1.0,
    saturation: Factor = 1.0,
    sharpness: Factor = 1.0,
    blur_radius: Points = 0,
    filter_type: str | None = None,
    output_path: str | None = None,
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Retouch a picture, and `add` it to a slide or only `enhance` it into the file output_path.

    source_type: file or base64. Given one side, in inches, it keeps its proportions. A factor of 1
    changes nothing. enhancement_style: presentation, bright, soft or grayscale. filter_type: blur,
    sharpen, smooth, edge_enhance, emboss or contour. output_path is a .png or .jpg file.
    """
    adding = choose("operation", operation, ("add", "enhance")) == "add"
    style = pick("style", enhancement_style, STYLES) if enhancement_style else (1, 1, 1, 1)
    given = (brightness, contrast, saturation, sharpness)
    factors = [own * preset for own, preset in zip(given, style, strict=True)]
    picture = read_picture(context, image_source, source_type)
    picture = retouched(picture, factors, blur_radius, filter_type)
    if not adding:
        stem = PurePosixPath(image_source).stem if source_type == "file" else "image"
        return _save(context, picture, output_path or f"{stem}_enhanced.png")
    deck = editing(context, presentation_id)
    slide = deck.slide(slide_index)
    box = deck.box(left, top, *_size(deck, picture, (left, top), width, height))
    deck.require_room(picture_bytes=len(picture.data))
    saved = _save(context, picture, output_path) if output_path else {}
    return saved | deck.placed(slide, slide.shapes.add_picture(io.BytesIO(picture.data), *box))


def _size(
    deck: Deck,
    picture: Picture,
    corner: tuple[float, float],
    width: float | None,
    height: float | None,
) -> tuple[float, float]:
    """In inches. Given neither side, its natural size or as much as the slide has room for."""
    if width and height:
        return width, height
    wide, high = deck.file.slide_width.inches - corner[0], deck.file.slide_height.inches - corner[1]
    natural = min(1 / _PIXELS_AN_INCH, abs(wide) / picture.width, abs(high) / picture.height)
    scale = width / picture.width if width else height / picture.height if height else natural
    if max(picture.width, picture.height) * scale > MAX_INCHES:
        raise ToolError(f"Its other side would be over {MAX_INCHES} inches. Give both sides.")
    return picture.width * scale, picture.height * scale


def _save(context: Context, picture: Picture, path: str) -> dict[str, Any]:
    kind = pick("picture format", PurePosixPath(path).suffix, _FORMATS)
    context.workspace.write(path, Picture.of(picture.image(), kind).data)
    return {"output_path": context.workspace.name(path)}


@pptx.tool(Effect.CHANGES)
def apply_picture_effects(
    context: Context,
    slide_index: int,
    shape_index: int,
    effects: Annotated[Effects, _OBJECTS],
    presentation_id: str | None = None,
) -> dict[str, Any]:
    """Give a picture effects, such as {"shadow": {}, "rotation": {"rotation": 15}}.

    Each with its settings, in points, degrees and fractions of 1:
    shadow (shadow_type outer or inner, blur_radius, distance, direction, color, transparency),
    glow (size, color, transparency), reflection (size, transparency, distance, blur),
    soft_edges (radius), rotation (rotation), transparency (transparency), border (width, color),
    bevel (width, height), filter (filter_type grayscale).
    """
    picture = editing(context, presentation_id).shape(slide_index, shape_index, "picture")
    if not (given := {name: effect for name, effect in effects if effect is not None}):
        raise ToolError(f"Give at least one of: {', '.join(Effects.model_fields)}.")
    for effect in given.values():
        effect.apply(picture)
    return {"applied": list(given)}
