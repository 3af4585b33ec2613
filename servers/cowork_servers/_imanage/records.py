"""Workspaces, folders and versions: their ids, how one is found, and how it is shown."""

import re

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Product, ToolError, View, equal, pick

imanage = Product("imanage", database=True, firm=True)

VERSIONS = View(
    """SELECT library || '!' || document || '.' || version AS id, library, document, version,
              latest_version, version = latest_version AS is_latest, d.name, class, extension,
              u.name AS author, u.id AS author_id, saved, coalesce(comment, '') AS comment, content,
              library || '!' || w.number AS workspace_id, w.name AS workspace, client, matter,
              library || '!' || f.number AS folder_id, f.name AS folder
       FROM imanage.versions
       JOIN (SELECT document, max(version) AS latest_version FROM imanage.versions GROUP BY 1) last
           USING (document)
       JOIN imanage.documents d ON d.number = document JOIN imanage.folders f ON f.number = folder
       JOIN imanage.workspaces w ON w.number = workspace JOIN imanage.users u ON u.id = author""",
    "document",
    key="document",
)
WORKSPACES = View(
    """SELECT library || '!' || number AS id, library, number, w.name, description, client, matter,
              u.name AS owner, u.id AS owner_id, created, coalesce(saved, created) AS last_activity
       FROM imanage.workspaces w JOIN imanage.users u ON u.id = owner
       LEFT JOIN (SELECT workspace, max(saved) AS saved FROM imanage.versions
                  JOIN imanage.documents d ON d.number = document
                  JOIN imanage.folders f ON f.number = folder GROUP BY 1) last
           ON workspace = number""",
    "workspace",
    key="number",
)
FOLDERS = View(
    """SELECT library || '!' || f.number AS id, library, f.number, f.name,
              library || '!' || w.number AS workspace_id, w.name AS workspace,
              (SELECT count(*) FROM imanage.documents WHERE folder = f.number) AS documents
       FROM imanage.folders f JOIN imanage.workspaces w ON w.number = workspace""",
    "folder",
    key="number",
)
LATEST = equal("is_latest", True)

_ID = re.compile(r"(?:([^!]+)!|#)?([0-9]{1,9})(?:\.([0-9]{1,9}))?")


def versions_of(context: Context, reference: str) -> list[Row]:
    """Every version of the document that an id names, from the first. Empty if it names none."""
    if not (parts := _ID.fullmatch(reference.strip())):
        return []
    filters = equal("library", parts[1]), equal("document", int(parts[2]))
    return VERSIONS.select(context, *filters, order=["version"])[:]


def version_of(context: Context, reference: str) -> Row:
    """An id without a version means the latest."""
    if not (versions := versions_of(context, reference)):
        if other := container_or_none(context, reference):
            raise ToolError(f"{other['id']} is a {other['type']}. Use get_container_children.")
        raise ToolError(
            f"There is no document {reference[:200]!r} that you may open. "
            "An id looks like LIBRARY!123.2: take one from search or get_container_children."
        )
    if (wanted := _version_in(reference)) is None:
        return versions[-1]
    for version in versions:
        if version["version"] == wanted:
            return version
    raise ToolError(f"That document has no version {wanted}. Its latest is {versions[-1]['id']}.")


def container_or_none(context: Context, reference: str) -> Row | None:
    """A workspace or a folder, with which of them it is as its `type`."""
    if (parts := _ID.fullmatch(reference.strip())) and not parts[3]:
        for kind in (WORKSPACES, FOLDERS):
            filters = equal("library", parts[1]), equal("number", int(parts[2]))
            for row in kind.select(context, *filters)[:1]:
                return row | {"type": kind.what}
    return None


def container_of(context: Context, reference: str) -> Row:
    if container := container_or_none(context, reference):
        return container
    raise ToolError(
        f"There is no workspace or folder {reference[:200]!r} that you may open. "
        "An id looks like LIBRARY!45: take one from search_workspaces."
    )


def inside(container: Row) -> Filter:
    return equal(f"{container['type']}_id", container["id"])


def listed(version: Row) -> Row:
    return pick(
        version, "id", "name", "class", "extension", "author", "saved", "workspace", "folder"
    )


def profile(version: Row) -> Row:
    more = "version", "latest_version", "comment", "workspace_id", "folder_id", "client", "matter"
    return listed(version) | pick(version, *more) | {"characters": len(version["content"])}


def _version_in(reference: str) -> int | None:
    parts = _ID.fullmatch(reference.strip())
    return int(parts[3]) if parts and parts[3] else None
