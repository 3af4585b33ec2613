"""Finding a message, and showing it in few tokens."""

from collections import defaultdict
from collections.abc import Sequence

from cowork_db import Row
from cowork_servers._kit import ToolError
from cowork_servers._slack.chat import Chat
from cowork_servers._slack.product import Format, present
from cowork_servers._slack.times import as_ts, readable

_OF_THESE = """
    SELECT * FROM slack.{table}
    WHERE (channel_id, {column}) IN (SELECT * FROM unnest(%s::text[], %s::text[])) ORDER BY {order}
"""


def message_at(chat: Chat, channel: Row, ts: str) -> Row:
    query = "SELECT * FROM slack.messages WHERE channel_id = %s AND ts = %s"
    if found := chat.db.execute(query, [channel["id"], as_ts(ts)]).fetchone():
        return found
    raise ToolError(f"That conversation has no message {ts}. Take the ts from reading or a search.")


def thread_of(message: Row) -> str:
    return str(message["thread_ts"] or message["ts"])


def shown(chat: Chat, messages: Sequence[Row], form: Format) -> list[Row]:
    replies = _of(chat, messages, "messages", "thread_ts", "ts")
    reactions = _of(chat, messages, "reactions", "ts", "emoji, user_id")
    files = _of(chat, messages, "files", "ts", "id")
    result = []
    for message in messages:
        key = message["channel_id"], message["ts"]
        reactors = _reactors(chat, reactions[key])
        row = heading(chat, message) | {"text": message["text"]}
        row |= present(
            thread_ts=message["thread_ts"],
            reply_count=len(replies[key]),
            reactions={emoji: len(people) for emoji, people in reactors.items()},
            files=[{"id": file["id"], "name": file["name"]} for file in files[key]],
        )
        if form == "detailed":
            row |= present(
                channel_id=message["channel_id"],
                user_id=message["user_id"],
                is_bot=chat.users[message["user_id"]]["is_bot"],
                reactions=reactors,
                reply_users=list(dict.fromkeys(chat.name_of(r["user_id"]) for r in replies[key])),
                latest_reply=replies[key] and replies[key][-1]["ts"],
                reply_broadcast=message["reply_broadcast"],
            )
        result.append(row)
    return result


def heading(chat: Chat, message: Row) -> Row:
    time = readable(message["ts"], chat.context.now)
    return {"ts": message["ts"], "time": time, "user": chat.name_of(message["user_id"])}


def reactions_to(chat: Chat, message: Row) -> list[Row]:
    found = _of(chat, [message], "reactions", "ts", "emoji, user_id")
    rows = found[message["channel_id"], message["ts"]]
    return [
        {"emoji": emoji, "count": len(people), "users": people}
        for emoji, people in _reactors(chat, rows).items()
    ]


def _reactors(chat: Chat, reactions: Sequence[Row]) -> dict[str, list[str]]:
    people = defaultdict(list)
    for reaction in reactions:
        people[reaction["emoji"]].append(chat.name_of(reaction["user_id"]))
    return people


def _of(
    chat: Chat, messages: Sequence[Row], table: str, column: str, order: str
) -> dict[tuple[str, str], list[Row]]:
    """The rows of a table that belong to each message, by its channel and ts."""
    keys = [[message[part] for message in messages] for part in ("channel_id", "ts")]
    groups = defaultdict(list)
    for row in chat.db.execute(_OF_THESE.format(table=table, column=column, order=order), keys):
        groups[row["channel_id"], row[column]].append(row)
    return groups
