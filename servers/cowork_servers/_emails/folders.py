"""Folders, found by name whatever its letter case."""

from typing import NamedTuple

from cowork_servers._emails.headers import single_line
from cowork_servers._kit import Context, ToolError, choose

STANDARD = ("INBOX", "Sent", "Drafts", "Trash")


class Folder(NamedTuple):
    id: int
    name: str


def find(context: Context, name: str) -> Folder:
    """A standard folder always exists: it is made again if a task has cleared the table."""
    for standard in STANDARD:
        if name.strip().casefold() == standard.casefold() and not exists(context, standard):
            return ensure(context, standard)
    folders = _by_name(context)
    return folders[choose("folder", name, folders)]


def exists(context: Context, name: str) -> bool:
    return name.strip().casefold() in (each.strip().casefold() for each in _by_name(context))


def ensure(context: Context, name: str) -> Folder:
    """The folder of this name, created if there is none."""
    if not exists(context, name):
        if not name.strip():
            raise ToolError("The folder name is empty. Give one such as Archive.")
        checked = single_line("The folder name", name, longest=255).strip()
        context.db.execute("INSERT INTO email.folders (name) VALUES (%s)", [checked])
    return find(context, name)


def _by_name(context: Context) -> dict[str, Folder]:
    rows = context.db.execute("SELECT id, name FROM email.folders ORDER BY id")
    return {row["name"]: Folder(**row) for row in rows}
