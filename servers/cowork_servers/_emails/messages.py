"""The rows of messages and their attachments: finding them and adding them."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from psycopg.types.json import Jsonb

from cowork_db import Row
from cowork_servers._emails.folders import Folder
from cowork_servers._kit import Context, ToolError

MAX_BATCH = 1000
MAX_BODY = 1_000_000

_SELECT = """
    SELECT m.*, f.name AS folder,
           m.id IN (SELECT message_id FROM email.attachments) IS TRUE AS has_attachments
    FROM email.messages m LEFT JOIN email.folders f ON f.id = m.folder_id
"""


class Attachment(NamedTuple):
    filename: str | None
    content: bytes | None
    content_type: str | None = "application/octet-stream"
    content_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Message:
    """A message that is not stored yet. Its fields are named as the columns are."""

    from_addr: str
    to_addr: list[str]
    cc_addr: list[str]
    bcc_addr: list[str]
    subject: str
    body_text: str | None
    body_html: str | None
    attachments: Sequence[Attachment] = ()
    message_id: str | None = None
    date: datetime | None = None
    in_reply_to: str | None = None
    references_header: str | None = None
    is_read: bool = True
    is_important: bool = False
    is_flagged: bool = False


def row_number(identifier: str) -> int | None:
    """The row that an id names. None, which equals nothing in SQL, if it can name none."""
    digits = re.fullmatch(r"[0-9]{1,10}", identifier.strip())
    return int(digits[0]) if digits else None


def find(context: Context, email_id: str) -> Row:
    [number] = require(context, [email_id])
    [row] = context.db.execute(f"{_SELECT} WHERE m.id = %s", [number])
    return row


def require(context: Context, email_ids: list[str]) -> list[int]:
    """The distinct row numbers of these messages, all of which must exist."""
    if not 1 <= len(email_ids) <= MAX_BATCH:
        raise ToolError(f"Give from 1 to {MAX_BATCH:,} email ids.")
    numbers = {each: row_number(each) for each in email_ids}
    rows = context.db.execute(
        "SELECT id FROM email.messages WHERE id = ANY(%s::bigint[])", [list(numbers.values())]
    )
    found = sorted(row["id"] for row in rows)
    if missing := [repr(each[:40]) for each, number in numbers.items() if number not in found]:
        raise ToolError(
            f"There is no email with id {', '.join(missing[:20])}. Nothing was changed. "
            "Take ids from get_emails or search_emails."
        )
    return found


def newest_first(context: Context, folder: Folder | None) -> list[Row]:
    """The messages of a folder, or of all folders."""
    return context.db.execute(
        f"""{_SELECT} WHERE %(folder)s::integer IS NULL OR m.folder_id = %(folder)s
            ORDER BY m.date DESC NULLS LAST, m.id DESC""",
        {"folder": folder.id if folder else None},
    ).fetchall()


def attachments_of(context: Context, message: Row) -> list[Attachment]:
    rows = context.db.execute(
        """SELECT filename, content, content_type, content_id FROM email.attachments
           WHERE message_id = %s ORDER BY id""",
        [message["id"]],
    )
    return [Attachment(**row) for row in rows]


def text_of(message: Row) -> str:
    """The text body or, for a message that has only HTML, that without its tags."""
    text: str | None = message["body_text"]
    return text or html.unescape(re.sub(r"<[^<>]*>", " ", message["body_html"] or "")).strip()


def require_short(*bodies: str | None) -> None:
    if any(len(body or "") > MAX_BODY for body in bodies):
        raise ToolError(f"A body may have {MAX_BODY:,} characters at most. Attach a file instead.")


def add(context: Context, folder: Folder, message: Message) -> int:
    """Store a message with its attachments, and return its row number."""
    require_short(message.body_text, message.body_html)
    # Drawn first, so that the Message-ID is unique without a second write to the row.
    [drawn] = context.db.execute("SELECT nextval(pg_get_serial_sequence('email.messages', 'id'))")
    number: int = drawn["nextval"]
    bodies = (message.body_text or "") + (message.body_html or "")
    context.db.execute(
        """INSERT INTO email.messages (
               id, folder_id, message_id, subject, from_addr, to_addr, cc_addr, bcc_addr, date,
               body_text, body_html, is_read, is_important, is_flagged, in_reply_to,
               references_header, size, created_at
           ) VALUES (
               %(id)s, %(folder_id)s, %(message_id)s, %(subject)s, %(from_addr)s, %(to_addr)s,
               %(cc_addr)s, %(bcc_addr)s, %(date)s, %(body_text)s, %(body_html)s, %(is_read)s,
               %(is_important)s, %(is_flagged)s, %(in_reply_to)s, %(references_header)s, %(size)s,
               %(now)s
           )""",
        {
            **vars(message),
            "id": number,
            "folder_id": folder.id,
            "message_id": message.message_id or f"<{context.now:%Y%m%d}.{number}@mail.invalid>",
            "to_addr": Jsonb(message.to_addr),
            "cc_addr": Jsonb(message.cc_addr),
            "bcc_addr": Jsonb(message.bcc_addr),
            "date": message.date or context.now,
            "size": len(bodies.encode()) + sum(len(a.content or b"") for a in message.attachments),
            "now": context.now,
        },
    )
    for attachment in message.attachments:
        context.db.execute(
            """INSERT INTO email.attachments
                   (message_id, size, filename, content, content_type, content_id)
               VALUES (%s, %s, %s, %s, %s, %s)""",
            [number, len(attachment.content or b""), *attachment],
        )
    return number
