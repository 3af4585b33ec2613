"""The product that the modules of this package add their tools to, and the arguments they share."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from cowork_db import Row
from cowork_servers._kit import Product, ToolError, choose

slack = Product("slack", database=True, firm=True)

LARGEST_PAGE = 500

Format = Literal["concise", "detailed"]
Limit = Annotated[int, Field(ge=1)]
Query = Annotated[str, Field(max_length=1000)]


def page_after(rows: Sequence[Row], cursor: str | None, limit: int) -> tuple[list[Row], Row]:
    """A page, and what to say of the rest.

    A cursor is the `id` of the last row given, so a message that arrives meanwhile shifts nothing.
    """
    ids = [row["id"] for row in rows]
    if cursor and cursor not in ids:
        raise ToolError(
            "That cursor is not of this list. Repeat the call that gave it, or omit it."
        )
    start = ids.index(cursor) + 1 if cursor else 0
    page = list(rows[start : start + min(limit, LARGEST_PAGE)])
    remaining = len(rows) - start - len(page)
    rest = {"total": len(rows), "remaining": remaining}
    return page, rest | {"next_cursor": page[-1]["id"] if remaining else None}


def chosen(what: str, listed: str, known: Collection[str]) -> set[str]:
    """Those of `known` that a comma-separated list names. An empty list names all."""
    return {choose(what, each, known) for each in re.findall(r"[\w-]+", listed)} or set(known)


def present(**fields: Any) -> Row:
    """Without the empty fields, which would only cost tokens."""
    return {name: value for name, value in fields.items() if value}


def folded(text: str) -> str:
    return text.strip().lower().replace("ё", "е")
