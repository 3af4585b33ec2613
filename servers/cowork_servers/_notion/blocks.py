"""The tools that read and change the content of pages."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, Table, ToolError, among, equal, without
from cowork_servers._notion import arguments
from cowork_servers._notion.content import body_of, is_trashed, parent_of, title_of
from cowork_servers._notion.drafts import TYPES, checked_body, drafts, save
from cowork_servers._notion.store import (
    BLOCKS,
    DATABASES,
    PAGES,
    below,
    edit,
    find,
    lineage,
    listing,
    locate,
    notion,
    require_editable,
    shown,
    stamps,
)


@notion.tool(Effect.READS, "API-get-block-children")
def get_children(
    context: Context, block_id: str, start_cursor: str | None = None, page_size: int = 100
) -> Row:
    """Read the blocks of a page or of a block, in order, and then its subpages and databases.

    Call it again for a block with `has_children`, such as a table, whose rows are its children.
    """
    key = locate(context, block_id, PAGES, BLOCKS)[1]["id"]
    page = listing(_children(context, key), start_cursor, page_size, dict)
    return page | {"results": _briefly(context, page["results"])}


@notion.tool(Effect.ADDS, "API-patch-block-children")
def append_children(
    context: Context, block_id: str, children: arguments.Blocks, after: str | None = None
) -> Row:
    """Add blocks to a page or a block: at the end, or behind the child whose id is `after`.

    `type` may be left out. Also taken, with rich_text: heading_1 to heading_3, numbered_list_item,
    to_do, toggle, quote, callout and code. A table is {"table": {"table_width": 2, "children":
    [{"table_row": {"cells": [RICH_TEXT, RICH_TEXT]}}]}}, and more rows are added to its id.
    """
    table, parent = locate(context, block_id, PAGES, BLOCKS)
    require_editable(context, parent)
    if not (new := drafts(children, parent if table is BLOCKS else None)):
        raise ToolError("Give at least one block in children.")
    first = _make_room(context, parent["id"], after, len(new))
    rows = save(context, new, "block_id", parent["id"], first)
    if table is BLOCKS:
        BLOCKS.update(context, parent["id"], {"has_children": True})
    _touch_page(context, parent)
    return {"object": "list", "results": _briefly(context, rows)}


@notion.tool(Effect.READS, "API-retrieve-a-block")
def get_block(context: Context, block_id: str) -> Row:
    """Get one block, without its children."""
    return _fully(context, _locate(context, block_id)[1])


@notion.tool(Effect.CHANGES, "API-update-a-block")
def update_block(
    context: Context,
    block_id: str,
    type: arguments.Object | None = None,
    archived: arguments.TrueByDefault = None,
) -> Row:
    """Change a block's content, or move it into or out of the trash.

    `type` has the new fields under the block's own type, as in {"paragraph": {"rich_text": [...]}}.
    Fields not given stay. The block is archived by default only if there is no `type`.
    """
    table, block = _locate(context, block_id)
    if not type:
        return _edit(context, table, block, {}, archived is not False)
    if table is not BLOCKS:
        raise ToolError(f"{block['id']} is a {table.what}. Use the tool that updates one.")
    kind = block["type"]
    fields = type.get(kind, type)
    if not isinstance(fields, dict) or fields.keys() & {*TYPES, "children", "table_width"}:
        raise ToolError(
            f'Give {{"{kind}": {{...}}}}. A block keeps its type, children and width: '
            "to change those, add a new block and delete this one."
        )
    old = body_of(block)
    body = checked_body(kind, old | fields, len(old.get("cells", ())))
    return _edit(context, table, block, {"block_data": {kind: body}}, archived)


@notion.tool(Effect.CHANGES, "API-delete-a-block")
def delete_block(context: Context, block_id: str) -> Row:
    """Move a block, a page or a database to the trash, with all that is in it."""
    return _edit(context, *_locate(context, block_id), {}, True)


def _locate(context: Context, key: str) -> tuple[Table, Row]:
    return locate(context, key, BLOCKS, PAGES, DATABASES)


def _edit(context: Context, table: Table, row: Row, values: Row, trash: bool | None) -> Row:
    changed = edit(context, table, row, values, trash)
    if table is BLOCKS:
        _touch_page(context, row)
    return _fully(context, changed)


def _touch_page(context: Context, row: Row) -> None:
    for page in [each for each in lineage(context, row) if "block_data" not in each][:1]:
        if "title" not in page:
            PAGES.update(context, page["id"], stamps(context, PAGES, "last_edited"))


def _make_room(context: Context, parent: str, after: str | None, count: int) -> int:
    """The position of the first of `count` new blocks."""
    siblings = BLOCKS.select(context, equal("parent_id", parent), order=["position"])[:]
    if not after:
        return max((row["position"] or 0 for row in siblings), default=-1) + 1
    anchor = find(context, after, BLOCKS)
    if anchor not in siblings:
        raise ToolError(f"`after` must be a child of {parent}. It is in {anchor['parent_id']}.")
    first = int(anchor["position"] or 0) + 1
    for position, row in enumerate(siblings[siblings.index(anchor) + 1 :], first + count):
        BLOCKS.update(context, row["id"], {"position": position})
    return first


def _children(context: Context, key: str) -> list[Row]:
    rows = BLOCKS.select(context, equal("parent_id", key), order=["position"])[:]
    for table in (PAGES, DATABASES):
        rows += table.select(context, below(key, "page", "block"), order=["created_time"])[:]
    return [row for row in rows if not is_trashed(row)]


def _briefly(context: Context, rows: list[Row]) -> list[Row]:
    """Blocks without their parent, times and authors, which would be most of a page's length."""
    inner = BLOCKS.select(context, among("parent_id", (row["id"] for row in rows)))[:]
    inner += [row for table in (PAGES, DATABASES) for row in table.select(context)]
    parents = {parent_of(row) for row in inner if not is_trashed(row)}
    results = []
    for row in rows:
        if "block_data" in row:
            kind, body = row["type"], body_of(row)
        else:
            kind = "child_database" if "title" in row else "child_page"
            body = {"title": title_of(row)}
        holds = row["id"] in parents and kind != "child_database"
        results.append({"id": row["id"], "type": kind, "has_children": holds, kind: body})
    return results


def _fully(context: Context, row: Row) -> Row:
    hidden = ("object", "parent_type", "parent_id", "block_data", "position", "properties", "title")
    fields = without(row, *hidden)
    if parent := row.get("parent_id"):
        kind = "page_id" if PAGES.select(context, equal("id", parent)) else "block_id"
        fields["parent"] = {"type": kind, kind: parent}
    return shown(fields, "block") | _briefly(context, [row])[0]
