"""How a long list is cut into pages."""

from collections.abc import Sequence
from typing import Any

from cowork_servers._kit.errors import ToolError


def page_of(name: str, items: Sequence[Any], page: int, size: int, most: int) -> dict[str, Any]:
    """Page `page`, counted from 1, under the key `name`, and how much is left after it."""
    if page < 1 or size < 1:
        raise ToolError("The page and the page size must both be 1 or more.")
    size = min(size, most)
    return {
        "total": len(items),
        "page": page,
        "page_size": size,
        "remaining": max(0, len(items) - page * size),
        name: list(items[(page - 1) * size : page * size]),
    }
