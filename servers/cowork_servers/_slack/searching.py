"""The tools that search messages, files and canvases."""

from collections.abc import Collection
from typing import Literal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, pick
from cowork_servers._slack.chat import KINDS, Chat
from cowork_servers._slack.messages import heading, shown
from cowork_servers._slack.product import Format, Limit, Query, chosen, page_after, present, slack
from cowork_servers._slack.query import Search, modified, parse

Sort = Literal["timestamp", "score"]
Direction = Literal["desc", "asc"]

_SOURCES = {
    "messages": """
        SELECT channel_id || '/' || ts AS id, 'message' AS type, NULL AS name,
               channel_id, ts, user_id, text, thread_ts, reply_broadcast FROM slack.messages
    """,
    "files": """
        SELECT id, 'file' AS type, name, channel_id, ts, user_id, name || ' ' || content AS text,
               thread_ts, reply_broadcast
        FROM slack.files JOIN slack.messages USING (channel_id, ts)
        UNION ALL
        SELECT id, 'canvas', title, NULL, NULL, user_id, title || ' ' || content, NULL, false
        FROM slack.canvases
    """,
}
_AROUND = """
    WITH level AS NOT MATERIALIZED (
        SELECT * FROM slack.messages
        WHERE channel_id = %(channel_id)s AND thread_ts IS NOT DISTINCT FROM %(thread_ts)s
    )
    SELECT 'parent' AS role, * FROM slack.messages
    WHERE channel_id = %(channel_id)s AND ts = %(thread_ts)s
    UNION ALL (SELECT 'before', * FROM level WHERE ts < %(ts)s ORDER BY ts DESC LIMIT 1)
    UNION ALL (SELECT 'after', * FROM level WHERE ts > %(ts)s ORDER BY ts LIMIT 1)
"""


@slack.tool(Effect.READS)
def slack_search_public(
    context: Context,
    query: Query,
    content_types: str = "messages",
    limit: Limit = 20,
    cursor: str | None = None,
    after: str | None = None,
    before: str | None = None,
    context_channel_id: str | None = None,
    include_bots: bool = True,
    include_context: bool = False,
    max_context_length: Limit = 200,
    sort: Sort = "timestamp",
    sort_dir: Direction = "desc",
    response_format: Format = "concise",
) -> Row:
    """Search public channels only. Otherwise the same as slack_search_public_and_private."""
    return slack_search_public_and_private(**locals(), channel_types="public_channel")


@slack.tool(Effect.READS)
def slack_search_public_and_private(
    context: Context,
    query: Query,
    channel_types: str = ",".join(KINDS),
    content_types: str = "messages",
    limit: Limit = 20,
    cursor: str | None = None,
    after: str | None = None,
    before: str | None = None,
    context_channel_id: str | None = None,
    include_bots: bool = True,
    include_context: bool = False,
    max_context_length: Limit = 200,
    sort: Sort = "timestamp",
    sort_dir: Direction = "desc",
    response_format: Format = "concise",
) -> Row:
    """Search every conversation that you can see, thread replies included, up to 500 a page.

    Each word of `query` must begin a word of the message, in any letter case. It may also have
    "an exact phrase", -word, a OR b, in:#channel, in:@user, from:@user, from:"Full Name",
    to:me, with:@user, before:, after: and on:YYYY-MM-DD, during:YYYY-MM, is:thread, is:dm,
    has:file, has:link, has:reaction and has::emoji:. `before` and `after` leave out the day
    itself. Modifiers alone will do: `in:#channel` with sort_dir=asc is all of it, oldest first.

    `content_types` is messages, files (with canvases) or both, comma-separated. `include_context`
    adds each match's neighbours. Matches in `context_channel_id` come first.
    """
    chat = Chat(context)
    kinds = chosen("channel type", channel_types, KINDS)
    search = parse(chat, query)
    _require_searched(chat, search, kinds)
    types = chosen("content type", content_types, _SOURCES)
    limits = _limits(chat, kinds, include_bots, after=after, before=before)
    statement = sql.SQL("SELECT * FROM ({}) m WHERE ({}) ORDER BY {}").format(
        sql.SQL(" UNION ALL ".join(_SOURCES[each] for each in _SOURCES if each in types)),
        sql.SQL(") AND (").join([*search.conditions, *limits]),
        sql.SQL(", ").join(_order(chat, search, context_channel_id, sort, sort_dir)),
    )
    page, result = page_after(chat.db.execute(statement).fetchall(), cursor, limit)
    if "messages" in types:
        messages = [row for row in page if row["type"] == "message"]
        result["messages"] = [
            chat.place(chat.channels[message["channel_id"]])
            | row
            | present(context=include_context and _around(chat, message, max_context_length))
            for message, row in zip(messages, shown(chat, messages, response_format), strict=True)
        ]
    if "files" in types:
        result["files"] = [_file(chat, row) for row in page if row["type"] != "message"]
    return result


def _require_searched(chat: Chat, search: Search, kinds: Collection[str]) -> None:
    for place in filter(None, search.places):
        if (kind := chat.channels[place]["kind"]) not in kinds:
            raise ToolError(
                f"`in:` names a conversation of the type {kind}, which this search leaves out. "
                "Use slack_search_public_and_private without channel_types."
            )


def _limits(
    chat: Chat, kinds: Collection[str], include_bots: bool, **times: str | None
) -> list[sql.Composable]:
    """What the arguments besides the query ask for. A canvas is in no conversation."""
    places = [place for place, channel in chat.channels.items() if channel["kind"] in kinds]
    bots = [] if include_bots else [i for i, user in chat.users.items() if user["is_bot"]]
    return [
        sql.SQL("m.channel_id IS NULL OR m.channel_id = ANY({}::text[])").format(places),
        sql.SQL("m.user_id <> ALL({}::text[])").format(bots),
        *(modified(chat, modifier, value) for modifier, value in times.items() if value),
    ]


def _order(
    chat: Chat, search: Search, first_channel: str | None, sort: Sort, sort_dir: Direction
) -> list[sql.Composable]:
    terms: list[sql.Composable] = []
    if first_channel:
        first = chat.conversation(first_channel)["id"]
        terms.append(sql.SQL("m.channel_id IS DISTINCT FROM {}").format(first))
    direction = sql.SQL(sort_dir)
    if sort == "score" and search.words:
        hits = (sql.SQL("(m.text ~* {})::int").format(word) for word in search.words)
        terms.append(sql.SQL("{} {}").format(sql.SQL(" + ").join(hits), direction))
    return [*terms, sql.SQL("m.ts {} NULLS LAST, m.id").format(direction)]


def _around(chat: Chat, message: Row, most: int) -> Row:
    return {
        row["role"]: heading(chat, row)
        | {"text": row["text"] if len(row["text"]) <= most else f"{row['text'][:most]}…"}
        for row in chat.db.execute(_AROUND, message)
    }


def _file(chat: Chat, row: Row) -> Row:
    file = pick(row, "id", "type", "name")
    if row["type"] == "canvas":
        return file | {"user": chat.name_of(row["user_id"])}
    return file | chat.place(chat.channels[row["channel_id"]]) | heading(chat, row)
