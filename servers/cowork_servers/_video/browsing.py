"""The `youtube` server: videos, channels and playlists."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from cowork_db import Row
from cowork_servers._kit import (
    Context,
    Count,
    Effect,
    Filter,
    Product,
    ToolError,
    choose,
    contains,
    equal,
    page_of,
    pick,
)
from cowork_servers._video import resources
from cowork_servers._video.library import (
    CHANNELS,
    ITEMS,
    PLAYLISTS,
    VIDEOS,
    exactly,
    find,
    transcript,
    video_id,
)

youtube = Product("youtube", database=True)

MAX_RESULTS = 50
MAX_WORDS = 32
CHANNEL_PAGE = 20

_ORDERS = {"newest": "-published_at", "oldest": "published_at", "popular": "-view_count"}
_PageSize = Annotated[
    int, Field(ge=1, le=CHANNEL_PAGE), WithJsonSchema({"type": "number", "maximum": CHANNEL_PAGE})
]
_Page = Annotated[int, Field(ge=1), WithJsonSchema({"type": "number", "minimum": 1})]


@youtube.tool(Effect.READS)
def videos_getVideo(context: Context, videoId: str, parts: list[str] | None = None) -> Row:
    """Get a video. `parts` chooses among snippet, contentDetails and statistics; all by default."""
    video = resources.video(find(context, VIDEOS, video_id(videoId)))
    wanted = {"id", *(choose("part", part, video) for part in parts or video)}
    return {part: content for part, content in video.items() if part in wanted}


@youtube.tool(Effect.READS)
def videos_searchVideos(
    context: Context, query: str, maxResults: Count | None = None, page: int = 1
) -> Row:
    """Find the videos with every word of the query in their title, description, tags or channel.

    Those with the words in the title come first, then the most viewed. 10 a page, or up to 50.
    """
    anywhere = _with_words(query, "title", "description", "tags", "channel_title")
    titled = {row["video_id"] for row in VIDEOS.select(context, *_with_words(query, "title"))}
    found = VIDEOS.select(context, *anywhere, order=["-view_count"])
    ranked = sorted(found, key=lambda row: row["video_id"] not in titled)
    return _page(ranked, resources.listed_video, page, 10 if maxResults is None else maxResults)


@youtube.tool(Effect.READS)
def transcripts_getTranscript(context: Context, videoId: str, language: str | None = None) -> Row:
    """Get a video's whole transcript, with times in seconds.

    `language` is a code, en by default. If there is none in it, the result says which it is in.
    """
    found = transcript(context, video_id(videoId), language or "en")
    return {
        "videoId": found["video_id"],
        "language": found["language"],
        "availableLanguages": found["languages"],
        "transcript": found["snippets"],
    }


@youtube.tool(Effect.READS)
def channels_getChannel(context: Context, channelId: str) -> Row:
    """Get a channel by its id or @handle, with its statistics and its playlist of uploads."""
    channel = _channel(context, channelId)
    videos = VIDEOS.select(context, exactly("channel_id", channel["channel_id"]))
    return resources.channel(channel, len(videos))


@youtube.tool(Effect.READS)
def channels_listVideos(
    context: Context,
    channelId: str,
    maxResults: _PageSize | None = None,
    sortOrder: Literal["newest", "oldest", "popular"] | None = None,
) -> Row:
    """List the first page of a channel's videos: by default the newest 20.

    Give the result's listId to channels_navigateList for the other pages.
    """
    channel = _channel(context, channelId)["channel_id"]
    return _channel_page(context, channel, sortOrder or "newest", maxResults or CHANNEL_PAGE, 1)


@youtube.tool(Effect.READS)
def channels_navigateList(context: Context, listId: str, page: _Page) -> Row:
    """Get a page, counted from 1, of a listing that channels_listVideos began."""
    order, size, channel, *_ = *listId.strip().split(":", 2), "", ""
    if order not in _ORDERS or size not in map(str, range(1, CHANNEL_PAGE + 1)):
        raise ToolError(f"There is no list {listId[:200]!r}. Begin one with channels_listVideos.")
    return _channel_page(context, _channel(context, channel)["channel_id"], order, int(size), page)


@youtube.tool(Effect.READS)
def playlists_getPlaylist(context: Context, playlistId: str) -> Row:
    """Get a playlist's title, description, channel and number of items."""
    playlist, items = _playlist(context, playlistId.strip())
    return resources.playlist(playlist, len(items))


@youtube.tool(Effect.READS)
def playlists_getPlaylistItems(
    context: Context, playlistId: str, maxResults: Count | None = None, page: int = 1
) -> Row:
    """List a playlist's videos in order, up to 50 a page. publishedAt is when each was added."""
    _, items = _playlist(context, playlistId.strip())
    size = MAX_RESULTS if maxResults is None else maxResults
    return _page(items, resources.playlist_item, page, size)


@youtube.tool(Effect.READS)
def playlists_searchPlaylists(
    context: Context, query: str, maxResults: Count | None = None, page: int = 1
) -> Row:
    """Find the playlists with every word of the query in their title or description.

    The newest come first. 10 a page, or up to 50.
    """
    words = _with_words(query, "title", "description")
    found = list(PLAYLISTS.select(context, *words, order=["-published_at"]))

    def shown(row: Row) -> Row:
        items = ITEMS.select(context, exactly("playlist_id", row["playlist_id"]))
        return resources.playlist(row, len(items))

    return _page(found, shown, page, 10 if maxResults is None else maxResults)


def _with_words(query: str, *columns: str) -> list[Filter]:
    words = [word.strip('"«»#,') for word in query.split()]
    if len(words) > MAX_WORDS:
        raise ToolError(f"A query may have {MAX_WORDS} words at most. Keep the most telling.")
    return [contains(columns, word) for word in words]


def _page(rows: Sequence[Row], show: Callable[[Row], Any], page: int, size: int) -> Row:
    result = page_of("items", rows, page, size, MAX_RESULTS)
    return result | {"items": [show(row) for row in result["items"]]}


def _channel(context: Context, name: str) -> Row:
    by_handle = CHANNELS.select(context, equal("custom_url", name))[:1]
    return by_handle[0] if by_handle else find(context, CHANNELS, name.strip())


def _videos_of(context: Context, channel: str, order: str) -> list[Row]:
    return list(VIDEOS.select(context, exactly("channel_id", channel), order=[_ORDERS[order]]))


def _channel_page(context: Context, channel: str, order: str, size: int, page: int) -> Row:
    """A list's id says all that its pages depend on, so nothing is kept between calls."""
    listed = _page(_videos_of(context, channel, order), resources.listed_video, page, size)
    return {"listId": f"{order}:{size}:{channel}", **listed}


def _playlist(context: Context, key: str) -> tuple[Row, list[Row]]:
    """A playlist and its items. A channel's uploads are a playlist even without a row."""
    owners = CHANNELS.select(context, exactly("uploads_playlist_id", key))[:1]
    if not owners or PLAYLISTS.select(context, exactly("playlist_id", key)):
        items = ITEMS.select(context, exactly("playlist_id", key), order=["position"])
        return find(context, PLAYLISTS, key), list(items)
    texts, owner = ("title", "description", "published_at"), owners[0]
    uploads = [
        {"playlist_id": key, "position": position} | pick(video, "video_id", *texts)
        for position, video in enumerate(_videos_of(context, owner["channel_id"], "newest"))
    ]
    return {"playlist_id": key} | pick(owner, "channel_id", *texts), uploads
