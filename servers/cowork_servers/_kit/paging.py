"""How a long list is cut into pages."""

from collections.abc import Sequence
from typing import Any

from cowork_servers._kit.errors import ToolError
from cowork_servers._kit.tables import Selection


def page_of(
    name: str, items: Sequence[Any] | Selection, page: int, size: int, most: int
) -> dict[str, Any]:
    """Page `page`, counted from 1, under the key `name`, and how much is left after it."""
    if page < 1 or size < 1:
        raise ToolError("The page and the page size must both be 1 or more.")
    size, total = min(size, most), len(items)
    start = min((page - 1) * size, total)
    return {
        "total": total,
        "page": page,
        "page_size": size,
        "remaining": max(0, total - page * size),
        name: list(items[start : start + size]),
    }


def window_of(
    name: str, items: Sequence[Any] | Selection, offset: int, limit: int, most: int = 500
) -> dict[str, Any]:
    """Up to `limit` items from `offset` on, under the key `name`, and where the next begin."""
    if offset < 0 or limit < 1:
        raise ToolError("The offset must be 0 or more, and the limit 1 or more.")
    total = len(items)
    start, end = min(offset, total), min(offset + min(limit, most), total)
    return {
        "total": total,
        "remaining": total - end,
        "next_offset": end if end < total else None,
        name: list(items[start:end]),
    }
