"""All the rows of a listing, in each of the ways that the firm's tools page."""

from typing import Any

from pytest_cowork._desk import Desk

Row = dict[str, Any]

_BY_CURSOR = "slack"


async def every(desk: Desk, server: str, tool: str, key: str, /, **arguments: Any) -> list[Row]:
    """The rows under `key`, of a tool that takes `limit`, and `offset` or `cursor`."""
    place = "cursor" if server == _BY_CURSOR else "offset"
    rows: list[Row] = []
    while True:
        page = await desk.call(server, tool, limit=500, **arguments)
        rows += page[key]
        if not page["remaining"]:
            return rows
        arguments[place] = page[f"next_{place}"]


async def every_mail(desk: Desk, query: str, folder: str) -> list[Row]:
    """Headers and previews, newest first."""
    rows: list[Row] = []
    search: Row = {"query": query, "folder": folder, "page_size": 50, "page": 1}
    while True:
        page = await desk.call("emails", "search_emails", **search)
        rows += page["emails"]
        if not page["remaining"]:
            return rows
        search["page"] += 1
