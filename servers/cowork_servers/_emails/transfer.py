"""Tools that carry mail between the mailbox and the workspace."""

import base64
import stat
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from cowork_db import Row
from cowork_servers._emails import folders, messages
from cowork_servers._emails.headers import addresses_in, recipients, unfolded
from cowork_servers._emails.messages import Attachment, Message
from cowork_servers._emails.product import emails
from cowork_servers._kit import Context, Effect, ToolError, Workspace, choose, pick, to_json

MAX_IMPORTED = 10_000
_ADDRESS_LISTS = {"to_addr", "cc_addr", "bcc_addr"}


class ExportedAttachment(BaseModel):
    filename: str | None
    content: Base64Bytes | None
    content_type: str | None = "application/octet-stream"
    content_id: str | None = None


class ExportedEmail(BaseModel):
    """Fields other than `folder` and `attachments` are named as the columns are."""

    folder: str | None = None
    message_id: str | None = None
    date: datetime | None = None
    from_addr: str | None
    to_addr: list[str] | str | None = None
    cc_addr: list[str] | str | None = None
    bcc_addr: list[str] | str | None = None
    subject: str | None
    body_text: str | None = None
    body_html: str | None = None
    in_reply_to: str | None = None
    references_header: str | None = None
    is_read: bool | None = False
    is_important: bool | None = False
    is_flagged: bool | None = False
    attachments: list[ExportedAttachment] = []


class Export(BaseModel):
    emails: Annotated[list[ExportedEmail], Field(max_length=MAX_IMPORTED)]


@emails.tool(Effect.ADDS)
def download_attachment(
    context: Context, email_id: str, attachment_filename: str
) -> dict[str, Any]:
    """Save an email's attachment in the workspace and return its path.

    If a different file has its name, the new one is numbered, as in `report (2).pdf`.
    """
    attachments = messages.attachments_of(context, messages.find(context, email_id))
    names = [attachment.filename or "" for attachment in attachments]
    name = choose("attachment", attachment_filename, names)
    content = attachments[names.index(name)].content
    if content is None:
        raise ToolError(f"The mailbox holds the name of {name} but not its contents.")
    path = _place_for(context.workspace, name, content)
    context.workspace.write(path, content)
    return {"path": path, "size": len(content)}


@emails.tool(Effect.CHANGES)
def export_emails(
    context: Context,
    folder: str | None = None,
    export_path: str = "emails_export.json",
    max_emails: int | None = None,
    export_all_folders: bool = False,
) -> dict[str, Any]:
    """Write emails with their attachments to a JSON file in the workspace, newest first.

    Exports `folder` (INBOX by default), or every folder with `export_all_folders`.
    """
    if max_emails is not None and max_emails < 1:
        raise ToolError("max_emails must be 1 or more. Leave it out to export every email.")
    source = None if export_all_folders else folders.find(context, folder or "INBOX")
    rows = messages.newest_first(context, source)
    exported = [_exported(context, row) for row in rows[:max_emails]]
    context.workspace.write(export_path, to_json({"emails": exported}, indent=2).encode())
    return {
        "path": context.workspace.name(export_path),
        "exported": len(exported),
        "remaining": len(rows) - len(exported),
    }


@emails.tool(Effect.ADDS)
def import_emails(
    context: Context,
    import_path: str,
    target_folder: str | None = None,
    preserve_folders: bool = True,
) -> dict[str, int]:
    """Add the emails in a file that export_emails wrote, skipping those already in the mailbox.

    They go to `target_folder` if given. Otherwise each goes to its own folder, which is created
    if need be, or to INBOX if `preserve_folders` is false. Nothing is sent.
    """
    export = _read_export(context.workspace, import_path)
    target = folders.find(context, target_folder) if target_folder else None
    imported = 0
    for email in export.emails:
        known = context.db.execute(
            "SELECT id FROM email.messages WHERE message_id = %s", [email.message_id]
        )
        if not known.fetchone():
            name = email.folder if preserve_folders and email.folder else "INBOX"
            folder = target or folders.ensure(context, name)
            messages.add(context, folder, _imported(context, email))
            imported += 1
    return {"imported": imported, "already_present": len(export.emails) - imported}


def _place_for(workspace: Workspace, filename: str, content: bytes) -> str:
    """A name at the top of the workspace that is free, or already has this content."""
    base = filename.replace("\\", "/").rpartition("/")[2]
    first = PurePosixPath(base if base.strip(". ") else "attachment")

    def usable(name: str) -> bool:
        if (status := workspace.stat(name)) is None:
            return True
        alike = stat.S_ISREG(status.st_mode) and status.st_size == len(content)
        return alike and workspace.read(name) == content

    names = (f"{first.stem} ({n}){first.suffix}" if n > 1 else first.name for n in count(1))
    return next(filter(usable, names))


def _exported(context: Context, row: Row) -> dict[str, Any]:
    attachments = [
        a._asdict()
        | {"content": None if a.content is None else base64.b64encode(a.content).decode()}
        for a in messages.attachments_of(context, row)
    ]
    row = row | {key: addresses_in(row[key]) for key in _ADDRESS_LISTS}
    row["attachments"] = attachments
    return {"id": str(row["id"])} | pick(row, *ExportedEmail.model_fields)


def _read_export(workspace: Workspace, path: str) -> Export:
    try:
        return Export.model_validate_json(workspace.read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise ToolError(
            f"{path} is not in the format that export_emails writes. In {where}: {fault['msg']}."
        ) from None


def _imported(context: Context, email: ExportedEmail) -> Message:
    fields = email.model_dump(exclude={"folder", "attachments"})
    for key in _ADDRESS_LISTS:
        listed = fields[key]
        fields[key] = recipients(key, ",".join(listed) if isinstance(listed, list) else listed)
    for key in ("subject", "from_addr"):
        fields[key] = unfolded(fields[key])
    for key in ("is_read", "is_important", "is_flagged"):
        fields[key] = bool(fields[key])
    if email.date:
        if not 1900 <= email.date.year <= 2999:
            raise ToolError(f"The date {email.date} is not in the years 1900 to 2999.")
        fields["date"] = email.date.replace(tzinfo=email.date.tzinfo or context.now.tzinfo)
    return Message(**fields, attachments=[Attachment(**dict(a)) for a in email.attachments])
