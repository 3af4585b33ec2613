"""Tools that mark, move, delete and count messages, and keep the folders."""

from typing import Any

from psycopg import sql

from cowork_db import Row
from cowork_servers._emails import folders, messages
from cowork_servers._emails.product import emails
from cowork_servers._kit import Context, Effect, ToolError, choose

_MARKS = {
    "read": ("is_read", True),
    "unread": ("is_read", False),
    "important": ("is_important", True),
    "not_important": ("is_important", False),
    "flagged": ("is_flagged", True),
    "not_flagged": ("is_flagged", False),
}


@emails.tool(Effect.CHANGES)
def mark_emails(context: Context, email_ids: list[str], status: str) -> str:
    """Mark emails. `status` is read, unread, important, not_important, flagged or not_flagged."""
    status = choose("status", status, _MARKS)
    return f"Marked {_set(context, email_ids, *_MARKS[status])} as {status}."


@emails.tool(Effect.CHANGES)
def move_email(context: Context, email_id: str, target_folder: str) -> str:
    """Move an email to an existing folder. It keeps its id."""
    return move_emails(context, [email_id], target_folder)


@emails.tool(Effect.CHANGES)
def move_emails(context: Context, email_ids: list[str], target_folder: str) -> str:
    """Move emails to an existing folder: all of them or, if an id is wrong, none."""
    folder = folders.find(context, target_folder)
    return f"Moved {_set(context, email_ids, 'folder_id', folder.id)} to {folder.name}."


@emails.tool(Effect.CHANGES)
def delete_email(context: Context, email_id: str) -> str:
    """Delete an email for good. It does not go to Trash."""
    return delete_emails(context, [email_id])


@emails.tool(Effect.CHANGES)
def delete_emails(context: Context, email_ids: list[str]) -> str:
    """Delete emails for good, not to Trash: all of them or, if an id is wrong, none."""
    numbers = messages.require(context, email_ids)
    context.db.execute("DELETE FROM email.messages WHERE id = ANY(%s)", [numbers])
    return f"Deleted {_counted(len(numbers))}."


@emails.tool(Effect.READS)
def get_folders(context: Context) -> list[Row]:
    """List the folders, with how many emails each holds and how many are unread."""
    return _counts(context, None)


@emails.tool(Effect.ADDS)
def create_folder(context: Context, folder_name: str) -> str:
    """Create an empty folder."""
    if folders.exists(context, folder_name):
        raise ToolError(f"The folder {folder_name!r} already exists. Use it, or pick another name.")
    return f"Created the folder {folders.ensure(context, folder_name).name}."


@emails.tool(Effect.CHANGES)
def delete_folder(context: Context, folder_name: str) -> str:
    """Delete an empty folder. INBOX, Sent, Drafts and Trash cannot be deleted."""
    folder = folders.find(context, folder_name)
    if folder.name.casefold() in map(str.casefold, folders.STANDARD):
        raise ToolError(f"{folder.name} is a standard folder and cannot be deleted.")
    if total := _counts(context, folder.name)[0]["total"]:
        raise ToolError(f"{folder.name} holds {_counted(total)}. Empty it first.")
    context.db.execute("DELETE FROM email.folders WHERE id = %s", [folder.id])
    return f"Deleted the folder {folder.name}."


@emails.tool(Effect.READS)
def get_mailbox_stats(context: Context, folder_name: str | None = None) -> dict[str, Any]:
    """Count all emails and unread ones, in one folder or by default in every folder."""
    counts = _counts(context, folder_name)
    totals = {key: sum(folder[key] for folder in counts) for key in ("total", "unread")}
    return {**totals, "folders": counts}


@emails.tool(Effect.READS)
def get_unread_count(context: Context, folder_name: str | None = None) -> dict[str, int]:
    """Count the unread emails in one folder, or by default in all folders together."""
    return {"unread": sum(folder["unread"] for folder in _counts(context, folder_name))}


def _set(context: Context, email_ids: list[str], column: str, value: object) -> str:
    """Set one column of these messages. Returns how many they are, in words."""
    numbers = messages.require(context, email_ids)
    statement = sql.SQL("UPDATE email.messages SET {} = %s WHERE id = ANY(%s)")
    context.db.execute(statement.format(sql.Identifier(column)), [value, numbers])
    return _counted(len(numbers))


def _counted(count: int) -> str:
    return "1 email" if count == 1 else f"{count} emails"


def _counts(context: Context, folder_name: str | None) -> list[Row]:
    return context.db.execute(
        """SELECT f.name, count(m.id) AS total,
                  count(m.id) FILTER (WHERE m.is_read IS NOT TRUE) AS unread
           FROM email.folders f LEFT JOIN email.messages m ON m.folder_id = f.id
           WHERE f.id = coalesce(%s, f.id) GROUP BY f.id, f.name ORDER BY f.id""",
        [folders.find(context, folder_name).id if folder_name else None],
    ).fetchall()
