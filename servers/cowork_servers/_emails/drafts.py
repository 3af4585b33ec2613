"""Tools for drafts, which are kept apart from messages."""

from typing import Any

from psycopg.types.json import Jsonb

from cowork_db import Row
from cowork_servers._emails.headers import entries, owner, recipients, single_line
from cowork_servers._emails.messages import require_short, row_number
from cowork_servers._emails.product import LARGEST_PAGE, emails
from cowork_servers._kit import Context, Effect, ToolError, page_of


@emails.tool(Effect.ADDS)
def save_draft(
    context: Context,
    subject: str,
    body: str,
    html_body: str | None = None,
    to: str | None = None,
    cc: str | None = None,
    bcc: str | None = None,
) -> dict[str, str]:
    """Save a draft without sending it. `to`, `cc` and `bcc` are addresses separated by commas."""
    [row] = context.db.execute(
        """INSERT INTO email.drafts (
               subject, body_text, body_html, to_addr, cc_addr, bcc_addr,
               from_addr, created_at, updated_at
           ) VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) RETURNING id""",
        [
            *_columns(subject, body, html_body, to=to or "", cc=cc or "", bcc=bcc or ""),
            str(owner(context)),
            context.now,
            context.now,
        ],
    )
    return {"status": "saved", "id": str(row["id"])}


@emails.tool(Effect.READS)
def get_drafts(context: Context, page: int = 1, page_size: int = 20) -> dict[str, Any]:
    """List the saved drafts in full, latest first. Pages start at 1 and hold up to 50."""
    rows = context.db.execute(
        "SELECT * FROM email.drafts ORDER BY updated_at DESC NULLS LAST, id DESC"
    )
    return page_of("drafts", [_shown(row) for row in rows], page, page_size, LARGEST_PAGE)


@emails.tool(Effect.CHANGES)
def update_draft(
    context: Context,
    draft_id: str,
    subject: str | None = None,
    body: str | None = None,
    html_body: str | None = None,
    to: str | None = None,
    cc: str | None = None,
    bcc: str | None = None,
) -> dict[str, Any]:
    """Replace the given fields of a draft. An empty string clears a field."""
    columns = _columns(subject, body, html_body, to=to, cc=cc, bcc=bcc)
    if all(value is None for value in columns):
        raise ToolError("Give at least one field to change.")
    row = context.db.execute(
        """UPDATE email.drafts SET
               subject = coalesce(%s, subject), body_text = coalesce(%s, body_text),
               body_html = coalesce(%s, body_html), to_addr = coalesce(%s, to_addr),
               cc_addr = coalesce(%s, cc_addr), bcc_addr = coalesce(%s, bcc_addr), updated_at = %s
           WHERE id = %s RETURNING *""",
        [*columns, context.now, row_number(draft_id)],
    ).fetchone()
    if row is None:
        raise _no_draft(draft_id)
    return _shown(row)


@emails.tool(Effect.CHANGES)
def delete_draft(context: Context, draft_id: str) -> str:
    """Delete a draft for good."""
    number = row_number(draft_id)
    if not context.db.execute("DELETE FROM email.drafts WHERE id = %s", [number]).rowcount:
        raise _no_draft(draft_id)
    return f"Deleted draft {number}."


def _columns(
    subject: str | None, body: str | None, html_body: str | None, **addresses: str | None
) -> list[object]:
    """The checked values to store, in the order given. None stays None."""
    require_short(body, html_body)
    lists = [None if text is None else Jsonb(recipients(k, text)) for k, text in addresses.items()]
    return [subject and single_line("subject", subject), body, html_body, *lists]


def _no_draft(draft_id: str) -> ToolError:
    return ToolError(f"There is no draft with id {draft_id[:40]!r}. Take ids from get_drafts.")


def _shown(row: Row) -> dict[str, Any]:
    return {
        "id": str(row["id"]),
        "updated": row["updated_at"],
        **{field: entries(row[f"{field}_addr"]) for field in ("to", "cc", "bcc")},
        "subject": row["subject"] or "",
        "body": row["body_text"] or "",
        **({"html_body": row["body_html"]} if row["body_html"] else {}),
    }
