"""The users, and what the account has done."""

from typing import Any

from cowork_db import Row
from cowork_servers._imanage.records import VERSIONS, WORKSPACES, imanage
from cowork_servers._kit import (
    Context,
    Effect,
    Query,
    Table,
    View,
    equal,
    has_words,
    pick,
    window_of,
)

USERS = Table("imanage.users", "user")
ACCOUNT = View("SELECT u.* FROM imanage.account JOIN imanage.users u ON u.id = user_id", "account")


@imanage.tool(Effect.READS)
def get_user_information(context: Context, query: Query | None = None) -> dict[str, Any]:
    """Find users by words of their id, name or address. Without `query`, tell who you are."""
    if words := has_words(["id", "name", "email"], query):
        return {"users": USERS.select(context, words, order=["name"])[:]}
    return {"users": ACCOUNT.select(context)[:]}


@imanage.tool(Effect.READS)
def list_actions(context: Context, limit: int = 100, offset: int = 0) -> dict[str, Any]:
    """List what your account has done, the latest first: workspaces made and versions saved."""
    me = ACCOUNT.select(context)[:1][0]["id"]
    actions = [
        _action("create_workspace", row["created"], row)
        for row in WORKSPACES.select(context, equal("owner_id", me))
    ]
    actions += [
        _action("create_document" if row["version"] == 1 else "save_version", row["saved"], row)
        for row in VERSIONS.select(context, equal("author_id", me), order=["version"])
    ]
    actions.sort(key=lambda action: action["at"])
    return window_of("actions", actions[::-1], offset, limit)


def _action(name: str, at: object, target: Row) -> Row:
    return {"action": name, "at": at} | pick(target, "id", "name")
