"""From what a tool returns to MCP content blocks."""

import json
from datetime import date, time, timedelta
from decimal import Decimal
from uuid import UUID

from mcp.types import AudioContent, ContentBlock, EmbeddedResource, ImageContent, TextContent


def to_content(result: object) -> list[ContentBlock]:
    """A string stays text, a content block stays itself, and anything else is JSON."""
    if isinstance(result, ImageContent | AudioContent | EmbeddedResource):
        return [result]
    return [TextContent(text=result if isinstance(result, str) else to_json(result))]


def to_json(data: object, indent: int | None = None) -> str:
    """JSON with numbers as numbers, dates in ISO 8601 and Cyrillic unescaped."""
    return json.dumps(data, ensure_ascii=False, default=_plain, indent=indent)


def _plain(value: object) -> object:
    match value:
        case Decimal() if not value.is_finite():
            return str(value)
        case Decimal():
            return int(value) if value == value.to_integral_value() else float(value)
        case date() | time():
            return value.isoformat()
        case timedelta() | UUID():
            return str(value)
        case bytes():
            return value.hex()
    raise TypeError(f"{type(value).__name__} has no JSON form")
