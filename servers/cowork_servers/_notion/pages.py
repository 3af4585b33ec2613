"""The tools that find, read, create and change pages, a database's rows among them."""

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, choose, given
from cowork_servers._notion import arguments
from cowork_servers._notion.arguments import checked_picture
from cowork_servers._notion.content import TEXTS, properties_of, title_of, trashed
from cowork_servers._notion.databases import show_database
from cowork_servers._notion.drafts import drafts, save
from cowork_servers._notion.properties import Schema, schema_of, show_pages
from cowork_servers._notion.querying import descends, folded
from cowork_servers._notion.store import (
    DATABASES,
    PAGES,
    create,
    edit,
    find,
    listing,
    notion,
    place,
)


@notion.tool(Effect.READS, "API-post-search")
def search(
    context: Context,
    query: str | None = None,
    sort: arguments.SearchSort | None = None,
    filter: arguments.SearchFilter | None = None,
    start_cursor: str | None = None,
    page_size: int = 100,
) -> Row:
    """Find the pages and databases that have every word of `query` in their title.

    The latest edited come first, unless `sort` is {"timestamp": "last_edited_time", "direction":
    "ascending"}. `filter` is {"property": "object", "value": "page"}, or "database".
    """
    sort, filter = sort or {}, filter or {}
    tables = {"page": PAGES, "database": DATABASES}
    found = {kind: table.select(context)[:] for kind, table in tables.items()}
    hidden = trashed([row for rows in found.values() for row in rows])
    choose("filter property", str(filter.get("property") or "object"), ["object"])
    kinds = (
        [choose("filter value", str(filter["value"]), tables)] if filter.get("value") else tables
    )
    words = folded(query or "").split()
    rows = [
        row
        for kind in kinds
        for row in found[kind]
        if row["id"] not in hidden and all(word in folded(title_of(row)) for word in words)
    ]
    times = ("last_edited_time", "created_time")
    time = choose("timestamp", str(sort.get("timestamp") or times[0]), times)
    rows.sort(key=lambda row: (bool(row[time]), row[time]), reverse=descends(sort, "descending"))
    page = listing(rows, start_cursor, page_size, dict)
    pages = iter(show_pages(context, (row for row in page["results"] if "title" not in row)))
    results = [show_database(context, r) if "title" in r else next(pages) for r in page["results"]]
    return page | {"results": results}


@notion.tool(Effect.READS, "API-retrieve-a-page")
def get_page(context: Context, page_id: str, filter_properties: str | None = None) -> Row:
    """Get a page's properties, or those named in `filter_properties` with commas between them.

    Its content is read with API-get-block-children.
    """
    only = [key.strip() for key in (filter_properties or "").split(",") if key.strip()]
    return show_pages(context, [find(context, page_id, PAGES)], only)[0]


@notion.tool(Effect.READS, "API-retrieve-a-page-property")
def get_property(
    context: Context,
    page_id: str,
    property_id: str,
    page_size: int | None = None,
    start_cursor: str | None = None,
) -> Row:
    """Get one property of a page, by its id or name. Texts, people and relations come as lists."""
    [page] = show_pages(context, [find(context, page_id, PAGES)], [property_id])
    [value] = page["properties"].values()
    item, kind = {"object": "property_item", **value}, value["type"]
    if kind not in (*TEXTS, "people", "relation") or not isinstance(value[kind], list):
        return item
    parts = [{"id": at, "part": part} for at, part in enumerate(value[kind])]
    return listing(parts, start_cursor, page_size, lambda each: item | {kind: each["part"]})


@notion.tool(Effect.ADDS, "API-post-page")
def create_page(
    context: Context,
    parent: arguments.Parent,
    properties: arguments.NewValues,
    children: arguments.Paragraphs | None = None,
    icon: arguments.Picture | None = None,
    cover: arguments.Picture | None = None,
) -> Row:
    """Create a page below another, at the top (parent {"workspace": true}), or as a database's row.

    For a row, give the database's id as page_id or database_id, and further properties by name, as
    in "Due": {"date": {"start": "2026-03-12"}}. Each of `children` is a paragraph's text, or the
    JSON of a block as API-patch-block-children takes it. `icon` is an emoji and `cover` a URL.
    """
    stored_parent, database = place(context, parent, PAGES, DATABASES)
    values = {
        "parent": stored_parent,
        "properties": Schema(database).checked(context, properties),
        "icon": checked_picture("icon", icon),
        "cover": checked_picture("cover", cover),
    }
    content = drafts(children or [], None)
    page = create(context, PAGES, values)
    save(context, content, "page_id", page["id"], 0)
    return show_pages(context, [page])[0]


@notion.tool(Effect.CHANGES, "API-patch-page")
def update_page(
    context: Context,
    page_id: str,
    properties: arguments.Values | None = None,
    in_trash: arguments.FalseByDefault = None,
    archived: bool | None = None,
    icon: arguments.Icon | None = None,
    cover: arguments.Cover | None = None,
) -> Row:
    """Change a page or a database's row, or move it into or out of the trash.

    Properties not given stay, the title too. A row's are given by name, as in "Status": {"select":
    {"name": "done"}}, and null empties one. `archived` and `in_trash` mean the same.
    """
    page = find(context, page_id, PAGES)
    values = given(icon=checked_picture("icon", icon), cover=checked_picture("cover", cover))
    if properties:
        new = schema_of(context, page).checked(context, properties)
        values["properties"] = properties_of(page) | new
    if in_trash and archived is False:
        raise ToolError("archived and in_trash mean the same. Give just one of them.")
    trash = in_trash if archived is None else archived
    return show_pages(context, [edit(context, PAGES, page, values, trash)])[0]
