"""The site's tables, and which video or transcript a caller means."""

import re

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Table, ToolError

CHANNELS = Table("youtube.channels", "channel", "channel_id")
VIDEOS = Table("youtube.videos", "video", "video_id")
PLAYLISTS = Table("youtube.playlists", "playlist", "playlist_id")
ITEMS = Table("youtube.playlist_items", "playlist item", "video_id")
TRANSCRIPTS = Table("youtube.transcripts", "transcript", "language")

_IN_URL = re.compile(r"(?:[?&]v=|youtu\.be/|/(?:embed|shorts|live|v)/)([\w-]+)")


def video_id(given: str) -> str:
    """The id in a video's address. Anything else is taken for an id."""
    found = _IN_URL.search(given)
    return found[1] if found else given.strip()


def exactly(column: str, key: str) -> Filter:
    """The site's ids can differ by letter case alone."""
    return sql.SQL("{} = {}").format(sql.Identifier(column), key)


def find(context: Context, table: Table, key: str) -> Row:
    for row in table.select(context, exactly(table.key, key)):
        return row
    raise ToolError(
        f"There is no {table.what} {key[:200]!r}. Copy its id, in the same letter case, from a "
        "search or a listing."
    )


def transcripts_of(context: Context, video: str) -> list[Row]:
    return list(TRANSCRIPTS.select(context, exactly("video_id", video)))


def transcript(context: Context, video: str, language: str) -> Row:
    """In that language, or else in a variety of it, or else in any. Its snippets are never null."""
    held = transcripts_of(context, video)
    if not held:
        raise ToolError(f"The video {find(context, VIDEOS, video)['title']!r} has no transcript.")
    wanted = language.strip().lower()

    def distance(row: Row) -> tuple[bool, bool]:
        its = (row["language"] or "").lower()
        return its != wanted, its[:2] != wanted[:2]

    row = min(held, key=distance)
    untimed = [{"text": row["content"], "start": None, "duration": None}] if row["content"] else []
    return row | {
        "snippets": row["snippets"] or untimed,
        "languages": [each["language"] for each in held],
    }
