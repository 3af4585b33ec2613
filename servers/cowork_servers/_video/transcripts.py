"""The `youtube-transcript` server: what is said in a video, a page at a time."""

from collections.abc import Callable
from itertools import accumulate

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Product, ToolError, pick, to_json
from cowork_servers._video.library import VIDEOS, find, transcript, transcripts_of, video_id

youtube_transcript = Product("youtube-transcript", database=True)

PAGE_CHARACTERS = 50_000


@youtube_transcript.tool(Effect.READS)
def get_transcript(
    context: Context, url: str, lang: str = "en", next_cursor: str | None = None
) -> Row:
    """Get a video's transcript as plain text. `url` is the video's address or its id.

    If there is none in `lang`, the result says which language it is in. While the result has a
    next_cursor, pass it back for the next page.
    """
    page = _page(transcript(context, video_id(url), lang), next_cursor, lambda s: s["text"])
    text = "\n".join(snippet["text"] for snippet in page.pop("snippets"))
    return page | {"transcript": text}


@youtube_transcript.tool(Effect.READS)
def get_timed_transcript(
    context: Context, url: str, lang: str = "en", next_cursor: str | None = None
) -> Row:
    """As get_transcript, but in snippets, each with its start and duration in seconds."""
    return _page(transcript(context, video_id(url), lang), next_cursor, to_json)


@youtube_transcript.tool(Effect.READS)
def get_video_info(context: Context, url: str) -> Row:
    """Get a video's title, description, uploader, date, duration and transcripts' languages."""
    video = find(context, VIDEOS, video_id(url))
    return {
        **pick(video, "video_id", "title", "description", "duration"),
        "uploader": video["channel_title"],
        "upload_date": video["published_at"],
        "languages": [each["language"] for each in transcripts_of(context, video["video_id"])],
    }


def _page(found: Row, cursor: str | None, shown: Callable[[Row], str]) -> Row:
    """A cursor is the index of a snippet. It comes before the text, where no cut can reach it."""
    snippets, cursor = found["snippets"], cursor or "0"
    if cursor not in map(str, range(len(snippets) or 1)):
        raise ToolError("That is no cursor of this transcript. Leave it out for the first page.")
    rest = snippets[int(cursor) :]
    sizes = accumulate(len(shown(snippet)) + 1 for snippet in rest)
    kept = rest[: max(1, sum(size <= PAGE_CHARACTERS for size in sizes))]
    remaining = len(rest) - len(kept)
    return {
        **pick(found, "video_id", "title", "language", "languages"),
        "next_cursor": str(len(snippets) - remaining) if remaining else None,
        "remaining_snippets": remaining,
        "snippets": kept,
    }
