"""Tools that make, find and share whole spreadsheets."""

from typing import Annotated, Any

from psycopg import sql
from pydantic import Field

from cowork_db import Row
from cowork_servers._emails.headers import MAX_RECIPIENTS, address
from cowork_servers._kit import Context, Effect, Table, ToolError, choose, contains, equal, page_of
from cowork_servers._sheets.book import SPREADSHEETS, Book, Title
from cowork_servers._sheets.product import google_sheet

FOLDERS = Table("gsheet.folders", "folder")
PERMISSIONS = Table("gsheet.permissions", "permission")

ROLES = ("reader", "commenter", "writer")
MAX_RESULTS = 100


@google_sheet.tool(Effect.ADDS)
def create_spreadsheet(
    context: Context, title: Title, folder_id: str | None = None
) -> dict[str, Any]:
    """Create a spreadsheet with one empty sheet, Sheet1. It cannot be moved or deleted."""
    columns = {"title": title, "folder_id": _folder(context, folder_id), "created_at": context.now}
    book = Book(context, SPREADSHEETS.insert(context, columns)["id"])
    sheets = [book.properties(book.add("Sheet1"))]
    return book.save({"title": title, "folderId": columns["folder_id"], "sheets": sheets})


@google_sheet.tool(Effect.READS)
def list_spreadsheets(context: Context, folder_id: str | None = None) -> dict[str, Any]:
    """List all spreadsheets, or those directly in a folder, the last changed first."""
    within = equal("folder_id", _folder(context, folder_id))
    rows = SPREADSHEETS.select(context, within, order=["-updated_at"])[:]
    return {"total": len(rows), "spreadsheets": [_shown(row) for row in rows]}


@google_sheet.tool(Effect.READS)
def list_folders(context: Context, parent_folder_id: str | None = None) -> dict[str, Any]:
    """List all folders, or those directly in one."""
    rows = FOLDERS.select(context, equal("parent_id", _folder(context, parent_folder_id)))
    folders = [{"id": row["id"], "name": row["name"], "parentId": row["parent_id"]} for row in rows]
    return {"total": len(folders), "folders": folders}


@google_sheet.tool(Effect.READS)
def search_spreadsheets(context: Context, query: str, max_results: int = 20) -> dict[str, Any]:
    """Find spreadsheets with `query` in their title, then those with it in a cell (up to 100)."""
    if not query.strip():
        raise ToolError("Give a text to search for, or use list_spreadsheets.")
    in_cells = sql.SQL("id IN (SELECT spreadsheet_id FROM gsheet.cells WHERE {})")
    places = {
        "title": contains(["title"], query),
        "cells": in_cells.format(contains(["value"], query)),
    }
    found: dict[str, dict[str, Any]] = {}
    for place, condition in places.items():
        for row in SPREADSHEETS.select(context, condition, order=["-updated_at"]):
            found.setdefault(row["id"], _shown(row) | {"foundIn": place})
    return page_of("spreadsheets", list(found.values()), 1, max_results, MAX_RESULTS)


@google_sheet.tool(Effect.CHANGES)
def share_spreadsheet(
    context: Context,
    spreadsheet_id: str,
    recipients: Annotated[list[dict[str, str]], Field(min_length=1, max_length=MAX_RECIPIENTS)],
    send_notification: bool = True,
) -> dict[str, Any]:
    """Give people access, or change their role. Access cannot be taken away again.

    Each recipient is {"email_address": ..., "role": "reader" | "commenter" | "writer"}, and a
    writer by default. A notification comes from the service, not from your mailbox.
    """
    spreadsheet = SPREADSHEETS.get(context, spreadsheet_id)["id"]
    shared = []
    for email, role in map(_grant, recipients):
        held = access_to(context, spreadsheet, email)
        for row in held:
            if row["role"] == "owner":
                raise ToolError(f"{email} owns the spreadsheet. That role cannot be changed.")
            notified = row.get("notified") or send_notification
            PERMISSIONS.update(context, row["id"], {"role": role}, notified=notified)
        if not held:
            new = {"spreadsheet_id": spreadsheet, "email_address": email, "role": role}
            new |= {"type": "user", "created_at": context.now.isoformat()}
            PERMISSIONS.insert(context, new, notified=send_notification)
        shared.append({"email_address": email, "role": role, "notified": send_notification})
    return {"spreadsheetId": spreadsheet, "shared": shared}


def access_to(context: Context, spreadsheet_id: str, email: str | None = None) -> list[Row]:
    whose = equal("spreadsheet_id", spreadsheet_id), equal("email_address", email)
    return PERMISSIONS.select(context, *whose, order=["email_address"])[:]


def _grant(recipient: dict[str, str]) -> tuple[str, str]:
    if recipient.keys() - {"role"} != {"email_address"}:
        raise ToolError("A recipient has email_address and perhaps role, and nothing else.")
    email = address("email_address", recipient["email_address"])
    return email, choose("role", recipient.get("role", "writer"), ROLES)


def _folder(context: Context, folder_id: str | None) -> str | None:
    return FOLDERS.get(context, folder_id)["id"] if folder_id else None


def _shown(row: Row) -> dict[str, Any]:
    times = {"createdTime": row["created_at"], "modifiedTime": row["updated_at"]}
    return {"id": row["id"], "title": row["title"], "folderId": row["folder_id"], **times}
