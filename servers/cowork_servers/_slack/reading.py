"""The tools that read a conversation, and what came with its messages."""

from decimal import Decimal

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, pick
from cowork_servers._slack.chat import Chat
from cowork_servers._slack.messages import heading, message_at, reactions_to, shown, thread_of
from cowork_servers._slack.product import Format, Limit, page_after, slack
from cowork_servers._slack.times import span

_TOP_LEVEL = """
    SELECT *, ts AS id FROM slack.messages
    WHERE channel_id = %s AND (thread_ts IS NULL OR reply_broadcast) ORDER BY ts DESC
"""
_THREAD = """
    SELECT *, ts AS id FROM slack.messages
    WHERE channel_id = %s AND %s IN (ts, thread_ts) ORDER BY ts
"""


@slack.tool(Effect.READS)
def slack_read_channel(
    context: Context,
    channel_id: str,
    limit: Limit = 100,
    cursor: str | None = None,
    latest: str | None = None,
    oldest: str | None = None,
    response_format: Format = "concise",
) -> Row:
    """Read a conversation, newest first, up to 500 messages a page. Thread replies are left out.

    `channel_id` may also be a channel's name, or a user's id for your direct messages with them.
    `oldest` and `latest` are each a ts, which is left out, or a day (YYYY-MM-DD), which is
    included. A message with `reply_count` has a thread. To get a channel with all its replies,
    search for `in:#channel`.
    """
    chat = Chat(context)
    channel = chat.conversation(channel_id)
    found = chat.db.execute(_TOP_LEVEL, [channel["id"]]).fetchall()
    page, rest = page_after(_between(context, found, oldest, latest), cursor, limit)
    return chat.place(channel) | rest | {"messages": shown(chat, page, response_format)}


@slack.tool(Effect.READS)
def slack_read_thread(
    context: Context,
    channel_id: str,
    message_ts: str,
    limit: Limit = 100,
    cursor: str | None = None,
    latest: str | None = None,
    oldest: str | None = None,
    response_format: Format = "concise",
) -> Row:
    """Read the thread that a message starts or is in: its first message, then the replies in order.

    `oldest` and `latest` are each a ts, which is left out, or a day, which is included.
    """
    chat = Chat(context)
    channel = chat.conversation(channel_id)
    thread = thread_of(message_at(chat, channel, message_ts))
    found = chat.db.execute(_THREAD, [channel["id"], thread]).fetchall()
    page, rest = page_after(_between(context, found, oldest, latest), cursor, limit)
    return chat.place(channel) | rest | {"messages": shown(chat, page, response_format)}


@slack.tool(Effect.READS)
def slack_get_reactions(context: Context, channel_id: str, message_ts: str) -> Row:
    """List the reactions to a message, with who gave each."""
    chat = Chat(context)
    message = message_at(chat, chat.conversation(channel_id), message_ts)
    return {"reactions": reactions_to(chat, message)}


@slack.tool(Effect.READS)
def slack_read_file(context: Context, file_id: str) -> Row:
    """Read a text file that came with a message. Its id is in that message's `files`."""
    chat = Chat(context)
    query = "SELECT * FROM slack.files WHERE upper(id) = upper(%s) AND channel_id = ANY(%s)"
    file = chat.db.execute(query, [file_id.strip(), list(chat.channels)]).fetchone()
    if not file:
        raise ToolError(
            f"There is no file {file_id[:200]!r}. Search with content_types=files for its id. "
            "For a canvas, use slack_read_canvas."
        )
    channel = chat.channels[file["channel_id"]]
    origin = chat.place(channel) | heading(chat, message_at(chat, channel, file["ts"]))
    return origin | pick(file, "id", "name", "mimetype", "content")


def _between(
    context: Context, messages: list[Row], oldest: str | None, latest: str | None
) -> list[Row]:
    """A bound that is an instant is outside the range, as in Slack. A whole day is inside."""
    if oldest:
        first, last = span(oldest, context.now)
        messages = [m for m in messages if (ts := Decimal(m["ts"])) > first or first <= ts < last]
    if latest:
        first, last = span(latest, context.now)
        messages = [m for m in messages if (ts := Decimal(m["ts"])) < last or first < ts <= last]
    return messages
