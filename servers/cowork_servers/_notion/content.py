"""Reading the JSON that is stored. It is kept as it was sent, so one thing has several forms."""

from collections.abc import Collection
from typing import Any

from cowork_db import Row

TEXTS = ("title", "rich_text")
STRINGS = ("url", "email", "phone_number")
CHOICES = ("select", "status", "multi_select")
LISTS = ("multi_select", "people", "relation", "files")
COMPUTED = ("created_time", "last_edited_time", "created_by", "last_edited_by")
KINDS = (*TEXTS, "number", "select", "status", "date", "checkbox", *LISTS, *STRINGS, *COMPUTED)


def text_of(rich_text: Any) -> str:
    match rich_text:
        case list():
            return "".join(map(text_of, rich_text))
        case {"text": {"content": str(text)}} | {"plain_text": str(text)} | str(text):
            return text
        case {"mention": {"date": {"start": str(text)}}} | {"equation": {"expression": str(text)}}:
            return text
    return ""


def kind_of(entry: Any) -> str:
    """The type of a property, from its definition or its value. A bare list is a title."""
    if not isinstance(entry, dict):
        return "title" if isinstance(entry, list) else "rich_text"
    return str(entry.get("type") or next((kind for kind in KINDS if kind in entry), "rich_text"))


def payload_of(entry: Any) -> Any:
    """What a property's definition or value holds under its type."""
    return entry.get(kind_of(entry)) if isinstance(entry, dict) else entry


def properties_of(row: Row) -> Row:
    """Those of a page or a database, less the `"type": "title"` that may stand beside a title."""
    stored = row["properties"] if isinstance(row["properties"], dict) else {}
    return {name: entry for name, entry in stored.items() if (name, entry) != ("type", "title")}


def plain(kind: str, payload: Any) -> Any:
    """A value as text, a number, a truth or a list of texts. None if it is empty.

    An option is its name, a person or a related page its id, and a date its start.
    """
    if kind in TEXTS:
        return text_of(payload) or None
    if kind == "checkbox":
        return bool(payload)
    if isinstance(payload, list):
        return [plain(kind, each) for each in payload] or None
    if isinstance(payload, dict):
        field = "start" if kind == "date" else "name" if kind in (*CHOICES, "files") else "id"
        return payload.get(field)
    return None if payload == "" else payload


def title_of(row: Row) -> str:
    """That of a page or a database."""
    if "title" in row:
        return text_of(row["title"])
    titles = (entry for entry in properties_of(row).values() if kind_of(entry) == "title")
    return text_of(payload_of(next(titles, [])))


def parent_of(row: Row) -> str | None:
    """The id of what holds a page, a database, a block or a comment."""
    parent = row["parent"] if isinstance(row.get("parent"), dict) else {}
    places = (parent.get(f"{kind}_id") for kind in ("database", "page", "block"))
    return row.get("parent_id") or next(filter(None, places), None)


def body_of(block: Row) -> Row:
    """A block's fields, which are stored either under its type or bare."""
    data = block["block_data"] if isinstance(block["block_data"], dict) else {}
    inner = data.get(block["type"], data)
    return inner if isinstance(inner, dict) else {}


def is_trashed(row: Row) -> bool:
    return bool(row.get("archived") or row.get("in_trash"))


def trashed(rows: Collection[Row]) -> set[str]:
    """The ids of those that are in the trash, or below one that is."""
    ids = {row["id"] for row in rows if is_trashed(row)}
    while more := {row["id"] for row in rows if parent_of(row) in ids} - ids:
        ids |= more
    return ids
