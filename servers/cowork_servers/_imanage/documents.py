"""Finding documents, and reading their versions."""

import csv
import io
from pathlib import PurePath
from typing import Any

from cowork_db import Row
from cowork_servers._imanage.containers import get_container_children
from cowork_servers._imanage.records import (
    LATEST,
    VERSIONS,
    container_of,
    container_or_none,
    imanage,
    inside,
    listed,
    profile,
    version_of,
    versions_of,
)
from cowork_servers._kit import (
    Context,
    Effect,
    Query,
    ToolError,
    excerpt,
    has_words,
    pick,
    window_of,
)

_SEARCHED = "name", "class", "workspace", "client", "matter", "comment", "content"
_PLACES = "workspace_id", "folder_id"
_TEXT_FILES = ".md", ".txt", ".csv"


@imanage.tool(Effect.READS)
def search(
    context: Context,
    query: Query,
    container_id: str | None = None,
    limit: int = 25,
    offset: int = 0,
) -> dict[str, Any]:
    """Find documents by their name, class, workspace, and the comment and text of any version.

    Each word must begin a word, in any letter case. A "quoted phrase" matches whole words in that
    order. A document's id or number finds it too. Matches by name come first, then the latest
    saved, up to 100 at a time. A result is the last version that matches, which may be older than
    `latest_version`. `container_id` keeps to one workspace or folder.
    """
    if not (words := has_words(_SEARCHED, query)):
        raise ToolError("Give words to search for. get_recent_documents lists without any.")
    container = container_of(context, container_id) if container_id else None
    within = inside(container) if container else None
    by_name = VERSIONS.select(context, within, LATEST, has_words(["name"], query))
    named = {row["document"] for row in by_name}
    matches: dict[int, list[Row]] = {}
    for row in VERSIONS.select(context, within, words, order=["-saved", "-version"])[:]:
        matches.setdefault(row["document"], []).append(row)
    ranked = sorted(matches.values(), key=lambda rows: rows[0]["document"] not in named)
    exact = versions_of(context, query)[::-1]
    if exact and (not container or container["id"] in pick(exact[0], *_PLACES).values()):
        ranked = [exact, *(rows for rows in ranked if rows[0]["document"] != exact[0]["document"])]
    listing = window_of("documents", ranked, offset, limit, most=100)
    return listing | {"documents": [_hit(rows, query) for rows in listing["documents"]]}


@imanage.tool(Effect.READS)
def fetch(context: Context, id: str) -> Row:
    """Read a version's profile and text. LIBRARY!123.2 is version 2, and LIBRARY!123 the latest.

    The id of a workspace or folder gives what is in it.
    """
    container = container_or_none(context, id)
    if container and not versions_of(context, id):
        return get_container_children(context, id)
    version = version_of(context, id)
    found = profile(version) | {"content": version["content"]}
    if container:
        found["note"] = f"A {container['type']} has this id too. Use get_container_children for it."
    return found


@imanage.tool(Effect.READS)
def get_document_profile(context: Context, document_id: str) -> Row:
    """Describe one version of a document, without its text: the latest, if the id names none."""
    version = version_of(context, document_id)
    first = versions_of(context, document_id)[0]
    return profile(version) | {"created": first["saved"], "created_by": first["author"]}


@imanage.tool(Effect.READS)
def get_document_versions(context: Context, document_id: str) -> Row:
    """List all the versions of a document from the first, each with author, time and comment."""
    versions = [
        pick(row, "id", "version", "author", "saved", "comment")
        for row in versions_of(context, document_id)
    ]
    document = pick(version_of(context, document_id), "name", "workspace", "folder")
    return document | {"versions": versions}


@imanage.tool(Effect.ADDS)
def download_document(context: Context, document_id: str, path: str | None = None) -> Row:
    """Get the text of one version of a document: the latest, if the id names none.

    With `path`, which ends in .md, .txt or .csv, it is also saved there as a new file, to attach
    or work on.
    """
    version = version_of(context, document_id)
    found = pick(version, "id", "name", "version", "latest_version", "content")
    if not path:
        return found
    if PurePath(path).suffix.lower() not in _TEXT_FILES:
        raise ToolError(f"A document comes as text. End the path in {' or '.join(_TEXT_FILES)}.")
    data = version["content"].encode()
    if context.workspace.exists(path) and context.workspace.read(path) != data:
        raise ToolError(f"{path} already exists, with other contents. Choose another path.")
    context.workspace.write(path, data)
    return found | {"path": context.workspace.name(path)}


@imanage.tool(Effect.READS)
def get_rows_from_csv_document(
    context: Context, document_id: str, limit: int = 100, offset: int = 0
) -> dict[str, Any]:
    """Read a CSV document's `columns`, and its rows as lists of text, up to 500 at a time."""
    version = version_of(context, document_id)
    if version["extension"].lower().lstrip(".") != "csv":
        raise ToolError(f"{version['id']} is no CSV file. Read it with fetch.")
    try:
        lines = csv.reader(io.StringIO(version["content"].removeprefix("\ufeff"), newline=""))
        columns, *rows = [cells for cells in lines if cells] or [[]]
    except csv.Error as error:
        raise ToolError(f"{version['id']} is damaged: {error}. Read it with fetch.") from None
    heading = pick(version, "id", "name") | {"columns": columns}
    return heading | window_of("rows", rows, offset, limit)


@imanage.tool(Effect.READS)
def get_recent_documents(
    context: Context, author: Query | None = None, limit: int = 25, offset: int = 0
) -> dict[str, Any]:
    """List documents by when they were last saved, the latest first, up to 500 at a time.

    With words of an `author`'s name, it lists the last version that they saved of each.
    """
    theirs = has_words(["author", "author_id"], author)
    last: dict[int, Row] = {}
    for row in VERSIONS.select(context, theirs or LATEST, order=["-saved", "-version"])[:]:
        last.setdefault(row["document"], listed(row) | pick(row, "latest_version"))
    return window_of("documents", list(last.values()), offset, limit)


def _hit(versions: list[Row], query: str) -> Row:
    last = versions[0]
    return listed(last) | {
        "latest_version": last["latest_version"],
        "matching_versions": sorted(row["version"] for row in versions),
        "comment": last["comment"],
        "excerpt": excerpt(last["content"], query),
    }
