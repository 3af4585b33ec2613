"""Categories and tags. A product holds a copy of each of its own."""

from typing import Literal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import (
    Context,
    Effect,
    Filter,
    Shape,
    Table,
    ToolError,
    contains,
    not_found,
)
from cowork_servers._shop.fields import slug_of
from cowork_servers._shop.store import (
    CATEGORIES,
    TAGS,
    holding,
    listed,
    require_unused,
    save,
    shop,
    with_entry,
)

TERMS = {"categories": CATEGORIES, "tags": TAGS}
"""By the column of a product that lists them."""

_IN_USE = sql.SQL(
    """SELECT term ->> 'name' AS name, min((term ->> 'id')::integer) AS id,
              count(*) FILTER (WHERE status = 'publish') AS count
       FROM wc.products, jsonb_array_elements({}::jsonb) term GROUP BY 1"""
)


class Image(Shape):
    src: str | None = None
    alt: str | None = None


class Category(Shape):
    name: str
    slug: str | None = None
    parent: int | None = None
    description: str | None = None
    display: Literal["default", "products", "subcategories", "both"] | None = None
    image: Image | None = None
    menuOrder: int | None = None


@shop.tool(Effect.READS)
def woo_products_categories_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    search: str | None = None,
    parent: int | None = None,
    hideEmpty: bool | None = None,
) -> Row:
    """List product categories, each with its `count` of published products.

    `parent` 0 gives the top level. A page has 10 unless you raise `perPage` (up to 100).
    """
    filters = contains(["name", "slug"], search), holding(context, CATEGORIES, "parent", parent)
    rows = [row for row in terms(context, "categories", *filters) if row["count"] or not hideEmpty]
    return listed("categories", rows, page, perPage)


@shop.tool(Effect.ADDS)
def woo_products_categories_create(context: Context, categoryData: Category) -> Row:
    """Create a product category. Its name and slug must be new."""
    values = categoryData.model_dump(exclude_none=True)
    if "menuOrder" in values:
        values["menu_order"] = values.pop("menuOrder")
    if categoryData.parent:
        CATEGORIES.get(context, categoryData.parent)
    return _create(context, CATEGORIES, values) | {"count": 0}


@shop.tool(Effect.READS)
def woo_products_tags_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    search: str | None = None,
    hideEmpty: bool | None = None,
) -> Row:
    """List product tags, each with its `count` of published products."""
    found = terms(context, "tags", contains(["name", "slug"], search))
    return listed("tags", [row for row in found if row["count"] or not hideEmpty], page, perPage)


def terms(context: Context, kind: str, *filters: Filter) -> list[Row]:
    """With their counts, and under the ids that products know them by."""
    used = {row["name"]: row for row in context.db.execute(_IN_USE.format(sql.Identifier(kind)))}
    rows = TERMS[kind].select(context, *filters, order=["-id"])
    return [row | {"count": 0} | used.get(row["name"], {}) for row in rows]


def filed_under(context: Context, kind: str, wanted: str | None) -> Filter:
    """Products with one of these terms, or with a term below one."""
    if not wanted:
        return None
    known = terms(context, kind)
    parts = [wanted] if _matching(known, wanted) else wanted.split(",")
    return with_entry(kind, "id", below(known, [_one(kind, known, part)["id"] for part in parts]))


def below(known: list[Row], ids: list[int]) -> set[int]:
    """These terms and all their descendants."""
    found = set(ids)
    while more := {row["id"] for row in known if row.get("parent") in found} - found:
        found |= more
    return found


def resolved(context: Context, kind: str, references: list[Row]) -> list[Row]:
    """The copies for a product to hold, by id. A tag that is given by a new name is created."""
    known, found = terms(context, kind), {}
    for reference in references:
        wanted = str(reference.get("id") or reference.get("slug") or reference.get("name") or "")
        if kind == "tags" and reference.keys() == {"name"} and not _matching(known, wanted):
            known.append(_create(context, TAGS, {"name": wanted}))
        term = _one(kind, known, wanted)
        found[term["id"]] = {field: term[field] for field in ("id", "name", "slug")}
    return [found[key] for key in sorted(found)]


def _matching(known: list[Row], wanted: str) -> list[Row]:
    text = wanted.strip().casefold()
    fields = ("id", "slug", "name")
    return [row for field in fields for row in known if str(row[field]).casefold() == text]


def _one(kind: str, known: list[Row], wanted: str) -> Row:
    if found := _matching(known, wanted):
        return found[0]
    raise not_found(TERMS[kind].what, wanted, (f"{row['name']} ({row['id']})" for row in known))


def _create(context: Context, table: Table, values: Row) -> Row:
    values = values | {"slug": slug_of(values.get("slug") or values["name"])}
    if not values["slug"] or not values["name"].strip():
        raise ToolError(f"A {table.what} needs a name with a letter or a digit in it.")
    for column in ("name", "slug"):
        require_unused(context, table, column, values[column], {})
    return save(context, table, {}, values)
