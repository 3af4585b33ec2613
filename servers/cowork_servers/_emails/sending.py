"""Tools that send, reply and forward."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from cowork_db import Row
from cowork_servers._emails import folders, messages
from cowork_servers._emails.headers import (
    address,
    addresses_in,
    distinct,
    entries,
    owner,
    recipients,
    single_line,
    unfolded,
)
from cowork_servers._emails.messages import Attachment, Message
from cowork_servers._emails.product import emails
from cowork_servers._kit import MAX_FILE_BYTES, Context, Effect, ToolError

MAX_ATTACHMENTS = 100


@emails.tool(Effect.CHANGES)
def send_email(
    context: Context,
    to: str,
    subject: str,
    body: str,
    html_body: str | None = None,
    cc: str | None = None,
    bcc: str | None = None,
    attachments: list[str] | None = None,
    from_addr: str | None = None,
) -> dict[str, Any]:
    """Send an email. It cannot be recalled.

    `to`, `cc` and `bcc` are addresses separated by commas. `attachments` are paths of files in
    the workspace. The sender is the mailbox's owner unless `from_addr` is given.
    """
    if from_addr:
        address("from_addr", from_addr)
    message = Message(
        from_addr=(from_addr or str(owner(context))).strip(),
        to_addr=recipients("to", to),
        cc_addr=recipients("cc", cc),
        bcc_addr=recipients("bcc", bcc),
        subject=single_line("subject", subject),
        body_text=body,
        body_html=html_body,
        attachments=_read_files(context, attachments or []),
    )
    return _send(context, message)


@emails.tool(Effect.CHANGES)
def reply_email(
    context: Context,
    email_id: str,
    body: str,
    html_body: str | None = None,
    cc: str | None = None,
    bcc: str | None = None,
    reply_all: bool = False,
) -> dict[str, Any]:
    """Reply to an email's sender, or to its recipients if you sent it. It cannot be recalled.

    The original is quoted below `body`. `reply_all` copies in its other recipients.
    `cc` and `bcc` are more addresses, separated by commas.
    """
    original = messages.find(context, email_id)
    to, others = _reply_recipients(context, original, reply_all)
    quoted = [f"> {line}" for line in messages.text_of(original).splitlines()]
    thread = original["references_header"], original["message_id"]
    attribution = f"On {_date(original)}, {unfolded(original['from_addr'])} wrote:"
    message = Message(
        from_addr=str(owner(context)),
        to_addr=to,
        cc_addr=distinct(others + recipients("cc", cc)),
        bcc_addr=recipients("bcc", bcc),
        subject=_prefixed("Re:", original),
        body_text="\n".join([body, "", attribution, *quoted]),
        body_html=html_body,
        in_reply_to=original["message_id"],
        references_header=" ".join(filter(None, thread)) or None,
    )
    return _send(context, message)


@emails.tool(Effect.CHANGES)
def forward_email(
    context: Context,
    email_id: str,
    to: str,
    body: str | None = None,
    html_body: str | None = None,
    cc: str | None = None,
    bcc: str | None = None,
) -> dict[str, Any]:
    """Forward an email with its attachments, below `body`. It cannot be recalled.

    `to`, `cc` and `bcc` are addresses separated by commas.
    """
    original = messages.find(context, email_id)
    message = Message(
        from_addr=str(owner(context)),
        to_addr=recipients("to", to),
        cc_addr=recipients("cc", cc),
        bcc_addr=recipients("bcc", bcc),
        subject=_prefixed("Fwd:", original),
        body_text=f"{body or ''}\n\n{_forwarded(original)}",
        body_html=html_body,
        attachments=messages.attachments_of(context, original),
    )
    return _send(context, message)


def _send(context: Context, message: Message) -> dict[str, Any]:
    if not message.to_addr:
        raise ToolError("The email has no recipient. Give at least one address in `to`.")
    number = _store(context, message)
    details = {
        "to": message.to_addr,
        "cc": message.cc_addr,
        "bcc": message.bcc_addr,
        "subject": message.subject,
        "attachments": [attachment.filename for attachment in message.attachments],
    }
    return {"status": "sent", "id": str(number)} | {k: v for k, v in details.items() if v}


def _store(context: Context, message: Message) -> int:
    """There is one mailbox. What a colleague sends to its owner arrives, and all else is sent."""
    everyone = [*message.to_addr, *message.cc_addr, *message.bcc_addr]
    if context.host is not context and not distinct([owner(context.host).address], everyone):
        return messages.add(
            context, folders.ensure(context, "INBOX"), replace(message, is_read=False)
        )
    number = messages.add(context, folders.ensure(context, "Sent"), message)
    context.db.execute(
        "INSERT INTO email.sent_log (message_id, sent_at) VALUES (%s, %s)", [number, context.now]
    )
    return number


def _read_files(context: Context, paths: list[str]) -> list[Attachment]:
    if len(paths) > MAX_ATTACHMENTS:
        raise ToolError(f"An email may have {MAX_ATTACHMENTS} attachments at most.")
    files: dict[str, bytes] = {}
    for path in paths:
        if (name := PurePosixPath(path).name) in files:
            raise ToolError(f"Two attachments are called {name}. Rename one, or leave it out.")
        files[name] = context.workspace.read(path)
        if sum(map(len, files.values())) > MAX_FILE_BYTES:
            raise ToolError(f"Attachments may total {MAX_FILE_BYTES:,} bytes. Send fewer at once.")
    return [Attachment(name, content) for name, content in files.items()]


def _reply_recipients(context: Context, original: Row, to_all: bool) -> tuple[list[str], list[str]]:
    """Whom a reply goes to, and whom it copies in."""
    sender, to, cc = (addresses_in(original[f"{field}_addr"]) for field in ("from", "to", "cc"))
    oneself = [owner(context).address]
    logged = context.db.execute(
        "SELECT id FROM email.sent_log WHERE message_id = %s", [original["id"]]
    ).fetchone()
    if logged or (sender and not distinct(sender, without=oneself)):
        oneself += sender
        # Only a note to oneself is answered to oneself.
        main = distinct(to, without=oneself) or distinct(cc if to_all else [], oneself) or to
    else:
        main = sender
    if not main:
        raise ToolError(f"Email {original['id']} has no address to reply to. Use send_email.")
    return main, distinct(to + cc, without=main + oneself) if to_all else []


def _prefixed(prefix: str, original: Row) -> str:
    subject = unfolded(original["subject"])
    return subject if subject.lower().startswith(prefix.lower()) else f"{prefix} {subject}".strip()


def _date(original: Row) -> str:
    return original["date"].isoformat(" ", "minutes") if original["date"] else "an unknown date"


def _forwarded(original: Row) -> str:
    headers = {
        "From": original["from_addr"],
        "Date": _date(original),
        "Subject": original["subject"],
        "To": ", ".join(entries(original["to_addr"])),
        "Cc": ", ".join(entries(original["cc_addr"])),
    }
    lines = [f"{name}: {unfolded(value)}" for name, value in headers.items() if value]
    marker = "---------- Forwarded message ----------"
    return "\n".join([marker, *lines, "", messages.text_of(original)])
