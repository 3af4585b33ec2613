"""The tools that find channels, people and emoji."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, pick
from cowork_servers._slack.chat import KINDS, Chat
from cowork_servers._slack.product import (
    Format,
    Limit,
    Query,
    chosen,
    folded,
    page_after,
    present,
    slack,
)

_STANDARD_EMOJI = """
    +1 -1 100 alarm_clock bell books bookmark bulb calendar clap coffee confused cry exclamation
    eyes facepalm fire grimacing grin handshake heart heavy_check_mark heavy_plus_sign hourglass
    hourglass_flowing_sand joy laughing lock mag memo moneybag muscle no_entry ok ok_hand paperclip
    point_up pray pushpin question raised_hand raised_hands red_circle rocket rotating_light scales
    shrug slightly_smiling_face smile sparkles star sweat_smile tada thinking_face thumbsdown
    thumbsup warning wave white_check_mark wink x
"""


@slack.tool(Effect.READS)
def slack_search_channels(
    context: Context,
    query: Query,
    channel_types: str = "public_channel,private_channel",
    limit: Limit = 100,
    cursor: str | None = None,
    include_archived: bool = False,
    response_format: Format = "concise",
) -> Row:
    """Find the channels whose name or purpose has every word of `query`. An empty one lists all.

    Add im and mpim to `channel_types` for direct conversations, found by their people's names.
    """
    chat = Chat(context)
    kinds = chosen("channel type", channel_types, KINDS)
    found = [
        channel
        for channel in chat.channels.values()
        if channel["kind"] in kinds
        and _has(query, channel["name"], channel["purpose"], *chat.place(channel).get("with", ()))
    ]
    listed = [channel for channel in found if include_archived or not channel["is_archived"]]
    page, rest = page_after(listed, cursor, limit)
    rest |= present(archived_left_out=len(found) - len(listed))
    return rest | {"channels": [channel_shown(chat, each, response_format) for each in page]}


@slack.tool(Effect.READS)
def slack_search_users(
    context: Context,
    query: Query,
    limit: Limit = 100,
    cursor: str | None = None,
    response_format: Format = "concise",
) -> Row:
    """Find the people whose name, handle, address or title has every word of `query`.

    An empty one lists all. Someone who has left is marked `deleted`.
    """
    columns = ("id", "name", "real_name", "email", "title")
    found = [u for u in Chat(context).users.values() if _has(query, *(u[c] for c in columns))]
    page, rest = page_after(found, cursor, limit)
    return rest | {"users": [_user(user, response_format) for user in page]}


@slack.tool(Effect.READS)
def slack_read_user_profile(
    context: Context,
    user_id: str | None = None,
    include_locale: bool = False,
    response_format: Format = "detailed",
) -> Row:
    """Read a person's profile and status, or your own without `user_id`."""
    chat = Chat(context)
    profile = _user(chat.user(user_id or "me"), response_format)
    return (
        profile | {"tz": str(context.now.tzinfo)} | present(locale=include_locale and chat.locale)
    )


@slack.tool(Effect.READS)
def slack_list_channel_members(
    context: Context,
    channel_id: str,
    limit: Limit = 100,
    cursor: str | None = None,
    include_bots: bool = False,
    include_deleted: bool = False,
    response_format: Format = "concise",
) -> Row:
    """List who is in a conversation."""
    chat = Chat(context)
    members = chat.conversation(channel_id)["members"]
    found = [
        user
        for user in chat.users.values()
        if user["id"] in members
        and (include_bots or not user["is_bot"])
        and (include_deleted or not user["deleted"])
    ]
    page, rest = page_after(found, cursor, limit)
    return rest | {"members": [_user(user, response_format) for user in page]}


@slack.tool(Effect.READS)
def slack_search_emojis(context: Context, query: Query) -> Row:
    """Find the emoji whose name contains one of the comma-separated terms of `query`."""
    terms = [folded(term).strip(":*") for term in query.split(",") if term.strip()] or [""]
    return {
        kind: [name for name in names if any(term in folded(name) for term in terms)]
        for kind, names in emojis(Chat(context)).items()
    }


def emojis(chat: Chat) -> dict[str, list[str]]:
    custom = {row["name"] for row in chat.db.execute("SELECT name FROM slack.emojis")}
    used = {row["emoji"] for row in chat.db.execute("SELECT DISTINCT emoji FROM slack.reactions")}
    standard = used.union(_STANDARD_EMOJI.split()) - custom
    return {"custom": sorted(custom), "standard": sorted(standard)}


def channel_shown(chat: Chat, channel: Row, form: Format) -> Row:
    row = present(
        id=channel["id"],
        name=channel["name"],
        type=channel["kind"],
        purpose=(channel["purpose"] or "").strip(),
        is_archived=channel["is_archived"],
    )
    if not channel["name"]:
        row["with"] = chat.place(channel)["with"]
    if form == "detailed":
        row["created"] = channel["created"].astimezone(chat.context.now.tzinfo).date()
        row |= {"member_count": len(channel["members"]), "is_member": chat.me in channel["members"]}
    return row


def _user(user: Row, form: Format) -> Row:
    row = pick(user, "id", "name", "real_name", "email", "title")
    flags = pick(user, "status_text", "is_bot", "deleted")
    return row | (flags if form == "detailed" else present(**flags))


def _has(query: str, *texts: str | None) -> bool:
    whole = folded(" ".join(filter(None, texts)))
    return all(word.strip('#@*"') in whole for word in folded(query).split())
