"""Colors as callers write them."""

import re

from cowork_servers._kit import ToolError

_HEX = re.compile(r"#?(?:[0-9A-F]{2})?([0-9A-F]{6})")


def color(text: str) -> str:
    """As opaque ARGB."""
    if not (match := _HEX.fullmatch(text.strip().upper())):
        raise ToolError(
            f"{text[:50]!r} is not a color. Give six hex digits, such as FF0000 for red."
        )
    return f"FF{match[1]}"
