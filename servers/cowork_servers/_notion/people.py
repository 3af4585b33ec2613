"""The tools for users and their comments."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._notion import arguments
from cowork_servers._notion.arguments import checked_text
from cowork_servers._notion.content import text_of
from cowork_servers._notion.store import (
    BLOCKS,
    COMMENTS,
    PAGES,
    USERS,
    below,
    bot,
    create,
    find,
    listing,
    locate,
    notion,
    place,
    shown,
)


@notion.tool(Effect.READS, "API-get-users")
def list_users(context: Context, start_cursor: str | None = None, page_size: int = 100) -> Row:
    """List the users of the workspace by name, with their ids and addresses."""
    users = USERS.select(context, order=["name"])[:]
    return listing(users, start_cursor, page_size, lambda user: shown(user, "user"))


@notion.tool(Effect.READS, "API-get-user")
def get_user(context: Context, user_id: str) -> Row:
    """Get one user's name and address."""
    own = bot(context)
    return shown(own if user_id == own["id"] else find(context, user_id, USERS), "user")


@notion.tool(Effect.READS, "API-get-self")
def get_self(context: Context) -> Row:
    """Get the bot user in whose name you make changes."""
    return shown(bot(context), "user")


@notion.tool(Effect.READS, "API-retrieve-a-comment")
def list_comments(
    context: Context, block_id: str, start_cursor: str | None = None, page_size: int | None = None
) -> Row:
    """List the comments on a page or a block, oldest first."""
    key = locate(context, block_id, PAGES, BLOCKS)[1]["id"]
    comments = COMMENTS.select(context, below(key, "page", "block"), order=["created_time"])[:]
    return listing(comments, start_cursor, page_size, lambda comment: shown(comment, "comment"))


@notion.tool(Effect.ADDS, "API-create-a-comment")
def create_comment(
    context: Context, parent: arguments.Parent, rich_text: arguments.CommentText
) -> Row:
    """Comment on a page. A comment cannot be changed or removed."""
    if not parent.get("page_id"):
        raise ToolError("parent needs a page_id.")
    text = checked_text("rich_text", rich_text)
    if not text_of(text).strip():
        raise ToolError("The comment is empty. Give its text in rich_text.")
    values = {"parent": place(context, parent, PAGES)[0], "rich_text": text}
    key = create(context, COMMENTS, values)["id"]
    return shown(COMMENTS.update(context, key, {"discussion_id": key}), "comment")
