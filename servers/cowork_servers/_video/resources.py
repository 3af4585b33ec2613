"""Rows in the shapes of YouTube's Data API."""

from typing import Any

from cowork_db import Row


def _fields(row: Row, *columns: str) -> Row:
    return {_camel(column): row[column] for column in columns}


def _camel(column: str) -> str:
    first, *rest = column.split("_")
    return first + "".join(word.title() for word in rest)


def _others(row: Row, *shown: str) -> Row:
    """The columns that a table has beyond those that we know."""
    return _fields(row, *(column for column in row if column not in shown))


def video(row: Row) -> dict[str, Any]:
    counts = ("view_count", "like_count", "comment_count")
    return {
        "id": row["video_id"],
        "snippet": _others(row, "video_id", "duration", *counts) | {"tags": row["tags"] or []},
        "contentDetails": _fields(row, "duration"),
        "statistics": _fields(row, *counts),
    }


def listed_video(row: Row) -> dict[str, Any]:
    """Without its description and tags, so that a page stays short."""
    snippet = _fields(row, "title", "channel_id", "channel_title", "published_at")
    return video(row) | {"snippet": snippet}


def channel(row: Row, videos: int) -> dict[str, Any]:
    counts = ("subscriber_count", "view_count")
    return {
        "id": row["channel_id"],
        "snippet": _others(row, "channel_id", "uploads_playlist_id", "video_count", *counts),
        "contentDetails": {"relatedPlaylists": {"uploads": row["uploads_playlist_id"]}},
        "statistics": _fields(row, *counts) | {"videoCount": videos},
    }


def playlist(row: Row, items: int) -> dict[str, Any]:
    return {
        "id": row["playlist_id"],
        "snippet": _others(row, "playlist_id", "item_count"),
        "contentDetails": {"itemCount": items},
    }


def playlist_item(row: Row) -> dict[str, Any]:
    return {"snippet": _others(row, "video_id"), "contentDetails": _fields(row, "video_id")}
