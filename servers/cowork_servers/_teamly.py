"""The `teamly` server: spaces of nested Markdown pages with labels, in the `teamly` schema."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from cowork_db import Row
from cowork_servers._kit import (
    Context,
    Effect,
    Filter,
    Product,
    Table,
    ToolError,
    among,
    choose,
    contains,
    equal,
    given,
    not_found,
    page_of,
    without,
)

teamly = Product("teamly", database=True)

SPACES = Table("teamly.spaces", "space")
PAGES = Table("teamly.pages", "page")
LABELS = Table("teamly.labels", "label")
PAGE_LABELS = Table("teamly.page_labels", "label of a page", key="label_id")

_PREVIEW = 200

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Body = Annotated[str, Field(max_length=200_000)]
Labels = Annotated[list[Name], Field(max_length=100)]


@teamly.tool(Effect.READS)
def list_spaces(context: Context) -> dict[str, Any]:
    """List the spaces of the knowledge base, with their keys and how many pages each has."""
    spaces = [
        space | {"pages": len(PAGES.select(context, equal("space_id", space["id"])))}
        for space in SPACES.select(context, order=["key"])
    ]
    return {"spaces": spaces}


@teamly.tool(Effect.ADDS)
def create_space(context: Context, key: Name, name: Name, description: Body | None = None) -> Row:
    """Create a space. `key` is its short, unique code, such as HR."""
    if SPACES.select(context, equal("key", key)):
        raise ToolError(f"There is already a space with the key {key!r}. Use it, or another key.")
    return SPACES.insert(context, {"key": key, "name": name, "description": description or ""})


@teamly.tool(Effect.READS)
def list_pages(
    context: Context,
    space_key: str | None = None,
    limit: Annotated[int, Field(ge=1, le=500)] | None = None,
    page: int = 1,
) -> dict[str, Any]:
    """List pages without their text, the latest updated first, 100 at a time unless `limit`."""
    found = PAGES.select(context, _within(context, space_key), order=["-updated_at"])
    listing = page_of("pages", found, page, limit or 100, most=500)
    return listing | {"pages": [without(row, "body") for row in _shown(context, listing["pages"])]}


@teamly.tool(Effect.READS)
def search_pages(
    context: Context,
    query: Name,
    space_key: str | None = None,
    limit: Annotated[int, Field(ge=1, le=100)] | None = None,
    page: int = 1,
) -> dict[str, Any]:
    """Find the pages whose title or text contains `query` as it is written, in any letter case.

    The latest updated come first, 25 at a time unless `limit`, each with a short preview.
    """
    filters = contains(["title", "body"], query), _within(context, space_key)
    found = PAGES.select(context, *filters, order=["-updated_at"])
    listing = page_of("pages", found, page, limit or 25, most=100)
    pages = [
        without(row, "body") | {"preview": _preview(row["body"] or "", query)}
        for row in _shown(context, listing["pages"])
    ]
    return listing | {"pages": pages}


@teamly.tool(Effect.READS)
def get_page(
    context: Context,
    page_id: int | None = None,
    space_key: str | None = None,
    title: str | None = None,
) -> Row:
    """Read a page's Markdown, labels and subpages. Give `page_id`, or its whole `title`."""
    [page] = _shown(context, [_find(context, page_id, space_key, title)])
    children = PAGES.select(context, equal("parent_id", page["id"]))
    return page | {"children": [{"id": row["id"], "title": row["title"]} for row in children]}


@teamly.tool(Effect.ADDS)
def create_page(
    context: Context,
    space_key: str,
    title: Name,
    body: Body,
    author: Body | None = None,
    parent_title: str | None = None,
    labels: Labels | None = None,
) -> Row:
    """Create a page with a Markdown `body`, below the page `parent_title` of the same space."""
    space = _space(context, space_key)
    _require_unused(context, title, space["id"])
    parent = _find(context, None, space["key"], parent_title)["id"] if parent_title else None
    values = {"space_id": space["id"], "title": title, "body": body, "author": author or ""}
    values |= {"parent_id": parent, "created_at": context.now, "updated_at": context.now}
    page = PAGES.insert(context, values)
    _label(context, page, labels or ())
    return _receipt(context, page)


@teamly.tool(Effect.CHANGES)
def update_page(
    context: Context,
    page_id: int | None = None,
    space_key: str | None = None,
    title: str | None = None,
    new_title: Name | None = None,
    body: Body | None = None,
    labels: Labels | None = None,
) -> Row:
    """Change the page with that `page_id` or present `title`.

    `body` replaces the whole text, so include what is to stay. `labels` replaces all the labels.
    """
    page = _find(context, page_id, space_key, title)
    if not given(new_title=new_title, body=body, labels=labels):
        raise ToolError("Give new_title, body or labels. `title` only finds the page.")
    if new_title and new_title.lower() != page["title"].lower():
        _require_unused(context, new_title, page["space_id"])
    if labels is not None:
        _unlabel(context, page)
        _label(context, page, labels)
    values = given(title=new_title, body=body, updated_at=context.now)
    return _receipt(context, PAGES.update(context, page["id"], values))


@teamly.tool(Effect.ADDS)
def add_label(context: Context, page_id: int, label: Name) -> Row:
    """Put a label on a page. A label that does not exist yet is created."""
    page = PAGES.get(context, page_id)
    _label(context, page, [label])
    return _receipt(context, page)


@teamly.tool(Effect.CHANGES)
def delete_page(context: Context, page_id: int) -> str:
    """Delete a page for good. Its subpages move up one level."""
    page = PAGES.get(context, page_id)
    for child in PAGES.select(context, equal("parent_id", page["id"])):
        PAGES.update(context, child["id"], {"parent_id": page["parent_id"]})
    _unlabel(context, page)
    PAGES.delete(context, page["id"])
    return f"Deleted the page {page['title']!r}."


def _space(context: Context, key: str) -> Row:
    spaces = {space["key"]: space for space in SPACES.select(context)}
    return spaces[choose("space with the key", key, spaces)]


def _within(context: Context, space_key: str | None) -> Filter:
    return equal("space_id", _space(context, space_key)["id"]) if space_key else None


def _find(context: Context, page_id: int | None, space_key: str | None, title: str | None) -> Row:
    space = _within(context, space_key)
    if page_id is not None:
        return PAGES.get(context, page_id, space)
    if not title:
        raise ToolError("Give page_id or title.")
    match PAGES.select(context, space, equal("title", title))[:20]:
        case []:
            raise not_found("page", title, (row["title"] for row in PAGES.select(context, space)))
        case [page]:
            return page
        case several:
            places = ", ".join(f"{p['id']} in {p['space_key']}" for p in _shown(context, several))
            raise ToolError(f"Several pages have that title: {places}. Give page_id or space_key.")


def _require_unused(context: Context, title: str, space_id: int) -> None:
    for twin in PAGES.select(context, equal("space_id", space_id), equal("title", title))[:1]:
        raise ToolError(
            f"Page {twin['id']} of this space has the title {twin['title']!r} already. "
            "Update that page, or choose another title."
        )


def _label(context: Context, page: Row, names: Iterable[str]) -> None:
    for name in names:
        known = LABELS.select(context, equal("name", name))[:1]
        label = known[0] if known else LABELS.insert(context, {"name": name})
        link = {"page_id": page["id"], "label_id": label["id"]}
        if not PAGE_LABELS.select(context, *(equal(*each) for each in link.items())):
            PAGE_LABELS.insert(context, link)


def _unlabel(context: Context, page: Row) -> None:
    context.db.execute("DELETE FROM teamly.page_labels WHERE page_id = %s", [page["id"]])


def _shown(context: Context, pages: list[Row]) -> list[Row]:
    """The pages with their space's key, their parent's title and their labels."""
    keys = {space["id"]: space["key"] for space in SPACES.select(context)}
    names = {label["id"]: label["name"] for label in LABELS.select(context)}
    parents = PAGES.select(context, among("id", (page["parent_id"] for page in pages)))
    titles = {parent["id"]: parent["title"] for parent in parents}
    links = PAGE_LABELS.select(context, among("page_id", (page["id"] for page in pages)))[:]
    return [
        without(page, "space_id")
        | {
            "space_key": keys.get(page["space_id"]),
            "parent_title": titles.get(page["parent_id"]),
            "labels": sorted(names[k["label_id"]] for k in links if k["page_id"] == page["id"]),
        }
        for page in pages
    ]


def _receipt(context: Context, page: Row) -> Row:
    return without(_shown(context, [page])[0], "body")


def _preview(body: str, query: str) -> str:
    """The text around the first match, or the beginning if only the title matched."""
    text, wanted = (each.lower().replace("ё", "е") for each in (body, query))
    start = max(0, text.find(wanted) - _PREVIEW // 4)
    return body[start : start + _PREVIEW]
