"""Products, their variations and their reviews."""

from typing import Any, Literal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, among, between, contains, equal
from cowork_servers._shop import stock
from cowork_servers._shop.fields import (
    Meta,
    Money,
    Open,
    Reference,
    Several,
    Unlisted,
    columns,
    entry_of,
    merge_into,
    news,
    parsed,
    slug_of,
)
from cowork_servers._shop.store import (
    ATTRIBUTES,
    PRODUCTS,
    REVIEWS,
    VARIATIONS,
    Direction,
    batch,
    holding,
    listed,
    ordered,
    save,
    shop,
    status_outside,
    trimmed,
)
from cowork_servers._shop.taxes import tax_class
from cowork_servers._shop.terms import TERMS, Image, filed_under, resolved

Status = Literal["publish", "draft", "private", "pending"]
Sorting = Literal["date", "id", "include", "title", "slug", "price", "popularity", "rating"]

_SORTED_BY = {
    **{name: [name] for name in ("id", "slug", "price")},
    "date": ["date_created"],
    "include": [],
    "title": ["name"],
    "popularity": ["total_sales"],
    "rating": ["average_rating"],
}
_DERIVED = stock.DERIVED | {
    "total_sales": "It follows the orders.",
    **dict.fromkeys(("average_rating", "rating_count"), "It follows the reviews."),
}


class Variation(stock.Offer):
    attributes: Several[dict[str, Any]] | None = None


class ProductFields(stock.Offer):
    name: str | None = None
    type: Literal["simple", "grouped", "external", "variable"] | None = None
    status: Status | None = None
    featured: bool | None = None
    catalog_visibility: Literal["visible", "catalog", "search", "hidden"] | None = None
    description: str | None = None
    short_description: str | None = None
    categories: Several[Reference] | None = None
    images: Several[Image] | None = None
    tags: Unlisted[Several[Reference]] = None
    attributes: Unlisted[Several[Reference]] = None
    variations: Unlisted[Several[Reference]] = None
    tax_class: Unlisted[str] = None
    meta_data: Unlisted[Several[Meta]] = None


@shop.tool(Effect.READS)
def woo_products_list(
    context: Context,
    perPage: int | None = None,
    page: int | None = None,
    search: str | None = None,
    status: Status | None = None,
    category: str | None = None,
    tag: str | None = None,
    sku: str | None = None,
    featured: bool | None = None,
    onSale: bool | None = None,
    minPrice: Money = None,
    maxPrice: Money = None,
    stockStatus: stock.StockStatus | None = None,
    orderby: Sorting | None = None,
    order: Direction | None = None,
    include: list[int] | None = None,
    fields: list[str] | None = None,
) -> Row:
    """List the products outside the trash, highest id first, 10 a page (`perPage` up to 100).

    `search` looks in names, slugs and SKUs. `category` and `tag` take ids, slugs or names, and
    `sku` SKUs of products or variations, comma-separated. `include` keeps only those ids, and
    `fields` only those fields.
    """
    sale = sql.SQL("coalesce(price < regular_price, false) = {}").format(onSale)
    filters = [
        equal("status", status) or status_outside(["trash"]),
        contains(["name", "slug", "sku"], search),
        filed_under(context, "categories", category),
        filed_under(context, "tags", tag),
        among("id", [product for product, _ in with_skus(context, sku)] if sku else None),
        holding(context, PRODUCTS, "featured", featured),
        None if onSale is None else sale,
        between("price", minPrice, maxPrice),
        equal("stock_status", stockStatus),
    ]
    rows = ordered(context, PRODUCTS, filters, _SORTED_BY[orderby or "id"], order, include)
    found = listed("products", rows, page, perPage)
    return found | {"products": trimmed(_shown(context, found["products"]), fields)}


@shop.tool(Effect.READS)
def woo_products_get(context: Context, productId: int) -> Row:
    """Get one product, with the ids of its variations."""
    return _shown(context, [PRODUCTS.get(context, productId)])[0]


@shop.tool(Effect.ADDS)
def woo_products_create(context: Context, productData: ProductFields) -> Row:
    """Create a product. It needs a name, and also takes the fields of woo_products_update."""
    return _save(context, {}, productData)


@shop.tool(Effect.CHANGES)
def woo_products_update(context: Context, productId: int, productData: dict[str, Any]) -> Row:
    """Change the given fields of a product. `price` and `stock_status` follow by themselves.

    An empty `sale_price` ends a sale. `categories` and `tags`, as [{"id": 1}], replace the lists.
    Each object in `variations` changes the variation with its `id`, or without one adds one.
    """
    shown = woo_products_get(context, productId)
    return _save(context, shown, parsed(ProductFields, news(productData, shown)))


@shop.tool(Effect.CHANGES)
def woo_products_delete(context: Context, productId: int, force: bool = False) -> Row:
    """Move a product to the trash, from which a new status restores it.

    With `force`, delete it for good, with its variations and reviews.
    """
    product = PRODUCTS.get(context, productId)
    if not force:
        return save(context, PRODUCTS, product, {"status": "trash"})
    for table in (VARIATIONS, REVIEWS):
        for row in table.select(context, equal("product_id", productId)):
            table.delete(context, row["id"])
    return PRODUCTS.delete(context, productId)


@shop.tool(Effect.CHANGES)
def woo_products_batch_update(
    context: Context,
    create: list[dict[str, Any]] | None = None,
    update: list[Reference] | None = None,
    delete: list[int] | None = None,
) -> Row:
    """Create, change and delete for good up to 100 products. If one fails, none is done."""
    return batch(
        create=(create, lambda data: _save(context, {}, parsed(ProductFields, data))),
        update=(update, lambda entry: woo_products_update(context, *entry_of(entry))),
        delete=(delete, lambda key: woo_products_delete(context, key, force=True)),
    )


@shop.tool(Effect.READS)
def woo_products_variations_list(
    context: Context, productId: int, perPage: int | None = None, page: int | None = None
) -> Row:
    """List a product's variations, each with its own price and stock."""
    own = equal("product_id", PRODUCTS.get(context, productId)["id"])
    return listed("variations", VARIATIONS.select(context, own, order=["-id"]), page, perPage)


@shop.tool(Effect.READS)
def woo_products_reviews_list(
    context: Context,
    productId: int | None = None,
    perPage: int | None = None,
    page: int | None = None,
    status: Literal["all", "hold", "approved", "spam", "trash"] | None = None,
) -> Row:
    """List reviews, highest id first, 10 a page (`perPage` up to 100). By default, all of them."""
    if productId is not None:
        PRODUCTS.get(context, productId)
    filters = equal("product_id", productId), equal("status", None if status == "all" else status)
    return listed("reviews", REVIEWS.select(context, *filters, order=["-id"]), page, perPage)


def with_skus(context: Context, skus: str) -> list[tuple[int, int]]:
    """The ids of the product and the variation, or 0, behind each of the comma-separated SKUs."""
    wanted = among("sku", skus.split(","))
    found = [(row["id"], 0) for row in PRODUCTS.select(context, wanted)]
    if "sku" in VARIATIONS.columns(context):
        found += [(row["product_id"], row["id"]) for row in VARIATIONS.select(context, wanted)]
    return found


def _shown(context: Context, products: list[Row]) -> list[Row]:
    theirs = list(VARIATIONS.select(context, among("product_id", (p["id"] for p in products))))
    return [
        product
        | {
            "on_sale": stock.is_on_sale(product),
            "variations": [row["id"] for row in theirs if row["product_id"] == product["id"]],
        }
        for product in products
    ]


def _save(context: Context, old: Row, fields: ProductFields) -> Row:
    values = columns(fields, _DERIVED, stock.EMPTIABLE)
    values.pop("variations", None)
    if not str((old | values).get("name") or "").strip():
        raise ToolError("A product needs a `name`.")
    if old.get("variations") and values.keys() & {"regular_price", "sale_price", "type"}:
        raise ToolError("This product follows its variations. Set their prices in `variations`.")
    _require_new_sku(context, values, (old.get("id"), 0))
    _resolve(context, values)
    merge_into(values, old)
    derived = stock.consequences(old, values)
    if not old:
        start = {"type": "simple", "status": "publish", "stock_status": "instock", "total_sales": 0}
        derived = start | {"slug": slug_of(values["name"])} | derived
    product = save(context, PRODUCTS, old, values, **derived)
    for variation in fields.variations or ():
        _save_variation(context, product, variation)
    if fields.variations:
        product = stock.follow_variations(context, product)
    return _shown(context, [product])[0]


def _resolve(context: Context, values: Row) -> None:
    """Put what a product's fields refer to in their place."""
    for kind in sorted(TERMS.keys() & values.keys()):
        values[kind] = resolved(context, kind, values[kind])
    for attribute in values.get("attributes", ()):
        if attribute.get("id"):
            attribute["name"] = ATTRIBUTES.get(context, attribute["id"])["name"]
    if "tax_class" in values:
        values["tax_class"] = tax_class(context, values["tax_class"])


def _save_variation(context: Context, product: Row, entry: Open) -> None:
    if product["type"] != "variable":
        raise ToolError("Only a product of the type `variable` has variations.")
    data = entry.model_dump(exclude_unset=True)
    own = equal("product_id", product["id"])
    old = VARIATIONS.get(context, data["id"], own) if data.get("id") else {}
    derived = stock.DERIVED | {"product_id": "Leave it out."}
    values = columns(parsed(Variation, news(data, old)), derived, stock.EMPTIABLE)
    _require_new_sku(context, values, (product["id"], old.get("id")))
    values["product_id"] = product["id"]
    save(context, VARIATIONS, old, values, **stock.consequences(old, values))


def _require_new_sku(context: Context, values: Row, own: tuple[object, object]) -> None:
    for holder in with_skus(context, values["sku"]) if values.get("sku") else ():
        if holder != own:
            raise ToolError(f"The product {holder[0]} already has the SKU {values['sku']!r}.")
