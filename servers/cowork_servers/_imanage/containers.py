"""Libraries, their workspaces, and the folders in those."""

from typing import Any

from cowork_db import Row
from cowork_servers._imanage.records import (
    FOLDERS,
    LATEST,
    VERSIONS,
    WORKSPACES,
    container_of,
    imanage,
    inside,
    listed,
)
from cowork_servers._kit import (
    Context,
    Effect,
    Filter,
    Query,
    Table,
    ToolError,
    choose,
    equal,
    has_words,
    pick,
    window_of,
)

LIBRARIES = Table("imanage.libraries", "library", key="name")
TEMPLATES = Table("imanage.templates", "template", key="name")

_SHOWN = "id", "name", "client", "matter", "owner", "last_activity"


@imanage.tool(Effect.READS)
def get_libraries(context: Context) -> dict[str, Any]:
    """List the libraries. A library's name begins the id of everything in it."""
    return {"libraries": LIBRARIES.select(context)[:]}


@imanage.tool(Effect.READS)
def get_workspace_templates(context: Context, library_name: str) -> dict[str, Any]:
    """List a library's templates, each with the folders that it gives a new workspace."""
    library = choose("library", library_name, [row["name"] for row in LIBRARIES.select(context)])
    found = TEMPLATES.select(context, equal("library", library))
    return {"templates": [pick(template, "name", "folders") for template in found]}


@imanage.tool(Effect.READS)
def search_workspaces(
    context: Context, criteria: Query, limit: int = 100, offset: int = 0
) -> dict[str, Any]:
    """Find workspaces, of which each matter has one. Empty `criteria` list them all, by name.

    Each word must begin a word of the name, description, client, matter or owner.
    """
    words = has_words(["name", "description", "client", "matter", "owner"], criteria.strip("* "))
    return _workspaces(context, words, "name", offset, limit)


@imanage.tool(Effect.READS)
def get_recent_workspaces(context: Context, limit: int = 25, offset: int = 0) -> dict[str, Any]:
    """List workspaces by when anyone last saved a document in them, the latest first."""
    return _workspaces(context, None, "-last_activity", offset, limit)


@imanage.tool(Effect.READS)
def get_workspace_profile(context: Context, workspace_id: str) -> Row:
    """Describe a workspace, with its folders and how many documents each holds."""
    found = container_of(context, workspace_id)
    if found["type"] == "folder":
        raise ToolError(f"{found['id']} is a folder. Its workspace is {found['workspace_id']}.")
    return pick(found, *_SHOWN, "description", "created") | {"folders": _folders(context, found)}


@imanage.tool(Effect.READS)
def get_container_children(
    context: Context, container_id: str, recursive: bool = False, limit: int = 100, offset: int = 0
) -> dict[str, Any]:
    """List a workspace's folders, or a folder's documents in their latest versions.

    With `recursive`, a workspace gives the documents of all its folders. Up to 500 at a time.
    """
    container = container_of(context, container_id)
    heading = pick(container, "id", "type", "name")
    if container["type"] == "workspace" and not recursive:
        return heading | window_of("folders", _folders(context, container), offset, limit)
    found = VERSIONS.select(context, inside(container), LATEST, order=["folder", "name"])
    listing = window_of("documents", found, offset, limit)
    return heading | listing | {"documents": [listed(row) for row in listing["documents"]]}


def _workspaces(context: Context, which: Filter, order: str, offset: int, limit: int) -> Row:
    found = WORKSPACES.select(context, which, order=[order])
    return window_of("workspaces", [pick(row, *_SHOWN) for row in found], offset, limit)


def _folders(context: Context, workspace: Row) -> list[Row]:
    found = FOLDERS.select(context, inside(workspace))
    return [pick(folder, "id", "name", "documents") for folder in found]
