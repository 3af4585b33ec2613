"""Tools that list, search and read messages."""

import re
import unicodedata
from typing import Any

from cowork_db import Row
from cowork_servers._emails import folders, messages
from cowork_servers._emails.headers import entries, owner, unfolded
from cowork_servers._emails.product import LARGEST_PAGE, emails
from cowork_servers._kit import Context, Effect, ToolError, folded, page_of

MAX_QUERY = 1000
_PREVIEW = 120


@emails.tool(Effect.READS)
def check_connection(context: Context) -> dict[str, Any]:
    """Check that the mailbox can be reached, and tell whose it is."""
    account = owner(context)
    return {"connected": True, "name": account.name, "email": account.address}


@emails.tool(Effect.READS)
def get_emails(
    context: Context, folder: str = "INBOX", page: int = 1, page_size: int = 20
) -> dict[str, Any]:
    """List a folder's emails with previews, newest first. Pages start at 1 and hold up to 50."""
    return _listing(messages.newest_first(context, folders.find(context, folder)), page, page_size)


@emails.tool(Effect.READS)
def search_emails(
    context: Context, query: str, folder: str = "INBOX", page: int = 1, page_size: int = 20
) -> dict[str, Any]:
    """Find the emails in one folder whose subject, text or sender has every word of `query`.

    A word matches any that begins with it, in any letter case, and a number only whole. There are
    no operators or wildcards. Newest first. Pages start at 1 and hold up to 50.
    """
    if len(query) > MAX_QUERY:
        raise ToolError(f"The query may have {MAX_QUERY:,} characters at most.")
    # A term such as INV-2026-0042 is several words, which must stand next to each other.
    terms = [words for term in query.split() if (words := _words(term)).strip()]
    if not terms:
        raise ToolError("The query has no word or number. To list a folder, use get_emails.")
    rows = messages.newest_first(context, folders.find(context, folder))
    return _listing([row for row in rows if _has_all(row, terms)], page, page_size)


@emails.tool(Effect.ADDS)
def read_email(context: Context, email_id: str) -> dict[str, Any]:
    """Read an email in full, with the names of its attachments, and mark it read."""
    row = messages.find(context, email_id)
    if not row["is_read"]:
        context.db.execute("UPDATE email.messages SET is_read = true WHERE id = %s", [row["id"]])
    return {
        **_headers(row | {"is_read": True}),
        "body": messages.text_of(row),
        **({"html_body": row["body_html"]} if row["body_html"] else {}),
        "attachments": [
            {"filename": a.filename, "content_type": a.content_type, "size": len(a.content or b"")}
            for a in messages.attachments_of(context, row)
        ],
    }


@emails.tool(Effect.READS)
def get_email_headers(context: Context, email_id: str) -> dict[str, Any]:
    """An email's addresses, date, folder, flags and Message-ID. It is not marked read."""
    return _headers(messages.find(context, email_id))


def _words(text: str | None) -> str:
    """The words of a text as search compares them, each with a space on both sides."""
    words = re.findall(r"[^\W_]+", folded(unicodedata.normalize("NFC", text or "")))
    return " ".join(["", *words, ""])


def _has_all(row: Row, terms: list[str]) -> bool:
    text = "|".join(map(_words, (row["subject"], row["from_addr"], messages.text_of(row))))
    return all((term[:-1] if term[-2].isalpha() else term) in text for term in terms)


def _listing(rows: list[Row], page: int, page_size: int) -> dict[str, Any]:
    listing = page_of("emails", rows, page, page_size, LARGEST_PAGE)
    listing["emails"] = [_summary(row) | {"preview": _preview(row)} for row in listing["emails"]]
    return listing


def _preview(row: Row) -> str:
    text = unfolded(messages.text_of(row))
    return text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}…"


def _summary(row: Row) -> dict[str, Any]:
    flags = ["read" if row["is_read"] else "unread"]
    return {
        "id": str(row["id"]),
        "date": row["date"],
        "from": row["from_addr"] or "",
        "to": entries(row["to_addr"]),
        "subject": row["subject"] or "",
        "flags": flags + [flag for flag in ("important", "flagged") if row[f"is_{flag}"]],
        "has_attachments": row["has_attachments"],
    }


def _headers(row: Row) -> dict[str, Any]:
    return {
        **_summary(row),
        "cc": entries(row["cc_addr"]),
        "bcc": entries(row["bcc_addr"]),
        "folder": row["folder"],
        "message_id": row["message_id"],
        "in_reply_to": row["in_reply_to"],
        "references": row["references_header"],
    }
