"""The shop's tables, and how any of them is listed and written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from psycopg import sql

from cowork_db import Row
from cowork_servers._kit import Context, Filter, Product, Table, ToolError, among, equal, page_of
from cowork_servers._kit.tables import Selection

shop = Product("insales", database=True)

PRODUCTS = Table("wc.products", "product")
VARIATIONS = Table("wc.product_variations", "variation")
CATEGORIES = Table("wc.product_categories", "category")
TAGS = Table("wc.product_tags", "tag")
ATTRIBUTES = Table("wc.product_attributes", "attribute")
REVIEWS = Table("wc.product_reviews", "review")
CUSTOMERS = Table("wc.customers", "customer")
ORDERS = Table("wc.orders", "order")
NOTES = Table("wc.order_notes", "order note")
REFUNDS = Table("wc.refunds", "refund")
COUPONS = Table("wc.coupons", "coupon")
TAX_RATES = Table("wc.tax_rates", "tax rate")
TAX_CLASSES = Table("wc.tax_classes", "tax class", key="slug")
GATEWAYS = Table("wc.payment_gateways", "payment gateway")
SETTINGS = Table("wc.settings", "setting", key="option_id")

MAX_ITEMS = 100
"""The most rows in a page, changes in a batch, or entries in a record's list."""

Direction = Literal["asc", "desc"]


def listed(name: str, rows: Sequence[Row] | Selection, page: int | None, size: int | None) -> Row:
    return page_of(name, rows, 1 if page is None else page, 10 if size is None else size, MAX_ITEMS)


def ordered(
    context: Context,
    table: Table,
    filters: Iterable[Filter],
    columns: Sequence[str],
    direction: Direction | None,
    include: list[int] | None,
) -> Sequence[Row] | Selection:
    """By the columns, descending unless told. With no columns, in the order of `include`."""
    sign = "" if direction == "asc" else "-"
    order = [sign + column for column in (*columns, "id")]
    rows = table.select(context, *filters, among("id", include or None), order=order)
    if columns:
        return rows
    if not include:
        raise ToolError("To order by `include`, give the ids in the parameter `include`.")
    return sorted(rows, key=lambda row: include.index(row["id"]), reverse=direction == "desc")


def trimmed(rows: list[Row], fields: list[str] | None) -> list[Row]:
    """The rows with only their id and these fields."""
    if not fields or not rows:
        return rows
    if unknown := [name for name in fields if name not in rows[0]]:
        raise ToolError(f"There is no field {unknown[0]!r}. Choose from: {', '.join(rows[0])}.")
    return [{name: row[name] for name in ("id", *fields)} for row in rows]


def holding(context: Context, table: Table, column: str, value: object) -> Filter:
    """`equal`, for a column that not every database has."""
    if value is not None and column not in table.columns(context):
        raise ToolError(f"This shop keeps no {column} of a {table.what}. Leave that filter out.")
    return equal(column, value)


def status_outside(statuses: Iterable[str]) -> sql.Composable:
    return sql.SQL("coalesce(status, '') <> ALL({}::text[])").format(list(statuses))


def with_entry(column: str, field: str, values: Iterable[object]) -> sql.Composable:
    """An object in the column's JSON array has one of these values in that field."""
    return sql.SQL(
        "EXISTS (SELECT FROM jsonb_array_elements({}::jsonb) e WHERE e ->> {} = ANY({}::text[]))"
    ).format(sql.Identifier(column), field, [str(value) for value in values])


def first(context: Context, table: Table, *filters: Filter) -> Row | None:
    return next(iter(table.select(context, *filters)[:1]), None)


def require_unused(context: Context, table: Table, column: str, value: Any, own: Row) -> None:
    """Refuse a value that a row other than `own` has, in any letter case."""
    for row in table.select(context, equal(column, value))[:2] if value else ():
        if row["id"] != own.get("id"):
            raise ToolError(f"The {table.what} {row['id']} already has the {column} {value!r}.")


def save(context: Context, table: Table, old: Row, values: Mapping[str, Any], **ours: Any) -> Row:
    """Change the row `old`, or insert one if that is empty."""
    if old:
        return table.update(context, old["id"], values, date_modified=context.now, **ours)
    return table.insert(
        context, values, date_created=context.now, date_modified=context.now, **ours
    )


def setting(context: Context, option: str) -> str | None:
    row = first(context, SETTINGS, equal("option_id", f"woocommerce_{option}"))
    return row["value"] if row else None


def batch(**steps: tuple[Sequence[Any] | None, Callable[[Any], Row]]) -> Row:
    """Each step's function on each of its entries. A refusal names the entry."""
    if not 0 < sum(len(entries or ()) for entries, _ in steps.values()) <= MAX_ITEMS:
        raise ToolError(f"A batch takes 1 to {MAX_ITEMS} entries in create, update and delete.")
    results: Row = {name: [] for name in steps}
    for name, (entries, act) in steps.items():
        for at, entry in enumerate(entries or ()):
            try:
                results[name].append(act(entry))
            except ToolError as error:
                raise ToolError(f"Nothing was changed. {name}[{at}]: {error}") from None
    return results
