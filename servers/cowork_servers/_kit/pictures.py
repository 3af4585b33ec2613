"""Decoding pictures that anyone may have written."""

import io

from PIL import Image

from cowork_servers._kit.errors import ToolError

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF")
_MOST_PIXELS = 25_000_000
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, Image.DecompressionBombError)


def decode(name: str, data: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > _MOST_PIXELS:
            raise ToolError(f"{name} has over {_MOST_PIXELS:,} pixels. Scale it down first.")
        image.load()
    except _DAMAGE:
        raise ToolError(f"{name} is not a readable picture. Use {', '.join(_FORMATS)}.") from None
    return image
