"""Reading a picture, and retouching its pixels."""

import base64
import io
from dataclasses import dataclass
from typing import Annotated, Any

from PIL import Image, ImageEnhance, ImageFilter, ImageOps
from pydantic import Field

from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._kit.pictures import decode

Factor = Annotated[float, Field(ge=0, le=10)]

FILTERS = {
    "blur": ImageFilter.BLUR,
    "sharpen": ImageFilter.SHARPEN,
    "smooth": ImageFilter.SMOOTH,
    "edge_enhance": ImageFilter.EDGE_ENHANCE,
    "emboss": ImageFilter.EMBOSS,
    "contour": ImageFilter.CONTOUR,
}
STYLES = {
    "presentation": (1.1, 1.15, 1.1, 1.2),
    "bright": (1.25, 1.05, 1.1, 1.0),
    "soft": (1.05, 0.9, 0.9, 0.7),
    "grayscale": (1.0, 1.0, 0.0, 1.0),
}
"""Factors of brightness, contrast, saturation and sharpness."""

_ENHANCERS = (
    ImageEnhance.Brightness,
    ImageEnhance.Contrast,
    ImageEnhance.Color,
    ImageEnhance.Sharpness,
)


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int

    @classmethod
    def of(cls, image: Image.Image, kind: str = "PNG") -> "Picture":
        plain = image.convert("RGBA" if kind == "PNG" and image.has_transparency_data else "RGB")
        plain.save(saved := io.BytesIO(), kind, quality=92)
        return cls(saved.getvalue(), *image.size)

    def image(self) -> Image.Image:
        return decode("The picture", self.data)


def read_picture(context: Context, source: str, source_type: str = "file") -> Picture:
    if choose("source type", source_type, ("file", "base64")) == "file":
        name, data = source, context.workspace.read(source)
    else:
        try:
            name, data = "The data", base64.b64decode(source.rpartition(",")[2])
        except ValueError:
            raise ToolError(
                "image_source is not base64. For a path, use source_type file."
            ) from None
    image = decode(name, data)
    if image.format in ("PNG", "GIF", "JPEG") and not image.getexif():
        return Picture(data, *image.size)
    # Viewers disagree about a camera's note of which way is up, and about the rarer formats.
    kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
    return Picture.of(ImageOps.exif_transpose(image), kind)


def retouched(picture: Picture, factors: list[float], blur: float, name: str | None) -> Picture:
    filters: list[Any] = [ImageFilter.GaussianBlur(blur)] if blur else []
    filters += [FILTERS[choose("filter", name, FILTERS)]] if name else []
    if not filters and set(factors) == {1}:
        return picture
    source = picture.image()
    image = source.convert("RGBA" if source.has_transparency_data else "RGB")
    for enhancer, factor in zip(_ENHANCERS, factors, strict=True):
        image = enhancer(image).enhance(factor)
    for each in filters:
        image = image.filter(each)
    return Picture.of(image, "JPEG" if source.format == "JPEG" else "PNG")
