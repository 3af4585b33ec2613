"""The tools that post, draft, schedule, react and open conversations."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Annotated

from pydantic import Field, StringConstraints

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Table, ToolError, choose, equal
from cowork_servers._slack.chat import Chat
from cowork_servers._slack.finding import channel_shown, emojis
from cowork_servers._slack.messages import heading, message_at, reactions_to, thread_of
from cowork_servers._slack.product import folded, present, slack
from cowork_servers._slack.times import readable, span

CHANNELS = Table("slack.channels", "channel")
MEMBERS = Table("slack.members", "member", key="user_id")
MESSAGES = Table("slack.messages", "message", key="ts")
DRAFTS = Table("slack.drafts", "draft")
SCHEDULED = Table("slack.scheduled_messages", "scheduled message")

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40_000)]

_STEP = Decimal("0.000100")
_SOONEST, _LATEST = timedelta(minutes=2), timedelta(days=120)
_LARGEST_GROUP = 9
_PREFIXES = {"public_channel": "C", "private_channel": "C", "im": "D", "mpim": "G"}


@slack.tool(Effect.CHANGES)
def slack_send_message(
    context: Context,
    channel_id: str,
    message: Text,
    thread_ts: str | None = None,
    reply_broadcast: bool = False,
    draft_id: str | None = None,
) -> Row:
    """Post a message. It cannot be edited or taken back.

    `channel_id` may also be a channel's name, or a user's id for a direct message. `thread_ts`
    makes it a reply, which `reply_broadcast` also shows in the channel. The draft `draft_id` is
    removed.
    """
    chat = Chat(context)
    place, values = _addressed(chat, channel_id, message, thread_ts, reply_broadcast)
    if draft_id:
        DRAFTS.delete(context, DRAFTS.get(context, draft_id, equal("user_id", chat.me))["id"])
    [last] = chat.db.execute("SELECT coalesce(max(ts), '0') AS ts FROM slack.messages")
    ts = max(Decimal(int(context.now.timestamp())), Decimal(last["ts"])) + _STEP
    row = MESSAGES.insert(context, values | {"ts": f"{ts:.6f}"})
    return place | heading(chat, row) | present(thread_ts=row["thread_ts"])


@slack.tool(Effect.ADDS)
def slack_send_message_draft(
    context: Context, channel_id: str, message: Text, thread_ts: str | None = None
) -> Row:
    """Save a draft, which nobody else sees. Nothing is sent."""
    chat = Chat(context)
    place, values = _addressed(chat, channel_id, message, thread_ts, broadcast=False)
    draft = DRAFTS.insert(context, values | {"id": chat.new_id(DRAFTS.name, "Dr")})
    return place | present(draft_id=draft["id"], thread_ts=draft["thread_ts"])


@slack.tool(Effect.CHANGES)
def slack_schedule_message(
    context: Context,
    channel_id: str,
    message: Text,
    post_at: int | str,
    thread_ts: str | None = None,
    reply_broadcast: bool = False,
) -> Row:
    """Have a message posted later. It cannot be cancelled.

    `post_at` is Unix seconds or a local time (YYYY-MM-DDTHH:MM), 2 minutes to 120 days ahead.
    """
    chat, now = Chat(context), context.now
    seconds, last = span(str(post_at), now)
    if (
        seconds != last
        or not (now + _SOONEST).timestamp() <= seconds <= (now + _LATEST).timestamp()
    ):
        raise ToolError(
            "post_at must be a time of day between 2 minutes and 120 days from now, which is "
            f"{now:%Y-%m-%dT%H:%M} ({int(now.timestamp())})."
        )
    place, values = _addressed(chat, channel_id, message, thread_ts, reply_broadcast)
    values["post_at"] = datetime.fromtimestamp(int(seconds), now.tzinfo)
    row = SCHEDULED.insert(context, values | {"id": chat.new_id(SCHEDULED.name, "Q")})
    when = {"post_at": int(seconds), "time": readable(str(seconds), now)}
    return place | {"scheduled_message_id": row["id"]} | when


@slack.tool(Effect.ADDS)
def slack_create_conversation(
    context: Context,
    channel_name: str | None = None,
    is_private: bool = False,
    user_ids: Annotated[list[str], Field(max_length=1000)] | None = None,
) -> Row:
    """Create a channel with you and `user_ids` in it.

    Without `channel_name`, open the direct conversation with up to 8 people, or find it.
    """
    chat = Chat(context)
    members = sorted({chat.me, *(chat.user(each)["id"] for each in user_ids or ())})
    if channel_name:
        kind = "private_channel" if is_private else "public_channel"
        channel = {"id": None, "name": _unused(chat, channel_name), "kind": kind}
    elif not user_ids or len(members) > _LARGEST_GROUP:
        raise ToolError("Give channel_name for a channel, or 1 to 8 user_ids for a direct one.")
    else:
        channel = chat.direct(members)
    return channel_shown(chat, _opened(chat, channel | {"members": members}), "detailed")


@slack.tool(Effect.CHANGES)
def slack_add_reaction(context: Context, channel_id: str, message_ts: str, emoji: str) -> Row:
    """React to a message with an emoji's name, such as white_check_mark. It cannot be removed."""
    chat = Chat(context)
    channel = chat.conversation(channel_id)
    message = message_at(chat, channel, message_ts)
    _require_active(channel)
    known = [name for names in emojis(chat).values() for name in names]
    chat.db.execute(
        "INSERT INTO slack.reactions (channel_id, ts, emoji, user_id) VALUES (%s, %s, %s, %s)"
        " ON CONFLICT DO NOTHING",
        [channel["id"], message["ts"], choose("emoji", emoji.strip(": "), known), chat.me],
    )
    return {"reactions": reactions_to(chat, message)}


def _addressed(
    chat: Chat, name: str, text: str, thread_ts: str | None, broadcast: bool
) -> tuple[Row, Row]:
    """Where a message goes, as that is shown, and the columns of its row."""
    channel = chat.conversation(name)
    _require_active(channel)
    if channel["kind"] == "im":
        _require_present(chat, channel)
    if broadcast and not thread_ts:
        raise ToolError("reply_broadcast is for a reply. Give thread_ts too, or leave it out.")
    thread = thread_of(message_at(chat, channel, thread_ts)) if thread_ts else None
    channel = _opened(chat, channel)
    values = {"channel_id": channel["id"], "user_id": chat.me, "text": text, "thread_ts": thread}
    return chat.place(channel), values | present(reply_broadcast=broadcast)


def _opened(chat: Chat, channel: Row) -> Row:
    if channel["id"]:
        return channel
    _require_present(chat, channel)
    values = {"name": channel["name"], "kind": channel["kind"], "created": chat.context.now}
    values["id"] = chat.new_id(CHANNELS.name, _PREFIXES[channel["kind"]])
    row = CHANNELS.insert(chat.context, values)
    for user in channel["members"]:
        MEMBERS.insert(chat.context, {"channel_id": row["id"], "user_id": user})
    return row | {"members": channel["members"]}


def _require_active(channel: Row) -> None:
    if channel["is_archived"]:
        name = f"#{channel['name']}" if channel["name"] else channel["id"]
        raise ToolError(f"{name} is archived, and can only be read. Use another conversation.")


def _require_present(chat: Chat, channel: Row) -> None:
    for user in channel["members"]:
        if chat.users[user]["deleted"]:
            raise ToolError(f"The account of {chat.name_of(user)} is closed. Choose someone else.")


def _unused(chat: Chat, wanted: str) -> str:
    name = wanted.strip().removeprefix("#").lower()
    if not re.fullmatch(r"[\w-]{1,80}", name):
        raise ToolError("A channel's name is up to 80 letters, digits, hyphens and underscores.")
    if any(folded(row["name"] or "") == folded(name) for row in CHANNELS.select(chat.context)):
        raise ToolError(f"There is already a channel #{name}. Use it, or another name.")
    return name
