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
