"""The people and conversations that one actor can see, and what each may be called."""

import itertools
import re
from collections.abc import Collection
from functools import cached_property

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, not_found
from cowork_servers._slack.product import folded

KINDS = ("public_channel", "private_channel", "im", "mpim")

_CHANNELS = """
    SELECT *, ARRAY(SELECT user_id FROM slack.members WHERE channel_id = id ORDER BY 1) AS members
    FROM slack.channels ORDER BY name, id
"""
_LINK = re.compile(r"<([#@][^|>]+)(?:\|[^>]*)?>")


class Chat:
    """Made anew for each call, because others may have acted since the last."""

    def __init__(self, context: Context) -> None:
        self.context, self.db = context, context.db
        if not (accounts := self.db.execute("SELECT * FROM slack.account").fetchall()):
            raise ToolError("You have no account in this Slack. Use mail.")
        self.locale: str = accounts[0]["locale"]
        users = self.db.execute("SELECT * FROM slack.users ORDER BY real_name, id")
        self.users: dict[str, Row] = {user["id"]: user for user in users}
        self.me: str = self._colleague() or accounts[0]["user_id"]

    @cached_property
    def channels(self) -> dict[str, Row]:
        return {
            channel["id"]: channel
            for channel in self.db.execute(_CHANNELS)
            if channel["kind"] == "public_channel" or self.me in channel["members"]
        }

    def name_of(self, user: str) -> str:
        return str(self.users[user]["real_name"])

    def place(self, channel: Row) -> Row:
        """How a conversation is shown. Every tool takes this `channel` for an id."""
        if channel["name"]:
            return {"channel": f"#{channel['name']}"}
        others = [user for user in channel["members"] if user != self.me] or [self.me]
        return {"channel": channel["id"], "with": sorted(map(self.name_of, others))}

    def user(self, name: str) -> Row:
        """By id, handle, address or full name, or by a part of a name that only one person has."""
        wanted = _bare(name).removeprefix("@")
        found = self._users_called(wanted) or [
            user for user in self.users.values() if wanted in folded(user["real_name"]).split()
        ]
        if len(found) > 1:
            people = ", ".join(f"{user['real_name']} ({user['id']})" for user in found)
            raise ToolError(f"{name!r} could be any of {people}. Give the id.")
        if not found:
            raise not_found("user", name, map(self.name_of, self.users))
        return found[0]

    def conversation(self, name: str) -> Row:
        """By id or name, or the direct one with a user. That has no `id` if it is yet to open."""
        wanted = _bare(name)
        for channel in self.channels.values():
            if wanted.removeprefix("#") == folded(channel["id"]):
                return channel
        named = [c for c in self.channels.values() if c["name"]]
        found = [c for c in named if folded(c["name"]) == wanted.removeprefix("#")]
        person = wanted.startswith("@") or self._users_called(wanted)
        if found and person:
            raise ToolError(f"{name!r} is both a channel and a user. Put # or @ before it.")
        if person:
            return self.direct([self.user(name)["id"]])
        if not found:
            raise not_found("channel or user", name, (f"#{channel['name']}" for channel in named))
        return found[0]

    def direct(self, others: Collection[str]) -> Row:
        members = sorted({self.me, *others})
        for channel in self.channels.values():
            if not channel["name"] and channel["members"] == members:
                return channel
        kind = "mpim" if len(members) > 2 else "im"
        return {"id": None, "name": None, "kind": kind, "is_archived": False, "members": members}

    def new_id(self, table: str, prefix: str) -> str:
        taken = {row["id"] for row in self.db.execute(f"SELECT id FROM {table}")}
        ids = (f"{prefix}{self.context.now:%y%m%d}{number:04}" for number in itertools.count(1))
        return next(each for each in ids if each not in taken)

    def _users_called(self, wanted: str) -> list[Row]:
        if wanted == "me":
            return [self.users[self.me]]
        return [
            user
            for user in self.users.values()
            if wanted and wanted in (folded(user[c]) for c in ("id", "name", "email", "real_name"))
        ]

    def _colleague(self) -> str | None:
        if not self.context.sender:
            return None
        address = self.context.sender[1]
        for user in self.users.values():
            if folded(user["email"]) == folded(address):
                return str(user["id"])
        raise ToolError(f"{address} has no account in this Slack. Use mail.")


def _bare(name: str) -> str:
    """`<#C01|general>` and `<@U01>` are how Slack writes a link."""
    link = _LINK.fullmatch(name.strip())
    return folded(link[1] if link else name)
